#include "deck/faces.h"
#include "sample_deck.h"

/* In mD m; 0 if the cells are not connected. */
static double transmissibility(scratch *work, const arn_model *model, int cell, int other)
{
    arn_face *faces = NULL;
    int count = 0;
    assert_ok(work->context, arn_grid_list_faces(&work->arena, &model->grid, &faces, &count));
    double sum = 0;
    for (int i = 0; i < count; i++) {
        assert_true(faces[i].cell[0] < faces[i].cell[1]);
        assert_true(i == 0 || faces[i - 1].cell[0] <= faces[i].cell[0]);
        if (faces[i].cell[0] == cell && faces[i].cell[1] == other)
            sum += arn_face_transmissibility(&faces[i]);
    }
    return sum / MILLIDARCY;
}

static void field_units_become_si(void **state)
{
    const arn_model *model = read_sample(*state, (sample){.runspec = "FIELD"});
    assert_near(model->grid.size[0][0], 3.048, 1e-12);
    assert_near(model->grid.depth[6], 1006 * 0.3048, 1e-10);
    assert_near(model->grid.pore_volume[0], 200 * 0.028316846592, 1e-12);
    assert_near(model->equil_regions[0].datum_pressure, 200 * 6894.757293, 1e-3);
    assert_near(model->pvt_regions[0].phase[ARN_OIL].surface_density, 850 * 16.01846337, 1e-5);
}

static void sizes_may_be_vectors_or_stop_after_a_layer(void **state)
{
    const arn_model *model =
        read_sample(*state, (sample){.replace = "DX\n 12*10 /\nDY\n 12*20 /\nDZ\n 12*4 /",
                                     .with = "DXV\n 1 2*3 /\nDYV\n 5 7 /\nDZ\n 5*2 6 /"});
    assert_near(model->grid.size[0][9], 1, 0);
    assert_near(model->grid.size[0][11], 3, 0);
    assert_near(model->grid.size[1][11], 7, 0);
    assert_near(model->grid.depth[11], 1009, 0);
}

static void layers_are_stacked_whatever_tops_says(void **state)
{
    const arn_model *model = read_sample(*state, (sample){.grid = "TOPS\n 6*1000 6*1010 /"});
    assert_near(model->grid.depth[6], 1006, 0);
    assert_contains(model->warnings[0], "TOPS is 1010 in cell (1,1,2)");
}

static void operations_act_in_order_and_inside_their_box(void **state)
{
    const arn_grid *grid = &read_known_deck(*state, "BOX_ORDER")->grid;
    assert_near(grid->porosity[49], 0.3, 0);
    assert_near(grid->porosity[50], 0.2, 0);
    assert_near(grid->permeability[0][3] / MILLIDARCY, 260, 1e-9);
    assert_near(grid->permeability[0][54] / MILLIDARCY, (20 * 0.2 + 25) / 2, 1e-9);
    assert_near(grid->permeability[1][54] / MILLIDARCY, 60, 1e-9);
}

static void bad_values_may_be_mended_or_lie_in_inactive_cells(void **state)
{
    const arn_grid *grid =
        &read_sample(*state, (sample){.grid = "PERMX\n 5 -999 900 9*50 /\nACTNUM\n 1 0 10*1 /\n"
                                              "PORO\n -1 11*0.2 /\nMINVALUE\n PORO 0.1 /\n/\n"
                                              "MAXVALUE\n PERMX 700 /\n/"})
             ->grid;
    assert_near(grid->porosity[0], 0.1, 0);
    assert_near(grid->permeability[0][1], 0, 0);
    assert_near(grid->permeability[0][2] / MILLIDARCY, 700, 1e-9);
    assert_int_equal(grid->active_count, 11);
    assert_int_equal(grid->active_of_cell[1], -1);
    assert_int_equal(grid->cell_of_active[1], 2);
}

