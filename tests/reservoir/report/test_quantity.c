#include "reservoir/quantity.h"
#include "support/check.h"

static const arn_well_setting SETTING = {.observed_pressure = 77};

/* A producer and an injector. Volumes are oil, water and voidage. */
static const arn_well_report WELLS[] = {
    {
        .setting = &SETTING,
        .pressure = 50,
        .flow = {.rate[ARN_PRODUCED] = {3, 1, 5}, .total[ARN_PRODUCED] = {30, 10, 50}},
        .observed = {.rate[ARN_PRODUCED] = {2, 2}, .total[ARN_PRODUCED] = {20, 21}},
    },
    {
        .setting = &SETTING,
        .pressure = 90,
        .flow = {.rate[ARN_INJECTED] = {0, 6, 7}, .total = {{4, 0, 8}, {0, 60, 70}}},
    },
};

static void keywords_pick_their_numbers(void **state)
{
    (void)state;
    static const struct {
        const char *keyword;
        int index; /* of the well or the active cell */
        arn_dimension dimension;
        double value;
    } CASES[] = {
        {"WOPR", 0, ARN_DIM_LIQUID_RATE, 3},       {"WLPR", 0, ARN_DIM_LIQUID_RATE, 4},
        {"WVPR", 0, ARN_DIM_RESERVOIR_RATE, 5},    {"WWIR", 1, ARN_DIM_LIQUID_RATE, 6},
        {"WWIR", 0, ARN_DIM_LIQUID_RATE, 0},       {"FOPT", 0, ARN_DIM_LIQUID_VOLUME, 34},
        {"FVIT", 0, ARN_DIM_RESERVOIR_VOLUME, 70}, {"WLPTH", 0, ARN_DIM_LIQUID_VOLUME, 41},
        {"FWCT", 0, ARN_DIM_NONE, 0.25},           {"WWCT", 1, ARN_DIM_NONE, 0},
        {"WWCTH", 0, ARN_DIM_NONE, 0.5},           {"WBHP", 1, ARN_DIM_PRESSURE, 90},
        {"WBHPH", 0, ARN_DIM_PRESSURE, 77},        {"FPR", 0, ARN_DIM_PRESSURE, 65},
        {"FOIP", 0, ARN_DIM_LIQUID_VOLUME, 800},   {"FWIP", 0, ARN_DIM_LIQUID_VOLUME, 200},
        {"BPR", 0, ARN_DIM_PRESSURE, 62},          {"BPR", -1, ARN_DIM_PRESSURE, 0},
        {"BWSAT", 1, ARN_DIM_NONE, 0.25},          {"BOSAT", 1, ARN_DIM_NONE, 0.75},
    };
    const arn_model model = {.well_count = ARN_COUNT_OF(WELLS)};
    const arn_snapshot snapshot = {
        .wells = WELLS,
        .mean_pressure = 65,
        .in_place = {800, 200},
        .node_of_active = (int[]){1, 0},
        .pressure = (double[]){61, 62},
        .water_saturation = (double[]){0.25, 0.5},
    };
    for (int i = 0; i < ARN_COUNT_OF(CASES); i++) {
        arn_quantity quantity;
        assert_true(
            arn_quantity_from_keyword(CASES[i].keyword, CASES[i].index, CASES[i].index, &quantity));
        assert_near(arn_quantity_value(&quantity, &model, &snapshot), CASES[i].value, 0);
        assert_int_equal(quantity.dimension, CASES[i].dimension);
    }
}

static void other_keywords_are_not_computed(void **state)
{
    (void)state;
    static const char *const KEYWORDS[] = {"", "W", "WGPR", "GOPR", "WLIR", "WVPRH", "WOPRX"};
    arn_quantity quantity;
    for (int i = 0; i < ARN_COUNT_OF(KEYWORDS); i++)
        assert_false(arn_quantity_from_keyword(KEYWORDS[i], 0, 0, &quantity));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keywords_pick_their_numbers),
        cmocka_unit_test(other_keywords_are_not_computed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
