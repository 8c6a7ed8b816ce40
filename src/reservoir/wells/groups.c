#include "reservoir/wells/groups.h"
#include "reservoir/wells/wells.kernels.h"

#include <math.h>
#include <string.h>

enum {
    MAX_SWEEPS = 30 /* over limits that share wells */
};

/* ---- The limits of a report step ---- */

static void add_limit(arn_group_limit *limits, int *count, arn_group_limit limit)
{
    if (!isfinite(limit.rate + limit.share))
        return;
    if (limits)
        limits[*count] = limit;
    ++*count;
}

/* Those on production come first, as injection may follow it. `limits` may be NULL. */
static int list_limits(const arn_model *model, const arn_group_setting *groups,
                       arn_group_limit *limits)
{
    int count = 0;
    for (int group = 0; group < model->group_count; group++)
        for (int control = 0; control < ARN_BOTTOM_PRESSURE; control++)
            add_limit(limits, &count,
                      (arn_group_limit){group, .control = control,
                                        .rate = groups[group].production_limit[control]});
    for (int group = 0; group < model->group_count; group++)
        FOR_PHASES (a, model->phases) {
            const arn_injection_limits *own = &groups[group].injection[a];
            const arn_group_limit kinds[] = {
                {group, true, a, a, own->surface_rate, 0, group},
                {group, true, a, ARN_RESERVOIR_RATE, own->reservoir_rate, 0, group},
                {group, true, a, a, 0, own->reinjected_share, own->reinjected_group},
                {group, true, a, ARN_RESERVOIR_RATE, 0, own->voidage_share, own->voidage_group},
            };
            for (int k = 0; k < ARN_COUNT_OF(kinds); k++)
                add_limit(limits, &count, kinds[k]);
        }
    return count;
}

arn_status arn_groups_create(arn_arena *arena, arn_wells *wells)
{
    const arn_model *model = wells->cells->mesh.model;
    size_t most = 0;
    for (int step = 0; step < model->report_step_count; step++) {
        const arn_group_setting *groups = model->report_steps[step].groups;
        const size_t count = step > 0 && groups == model->report_steps[step - 1].groups
                                 ? 0
                                 : list_limits(model, groups, NULL);
        most = count > most ? count : most;
    }
    wells->limits = ARN_NEW(arena, arn_group_limit, most);
    wells->allowances = ARN_NEW(arena, double, wells->count);
    wells->coupled = ARN_NEW(arena, arn_coupled_well, (most * wells->count));

    const arn_backend *backend = wells->cells->mesh.backend;
    arn_well_arrays *arrays = &wells->on_backend;
    arrays->throttles = ARN_NEW_ON(arena, backend, arn_throttle, (most + 1) * wells->count);
    arrays->allowances = ARN_MIRROR(arena, backend, wells->allowances, wells->count);
    arrays->coupled = ARN_MIRROR(arena, backend, wells->coupled, most * wells->count);
    return arn_low_rank_create(arena, backend, (int)most, wells->spot_count, arrays->spot_nodes,
                               ARN_PHASE_COUNT(model->phases), &wells->coupling);
}

void arn_groups_apply(arn_wells *wells)
{
    wells->limit_count =
        list_limits(wells->cells->mesh.model, wells->settings->groups, wells->limits);
}

/* ---- A limit's terms ---- */

/* The share of a well's rate that reaches a group, or 0 for a well outside it. */
static double share_in(const arn_wells *wells, const arn_bore *bore, int group)
{
    const arn_group_setting *groups = wells->settings->groups;
    if (!arn_bore_flows(bore) ||
        !arn_group_is_in(groups, arn_setting_of(wells, bore)->group, group))
        return 0;
    return bore->efficiency / groups[group].efficiency;
}

/* The limit holds the sum over the wells of this, times their rates of its kind, to limit->rate. */
static double coefficient(const arn_wells *wells, const arn_group_limit *limit,
                          const arn_bore *bore)
{
    if (!arn_bore_flows(bore))
        return 0;
    if (limit->on_injection && limit->share == 0 && bore->injected_phase != limit->phase)
        return 0;
    if (bore->injector == limit->on_injection)
        return share_in(wells, bore, limit->group);
    return limit->share > 0 ? -limit->share * share_in(wells, bore, limit->source) : 0;
}

