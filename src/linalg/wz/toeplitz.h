/* DPBWZA: a direct method for a block tridiagonal matrix with constant blocks. The pivots of its
 * chains converge, and A_t has their limits everywhere:
 *
 *     X = D - B X^-1 C   for the centre and downward         [ D - Y   C       0     ]
 *     Y = D - C Y^-1 B   upward                        S_m = [ B       D - X   C     ]
 *                                                            [ 0       B       D - X ]
 *
 * S is S_m on the three rows around each centre, which the columns of E pick out. By Woodbury,
 *
 *     (I + E' A_t^-1 E S_m) z = E' A_t^-1 b,   x = A_t^-1 b - A_t^-1 E S_m z */
#ifndef ARN_LINALG_WZ_TOEPLITZ_H
#define ARN_LINALG_WZ_TOEPLITZ_H

#include "linalg/wz/chains.h"

typedef struct arn_toeplitz_factors {
    arn_chains chains;
    double *limits; /* Y and X */
    double *patch;  /* S_m */

    /* The system for z is block tridiagonal. Each partition has its three blocks of order 3 q. */
    double *system;
    int *swaps;
    double *z;
} arn_toeplitz_factors;

#endif
