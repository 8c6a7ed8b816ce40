#ifndef ARN_RESERVOIR_WELLS_WELLS_KERNELS_H
#define ARN_RESERVOIR_WELLS_WELLS_KERNELS_H

#include "backend/launch.h"
#include "reservoir/system.kernels.h"
#include "reservoir/wells/bore.h"

/* Spots are the nodes that the wells touch: the wells' own, then the cells of their links. The
 * links of spot s are spot_links[spot_start[s]] and on. A spot of another rank has the node -1. */

/* clang-format off */
#define BORES_ARGS(IN, OUT) IN(int, spot_nodes) OUT(arn_bore, bores) OUT(arn_link, links)
#define SPOT_LINKS_ARGS(VAL, IN) \
    VAL(int, wells) VAL(int, spots) IN(int, spot_start) IN(int, spot_links)

/* ---- equations.kernels.c ---- */

/* The items are spots. */
#define read_spots_ARGS(VAL, IN, OUT) \
    CELLS_ARGS(VAL, IN) SPOT_LINKS_ARGS(VAL, IN) BORES_ARGS(IN, OUT)
DECLARE_KERNEL(read_spots);

/* A row is a well. It sets the flows, and `with_equations` the well's own rows too. */
#define assemble_bores_ARGS(VAL, IN, OUT) \
    BORES_ARGS(IN, OUT) IN(double, lift_tables) VAL(int, with_equations) \
    VAL(int, slices) IN(arn_link_place, places) \
    IN(double, partial_volumes) OUT(double, residual) OUT(double, diagonal)
DECLARE_KERNEL(assemble_bores);

/* The items are spots. */
#define assemble_links_ARGS(VAL, IN, OUT) \
    SPOT_LINKS_ARGS(VAL, IN) BORES_ARGS(IN, OUT) VAL(int, slices) IN(arn_link_place, places) \
    OUT(double, residual) OUT(double, diagonal) OUT(double, blocks)
DECLARE_KERNEL(assemble_links);

/* The items are spots. `coupled` is by term and well, and u and v are as in low_rank.h. */
#define couple_wells_ARGS(VAL, IN, OUT) \
    SPOT_LINKS_ARGS(VAL, IN) BORES_ARGS(IN, OUT) IN(arn_link_place, places) VAL(int, terms) \
    IN(arn_coupled_well, coupled) OUT(double, u) OUT(double, v)
DECLARE_KERNEL(couple_wells);

/* ---- control.kernels.c. A row is a well. It has a throttle for each of the groups' limits, and
 * then one for its own. ---- */

#define THROTTLES_ARGS(VAL, IN, OUT) \
    BORES_ARGS(IN, OUT) VAL(int, limits) OUT(arn_throttle, throttles) VAL(long, nodes) \
    OUT(double, state)

#define settle_bores_ARGS(VAL, IN, OUT) \
    THROTTLES_ARGS(VAL, IN, OUT) IN(double, lift_tables) VAL(int, keep_pressures)
DECLARE_KERNEL(settle_bores);

#define release_bores_ARGS(VAL, IN, OUT) THROTTLES_ARGS(VAL, IN, OUT) VAL(int, limit)
DECLARE_KERNEL(release_bores);

/* A well whose allowance is negative is left alone. */
#define choke_bores_ARGS(VAL, IN, OUT) \
    THROTTLES_ARGS(VAL, IN, OUT) VAL(int, limit) VAL(int, control) IN(double, allowances)
DECLARE_KERNEL(choke_bores);
/* clang-format on */

#endif
