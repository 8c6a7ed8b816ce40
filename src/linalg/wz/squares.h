/* Small square blocks, by rows. A panel has a block's number of rows and `width` columns,
 * by rows. */
#ifndef ARN_LINALG_WZ_SQUARES_H
#define ARN_LINALG_WZ_SQUARES_H

#include "backend/sets.h"

typedef struct arn_square_routines {
    /* L U in place, with the rows swapped as their scales suggest, and the pivots inverted. `work`
     * has a number for each row. */
    void (*factor)(int order, double *square, int *swaps, double *work);

    /* panel = square^-1 panel, from those factors */
    void (*solve)(int order, const double *factors, const int *swaps, int width, double *panel);

    /* to -= square from */
    void (*subtract)(int order, const double *square, int width, const double *from, double *to);
} arn_square_routines;

ARN_DECLARE_IN_SETS(arn_square_routines);

#endif
