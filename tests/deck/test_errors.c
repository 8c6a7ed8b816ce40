#include "sample_deck.h"

#include <stdio.h>
#include <string.h>

typedef struct fault {
    sample deck;
    const char *message;
} fault;

/* Each fault gets one message, without others in its wake. */
static void check_faults(scratch *work, const fault *faults, int count)
{
    for (int i = 0; i < count; i++) {
        const char *message = refusal_of(work, write_sample(work, faults[i].deck));
        assert_contains(message, faults[i].message);
        assert_contains(message, "; expected ");
        if (count_lines(message) != 1)
            fail_msg("more than one message:\n%s", message);
    }
}

static void the_broken_decks_name_their_file_line_and_keyword(void **state)
{
    scratch *work = *state;
    FILE *table = fopen(PROJECT_DIR "/tests/decks/bad/expected.tsv", "r");
    assert_non_null(table);
    char deck[64], file[64], line[16], keyword[16];
    int count = 0;
    while (fscanf(table, "%63s %63s %15s %*s %15s %*[^\n]", deck, file, line, keyword) == 4) {
        if (count++ == 0)
            continue; /* the header */
        const char *message = refusal_of(
            work, arn_arena_print(&work->arena, PROJECT_DIR "/tests/decks/bad/%s", deck));
        assert_contains(message, arn_arena_print(&work->arena, "/%s:%s: ", file, line));
        assert_contains(message, keyword);
        assert_int_equal(count_lines(message), 1);
    }
    fclose(table);
    assert_int_equal(count, 9);
}

