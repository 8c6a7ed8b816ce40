#include "match/twin.h"

#include <math.h>
#include <string.h>

#define HEADER "keyword,well,date,value,error\n"

/* Metric, with wells I1 to I5 and P1 to P4, from 2020-01-01 in 72 steps of 30 days. */
static const char DECK[] = PROJECT_DIR "/examples/channels/CHANNELS.DATA";

static arn_model *read_model(scratch *work)
{
    arn_model *model;
    assert_ok(work->context, arn_model_read(work->context, DECK, &model));
    return model;
}

static arn_status read_text(scratch *work, const arn_model *model, const char *text,
                            arn_observations **observations)
{
    const char *path = scratch_write(work, "obs.csv", "%s", text);
    return arn_observations_read(work->context, model, path, observations);
}

static void items_are_in_si_and_by_time(void **state)
{
    scratch *work = *state;
    arn_model *model = read_model(work);
    arn_observations *read;
    assert_ok(work->context, read_text(work, model,
                                       HEADER "wopr,p2,2020-03-31,86.4,8.64\n"
                                              "FPR,,2020-01-02 12:00,210,0.5\n"
                                              "FWCT,FIELD,2020-03-31T00:00:00.4,0.3,0.05\n",
                                       &read));
    assert_int_equal(read->count, 3);
    const arn_observation *pressure = &read->items[0], *rate = &read->items[1];
    assert_int_equal(pressure->row, 1);
    assert_int_equal(pressure->quantity.kind, ARN_QUANTITY_MEAN_PRESSURE);
    assert_near(pressure->time, 1.5 * ARN_DAY, 0);
    assert_near(pressure->value, 210e5, 1e-6);

    assert_string_equal(rate->keyword, "WOPR");
    assert_string_equal(model->wells[rate->quantity.of.well].name, "P2");
    assert_near(rate->value, 1e-3, 1e-15);
    assert_near(rate->error, 1e-4, 1e-15);

    assert_int_equal(read->items[2].quantity.of.well, -1);
    assert_near(read->items[2].time, model->report_steps[2].end_time, 0);
    arn_observations_destroy(read);
    arn_model_destroy(model);
}

static void spreadsheet_spellings_mean_the_same(void **state)
{
    static const char *const TEXTS[] = {
        HEADER "WBHP,I1,2 Mar 2021,230.125,0.5\n",
        "Gauges\r\nError;Value;Date;Well;Keyword\r\n0,5;230,125;2021-03-02;I1;WBHP\r\n",
        "keyword;well;date;value;error\nWBHP;I1;2021-03-02;230.125;0.5\n",
        HEADER "WBHP,I1,2021-03-02,\"230,125\",\"0,5\"\n",
        HEADER "WBHP,I1,02.03.2021,230.125,0.5\nWBHP,I1,13.03.2021,1,1\n",
        HEADER "WBHP,I1,3/2/2021,230.125,0.5\nWBHP,I1,3/13/2021,1,1\n",
        "\xEF\xBB\xBFWell tests;;\n;;\nDate;wbhp:i1 (bar);WBHP:I1 error\n;;\n2 Mar "
        "2021;230,125;0,5\n",
        "DAYS,FOPR,WBHP:I1,STD\n400,,,\n426,#N/A,230.125,0.5\n",
        "date\twell\tWBHP\terror\n2021-03-02\tI1\t230.125\t0.5\n",
        "-- gauges\nSUMMARY_OBSERVATION a {\n KEY = WBHP:I1; DATE = 02/03/2021;\n VALUE = 230.125; "
        "ERROR = 0.5; };\n",
        "SUMMARY_OBSERVATION "
        "a{KEY=WBHP:I1;DAYS=426;VALUE=230.125;ERROR=1e-4;ERROR_MODE=RELMIN;ERROR_MIN=0.5;};",
    };
    scratch *work = *state;
    arn_model *model = read_model(work);
    for (int i = 0; i < ARN_COUNT_OF(TEXTS); i++) {
        arn_observations *read;
        assert_ok(work->context, read_text(work, model, TEXTS[i], &read));
        assert_near(read->items[0].time, 426 * ARN_DAY, 0);
        assert_near(read->items[0].value, 230.125e5, 0);
        assert_near(read->items[0].error, 0.5e5, 0);
        arn_observations_destroy(read);
    }
    arn_model_destroy(model);
}

