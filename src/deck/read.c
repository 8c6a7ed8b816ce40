/* The reader's main loop: find a keyword, look it up, read its data, and recover if that fails. */
#include "deck/number.h"
#include "deck/records.h"
#include "deck/schedule.h"

#include <fnmatch.h>
#include <string.h>

bool arn_reserve(arn_arena *arena, void *array_pointer, size_t count, size_t size)
{
    void *array = NULL;
    memcpy(&array, array_pointer, sizeof array);
    array = arn_arena_grow(arena, array, count, size);
    if (array)
        memcpy(array_pointer, &array, sizeof array);
    return array != NULL;
}

bool arn_keyword_was_seen(const arn_reader *reader, const char *name)
{
    return reader->keywords_seen && arn_find_word(reader->keywords_seen, name) >= 0;
}

static void note_keyword(arn_reader *reader)
{
    if (arn_keyword_was_seen(reader, reader->keyword))
        return;
    char *before = reader->keywords_seen;
    reader->keywords_seen =
        arn_arena_print(&reader->scratch, "%s %s", before ? before : "", reader->keyword);
    arn_arena_free(&reader->scratch, before);
}

/* Adds the source's text up to `end` to the transcript. */
static void transcribe(arn_reader *reader, arn_source *source, const char *end, arn_passage passage)
{
    if (!reader->keeps_transcript ||
        !ARN_RESERVE(&reader->scratch, reader->passages, reader->passage_count))
        return;
    passage.text = source->transcribed;
    passage.length = (size_t)(end - source->transcribed);
    passage.section = reader->section;
    passage.file = source->path;
    passage.connection_count = reader->made_connection_count;
    reader->passages[reader->passage_count++] = passage;
    source->transcribed = end;
}

/* After a fault, moves on to the next line that holds a keyword of this section and no more. */
static void skip_to_keyword(arn_reader *reader)
{
    arn_lexer *lexer = arn_current_lexer(reader);
    for (arn_token token = arn_lexer_next(lexer); token.kind != ARN_TOKEN_END;
         token = arn_lexer_next(lexer)) {
        if (!arn_lexer_stands_alone(lexer, &token))
            continue;
        char name[ARN_NAME_SIZE];
        arn_token_upper(&token, name);
        const bool in_first_column = token.start == lexer->start || token.start[-1] == '\n';
        const arn_keyword *keyword = arn_find_keyword(name, reader->section);
        if (in_first_column || (keyword && (keyword->sections & reader->section))) {
            arn_lexer_unread(lexer, &token);
            return;
        }
    }
}

/* True if it starts like a value, or has a slash that is not part of a unit such as m3/day. */
static bool looks_like_data(const arn_token *line)
{
    for (int i = 0; i < line->length; i++)
        if (line->text[i] == '/' && !arn_is_letter(line->text[i + 1]))
            return true;
    return arn_is_digit(line->text[0]) || strchr("'\".+-", line->text[0]);
}

/* Text after a keyword on its line is a comment, unless it looks like the keyword's data. */
static void skip_remark(arn_reader *reader, const arn_keyword *keyword)
{
    arn_lexer *lexer = arn_current_lexer(reader);
    const arn_lexer before = *lexer;
    const arn_token rest = arn_lexer_rest_of_line(lexer);
    if (rest.length == 0)
        return;
    if (keyword->shape != ARN_NO_DATA &&
        (looks_like_data(&rest) || strcmp(reader->keyword, "TITLE") == 0)) {
        *lexer = before;
        return;
    }
    char name[ARN_NAME_SIZE];
    arn_token_upper(&rest, name);
    name[strcspn(name, " \t")] = '\0';
    if (strncmp(name, rest.text, strlen(name)) == 0 && arn_find_keyword(name, reader->section))
        arn_deck_warning(reader, reader->keyword_place,
                         "%s is taken for a comment, as it follows %s on the same line", name,
                         reader->keyword);
}

/* Returns the row of the keyword in reader->keyword, or NULL after saying why it cannot be used. */
static const arn_keyword *look_up_keyword(arn_reader *reader)
{
    const char *name = reader->keyword;
    const arn_place place = reader->keyword_place;
    const arn_keyword *keyword = arn_find_keyword(name, reader->section);
    if (!keyword && reader->section == ARN_SUMMARY)
        keyword = arn_find_summary_vector(name);
    static const char *const FAMILIES[] = {"FIP*", "TBLK*", "TNUM*", "TVDP*"};
    for (int k = 0; !keyword && k < ARN_COUNT_OF(FAMILIES); k++)
        if (fnmatch(FAMILIES[k], name, 0) == 0)
            keyword = arn_find_keyword(FAMILIES[k], reader->section);

    if (!keyword) {
        arn_deck_error(reader, place,
                       "unknown keyword %s; expected one that 'arenite keywords' lists", name);
    } else if (keyword->shape == ARN_REFUSED) {
        arn_deck_error(
            reader, place,
            "%s is not supported and would change the answer; expected a deck without %s", name,
            keyword->feature);
    } else if (!(keyword->sections & reader->section)) {
        arn_deck_error(reader, place, "%s is not supported in %s; expected it in the %s section",
                       name, arn_section_name(reader->section),
                       arn_section_name(keyword->sections));
        reader->damaged_sections |= keyword->sections;
    } else {
        return keyword;
    }
    return NULL;
}

