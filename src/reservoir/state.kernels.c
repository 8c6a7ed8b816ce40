/* Moving the state: by a Newton correction, or ahead in time. */
#include "reservoir/state.kernels.h"
#include "backend/kernel.h"

/* With less of a phase than this, its solute would be no usable unknown. */
#define TRACE_SATURATION 1e-8

/* High pressures may move further than the limit, in proportion. */
INLINE vdouble move_pressure(vdouble pressure, vdouble change, double limit)
{
    const vdouble allowed = larger(0.2 * pressure, splat(limit));
    return pressure + clamp_to(change, -allowed, allowed);
}

/* Beyond the ends of its table a cell's flow does not respond to its saturation, and Newton's
 * method would be lost there. So a move from inside stops at the end, which `ends` points to. */
INLINE vdouble move_water(vdouble saturation, vdouble change, GLOBAL const double *ends, long nodes)
{
    const vdouble first = load(ends), last = load(ends + nodes);
    return clamp_to(saturation + change, choose(saturation > first, first, splat(0)),
                    choose(saturation < last, last, splat(1)));
}

/* Lets a phase appear or vanish where the gas unknown has left its range. The new unknown starts
 * at the border between the two regimes. */
INLINE cell_state choose_regime(arn_curves curves, cell_rock rock, cell_state own)
{
    const vdouble room = 1 - own.water;
    const vmask has_room = room > TRACE_SATURATION, has_both = own.regime == REGIME_BOTH;
    vdouble gas = choose(has_both, clamp_to(own.gas, splat(0), room), larger(own.gas, splat(0)));
    vdouble regime = own.regime;
    if (is_live(curves, ARN_OIL)) {
        const vdouble most = most_solute(curves, ARN_OIL, rock.pvt_region, own,
                                         dual_constant(own.pressure), dual_constant(room))
                                 .value;
        const vmask vanishes = has_both & has_room & (own.gas < 0);
        const vmask appears =
            (own.regime == REGIME_NO_GAS) & ((own.gas > most) | (room <= TRACE_SATURATION));
        gas = choose(vanishes, most, choose(appears, splat(0), gas));
        regime =
            choose(vanishes, splat(REGIME_NO_GAS), choose(appears, splat(REGIME_BOTH), regime));
    }
    if (is_live(curves, ARN_GAS)) {
        const dual pressure = dual_shift(
            capillary_pressure_at(curves, rock, ARN_GAS, dual_constant(room)), own.pressure);
        const vdouble most =
            most_solute(curves, ARN_GAS, rock.pvt_region, own, pressure, dual_constant(splat(0)))
                .value;
        const vmask vanishes = has_both & has_room & (own.gas > room);
        const vmask appears =
            (own.regime == REGIME_NO_OIL) & ((own.gas > most) | (room <= TRACE_SATURATION));
        gas = choose(vanishes, most, choose(appears, room, gas));
        regime =
            choose(vanishes, splat(REGIME_NO_OIL), choose(appears, splat(REGIME_BOTH), regime));
    }
    own.gas = gas;
    own.regime = regime;
    return own;
}

/* No saturation moves by more than the limit. A well's unknowns are shares, and have no regime. */
INLINE cell_state move_saturations(arn_properties cells, GLOBAL const double *table_ends, long node,
                                   cell_state own, vdouble water, vdouble gas, double limit)
{
    const int present = cells.curves.present;
    if (ARN_HAS_PHASE(present, ARN_GAS)) {
        const vmask has_both = own.regime == REGIME_BOTH;
        const vdouble free_gas = choose(has_both, gas, splat(0));
        const vdouble most =
            larger(magnitude(water + free_gas), larger(magnitude(water), magnitude(free_gas)));
        const vdouble share = limit / larger(most, splat(limit));
        water *= share;
        own.gas += choose(has_both, share * gas, gas);
    }
    if (ARN_HAS_PHASE(present, ARN_WATER))
        own.water = move_water(own.water, clamp_to(water, splat(-limit), splat(limit)),
                               table_ends + node, AT(cells.slices, 0));
    if (!ARN_HAS_PHASE(present, ARN_GAS))
        return own;

    const vmask is_cell = load(cells.pore_volume + node) > 0;
    const cell_state chosen = choose_regime(cells.curves, rock_of(cells, node), own);
    own.gas = choose(is_cell, chosen.gas, clamp_to(own.gas, splat(0), 1 - own.water));
    own.regime = choose(is_cell, chosen.regime, own.regime);
    return own;
}

