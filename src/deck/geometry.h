/* The shapes of cells: boxes in upright columns, or corners on pillars.
 *
 * Corner c of a cell lies at the far end of each axis whose bit is set in c. Areas are vectors. */
#ifndef ARN_DECK_GEOMETRY_H
#define ARN_DECK_GEOMETRY_H

#include "deck/model.h"

enum {
    ARN_CORNERS = 8,
    ARN_PILLAR_ITEMS = 6 /* x, y and z of a pillar's top, then of its bottom */
};

#define ARN_SAME_DEPTH 1e-6 /* m; less is rounding */

typedef struct arn_point {
    double at[3];
} arn_point;

size_t arn_pillar_count(const arn_grid *grid);

/* The number, in COORD's order, of the pillar that a cell's corner lies on. */
size_t arn_pillar_at(const arn_grid *grid, int cell, int corner);

/* Sets pillars that stand where the sizes of the top layer's cells put them, and span the grid. */
void arn_place_upright_pillars(const arn_grid *grid, double *pillars);

/* The places of a cell's corners in ZCORN, which is a box of 2 nx by 2 ny by 2 nz depths. */
void arn_corner_places(const arn_grid *grid, int cell, size_t places[ARN_CORNERS]);

void arn_corner_depths(const arn_grid *grid, int cell, double depths[ARN_CORNERS]);

/* Sets the depth and the sizes of a corner-point cell, and returns its volume. */
double arn_measure_cell(arn_grid *grid, int cell);

/* The mean depth of a side's corners. */
double arn_side_depth(const arn_grid *grid, int cell, arn_side side);

arn_point arn_side_area(const arn_grid *grid, int cell, arn_side side);

/* The part of an upright side that `other`, in the next column, covers. */
arn_point arn_shared_area(const arn_grid *grid, int cell, arn_side side, int other);

/* |A . d| / |d|^2, with d from the cell's centre to that of its whole side. Times a permeability,
 * it is the transmissibility of that half of the cell. */
double arn_half_conductance(const arn_grid *grid, int cell, arn_side side, arn_point area);

#endif
