#include "reservoir/stepper.h"

#include "reservoir/state.kernels.h"

#include <math.h>

static const double FIRST_STEP = 0.1 * ARN_DAY, STEP_AFTER_CHANGE = 0.5 * ARN_DAY;
static const double SHORTEST_STEP = 1e-7 * ARN_DAY;
static const double MOST_GROWTH = 3, LEAST_GROWTH = 0.5, RETRY_SHARE = 0.3;
static const double FLOOR_PER_TOLERANCE = 5;
static const double MOST_FLOW_BY_PRESSURE = 0.1; /* for a change to count as mild */
static const double HARD_ITERATIONS = 12; /* a step that took more is followed by a shorter one */

/* The weights of relative errors in pressure and in well rates, against one in saturation. Rates
 * follow small differences of pressure, so it counts for more. */
static const double PRESSURE_WEIGHT = 6, RATE_WEIGHT = 1, DECLINE_WEIGHT = 1.9;

/* An oil rate counts as no less than this share of all that the wells move. */
static const double TRACE_OF_OIL = 0.01;

arn_status arn_stepper_create(arn_arena *arena, arn_system *system, double tolerance,
                              arn_stepper *stepper)
{
    *stepper = (arn_stepper){.system = system, .tolerance = tolerance};
    stepper->latest = ARN_NEW_ON(arena, system->space.backend, double, system->state_space.length);
    stepper->earlier = ARN_NEW_ON(arena, system->space.backend, double, system->state_space.length);
    stepper->earliest =
        ARN_NEW_ON(arena, system->space.backend, double, system->state_space.length);
    stepper->latest_rate =
        arn_arena_allocate(arena, system->wells.count, sizeof *stepper->latest_rate);
    stepper->earlier_rate =
        arn_arena_allocate(arena, system->wells.count, sizeof *stepper->earlier_rate);
    return arn_arena_status(arena);
}

void arn_stepper_reset(arn_stepper *stepper)
{
    const arn_system *system = stepper->system;
    arn_vector_copy(&system->state_space, system->cells.state, stepper->latest);
    arn_vector_copy(&system->state_space, system->cells.state, stepper->earlier);
    stepper->smooth_steps = stepper->calm_steps = 0;
    stepper->smooth_time = 0;
    stepper->proposal = FIRST_STEP;
}

/* The longest step that the wells' new rates allow, or 0 if pressures set much of the flow, as
 * their transient then shows in the rates. A rate that is off by q moves a front through q dt of
 * the pore volume V, so saturations miss their trend by sqrt(q dt / 2 V), which may be twice the
 * tolerance. */
static double step_for_new_rates(const arn_stepper *stepper)
{
    arn_wells *wells = &stepper->system->wells;
    arn_wells_read_cells(wells);
    arn_wells_settle(wells, false);
    arn_wells_evaluate(wells);
    arn_wells_fetch(wells, false);

    double change = 0, flow = 0, flow_by_pressure = 0;
    for (int well = 0; well < wells->count; well++) {
        const arn_bore *bore = &wells->bores[well];
        ALL_PHASES (a) {
            change += fabs(bore->rate[a] - stepper->latest_rate[well][a]);
            flow += fabs(bore->rate[a]);
            flow_by_pressure += arn_mode_holds_pressure(bore->mode) ? fabs(bore->rate[a]) : 0;
        }
    }
    if (flow_by_pressure > MOST_FLOW_BY_PRESSURE * flow)
        return 0;
    const double miss = 2 * stepper->tolerance;
    return 2 * miss * miss * stepper->system->field.pore_volume / change;
}

void arn_stepper_notice(arn_stepper *stepper, arn_transient transient)
{
    if (transient == ARN_NO_TRANSIENT)
        return;
    const double allowed = transient == ARN_TRANSIENT_AT_WELLS ? step_for_new_rates(stepper) : 0;
    stepper->proposal = fmin(stepper->proposal, fmax(allowed, STEP_AFTER_CHANGE));
    stepper->calm_steps = 0;
    if (!(allowed > STEP_AFTER_CHANGE)) {
        stepper->smooth_steps = 0;
        stepper->smooth_time = 0;
    }
}

void arn_stepper_enter(arn_stepper *stepper, const arn_report_step *previous,
                       const arn_report_step *next)
{
    stepper->proposal = fmin(stepper->proposal, next->first_step);
    stepper->report_length = next->end_time - (previous ? previous->end_time : 0);
}

double arn_stepper_choose(const arn_stepper *stepper, double remaining, double limit)
{
    /* Stretch the proposal a little if that saves a step, but never the limit. */
    const double count =
        fmax(ceil(remaining / stepper->proposal - 0.25), ceil(remaining / limit - 1e-9));
    return remaining / fmax(count, 1);
}

void arn_stepper_predict(const arn_stepper *stepper, const arn_report_step *settings, double step)
{
    const arn_system *system = stepper->system;
    arn_extrapolate_state_args args = {
        ARN_FLUID_VALUES(&system->cells),
        .rs_rise =
            fmin(step * settings->rs_rise_rate / system->cells.surface_unit[ARN_GAS], UNLIMITED_RS),
        .limits_all_rs = settings->limits_all_rs,
        .latest = stepper->latest,
        .earlier = stepper->earlier,
        .earliest = stepper->earliest,
        .table_ends = system->cells.mesh.on_backend.table_ends,
        .state = system->cells.state,
    };
    if (stepper->smooth_steps > 0)
        args.saturation_ratio = step / stepper->last_step;

    /* The first step after a change holds a jump in pressure, which does not go on. */
    if (stepper->calm_steps > 1) {
        args.pressure_ratio = args.saturation_ratio;
        args.last_ratio = stepper->last_step / stepper->step_before;
        args.reach = (step + stepper->last_step) / (stepper->last_step + stepper->step_before);
    }
    arn_backend_launch(system->space.backend, arn_kernel_extrapolate_state(), (arn_shape){0},
                       ARN_CHUNKS(args.slices), &args);
}