static void pore_volume_decides_which_cells_are_active(void **state)
{
    const arn_grid *grid =
        &read_sample(*state, (sample){.grid = "PORO\n 0.25 0 10*0.25 /\nNTG\n 2*1 0.1 0.5 8*1 /\n"
                                              "MULTPV\n 3*1 3 8*1 /\nMINPV\n 21 /"})
             ->grid;
    assert_int_equal(grid->active_count, 10);
    assert_int_equal(grid->active_of_cell[2], -1);
    assert_near(grid->pore_volume[3], 300, 1e-12);
}

static void net_to_gross_acts_on_upright_faces_only(void **state)
{
    const arn_model *model =
        read_sample(*state, (sample){.grid = "NTG\n 0.5 11*1 /\nPERMZ\n 6*10 6*30 /"});
    assert_near(transmissibility(*state, model, 0, 1), 1 / (1 / 800.0 + 1 / 1600.0), 1e-9);
    assert_near(transmissibility(*state, model, 1, 4), 400 * 40 / 20.0, 1e-9);
    assert_near(transmissibility(*state, model, 0, 6), 15 * 200 / 4.0, 1e-9);
    assert_near(transmissibility(*state, model, 2, 3), 0, 0);
    assert_near(arn_grid_side_transmissibility(&model->grid, 0, ARN_X_MINUS) / MILLIDARCY, 800,
                1e-9);
}

static void multipliers_of_both_sides_and_of_faults_combine(void **state)
{
    const arn_model *model = read_sample(
        *state,
        (sample){.grid = "MULTX\n 0.5 11*1 /\nMULTX-\n 1 0.2 10*1 /\nMULTZ\n 0 11*1 /\n"
                         "FAULTS\n F 1 1 1 2 1 1 X /\n/\nMULTFLT\n F 0.9 /\n 'F*' 0.3 /\n/"});
    assert_near(transmissibility(*state, model, 0, 1), 800 * 0.5 * 0.2 * 0.3, 1e-9);
    assert_near(transmissibility(*state, model, 3, 4), 800 * 0.3, 1e-9);
    assert_near(transmissibility(*state, model, 1, 2), 800, 1e-9);
    assert_near(transmissibility(*state, model, 0, 6), 0, 0);
}

static void stepped_columns_connect_where_they_overlap(void **state)
{
    const arn_model *model =
        read_sample(*state, (sample){.grid = "TOPS\n 1000 1001 1010 3*1000 /"});
    assert_near(transmissibility(*state, model, 0, 1), 600, 1e-9);
    assert_near(transmissibility(*state, model, 1, 6), 200, 1e-9);
    assert_near(transmissibility(*state, model, 0, 7), 0, 0);
    assert_near(transmissibility(*state, model, 1, 2), 0, 0);
}

static void flow_passes_a_cell_that_minpv_removes(void **state)
{
    scratch *work = *state;
    const char *deck =
        "RUNSPEC\nDIMENS\n 1 1 3 /\nOIL\nWATER\nGRID\nEQUALS\n DX 10 /\n DY 20 /\n DZ 4 /\n"
        " PERMX 1 /\n PERMY 1 /\n PERMZ 1 /\n TOPS 0 4* 1 1 /\n/\nPORO\n 0.2 0.001 0.2 /\n"
        "MINPV\n 1 /\nPROPS\nSWOF\n 0 0 1 0 1 1 0 0 /\nPVCDO\n 1 1 0 1 /\nPVTW\n 1 /\nDENSITY\n/\n"
        "SOLUTION\nEQUIL\n 0 100 /\nSCHEDULE\nTSTEP\n 1 /";
    const arn_model *model = read_deck(work, scratch_write(work, "THIN.DATA", "%s", deck));
    assert_near(transmissibility(work, model, 0, 2), 50, 1e-9);
}

