#include "reservoir/options.h"

#include "backend/team.h"

#include <math.h>

static const double DEFAULT_TIME_TOLERANCE = 7e-3;
static const double DEFAULT_CELL_TOLERANCE = 5e-2;
static const double DEFAULT_MASS_TOLERANCE = 1e-6;

static arn_status fill_in(arn_context *context, const char *name, double fallback, double *value)
{
    if (!(*value >= 0))
        return ARN_FAIL(context, ARN_BAD_INPUT, "the %s is %g; expected a positive number", name,
                        *value);
    if (*value == 0)
        *value = fallback;
    return ARN_OK;
}

const char *arn_pressure_solver_name(arn_pressure_solver solver)
{
    static const char *const NAMES[] = {"auto", "amg", "smg"};
    return (unsigned)solver < (unsigned)ARN_COUNT_OF(NAMES) ? NAMES[solver] : NULL;
}

arn_status arn_copy_run_options(arn_context *context, const arn_run_options *given,
                                arn_run_options *options)
{
    *options = ARN_RUN_OPTIONS_INIT;
    if (given && given->size < sizeof given->size)
        return ARN_FAIL(
            context, ARN_BAD_INPUT,
            "the run options have no size; expected them to start from ARN_RUN_OPTIONS_INIT");
    arn_copy_sized(options, given);
    return ARN_OK;
}

arn_status arn_settle_run_options(arn_context *context, const arn_run_options *given,
                                  arn_run_options *options)
{
    ARN_TRY(arn_copy_run_options(context, given, options));
    if (options->threads < 0 || options->threads > ARN_MAX_THREADS)
        return ARN_FAIL(context, ARN_BAD_INPUT, "%d threads were asked for; expected 1 to %d",
                        options->threads, ARN_MAX_THREADS);
    if (options->linear_method != ARN_LINEAR_GMRES && options->linear_method != ARN_LINEAR_BICGSTAB)
        return ARN_FAIL(context, ARN_BAD_INPUT, "linear method %d is unknown",
                        (int)options->linear_method);
    if (!arn_pressure_solver_name(options->pressure_solver))
        return ARN_FAIL(context, ARN_BAD_INPUT, "pressure solver %d is unknown",
                        (int)options->pressure_solver);
    if (options->pressure_solver == ARN_PRESSURE_AUTO)
        options->pressure_solver = ARN_PRESSURE_AMG;
    if (!arn_device_kind_name(options->device))
        return ARN_FAIL(context, ARN_BAD_INPUT, "device kind %d is unknown", (int)options->device);
    if (options->save_jacobians < 0)
        return ARN_FAIL(context, ARN_BAD_INPUT, "save_jacobians is %d; expected 0 or more",
                        options->save_jacobians);
    ARN_TRY(fill_in(context, "time between checkpoints", 0, &options->checkpoint_seconds));
    ARN_TRY(fill_in(context, "longest time step", INFINITY, &options->max_step_days));
    ARN_TRY(fill_in(context, "time tolerance", DEFAULT_TIME_TOLERANCE, &options->time_tolerance));
    ARN_TRY(fill_in(context, "cell tolerance", DEFAULT_CELL_TOLERANCE, &options->cell_tolerance));
    return fill_in(context, "mass tolerance", DEFAULT_MASS_TOLERANCE, &options->mass_tolerance);
}
