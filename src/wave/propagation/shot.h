/* One source's wave, and what its receivers record. */
#ifndef ARN_WAVE_PROPAGATION_SHOT_H
#define ARN_WAVE_PROPAGATION_SHOT_H

#include "wave/propagation/field.h"

#include <stdatomic.h>

enum {
    ARN_MOST_STEPS_AT_ONCE = 64
};

typedef struct arn_shot_plan {
    double source[3];
    const float *wavelet; /* at each of the steps */
    int steps;

    int receiver_count;
    const double (*receivers)[3];
    int stride; /* steps from one record to the next */

    /* The highest velocity in each plane of the model across each axis. If they are given, nothing
     * is done where the wave cannot be yet. */
    const float *fastest[3];
} arn_shot_plan;

/* Sorted by the planes of their anchors. */
typedef struct arn_receivers {
    int *number; /* in the plan */
    int *start;  /* of those in each plane of the slab */
    int *records;
    float *weights;
    float *samples, *host_samples; /* a row for each step that is taken at once */
    double *sums;
} arn_receivers;

typedef struct arn_shot {
    const arn_wave_field *field;
    arn_shot_plan plan;
    int step; /* whose pressure is the latest */

    arn_footprint source;
    float *source_weights;
    arn_receivers receivers;

    int *first_step[3];                           /* at which each plane is worked on */
    arn_index_box active[ARN_MOST_STEPS_AT_ONCE]; /* from `step` on */
    atomic_int *progress;                         /* of each pass of the sweep */
    int *pass_order;
    double updates; /* of this slab's nodes so far */
} arn_shot;

/* The field must be at rest. */
arn_status arn_shot_create(arn_arena *arena, const arn_wave_field *field, const arn_shot_plan *plan,
                           arn_shot *shot);

/* A step records its own pressure before it works out the next. */
static inline int arn_shot_records(const arn_shot_plan *plan)
{
    return (plan->steps + plan->stride - 1) / plan->stride;
}

/* Takes up to ARN_MOST_STEPS_AT_ONCE steps, on all ranks of the field. `traces` has a row for each
 * record, or is NULL on a rank that does not want them. */
arn_status arn_shot_advance(arn_shot *shot, int steps, float *traces);

/* The nodes that a step works on, in the whole grid. */
arn_index_box arn_shot_reach(const arn_shot *shot, int step);

#endif
