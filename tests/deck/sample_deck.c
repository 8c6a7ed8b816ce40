#include "sample_deck.h"

#include <string.h>

static arn_model *current_model;

static const char *or_nothing(const char *text)
{
    return text ? text : "";
}

const char *write_sample(scratch *work, sample changes)
{
    const char *text = arn_arena_print(
        &work->arena,
        "RUNSPEC\nDIMENS\n 3 2 2 /\nOIL\nWATER\nSTART\n 1 JAN 2020 /\n%s\n"
        "GRID\nDX\n 12*10 /\nDY\n 12*20 /\nDZ\n 12*4 /\nTOPS\n 6*1000 /\nPORO\n 12*0.25 /\n"
        "PERMX\n 12*100 /\nPERMY\n 12*400 /\nPERMZ\n 12*10 /\n%s\n"
        "PROPS\nSWOF\n 0.2 0 1 0.5\n 1.0 1 0 0 /\nPVCDO\n 200 1.1 1e-4 2 /\n"
        "PVTW\n 200 1.01 4e-5 0.5 /\nDENSITY\n 850 1020 /\n%s\n"
        "REGIONS\n%s\n"
        "SOLUTION\nEQUIL\n 1000 200 1100 /\n%s\n"
        "SUMMARY\n%s\n"
        "SCHEDULE\nWELSPECS\n I G 1 1 1* WATER /\n P G 3 2 1* OIL /\n/\n"
        "COMPDAT\n '*' 2* 1 2 OPEN 2* 0.2 /\n/\n%s\nTSTEP\n 10 /\nEND\n",
        or_nothing(changes.runspec), or_nothing(changes.grid), or_nothing(changes.props),
        or_nothing(changes.regions), or_nothing(changes.solution), or_nothing(changes.summary),
        or_nothing(changes.schedule));
    if (!changes.replace)
        return scratch_write(work, "CASE.DATA", "%s", text);
    const char *at = strstr(text, changes.replace);
    assert_non_null(at);
    return scratch_write(work, "CASE.DATA", "%.*s%s%s", (int)(at - text), text,
                         or_nothing(changes.with), at + strlen(changes.replace));
}

const arn_model *read_deck(scratch *work, const char *path)
{
    arn_model_destroy(current_model);
    assert_ok(work->context, arn_model_read(work->context, path, &current_model));
    return current_model;
}

const arn_model *read_sample(scratch *work, sample changes)
{
    return read_deck(work, write_sample(work, changes));
}

const arn_model *read_known_deck(scratch *work, const char *name)
{
    return read_deck(work, arn_arena_print(&work->arena, PROJECT_DIR "/tests/decks/%s.DATA", name));
}

const char *refusal_of(scratch *work, const char *path)
{
    arn_model *model = NULL;
    assert_int_equal(arn_model_read(work->context, path, &model), ARN_BAD_INPUT);
    assert_null(model);
    return arn_context_message(work->context);
}

int count_lines(const char *text)
{
    int count = *text != '\0';
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

int deck_teardown(void **state)
{
    arn_model_destroy(current_model);
    current_model = NULL;
    return scratch_teardown(state);
}
