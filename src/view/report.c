/* A report is the page's plotting code, and the answers to some queries. */
#include "io/claim.h"
#include "io/record.h"
#include "view/view.h"

/* Each answer follows its query's line. In JSON, < stands only in strings, where its escape means
 * the same and cannot end the script. */
static void write_escaped(void *output, const char *text, size_t length)
{
    for (const char *sign; (sign = memchr(text, '<', length)); text = sign + 1) {
        arn_output_write(output, text, sign - text);
        arn_output_text(output, "\\u003c");
        length -= sign + 1 - text;
    }
    arn_output_write(output, text, length);
}

static arn_status write_answers(arn_view *view, arn_output *output)
{
    arn_view_chooser *const choosers[] = {arn_view_choose_summaries, arn_view_choose_tables,
                                          arn_view_choose_cells, arn_view_choose_rasters};
    arn_names queries = {0};
    arn_add_name(&view->arena, &queries, "record");
    arn_add_name(&view->arena, &queries, "catalogue");
    for (int n = 0; n < ARN_COUNT_OF(choosers); n++)
        ARN_TRY(choosers[n](view, &queries));
    ARN_TRY(arn_arena_status(&view->arena));
    for (int n = 0; n < queries.count; n++) {
        arn_output_text(output, "<script type=\"application/json\">");
        write_escaped(output, queries.items[n], strlen(queries.items[n]));
        arn_output_text(output, "\n");
        ARN_TRY(arn_view_query(view->arena.context, view->folder, queries.items[n], write_escaped,
                               output));
        arn_output_text(output, "</script>\n");
    }
    return ARN_OK;
}

arn_status arn_view_write_report(arn_context *context, const char *folder)
{
    arn_view view;
    arn_output output = {0};
    arn_status status = arn_view_open(&view, context, folder);
    if (status == ARN_OK && !view.record)
        status =
            ARN_FAIL(context, ARN_BAD_INPUT, "%s: there is no run.json; expected results", folder);
    if (status == ARN_OK)
        status = arn_claim_folder(&view.arena, folder);
    if (status == ARN_OK) {
        arn_output_open(&output, context, folder, ARN_REPORT_NAME, ARN_OUTPUT_WHOLE);
        arn_view_write_page(&output, "web/report.js", "report");
        status = write_answers(&view, &output);
    }
    if (status == ARN_OK)
        status = arn_output_close(&output);
    arn_output_discard(&output);
    arn_view_close(&view);
    return status;
}