static void boundaries_hold_outer_sides_from_their_date_on(void **state)
{
    const arn_model *model = read_sample(
        *state,
        (sample){.grid = "BCCON\n 7 1 1 4* X- /\n 2 6* K /\n/",
                 .schedule = "TSTEP\n 1 /\nBCPROP\n 7 DIRICHLET WATER 1* 250 /\n 2 FREE /\n/"});
    assert_int_equal(model->boundary_face_count, 4 + 6);
    assert_int_equal(model->boundary_faces[1].cell, 3);
    assert_int_equal(model->boundary_faces[1].side, ARN_X_MINUS);
    assert_int_equal(model->boundary_faces[4].cell, 6);
    assert_int_equal(model->boundary_faces[4].boundary, 1);
    assert_int_equal(model->report_steps[0].boundaries[0].kind, ARN_BOUNDARY_CLOSED);
    const arn_boundary_setting *later = model->report_steps[1].boundaries;
    assert_int_equal(later[0].kind, ARN_BOUNDARY_DIRICHLET);
    assert_int_equal(later[0].phase, ARN_WATER);
    assert_near(later[0].pressure, 250e5, 0);
    assert_int_equal(later[1].kind, ARN_BOUNDARY_FREE);
}

/* A transmissibility in the deck, in mD m. */
#define IN_DECK_UNITS (1e-3 / ARN_DAY / ARN_BAR / MILLIDARCY)

static void edit_multiplies_what_grid_has_set(void **state)
{
    scratch *work = *state;
    const arn_model *model = read_sample(
        work,
        (sample){.grid =
                     "MULTX\n 12*0.5 /\nMULTPV\n 12*2 /\nFAULTS\n F 1 1 1 1 1 1 X /\n/\nMULTFLT\n "
                     "F 0.1 /\n/\n"
                     "EDIT\nMULTX\n 12*7 /\nEQUALS\n MULTX 3 /\n/\nMULTFLT\n F 0.9 /\n F 0.2 /\n/\n"
                     "MULTPV\n 12*3 /\nADD\n PORV 50 /\n/"});
    assert_near(transmissibility(work, model, 0, 1), 800 * 0.5 * 3 * 0.1 * 0.2, 1e-9);
    assert_near(model->grid.pore_volume[0], (200 * 2 + 50) * 3, 1e-9);
}

static void edits_of_a_transmissibility_act_in_order(void **state)
{
    scratch *work = *state;
    const arn_model *model = read_sample(
        work,
        (sample){
            .grid =
                "EQUALS\n PERMX 0 3 3 2 2 1 1 /\n/\nNNC\n 2 1 1 1 1 1 0.25 /\n 3 2 2 1 1 1 4 /\n/\n"
                "EDIT\nMAXVALUE\n TRANX 2 /\n/\nADD\n TRANX 1 /\n/\nMULTIPLY\n TRANX 5 /\n/\n"
                "EQUALS\n TRANY 0 /\n/\nEDITNNCR\n 1 1 1 3 2 2 6 /\n/"});
    assert_near(transmissibility(work, model, 0, 1), 15.25 * IN_DECK_UNITS, 1e-9);
    assert_near(transmissibility(work, model, 4, 5), 5 * IN_DECK_UNITS, 1e-9);
    assert_near(transmissibility(work, model, 0, 3), 0, 0);
    assert_near(transmissibility(work, model, 0, 11), 6 * IN_DECK_UNITS, 1e-9);
}

static void each_function_of_operate_has_its_value(void **state)
{
    static const struct {
        const char *name;
        double value;
    } FUNCTIONS[] = {
        {"MULTA", 302},
        {"POLY", 30010},
        {"SLOG", 1e203},
        {"LOG10", 2},
        {"LOGE", 4.605170185988092},
        {"INV", 0.01},
        {"MULTX", 300},
        {"ADDX", 103},
        {"COPY", 100},
        {"MAXLIM", 3},
        {"MINLIM", 100},
        {"MULTP", 30000},
        {"ABS", 100},
        {"MULTIPLY", 1000},
    };
    scratch *work = *state;
    for (int k = 0; k < ARN_COUNT_OF(FUNCTIONS); k++) {
        const char *text = arn_arena_print(&work->arena, "OPERATE\n PERMZ 2 2 4* %s PERMX 3 2 /\n/",
                                           FUNCTIONS[k].name);
        const double *vertical = read_sample(work, (sample){.grid = text})->grid.permeability[2];
        assert_near(vertical[1] / MILLIDARCY / FUNCTIONS[k].value, 1, 1e-12);
        assert_near(vertical[0] / MILLIDARCY, 10, 1e-12);
    }
}

