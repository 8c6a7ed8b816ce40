/* Writes one JSON object as an indented file, which appears when it is closed.
 *
 * `key` names a member of an object, and is NULL for an item of an array. */
#ifndef ARN_IO_JSON_H
#define ARN_IO_JSON_H

#include "io/output.h"

typedef struct arn_json {
    arn_output output;
    int depth;
    bool is_empty; /* the innermost open object or array holds nothing yet */
} arn_json;

/* Opens the file and its outermost object. */
void arn_json_open(arn_json *json, arn_context *context, const char *folder, const char *name);

/* The same without a file or line breaks. The text is in the output's buffer. */
void arn_json_open_text(arn_json *json, arn_context *context);

/* Ends the outermost object. Reports any failure since opening. */
arn_status arn_json_close(arn_json *json);

void arn_json_begin_object(arn_json *json, const char *key);
void arn_json_end_object(arn_json *json);
void arn_json_begin_array(arn_json *json, const char *key);
void arn_json_end_array(arn_json *json);

/* Bytes that are not UTF-8 become U+FFFD. NULL is written as null. */
void arn_json_string(arn_json *json, const char *key, const char *text);

/* Reads back as the same double. Infinity and NaN, which JSON lacks, are written as null. */
void arn_json_number(arn_json *json, const char *key, double value);

void arn_json_bool(arn_json *json, const char *key, bool value);
void arn_json_ints(arn_json *json, const char *key, const int *values, int count);

/* Reads back as the same float. */
void arn_json_float(arn_json *json, const char *key, float value);

/* A string: their little-endian bytes in base64. */
void arn_json_packed(arn_json *json, const char *key, const float *values, size_t count);

#endif
