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

/* u = latest + ratio (latest - earlier) */
KERNEL(extrapolate_state)
{
    const double max_pressure_change = PRESSURE_UNIT, max_saturation_change = 0.1;
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long p = AT(slice, lane), s = p + BY_SATURATION * AT(slices, 0);
            const vdouble pressure = load(latest + p), saturation = load(latest + s);
            store(state + p,
                  move_pressure(pressure, pressure_ratio * (pressure - load(earlier + p)),
                                max_pressure_change));
            store(state + s,
                  move_saturation(saturation, saturation_ratio * (saturation - load(earlier + s)),
                                  max_saturation_change, table_ends + p, AT(slices, 0)));
        }
}

/* For each unknown, the sum of pore volume times the square of the extrapolation's miss. */
KERNEL(measure_surprise)
{
    FOR_BLOCK (b)
        LANES (lane) {
            vdouble sum = splat(0);
            CHUNK_SLICES (slice, slices) {
                const long i = AT(b * slices + slice, lane);
                const vdouble miss = load(state + i) - load(latest + i) -
                                     ratio * (load(latest + i) - load(earlier + i));
                sum += load(pore_volume + AT(slice, lane)) * miss * miss;
            }
            store(PARTIAL(partials, ARN_BLOCK, b, lane), sum);
        }
}
