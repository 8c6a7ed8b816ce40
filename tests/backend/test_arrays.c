/* Memory, launches and sums, on any back end. Usage: test_backend_arrays cpu|opencl|cuda */
#include "rig.h"

#include <math.h>

static const int WIDTHS[] = {1, ARN_PANEL, 3 * ARN_PANEL};

static int width_count(void)
{
    return tested_kind == ARN_DEVICE_CPU ? 2 : 3; /* the host's tiles are one panel wide */
}

static arn_space make_space(rig *r, int slices, int components, int width, int sums)
{
    arn_space space;
    assert_ok(r->context,
              arn_space_create(&r->arena, &r->backend, slices, components, width, sums, &space));
    return space;
}

static void new_arrays_are_zero(void **state)
{
    rig *r = *state;
    const size_t counts[] = {1, 511, 512, 513, 10007};
    for (int round = 0; round < 2; round++) { /* the second gets used memory */
        for (int k = 0; k < ARN_COUNT_OF(counts); k++) {
            double *array = ARN_NEW_ON(&r->arena, &r->backend, double, counts[k]);
            const double *found = copy_to_host(r, array, counts[k]);
            for (size_t i = 0; i < counts[k]; i++)
                assert_near(found[i], 0, 0);
            arn_backend_upload(&r->backend, array, whole_numbers(r, counts[k], 1),
                               counts[k] * sizeof *array);
        }
        arn_arena_release(&r->arena);
    }
    assert_non_null(ARN_NEW_ON(&r->arena, &r->backend, double, 0));
}

static void copies_and_clears_keep_to_their_bytes(void **state)
{
    enum {
        SIZE = 203
    };
    rig *r = *state;
    unsigned char expected[SIZE], found[SIZE];
    for (int i = 0; i < SIZE; i++)
        expected[i] = (unsigned char)(i + 1);
    unsigned char *array = ARN_NEW_ON(&r->arena, &r->backend, unsigned char, SIZE);
    arn_backend_upload(&r->backend, array + 7, expected + 7, SIZE - 7);
    arn_backend_upload(&r->backend, array, expected, 7);

    const int ranges[][2] = {{3, 5}, {16, 48}, {56, 64}, {80, 99}, {SIZE - 1, SIZE}};
    for (int k = 0; k < ARN_COUNT_OF(ranges); k++) {
        arn_backend_clear(&r->backend, array + ranges[k][0], ranges[k][1] - ranges[k][0]);
        for (int i = ranges[k][0]; i < ranges[k][1]; i++)
            expected[i] = 0;
    }
    arn_backend_download(&r->backend, found + 101, array + 101, SIZE - 101);
    arn_backend_download(&r->backend, found, array, 101);
    assert_ok(r->context, arn_backend_status(&r->backend));
    assert_memory_equal(found, expected, SIZE);
}

/* y = 3 y + 2 x, for vectors that lie within one array. */
static void kernels_take_offset_arrays(void **state)
{
    rig *r = *state;
    for (int w = 0; w < width_count(); w++) {
        const arn_space space = make_space(r, ARN_CHUNK + 1, 1, WIDTHS[w], 1);
        const size_t x = 3, y = space.length + 10, count = y + space.length + 5;
        const double *before = whole_numbers(r, count, 1);
        double *array = copy_to_device(r, before, count);
        arn_vector_add(&space, 2, array + x, 3, array + y);
        const double *after = copy_to_host(r, array, count);
        for (size_t i = 0; i < count; i++) {
            const bool is_in_y = i >= y && i < y + space.length;
            assert_near(after[i], is_in_y ? 3 * before[i] + 2 * before[i - y + x] : before[i], 0);
        }
    }
}

static void unread_arrays_may_be_null_or_empty(void **state)
{
    rig *r = *state;
    const arn_space space = make_space(r, 3, 1, 1, 1);
    const double *before = whole_numbers(r, space.length, 1);
    double *y = copy_to_device(r, before, space.length);
    arn_vector_add(&space, 0, NULL, 2, y);
    arn_vector_add(&space, 0, y + space.length, 3, y);
    const double *after = copy_to_host(r, y, space.length);
    for (size_t i = 0; i < space.length; i++)
        assert_near(after[i], 6 * before[i], 0);
}

