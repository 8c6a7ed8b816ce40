/* A linear map, recorded as a list of steps  to += factor * from.
 *
 * Played forwards it applies the map, and backwards its transpose, so the two cannot disagree. The
 * numbers lie in areas that the caller names, and each may be a tile of columns. */
#ifndef ARN_LINALG_TAPE_H
#define ARN_LINALG_TAPE_H

#include "core/arena.h"

typedef struct arn_tape_place {
    int area, index;
} arn_tape_place;

typedef struct arn_tape_term {
    arn_tape_place to, from;
    double factor;
} arn_tape_term;

/* Start with (arn_tape){arena}. The arena keeps a lack of memory. */
typedef struct arn_tape {
    arn_arena *arena;
    size_t count;
    arn_tape_term *terms;
} arn_tape;

/* The two places must differ. */
void arn_tape_add(arn_tape *tape, arn_tape_place to, double factor, arn_tape_place from);

/* Entry i of column c of area a is areas[a][i * width + c]. */
void arn_tape_play(const arn_tape *tape, double *const *areas, int width);
void arn_tape_play_backwards(const arn_tape *tape, double *const *areas, int width);

#endif
