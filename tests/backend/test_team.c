/* The team of threads, and the choice of an instruction set. */
#include "backend/backend.h"
#include "support/scratch.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

enum {
    MOST_ROWS = 1031
};

static atomic_int visits[MOST_ROWS];

static void visit(const void *arguments, int begin, int end)
{
    for (int row = begin; row < end; row++)
        atomic_fetch_add(&visits[row], *(const int *)arguments);
}

/* The mark differs between launches, so a share that runs with stale arguments shows. */
static void assert_covers_once(arn_team *team, int rows)
{
    const int mark = rows + 1;
    arn_team_run(team, visit, rows, &mark);
    for (int row = 0; row < MOST_ROWS; row++)
        assert_int_equal(atomic_exchange(&visits[row], 0), row < rows ? mark : 0);
}

static void each_row_is_done_once(void **state)
{
    scratch *work = *state;
    const int sizes[] = {1, 2, 3, 7, 2 * arn_team_default_size(1) + 1};
    for (int k = 0; k < ARN_COUNT_OF(sizes); k++) {
        arn_team *team = NULL;
        assert_ok(work->context, arn_team_create(work->context, sizes[k], &team));
        assert_int_equal(arn_team_size(team), sizes[k]);
        for (int rows = 0; rows < 40; rows++)
            assert_covers_once(team, rows);
        assert_covers_once(team, MOST_ROWS);
        arn_team_destroy(team);
    }
}

static void no_team_is_the_caller_alone(void **state)
{
    (void)state;
    assert_int_equal(arn_team_size(NULL), 1);
    assert_covers_once(NULL, 17);
    arn_team_destroy(NULL);
}

static void let_threads_fall_asleep(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 60000000}, NULL);
}

/* Neither of two rows ends before both have begun, so the caller cannot do them alone. */
static void meet(const void *arguments, int begin, int end)
{
    (void)arguments;
    atomic_fetch_add(&visits[0], end - begin);
    while (atomic_load(&visits[0]) < 2)
        nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
}

static void sleeping_threads_wake_to_work_and_to_end(void **state)
{
    scratch *work = *state;
    arn_team *team = NULL;
    assert_ok(work->context, arn_team_create(work->context, 3, &team));
    let_threads_fall_asleep();
    assert_covers_once(team, 100);

    let_threads_fall_asleep();
    arn_team_run(team, meet, 2, NULL);
    assert_int_equal(atomic_exchange(&visits[0], 0), 2);

    let_threads_fall_asleep();
    arn_team_destroy(team);
}

static void the_environment_chooses_the_instruction_set(void **state)
{
    scratch *work = *state;
    arn_backend backend;
    for (int set = 0; set < ARN_SET_COUNT; set++) {
        setenv("ARENITE_ISA", arn_instruction_set_name(set), 1);
        const bool opened = arn_backend_open(work->context, 1, &backend) == ARN_OK;
        assert_int_equal(opened, arn_instruction_set_is_usable(set));
        if (opened)
            assert_int_equal(backend.instruction_set, set);
        arn_backend_close(&backend);
    }

    setenv("ARENITE_ISA", "abacus", 1);
    assert_int_equal(arn_backend_open(work->context, 1, &backend), ARN_BAD_INPUT);
    assert_contains(arn_context_message(work->context), "abacus");
    arn_backend_close(&backend);
    unsetenv("ARENITE_ISA");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_row_is_done_once),
        cmocka_unit_test(no_team_is_the_caller_alone),
        SCRATCH_TEST(sleeping_threads_wake_to_work_and_to_end),
        SCRATCH_TEST(the_environment_chooses_the_instruction_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
