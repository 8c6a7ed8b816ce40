/* WZ solvers for diagonally dominant systems. They eliminate from both ends at once, and do not
 * pivot across blocks. Indices count from 0. */
#ifndef ARENITE_WZ_H
#define ARENITE_WZ_H

#include "arenite/solver.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum arn_wz_method {
    ARN_WZ_DENSE,
    ARN_WZ_TRIDIAGONAL, /* one system, or a batch */
    ARN_WZ_BANDED,
    ARN_WZ_TOEPLITZ,  /* block tridiagonal, with the same blocks in every row; direct */
    ARN_WZ_BLOCK,     /* block tridiagonal; iterative */
    ARN_WZ_INCOMPLETE /* sparse: BiCGSTAB, preconditioned by incomplete factors */
} arn_wz_method;

/* "wz", "wz-tridiagonal" and so on, as on the command line, and NULL beyond the last. */
const char *arn_wz_method_name(arn_wz_method method);

/* A matrix as plain arrays. With n = order, w = semibandwidth and q = block_size:
 *
 *   DENSE        entry (i, j) is values[i n + j]
 *   BANDED       entry (i, j) is values[i (2 w + 1) + w + j - i], for |i - j| <= w
 *   TRIDIAGONAL  row i has lower[i], diagonal[i] and upper[i]. A batch has its `systems` end
 *                to end, and so has each column of b and x
 *   BLOCK        likewise, but each of these is a block of q x q, by rows; q divides n
 *   TOEPLITZ     the same, with only one block in each array
 *
 * Places that fall outside the matrix must exist, and may hold anything. Start from
 * ARN_WZ_ARRAYS_INIT; members that a method does not name are not read. */
typedef struct arn_wz_arrays {
    size_t size;
    arn_wz_method method;
    int order;
    int systems; /* 0 means 1 */
    int semibandwidth, block_size;
    const double *values;
    const double *lower, *diagonal, *upper;
} arn_wz_arrays;

#define ARN_WZ_ARRAYS_INIT ((arn_wz_arrays){.size = sizeof(arn_wz_arrays)})

/* Start from ARN_WZ_OPTIONS_INIT. A member left at zero takes its default. */
typedef struct arn_wz_options {
    size_t size;
    int threads; /* default: every processor that the process may use, unless the matrix is tiny */

    /* Lowered until each is long enough. Given this, results do not depend on the threads. */
    int partitions;

    /* Shares the partitions among the ranks that the context has joined. All of them then make the
     * same calls, with the whole matrix and whole vectors, and all get the whole results. */
    bool across_ranks;

    arn_device_kind device; /* for TRIDIAGONAL, where a system is a thread's, and INCOMPLETE */
    int device_index;

    int block_size;     /* for arn_wz_factor_matrix; default: the smallest that fits */
    int max_iterations; /* of BLOCK and INCOMPLETE; default 5000 */

    /* Of INCOMPLETE, as in arn_solver_options. */
    int fill;
    double tolerance, drop_tolerance;
} arn_wz_options;

#define ARN_WZ_OPTIONS_INIT ((arn_wz_options){.size = sizeof(arn_wz_options)})

typedef struct arn_wz arn_wz;

/* Factors a matrix. `options` may be NULL. The arrays are not copied: they and the context must
 * outlive the factors, unchanged. A singular matrix is ARN_BAD_INPUT. One that is not dominant gets
 * a warning, and is ARN_NO_CONVERGENCE if the method cannot cope with it. */
arn_status arn_wz_factor(arn_context *context, const arn_wz_arrays *arrays,
                         const arn_wz_options *options, arn_wz **factors);

/* The same, but it finds the structure that the method needs, or else fails with ARN_BAD_INPUT and
 * the first entry out of place. Stored zeros do not count. The matrix must outlive the factors. */
arn_status arn_wz_factor_matrix(arn_context *context, const arn_matrix *matrix,
                                arn_wz_method method, const arn_wz_options *options,
                                arn_wz **factors);

/* Accepts NULL. */
void arn_wz_destroy(arn_wz *factors);

typedef struct arn_wz_result {
    arn_outcome outcome;
    int iterations;        /* sweeps of BLOCK, or whole steps of BiCGSTAB; otherwise 0 */
    int refinements;       /* corrections from the residual */
    double residual;       /* |b - A x| / |b|, in the 2-norm */
    double backward_error; /* |b - A x| / (|A| |x| + |b|), in the infinity norm; a batch's worst */
} arn_wz_result;

/* Solves A x = b for `columns` columns that lie end to end. x may be b, at the price of a copy.
 * `results` has a place for each column, or is NULL, which saves a product in extended precision.
 * If a column fails, the status is ARN_NO_CONVERGENCE, and x and `results` are still filled in. */
arn_status arn_wz_solve(arn_wz *factors, int columns, const double *b, double *x,
                        arn_wz_result *results);

/* Factors, solves and forgets. Tridiagonal and banded systems take less time and memory so. */
arn_status arn_wz_solve_once(arn_context *context, const arn_wz_arrays *arrays,
                             const arn_wz_options *options, int columns, const double *b, double *x,
                             arn_wz_result *results);

typedef enum arn_dominance {
    ARN_NOT_DOMINANT,
    ARN_DOMINANT_BY_COLUMNS, /* and not by rows */
    ARN_WEAKLY_DOMINANT,     /* by rows, of which some have no margin */
    ARN_STRICTLY_DOMINANT
} arn_dominance;

/* Start from ARN_WZ_INFO_INIT. */
typedef struct arn_wz_info {
    size_t size;
    arn_wz_method method; /* BANDED if TOEPLITZ has had to give way to it */
    int order, systems, semibandwidth, block_size; /* 0 where the method has none */
    int partitions, threads;
    arn_dominance dominance;
    int worst_row;
    double least_margin; /* 1 - (sum of that row's other magnitudes) / |diagonal| */
} arn_wz_info;

#define ARN_WZ_INFO_INIT ((arn_wz_info){.size = sizeof(arn_wz_info)})

/* Tells how the matrix was factored, and how dominant it is. */
void arn_wz_describe(const arn_wz *factors, arn_wz_info *info);

/* Fills in A = W Z for DENSE, each n x n by rows. Either may be NULL. Rows k and n - 1 - k of Z,
 * and those columns of W, are zero outside k to n - 1 - k. Where they cross, W is the identity.
 * The factors of any other method are ARN_BAD_INPUT. */
arn_status arn_wz_dense_factors(const arn_wz *factors, double *w, double *z);

#ifdef __cplusplus
}
#endif

#endif
