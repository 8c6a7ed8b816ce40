#include "match/methods/descent.h"

#include "core/hash.h"
#include "core/timer.h"
#include "match/methods/endings.h"
#include "match/methods/minimise.h"
#include "match/parameters/random.h"

#include <string.h>

enum {
    PATIENCE = 3
};
static const double FIRST_STEP = 4, NOISE_BOUND = 10; /* in deviations */

typedef struct descent {
    const arn_problem *problem;
    const arn_forward *forward;
    arn_member *member;
    int number, evaluations;
    double *perturbation, *noise, *work;

    /* The point last evaluated. */
    double *x, *residual, *by_x;
    double fitted, prior;
} descent;

static void give_residuals(void *user, int column, double *data)
{
    const descent *d = user;
    (void)column;
    for (int k = 0; k < d->problem->data_count; k++)
        data[k] = d->residual[k] - d->perturbation[k];
}

static void take_gradient(void *user, int column, double *by_x)
{
    const descent *d = user;
    (void)column;
    memcpy(d->by_x, by_x, d->problem->prior->size * sizeof(double));
}

static arn_status simulate_both_ways(descent *d)
{
    const arn_problem *problem = d->problem;
    const arn_forward *forward = d->forward;
    const size_t size = problem->prior->size;
    double seconds = 0;
    const arn_journal_record record = {
        "gradient",
        d->number,
        d->evaluations++,
        arn_hash(0, d->x, size * sizeof(double)),
        {{&seconds, 1}, {d->residual, problem->data_count}, {d->by_x, size}},
    };
    d->member->simulations++;
    if (!arn_journal_recall(&problem->journal, forward->context, &record)) {
        const double start = arn_seconds();
        ARN_TRY(forward->run(
            forward->self, &(arn_model_run){d->x, d->member->remainder, true, d->residual, NULL}));
        ARN_TRY(forward->sweep(
            forward->self, ARN_ADJOINT,
            &(arn_columns){1, problem->tolerance, d, give_residuals, take_gradient, NULL}));
        seconds = arn_seconds() - start;
        ARN_TRY(arn_journal_note(&problem->journal, forward->context, &record));
    }
    d->member->seconds += seconds;
    return ARN_OK;
}

static arn_status evaluate(void *user, const double *noise, double *value, double *gradient)
{
    descent *d = user;
    const arn_prior *prior = d->problem->prior;
    const int count = d->problem->data_count;
    arn_prior_move(prior, d->work, d->member->start, noise, d->x);
    const arn_status status = simulate_both_ways(d);
    if (status == ARN_NO_CONVERGENCE && d->member->iterate_count > 0)
        arn_log(d->forward->context, ARN_LOG_WARNING,
                "a trial run failed, so the step is shortened: %s",
                arn_context_message(d->forward->context));
    ARN_TRY(status);

    arn_prior_apply_transposed(prior, d->work, d->by_x, gradient);
    for (int k = 0; k < prior->noise_size; k++)
        gradient[k] += noise[k];
    d->prior = arn_mean_square(prior->noise_size, noise) * prior->noise_size / count;
    d->fitted = 0;
    for (int k = 0; k < count; k++) {
        const double difference = d->residual[k] - d->perturbation[k];
        d->fitted += difference * difference / count;
    }
    *value = count * (d->fitted + d->prior) / 2;
    return ARN_OK;
}

static arn_status accept(void *user, bool *stop)
{
    const descent *d = user;
    arn_member *member = d->member;
    memcpy(member->x, d->x, d->problem->prior->size * sizeof(double));
    memcpy(member->residual, d->residual, d->problem->data_count * sizeof(double));
    arn_add_iterate(d->problem, member, d->fitted, d->prior);
    const arn_status status = arn_judge_iterate(d->problem, member, PATIENCE);
    *stop = member->ending != ARN_STILL_GOING;
    return status;
}

