#include "io/segy.h"

#include "core/confinement.h"
#include "io/folder.h"
#include "io/number_text.h"

#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool arn_is_segy_name(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (strcasecmp(dot, ".sgy") == 0 || strcasecmp(dot, ".segy") == 0);
}

#ifndef ARN_HAVE_SEGY

arn_status arn_segy_check_build(arn_context *context)
{
    return ARN_FAIL(context, ARN_UNAVAILABLE,
                    "this build has no SEG-Y, since segyio was not found; install libsegyio-dev");
}

arn_status arn_segy_open(arn_segy *segy, arn_context *context, const char *path)
{
    *segy = (arn_segy){.context = context, .path = path};
    return arn_segy_check_build(context);
}

void arn_segy_close(arn_segy *segy)
{
    (void)segy;
}

arn_status arn_segy_read(const arn_segy *segy, int trace, float *values)
{
    (void)trace, (void)values;
    return arn_segy_check_build(segy->context);
}

arn_status arn_segy_read_lines(const arn_segy *segy, int trace, int numbers[2])
{
    (void)trace, (void)numbers;
    return arn_segy_check_build(segy->context);
}

arn_status arn_segy_write(arn_context *context, const char *folder, const char *name,
                          const arn_gather *gather)
{
    (void)folder, (void)name, (void)gather;
    return arn_segy_check_build(context);
}

#else

#include <segyio/segy.h>

enum {
    HEADERS = SEGY_TEXT_HEADER_SIZE + SEGY_BINARY_HEADER_SIZE,
    CARD = 80 /* characters in a line of the text header */
};

arn_status arn_segy_check_build(arn_context *context)
{
    (void)context;
    return ARN_OK;
}

/* ---- Reading ---- */

#define REFUSE(segy, format, ...) \
    ARN_FAIL((segy)->context, ARN_BAD_INPUT, "%s: " format, (segy)->path, __VA_ARGS__)

static bool is_known_format(int code)
{
    return code == SEGY_IBM_FLOAT_4_BYTE || code == SEGY_IEEE_FLOAT_4_BYTE ||
           code == SEGY_SIGNED_INTEGER_4_BYTE || code == SEGY_SIGNED_SHORT_2_BYTE ||
           code == SEGY_SIGNED_CHAR_1_BYTE;
}

static int short_field(const char *header, int field)
{
    int32_t value = 0;
    (field > SEGY_TEXT_HEADER_SIZE ? segy_get_bfield : segy_get_field)(header, field, &value);
    return (uint16_t)value;
}

/* Few files mark their byte order, but a format's code makes sense in only one. */
static arn_status read_binary_header(arn_segy *segy, char *header)
{
    if (segy_binheader(segy->file, header) != SEGY_OK)
        return REFUSE(segy, "it is too short for SEG-Y, whose headers take %d bytes", HEADERS);
    const int code = short_field(header, SEGY_BIN_FORMAT);
    const bool is_little = code % 256 == 0;
    segy->format = is_little ? code / 256 : code;
    if (!is_known_format(segy->format))
        return REFUSE(
            segy,
            "the format's code in bytes 3225 and 3226 is %d; expected SEG-Y with 1 (IBM), "
            "5 (IEEE), or 2, 3 or 8 (integers)",
            segy->format);
    segy_set_format(segy->file, segy->format | (is_little ? SEGY_LSB : SEGY_MSB));
    segy_binheader(segy->file, header);
    return ARN_OK;
}

/* The binary header counts over those of the traces, which stand in only for its zeros. */
static arn_status find_traces(arn_segy *segy, const char *header, double bytes)
{
    if (short_field(header, SEGY_BIN_EXT_HEADERS) > INT16_MAX)
        return REFUSE(segy, "%s; expected it in bytes 3505 and 3506",
                      "the number of extended text headers is left open");
    segy->first_trace = segy_trace0(header);
    char first[SEGY_TRACE_HEADER_SIZE];
    if (segy_traceheader(segy->file, 0, first, segy->first_trace, 0) != SEGY_OK)
        return REFUSE(segy, "there is no trace after the headers' %ld bytes", segy->first_trace);
    segy->samples = short_field(header, SEGY_BIN_SAMPLES);
    segy->samples = segy->samples ? segy->samples : short_field(first, SEGY_TR_SAMPLE_COUNT);
    segy->interval = short_field(header, SEGY_BIN_INTERVAL);
    segy->interval = segy->interval ? segy->interval : short_field(first, SEGY_TR_SAMPLE_INTER);
    if (segy->samples == 0)
        return REFUSE(segy, "%s", "the headers give no number of samples");

    segy->trace_bytes = segy_trsize(segy->format, segy->samples);
    const double traces =
        (bytes - (double)segy->first_trace) / (segy->trace_bytes + SEGY_TRACE_HEADER_SIZE);
    if (traces != floor(traces) || traces > INT32_MAX)
        return REFUSE(segy,
                      "its size is that of %.2f traces of %d samples; it is cut short, or its "
                      "traces differ in length",
                      traces, segy->samples);
    segy->traces = (int)traces;
    return ARN_OK;
}

