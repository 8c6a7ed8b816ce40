/* The answer does not depend on how it is computed. */
#include "backend/backend.h"
#include "busy_field.h"
#include "deck/changes.h"

#include <stdlib.h>

/* Large enough to be split between threads. */
static deck large_field(scratch *work)
{
    return busy_field(work, 19, 17);
}

static void assert_identical(const history *a, const history *b)
{
    assert_int_equal(a->step_count, b->step_count);
    for (int step = 0; step <= a->step_count; step++) {
        const moment *x = &a->steps[step], *y = &b->steps[step];
        assert_near(x->time, y->time, 0);
        assert_near(largest_difference(a->cell_count, x->pressure, y->pressure), 0, 0);
        assert_near(largest_difference(a->cell_count, x->water_saturation, y->water_saturation), 0,
                    0);
        for (int well = 0; well < a->well_count; well++)
            assert_near(x->wells[well].pressure, y->wells[well].pressure, 0);
    }
}

static void any_number_of_threads_gives_the_same_bits(void **state)
{
    const history alone = simulate(*state, large_field(*state), (arn_run_options){.threads = 1});
    for (int threads = 2; threads <= 3; threads++) {
        const history shared =
            simulate(*state, large_field(*state), (arn_run_options){.threads = threads});
        assert_identical(&alone, &shared);
    }
}

/* As in a history match, a run on other rock comes between the two. */
static void a_second_run_gives_the_same_bits(void **state)
{
    scratch *work = *state;
    arn_model *model = read_model(work, busy_field(work, 9, 8));
    arn_simulator *simulator = create_simulator(work, model, (arn_run_options){0});
    const history first = record_run(work, model, simulator, (arn_run_plan){0});

    const double *unchanged = ARN_NEW(&work->arena, double, arn_change_count(model));
    double *changed = ARN_NEW(&work->arena, double, arn_change_count(model));
    uint64_t seed = 1;
    for (size_t k = 0; k < arn_change_index(model, ARN_CHANGE_TABLES, 0); k++)
        changed[k] = next_random(&seed);
    changed[arn_change_index(model, ARN_CHANGE_CONNATE_WATER, 0)] = 0.03;
    assert_int_equal(arn_simulator_change(simulator, changed), ARN_OK);
    const history other = record_run(work, model, simulator, (arn_run_plan){0});
    assert_true(largest_difference(first.cell_count, first.last->pressure, other.last->pressure) >
                0.1 * ARN_BAR);

    assert_int_equal(arn_simulator_change(simulator, unchanged), ARN_OK);
    const history second = record_run(work, model, simulator, (arn_run_plan){0});
    assert_identical(&first, &second);
    arn_simulator_destroy(simulator);
    arn_model_destroy(model);
}

/* Takes steps that are given, and short enough to need no retry, so that two runs solve the same
 * equations. */
static history run_on_fixed_steps(scratch *work, arn_linear_method method,
                                  arn_pressure_solver multigrid)
{
    arn_model *model = read_model(work, busy_field(work, 9, 8));
    arn_simulator *simulator = create_simulator(
        work, model,
        (arn_run_options){CONVERGED, .linear_method = method, .pressure_solver = multigrid});
    double stops[8];
    for (int k = 0; k < ARN_COUNT_OF(stops); k++)
        stops[k] = 0.05 * (k + 1) * (k + 1) * ARN_DAY;
    const arn_run_plan plan = {
        .stop_count = ARN_COUNT_OF(stops), .stops = stops, .steps_only_to_stops = true};
    const history run = record_run(work, model, simulator, plan);
    arn_simulator_destroy(simulator);
    arn_model_destroy(model);
    return run;
}

static void assert_agree(const history *a, const history *b)
{
    const moment *x = a->last, *y = b->last;
    assert_near(largest_difference(a->cell_count, x->pressure, y->pressure), 0, 1e-5 * ARN_BAR);
    assert_near(largest_difference(a->cell_count, x->water_saturation, y->water_saturation), 0,
                1e-7);
}

static void both_krylov_methods_agree(void **state)
{
    const history gmres = run_on_fixed_steps(*state, ARN_LINEAR_GMRES, ARN_PRESSURE_AUTO);
    const history bicgstab = run_on_fixed_steps(*state, ARN_LINEAR_BICGSTAB, ARN_PRESSURE_AUTO);
    assert_agree(&gmres, &bicgstab);
}

static void both_multigrids_agree(void **state)
{
    const history algebraic = run_on_fixed_steps(*state, ARN_LINEAR_GMRES, ARN_PRESSURE_AMG);
    const history semicoarsening = run_on_fixed_steps(*state, ARN_LINEAR_GMRES, ARN_PRESSURE_SMG);
    assert_agree(&algebraic, &semicoarsening);
}

static void all_instruction_sets_agree(void **state)
{
    const history best = run_on_fixed_steps(*state, ARN_LINEAR_GMRES, ARN_PRESSURE_AUTO);
    for (int set = 0; set < ARN_SET_COUNT; set++) {
        if (!arn_instruction_set_is_usable(set))
            continue;
        setenv("ARENITE_ISA", arn_instruction_set_name(set), 1);
        const history forced = run_on_fixed_steps(*state, ARN_LINEAR_GMRES, ARN_PRESSURE_AUTO);
        unsetenv("ARENITE_ISA");
        assert_agree(&best, &forced);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(any_number_of_threads_gives_the_same_bits),
        SCRATCH_TEST(a_second_run_gives_the_same_bits),
        SCRATCH_TEST(both_krylov_methods_agree),
        SCRATCH_TEST(both_multigrids_agree),
        SCRATCH_TEST(all_instruction_sets_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
