/* Making a solver, and its products. */
#include "linalg/solver/solver.h"

#include "backend/ranks.h"
#include "linalg/partition.h"

#include <math.h>
#include <stdatomic.h>

enum {
    FEWEST_THREADED = 30000 /* entries; for fewer, threads cost more than they save */
};

typedef struct size_range {
    double smallest, largest;
} size_range;

typedef struct size_task {
    const arn_csr *rows;
    size_range *ranges; /* one for each share */
    int shares;
} size_task;

static void measure_rows(const void *arguments, int begin, int end)
{
    const size_task *task = arguments;
    const arn_csr *rows = task->rows;
    const long count = rows->rows;
    size_range range = {INFINITY, 0};
    for (long i = count * begin / task->shares; i < count * end / task->shares; i++) {
        double size = 0;
        for (int k = rows->start[i]; k < rows->start[i + 1]; k++)
            size = fabs(rows->value[k]) > size ? fabs(rows->value[k]) : size;
        range.largest = size > range.largest ? size : range.largest;
        range.smallest = size > 0 && size < range.smallest ? size : range.smallest;
    }
    task->ranges[begin] = range;
}

/* The geometric mean of the largest and the smallest row. */
static double typical_size(arn_team *team, const arn_csr *rows)
{
    size_range ranges[ARN_MAX_THREADS], all = {INFINITY, 0};
    const size_task task = {rows, ranges, arn_team_size(team)};
    arn_team_run(team, measure_rows, task.shares, &task);
    for (int share = 0; share < task.shares; share++)
        all = (size_range){fmin(all.smallest, ranges[share].smallest),
                           fmax(all.largest, ranges[share].largest)};
    return sqrt(all.largest) * sqrt(all.smallest);
}

static double entry_of(const arn_csr *rows, int i, int j)
{
    const int k = arn_csr_find(rows, i, j);
    return k < 0 ? 0 : rows->value[k];
}

/* Returns the row's first entry that differs from its mirror image, or -1. */
static int find_unsymmetric_entry(const arn_csr *rows, int i)
{
    for (int k = rows->start[i]; k < rows->start[i + 1]; k++) {
        const double difference = fabs(rows->value[k] - entry_of(rows, rows->column[k], i));
        if (difference > 1e-6 * fabs(rows->value[k]) &&
            difference > 1e-10 * fabs(entry_of(rows, i, i)))
            return k;
    }
    return -1;
}

typedef struct symmetry_task {
    const arn_csr *rows;
    atomic_bool *is_symmetric;
} symmetry_task;

static void check_rows(const void *arguments, int begin, int end)
{
    const symmetry_task *task = arguments;
    for (int i = begin; i < end && *task->is_symmetric; i++)
        if (find_unsymmetric_entry(task->rows, i) >= 0)
            *task->is_symmetric = false;
}

static void check_symmetry(arn_solver *solver)
{
    const arn_csr *rows = &solver->matrix->rows;
    atomic_bool is_symmetric = true;
    arn_team_run(solver->backend.team, check_rows, rows->rows,
                 &(symmetry_task){rows, &is_symmetric});
    solver->is_symmetric = is_symmetric;
    if (is_symmetric || solver->options.method != ARN_METHOD_CG)
        return;

    int i = 0;
    while (find_unsymmetric_entry(rows, i) < 0)
        i++;
    const int k = find_unsymmetric_entry(rows, i);
    arn_log(solver->arena.context, ARN_LOG_WARNING,
            "cg needs a symmetric matrix, but counting from 1, entry (%d, %d) is %g and its mirror "
            "image is %g",
            i + 1, rows->column[k] + 1, rows->value[k], entry_of(rows, rows->column[k], i));
}

static arn_status open_backend(arn_solver *solver, const arn_solver_options *given, bool splits)
{
    arn_context *context = solver->arena.context;
    arn_solver_options *options = &solver->options;
    ARN_TRY(arn_solver_resolve_options(solver, given));
    if (splits && options->format != ARN_FORMAT_AUTO && options->format != ARN_FORMAT_SLICED)
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "the format %s cannot be split among ranks; expected sliced or auto",
                        arn_format_name(options->format));
    if (splits) {
        ARN_TRY(arn_partition_check(context));
        options->format = ARN_FORMAT_SLICED;
    }

    if (options->threads == 0)
        options->threads = arn_csr_entries(&solver->matrix->rows) < FEWEST_THREADED
                               ? 1
                               : arn_default_threads(context);
    ARN_TRY(arn_backend_open(context, options->threads, &solver->backend));
    return arn_backend_use_device(context, options->device, options->device_index,
                                  &solver->backend);
}

