#include "linalg/csr.h"

#include <limits.h>
#include <stdatomic.h>
#include <string.h>

arn_status arn_csr_check_size(arn_context *context, long entries)
{
    if (entries > INT_MAX)
        return ARN_FAIL(context, ARN_NO_MEMORY, "a matrix would have to store over 2^31 entries");
    return ARN_OK;
}

arn_status arn_csr_create(arn_arena *arena, int rows, long entries, arn_csr *matrix)
{
    ARN_TRY(arn_csr_check_size(arena->context, entries));
    *matrix = (arn_csr){rows, rows, ARN_NEW(arena, int, rows + 1L), ARN_NEW(arena, int, entries),
                        ARN_NEW(arena, double, entries)};
    return arn_arena_status(arena);
}

int arn_counts_to_cursors(int *start, int rows)
{
    int total = 0;
    for (int i = 0; i < rows; i++) {
        const int count = start[i + 1];
        start[i + 1] = total;
        total += count;
    }
    return total;
}

arn_status arn_csr_from_edges(arn_arena *arena, int vertices, int edge_count, const int (*edges)[2],
                              arn_csr *graph)
{
    int *start = ARN_NEW(arena, int, vertices + 1);
    int *column = ARN_NEW(arena, int, 2L * edge_count);
    ARN_TRY(arn_arena_status(arena));

    for (int e = 0; e < edge_count; e++)
        for (int end = 0; end < 2; end++)
            start[edges[e][end] + 1]++;
    arn_counts_to_cursors(start, vertices);
    for (int e = 0; e < edge_count; e++)
        for (int end = 0; end < 2; end++)
            column[start[edges[e][end] + 1]++] = edges[e][1 - end];

    arn_csr unsorted = {vertices, vertices, start, column, NULL};
    ARN_TRY(arn_csr_transpose(arena, &unsorted, graph));
    arn_csr_free(arena, &unsorted);
    return ARN_OK;
}

arn_status arn_csr_transpose(arn_arena *arena, const arn_csr *matrix, arn_csr *transposed)
{
    const int entries = arn_csr_entries(matrix);
    int *start = ARN_NEW(arena, int, matrix->columns + 1);
    int *column = ARN_NEW(arena, int, entries);
    double *value = matrix->value ? ARN_NEW(arena, double, entries) : NULL;
    ARN_TRY(arn_arena_status(arena));

    for (int k = 0; k < entries; k++)
        start[matrix->column[k] + 1]++;
    arn_counts_to_cursors(start, matrix->columns);

    for (int i = 0; i < matrix->rows; i++)
        for (int k = matrix->start[i]; k < matrix->start[i + 1]; k++) {
            const int place = start[matrix->column[k] + 1]++;
            column[place] = i;
            if (value)
                value[place] = matrix->value[k];
        }
    *transposed = (arn_csr){matrix->columns, matrix->rows, start, column, value};
    return ARN_OK;
}

/* Appends the columns that row i has in either of two sorted matrices, but for i itself. */
static int merge_rows(const arn_csr *a, const arn_csr *b, int i, int *column, int count)
{
    int k = a->start[i], l = b->start[i];
    while (k < a->start[i + 1] || l < b->start[i + 1]) {
        const int of_a = k < a->start[i + 1] ? a->column[k] : INT_MAX;
        const int of_b = l < b->start[i + 1] ? b->column[l] : INT_MAX;
        const int next = of_a < of_b ? of_a : of_b;
        k += of_a == next;
        l += of_b == next;
        if (next != i)
            column[count++] = next;
    }
    return count;
}

typedef struct mirror_task {
    const arn_csr *matrix;
    atomic_long *unmatched;
} mirror_task;

/* An entry above the diagonal matches itself and one below, if it finds that. */
static void count_unmatched(const void *arguments, int begin, int end)
{
    const mirror_task *task = arguments;
    const arn_csr *matrix = task->matrix;
    long unmatched = 0;
    for (int i = begin; i < end; i++)
        for (int k = matrix->start[i]; k < matrix->start[i + 1]; k++) {
            const int j = matrix->column[k];
            unmatched += (j != i) - 2 * (j > i && arn_csr_find(matrix, j, i) >= 0);
        }
    *task->unmatched += unmatched;
}

