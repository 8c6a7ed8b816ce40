#include "sample_deck.h"

#include <math.h>
#include <string.h>

#define PRODUCE "WCONPROD\n P OPEN BHP 5* 100 /\n/\n"

static const arn_well_setting *well_at(const arn_model *model, int step, const char *name)
{
    int well = 0;
    while (well < model->well_count - 1 && strcmp(model->wells[well].name, name) != 0)
        well++;
    assert_string_equal(model->wells[well].name, name);
    return &model->report_steps[step].wells[well];
}

/* The factor of a well's first connection, in mD m. */
static double first_factor(const arn_model *model, int step, const char *name)
{
    return well_at(model, step, name)->connections[0].factor / MILLIDARCY;
}

static void well_indices_follow_peaceman(void **state)
{
    const arn_model *model =
        read_sample(*state, (sample){.grid = "NTG\n 12*0.5 /",
                                     .schedule = "COMPDAT\n P 2* 1 1 OPEN 2* 0.2 1* 3 1* X /\n/"});
    const double upright = 0.28 * sqrt(2 * 100 + 400 / 2.0) / (sqrt(2) + sqrt(0.5));
    assert_near(first_factor(model, 0, "I"), 2 * M_PI * 200 * 2 / log(upright / 0.1), 1e-9);

    const double ratio = sqrt(10 / 400.0);
    const double level = 0.28 * sqrt(ratio * 400 + 4 / ratio) / (sqrt(ratio) + 1 / sqrt(ratio));
    assert_near(first_factor(model, 0, "P"), 2 * M_PI * sqrt(4000) * 10 / (log(level / 0.1) + 3),
                1e-9);
    assert_int_equal(well_at(model, 0, "P")->connection_count, 2);
    assert_int_equal(well_at(model, 0, "P")->connections[0].axis, 0);
    assert_true(well_at(model, 0, "P")->connections[0].follows_permeability);
}

static void a_given_factor_or_kh_does_not_follow_permeability(void **state)
{
    const arn_model *model = read_sample(
        *state,
        (sample){.schedule = "COMPDAT\n I 2* 1 1 OPEN 1* 8.64 /\n P 2* 1 1 3* 0.2 900 3* 5 /\n/"});
    assert_near(well_at(model, 0, "I")->connections[0].factor, 1e-12, 1e-24);
    assert_near(first_factor(model, 0, "P"), 2 * M_PI * 900 / log(50), 1e-9);
    assert_false(well_at(model, 0, "I")->connections[0].follows_permeability);
    assert_false(well_at(model, 0, "P")->connections[0].follows_permeability);
}

static void connections_run_from_the_head_on(void **state)
{
    const arn_model *model = read_sample(
        *state,
        (sample){.schedule = "WELSPECS\n H G 3 1 /\n/\nCOMPDAT\n H 1 1 2 2 /\n H 2 1 2 2 /\n"
                             " H 3 1 2 2 /\n/\nTSTEP\n 1 /\nCOMPDAT\n H 3 1 1 1 /\n/"});
    const arn_well_setting *well = well_at(model, 1, "H");
    const int cells[] = {2, 8, 7, 6};
    assert_int_equal(well->connection_count, 4);
    for (int i = 0; i < 4; i++)
        assert_int_equal(well->connections[i].cell, cells[i]);
    assert_near(well->reference_depth, 1006, 0); /* as the first COMPDAT left it */
}

static void connections_in_dead_cells_are_dropped(void **state)
{
    const arn_model *model = read_known_deck(*state, "INACTIVE_CONNECTIONS");
    assert_int_equal(well_at(model, 0, "I1")->connection_count, 3);
    assert_near(well_at(model, 0, "P1")->reference_depth, 1539, 1e-12);
    assert_int_equal(well_at(model, 0, "PDEAD")->status, ARN_WELL_SHUT);
    assert_contains(model->warnings[0], "well I1 to the inactive cell (1,1,3)");
}

static void the_last_multiplier_of_a_step_counts_and_steps_add_up(void **state)
{
    const arn_model *model = read_sample(
        *state, (sample){.schedule = "TSTEP\n 1 /\nWPIMULT\n P 5 /\n P 2 /\n/\nTSTEP\n 1 /\n"
                                     "WPIMULT\n P 3 0 0 1 /\n/"});
    assert_near(first_factor(model, 1, "P") / first_factor(model, 0, "P"), 2, 1e-14);
    assert_near(first_factor(model, 2, "P") / first_factor(model, 0, "P"), 6, 1e-14);
}

static void defaulted_limits_are_no_limits(void **state)
{
    const arn_model *model = read_known_deck(*state, "DEFAULT_REPEATS");
    const arn_well_setting *producer = well_at(model, 0, "P1");
    assert_int_equal(producer->control, ARN_LIQUID_RATE);
    assert_near(producer->limit[ARN_LIQUID_RATE] * ARN_DAY, 170, 1e-12);
    assert_true(isinf(producer->limit[ARN_OIL_RATE]));
    const arn_well_setting *injector = well_at(model, 0, "I1");
    assert_true(injector->injector);
    assert_int_equal(injector->control, ARN_WATER_RATE);
    assert_near(injector->limit[ARN_BOTTOM_PRESSURE], 420e5, 0);
    assert_ptr_equal(model->report_steps[0].wells, model->report_steps[8].wells);
}

