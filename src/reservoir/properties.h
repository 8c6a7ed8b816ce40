/* The cells' state and properties in arrays. Kernels and host code share this file. */
#ifndef ARN_RESERVOIR_PROPERTIES_H
#define ARN_RESERVOIR_PROPERTIES_H

#include "reservoir/fluid.h"

#define VALUES_OF(phase, property, slices) \
    AT(((phase)*PHASE_PROPERTIES + (property)) * (long)(slices), 0)

/* The place of a phase's entry in a vector of the linear system, and of the derivative of equation
 * a by unknown b in a slot's block. Both need `present`, and the first needs `slices`. */
#define PHASE_AT(a, node) (AT(ARN_COMPONENT(present, a) * (long)slices, 0) + (node))
#define PHASE_ELEMENT(a, b) \
    (ARN_COMPONENT(present, a) * ARN_PHASE_COUNT(present) + ARN_COMPONENT(present, b))
#define PHASE_BLOCK_AT(slot, a, b, lane) \
    AT((long)(slot)*ARN_PHASE_COUNT(present) * ARN_PHASE_COUNT(present) + PHASE_ELEMENT(a, b), lane)

/* For a place that is given as AT(slot, lane) or as a node. */
#define IN_BLOCK(place, a, b) PHASE_BLOCK_AT((place) / ARN_SLICE, a, b, (place) % ARN_SLICE)

/* Begins a kernel that takes `phase_set`. Its body is compiled for each set, as `present`. */
#define KERNEL_FOR_PHASES(name)                                          \
    INLINE void name##_with(KERNEL_PARAMETERS(name), const int present); \
    KERNEL(name)                                                         \
    {                                                                    \
        if (phase_set == ARN_OIL_WATER)                                  \
            name##_with(KERNEL_ARGUMENTS(name), ARN_OIL_WATER);          \
        else if (phase_set == ARN_OIL_GAS)                               \
            name##_with(KERNEL_ARGUMENTS(name), ARN_OIL_GAS);            \
        else                                                             \
            name##_with(KERNEL_ARGUMENTS(name), ARN_OIL_WATER_GAS);      \
    }                                                                    \
    INLINE void name##_with(KERNEL_PARAMETERS(name), const int present)

INLINE int state_components(int present, int effects)
{
    if (effects & EFFECT_REMEMBERS)
        return STATE_COMPONENTS;
    return ARN_HAS_PHASE(present, ARN_GAS) ? STATE_MEMORY + MEMORY_MOST_OIL : 2;
}

/* These two leave out the highest saturations. */
INLINE cell_state load_state(int present, GLOBAL const double *state, int slices, long node)
{
    const long nodes = AT(slices, 0);
    cell_state own = {load(state + node),
                      splat(0),
                      splat(0),
                      splat(REGIME_BOTH),
                      {splat(0), splat(0), splat(0)},
                      0};
    if (ARN_HAS_PHASE(present, ARN_WATER))
        own.water = load(state + BY_WATER * nodes + node);
    if (ARN_HAS_PHASE(present, ARN_GAS)) {
        own.gas = load(state + BY_GAS * nodes + node);
        own.regime = load(state + STATE_REGIME * nodes + node);
        own.memory[MEMORY_RS_LIMIT] = load(state + (STATE_MEMORY + MEMORY_RS_LIMIT) * nodes + node);
    }
    return own;
}

INLINE void store_state(int present, GLOBAL double *state, int slices, long node, cell_state own)
{
    const long nodes = AT(slices, 0);
    store(state + node, own.pressure);
    if (ARN_HAS_PHASE(present, ARN_WATER))
        store(state + BY_WATER * nodes + node, own.water);
    if (ARN_HAS_PHASE(present, ARN_GAS)) {
        store(state + BY_GAS * nodes + node, own.gas);
        store(state + STATE_REGIME * nodes + node, own.regime);
        store(state + (STATE_MEMORY + MEMORY_RS_LIMIT) * nodes + node, own.memory[MEMORY_RS_LIMIT]);
    }
}

/* Adds the rate of a component out of one cell to its equation. */
INLINE void add_outflow(int present, int slices, long node, int phase, dual rate,
                        GLOBAL double *residual, GLOBAL double *diagonal)
{
    residual[PHASE_AT(phase, node)] += lane_of(rate.value, 0);
    FOR_PHASES (b, present)
        diagonal[IN_BLOCK(node, phase, b)] += lane_of(rate.slope[b], 0);
}

