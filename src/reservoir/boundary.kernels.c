#define ARN_SCALAR_LANES
#include "reservoir/boundary.kernels.h"

#include "backend/kernel.h"
#include "reservoir/evaluated.h"

/* The first face of a cell does the work of them all. */
KERNEL_FOR_PHASES(assemble_held_faces)
{
    const arn_properties stored = OWN_PROPERTIES;
    const face_thresholds none = {false, 0, 0};
    ROW_ITEMS (first, count) {
        const int node = faces[first].node;
        if (first > 0 && faces[first - 1].node == node)
            continue;
        phase_state own[ARN_PHASES];
        load_cell(stored, node, true, own);

        for (GLOBAL arn_held_face *face = faces + first; face < faces + count && face->node == node;
             face++) {
            dual rates[ARN_PHASES];
            start_rates(rates);
            FOR_PHASES (a, present) {
                GLOBAL const double *outside = face->outside[a];
                const phase_beyond beyond = {outside[PHASE_PRESSURE], outside[PHASE_DENSITY],
                                             outside[PHASE_MOBILITY], outside[PHASE_SOLUTE]};
                add_face_flux(present, a, own[a].property, beyond, face->transmissibility,
                              face->fall, none, rates);
            }
            FOR_PHASES (a, present) {
                add_outflow(present, slices, node, a, rates[a], residual, diagonal);
                face->rate[a] = rates[a].value;
            }
        }
    }
}

KERNEL(sum_held_faces)
{
    const arn_curves curves = CURVES_FOR(phase_set);
    for (int inwards = 0; inwards < 2; inwards++) {
        vsum sum[HELD_VOLUMES];
        UNROLLED
        for (int k = 0; k < HELD_VOLUMES; k++)
            sum[k] = empty_sum();

        ROW_ITEMS (face, count) {
            dual rates[ARN_PHASES], solute[ARN_PHASES];
            ALL_PHASES (a) {
                rates[a] = dual_constant(larger((inwards ? -1 : 1) * faces[face].rate[a], 0));
                ADD_TO(sum[a], rates[a].value);
            }
            find_mean_solutes(mean_rs, mean_rv, inwards, solute);
            if (with_voidage)
                ADD_TO(sum[ARN_PHASES],
                       reservoir_volume(curves, pvt_region[faces[face].node],
                                        dual_constant(mean_pressure), solute, rates)
                           .value);
        }
        UNROLLED for (int k = 0; k < HELD_VOLUMES; k++)
            PUBLISH(partials, HELD_SUMS, inwards * HELD_VOLUMES + k, sum[k]);
    }
}
