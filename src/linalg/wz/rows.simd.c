#include "backend/simd.h"

#include "linalg/wz/wz.h"

INLINE double row_norm(const arn_stretch *row)
{
    double norm = 0;
    UNROLLED
    for (int s = 0; s < ARN_STRETCHES; s++)
        norm += sum_of_magnitudes(row[s].count, row[s].value);
    return norm;
}

INLINE bool has_entry(const arn_stretch *row, int side, int j)
{
    return arn_stretch_entry(&row[side], j) != 0 || arn_stretch_entry(&row[1], j) != 0;
}

INLINE arn_row_survey survey_as(arn_wz_method method, const arn_wz_matrix *shared, int begin,
                                int end, unsigned char *marks)
{
    const arn_wz_matrix matrix = *shared; /* a store of a mark could change the original */
    arn_row_survey found = {INFINITY, INFINITY, begin, -1};
    for (int i = begin; i < end; i++) {
        arn_stretch row[ARN_STRETCHES];
        arn_wz_row_as(method, &matrix, i, row);
        const double norm = row_norm(row), diagonal = fabs(arn_stretch_entry(&row[1], i));
        if (!(norm > 0 && norm < INFINITY)) {
            found.faulty_row = i;
            break;
        }
        const double margin = 2 - norm / diagonal;
        if (margin < found.least_margin) {
            found.least_margin = margin;
            found.worst_row = i;
        }
        found.least_diagonal = diagonal < found.least_diagonal ? diagonal : found.least_diagonal;
        marks[i] = margin > ARN_LEAST_STRICT_MARGIN
                       ? ARN_ANCHORED
                       : ARN_LINKS_BACK * has_entry(row, 0, i - 1) +
                             ARN_LINKS_FORWARD * has_entry(row, 2, i + 1);
    }
    return found;
}

static arn_row_survey survey(const arn_wz_matrix *matrix, int begin, int end, unsigned char *marks)
{
    const arn_wz_method method = matrix->arrays.method;
    if (method == ARN_WZ_TRIDIAGONAL)
        return survey_as(ARN_WZ_TRIDIAGONAL, matrix, begin, end, marks);
    if (method == ARN_WZ_BANDED)
        return survey_as(ARN_WZ_BANDED, matrix, begin, end, marks);
    return survey_as(method, matrix, begin, end, marks);
}

static long double extended_rest(const arn_stretch *row, double b, const double *x)
{
    long double rest = b;
    for (const arn_stretch *stretch = row; stretch < row + ARN_STRETCHES; stretch++)
        for (int k = 0; k < stretch->count; k++)
            rest -= (long double)stretch->value[k] * x[arn_stretch_column(stretch, k)];
    return rest;
}

INLINE double plain_rest(const arn_stretch *row, double b, const double *x)
{
    if (row[1].column)
        return (double)extended_rest(row, b, x);
    double sum = 0;
    for (const arn_stretch *stretch = row; stretch < row + ARN_STRETCHES; stretch++)
        sum += stretch->count > 0 ? dot(stretch->count, stretch->value, x + stretch->first) : 0;
    return b - sum;
}

static arn_norms measure(const arn_wz_matrix *matrix, int begin, int end, const double *b,
                         const double *x, double *r)
{
    arn_norms norms = {0};
    for (int i = begin; i < end; i++) {
        arn_stretch row[ARN_STRETCHES];
        arn_wz_row(matrix, i, row);
        double rest;
        if (r) {
            rest = r[i] = plain_rest(row, b[i], x);
        } else {
            const long double exact = extended_rest(row, b[i], x);
            norms.residual_squares += exact * exact;
            norms.b_squares += (long double)b[i] * b[i];
            rest = (double)exact;
        }
        const double norm = row_norm(row);
        norms.residual = arn_worse(norms.residual, fabs(rest));
        norms.scaled = arn_worse(norms.scaled, fabs(rest) / norm);
        norms.matrix = arn_worse(norms.matrix, norm);
        norms.x = arn_worse(norms.x, fabs(x[i]));
        norms.b = arn_worse(norms.b, fabs(b[i]));
    }
    return norms;
}

static double sum_run(long count, const double *x)
{
    return sum_of_magnitudes(count, x);
}

ARN_DEFINE_IN_SET(arn_row_passes) = {survey, measure, sum_run};
