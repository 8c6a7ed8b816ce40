/* A model's velocity, plane by plane, so that nobody need hold all of it. */
#ifndef ARN_WAVE_CASE_VELOCITY_H
#define ARN_WAVE_CASE_VELOCITY_H

#include "io/segy.h"
#include "wave/propagation/grid.h"

#include <stdio.h>

/* It reaches down to the next one's top. */
typedef struct arn_velocity_layer {
    double top, velocity, gradient;
} arn_velocity_layer;

typedef struct arn_velocity {
    int layer_count;
    arn_velocity_layer *layers;
    double unit; /* in m/s */

    const char *path; /* in place of layers */
    bool is_big_endian;
    bool x_is_crossline;

    /* Of the open file. Without a stride along y, it is a section that holds for every y. */
    arn_context *context;
    FILE *raw;
    arn_segy segy;
    long strides[2];    /* columns from one x or y to the next */
    int first_lines[2]; /* the numbers in a SEG-Y volume, by inline and crossline */
    long line_steps[2];
} arn_velocity;

/* Checks any file against the grid's shape, or takes that from SEG-Y if it is zero. Close it after
 * a failure too. */
arn_status arn_velocity_open(arn_context *context, arn_velocity *velocity, arn_wave_grid *grid);
void arn_velocity_close(arn_velocity *velocity);

/* In m/s, with z fastest. One that is not above zero is ARN_BAD_INPUT. */
arn_status arn_velocity_read(const arn_velocity *velocity, const arn_wave_grid *grid, int i,
                             float *values);

#endif
