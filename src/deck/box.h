/* Cells by their i, j and k, and boxes of them. */
#ifndef ARN_DECK_BOX_H
#define ARN_DECK_BOX_H

#include "deck/keywords.h"
#include "deck/model.h"

static inline int arn_cell_at(const arn_grid *grid, int i, int j, int k)
{
    return i + grid->shape[0] * (j + grid->shape[1] * k);
}

/* The step in cell number from one cell to the next along an axis. */
static inline int arn_cell_stride(const arn_grid *grid, int axis)
{
    return (axis > 0 ? grid->shape[0] : 1) * (axis > 1 ? grid->shape[1] : 1);
}

/* A cell's i, j or k. */
static inline int arn_cell_coordinate(const arn_grid *grid, int cell, int axis)
{
    return cell / arn_cell_stride(grid, axis) % grid->shape[axis];
}

typedef struct arn_label {
    char text[48];
} arn_label;

/* "(i,j,k)", counted from 1 as in the deck. */
arn_label arn_cell_label(const arn_grid *grid, int cell);

/* Whether an active cell has none beyond that side. */
bool arn_is_outer_side(const arn_grid *grid, int cell, arn_side side);

arn_cell_box arn_whole_grid(const arn_grid *grid);
int arn_box_size(const arn_cell_box *box);

/* The cell number of a box's nth cell. */
int arn_box_cell(const arn_grid *grid, const arn_cell_box *box, int n);

/* Takes I1 I2 J1 J2 K1 K2, with the grid's bounds for defaults. Reports a box that is faulty. */
bool arn_box_from_values(arn_reader *reader, arn_place place, const arn_value *values,
                         arn_cell_box *box);

/* Takes I, J and K. Returns the cell, or reports them and returns -1. */
int arn_cell_from_values(arn_reader *reader, arn_place place, const arn_value *values);

/* The items that arn_box_from_values() takes. */
#define ARN_BOX_ITEMS                                                                      \
    {"I1", .type = ARN_INTEGER}, {"I2", .type = ARN_INTEGER}, {"J1", .type = ARN_INTEGER}, \
        {"J2", .type = ARN_INTEGER}, {"K1", .type = ARN_INTEGER},                          \
    {                                                                                      \
        "K2", .type = ARN_INTEGER                                                          \
    }

/* The choices of an item whose value is an arn_side. */
#define ARN_SIDE_CHOICES "X-|I- X|X+|I|I+ Y-|J- Y|Y+|J|J+ Z-|K- Z|Z+|K|K+"

#endif
