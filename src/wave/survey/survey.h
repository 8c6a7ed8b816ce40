/* The state of arn_wave(), which the files of this folder share. */
#ifndef ARN_WAVE_SURVEY_SURVEY_H
#define ARN_WAVE_SURVEY_SURVEY_H

#include "arenite/wave.h"
#include "wave/case/case.h"
#include "wave/propagation/shot.h"

#include <stdint.h>

typedef struct arn_wave_timing {
    double step, stable_step, sample;
    int steps, samples;
    int stride; /* steps between records. They are the samples unless `resamples` */
    bool resamples;
    double stretch; /* of the sinc that does that; above 1 it also filters */
} arn_wave_timing;

typedef struct arn_survey {
    arn_context *context;
    arn_arena arena;
    arn_case_options options;
    const char *folder;
    arn_wave_case posed;

    arn_backend all;     /* with every rank */
    arn_backend backend; /* the field's: the same, but without the others if shots are dealt */
    arn_wave_field field;
    int vintage; /* of the field's velocity, or -1 */
    bool is_at_rest;

    /* Over both vintages. */
    double slowest, fastest;
    float *fastest_in_planes[3];
    arn_wave_timing timing;
    uint64_t fingerprint;

    int shots_to_do, shots_done; /* by this rank, in this call */
    double updates, start_time, stepping_seconds;
    double checkpoint_cost; /* the seconds that the last one took */
} arn_survey;

/* A shot at one date. */
typedef struct arn_survey_task {
    int vintage, shot;
} arn_survey_task;

static inline int arn_vintage_count(const arn_survey *survey)
{
    return survey->posed.timelapse ? ARN_VINTAGES : 1;
}

/* ---- plan.c ---- */

/* For all ranks. Shares the work, checks the velocities and the memory, chooses the steps, and
 * warns. */
arn_status arn_survey_plan(arn_survey *survey);

/* ---- files.c ---- */

enum {
    ARN_DIFFERENCE = ARN_VINTAGES /* a third folder, beside those of the vintages */
};

/* These are NULL if memory runs out. */
const char *arn_survey_folder(arn_arena *arena, const arn_survey *survey, int vintage);
const char *arn_shot_name(arn_arena *arena, int shot, const char *extension);
const char *arn_shot_path(arn_arena *arena, const arn_survey *survey,
                          arn_survey_task task); /* of SEG-Y */

/* Makes the folders, and removes the results of an earlier run, unless they are to be resumed. */
arn_status arn_survey_prepare_folder(arn_survey *survey, bool *is_complete);

/* Writes run.json for the survey that `user` is. This and the last are for rank 0. */
arn_status arn_survey_write_record(const void *user, bool is_running, arn_status status);

/* ---- shoot.c ---- */

/* For all ranks of the field. */
arn_status arn_survey_shoot(arn_survey *survey, arn_survey_task task);

/* ---- checkpoint.c ---- */

/* For all ranks of the field. `traces` is NULL on all but the first. A missing file is no fault. */
arn_status arn_shot_save(const arn_survey *survey, arn_shot *shot, float *traces,
                         const char *folder, const char *name);
arn_status arn_shot_load(const arn_survey *survey, arn_shot *shot, float *traces,
                         const char *folder, const char *name);

/* ---- fields.c ---- */

/* The step nearest to a snapshot's time. */
int arn_snapshot_step(const arn_survey *survey, int snapshot);

/* For all ranks of the field. */
arn_status arn_survey_write_snapshot(const arn_survey *survey, arn_survey_task task, int snapshot);

/* For all ranks. */
arn_status arn_survey_write_velocity(const arn_survey *survey, int vintage);

/* ---- gathers.c ---- */

/* `traces` has a row for each record. */
arn_status arn_survey_write_gather(const arn_survey *survey, arn_survey_task task,
                                   const float *traces);

/* The monitor less the base, from their files. */
arn_status arn_survey_write_difference(const arn_survey *survey, int shot);

/* ---- plot.c ---- */

arn_status arn_plot_gather(arn_context *context, const char *folder, const char *name,
                           const arn_gather *gather);

#endif
