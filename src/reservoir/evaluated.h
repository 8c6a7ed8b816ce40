/* How kernels store the cells' properties, and read them back. */
#ifndef ARN_RESERVOIR_EVALUATED_H
#define ARN_RESERVOIR_EVALUATED_H

#include "backend/prefetch.h"
#include "reservoir/properties.h"

/* How far ahead memory is asked for. */
#define SLICES_AHEAD 2
#define SLOTS_AHEAD 8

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

INLINE phase_beyond gather_phase(arn_properties stored, int phase, GLOBAL const int *nodes)
{
    phase_beyond beyond = {
        gather(stored.values + VALUES_OF(phase, PHASE_PRESSURE, stored.slices), nodes),
        gather(stored.values + VALUES_OF(phase, PHASE_DENSITY, stored.slices), nodes),
        gather(stored.values + VALUES_OF(phase, PHASE_MOBILITY, stored.slices), nodes),
        splat(0),
    };
    if (may_hold_solute(stored.curves.present, phase))
        beyond.solute =
            gather(stored.values + VALUES_OF(phase, PHASE_SOLUTE, stored.slices), nodes);
    return beyond;
}

/* Each component's rate out of a cell, through the faces at a place in the matrix. A negative
 * transmissibility turns the signs. */
INLINE void find_face_rates(arn_properties stored, const phase_state *own,
                            GLOBAL const int *columns, long slot, int lane,
                            vdouble transmissibility, vdouble fall, dual rates[ARN_PHASES])
{
    face_thresholds thresholds = {false, splat(0), splat(0)};
    if (stored.curves.effects & EFFECT_THRESHOLDS) {
        thresholds.exist = true;
        thresholds.out = load_from_run(stored.curves.thresholds + AT(2 * slot, lane), SLOTS_AHEAD);
        thresholds.in =
            load_from_run(stored.curves.thresholds + AT(2 * slot + 1, lane), SLOTS_AHEAD);
    }
    start_rates(rates);
    FOR_PHASES (a, stored.curves.present)
        add_face_flux(stored.curves.present, a, own[a].property,
                      gather_phase(stored, a, columns + AT(slot, lane)), transmissibility, fall,
                      thresholds, rates);
}

#endif
