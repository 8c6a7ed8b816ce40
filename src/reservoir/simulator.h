/* The fully implicit simulator: a checked model in, a series of snapshots out. */
#ifndef ARN_RESERVOIR_SIMULATOR_H
#define ARN_RESERVOIR_SIMULATOR_H

#include "backend/backend.h"
#include "io/archive.h"
#include "reservoir/options.h"
#include "reservoir/snapshot.h"

typedef struct arn_simulator arn_simulator;

/* Sees the initial state and the state after each time step. A failure ends the run. */
typedef arn_status arn_observer(void *user, const arn_snapshot *snapshot);

/* Sees the Jacobian and residual of the first Newton iteration of each attempt at a time step. */
struct arn_cells;
typedef arn_status arn_system_observer(void *user, const struct arn_cells *cells);

typedef struct arn_run_plan {
    arn_observer *observer;
    arn_system_observer *system_observer;
    void *user;

    /* Times, in rising order, at which a time step must end. With any, the last ends the run. */
    int stop_count;
    const double *stops;
    bool steps_only_to_stops; /* take no steps of our own choice: this replays another run */
} arn_run_plan;

/* Checks the options, which may be NULL, and sets up the discrete system and the initial state.
 * The model must outlive the simulator. */
arn_status arn_simulator_create(arn_context *context, const arn_model *model,
                                const arn_run_options *options, arn_simulator **created);

/* The same for all ranks of the context, which split the model. From then on they must make the
 * same calls, until one fails, and then all conclude. */
arn_status arn_simulator_create_split(arn_context *context, const arn_model *model,
                                      const arn_run_options *options, arn_simulator **created);

/* As arn_split_conclude(), and with the failure of a device in place of any that follows
 * from it. */
arn_status arn_simulator_conclude(const arn_simulator *simulator, arn_status status);

/* Makes a simulator for another thread, which borrows the grid's set-up from `first` and has its
 * options. The first must outlive it. */
arn_status arn_simulator_create_beside(arn_context *context, arn_simulator *first, int threads,
                                       arn_simulator **created);

/* Accepts NULL. */
void arn_simulator_destroy(arn_simulator *simulator);

/* The options in force, with defaults filled in. max_step_days may be INFINITY. */
const arn_run_options *arn_simulator_options(const arn_simulator *simulator);

const arn_backend *arn_simulator_backend(const arn_simulator *simulator);

/* From the next run on, the snapshots have these cells too, besides those of SUMMARY. */
arn_status arn_simulator_watch(arn_simulator *simulator, int count, const int *cells);

/* From now on the model has these changes, as in deck/changes.h. */
arn_status arn_simulator_change(arn_simulator *simulator, const double *changes);

/* Runs from the initial state. It may be called again. */
arn_status arn_simulator_run(arn_simulator *simulator, const arn_run_plan *plan);

/* The two halves of a run. An archive may be read between them. */
void arn_simulator_reset(arn_simulator *simulator);
arn_status arn_simulator_continue(arn_simulator *simulator, const arn_run_plan *plan);

/* Writes or reads how far the run has come. */
void arn_simulator_archive(arn_simulator *simulator, arn_archive *archive);

/* Of the deck's text, and of the options that the results depend on. */
uint64_t arn_simulator_fingerprint(const arn_simulator *simulator);

/* Of the latest run, however it ended. */
const arn_counters *arn_simulator_counters(const arn_simulator *simulator);

/* Logs what the user should know of the latest run. */
void arn_simulator_log_warnings(const arn_simulator *simulator);

#endif
