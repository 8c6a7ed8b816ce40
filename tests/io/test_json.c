#include "io/json.h"
#include "support/contents.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void values_nest(void **state)
{
    scratch *work = *state;
    arn_json json;
    arn_json_open(&json, work->context, work->folder, "a.json");
    arn_json_begin_array(&json, "list");
    arn_json_number(&json, NULL, 0.1);
    arn_json_number(&json, NULL, NAN);
    arn_json_number(&json, NULL, -INFINITY);
    arn_json_string(&json, NULL, NULL);
    arn_json_end_array(&json);
    arn_json_begin_object(&json, "empty");
    arn_json_end_object(&json);
    arn_json_bool(&json, "done", true);
    assert_ok(work->context, arn_json_close(&json));
    assert_string_equal(contents_of(work, "a.json"),
                        "{\n  \"list\": [\n    0.1,\n    null,\n    null,\n    null\n  ],\n"
                        "  \"empty\": {},\n  \"done\": true\n}\n");
}

static void strings_are_escaped_and_valid_utf8(void **state)
{
    static const char *const CASES[][2] = {
        {"a\"b\\c\n\033", "\"a\\\"b\\\\c\\u000a\\u001b\""},
        {"\xc3\x85sgard \xf0\x9f\x9b\xa2", "\"\xc3\x85sgard \xf0\x9f\x9b\xa2\""},
        {"\xc5sgard", "\"\\ufffdsgard\""},             /* Latin-1 */
        {"\xc0\xaf", "\"\\ufffd\\ufffd\""},            /* overlong */
        {"\xed\xa0\x80", "\"\\ufffd\\ufffd\\ufffd\""}, /* a surrogate */
        {"cut \xe2\x82", "\"cut \\ufffd\\ufffd\""},
    };
    scratch *work = *state;
    for (int i = 0; i < ARN_COUNT_OF(CASES); i++) {
        arn_json json;
        arn_json_open(&json, work->context, work->folder, "a.json");
        arn_json_string(&json, "text", CASES[i][0]);
        assert_ok(work->context, arn_json_close(&json));
        assert_contains(contents_of(work, "a.json"), CASES[i][1]);
    }
}

static void doubles_read_back_the_same(void **state)
{
    scratch *work = *state;
    double values[500];
    uint64_t seed = 1;
    arn_json json;
    arn_json_open(&json, work->context, work->folder, "a.json");
    for (int i = 0; i < ARN_COUNT_OF(values); i++) {
        values[i] = ldexp(next_random(&seed), 4 * i - 1060);
        arn_json_number(&json, "x", values[i]);
    }
    assert_ok(work->context, arn_json_close(&json));

    const char *at = contents_of(work, "a.json");
    for (int i = 0; i < ARN_COUNT_OF(values); i++) {
        at = strchr(at, ':') + 1;
        assert_near(strtod(at, NULL), values[i], 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(values_nest),
        SCRATCH_TEST(strings_are_escaped_and_valid_utf8),
        SCRATCH_TEST(doubles_read_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
