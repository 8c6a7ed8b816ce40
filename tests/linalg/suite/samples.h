/* Test matrices, as triples whose repeats add up. They live in the fixture's arena. */
#ifndef TESTS_LINALG_SUITE_SAMPLES_H
#define TESTS_LINALG_SUITE_SAMPLES_H

#include "linalg/lattice.h"
#include "suite.h"

typedef struct sample {
    const char *name;
    int order, block, count;
    int *row, *column;
    double *value;

    arn_arena *arena;
    uint64_t seed;
} sample;

sample *empty_sample(fixture *f, const char *name, int vertices, int block);
void add_triple(sample *s, int row, int column, double value);
void scale_sample(sample *s, double factor);

/* Diffusion, which is symmetric and definite if the box has storage, plus an upwinded drift. */
sample *box_sample(fixture *f, lattice box, int block, double drift);

/* The Jacobian of lattice.h, in blocks of two. */
sample *flood_sample(fixture *f, lattice box);

/* Rows of random length in random columns, with a dominant diagonal. */
sample *irregular_sample(fixture *f, int vertices, int block);

/* The same, but that every third row of blocks is empty. */
sample *gappy_sample(fixture *f, int vertices, int block);

/* A chain, in which the middle row is full. */
sample *long_row_sample(fixture *f, int vertices, int block);

/* Vertex i is joined to i + k `stride` for k up to `width`. Diagonal blocks have their large
 * elements off their own diagonals, and zeros on them. */
sample *band_sample(fixture *f, int vertices, int block, int width, int stride);

#endif
