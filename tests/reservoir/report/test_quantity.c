#include "reservoir/probe.h"
#include "reservoir/quantity.h"
#include "support/check.h"

static const arn_well_setting SETTING = {.observed_pressure = 77};

/* A producer and an injector. Volumes are oil, water, gas and voidage. */
static const arn_flow LINKS[] = {{.rate[ARN_PRODUCED] = {2, 1, 90}},
                                 {.rate[ARN_INJECTED] = {0, 6}}};

static const arn_well_report WELLS[] = {
    {
        .setting = &SETTING,
        .pressure = 50,
        .flow = {.rate[ARN_PRODUCED] = {3, 1, 120, 5}, .total[ARN_PRODUCED] = {30, 10, 900, 50}},
        .observed = {.rate[ARN_PRODUCED] = {2, 2, 100}, .total[ARN_PRODUCED] = {20, 21}},
        .link_count = 1,
        .link_cell = (const int[]){1},
        .link_flow = LINKS,
    },
    {
        .setting = &SETTING,
        .pressure = 90,
        .flow = {.rate[ARN_INJECTED] = {0, 6, 0, 7}, .total = {{4, 0, 0, 8}, {0, 60, 0, 70}}},
        .link_count = 1,
        .link_cell = (const int[]){1},
        .link_flow = LINKS + 1,
    },
};

static const arn_group_report GROUPS[] = {
    {.flow = {.rate[ARN_PRODUCED] = {3, 1}, .total = {{34}, {0, 60, 0, 70}}}},
    {.flow.total[ARN_INJECTED] = {0, 0, 11}},
};

static const arn_region_report REGIONS[] = {{.mean_pressure = 64}, {.in_place = {5, 6, 7}}};

static arn_subject subject_of(const char *keyword, int index)
{
    const char scope = keyword[0];
    return (arn_subject){
        .well = scope == 'W' || scope == 'C' ? index : -1,
        .cell = scope == 'B'   ? index
                : scope == 'C' ? 1
                               : -1,
        .group = scope == 'G' ? index : -1,
        .region = scope == 'R' ? index : -1,
    };
}

static void keywords_pick_their_numbers(void **state)
{
    (void)state;
    static const struct {
        const char *keyword;
        int index; /* of the well, cell, group or region */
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
        {"BPR", 0, ARN_DIM_PRESSURE, 62},          {"BPR", 2, ARN_DIM_PRESSURE, 0},
        {"BWSAT", 1, ARN_DIM_NONE, 0.25},          {"BOSAT", 1, ARN_DIM_NONE, 0.75},
        {"WGPR", 0, ARN_DIM_GAS_RATE, 120},        {"WGOR", 0, ARN_DIM_GAS_PER_OIL, 40},
        {"WGORH", 0, ARN_DIM_GAS_PER_OIL, 50},     {"WGLR", 0, ARN_DIM_GAS_PER_OIL, 30},
        {"GGIT", 1, ARN_DIM_GAS_VOLUME, 11},       {"RPR", 0, ARN_DIM_PRESSURE, 64},
        {"RGIP", 1, ARN_DIM_GAS_VOLUME, 7},        {"CGOR", 0, ARN_DIM_GAS_PER_OIL, 45},
        {"CWFR", 1, ARN_DIM_LIQUID_RATE, -6},
    };
    const arn_model model = {.phases = ARN_OIL_WATER, .grid.active_of_cell = (int[]){0, 1, -1}};
    const arn_cells cells = {.mesh.model = &model, .present = model.phases, .state_components = 2};
    const arn_snapshot snapshot = {
        .wells = WELLS,
        .groups = GROUPS,
        .regions = REGIONS,
        .mean_pressure = 65,
        .in_place = {800, 200},
        .cells = &(arn_probe){&cells, 2, (int[]){0, 1}, .state = (double[]){62, 0.5, 61, 0.25}},
    };
    for (int i = 0; i < ARN_COUNT_OF(CASES); i++) {
        arn_quantity quantity;
        assert_true(arn_quantity_from_keyword(
            CASES[i].keyword, subject_of(CASES[i].keyword, CASES[i].index), &quantity));
        assert_near(arn_quantity_value(&quantity, &model, &snapshot), CASES[i].value, 0);
        assert_int_equal(quantity.dimension, CASES[i].dimension);
    }
}

static void other_keywords_are_not_computed(void **state)
{
    (void)state;
    static const char *const KEYWORDS[] = {"", "W", "WBP9", "AAQR", "WLIR", "WVPRH", "WOPRX"};
    arn_quantity quantity;
    for (int i = 0; i < ARN_COUNT_OF(KEYWORDS); i++)
        assert_false(arn_quantity_from_keyword(KEYWORDS[i], ARN_WHOLE_FIELD, &quantity));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keywords_pick_their_numbers),
        cmocka_unit_test(other_keywords_are_not_computed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
