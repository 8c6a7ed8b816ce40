/* Turns white noise on the active cells into a correlated field of unit variance. */
#ifndef ARN_MATCH_PARAMETERS_SMOOTHER_H
#define ARN_MATCH_PARAMETERS_SMOOTHER_H

#include "deck/model.h"

typedef struct arn_correlation {
    /* In cells: along the direction, across it, and along k. There it has fallen to 5%. */
    double range[3];
    double angle; /* of the direction, in degrees from i towards j */
} arn_correlation;

typedef struct arn_tap {
    int offset[3];
    double weight;
} arn_tap;

/* Three convolutions, each along a line. */
typedef struct arn_smoother {
    const arn_grid *grid;
    int tap_count[3];
    arn_tap *taps[3];
    double *scale; /* by active cell */
} arn_smoother;

arn_status arn_smoother_create(arn_arena *arena, const arn_grid *grid,
                               const arn_correlation *correlation, arn_smoother *smoother);

/* These work in place. `work` has two numbers for each cell of the grid. */
void arn_smooth(const arn_smoother *smoother, double *work, double *field);
void arn_smooth_transposed(const arn_smoother *smoother, double *work, double *field);

#endif
