#include "match/adjoint.kernels.h"
#include "backend/kernel.h"

/* A cell's unknowns act on the next step through its old amounts, through its Rs, from which the
 * next limit starts, and on each mean M = (sum of w m) / (sum of w), for which
 * dM = (w dm + (m - M) dw) / (sum of w). */
KERNEL_FOR_PHASES(seed_cells)
{
    const arn_properties stored = OWN_PROPERTIES;
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            phase_state own[ARN_PHASES];
            load_cell(stored, node, true, own);
            dual sum = dual_constant(splat(0));
            UNROLLED
            for (int mean = 0; mean < MEANS; mean++) {
                const dual excess =
                    dual_shift(sample_for_mean(present, own, mean), splat(-means[mean]));
                sum = dual_add(sum, dual_scale(splat(by_weighted[mean]), excess));
            }
            sum = dual_multiply(
                sum, hydrocarbon_weight(present, pores_of(stored, node), state_of(stored, node)));
            FOR_PHASES (a, present)
                sum = dual_add(sum,
                               dual_scale(per_next_step * load(next_multiplier + PHASE_AT(a, node)),
                                          own[a].property[PHASE_AMOUNT]));
            if (ARN_HAS_PHASE(present, ARN_GAS) && by_next_limit)
                sum =
                    dual_add(sum, dual_scale(load(by_next_limit + node), own[ARN_OIL].felt_solute));
            FOR_PHASES (b, present)
                store(by_state + PHASE_AT(b, node), sum.slope[b]);
        }
}

/* gradient_i -= sum over faces and phases of (L_i - L_j) (F_ij / T_ij) d T_ij / d ln k_i */
KERNEL_FOR_PHASES(add_face_gradient)
{
    const arn_properties stored = OWN_PROPERTIES;
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            vdouble sum = splat(0);
            phase_state own[ARN_PHASES];
            load_cell(stored, node, false, own);
            ALL_SLOTS (slot, slice) {
                const long place = AT(slot, lane);
                const vdouble fall = load(g_depth + node) - gather(g_depth, columns + place);
                dual rates[ARN_PHASES];
                find_face_rates(stored, own, columns + place, load(sensitivity + place), fall,
                                rates);
                FOR_PHASES (a, present) {
                    const vdouble jump = load(multiplier + PHASE_AT(a, node)) -
                                         gather(multiplier + PHASE_AT(a, 0), columns + place);
                    sum += jump * rates[a].value;
                }
            }
            store(gradient + node, load(gradient + node) - sum);
        }
}