static bool may_choke(const arn_wells *wells, const arn_group_limit *limit, int well)
{
    const arn_bore *bore = &wells->bores[well];
    const arn_well_setting *setting = arn_setting_of(wells, bore);
    if (!bore->may_be_choked || !(coefficient(wells, limit, bore) > 0) || !setting->heeds_groups ||
        setting->follows_history ||
        (limit->on_injection && setting->injected_phase != limit->phase))
        return false;
    const arn_group_setting *groups = wells->settings->groups;
    for (int group = setting->group; group != limit->group; group = groups[group].parent)
        if (limit->on_injection ? groups[group].injects_alone[limit->phase]
                                : groups[group].produces_alone)
            return false;
    return true;
}

static double potential_of(const arn_wells *wells, const arn_bore *bore, int phase)
{
    return wells->potential[ARN_PHASES * (bore - wells->bores) + phase];
}

/* A well's guide rate is the sum of these weights times its potentials. It is at least a hundredth
 * of them all: with no allowance at all, the first trace of the phase in question would shut the
 * well. */
static double guide_weight(const arn_wells *wells, const arn_bore *bore, arn_control control,
                           int phase)
{
    const double least = 0.01;
    double counts[ARN_PHASES], excess = 0;
    ALL_PHASES (a) {
        counts[a] = control == ARN_RESERVOIR_RATE || (int)control == a ||
                    (control == ARN_LIQUID_RATE && a != ARN_GAS);
        excess += (counts[a] - least) * potential_of(wells, bore, a);
    }
    return excess > 0 ? counts[phase] : least;
}

static double guide_rate(const arn_wells *wells, const arn_bore *bore, arn_control control)
{
    double guide = 1e-30;
    ALL_PHASES (a)
        guide += guide_weight(wells, bore, control, a) * potential_of(wells, bore, a);
    return guide;
}

/* ---- Settling ---- */

static const double UNLIMITED = -1;

/* Finds the share s of their guide rates at which the wells meet the limit, as the root of
 * sum of min(rate, s guide) = what is allowed. The wells that this does not hold back get the
 * allowance UNLIMITED. */
static double find_share(const arn_wells *wells, const arn_group_limit *limit)
{
    double *allowances = wells->allowances, share = 0;
    for (int well = 0; well < wells->count; well++)
        allowances[well] = may_choke(wells, limit, well) ? 0 : UNLIMITED;

    for (bool has_freed = true; has_freed;) {
        double allowed = limit->rate, guides = 0;
        for (int well = 0; well < wells->count; well++) {
            const arn_bore *bore = &wells->bores[well];
            if (allowances[well] != UNLIMITED)
                guides += guide_rate(wells, bore, limit->control);
            else if (arn_bore_flows(bore))
                allowed -= coefficient(wells, limit, bore) * arn_bore_rate(bore, limit->control);
        }
        share = guides > 0 ? fmax(allowed, 0) / guides : 0;

        has_freed = false;
        for (int well = 0; well < wells->count; well++) {
            const arn_bore *bore = &wells->bores[well];
            if (allowances[well] == UNLIMITED)
                continue;
            allowances[well] =
                share * guide_rate(wells, bore, limit->control) / coefficient(wells, limit, bore);
            if (arn_bore_rate(bore, limit->control) <= allowances[well]) {
                allowances[well] = UNLIMITED;
                has_freed = true;
            }
        }
    }
    return share;
}

/* Meets one limit, with the others' throttles as they stand. Returns the share. */
static double meet_limit(const arn_wells *wells, int index)
{
    const arn_group_limit *limit = &wells->limits[index];
    ARN_LAUNCH(&wells->backend, release_bores, wells->count, ARN_THROTTLES_VALUES(wells),
               .limit = index);
    arn_wells_fetch(wells, false);
    const double share = find_share(wells, limit);

    double *allowances = wells->on_backend.allowances;
    arn_backend_upload(&wells->backend, allowances, wells->allowances,
                       wells->count * sizeof(double));
    ARN_LAUNCH(&wells->backend, choke_bores, wells->count, ARN_THROTTLES_VALUES(wells),
               .limit = index, .control = limit->control, .allowances = allowances);
    return share;
}

void arn_groups_settle(arn_wells *wells)
{
    double last = NAN;
    for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
        double shares = 0;
        for (int index = 0; index < wells->limit_count; index++)
            shares += meet_limit(wells, index);
        if (wells->limit_count <= 1 || fabs(shares - last) <= 1e-12 * shares)
            return;
        last = shares;
    }
}

/* ---- Derivatives ----
 *
 * A well i under a limit is allowed (guide_i / all guides) (rate - the others' terms) /
 * coefficient_i. So its control equation changes by response_i for a unit of the others' terms. */

