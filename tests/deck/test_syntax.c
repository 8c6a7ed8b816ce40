#include "deck/number.h"
#include "sample_deck.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double number(const char *text)
{
    double value = 0;
    return arn_parse_deck_number(text, (int)strlen(text), &value) ? value : NAN;
}

static void numbers_round_as_the_c_library_does(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        char text[64];
        snprintf(text, sizeof text, "%.*g", 1 + i % 20,
                 next_random(&seed) * pow(10, 40 * next_random(&seed)));
        assert_near(number(text), strtod(text, NULL), 0);
    }
}

static void fortran_numbers_are_read_and_garbage_is_not(void **state)
{
    (void)state;
    assert_near(number("1.9D-1"), 0.19, 0);
    assert_near(number("+.22"), 0.22, 0);
    assert_near(number("85."), 85, 0);
    assert_near(number("-3.d+002"), -300, 0);
    const char *garbage[] = {"",    ".",     "-",    "nan",   "inf", "1e",
                             "1e+", "1e999", "0x10", "1.2.3", "1O"};
    for (int i = 0; i < ARN_COUNT_OF(garbage); i++)
        assert_true(isnan(number(garbage[i])));
}

static void spellings_of_one_array_agree(void **state)
{
    const char *spellings[] = {
        "PORO\n 6*0.1 6*0.3 /",
        "poro\r\n\t6*.1\t6*3D-1\t/\r\n",
        "PORO\r 6*0.1\r 6*0.3 /\r",
        "PORO 6*0.1 6*0.3 /",
        "PORO   in m3/m3, by layer\n 6*0.1 -- don't / stop\n 6*0.3/ 12*0.9 /\n/\n/",
        "PORO\n 0.1,0.1,0.1, 3*0.1,6*0.3 /",
        "PORO\n 12*0.1 /\nPORO\n 6* 6*0.3 /",
        "EQUALS\n \"poro  \" 0.1 /\nPORO\n 0.3 4* 2 2 /\n/",
        "PORO\n 6*0.1 6*0.3 /\nSKIP\nPORO\n 12*0.9 /\nENDSKIP",
    };
    for (int i = 0; i < ARN_COUNT_OF(spellings); i++) {
        const arn_model *model = read_sample(*state, (sample){.grid = spellings[i]});
        assert_near(model->grid.porosity[5], 0.1, 0);
        assert_near(model->grid.porosity[6], 0.3, 0);
    }
}

static void includes_nest_from_the_folder_of_the_deck(void **state)
{
    const arn_model *model = read_known_deck(*state, "WINDOWS_PATHS");
    assert_string_equal(model->title, "Windows paths");
    assert_string_equal(model->name, "WINDOWS_PATHS");
    assert_near(model->grid.permeability[0][1] / MILLIDARCY, 300, 1e-9);
    assert_near(model->grid.permeability[0][2] / MILLIDARCY, 45, 1e-9);
    assert_int_equal(model->well_count, 2);
}

static void an_include_may_have_a_byte_order_mark_and_a_bare_path(void **state)
{
    scratch_write(*state, "a.inc", "\xEF\xBB\xBFPORO\n 12*0.1 /\nENDINC\nPORO\n 12*0.9 /");
    const arn_model *model = read_sample(*state, (sample){.grid = "INCLUDE\n ./a.inc/"});
    assert_near(model->grid.porosity[0], 0.1, 0);
}

static void slashes_and_dashes_may_stand_in_names(void **state)
{
    const arn_model *model = read_known_deck(*state, "SLASH_COMMENTS");
    assert_string_equal(model->title, "Block 7/A, case 2/5");
    assert_string_equal(model->wells[0].name, "I--1");
    assert_string_equal(model->wells[1].name, "7/A-2");
    assert_int_equal(model->report_step_count, 9);
    assert_near(model->report_steps[0].wells[1].limit[ARN_BOTTOM_PRESSURE], 155e5, 0);
}

static void an_empty_title_leaves_the_next_keyword_alone(void **state)
{
    const arn_model *model = read_sample(*state, (sample){.runspec = "TITLE\n\nFIELD"});
    assert_int_equal(model->units, ARN_FIELD);
    assert_string_equal(model->title, "");
}

static void keywords_that_only_steer_printing_are_passed_over(void **state)
{
    const arn_model *model =
        read_sample(*state, (sample){.runspec = "NSTACK\n -75 /\nMESSAGES\n 9* 5 /\nEQLOPTS\n/",
                                     .grid = "INIT\nRPTGRID\n PERMX PORO /\nNOECHO",
                                     .regions = "FIPNUM\n 6*1 6*2 /",
                                     .schedule = "GRUPTREE\n G FIELD /\n/"});
    assert_int_equal(model->warning_count, 0);
    assert_int_equal(model->report_step_count, 1);
}

static void keywords_that_restate_what_holds_anyway_are_accepted(void **state)
{
    static const sample DECKS[] = {
        {.grid = "GRIDUNIT\n 'METRES' ' ' /\nFILEUNIT\n METRIC /"},
        {.runspec = "FIELD", .grid = "GRIDUNIT\n FEET MAP /"},
        {.runspec = "SAVE\n/\nFULLIMP", .schedule = "SAVE\nDRSDT\n 0 /"},
        {.props = "ROCKOPTS\n 2* PVTNUM /\nRTEMP\n 80 /\nSTCOND\n 15 1.01 /"},
        {.summary = "GMWSET\nNMESSAGE"},
        {.schedule = "WEFAC\n P 1.0 /\n/\nGEFAC\n G /\n/"},
        {.schedule = "WELSPECS\n P G 3 2 1* OIL 0 STD SHUT YES 1 /\n/"},
        {.schedule = "WRFT\n 'I' /\n P /\n/"},
        {.schedule = "WRFT\n I P /"},
        {.grid = "BCCON\n 1 6* X /\n/", .schedule = "BCPROP\n 1 FREE 4* NONE 1 1 1 3*0 3*0 /\n/"},
    };
    for (int i = 0; i < ARN_COUNT_OF(DECKS); i++)
        assert_int_equal(read_sample(*state, DECKS[i])->report_step_count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DECK_TEST(numbers_round_as_the_c_library_does),
        DECK_TEST(fortran_numbers_are_read_and_garbage_is_not),
        DECK_TEST(spellings_of_one_array_agree),
        DECK_TEST(includes_nest_from_the_folder_of_the_deck),
        DECK_TEST(an_include_may_have_a_byte_order_mark_and_a_bare_path),
        DECK_TEST(slashes_and_dashes_may_stand_in_names),
        DECK_TEST(an_empty_title_leaves_the_next_keyword_alone),
        DECK_TEST(keywords_that_only_steer_printing_are_passed_over),
        DECK_TEST(keywords_that_restate_what_holds_anyway_are_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
