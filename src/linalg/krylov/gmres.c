/* Restarted GMRES (Saad and Schultz, 1986), and its flexible form (Saad, 1993), which keeps every
 * z_j = M^-1 v_j. Classical Gram-Schmidt takes two passes over the basis however long it is. Basis
 * vectors are stored as they come, with their norms kept aside. */
#include "linalg/krylov/method.h"

#include "linalg/krylov/gmres.kernels.h"

#define GMRES_STEP(run, sums, which, index)                                                    \
    ARN_KRYLOV_STEP(run, gmres_step, sums, .step = (which), .restart = (run)->krylov->restart, \
                    .j = (index))

static arn_krylov_needs plain_needs(int restart)
{
    return (arn_krylov_needs){restart + 2, GMRES_LIST(GMRES_H + restart, restart), restart + 1};
}

static arn_krylov_needs flexible_needs(int restart)
{
    arn_krylov_needs needs = plain_needs(restart);
    needs.vectors = 2 * restart + 1;
    return needs;
}

static const double *factors(const arn_krylov_run *run)
{
    return arn_krylov_scalar(run, GMRES_LIST(GMRES_FACTORS, run->krylov->restart));
}

static void extend_basis(const arn_krylov_run *run, int j, double *z_j)
{
    const arn_space *space = run->space;
    const double *v = arn_krylov_vector(run, 0), *v_j = arn_krylov_vector(run, j);
    double *next = arn_krylov_vector(run, j + 1);
    arn_krylov_precondition(run, run->system, v_j, z_j);
    arn_krylov_multiply(run, run->system, z_j, next, v_j);
    arn_space_total(space, 2, j);
    arn_vector_dots(space, j, v, next);
    arn_space_total(space, j, 0);
    ARN_KRYLOV_DECIDE(run, gmres_step, j + 2, .step = GMRES_PROJECT,
                      .restart = run->krylov->restart, .j = j);
    arn_vector_combine(space, j + 1, factors(run), v, next);
    GMRES_STEP(run, 1, GMRES_ROTATE, j);
}

/* Returns the number of directions. z_j goes to z + j z_stride. */
static int arnoldi(const arn_krylov_run *run, double *z, size_t z_stride)
{
    int count = 0;
    GMRES_STEP(run, 0, GMRES_START, 0);
    do {
        extend_basis(run, count, z + count * z_stride);
        count++;
    } while (arn_krylov_goes_on(run) && count < run->krylov->restart);
    return count;
}

/* x += M^-1 V y */
static void plain_cycle(const arn_krylov_run *run)
{
    double *v = arn_krylov_vector(run, 0), *z = arn_krylov_vector(run, run->krylov->restart + 1);
    const int count = arnoldi(run, z, 0);
    GMRES_STEP(run, 0, GMRES_SOLVE_ALONE, count);
    arn_vector_combine(run->space, count, factors(run), v, z);
    arn_krylov_precondition(run, run->system, z, v);
    arn_vector_add(run->space, 1, v, 1, run->x);
}

/* x += Z y */
static void flexible_cycle(const arn_krylov_run *run)
{
    double *z = arn_krylov_vector(run, run->krylov->restart + 1);
    const int count = arnoldi(run, z, run->space->length);
    GMRES_STEP(run, 0, GMRES_SOLVE_ADDED, count);
    arn_vector_combine(run->space, count, factors(run), z, run->x);
}

const arn_krylov_method arn_gmres = {plain_needs, plain_cycle, false};
const arn_krylov_method arn_fgmres = {flexible_needs, flexible_cycle, false};
