#include "backend/simd.h"

#include "linalg/wz/squares.h"

INLINE void swap_rows(long width, double *a, double *b)
{
    for (long k = 0; a != b && k < width; k++) {
        const double held = a[k];
        a[k] = b[k];
        b[k] = held;
    }
}

/* row = scale (row - the sum over k of weights_k from(k, :)) */
INLINE void combine(long count, const double *weights, long width, const double *from, double scale,
                    double *row)
{
    if (width == 1) {
        *row = scale * (*row - dot(count, weights, from));
        return;
    }
    long column = 0;
    for (; column + DOUBLES <= width; column += DOUBLES) {
        vdouble rest = load(row + column);
        for (long k = 0; k < count; k++)
            rest -= weights[k] * load(from + k * width + column);
        store(row + column, scale * rest);
    }
    for (; column < width; column++) {
        double rest = row[column];
        for (long k = 0; k < count; k++)
            rest -= weights[k] * from[k * width + column];
        row[column] = scale * rest;
    }
}

INLINE void factor_with(const long n, double *square, int *swaps, double *scales)
{
    for (long i = 0; i < n; i++)
        scales[i] = 1 / sum_of_magnitudes(n, square + i * n);
    for (long k = 0; k < n; k++) {
        long best = k;
        for (long i = k + 1; i < n; i++)
            if (fabs(square[i * n + k]) * scales[i] > fabs(square[best * n + k]) * scales[best])
                best = i;
        swaps[k] = (int)best;
        swap_rows(n, square + k * n, square + best * n);
        swap_rows(1, scales + k, scales + best);

        const double *restrict pivot_row = square + k * n;
        const double inverse = 1 / square[k * n + k];
        for (long i = k + 1; i < n; i++) {
            double *restrict row = square + i * n;
            const double multiplier = row[k] *= inverse;
            for (long j = k + 1; j < n; j++)
                row[j] -= multiplier * pivot_row[j];
        }
        square[k * n + k] = inverse;
    }
}

INLINE void solve_with(const long n, const double *factors, const int *swaps, const long width,
                       double *panel)
{
    for (long k = 0; k < n; k++)
        swap_rows(width, panel + k * width, panel + swaps[k] * width);
    for (long i = 1; i < n; i++)
        combine(i, factors + i * n, width, panel, 1, panel + i * width);
    for (long i = n - 1; i >= 0; i--)
        combine(n - 1 - i, factors + i * n + i + 1, width, panel + (i + 1) * width,
                factors[i * n + i], panel + i * width);
}

INLINE void subtract_with(const long n, const double *square, const long width, const double *from,
                          double *to)
{
    for (long i = 0; i < n; i++)
        combine(n, square + i * n, width, from, 1, to + i * width);
}

static void factor(int order, double *square, int *swaps, double *work)
{
    factor_with(order, square, swaps, work);
}

static void solve(int order, const double *factors, const int *swaps, int width, double *panel)
{
    if (width == 1)
        solve_with(order, factors, swaps, 1, panel);
    else
        solve_with(order, factors, swaps, width, panel);
}

static void subtract(int order, const double *square, int width, const double *from, double *to)
{
    if (width == 1)
        subtract_with(order, square, 1, from, to);
    else
        subtract_with(order, square, width, from, to);
}

ARN_DEFINE_IN_SET(arn_square_routines) = {factor, solve, subtract};
