/* The rows of a matrix of any structure, and the passes over them that all the methods share. */
#ifndef ARN_LINALG_WZ_ROWS_H
#define ARN_LINALG_WZ_ROWS_H

#include "arenite/wz.h"
#include "backend/sets.h"
#include "linalg/csr.h"

/* A batch counts as one matrix, with its systems along the diagonal. */
typedef struct arn_wz_matrix {
    arn_wz_arrays arrays;
    const arn_csr *sparse; /* in place of the arrays, for the incomplete method */
    int rows, longest_row;
} arn_wz_matrix;

/* Entries in the listed columns, or else in those from `first` on. */
typedef struct arn_stretch {
    const double *value;
    const int *column;
    int first, count;
} arn_stretch;

static inline int arn_stretch_column(const arn_stretch *stretch, int k)
{
    return stretch->column ? stretch->column[k] : stretch->first + k;
}

/* A row's stretches may be empty. The middle one has the diagonal. */
enum {
    ARN_STRETCHES = 3
};

static inline void arn_wz_block_row(const arn_wz_arrays *arrays, int i, arn_stretch *row)
{
    const int q = arrays->block_size, first = i - i % q;
    const size_t at = (size_t)(arrays->method == ARN_WZ_TOEPLITZ ? i % q : i) * q;
    row[0] = (arn_stretch){arrays->lower + at, NULL, first - q, first > 0 ? q : 0};
    row[1] = (arn_stretch){arrays->diagonal + at, NULL, first, q};
    row[2] = (arn_stretch){arrays->upper + at, NULL, first + q, first + q < arrays->order ? q : 0};
}

/* `method` is the matrix's own, and may be a constant. */
static inline __attribute__((always_inline)) void
arn_wz_row_as(arn_wz_method method, const arn_wz_matrix *matrix, int i, arn_stretch *row)
{
    const arn_wz_arrays *arrays = &matrix->arrays;
    const int n = arrays->order;
    row[0] = row[2] = (arn_stretch){0};
    if (method == ARN_WZ_TRIDIAGONAL) {
        const int within = arrays->systems > 1 ? i % n : i;
        row[0] = (arn_stretch){arrays->lower + i, NULL, i - 1, within > 0};
        row[1] = (arn_stretch){arrays->diagonal + i, NULL, i, 1};
        row[2] = (arn_stretch){arrays->upper + i, NULL, i + 1, within < n - 1};
    } else if (method == ARN_WZ_DENSE) {
        row[1] = (arn_stretch){arrays->values + (size_t)i * n, NULL, 0, n};
    } else if (method == ARN_WZ_BANDED) {
        const int w = arrays->semibandwidth;
        const int first = i > w ? i - w : 0, end = w < n - i ? i + w + 1 : n;
        row[1] = (arn_stretch){arrays->values + 2L * w * i + w + first, NULL, first, end - first};
    } else if (method == ARN_WZ_INCOMPLETE) {
        const int *start = matrix->sparse->start + i;
        row[1] = (arn_stretch){matrix->sparse->value + *start, matrix->sparse->column + *start, 0,
                               start[1] - *start};
    } else {
        arn_wz_block_row(arrays, i, row);
    }
}

static inline void arn_wz_row(const arn_wz_matrix *matrix, int i, arn_stretch *row)
{
    arn_wz_row_as(matrix->arrays.method, matrix, i, row);
}

/* Entry (i, j) of a row, if it lies in `stretch`, and else zero. */
static inline double arn_stretch_entry(const arn_stretch *stretch, int j)
{
    if (!stretch->column)
        return j >= stretch->first && j - stretch->first < stretch->count
                   ? stretch->value[j - stretch->first]
                   : 0;
    for (int k = 0; k < stretch->count; k++)
        if (stretch->column[k] == j)
            return stretch->value[k];
    return 0;
}

/* A row's marks. */
enum {
    ARN_ANCHORED = 1,     /* it has a margin, or a chain of entries to a row that has */
    ARN_LINKS_BACK = 2,   /* to the row before */
    ARN_LINKS_FORWARD = 4 /* to the row after */
};

typedef struct arn_row_survey {
    double least_margin, least_diagonal;
    int worst_row;
    int faulty_row; /* the first that is all zero or not finite, or -1 */
} arn_row_survey;

/* Largest magnitudes, or NaN. `scaled` is of the residual with each row divided by its norm. */
typedef struct arn_norms {
    double residual, scaled, matrix, x, b;
    long double residual_squares, b_squares; /* only in extended precision */
} arn_norms;

typedef struct arn_row_passes {
    arn_row_survey (*survey)(const arn_wz_matrix *matrix, int begin, int end, unsigned char *marks);

    /* r = b - A x. If r is NULL, it is formed in extended precision, and not kept. */
    arn_norms (*measure)(const arn_wz_matrix *matrix, int begin, int end, const double *b,
                         const double *x, double *r);

    double (*sum_of_magnitudes)(long count, const double *x);
} arn_row_passes;

ARN_DECLARE_IN_SETS(arn_row_passes);

/* Keeps a NaN. */
static inline double arn_worse(double a, double b)
{
    return b > a || b != b ? b : a;
}

#endif
