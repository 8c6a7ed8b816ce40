/* What all methods share: starting, restarting on the true residual, and the verdict. */
#include "linalg/krylov/krylov.h"

#include <math.h>

/* r = b - A x */
static void measure_residual(arn_krylov_state *state, const double *b)
{
    double unused[2];
    state->system->multiply(state->system->self, state->x, state->work, b, unused);
    state->norm = arn_vector_add(state->system->space, 1, b, -1, state->work);
}

/* Scales the guess to the smallest residual along it, so that a poor guess does no harm. */
static void start_from_guess(arn_krylov_state *state, const double *b)
{
    const arn_space *space = state->system->space;
    double dots[2];
    state->system->multiply(state->system->self, state->x, state->work, b, dots);
    const double scale = dots[1] > 0 ? dots[0] / dots[1] : 0;
    arn_vector_combine(space, 0, NULL, NULL, scale, state->x);
    state->norm = arn_vector_add(space, 1, b, -scale, state->work);
}

static arn_krylov_outcome judge(const arn_krylov_state *state)
{
    if (!isfinite(state->norm))
        return ARN_KRYLOV_NOT_FINITE;
    if (state->norm <= state->target)
        return ARN_KRYLOV_CONVERGED;
    return state->broke_down ? ARN_KRYLOV_BREAKDOWN : ARN_KRYLOV_OUT_OF_ITERATIONS;
}

arn_krylov_result arn_krylov_solve(const arn_krylov_method *method, const arn_linear_system *system,
                                   const arn_krylov_goal *goal, const double *b, double *x,
                                   double *work)
{
    const double b_norm = arn_vector_add(system->space, 1, b, 0, work);
    arn_krylov_state state = {
        .system = system,
        .work = work,
        .x = x,
        .norm = b_norm,
        .target = goal->reduction * b_norm,
        .max_iterations = goal->max_iterations,
    };
    if (goal->has_guess)
        start_from_guess(&state, b);
    else
        arn_vector_zero(system->space, x);
    const double first_norm = state.norm;

    while (arn_krylov_goes_on(&state)) {
        const double norm_before = state.norm;
        state.broke_down = false;
        method->cycle(&state);
        if (!isfinite(state.norm) || (state.norm <= state.target && !goal->confirms))
            break;
        measure_residual(&state, b);
        if (state.broke_down && !(state.norm < norm_before))
            break;
    }

    const double scale = b_norm > 0 ? b_norm : 1;
    return (arn_krylov_result){judge(&state), state.iterations, first_norm / scale,
                               state.norm / scale};
}
