#include "deck/rewrite.h"
#include "sample_deck.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_TEXT = 1 << 16
};

static const arn_summary_request REQUESTS[] = {
    {"FWCT", .well = -1, .cell = -1, .group = -1, .region = -1},
    {"WWCT", .well = 1, .cell = -1, .group = -1, .region = -1},
    {"WWCT", .well = 1, .cell = -1, .group = -1, .region = -1},
};

static const char *text_of(scratch *work, const char *path)
{
    char *text = ARN_NEW(&work->arena, char, MAX_TEXT);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_true(fread(text, 1, MAX_TEXT - 1, file) > 0);
    fclose(file);
    return text;
}

static void check_same_but_for_permeability(const arn_model *original, const arn_model *rewritten,
                                            const double *multiplier)
{
    const arn_grid *grid = &original->grid;
    assert_int_equal(rewritten->grid.active_count, grid->active_count);
    assert_memory_equal(rewritten->grid.pore_volume, grid->pore_volume,
                        grid->cell_count * sizeof(double));
    for (int active = 0; active < grid->active_count; active++) {
        const int cell = grid->cell_of_active[active];
        for (int axis = 0; axis < 3; axis++)
            assert_near(rewritten->grid.permeability[axis][cell] / grid->permeability[axis][cell],
                        multiplier[active], 1e-7);
    }
    assert_int_equal(rewritten->report_step_count, original->report_step_count);
    const int last = original->report_step_count - 1;
    assert_near(rewritten->report_steps[last].end_time, original->report_steps[last].end_time, 0);
    for (int well = 0; well < original->well_count; well++)
        assert_memory_equal(rewritten->report_steps[last].wells[well].limit,
                            original->report_steps[last].wells[well].limit,
                            ARN_CONTROLS * sizeof(double));
}

static int count_requests(const arn_model *model, const arn_summary_request *wanted)
{
    int count = 0;
    for (int i = 0; i < model->summary_request_count; i++)
        count += strcmp(model->summary_requests[i].keyword, wanted->keyword) == 0 &&
                 model->summary_requests[i].well == wanted->well;
    return count;
}

static arn_status write_changed(scratch *work, const arn_model *model,
                                const arn_deck_changes *changes, const char *folder)
{
    arn_deck_text *text = NULL;
    assert_ok(work->context, arn_deck_text_read(work->context, model, &text));
    const arn_status status = arn_deck_rewrite(text, changes, folder);
    arn_deck_text_destroy(text);
    return status;
}

/* Rewrites a deck into a new folder, checks what is read from there, and returns the new path. */
static const char *rewrite(scratch *work, const char *path, const char *folder_name)
{
    arn_model *original = NULL;
    assert_ok(work->context, arn_model_read(work->context, path, &original));
    double *multiplier = ARN_NEW(&work->arena, double, original->grid.active_count);
    uint64_t seed = 7;
    double *numbers = ARN_NEW(&work->arena, double, arn_change_count(original));
    for (int active = 0; active < original->grid.active_count; active++) {
        multiplier[active] = 1.5 + next_random(&seed);
        for (int axis = 0; axis < 3; axis++)
            numbers[arn_change_index(original, ARN_CHANGE_PERMEABILITY + axis, active)] =
                log(multiplier[active]);
    }

    const char *folder = scratch_path(work, folder_name);
    assert_int_equal(mkdir(folder, 0700), 0);
    const arn_deck_changes changes = {numbers, ARN_COUNT_OF(REQUESTS), REQUESTS, false};
    assert_ok(work->context, write_changed(work, original, &changes, folder));

    const char *new_path = arn_arena_print(&work->arena, "%s/%s.DATA", folder, original->name);
    const arn_model *rewritten = read_deck(work, new_path);
    check_same_but_for_permeability(original, rewritten, multiplier);
    for (int i = 0; i < ARN_COUNT_OF(REQUESTS); i++)
        assert_int_equal(count_requests(rewritten, &REQUESTS[i]), 1);
    arn_model_destroy(original);
    return new_path;
}

static void every_known_deck_comes_back_with_the_new_permeability(void **state)
{
    glob_t decks;
    assert_int_equal(glob(PROJECT_DIR "/tests/decks/*.DATA", 0, NULL, &decks), 0);
    assert_true(decks.gl_pathc >= 18);
    for (size_t i = 0; i < decks.gl_pathc; i++)
        rewrite(*state, decks.gl_pathv[i], strrchr(decks.gl_pathv[i], '/') + 1);
    globfree(&decks);
}

static void comments_stay_and_old_permeability_goes(void **state)
{
    const char *path = write_sample(
        *state, (sample){.runspec = "FIELD\nFMTOUT",
                         .grid = "-- the channel\nBOX\n 1 1 1 1 1 1 /\nMULTIPLY\n PERMX 3 /\n/",
                         .schedule = "WELOPEN\n P 'shut ' /\n/",
                         .replace = "SUMMARY\n"});
    const char *text = text_of(*state, rewrite(*state, path, "out"));
    assert_contains(text, "\n-- the channel\n");
    assert_contains(text, "\n-- FMTOUT\n");
    assert_contains(text, "\nUNIFOUT\n");
    assert_contains(text, "\nENDBOX\n");
    assert_contains(text, "P 'SHUT'");
    assert_null(strstr(text, "12*400"));
}

static void an_array_copied_from_permeability_keeps_its_values(void **state)
{
    const char *path =
        write_sample(*state, (sample){.grid = "COPY\n PERMZ PORO /\n/\nMULTIPLY\n PORO 0.01 /\n/"});
    assert_near(read_deck(*state, rewrite(*state, path, "out"))->grid.porosity[0], 0.1, 1e-15);
}

static void rewriting_again_does_not_grow_the_deck(void **state)
{
    const char *first = rewrite(*state, PROJECT_DIR "/tests/decks/WINDOWS_PATHS.DATA", "first");
    const char *second = rewrite(*state, first, "second");
    assert_string_equal(text_of(*state, rewrite(*state, second, "third")), text_of(*state, second));
}

static void a_folder_that_cannot_be_written_is_an_error(void **state)
{
    scratch *work = *state;
    const arn_model *model = read_sample(work, (sample){0});
    const double *numbers = ARN_NEW(&work->arena, double, arn_change_count(model));
    assert_int_equal(write_changed(work, model, &(arn_deck_changes){.numbers = numbers},
                                   scratch_path(work, "missing")),
                     ARN_IO_ERROR);
    assert_contains(arn_context_message(work->context), "cannot write");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DECK_TEST(every_known_deck_comes_back_with_the_new_permeability),
        DECK_TEST(comments_stay_and_old_permeability_goes),
        DECK_TEST(an_array_copied_from_permeability_keeps_its_values),
        DECK_TEST(rewriting_again_does_not_grow_the_deck),
        DECK_TEST(a_folder_that_cannot_be_written_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