static void check_dots(rig *r, int slices, int components, int width)
{
    enum {
        COUNT = 3
    };
    const arn_space space = make_space(r, slices, components, width, COUNT);
    const double *basis = whole_numbers(r, COUNT * space.length, 1);
    const double *x = whole_numbers(r, space.length, 2);
    arn_vector_dots(&space, COUNT, copy_to_device(r, basis, COUNT * space.length),
                    copy_to_device(r, x, space.length));
    arn_space_total(&space, COUNT, 0);
    const double *sums = copy_to_host(r, space.totals, COUNT * width);
    for (int k = 0; k < COUNT; k++)
        for (int column = 0; column < width; column++) {
            double expected = 0;
            for (size_t i = column; i < space.length; i += width)
                expected += basis[k * space.length + i] * x[i];
            assert_near(sums[k * width + column], expected, 0);
        }
}

static void sums_are_exact_at_ragged_sizes(void **state)
{
    const int slices[] = {1, 3, ARN_CHUNK - 1, ARN_CHUNK, ARN_CHUNK + 1, 2 * ARN_CHUNK + 5};
    for (int w = 0; w < width_count(); w++)
        for (int k = 0; k < ARN_COUNT_OF(slices); k++)
            check_dots(*state, slices[k], 1 + k % 2, WIDTHS[w]);
}

/* Two sums for each chunk. For a single vector, the second is a maximum. */
static void check_totals(rig *r, int chunks, int width)
{
    const arn_space space = make_space(r, chunks * ARN_CHUNK, 1, width, 2);
    const int row = 2 * width, maxima = width == 1;
    const double *parts = whole_numbers(r, chunks * row, chunks);
    double totals[2 * 3 * ARN_PANEL];
    arn_backend_upload(&r->backend, space.partials, parts, sizeof(double) * chunks * row);
    arn_space_fetch(&space, 2, maxima, totals);
    assert_ok(r->context, arn_backend_status(&r->backend));
    for (int k = 0; k < row; k++) {
        double expected = 0;
        for (int i = k; i < chunks * row; i += row)
            expected = k >= row - maxima ? fmax(expected, parts[i]) : expected + parts[i];
        assert_near(totals[k], expected, 0);
    }
}

static void totals_take_more_chunks_than_threads(void **state)
{
    const int chunks[] = {1, 17, ARN_GROUP - 1, ARN_GROUP + 1, 2 * ARN_GROUP + 3};
    for (int w = 0; w < width_count(); w++)
        for (int k = 0; k < ARN_COUNT_OF(chunks); k++)
            check_totals(*state, chunks[k], WIDTHS[w]);
}

static void sums_round_the_same_way_every_time(void **state)
{
    rig *r = *state;
    const arn_space space = make_space(r, 3 * ARN_CHUNK + 1, 1, 1, 1);
    double *thirds = whole_numbers(r, space.length, 1), sums[2];
    for (size_t i = 0; i < space.length; i++)
        thirds[i] /= 3;
    const double *x = copy_to_device(r, thirds, space.length);
    for (int round = 0; round < 2; round++) {
        arn_vector_dots(&space, 1, x, x);
        arn_space_fetch(&space, 1, 0, &sums[round]);
    }
    assert_true(sums[0] > 0);
    assert_near(sums[1], sums[0], 0);
}

int main(int argc, char **argv)
{
    choose_kind(argv[argc - 1]);
    const struct CMUnitTest tests[] = {
        RIG_TEST(new_arrays_are_zero),
        RIG_TEST(copies_and_clears_keep_to_their_bytes),
        RIG_TEST(kernels_take_offset_arrays),
        RIG_TEST(unread_arrays_may_be_null_or_empty),
        RIG_TEST(sums_are_exact_at_ragged_sizes),
        RIG_TEST(totals_take_more_chunks_than_threads),
        RIG_TEST(sums_round_the_same_way_every_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
