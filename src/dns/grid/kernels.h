/* The kernels over a block's nodes. An array starts at the block's first node, and a state has its
 * fields `field_size` apart. */
#ifndef ARN_DNS_GRID_KERNELS_H
#define ARN_DNS_GRID_KERNELS_H

#include "backend/launch.h"

/* What dns_accumulate sums: a velocity on the two faces of a cell, and the mean of their squares;
 * the products vw, uw and uv at the centre; and there p, T, T^2 and the fluxes of T. */
#define ARN_DNS_SUM_LOW 0
#define ARN_DNS_SUM_HIGH 3
#define ARN_DNS_SUM_SQUARE 6
#define ARN_DNS_SUM_SHEAR 9
#define ARN_DNS_SUM_PRESSURE 12
#define ARN_DNS_SUM_HEAT 13
#define ARN_DNS_SUM_HEAT_SQUARE 14
#define ARN_DNS_SUM_HEAT_FLUX 15
#define ARN_DNS_SUMS 18

#define ARN_DNS_MOST_PARTIALS 4 /* that a row publishes */

/* clang-format off */

#define DNS_REGION(VAL, IN) \
    VAL(int, first_i) VAL(int, slices) VAL(int, first_j) VAL(int, end_j) VAL(int, band) \
    VAL(int, first_k) VAL(int, planes) VAL(long, pitch) VAL(long, plane) VAL(long, field_size) \
    VAL(long, table_pitch) IN(double, tables) VAL(int, order) VAL(int, velocities) VAL(int, has_heat)

/* With the rate R = convection + diffusion + forces, each times its weight:
 * next = keep state + step R + memory history, and then history = R if it `remembers`. */
#define dns_advance_ARGS(VAL, IN, OUT) \
    DNS_REGION(VAL, IN) IN(double, constants) \
    VAL(double, convection) VAL(double, diffusion) VAL(double, forces) \
    VAL(double, keep) VAL(double, step) VAL(double, memory) VAL(int, remembers) \
    IN(double, state) OUT(double, history) OUT(double, next)

/* result = scale div u. It publishes the volume integrals of (sum |u| / h)^2, and of the velocity
 * along `driven`. */
#define dns_divergence_ARGS(VAL, IN, OUT) \
    DNS_REGION(VAL, IN) VAL(double, scale) VAL(int, driven) \
    IN(double, state) OUT(double, result) OUT(double, partials)

/* u += scale grad p, and `shift` along `driven`. */
#define dns_correct_ARGS(VAL, IN, OUT) \
    DNS_REGION(VAL, IN) VAL(double, scale) VAL(int, driven) VAL(double, shift) \
    IN(double, pressure) OUT(double, state)

/* result = -div grad p */
#define dns_laplacian_ARGS(VAL, IN, OUT) DNS_REGION(VAL, IN) IN(double, pressure) OUT(double, result)

/* x = keep x + (r - used w) / l, where l bounds the rows of dns_laplacian. */
#define dns_relax_ARGS(VAL, IN, OUT) \
    DNS_REGION(VAL, IN) VAL(double, keep) VAL(double, used) IN(double, r) IN(double, w) OUT(double, x)

/* Publishes the volume integrals of a b, of a, and of a^2, for two arrays of one `field`. */
#define dns_dot_ARGS(VAL, IN, OUT) \
    DNS_REGION(VAL, IN) VAL(int, field) IN(double, a) IN(double, b) OUT(double, partials)

/* Publishes the sum of all squares, and the largest of the convective eigenvalues, of the diffusive
 * ones, and of the first plus `ratio` times the second. */
#define dns_survey_ARGS(VAL, IN, OUT) \
    DNS_REGION(VAL, IN) VAL(double, ratio) IN(double, state) OUT(double, partials)

/* The velocities at the cells' centres. */
#define dns_centre_ARGS(VAL, IN, OUT) DNS_REGION(VAL, IN) IN(double, state) OUT(double, centred)

/* A spot stands for `along_y` by `along_z` cells, whose values it adds to its sums by their widths
 * along the axes that are `averaged`, a bit for each. */
#define dns_accumulate_ARGS(VAL, IN, OUT) \
    DNS_REGION(VAL, IN) VAL(int, along_y) VAL(int, along_z) VAL(int, averaged) VAL(double, weight) \
    VAL(long, sum_plane) VAL(long, sum_size) IN(double, state) IN(double, pressure) OUT(double, sums)

/* x = a x + b y + c z + addend, over whole arrays. A factor of zero leaves its array unread. */
#define dns_combine_ARGS(VAL, IN, OUT) \
    VAL(int, slices) VAL(double, a) VAL(double, b) VAL(double, c) VAL(double, addend) \
    IN(double, y) IN(double, z) OUT(double, x)

/* clang-format on */

DECLARE_KERNEL(dns_advance);
DECLARE_KERNEL(dns_divergence);
DECLARE_KERNEL(dns_correct);
DECLARE_KERNEL(dns_laplacian);
DECLARE_KERNEL(dns_relax);
DECLARE_KERNEL(dns_dot);
DECLARE_KERNEL(dns_survey);
DECLARE_KERNEL(dns_centre);
DECLARE_KERNEL(dns_accumulate);
DECLARE_KERNEL(dns_combine);

#endif
