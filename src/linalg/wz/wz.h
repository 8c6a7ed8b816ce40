/* The library's side of the WZ solvers. docs/wz.md describes the methods. */
#ifndef ARN_LINALG_WZ_WZ_H
#define ARN_LINALG_WZ_WZ_H

#include "arenite/wz.h"
#include "backend/memory.h"
#include "backend/shares.h"
#include "linalg/wz/rows.h"

#include <float.h>

#define ARN_ROUNDING 0x1p-53

/* Rows that affect each other by less than this count as apart. */
#define ARN_APART 0x1p-60

/* Fill that has decayed this far is dropped, before it turns subnormal and slow. */
#define ARN_NEGLIGIBLE_FILL 0x1p-300

/* A row whose margin is a smaller share of its diagonal counts as having none. */
#define ARN_LEAST_STRICT_MARGIN 0x1p-44

typedef struct arn_wz_survey {
    arn_dominance dominance;
    int worst_row;
    double least_margin, least_diagonal;
    int loose_row; /* of a dominant matrix that may be singular: one with no chain to a margin */
} arn_wz_survey;

typedef struct arn_wz_algorithm {
    arn_status (*factor)(arn_wz *wz);

    /* b and x are apart. Each rank gets all of x. An iterative method adds to the results'
     * iterations, and changes their outcome if it fails. Nothing else is checked. */
    arn_status (*solve)(arn_wz *wz, int columns, const double *b, double *x,
                        arn_wz_result *results);
} arn_wz_algorithm;

extern const arn_wz_algorithm arn_wz_dense, arn_wz_tridiagonal, arn_wz_batch, arn_wz_banded,
    arn_wz_toeplitz, arn_wz_block, arn_wz_incomplete;

struct arn_wz {
    arn_arena own_arena; /* holds this struct, which outlasts the back end */
    arn_arena arena;
    arn_wz_matrix matrix;
    const arn_matrix *source; /* NULL if it came as arrays */
    arn_wz_options options;   /* with no choice left open, once it is factored */
    arn_backend backend;
    arn_wz_survey survey;

    bool is_for_one_solve; /* of one panel of columns, with no refinement */
    const arn_wz_algorithm *algorithm;
    void *factors;                        /* the algorithm's */
    double *copy, *residual, *correction; /* made when first needed */
};

/* Makes `*array` hold at least `count` numbers. New ones are zero. */
arn_status arn_wz_reserve(arn_wz *wz, double **array, size_t count);

/* Sets the matrix from the source, with the structure that the method needs. */
arn_status arn_wz_find_structure(arn_wz *wz, arn_wz_method method);

/* Replaces the matrix by a banded copy. */
arn_status arn_wz_convert_to_band(arn_wz *wz, int semibandwidth);

/* Fills in the survey. It refuses an entry that is not finite and an empty row, and warns of a
 * matrix that is not dominant. */
arn_status arn_wz_take_survey(arn_wz *wz);

/* Unless the survey proves that the matrix is regular, tries the factors on hard
 * right-hand sides. */
arn_status arn_wz_check_regular(arn_wz *wz);

/* Solves, refines where the method or the matrix calls for that, and judges each column. With
 * `reports`, every result gets its backward error and residual. b and x are apart. */
arn_status arn_wz_solve_checked(arn_wz *wz, int columns, const double *b, double *x, bool reports,
                                arn_wz_result *results);

/* Of the sum of |x|. A smaller one may have lost digits to underflow. */
static inline bool arn_is_sound_size(double size)
{
    return size >= 0x1p-900 && size <= DBL_MAX;
}

/* The backward error that a direct solve keeps to. */
static inline double arn_wz_bound(const arn_wz *wz)
{
    return (32.0 + wz->matrix.longest_row) * ARN_ROUNDING;
}

/* Solves a tridiagonal matrix with no survey, if it turns out to be strictly dominant and x to be
 * sound. Otherwise x holds nothing of use. */
arn_status arn_wz_try_tridiagonal(arn_wz *wz, const double *b, double *x, bool *is_solved);

/* A system in each lane for a batch of short ones or on a device, and otherwise partitions. */
const arn_wz_algorithm *arn_wz_choose_tridiagonal(const arn_wz *wz);

/* Ranks would have to agree on it, so they do not stop. */
static inline bool arn_wz_must_stop(const arn_wz *wz)
{
    return !wz->backend.split && wz->arena.context->must_stop;
}

static inline arn_status arn_wz_check_for_stop(const arn_wz *wz)
{
    return arn_wz_must_stop(wz) ? arn_check_for_stop(wz->arena.context) : ARN_OK;
}

#endif