static void what_would_change_the_answer_is_refused_by_name(void **state)
{
    static const fault FAULTS[] = {
        {{.runspec = "BRINE"}, ":8: BRINE is not supported"},
        {{.runspec = "LAB"}, "LAB is not supported"},
        {{.runspec = "SATOPTS\n DIRECT /"}, "'DIRECT'"},
        {{.grid = "PERMXY\n 12*1 /"}, "unknown keyword PERMXY"},
        {{.grid = "EDIT\nCOPY\n TRANX TRANY /\n/"}, "COPY reads TRANX"},
        {{.grid = "EDIT\nPERMZ\n 12*0 /"}, "PERMZ is not supported in EDIT"},
        {{.grid = "NNC\n 1 1 1 3 2 2 5 2 /\n/"}, "item 8 (first saturation table)"},
        {{.schedule = "GCONPROD\n G ORAT 10 3* WELL /\n/"}, "'WELL'"},
        {{.schedule = "GCONPROD\n FIELD ORAT 10 /\n G FLD 6* 5 OIL /\n/"}, "guide rate"},
        {{.grid = "GRIDUNIT\n FEET /"}, "GRIDUNIT gives FIELD units"},
        {{.runspec = "FIELD", .grid = "FILEUNIT\n METRIC /"}, "FILEUNIT gives METRIC units"},
        {{.props = "ROCKOPTS\n 1* STORE /"}, "'STORE'"},
        {{.schedule = "WELSPECS\n P G 3 2 1* OIL 4* 2 /\n/"}, "item 11 (PVT table)"},
        {{.schedule = "WRFT\n P /\nGECON\n G 1 /\n/"}, "GECON is not supported"},

        {{.schedule = "WCONPROD\n P OPEN BHP 5* 100 20 /\n/"}, "lift table 0 and a THP limit"},
        {{.schedule = "WCONPROD\n P OPEN BHP 5* 100 1* 4 /\n/"}, "lift table 4"},
        {{.schedule = "VFPINJ\n 1 900 WAT /\n 9 5 /\n 1 /\n 1 90 80 /"}, "faulty axis"},
        {{.schedule = "VFPINJ\n 1 900 WAT /\n 5 9 /\n 1 2 /\n 1 9 8 /\n 1 9 8 /"}, "faulty row"},
        {{.schedule = "VFPINJ\n 1 900 WAT /\n 5 9 /\n 1 /\n 1 90 /"}, "and 2 pressures"},
        {{.schedule = "VFPINJ\n 1 900 WAT THP FIELD /\n 5 /\n 1 /\n 1 90 /"}, "own units"},
        {{.schedule = "WECON\n P 1 4* PLUG /\n/"}, "'PLUG'"},
        {{.schedule = "WTEST\n P 1 X /\n/"}, "(reasons) is 'X'"},
        {{.props = "SWL\n 12*0.1 /"}, "expected ENDSCALE"},
        {{.runspec = "ENDSCALE\n /", .props = "SWL\n 12*0.3 /"}, "SWL <= SWCR"},
        {{.runspec = "ENDSCALE\n /", .props = "SWCR\n 6*0.3 6* /\nADD\n SWCR 0.1 /\n/"},
         "has no value in active cell (1,1,2)"},
        {{.runspec = "SATOPTS\n HYSTER /"}, "EHYSTR"},
        {{.runspec = "ENDSCALE\n /\nSATOPTS\n HYSTER /", .props = "EHYSTR\n /\nISWL\n 12*0.1 /"},
         "hysteresis of capillary pressure"},
        {{.grid = "MULTREGT\n 1 2 0.5 /\n/"}, "FLUXNUM, which has no values"},
        {{.runspec = "EQLOPTS\n THPRES /", .solution = "THPRES\n 1 2 5 /\n/"}, "regions 1 and 2"},
        {{.solution = "AQUANCON\n 3 6* I- /\n/"}, "unknown aquifer 3"},
        {{.solution = "AQUCT\n 1 900 1* 9 0.2 1e-4 9 9 2* 2 /\n/"}, "(influence table) is 2"},
        {{.schedule = "WCONPROD\n P OPEN CRAT /\n/"}, "'CRAT'"},
        {{.schedule = "WCONINJE\n I GAS OPEN RATE 5 /\n/"}, "(injected phase) is GAS"},
        {{.schedule = "COMPDAT\n P 2* 1 1 OPEN 5* 1e-4 /\n/"}, "D-factor"},
        {{.schedule = "COMPDAT\n P 2* 1 2 OPEN 2 /\n/"}, "saturation table"},
        {{.grid = "BCCON\n 1 6* X /\n/", .schedule = "BCPROP\n 1 RATE OIL 1 /\n/"}, "'RATE'"},
    };
    check_faults(*state, FAULTS, ARN_COUNT_OF(FAULTS));
}

static void faults_of_syntax_are_found(void **state)
{
    static const fault FAULTS[] = {
        {{.grid = "NTG\n 12*1\nMULTZ\n 12*1 /"}, "runs into MULTZ"},
        {{.schedule = "RPTSCHED\n FIP\nTSTEP\n 5 /"}, "runs into TSTEP"},
        {{.schedule = "WELOPEN\n P SHUT /"}, "runs into TSTEP"},
        {{.grid = "NTG\n 11*1 nan /"}, "'nan'"},
        {{.grid = "NTG\n 0*1 12*1 /"}, "repeat count of 0"},
        {{.grid = "NTG\n 12*1 1 /"}, "too many values"},
        {{.grid = "NTG\n 12*1 /\n 1 /"}, "after the end of NTG"},
        {{.props = "ROCK\n 200 4,5 /"}, "comma between digits"},
        {{.props = "ROCK\n 200 0 7 /"}, "too many items"},
        {{.schedule = "WELOPEN\n 'P SHUT /\n/"}, "open quote"},
        {{.grid = "INCLUDE\n '$X/a' /"}, "alias $X"},
        {{.grid = "INCLUDE\n '.' /"}, "folder"},
        {{.grid = "INCLUDE\n 'CASE.DATA' /"}, "cycle"},
        {{.props = "GRID"}, "GRID comes after PROPS"},
    };
    check_faults(*state, FAULTS, ARN_COUNT_OF(FAULTS));
}

