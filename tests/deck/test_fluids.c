#include "sample_deck.h"

static void defaulted_entries_are_interpolated_in_saturation(void **state)
{
    const arn_model *model = read_known_deck(*state, "SWOF_DEFAULTS");
    const arn_saturation_table *copy = &model->saturation_tables[ARN_WATER][2];
    assert_int_equal(copy->row_count, 7);
    assert_near(copy->own_permeability[1], 0.1 * 0.04 / 0.25, 1e-15);
    assert_near(copy->oil_permeability[3], 0.7 - 0.64 * 0.26 / 0.4, 1e-15);
    assert_near(copy->capillary_pressure[5], 0.3e5, 1e-9);
    assert_int_equal(model->grid.saturation_region[4], 1);
    assert_int_equal(model->grid.saturation_region[5], 2);
}

static void the_second_family_of_tables_is_merged_exactly(void **state)
{
    const arn_model *model = read_sample(
        *state, (sample){.replace = "SWOF\n 0.2 0 1 0.5\n 1.0 1 0 0 /",
                         .with = "SWFN\n 0.2 0 2\n 0.6 0.2 1\n 1 1 0 /\nSOF2\n 0.3 0\n 0.8 1 /"});
    const arn_saturation_table *table = model->saturation_tables[ARN_WATER];
    assert_int_equal(table->row_count, 4);
    assert_near(table->saturation[2], 0.7, 1e-15);
    assert_near(table->own_permeability[2], 0.4, 1e-15);
    assert_near(table->oil_permeability[1], 0.2, 1e-15);
    assert_near(table->capillary_pressure[2], 0.75e5, 1e-9);
}

static void a_lone_slash_repeats_the_pvt_region_before_it(void **state)
{
    const arn_model *model = read_sample(
        *state,
        (sample){.runspec = "TABDIMS\n 1 2 20 20 /",
                 .replace = "PVCDO\n 200 1.1 1e-4 2 /\nPVTW\n 200 1.01 4e-5 0.5 /\nDENSITY\n",
                 .with = "PVDO\n 100 1.2 2\n 150 1* 1*\n 300 1.0 4 /\n/\n"
                         "PVTW\n 200 1.01 3e-5 0.4 1e-6 /\n/\nDENSITY\n 800 /\n",
                 .props = "ROCK\n 100 1e-5 /\n 150 2e-5 /",
                 .regions = "PVTNUM\n 6*1 6*2 /"});
    const arn_pvt_region *second = &model->pvt_regions[1];
    assert_near(second->phase[ARN_OIL].volume_factor[1], 1.15, 1e-15);
    assert_near(second->phase[ARN_OIL].viscosity[1], 2.5e-3, 1e-18);
    assert_near(second->phase[ARN_WATER].compressibility, 3e-10, 1e-24);
    assert_near(second->phase[ARN_WATER].reference_viscosity, 4e-4, 1e-18);
    assert_near(second->phase[ARN_WATER].viscosibility, 1e-11, 1e-25);
    assert_near(second->phase[ARN_OIL].surface_density, 850, 0);
    assert_near(second->rock_compressibility, 2e-10, 1e-24);
    assert_near(model->pvt_regions[0].phase[ARN_WATER].surface_density, 999.014, 0);
    assert_int_equal(model->grid.pvt_region[6], 1);
}

static void each_equilibration_region_has_its_own_slices(void **state)
{
    const arn_model *model =
        read_sample(*state, (sample){.runspec = "EQLDIMS\n 3 /",
                                     .solution = " 1000 210 1100 0.3 4* 0 /\n 1 220 2 0 4* -3 /"});
    assert_int_equal(model->equil_region_count, 3);
    assert_int_equal(model->equil_regions[0].slices, 10);
    assert_int_equal(model->equil_regions[1].slices, 1);
    assert_int_equal(model->equil_regions[2].slices, 6);
    assert_near(model->equil_regions[1].contact_capillary_pressure[ARN_WATER], 0.3e5, 1e-9);
}

static void the_initial_state_may_be_given_by_cell(void **state)
{
    const arn_model *model =
        read_sample(*state, (sample){.replace = "EQUIL\n 1000 200 1100 /",
                                     .with = "PRESSURE\n 6*200 6*201 /\nEQUALS\n SWAT 0.3 /\n/"});
    assert_int_equal(model->equil_region_count, 0);
    assert_near(model->initial_pressure[6], 201e5, 0);
    assert_near(model->initial_saturation[ARN_WATER][11], 0.3, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DECK_TEST(defaulted_entries_are_interpolated_in_saturation),
        DECK_TEST(the_second_family_of_tables_is_merged_exactly),
        DECK_TEST(a_lone_slash_repeats_the_pvt_region_before_it),
        DECK_TEST(each_equilibration_region_has_its_own_slices),
        DECK_TEST(the_initial_state_may_be_given_by_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
