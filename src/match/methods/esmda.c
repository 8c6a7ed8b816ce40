#include "match/methods/esmda.h"

#include "match/methods/dense.h"
#include "match/parameters/random.h"

#include <math.h>

enum {
    BATCH = 256 /* parameters whose gain is held at once */
};

/* The last iteration weighs this many times the first: early steps are short, as the members are
 * far off and the model is not linear. */
static const double WEIGHT_RANGE = 50;

/* The matrices have a column for each member that is left. */
typedef struct update {
    const arn_problem *problem;
    const arn_localisation *localisation;
    int count;
    arn_member **members;
    arn_dense residuals, inverse, innovations; /* by datum */
    double *data_spread;
    arn_dense parameters, gain, covariance; /* by parameter of a batch */
} update;

static double inflation(int iteration, int count)
{
    const double ratio = count > 1 ? pow(WEIGHT_RANGE, 1.0 / (count - 1)) : 1;
    double sum = 0;
    for (int k = 0; k < count; k++)
        sum += pow(ratio, k - iteration);
    return sum;
}

/* Subtracts the mean, and scales. Returns the length of the result. */
static double centre(int count, double *values, double scale)
{
    double sum = 0;
    for (int k = 0; k < count; k++)
        sum += values[k];
    for (int k = 0; k < count; k++)
        values[k] = scale * (values[k] - sum / count);
    return sqrt(arn_mean_square(count, values) * count);
}

/* The noise is centred, so that it does not move the mean. */
static void set_data(const update *u, int iteration, double inflated)
{
    const arn_problem *problem = u->problem;
    double *noise = u->data_spread;
    for (int m = 0; m < u->count; m++) {
        const int number = (int)(u->members[m] - problem->members);
        arn_draw_normal((arn_draw){problem->seed, number, iteration + 1}, problem->data_count,
                        noise);
        for (int k = 0; k < problem->data_count; k++) {
            arn_dense_row(u->innovations, k)[m] = noise[k];
            arn_dense_row(u->residuals, k)[m] = u->members[m]->residual[k];
        }
    }
    for (int k = 0; k < problem->data_count; k++) {
        double *innovation = arn_dense_row(u->innovations, k);
        double *residual = arn_dense_row(u->residuals, k);
        centre(u->count, innovation, sqrt(inflated));
        for (int m = 0; m < u->count; m++)
            innovation[m] -= residual[m];
        u->data_spread[k] = centre(u->count, residual, 1 / sqrt(u->count - 1));
    }
}

static void move_batch(update *u, int first, int count)
{
    double spread[BATCH];
    u->parameters.rows = u->gain.rows = u->covariance.rows = count;
    for (int k = 0; k < count; k++) {
        double *row = arn_dense_row(u->parameters, k);
        for (int m = 0; m < u->count; m++)
            row[m] = u->members[m]->x[first + k];
        spread[k] = centre(u->count, row, 1 / sqrt(u->count - 1));
    }
    arn_dense_multiply(1, u->parameters, arn_transposed(u->inverse), 0, u->gain);
    arn_dense_multiply(1, u->parameters, arn_transposed(u->residuals), 0, u->covariance);
    for (int k = 0; k < count; k++)
        for (int datum = 0; datum < u->gain.columns; datum++) {
            const double scale = spread[k] * u->data_spread[datum];
            const double correlation =
                scale > 0 ? arn_dense_row(u->covariance, k)[datum] / scale : 0;
            arn_dense_row(u->gain, k)[datum] *=
                arn_trusted_share(u->localisation, first + k, datum, correlation, u->count);
        }

    const arn_dense moves = u->parameters;
    arn_dense_multiply(1, u->gain, u->innovations, 0, moves);
    for (int m = 0; m < u->count; m++)
        for (int k = 0; k < count; k++)
            u->members[m]->x[first + k] += arn_dense_row(moves, k)[m];
}

static arn_status move_members(arn_arena *arena, update *u, int iteration)
{
    const arn_problem *problem = u->problem;
    const int data = problem->data_count, size = problem->prior->size;
    u->members = ARN_NEW(arena, arn_member *, problem->member_count);
    for (int m = 0; u->members && m < problem->member_count; m++)
        if (!arn_is_dropped(&problem->members[m]))
            u->members[u->count++] = &problem->members[m];
    u->residuals = arn_dense_create(arena, data, u->count);
    u->inverse = arn_dense_create(arena, data, u->count);
    u->innovations = arn_dense_create(arena, data, u->count);
    u->data_spread = ARN_NEW(arena, double, data);
    u->parameters = arn_dense_create(arena, BATCH, u->count);
    u->gain = arn_dense_create(arena, BATCH, data);
    u->covariance = arn_dense_create(arena, BATCH, data);
    ARN_TRY(arn_arena_status(arena));

    const double inflated = inflation(iteration, problem->max_iterations);
    set_data(u, iteration, inflated);
    ARN_TRY(arn_damped_inverse(arena->context, u->residuals, inflated, u->inverse));
    for (int first = 0; first < size; first += BATCH) {
        ARN_TRY(arn_check_for_stop(arena->context));
        move_batch(u, first, size - first < BATCH ? size - first : BATCH);
    }
    return ARN_OK;
}

static arn_status add_iterates(arn_problem *problem, int iteration, double *work)
{
    for (int m = 0; m < problem->member_count; m++) {
        arn_member *member = &problem->members[m];
        if (arn_is_dropped(member))
            continue;
        arn_add_iterate(problem, member, NAN, NAN);
        member->ending = iteration < problem->max_iterations ? ARN_STILL_GOING : ARN_ASSIMILATED;
    }
    arn_log(problem->arena->context, ARN_LOG_INFO, "iteration %3d   median misfit %.4g", iteration,
            arn_median_iterate(problem, iteration, work).misfit);
    return problem->keep_up ? problem->keep_up(problem->user) : ARN_OK;
}

arn_status arn_esmda(arn_problem *problem, const arn_localisation *localisation)
{
    const int count = problem->max_iterations;
    double *work = ARN_NEW(problem->arena, double, problem->member_count);
    ARN_TRY(arn_arena_status(problem->arena));
    ARN_TRY(add_iterates(problem, 0, work));
    for (int done = 0; done < count; done++) {
        arn_arena scratch = {.context = problem->arena->context};
        const arn_status status = move_members(
            &scratch, &(update){.problem = problem, .localisation = localisation}, done);
        arn_arena_release(&scratch);
        ARN_TRY(status);

        const arn_round round = {
            done + 1, done + 1 == count, {(done + 1.0) / (count + 1), (done + 2.0) / (count + 1)}};
        ARN_TRY(arn_run_members(problem, round));
        ARN_TRY(add_iterates(problem, done + 1, work));
    }
    return ARN_OK;
}