arn_status arn_csr_symmetric_graph(arn_arena *arena, arn_team *team, const arn_csr *matrix,
                                   arn_csr *graph)
{
    atomic_long unmatched = 0;
    arn_team_run(team, count_unmatched, matrix->rows, &(mirror_task){matrix, &unmatched});
    *graph = (arn_csr){matrix->rows, matrix->rows, matrix->start, matrix->column, NULL};
    if (unmatched == 0)
        return ARN_OK;

    const long most = arn_csr_entries(matrix) + unmatched;
    ARN_TRY(arn_csr_check_size(arena->context, most));
    arn_csr transposed;
    ARN_TRY(arn_csr_transpose(arena, graph, &transposed));
    graph->start = ARN_NEW(arena, int, matrix->rows + 1);
    graph->column = ARN_NEW(arena, int, most);
    ARN_TRY(arn_arena_status(arena));
    for (int i = 0; i < matrix->rows; i++)
        graph->start[i + 1] = merge_rows(matrix, &transposed, i, graph->column, graph->start[i]);
    arn_csr_free(arena, &transposed);
    return ARN_OK;
}

/* A thread makes a run of rows in its own stretch of the arrays. */
typedef struct stretch {
    int next_row, end_row;
    long first, count;
} stretch;

typedef struct making {
    const arn_csr_recipe *recipe;
    arn_csr *matrix; /* start[i + 1] has the length of row i */
    stretch *stretches;
    int shares;
    long room; /* of each stretch */
} making;

static void fill_stretches(const void *arguments, int begin, int end)
{
    const making *job = arguments;
    const arn_csr_recipe *recipe = job->recipe;
    const arn_csr *matrix = job->matrix;
    for (int share = begin; share < end; share++) {
        stretch own = job->stretches[share];
        for (; own.next_row < own.end_row && own.count + recipe->longest < job->room;
             own.next_row++) {
            const long k = own.first + own.count;
            const int length =
                recipe->make_row(recipe->task, share, own.next_row, matrix->column + k,
                                 matrix->value ? matrix->value + k : NULL);
            matrix->start[own.next_row + 1] = length;
            own.count += length;
        }
        job->stretches[share] = own;
    }
}

static void move_stretch(stretch *own, const arn_csr *from, const arn_csr *to, long first)
{
    if (own->count > 0 && to->column + first != from->column + own->first) {
        memmove(to->column + first, from->column + own->first, own->count * sizeof(int));
        if (to->value)
            memmove(to->value + first, from->value + own->first, own->count * sizeof(double));
    }
    own->first = first;
}

static arn_status make_room(arn_arena *arena, const making *job)
{
    arn_csr *matrix = job->matrix;
    const arn_csr old = *matrix;
    matrix->column = ARN_NEW(arena, int, job->room * job->shares);
    if (job->recipe->has_values)
        matrix->value = ARN_NEW(arena, double, job->room * job->shares);
    ARN_TRY(arn_arena_status(arena));
    for (int share = 0; share < job->shares; share++)
        move_stretch(&job->stretches[share], &old, matrix, share * job->room);
    arn_arena_free(arena, old.column);
    arn_arena_free(arena, old.value);
    return ARN_OK;
}

static int first_row_of(const arn_csr_recipe *recipe, long share, int shares)
{
    if (!recipe->work || share == shares)
        return (int)(recipe->rows * share / shares);
    const long before = recipe->work[recipe->rows] * share / shares;
    int low = 0;
    for (int high = recipe->rows; low < high;) {
        const int middle = low + (high - low) / 2;
        if (recipe->work[middle] < before)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

arn_status arn_csr_make(arn_arena *arena, arn_team *team, const arn_csr_recipe *recipe,
                        arn_csr *matrix)
{
    const int shares = arn_team_size(team);
    const long rows = recipe->rows;
    *matrix = (arn_csr){recipe->rows, recipe->columns, .start = ARN_NEW(arena, int, rows + 1)};
    making job = {recipe, matrix, ARN_NEW(arena, stretch, shares), shares,
                  recipe->likely_entries / shares + recipe->longest + 1};
    ARN_TRY(arn_arena_status(arena));
    for (int share = 0; share < shares; share++)
        job.stretches[share] = (stretch){.next_row = first_row_of(recipe, share, shares),
                                         .end_row = first_row_of(recipe, share + 1, shares)};

    for (bool is_done = false; !is_done; job.room *= 2) {
        ARN_TRY(make_room(arena, &job));
        arn_team_run(team, fill_stretches, shares, &job);
        is_done = true;
        for (int share = 0; share < shares; share++)
            is_done &= job.stretches[share].next_row == job.stretches[share].end_row;
    }

    long entries = 0;
    for (int share = 0; share < shares; entries += job.stretches[share++].count)
        move_stretch(&job.stretches[share], matrix, matrix, entries);
    arn_arena_free(arena, job.stretches);
    ARN_TRY(arn_csr_check_size(arena->context, entries));
    for (int i = 0; i < rows; i++)
        matrix->start[i + 1] += matrix->start[i];
    return ARN_OK;
}

void arn_csr_free(arn_arena *arena, arn_csr *matrix)
{
    arn_arena_free(arena, matrix->start);
    arn_arena_free(arena, matrix->column);
    arn_arena_free(arena, matrix->value);
    *matrix = (arn_csr){0};
}
