#include "linalg/low_rank.h"

static void add_term(const arn_low_rank_sum *sum, const arn_space *space, int term, int column,
                     const double *x, double *y, const double *other)
{
    const arn_sparse_entry *entries = sum->added->entries;
    const int *left = sum->added->start + 2 * term + sum->transposed;
    const int *right = sum->added->start + 2 * term + !sum->transposed;
    double factor = 0;
    for (int k = right[0]; k < right[1]; k++)
        factor += entries[k].value * x[entries[k].index * space->width + column];

    /* The first chunk's share of the product's sums takes up the change. */
    for (int k = left[0]; k < left[1]; k++) {
        const size_t i = entries[k].index * space->width + column;
        const double change = factor * entries[k].value;
        if (other) {
            space->partials[column] += change * other[i];
            space->partials[space->width + column] += change * (2 * y[i] + change);
        }
        y[i] += change;
    }
}

static void multiply(const void *self, const arn_space *space, const double *x, double *y,
                     const double *other)
{
    const arn_low_rank_sum *sum = self;
    sum->base.multiply(sum->base.self, space, x, y, other);
    for (int term = 0; term < sum->added->terms; term++)
        for (int column = 0; column < space->width; column++)
            add_term(sum, space, term, column, x, y, other);
}

arn_operator arn_low_rank_operator(const arn_low_rank_sum *sum)
{
    return sum->added && sum->added->terms > 0 ? (arn_operator){sum, multiply} : sum->base;
}
