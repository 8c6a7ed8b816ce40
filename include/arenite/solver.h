/* Iterative solvers for sparse linear systems. */
#ifndef ARENITE_SOLVER_H
#define ARENITE_SOLVER_H

#include "arenite/device.h"
#include "arenite/matrix.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum arn_method {
    ARN_METHOD_AUTO, /* BiCGSTAB */
    ARN_METHOD_CG,   /* for a symmetric, definite matrix */
    ARN_METHOD_BICG,
    ARN_METHOD_BICGSTAB,
    ARN_METHOD_QMR,
    ARN_METHOD_GMRES,     /* restarted */
    ARN_METHOD_FGMRES,    /* restarted and flexible */
    ARN_METHOD_RICHARDSON /* the preconditioner alone, as a solver */
} arn_method;

typedef enum arn_precond {
    ARN_PRECOND_AUTO, /* AMG for CG, and otherwise ILU; with a grid, SMG, or CPR for blocks */
    ARN_PRECOND_NONE,
    ARN_PRECOND_JACOBI,
    ARN_PRECOND_BLOCK_JACOBI, /* inverts the matrix's diagonal blocks */
    ARN_PRECOND_ILU,          /* ILU(0) on the matrix's blocks */
    ARN_PRECOND_AMG,          /* a symmetric V-cycle; takes no notice of blocks */
    ARN_PRECOND_CPR,          /* for blocks whose first unknown is a pressure; not for CG */
    ARN_PRECOND_SMG,          /* semicoarsening multigrid, for seven points on `grid` */
    ARN_PRECOND_IWZ           /* incomplete WZ, with fill; on the host, and in double precision */
} arn_precond;

/* Of the preconditioner alone. Products, residuals and solutions are always double. */
typedef enum arn_precision {
    /* Single for CG, BiCGSTAB, flexible GMRES and Richardson, which tolerate its noise, and double
     * from the first solve that fails in single. Double for the other methods. */
    ARN_PRECISION_AUTO,
    ARN_PRECISION_SINGLE,
    ARN_PRECISION_DOUBLE
} arn_precision;

typedef enum arn_outcome {
    ARN_CONVERGED, /* confirmed on b - A x itself */
    ARN_OUT_OF_ITERATIONS,
    ARN_BREAKDOWN,  /* the method had to divide by zero, and restarts did not help */
    ARN_STAGNATION, /* restarts no longer reduce the residual */
    ARN_NOT_FINITE  /* a NaN or an overflow appeared, or all of x underflowed */
} arn_outcome;

/* The names that the command line uses, such as "bicgstab" and "block-jacobi", and NULL beyond the
 * last value. An outcome's name is a phrase, such as "out of iterations". */
const char *arn_method_name(arn_method method);
const char *arn_precond_name(arn_precond precond);
const char *arn_precision_name(arn_precision precision);
const char *arn_outcome_name(arn_outcome outcome);

/* Receives a column's relative residual at the start and after each of its iterations. */
typedef void arn_monitor_function(void *user, int column, int iteration, double residual);

/* Start from ARN_SOLVER_OPTIONS_INIT. A member left at zero takes its default. */
typedef struct arn_solver_options {
    size_t size;
    arn_method method;
    arn_precond precond;
    arn_format format;
    arn_precision precision;

    double tolerance;   /* stop at |b - A x| <= tolerance |b|; default 1e-8 */
    int max_iterations; /* uses of the preconditioner: a BiCGSTAB step is two; default 10000 */
    int restart;        /* of GMRES; default 30 */

    arn_device_kind device;
    int device_index; /* as arn_describe_devices lists them */
    int threads; /* default: every processor that the process may use, unless the matrix is tiny */

    /* Bytes for the solver: its matrices, its vectors and the tile that it lends to the caller.
     * It sets the number of columns in a tile. Default: 2 GB beyond the needs of one column. */
    size_t memory_budget;

    arn_monitor_function *monitor;
    void *monitor_user;

    /* Cells along x, y and z, numbered with x fastest. SMG needs it, and has a row for each. Given
     * to CPR, it makes SMG the pressure stage; blocks after the cells', such as wells', are
     * allowed. */
    int grid[3];

    /* Splits the rows among the ranks that the context has joined. All of them then make the same
     * calls, with the whole matrix and whole vectors, and all get the whole results. */
    bool across_ranks;

    /* Of incomplete WZ. */
    double drop_tolerance; /* relative to a row's largest magnitude; default 1e-4 */
    int fill;              /* entries that a row keeps in each factor; default 20 */
    int partitions;        /* default: 2, and more from 100,000 rows on or for the ranks */
} arn_solver_options;

#define ARN_SOLVER_OPTIONS_INIT ((arn_solver_options){.size = sizeof(arn_solver_options)})

typedef struct arn_solver arn_solver;

/* Stores the matrix on the device and sets up the preconditioner. `options` may be NULL. The
 * matrix and the context must outlive the solver, whose calls leave their messages there. */
arn_status arn_solver_create(arn_context *context, const arn_matrix *matrix,
                             const arn_solver_options *options, arn_solver **solver);

/* Accepts NULL. */
void arn_solver_destroy(arn_solver *solver);

/* Fills in the options in force, with every default and automatic choice resolved. `options` must
 * start from ARN_SOLVER_OPTIONS_INIT. */
void arn_solver_get_options(const arn_solver *solver, arn_solver_options *options);

/* Flags, to be combined with |. */
enum {
    ARN_TRANSPOSED = 1, /* use A' and the transposed preconditioner, set up on first use */
    ARN_FROM_GUESS = 2  /* x holds a first guess */
};

typedef struct arn_solve_result {
    arn_outcome outcome;
    int iterations;
    double residual; /* |b - A x| / |b|, of the x that is returned */
} arn_solve_result;

/* Solves A x = b for `columns` columns that lie end to end. Each converges on its own and has its
 * place in `results`, which may be NULL. If any does not converge, the status is
 * ARN_NO_CONVERGENCE, and x and `results` are still filled in. */
arn_status arn_solver_solve(arn_solver *solver, int flags, int columns, const double *b, double *x,
                            arn_solve_result *results);

/* For more columns than memory holds. The solver lends a tile of `count` columns, end to end, which
 * stand for those from `first` on; b starts as zero. The functions must not call the solver. A
 * status other than ARN_OK stops the solve and is passed on. */
typedef arn_status arn_supply_function(void *user, int first, int count, double *b);
typedef arn_status arn_take_function(void *user, int first, int count, const double *x,
                                     const arn_solve_result *results);

/* As arn_solver_solve, but without ARN_FROM_GUESS. */
arn_status arn_solver_solve_tiles(arn_solver *solver, int flags, int columns,
                                  arn_supply_function *supply, arn_take_function *take, void *user);

/* y = A x and z = M^-1 r, in the solver's format and on its device. The only flag is
 * ARN_TRANSPOSED. */
arn_status arn_solver_multiply(arn_solver *solver, int flags, int columns, const double *x,
                               double *y);
arn_status arn_solver_precondition(arn_solver *solver, int flags, int columns, const double *r,
                                   double *z);

#ifdef __cplusplus
}
#endif

#endif
