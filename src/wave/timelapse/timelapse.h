/* A reservoir at two dates, inside a velocity model. It is read from a run's result files. */
#ifndef ARN_WAVE_TIMELAPSE_TIMELAPSE_H
#define ARN_WAVE_TIMELAPSE_TIMELAPSE_H

#include "wave/propagation/grid.h"
#include "wave/timelapse/rock.h"

enum {
    ARN_BASE,
    ARN_MONITOR,
    ARN_VINTAGES
};

/* Its walls are taken as upright, through the middles of its edges. The corners go x fastest. */
typedef struct arn_reservoir_cell {
    double x[4], y[4], top[4], bottom[4];
    double net_to_gross;
    double slowness_squared[ARN_VINTAGES];
} arn_reservoir_cell;

typedef struct arn_timelapse {
    const char *run;                 /* its folder, or one of its files */
    const char *dates[ARN_VINTAGES]; /* as the user wrote them: a date, or days since the start */
    double shift[3];                 /* from the reservoir's coordinates to the model's */
    arn_rock rock;

    long cell_count; /* of those that are active */
    arn_reservoir_cell *cells;
} arn_timelapse;

/* Reads the run at both dates, and makes the cells in the arena. */
arn_status arn_timelapse_load(arn_arena *arena, arn_timelapse *timelapse);

/* The reservoir must be at least partly inside the grid. */
arn_status arn_timelapse_check_place(arn_context *context, const arn_timelapse *timelapse,
                                     const arn_wave_grid *grid);

/* Puts the reservoir into plane i of the velocities, which have z fastest. */
arn_status arn_timelapse_overlay(arn_context *context, const arn_timelapse *timelapse, int vintage,
                                 const arn_wave_grid *grid, int i, float *velocities);

#endif
