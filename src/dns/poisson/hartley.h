/* The Hartley transform, with cos + sin for its kernel, is real and its own inverse. Two real lines
 * are taken as one complex line, whose Fourier transform Z gives both. */
#ifndef ARN_DNS_POISSON_HARTLEY_H
#define ARN_DNS_POISSON_HARTLEY_H

#include "backend/lanes.h"

/* Twice mode k of the first or the second line, from Z at k and at -k. */
INLINE double hartley_of(GLOBAL const double *z, GLOBAL const double *opposite, int is_second)
{
    return is_second ? (z[1] + opposite[1]) + (z[0] - opposite[0])
                     : (z[0] + opposite[0]) - (z[1] - opposite[1]);
}

#endif
