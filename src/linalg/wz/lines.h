/* Tridiagonal elimination, with a partition or a whole system in each lane of a register. Rows are
 * transposed into a buffer that stays in the cache, so memory is read once and nothing is kept. */
#ifndef ARN_LINALG_WZ_LINES_H
#define ARN_LINALG_WZ_LINES_H

#include "linalg/wz/wz.h"

enum {
    ARN_LINE_LANES = 16,
    ARN_LINE_ARRAYS = 4, /* a, b, c and f */
    ARN_LINE_GAP = 136,  /* between them in a buffer, so that they fall into different cache sets */
    ARN_LINE_LENGTH = 104 /* of a partition: long enough to split, and no power of two */
};

/* Row i is a_i x_(i - 1) + b_i x_i + c_i x_(i + 1) = f_i. A new system starts every `period` rows,
 * and rows beyond the ends are the identity's. A lane takes `length` rows. */
typedef struct arn_lines {
    const double *a, *b, *c, *f;
    double *x;
    long rows, period;
    int length;

    /* For two passes: a system with two rows for a lane, as its a, b, c, f and x, end to end. */
    double *reduced;
} arn_lines;

static inline long arn_line_count(const arn_lines *lines)
{
    return (lines->rows + lines->length - 1) / lines->length;
}

static inline size_t arn_line_buffer_size(int length)
{
    return ARN_LINE_ARRAYS * ((size_t)length * ARN_LINE_LANES + ARN_LINE_GAP);
}

/* What a pass has noticed on its way. */
typedef struct arn_line_findings {
    bool is_weak;    /* some row has no margin, or is not finite */
    bool is_coupled; /* the two ends of some partition affect each other */
    double size;     /* the sum of |x| */
} arn_line_findings;

/* A pass works on a span of lanes. Partitions have an even length. */
typedef arn_line_findings arn_line_pass(const arn_lines *lines, arn_span lanes, double *buffer);

typedef struct arn_line_routines {
    arn_line_pass *reduce;        /* eliminates outward, and writes the reduced system */
    arn_line_pass *recover;       /* eliminates again, and finds x from the reduced system's */
    arn_line_pass *solve_apart;   /* both at once; it gives up at a partition that is coupled */
    arn_line_pass *solve_systems; /* eliminates whole systems inward */
} arn_line_routines;

ARN_DECLARE_IN_SETS(arn_line_routines);

/* For a matrix's own arrays. */
arn_lines arn_lines_of(const arn_wz *wz, int length, const double *f, double *x);

/* Shares a pass among the ranks and threads. All get its findings, and what it writes unless it has
 * given up. `buffers` has one for each thread. */
arn_line_findings arn_run_line_pass(const arn_backend *backend, arn_line_pass *pass,
                                    const arn_lines *lines, double *buffers);

arn_line_findings arn_solve_batch_on_host(const arn_wz *wz, const double *b, double *x);

#endif
