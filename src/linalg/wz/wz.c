/* The public calls of the WZ solvers. */
#include "linalg/wz/wz.h"

#include "backend/ranks.h"
#include "linalg/matrix.h"

#include <limits.h>
#include <string.h>

enum {
    FEWEST_THREADED = 100000, /* entries; for fewer, threads cost more than they save */
    DEFAULT_ITERATIONS = 5000,
    MOST_COLUMNS = 64 /* that go to a method at once */
};

const char *arn_wz_method_name(arn_wz_method method)
{
    static const char *const NAMES[] = {"wz",          "wz-tridiagonal", "wz-banded",
                                        "wz-toeplitz", "wz-block",       "iwz"};
    return (unsigned)method < (unsigned)ARN_COUNT_OF(NAMES) ? NAMES[method] : NULL;
}

arn_status arn_wz_reserve(arn_wz *wz, double **array, size_t count)
{
    double *grown = arn_arena_grow(&wz->arena, *array, count, sizeof **array);
    wz->arena.failed = false; /* a later call may find the memory */
    if (!grown)
        return ARN_NO_MEMORY;
    *array = grown;
    return ARN_OK;
}

static const char *find_fault_in_options(const arn_wz_options *options, arn_wz_method method)
{
    if (!arn_wz_method_name(method) || !arn_device_kind_name(options->device))
        return "the method or the device is unknown; expected a member of its enum";
    if (options->threads < 0 || options->threads > ARN_MAX_THREADS)
        return "the number of threads is out of range; expected at most 1024";
    if (options->partitions < 0 || options->block_size < 0 || options->max_iterations < 0 ||
        options->device_index < 0)
        return "the partitions, the block size, the iteration limit or the device index is "
               "negative";
    if (options->device != ARN_DEVICE_CPU && method != ARN_WZ_TRIDIAGONAL &&
        method != ARN_WZ_INCOMPLETE)
        return "this method runs on the cpu alone; expected wz-tridiagonal or iwz for a device";
    return NULL;
}

static const char *find_fault_in_arrays(const arn_wz_arrays *arrays)
{
    const arn_wz_method method = arrays->method;
    const bool has_values = method == ARN_WZ_DENSE || method == ARN_WZ_BANDED;
    if (method == ARN_WZ_INCOMPLETE)
        return "iwz takes no arrays; expected a call of arn_wz_factor_matrix";
    if (arrays->order < 1 || arrays->systems < 0 ||
        (double)arrays->order * (arrays->systems > 0 ? arrays->systems : 1) > INT_MAX / 2)
        return "the order is out of range; expected 1 to 2^30 rows in all";
    if (arrays->semibandwidth < 0 || arrays->semibandwidth > INT_MAX / 4)
        return "the semibandwidth is out of range; expected 0 to 2^29";
    if ((method == ARN_WZ_TOEPLITZ || method == ARN_WZ_BLOCK) &&
        (arrays->block_size < 1 || arrays->order % arrays->block_size != 0))
        return "the block size does not fit; expected a divisor of the order";
    if (has_values ? !arrays->values : !arrays->lower || !arrays->diagonal || !arrays->upper)
        return "an array that the method needs is NULL";
    return NULL;
}

/* Keeps only the members that the method names. */
static arn_wz_arrays own_arrays(const arn_wz_arrays *given)
{
    arn_wz_arrays arrays = ARN_WZ_ARRAYS_INIT;
    arn_copy_sized(&arrays, given);
    if (arrays.method != ARN_WZ_TRIDIAGONAL)
        arrays.systems = 0;
    if (arrays.method != ARN_WZ_BANDED)
        arrays.semibandwidth = 0;
    if (arrays.method != ARN_WZ_TOEPLITZ && arrays.method != ARN_WZ_BLOCK)
        arrays.block_size = 0;
    return arrays;
}

static void count_rows(arn_wz_matrix *matrix)
{
    arn_wz_arrays *arrays = &matrix->arrays;
    if (arrays->systems == 0)
        arrays->systems = 1;
    matrix->rows = arrays->order * arrays->systems;
    const arn_csr *sparse = matrix->sparse;
    long longest = arrays->method == ARN_WZ_DENSE         ? arrays->order
                   : arrays->method == ARN_WZ_TRIDIAGONAL ? 3
                   : arrays->method == ARN_WZ_BANDED      ? 2L * arrays->semibandwidth + 1
                                                          : 3L * arrays->block_size;
    for (int i = 0; sparse && i < sparse->rows; i++)
        if (sparse->start[i + 1] - sparse->start[i] > longest)
            longest = sparse->start[i + 1] - sparse->start[i];
    matrix->longest_row = (int)(longest < arrays->order ? longest : arrays->order);
}

