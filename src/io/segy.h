/* SEG-Y files, through segyio. */
#ifndef ARN_IO_SEGY_H
#define ARN_IO_SEGY_H

#include "core/arena.h"

enum {
    ARN_SEGY_LARGEST = 32767 /* of the samples in a trace, and of the microseconds between them */
};

/* ARN_UNAVAILABLE in a build without segyio. */
arn_status arn_segy_check_build(arn_context *context);

/* Whether the name ends in .sgy or .segy, in any case. */
bool arn_is_segy_name(const char *path);

typedef struct arn_segy {
    arn_context *context;
    const char *path;
    int traces, samples;
    int interval; /* the header's number: microseconds, or often millimetres of depth */

    struct segy_file_handle *file;
    int format, trace_bytes;
    long first_trace;
} arn_segy;

/* Takes IBM and IEEE floats and integers, in either byte order. Any fault is ARN_BAD_INPUT. Close
 * the file after a failure too. */
arn_status arn_segy_open(arn_segy *segy, arn_context *context, const char *path);
void arn_segy_close(arn_segy *segy);

/* Fills `samples` values. Traces count from 0. */
arn_status arn_segy_read(const arn_segy *segy, int trace, float *values);

/* A trace's inline and crossline numbers, from bytes 189 and 193. */
arn_status arn_segy_read_lines(const arn_segy *segy, int trace, int numbers[2]);

/* Places are x, y and depth, in metres. */
typedef struct arn_gather {
    int number; /* of the shot, from 1 */
    double source[3];
    int traces, samples;
    const double (*receivers)[3];
    double interval; /* seconds */
    float *values;   /* trace after trace */
} arn_gather;

/* Revision 1, in big-endian IEEE floats. The file appears when it is whole. */
arn_status arn_segy_write(arn_context *context, const char *folder, const char *name,
                          const arn_gather *gather);

#endif
