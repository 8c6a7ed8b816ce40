#include "reservoir/transients.h"

#include "reservoir/dual.h"

#include <math.h>

/* Small adjustments of a rate, as in a production history, do not start a new transient. */
static const double SMALL_CHANGE = 0.05;

static bool differs(double a, double b, double share)
{
    return a != b && !(fabs(a - b) <= share * fmin(fabs(a), fabs(b)));
}

static bool well_changes(const arn_well_setting *a, const arn_well_setting *b)
{
    if (a->status != b->status || a->injector != b->injector ||
        a->injected_phase != b->injected_phase || a->connection_count != b->connection_count ||
        a->matches_voidage != b->matches_voidage || a->lift_table != b->lift_table ||
        a->artificial_lift != b->artificial_lift)
        return true;
    bool changes = differs(a->efficiency, b->efficiency, SMALL_CHANGE);
    for (int k = 0; k < a->connection_count; k++)
        changes |= differs(a->connections[k].factor, b->connections[k].factor, SMALL_CHANGE);
    for (int control = 0; control < ARN_CONTROLS; control++)
        changes |= differs(a->limit[control], b->limit[control],
                           control >= ARN_BOTTOM_PRESSURE ? 0 : SMALL_CHANGE);
    ALL_PHASES (phase)
        changes |= a->matches_voidage &&
                   differs(a->observed_rate[phase], b->observed_rate[phase], SMALL_CHANGE);
    return changes;
}

static bool group_changes(const arn_group_setting *a, const arn_group_setting *b)
{
    bool changes = a->parent != b->parent;
    for (int control = 0; control < ARN_BOTTOM_PRESSURE; control++)
        changes |=
            differs(a->production_limit[control], b->production_limit[control], SMALL_CHANGE);
    ALL_PHASES (phase) {
        const arn_injection_limits *was = &a->injection[phase], *is = &b->injection[phase];
        changes |= differs(was->surface_rate, is->surface_rate, SMALL_CHANGE) ||
                   differs(was->reservoir_rate, is->reservoir_rate, SMALL_CHANGE) ||
                   differs(was->reinjected_share, is->reinjected_share, SMALL_CHANGE) ||
                   differs(was->voidage_share, is->voidage_share, SMALL_CHANGE);
    }
    return changes;
}

arn_transient arn_find_transient(const arn_model *model, const arn_report_step *previous,
                                 const arn_report_step *next)
{
    if (!previous || previous == next)
        return ARN_NO_TRANSIENT;
    if (model->boundary_count > 0 && previous->boundaries != next->boundaries)
        return ARN_TRANSIENT_AT_SIDES;
    bool changes = false;
    for (int well = 0; well < model->well_count && previous->wells != next->wells; well++)
        changes |= well_changes(&previous->wells[well], &next->wells[well]);
    for (int group = 0; group < model->group_count && previous->groups != next->groups; group++)
        changes |= group_changes(&previous->groups[group], &next->groups[group]);
    return changes ? ARN_TRANSIENT_AT_WELLS : ARN_NO_TRANSIENT;
}