static void boxes_that_overlap_are_copied_whole(void **state)
{
    const arn_model *model = read_sample(
        *state,
        (sample){.grid =
                     "NTG\n 0.1 0.2 0.3 0.4 0.5 0.6 6*1 /\nFLUXNUM\n 6*1 6*2 /\n"
                     "COPYBOX\n NTG 1 2 1 1 1 1 2 3 1 1 1 1 /\n NTG 2 3 2 2 1 1 1 2 2 2 1 1 /\n/",
                 .regions = "COPY\n FLUXNUM FIPNUM /\n/"});
    const double expected[] = {0.1, 0.1, 0.2, 0.5, 0.6, 0.6};
    for (int cell = 0; cell < ARN_COUNT_OF(expected); cell++)
        assert_near(model->grid.net_to_gross[cell], expected[cell], 0);
    assert_int_equal(model->report_region_count, 2);
}

/* The third column is thrown up by half a layer at J = 0, and down by as much at J = 1
 * and beyond. */
static void a_scissor_fault_shares_a_side_among_three_cells(void **state)
{
    scratch *work = *state;
    const char *text = "COORD\n";
    for (int pillar = 0; pillar < 12; pillar++) {
        const int x = 10 * (pillar % 4), y = 20 * (pillar / 4);
        text = arn_arena_print(&work->arena, "%s %d %d 0 %d %d 2000\n", text, x, y, x, y);
    }
    text = arn_arena_print(&work->arena, "%s/\nZCORN\n", text);
    for (int row = 0; row < 16; row++) {
        const int depth = 1000 + 4 * ((row / 4 + 1) / 2);
        text = arn_arena_print(&work->arena, "%s 4*%d 2*%d\n", text, depth,
                               depth + (row % 4 ? 2 : -2));
    }
    const arn_model *model = read_sample(
        work, (sample){.grid = arn_arena_print(&work->arena, "%s/", text),
                       .replace = "DX\n 12*10 /\nDY\n 12*20 /\nDZ\n 12*4 /\nTOPS\n 6*1000 /"});
    assert_near(model->grid.pore_volume[2], 200, 1e-9);
    assert_near(transmissibility(work, model, 1, 2), 800 * 0.75, 1e-9);
    assert_near(transmissibility(work, model, 1, 8), 800 * 0.125, 1e-9);
    assert_near(transmissibility(work, model, 2, 7), 800 * 0.125, 1e-9);
    assert_near(transmissibility(work, model, 4, 5), 800 * 0.5, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DECK_TEST(field_units_become_si),
        DECK_TEST(sizes_may_be_vectors_or_stop_after_a_layer),
        DECK_TEST(layers_are_stacked_whatever_tops_says),
        DECK_TEST(operations_act_in_order_and_inside_their_box),
        DECK_TEST(bad_values_may_be_mended_or_lie_in_inactive_cells),
        DECK_TEST(pore_volume_decides_which_cells_are_active),
        DECK_TEST(net_to_gross_acts_on_upright_faces_only),
        DECK_TEST(multipliers_of_both_sides_and_of_faults_combine),
        DECK_TEST(stepped_columns_connect_where_they_overlap),
        DECK_TEST(flow_passes_a_cell_that_minpv_removes),
        DECK_TEST(edit_multiplies_what_grid_has_set),
        DECK_TEST(edits_of_a_transmissibility_act_in_order),
        DECK_TEST(each_function_of_operate_has_its_value),
        DECK_TEST(boxes_that_overlap_are_copied_whole),
        DECK_TEST(a_scissor_fault_shares_a_side_among_three_cells),
        DECK_TEST(boundaries_hold_outer_sides_from_their_date_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
