#include "trial.h"

#include <float.h>
#include <math.h>
#include <string.h>

void close_solver(fixture *f)
{
    arn_solver_destroy(f->solver);
    arn_matrix_destroy(f->matrix);
    f->solver = NULL;
    f->matrix = NULL;
}

arn_status try_solver(fixture *f, const sample *s, arn_solver_options options)
{
    close_solver(f);
    options.device = f->device;
    options.threads = options.threads == 0 ? 1 : options.threads;
    f->sample = s;
    f->options = options;

    arn_matrix_arrays arrays = ARN_MATRIX_ARRAYS_INIT;
    arrays.format = ARN_FORMAT_COO;
    arrays.order = s->order;
    arrays.block_size = s->block;
    arrays.count = s->count;
    arrays.row = s->row;
    arrays.column = s->column;
    arrays.value = s->value;
    ARN_TRY(arn_matrix_create(f->context, &arrays, &f->matrix));
    ARN_TRY(arn_solver_create(f->context, f->matrix, &options, &f->solver));
    f->options = options_in_force(f);
    return ARN_OK;
}

void open_solver(fixture *f, const sample *s, arn_solver_options options)
{
    assert_ok(f->context, try_solver(f, s, options));
}

arn_solver_options options_in_force(const fixture *f)
{
    arn_solver_options options = ARN_SOLVER_OPTIONS_INIT;
    arn_solver_get_options(f->solver, &options);
    return options;
}

void describe_trial(const fixture *f)
{
    const arn_solver_options *options = &f->options;
    if (f->solver)
        print_error("The last solver was %s with %s in %s precision, on %s of order %d, as %s with "
                    "blocks of %d. Its last message: %s\n",
                    arn_method_name(options->method), arn_precond_name(options->precond),
                    arn_precision_name(options->precision), f->sample->name, f->sample->order,
                    arn_format_name(options->format), f->sample->block,
                    arn_context_message(f->context));
}

bool can_pair(arn_method method, arn_precond precond)
{
    return method != ARN_METHOD_CG || precond != ARN_PRECOND_CPR;
}

sample *sample_for(fixture *f, arn_method method, lattice box, int block)
{
    return box_sample(f, box, block, method == ARN_METHOD_CG ? 0 : 0.5);
}

/* What a call leaves unwritten then fails every comparison. */
static double *not_numbers(const sample *s, int columns)
{
    double *x = zeros(s, columns);
    for (int i = 0; i < s->order * columns; i++)
        x[i] = NAN;
    return x;
}

double *preconditioned(fixture *f, int flags, int columns, const double *r)
{
    double *z = not_numbers(f->sample, columns);
    assert_ok(f->context, arn_solver_precondition(f->solver, flags, columns, r, z));
    return z;
}

/* How far two ways of summing A x may differ. */
static double rounding_in_product(const sample *s, int flags, const double *x)
{
    double *sizes = zeros(s, 1);
    for (int k = 0; k < s->count; k++) {
        const int i = s->row[k], j = s->column[k];
        const bool transposed = flags & ARN_TRANSPOSED;
        sizes[transposed ? j : i] += fabs(s->value[k] * x[transposed ? i : j]);
    }
    return 2 * DBL_EPSILON * norm(s, sizes);
}

void check_result(const fixture *f, int flags, const double *b, const double *x,
                  arn_solve_result result)
{
    const sample *s = f->sample;
    assert_between(result.iterations, 0, f->options.max_iterations);
    if (result.outcome == ARN_NOT_FINITE) {
        assert_false(isfinite(result.residual));
        return;
    }

    const double residual = distance(s, product(s, flags, x), b), b_norm = norm(s, b);
    const double rounding = b_norm == 0 ? 0 : rounding_in_product(s, flags, x) / b_norm;
    assert_near(result.residual, residual, rounding + 1e-12 * residual);
    if (result.outcome == ARN_CONVERGED)
        assert_between(result.residual, 0, f->options.tolerance);
    else
        assert_true(result.residual > f->options.tolerance);
}

solution attempt(fixture *f, int flags, int columns, const double *b, const double *guess)
{
    const sample *s = f->sample;
    const solution found = {not_numbers(s, columns), ARN_NEW(s->arena, arn_solve_result, columns)};
    if (guess) {
        memcpy(found.x, guess, sizeof(double) * s->order * columns);
        flags |= ARN_FROM_GUESS;
    }
    const arn_status status =
        arn_solver_solve(f->solver, flags, columns, b, found.x, found.results);
    if (status != ARN_NO_CONVERGENCE)
        assert_ok(f->context, status);

    bool all_converged = true;
    for (int column = 0; column < columns; column++) {
        const int first = column * s->order;
        check_result(f, flags, b + first, found.x + first, found.results[column]);
        all_converged &= found.results[column].outcome == ARN_CONVERGED;
    }
    assert_int_equal(status, all_converged ? ARN_OK : ARN_NO_CONVERGENCE);
    return found;
}

solution solve(fixture *f, int flags, int columns, const double *b)
{
    const solution found = attempt(f, flags, columns, b, NULL);
    for (int column = 0; column < columns; column++)
        assert_string_equal(arn_outcome_name(found.results[column].outcome), "converged");
    return found;
}