static arn_status set_up(arn_solver *solver)
{
    const arn_solver_options *options = &solver->options;
    ARN_TRY(arn_matrix_check_same(solver->arena.context, solver->matrix, solver->backend.split));
    if (options->method == ARN_METHOD_CG || options->precond == ARN_PRECOND_SMG)
        check_symmetry(solver);

    solver->scale = arn_scale_for(typical_size(solver->backend.team, &solver->matrix->rows));
    solver->block = options->precond == ARN_PRECOND_AMG || options->precond == ARN_PRECOND_SMG
                        ? 1
                        : solver->matrix->block;
    ARN_TRY(arn_solver_prepare(solver, false));
    if (arn_krylov_needs_transpose(options->method))
        ARN_TRY(arn_solver_prepare(solver, true));
    return arn_tile_reserve(solver, 1, false);
}

arn_status arn_solver_create(arn_context *context, const arn_matrix *matrix,
                             const arn_solver_options *options, arn_solver **solver)
{
    if (!solver || !matrix) {
        if (solver)
            *solver = NULL;
        return ARN_FAIL(context, ARN_BAD_INPUT, "a solver needs a matrix and a place for itself");
    }
    *solver = NULL;
    arn_arena own = {.context = context};
    arn_solver *created = ARN_NEW(&own, arn_solver, 1);
    arn_solver_options asked = ARN_SOLVER_OPTIONS_INIT;
    arn_copy_sized(&asked, options);
    const bool splits = asked.across_ranks && arn_context_rank_count(context) > 1;
    if (!created)
        return splits ? arn_context_agree(context, ARN_NO_MEMORY) : ARN_NO_MEMORY;
    created->own_arena = own;
    created->arena.context = context;
    created->matrix = matrix;

    arn_status status = open_backend(created, options, splits);
    if (splits)
        status = arn_backend_split(context, status, &created->backend);
    if (status == ARN_OK)
        status = arn_solver_conclude(created, set_up(created));
    if (status == ARN_OK)
        *solver = created;
    else
        arn_solver_destroy(created);
    return status;
}

void arn_solver_destroy(arn_solver *solver)
{
    if (!solver)
        return;
    arn_arena_release(&solver->tile.arena);
    arn_side_release(&solver->sides[0]);
    arn_side_release(&solver->sides[1]);
    arn_arena_release(&solver->arena);
    arn_backend_close(&solver->backend);
    arn_arena_release(&solver->own_arena);
}

void arn_solver_get_options(const arn_solver *solver, arn_solver_options *options)
{
    arn_copy_sized(options, &solver->options);
}

arn_status arn_solver_begin_call(arn_solver *solver, int flags, int known_flags, int columns,
                                 bool has_data, bool lends)
{
    arn_context *context = solver->arena.context;
    if (flags & ~known_flags)
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "the flags %d include one that this call does not take", flags);
    if (columns < 1 || !has_data)
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "there is nothing to work on; expected at least one column, and no NULL");
    ARN_TRY(arn_solver_prepare(solver, false));
    if (flags & ARN_TRANSPOSED)
        ARN_TRY(arn_solver_prepare(solver, true));
    return arn_tile_reserve(solver, columns, lends);
}

static arn_status apply(arn_solver *solver, int flags, int columns, bool preconditions,
                        const double *from, double *to)
{
    ARN_TRY(arn_solver_begin_call(solver, flags, ARN_TRANSPOSED, columns, from && to, false));
    const arn_tile_memory *tile = &solver->tile;
    const int side = flags & ARN_TRANSPOSED;
    const arn_operator *matrix = &solver->sides[side].system.matrix;
    const arn_preconditioner *inverse = &solver->sides[side].system.preconditioner;
    const double inverse_scale = solver->options.precond == ARN_PRECOND_NONE ? 1 : solver->scale;
    const size_t order = solver->matrix->rows.rows;

    for (int first = 0, count = 0; first < columns; first += count) {
        const int width = arn_tile_width(solver, columns - first, &count);
        const arn_space space = arn_space_narrowed(&tile->krylov.space, width);
        arn_tile_find_scales(solver, count, from + first * order);
        arn_tile_put(solver, width, count, from + first * order, false, 1);
        if (preconditions) {
            arn_tile_clear_work(solver, width);
            inverse->apply(inverse->self, &space, tile->work[side], tile->b, tile->x);
        } else {
            matrix->multiply(matrix->self, &space, tile->b, tile->x, NULL);
        }
        arn_tile_get(solver, width, count, preconditions ? inverse_scale : 1 / solver->scale,
                     to + first * order);
    }
    return arn_backend_status(&solver->backend);
}

arn_status arn_solver_multiply(arn_solver *solver, int flags, int columns, const double *x,
                               double *y)
{
    return arn_solver_conclude(solver, apply(solver, flags, columns, false, x, y));
}

arn_status arn_solver_precondition(arn_solver *solver, int flags, int columns, const double *r,
                                   double *z)
{
    return arn_solver_conclude(solver, apply(solver, flags, columns, true, r, z));
}
