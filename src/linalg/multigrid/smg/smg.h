/* Semicoarsening multigrid for a seven-point matrix on a box, with x fastest.
 *
 * Only z is coarsened: even planes stay. An odd plane is interpolated with the diagonal matrices
 * that act on a constant as its exact elimination would, and restricted with those of A'. Every
 * coarse level is R A P, with 15 points. The smoother relaxes the even planes and then the odd
 * ones, each by a 2D cycle, and does the transpose of that after the coarse correction. */
#ifndef ARN_LINALG_MULTIGRID_SMG_SMG_H
#define ARN_LINALG_MULTIGRID_SMG_SMG_H

#include "linalg/multigrid/smg/plane.h"

enum {
    ARN_SMG_FIELDS = 7 /* of the finest stencil */
};

/* Laid out as in stack.kernels.h. */
typedef struct arn_smg_level {
    int nz, half_tiles;
    int points; /* of the coupling to a neighbouring plane */
    arn_planes planes;
    real *couplings; /* records, of the fields after the plane's own */
    real *interpolation, *restriction;
    real *has_below;
    real *b, *x, *r;
    int *plane_start, *even_start; /* where each plane, and each even plane, begins in a vector */
} arn_smg_level;

typedef struct arn_smg {
    const arn_backend *backend;
    arn_context *context;
    bool precise;
    bool is_transposed; /* as the last set-up was told */
    int level_count;
    arn_smg_level *levels;
    int weight_iterations; /* of the last set-up, over all tiles */
} arn_smg;

typedef enum arn_symmetry {
    ARN_UNSYMMETRIC,
    ARN_NEARLY_SYMMETRIC, /* the weights in z serve restriction too, which halves the set-up */
    ARN_SYMMETRIC
} arn_symmetry;

arn_status arn_smg_create(arn_arena *arena, const arn_backend *backend, const int size[3],
                          arn_symmetry symmetry, bool precise, arn_smg *smg);

/* Numbers in a vector of a level, and in each field of its stencil. */
static inline size_t arn_smg_length(const arn_smg_level *level)
{
    return arn_planes_offset(&level->planes, level->planes.grids, level->planes.tiles);
}

/* Where a cell lies in those. */
int arn_smg_place(const arn_smg_level *level, int i, int j, int k);

/* `stencil` has ARN_SMG_FIELDS fields in the back end's memory, and zeros for a cell that is left
 * out. Without `reweighs` the weights in z are kept, which take most of a set-up. If the matrix is
 * then `transposed` from the one that they were found for, so is the cycle. */
arn_status arn_smg_setup(arn_smg *smg, const double *stencil, bool reweighs, bool transposed);

/* One cycle from zero, from the finest level's b to its x. */
void arn_smg_cycle(const arn_smg *smg);

/* For the set-up: one level's weights. Its planes must be set up for the same stencil. */
arn_status arn_smg_find_weights(arn_smg *smg, const arn_smg_level *level, const double *stencil,
                                real *weights);

/* Launches a kernel that takes STACK_ARGS, on `count` tiles from `first` on. */
#define ARN_LAUNCH_STACK(level, name, first, count, ...)                                   \
    ARN_LAUNCH_PLANES(&(level)->planes, (level)->planes.grids, name, count,                \
                      (level)->planes.grids->ny, false, .half_tiles = (level)->half_tiles, \
                      .points = (level)->points, .first_tile = (first), __VA_ARGS__)

/* Copies the planes of a coarse level from, or to, the even planes of the level above it. */
void arn_smg_move_down(const arn_smg_level *fine, bool precise, const real *from, real *to);
void arn_smg_move_up(const arn_smg_level *fine, bool precise, const real *from, real *to);

#endif
