/* Semicoarsening multigrid for a seven-point matrix on a box, with x fastest.
 *
 * Only z is coarsened: even planes stay. An odd plane is interpolated with the diagonal matrices
 * that act on a constant as its exact elimination would, and restricted with those of A'. Every
 * coarse level is R A P, with 15 points. The smoother relaxes the even planes and then the odd
 * ones, each by a 2D cycle, and does the transpose of that after the coarse correction.
 *
 * Across ranks, each owns a run of whole planes, and of a coarse level those that come from them.
 * Its stack also has the plane on either side, whose numbers their owners send. */
#ifndef ARN_LINALG_MULTIGRID_SMG_SMG_H
#define ARN_LINALG_MULTIGRID_SMG_SMG_H

#include "linalg/halo.h"
#include "linalg/multigrid/smg/plane.h"

enum {
    ARN_SMG_FIELDS = 7 /* of the finest stencil */
};

enum {
    ARN_EVEN_PLANES,
    ARN_ODD_PLANES,
    ARN_ODD_WEIGHTS
};
enum {
    ARN_SMG_COARSE_FIELDS = 15
};

/* Laid out as in stack.kernels.h. */
typedef struct arn_smg_level {
    int whole_nz;
    int first_own, end_own; /* of the whole's planes */
    int first, nz;          /* of the stack, which starts on an even one; a rank may have none */
    int half_tiles;
    int points; /* of the coupling to a neighbouring plane */
    arn_planes planes;
    real *couplings; /* records, of the fields after the plane's own */
    real *interpolation, *restriction;
    real *has_below;
    real *b, *x, *r;
    int *plane_start, *even_start; /* where each own plane, and each even one, begins in a vector */

    /* Across ranks: for vectors, by the colour of the planes, and for weights. Else NULL. */
    arn_halo *borders[3];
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

/* Where a cell of the whole lies in those. */
int arn_smg_place(const arn_smg_level *level, int i, int j, int k);

/* The rank that owns a plane of a level. */
int arn_smg_owner(const arn_smg *smg, int depth, int k);

/* For the set-up of the levels. */
arn_status arn_smg_create_borders(arn_arena *arena, const arn_smg *smg, int depth);

/* Renews one of a level's borders, in `fields` arrays that lie end to end. */
static inline void arn_smg_exchange(const arn_smg_level *level, int border, int fields,
                                    bool precise, real *x)
{
    arn_halo_exchange(level->borders[border], (arn_shape){fields, 1, precise}, x);
}

/* `stencil` has ARN_SMG_FIELDS fields in the back end's memory, and zeros for a cell that is left
 * out. Across ranks, only the own planes need be filled in. Without `reweighs` the weights in z are
 * kept, which take most of a set-up. If the matrix is then `transposed` from the one that they were
 * found for, so is the cycle. */
arn_status arn_smg_setup(arn_smg *smg, double *stencil, bool reweighs, bool transposed);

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
