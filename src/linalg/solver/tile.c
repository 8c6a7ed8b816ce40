/* Tiles: how wide they may be, and moving the user's columns in and out. */
#include "linalg/solver/solver.h"

#include <math.h>
#include <string.h>

enum {
    WIDEST_TILE = 2048, /* on a device; the host takes one panel, which its cache can hold */
    ROWS_AHEAD = 24,    /* whose places are on their way from memory */
    FEWEST_IN_TILE = 3  /* columns; fewer are faster one by one */
};
static const size_t DEFAULT_BUDGET = 2000000000; /* bytes, for the columns after the first */

static size_t preconditioner_bytes(const arn_side *side)
{
    return arn_arena_bytes(&side->arena) + arn_arena_bytes(&side->amg.arena) +
           arn_arena_bytes(&side->cpr.amg.arena);
}

/* A preconditioner that may yet be raised to double precision must have room for that. */
static size_t growth(const arn_solver *solver)
{
    return solver->may_raise_precision ? 2 : 1;
}

static size_t fixed_bytes(const arn_solver *solver)
{
    const size_t preconditioners =
        preconditioner_bytes(&solver->sides[0]) + preconditioner_bytes(&solver->sides[1]);
    return arn_arena_bytes(&solver->arena) + growth(solver) * preconditioners;
}

static size_t work_size(const arn_solver *solver, int side)
{
    const arn_side *own = &solver->sides[side];
    return own->is_preconditioned ? growth(solver) * own->system.preconditioner.work_size : 0;
}

static size_t krylov_bytes(const arn_solver *solver)
{
    return arn_krylov_column_bytes(solver->options.method, solver->options.restart,
                                   solver->numbering.slices, solver->numbering.block);
}

static size_t column_bytes(const arn_solver *solver, bool lends)
{
    const size_t copies = solver->backend.device ? 4 : 2; /* of b and x */
    const size_t numbers = copies * arn_numbering_length(&solver->numbering) +
                           (lends ? solver->matrix->rows.rows : 0) + 1;
    return numbers * sizeof(double) + krylov_bytes(solver) + work_size(solver, 0) +
           work_size(solver, 1) + sizeof(arn_krylov_result) + sizeof(arn_solve_result);
}

static size_t smaller_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

static int whole_panels(int columns)
{
    return (columns + ARN_PANEL - 1) / ARN_PANEL * ARN_PANEL;
}

static arn_status choose_width(const arn_solver *solver, int columns, bool lends, int *width)
{
    const size_t fixed = fixed_bytes(solver), each = column_bytes(solver, lends);
    const size_t budget = solver->options.memory_budget ? solver->options.memory_budget
                                                        : fixed + each + DEFAULT_BUDGET;
    if (budget < fixed + each)
        return ARN_FAIL(solver->arena.context, ARN_BAD_INPUT,
                        "the memory budget of %.3g MB is too small; expected at least %.3g MB for "
                        "this matrix and one column",
                        (double)budget / 1e6, 1.005 * (double)(fixed + each) / 1e6);

    size_t most = smaller_size((budget - fixed) / each, ARN_PANEL);
    const arn_device *device = solver->backend.device;
    if (device && solver->options.precond != ARN_PRECOND_IWZ) { /* that one works on the host */
        const size_t room = smaller_size(budget, device->memory / 10 * 9);
        most = smaller_size(room > fixed ? (room - fixed) / each : 0, WIDEST_TILE);
        most = smaller_size(most, device->largest_allocation / each);
    }
    if (solver->backend.split) { /* a panel is what the halos have room for */
        double is_short = most < ARN_PANEL;
        arn_split_sum(solver->backend.split, &is_short, 1, 1);
        most = is_short > 0 ? 0 : ARN_PANEL;
    }
    const int wanted = columns < WIDEST_TILE ? whole_panels(columns) : WIDEST_TILE;
    *width = (int)smaller_size(most / ARN_PANEL * ARN_PANEL, wanted);
    if (*width == 0 || columns < FEWEST_IN_TILE)
        *width = 1;
    return ARN_OK;
}

static arn_status allocate(arn_solver *solver, int width, bool lends)
{
    arn_tile_memory *tile = &solver->tile;
    arn_arena *arena = &tile->arena;
    const arn_backend *backend = &solver->backend;
    ARN_TRY(arn_krylov_create(arena, backend, solver->options.method, solver->options.restart,
                              solver->numbering.slices, solver->numbering.block, width,
                              &tile->krylov));
    if (backend->split)
        tile->krylov.space.own_chunks = arn_own_chunks(&solver->pattern.order);
    const size_t length = tile->krylov.space.length;
    tile->b = ARN_NEW_ON(arena, backend, double, length);
    tile->x = ARN_NEW_ON(arena, backend, double, length);
    tile->host_b = arn_backend_shadow(arena, backend, tile->b, length * sizeof(double));
    tile->host_x = arn_backend_shadow(arena, backend, tile->x, length * sizeof(double));
    for (int side = 0; side < 2; side++) {
        tile->work_size[side] = work_size(solver, side);
        tile->work[side] = arn_backend_allocate(arena, backend, tile->work_size[side], width);
    }
    tile->scale = ARN_NEW(arena, double, width);
    tile->results = ARN_NEW(arena, arn_krylov_result, width);
    tile->lent_results = ARN_NEW(arena, arn_solve_result, width);
    tile->lent = lends ? ARN_NEW(arena, double, (size_t)solver->matrix->rows.rows *width) : NULL;
    return arn_arena_status(arena);
}

