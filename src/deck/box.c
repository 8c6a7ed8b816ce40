#include "deck/box.h"

#include "deck/reader.h"

#include <stdio.h>

arn_label arn_cell_label(const arn_grid *grid, int cell)
{
    arn_label label;
    snprintf(label.text, sizeof label.text, "(%d,%d,%d)", arn_cell_coordinate(grid, cell, 0) + 1,
             arn_cell_coordinate(grid, cell, 1) + 1, arn_cell_coordinate(grid, cell, 2) + 1);
    return label;
}

arn_cell_box arn_whole_grid(const arn_grid *grid)
{
    return (arn_cell_box){.high = {grid->shape[0] - 1, grid->shape[1] - 1, grid->shape[2] - 1}};
}

static int extent(const arn_cell_box *box, int axis)
{
    return box->high[axis] - box->low[axis] + 1;
}

int arn_box_size(const arn_cell_box *box)
{
    return extent(box, 0) * extent(box, 1) * extent(box, 2);
}

int arn_box_cell(const arn_grid *grid, const arn_cell_box *box, int n)
{
    const int row = n / extent(box, 0);
    return arn_cell_at(grid, box->low[0] + n % extent(box, 0), box->low[1] + row % extent(box, 1),
                       box->low[2] + row / extent(box, 1));
}

bool arn_box_from_values(arn_reader *reader, arn_place place, const arn_value *values,
                         arn_cell_box *box)
{
    const arn_grid *grid = &reader->model->grid;
    *box = (arn_cell_box){.high = {-1, -1, -1}}; /* empty, if it is faulty */
    if (grid->cell_count == 0)
        return false;

    arn_cell_box given;
    for (int axis = 0; axis < 3; axis++, values += 2) {
        const int low = values[0].given ? values[0].integer : 1;
        const int high = values[1].given ? values[1].integer : grid->shape[axis];
        if (low < 1 || low > high || high > grid->shape[axis]) {
            arn_deck_error(reader, place,
                           "%s has %c from %d to %d; expected a rising range within 1 to %d",
                           reader->keyword, 'I' + axis, low, high, grid->shape[axis]);
            reader->damaged_sections |= reader->section;
            return false;
        }
        given.low[axis] = low - 1;
        given.high[axis] = high - 1;
    }
    *box = given;
    return true;
}

int arn_cell_from_values(arn_reader *reader, arn_place place, const arn_value *values)
{
    const arn_value corners[6] = {values[0], values[0], values[1], values[1], values[2], values[2]};
    arn_cell_box box;
    if (!arn_box_from_values(reader, place, corners, &box))
        return -1;
    return arn_box_cell(&reader->model->grid, &box, 0);
}

bool arn_is_outer_side(const arn_grid *grid, int cell, arn_side side)
{
    const int axis = (int)side / 2;
    const int step = side % 2 ? 1 : -1;
    const int next = arn_cell_coordinate(grid, cell, axis) + step;
    return grid->active_of_cell[cell] >= 0 &&
           (next < 0 || next == grid->shape[axis] ||
            grid->active_of_cell[cell + step * arn_cell_stride(grid, axis)] < 0);
}