arn_status arn_segy_open(arn_segy *segy, arn_context *context, const char *path)
{
    *segy = (arn_segy){.context = context, .path = path};
    ARN_TRY(arn_check_reach(context, path));
    struct stat found;
    if (stat(path, &found) == 0 && !S_ISREG(found.st_mode))
        return REFUSE(segy, "cannot read: %s", "it is not a plain file");
    if (stat(path, &found) != 0 || !(segy->file = segy_open(path, "rb")))
        return REFUSE(segy, "cannot read: %s", strerror(errno));
    char header[SEGY_BINARY_HEADER_SIZE];
    ARN_TRY(read_binary_header(segy, header));
    return find_traces(segy, header, (double)found.st_size);
}

void arn_segy_close(arn_segy *segy)
{
    if (segy->file)
        segy_close(segy->file);
    segy->file = NULL;
}

/* From the end, since the floats take the place of integers that may be shorter. */
static void widen_integers(const arn_segy *segy, float *values)
{
    const int width = segy->trace_bytes / segy->samples;
    for (long k = segy->samples - 1; k >= 0; k--) {
        union {
            int8_t one;
            int16_t two;
            int32_t four;
        } number = {0};
        memcpy(&number, (const char *)values + k * width, width);
        values[k] = width == 4   ? (float)number.four
                    : width == 2 ? (float)number.two
                                 : (float)number.one;
    }
}

arn_status arn_segy_read(const arn_segy *segy, int trace, float *values)
{
    if (segy_readtrace(segy->file, trace, values, segy->first_trace, segy->trace_bytes) != SEGY_OK)
        return REFUSE(segy, "cannot read trace %d", trace + 1);
    segy_to_native(segy->format, segy->samples, values);
    if (segy->format != SEGY_IBM_FLOAT_4_BYTE && segy->format != SEGY_IEEE_FLOAT_4_BYTE)
        widen_integers(segy, values);
    return ARN_OK;
}

arn_status arn_segy_read_lines(const arn_segy *segy, int trace, int numbers[2])
{
    char header[SEGY_TRACE_HEADER_SIZE];
    if (segy_traceheader(segy->file, trace, header, segy->first_trace, segy->trace_bytes) !=
        SEGY_OK)
        return REFUSE(segy, "cannot read trace %d", trace + 1);
    segy_get_field(header, SEGY_TR_INLINE, &numbers[0]);
    segy_get_field(header, SEGY_TR_CROSSLINE, &numbers[1]);
    return ARN_OK;
}

/* ---- Writing ---- */

typedef struct field {
    int byte, value;
} field;

static int microseconds(const arn_gather *gather)
{
    return (int)lround(gather->interval * 1e6);
}

static bool write_headers(segy_file *file, const arn_gather *gather)
{
    static const char *const CARDS[SEGY_TEXT_HEADER_SIZE / CARD] = {
        "ACOUSTIC PRESSURE, MODELLED BY ARENITE",
        "SI UNITS. A SOURCE GIVES W(T - R/V) / (4 PI R) IN A UNIFORM 3D MEDIUM",
        "SOURCE X, Y AND DEPTH: BYTES 73, 77 AND 49",
        "RECEIVER X, Y AND ELEVATION, WHICH IS MINUS ITS DEPTH: BYTES 81, 85 AND 41",
        "SCALARS OF X AND Y: BYTE 71. OF DEPTH AND ELEVATION: BYTE 69",
        [38] = "SEG Y REV1",
        [39] = "END TEXTUAL HEADER"};
    char text[SEGY_TEXT_HEADER_SIZE + 1], binary[SEGY_BINARY_HEADER_SIZE] = {0};
    for (int card = 0; card < ARN_COUNT_OF(CARDS); card++)
        arn_format(text + card * CARD, CARD + 1, "C%2d %-76s", card + 1,
                   CARDS[card] ? CARDS[card] : "");
    const field fields[] = {{SEGY_BIN_TRACES, gather->traces <= INT16_MAX ? gather->traces : 0},
                            {SEGY_BIN_INTERVAL, microseconds(gather)},
                            {SEGY_BIN_SAMPLES, gather->samples},
                            {SEGY_BIN_FORMAT, SEGY_IEEE_FLOAT_4_BYTE},
                            {SEGY_BIN_SORTING_CODE, 1},       /* as recorded */
                            {SEGY_BIN_MEASUREMENT_SYSTEM, 1}, /* metres */
                            {SEGY_BIN_SEGY_REVISION, 0x100},
                            {SEGY_BIN_TRACE_FLAG, 1}}; /* all of one length */
    for (int k = 0; k < ARN_COUNT_OF(fields); k++)
        segy_set_bfield(binary, fields[k].byte, fields[k].value);
    return segy_write_textheader(file, 0, text) == SEGY_OK &&
           segy_write_binheader(file, binary) == SEGY_OK;
}