static bool is_under(const arn_bore *bore, int index)
{
    return arn_bore_flows(bore) && bore->mode.follows_group && bore->mode.group_limit == index;
}

static double sum_guides(const arn_wells *wells, int index)
{
    double guides = 0;
    for (const arn_bore *bore = wells->bores; bore < wells->bores + wells->count; bore++)
        if (is_under(bore, index))
            guides += guide_rate(wells, bore, wells->limits[index].control);
    return guides;
}

static double response(const arn_wells *wells, const arn_group_limit *limit, const arn_bore *bore,
                       double guides)
{
    return bore->control_scale * arn_bore_sign(bore) * guide_rate(wells, bore, limit->control) /
           (guides * coefficient(wells, limit, bore));
}

/* The derivative of another well's term by one of its rates. */
static dual term_by_rate(const arn_wells *wells, int index, const arn_bore *bore, int phase)
{
    const arn_group_limit *limit = &wells->limits[index];
    if (!arn_bore_flows(bore) || is_under(bore, index))
        return dual_constant(0);
    return dual_scale(arn_bore_sign(bore) * coefficient(wells, limit, bore),
                      arn_control_weight(bore, limit->control, phase));
}

void arn_groups_assemble(arn_wells *wells)
{
    arn_low_rank *coupling = &wells->coupling;
    arn_coupled_well *own = wells->coupled;
    coupling->terms = 0;
    for (int index = 0; index < wells->limit_count; index++) {
        const double guides = sum_guides(wells, index);
        if (guides == 0)
            continue;
        coupling->terms++;
        for (const arn_bore *bore = wells->bores; bore < wells->bores + wells->count;
             bore++, own++) {
            own->response =
                is_under(bore, index) ? response(wells, &wells->limits[index], bore, guides) : 0;
            ALL_PHASES (a)
                own->by_rate[a] = term_by_rate(wells, index, bore, a).value;
        }
    }
    if (coupling->terms == 0)
        return;

    const arn_well_arrays *arrays = &wells->on_backend;
    arn_backend_upload(&wells->backend, arrays->coupled, wells->coupled,
                       (own - wells->coupled) * sizeof *own);
    ARN_LAUNCH(&wells->backend, couple_wells, ARN_ITEM_ROWS(wells->spot_count),
               ARN_SPOT_LINKS_VALUES(wells), ARN_BORES_VALUES(wells), .places = arrays->places,
               .terms = coupling->terms, .coupled = arrays->coupled, .u = coupling->u,
               .v = coupling->v);
}

static arn_tape_place control_equation(const arn_wells *wells, const arn_bore *bore)
{
    return arn_at_spot(OF_RIGHT_SIDE, bore->present, (int)(bore - wells->bores), ARN_OIL);
}

/* A larger guide rate allows a well more, and takes as much from all the wells under the limit. */
static void record_guide(const arn_wells *wells, int index, int well, arn_tape_place others,
                         arn_tape *tape)
{
    const arn_group_limit *limit = &wells->limits[index];
    const arn_bore *bore = &wells->bores[well];
    ALL_PHASES (a) {
        const arn_tape_place potential = arn_at_phase(OF_POTENTIAL, well, a);
        const double more = bore->mode.allowance / guide_rate(wells, bore, limit->control) *
                            guide_weight(wells, bore, limit->control, a);
        arn_tape_add(tape, control_equation(wells, bore),
                     bore->control_scale * arn_bore_sign(bore) * more, potential);
        arn_tape_add(tape, others, coefficient(wells, limit, bore) * more, potential);
    }
}

void arn_groups_record(const arn_wells *wells, arn_tape *tape)
{
    for (int index = 0, binding = 0; index < wells->limit_count; index++) {
        const double guides = sum_guides(wells, index);
        if (guides == 0)
            continue;
        const arn_tape_place others = arn_at(OF_GROUP_SUM, binding++);
        for (int well = 0; well < wells->count; well++) {
            const arn_bore *bore = &wells->bores[well];
            if (is_under(bore, index))
                record_guide(wells, index, well, others, tape);
            ALL_PHASES (a) {
                const dual term = term_by_rate(wells, index, bore, a);
                arn_tape_add(tape, others, term.value, arn_at_phase(OF_WELL_RATE, well, a));
                arn_record_by_means(tape, others, bore->rate[a], term);
            }
        }
        for (const arn_bore *bore = wells->bores; bore < wells->bores + wells->count; bore++)
            if (is_under(bore, index))
                arn_tape_add(tape, control_equation(wells, bore),
                             -response(wells, &wells->limits[index], bore, guides), others);
    }
}