static void wells_and_connections_open_and_shut(void **state)
{
    const arn_model *model = read_known_deck(*state, "SHUT_OPEN_ZERO");
    assert_near(well_at(model, 0, "P2")->limit[ARN_OIL_RATE], 0, 0);
    assert_near(well_at(model, 3, "P2")->limit[ARN_OIL_RATE] * ARN_DAY, 45, 1e-12);
    assert_int_equal(well_at(model, 5, "P1")->status, ARN_WELL_SHUT);
    assert_int_equal(well_at(model, 7, "P1")->status, ARN_WELL_OPEN);
    assert_int_equal(well_at(model, 7, "P1")->connection_count, 1);
    assert_int_equal(well_at(model, 9, "P1")->connection_count, 2);

    model = read_known_deck(*state, "CROSSFLOW");
    assert_int_equal(well_at(model, 0, "XW")->status, ARN_WELL_STOPPED);
    assert_false(well_at(model, 0, "P2")->allows_crossflow);
}

static void a_well_that_loses_its_connections_stays_shut(void **state)
{
    const arn_model *model = read_sample(
        *state, (sample){.schedule = PRODUCE "WELOPEN\n P SHUT 0 0 0 /\n/\nTSTEP\n 1 /\n"
                                             "WELOPEN\n P OPEN 0 0 0 /\n/"});
    assert_int_equal(well_at(model, 1, "P")->status, ARN_WELL_SHUT);
    assert_int_equal(well_at(model, 1, "P")->connection_count, 2);
}

static void a_late_well_is_shut_before_it_is_declared(void **state)
{
    const arn_model *model =
        read_sample(*state, (sample){.schedule = PRODUCE "TSTEP\n 2*1 /\nWELSPECS\n L G 2 2 /\n/"});
    assert_false(well_at(model, 1, "L")->declared);
    assert_int_equal(well_at(model, 1, "L")->status, ARN_WELL_SHUT);
    assert_int_equal(well_at(model, 1, "P")->status, ARN_WELL_OPEN);
    assert_true(well_at(model, 2, "L")->declared);
}

static void patterns_match_whole_names(void **state)
{
    const arn_model *model = read_known_deck(*state, "WILDCARD_WELLS");
    assert_near(well_at(model, 0, "XP1")->limit[ARN_BOTTOM_PRESSURE], 80e5, 0);
    assert_near(well_at(model, 0, "P10")->limit[ARN_BOTTOM_PRESSURE], 175e5, 0);
    assert_near(well_at(model, 6, "P10")->limit[ARN_BOTTOM_PRESSURE], 160e5, 0);
    assert_true(isinf(well_at(model, 6, "P1")->limit[ARN_LIQUID_RATE]));
}

static void only_the_named_observation_is_a_limit(void **state)
{
    const arn_model *model = read_known_deck(*state, "HISTORY_CONTROLS");
    const arn_well_setting *later = well_at(model, 3, "P2");
    assert_near(later->limit[ARN_LIQUID_RATE] * ARN_DAY, 210, 1e-12);
    assert_true(isinf(later->limit[ARN_OIL_RATE]));
    assert_near(later->limit[ARN_BOTTOM_PRESSURE], 150e5, 0);
    assert_near(later->observed_pressure, 140e5, 0);
    assert_near(well_at(model, 0, "P1")->limit[ARN_BOTTOM_PRESSURE], 101325, 1e-9);
    assert_near(well_at(model, 3, "I1")->observed_rate[ARN_WATER] * ARN_DAY, 270, 1e-12);
    assert_true(well_at(model, 8, "P1")->matches_voidage);
}

static void dates_have_a_time_of_day(void **state)
{
    const arn_model *model = read_known_deck(*state, "DATES_TIME");
    const double hours[] = {18, 54, 67.5, 76.5, 96, 129.75, 216};
    assert_int_equal(model->report_step_count, ARN_COUNT_OF(hours));
    for (int step = 0; step < ARN_COUNT_OF(hours); step++)
        assert_near(model->report_steps[step].end_time / 3600, hours[step], 1e-9);
}

static void tuning_limits_the_next_step_and_all_steps(void **state)
{
    const arn_model *model =
        read_sample(*state, (sample){.schedule = "TUNING\n 0.5 3 0.1 /\n/\n 12 1 /\nTSTEP\n 5 /"});
    assert_near(model->report_steps[0].first_step, 0.5 * ARN_DAY, 0);
    assert_true(isinf(model->report_steps[1].first_step));
    assert_near(model->report_steps[1].max_step, 3 * ARN_DAY, 0);
}

