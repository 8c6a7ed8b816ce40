#include "reservoir/wells/groups.h"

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

arn_status arn_groups_create(arn_arena *arena, const arn_model *model, arn_wells *wells)
{
    size_t most = 0;
    for (int step = 0; step < model->report_step_count; step++) {
        const arn_group_setting *groups = model->report_steps[step].groups;
        const size_t count = step > 0 && groups == model->report_steps[step - 1].groups
                                 ? 0
                                 : list_limits(model, groups, NULL);
        most = count > most ? count : most;
    }
    wells->limits = ARN_NEW(arena, arn_group_limit, most);
    wells->throttles = ARN_NEW(arena, arn_throttle, (most + 1) * wells->count);
    wells->coupling.start = ARN_NEW(arena, int, 2 * most + 1);
    wells->coupling.entries =
        ARN_NEW(arena, arn_sparse_entry, most * ARN_PHASES * (wells->count + wells->link_count));
    return arn_arena_status(arena);
}

void arn_groups_apply(arn_wells *wells, const arn_model *model)
{
    wells->limit_count = list_limits(model, wells->settings->groups, wells->limits);
}

/* ---- A limit's terms ---- */

/* The share of a well's rate that reaches a group, or 0 for a well outside it. */
static double share_in(const arn_wells *wells, const arn_bore *bore, int group)
{
    const arn_group_setting *groups = wells->settings->groups;
    if (!arn_bore_flows(bore) || !arn_group_is_in(groups, bore->setting->group, group))
        return 0;
    return bore->setting->efficiency / groups[group].efficiency;
}

/* The limit holds the sum over the wells of this, times their rates of its kind, to limit->rate. */
static double coefficient(const arn_wells *wells, const arn_group_limit *limit,
                          const arn_bore *bore)
{
    if (!arn_bore_flows(bore))
        return 0;
    if (limit->on_injection && limit->share == 0 && bore->setting->injected_phase != limit->phase)
        return 0;
    if (bore->setting->injector == limit->on_injection)
        return share_in(wells, bore, limit->group);
    return limit->share > 0 ? -limit->share * share_in(wells, bore, limit->source) : 0;
}

static bool may_choke(const arn_wells *wells, const arn_group_limit *limit, int well)
{
    const arn_bore *bore = &wells->bores[well];
    const arn_well_setting *setting = bore->setting;
    if (!arn_own_throttle(wells, well)->binds || !(coefficient(wells, limit, bore) > 0) ||
        !setting->heeds_groups || setting->follows_history ||
        (limit->on_injection && setting->injected_phase != limit->phase))
        return false;
    const arn_group_setting *groups = wells->settings->groups;
    for (int group = setting->group; group != limit->group; group = groups[group].parent)
        if (limit->on_injection ? groups[group].injects_alone[limit->phase]
                                : groups[group].produces_alone)
            return false;
    return true;
}

/* A well's guide rate is the sum of these weights times its potentials. It is at least a hundredth
 * of them all: with no allowance at all, the first trace of the phase in question would shut the
 * well. */
static double guide_weight(const arn_bore *bore, arn_control control, int phase)
{
    const double least = 0.01;
    double counts[ARN_PHASES], excess = 0;
    ALL_PHASES (a) {
        counts[a] = control == ARN_RESERVOIR_RATE || (int)control == a ||
                    (control == ARN_LIQUID_RATE && a != ARN_GAS);
        excess += (counts[a] - least) * bore->potential[a];
    }
    return excess > 0 ? counts[phase] : least;
}

static double guide_rate(const arn_bore *bore, arn_control control)
{
    double guide = 1e-30;
    ALL_PHASES (a)
        guide += guide_weight(bore, control, a) * bore->potential[a];
    return guide;
}

/* ---- Settling ---- */

static arn_throttle *throttle_of(const arn_wells *wells, int limit, int well)
{
    return &wells->throttles[(size_t)limit * wells->count + well];
}

static void keep_throttle(arn_throttle *throttle, const arn_trial *trial)
{
    throttle->mode = trial->bore->mode;
    throttle->pressure = trial->pressure;
    memcpy(throttle->mixture, trial->mixture, sizeof throttle->mixture);
}

