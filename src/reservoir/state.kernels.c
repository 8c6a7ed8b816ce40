/* Moving the state: by a Newton correction, or ahead in time. */
#include "reservoir/state.kernels.h"
#include "backend/kernel.h"

/* High pressures may move further than the limit, in proportion. */
INLINE vdouble move_pressure(vdouble pressure, vdouble change, double limit)
{
    const vdouble allowed = larger(0.2 * pressure, splat(limit));
    return pressure + clamp_to(change, -allowed, allowed);
}

/* Beyond the ends of its table a cell's flow does not respond to its saturation, and Newton's
 * method would be lost there. So a move from inside stops at the end, which `ends` points to. */
INLINE vdouble move_saturation(vdouble saturation, vdouble change, double limit,
                               GLOBAL const double *ends, long nodes)
{
    const vdouble first = load(ends), last = load(ends + nodes);
    const vdouble moved = saturation + clamp_to(change, splat(-limit), splat(limit));
    return clamp_to(moved, choose(saturation > first, first, splat(0)),
                    choose(saturation < last, last, splat(1)));
}

/* u -= correction, damped cell by cell */
KERNEL(update_state)
{
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long p = AT(slice, lane), s = p + BY_SATURATION * AT(slices, 0);
            store(state + p,
                  move_pressure(load(state + p), -relaxation * PRESSURE_UNIT * load(correction + p),
                                max_pressure_change));
            store(state + s, move_saturation(load(state + s), -relaxation * load(correction + s),
                                             max_saturation_change, table_ends + p, AT(slices, 0)));
        }
}

/* The factor by which a saturation's pace is likely to change, given its last two changes over
 * equal times. It is bounded, since a front passes a cell in a step or two. */
INLINE vdouble trend(vdouble change, vdouble change_before, double reach)
{
    const vdouble factor = 1 + reach * (change / change_before - 1);
    return choose(change * change_before > 0, clamp_to(factor, splat(0.4), splat(1.4)), splat(1));
}

/* u = latest + ratio (latest - earlier), with the trend for saturations */
KERNEL(extrapolate_state)
{
    const double max_pressure_change = PRESSURE_UNIT, max_saturation_change = 0.1;
    const long nodes = AT(slices, 0);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long p = AT(slice, lane), s = p + BY_SATURATION * nodes;
            const vdouble pressure = load(latest + p);
            const vdouble rise = pressure_ratio * (pressure - load(earlier + p));
            store(state + p, move_pressure(pressure, rise, max_pressure_change));

            const vdouble saturation = load(latest + s), change = saturation - load(earlier + s);
            const vdouble change_before = last_ratio * (load(earlier + s) - load(earliest + s));
            const vdouble next_change =
                saturation_ratio * change * trend(change, change_before, reach);
            store(state + s, move_saturation(saturation, next_change, max_saturation_change,
                                             table_ends + p, nodes));
        }
}

/* For each unknown, the sum of pore volume times the square of the extrapolation's miss. */
KERNEL(measure_surprise)
{
    FOR_BLOCK (b) {
        vsum sum = empty_sum();
        CHUNK_SLICES (slice, slices)
            LANES (lane) {
                const long i = AT(b * slices + slice, lane);
                const vdouble miss = load(state + i) - load(latest + i) -
                                     ratio * (load(latest + i) - load(earlier + i));
                ADD_TO(sum, load(pore_volume + AT(slice, lane)) * miss * miss);
            }
        PUBLISH(partials, ARN_BLOCK, b, sum);
    }
}