/* The finest, down to a millimetre, at which all places fit 32 bits. */
static int choose_divisor(const arn_gather *gather)
{
    double largest = 0;
    for (int axis = 0; axis < 3; axis++)
        for (int n = -1; n < gather->traces; n++)
            largest = fmax(largest, fabs((n < 0 ? gather->source : gather->receivers[n])[axis]));
    int divisor = 1000;
    while (divisor > 1 && largest * divisor >= INT32_MAX)
        divisor /= 10;
    return divisor;
}

static void fill_trace_header(const arn_gather *gather, int n, int divisor, char *header)
{
    const double *from = gather->source, *to = gather->receivers[n];
#define SCALED(metres) ((int)lround((metres)*divisor))
    const field fields[] = {{SEGY_TR_SEQ_LINE, n + 1},
                            {SEGY_TR_SEQ_FILE, n + 1},
                            {SEGY_TR_FIELD_RECORD, gather->number},
                            {SEGY_TR_NUMBER_ORIG_FIELD, n + 1},
                            {SEGY_TR_ENERGY_SOURCE_POINT, gather->number},
                            {SEGY_TR_TRACE_ID, 1}, /* seismic data */
                            {SEGY_TR_OFFSET, (int)lround(hypot(to[0] - from[0], to[1] - from[1]))},
                            {SEGY_TR_RECV_GROUP_ELEV, SCALED(-to[2])},
                            {SEGY_TR_SOURCE_DEPTH, SCALED(from[2])},
                            {SEGY_TR_ELEV_SCALAR, -divisor},
                            {SEGY_TR_SOURCE_GROUP_SCALAR, -divisor},
                            {SEGY_TR_SOURCE_X, SCALED(from[0])},
                            {SEGY_TR_SOURCE_Y, SCALED(from[1])},
                            {SEGY_TR_GROUP_X, SCALED(to[0])},
                            {SEGY_TR_GROUP_Y, SCALED(to[1])},
                            {SEGY_TR_CDP_X, SCALED((from[0] + to[0]) / 2)},
                            {SEGY_TR_CDP_Y, SCALED((from[1] + to[1]) / 2)},
                            {SEGY_TR_COORD_UNITS, 1}, /* a length */
                            {SEGY_TR_SAMPLE_COUNT, gather->samples},
                            {SEGY_TR_SAMPLE_INTER, microseconds(gather)}};
    for (int k = 0; k < ARN_COUNT_OF(fields); k++)
        segy_set_field(header, fields[k].byte, fields[k].value);
}

static bool write_traces(segy_file *file, const arn_gather *gather, float *trace)
{
    const int bytes = segy_trace_bsize(gather->samples), divisor = choose_divisor(gather);
    for (int n = 0; n < gather->traces; n++) {
        char header[SEGY_TRACE_HEADER_SIZE] = {0};
        fill_trace_header(gather, n, divisor, header);
        memcpy(trace, gather->values + (size_t)n * gather->samples, bytes);
        segy_from_native(SEGY_IEEE_FLOAT_4_BYTE, gather->samples, trace);
        if (segy_write_traceheader(file, n, header, HEADERS, bytes) != SEGY_OK ||
            segy_writetrace(file, n, trace, HEADERS, bytes) != SEGY_OK)
            return false;
    }
    return segy_flush(file, false) == SEGY_OK;
}

arn_status arn_segy_write(arn_context *context, const char *folder, const char *name,
                          const arn_gather *gather)
{
    arn_arena work = {.context = context};
    const char *path = arn_arena_print(&work, "%s/" ARN_PARTIAL_NAME, folder, name);
    float *trace = ARN_NEW(&work, float, gather->samples);
    arn_status status = arn_arena_status(&work);
    segy_file *file = status == ARN_OK ? segy_open(path, "w+b") : NULL;
    if (status == ARN_OK &&
        !(file && write_headers(file, gather) && write_traces(file, gather, trace)))
        status = ARN_FAIL(context, ARN_IO_ERROR, "%s/%s: cannot write: %s", folder, name,
                          strerror(errno));
    if (file)
        segy_close(file);
    arn_arena_release(&work);
    return arn_conclude_file(context, folder, name, status);
}

#endif
