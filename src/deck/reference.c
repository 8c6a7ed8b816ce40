/* The keyword reference, written from the reader's own tables. */
#include "deck/tables.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define SAY(...) arn_log(context, ARN_LOG_INFO, __VA_ARGS__)

typedef struct words {
    char text[1024];
} words;

static void add(words *line, const char *format, ...) ARN_PRINTF(2);

static void add(words *line, const char *format, ...)
{
    const size_t used = strlen(line->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text + used, sizeof line->text - used, format, arguments);
    va_end(arguments);
}

static words name_sections(int sections)
{
    words line = {""};
    if (sections == ARN_ANYWHERE)
        return (words){"any section"};
    for (int section = ARN_RUNSPEC; section <= ARN_SCHEDULE; section <<= 1)
        if (sections & section)
            add(&line, "%s%s", *line.text ? ", " : "", arn_section_name(section));
    return line;
}

static words name_quantity(arn_range range, arn_dimension dimension)
{
    words line = {""};
    add(&line, "%s", arn_range_text(range));
    const char *metric = arn_unit_name(ARN_METRIC, dimension),
               *field = arn_unit_name(ARN_FIELD, dimension);
    if (dimension != ARN_DIM_NONE)
        add(&line, ", in %s", metric);
    if (strcmp(metric, field) != 0)
        add(&line, " or %s", field);
    return line;
}

static words name_choices(const char *choices)
{
    words line = {""};
    for (const char *at = choices; *at; at++)
        add(&line, *at == ' ' ? ", " : *at == '|' ? " or " : "%c", *at);
    return line;
}

static words explain_item(const arn_item *item)
{
    words line = {""};
    if (item->type == ARN_UNSUPPORTED)
        return (words){"refused, unless it is defaulted or 0"};
    if (item->type == ARN_UNUSED || item->type == ARN_REST_UNUSED)
        return (words){"passed over"};
    if (item->type == ARN_CHOICE)
        line = name_choices(item->choices);
    else if (item->type == ARN_REAL)
        line = name_quantity(item->range, item->dimension);
    else
        add(&line, "%s", item->type == ARN_INTEGER ? "a whole number" : "a name");

    if (item->required)
        add(&line, "; required");
    else if (isfinite(item->fallback) && item->fallback > 0)
        add(&line, "; default %g%s%s", item->fallback / arn_unit_in_si(ARN_METRIC, item->dimension),
            item->dimension == ARN_DIM_NONE ? "" : " ", arn_unit_name(ARN_METRIC, item->dimension));
    return line;
}

static void describe_items(arn_context *context, const arn_keyword *keyword)
{
    static const char *const TRENDS[] = {"", "; it rises", "; it falls", "; it never falls",
                                         "; it never rises"};
    SAY("%s", "");
    SAY("| %s | Meaning | Value |", keyword->items ? "Item" : "Column");
    SAY("| --- | --- | --- |");
    for (const arn_item *item = keyword->items; item && item->name; item++)
        SAY("| %d%s | %s | %s |", (int)(item - keyword->items) + 1,
            item->type == ARN_REST_UNUSED ? " on" : "", item->name, explain_item(item).text);
    for (const arn_column *column = keyword->columns; column && column->name; column++)
        SAY("| %d | %s | %s%s |", (int)(column - keyword->columns) + 1, column->name,
            name_quantity(column->range, column->dimension).text, TRENDS[column->trend]);
}

static bool has_items(const arn_keyword *keyword)
{
    return keyword->items || keyword->columns;
}

static void start_table(arn_context *context, const char *heading, const char *columns)
{
    words rule = {"|"};
    for (const char *bar = strchr(columns + 1, '|'); bar; bar = strchr(bar + 1, '|'))
        add(&rule, " --- |");
    SAY("%s", "");
    SAY("%s", heading);
    SAY("%s", "");
    SAY("%s", columns);
    SAY("%s", rule.text);
}

/* First the keywords that need no more than a line, then the others. */
static void describe_tables(arn_context *context, const char *heading,
                            const arn_keyword *const *tables, int count)
{
    start_table(context, heading, "| Keywords | Sections |");
    for (int table = 0; table < count; table++)
        for (const arn_keyword *row = tables[table]; row->names; row++)
            if (!has_items(row))
                SAY("| %s | %s |", row->names, name_sections(row->sections).text);
    for (int table = 0; table < count; table++)
        for (const arn_keyword *row = tables[table]; row->names; row++) {
            if (!has_items(row))
                continue;
            SAY("%s", "");
            SAY("### %s", row->names);
            SAY("%s", "");
            SAY("In %s.", name_sections(row->sections).text);
            describe_items(context, row);
        }
}

void arn_describe_keywords(arn_context *context)
{
    SAY("# Keywords");
    SAY("%s", "");
    SAY("`arenite keywords` writes this page from the reader's tables. [Decks](decks.md) has the "
        "syntax,");
    SAY("and what the keywords do. A keyword or a choice that is not listed is refused, except in "
        "SUMMARY.");
    SAY("Units are those of METRIC and of FIELD.");

    start_table(context, "## Arrays", "| Keyword | Sections | Value in each cell |");
    for (const arn_array_kind *kind = arn_array_kinds; kind < arn_array_kinds + ARN_ARRAY_COUNT;
         kind++)
        SAY("| %s | %s | %s%s |", kind->keyword.names, name_sections(kind->keyword.sections).text,
            name_quantity(kind->range, kind->dimension).text,
            kind->fallback == 1 ? "; default 1" : "");

    const int supported = arn_keyword_table_count - 2;
    describe_tables(context, "## Supported", arn_keyword_tables, supported);
    describe_tables(context, "## Passed over", arn_keyword_tables + supported, 1);
    start_table(context, "## Refused", "| Keywords | Expected a deck without |");
    for (const arn_keyword *row = arn_refused_keywords; row->names; row++)
        SAY("| %s | %s |", row->names, row->feature);
}