static void restarts_come_as_often_as_asked_and_at_the_end(void **state)
{
    static const char *const CASES[][2] = {
        {"", "....x"},
        {"RPTRST\n 'BASIC=2' /", "xxxxx"},
        {"RPTRST\n BASIC = 3 FREQ=2 ALLPROPS /", ".x.xx"},
        {"RPTRST\n 3 4*0 3 /", "..x.x"},
        {"RPTRST\n BASIC=5 /", ".xx.x"},
        {"RPTSCHED\n FIP=2 RESTART=2 /", "xxxxx"},
        {"RPTSCHED\n RESTART /\nRPTSCHED\n NOTHING /", "....x"},
    };
    scratch *work = *state;
    for (int i = 0; i < ARN_COUNT_OF(CASES); i++) {
        const arn_model *model = read_sample(
            work,
            (sample){.solution = "RPTSOL\n RESTART=2 /",
                     .schedule = arn_arena_print(&work->arena, "%s\nTSTEP\n 4*20 /", CASES[i][0])});
        assert_true(model->writes_initial_restart);
        for (int step = 0; step < 5; step++)
            assert_int_equal(model->report_steps[step].writes_restart, CASES[i][1][step] == 'x');
    }
}

static void summary_requests_of_every_shape_are_expanded(void **state)
{
    static const arn_summary_request EXPECTED[] = {
        {"FOPR", .well = -1, .cell = -1}, {"WBHP", .well = 0, .cell = -1},
        {"WBHP", .well = 1, .cell = -1},  {"WOPR", .well = 1, .cell = -1},
        {"GOPR", .well = -1, .cell = -1}, {"BPR", .well = -1, .cell = 10},
        {"CWIR", .well = 0, .cell = 0},   {"CWIR", .well = 0, .cell = 6},
        {"RPR", .well = -1, .cell = -1},  {"ROFT", .well = -1, .cell = -1},
        {"TCPU", .well = -1, .cell = -1},
    };
    const arn_model *model = read_sample(
        *state, (sample){.summary = "fopr\nEXCEL\nWBHP\n/\nWOPR\n 'P*' X /\nGOPR\n G /\n"
                                    "BPR\n 2 2 2 /\n/\nCWIR\n I /\n/\nRPR\n 1 2 /\n"
                                    "ROFT\n 1 2 /\n 2 3 /\n/\nTCPU\nRPTONLY"});
    assert_int_equal(model->summary_request_count, ARN_COUNT_OF(EXPECTED));
    for (int i = 0; i < ARN_COUNT_OF(EXPECTED); i++) {
        assert_string_equal(model->summary_requests[i].keyword, EXPECTED[i].keyword);
        assert_int_equal(model->summary_requests[i].well, EXPECTED[i].well);
        assert_int_equal(model->summary_requests[i].cell, EXPECTED[i].cell);
    }
    assert_true(model->summary_at_reports_only);
    assert_contains(model->warnings[0], "WOPR of X is left out");
}

static void collect_line(void *user, arn_log_level level, const char *text)
{
    if (level == ARN_LOG_INFO)
        arn_add_message(user, "%s", text);
}

static void the_description_is_in_the_units_of_the_deck(void **state)
{
    scratch *work = *state;
    const arn_model *model = read_sample(work, (sample){.runspec = "FIELD", .schedule = PRODUCE});
    arn_context_set_logger(work->context, collect_line, work->context);
    arn_model_describe(work->context, model);
    const char *text = arn_context_message(work->context);
    assert_contains(text, "3 x 2 x 2, 12 of 12 cells active");
    assert_contains(text, "1002 to 1006 FT");
    assert_contains(text,
                    "producer at (3,2), 2 connections, opens on day 0 with pressure 100 PSIA");
    assert_contains(text, "2020-01-01 to 2020-01-11");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DECK_TEST(well_indices_follow_peaceman),
        DECK_TEST(a_given_factor_or_kh_does_not_follow_permeability),
        DECK_TEST(connections_run_from_the_head_on),
        DECK_TEST(connections_in_dead_cells_are_dropped),
        DECK_TEST(the_last_multiplier_of_a_step_counts_and_steps_add_up),
        DECK_TEST(defaulted_limits_are_no_limits),
        DECK_TEST(wells_and_connections_open_and_shut),
        DECK_TEST(a_well_that_loses_its_connections_stays_shut),
        DECK_TEST(a_late_well_is_shut_before_it_is_declared),
        DECK_TEST(patterns_match_whole_names),
        DECK_TEST(only_the_named_observation_is_a_limit),
        DECK_TEST(dates_have_a_time_of_day),
        DECK_TEST(tuning_limits_the_next_step_and_all_steps),
        DECK_TEST(restarts_come_as_often_as_asked_and_at_the_end),
        DECK_TEST(summary_requests_of_every_shape_are_expanded),
        DECK_TEST(the_description_is_in_the_units_of_the_deck),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