static void all_faults_are_listed_with_their_lines(void **state)
{
    static const char *const ROWS[][2] = {
        {"WOPR,P9,2021-01-01,1,1", "unknown well 'P9'"},
        {"WOPR,,2021-01-01,1,1", "the well is missing"},
        {"FOPR,P1,2021-01-01,1,1", "FOPR is of the whole field"},
        {"WTHP,P1,2021-01-01,1,1", "cannot match the keyword 'WTHP'"},
        {"WOPRH,P1,2021-01-01,1,1", "cannot match the keyword 'WOPRH'"},
        {"WVPR,P1,2021-01-01,1,1", "cannot match the keyword 'WVPR'"},
        {"FOIP,,2021-01-01,1,1", "cannot match the keyword 'FOIP'"},
        {"WOPR,P1,2019-12-31,1,1", "the date 2019-12-31 is outside the run"},
        {"WOPR,P1,2025-12-01,1,1", "the date 2025-12-01 is outside the run; expected one after "
                                   "2020-01-01 and up to 2025-11-30"},
        {"WOPR,P1,2020-01-01,1,1", "the date 2020-01-01 is the very start of the run"},
        {"WOPR,P1,2021-02-30,1,1", "'2021-02-30' is not a date"},
        {"WOPR,P1,02/03/2021,1,1",
         "the date '02/03/2021' is ambiguous; write it as 2021-03-02 or as 2021-02-03"},
        {"WOPR,P1,2021-01-01,NaN,1", "the value 'NaN' is not a finite number"},
        {"WOPR,P1,2021-01-01,\"1,234\",1", "the value '1,234' is unclear"},
        {"WBHP,P1,2021-01-01,1e308,1", "the value 1e+308 is too large"},
        {"WOPR,P1,2021-01-01,1,0", "the error is 0;"},
        {"WOPR,P1,2021-01-01,1,-2", "the error is -2;"},
        {"WOPR,P1,2021-01-01,1", "the error is missing"},
        {"WOPR,P1,2021-01-01,1,5,1", "the row has more cells than the header"},
    };
    scratch *work = *state;
    const char *text = HEADER;
    for (int i = 0; i < ARN_COUNT_OF(ROWS); i++)
        text = arn_arena_print(&work->arena, "%s%s\n", text, ROWS[i][0]);

    arn_model *model = read_model(work);
    arn_observations *read;
    assert_int_equal(read_text(work, model, text, &read), ARN_BAD_INPUT);
    assert_null(read);
    for (int i = 0; i < ARN_COUNT_OF(ROWS); i++)
        assert_contains(arn_context_message(work->context),
                        arn_arena_print(&work->arena, "obs.csv:%d: %s", i + 2, ROWS[i][1]));

    text = "keyword;well;date;value;error\nFOPT;;2021-01-01;12.500;100\n";
    assert_int_equal(read_text(work, model, text, &read), ARN_BAD_INPUT);
    assert_contains(arn_context_message(work->context), "obs.csv:2: the value '12.500' is unclear");
    assert_int_equal(read_text(work, model, HEADER, &read), ARN_BAD_INPUT);
    assert_contains(arn_context_message(work->context), "obs.csv:1: no observations");
    arn_model_destroy(model);
}

static void faults_of_titles_and_of_erts_format_have_their_lines(void **state)
{
    static const char *const CASES[][2] = {
        {"Title\ndate,WOPR:P9\n2021-01-01,1\n", "obs.csv:2: unknown well 'P9'"},
        {"date,WBHP:I1 (psi)\n2021-01-01,1\n", "obs.csv:1: the column 'WBHP:I1' is in 'psi'"},
        {"date,FOPR,FWPR error\n2021-01-01,1,1\n", "obs.csv:1: column 3 has errors of no vector"},
        {"keyword,well,value\nFOPR,,1\n", "obs.csv:1: the header lacks 'date' or 'days'"},
        {"SUMMARY_OBSERVATION a {\n KEY = FOPR;\n VALU = 1; };", "obs.csv:3: found 'VALU'"},
        {"\nSUMMARY_OBSERVATION a {\n KEY = FOPR; DAYS = 3; VALUE = 1; };",
         "obs.csv:2: the observation lacks its ERROR"},
        {"SUMMARY_OBSERVATION a { KEY = FOPR;", "obs.csv:1: the file ends too soon"},
        {"GENERAL_OBSERVATION a { DATA = X; };", "obs.csv:1: found 'GENERAL_OBSERVATION'"},
        {"HISTORY_OBSERVATION FOPR;", "obs.csv:1: the deck has no history of this FOPR"},
        {"INCLUDE \"obs.csv\";", "or a cycle"},
    };
    scratch *work = *state;
    arn_model *model = read_model(work);
    for (int i = 0; i < ARN_COUNT_OF(CASES); i++) {
        arn_observations *read;
        assert_int_equal(read_text(work, model, CASES[i][0], &read), ARN_BAD_INPUT);
        assert_contains(arn_context_message(work->context), CASES[i][1]);
    }
    arn_model_destroy(model);
}