/* `arrays` is NULL if there is a source. */
static arn_status take_arguments(arn_wz *wz, const arn_wz_arrays *arrays, arn_wz_method method,
                                 const arn_wz_options *given)
{
    arn_context *context = wz->arena.context;
    arn_wz_options *options = &wz->options;
    if (!arrays && !wz->source)
        return ARN_FAIL(context, ARN_BAD_INPUT, "there is no matrix to factor");
    if ((arrays && arrays->size == 0) || (given && given->size == 0))
        return ARN_FAIL(
            context, ARN_BAD_INPUT,
            "a struct has no size; start from ARN_WZ_ARRAYS_INIT or ARN_WZ_OPTIONS_INIT");
    wz->matrix.arrays = own_arrays(arrays);
    const char *fault = find_fault_in_options(options, method);
    if (!fault && arrays)
        fault = find_fault_in_arrays(&wz->matrix.arrays);
    if (fault)
        return ARN_FAIL(context, ARN_BAD_INPUT, "%s", fault);
    if (!arrays)
        ARN_TRY(arn_wz_find_structure(wz, method));
    count_rows(&wz->matrix);

    if (options->max_iterations == 0)
        options->max_iterations = DEFAULT_ITERATIONS;
    if (options->threads == 0)
        options->threads = (double)wz->matrix.rows * wz->matrix.longest_row < FEWEST_THREADED
                               ? 1
                               : arn_default_threads(context);
    ARN_TRY(arn_backend_open(context, options->threads, &wz->backend));
    if (method == ARN_WZ_INCOMPLETE) /* its solver opens the device */
        return ARN_OK;
    return arn_backend_use_device(context, options->device, options->device_index, &wz->backend);
}

/* On failure too, it may leave something to be destroyed. */
static arn_status create(arn_context *context, const arn_wz_arrays *arrays,
                         const arn_matrix *source, arn_wz_method method,
                         const arn_wz_options *given, arn_wz **created)
{
    arn_wz_options options = ARN_WZ_OPTIONS_INIT;
    arn_copy_sized(&options, given);
    options.across_ranks &= arn_context_rank_count(context) > 1;
    arn_arena own = {.context = context};
    arn_wz *wz = *created = ARN_NEW(&own, arn_wz, 1);
    if (!wz)
        return options.across_ranks ? arn_context_agree(context, ARN_NO_MEMORY) : ARN_NO_MEMORY;
    *wz = (arn_wz){own, {.context = context}, .source = source, .options = options};

    const arn_status status = take_arguments(wz, arrays, method, given);
    if (!options.across_ranks)
        return status;
    ARN_TRY(arn_backend_split(context, status, &wz->backend));
    return source ? arn_matrix_check_same(context, source, wz->backend.split) : ARN_OK;
}

static arn_status conclude(const arn_wz *wz, arn_status status)
{
    if (!wz)
        return status;
    return arn_split_conclude(wz->backend.split, arn_backend_first_failure(&wz->backend, status));
}

static const arn_wz_algorithm *algorithm_for(const arn_wz *wz)
{
    static const arn_wz_algorithm *const ALGORITHMS[] = {
        &arn_wz_dense, NULL, &arn_wz_banded, &arn_wz_toeplitz, &arn_wz_block, &arn_wz_incomplete};
    const arn_wz_method method = wz->matrix.arrays.method;
    return method == ARN_WZ_TRIDIAGONAL ? arn_wz_choose_tridiagonal(wz) : ALGORITHMS[method];
}

/* `only_columns` is the number that will ever be solved, or 0. */
static arn_status factor(arn_wz *wz, int only_columns)
{
    ARN_TRY(conclude(wz, arn_wz_take_survey(wz)));
    wz->is_for_one_solve = only_columns > 0 && only_columns <= ARN_PANEL &&
                           wz->survey.dominance >= ARN_WEAKLY_DOMINANT && wz->survey.loose_row < 0;
    wz->algorithm = algorithm_for(wz);
    ARN_TRY(conclude(wz, wz->algorithm->factor(wz)));
    return arn_wz_check_regular(wz);
}

static arn_status create_and_factor(arn_context *context, const arn_wz_arrays *arrays,
                                    const arn_matrix *source, arn_wz_method method,
                                    const arn_wz_options *options, arn_wz **factors)
{
    if (!factors)
        return ARN_FAIL(context, ARN_BAD_INPUT, "there is no place for the factors");
    arn_status status = create(context, arrays, source, method, options, factors);
    if (status == ARN_OK && *factors)
        status = conclude(*factors, factor(*factors, 0));
    if (status != ARN_OK) {
        arn_wz_destroy(*factors);
        *factors = NULL;
    }
    return status;
}

arn_status arn_wz_factor(arn_context *context, const arn_wz_arrays *arrays,
                         const arn_wz_options *options, arn_wz **factors)
{
    return create_and_factor(context, arrays, NULL, own_arrays(arrays).method, options, factors);
}

