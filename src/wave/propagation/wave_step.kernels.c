#include "wave/propagation/kernels.h"

#include "wave/propagation/floats.h"

/* The six nodes at one distance, summed in pairs. */
INLINE vfloat ring(float x_ratio, float y_ratio, vfloat along_x, vfloat along_y, vfloat along_z)
{
    return along_z + x_ratio * along_x + y_ratio * along_y;
}

INLINE vfloat leapfrog(vfloat before, vfloat now, vfloat factor, vfloat laplacian)
{
    return now + now - before + factor * laplacian;
}

#ifdef ARN_ON_DEVICE

/* ---- A group marches along x, with its plane in shared memory and the others in registers ---- */

#define TILE_PITCH (ARN_MARCH_DEPTH + 2 * RADIUS)
#define TILE_SIZE ((ARN_MARCH_ROWS + 2 * RADIUS) * TILE_PITCH)
#define HEIGHT (THREADS / ARN_MARCH_DEPTH)
#undef GROUP_MEMORY_SIZE
#define GROUP_MEMORY_SIZE TILE_SIZE /* two tiles of floats */

/* `own` and `from` are a thread's place in the tile and in the field, at row j and depth k. */
INLINE void load_halo(KERNEL_PARAMETERS(wave_step), GROUP_MEMORY float *own,
                      GLOBAL const float *from, int j, int k)
{
    const int down = THREAD / ARN_MARCH_DEPTH, across = THREAD % ARN_MARCH_DEPTH;
    for (int extra = 0; k < depth && down + extra < RADIUS; extra += HEIGHT) {
        if (j - RADIUS + extra < rows + RADIUS)
            own[(extra - RADIUS) * TILE_PITCH] = from[(extra - RADIUS) * pitch];
        if (j + HEIGHT + extra < rows + RADIUS)
            own[(extra + HEIGHT) * TILE_PITCH] = from[(extra + HEIGHT) * pitch];
    }
    if (j < rows && across < RADIUS) {
        own[-RADIUS] = from[-RADIUS];
        if (k + ARN_MARCH_DEPTH < depth + RADIUS)
            own[ARN_MARCH_DEPTH] = from[ARN_MARCH_DEPTH];
    }
}

/* The two tiles take turns, so that one barrier a plane is enough. */
INLINE void march(KERNEL_PARAMETERS(wave_step), int begin, int end, int j, int k)
{
    const bool is_inside = j < rows && k < depth;
    const bool is_read = (j < rows && k < depth + RADIUS) || (j < rows + RADIUS && k < depth);
    const int place =
        (THREAD / ARN_MARCH_DEPTH + RADIUS) * TILE_PITCH + THREAD % ARN_MARCH_DEPTH + RADIUS;
    long node = begin * plane + j * pitch + k;
    float line[2 * RADIUS + 1], weights[RADIUS + 1];
    FOR_RINGS (r) {
        weights[r] = second[r];
        line[r] = is_read ? now[node + (r - 1 - RADIUS) * plane] : 0;
        line[r + RADIUS] = is_read ? now[node + (r - 1) * plane] : 0;
    }
    for (int i = begin; i < end; i++, node += plane) {
        UNROLLED
        for (int r = 0; r < 2 * RADIUS; r++)
            line[r] = line[r + 1];
        line[2 * RADIUS] = is_read ? now[node + RADIUS * plane] : 0;

        GROUP_MEMORY float *own = (GROUP_MEMORY float *)group_memory + i % 2 * TILE_SIZE + place;
        *own = line[RADIUS];
        load_halo(KERNEL_ARGUMENTS(wave_step), own, now + node, j, k);
        SYNC_LANES();
        if (is_inside) {
            float sum = centre * line[RADIUS];
            FOR_RINGS (r)
                sum +=
                    weights[r] * ring(x_ratio, y_ratio, line[RADIUS + r] + line[RADIUS - r],
                                      own[r * TILE_PITCH] + own[-r * TILE_PITCH], own[r] + own[-r]);
            next[node] = leapfrog(next[node], line[RADIUS],
                                  factor[i * factor_plane + j * factor_pitch + k], sum);
        }
    }
}

