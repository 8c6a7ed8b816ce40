/* x += M^-1 r, which makes a multigrid cycle a solver of its own. It restarts as often as GMRES, so
 * that a lack of progress is noticed. */
#include "linalg/krylov/method.h"

#include "linalg/krylov/krylov.kernels.h"

enum {
    R,
    Z,
    Q,
    VECTORS
};

static arn_krylov_needs needs(int restart)
{
    (void)restart;
    return (arn_krylov_needs){VECTORS, RICHARDSON_SCALARS, 2};
}

static void cycle(const arn_krylov_run *run)
{
    double *r = arn_krylov_vector(run, R), *z = arn_krylov_vector(run, Z),
           *q = arn_krylov_vector(run, Q);
    int count = 0;
    ARN_KRYLOV_STEP(run, richardson_step, 0, .step = RICHARDSON_START);
    do {
        arn_krylov_precondition(run, run->system, r, z);
        arn_krylov_multiply(run, run->system, z, q, NULL);
        ARN_LAUNCH_OVER(run->space, krylov_advance,
                        .alpha = arn_krylov_scalar(run, RICHARDSON_ALPHA), .p = z, .q = q,
                        .x = run->x, .r = r, .partials = run->space->partials);
        ARN_KRYLOV_STEP(run, richardson_step, 1, .step = RICHARDSON_CHECK);
    } while (arn_krylov_goes_on(run) && ++count < run->krylov->restart);
}

const arn_krylov_method arn_richardson = {needs, cycle, false};
