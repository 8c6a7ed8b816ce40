/* Errors and warnings, in limited numbers. */
#include "deck/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_ERRORS = 50,
    MAX_WARNINGS = 100,
    TEXT_SIZE = 1536
};

static void format_problem(char text[TEXT_SIZE], arn_place place, const char *format,
                           va_list arguments)
{
    const int used = place.line > 0
                         ? snprintf(text, TEXT_SIZE, "%.1000s:%d: ", place.file, place.line)
                         : snprintf(text, TEXT_SIZE, "%.1000s: ", place.file);
    vsnprintf(text + used, (size_t)(TEXT_SIZE - used), format, arguments);

    /* The text quotes the deck, and goes to a terminal. */
    for (char *c = text; *c; c++)
        if ((unsigned char)*c < ' ')
            *c = '?';
}

bool arn_out_of_memory(const arn_reader *reader)
{
    return reader->scratch.failed || reader->model->arena.failed;
}

bool arn_must_give_up(const arn_reader *reader)
{
    return arn_out_of_memory(reader) || reader->error_count >= MAX_ERRORS;
}

void arn_deck_error(arn_reader *reader, arn_place place, const char *format, ...)
{
    if (arn_must_give_up(reader))
        return;
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_problem(text, place, format, arguments);
    va_end(arguments);

    arn_add_message(reader->context, "%s", text);
    if (++reader->error_count == MAX_ERRORS)
        arn_add_message(reader->context, "%s: stopped after %d problems", reader->model->path,
                        MAX_ERRORS);
}

void arn_deck_warning(arn_reader *reader, arn_place place, const char *format, ...)
{
    arn_model *model = reader->model;
    /* A transcript is made of a deck that has been read, and warned of, before. */
    if (reader->keeps_transcript || model->warning_count > MAX_WARNINGS)
        return;
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_problem(text, place, format, arguments);
    va_end(arguments);
    if (model->warning_count == MAX_WARNINGS)
        snprintf(text, sizeof text, "%s: further warnings are left out", model->path);

    arn_log(reader->context, ARN_LOG_WARNING, "%s", text);
    if (ARN_RESERVE(&model->arena, model->warnings, model->warning_count))
        model->warnings[model->warning_count++] = arn_arena_print(&model->arena, "%s", text);
}

void arn_report_missing(arn_reader *reader, const char *what, const char *expected)
{
    if (!(reader->damaged_sections & reader->section))
        arn_deck_error(reader, reader->section_place, "the %s section has no %s; expected %s",
                       arn_section_name(reader->section), what, expected);
}

void arn_require_one(arn_reader *reader, const char *names, const char *expected)
{
    char first[ARN_NAME_SIZE] = "", all[TEXT_SIZE] = "";
    for (const char *rest = names; *rest; rest += strspn(rest, " ")) {
        char name[ARN_NAME_SIZE];
        rest += snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, " "), rest);
        const size_t used = strlen(all);
        snprintf(all + used, sizeof all - used, "%s%s",
                 used == 0 ? ""
                 : *rest   ? ", "
                           : " or ",
                 name);
        if (!arn_keyword_was_seen(reader, name))
            continue;
        if (*first)
            arn_deck_error(reader, reader->section_place,
                           "the %s section has both %s and %s; expected only one",
                           arn_section_name(reader->section), first, name);
        memcpy(first, name, sizeof first);
    }
    if (!*first)
        arn_report_missing(reader, all, expected);
}
