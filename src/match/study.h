/* What `sens` and `match` both start from: the settings, the observations and the simulators. */
#ifndef ARN_MATCH_STUDY_H
#define ARN_MATCH_STUDY_H

#include "io/json.h"
#include "match/config.h"
#include "match/running/crew.h"
#include "match/running/remote.h"

typedef struct arn_study {
    arn_arena arena;
    const char *command;
    const arn_model *model;
    const char *folder;
    double start_seconds, output_seconds;

    arn_deck_text *text;
    arn_match_config config;
    const arn_observations *observations;
    arn_observations *own_observations; /* NULL if they are the caller's */
    arn_forecast_plan plan;

    /* The first workers have a runner, and the others stand for a rank each. Any rank but 0 has
     * one runner, and one line, to rank 0. */
    arn_crew crew;
    bool is_split; /* there is one model, and all ranks have a part of it */
    int runner_count, remote_count;
    arn_runner *runners;
    arn_remote *remotes;
    arn_forward *forwards; /* by worker */
} arn_study;

/* Reads and checks all input. Close the study afterwards, whatever the result. */
arn_status arn_study_open(arn_study *study, arn_context *context, const char *command,
                          const arn_model *model, const arn_observations *observations,
                          const arn_match_options *options, const char *folder);
void arn_study_close(arn_study *study);

/* Refuses to go on if one of these files in the folder, which are parted by blanks, is an input. */
arn_status arn_study_protect_inputs(arn_study *study, const char *names);

/* Refuses a matrix of more numbers than the machine has memory for. */
arn_status arn_study_check_room(const arn_study *study, double numbers, const char *remedy);

/* Makes a simulator for each of the models that will run side by side, of so many in all. All ranks
 * call it, and get the same status. */
arn_status arn_study_hire(arn_study *study, int models);

/* From then on the other ranks serve rank 0, until it dismisses them. */
void arn_study_serve(arn_study *study);
void arn_study_dismiss(const arn_study *study);

/* The settings' choice, or else the way with less work for so many data and parameters. */
arn_sweep_direction arn_study_direction(const arn_study *study, int rows, int columns);

/* Of all that a simulator's answers depend on. */
uint64_t arn_study_fingerprint(const arn_study *study);

/* Of all workers, which must be at rest. */
arn_work_done arn_study_work(const arn_study *study);

/* Starts run.json, up to the parameters. The caller adds its own members and closes it. */
void arn_study_open_record(const arn_study *study, arn_json *json, bool is_running,
                           arn_status status);

#endif