/* Puts a well where its tightest throttle holds it. */
static arn_trial follow_tightest(const arn_wells *wells, const arn_cells *cells, int well)
{
    arn_bore *bore = &wells->bores[well];
    const arn_throttle *tightest = arn_own_throttle(wells, well);
    for (int limit = 0; limit < wells->limit_count; limit++) {
        const arn_throttle *own = throttle_of(wells, limit, well);
        if (own->binds && arn_bore_sign(bore) * (own->pressure - tightest->pressure) > 0)
            tightest = own;
    }
    arn_trial trial = {bore, cells, tightest->pressure, {0}};
    memcpy(trial.mixture, tightest->mixture, sizeof trial.mixture);
    bore->mode = tightest->mode;
    arn_bore_evaluate(&trial);
    arn_trial_accept(&trial);
    return trial;
}

/* Finds the share s of their guide rates at which the wells meet the limit, as the root of
 * sum of min(rate, s guide) = what is allowed. Marks the wells that this holds back. */
static double find_share(const arn_wells *wells, const arn_cells *cells, int index)
{
    const arn_group_limit *limit = &wells->limits[index];
    for (int well = 0; well < wells->count; well++)
        throttle_of(wells, index, well)->binds = may_choke(wells, limit, well);

    double share = 0;
    for (bool has_freed = true; has_freed;) {
        double allowed = limit->rate, guides = 0;
        for (int well = 0; well < wells->count; well++) {
            const arn_bore *bore = &wells->bores[well];
            if (throttle_of(wells, index, well)->binds)
                guides += guide_rate(bore, limit->control);
            else if (arn_bore_flows(bore))
                allowed -=
                    coefficient(wells, limit, bore) * arn_bore_rate(bore, cells, limit->control);
        }
        share = guides > 0 ? fmax(allowed, 0) / guides : 0;
        has_freed = false;
        for (int well = 0; well < wells->count; well++) {
            const arn_bore *bore = &wells->bores[well];
            arn_throttle *throttle = throttle_of(wells, index, well);
            if (throttle->binds &&
                coefficient(wells, limit, bore) * arn_bore_rate(bore, cells, limit->control) <=
                    share * guide_rate(bore, limit->control)) {
                throttle->binds = false;
                has_freed = true;
            }
        }
    }
    return share;
}

/* Meets one limit, with the others' throttles as they stand. Returns the share. */
static double meet_limit(const arn_wells *wells, const arn_cells *cells, int index)
{
    const arn_group_limit *limit = &wells->limits[index];
    for (int well = 0; well < wells->count; well++)
        if (throttle_of(wells, index, well)->binds) {
            throttle_of(wells, index, well)->binds = false;
            follow_tightest(wells, cells, well);
        }

    const double share = find_share(wells, cells, index);
    for (int well = 0; well < wells->count; well++) {
        if (!throttle_of(wells, index, well)->binds)
            continue;
        arn_bore *bore = &wells->bores[well];
        arn_trial trial = arn_trial_of(bore, cells);
        const double allowance =
            share * guide_rate(bore, limit->control) / coefficient(wells, limit, bore);
        bore->mode = (arn_well_mode){limit->control, .follows_group = true, .group_limit = index,
                                     .allowance = allowance};
        arn_choke(&trial, limit->control, allowance);
        arn_trial_accept(&trial);
        keep_throttle(throttle_of(wells, index, well), &trial);
    }
    return share;
}

void arn_groups_settle(arn_wells *wells, arn_cells *cells)
{
    if (wells->limit_count == 0)
        return;
    memset(wells->throttles, 0, sizeof(arn_throttle) * wells->limit_count * wells->count);
    for (int well = 0; well < wells->count; well++) {
        const arn_trial trial = arn_trial_of(&wells->bores[well], cells);
        keep_throttle(arn_own_throttle(wells, well), &trial);
    }

    double last = NAN;
    for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
        double shares = 0;
        for (int index = 0; index < wells->limit_count; index++)
            shares += meet_limit(wells, cells, index);
        if (wells->limit_count == 1 || fabs(shares - last) <= 1e-12 * shares)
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
            guides += guide_rate(bore, wells->limits[index].control);
    return guides;
}

