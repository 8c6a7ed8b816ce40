/* A sparse matrix of blocks in the sliced format of layout.h, which the simulator assembles into
 * and which ILU, multigrid and CPR work on. */
#ifndef ARN_LINALG_FORMATS_SLICED_H
#define ARN_LINALG_FORMATS_SLICED_H

#include "linalg/operator.h"
#include "linalg/pattern.h"

/* The diagonal block of a spare lane must be the identity. */
typedef struct arn_sliced {
    const arn_pattern *pattern; /* with blocks */
    double *diagonal, *blocks;  /* in the back end's memory */
} arn_sliced;

/* The values for a kernel's MATRIX_ARGS. */
#define ARN_MATRIX_VALUES(matrix)                                          \
    ARN_PATTERN_VALUES((matrix)->pattern), .diagonal = (matrix)->diagonal, \
                                           .blocks = (matrix)->blocks

/* All values start as zero. */
arn_status arn_sliced_create(arn_arena *arena, const arn_backend *backend,
                             const arn_pattern *pattern, arn_sliced *matrix);

/* From `scale` times sorted rows of blocks over the pattern's vertices. */
arn_status arn_sliced_from_blocks(arn_arena *arena, const arn_backend *backend,
                                  const arn_pattern *pattern, const arn_csr *blocks, double scale,
                                  arn_sliced *matrix);

/* It refers to `matrix`. With a halo, a product is for all ranks, and renews the ghosts of x. */
arn_operator arn_sliced_operator(const arn_sliced *matrix);

/* The two share their pattern. */
void arn_sliced_transpose(const arn_backend *backend, const arn_sliced *matrix,
                          arn_sliced *transposed);

/* Scales a block that is stored by rows to a place that is given as AT(slot, lane) or as a node. */
static inline void arn_put_block(int block, double scale, const double *values, double *sliced,
                                 long place)
{
    double *first = sliced + arn_place_in_block(block, place, 0, 0);
    for (int k = 0; k < block * block; k++)
        first[k * ARN_SLICE] = scale * values[k];
}

#endif
