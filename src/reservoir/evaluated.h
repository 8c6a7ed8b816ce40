/* How kernels store the cells' properties, and read them back. */
#ifndef ARN_RESERVOIR_EVALUATED_H
#define ARN_RESERVOIR_EVALUATED_H

#include "backend/prefetch.h"
#include "backend/runs.h"
#include "reservoir/properties.h"

INLINE bool is_stored(int present, int phase, int property)
{
    return property != PHASE_SOLUTE || may_hold_solute(present, phase);
}

INLINE long first_kept_slope(int present, long node)
{
    return AT(node / ARN_SLICE * kept_slope_count(present), node % ARN_SLICE);
}

INLINE void store_cell(int present, int slices, long node, const phase_state phases[ARN_PHASES],
                       GLOBAL double *values, GLOBAL double *kept_slopes)
{
    FOR_PHASES (a, present)
        ALL_PROPERTIES (k)
            if (is_stored(present, a, k)) {
                GLOBAL double *value = values + VALUES_OF(a, k, slices) + node;
                PREFETCH(value + AT(SLICES_AHEAD, 0), 1);
                store(value, phases[a].property[k].value);
            }
    long place = first_kept_slope(present, node);
    KEPT_SLOPES (a, k, b, present) {
        PREFETCH(kept_slopes + place + AT(kept_slope_count(present), 0), 1);
        store(kept_slopes + place, phases[a].property[k].slope[b]);
        place += ARN_SLICE;
    }
}

/* It gives no shrinkage. The values are the very ones that neighbours see, so both sides of a face
 * find the same flux. */
INLINE void load_cell(arn_properties stored, long node, const bool with_slopes,
                      phase_state phases[ARN_PHASES])
{
    const int present = stored.curves.present;
    const bool evaluates = with_slopes && !ARN_HAS_PHASE(present, ARN_GAS);
    if (evaluates)
        evaluate_node(stored, node, phases);
    FOR_PHASES (a, present)
        ALL_PROPERTIES (k) {
            dual *own = &phases[a].property[k];
            if (!evaluates)
                *own = with_slopes && k == PHASE_PRESSURE ? dual_unknown(splat(0), BY_PRESSURE)
                                                          : dual_constant(splat(0));
            if (is_stored(present, a, k))
                own->value = load_from_run(stored.values + VALUES_OF(a, k, stored.slices) + node,
                                           SLICES_AHEAD);
        }
    if (!with_slopes || evaluates)
        return;

    long place = first_kept_slope(present, node);
    PREFETCH(stored.kept_slopes + first_kept_slope(present, node + ARN_SLICE),
             AT(kept_slope_count(present), 0));
    KEPT_SLOPES (a, k, b, present) {
        phases[a].property[k].slope[b] = load(stored.kept_slopes + place);
        place += ARN_SLICE;
    }
}

/* The cells on the other side of a slot's faces. */
typedef struct cell_beyond {
    phase_beyond phases[ARN_PHASES];
    vdouble g_depth;
} cell_beyond;

INLINE cell_beyond gather_beyond(arn_properties stored, GLOBAL const double *g_depth,
                                 GLOBAL const int *nodes, two_runs runs, const bool has_runs)
{
    cell_beyond beyond;
    runs.exist = has_runs;
    beyond.g_depth = gather_runs(g_depth, nodes, runs);
    FOR_PHASES (a, stored.curves.present) {
        vdouble value[PHASE_PROPERTIES];
        ALL_PROPERTIES (k)
            value[k] =
                is_stored(stored.curves.present, a, k)
                    ? gather_runs(stored.values + VALUES_OF(a, k, stored.slices), nodes, runs)
                    : splat(0);
        const phase_beyond own = {value[PHASE_PRESSURE], value[PHASE_DENSITY],
                                  value[PHASE_MOBILITY], value[PHASE_SOLUTE]};
        beyond.phases[a] = own;
    }
    return beyond;
}

/* Each component's rate out of a cell, through the faces at a place in the matrix. A negative
 * transmissibility turns the signs. */
INLINE void find_face_rates(arn_properties stored, GLOBAL const double *g_depth, long node,
                            const phase_state *own, GLOBAL const int *columns, long slot,
                            vdouble transmissibility, dual rates[ARN_PHASES])
{
    const long lane = node % ARN_SLICE;
    GLOBAL const int *nodes = columns + AT(slot, lane);
    PREFETCH(nodes + AT(SLOTS_AHEAD, 0), 1);
    const two_runs runs = find_two_runs(nodes, AT(stored.slices, 0));
    const cell_beyond beyond = runs.exist ? gather_beyond(stored, g_depth, nodes, runs, true)
                                          : gather_beyond(stored, g_depth, nodes, runs, false);
    const vdouble fall = load(g_depth + node) - beyond.g_depth;

    face_thresholds thresholds = {false, splat(0), splat(0)};
    if (stored.curves.effects & EFFECT_THRESHOLDS) {
        thresholds.exist = true;
        thresholds.out = load_from_run(stored.curves.thresholds + AT(2 * slot, lane), SLOTS_AHEAD);
        thresholds.in =
            load_from_run(stored.curves.thresholds + AT(2 * slot + 1, lane), SLOTS_AHEAD);
    }
    start_rates(rates);
    FOR_PHASES (a, stored.curves.present)
        add_face_flux(stored.curves.present, a, own[a].property, beyond.phases[a], transmissibility,
                      fall, thresholds, rates);
}

#endif