static bool read_keyword(arn_reader *reader, const arn_token *token)
{
    arn_source *source = &reader->sources[reader->depth - 1];
    arn_token_upper(token, reader->keyword);
    reader->keyword_place = arn_place_of(reader, token);
    const arn_keyword *keyword = look_up_keyword(reader);
    if (!keyword)
        return false;
    note_keyword(reader);

    transcribe(reader, source, token->start, (arn_passage){0});
    arn_passage passage = {.box_was_open = reader->box_is_open};
    memcpy(passage.keyword, reader->keyword, sizeof passage.keyword);
    reader->arrays_read = reader->arrays_written = 0;
    reader->record_box = reader->box;

    skip_remark(reader, keyword);
    const bool complete = arn_read_keyword_data(reader, keyword);

    passage.arrays_read = reader->arrays_read;
    passage.arrays_written = reader->arrays_written;
    transcribe(reader, source, source->lexer.at, passage);
    return complete;
}

static void report_stray_data(arn_reader *reader, const arn_token *token)
{
    arn_deck_error(
        reader, arn_place_of(reader, token), "found '%.*s' %s%s; expected a keyword",
        arn_shown(token) ? arn_shown(token) : 1, token->length ? token->text : token->start,
        reader->keyword[0] ? "after the end of " : "at the deck's start", reader->keyword);
}

/* Returns the place of the deck's end. */
static arn_place read_keywords(arn_reader *reader)
{
    arn_place place = {reader->model->path, 0};
    while (reader->depth > 0 && !reader->ended && !arn_must_give_up(reader)) {
        arn_source *source = &reader->sources[reader->depth - 1];
        const arn_token token = arn_lexer_next(&source->lexer);
        place = arn_place_of(reader, &token);
        if (token.kind == ARN_TOKEN_END) {
            transcribe(reader, source, source->lexer.at, (arn_passage){0});
            arn_close_source(reader);
        } else if (token.kind == ARN_TOKEN_WORD && arn_is_letter(*token.start)) {
            if (!read_keyword(reader, &token)) {
                reader->damaged_sections |= reader->section;
                skip_to_keyword(reader);
            }
        } else if (token.kind != ARN_TOKEN_SLASH) { /* stray slashes are common, and harmless */
            report_stray_data(reader, &token);
            skip_to_keyword(reader);
        }
    }
    if (reader->ended) {
        arn_source *source = &reader->sources[reader->depth - 1];
        transcribe(reader, source, strchr(source->lexer.at, '\0'), (arn_passage){0});
    }
    return place;
}

static arn_model *create_model(arn_context *context, const char *path)
{
    arn_arena arena = {.context = context};
    arn_model *model = ARN_NEW(&arena, arn_model, 1);
    if (!model)
        return NULL;
    const char *slash = strrchr(path, '/');
    const char *file = slash ? slash + 1 : path;
    const char *dot = strrchr(file, '.');
    const int name_length = (int)(dot && dot > file ? (size_t)(dot - file) : strlen(file));
    *model = (arn_model){
        .path = arn_arena_print(&arena, "%s", path),
        .name = arn_arena_print(&arena, "%.*s", name_length, file),
        .title = "",
        .units = ARN_METRIC,
        .start = {.year = 1983, .month = 1, .day = 1},
        .pvt_region_count = 1,
        .saturation_table_count = 1,
        .report_region_count = 1,
    };
    model->arena = arena;
    return model;
}

arn_status arn_read_deck(arn_reader *reader, const char *path)
{
    arn_clear_message(reader->context);
    reader->scratch = (arn_arena){.context = reader->context};
    reader->section = ARN_PREAMBLE;
    reader->equil_region_count = reader->tracer_table_count = 1;
    reader->model = create_model(reader->context, path);
    reader->schedule = arn_create_schedule(&reader->scratch);
    if (!reader->model || arn_out_of_memory(reader))
        return ARN_NO_MEMORY;
    arn_declare_group(reader, "FIELD");

    const arn_place deck = {reader->model->path, 0};
    if (arn_open_source(reader, deck.file, deck)) {
        const arn_place end = read_keywords(reader);
        if (reader->section != ARN_PREAMBLE)
            arn_advance_to_section(reader, ARN_ANYWHERE, end);
        else if (reader->error_count == 0)
            arn_deck_error(reader, end, "the deck is empty; expected RUNSPEC and what follows it");
    }
    if (arn_out_of_memory(reader))
        return ARN_NO_MEMORY;
    return reader->error_count > 0 ? ARN_BAD_INPUT : ARN_OK;
}

arn_status arn_model_read(arn_context *context, const char *path, arn_model **model)
{
    *model = NULL;
    if (!path || !*path)
        return ARN_FAIL(context, ARN_BAD_INPUT, "no deck was named; expected a path");
    arn_reader reader = {.context = context};
    const arn_status status = arn_read_deck(&reader, path);
    arn_arena_release(&reader.scratch);
    if (status == ARN_OK)
        *model = reader.model;
    else
        arn_model_destroy(reader.model);
    return status;
}
