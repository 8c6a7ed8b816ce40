#include "io/folder.h"
#include "io/output.h"
#include "support/contents.h"
#include "support/full_disk.h"

#include <string.h>

static void whole_file_appears_when_closed(void **state)
{
    scratch *work = *state;
    scratch_write(work, "a.txt", "old");
    arn_output output;
    arn_output_open(&output, work->context, work->folder, "a.txt", ARN_OUTPUT_WHOLE);
    for (int i = 0; i < 300; i++)
        arn_output_print(&output, "%999d\n", i);
    assert_string_equal(contents_of(work, "a.txt"), "old");

    assert_ok(work->context, arn_output_close(&output));
    assert_int_equal(strlen(contents_of(work, "a.txt")), 300000);
    assert_string_equal(contents_of(work, "a.txt") + 299996, "299\n");
    assert_int_equal(size_of(work, ".a.txt.partial"), -1);
}

static void full_disk_keeps_the_older_file(void **state)
{
    scratch *work = *state;
    scratch_write(work, "a.txt", "old");
    arn_output output;
    arn_output_open(&output, work->context, work->folder, "a.txt", ARN_OUTPUT_WHOLE);
    arn_output_text(&output, "more than ten bytes");
    const rlim_t before = limit_file_size(10);
    const arn_status status = arn_output_close(&output);
    limit_file_size(before);

    assert_int_equal(status, ARN_IO_ERROR);
    assert_contains(arn_context_message(work->context), scratch_path(work, "a.txt"));
    assert_string_equal(contents_of(work, "a.txt"), "old");
    assert_int_equal(size_of(work, ".a.txt.partial"), -1);
}

static void growing_file_holds_whole_records_only(void **state)
{
    scratch *work = *state;
    arn_output output;
    arn_output_open(&output, work->context, work->folder, "log", ARN_OUTPUT_GROWING);
    arn_output_text(&output, "first\n");
    assert_int_equal(size_of(work, "log"), 0);
    assert_ok(work->context, arn_output_flush(&output));

    arn_output_text(&output, "second\n");
    const rlim_t before = limit_file_size(10);
    const arn_status status = arn_output_flush(&output);
    limit_file_size(before);
    assert_int_equal(status, ARN_IO_ERROR);

    arn_output_text(&output, "third\n");
    assert_int_equal(arn_output_close(&output), ARN_IO_ERROR);
    assert_string_equal(contents_of(work, "log"), "first\n");
}

static void folders_are_made_with_their_parents(void **state)
{
    scratch *work = *state;
    assert_ok(work->context, arn_make_folder(work->context, scratch_path(work, "a//b/c/")));
    assert_ok(work->context, arn_make_folder(work->context, scratch_path(work, "a/b")));
    const char *file = scratch_write(work, "a/b/c/file", "text");
    assert_int_equal(arn_make_folder(work->context, file), ARN_IO_ERROR);
    assert_contains(arn_context_message(work->context), "a/b/c/file: cannot make the folder");
}

static arn_status fill_with_new(void *user, const char *path)
{
    scratch *work = user;
    arn_output output;
    arn_output_open(&output, work->context, path, "new", ARN_OUTPUT_WHOLE);
    return arn_output_close(&output);
}

static arn_status fill_and_fail(void *user, const char *path)
{
    ARN_TRY(fill_with_new(user, path));
    return ARN_NO_CONVERGENCE;
}

static void folder_is_replaced_whole_or_not_at_all(void **state)
{
    scratch *work = *state;
    assert_ok(work->context, arn_make_folder(work->context, scratch_path(work, "deck/inner")));
    scratch_write(work, "deck/inner/old", "old");

    assert_int_equal(arn_replace_folder(work->context, work->folder, "deck", fill_and_fail, work),
                     ARN_NO_CONVERGENCE);
    assert_int_equal(size_of(work, "deck/inner/old"), 3);
    assert_int_equal(size_of(work, "deck/new"), -1);
    assert_int_equal(size_of(work, ".deck.partial"), -1);

    assert_ok(work->context,
              arn_replace_folder(work->context, work->folder, "deck", fill_with_new, work));
    assert_int_equal(size_of(work, "deck/inner"), -1);
    assert_int_equal(size_of(work, "deck/new"), 0);
    assert_int_equal(size_of(work, ".deck.retired"), -1);
}

static void replacing_a_folder_loses_no_other_files(void **state)
{
    scratch *work = *state;
    for (int round = 0; round < 4; round++) {
        assert_ok(work->context,
                  arn_replace_folder(work->context, work->folder, "deck", fill_with_new, work));
        if (round < 2)
            scratch_write(work, "deck/notes", "round %d", round);
    }
    assert_string_equal(contents_of(work, "deck.1/notes"), "round 0");
    assert_string_equal(contents_of(work, "deck.2/notes"), "round 1");
    assert_int_equal(size_of(work, "deck.3"), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(whole_file_appears_when_closed),
        SCRATCH_TEST(full_disk_keeps_the_older_file),
        SCRATCH_TEST(growing_file_holds_whole_records_only),
        SCRATCH_TEST(folders_are_made_with_their_parents),
        SCRATCH_TEST(folder_is_replaced_whole_or_not_at_all),
        SCRATCH_TEST(replacing_a_folder_loses_no_other_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
