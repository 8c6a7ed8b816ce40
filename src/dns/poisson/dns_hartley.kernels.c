/* The Hartley transform on a device, by Stockham's FFT. The host has FFTW. */
#define ARN_SCALAR_LANES
#include "dns/poisson/transform.kernels.h"

#include "backend/kernel.h"
#include "dns/poisson/hartley.h"

INLINE int radix_of(int rest)
{
    int radix = rest % 4 == 0 ? 4 : 2;
    while (rest % radix != 0)
        radix++;
    return radix;
}

/* Joins transforms of length `done` into ones `radix` times as long. An item is one result. */
INLINE void join(KERNEL_PARAMETERS(dns_hartley), int done, int radix, GLOBAL const double *from,
                 GLOBAL double *to)
{
    const int longer = done * radix, apart = length / radix;
    ITEMS (item, 0, length * ARN_DNS_BUNDLE) {
        const int place = (int)item / ARN_DNS_BUNDLE, pair = (int)item % ARN_DNS_BUNDLE;
        const int first = place / longer * done + place % done,
                  turn = place % longer * (length / longer);
        double real_part = 0, imaginary_part = 0;
        for (int q = 0, angle = 0; q < radix; q++, angle = (angle + turn) % length) {
            GLOBAL const double *z = from + 2L * ((first + q * apart) * ARN_DNS_BUNDLE + pair);
            GLOBAL const double *w = turns + 2L * angle;
            real_part += w[0] * z[0] - w[1] * z[1];
            imaginary_part += w[0] * z[1] + w[1] * z[0];
        }
        to[2 * item] = real_part;
        to[2 * item + 1] = imaginary_part;
    }
}

#define WIDTH (2 * ARN_DNS_BUNDLE)
#define LINE (row * WIDTH + (int)item % WIDTH)
#define VALUE data[LINE % across * near_step + LINE / across * far_step + item / WIDTH * stride]

KERNEL(dns_hartley)
{
    const int size = length * WIDTH;
    GLOBAL double *from = scratch + 2L * row * size, *to = from + size;
    ITEMS (item, 0, size)
        from[item] = LINE < lines ? VALUE : 0;
    SYNC_LANES();
    for (int done = 1; done < length;) {
        const int radix = radix_of(length / done);
        join(KERNEL_ARGUMENTS(dns_hartley), done, radix, from, to);
        GLOBAL double *const joined = to;
        to = from;
        from = joined;
        done *= radix;
        SYNC_LANES();
    }
    ITEMS (item, 0, size) {
        const long pair = item % WIDTH / 2 * 2, mode = item / WIDTH;
        if (LINE < lines)
            VALUE = scale * hartley_of(from + mode * WIDTH + pair,
                                       from + (mode > 0 ? length - mode : 0) * WIDTH + pair,
                                       (int)item % 2);
    }
}