static void faults_of_the_grid_are_found(void **state)
{
    static const fault FAULTS[] = {
        {{.replace = "3 2 2", .with = "99999 99999 99999"}, ":3: DIMENS asks for"},
        {{.replace = "3 2 2", .with = "3 0 2"}, "item 2 (NY)"},
        {{.replace = "DIMENS\n 3 2 2 /"}, "no DIMENS"},
        {{.replace = "WATER\n"}, "no WATER"},
        {{.replace = "PERMZ\n 12*10 /"}, "no PERMZ"},
        {{.replace = "12*0.25", .with = "11*0.25 1*"}, "PORO has no value in active cell (3,2,2)"},
        {{.grid = "MULTIPLY\n PORO 1 /\n PORO 5 2 2 /\n/"}, ":28: PORO is out of range (1.25)"},
        {{.grid = "PERMX\n 1\n -1 10*1 /\nCOPY\n PERMX PERMY /\n/"}, ":28: PERMX is negative"},
        {{.grid = "BOX\n 1 4 1 2 1 1 /\nNTG\n 8*1 /\nENDBOX"}, "I from 1 to 4"},
        {{.grid = "ACTNUM\n 12*0 /"}, "no active cells"},
        {{.grid = "DX\n 3*10 9*11 /"}, "DX is 11 in cell (1,2,1)"},
        {{.grid = "SPECGRID\n 3 2 1 /"}, "SPECGRID"},
        {{.grid = "COORD\n 71*1 /\nZCORN\n 96*1 /"}, "COORD has too few values; expected 72"},
        {{.grid = "COORD\n 72*1 /\nZCORN\n 95*1 1* /"}, "ZCORN has a default"},
        {{.grid = "COORD\n 72*1 /\nZCORN\n 24*9 48*5 24*1 /"}, "ZCORN falls"},
        {{.grid = "ZCORN\n 96*1 /"}, "no COORD"},
        {{.grid = "NNC\n 1 1 1 1 1 1 5 /\n/"}, "same cell twice"},
        {{.grid = "NNC\n 1 1 1 1 3 1 5 /\n/"}, "J from 3 to 3"},
        {{.grid = "EDIT\nMULTIPLY\n TRANX -2 /\n/"}, "TRANX gets -2"},
        {{.grid = "EDIT\nADD\n PORV -500 /\n/"}, "PORV is negative"},
        {{.grid = "EQUALREG\n PORO 0.1 1 /\n/"}, "FLUXNUM, which has no values"},
        {{.grid = "OPERATE\n NTG 6* MULTA PORO 2 /\n/"}, "item 11 (b) is missing"},
        {{.grid = "COPYBOX\n PORO 1 1 4* 2 3 4* /\n/"}, "differ along I"},
        {{.grid = "MULTFLT\n F 0.1 /\n/"}, "unknown fault F"},
        {{.regions = "SATNUM\n 11*1 2 /"}, "SATNUM is 2 in active cell (3,2,2)"},
    };
    check_faults(*state, FAULTS, ARN_COUNT_OF(FAULTS));
}

