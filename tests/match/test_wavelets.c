#include "match/methods/basis.h"
#include "match/twin.h"

#include <math.h>

/* Sets the number of places that are no gaps. */
static arn_wavelets transform_of(scratch *work, arn_wavelet_kind kind, const int shape[3],
                                 double gap_share, int *count)
{
    const int size = shape[0] * shape[1] * shape[2];
    int *places = ARN_NEW(&work->arena, int, size);
    uint64_t seed = 5;
    *count = 0;
    for (int k = 0; k < size; k++)
        places[k] = k > 0 && fabs(next_random(&seed)) < gap_share ? -1 : (*count)++;
    arn_wavelets wavelets = {0};
    assert_ok(work->context, arn_wavelets_add(&work->arena, &wavelets, kind, shape, places, 0));
    return wavelets;
}

static int count_nonzero(int count, const double *values)
{
    int nonzero = 0;
    for (int k = 0; k < count; k++)
        nonzero += !(fabs(values[k]) < 1e-10);
    return nonzero;
}

static void check_box(scratch *work, arn_wavelet_kind kind, const int shape[3], double gap_share)
{
    int count;
    const arn_wavelets wavelets = transform_of(work, kind, shape, gap_share, &count);
    double *values = random_vector(work, count, 1, 1), *original = random_vector(work, count, 1, 1);
    arn_to_wavelets(&wavelets, values);
    assert_near(dot(count, values, values) / dot(count, original, original), 1, 1e-13);
    arn_from_wavelets(&wavelets, values);
    for (int k = 0; k < count; k++) {
        assert_near(values[k], original[k], 1e-13);
        values[k] = 3;
    }
    arn_to_wavelets(&wavelets, values);
    assert_int_equal(count_nonzero(count, values), 1);
}

static void any_box_with_gaps_is_orthogonal_and_keeps_a_constant_whole(void **state)
{
    static const int SHAPES[][3] = {{1, 1, 1}, {2, 1, 1},  {13, 1, 1}, {1, 7, 2},
                                    {8, 8, 8}, {11, 6, 3}, {3, 17, 5}};
    for (int k = 0; k < ARN_COUNT_OF(SHAPES); k++)
        for (arn_wavelet_kind kind = ARN_HAAR; kind <= ARN_DAUBECHIES; kind++) {
            check_box(*state, kind, SHAPES[k], 0);
            check_box(*state, kind, SHAPES[k], 0.4);
        }
}

static void haar_takes_sums_and_differences(void **state)
{
    int count;
    const arn_wavelets wavelets = transform_of(*state, ARN_HAAR, (int[]){4, 1, 1}, 0, &count);
    double values[] = {1, 3, 4, 8};
    const double expected[] = {8, sqrt(2), 4, 2 * sqrt(2)};
    arn_to_wavelets(&wavelets, values);
    for (int k = 0; k < 4; k++)
        assert_near(values[k], expected[k], 1e-14);
}

/* Daubechies, Ten Lectures on Wavelets, table 6.1, for N = 2. */
static void the_finest_daubechies_wavelet_has_the_published_taps(void **state)
{
    static const double TAPS[] = {-0.4829629131445341, 0.8365163037378077, -0.2241438680420134,
                                  -0.1294095225512603};
    int count;
    const arn_wavelets wavelets =
        transform_of(*state, ARN_DAUBECHIES, (int[]){16, 1, 1}, 0, &count);
    double values[16] = {[7] = -1};
    arn_from_wavelets(&wavelets, values);
    assert_int_equal(count_nonzero(16, values), 4);
    for (int k = 0; k < 4; k++)
        assert_near(values[5 + k], TAPS[k], 1e-15);
}

static void a_basis_is_orthonormal_and_holds_its_guide(void **state)
{
    enum {
        SIZE = 30,
        COUNT = 7
    };
    scratch *work = *state;
    arn_observation items[SIZE] = {{0}};
    for (int k = 0; k < SIZE; k++)
        items[k].vector = k % 4;
    const arn_observations observations = {.count = SIZE, .items = items, .vector_count = 4};
    arn_basis basis;
    assert_ok(work->context,
              arn_basis_of_data(&work->arena, &observations, ARN_DAUBECHIES, COUNT, &basis));
    const double *guide = random_vector(work, SIZE, 2, 1),
                 *given = random_vector(work, COUNT, 3, 1);
    double whole[SIZE], reduced[COUNT];
    arn_basis_choose(&basis, random_vector(work, SIZE, 1, 1));
    arn_basis_choose(&basis, guide);

    arn_basis_expand(&basis, given, whole);
    arn_basis_reduce(&basis, whole, reduced);
    for (int k = 0; k < COUNT; k++)
        assert_near(reduced[k], given[k], 1e-14);
    arn_basis_reduce(&basis, guide, reduced);
    arn_basis_expand(&basis, reduced, whole);
    for (int k = 0; k < SIZE; k++)
        assert_near(whole[k], guide[k], 1e-14);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(any_box_with_gaps_is_orthogonal_and_keeps_a_constant_whole),
        SCRATCH_TEST(haar_takes_sums_and_differences),
        SCRATCH_TEST(the_finest_daubechies_wavelet_has_the_published_taps),
        SCRATCH_TEST(a_basis_is_orthonormal_and_holds_its_guide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
