/* arn_match(): minimises  (sum of squared residuals in errors + |w|^2) / 2  over the prior's noise
 * w. */
#include "arenite/match.h"

#include "core/timer.h"
#include "io/folder.h"
#include "match/match_files.h"
#include "match/minimise.h"
#include "match/misfit.h"

#include <math.h>
#include <string.h>

enum {
    DEFAULT_MAX_ITERATIONS = 200,
    PLATEAU_ITERATIONS = 10,
    LINGER_ITERATIONS = 3
};
static const double SAVE_SECONDS = 10; /* so that an interrupted match leaves its best deck */
static const double NOISE_LEVEL = 1;
static const double POOR_FIT = 2;         /* times the target */
static const double PLATEAU_GAIN = 0.005; /* of the objective, over PLATEAU_ITERATIONS */
static const double LINGER_GAIN = 0.02;   /* of the misfit, over LINGER_ITERATIONS */
static const double MOST_SCATTER = 0.2;
static const double NOISE_BOUND = 4; /* in deviations */

typedef struct matcher {
    arn_arena arena;
    const char *folder;
    arn_simulator *simulator;
    arn_misfit misfit;
    arn_prior prior;
    arn_match_history history;
    double saved_at;
    double *first_stall; /* by well, for the latest iterate */

    /* The point last evaluated. */
    double *log_multiplier;
    arn_iterate trial;
} matcher;

static arn_status settle_options(arn_context *context, const arn_match_options *given,
                                 arn_match_options *options)
{
    *options = ARN_MATCH_OPTIONS_INIT;
    if (given && given->size < sizeof given->size)
        return ARN_FAIL(
            context, ARN_BAD_INPUT,
            "the match options have no size; expected them to start from ARN_MATCH_OPTIONS_INIT");
    arn_copy_sized(options, given);

    const double numbers[] = {options->max_iterations,  options->target_misfit,
                              options->prior_deviation, options->prior_range[0],
                              options->prior_range[1],  options->prior_range[2]};
    for (int k = 0; k < ARN_COUNT_OF(numbers); k++)
        if (!(numbers[k] >= 0 && isfinite(numbers[k])))
            return ARN_FAIL(context, ARN_BAD_INPUT,
                            "a match option is %g; expected a positive number", numbers[k]);
    if (options->max_iterations == 0)
        options->max_iterations = DEFAULT_MAX_ITERATIONS;
    if (options->target_misfit == 0)
        options->target_misfit = NOISE_LEVEL;
    return ARN_OK;
}

static arn_status set_up(matcher *m, const arn_observations *observations,
                         const arn_match_options *given)
{
    arn_arena *arena = &m->arena;
    arn_match_history *history = &m->history;
    const arn_model *model = observations->model;
    ARN_TRY(arn_minimise_check(arena->context));
    ARN_TRY(settle_options(arena->context, given, &history->options));
    ARN_TRY(arn_match_check_folder(arena, observations, m->folder));
    ARN_TRY(arn_deck_text_read(arena->context, model, &history->deck_text));
    ARN_TRY(arn_simulator_create(arena->context, model, history->options.run, &m->simulator));
    ARN_TRY(arn_misfit_create(arena, m->simulator, observations, &m->misfit));

    history->observations = observations;
    history->simulator = m->simulator;
    history->prior.deviation = history->options.prior_deviation;
    memcpy(history->prior.range, history->options.prior_range, sizeof history->prior.range);
    ARN_TRY(arn_prior_estimate(arena->context, model, &history->prior));
    ARN_TRY(arn_prior_create(arena, &model->grid, &history->prior, &m->prior));

    m->log_multiplier = ARN_NEW(arena, double, model->grid.active_count);
    history->log_multiplier = ARN_NEW(arena, double, model->grid.active_count);
    m->first_stall = ARN_NEW(arena, double, model->well_count);
    history->first_values = ARN_NEW(arena, double, observations->count);
    history->latest_values = ARN_NEW(arena, double, observations->count);
    return arn_arena_status(arena);
}

static void add_counters(arn_counters *sum, const arn_counters *run)
{
    sum->time_steps += run->time_steps;
    sum->retried_steps += run->retried_steps;
    sum->newton_iterations += run->newton_iterations;
    sum->linear_iterations += run->linear_iterations;
    sum->assembly_seconds += run->assembly_seconds;
    sum->preconditioner_seconds += run->preconditioner_seconds;
    sum->linear_seconds += run->linear_seconds;
}

