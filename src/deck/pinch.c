/* Without PINCH, cells meet where they touch, or across those that MINPV has removed. With it they
 * also meet across a thin stack of inactive cells, and across empty gaps. */
#include "deck/pinch.h"

#include "deck/geometry.h"
#include "deck/reader.h"

#include <math.h>

/* The largest and the mean height of the void over a cell. */
typedef struct void_above {
    double largest, mean;
} void_above;

static void_above measure_void(const arn_grid *grid, int cell)
{
    void_above gap = {0, 0};
    double above[ARN_CORNERS], below[ARN_CORNERS];
    if (!grid->corner_depths)
        return gap;
    arn_corner_depths(grid, cell - arn_cell_stride(grid, 2), above);
    arn_corner_depths(grid, cell, below);
    for (int corner = 0; corner < 4; corner++) {
        gap.largest = fmax(gap.largest, below[corner] - above[corner + 4]);
        gap.mean += (below[corner] - above[corner + 4]) / 4;
    }
    return gap;
}

int arn_cell_below(const arn_grid *grid, int cell)
{
    const arn_pinch *pinch = &grid->pinch;
    const int layer = arn_cell_stride(grid, 2);
    double thickness = 0, empty = 0;
    for (int other = cell + layer; other < grid->cell_count; other += layer) {
        const void_above gap = measure_void(grid, other);
        empty += gap.mean;
        if (gap.largest >= ARN_SAME_DEPTH && (!pinch->is_on || empty > pinch->widest_gap))
            return -1;
        if (grid->active_of_cell[other] >= 0)
            return other;
        if (grid->pinched_out && grid->pinched_out[other] && !pinch->limits_small_cells)
            continue;
        thickness += grid->size[2][other];
        if (!pinch->is_on || thickness > pinch->thickness + ARN_SAME_DEPTH)
            return -1;
    }
    return -1;
}

static const arn_item PINCH[] = {
    {"thickness", ARN_REAL, ARN_DIM_LENGTH, ARN_NOT_NEGATIVE, .fallback = 0.001},
    {"across cells that MINPV removes", ARN_CHOICE, .choices = "GAP NOGAP"},
    {"widest empty gap", ARN_REAL, ARN_DIM_LENGTH, ARN_NOT_NEGATIVE, .fallback = INFINITY},
    {"transmissibility", ARN_CHOICE, .choices = "TOPBOT ALL"},
    {"MULTZ", ARN_CHOICE, .choices = "TOP ALL"},
    {0},
};

static void set_pinch(arn_reader *reader, const arn_record *record)
{
    const arn_value *values = record->values;
    reader->model->grid.pinch = (arn_pinch){
        .is_on = true,
        .thickness = values[0].given ? values[0].number
                                     : values[0].number * arn_deck_unit(reader, ARN_DIM_LENGTH),
        .limits_small_cells = values[1].integer == 1,
        .widest_gap = values[2].number,
        .resists_throughout = values[3].integer == 1,
        .takes_least_multiplier = values[4].integer == 1,
    };
}

static void set_default_pinch(arn_reader *reader, const arn_record *record)
{
    (void)record;
    reader->model->grid.pinch = (arn_pinch){
        true, .thickness = 0.001 * arn_deck_unit(reader, ARN_DIM_LENGTH), .widest_gap = INFINITY};
}

const arn_keyword arn_pinch_keywords[] = {
    {"PINCH", ARN_GRID, ARN_ONE_RECORD, PINCH, .handle = set_pinch},
    {"PINCHOUT", ARN_GRID, ARN_NO_DATA, .handle = set_default_pinch},
    {0},
};
