#include "linalg/multigrid/transfer.h"

typedef struct slicing_task {
    const arn_transfer *transfer;
    const arn_ordering *to, *from;
    bool precise;
} slicing_task;

/* Returns the length of a node's row, and sets where it begins. */
static int find_row(const slicing_task *task, int node, int *begin)
{
    const int *start = task->transfer->rows.start;
    const int row = task->to ? task->to->vertex_of_node[node] : node;
    *begin = row < 0 ? 0 : start[row];
    return row < 0 ? 0 : start[row + 1] - start[row];
}

static void count_slots(const void *arguments, int begin, int end)
{
    const slicing_task *task = arguments;
    for (int slice = begin; slice < end; slice++) {
        int longest = 0, first = 0;
        for (int lane = 0; lane < ARN_SLICE; lane++) {
            const int length = find_row(task, slice * ARN_SLICE + lane, &first);
            longest = length > longest ? length : longest;
        }
        task->transfer->slot_start[slice + 1] = longest;
    }
}

/* Fillers stay zeros in column 0. */
static void fill_slots(const void *arguments, int begin, int end)
{
    const slicing_task task = *(const slicing_task *)arguments;
    const arn_transfer transfer = *task.transfer;
    for (int node = begin * ARN_SLICE; node < end * ARN_SLICE; node++) {
        int first = 0;
        const int length = find_row(&task, node, &first);
        for (int k = 0; k < length; k++) {
            const long place = AT(transfer.slot_start[node / ARN_SLICE] + k, node % ARN_SLICE);
            const int column = transfer.rows.column[first + k];
            transfer.columns[place] = task.from ? task.from->node_of_vertex[column] : column;
            arn_set_real(transfer.entries, task.precise, place, transfer.rows.value[first + k]);
        }
    }
}

arn_status arn_transfer_slice(arn_arena *arena, const arn_backend *backend, bool precise,
                              const arn_ordering *to, const arn_ordering *from,
                              arn_transfer *transfer)
{
    const slicing_task task = {transfer, to, from, precise};
    const int slices = transfer->slices = to ? to->slices : transfer->rows.rows / ARN_SLICE;
    transfer->slot_start = ARN_NEW(arena, int, slices + 1);
    ARN_TRY(arn_arena_status(arena));
    arn_team_run(backend->team, count_slots, slices, &task);
    for (int slice = 0; slice < slices; slice++)
        transfer->slot_start[slice + 1] += transfer->slot_start[slice];

    const size_t places = AT(transfer->slot_start[slices], 0), size = arn_real_size(precise);
    transfer->columns = ARN_NEW(arena, int, places);
    transfer->entries = arn_arena_allocate(arena, places, size);
    ARN_TRY(arn_arena_status(arena));
    arn_team_run(backend->team, fill_slots, slices, &task);

    transfer->slot_start = ARN_MOVE(arena, backend, transfer->slot_start, slices + 1);
    transfer->columns = ARN_MOVE(arena, backend, transfer->columns, places);
    transfer->entries = arn_backend_move(arena, backend, transfer->entries, places, size);
    return arn_arena_status(arena);
}
