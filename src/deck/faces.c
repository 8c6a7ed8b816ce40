/* Cells are boxes in upright columns. Two cells of neighbouring columns connect where their sides
 * overlap, which after a step in TOPS or DZ may be across layers. */
#include "deck/faces.h"

#include "deck/box.h"

#include <math.h>

static const double MIN_OVERLAP = 1e-6; /* m; less is rounding */

typedef struct face_list {
    arn_face *faces; /* NULL while counting */
    int count;
} face_list;

static double top_of(const arn_grid *grid, int cell)
{
    return grid->depth[cell] - grid->size[2][cell] / 2;
}

static double bottom_of(const arn_grid *grid, int cell)
{
    return grid->depth[cell] + grid->size[2][cell] / 2;
}

/* k A / (d / 2) from the centre to an area A of a side. Net-to-gross narrows upright sides. */
static double half_transmissibility(const arn_grid *grid, int cell, int axis, double area)
{
    const double net_area = axis == 2 ? area : area * grid->net_to_gross[cell];
    return 2 * grid->permeability[axis][cell] * net_area / grid->size[axis][cell];
}

static double side_multiplier(const arn_grid *grid, int cell, int side)
{
    return grid->multiplier[side] ? grid->multiplier[side][cell] : 1;
}

static double side_area(const arn_grid *grid, int cell, int axis)
{
    return grid->size[(axis + 1) % 3][cell] * grid->size[(axis + 2) % 3][cell];
}

double arn_grid_side_transmissibility(const arn_grid *grid, int cell, arn_side side)
{
    const int axis = (int)side / 2;
    return half_transmissibility(grid, cell, axis, side_area(grid, cell, axis));
}

/* `side` is that of `cell`; side ^ 1 is the one that `other` turns to it. */
static void add_face(const arn_grid *grid, int cell, int other, int side, double area,
                     face_list *list)
{
    if (grid->active_of_cell[other] < 0)
        return;
    const int axis = side / 2;
    const double multiplier =
        side_multiplier(grid, cell, side) * side_multiplier(grid, other, side ^ 1);
    const double near = 1 / (multiplier * half_transmissibility(grid, cell, axis, area));
    const double far = 1 / (multiplier * half_transmissibility(grid, other, axis, area));
    if (!isfinite(near + far))
        return;
    if (list->faces)
        list->faces[list->count] = (arn_face){{cell, other}, axis, {near, far}};
    list->count++;
}

/* Adds the faces to cells of higher number in the next column on one side. */
static void add_lateral_faces(const arn_grid *grid, int cell, int side, face_list *list)
{
    const int axis = side / 2;
    const int step = side % 2 ? 1 : -1;
    const int column = arn_cell_index(grid, cell, axis) + step;
    if (column < 0 || column == grid->shape[axis])
        return;
    const int layer = arn_cell_stride(grid, 2);
    const double top = top_of(grid, cell), bottom = bottom_of(grid, cell);
    int other = cell + step * arn_cell_stride(grid, axis) + (step < 0 ? layer : 0);
    for (; other < grid->cell_count && top_of(grid, other) < bottom - MIN_OVERLAP; other += layer) {
        const double overlap =
            fmin(bottom, bottom_of(grid, other)) - fmax(top, top_of(grid, other));
        if (overlap > MIN_OVERLAP)
            add_face(grid, cell, other, side, overlap * grid->size[1 - axis][cell], list);
    }
}

static void add_face_below(const arn_grid *grid, int cell, face_list *list)
{
    const int layer = arn_cell_stride(grid, 2);
    int other = cell + layer;
    while (other < grid->cell_count && grid->pinched_out && grid->pinched_out[other])
        other += layer;
    if (other < grid->cell_count)
        add_face(grid, cell, other, ARN_Z_PLUS, side_area(grid, cell, 2), list);
}

static void add_all_faces(const arn_grid *grid, face_list *list)
{
    list->count = 0;
    for (int active = 0; active < grid->active_count; active++) {
        const int cell = grid->cell_of_active[active];
        for (int side = ARN_X_MINUS; side <= ARN_Y_PLUS; side++)
            add_lateral_faces(grid, cell, side, list);
        add_face_below(grid, cell, list);
    }
}

arn_status arn_grid_list_faces(arn_arena *arena, const arn_grid *grid, arn_face **faces, int *count)
{
    face_list list = {0};
    add_all_faces(grid, &list);
    list.faces = ARN_NEW(arena, arn_face, list.count);
    if (!list.faces)
        return ARN_NO_MEMORY;
    add_all_faces(grid, &list);
    *faces = list.faces;
    *count = list.count;
    return ARN_OK;
}
