#include "io/json.h"

#include "io/number_text.h"
#include "io/utf8.h"

#include <float.h>
#include <math.h>

static void write_quoted(arn_output *output, const char *text)
{
    arn_output_text(output, "\"");
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        const size_t length = arn_utf8_length(at);
        if (length == 0)
            arn_output_text(output, "\\ufffd");
        else if (*at == '"' || *at == '\\')
            arn_output_print(output, "\\%c", *at);
        else if (*at < ' ' || *at == 0x7F)
            arn_output_print(output, "\\u%04x", *at);
        else
            arn_output_write(output, at, length);
        at += length ? length : 1;
    }
    arn_output_text(output, "\"");
}

static void start_line(arn_json *json)
{
    if (json->output.mode != ARN_OUTPUT_TEXT)
        arn_output_print(&json->output, "\n%*s", 2 * json->depth, "");
}

static void start_value(arn_json *json, const char *key)
{
    if (!json->is_empty)
        arn_output_text(&json->output, ",");
    json->is_empty = false;
    start_line(json);
    if (key) {
        write_quoted(&json->output, key);
        arn_output_text(&json->output, ": ");
    }
}

static void open_bracket(arn_json *json, const char *bracket)
{
    arn_output_text(&json->output, bracket);
    json->depth++;
    json->is_empty = true;
}

static void close_bracket(arn_json *json, const char *bracket)
{
    json->depth--;
    if (!json->is_empty)
        start_line(json);
    arn_output_text(&json->output, bracket);
    json->is_empty = false;
}

void arn_json_open(arn_json *json, arn_context *context, const char *folder, const char *name)
{
    *json = (arn_json){0};
    arn_output_open(&json->output, context, folder, name, ARN_OUTPUT_WHOLE);
    open_bracket(json, "{");
}

void arn_json_open_text(arn_json *json, arn_context *context)
{
    *json = (arn_json){.output = arn_text_output(context)};
    open_bracket(json, "{");
}

arn_status arn_json_close(arn_json *json)
{
    close_bracket(json, "}\n");
    return arn_output_close(&json->output);
}

void arn_json_begin_object(arn_json *json, const char *key)
{
    start_value(json, key);
    open_bracket(json, "{");
}

void arn_json_end_object(arn_json *json)
{
    close_bracket(json, "}");
}

void arn_json_begin_array(arn_json *json, const char *key)
{
    start_value(json, key);
    open_bracket(json, "[");
}

void arn_json_end_array(arn_json *json)
{
    close_bracket(json, "]");
}

void arn_json_string(arn_json *json, const char *key, const char *text)
{
    start_value(json, key);
    if (text)
        write_quoted(&json->output, text);
    else
        arn_output_text(&json->output, "null");
}

void arn_json_number(arn_json *json, const char *key, double value)
{
    /* 17 digits always read back the same, but would write 0.1 as 0.10000000000000001. */
    char text[32] = "null";
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG && isfinite(value); digits++) {
        arn_format(text, sizeof text, "%.*g", digits, value);
        double read_back;
        if (arn_parse_number(text, '.', &read_back) && read_back == value)
            break;
    }
    start_value(json, key);
    arn_output_text(&json->output, text);
}

void arn_json_bool(arn_json *json, const char *key, bool value)
{
    start_value(json, key);
    arn_output_text(&json->output, value ? "true" : "false");
}

void arn_json_float(arn_json *json, const char *key, float value)
{
    start_value(json, key);
    if (isfinite(value))
        arn_output_number(&json->output, value);
    else
        arn_output_text(&json->output, "null");
}

void arn_json_packed(arn_json *json, const char *key, const float *values, size_t count)
{
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the floats would need swapping");
    start_value(json, key);
    arn_output_text(&json->output, "\"");
    arn_output_base64(&json->output, values, count * sizeof *values);
    arn_output_text(&json->output, "\"");
}

void arn_json_ints(arn_json *json, const char *key, const int *values, int count)
{
    arn_json_begin_array(json, key);
    for (int k = 0; k < count; k++)
        arn_json_number(json, NULL, values[k]);
    arn_json_end_array(json);
}
