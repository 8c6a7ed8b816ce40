/* Simulating a model. */
#ifndef ARENITE_RUN_H
#define ARENITE_RUN_H

#include "arenite/device.h"
#include "arenite/model.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum arn_linear_method {
    ARN_LINEAR_GMRES,
    ARN_LINEAR_BICGSTAB
} arn_linear_method;

/* The multigrid for the pressure stage of the linear solver. */
typedef enum arn_pressure_solver {
    ARN_PRESSURE_AUTO,
    ARN_PRESSURE_AMG, /* algebraic */
    ARN_PRESSURE_SMG  /* semicoarsening */
} arn_pressure_solver;

/* "auto", "amg" or "smg", and NULL beyond the last. */
const char *arn_pressure_solver_name(arn_pressure_solver solver);

/* Start from ARN_RUN_OPTIONS_INIT. A member left at zero takes its default. */
typedef struct arn_run_options {
    size_t size; /* of this struct as the caller compiled it, so that it can grow */
    int threads; /* default: every processor that the process may use */
    arn_linear_method linear_method;
    double max_step_days;  /* default: the deck's TUNING, or else no limit */
    double time_tolerance; /* the time error aimed at in a step; smaller gives shorter steps */
    double cell_tolerance; /* the largest residual of a cell, in pore volumes a step */
    double mass_tolerance; /* the field's mass error, in pore volumes a step */

    /* N > 0 has arn_run write the first linear system of time steps 1, 1 + N, 1 + 2 N and so on,
     * as Matrix Market files in the folder `jacobians`. */
    int save_jacobians;
    arn_pressure_solver pressure_solver;

    /* The least time between arn_run's checkpoints. By default they take at most 1% of the run. */
    double checkpoint_seconds;

    /* Has arn_run go on from the checkpoint in its folder, if there is one. */
    bool resume;

    /* Where the Newton loop runs. A machine's ranks take its devices in turn, from this one. */
    arn_device_kind device;
    int device_index;
} arn_run_options;

#define ARN_RUN_OPTIONS_INIT ((arn_run_options){.size = sizeof(arn_run_options)})

/* Simulates the model's schedule and writes the result files into `folder`, which is made if it
 * is missing. `options` may be NULL. After a failure the files hold the steps so far.
 *
 * In a context that has joined several ranks, all call this, and the model is split among them. */
arn_status arn_run(arn_context *context, const arn_model *model, const arn_run_options *options,
                   const char *folder);

/* The same, but it takes the model over, and destroys it. It frees the arrays of the whole grid
 * before it simulates, so that a rank holds little more than its share. */
arn_status arn_run_and_destroy(arn_context *context, arn_model *model,
                               const arn_run_options *options, const char *folder);

#ifdef __cplusplus
}
#endif

#endif
