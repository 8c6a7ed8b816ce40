/* The two-point connections between active cells. */
#ifndef ARN_DECK_FACES_H
#define ARN_DECK_FACES_H

#include "deck/model.h"

/* A face's transmissibility, in m3, is T = 1 / (resistance[0] + resistance[1]). Each resistance
 * is that of half a cell, finite and in inverse proportion to the cell's permeability, with the
 * face's multipliers included. */
typedef struct arn_face {
    int cell[2]; /* grid cells, not active numbers; cell[0] < cell[1]; no pair occurs twice */
    int axis;
    double resistance[2];
} arn_face;

/* Lists the faces through which fluid can pass, in the order of cell[0]. */
arn_status arn_grid_list_faces(arn_arena *arena, const arn_grid *grid, arn_face **faces,
                               int *count);

/* The transmissibility between a cell's centre and one of its whole sides. */
double arn_grid_side_transmissibility(const arn_grid *grid, int cell, arn_side side);

#endif
