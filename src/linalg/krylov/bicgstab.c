/* BiCGSTAB (van der Vorst, 1992). Each product and update also yields the inner products that
 * follow it, so a step takes five passes over memory besides the preconditioner's. */
#include "linalg/krylov/krylov.h"

#include "linalg/vector.kernels.h"

#include <math.h>

enum {
    R,
    V, /* follows R, so that one pass forms p from the two */
    SHADOW,
    P,
    P_HAT,
    S_HAT,
    T,
    WORK_VECTORS
};

static void cycle(arn_krylov_state *state)
{
    const arn_linear_system *system = state->system;
    const arn_space *space = system->space;
    double *w[WORK_VECTORS];
    for (int k = 0; k < WORK_VECTORS; k++)
        w[k] = state->work + k * space->length;

    arn_vector_copy(space, 1, w[R], w[SHADOW]);
    arn_vector_copy(space, 1, w[R], w[P]);
    double rho = state->norm * state->norm, dots[2];
    for (;;) {
        /* v = A M^-1 p, and s = r - alpha v takes the place of r */
        system->precondition(system->self, w[P], w[P_HAT]);
        system->multiply(system->self, w[P_HAT], w[V], w[SHADOW], dots);
        state->iterations++;
        state->broke_down = dots[0] == 0;
        if (state->broke_down)
            return;
        const double alpha = rho / dots[0];
        state->norm = arn_vector_add(space, -alpha, w[V], 1, w[R]);
        if (!arn_krylov_goes_on(state)) {
            arn_vector_add(space, alpha, w[P_HAT], 1, state->x);
            return;
        }

        /* t = A M^-1 s, and omega minimises |s - omega t| */
        system->precondition(system->self, w[R], w[S_HAT]);
        system->multiply(system->self, w[S_HAT], w[T], w[R], dots);
        state->iterations++;
        const double omega = dots[1] > 0 ? dots[0] / dots[1] : 0;
        ARN_LAUNCH(space->backend, bicgstab_finish, ARN_CHUNKS(space->slices),
                   ARN_SPACE_VALUES(space), .alpha = alpha, .omega = omega, .p_hat = w[P_HAT],
                   .s_hat = w[S_HAT], .t = w[T], .shadow = w[SHADOW], .x = state->x, .r = w[R],
                   .partials = space->partials);
        state->norm = sqrt(arn_space_sum(space, 2, 0));
        const double next_rho = arn_space_sum(space, 2, 1);
        state->broke_down = omega == 0 || next_rho == 0;
        if (state->broke_down || !arn_krylov_goes_on(state))
            return;

        /* p = r + beta (p - omega v) */
        const double beta = (next_rho / rho) * (alpha / omega);
        arn_vector_combine(space, 2, (double[]){1, -beta * omega}, w[R], beta, w[P]);
        rho = next_rho;
    }
}

const arn_krylov_method arn_bicgstab = {WORK_VECTORS, cycle};
