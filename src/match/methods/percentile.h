/* The spread of a number over an ensemble. */
#ifndef ARN_MATCH_METHODS_PERCENTILE_H
#define ARN_MATCH_METHODS_PERCENTILE_H

/* P10, P50 and P90. P10 is the low one: a tenth of the members lie under it. */
typedef struct arn_spread {
    double low, median, high;
} arn_spread;

/* The kth smallest of n values stands for the share k / (n + 1), so that a further member falls
 * between P10 and P90 eight times in ten. A single value has only a median. NANs are passed over,
 * and the values are reordered. */
arn_spread arn_spread_of(int count, double *values);

#endif
