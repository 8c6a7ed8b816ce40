/* Sources, receivers and the free surface. */
#define ARN_SCALAR_LANES
#include "wave/propagation/kernels.h"

#include "backend/kernel.h"

KERNEL(wave_inject)
{
    ROW_ITEMS (item, (long)planes * rows * depth) {
        const long k = item % depth, j = item / depth % rows, i = item / depth / rows;
        next[i * plane + j * pitch + k] += factor[i * factor_plane + j * factor_pitch + k] *
                                           (strength * along_x[i] * along_y[j] * along_z[k]);
    }
}

KERNEL(wave_mirror)
{
    ROW_ITEMS (item, (long)planes * rows) {
        GLOBAL float *surface = next + item / rows * plane + item % rows * pitch;
        for (int k = 1; k <= depth; k++)
            surface[-k] = -surface[k];
    }
}

/* Each depth has its own sum, so that the processor can take them side by side. */
INLINE float weighted_sum(GLOBAL const float *corner, long plane, long pitch,
                          GLOBAL const int *counts, GLOBAL const float *weights)
{
    float sums[ARN_POINT_WIDTH] = {0}, whole = 0;
    for (int i = 0; i < counts[0]; i++)
        for (int j = 0; j < counts[1]; j++) {
            const float weight = weights[i] * weights[ARN_POINT_WIDTH + j];
            for (int k = 0; k < ARN_POINT_WIDTH; k++)
                sums[k] += weight * corner[i * plane + j * pitch + k];
        }
    for (int k = 0; k < counts[2]; k++)
        whole += weights[2 * ARN_POINT_WIDTH + k] * sums[k];
    return whole;
}

KERNEL(wave_sample)
{
    ROW_ITEMS (item, count) {
        GLOBAL const int *own = receivers + item * ARN_RECEIVER_INTS;
        if (own[6] >= first_row && own[6] < end_row && own[7] >= top && own[7] < bottom)
            samples[item] = weighted_sum(now + own[0] * plane + own[1] * pitch + own[2], plane,
                                         pitch, own + 3, weights + item * 3 * ARN_POINT_WIDTH);
    }
}
