/* Conjugate gradients (Hestenes and Stiefel, 1952). The matrix and the preconditioner may both be
 * negative definite. */
#include "linalg/krylov/method.h"

#include "linalg/krylov/cg.kernels.h"
#include "linalg/krylov/krylov.kernels.h"

enum {
    R,
    Q, /* follows R, so that one launch takes both products with z */
    Z,
    P,
    VECTORS
};

static arn_krylov_needs needs(int restart)
{
    (void)restart;
    return (arn_krylov_needs){VECTORS, CG_SCALARS, 2};
}

static void cycle(const arn_krylov_run *run)
{
    const arn_space *space = run->space;
    double *r = arn_krylov_vector(run, R), *q = arn_krylov_vector(run, Q);
    double *z = arn_krylov_vector(run, Z), *p = arn_krylov_vector(run, P);
    bool is_first = true;
    do {
        /* p = M^-1 r + beta p */
        const int sums = is_first ? 1 : 2;
        arn_krylov_precondition(run, run->system, r, z);
        arn_vector_dots(space, sums, r, z);
        ARN_KRYLOV_STEP(run, cg_step, sums, .step = is_first ? CG_FIRST_DIRECTION : CG_DIRECTION);
        arn_vector_combine(space, 1, arn_krylov_scalar(run, CG_P_FACTORS), z, p);

        /* q = A p, and alpha = r . z / p . q */
        arn_krylov_multiply(run, run->system, p, q, p);
        ARN_KRYLOV_STEP(run, cg_step, 2, .step = CG_LENGTH);
        ARN_LAUNCH_OVER(space, krylov_advance, .alpha = arn_krylov_scalar(run, CG_ALPHA), .p = p,
                        .q = q, .x = run->x, .r = r, .partials = space->partials);
        ARN_KRYLOV_STEP(run, cg_step, 1, .step = CG_CHECK);
        is_first = false;
    } while (arn_krylov_goes_on(run));
}

const arn_krylov_method arn_cg = {needs, cycle, false};
