#include "dns/poisson/transform.kernels.h"

#include "backend/kernel.h"

/* Rows beyond the last repeat it, and are not stored. */
KERNEL(dns_multiply)
{
    const int bundles = (height + ARN_DNS_BUNDLE - 1) / ARN_DNS_BUNDLE;
    const int batch = row / bundles, first = row % bundles * ARN_DNS_BUNDLE;
    GLOBAL const double *lines[ARN_DNS_BUNDLE];
    UNROLLED for (int m = 0; m < ARN_DNS_BUNDLE; m++) lines[m] =
        a + batch * a_batch + (first + m < height ? first + m : height - 1) * a_pitch;
    SLICES (slice, 0, slices)
        LANES (lane) {
            const long column = slice * ARN_SLICE + lane;
            vdouble sums[ARN_DNS_BUNDLE];
            UNROLLED
            for (int m = 0; m < ARN_DNS_BUNDLE; m++)
                sums[m] = splat(0);
            for (int j = 0; j < inner; j++) {
                const vdouble values = load(b + batch * b_batch + j * b_pitch + column);
                UNROLLED
                for (int m = 0; m < ARN_DNS_BUNDLE; m++)
                    sums[m] += lines[m][j] * values;
            }
            UNROLLED for (int m = 0; m < ARN_DNS_BUNDLE; m++) if (first + m < height)
                store(c + batch * c_batch + (first + m) * c_pitch + column, sums[m]);
        }
}

#define OWN (data + far * far_step + j * stride + slice * ARN_SLICE + lane)
#define FACTOR(along, diagonal)                                                           \
    load(factors +                                                                        \
         ((((long)far * length + (along)) * slices + slice) * (known + 1) + (diagonal)) * \
             ARN_SLICE +                                                                  \
         lane)

/* A thread keeps to its lines, so it reads only what it has stored itself. */
INLINE void solve_bands(KERNEL_PARAMETERS(dns_solve_bands), const int known)
{
    const int chunks = ARN_CHUNKS(slices), far = row / chunks, chunk = row % chunks;
    for (int j = 0; known > 0 && j < length; j++)
        SLICES (slice, (long)chunk * ARN_CHUNK, chunk_end(chunk, slices))
            LANES (lane) {
                vdouble sum = widths[j] * load(OWN);
                UNROLLED for (int m = 1; m <= known; m++) if (m <= j) sum -=
                    FACTOR(j, m) * load(OWN - m * stride);
                store(OWN, sum);
            }
    for (int j = length - 1; j >= 0; j--)
        SLICES (slice, (long)chunk * ARN_CHUNK, chunk_end(chunk, slices))
            LANES (lane) {
                vdouble sum = FACTOR(j, 0) * load(OWN);
                UNROLLED for (int m = 1; m <= known; m++) if (j + m < length) sum -=
                    FACTOR(j + m, m) * load(OWN + m * stride);
                store(OWN, sum);
            }
}

KERNEL(dns_solve_bands)
{
    if (band == 3)
        solve_bands(KERNEL_ARGUMENTS(dns_solve_bands), 3);
    else if (band == 1)
        solve_bands(KERNEL_ARGUMENTS(dns_solve_bands), 1);
    else
        solve_bands(KERNEL_ARGUMENTS(dns_solve_bands), 0);
}
