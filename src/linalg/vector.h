/* Operations on the vectors of one size, in a back end's memory. A vector may be a tile of columns.
 *
 * An operation that forms sums leaves them in parts, one set for each chunk. They do not depend on
 * the number of threads. */
#ifndef ARN_LINALG_VECTOR_H
#define ARN_LINALG_VECTOR_H

#include "backend/memory.h"

typedef struct arn_space {
    const arn_backend *backend;
    int slices, components;
    int own_chunks; /* that count in sums; the rest are ghosts */
    int width;
    size_t length; /* numbers in a vector; a basis is vectors end to end */
    double *partials;
    double *totals;      /* a tile with an entry for each sum */
    double *host_totals; /* the host's view of them */
} arn_space;

static inline arn_shape arn_space_shape(const arn_space *space)
{
    return (arn_shape){.block = space->components, .width = space->width};
}

/* Launches a kernel that takes SPACE_ARGS, with a row for each chunk. */
#define ARN_LAUNCH_OVER(space, name, ...)                                                      \
    ARN_LAUNCH_AS((space)->backend, name, arn_space_shape(space), ARN_CHUNKS((space)->slices), \
                  .slices = (space)->slices, .components = (space)->components, __VA_ARGS__)

/* No operation may form more than `most_sums` sums for a column. */
arn_status arn_space_create(arn_arena *arena, const arn_backend *backend, int slices,
                            int components, int width, int most_sums, arn_space *space);

/* The same space for tiles that are no wider. */
arn_space arn_space_narrowed(const arn_space *space, int width);

/* A space that has only sums, for launches of `rows` rows. */
arn_status arn_sums_create(arn_arena *arena, const arn_backend *backend, int rows, int most_sums,
                           arn_space *space);

/* Puts this rank's `count` sums of the last operation into `totals`, from entry `first` on. */
void arn_space_total(const arn_space *space, int count, int first);

/* The same into any array of the back end. The last `maxima` were published as maxima. */
void arn_space_total_into(const arn_space *space, int count, int maxima, double *totals);

/* Replaces the first `count` totals by those of all ranks. */
void arn_space_share(const arn_space *space, int count);

/* Brings the first `count` totals, over all ranks, to the host. */
void arn_space_bring(const arn_space *space, int count, int maxima, double *sums);

/* Totals the sums of the last operation, and brings them. */
void arn_space_fetch(const arn_space *space, int count, int maxima, double *sums);

/* y = keep y + factor x, with the sum y . y. A vector whose factor is zero is not read. */
void arn_vector_add(const arn_space *space, double factor, const double *x, double keep, double *y);
void arn_vector_copy(const arn_space *space, const double *x, double *y);
void arn_vector_zero(const arn_space *space, double *y);

/* y = factors_0 y + the sum of factors_(k + 1) basis_k, with the sum y . y. The factors are a tile
 * in the back end's memory. Where the first is zero, what y held does not matter. */
void arn_vector_combine(const arn_space *space, int count, const double *factors,
                        const double *basis, double *y);

/* The sums basis_k . x */
void arn_vector_dots(const arn_space *space, int count, const double *basis, const double *x);

#endif