static void faults_of_fluids_and_schedule_are_found(void **state)
{
    static const fault FAULTS[] = {
        {{.replace = "1.0 1 0 0", .with = "1.0 1 0 0.6"}, "capillary pressure 0.6"},
        {{.replace = "1.0 1 0 0", .with = "1.0 1.2 0 0"}, "permeability is 1.2"},
        {{.replace = "1.0 1 0 0", .with = "1.0 1 0"}, "has 7 values"},
        {{.replace = "DENSITY\n 850 1020 /"}, "no DENSITY"},
        {{.replace = "EQUIL\n 1000 200 1100 /"}, "no EQUIL"},
        {{.solution = "SWAT\n 12*0.2 /"}, "by cell and by EQUIL"},
        {{.replace = "P G 3 2", .with = "P G 4 2"}, "outside the grid"},
        {{.schedule = "COMPDAT\n P 2* 1 3 /\n/"}, "K from 1 to 3"},
        {{.schedule = "COMPDAT\n P 2* 1 2 OPEN 2* 0.2 1* -9 /\n/"}, "no positive well index"},
        {{.schedule = "WCONPROD\n P OPEN ORAT /\n/"}, "without that limit"},
        {{.schedule = "WCONPROD\n P OPEN ORAT -5 /\n/"}, "'-5'"},
        {{.schedule = "GRUPTREE\n G H /\n H G /\n/"}, "group H under itself"},
        {{.schedule = "GCONPROD\n H ORAT 5 /\n/"}, "unknown group H"},
        {{.schedule = "GCONINJE\n G WATER VREP 5 /\n/"}, "without that value"},
        {{.schedule = "WEFAC\n P 1.5 /\n/"}, "'1.5'"},
        {{.schedule = "DATES\n 1 FEB 2020 /\n 5 JAN 2020 /\n/"}, "goes backwards"},
        {{.schedule = "DATES\n 30 FEB 2020 /\n/"}, "impossible date"},
        {{.schedule = "TSTEP\n 0 /"}, "the step '0'"},
        {{.schedule = "TSTEP\n 4294967297*1 /"}, "too many report steps"},
        {{.replace = "TSTEP\n 10 /"}, "no report steps"},
    };
    check_faults(*state, FAULTS, ARN_COUNT_OF(FAULTS));
}

#define LIVE_OIL "PVTO\n 10 50 1.1 2 /\n 90 200 1.3 1\n 300 1.25 1.2 /\n/\n"
#define DRY_GAS "PVDG\n 50 0.02 0.01\n 300 0.004 0.03 /\n"
#define GAS_TABLE "SGOF\n 0 0 1 0\n 0.8 1 0 0 /\n"
#define WITH_GAS(word, tables) \
    .runspec = "GAS\n" word, .replace = "PVCDO\n 200 1.1 1e-4 2 /", .with = tables

static void faults_of_black_oil_are_found(void **state)
{
    static const fault FAULTS[] = {
        {{.runspec = "GAS", .props = GAS_TABLE}, "no PVDG or PVTG"},
        {{.runspec = "GAS", .props = DRY_GAS}, "no SGOF, SLGOF or SGFN"},
        {{.runspec = "GAS", .props = DRY_GAS "SGFN\n 0 0 0\n 1 1 0 /"}, "expected one family"},
        {{.props = "GRAVITY\n 30 /"}, "both DENSITY and GRAVITY"},
        {{WITH_GAS("", LIVE_OIL DRY_GAS GAS_TABLE)}, "expected GAS and DISGAS"},
        {{WITH_GAS("DISGAS", LIVE_OIL DRY_GAS GAS_TABLE)}, "EQUIL item 7 asks for no table"},
    };
    static const char *const TABLES[][2] = {
        {"10 50 1.1 2 /\n 90 200 1.3 1 /", "undersaturated rows in the last"},
        {"10 50 1.1 2 /\n 5 200 1.3 1 300 1.2 1 /", "record 2: Rs is 5"},
        {"10 50 1.1 2 /\n 90 40 1.3 1 300 1.2 1 /", "the bubble point is 40"},
        {"10 50 1.1 /\n 90 200 1.3 1 300 1.2 1 /", "record 1 has 2 values"},
    };
    scratch *work = *state;
    check_faults(work, FAULTS, ARN_COUNT_OF(FAULTS));
    for (int k = 0; k < ARN_COUNT_OF(TABLES); k++) {
        const char *tables =
            arn_arena_print(&work->arena, "PVTO\n%s\n/\n" DRY_GAS GAS_TABLE, TABLES[k][0]);
        assert_contains(refusal_of(work, write_sample(work, (sample){WITH_GAS("DISGAS", tables)})),
                        TABLES[k][1]);
    }
}

