/* Banded WZ. The first partition is swept down and the last up, which makes no fill outside the
 * band. Those between are eliminated outward, at four times the cost. The w rows on either side of
 * each boundary are kept, and form a band of order 2 w (r - 1) and semibandwidth 2 w - 1. */
#ifndef ARN_LINALG_WZ_BANDED_H
#define ARN_LINALG_WZ_BANDED_H

#include "linalg/wz/front.h"

typedef struct arn_banded_factors {
    arn_front *fronts; /* one for each partition; only this rank's have storage */
    double **work;
    arn_front reduced;
    double *reduced_band; /* laid out as in arn_wz_arrays */
    double *reduced_sides, *reduced_work;
} arn_banded_factors;

#endif
