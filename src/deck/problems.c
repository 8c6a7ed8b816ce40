/* Errors and warnings, in limited numbers. */
#include "deck/reader.h"

#include <stdarg.h>
#include <stdio.h>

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