static void all_problems_are_reported_at_once(void **state)
{
    const char *message = refusal_of(
        *state, write_sample(*state, (sample){.runspec = "BRINE",
                                              .grid = "NTG\n 11*1 /\nPERMY\n -1 11*1 /",
                                              .props = "ROCK\n 200 x /",
                                              .schedule = "WELOPEN\n Q SHUT /\n R SHUT /\n/"}));
    assert_int_equal(count_lines(message), 6);
}

static void files_that_are_no_decks_are_refused(void **state)
{
    scratch *work = *state;
    assert_contains(refusal_of(work, work->folder), "folder");
    assert_contains(refusal_of(work, scratch_path(work, "NONE.DATA")), "not found");
    assert_contains(refusal_of(work, scratch_write(work, "A.DATA", "-- nothing\n")), "empty");
    assert_contains(refusal_of(work, scratch_write(work, "B.DATA", "R%cU", 0)), "binary");
    assert_contains(
        refusal_of(work, scratch_write(work, "C.DATA", "RUNSPEC\nDIMENS\n%02000d /", 1)),
        "overlong");
}

static void includes_may_not_nest_without_end(void **state)
{
    scratch *work = *state;
    for (int level = 0; level < 40; level++)
        scratch_write(work, arn_arena_print(&work->arena, "%d.inc", level), "INCLUDE\n %d.inc /",
                      level + 1);
    assert_contains(refusal_of(work, write_sample(work, (sample){.grid = "INCLUDE\n 0.inc /"})),
                    "31.inc:2: INCLUDE files nest too deep");
}

static void every_allocation_may_fail(void **state)
{
    static const char *const DECKS[] = {"WINDOWS_PATHS",  "FAULT_MULTIPLIERS",
                                        "SWOF_DEFAULTS",  "INACTIVE_CONNECTIONS",
                                        "MINPV_WALL",     "DEW_POINT",
                                        "SECOND_FAMILY",  "LIQUID_TABLE",
                                        "CORNER_POINTS",  "EDITED",
                                        "NAMED_PAIRS",    "BY_REGION",
                                        "GROUP_INJECTION"};
    scratch *work = *state;
    const char *paths[ARN_COUNT_OF(DECKS) + 1] = {write_sample(
        work, (sample){.grid = "BCCON\n 1 6* X /\n/\nPERMX\n -1 11*1 /\nADD\n PERMX 2 /\n/",
                       .summary = "ALL\nCOPR\n P /\n/",
                       .schedule = "TSTEP\n 1 /\nBCPROP\n 1 FREE /\n/\nWELSPECS\n L G 2 2 /\n/"})};
    for (int i = 0; i < ARN_COUNT_OF(DECKS); i++)
        paths[i + 1] = arn_arena_print(&work->arena, PROJECT_DIR "/tests/decks/%s.DATA", DECKS[i]);

    for (int i = 0; i < ARN_COUNT_OF(paths); i++) {
        arn_model *model = NULL;
        for (long failing = 1; !model; failing++) {
            work->context->failing_allocation = failing;
            const arn_status status = arn_model_read(work->context, paths[i], &model);
            const bool failed = work->context->failing_allocation == 0;
            assert_int_equal(status, failed ? ARN_NO_MEMORY : ARN_OK);
            assert_contains(arn_context_message(work->context), failed ? "out of memory" : "");
        }
        arn_model_destroy(model);
    }
    work->context->failing_allocation = 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DECK_TEST(the_broken_decks_name_their_file_line_and_keyword),
        DECK_TEST(what_would_change_the_answer_is_refused_by_name),
        DECK_TEST(faults_of_syntax_are_found),
        DECK_TEST(faults_of_the_grid_are_found),
        DECK_TEST(faults_of_fluids_and_schedule_are_found),
        DECK_TEST(faults_of_black_oil_are_found),
        DECK_TEST(all_problems_are_reported_at_once),
        DECK_TEST(files_that_are_no_decks_are_refused),
        DECK_TEST(includes_may_not_nest_without_end),
        DECK_TEST(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
