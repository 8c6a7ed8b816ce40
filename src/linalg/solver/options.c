/* The solver's options: their names, limits and defaults. */
#include "linalg/solver/solver.h"

#include "arenite/ranks.h"

enum {
    DEFAULT_ITERATIONS = 10000,
    DEFAULT_RESTART = 30,
    DEFAULT_FILL = 20,
    MAX_RESTART = 10000
};
static const double DEFAULT_TOLERANCE = 1e-8, DEFAULT_DROP_TOLERANCE = 1e-4;

#define NAME_OF(names, value) \
    ((unsigned)(value) < (unsigned)ARN_COUNT_OF(names) ? (names)[value] : NULL)

const char *arn_method_name(arn_method method)
{
    static const char *const NAMES[] = {"auto", "cg",    "bicg",   "bicgstab",
                                        "qmr",  "gmres", "fgmres", "richardson"};
    return NAME_OF(NAMES, method);
}

const char *arn_precond_name(arn_precond precond)
{
    static const char *const NAMES[] = {"auto", "none", "jacobi", "block-jacobi", "ilu",
                                        "amg",  "cpr",  "smg",    "iwz"};
    return NAME_OF(NAMES, precond);
}

const char *arn_precision_name(arn_precision precision)
{
    static const char *const NAMES[] = {"auto", "single", "double"};
    return NAME_OF(NAMES, precision);
}

const char *arn_outcome_name(arn_outcome outcome)
{
    static const char *const NAMES[] = {"converged", "out of iterations", "breakdown", "stagnation",
                                        "NaN or overflow"};
    return NAME_OF(NAMES, outcome);
}

static const char *find_fault(const arn_solver_options *options)
{
    if (!arn_method_name(options->method) || !arn_precond_name(options->precond) ||
        !arn_format_name(options->format) || !arn_precision_name(options->precision) ||
        !arn_device_kind_name(options->device))
        return "a method, preconditioner, format, precision or device is unknown; expected a "
               "member of its enum";
    if (!(options->tolerance >= 0 && options->tolerance < 1))
        return "the tolerance is out of range; expected a number between 0 and 1";
    if (options->max_iterations < 0 || options->device_index < 0)
        return "the iteration limit or the device index is negative";
    if (!(options->drop_tolerance >= 0 && options->drop_tolerance < 1))
        return "the drop tolerance is out of range; expected a number between 0 and 1";
    if (options->fill < 0 || options->partitions < 0)
        return "the fill or the number of partitions is negative";
    if (options->restart < 0 || options->restart > MAX_RESTART)
        return "the restart length is out of range; expected at most 10000";
    if (options->threads < 0 || options->threads > ARN_MAX_THREADS)
        return "the number of threads is out of range; expected at most 1024";
    if (options->method == ARN_METHOD_CG && options->precond == ARN_PRECOND_CPR)
        return "cg needs a symmetric preconditioner, and cpr is not; expected amg, ilu, jacobi or "
               "block-jacobi, or another method";
    return NULL;
}

static arn_status check_grid(const arn_solver *solver)
{
    arn_context *context = solver->arena.context;
    const arn_solver_options *options = &solver->options;
    const int *size = options->grid;
    const bool is_smg = options->precond == ARN_PRECOND_SMG;
    if (!size[0] && !size[1] && !size[2])
        return is_smg ? ARN_FAIL(context, ARN_BAD_INPUT,
                                 "smg has no grid; expected its cells along x, y and z")
                      : ARN_OK;
    if (!is_smg && options->precond != ARN_PRECOND_CPR)
        return ARN_FAIL(context, ARN_BAD_INPUT, "%s takes no grid; expected smg or cpr with one",
                        arn_precond_name(options->precond));

    const int vertices = solver->matrix->rows.rows / (is_smg ? 1 : solver->matrix->block);
    const double cells = (double)size[0] * size[1] * size[2];
    if (size[0] < 1 || size[1] < 1 || size[2] < 1 || cells > vertices ||
        (is_smg && cells < vertices))
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "the grid is %d x %d x %d; expected %s%d cells, as the matrix has %s",
                        size[0], size[1], size[2], is_smg ? "" : "1 to ", vertices,
                        is_smg ? "rows" : "rows of blocks");
    const arn_box box = arn_solver_box(solver);
    return arn_box_check(context, &box, &solver->matrix->rows, is_smg ? 1 : solver->matrix->block);
}

static void resolve_precision(arn_solver *solver)
{
    arn_solver_options *options = &solver->options;
    const arn_precond precond = options->precond;
    const arn_method method = options->method;
    const bool has_choice = precond == ARN_PRECOND_ILU || precond == ARN_PRECOND_AMG ||
                            precond == ARN_PRECOND_CPR || precond == ARN_PRECOND_SMG;
    const bool tolerates_noise = method == ARN_METHOD_CG || method == ARN_METHOD_BICGSTAB ||
                                 method == ARN_METHOD_FGMRES || method == ARN_METHOD_RICHARDSON;
    solver->may_raise_precision =
        has_choice && tolerates_noise && options->precision == ARN_PRECISION_AUTO;
    if (!has_choice || options->precision == ARN_PRECISION_AUTO)
        options->precision =
            solver->may_raise_precision ? ARN_PRECISION_SINGLE : ARN_PRECISION_DOUBLE;
}

arn_status arn_solver_resolve_options(arn_solver *solver, const arn_solver_options *given)
{
    arn_solver_options *options = &solver->options;
    *options = ARN_SOLVER_OPTIONS_INIT;
    arn_copy_sized(options, given);
    const char *fault =
        given && given->size == 0
            ? "the solver's options have no size; start from ARN_SOLVER_OPTIONS_INIT"
            : find_fault(options);
    if (fault)
        return ARN_FAIL(solver->arena.context, ARN_BAD_INPUT, "%s", fault);

    if (options->method == ARN_METHOD_AUTO)
        options->method = ARN_METHOD_BICGSTAB;
    if (options->precond == ARN_PRECOND_AUTO && options->grid[0] > 0)
        options->precond = solver->matrix->block > 1 && options->method != ARN_METHOD_CG
                               ? ARN_PRECOND_CPR
                               : ARN_PRECOND_SMG;
    if (options->precond == ARN_PRECOND_AUTO)
        options->precond = options->method == ARN_METHOD_CG ? ARN_PRECOND_AMG : ARN_PRECOND_ILU;
    if (options->tolerance == 0)
        options->tolerance = DEFAULT_TOLERANCE;
    if (options->max_iterations == 0)
        options->max_iterations = DEFAULT_ITERATIONS;
    if (options->restart == 0)
        options->restart = DEFAULT_RESTART;
    if (options->drop_tolerance == 0)
        options->drop_tolerance = DEFAULT_DROP_TOLERANCE;
    if (options->fill == 0)
        options->fill = DEFAULT_FILL;
    const int ranks = options->across_ranks ? arn_context_rank_count(solver->arena.context) : 1;
    options->partitions = arn_iwz_partitions(options->partitions, solver->matrix->rows.rows, ranks);
    resolve_precision(solver);
    return check_grid(solver);
}
