/* What the columns of a sweep carry from step to step, and their way in and out of it. */
#ifndef ARN_MATCH_DERIVATIVES_TILES_H
#define ARN_MATCH_DERIVATIVES_TILES_H

#include "match/derivatives/linear_step.h"

/* Going forward these are small changes of what they name, and going back derivatives by it. */
typedef struct arn_sweep_tile {
    double *transmissibility; /* by AT(slot, lane) */
    double *porosity;         /* by node: its logarithm */
    double *solution;         /* of the latest linear solve */
    double *amount;
    double *rs_limit; /* a vector, of which only the gas's component counts */
    double *lagged;   /* the areas from OF_HEAD up to OF_NEXT_HEAD */
    double *change, *datum;
    double last_datum_time; /* an adjoint is zero after this */
} arn_sweep_tile;

typedef struct arn_tiles {
    const arn_linear_step *step;
    int width;
    size_t area_start[OF_UNKNOWN + 1]; /* of the areas that lie end to end */
    double (*face_slope)[2];

    size_t length; /* numbers in a tile */
    int count;
    arn_sweep_tile *items;
    double *numbers;
} arn_tiles;

/* Makes as many tiles as `columns` need and `memory` bytes hold, but at least one. */
arn_status arn_tiles_create(arn_arena *arena, const arn_linear_step *step, int columns,
                            double memory, arn_tiles *tiles);

void arn_tiles_clear(const arn_tiles *tiles);

/* Columns count through all the tiles. Taking changes adds to them. */
void arn_tiles_put_changes(const arn_tiles *tiles, int column, const double *changes);
void arn_tiles_take_changes(const arn_tiles *tiles, int column, double *changes);
void arn_tiles_put_data(const arn_tiles *tiles, int column, const double *data);
void arn_tiles_take_data(const arn_tiles *tiles, int column, double *data);

#endif
