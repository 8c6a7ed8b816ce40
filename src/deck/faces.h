/* The two-point connections between active cells. */
#ifndef ARN_DECK_FACES_H
#define ARN_DECK_FACES_H

#include "deck/model.h"

/* The rock gives a face the transmissibility 1 / (resistance[0] + resistance[1]), in m3. Each
 * resistance is that of half a cell, in inverse proportion to the cell's permeability, with the
 * face's multipliers included. They are infinite where only the deck's word connects the cells. */
typedef struct arn_face {
    int cell[2]; /* grid cells, not active numbers; cell[0] < cell[1]; no pair occurs twice */
    double resistance[2];
    double between;       /* a further one, of cells that are pinched out */
    const arn_edit *edit; /* may be NULL */
} arn_face;

/* Lists the faces through which fluid can pass, in the order of cell[0]. */
arn_status arn_grid_list_faces(arn_arena *arena, const arn_grid *grid, arn_face **faces,
                               int *count);

/* With multipliers on the two cells' permeabilities, and a third on the whole face. It also sets
 * the derivatives by their logarithms. */
double arn_face_scaled(const arn_face *face, const double multiplier[3], double slope[3]);

static inline double arn_face_transmissibility(const arn_face *face)
{
    return arn_face_scaled(face, (const double[]){1, 1, 1}, (double[3]){0});
}

/* The axis along which the second cell comes next after the first, or -1. Other pairs make
 * Eclipse's non-neighbour connections. */
int arn_neighbour_axis(const arn_grid *grid, const int cell[2]);

/* The side of the face's first cell that it lies on. */
arn_side arn_face_side(const arn_grid *grid, const arn_face *face);

/* The transmissibility between a cell's centre and one of its whole sides. */
double arn_grid_side_transmissibility(const arn_grid *grid, int cell, arn_side side);

#endif
