#include "match/methods/marquardt.h"

#include "core/timer.h"
#include "match/methods/dense.h"
#include "match/methods/endings.h"

#include <math.h>
#include <string.h>

enum {
    PATIENCE = 1,
    MOST_FAILURES = 8, /* of steps, before any has gained */
    LATE_FAILURES = 2, /* and afterwards */
    MOST_STEPS = 20
};
static const double FIRST_DAMPING = 10; /* times the misfit */
static const double EASING = 3, STIFFENING = 5;
static const double WORTHWHILE_GAIN = 0.02;

typedef struct point {
    double *noise, *x, *residual;
    double objective; /* twice over, and per observation */
} point;

typedef struct stepper {
    arn_problem *problem;
    const arn_forward *forward;
    const arn_basis *data, *noise;
    arn_sweep_direction direction;
    arn_member *member;
    double damping; /* m - 1 */

    point here, trial;
    bool is_kept; /* the forward model's latest run is at `here` */
    arn_dense matrix, inverse;
    double *of_data, *of_noise, *step; /* in the bases */
    double *whole_data, *whole_noise, *work;
} stepper;

static double prior_term(const stepper *s, const point *at)
{
    return arn_mean_square(s->noise->size, at->noise) * s->noise->size / s->data->size;
}

static arn_status simulate(stepper *s, point *at)
{
    arn_prior_move(s->problem->prior, s->work, s->member->start, at->noise, at->x);
    s->member->simulations++;
    ARN_TRY(s->forward->run(
        s->forward->self, &(arn_model_run){at->x, s->member->remainder, true, at->residual, NULL}));
    at->objective = arn_mean_square(s->data->size, at->residual) + prior_term(s, at);
    return ARN_OK;
}

/* ---- The matrix ---- */

static void expand_unit(const arn_basis *basis, int index, double *reduced, double *whole)
{
    memset(reduced, 0, basis->count * sizeof(double));
    reduced[index] = 1;
    arn_basis_expand(basis, reduced, whole);
}

static void give_row(void *user, int row, double *data)
{
    const stepper *s = user;
    expand_unit(s->data, row, s->of_data, data);
}

static void take_row(void *user, int row, double *by_x)
{
    const stepper *s = user;
    arn_prior_apply_transposed(s->problem->prior, s->work, by_x, s->whole_noise);
    arn_basis_reduce(s->noise, s->whole_noise, arn_dense_row(s->matrix, row));
}

static void give_column(void *user, int column, double *x)
{
    const stepper *s = user;
    expand_unit(s->noise, column, s->of_noise, s->whole_noise);
    arn_prior_apply(s->problem->prior, s->work, s->whole_noise, x);
}

static void take_column(void *user, int column, double *data)
{
    const stepper *s = user;
    arn_basis_reduce(s->data, data, s->of_data);
    for (int row = 0; row < s->matrix.rows; row++)
        arn_dense_row(s->matrix, row)[column] = s->of_data[row];
}

static void give_residuals(void *user, int column, double *data)
{
    const stepper *s = user;
    (void)column;
    memcpy(data, s->here.residual, s->data->size * sizeof(double));
}

static void take_gradient(void *user, int column, double *by_x)
{
    const stepper *s = user;
    (void)column;
    arn_prior_apply_transposed(s->problem->prior, s->work, by_x, s->whole_noise);
    for (int k = 0; k < s->noise->size; k++)
        s->whole_noise[k] += s->here.noise[k];
    arn_basis_choose(s->noise, s->whole_noise);
}

