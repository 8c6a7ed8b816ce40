/* Two cells of neighbouring columns connect where their sides overlap, which at a fault's throw is
 * across layers. Within a column, cells connect where they touch. */
#include "deck/faces.h"

#include "deck/barriers.h"
#include "deck/box.h"
#include "deck/geometry.h"
#include "deck/pinch.h"

#include <math.h>

typedef struct face_list {
    arn_arena *arena;
    const arn_grid *grid;
    arn_face *faces;
    int count, room;
    int next_change; /* of the grid's pair changes */
} face_list;

double arn_face_scaled(const arn_face *face, const double multiplier[3], double slope[3])
{
    const double own[3] = {face->resistance[0] / (multiplier[0] * multiplier[2]),
                           face->resistance[1] / (multiplier[1] * multiplier[2]),
                           face->between / multiplier[2]};
    const double of_rock = 1 / (own[0] + own[1] + own[2]);
    double by_rock = 0;
    const double edited = arn_edit_apply(face->edit, of_rock, &by_rock);
    for (int end = 0; end < 2; end++)
        slope[end] = of_rock > 0 ? by_rock * of_rock * (of_rock * own[end]) : 0;
    slope[2] = by_rock * of_rock;
    return edited;
}

int arn_neighbour_axis(const arn_grid *grid, const int cell[2])
{
    for (int axis = 0; axis < 3; axis++)
        if (cell[1] - cell[0] == arn_cell_stride(grid, axis) &&
            arn_cell_coordinate(grid, cell[0], axis) + 1 < grid->shape[axis])
            return axis;
    return -1;
}

arn_side arn_face_side(const arn_grid *grid, const arn_face *face)
{
    for (int axis = 0; axis < 2; axis++) {
        const int step = arn_cell_coordinate(grid, face->cell[1], axis) -
                         arn_cell_coordinate(grid, face->cell[0], axis);
        if (step != 0)
            return (arn_side)(2 * axis + (step > 0));
    }
    return ARN_Z_PLUS;
}

/* Net-to-gross narrows upright sides. */
static double half_transmissibility(const arn_grid *grid, int cell, arn_side side, arn_point area)
{
    return grid->permeability[side / 2][cell] *
           (side < ARN_Z_MINUS ? grid->net_to_gross[cell] : 1) *
           arn_half_conductance(grid, cell, side, area);
}

double arn_grid_side_transmissibility(const arn_grid *grid, int cell, arn_side side)
{
    return half_transmissibility(grid, cell, side, arn_side_area(grid, cell, side));
}

static double side_multiplier(const arn_grid *grid, int cell, arn_side side)
{
    return grid->multiplier[side] ? grid->multiplier[side][cell] : 1;
}

static double face_multiplier(const arn_grid *grid, const int cell[2], arn_side side)
{
    double product =
        side_multiplier(grid, cell[0], side) * side_multiplier(grid, cell[1], side ^ 1);
    int barriers[ARN_MOST_BARRIERS];
    for (int k = arn_find_barriers(grid, cell, (int)side / 2, barriers) - 1; k >= 0; k--)
        product *= grid->barriers[barriers[k]].multiplier;
    return product;
}

static void append(face_list *list, arn_face face)
{
    if (list->count == list->room) {
        arn_face *larger =
            arn_arena_grow(list->arena, list->faces, (size_t)list->count + 1, sizeof face);
        if (!larger)
            return;
        list->faces = larger;
        list->room++;
    }
    list->faces[list->count++] = face;
}

/* `side` is that of `cell`; side ^ 1 is the one that `other` turns to it. */
static void add_face(face_list *list, int cell, int other, arn_side side, arn_point area)
{
    const arn_grid *grid = list->grid;
    if (area.at[0] == 0 && area.at[1] == 0 && area.at[2] == 0)
        return;
    const double multiplier = face_multiplier(grid, (const int[]){cell, other}, side);
    arn_face face = {{cell, other},
                     {1 / (multiplier * half_transmissibility(grid, cell, side, area)),
                      1 / (multiplier * half_transmissibility(grid, other, side ^ 1, area))},
                     .edit = NULL};
    if (!isfinite(face.resistance[0] + face.resistance[1]))
        face.resistance[0] = face.resistance[1] = INFINITY;
    const arn_edit *edits = grid->edits[side / 2];
    if (edits && arn_neighbour_axis(grid, face.cell) == (int)side / 2)
        face.edit = &edits[cell];
    append(list, face);
}

/* Whether, on both pillars of a side of `upper`, it ends above the start of `lower`. */
static bool lies_above(const double *upper, arn_side side, const double *lower)
{
    const int axis = (int)side / 2, across = 1 << axis, along = 2 >> axis; /* steps among corners */
    const int own = side % 2 ? across : 0, facing = own ^ across;
    return upper[own + 4] < lower[facing] + ARN_SAME_DEPTH &&
           upper[own + along + 4] < lower[facing + along] + ARN_SAME_DEPTH;
}

