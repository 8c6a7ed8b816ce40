/* BiCGSTAB (van der Vorst, 1992). Each product and update also yields the inner products that
 * follow it, so a step takes five passes over memory besides the preconditioner's. */
#include "linalg/krylov/method.h"

#include "linalg/krylov/bicgstab.kernels.h"

enum {
    R,
    V, /* follows R, so that one pass forms p from the two */
    SHADOW,
    P,
    P_HAT,
    S_HAT,
    T,
    VECTORS
};

static arn_krylov_needs needs(int restart)
{
    (void)restart;
    return (arn_krylov_needs){VECTORS, BICGSTAB_SCALARS, 2};
}

static void cycle(const arn_krylov_run *run)
{
    const arn_space *space = run->space;
    double *w[VECTORS];
    for (int k = 0; k < VECTORS; k++)
        w[k] = arn_krylov_vector(run, k);

    arn_vector_copy(space, w[R], w[SHADOW]);
    arn_vector_copy(space, w[R], w[P]);
    ARN_KRYLOV_STEP(run, bicgstab_step, 0, .step = BICGSTAB_START);
    for (;;) {
        /* v = A M^-1 p, and s = r - alpha v takes the place of r */
        arn_krylov_precondition(run, run->system, w[P], w[P_HAT]);
        arn_krylov_multiply(run, run->system, w[P_HAT], w[V], w[SHADOW]);
        ARN_KRYLOV_STEP(run, bicgstab_step, 2, .step = BICGSTAB_LENGTH);
        arn_vector_combine(space, 1, arn_krylov_scalar(run, BICGSTAB_S_FACTORS), w[V], w[R]);
        ARN_KRYLOV_STEP(run, bicgstab_step, 1, .step = BICGSTAB_HALF_WAY);
        if (!arn_krylov_goes_on(run)) {
            arn_vector_combine(space, 1, arn_krylov_scalar(run, BICGSTAB_X_FACTORS), w[P_HAT],
                               run->x);
            return;
        }

        /* t = A M^-1 s, and omega minimises |s - omega t| */
        arn_krylov_precondition(run, run->system, w[R], w[S_HAT]);
        arn_krylov_multiply(run, run->system, w[S_HAT], w[T], w[R]);
        ARN_KRYLOV_STEP(run, bicgstab_step, 2, .step = BICGSTAB_STABILISE);
        ARN_LAUNCH_OVER(space, bicgstab_finish, .scalars = run->krylov->scalars, .p_hat = w[P_HAT],
                        .s_hat = w[S_HAT], .t = w[T], .shadow = w[SHADOW], .x = run->x, .r = w[R],
                        .partials = space->partials);
        ARN_KRYLOV_STEP(run, bicgstab_step, 2, .step = BICGSTAB_DIRECTION);
        if (!arn_krylov_goes_on(run))
            return;
        arn_vector_combine(space, 2, arn_krylov_scalar(run, BICGSTAB_P_FACTORS), w[R], w[P]);
    }
}

const arn_krylov_method arn_bicgstab = {needs, cycle, false};
