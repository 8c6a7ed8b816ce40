/* The kernels of the 3D cycle, in stack_cycle.kernels.c and stack_setup.kernels.c.
 *
 * A level's even planes fill its first `half_tiles` tiles, and its odd planes the rest. Plane p of
 * a colour is column p / half_tiles of tile p % half_tiles. So the planes next to a tile's fill
 * another tile, shifted by a column where the count wraps round. What that shift brings in from
 * outside has a coupling of zero, or is masked by `has_below`, which has an entry for each even
 * tile.
 *
 * An odd plane's weights are kept as two fields: that of the plane above, and the deficit by which
 * the two fall short of 1. So a constant stays constant, however roughly they were solved for. */
#ifndef ARN_LINALG_MULTIGRID_SMG_STACK_KERNELS_H
#define ARN_LINALG_MULTIGRID_SMG_STACK_KERNELS_H

#include "backend/launch.h"
#include "linalg/formats/product.h"
#include "linalg/layout.h"
#include "linalg/multigrid/smg/planes.h"

enum {
    UPPER_WEIGHT,
    DEFICIT
};

/* clang-format off */
#define STACK_ARGS(VAL) PLANE_ARGS(VAL) VAL(int, half_tiles) VAL(int, points) VAL(int, first_tile)

/* r = b less some terms of A x. A b of NULL means r itself. */
#define subtract_own_plane_ARGS(VAL, IN, OUT) \
    STACK_ARGS(VAL) IN(real, records) IN(real, centres) IN(real, b) IN(real, x) OUT(real, r)
DECLARE_KERNEL(subtract_own_plane);

#define subtract_other_planes_ARGS(VAL, IN, OUT) \
    STACK_ARGS(VAL) IN(real, couplings) IN(real, b) IN(real, x) OUT(real, r)
DECLARE_KERNEL(subtract_other_planes);

#define stack_restrict_ARGS(VAL, IN, OUT) \
    STACK_ARGS(VAL) IN(real, weights) IN(real, has_below) OUT(real, r)
DECLARE_KERNEL(stack_restrict);

#define stack_interpolate_ARGS(VAL, IN, OUT) \
    STACK_ARGS(VAL) IN(real, weights) IN(real, change) OUT(real, x)
DECLARE_KERNEL(stack_interpolate);

#define stack_measure_ARGS(VAL, IN, OUT) STACK_ARGS(VAL) IN(double, stencil) OUT(double, scale)
DECLARE_KERNEL(stack_measure);

#define stack_transpose_ARGS(VAL, IN, OUT) \
    STACK_ARGS(VAL) IN(double, stencil) OUT(double, transposed)
DECLARE_KERNEL(stack_transpose);

/* The result has the layout of the even tiles: 15 fields, and then the scale. */
#define stack_galerkin_ARGS(VAL, IN, OUT) \
    STACK_ARGS(VAL) IN(double, stencil) IN(double, scale) IN(real, interpolation) \
    IN(real, restriction) IN(real, has_below) OUT(double, result)
DECLARE_KERNEL(stack_galerkin);

/* These work on the systems for one tile's weights, whose rows are divided by their diagonals. A
 * row of the launch is a chunk of entries. */
#define WEIGHT_ARGS(VAL, IN) \
    VAL(int, nx) VAL(int, ny) VAL(long, apart) VAL(int, slices) IN(double, stencil)

#define weights_pose_ARGS(VAL, IN, OUT) \
    WEIGHT_ARGS(VAL, IN) VAL(int, points) VAL(int, which) OUT(double, b)
DECLARE_KERNEL(weights_pose);

#define weights_multiply_ARGS(VAL, IN, OUT) WEIGHT_ARGS(VAL, IN) PRODUCT_ARGS(VAL, IN, OUT)
DECLARE_KERNEL(weights_multiply);

#define weights_unscale_ARGS(VAL, IN, OUT) WEIGHT_ARGS(VAL, IN) IN(double, r) OUT(real, b)
DECLARE_KERNEL(weights_unscale);

/* In move.kernels.c, which has no tiles. A row is a chunk of a plane's entries. Plane k begins at
 * from_start[k] and to_start[k]. */
#define move_planes_ARGS(VAL, IN, OUT) \
    VAL(int, slices) VAL(int, planes) IN(int, from_start) VAL(int, from_width) IN(real, from) \
    IN(int, to_start) VAL(int, to_width) OUT(real, to)
DECLARE_KERNEL(move_planes);
/* clang-format on */

#ifdef ARN_VARIANT

#include "backend/kernel.h"

/* The planes next to those of a tile: entry `cell` of that tile becomes cell + shift, in an array
 * that begins `column` later. */
typedef struct beside {
    long shift;
    int column;
} beside;

INLINE beside planes_beside(int nx, int ny, int half_tiles, int own_tile, int side)
{
    const bool is_odd = own_tile >= half_tiles;
    const int index = own_tile % half_tiles + side - !is_odd;
    const int column = index < 0 ? -1 : index == half_tiles;
    const int other_tile = index - column * half_tiles + (is_odd ? 0 : half_tiles);
    const beside found = {(other_tile - own_tile) * plane_length(nx, ny), column};
    return found;
}

#define STACK_TILE (first_tile + OWN_TILE)
#define BESIDE(side) planes_beside(nx, ny, half_tiles, STACK_TILE, side)
#define FIELD_BESIDE(array, field, other, cell) \
    FIELD((array) + (other).column, field, (cell) + (other).shift)

/* Weights have only the odd tiles, so their fields are half as far apart. */
#define WEIGHT(weights, field, other, cell) \
    ENTRY((weights) + (other).column, ((field)-1) * (apart / 2) + (cell) + (other).shift)

#endif

#endif
