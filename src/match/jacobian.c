#include "match/jacobian.h"

#include <math.h>
#include <string.h>

static const double DIFFERENCE_STEP = 1e-6;

typedef struct jacobian {
    arn_forward forward;
    const arn_parameters *parameters;
    int rows;
    double *matrix;
    double *x, *above, *below;
} jacobian;

static void give_unit(void *user, int column, double *input)
{
    (void)user;
    input[column] = 1;
}

static void take_row(void *user, int row, double *values)
{
    const jacobian *j = user;
    const size_t length = j->parameters->count;
    memcpy(j->matrix + row * length, values, length * sizeof(double));
}

static void take_column(void *user, int column, double *values)
{
    const jacobian *j = user;
    for (int row = 0; row < j->rows; row++)
        j->matrix[(size_t)row * j->parameters->count + column] = values[row];
}

static void show_progress(void *user, double done)
{
    const jacobian *j = user;
    arn_report_progress(j->forward.context, done, "sensitivities");
}

static arn_status run_at(const jacobian *j, int parameter, double value, double *residual)
{
    j->x[parameter] = value;
    const arn_status status =
        j->forward.run(j->forward.self, &(arn_model_run){.x = j->x, .residual = residual});
    j->x[parameter] = 0;
    return status;
}

/* They are central, but for a parameter that starts at a bound. */
static arn_status take_differences(jacobian *j)
{
    for (int k = 0; k < j->parameters->count; k++) {
        const arn_interval bounds = j->parameters->bounds[k];
        const double up = fmin(DIFFERENCE_STEP, bounds.high / 2);
        const double down = fmax(-DIFFERENCE_STEP, bounds.low / 2);
        ARN_TRY(run_at(j, k, up, j->above));
        ARN_TRY(run_at(j, k, down, j->below));
        for (int row = 0; row < j->rows; row++)
            j->above[row] = up > down ? (j->above[row] - j->below[row]) / (up - down) : 0;
        take_column(j, k, j->above);
        show_progress(j, (k + 1.0) / j->parameters->count);
    }
    return ARN_OK;
}

arn_status arn_find_jacobian(arn_runner *runner, arn_sensitivity_method method, double tolerance,
                             double *residual, double *matrix)
{
    jacobian j = {arn_runner_as_forward(runner), runner->setup.parameters,
                  runner->setup.observations->count, .matrix = matrix};
    j.x = ARN_NEW(&runner->arena, double, j.parameters->count);
    j.above = ARN_NEW(&runner->arena, double, j.rows);
    j.below = ARN_NEW(&runner->arena, double, j.rows);
    ARN_TRY(arn_arena_status(&runner->arena));
    ARN_TRY(j.forward.run(runner, &(arn_model_run){.x = j.x, .keep = true, .residual = residual}));

    if (method == ARN_SENSITIVITY_DIFFERENCES) {
        ARN_TRY(arn_response_replay(&runner->response));
        return take_differences(&j);
    }
    const bool is_adjoint = method == ARN_SENSITIVITY_ADJOINT;
    const arn_columns columns = {
        is_adjoint ? j.rows : j.parameters->count, tolerance,    &j, give_unit,
        is_adjoint ? take_row : take_column,       show_progress};
    return j.forward.sweep(runner, is_adjoint ? ARN_ADJOINT : ARN_FORWARD, &columns);
}
