#include "linalg/formats/formats.h"

#include "linalg/formats/sliced.h"
#include "linalg/formats/sliced.kernels.h"

#include <limits.h>
#include <stdatomic.h>

enum {
    FIRST_SLICE = ARN_FIRST_NODE / ARN_SLICE
};

typedef struct stored_diagonals {
    int *slot_start, *columns;
    double *diagonal, *blocks;
} stored_diagonals;

static void multiply(const void *self, const arn_space *space, const double *x, double *y,
                     const double *other)
{
    const stored_diagonals *matrix = self;
    ARN_LAUNCH_AS(space->backend, diagonal_multiply, arn_space_shape(space),
                  ARN_CHUNKS(space->slices), .slices = space->slices,
                  .slot_start = matrix->slot_start, .columns = matrix->columns,
                  .diagonal = matrix->diagonal, .blocks = matrix->blocks,
                  ARN_PRODUCT_VALUES(space, x, y, other));
}

/* Goes through the rows of one slice, a diagonal at a time. */
typedef struct walk {
    const arn_csr *blocks;
    int first_vertex;
    int next[ARN_SLICE], end[ARN_SLICE];
    int offset;           /* of the current diagonal */
    int entry[ARN_SLICE]; /* on it, or -1 */
} walk;

static walk start_walk(const arn_csr *blocks, int first_vertex)
{
    walk w = {.blocks = blocks, .first_vertex = first_vertex};
    for (int lane = 0; lane < ARN_SLICE && first_vertex + lane < blocks->rows; lane++) {
        w.next[lane] = blocks->start[first_vertex + lane];
        w.end[lane] = blocks->start[first_vertex + lane + 1];
    }
    return w;
}

static bool next_diagonal(walk *w)
{
    int offsets[ARN_SLICE];
    w->offset = INT_MAX;
    for (int lane = 0; lane < ARN_SLICE; lane++) {
        offsets[lane] = w->next[lane] < w->end[lane]
                            ? w->blocks->column[w->next[lane]] - (w->first_vertex + lane)
                            : INT_MAX;
        w->offset = offsets[lane] < w->offset ? offsets[lane] : w->offset;
    }
    if (w->offset == INT_MAX)
        return false;
    for (int lane = 0; lane < ARN_SLICE; lane++)
        w->entry[lane] = offsets[lane] == w->offset ? w->next[lane]++ : -1;
    return true;
}

/* Slices count from the first that has vertices. */
static void count_diagonals(const arn_csr *blocks, int slice, int counts[2])
{
    counts[LOWER] = counts[UPPER] = 0;
    for (walk w = start_walk(blocks, slice * ARN_SLICE); next_diagonal(&w);)
        counts[w.offset > 0] += w.offset != 0;
}

typedef struct count_task {
    const arn_csr *blocks;
    atomic_long *slots;
} count_task;

static void add_up_slots(const void *arguments, int begin, int end)
{
    const count_task *task = arguments;
    long slots = 0;
    for (int slice = begin; slice < end; slice++) {
        int counts[2];
        count_diagonals(task->blocks, slice, counts);
        slots += counts[LOWER] + counts[UPPER];
    }
    *task->slots += slots;
}

long arn_count_diagonal_slots(arn_team *team, const arn_csr *blocks)
{
    atomic_long slots = 0;
    arn_team_run(team, add_up_slots, (blocks->rows - 1) / ARN_SLICE + 1,
                 &(count_task){blocks, &slots});
    return slots;
}

typedef struct store_task {
    const arn_format_source *source;
    const stored_diagonals *matrix;
} store_task;

static void count_slots(const void *arguments, int begin, int end)
{
    const store_task *task = arguments;
    int *slot_start = task->matrix->slot_start;
    for (int slice = begin; slice < end; slice++)
        count_diagonals(task->source->blocks, slice, &END_SLOT(FIRST_SLICE + slice, LOWER));
}

static void fill_slice(const arn_format_source *source, int slice, const stored_diagonals *matrix)
{
    const long area = source->block * source->block;
    const int *slot_start = matrix->slot_start;
    int next_slot[2] = {FIRST_SLOT(slice, LOWER), FIRST_SLOT(slice, UPPER)};
    for (walk w = start_walk(source->blocks, (slice - FIRST_SLICE) * ARN_SLICE);
         next_diagonal(&w);) {
        const bool is_main = w.offset == 0;
        const int slot = is_main ? slice : next_slot[w.offset > 0]++;
        for (int lane = 0; lane < ARN_SLICE; lane++)
            if (w.entry[lane] >= 0)
                arn_put_block(source->block, source->scale,
                              source->blocks->value + w.entry[lane] * area,
                              is_main ? matrix->diagonal : matrix->blocks, AT(slot, lane));
        if (!is_main)
            matrix->columns[slot] = slice * ARN_SLICE + w.offset;
    }
}

static void fill_slices(const void *arguments, int begin, int end)
{
    const store_task *task = arguments;
    for (int slice = begin; slice < end; slice++)
        fill_slice(task->source, FIRST_SLICE + slice, task->matrix);
}

arn_status arn_store_diagonals(const arn_format_source *source, arn_operator *product)
{
    arn_arena *arena = source->arena;
    const int slices = arn_natural_slices(source->blocks->rows);
    stored_diagonals *matrix = ARN_NEW(arena, stored_diagonals, 1);
    int *slot_start = ARN_NEW(arena, int, 2 * slices + 2);
    ARN_TRY(arn_arena_status(arena));
    const store_task task = {source, matrix};
    matrix->slot_start = slot_start;
    arn_team_run(source->backend->team, count_slots, slices - FIRST_SLICE, &task);
    const size_t slots = arn_stack_triangles(slot_start, slices);
    const size_t slot_size = AT(source->block * source->block, 0);
    matrix->columns = ARN_NEW(arena, int, slots);
    matrix->diagonal = ARN_NEW(arena, double, slices *slot_size);
    matrix->blocks = ARN_NEW(arena, double, slots *slot_size);
    ARN_TRY(arn_arena_status(arena));

    arn_team_run(source->backend->team, fill_slices, slices - FIRST_SLICE, &task);

    matrix->slot_start = ARN_MOVE(arena, source->backend, slot_start, 2 * slices + 2);
    matrix->columns = ARN_MOVE(arena, source->backend, matrix->columns, slots);
    matrix->diagonal = ARN_MOVE(arena, source->backend, matrix->diagonal, slices * slot_size);
    matrix->blocks = ARN_MOVE(arena, source->backend, matrix->blocks, slots * slot_size);
    *product = (arn_operator){matrix, multiply};
    return arn_arena_status(arena);
}