static arn_status simulate_both_ways(matcher *m, double *gradient)
{
    arn_match_history *history = &m->history;
    const double start = arn_seconds();
    arn_status status = arn_misfit_evaluate(&m->misfit, m->log_multiplier, &m->trial.misfit);
    const double turn = arn_seconds();
    history->simulations++;
    history->forward_seconds += turn - start;
    add_counters(&history->counters, arn_simulator_counters(m->simulator));
    ARN_TRY(status);

    status = arn_misfit_gradient(&m->misfit, gradient);
    history->adjoint_seconds += arn_seconds() - turn;
    history->adjoint_iterations += m->misfit.adjoint.linear_iterations;
    return status;
}

static arn_status evaluate(void *user, const double *noise, double *value, double *gradient)
{
    matcher *m = user;
    arn_prior_apply(&m->prior, noise, m->log_multiplier);
    const arn_status status = simulate_both_ways(m, gradient);
    if (status == ARN_NO_CONVERGENCE && m->history.count > 0)
        arn_log(m->arena.context, ARN_LOG_WARNING,
                "a trial run failed, so the step is shortened: %s",
                arn_context_message(m->arena.context));
    ARN_TRY(status);

    const double count = m->history.observations->count;
    double square = 0;
    arn_prior_apply_transposed(&m->prior, gradient, gradient);
    for (int i = 0; i < m->prior.grid->active_count; i++) {
        square += noise[i] * noise[i];
        gradient[i] = count / 2 * gradient[i] + noise[i];
    }
    m->trial.prior = square / count;
    *value = count / 2 * (m->trial.misfit + m->trial.prior);
    return ARN_OK;
}

/* Even the truth's misfit scatters about 1, by sqrt(2 / observations). Within that, iterations that
 * gain little would only fit the noise. */
static bool lingers_in_the_noise(const arn_match_history *history)
{
    if (history->options.target_misfit != NOISE_LEVEL || history->count <= LINGER_ITERATIONS)
        return false;
    const arn_iterate *latest = &history->iterates[history->count - 1];
    const double scatter = fmin(sqrt(2.0 / history->observations->count), MOST_SCATTER);
    return latest->misfit <= NOISE_LEVEL + scatter &&
           latest->misfit > (1 - LINGER_GAIN) * latest[-LINGER_ITERATIONS].misfit;
}

static const char *reason_to_stop(const arn_match_history *history)
{
    const arn_iterate *latest = &history->iterates[history->count - 1];
    if (latest->misfit <= history->options.target_misfit)
        return "the misfit reached its target";
    if (lingers_in_the_noise(history))
        return "the misfit reached the noise level";
    if (history->count > history->options.max_iterations)
        return "the iterations ran out";
    if (history->count > PLATEAU_ITERATIONS) {
        const arn_iterate *earlier = latest - PLATEAU_ITERATIONS;
        if (latest->misfit + latest->prior >
            (1 - PLATEAU_GAIN) * (earlier->misfit + earlier->prior))
            return "the misfit levelled off";
    }
    return NULL;
}

/* Misfits fall about as a power of the iteration, so the last of the fall takes most of the time.
 */
static void show_progress(arn_context *context, const arn_match_history *history)
{
    const int iteration = history->count - 1;
    const double first = history->iterates[0].misfit, misfit = history->iterates[iteration].misfit;
    const double fallen =
        fmax(log(first / misfit) / log(first / history->options.target_misfit), 0);
    const double done = fmax(pow(fallen, 4), (double)iteration / history->options.max_iterations);
    arn_log(context, ARN_LOG_INFO, "iteration %3d   misfit %.4g", iteration, misfit);
    arn_report_progress(context, history->stopped_because ? 1 : fmin(done, 0.99), "misfit %.4g",
                        misfit);
}

static arn_status save(matcher *m)
{
    const double start = arn_seconds();
    const arn_status status = arn_match_write_results(m->arena.context, &m->history, m->folder);
    m->saved_at = arn_seconds();
    m->history.output_seconds += m->saved_at - start;
    return status;
}

