/* Kernels that work through lists made at set-up: boxes to copy, and sparse terms to add. */
#ifndef ARN_DNS_GRID_LISTS_KERNELS_H
#define ARN_DNS_GRID_LISTS_KERNELS_H

#include "backend/launch.h"

/* The place of a box's first value in an array, and the steps to the others. */
typedef struct arn_dns_view {
    long offset, strides[3];
} arn_dns_view;

/* to = scale from + pivot_scale pivot + addend. The pivot lies in the same array as `from`. */
typedef struct arn_dns_move {
    long counts[3];
    arn_dns_view from, to, pivot;
    double scale, pivot_scale, addend;
} arn_dns_move;

/* weight from[first] from[second], where a `second` of ARN_DNS_ALONE stands for a factor of 1. */
typedef struct arn_dns_term {
    long first, second;
    double weight;
} arn_dns_term;

#define ARN_DNS_ALONE (-(1L << 62))

/* An addend, and the terms from `begin` up to `end`. */
typedef struct arn_dns_sum {
    long target, begin, end;
    double addend;
} arn_dns_sum;

/* clang-format off */

/* A row is a move. */
#define dns_move_ARGS(VAL, IN, OUT) IN(arn_dns_move, moves) IN(double, from) OUT(double, to)

/* to[target] += scale sum */
#define dns_add_sums_ARGS(VAL, IN, OUT) \
    VAL(long, count) VAL(double, scale) IN(arn_dns_sum, sums) IN(arn_dns_term, terms) \
    IN(double, from) OUT(double, to)

/* For a few long sums, with a row for each. */
#define dns_total_sums_ARGS(VAL, IN, OUT) \
    IN(arn_dns_sum, sums) IN(arn_dns_term, terms) IN(double, from) OUT(double, totals)

/* clang-format on */

DECLARE_KERNEL(dns_move);
DECLARE_KERNEL(dns_add_sums);
DECLARE_KERNEL(dns_total_sums);

#endif
