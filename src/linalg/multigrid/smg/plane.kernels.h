/* The kernels of the 2D cycle, in plane_cycle.kernels.c and plane_setup.kernels.c. */
#ifndef ARN_LINALG_MULTIGRID_SMG_PLANE_KERNELS_H
#define ARN_LINALG_MULTIGRID_SMG_PLANE_KERNELS_H

#include "backend/launch.h"
#include "linalg/multigrid/smg/planes.h"

/* What a smoother solves for at once. */
enum {
    X_LINES,
    Y_LINES,
    SINGLE_POINTS
};

/* clang-format off */
#define RELAX_ARGS(VAL, IN, OUT) \
    PLANE_ARGS(VAL) VAL(int, is_coarse) IN(real, records) IN(real, inverses) \
    VAL(int, colour) IN(real, b) OUT(real, x)

#define relax_x_lines_ARGS(VAL, IN, OUT) RELAX_ARGS(VAL, IN, OUT) VAL(int, from_zero)
DECLARE_KERNEL(relax_x_lines);

#define relax_y_lines_ARGS RELAX_ARGS
DECLARE_KERNEL(relax_y_lines);

/* The same for a device, with each line cut into `parts`. `carries` has CARRIES entries for each
 * part, `room` apart for each tile. */
enum { CARRIES = 4 };
#define relax_lines_in_parts_ARGS(VAL, IN, OUT) \
    RELAX_ARGS(VAL, IN, OUT) VAL(int, from_zero) VAL(int, along_y) VAL(int, parts) VAL(long, room) \
    OUT(real, carries)
DECLARE_KERNEL(relax_lines_in_parts);

#define relax_points_ARGS RELAX_ARGS
DECLARE_KERNEL(relax_points);

/* `weights` has two fields by coarse cell, for the fine cells to its south and north. */
#define plane_restrict_ARGS(VAL, IN, OUT) \
    PLANE_ARGS(VAL) VAL(int, is_coarse) IN(real, records) IN(real, centres) \
    VAL(long, coarse_apart) IN(real, weights) IN(real, b) IN(real, x) OUT(real, coarse_b)
DECLARE_KERNEL(plane_restrict);

#define plane_interpolate_ARGS(VAL, IN, OUT) \
    PLANE_ARGS(VAL) VAL(long, coarse_apart) IN(real, weights) IN(real, coarse_x) OUT(real, x)
DECLARE_KERNEL(plane_interpolate);

/* The set-up works on a stencil in double precision. A cell's scale is the size that its diagonal
 * would have without cancellation. */
#define EXACT_ARGS(VAL, IN) PLANE_ARGS(VAL) VAL(int, has_corners) IN(double, stencil)

#define count_weak_diagonals_ARGS(VAL, IN, OUT) EXACT_ARGS(VAL, IN) OUT(double, partials)
DECLARE_KERNEL(count_weak_diagonals);

#define factor_lines_ARGS(VAL, IN, OUT) \
    EXACT_ARGS(VAL, IN) IN(double, scale) VAL(int, kind) OUT(real, inverses)
DECLARE_KERNEL(factor_lines);

/* Copies `count` fields into records. */
#define pack_records_ARGS(VAL, IN, OUT) \
    PLANE_ARGS(VAL) IN(double, fields) VAL(int, count) OUT(real, records)
DECLARE_KERNEL(pack_records);

/* `line_weights` has a field for the line before and for the line after, and one for work. */
#define LINE_RATIO 2
#define weigh_lines_ARGS(VAL, IN, OUT) \
    EXACT_ARGS(VAL, IN) IN(double, scale) VAL(int, kind) VAL(int, transposed) \
    OUT(double, line_weights)
DECLARE_KERNEL(weigh_lines);

/* `all_weights` has nine fields by coarse cell, for the fine cells around it. */
#define plane_weigh_ARGS(VAL, IN, OUT) \
    EXACT_ARGS(VAL, IN) VAL(int, transposed) IN(double, line_weights) VAL(long, coarse_apart) \
    OUT(double, all_weights) OUT(real, weights)
DECLARE_KERNEL(plane_weigh);

#define plane_galerkin_ARGS(VAL, IN, OUT) \
    EXACT_ARGS(VAL, IN) IN(double, scale) VAL(long, coarse_apart) IN(double, interpolation) \
    IN(double, restriction) OUT(double, coarse_stencil) OUT(double, coarse_scale)
DECLARE_KERNEL(plane_galerkin);
/* clang-format on */

#define COARSE_FIELD(array, field, cell) ENTRY(array, (field)*coarse_apart + (cell))

#endif
