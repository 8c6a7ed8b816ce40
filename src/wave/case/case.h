/* A wave case, as its YAML file gives it. docs/waves.md lists the keys. */
#ifndef ARN_WAVE_CASE_CASE_H
#define ARN_WAVE_CASE_CASE_H

#include "io/settings.h"
#include "wave/case/velocity.h"
#include "wave/case/wavelet.h"
#include "wave/timelapse/timelapse.h"

typedef struct arn_wave_point {
    double at[3];
    const arn_yaml *node;
    arn_wavelet *wavelet; /* of a source */
    bool follows;         /* of a receiver: its x and y count from the source's */
} arn_wave_point;

typedef struct arn_wave_points {
    int count;
    arn_wave_point *items;
} arn_wave_points;

typedef struct arn_wave_case {
    const char *path;
    arn_settings settings;
    arn_wave_grid grid;
    arn_velocity velocity;
    arn_timelapse *timelapse; /* or NULL */

    double duration, tolerance;
    double sample, step;                /* or 0 */
    arn_wave_points sources, receivers; /* each source is a shot */

    int snapshot_count;
    double *snapshot_times; /* rising */
    bool wants_pictures, deals_shots;

    /* Where to lay the blame for what is found later. */
    const arn_yaml *shape_node, *velocity_node, *time_node, *step_node;
} arn_wave_case;

/* Reads and checks all but the velocities themselves. Close the case after a failure too. */
arn_status arn_wave_case_read(arn_arena *arena, const char *path, int override_count,
                              const char *const *overrides, arn_wave_case *posed);
void arn_wave_case_close(arn_wave_case *posed);

/* The velocities of a plane at the base's or the monitor's date, with z fastest. */
arn_status arn_wave_case_plane(const arn_wave_case *posed, int vintage, int i, float *values);

/* Where a receiver is for one shot, in metres. */
void arn_wave_place_receiver(const arn_wave_case *posed, int shot, int receiver, double at[3]);

/* ---- For the files that read a case ---- */

static const double ARN_FARTHEST = 1e8; /* metres, so that SEG-Y can hold any place */

/* [x, y, z], or [x, z] in 2D, where y is left as it is. */
bool arn_wave_read_vector(arn_wave_case *posed, const arn_yaml *node, double low, double high,
                          double vector[3]);

/* The velocity and the shape; and the rest of `model`, once it is known whether that is in 2D. */
void arn_wave_read_model(arn_wave_case *posed);
void arn_wave_read_spacing(arn_wave_case *posed);

void arn_wave_read_timelapse(arn_wave_case *posed);

/* Reads `sources` or `receivers`. */
void arn_wave_read_points(arn_wave_case *posed, bool are_sources);
void arn_wave_check_points(arn_wave_case *posed);

#endif
