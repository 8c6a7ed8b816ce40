/* Kernels on the vectors of section.h. A slice is a run of nodes in a panel, which has
 * eight modes of one parity; its lanes are those modes. */
#ifndef ARN_DNS_POISSON_PLANES_KERNELS_H
#define ARN_DNS_POISSON_PLANES_KERNELS_H

#include "backend/launch.h"

#define ARN_DNS_RUN 32  /* nodes */
#define ARN_DNS_FOLD 64 /* partial sums that are joined at once */
#define ARN_DNS_DOTS 3

/* clang-format off */

/* A node has `columns` values. `runs` lists those to be taken. */
#define DNS_PANELS(VAL, IN) \
    VAL(int, slices) VAL(int, nodes) VAL(int, columns) VAL(int, panel_count) \
    IN(int, panel_starts) IN(int, runs)

/* to = G from, where entry k of a row is `factors` at places[k], for each column. */
#define dns_sparse_product_ARGS(VAL, IN, OUT) \
    DNS_PANELS(VAL, IN) IN(int, start) IN(int, others) IN(int, places) IN(float, factors) \
    IN(double, from) OUT(double, to)

/* w = (A + eigenvalues areas) z. Each slice has the partial sums of r z, w z and r^2 / areas. */
#define dns_plane_product_ARGS(VAL, IN, OUT) \
    DNS_PANELS(VAL, IN) VAL(int, mode_room) IN(int, start) IN(int, others) IN(double, values) \
    IN(double, areas) IN(double, eigenvalues) IN(double, z) IN(double, r) OUT(double, w) \
    OUT(double, partials)

/* Joins `count` sets of partial sums, each of `size` slices, into fewer. */
#define dns_fold_ARGS(VAL, IN, OUT) \
    VAL(int, slices) VAL(int, size) VAL(int, count) IN(double, partials) OUT(double, folded)

/* p = z + beta p, s = w + beta s, x += alpha p, r -= alpha s. `scalars` has each column's alpha,
 * and then the betas. */
#define dns_plane_update_ARGS(VAL, IN, OUT) \
    DNS_PANELS(VAL, IN) IN(double, scalars) IN(double, z) IN(double, w) \
    OUT(double, p) OUT(double, s) OUT(double, x) OUT(double, r)

/* Between mirror images and their even and odd parts, either way. With `weighs` it multiplies by the
 * areas, and works in `to` alone. An item is a mode of a node. */
#define dns_parities_ARGS(VAL, IN, OUT) \
    VAL(long, count) VAL(int, mode_room) VAL(int, parities) VAL(int, weighs) IN(double, areas) \
    IN(double, from) OUT(double, to)

/* clang-format on */

DECLARE_KERNEL(dns_sparse_product);
DECLARE_KERNEL(dns_plane_product);
DECLARE_KERNEL(dns_fold);
DECLARE_KERNEL(dns_plane_update);
DECLARE_KERNEL(dns_parities);

#endif