/* The residuals guide one basis and the gradient the other, so that neither loses the way down. */
static arn_status find_matrix(stepper *s)
{
    const arn_forward *forward = s->forward;
    const double tolerance = s->problem->tolerance;
    if (!s->is_kept)
        ARN_TRY(simulate(s, &s->here));
    arn_basis_choose(s->data, s->here.residual);
    if (!arn_basis_is_whole(s->noise))
        ARN_TRY(
            forward->sweep(forward->self, ARN_ADJOINT,
                           &(arn_columns){1, tolerance, s, give_residuals, take_gradient, NULL}));
    const arn_columns rows = {s->data->count, tolerance, s, give_row, take_row, NULL};
    const arn_columns columns = {s->noise->count, tolerance, s, give_column, take_column, NULL};
    return forward->sweep(forward->self, s->direction,
                          s->direction == ARN_ADJOINT ? &rows : &columns);
}

/* ---- Steps ---- */

/* dw = -P' (r - G w / m) - w / m, with P the damped inverse */
static arn_status propose(const stepper *s)
{
    const double m = 1 + s->damping;
    const arn_dense r = arn_as_row(s->data->count, s->of_data);
    const arn_dense step = arn_as_row(s->noise->count, s->step);
    ARN_TRY(arn_damped_inverse(s->forward->context, s->matrix, m, s->inverse));
    arn_basis_reduce(s->data, s->here.residual, r.values);
    arn_basis_reduce(s->noise, s->here.noise, step.values);
    arn_dense_multiply(-1 / m, step, arn_transposed(s->matrix), 1, r);
    arn_dense_multiply(-1, r, s->inverse, -1 / m, step);

    arn_basis_expand(s->noise, s->step, s->trial.noise);
    for (int k = 0; k < s->noise->size; k++)
        s->trial.noise[k] += s->here.noise[k];
    return ARN_OK;
}

/* G += (dr - G dw) dw' / |dw|^2 */
static void correct_matrix(const stepper *s)
{
    const arn_dense surprise = arn_as_row(s->data->count, s->of_data);
    const arn_dense step = arn_as_row(s->noise->count, s->step);
    const double square = arn_mean_square(step.columns, step.values) * step.columns;
    for (int k = 0; k < s->data->size; k++)
        s->whole_data[k] = s->trial.residual[k] - s->here.residual[k];
    arn_basis_reduce(s->data, s->whole_data, surprise.values);
    arn_dense_multiply(-1, step, arn_transposed(s->matrix), 1, surprise);
    if (square > 0)
        arn_dense_multiply(1 / square, arn_transposed(surprise), step, 1, s->matrix);
}

/* Sets the share of the objective that the step has taken off, or 0. */
static arn_status try_step(stepper *s, double *gain)
{
    arn_context *context = s->forward->context;
    *gain = 0;
    ARN_TRY(propose(s));
    const arn_status status = simulate(s, &s->trial);
    if (status == ARN_NO_CONVERGENCE)
        arn_log(context, ARN_LOG_WARNING, "a trial run failed, so the step is shortened: %s",
                arn_context_message(context));
    else
        ARN_TRY(status);

    s->is_kept = status == ARN_OK && s->trial.objective < s->here.objective;
    if (!s->is_kept) {
        s->damping = STIFFENING * (s->damping + 1) - 1;
        return ARN_OK;
    }
    *gain = 1 - s->trial.objective / s->here.objective;
    s->damping /= EASING;
    correct_matrix(s);
    const point left = s->here;
    s->here = s->trial;
    s->trial = left;
    return ARN_OK;
}

static bool is_on_target(const stepper *s)
{
    return arn_mean_square(s->data->size, s->here.residual) <= arn_target_misfit(s->problem);
}

static arn_status take_steps(stepper *s, bool *has_gained)
{
    double good_damping = s->damping;
    *has_gained = false;
    for (int steps = 0, failures = 0; steps < MOST_STEPS && !is_on_target(s); steps++) {
        double gain;
        ARN_TRY(try_step(s, &gain));
        failures = gain > 0 ? 0 : failures + 1;
        *has_gained |= gain > 0;
        if (gain > 0)
            good_damping = s->damping;
        if (failures == (*has_gained ? LATE_FAILURES : MOST_FAILURES) ||
            (gain > 0 && gain < WORTHWHILE_GAIN))
            break;
    }
    s->damping = good_damping; /* the last failures were those of a stale matrix */
    return ARN_OK;
}

