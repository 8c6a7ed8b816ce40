/* Kernels that work on whole lines of an array. */
#ifndef ARN_DNS_POISSON_TRANSFORM_KERNELS_H
#define ARN_DNS_POISSON_TRANSFORM_KERNELS_H

#include "backend/launch.h"

#define ARN_DNS_BUNDLE 8 /* pairs of lines for a Fourier transform, or rows of a product */

/* clang-format off */

/* Line l starts at (l % across) * near + (l / across) * far. A row takes a bundle of pairs, and has
 * room for two complex copies of them in `scratch`. `turns` are the roots of unity. */
#define dns_hartley_ARGS(VAL, IN, OUT) \
    VAL(int, length) VAL(long, stride) VAL(int, lines) VAL(int, across) VAL(long, near_step) \
    VAL(long, far_step) VAL(double, scale) IN(double, turns) OUT(double, scratch) OUT(double, data)

/* C = A B for each of a batch, with `slices` of columns. A row takes a bundle of the rows of C. */
#define dns_multiply_ARGS(VAL, IN, OUT) \
    VAL(int, height) VAL(int, inner) VAL(int, slices) \
    VAL(long, a_pitch) VAL(long, a_batch) VAL(long, b_pitch) VAL(long, b_batch) \
    VAL(long, c_pitch) VAL(long, c_batch) IN(double, a) IN(double, b) OUT(double, c)

/* Solves L D L' x = widths x along lines that lie side by side in `slices`. `factors` has 1 / D and
 * then the `band` diagonals of L, for each slice in the order of use. */
#define dns_solve_bands_ARGS(VAL, IN, OUT) \
    VAL(int, length) VAL(long, stride) VAL(int, slices) VAL(long, far_step) VAL(int, band) \
    IN(double, widths) IN(double, factors) OUT(double, data)

/* clang-format on */

DECLARE_KERNEL(dns_hartley);
DECLARE_KERNEL(dns_multiply);
DECLARE_KERNEL(dns_solve_bands);

#endif
