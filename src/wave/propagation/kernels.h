/* The kernels of a time step. Each works on a box of `planes` by `rows` by `depth` nodes, and its
 * arrays start at that box's corner. On the host, wave_step and those of the layers take the whole
 * box as their one row, since threads share boxes and not launches. */
#ifndef ARN_WAVE_PROPAGATION_KERNELS_H
#define ARN_WAVE_PROPAGATION_KERNELS_H

#include "backend/launch.h"

/* On a device, a group of wave_step marches through a box of this size. */
#define ARN_MARCH_PLANES 64
#define ARN_MARCH_ROWS 8
#define ARN_MARCH_DEPTH 32

/* A receiver's record: its first node, its nodes along each axis, and its anchor's row
 * and depth. */
#define ARN_RECEIVER_INTS 8
#define ARN_POINT_WIDTH 8 /* weights for each axis */

/* clang-format off */

/* `plane` and `pitch` lie between neighbours along x and y. In 2D the pitch is 0. */
#define WAVE_BOX(VAL) \
    VAL(int, planes) VAL(int, rows) VAL(int, depth) VAL(long, plane) VAL(long, pitch)

/* (v dt / h_z)^2, which has no halo. */
#define WAVE_FACTOR(VAL, IN) VAL(long, factor_plane) VAL(long, factor_pitch) IN(float, factor)

/* next = 2 now - next + factor (x_ratio D_x + y_ratio D_y + D_z) now, with (h_z / h)^2 for a ratio.
 * `centre` is the weight of the node itself in all three. */
#define wave_step_ARGS(VAL, IN, OUT) \
    WAVE_BOX(VAL) WAVE_FACTOR(VAL, IN) VAL(float, centre) VAL(float, x_ratio) VAL(float, y_ratio) \
    IN(float, second) IN(float, now) OUT(float, next)

/* `decay` and `gain` vary along the layer's axis alone. */
#define WAVE_LAYER(VAL, IN) \
    WAVE_BOX(VAL) VAL(int, axis) VAL(long, memory_plane) VAL(long, memory_pitch) \
    IN(float, decay) IN(float, gain) IN(float, first) IN(float, now)

/* psi = decay psi + gain G now */
#define wave_remember_ARGS(VAL, IN, OUT) WAVE_LAYER(VAL, IN) OUT(float, psi)

/* zeta = decay zeta + gain (D now - G' psi), and next += factor ratio (zeta - G' psi). */
#define wave_absorb_ARGS(VAL, IN, OUT) \
    WAVE_LAYER(VAL, IN) WAVE_FACTOR(VAL, IN) VAL(float, ratio) IN(float, second) IN(float, psi) \
    VAL(long, zeta_plane) VAL(long, zeta_pitch) OUT(float, zeta) OUT(float, next)

/* next += factor strength, spread by the weights along each axis. */
#define wave_inject_ARGS(VAL, IN, OUT) \
    WAVE_BOX(VAL) WAVE_FACTOR(VAL, IN) VAL(float, strength) \
    IN(float, along_x) IN(float, along_y) IN(float, along_z) OUT(float, next)

/* p(-z) = -p(z), for `depth` nodes above the box. */
#define wave_mirror_ARGS(VAL, IN, OUT) WAVE_BOX(VAL) OUT(float, next)

/* Of `count` receivers, those whose anchor is within the rows and depths. `now` is a whole slab. */
#define wave_sample_ARGS(VAL, IN, OUT) \
    VAL(int, count) VAL(long, plane) VAL(long, pitch) \
    VAL(int, first_row) VAL(int, end_row) VAL(int, top) VAL(int, bottom) \
    IN(int, receivers) IN(float, weights) IN(float, now) OUT(float, samples)

/* clang-format on */

DECLARE_KERNEL(wave_step);
DECLARE_KERNEL(wave_remember);
DECLARE_KERNEL(wave_absorb);
DECLARE_KERNEL(wave_inject);
DECLARE_KERNEL(wave_mirror);
DECLARE_KERNEL(wave_sample);

#endif
