/* A deck that is written with a match's changes must behave as the changed simulator does. */
#include "deck/rewrite.h"
#include "match/twin.h"

#include <glob.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

/* Steps of one length, so that the rounding of the deck's numbers cannot change their choice. */
static const char STEADY[] =
    "simulation: {time_tolerance: 1e6, max_step: 10, cell_tolerance: 1e-8, "
    "mass_tolerance: 1e-9}\n";

static const char *write_changed(scratch *work, const arn_study *study, const double *x)
{
    const char *folder = scratch_path(work, study->model->name);
    double *changes = ARN_NEW(&work->arena, double, arn_change_count(study->model));
    arn_make_changes(&study->config.parameters, x, NULL,
                     ARN_NEW(&work->arena, double, study->config.parameters.count), changes);
    assert_int_equal(mkdir(folder, 0700), 0);
    assert_ok(work->context,
              arn_deck_rewrite(study->text, &(arn_deck_changes){.numbers = changes}, folder));
    return arn_arena_print(&work->arena, "%s/%s.DATA", folder, study->model->name);
}

static double distance(int count, const double *a, const double *b)
{
    double sum = 0;
    for (int k = 0; k < count; k++)
        sum += (a[k] - b[k]) * (a[k] - b[k]);
    return sqrt(sum);
}

/* As a share of what the changes do. */
static double gap_of_rewritten_deck(scratch *work, const char *path)
{
    arn_model *model = NULL, *rewritten = NULL;
    arn_study study;
    assert_ok(work->context, arn_model_read(work->context, path, &model));
    arn_observations *observations = observe_any_deck(work, model);
    open_study(
        work, observations,
        arn_arena_print(&work->arena, "%s%s", STEADY, every_kind_of_parameter(work, model, "cell")),
        &study);
    const double *x = random_parameters(work, &study.config.parameters, 1, 1);
    const double *zero = random_parameters(work, &study.config.parameters, 1, 0);
    const double *before = residuals_at(work, &study, zero), *after = residuals_at(work, &study, x);
    assert_ok(work->context,
              arn_model_read(work->context, write_changed(work, &study, x), &rewritten));
    arn_study_close(&study);

    observations->model = rewritten;
    open_study(work, observations, STEADY, &study);
    const double gap = distance(observations->count, after, residuals_at(work, &study, zero)) /
                       distance(observations->count, after, before);
    arn_study_close(&study);
    arn_observations_destroy(observations);
    arn_model_destroy(rewritten);
    arn_model_destroy(model);
    return gap;
}

static void every_small_deck_keeps_all_kinds_of_changes(void **state)
{
    glob_t decks;
    assert_int_equal(glob(PROJECT_DIR "/tests/decks/*.DATA", 0, NULL, &decks), 0);
    int failures = 0;
    for (size_t k = 0; k < decks.gl_pathc; k += SLOW_TEST_STRIDE) {
        const double gap = gap_of_rewritten_deck(*state, decks.gl_pathv[k]);
        if (!(gap <= 1e-4)) {
            print_error("%s is off by %.2g\n", decks.gl_pathv[k], gap);
            failures++;
        }
    }
    globfree(&decks);
    assert_int_equal(failures, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(every_small_deck_keeps_all_kinds_of_changes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
