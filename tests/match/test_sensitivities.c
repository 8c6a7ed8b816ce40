/* The whole matrix, three ways, for each kind of parameter. */
#include "io/text_file.h"
#include "match/jacobian.h"
#include "match/twin.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

static const char TIGHT[] = "simulation: {cell_tolerance: 1e-11, mass_tolerance: 1e-11}\n";
static const double TIGHT_SOLVES = 1e-12;

static double *matrix_of(scratch *work, const arn_study *study, arn_sensitivity_method method,
                         double tolerance)
{
    const int rows = study->observations->count;
    double *matrix = random_vector(work, rows * study->config.parameters.count, 0, 0);
    assert_ok(work->context, arn_find_jacobian(study->runners, method, tolerance,
                                               random_vector(work, rows, 0, 0), matrix));
    return matrix;
}

/* Each kind against its own size, which must not be zero. */
static void check_kinds(const arn_study *study, const double *a, const double *b, double tolerance)
{
    const arn_parameters *parameters = &study->config.parameters;
    int failures = 0;
    for (int kind = 0; kind < parameters->block_count; kind++) {
        const arn_parameter_block *block = &parameters->blocks[kind];
        double gap = 0, size = 0;
        for (int row = 0; row < study->observations->count; row++)
            for (int k = 0; k < block->count; k++) {
                const int at = row * parameters->count + block->first + k;
                gap += (a[at] - b[at]) * (a[at] - b[at]);
                size += a[at] * a[at];
            }
        if (!(sqrt(gap / size) <= tolerance)) {
            print_error("%s differs by %.2g of %.2g\n", block->name, sqrt(gap / size), sqrt(size));
            failures++;
        }
    }
    assert_int_equal(failures, 0);
}

static void check_deck(scratch *work, const char *path, int kinds)
{
    arn_model *model = NULL;
    assert_ok(work->context, arn_model_read(work->context, path, &model));
    arn_observations *observations = observe_any_deck(work, model);
    const char *settings = every_kind_of_parameter(work, model, "field");
    arn_study study;
    open_study(work, observations, settings, &study);
    assert_int_equal(study.config.parameters.block_count, kinds);
    check_kinds(&study, matrix_of(work, &study, ARN_SENSITIVITY_ADJOINT, ARN_MATRIX_TOLERANCE),
                matrix_of(work, &study, ARN_SENSITIVITY_FORWARD, ARN_MATRIX_TOLERANCE), 1e-4);
    arn_study_close(&study);

    open_study(work, observations, arn_arena_print(&work->arena, "%s%s", TIGHT, settings), &study);
    const double *adjoint = matrix_of(work, &study, ARN_SENSITIVITY_ADJOINT, TIGHT_SOLVES);
    check_kinds(&study, adjoint, matrix_of(work, &study, ARN_SENSITIVITY_FORWARD, TIGHT_SOLVES),
                1e-8);
    if (SLOW_TEST_STRIDE == 1)
        check_kinds(&study, adjoint, matrix_of(work, &study, ARN_SENSITIVITY_DIFFERENCES, 0), 1e-4);
    arn_study_close(&study);
    arn_observations_destroy(observations);
    arn_model_destroy(model);
}

static void two_phases_with_faults(void **state)
{
    check_deck(*state, PROJECT_DIR "/tests/decks/FAULT_MULTIPLIERS.DATA", 12);
}

/* Its faces rest in equilibrium for two months, so that the least change turns their flow round. */
static void two_phases_with_a_transition_zone(void **state)
{
    check_deck(*state, PROJECT_DIR "/tests/decks/EQUIL_TRANSITION.DATA", 11);
}

static void three_phases_with_faults(void **state)
{
    scratch *work = *state;
    const char *text = NULL;
    assert_ok(work->context,
              arn_read_text(&work->arena, PROJECT_DIR "/tests/decks/FAULTED_FIELD.DATA", &text));
    const char *rest = strstr(text, "\nPROPS");
    assert_int_equal(symlink(PROJECT_DIR "/tests/decks/parts", scratch_path(work, "parts")), 0);
    check_deck(
        work,
        scratch_write(
            work, "NAMED.DATA",
            "%.*s\nFAULTS\n A 3 3 1 5 1 4 X /\n B 1 7 2 2 1 4 Y /\n/\nMULTFLT\n A 0.3 /\n/%s",
            (int)(rest - text), text, rest),
        17);
}

static void cells_agree_and_a_small_budget_changes_nothing(void **state)
{
    scratch *work = *state;
    arn_model *model = twin_model(work, "WCONINJE\n I1 WATER OPEN RATE 300 1* 400 /\n/\n"
                                        "WCONPROD\n P* OPEN BHP 5* 170 /\n/\nTSTEP\n 2*10 /\n");
    arn_observations *observations = observe_any_deck(work, model);
    const char *settings =
        arn_arena_print(&work->arena, "%sparameters: {permeability:, porosity:}\n", TIGHT);
    arn_study roomy, tiny;
    open_study(work, observations, settings, &roomy);
    open_study(work, observations, arn_arena_print(&work->arena, "%smemory: 10K", settings), &tiny);
    const double *adjoint = matrix_of(work, &roomy, ARN_SENSITIVITY_ADJOINT, TIGHT_SOLVES);
    check_kinds(&roomy, adjoint, matrix_of(work, &tiny, ARN_SENSITIVITY_ADJOINT, TIGHT_SOLVES),
                1e-10);
    check_kinds(&roomy, adjoint, matrix_of(work, &tiny, ARN_SENSITIVITY_FORWARD, TIGHT_SOLVES),
                1e-8);
    assert_null(roomy.runners->response.trajectory.file);
    assert_non_null(tiny.runners->response.trajectory.file);
    assert_int_equal(arn_study_direction(&roomy, observations->count, 206), ARN_ADJOINT);
    assert_int_equal(arn_study_direction(&roomy, observations->count, 2), ARN_FORWARD);
    arn_study_close(&roomy);
    arn_study_close(&tiny);
    arn_observations_destroy(observations);
    arn_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(two_phases_with_faults),
        SCRATCH_TEST(two_phases_with_a_transition_zone),
        SCRATCH_TEST(three_phases_with_faults),
        SCRATCH_TEST(cells_agree_and_a_small_budget_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