#define CELLS_WITHOUT_VALUES(of_state)                                                             \
    {                                                                                              \
        slices, CURVES_FOR(present), pvt_region, saturation_region, pore_volume, of_state, 0, 0, 0 \
    }

/* u -= correction, damped cell by cell */
KERNEL_FOR_PHASES(update_state)
{
    const arn_properties cells = CELLS_WITHOUT_VALUES(state);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            vdouble change[ARN_PHASES];
            ALL_PHASES (b)
                change[b] = ARN_HAS_PHASE(present, b)
                                ? -relaxation * load(correction + PHASE_AT(b, node))
                                : splat(0);
            cell_state own = state_of(cells, node);
            own.pressure = move_pressure(own.pressure, PRESSURE_UNIT * change[BY_PRESSURE],
                                         max_pressure_change);
            store_state(present, state, slices, node,
                        move_saturations(cells, table_ends, node, own, change[BY_WATER],
                                         change[BY_GAS], max_saturation_change));
        }
}

/* The next change of a saturation, given its last two over equal times. The factor by which its
 * pace changes is bounded, since a front passes a cell in a step or two. */
INLINE vdouble continue_trend(vdouble change, vdouble change_before, double reach)
{
    const vdouble factor = 1 + reach * (change / change_before - 1);
    return change *
           choose(change * change_before > 0, clamp_to(factor, splat(0.4), splat(1.4)), splat(1));
}

/* The change in the gas unknown, if it has kept its meaning. */
INLINE vdouble change_in_gas(cell_state before, cell_state after)
{
    return choose(before.regime == after.regime, after.gas - before.gas, splat(0));
}

/* u = latest + ratio (latest - earlier), with the trend for all but the pressure */
KERNEL_FOR_PHASES(extrapolate_state)
{
    const double max_pressure_change = PRESSURE_UNIT, max_saturation_change = 0.1;
    const arn_properties cells = CELLS_WITHOUT_VALUES(latest);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            const cell_state last = state_of(cells, node);
            const cell_state before = load_state(present, earlier, slices, node);
            const cell_state first = load_state(present, earliest, slices, node);
            cell_state own = last;
            own.pressure =
                move_pressure(last.pressure, pressure_ratio * (last.pressure - before.pressure),
                              max_pressure_change);
            const vint region = load_int(pvt_region + node);
            if (is_live(cells.curves, ARN_OIL)) {
                const vdouble rs = next_memory(cells.curves, region, last, MEMORY_RS_LIMIT).value;
                const vmask is_limited = gas_saturation_of(last) > (limits_all_rs ? -1 : 1e-7);
                own.memory[MEMORY_RS_LIMIT] = choose(is_limited, rs + rs_rise, splat(UNLIMITED_RS));
            }
            UNROLLED
            for (int k = MEMORY_MOST_OIL; k < MEMORIES; k++)
                if (effects & EFFECT_REMEMBERS) {
                    own.memory[k] = next_memory(cells.curves, region, last, k).value;
                    store(state + AT((STATE_MEMORY + k) * (long)slices, 0) + node, own.memory[k]);
                }
            const vdouble water = continue_trend(last.water - before.water,
                                                 last_ratio * (before.water - first.water), reach);
            const vdouble gas = continue_trend(change_in_gas(before, last),
                                               last_ratio * change_in_gas(first, before), reach);
            store_state(present, state, slices, node,
                        move_saturations(cells, table_ends, node, own, saturation_ratio * water,
                                         saturation_ratio * gas, max_saturation_change));
        }
}

INLINE vdouble watched(cell_state state, int which)
{
    return which == BY_PRESSURE ? state.pressure
           : which == BY_WATER  ? state.water
                                : gas_saturation_of(state);
}

/* For the pressure and each saturation: pore volume times the square of the extrapolation's miss.
 */
KERNEL_FOR_PHASES(measure_surprise)
{
    vsum sum[ARN_PHASES];
    ALL_PHASES (b)
        sum[b] = empty_sum();
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            const cell_state now = load_state(present, state, slices, node);
            const cell_state last = load_state(present, latest, slices, node);
            const cell_state before = load_state(present, earlier, slices, node);
            FOR_PHASES (b, present) {
                const vdouble miss = watched(now, b) - watched(last, b) -
                                     ratio * (watched(last, b) - watched(before, b));
                ADD_TO(sum[b], load(pore_volume + node) * miss * miss);
            }
        }
    ALL_PHASES (b)
        PUBLISH(partials, ARN_PHASES, b, sum[b]);
}