static arn_status accept(void *user, bool *stop)
{
    matcher *m = user;
    arn_match_history *history = &m->history;
    arn_iterate *iterates =
        arn_arena_grow(&m->arena, history->iterates, history->count + 1, sizeof *iterates);
    ARN_TRY(arn_arena_status(&m->arena));
    m->trial.simulations = history->simulations;
    m->trial.seconds = arn_seconds() - history->start_seconds;
    history->iterates = iterates;
    iterates[history->count++] = m->trial;

    memcpy(history->log_multiplier, m->log_multiplier,
           m->prior.grid->active_count * sizeof(double));
    for (int k = 0; k < history->observations->count; k++) {
        history->latest_values[k] = m->misfit.simulated[k].value;
        if (history->count == 1)
            history->first_values[k] = history->latest_values[k];
    }
    memcpy(m->first_stall, m->simulator->tally.first_stall,
           m->simulator->model->well_count * sizeof(double));
    history->stopped_because = reason_to_stop(history);
    *stop = history->stopped_because != NULL;
    show_progress(m->arena.context, history);
    if (*stop || history->count == 1 || arn_seconds() - m->saved_at < SAVE_SECONDS)
        return ARN_OK;
    ARN_TRY(save(m));
    return arn_match_write_record(m->arena.context, history, m->folder, true, ARN_OK);
}

static void warn_of_doubts(const matcher *m)
{
    const arn_match_history *history = &m->history;
    arn_warn_of_stalls(m->arena.context, m->simulator->model, m->first_stall);
    const double misfit = history->iterates[history->count - 1].misfit;
    if (misfit > POOR_FIT * history->options.target_misfit)
        arn_log(m->arena.context, ARN_LOG_WARNING,
                "the model does not fit: its misfit is %.4g against a target of %g; fit.csv shows "
                "which observations it misses",
                misfit, history->options.target_misfit);
}

static arn_status optimise(matcher *m)
{
    arn_context *context = m->arena.context;
    arn_match_history *history = &m->history;
    const int size = m->prior.grid->active_count;
    double *noise = ARN_NEW(&m->arena, double, size);
    ARN_TRY(arn_arena_status(&m->arena));

    const arn_prior_shape *prior = &history->prior;
    arn_log(context, ARN_LOG_INFO,
            "Matching %d cells to %d observations; prior deviation %.2f, range %.1f x %.1f x %.1f "
            "cells",
            size, history->observations->count, prior->deviation, prior->range[0], prior->range[1],
            prior->range[2]);
    const arn_status status =
        arn_minimise(context, &(arn_objective){size, NOISE_BOUND, m, evaluate, accept}, noise);
    if (status == ARN_STOPPED && history->count > 1) {
        history->stopped_because = "it was asked to stop";
        ARN_TRY(save(m));
    }
    ARN_TRY(status);
    if (!history->stopped_because)
        history->stopped_because = "no better field was found";
    arn_log(context, ARN_LOG_INFO, "Stopped because %s.", history->stopped_because);
    warn_of_doubts(m);
    return save(m);
}

static arn_status run(matcher *m)
{
    arn_context *context = m->arena.context;
    m->saved_at = arn_seconds();
    ARN_TRY(arn_make_folder(context, m->folder));
    ARN_TRY(arn_match_write_record(context, &m->history, m->folder, true, ARN_OK));
    const arn_status status = optimise(m);
    const arn_status recorded =
        arn_match_write_record(context, &m->history, m->folder, false, status);
    return recorded != ARN_OK ? recorded : status;
}

arn_status arn_match(arn_context *context, const arn_model *model,
                     const arn_observations *observations, const arn_match_options *options,
                     const char *folder, arn_match_result *result)
{
    if (!model || !observations || observations->model != model || !folder || !*folder)
        return ARN_FAIL(
            context, ARN_BAD_INPUT,
            "a match needs a model, observations read for that model, and an output folder");

    matcher m = {
        .arena.context = context, .folder = folder, .history.start_seconds = arn_seconds()};
    arn_status status = set_up(&m, observations, options);
    if (status == ARN_OK)
        status = run(&m);
    if (m.history.count > 0) {
        const arn_match_history *history = &m.history;
        const arn_match_result ours = {sizeof ours, history->iterates[0].misfit,
                                       history->iterates[history->count - 1].misfit,
                                       history->count - 1, history->simulations};
        arn_copy_sized(result, &ours);
    }
    arn_simulator_destroy(m.simulator);
    arn_deck_text_destroy(m.history.deck_text);
    arn_arena_release(&m.arena);
    return status;
}
