/* The library's side of a public solver. */
#ifndef ARN_LINALG_SOLVER_SOLVER_H
#define ARN_LINALG_SOLVER_SOLVER_H

#include "arenite/solver.h"
#include "linalg/krylov/krylov.h"
#include "linalg/matrix.h"
#include "linalg/numbering.h"
#include "linalg/precond/cpr.h"
#include "linalg/precond/iwz.h"
#include "linalg/share.h"

/* A or A', as stored, with its preconditioner. */
typedef struct arn_side {
    bool is_stored, is_preconditioned;
    arn_sliced sliced; /* if the format or the preconditioner needs it */
    arn_linear_system system;

    arn_arena arena; /* of the preconditioner */
    arn_ilu ilu;
    arn_amg amg;
    arn_box_multigrid smg;
    arn_cpr cpr;
    arn_iwz *iwz; /* A's also serves A' */
} arn_side;

/* What grows with the number of columns. */
typedef struct arn_tile_memory {
    arn_arena arena;
    int width;
    arn_krylov krylov;
    double *b, *x;
    double *host_b, *host_x; /* the host's views of them */
    void *work[2];           /* of each side's preconditioner */
    size_t work_size[2];
    double *scale; /* by column */
    arn_krylov_result *results;

    double *lent; /* to the caller, who has the columns end to end */
    arn_solve_result *lent_results;
} arn_tile_memory;

struct arn_solver {
    arn_arena own_arena; /* holds this struct, which outlasts the back end */
    arn_arena arena;
    const arn_matrix *matrix;
    arn_solver_options options; /* with no choice left open */
    bool may_raise_precision;
    bool is_symmetric, has_symmetric_pattern; /* found only where they matter */
    arn_backend backend;

    /* The stored matrices are `scale` times the user's, so that floats can hold their entries. */
    double scale;
    int block;
    arn_pattern pattern;     /* if the sides are sliced */
    arn_share share;         /* if the back end is split */
    arn_numbering numbering; /* of the whole matrix */
    arn_side sides[2];       /* A, and A' */
    arn_tile_memory tile;
};

static inline arn_box arn_solver_box(const arn_solver *solver)
{
    const int *size = solver->options.grid;
    return (arn_box){{size[0], size[1], size[2]}, size[0] * size[1] * size[2], NULL};
}

/* Checks the options and fills in their defaults, but for the format. */
arn_status arn_solver_resolve_options(arn_solver *solver, const arn_solver_options *given);

/* Ends a call on all ranks. */
static inline arn_status arn_solver_conclude(const arn_solver *solver, arn_status status)
{
    return arn_split_conclude(solver->backend.split, status);
}

/* Checks a call's arguments, and readies the sides and the tile that it needs. `has_data` says
 * that none of its arrays is NULL, and `lends` that it hands the tile's `lent` to the caller. */
arn_status arn_solver_begin_call(arn_solver *solver, int flags, int known_flags, int columns,
                                 bool has_data, bool lends);

/* Stores A or A' and sets up its preconditioner, unless that is done. A comes first. */
arn_status arn_solver_prepare(arn_solver *solver, bool transposed);

/* Frees a side's preconditioner, which the next preparation sets up anew. */
void arn_side_release(arn_side *side);

/* Makes room for the widest tile that suits `columns` columns and the memory budget. */
arn_status arn_tile_reserve(arn_solver *solver, int columns, bool lends);

/* The width for a tile that starts with `remaining` columns to go, and how many it takes. */
int arn_tile_width(const arn_solver *solver, int remaining, int *count);

/* Copies `count` columns that lie end to end into b or x, and pads the tile with zeros. They are
 * multiplied by their scales and by `factor`. */
void arn_tile_put(arn_solver *solver, int width, int count, const double *columns, bool into_x,
                  double factor);

/* Copies x out, times `factor` and divided by the scales. */
void arn_tile_get(arn_solver *solver, int width, int count, double factor, double *columns);

/* Sets the scales to the powers of two that bring these columns near 1. */
void arn_tile_find_scales(arn_solver *solver, int count, const double *columns);

/* Clears the preconditioners' work, as operator.h asks. */
void arn_tile_clear_work(const arn_solver *solver, int width);

/* A power of two whose product with `size` is near 1; for zero or a NaN, 1. */
double arn_scale_for(double size);

#endif