/* ---- Iterations ---- */

typedef struct tally {
    double damping, objective, simulations, seconds;
} tally;

static arn_status iterate(stepper *s, bool *has_gained)
{
    const arn_journal *journal = &s->problem->journal;
    arn_member *member = s->member;
    const arn_basis *cut = arn_basis_is_whole(s->data) ? s->noise : s->data;
    tally after = {0};
    arn_journal_record record = {"iteration", 0, member->iterate_count,
                                 .parts = {{(double *)&after, sizeof after / sizeof(double)},
                                           {s->here.noise, s->noise->size},
                                           {s->here.residual, s->data->size},
                                           {cut->weight, cut->size}}};
    *has_gained = arn_journal_recall(journal, s->forward->context, &record);
    if (*has_gained) {
        s->damping = after.damping;
        s->here.objective = after.objective;
        s->is_kept = false;
        member->simulations = after.simulations;
        member->seconds = after.seconds;
        return ARN_OK;
    }

    const double start = arn_seconds();
    ARN_TRY(find_matrix(s));
    ARN_TRY(take_steps(s, has_gained));
    member->seconds += arn_seconds() - start;
    after = (tally){s->damping, s->here.objective, member->simulations, member->seconds};
    record.parts[1].values = s->here.noise;
    record.parts[2].values = s->here.residual;
    return *has_gained ? arn_journal_note(journal, s->forward->context, &record) : ARN_OK;
}

static point make_point(arn_arena *arena, const arn_problem *problem)
{
    return (point){ARN_NEW(arena, double, problem->prior->noise_size),
                   ARN_NEW(arena, double, problem->prior->size),
                   ARN_NEW(arena, double, problem->data_count), 0};
}

static arn_status allocate(arn_arena *arena, stepper *s)
{
    s->here = make_point(arena, s->problem);
    s->trial = make_point(arena, s->problem);
    s->matrix = arn_dense_create(arena, s->data->count, s->noise->count);
    s->inverse = arn_dense_create(arena, s->data->count, s->noise->count);
    s->of_data = ARN_NEW(arena, double, s->data->count);
    s->of_noise = ARN_NEW(arena, double, s->noise->count);
    s->step = ARN_NEW(arena, double, s->noise->count);
    s->whole_data = ARN_NEW(arena, double, s->data->size);
    s->whole_noise = ARN_NEW(arena, double, s->noise->size);
    s->work = ARN_NEW(arena, double, s->problem->prior->work_size);
    return arn_arena_status(arena);
}

static arn_status minimise(arn_arena *arena, stepper *s)
{
    arn_member *member = s->member;
    const size_t data_bytes = s->data->size * sizeof(double);
    ARN_TRY(allocate(arena, s));
    memcpy(s->here.residual, member->residual, data_bytes);
    s->damping = FIRST_DAMPING * arn_mean_square(s->data->size, member->residual);
    for (bool has_gained = true; has_gained;) {
        arn_prior_move(s->problem->prior, s->work, member->start, s->here.noise, member->x);
        memcpy(member->residual, s->here.residual, data_bytes);
        arn_add_iterate(s->problem, member, arn_mean_square(s->data->size, member->residual),
                        prior_term(s, &s->here));
        ARN_TRY(arn_judge_iterate(s->problem, member, PATIENCE));
        if (member->ending != ARN_STILL_GOING)
            return ARN_OK;
        ARN_TRY(iterate(s, &has_gained));
    }
    member->ending = ARN_FOUND_NO_BETTER;
    return ARN_OK;
}

arn_status arn_marquardt(arn_problem *problem, const arn_marquardt_plan *plan)
{
    stepper s = {problem,      problem->forwards, &plan->data,
                 &plan->noise, plan->direction,   .member = problem->members};
    arn_arena scratch = {.context = problem->arena->context};
    const arn_status status = minimise(&scratch, &s);
    arn_arena_release(&scratch);
    return status;
}