/* A small group takes the rows in several goes. */
KERNEL(wave_step)
{
    const int deep = (depth + ARN_MARCH_DEPTH - 1) / ARN_MARCH_DEPTH;
    const int wide = (rows + ARN_MARCH_ROWS - 1) / ARN_MARCH_ROWS;
    const int begin = row / deep / wide * ARN_MARCH_PLANES;
    const int end = begin + ARN_MARCH_PLANES < planes ? begin + ARN_MARCH_PLANES : planes;
    const int top = row / deep % wide * ARN_MARCH_ROWS;
    for (int j = top; j < top + ARN_MARCH_ROWS && j < rows; j += HEIGHT) {
        march(KERNEL_ARGUMENTS(wave_step), begin, end, j + THREAD / ARN_MARCH_DEPTH,
              row % deep * ARN_MARCH_DEPTH + THREAD % ARN_MARCH_DEPTH);
        SYNC_LANES();
    }
}

#else

/* ---- A thread takes rows of two planes at once, which share most of their loads along x ---- */

/* NOLINTNEXTLINE(bugprone-macro-parentheses): declares a name */
#define FOR_PAIR(p) UNROLLED for (int p = 0; (p) < count; (p)++)

/* A pointer that the compiler must move step by step. It would otherwise work out every ring's
 * addresses before the loop, and keep those dozens on the stack. */
INLINE const float *moved(const float *from, long by)
{
    from += by;
    __asm__("" : "+r"(from));
    return from;
}

INLINE void step_rows(KERNEL_PARAMETERS(wave_step), const float *weights, int i, int j, long top,
                      long bottom, const int count, const bool is_flat)
{
    for (long k = top; k < bottom; k += FLOATS) {
        const long node = i * plane + j * pitch + k;
        const float *left = moved(now + node, 0), *right = left, *behind = left;
        const float *ahead = left + (count - 1) * plane;
        vfloat sums[2], fore[2], aft[2]; /* the last two are a ring's nodes along x */
        FOR_PAIR (p) {
            fore[p] = aft[p] = load_floats(now + node + p * plane);
            sums[p] = centre * fore[p];
        }
        FOR_RINGS (r) {
            left = moved(left, -pitch);
            right = moved(right, pitch);
            behind = moved(behind, -plane);
            ahead = moved(ahead, plane);
            FOR_PAIR (p) {
                const int q = count - 1 - p;
                fore[p] = q > 0 ? fore[p + 1] : load_floats(ahead);
                aft[q] = q > 0 ? aft[q - 1] : load_floats(behind);
            }
            FOR_PAIR (p) {
                const float *own = now + node + p * plane;
                const vfloat along_y =
                    is_flat ? (vfloat){0}
                            : load_floats(right + p * plane) + load_floats(left + p * plane);
                sums[p] += weights[r] * ring(x_ratio, y_ratio, fore[p] + aft[p], along_y,
                                             load_shifted(own, r) + load_shifted(own, -r));
            }
        }
        FOR_PAIR (p) {
            const long own = node + p * plane;
            const float *scale = factor + (i + p) * factor_plane + j * factor_pitch + k;
            sums[p] = leapfrog(load_floats(next + own), load_floats(now + own), load_floats(scale),
                               sums[p]);
            if (!is_flat) { /* what the next row will be the first to read */
                __builtin_prefetch(now + own + RADIUS * plane + pitch, 0, 2);
                __builtin_prefetch(next + own + pitch, 0, 2);
                __builtin_prefetch(scale + factor_pitch, 0, 2);
            }
        }
        FOR_PAIR (p)
            store_floats(next + node + p * plane, sums[p]);
    }
}

/* Rows are cut into pieces so short that those which a stencil reaches stay in the first cache. */
#define PIECE (1024 / RADIUS / FLOATS * FLOATS)

KERNEL(wave_step)
{
    float weights[RADIUS + 1];
    memcpy(weights, second, sizeof weights);
    for (int i = 0; i < planes; i += 2)
        for (long top = 0, bottom; top < depth; top = bottom) {
            bottom = depth - top < PIECE + PIECE / 2 ? depth : top + PIECE;
            for (int j = 0; j < rows; j++) {
                if (i + 1 == planes)
                    step_rows(KERNEL_ARGUMENTS(wave_step), weights, i, j, top, bottom, 1, false);
                else if (pitch == 0)
                    step_rows(KERNEL_ARGUMENTS(wave_step), weights, i, j, top, bottom, 2, true);
                else
                    step_rows(KERNEL_ARGUMENTS(wave_step), weights, i, j, top, bottom, 2, false);
            }
        }
}

#endif
