/* The convolutional perfectly matched layer for the second-order equation (Pasalic and McGarry, SEG
 * 2010), as a correction to an ordinary step. Along its axis D = -G' G becomes -S G' S G, where S
 * adds a fading memory: psi for the inner one, and zeta for the outer.
 *
 * G looks ahead and G' back, so a node needs the new psi only of those before it. */
#include "wave/propagation/kernels.h"

#include "wave/propagation/floats.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#ifdef ARN_ON_DEVICE
#define BOX_NODES(i, j, k)                                                                      \
    ROW_ITEMS (item, (long)planes * rows * depth)                                               \
        for (long k = item % depth, j = item / depth % rows, i = item / depth / rows, done = 0; \
             !done; done = 1)
#else
#define BOX_NODES(i, j, k)              \
    for (long i = 0; i < planes; i++)   \
        for (long j = 0; j < rows; j++) \
            for (long k = 0; k < depth; k += FLOATS)
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

/* The values `count` nodes further along the layer's axis. */
#define ALONG(at, count) \
    (is_vertical ? load_shifted(at, count) : load_floats((at) + (count)*stride))
#define PROFILE(values) \
    (is_vertical ? load_floats((values) + k) : splat_float((values)[axis == 0 ? i : j]))

/* Calls name_with() so that the compiler knows whether a register lies along the axis. */
#define FOR_EITHER_WAY(name)                               \
    (axis == 2 ? name##_with(KERNEL_ARGUMENTS(name), true) \
               : name##_with(KERNEL_ARGUMENTS(name), false))

/* G for a `sign` of 1, and G' for -1. */
INLINE vfloat first_difference(const float *weights, GLOBAL const float *at, long stride, int sign,
                               const bool is_vertical)
{
    vfloat sum = weights[0] * load_floats(at);
    FOR_RINGS (r)
        sum += weights[r] * ALONG(at, sign * r);
    return sum;
}

INLINE vfloat second_difference(const float *weights, GLOBAL const float *at, long stride,
                                const bool is_vertical)
{
    vfloat sum = weights[0] * load_floats(at);
    FOR_RINGS (r)
        sum += weights[r] * (ALONG(at, r) + ALONG(at, -r));
    return sum;
}

INLINE vfloat remembered(GLOBAL float *memory, vfloat decay, vfloat gain, vfloat value)
{
    const vfloat sum = decay * load_floats(memory) + gain * value;
    store_floats(memory, sum);
    return sum;
}

/* Into registers, where no store can be thought to change them. */
INLINE void copy_weights(GLOBAL const float *from, float *to)
{
    UNROLLED
    for (int r = 0; r <= RADIUS; r++)
        to[r] = from[r];
}

INLINE void wave_remember_with(KERNEL_PARAMETERS(wave_remember), const bool is_vertical)
{
    const long stride = axis == 0 ? plane : pitch;
    float of_first[RADIUS + 1];
    copy_weights(first, of_first);
    BOX_NODES (i, j, k)
        remembered(
            psi + i * memory_plane + j * memory_pitch + k, PROFILE(decay), PROFILE(gain),
            first_difference(of_first, now + i * plane + j * pitch + k, stride, 1, is_vertical));
}

KERNEL(wave_remember)
{
    FOR_EITHER_WAY(wave_remember);
}

INLINE void wave_absorb_with(KERNEL_PARAMETERS(wave_absorb), const bool is_vertical)
{
    const long stride = axis == 0 ? plane : pitch;
    const long memory_stride = axis == 0 ? memory_plane : memory_pitch;
    float of_first[RADIUS + 1], of_second[RADIUS + 1];
    copy_weights(first, of_first);
    copy_weights(second, of_second);
    BOX_NODES (i, j, k) {
        const long node = i * plane + j * pitch + k, own = i * memory_plane + j * memory_pitch + k;
        const vfloat inner = first_difference(of_first, psi + own, memory_stride, -1, is_vertical);
        const vfloat outer =
            remembered(zeta + i * zeta_plane + j * zeta_pitch + k, PROFILE(decay), PROFILE(gain),
                       second_difference(of_second, now + node, stride, is_vertical) - inner);
        const vfloat scale = ratio * load_floats(factor + i * factor_plane + j * factor_pitch + k);
        store_floats(next + node, load_floats(next + node) + scale * (outer - inner));
    }
}

KERNEL(wave_absorb)
{
    FOR_EITHER_WAY(wave_absorb);
}