static arn_status minimise(arn_arena *arena, descent *d)
{
    const arn_problem *problem = d->problem;
    const arn_prior *prior = problem->prior;
    d->perturbation = ARN_NEW(arena, double, problem->data_count);
    d->residual = ARN_NEW(arena, double, problem->data_count);
    d->noise = ARN_NEW(arena, double, prior->noise_size);
    d->work = ARN_NEW(arena, double, prior->work_size);
    d->x = ARN_NEW(arena, double, prior->size);
    d->by_x = ARN_NEW(arena, double, prior->size);
    ARN_TRY(arn_arena_status(arena));
    if (problem->is_ensemble)
        arn_draw_normal((arn_draw){problem->seed, d->number, 1}, problem->data_count,
                        d->perturbation);

    const arn_objective objective = {prior->noise_size, NOISE_BOUND, FIRST_STEP, d,
                                     evaluate,          accept};
    ARN_TRY(arn_minimise(arena->context, &objective, d->noise));
    if (d->member->ending == ARN_STILL_GOING)
        d->member->ending = ARN_FOUND_NO_BETTER;
    return ARN_OK;
}

/* ---- Members ---- */

typedef struct outcome {
    double iterate_count, ending, simulations, seconds;
} outcome;

static arn_journal_record outcome_record(const descent *d, outcome *result)
{
    const arn_problem *problem = d->problem;
    const arn_member *member = d->member;
    const size_t iterates = (problem->max_iterations + 1) * (sizeof(arn_iterate) / sizeof(double));
    return (arn_journal_record){"member", d->number,
                                .parts = {{(double *)result, sizeof *result / sizeof(double)},
                                          {member->x, problem->prior->size},
                                          {member->residual, problem->data_count},
                                          {(double *)member->iterates, iterates}}};
}

/* The outcome takes the place of the gradients, which are far larger. */
static arn_status note_outcome(const descent *d)
{
    const arn_journal *journal = &d->problem->journal;
    const arn_member *member = d->member;
    outcome result = {member->iterate_count, member->ending, member->simulations, member->seconds};
    const arn_journal_record record = outcome_record(d, &result);
    ARN_TRY(arn_journal_note(journal, d->forward->context, &record));
    for (int k = 0; k < d->evaluations; k++)
        ARN_TRY(arn_journal_forget(journal, d->forward->context,
                                   &(arn_journal_record){"gradient", d->number, .number = k}));
    return ARN_OK;
}

static bool recall_outcome(const descent *d)
{
    outcome result = {0};
    const arn_journal_record record = outcome_record(d, &result);
    if (!arn_journal_recall(&d->problem->journal, d->forward->context, &record))
        return false;
    d->member->iterate_count = (int)result.iterate_count;
    d->member->ending = (arn_ending)result.ending;
    d->member->simulations = result.simulations;
    d->member->seconds = result.seconds;
    return true;
}

typedef struct campaign {
    arn_problem *problem;
    int finished;
} campaign;

static arn_status match_member(void *user, int worker, int task)
{
    const arn_problem *problem = ((campaign *)user)->problem;
    descent d = {problem, &problem->forwards[worker], &problem->members[task], .number = task};
    if (arn_is_dropped(d.member) || recall_outcome(&d))
        return ARN_OK;
    arn_arena scratch = {.context = d.forward->context};
    const arn_status status = minimise(&scratch, &d);
    arn_arena_release(&scratch);
    ARN_TRY(status);
    return note_outcome(&d);
}

static arn_status finish_member(void *user, int task, arn_status status)
{
    campaign *all = user;
    arn_problem *problem = all->problem;
    arn_context *context = problem->arena->context;
    arn_member *member = &problem->members[task];
    ARN_TRY(arn_hear_of_member(problem, member, status));
    all->finished++;
    if (!problem->is_ensemble || arn_is_dropped(member))
        return ARN_OK;
    const int iterations = member->iterate_count - 1;
    arn_log(context, ARN_LOG_INFO, "member %3d   misfit %.4g, from %.4g, in %d iterations",
            task + 1, member->iterates[iterations].misfit, member->iterates[0].misfit, iterations);
    arn_report_progress(context, 0.02 + 0.96 * all->finished / problem->member_count,
                        "member %d of %d", all->finished, problem->member_count);
    return ARN_OK;
}

arn_status arn_descend(arn_problem *problem)
{
    campaign all = {problem, 0};
    return arn_crew_run(problem->crew,
                        &(arn_tasks){problem->member_count, &all, match_member, finish_member});
}