typedef struct arn_properties {
    int slices;
    arn_curves curves;
    GLOBAL const int *pvt_region, *saturation_region;
    GLOBAL const double *pore_volume, *state;
    GLOBAL const double *values; /* at that state */
    GLOBAL const double *kept_slopes;
    int by_memory; /* as in cell_state */
} arn_properties;

/* clang-format off */
#define FLUID_ARGS(VAL, IN) \
    VAL(int, phase_set) IN(double, segments) IN(int, buckets) VAL(int, effects) \
    IN(double, stretches) IN(double, thresholds) VAL(double, oil_reluctance) \
    VAL(double, gas_reluctance) IN(int, pvt_region) IN(int, saturation_region) IN(double, pore_volume)

#define CURVES_FOR(present) \
    {segments, buckets, present, effects, stretches, thresholds, oil_reluctance, gas_reluctance}

/* A kernel that takes `slices`, these arguments, `values` and `kept_slopes` makes an arn_properties of them. */
#define STATE_ARGS(VAL, IN) FLUID_ARGS(VAL, IN) IN(double, state) VAL(int, by_memory)
#define OWN_PROPERTIES \
    {slices, CURVES_FOR(present), pvt_region, saturation_region, pore_volume, state, values, \
     kept_slopes, by_memory}
/* clang-format on */

INLINE cell_state state_of(arn_properties stored, long node)
{
    cell_state own = load_state(stored.curves.present, stored.state, stored.slices, node);
    own.by_memory = stored.by_memory;
    UNROLLED
    for (int k = MEMORY_MOST_OIL; k < MEMORIES; k++)
        if (stored.curves.effects & EFFECT_REMEMBERS)
            own.memory[k] =
                load(stored.state + AT((STATE_MEMORY + k) * (long)stored.slices, 0) + node);
    return own;
}

INLINE cell_rock rock_of(arn_properties stored, long node)
{
    const cell_rock rock = {
        load_int(stored.pvt_region + node), load_int(stored.saturation_region + node),
        load(stored.pore_volume + node), stretch_place(stored.curves.effects, 0, node)};
    return rock;
}

INLINE dual pores_of(arn_properties stored, long node)
{
    return pores_at(stored.curves, load_int(stored.pvt_region + node),
                    load(stored.pore_volume + node), load(stored.state + node));
}

INLINE void announce_state(arn_properties stored, long node)
{
    const int components = state_components(stored.curves.present, stored.curves.effects);
    for (long k = 0; k < components; k++)
        PREFETCH(stored.state + AT(k * stored.slices, node), 1);
    PREFETCH(stored.pore_volume + node, 1);
    PREFETCH(stored.pvt_region + node, 1);
    PREFETCH(stored.saturation_region + node, 1);
}

INLINE void evaluate_node(arn_properties stored, long node, phase_state phases[ARN_PHASES])
{
    announce_state(stored, node + AT(SLICES_AHEAD, 0));
    evaluate_cell(stored.curves, rock_of(stored, node), state_of(stored, node), phases);
}

/* Neighbours read a cell's values, but only the cell itself needs their slopes. Without gas it
 * works those out again, which is faster than fetching them. With gas, whose tables cost
 * more, it keeps those that are not constant. */
INLINE bool keeps_slope(int present, int phase, int property, int by)
{
    if (!ARN_HAS_PHASE(present, ARN_GAS) || !ARN_HAS_PHASE(present, phase) ||
        !ARN_HAS_PHASE(present, by))
        return false;
    if (property == PHASE_PRESSURE)
        return phase != ARN_OIL && by != BY_PRESSURE && (phase == ARN_GAS || by == BY_WATER);
    return phase != ARN_WATER || (property != PHASE_SOLUTE && by != BY_GAS);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#define ALL_PROPERTIES(k) UNROLLED for (int k = 0; k < PHASE_PROPERTIES; k++)
#define KEPT_SLOPES(a, k, b, present) \
    ALL_PHASES (a)                    \
        ALL_PROPERTIES (k)            \
            ALL_PHASES (b)            \
                if (keeps_slope(present, a, k, b))
/* NOLINTEND(bugprone-macro-parentheses) */

/* For each node. Those of a slice lie together, in the order of that loop. */
INLINE int kept_slope_count(int present)
{
    int count = 0;
    KEPT_SLOPES (a, k, b, present)
        count++;
    return count;
}

#endif
