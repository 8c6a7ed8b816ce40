/* A page is one file. Its modules are data addresses in an import map, so nothing has to bundle
 * them, and its policy lets it load nothing else. */
#include "view/view.h"

extern const char *const arn_web_files[]; /* a name and a text for each */

static void write_files(arn_output *output, const char *entry, bool of_styles)
{
    const bool is_workbench = strstr(entry, "/workbench/");
    const char *comma = "";
    for (const char *const *file = arn_web_files; *file; file += 2) {
        if ((strstr(*file, ".css") != NULL) != of_styles ||
            (!is_workbench && strstr(*file, "/workbench/")))
            continue;
        if (of_styles) {
            arn_output_text(output, file[1]);
            continue;
        }
        arn_output_print(output, "%s\n\"%s\": \"data:text/javascript;charset=utf-8;base64,", comma,
                         *file);
        arn_output_base64(output, file[1], strlen(file[1]));
        arn_output_text(output, "\"");
        comma = ",";
    }
}

void arn_view_write_page(arn_output *output, const char *entry, const char *nonce)
{
    arn_output_print(
        output,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "script-src 'nonce-%s'; style-src 'nonce-%s'; img-src data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>Arenite</title>\n<link rel=\"icon\" href=\"data:,\">\n"
        "<style nonce=\"%s\">\n",
        nonce, nonce, nonce);
    write_files(output, entry, true);
    arn_output_print(output, "</style>\n<script type=\"importmap\" nonce=\"%s\">{\"imports\": {",
                     nonce);
    write_files(output, entry, false);
    arn_output_print(output,
                     "}}</script>\n<script type=\"module\" nonce=\"%s\">import \"%s\";</script>\n"
                     "<body>\n<noscript>The plots need JavaScript.</noscript>\n",
                     nonce, entry);
}

arn_status arn_view_workbench(arn_context *context, const char *nonce, arn_text_function *receive,
                              void *user)
{
    arn_output output = arn_text_output(context);
    arn_view_write_page(&output, "web/workbench/main.js", nonce);
    if (!output.arena.failed)
        receive(user, output.buffer, output.buffered);
    return arn_output_close(&output);
}
