/* What the columns of a sweep carry from step to step, and their way in and out of it. */
#ifndef ARN_MATCH_DERIVATIVES_TILES_H
#define ARN_MATCH_DERIVATIVES_TILES_H

#include "match/derivatives/linear_step.h"

/* Going forward these are small changes of what they name, and going back derivatives by it. */
typedef struct arn_sweep_tile {
    /* On the host, where columns go in and come out. */
    double *host_transmissibility, *host_porosity;

    /* In the back end's memory. */
    double *transmissibility; /* by AT(slot, lane) */
    double *porosity;         /* by node: its logarithm */
    double *solution;         /* of the latest linear solve */
    double *amount;
    double *memory; /* a vector for each of the step's, of which only the last component counts */

    /* On the host, and the same on all ranks. */
    double *lagged; /* the areas from OF_HEAD up to OF_NEXT_HEAD */
    double *change, *datum;
    double last_datum_time; /* an adjoint is zero after this */
} arn_sweep_tile;

typedef struct arn_tiles {
    const arn_linear_step *step;
    int width;
    size_t area_start[OF_UNKNOWN + 1]; /* of the areas that lie end to end */
    /* By face: its transmissibility's derivatives by the changes of its two ends, and of
     * a fault. */
    double (*face_slope)[3];

    size_t rock_length, length, small_length; /* numbers in a tile: of its first two parts, on the
                                                 back end, and on the host */
    int count;
    arn_sweep_tile *items;

} arn_tiles;

/* Makes as many tiles as `columns` need and `memory` bytes hold, but at least one. */
arn_status arn_tiles_create(arn_arena *arena, const arn_linear_step *step, int columns,
                            double memory, arn_tiles *tiles);

void arn_tiles_clear(const arn_tiles *tiles);

/* Copies the changes of the rock to the back end once they are put, or from it before they are
 * taken. */
void arn_tiles_move_rock(const arn_tiles *tiles, bool to_backend);

/* Columns count through all the tiles. Taking changes adds this rank's share to them. */
void arn_tiles_put_changes(const arn_tiles *tiles, int column, const double *changes);
void arn_tiles_take_changes(const arn_tiles *tiles, int column, double *changes);
void arn_tiles_put_data(const arn_tiles *tiles, int column, const double *data);
void arn_tiles_take_data(const arn_tiles *tiles, int column, double *data);

#endif
