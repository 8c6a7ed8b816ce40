/* WECON and WTEST: when a producer is no longer worth running, and when it is tried again. */
#include "deck/schedule.h"

#include <math.h>
#include <string.h>

#define BOUND_ITEM(name, dimension)                          \
    {                                                        \
        name, ARN_REAL, dimension, .range = ARN_NOT_NEGATIVE \
    }

static const arn_item WECON[] = {
    {"well", ARN_NAME, .required = true},
    BOUND_ITEM("least oil rate", ARN_DIM_LIQUID_RATE),
    BOUND_ITEM("least gas rate", ARN_DIM_GAS_RATE),
    BOUND_ITEM("most water cut", ARN_DIM_NONE),
    BOUND_ITEM("most gas per oil", ARN_DIM_GAS_PER_OIL),
    BOUND_ITEM("most water per gas", ARN_DIM_OIL_PER_GAS),
    {"workover", ARN_CHOICE, .choices = "NONE CON +CON WELL"},
    {"end of the run", ARN_CHOICE, .choices = "NO"},
    {"follow-on well", .type = ARN_UNSUPPORTED},
    {"what the least rates limit", ARN_CHOICE, .choices = "RATE"},
    {"second water cut", .type = ARN_UNSUPPORTED},
    {"second workover", .type = ARN_UNUSED},
    BOUND_ITEM("most gas per liquid", ARN_DIM_GAS_PER_OIL),
    BOUND_ITEM("least liquid rate", ARN_DIM_LIQUID_RATE),
    {"most temperature", .type = ARN_UNSUPPORTED},
    {"least reservoir rate", .type = ARN_UNSUPPORTED},
    {0},
};

static void set_limits(arn_reader *reader, arn_well_state *well, const arn_record *record)
{
    static const int ITEMS[ARN_ECONOMIC_BOUNDS] = {1, 2, 13, 3, 4, 5, 12};
    arn_economics *economics = &well->setting.economics;
    for (int bound = 0; bound < ARN_ECONOMIC_BOUNDS; bound++)
        economics->bound[bound] = record->values[ITEMS[bound]].number;
    economics->workover = (arn_workover)record->values[6].integer;
    reader->model->closes_wells = true;
}

static const arn_item WTEST[] = {
    {"well", ARN_NAME, .required = true},
    {"interval", ARN_REAL, ARN_DIM_TIME, ARN_NOT_NEGATIVE, .required = true},
    {"reasons, of P, E, C, G and D", .type = ARN_NAME},
    {"most tests, or 0 for no limit", ARN_INTEGER, .range = ARN_NOT_NEGATIVE},
    {"start-up time", .type = ARN_UNSUPPORTED},
    {0},
};

/* Nothing closes a well for the reasons G and D. */
static void set_tests(arn_reader *reader, arn_well_state *well, const arn_record *record)
{
    const char *reasons = record->values[2].text;
    if (reasons[strspn(reasons, "PECGDpecgd")])
        arn_deck_error(reader, record->place,
                       "WTEST item 3 (reasons) is '%s'; expected letters of P, E, C, G and D",
                       reasons);
    arn_well_tests *tests = &well->setting.tests;
    *tests = (arn_well_tests){
        .interval = record->values[1].number,
        .most = record->values[3].integer,
        .edition = tests->edition + 1,
        .is_for = {[ARN_CANNOT_LIFT] = strpbrk(reasons, "Pp") != NULL,
                   [ARN_UNECONOMIC] = strpbrk(reasons, "Ee") != NULL,
                   [ARN_WORKED_OVER] = strpbrk(reasons, "Cc") != NULL},
    };
}

const arn_keyword arn_economic_keywords[] = {
    {"WECON", ARN_SCHEDULE, ARN_RECORD_LIST, WECON, .handle_well = set_limits},
    {"WTEST", ARN_SCHEDULE, ARN_RECORD_LIST, WTEST, .handle_well = set_tests},
    {0},
};
