#include "io/csv_reader.h"
#include "io/csv_writer.h"
#include "io/text_file.h"
#include "support/contents.h"

#include <math.h>
#include <string.h>

static bool names_two_columns(void *user, const arn_csv_row *row)
{
    (void)user;
    return strcmp(arn_csv_cell(row, 0), "name") == 0 && strcmp(arn_csv_cell(row, 1), "value") == 0;
}

static arn_status read_table(scratch *work, const char *text, arn_csv_table *table)
{
    const char *path = scratch_write(work, "in.csv", "%s", text);
    assert_ok(work->context, arn_read_text(&work->arena, path, &text));
    return arn_csv_parse(&work->arena, path, text, names_two_columns, NULL, table);
}

static void text_stays_text_in_a_spreadsheet(void **state)
{
    static const char *const TEXTS[] = {"P1", "=1+1", " @A", "-B,1", "say \"hi\"", ""};
    scratch *work = *state;
    arn_csv_writer csv;
    arn_csv_open(&csv, work->context, work->folder, "out.csv");
    for (int i = 0; i < ARN_COUNT_OF(TEXTS); i++)
        arn_csv_text(&csv, TEXTS[i]);
    assert_ok(work->context, arn_csv_end_row(&csv));
    arn_csv_number(&csv, -2.0 / 3);
    arn_csv_number(&csv, NAN);
    arn_csv_number(&csv, 0);
    assert_ok(work->context, arn_csv_end_row(&csv));
    assert_ok(work->context, arn_csv_close(&csv));
    assert_string_equal(contents_of(work, "out.csv"),
                        "P1,'=1+1,' @A,\"'-B,1\",\"say \"\"hi\"\"\",\n-0.666666667,,0\n");
}

static void every_spelling_gives_the_same_cells(void **state)
{
    static const struct {
        const char *text;
        int line;
    } CASES[] = {
        {"name,value\nP 1,7", 2},
        {"\xEF\xBB\xBFname,value\r\nP 1,7\r\n", 2},
        {"name,value\rP 1,7\r", 2},
        {"name;value;note, in words\nP 1;7\n", 2},
        {"name\tvalue\nP 1\t7\n", 2},
        {" \"name\" , \"value\"\n \"P 1\" ,\t7\xC2\xA0\n", 2},
        {"Rates, by name\n\nname,value,\n,,\n# checked\nP 1,7,\n\n", 6},
        {"\"A title\non two lines\"\nname,value\nP 1,7\n", 4},
    };
    scratch *work = *state;
    for (int i = 0; i < ARN_COUNT_OF(CASES); i++) {
        arn_csv_table table;
        assert_ok(work->context, read_table(work, CASES[i].text, &table));
        assert_int_equal(table.row_count, 1);
        assert_int_equal(table.rows[0].line, CASES[i].line);
        assert_string_equal(table.rows[0].cells[0], "P 1");
        assert_string_equal(table.rows[0].cells[1], "7");
        assert_int_equal(table.rows[0].count, 2);
    }
}

static void rows_may_be_short_or_long(void **state)
{
    scratch *work = *state;
    arn_csv_table table;
    assert_ok(work->context, read_table(work, "name,value\n\"a \"\"b\"\", c\"\nP,1,5\n", &table));
    assert_string_equal(table.rows[0].cells[0], "a \"b\", c");
    assert_string_equal(arn_csv_cell(&table.rows[0], 1), "");
    assert_int_equal(table.rows[1].count, 3);
}

static void faults_name_their_line(void **state)
{
    static const char *const CASES[][2] = {
        {" \n", "in.csv:1: the file is empty"},
        {"name,value\nP,1\n\"Q,2\nR,3\n", "in.csv:3: a quote is never closed"},
    };
    scratch *work = *state;
    arn_csv_table table;
    for (int i = 0; i < ARN_COUNT_OF(CASES); i++) {
        assert_int_equal(read_table(work, CASES[i][0], &table), ARN_BAD_INPUT);
        assert_contains(arn_context_message(work->context), CASES[i][1]);
    }

    const char *wide = scratch_write(work, "wide.csv", "n%ca%c", 0, 0), *text;
    assert_int_equal(arn_read_text(&work->arena, wide, &text), ARN_BAD_INPUT);
    assert_contains(arn_context_message(work->context), "save it as text or CSV in UTF-8");
    assert_int_equal(arn_read_text(&work->arena, work->folder, &text), ARN_BAD_INPUT);
    assert_contains(arn_context_message(work->context), "cannot read");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(text_stays_text_in_a_spreadsheet),
        SCRATCH_TEST(every_spelling_gives_the_same_cells),
        SCRATCH_TEST(rows_may_be_short_or_long),
        SCRATCH_TEST(faults_name_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
