/* Moving the state: by a Newton correction, or ahead in time. */
#include "reservoir/state.kernels.h"
#include "backend/kernel.h"

INLINE vdouble move_pressure(vdouble pressure, vdouble change, double max_share)
{
    const vdouble limit = max_share * magnitude(pressure) + PRESSURE_UNIT;
    return pressure + clamp_to(change, -limit, limit);
}

INLINE vdouble move_saturation(vdouble saturation, vdouble change, double limit)
{
    return clamp_to(saturation + clamp_to(change, splat(-limit), splat(limit)), splat(0), splat(1));
}

/* u -= correction, damped cell by cell */
KERNEL(update_state)
{
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long p = AT(slice, lane), s = p + BY_SATURATION * AT(slices, 0);
            store(state + p,
                  move_pressure(load(state + p), -relaxation * PRESSURE_UNIT * load(correction + p),
                                max_pressure_share));
            store(state + s, move_saturation(load(state + s), -relaxation * load(correction + s),
                                             max_saturation_change));
        }
}

/* u = latest + ratio (latest - earlier) */
KERNEL(extrapolate_state)
{
    const double max_pressure_share = 0.2, max_saturation_change = 0.1;
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long p = AT(slice, lane), s = p + BY_SATURATION * AT(slices, 0);
            const vdouble pressure = load(latest + p), saturation = load(latest + s);
            store(state + p,
                  move_pressure(pressure, pressure_ratio * (pressure - load(earlier + p)),
                                max_pressure_share));
            store(state + s,
                  move_saturation(saturation, saturation_ratio * (saturation - load(earlier + s)),
                                  max_saturation_change));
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
