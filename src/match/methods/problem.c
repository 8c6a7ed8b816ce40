#include "match/methods/problem.h"

#include "core/hash.h"
#include "core/timer.h"
#include "match/methods/dense.h"
#include "match/methods/percentile.h"

#include <math.h>
#include <string.h>

arn_status arn_problem_add_members(arn_problem *problem, int count)
{
    arn_arena *arena = problem->arena;
    problem->members = ARN_NEW(arena, arn_member, count);
    for (int k = 0; k < count && !arena->failed; k++) {
        problem->members[problem->member_count++] = (arn_member){
            .name = "",
            .start = ARN_NEW(arena, double, problem->prior->size),
            .x = ARN_NEW(arena, double, problem->prior->size),
            .first_residual = ARN_NEW(arena, double, problem->data_count),
            .residual = ARN_NEW(arena, double, problem->data_count),
            .forecast = ARN_NEW(arena, double, problem->forecast_size),
            .iterates = ARN_NEW(arena, arn_iterate, problem->max_iterations + 1),
        };
    }
    return arn_arena_status(arena);
}

int arn_count_kept_members(const arn_problem *problem)
{
    int count = 0;
    for (int k = 0; k < problem->member_count; k++)
        count += !arn_is_dropped(&problem->members[k]);
    return count;
}

arn_status arn_drop_member(arn_problem *problem, arn_member *member, const char *why)
{
    arn_context *context = problem->arena->context;
    member->ending = ARN_DROPPED;
    member->failure = arn_arena_print(problem->arena, "%s", why);
    ARN_TRY(arn_arena_status(problem->arena));
    arn_log(context, ARN_LOG_WARNING, "member %d (%s) is dropped: %s",
            (int)(member - problem->members) + 1, member->name, member->failure);
    const int kept = arn_count_kept_members(problem);
    if (kept < (problem->member_count > 1 ? 2 : 1))
        return ARN_FAIL(context, ARN_NO_CONVERGENCE,
                        "%d of %d members failed, which leaves no ensemble; the last: %s",
                        problem->member_count - kept, problem->member_count, member->failure);
    return ARN_OK;
}

arn_status arn_hear_of_member(arn_problem *problem, arn_member *member, arn_status status)
{
    const bool is_its_own = status == ARN_NO_CONVERGENCE || status == ARN_BAD_INPUT;
    if (!is_its_own || !problem->is_ensemble)
        return status;
    return arn_drop_member(problem, member, arn_context_message(problem->arena->context));
}

/* ---- A round of runs ---- */

typedef struct round_state {
    arn_problem *problem;
    arn_round round;
    int finished;
} round_state;

static arn_status run_member(void *user, int worker, int task)
{
    const round_state *state = user;
    const arn_problem *problem = state->problem;
    const arn_forward *forward = &problem->forwards[worker];
    arn_member *member = &problem->members[task];
    if (arn_is_dropped(member))
        return ARN_OK;

    double *forecast = state->round.forecasts ? member->forecast : NULL;
    double seconds = 0;
    const arn_journal_record record = {
        "run",
        task,
        state->round.number,
        arn_hash(0, member->x, problem->prior->size * sizeof(double)),
        {{&seconds, 1},
         {member->residual, problem->data_count},
         {forecast, problem->forecast_size}},
    };
    if (!arn_journal_recall(&problem->journal, forward->context, &record)) {
        const double start = arn_seconds();
        ARN_TRY(forward->run(forward->self, &(arn_model_run){member->x, member->remainder, false,
                                                             member->residual, forecast}));
        seconds = arn_seconds() - start;
        ARN_TRY(arn_journal_note(&problem->journal, forward->context, &record));
    }
    member->simulations++;
    member->seconds += seconds;
    return ARN_OK;
}

static arn_status finish_run(void *user, int task, arn_status status)
{
    round_state *state = user;
    arn_problem *problem = state->problem;
    arn_context *context = problem->arena->context;
    arn_member *member = &problem->members[task];
    const double *span = state->round.progress;
    state->finished++;
    arn_report_progress(context,
                        span[0] + (span[1] - span[0]) * state->finished / problem->member_count,
                        "run %d of %d", state->finished, problem->member_count);

    if (status == ARN_NO_CONVERGENCE && !problem->is_ensemble &&
        isfinite(arn_mean_square(problem->data_count, member->residual))) {
        arn_log(context, ARN_LOG_WARNING, "the forecast of the %s model ends early: %s",
                state->round.number == 0 ? "starting" : "matched", arn_context_message(context));
        return ARN_OK;
    }
    return arn_hear_of_member(problem, member, status);
}

arn_status arn_run_members(arn_problem *problem, arn_round round)
{
    round_state state = {problem, round, 0};
    return arn_crew_run(problem->crew,
                        &(arn_tasks){problem->member_count, &state, run_member, finish_run});
}

/* ---- Iterates ---- */

double arn_mean_square(int count, const double *values)
{
    return arn_sum_of_squares(count, values) / count;
}

const arn_member *arn_best_member(const arn_problem *problem)
{
    const arn_member *best = problem->members;
    double least = INFINITY;
    for (int m = 0; m < problem->member_count; m++) {
        const arn_member *member = &problem->members[m];
        const double misfit = arn_mean_square(problem->data_count, member->residual);
        if (!arn_is_dropped(member) && misfit < least) {
            least = misfit;
            best = member;
        }
    }
    return best;
}

int arn_latest_iteration(const arn_problem *problem)
{
    int count = 0;
    for (int m = 0; m < problem->member_count; m++)
        if (problem->members[m].iterate_count > count)
            count = problem->members[m].iterate_count;
    return count - 1;
}

void arn_add_iterate(const arn_problem *problem, arn_member *member, double fitted, double prior)
{
    member->iterates[member->iterate_count++] =
        (arn_iterate){arn_mean_square(problem->data_count, member->residual), fitted, prior,
                      member->simulations, member->seconds};
}

static arn_iterate iterate_at(const arn_member *member, int iteration)
{
    if (member->iterate_count == 0)
        return (arn_iterate){NAN, NAN, NAN, 0, 0};
    arn_iterate found =
        member->iterates[iteration < member->iterate_count ? iteration : member->iterate_count - 1];
    if (arn_is_dropped(member))
        found.misfit = found.prior = NAN;
    return found;
}

arn_iterate arn_median_iterate(const arn_problem *problem, int iteration, double *work)
{
    arn_iterate all = {.fitted = NAN};
    for (int k = 0; k < problem->member_count; k++) {
        const arn_iterate own = iterate_at(&problem->members[k], iteration);
        work[k] = own.misfit;
        all.simulations += own.simulations;
        all.seconds += own.seconds;
    }
    all.misfit = arn_spread_of(problem->member_count, work).median;
    for (int k = 0; k < problem->member_count; k++)
        work[k] = iterate_at(&problem->members[k], iteration).prior;
    all.prior = arn_spread_of(problem->member_count, work).median;
    return all;
}
