#include "dns/poisson/chain.h"

#include "backend/memory.h"

enum {
    BLOCKS = -1
};

typedef struct layout {
    const arn_dns_grid *grid;
    int axis; /* of the pencils, or BLOCKS */
} layout;

static int list_piece(const void *user, int rank, arn_dns_piece *piece)
{
    const layout *of = user;
    *piece = arn_dns_own_piece(of->grid, ARN_DNS_PRESSURE);
    piece->box = arn_dns_block_of(&of->grid->blocks, rank);
    if (of->axis == BLOCKS)
        return 1;
    piece->box = arn_dns_pencil_of(&of->grid->blocks, rank, of->axis);
    long *strides = piece->view.strides;
    strides[ARN_Y] = arn_rounded_up(arn_box_length(&piece->box, ARN_X), 2 * ARN_SLICE) + ARN_SLICE;
    strides[ARN_Z] = strides[ARN_Y] * (arn_box_length(&piece->box, ARN_Y) | 1);
    return 1;
}

arn_dns_lines arn_dns_lines_of(const arn_dns_piece *piece, int axis)
{
    const int first = arn_dns_across(axis, 0), second = arn_dns_across(axis, 1);
    const long *strides = piece->view.strides;
    return (arn_dns_lines){
        arn_box_length(&piece->box, axis),
        strides[axis],
        {arn_box_length(&piece->box, first), arn_box_length(&piece->box, second)},
        {strides[first], strides[second]}};
}

static arn_status add_stage(arn_arena *arena, layout *current, int axis, bool is_transformed,
                            arn_dns_chain *chain)
{
    const arn_dns_grid *grid = current->grid;
    arn_dns_stage *stage = &chain->stages[chain->count++];
    const bool is_moved = current->axis != BLOCKS || grid->blocks.counts[axis] > 1;
    const layout next = {grid, is_moved ? axis : BLOCKS};
    *stage = (arn_dns_stage){.axis = axis, .is_moved = is_moved, .is_transformed = is_transformed};
    list_piece(&next, arn_split_rank(grid->backend.split), &stage->piece);
    stage->lines = arn_dns_lines_of(&stage->piece, axis);
    if (is_moved) {
        arn_dns_plan_transfer(arena, &grid->backend, list_piece, current, list_piece, &next, false,
                              &stage->there);
        arn_dns_plan_transfer(arena, &grid->backend, list_piece, &next, list_piece, current, false,
                              &stage->back);
    }
    *current = next;
    chain->modes = stage->piece;
    if (is_transformed)
        ARN_TRY(arn_dns_plan_transform(arena, &grid->backend, grid->problem, axis, &stage->lines,
                                       &stage->transform));
    chain->copies += is_moved + stage->transform.is_dense;
    return ARN_OK;
}

/* The axes that no rank cuts come first, since they need no message. */
arn_status arn_dns_plan_chain(arn_arena *arena, const arn_dns_grid *grid, unsigned axes,
                              int whole_axis, arn_dns_chain *chain)
{
    *chain = (arn_dns_chain){.modes = arn_dns_own_piece(grid, ARN_DNS_PRESSURE)};
    layout current = {grid, BLOCKS};
    for (int is_cut = 0; is_cut < 2; is_cut++)
        FOR_AXES (axis)
            if (axes >> axis & 1 && (grid->blocks.counts[axis] > 1) == is_cut)
                ARN_TRY(add_stage(arena, &current, axis, true, chain));
    if (whole_axis >= 0)
        ARN_TRY(add_stage(arena, &current, whole_axis, false, chain));

    long size = grid->field_size;
    for (const arn_dns_stage *stage = chain->stages; stage < chain->stages + chain->count;
         stage++) {
        const long own =
            stage->piece.view.strides[ARN_Z] * arn_box_length(&stage->piece.box, ARN_Z);
        size = own > size ? own : size;
    }
    for (int k = 0; k < 2 && k < chain->copies; k++)
        chain->buffers[k] = ARN_NEW_ON(arena, &grid->backend, double, size);
    return arn_backend_first_failure(&grid->backend, arn_arena_status(arena));
}

/* The array that holds the values after so many copies. */
static double *array_after(const arn_dns_chain *chain, int copies, double *field)
{
    return copies <= 0 ? field : chain->buffers[(copies - 1) % 2];
}

double *arn_dns_to_modes(const arn_dns_chain *chain, double *field)
{
    double *values = field;
    int copies = 0;
    for (const arn_dns_stage *stage = chain->stages; stage < chain->stages + chain->count;
         stage++) {
        if (stage->is_moved) {
            arn_dns_run_transfer(&stage->there, values, array_after(chain, ++copies, field));
            values = array_after(chain, copies, field);
        }
        copies += stage->transform.is_dense;
        if (stage->is_transformed)
            values = arn_dns_run_transform(&stage->transform, false, values,
                                           array_after(chain, copies, field));
    }
    return values;
}

void arn_dns_from_modes(const arn_dns_chain *chain, double *modes, double *field)
{
    int copies = chain->copies;
    for (int number = chain->count - 1; number >= 0; number--) {
        const arn_dns_stage *stage = &chain->stages[number];
        copies -= stage->transform.is_dense;
        if (stage->is_transformed)
            modes = arn_dns_run_transform(&stage->transform, true, modes,
                                          array_after(chain, copies, field));
        if (stage->is_moved) {
            arn_dns_run_transfer(&stage->back, modes, array_after(chain, --copies, field));
            modes = array_after(chain, copies, field);
        }
    }
}