arn_status arn_wz_factor_matrix(arn_context *context, const arn_matrix *matrix,
                                arn_wz_method method, const arn_wz_options *options,
                                arn_wz **factors)
{
    return create_and_factor(context, NULL, matrix, method, options, factors);
}

void arn_wz_destroy(arn_wz *factors)
{
    if (!factors)
        return;
    arn_arena_release(&factors->arena);
    arn_backend_close(&factors->backend);
    arn_arena_release(&factors->own_arena);
}

static arn_status report_failure(const arn_wz *wz, const arn_wz_result *result, int column,
                                 int failures, int columns)
{
    arn_context *context = wz->arena.context;
    arn_set_message(context, "%s did not converge (%s): the backward error is %.3g",
                    arn_wz_method_name(wz->matrix.arrays.method), arn_outcome_name(result->outcome),
                    result->backward_error);
    if (result->outcome == ARN_OUT_OF_ITERATIONS && wz->algorithm == &arn_wz_block)
        arn_add_message(context, "it is slow where margins are small; wz-banded is direct");
    if (columns > 1)
        arn_add_message(context, "that is column %d, counting from 1; %d of the %d columns failed",
                        column + 1, failures, columns);
    return ARN_NO_CONVERGENCE;
}

static arn_status check_columns(arn_context *context, int columns, const double *b, const double *x)
{
    if (columns < 1 || !b || !x)
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "there is nothing to work on; expected at least one column, and no NULL");
    return ARN_OK;
}

static arn_status solve(arn_wz *wz, int columns, const double *b, double *x, arn_wz_result *results)
{
    ARN_TRY(check_columns(wz->arena.context, columns, b, x));
    const size_t n = wz->matrix.rows;
    const int most = b == x ? ARN_PANEL : MOST_COLUMNS;
    if (b == x)
        ARN_TRY(conclude(wz, arn_wz_reserve(wz, &wz->copy, n * (columns < most ? columns : most))));

    int failures = 0, first_failure = 0;
    arn_wz_result failure = {0}, found[MOST_COLUMNS];
    for (int first = 0; first < columns; first += most) {
        const int count = columns - first < most ? columns - first : most;
        const double *sides = b + first * n;
        if (b == x)
            sides = memcpy(wz->copy, sides, count * n * sizeof *b);
        ARN_TRY(arn_wz_solve_checked(wz, count, sides, x + first * n, results != NULL, found));
        for (int k = 0; k < count; k++) {
            if (found[k].outcome != ARN_CONVERGED && failures++ == 0) {
                first_failure = first + k;
                failure = found[k];
            }
            if (results)
                results[first + k] = found[k];
        }
    }
    return failures ? report_failure(wz, &failure, first_failure, failures, columns) : ARN_OK;
}

arn_status arn_wz_solve(arn_wz *factors, int columns, const double *b, double *x,
                        arn_wz_result *results)
{
    return conclude(factors, solve(factors, columns, b, x, results));
}

static arn_status solve_once(arn_wz *wz, int columns, const double *b, double *x,
                             arn_wz_result *results)
{
    ARN_TRY(check_columns(wz->arena.context, columns, b, x));
    bool is_solved = false;
    if (wz->matrix.arrays.method == ARN_WZ_TRIDIAGONAL && columns == 1 && !results && b != x)
        ARN_TRY(arn_wz_try_tridiagonal(wz, b, x, &is_solved));
    if (is_solved)
        return ARN_OK;
    ARN_TRY(factor(wz, columns));
    return solve(wz, columns, b, x, results);
}

arn_status arn_wz_solve_once(arn_context *context, const arn_wz_arrays *arrays,
                             const arn_wz_options *options, int columns, const double *b, double *x,
                             arn_wz_result *results)
{
    arn_wz *wz;
    arn_status status = create(context, arrays, NULL, own_arrays(arrays).method, options, &wz);
    if (status == ARN_OK && wz)
        status = conclude(wz, solve_once(wz, columns, b, x, results));
    arn_wz_destroy(wz);
    return status;
}

void arn_wz_describe(const arn_wz *factors, arn_wz_info *info)
{
    const arn_wz_arrays *arrays = &factors->matrix.arrays;
    const arn_wz_survey *survey = &factors->survey;
    const arn_wz_info own = {.size = sizeof own,
                             .method = arrays->method,
                             .order = arrays->order,
                             .systems = arrays->systems,
                             .semibandwidth = arrays->semibandwidth,
                             .block_size = arrays->block_size,
                             .partitions = factors->options.partitions,
                             .threads = factors->options.threads,
                             .dominance = survey->dominance,
                             .worst_row = survey->worst_row,
                             .least_margin = survey->least_margin};
    arn_copy_sized(info, &own);
}