arn_status arn_tile_reserve(arn_solver *solver, int columns, bool lends)
{
    arn_tile_memory *tile = &solver->tile;
    int width = 0;
    ARN_TRY(choose_width(solver, columns, lends, &width));
    if (tile->width == width && (tile->lent != NULL) == lends &&
        tile->work_size[0] >= work_size(solver, 0) && tile->work_size[1] >= work_size(solver, 1))
        return ARN_OK;

    arn_arena_release(&tile->arena);
    *tile = (arn_tile_memory){.arena.context = solver->arena.context};
    ARN_TRY(arn_backend_first_failure(&solver->backend, allocate(solver, width, lends)));
    tile->width = width;
    return ARN_OK;
}

int arn_tile_width(const arn_solver *solver, int remaining, int *count)
{
    const int widest = remaining < FEWEST_IN_TILE ? 1 : solver->tile.width;
    *count = remaining < widest ? remaining : widest;
    return widest == 1 ? 1 : whole_panels(*count);
}

void arn_tile_clear_work(const arn_solver *solver, int width)
{
    for (int side = 0; side < 2; side++)
        if (solver->sides[side].is_preconditioned)
            arn_backend_clear(&solver->backend, solver->tile.work[side],
                              solver->sides[side].system.preconditioner.work_size * width);
}

double arn_scale_for(double size)
{
    if (!(size > 0) || isinf(size))
        return 1;
    return ldexp(1, (int)fmax(-1000, fmin(-logb(size), 1000)));
}

typedef struct copy_task {
    const arn_solver *solver;
    int width, count;
    double factor;
    const double *from;
    double *to;
} copy_task;

static void scale_columns(const void *arguments, int begin, int end)
{
    const copy_task *task = arguments;
    const size_t order = task->solver->matrix->rows.rows;
    for (int column = begin; column < end; column++) {
        double largest = 0;
        for (size_t row = 0; row < order; row++) {
            const double size = fabs(task->from[column * order + row]);
            largest = size > largest ? size : largest;
        }
        task->to[column] = arn_scale_for(largest);
    }
}

void arn_tile_find_scales(arn_solver *solver, int count, const double *columns)
{
    const copy_task task = {.solver = solver, .from = columns, .to = solver->tile.scale};
    arn_team_run(solver->backend.team, scale_columns, count, &task);
}

static bool is_own_row(const arn_solver *solver, int row)
{
    return !solver->backend.split ||
           arn_numbering_owns(&solver->numbering, row / solver->numbering.block);
}

/* A row's place in the tile. Rows are scattered there, so this asks for that of a later one. */
static size_t place_of_row(const copy_task *task, const double *tile, int row, int end)
{
    const arn_numbering *numbering = &task->solver->numbering;
    if (row + ROWS_AHEAD < end && !task->solver->backend.split)
        __builtin_prefetch(tile + arn_numbering_entry(numbering, row + ROWS_AHEAD) * task->width);
    return arn_numbering_entry(numbering, row) * task->width;
}

static void put_rows(const void *arguments, int begin, int end)
{
    const copy_task *task = arguments;
    const size_t order = task->solver->matrix->rows.rows;
    const double *scale = task->solver->tile.scale;
    for (int row = begin; row < end; row++) {
        if (!is_own_row(task->solver, row))
            continue;
        double *to = task->to + place_of_row(task, task->to, row, end);
        for (int column = 0; column < task->count; column++)
            to[column] = task->from[column * order + row] * scale[column] * task->factor;
    }
}

void arn_tile_put(arn_solver *solver, int width, int count, const double *columns, bool into_x,
                  double factor)
{
    const arn_tile_memory *tile = &solver->tile;
    const size_t bytes = arn_numbering_length(&solver->numbering) * width * sizeof(double);
    const copy_task task = {solver, width,   count,
                            factor, columns, into_x ? tile->host_x : tile->host_b};
    memset(task.to, 0, bytes);
    arn_team_run(solver->backend.team, put_rows, solver->matrix->rows.rows, &task);
    arn_backend_upload(&solver->backend, into_x ? tile->x : tile->b, task.to, bytes);
}

static void get_rows(const void *arguments, int begin, int end)
{
    const copy_task *task = arguments;
    const size_t order = task->solver->matrix->rows.rows;
    const double *scale = task->solver->tile.scale;
    for (int row = begin; row < end; row++) {
        if (!is_own_row(task->solver, row))
            continue;
        const double *from = task->from + place_of_row(task, task->from, row, end);
        for (int column = 0; column < task->count; column++)
            task->to[column * order + row] = from[column] * task->factor / scale[column];
    }
}

void arn_tile_get(arn_solver *solver, int width, int count, double factor, double *columns)
{
    const arn_tile_memory *tile = &solver->tile;
    arn_backend_download(&solver->backend, tile->host_x, tile->x,
                         arn_numbering_length(&solver->numbering) * width * sizeof(double));
    const size_t bytes = sizeof *columns * count * solver->matrix->rows.rows;
    if (solver->backend.split)
        memset(columns, 0, bytes);
    arn_team_run(solver->backend.team, get_rows, solver->matrix->rows.rows,
                 &(copy_task){solver, width, count, factor, tile->host_x, columns});
    arn_split_merge(solver->backend.split, columns, bytes);
}
