/* The cells' properties in arrays. Kernels and host code share this file.
 *
 * Only their values are stored, since neighbours read them. A cell works its own slopes out when it
 * needs them, which is faster than fetching them from memory. */
#ifndef ARN_RESERVOIR_PROPERTIES_H
#define ARN_RESERVOIR_PROPERTIES_H

#include "reservoir/fluid.h"

#define VALUES_OF(phase, property, slices) \
    AT(((phase)*PHASE_PROPERTIES + (property)) * (long)(slices), 0)

typedef struct arn_properties {
    int slices;
    arn_curves curves;
    GLOBAL const int *pvt_region, *saturation_region;
    GLOBAL const double *pore_volume, *state;
    GLOBAL const double *values; /* at that state */
} arn_properties;

/* A kernel that takes `slices`, these arguments and `values` makes an arn_properties of them. */
#define STATE_ARGS(IN)   \
    IN(double, segments) \
    IN(int, buckets)     \
    IN(int, pvt_region) IN(int, saturation_region) IN(double, pore_volume) IN(double, state)
#define OWN_PROPERTIES                                                                         \
    {                                                                                          \
        slices, {segments, buckets}, pvt_region, saturation_region, pore_volume, state, values \
    }

INLINE void evaluate_node(arn_properties stored, long node, phase_state phases[ARN_PHASES])
{
    evaluate_cell(stored.curves, load_int(stored.pvt_region + node),
                  load_int(stored.saturation_region + node), load(stored.pore_volume + node),
                  load(stored.state + node),
                  load(stored.state + BY_SATURATION * AT(stored.slices, 0) + node), phases);
}

/* The values are the very ones that neighbours see, so both sides of a face find the same flux. */
INLINE void load_cell(arn_properties stored, long node, const bool with_slopes,
                      phase_state phases[ARN_PHASES])
{
    if (with_slopes)
        evaluate_node(stored, node, phases);
    FOR_BLOCK (a) {
        UNROLLED
        for (int k = 0; k < PHASE_PROPERTIES; k++) {
            if (!with_slopes)
                phases[a].property[k] = dual_constant(splat(0));
            phases[a].property[k].value =
                load(stored.values + VALUES_OF(a, k, stored.slices) + node);
        }
    }
}

INLINE phase_beyond gather_phase(arn_properties stored, int phase, GLOBAL const int *nodes)
{
    const phase_beyond beyond = {
        gather(stored.values + VALUES_OF(phase, PHASE_PRESSURE, stored.slices), nodes),
        gather(stored.values + VALUES_OF(phase, PHASE_DENSITY, stored.slices), nodes),
        gather(stored.values + VALUES_OF(phase, PHASE_MOBILITY, stored.slices), nodes),
    };
    return beyond;
}

#endif
