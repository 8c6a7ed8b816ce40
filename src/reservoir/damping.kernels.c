/* Storage that is added to the Jacobian alone. It steers Newton's method, and leaves the answer. */
#include "backend/kernel.h"
#include "reservoir/evaluated.h"
#include "reservoir/system.kernels.h"

/* Gas is never rigid. */
KERNEL(soften_rigid_cells)
{
    const int present = ARN_OIL_WATER;
    const arn_properties stored = OWN_PROPERTIES;
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            phase_state own[ARN_PHASES];
            load_cell(stored, AT(slice, lane), true, own);
            const vmask is_rigid = storage_of(present, own) == 0;
            FOR_PHASES (a, present) {
                GLOBAL double *entry = diagonal + PHASE_BLOCK_AT(slice, a, BY_PRESSURE, lane);
                const vdouble added =
                    softness * own[a].property[PHASE_AMOUNT].value + lift * load(entry);
                store(entry, load(entry) + choose(is_rigid, added, splat(0)));
            }
        }
}

/* The weights of a cell's equations that give the balance of a phase's own volume, and the surface
 * volumes by which its components change as a unit of that phase displaces oil. */
INLINE void describe_displacement(KERNEL_PARAMETERS(restrain_saturations), const int present,
                                  int phase, long node, vdouble *weight, vdouble *gain)
{
    const bool has_gas = ARN_HAS_PHASE(present, ARN_GAS);
    const vdouble rs =
        has_gas ? load(values + VALUES_OF(ARN_OIL, PHASE_SOLUTE, slices) + node) : splat(0);
    const vdouble own = load(volume_factor + PHASE_AT(phase, node));
    ALL_PHASES (a)
        weight[a] = gain[a] = splat(0);
    gain[ARN_OIL] = -1 / load(volume_factor + node);
    gain[ARN_GAS] = rs * gain[ARN_OIL];
    gain[phase] += 1 / own;
    weight[phase] = own;
    if (phase == ARN_GAS) {
        const vdouble rv = load(values + VALUES_OF(ARN_GAS, PHASE_SOLUTE, slices) + node);
        gain[ARN_OIL] += rv / own;
        weight[ARN_GAS] = own / (1 - rs * rv);
        weight[ARN_OIL] = -rs * weight[ARN_GAS];
    }
}

/* Eliminating the pressure from the balances of a phase's volume and of all volume leaves
 * stiffness * change in saturation = -excess. */
INLINE void restrain(KERNEL_PARAMETERS(restrain_saturations), const int present, int phase,
                     long slice, int lane, vmask applies)
{
    const long node = AT(slice, lane);
    vdouble weight[ARN_PHASES], gain[ARN_PHASES], own = splat(0), all = splat(0);
    describe_displacement(KERNEL_ARGUMENTS(restrain_saturations), present, phase, node, weight,
                          gain);
    FOR_PHASES (a, present) {
        const vdouble by_pressure = load(diagonal + PHASE_BLOCK_AT(slice, a, BY_PRESSURE, lane));
        own += weight[a] * by_pressure;
        all += load(partial_volumes + PHASE_AT(a, node)) * by_pressure;
    }

    vdouble excess = splat(0), stiffness = splat(0);
    FOR_PHASES (a, present) {
        const vdouble factor = weight[a] - own / all * load(partial_volumes + PHASE_AT(a, node));
        excess += factor * load(residual + PHASE_AT(a, node));
        stiffness += factor * load(diagonal + PHASE_BLOCK_AT(slice, a, phase, lane));
    }
    const vdouble lack = magnitude(excess) / max_change - stiffness;
    const vdouble added = choose(applies & (all > 0) & (lack > 0), lack, splat(0));
    FOR_PHASES (a, present) {
        GLOBAL double *entry = diagonal + PHASE_BLOCK_AT(slice, a, phase, lane);
        store(entry, load(entry) + choose(applies, added * gain[a], splat(0)));
    }
}

KERNEL_FOR_PHASES(restrain_saturations)
{
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            const vdouble regime = load_state(present, state, slices, node).regime;
            const vmask is_cell = load(pore_volume + node) > 0;
            FOR_PHASES (a, present & ~1)
                restrain(KERNEL_ARGUMENTS(restrain_saturations), present, a, slice, lane,
                         is_cell &
                             (a == ARN_GAS ? regime == REGIME_BOTH : regime != REGIME_NO_OIL));
        }
}
