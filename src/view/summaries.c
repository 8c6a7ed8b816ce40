/* The curves of a run, and those of a match's percentiles. */
#include "io/date_text.h"
#include "view/view.h"

static const struct {
    const char *command, *name, *part;
} SUMMARIES[] = {{"run", "run", ""},
                 {"match", "P50", "forecast/P50/"},
                 {"match", "prior", "forecast/prior_P50/"},
                 {"match", "P10", "forecast/P10/"},
                 {"match", "P90", "forecast/P90/"}};

/* UNSMRY appears after SMSPEC. */
static const char *stem_of(arn_view *view, const char *name)
{
    for (int n = 0; n < ARN_COUNT_OF(SUMMARIES); n++)
        if (arn_view_is_of(view, SUMMARIES[n].command) && strcmp(name, SUMMARIES[n].name) == 0)
            return arn_view_stem(view, SUMMARIES[n].part, "UNSMRY");
    return NULL;
}

arn_status arn_view_list_summaries(arn_view *view)
{
    arn_json_begin_array(&view->json, "summaries");
    for (int n = 0; n < ARN_COUNT_OF(SUMMARIES); n++)
        if (stem_of(view, SUMMARIES[n].name))
            arn_json_string(&view->json, NULL, SUMMARIES[n].name);
    arn_json_end_array(&view->json);
    return ARN_OK;
}

arn_status arn_view_choose_summaries(arn_view *view, arn_names *queries)
{
    for (int n = 0; n < ARN_COUNT_OF(SUMMARIES); n++)
        if (stem_of(view, SUMMARIES[n].name))
            arn_add_name(&view->arena, queries,
                         arn_arena_print(&view->arena, "summary?of=%s", SUMMARIES[n].name));
    return ARN_OK;
}

typedef struct summary {
    size_t count, rows;
    double *dimensions, *numbers, *start;
    const char **keywords, **owners, **units;
    double *values; /* row after row */
} summary;

static arn_status read_specification(arn_view *view, summary *found)
{
    const arn_eclipse_reader *in = &view->in;
    ARN_TRY(arn_view_find_array(view, "DIMENS"));
    ARN_TRY(arn_eclipse_read(in, &view->arena, 4, &found->dimensions));
    ARN_TRY(arn_view_find_array(view, "KEYWORDS"));
    found->count = in->count;
    ARN_TRY(arn_eclipse_read_strings(in, &view->arena, 1, &found->keywords));
    ARN_TRY(arn_eclipse_next(&view->in)); /* WGNAMES or NAMES */
    ARN_TRY(arn_eclipse_read_strings(in, &view->arena, found->count, &found->owners));
    ARN_TRY(arn_view_find_array(view, "NUMS"));
    ARN_TRY(arn_eclipse_read(in, &view->arena, found->count, &found->numbers));
    ARN_TRY(arn_view_find_array(view, "UNITS"));
    ARN_TRY(arn_eclipse_read_strings(in, &view->arena, found->count, &found->units));
    ARN_TRY(arn_view_find_array(view, "STARTDAT"));
    return arn_eclipse_read(in, &view->arena, 6, &found->start);
}

static arn_status read_rows(arn_view *view, int skipped, summary *found)
{
    while (*view->in.name) {
        if (arn_eclipse_is_at(&view->in, "PARAMS") && skipped-- <= 0) {
            found->values = arn_arena_grow(&view->arena, found->values,
                                           ++found->rows * found->count, sizeof(double));
            ARN_TRY(arn_arena_status(&view->arena));
            ARN_TRY(arn_eclipse_read_part(&view->in, 0, found->count,
                                          found->values + (found->rows - 1) * found->count));
        }
        ARN_TRY(arn_eclipse_next(&view->in));
    }
    return ARN_OK;
}

/* As in the summary's CSV file. */
static void write_subject(arn_json *json, const summary *found, size_t vector)
{
    const char kind = *found->keywords[vector];
    const long number = (long)found->numbers[vector] - 1;
    const long nx = arn_clamped((long)found->dimensions[1], 1, INT_MAX),
               ny = arn_clamped((long)found->dimensions[2], 1, INT_MAX);
    const char *owner = kind && strchr("WGC", kind) ? found->owners[vector] : "";
    char subject[2 * ARN_ECLIPSE_WIDEST_STRING];
    if (kind == 'B' || kind == 'C')
        snprintf(subject, sizeof subject, "%s%s%ld,%ld,%ld", owner, *owner ? ":" : "",
                 number % nx + 1, number / nx % ny + 1, number / nx / ny + 1);
    else if (number >= 0) /* a region or an aquifer */
        snprintf(subject, sizeof subject, "%ld", number + 1);
    else
        snprintf(subject, sizeof subject, "%s", owner);
    arn_json_string(json, "subject", subject);
}

arn_status arn_view_summary(arn_view *view)
{
    const char *stem = stem_of(view, arn_view_word(view, "of", "run"));
    summary found = {0};
    int from = 0;
    ARN_TRY(arn_view_numbers(view, "from", 1, &from));
    ARN_TRY(arn_view_open_arrays(view, stem, "SMSPEC"));
    ARN_TRY(read_specification(view, &found));
    ARN_TRY(arn_view_open_arrays(view, stem, "UNSMRY"));
    ARN_TRY(read_rows(view, from, &found));

    arn_json *json = &view->json;
    const double *parts = found.start;
    const arn_date start = {(int)parts[2], (int)parts[1], (int)parts[0],
                            (int)parts[3], (int)parts[4], parts[5] / 1e6};
    if (!arn_date_is_valid(start))
        return ARN_VIEW_REFUSE(view, "%s.SMSPEC has no valid start", stem);
    arn_json_string(json, "start", arn_format_date(arn_date_to_seconds(start)).text);
    arn_json_begin_array(json, "vectors");
    for (size_t vector = 0; vector < found.count; vector++) {
        arn_json_begin_object(json, NULL);
        arn_json_string(json, "keyword", found.keywords[vector]);
        write_subject(json, &found, vector);
        arn_json_string(json, "unit", found.units[vector]);
        arn_json_begin_array(json, "values");
        for (size_t row = 0; row < found.rows; row++)
            arn_json_float(json, NULL, (float)found.values[row * found.count + vector]);
        arn_json_end_array(json);
        arn_json_end_object(json);
    }
    arn_json_end_array(json);
    return ARN_OK;
}