/* Flows that have all but died away need no short steps. */
static double negligible_rate(const arn_stepper *stepper, double step)
{
    return 1e-5 * stepper->system->field.pore_volume / step;
}

/* The wells' miss, as a share of all that they move. */
static double rate_surprise(const arn_stepper *stepper, double ratio)
{
    const arn_wells *wells = &stepper->system->wells;
    double miss = 0, flow = 0;
    for (int well = 0; well < wells->count; well++)
        ALL_PHASES (a) {
            const double rate = wells->bores[well].rate[a], latest = stepper->latest_rate[well][a];
            miss += fabs(rate - latest - ratio * (latest - stepper->earlier_rate[well][a]));
            flow += fabs(rate) + fabs(latest);
        }
    return miss / (flow / 2 + negligible_rate(stepper, ratio * stepper->last_step));
}

/* The relative change in the field's oil rate. Through a long decline, the steps' errors add up to
 * a third of it, however well each one is foreseen. */
static double oil_decline(const arn_stepper *stepper, double step)
{
    const arn_wells *wells = &stepper->system->wells;
    double now = 0, before = 0, all = 0;
    for (int well = 0; well < wells->count; well++) {
        now += fabs(wells->bores[well].rate[ARN_OIL]);
        before += fabs(stepper->latest_rate[well][ARN_OIL]);
        ALL_PHASES (a)
            all += fabs(wells->bores[well].rate[a]);
    }
    return (now - before) /
           (fmax(now, before) + TRACE_OF_OIL * all + negligible_rate(stepper, step));
}

static double estimate_error(const arn_stepper *stepper, double step)
{
    const arn_system *system = stepper->system;
    const arn_space *space = &system->space;
    const double ratio = step / stepper->last_step;
    ARN_LAUNCH(space->backend, measure_surprise, ARN_CHUNKS(space->slices), .slices = space->slices,
               .phase_set = system->cells.present, .latest = stepper->latest,
               .earlier = stepper->earlier, .ratio = ratio,
               .pore_volume = system->cells.mesh.on_backend.pore_volume,
               .state = system->cells.state, .partials = space->partials);

    double miss[ARN_PHASES];
    arn_space_fetch(space, ARN_PHASES, 0, miss);
    ALL_PHASES (b)
        miss[b] = sqrt(miss[b] / system->field.pore_volume);
    const double saturations = fmax(miss[BY_WATER], miss[BY_GAS]);
    if (stepper->calm_steps < 2)
        return ratio / (ratio + 1) * saturations;
    const double pressure =
        PRESSURE_WEIGHT * miss[BY_PRESSURE] / fabs(system->field.mean[MEAN_PRESSURE]);
    const double rates = RATE_WEIGHT * rate_surprise(stepper, ratio);
    const double decline = DECLINE_WEIGHT * oil_decline(stepper, step);
    return fmax(ratio / (ratio + 1) * fmax(saturations, fmax(pressure, rates)), decline * decline);
}

/* The error goes with the square of the step, except at a jump, such as a well's switch in a stiff
 * fluid, and in the solver's own noise. Chasing those would never end, so there is a floor. */
static double accurate_step(const arn_stepper *stepper, double step)
{
    if (stepper->smooth_steps < 2)
        return INFINITY;
    const double wanted = step * sqrt(stepper->tolerance / estimate_error(stepper, step));
    return fmax(wanted, FLOOR_PER_TOLERANCE * stepper->tolerance *
                            fmin(stepper->smooth_time, stepper->report_length));
}

void arn_stepper_accept(arn_stepper *stepper, double step, int iterations)
{
    stepper->smooth_time += step;
    const double wanted =
        fmin(accurate_step(stepper, step), step * HARD_ITERATIONS / fmax(iterations, 1));

    /* A step that a report time cut short does not hold back the next. */
    const double longest = fmax(MOST_GROWTH * step, stepper->proposal);
    stepper->proposal = fmin(fmax(wanted, LEAST_GROWTH * step), longest);
    stepper->step_before = stepper->last_step;
    stepper->last_step = step;
    stepper->smooth_steps++;
    stepper->calm_steps++;

    const arn_system *system = stepper->system;
    double *oldest = stepper->earliest;
    stepper->earliest = stepper->earlier;
    stepper->earlier = stepper->latest;
    stepper->latest = oldest;
    arn_vector_copy(&system->state_space, system->cells.state, stepper->latest);
    for (int well = 0; well < system->wells.count; well++)
        ALL_PHASES (a) {
            stepper->earlier_rate[well][a] = stepper->latest_rate[well][a];
            stepper->latest_rate[well][a] = system->wells.bores[well].rate[a];
        }
}

bool arn_stepper_reject(arn_stepper *stepper, double step)
{
    stepper->proposal = RETRY_SHARE * step;
    return stepper->proposal >= SHORTEST_STEP;
}
