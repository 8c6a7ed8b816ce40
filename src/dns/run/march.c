/* The loop over time steps. */
#include "core/timer.h"
#include "dns/run/run.h"
#include "io/archive.h"

#include <math.h>

static const double LEAST_CHECKPOINT_SECONDS = 2;

/* A step is at most this share of the duration, and this many times the last one. */
static const double LONGEST_SHARE = 0.01, FASTEST_GROWTH = 1.25;

/* A stable step that is this small beside the time is one of a flow that is blowing up. */
static const double COLLAPSE = 1e-10;

typedef struct marching {
    arn_dns_run *run;
    arn_dns_limit limit;
    double sampled_limit;   /* the stable step at the last sample */
    double next_checkpoint; /* on the wall clock */
    bool has_warned;
} marching;

static double next_snapshot(const arn_dns_run *run)
{
    const double interval = run->posed.wishes.field_interval;
    return interval > 0 ? (floor(run->flow.time / interval + 1e-9) + 1) * interval : INFINITY;
}

static bool has_reached(const arn_dns_run *run, double time)
{
    return run->flow.time >= time * (1 - 1e-12);
}

static bool has_ended(const arn_dns_run *run)
{
    const arn_dns_timing *timing = &run->posed.timing;
    return has_reached(run, timing->duration) ||
           (timing->steps > 0 && run->flow.steps >= timing->steps) ||
           (timing->steady > 0 && run->flow.steps > 0 && run->ledger.steps == run->flow.steps &&
            run->ledger.change <= timing->steady);
}

/* Steps up to a time are made equal, so that none is tiny. */
static double choose_step(marching *work, double until)
{
    const arn_dns_flow *flow = &work->run->flow;
    const arn_dns_timing *timing = &work->run->posed.timing;
    double step = fmin(timing->safety * work->limit.step, LONGEST_SHARE * timing->duration);
    if (flow->last_step > 0)
        step = fmin(step, FASTEST_GROWTH * flow->last_step);
    step = timing->step > 0 ? timing->step : isfinite(step) ? step : 1;
    if (step > work->limit.step && !work->has_warned) {
        arn_log(work->run->context, ARN_LOG_WARNING,
                "at time %g the step of %g may be unstable; up to %g is safe", flow->time, step,
                work->limit.step);
        work->has_warned = true;
    }
    const double left = until - flow->time;
    return isfinite(left) ? left / fmax(ceil(left / step - 1e-9), 1) : step;
}

static arn_status check_flow(marching *work)
{
    const arn_dns_run *run = work->run;
    work->limit = arn_dns_find_limit(&run->flow);
    ARN_TRY(arn_backend_status(&run->backend));
    if (work->limit.is_finite && work->limit.step > COLLAPSE * run->flow.time)
        return ARN_OK;
    return ARN_FAIL(run->context, ARN_NO_CONVERGENCE,
                    "the flow blew up at time %g, in step %.0f. The checkpoint of time %g is kept; "
                    "resume it with a shorter time.step or a lower time.safety, or take a finer "
                    "mesh",
                    run->flow.time, run->flow.steps, run->checkpoint_time);
}

static void plan_checkpoint(marching *work, double cost)
{
    work->next_checkpoint =
        arn_next_checkpoint(work->run->options.checkpoint_seconds, cost, LEAST_CHECKPOINT_SECONDS);
}

static arn_status save(marching *work)
{
    const double start = arn_seconds();
    ARN_TRY(arn_dns_save(work->run));
    plan_checkpoint(work, arn_seconds() - start);
    return ARN_OK;
}

/* The last good checkpoint must not give way to one of a flow that is about to blow up. */
static arn_status stop_or_save(marching *work)
{
    arn_dns_run *run = work->run;
    const bool is_sound =
        work->limit.step > work->sampled_limit / 2 && run->flow.last_step < 2 * work->limit.step;
    double wishes[] = {arn_check_for_stop(run->context) != ARN_OK,
                       is_sound && arn_seconds() >= work->next_checkpoint};
    arn_split_sum(run->backend.split, wishes, 2, 2);
    ARN_TRY(arn_backend_status(&run->backend));
    if (wishes[0] > 0 || wishes[1] > 0)
        ARN_TRY(save(work));
    return wishes[0] > 0 ? ARN_FAIL(run->context, ARN_STOPPED, "stopped on request, at time %g",
                                    run->flow.time)
                         : ARN_OK;
}

static void report_progress(const arn_dns_run *run)
{
    const arn_dns_timing *timing = &run->posed.timing;
    const arn_dns_ledger *ledger = &run->ledger;
    double done = fmax(run->flow.time / timing->duration,
                       timing->steps > 0 ? run->flow.steps / timing->steps : 0);
    if (timing->steady > 0)
        done = fmax(done, log(ledger->first_change / ledger->change) /
                              log(ledger->first_change / timing->steady));
    arn_report_progress(run->context, fmin(done, 1), "time %.4g, step %.0f", run->flow.time,
                        run->flow.steps);
}

static arn_status take_step(marching *work)
{
    arn_dns_run *run = work->run;
    const double snapshot = next_snapshot(run), start = arn_seconds();
    ARN_TRY(arn_dns_take_step(&run->flow, &work->limit,
                              choose_step(work, fmin(snapshot, run->posed.timing.duration))));
    ARN_TRY(check_flow(work));
    run->stepping_seconds += arn_seconds() - start;

    const bool has_snapshot = has_reached(run, snapshot);
    if (has_snapshot || has_ended(run) ||
        fmod(run->flow.steps, run->posed.wishes.sample_steps) == 0) {
        ARN_TRY(arn_dns_take_sample(run));
        report_progress(run);
    }
    if (has_snapshot && !has_ended(run))
        ARN_TRY(arn_dns_write_snapshot(run, false));
    if (!has_ended(run))
        ARN_TRY(stop_or_save(work));
    if (run->ledger.steps == run->flow.steps)
        work->sampled_limit = work->limit.step;
    return ARN_OK;
}

arn_status arn_dns_march(arn_dns_run *run, bool is_resumed)
{
    const arn_dns_wishes *wishes = &run->posed.wishes;
    marching work = {.run = run};
    plan_checkpoint(&work, 0);
    ARN_TRY(check_flow(&work));
    if (!is_resumed) {
        ARN_TRY(arn_dns_take_sample(run));
        ARN_TRY(save(&work));
    }
    while (!has_ended(run))
        ARN_TRY(take_step(&work));
    if (run->flow.steps > run->first_steps)
        ARN_TRY(save(&work));
    else
        ARN_TRY(arn_dns_measure(run));

    if (run->posed.timing.steady > 0 && run->ledger.change > run->posed.timing.steady)
        arn_log(run->context, ARN_LOG_WARNING,
                "the flow is not steady at the end: it changes by %.2g in a time of diffusion",
                run->ledger.change);
    if (wishes->has_statistics && run->ledger.averaged_time == 0)
        arn_log(run->context, ARN_LOG_WARNING,
                "there are no statistics, since the run ends before time %g",
                wishes->statistics_from);
    ARN_TRY(arn_dns_write_snapshot(run, true));
    if (run->ledger.averaged_time > 0)
        ARN_TRY(arn_dns_write_statistics(run));
    return wishes->has_spectra ? arn_dns_write_spectra(run) : ARN_OK;
}