/* Adds the faces to cells of higher number in the next column on one side. */
static void add_lateral_faces(face_list *list, int cell, const double *depths, arn_side side)
{
    const arn_grid *grid = list->grid;
    const int axis = (int)side / 2, step = side % 2 ? 1 : -1;
    const int column = arn_cell_coordinate(grid, cell, axis) + step;
    if (column < 0 || column == grid->shape[axis])
        return;
    const int layer = arn_cell_stride(grid, 2);
    int other = cell + step * arn_cell_stride(grid, axis) + (step < 0 ? layer : 0);
    for (; other < grid->cell_count; other += layer) {
        double others[ARN_CORNERS];
        arn_corner_depths(grid, other, others);
        if (lies_above(depths, side, others))
            return;
        if (grid->active_of_cell[other] >= 0 && !lies_above(others, side ^ 1, depths))
            add_face(list, cell, other, side, arn_shared_area(grid, cell, side, other));
    }
}

/* What lies between two cells of a column, as PINCH has it count. */
static void cross_pinched_cells(const arn_grid *grid, arn_face *face)
{
    const int layer = arn_cell_stride(grid, 2);
    const double top = side_multiplier(grid, face->cell[0], ARN_Z_PLUS);
    double least = top, between = 0;
    for (int cell = face->cell[0] + layer; cell < face->cell[1]; cell += layer) {
        const double multiplier = side_multiplier(grid, cell, ARN_Z_PLUS);
        if (grid->pinch.takes_least_multiplier)
            least = fmin(least, multiplier);
        if (grid->pinch.resists_throughout && grid->size[2][cell] > 0)
            between += 2 / arn_grid_side_transmissibility(grid, cell, ARN_Z_PLUS);
    }
    face->resistance[0] *= top / least;
    face->resistance[1] *= top / least;
    face->between = between / (face_multiplier(grid, face->cell, ARN_Z_PLUS) * least / top);
    if (!isfinite(face->resistance[0] + face->resistance[1] + face->between))
        *face = (arn_face){{face->cell[0], face->cell[1]}, .resistance = {INFINITY, INFINITY}};
}

static void add_face_below(face_list *list, int cell)
{
    const arn_grid *grid = list->grid;
    const int other = arn_cell_below(grid, cell), count = list->count;
    if (other >= 0)
        add_face(list, cell, other, ARN_Z_PLUS, arn_side_area(grid, cell, ARN_Z_PLUS));
    if (list->count > count && other > cell + arn_cell_stride(grid, 2))
        cross_pinched_cells(grid, &list->faces[count]);
}

/* Applies NNC and its kin to a cell's faces, which begin at `first`. */
static void change_pairs(face_list *list, int cell, int first)
{
    const arn_grid *grid = list->grid;
    for (; list->next_change < grid->pair_change_count; list->next_change++) {
        const arn_pair_change *change = &grid->pair_changes[list->next_change];
        if (change->cell[0] != cell)
            return;
        int index = first;
        while (index < list->count && list->faces[index].cell[1] != change->cell[1])
            index++;
        if (index == list->count)
            append(list, (arn_face){{cell, change->cell[1]}, .resistance = {INFINITY, INFINITY}});
        arn_edit *edit = ARN_NEW(list->arena, arn_edit, 1);
        if (list->arena->failed)
            return;
        *edit = list->faces[index].edit ? *list->faces[index].edit : arn_no_edit();
        arn_edit_append(edit, change->operation, change->operand);
        list->faces[index].edit = edit;
    }
}

static void drop_closed_faces(face_list *list, int first)
{
    int kept = first;
    for (const arn_face *face = list->faces + first; face < list->faces + list->count; face++)
        if (face->edit ? arn_face_transmissibility(face) > 0 : isfinite(face->resistance[0]))
            list->faces[kept++] = *face;
    list->count = kept;
}

arn_status arn_grid_list_faces(arn_arena *arena, const arn_grid *grid, arn_face **faces, int *count)
{
    face_list list = {arena, grid, .room = 3 * grid->active_count};
    list.faces = ARN_NEW(arena, arn_face, list.room);
    for (int active = 0; active < grid->active_count && !arena->failed; active++) {
        const int cell = grid->cell_of_active[active], first = list.count;
        double depths[ARN_CORNERS];
        arn_corner_depths(grid, cell, depths);
        for (arn_side side = ARN_X_MINUS; side <= ARN_Y_PLUS; side++)
            add_lateral_faces(&list, cell, depths, side);
        add_face_below(&list, cell);
        change_pairs(&list, cell, first);
        drop_closed_faces(&list, first);
    }
    *faces = list.faces;
    *count = list.count;
    return arn_arena_status(arena);
}
