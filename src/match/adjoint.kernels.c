#include "match/adjoint.kernels.h"
#include "backend/kernel.h"

/* A cell's unknowns act on the next step through its old amounts, and on the field's mean
 * pressure P = (sum of w p) / (sum of w), for which dP = (w dp + (p - P) dw) / (sum of w). */
KERNEL(seed_cells)
{
    const arn_properties stored = OWN_PROPERTIES;
    const long nodes = AT(slices, 0);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            phase_state own[ARN_PHASES];
            load_cell(stored, node, true, own);
            dual sum = dual_constant(splat(0));
            if (by_weighted_pressure != 0) {
                dual excess = own[ARN_OIL].property[PHASE_PRESSURE];
                excess.value -= mean_pressure;
                const dual weight =
                    hydrocarbon_weight(&own[ARN_OIL], load(volume_factor + ARN_OIL * nodes + node),
                                       load(pore_volume + node));
                sum = dual_scale(splat(by_weighted_pressure), dual_multiply(weight, excess));
            }
            FOR_BLOCK (a)
                sum = dual_add(sum,
                               dual_scale(per_next_step * load(next_multiplier + a * nodes + node),
                                          own[a].property[PHASE_AMOUNT]));
            FOR_BLOCK (b)
                store(by_state + b * nodes + node, sum.slope[b]);
        }
}

/* gradient_i -= sum over faces and phases of (L_i - L_j) F_ij d ln T_ij / d ln k_i,
 * where that last factor is cell i's share of the face's resistance. */
KERNEL(add_face_gradient)
{
    const arn_properties stored = OWN_PROPERTIES;
    const long nodes = AT(slices, 0);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            vdouble sum = splat(0);
            phase_state own[ARN_PHASES];
            load_cell(stored, node, false, own);
            ALL_SLOTS (slot, slice) {
                const long place = AT(slot, lane);
                const vdouble t = load(transmissibility + place);
                const vdouble fall = load(g_depth + node) - gather(g_depth, columns + place);
                FOR_BLOCK (a) {
                    const dual flux = face_flux(own[a].property,
                                                gather_phase(stored, a, columns + place), t, fall);
                    const vdouble jump = load(multiplier + a * nodes + node) -
                                         gather(multiplier + a * nodes, columns + place);
                    sum += jump * flux.value * t * load(resistance + place);
                }
            }
            store(gradient + node,
                  load(gradient + node) - sum / load(permeability_multiplier + node));
        }
}
