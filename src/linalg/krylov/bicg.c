/* BiCG (Fletcher, 1976), and QMR without look-ahead (Freund and Nachtigal, 1991). QMR's iterates
 * are weighted means of BiCG's (Zhou and Walker, 1994), so the two share one Lanczos process. */
#include "linalg/krylov/method.h"

#include "linalg/krylov/bicg.kernels.h"
#include "linalg/krylov/krylov.kernels.h"

enum {
    R,
    SHADOW_R,
    P,
    SHADOW_P,
    Q, /* holds z first */
    SHADOW_Q,
    BICG_VECTORS,
    D = BICG_VECTORS,
    S,
    QMR_VECTORS
};

static arn_krylov_needs bicg_needs(int restart)
{
    (void)restart;
    return (arn_krylov_needs){BICG_VECTORS, BICG_SCALARS, 2};
}

static arn_krylov_needs qmr_needs(int restart)
{
    (void)restart;
    return (arn_krylov_needs){QMR_VECTORS, BICG_SCALARS, 2};
}

/* Leaves p, q = A p and alpha, and moves the shadow residual on. */
static void lanczos_step(const arn_krylov_run *run, bool is_first)
{
    const arn_space *space = run->space;
    double *w[BICG_VECTORS];
    for (int k = 0; k < BICG_VECTORS; k++)
        w[k] = arn_krylov_vector(run, k);
    if (is_first)
        arn_vector_copy(space, w[R], w[SHADOW_R]);

    /* p = M^-1 r + beta p, and likewise in the shadow, with the transposes */
    arn_krylov_precondition(run, run->system, w[R], w[Q]);
    arn_krylov_precondition(run, run->transposed, w[SHADOW_R], w[SHADOW_Q]);
    arn_vector_dots(space, 1, w[Q], w[SHADOW_R]);
    ARN_KRYLOV_STEP(run, bicg_step, 1, .step = is_first ? BICG_FIRST_DIRECTION : BICG_DIRECTION);
    arn_vector_combine(space, 1, arn_krylov_scalar(run, BICG_P_FACTORS), w[Q], w[P]);
    arn_vector_combine(space, 1, arn_krylov_scalar(run, BICG_P_FACTORS), w[SHADOW_Q], w[SHADOW_P]);

    arn_krylov_multiply(run, run->transposed, w[SHADOW_P], w[SHADOW_Q], NULL);
    arn_krylov_multiply(run, run->system, w[P], w[Q], w[SHADOW_P]);
    ARN_KRYLOV_STEP(run, bicg_step, 2, .step = BICG_LENGTH);
    arn_vector_combine(space, 1, arn_krylov_scalar(run, BICG_R_FACTORS), w[SHADOW_Q], w[SHADOW_R]);
}

static void bicg_cycle(const arn_krylov_run *run)
{
    bool is_first = true;
    do {
        lanczos_step(run, is_first);
        ARN_LAUNCH_OVER(run->space, krylov_advance, .alpha = arn_krylov_scalar(run, BICG_ALPHA),
                        .p = arn_krylov_vector(run, P), .q = arn_krylov_vector(run, Q), .x = run->x,
                        .r = arn_krylov_vector(run, R), .partials = run->space->partials);
        ARN_KRYLOV_STEP(run, bicg_step, 1, .step = BICG_CHECK);
        is_first = false;
    } while (arn_krylov_goes_on(run));
}

static void qmr_cycle(const arn_krylov_run *run)
{
    const arn_space *space = run->space;
    double *r = arn_krylov_vector(run, R), *s = arn_krylov_vector(run, S);
    arn_vector_copy(space, r, s);
    bool is_first = true;
    do {
        lanczos_step(run, is_first);
        arn_vector_combine(space, 1, arn_krylov_scalar(run, BICG_R_FACTORS),
                           arn_krylov_vector(run, Q), r);
        ARN_KRYLOV_STEP(run, bicg_step, 1, .step = QMR_WEIGH);
        ARN_LAUNCH_OVER(space, qmr_smooth, .factors = arn_krylov_scalar(run, QMR_FACTORS),
                        .p = arn_krylov_vector(run, P), .r = r, .d = arn_krylov_vector(run, D),
                        .x = run->x, .s = s, .partials = space->partials);
        ARN_KRYLOV_STEP(run, bicg_step, 1, .step = BICG_CHECK);
        is_first = false;
    } while (arn_krylov_goes_on(run));
}

const arn_krylov_method arn_bicg = {bicg_needs, bicg_cycle, true};
const arn_krylov_method arn_qmr = {qmr_needs, qmr_cycle, true};
