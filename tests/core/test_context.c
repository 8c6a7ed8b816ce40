#include "core/date.h"
#include "support/scratch.h"

static void messages_are_replaced_or_added_by_line(void **state)
{
    arn_context *context = ((scratch *)*state)->context;
    assert_int_equal(ARN_FAIL(context, ARN_BAD_INPUT, "line %d", 1), ARN_BAD_INPUT);
    arn_add_message(context, "line %d", 2);
    assert_string_equal(arn_context_message(context), "line 1\nline 2");
    arn_set_message(context, "because of %.6s", arn_context_message(context));
    assert_string_equal(arn_context_message(context), "because of line 1");
}

static void arrays_are_aligned_zeroed_and_keep_their_items_as_they_grow(void **state)
{
    arn_arena *arena = &((scratch *)*state)->arena;
    int *squares = NULL;
    for (int i = 0; i < 30000; i++) {
        squares = arn_arena_grow(arena, squares, i + 1, sizeof(int));
        assert_int_equal((uintptr_t)squares % 64, 0);
        assert_int_equal(squares[i], 0);
        squares[i] = i * i;
    }
    for (int i = 0; i < 30000; i++)
        assert_int_equal(squares[i], i * i);
}

static void a_failed_allocation_sticks(void **state)
{
    scratch *work = *state;
    assert_null(ARN_NEW(&work->arena, double, SIZE_MAX / 4));
    assert_non_null(ARN_NEW(&work->arena, double, 1));
    assert_int_equal(arn_arena_status(&work->arena), ARN_NO_MEMORY);
    assert_contains(arn_context_message(work->context), "out of memory");
}

static void a_shorter_struct_leaves_newer_members_alone(void **state)
{
    (void)state;
    struct {
        size_t size;
        double first;
    } older = {sizeof older, 1};
    struct {
        size_t size;
        double first, second;
    } newer = {sizeof newer, 0, 2};
    arn_copy_sized(&newer, &older);
    assert_int_equal(newer.size, sizeof newer);
    assert_near(newer.first, 1, 0);
    assert_near(newer.second, 2, 0);
}

static void dates_follow_the_calendar(void **state)
{
    (void)state;
    assert_true(arn_date_is_valid((arn_date){2000, 2, 29, 0, 0, 0}));
    assert_false(arn_date_is_valid((arn_date){1900, 2, 29, 0, 0, 0}));
    const double start = arn_date_to_seconds((arn_date){1967, 2, 1, 6, 0, 0});
    const arn_date end = arn_date_from_seconds(start + 2000.5 * 86400);
    assert_int_equal(end.year * 10000 + end.month * 100 + end.day, 19720724);
    assert_int_equal(end.hour, 18);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(messages_are_replaced_or_added_by_line),
        SCRATCH_TEST(arrays_are_aligned_zeroed_and_keep_their_items_as_they_grow),
        SCRATCH_TEST(a_failed_allocation_sticks),
        cmocka_unit_test(a_shorter_struct_leaves_newer_members_alone),
        cmocka_unit_test(dates_follow_the_calendar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