static const char HISTORY[] =
    "WCONINJH\n I1 WATER OPEN 300 250 /\n/\nWCONHIST\n P1 OPEN ORAT 100 20 /\n/\nTSTEP\n 10 /\n"
    "WCONHIST\n P1 OPEN ORAT 1 60 /\n P2 OPEN ORAT 50 0 /\n/\nTSTEP\n 20 /\n"
    "WCONPROD\n P* OPEN BHP 5* 150 /\n/\nWELOPEN\n I1 SHUT /\n/\nTSTEP\n 30 /\n";

/* In the deck's units. */
static void check_item(const arn_observations *all, const char *name, double days, double value,
                       double error, scratch *work)
{
    int found = 0;
    for (const arn_observation *item = all->items; item < all->items + all->count; item++) {
        if (item->time != days * ARN_DAY ||
            strcmp(arn_observation_name(&work->arena, all->model, item), name) != 0)
            continue;
        assert_near(item->value / arn_observation_unit(all->model, item), value, 1e-9);
        assert_near(item->error / arn_observation_unit(all->model, item), error, 1e-9);
        found++;
    }
    assert_int_equal(found, 1);
}

static void the_decks_history_has_default_errors_and_ends_with_the_forecast(void **state)
{
    scratch *work = *state;
    arn_model *model = twin_model(work, HISTORY);
    arn_observations *read;
    assert_ok(work->context, arn_observations_read(work->context, model, NULL, &read));
    assert_int_equal(read->count, 10);
    check_item(read, "WOPR:P1", 10, 100, 5, work);
    check_item(read, "WOPR:P1", 30, 1, 2, work);
    check_item(read, "WWPR:P2", 30, 0, 1.2, work);
    check_item(read, "WWIR:I1", 30, 300, 15, work);
    check_item(read, "WBHP:I1", 10, 250, 2.5, work);
    arn_observations_destroy(read);

    arn_error_rule rule = {"WOPR", 0.2, NAN};
    const arn_observation_rules rules = {.until = 20 * ARN_DAY,
                                         .pattern_count = 1,
                                         .patterns = (const char *[]){"w?pr:P*"},
                                         .error_rule_count = 1,
                                         .error_rules = &rule};
    assert_ok(work->context, arn_observations_gather(work->context, model, &rules, &read));
    assert_int_equal(read->count, 2);
    check_item(read, "WOPR:P1", 10, 100, 20, work);
    check_item(read, "WWPR:P1", 10, 20, 1, work);
    arn_observations_destroy(read);
    arn_model_destroy(model);
}

static void erts_history_observations_take_their_values_from_the_deck(void **state)
{
    scratch *work = *state;
    arn_model *model = twin_model(work, HISTORY);
    arn_observations *read;
    scratch_write(work, "more.txt", "HISTORY_OBSERVATION FOPT { ERROR = 7; ERROR_MODE = ABS; };");
    assert_ok(
        work->context,
        read_text(work, model,
                  "HISTORY_OBSERVATION WOPR:P1;\nINCLUDE \"more.txt\";\n"
                  "HISTORY_OBSERVATION WWCT:P1 { ERROR = 0.3; ERROR_MODE = REL;\n"
                  " SEGMENT late { START = 2; STOP = 9; ERROR = 0.01; ERROR_MODE = ABS; }; };",
                  &read));
    assert_int_equal(read->count, 6);
    check_item(read, "WOPR:P1", 10, 100, 10, work);
    check_item(read, "WOPR:P1", 30, 1, 0.1, work);
    check_item(read, "FOPT", 30, 100 * 10 + 51 * 20, 7, work);
    check_item(read, "WWCT:P1", 10, 1.0 / 6, 0.05, work);
    check_item(read, "WWCT:P1", 30, 60.0 / 61, 0.01, work);
    arn_observations_destroy(read);
    arn_model_destroy(model);
}

static void any_allocation_may_fail(void **state)
{
    scratch *work = *state;
    arn_model *model = read_model(work);
    const char *path = scratch_write(work, "obs.csv", "Title\n" HEADER "FPR,,2021-01-01,200,1\n");
    arn_observations *read = NULL;
    for (long failing = 1; !read; failing++) {
        work->context->failing_allocation = failing;
        const arn_status status = arn_observations_read(work->context, model, path, &read);
        assert_int_equal(status, work->context->failing_allocation ? ARN_OK : ARN_NO_MEMORY);
    }
    arn_observations_destroy(read);
    arn_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(items_are_in_si_and_by_time),
        SCRATCH_TEST(spreadsheet_spellings_mean_the_same),
        SCRATCH_TEST(all_faults_are_listed_with_their_lines),
        SCRATCH_TEST(faults_of_titles_and_of_erts_format_have_their_lines),
        SCRATCH_TEST(the_decks_history_has_default_errors_and_ends_with_the_forecast),
        SCRATCH_TEST(erts_history_observations_take_their_values_from_the_deck),
        SCRATCH_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
