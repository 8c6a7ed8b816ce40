/* Block ILU and CPR. Both work in single precision. */
#include "lattice.h"
#include "linalg/precond/cpr.h"

#include <math.h>

/* A chain has no fill, so M = A, and the guess makes no difference. */
static void ilu_is_exact_on_a_chain(void **state)
{
    scratch *work = *state;
    const problem *p = flood_problem(work, (lattice){{37, 1, 1}, .storage = 0.5});
    arn_ilu ilu;
    assert_ok(work->context,
              arn_ilu_create(&work->arena, &p->backend, &p->pattern, ARN_ILU_PIVOTS, false, &ilu));
    arn_ilu_factor(&ilu, &p->matrix);

    const double *x = random_vector(work, p, 1), *b = plain_product(work, p, false, x);
    double *z = zero_vector(work, p);
    double *vectors = zero_vector(work, p);
    arn_ilu_apply(&ilu, 1, vectors, b, NULL, z);
    assert_near(relative_distance(p, z, x), 0, 1e-5);

    const double *other = random_vector(work, p, 2);
    float *guess = ARN_NEW(&work->arena, float, p->pattern.order.nodes);
    for (int node = 0; node < p->pattern.order.nodes; node++)
        guess[node] = (float)other[node];
    arn_ilu_apply(&ilu, 1, vectors, b, guess, z);
    assert_near(relative_distance(p, z, x), 0, 1e-5);
}

/* <M r, s> = <r, M' s>, on the scale |M r| |s| / sqrt(n) of such a product of random vectors. */
static void check_transpose_identity(scratch *work, lattice box)
{
    const problem *p = flood_problem(work, box);
    arn_sliced transposed;
    assert_ok(work->context,
              arn_sliced_create(&work->arena, &p->backend, &p->pattern, &transposed));
    arn_sliced_transpose(&p->backend, &p->matrix, &transposed);
    const double *r = random_vector(work, p, 1), *s = random_vector(work, p, 2);
    double *of_r = zero_vector(work, p), *of_s = zero_vector(work, p);

    arn_cpr cpr;
    assert_ok(work->context, arn_cpr_create(&work->arena, &p->backend, &p->pattern, false, &cpr));
    assert_ok(work->context, arn_cpr_setup(&cpr, &p->matrix, p->weights, false, ARN_AMG_REBUILD));
    const arn_preconditioner inverse = arn_cpr_preconditioner(&cpr);
    inverse.apply(&cpr, &p->space, work_for(work, inverse), r, of_r);
    assert_ok(work->context, arn_cpr_setup(&cpr, &transposed, p->weights, true, ARN_AMG_NUMBERS));
    inverse.apply(&cpr, &p->space, work_for(work, inverse), s, of_s);
    arn_cpr_release(&cpr);

    const double scale =
        sqrt(plain_dot(p, of_r, of_r) * plain_dot(p, s, s) / (double)p->space.length);
    assert_near((plain_dot(p, of_r, s) - plain_dot(p, r, of_s)) / scale, 0, 2e-5);
}

static void transposed_cpr_is_the_transpose(void **state)
{
    check_transpose_identity(*state, (lattice){{5, 3, 2}, .hubs = 1, .storage = 0.01});
    check_transpose_identity(*state, (lattice){{23, 17, 9}, .hubs = 4, .storage = 0.01, .jump = 1});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(ilu_is_exact_on_a_chain),
        SCRATCH_TEST(transposed_cpr_is_the_transpose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
