#define ARN_SCALAR_LANES
#include "reservoir/regions.kernels.h"

#include "backend/kernel.h"
#include "reservoir/evaluated.h"

/* A component's amount is that in its own phase, plus the other phase's times its solute. */
INLINE double amount_in_own_phase(int present, const phase_state *phases, int phase)
{
    const dual *own = phases[phase].property, *other = phases[ARN_SOLUTE(phase)].property;
    if (!may_hold_solute(present, phase))
        return own[PHASE_AMOUNT].value;
    return (own[PHASE_AMOUNT].value - other[PHASE_SOLUTE].value * other[PHASE_AMOUNT].value) /
           (1 - other[PHASE_SOLUTE].value * own[PHASE_SOLUTE].value);
}

KERNEL_FOR_PHASES(sum_batches)
{
    const arn_properties stored = OWN_PROPERTIES;
    vsum sum[REGION_SUMS];
    UNROLLED
    for (int k = 0; k < REGION_SUMS; k++)
        sum[k] = empty_sum();

    ITEMS (item, start[row], start[row + 1]) {
        const int node = nodes[item];
        const dual pores = pores_of(stored, node);
        const double weight = hydrocarbon_weight(present, pores, state_of(stored, node)).value;
        ADD_TO(sum[REGION_PORE_VOLUME], pores.value);
        ADD_TO(sum[REGION_WEIGHT], weight);
        ADD_TO(sum[REGION_WEIGHTED_PRESSURE], weight * state[node]);

        phase_state own[ARN_PHASES];
        load_cell(stored, node, false, own);
        FOR_PHASES (a, present) {
            ADD_TO(sum[REGION_AMOUNT + a], own[a].property[PHASE_AMOUNT].value);
            ADD_TO(sum[REGION_IN_OWN_PHASE + a], amount_in_own_phase(present, own, a));
        }
    }
    for (int k = 0; k < REGION_SUMS; k++)
        PUBLISH(partials, REGION_SUMS, k, sum[k]);
}

KERNEL(sum_regions)
{
    for (int k = 0; k < REGION_SUMS; k++) {
        vsum sum = empty_sum();
        ITEMS (batch, start[row], start[row + 1])
            ADD_TO(sum, partials[batch * REGION_SUMS + k]);
        PUBLISH(totals, REGION_SUMS, k, sum);
    }
}
