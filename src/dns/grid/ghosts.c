/* Halos hold what convection, the divergence and the gradient see beyond a side: the normal
 * velocity mirrored about its value there, and all else mirrored evenly, except at an inflow.
 * Diffusion needs other mirrors, which are folded into its tables. */
#include "dns/grid/grid.h"

typedef struct halo_plan {
    const arn_dns_grid *grid;
    arn_dns_halo halo;
} halo_plan;

static bool is_filled(const halo_plan *plan, int field)
{
    if (plan->halo == ARN_DNS_OF_PRESSURE || field == ARN_DNS_PRESSURE)
        return plan->halo == ARN_DNS_OF_PRESSURE && field == ARN_DNS_PRESSURE;
    return arn_dns_has_field(plan->grid, field) &&
           (plan->halo == ARN_DNS_OF_STATE || field != ARN_DNS_HEAT);
}

static int depth_of(const halo_plan *plan, int field, int axis)
{
    const arn_dns_problem *problem = plan->grid->problem;
    if ((axis == ARN_Z && arn_dns_is_flat(problem)) ||
        (plan->halo == ARN_DNS_OF_NORMALS && axis != field))
        return 0;
    return problem->order == 2 ? 1 : plan->halo == ARN_DNS_OF_NORMALS ? 2 : ARN_DNS_HALO;
}

/* Only this rank's views are ever used. */
static arn_dns_piece piece_of(const halo_plan *plan, int rank, int field)
{
    arn_dns_piece piece = arn_dns_own_piece(plan->grid, field);
    piece.box =
        arn_dns_nodes_of(plan->grid->problem, arn_dns_block_of(&plan->grid->blocks, rank), field);
    return piece;
}

static int list_images(const void *user, int rank, arn_dns_piece *pieces)
{
    const halo_plan *plan = user;
    const arn_dns_axis *axes = plan->grid->problem->axes;
    arn_index_box turns;
    FOR_AXES (axis) {
        turns.low[axis] = -(axes[axis].is_periodic && plan->grid->blocks.counts[axis] > 1);
        turns.high[axis] = 1 - turns.low[axis];
    }
    int count = 0;
    for (int field = 0; field <= ARN_DNS_PRESSURE; field++)
        FOR_BOX (turn, turns) {
            arn_dns_piece image = piece_of(plan, rank, field);
            FOR_AXES (axis) {
                image.box.low[axis] += turn[axis] * axes[axis].count;
                image.box.high[axis] += turn[axis] * axes[axis].count;
            }
            if (is_filled(plan, field))
                pieces[count++] = image;
        }
    return count;
}

static arn_dns_piece with_halo(const halo_plan *plan, int rank, int field)
{
    arn_dns_piece piece = arn_dns_own_piece(plan->grid, field);
    piece.box = arn_dns_block_of(&plan->grid->blocks, rank);
    FOR_AXES (axis) {
        const int depth = depth_of(plan, field, axis);
        piece.box.low[axis] -= depth;
        piece.box.high[axis] += depth;
        piece.view.offset -= depth * piece.view.strides[axis];
    }
    return piece;
}

static int list_halos(const void *user, int rank, arn_dns_piece *pieces)
{
    int count = 0;
    for (int field = 0; field <= ARN_DNS_PRESSURE; field++)
        if (is_filled(user, field))
            pieces[count++] = with_halo(user, rank, field);
    return count;
}

static arn_dns_view layer_at(const arn_dns_piece *piece, int axis, int index)
{
    int cell[3] = {piece->box.low[0], piece->box.low[1], piece->box.low[2]};
    cell[axis] = index;
    return arn_dns_view_from(piece, cell);
}

/* Fills the ghosts at one index along an axis. */
static arn_dns_move fill_layer(const arn_dns_problem *problem, const arn_dns_piece *piece, int axis,
                               int index)
{
    const arn_dns_axis *along = &problem->axes[axis];
    const int field = piece->tag, end = index > 0, wall = end ? along->count : 0;
    const int source = along->is_periodic ? arn_dns_wrapped(index, along->count)
                                          : 2 * wall - index - (field != axis);
    arn_dns_move move =
        arn_dns_copy(&piece->box, layer_at(piece, axis, source), layer_at(piece, axis, index));
    move.counts[axis] = source != index;
    if (along->is_periodic || field == ARN_DNS_PRESSURE)
        return move;
    if (field == axis) {
        move.scale = -1;
        move.pivot_scale = 2;
        move.pivot = layer_at(piece, axis, wall);
    } else if (along->sides[end].kind == ARN_DNS_INFLOW) {
        move.scale = -1;
        move.addend = 2 * arn_dns_held_value(&along->sides[end], field, axis);
    }
    return move;
}

/* Neighbouring layers make one move, which meets each cache line once. */
static bool extend(arn_dns_move *move, const arn_dns_move *layer, int axis)
{
    const long count = move->counts[axis], step = layer->from.offset - move->from.offset;
    if (count == 0 || layer->counts[axis] == 0 ||
        (count > 1 && step != count * move->from.strides[axis]))
        return false;
    move->from.strides[axis] = step / count;
    move->pivot.strides[axis] = 0;
    move->counts[axis]++;
    return true;
}

static void plan_side(arn_arena *arena, const halo_plan *plan, const arn_dns_piece *piece, int axis,
                      int end, arn_dns_moves *moves)
{
    const arn_dns_grid *grid = plan->grid;
    const arn_dns_axis *along = &grid->problem->axes[axis];
    if (along->is_periodic && grid->blocks.counts[axis] > 1)
        return;
    arn_dns_move move = {0};
    for (int index = end ? along->count : piece->box.low[axis];
         index < (end ? piece->box.high[axis] : 0); index++) {
        const arn_dns_move layer = fill_layer(grid->problem, piece, axis, index);
        if (!extend(&move, &layer, axis)) {
            arn_dns_add_move(arena, moves, move);
            move = layer;
        }
    }
    arn_dns_add_move(arena, moves, move);
}

void arn_dns_plan_ghosts(arn_arena *arena, arn_dns_grid *grid)
{
    for (arn_dns_halo halo = 0; halo < ARN_DNS_HALOS; halo++) {
        const halo_plan plan = {grid, halo};
        arn_dns_ghosts *ghosts = &grid->ghosts[halo];
        arn_dns_plan_transfer(arena, &grid->backend, list_images, &plan, list_halos, &plan, true,
                              &ghosts->exchange);
        arn_dns_piece pieces[ARN_DNS_FIELDS];
        const int count = list_halos(&plan, arn_split_rank(grid->backend.split), pieces);
        FOR_AXES (axis) {
            for (int n = 0; n < 2 * count; n++)
                plan_side(arena, &plan, &pieces[n / 2], axis, n % 2, &ghosts->sides[axis]);
            arn_dns_seal_moves(arena, &grid->backend, &ghosts->sides[axis]);
        }
    }
}
