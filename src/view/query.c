/* Reading a query, and handing it to what answers it. */
#include "view/view.h"

#include <ctype.h>
#include <stdlib.h>

const char *arn_view_word(arn_view *view, const char *key, const char *otherwise)
{
    for (const char *at = strchr(view->query, '?'); at; at = strchr(at + 1, '&')) {
        const char *value = at + 1 + strcspn(at + 1, "=&");
        if (*value != '=' || value != at + 1 + strlen(key) ||
            strncmp(at + 1, key, strlen(key)) != 0)
            continue;
        const char *word =
            arn_arena_print(&view->arena, "%.*s", (int)strcspn(value + 1, "&"), value + 1);
        return word ? word : otherwise;
    }
    return otherwise;
}

arn_status arn_view_numbers(arn_view *view, const char *key, int count, int *numbers)
{
    const char *text = arn_view_word(view, key, NULL);
    for (int n = 0; text && n < count; n++) {
        char *end;
        const long number = strtol(text, &end, 10);
        if (!isdigit((unsigned char)*text) || number > INT_MAX ||
            *end != (n + 1 < count ? ',' : '\0'))
            return ARN_VIEW_REFUSE(view, "%s is not %d whole number(s) from 0 up", key, count);
        numbers[n] = (int)number;
        text = end + 1;
    }
    return arn_arena_status(&view->arena);
}

static arn_status write_catalogue(arn_view *view)
{
    arn_json_string(&view->json, "command", view->record ? view->command : NULL);
    ARN_TRY(arn_view_list_summaries(view));
    ARN_TRY(arn_view_list_tables(view));
    ARN_TRY(arn_view_list_grid(view));
    return arn_view_list_rasters(view);
}

static bool asks_for(const arn_view *view, const char *name)
{
    return strcspn(view->query, "?") == strlen(name) &&
           strncmp(view->query, name, strlen(name)) == 0;
}

static arn_status answer(arn_view *view, arn_text_function *receive, void *user)
{
    static const struct {
        const char *name;
        arn_view_writer *write;
    } QUERIES[] = {{"catalogue", write_catalogue}, {"summary", arn_view_summary},
                   {"table", arn_view_table},      {"geometry", arn_view_geometry},
                   {"cells", arn_view_cells},      {"slice", arn_view_slice},
                   {"gather", arn_view_gather}};
    if (asks_for(view, "record") && view->record) {
        receive(user, view->record, strlen(view->record));
        return ARN_OK;
    }
    for (int n = 0; n < ARN_COUNT_OF(QUERIES); n++) {
        if (!asks_for(view, QUERIES[n].name))
            continue;
        const arn_output *output = &view->json.output;
        const arn_status status = QUERIES[n].write(view);
        ARN_TRY(view->arena.failed ? ARN_FAIL(view->arena.context, ARN_NO_MEMORY, "out of memory")
                                   : status);
        arn_json_end_object(&view->json);
        ARN_TRY(arn_arena_status(&output->arena));
        receive(user, output->buffer, output->buffered);
        return ARN_OK;
    }
    return ARN_VIEW_REFUSE(view, "%s", "there is no such result");
}

arn_status arn_view_query(arn_context *context, const char *folder, const char *query,
                          arn_text_function *receive, void *user)
{
    arn_view view;
    arn_status status = arn_view_open(&view, context, folder);
    view.query = query;
    if (status == ARN_OK)
        status = answer(&view, receive, user);
    arn_view_close(&view);
    return status;
}