static double response(const arn_wells *wells, const arn_group_limit *limit, const arn_bore *bore,
                       double guides)
{
    return bore->control_scale * arn_bore_sign(bore) * guide_rate(bore, limit->control) /
           (guides * coefficient(wells, limit, bore));
}

/* The derivative of another well's term by one of its rates. */
static dual term_by_rate(const arn_wells *wells, const arn_cells *cells, int index,
                         const arn_bore *bore, int phase)
{
    const arn_group_limit *limit = &wells->limits[index];
    if (!arn_bore_flows(bore) || is_under(bore, index))
        return dual_constant(0);
    return dual_scale(arn_bore_sign(bore) * coefficient(wells, limit, bore),
                      arn_control_weight(bore, cells, limit->control, phase));
}

static int list_term(const arn_wells *wells, const arn_cells *cells, int index,
                     const arn_bore *bore, int count)
{
    double by_rate[ARN_PHASES];
    ALL_PHASES (a)
        by_rate[a] = term_by_rate(wells, cells, index, bore, a).value;
    if (by_rate[ARN_OIL] == 0 && by_rate[ARN_WATER] == 0 && by_rate[ARN_GAS] == 0)
        return count;
    FOR_PHASES (b, cells->curves.present) {
        FOR_LINKS (link, bore) {
            double slope = 0;
            ALL_PHASES (a)
                slope += by_rate[a] * link->inflow[a].by_cell.slope[b];
            wells->coupling.entries[count++] =
                (arn_sparse_entry){arn_cell_index(cells, link->node, b), slope};
        }
        double slope = 0;
        ALL_PHASES (a)
            slope += by_rate[a] * bore->rate_by_well[a][b];
        if (b != BY_PRESSURE || !arn_mode_holds_pressure(bore->mode))
            wells->coupling.entries[count++] =
                (arn_sparse_entry){arn_cell_index(cells, bore->node, b), slope};
    }
    return count;
}

void arn_groups_assemble(arn_wells *wells, const arn_cells *cells)
{
    arn_low_rank *coupling = &wells->coupling;
    const arn_bore *end = wells->bores + wells->count;
    coupling->terms = 0;
    for (int index = 0, count = 0; index < wells->limit_count; index++) {
        const double guides = sum_guides(wells, index);
        if (guides == 0)
            continue;
        for (const arn_bore *bore = wells->bores; bore < end; bore++)
            if (is_under(bore, index))
                coupling->entries[count++] = (arn_sparse_entry){
                    bore->node, response(wells, &wells->limits[index], bore, guides)};
        coupling->start[2 * coupling->terms + 1] = count;
        for (const arn_bore *bore = wells->bores; bore < end; bore++)
            count = list_term(wells, cells, index, bore, count);
        coupling->start[2 * ++coupling->terms] = count;
    }
}

/* A larger guide rate allows a well more, and takes as much from all the wells under the limit. */
static void record_guide(const arn_wells *wells, int index, int well, arn_tape_place others,
                         arn_tape *tape)
{
    const arn_group_limit *limit = &wells->limits[index];
    const arn_bore *bore = &wells->bores[well];
    ALL_PHASES (a) {
        const arn_tape_place potential = arn_at_phase(OF_POTENTIAL, well, a);
        const double more = bore->mode.allowance / guide_rate(bore, limit->control) *
                            guide_weight(bore, limit->control, a);
        arn_tape_add(tape, arn_at(OF_RIGHT_SIDE, bore->node),
                     bore->control_scale * arn_bore_sign(bore) * more, potential);
        arn_tape_add(tape, others, coefficient(wells, limit, bore) * more, potential);
    }
}

void arn_groups_record(const arn_wells *wells, const arn_cells *cells, arn_tape *tape)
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
                const dual term = term_by_rate(wells, cells, index, bore, a);
                arn_tape_add(tape, others, term.value, arn_at_phase(OF_WELL_RATE, well, a));
                arn_record_by_means(tape, others, bore->rate[a], term);
            }
        }
        for (const arn_bore *bore = wells->bores; bore < wells->bores + wells->count; bore++)
            if (is_under(bore, index))
                arn_tape_add(tape, arn_at(OF_RIGHT_SIDE, bore->node),
                             -response(wells, &wells->limits[index], bore, guides), others);
    }
}
