#include "match/study.h"

#include "backend/ranks.h"
#include "core/hash.h"
#include "core/timer.h"
#include "io/folder.h"
#include "reservoir/footprint.h"
#include "reservoir/report/run_record.h"

#include <math.h>
#include <string.h>

/* A simulator with gas takes about this, and all together get half of the memory. */
static const double BYTES_PER_CELL = 3000, SHARE_OF_MEMORY = 0.5;

arn_status arn_study_open(arn_study *study, arn_context *context, const char *command,
                          const arn_model *model, const arn_observations *observations,
                          const arn_match_options *options, const char *folder)
{
    *study =
        (arn_study){{.context = context}, command, model, folder, .start_seconds = arn_seconds()};
    if (!model || (observations && observations->model != model) || !folder || !*folder)
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "%s needs a model, observations read for that model, and an output folder",
                        command);
    ARN_TRY(arn_deck_text_read(context, model, &study->text));
    ARN_TRY(arn_read_config(&study->arena, study->text, options, &study->config));
    if (!observations)
        ARN_TRY(arn_observations_gather(context, model, &study->config.observations,
                                        &study->own_observations));
    study->observations = observations ? observations : study->own_observations;
    return ARN_OK;
}

void arn_study_close(arn_study *study)
{
    for (int worker = study->runner_count - 1; worker >= 0; worker--)
        arn_runner_close(&study->runners[worker]);
    arn_crew_close(&study->crew);
    arn_observations_destroy(study->own_observations);
    arn_deck_text_destroy(study->text);
    arn_arena_release(&study->arena);
}

arn_status arn_study_protect_inputs(arn_study *study, const char *names)
{
    const char *inputs[] = {study->observations->path, study->config.path};
    for (const char *name = names; *name; name += strspn(name, " ")) {
        const int length = (int)strcspn(name, " ");
        const char *path = arn_arena_print(&study->arena, "%s/%.*s", study->folder, length, name);
        ARN_TRY(arn_arena_status(&study->arena));
        for (int k = 0; k < ARN_COUNT_OF(inputs); k++)
            if (inputs[k] && arn_is_same_file(path, inputs[k]))
                return ARN_FAIL(study->arena.context, ARN_BAD_INPUT,
                                "%s: %s would write its own %.*s over these %s; expected another "
                                "name or folder",
                                inputs[k], study->command, length, name,
                                k == 0 ? "observations" : "settings");
        name += length;
    }
    return ARN_OK;
}

arn_status arn_study_check_room(const arn_study *study, double numbers, const char *remedy)
{
    const double bytes = numbers * sizeof(double);
    if (bytes > arn_machine_memory())
        return ARN_FAIL(study->arena.context, ARN_NO_MEMORY,
                        "the sensitivities need %.3g GB, and the machine has %.3g GB; %s",
                        bytes / 1e9, arn_machine_memory() / 1e9, remedy);
    return ARN_OK;
}

/* Models on a thread each beat one model on all threads, as they never wait for each other. */
static int choose_crew_size(const arn_study *study, int threads, int models)
{
    const int asked = study->config.ensemble.side_by_side;
    const double on_host =
        arn_machine_memory() / (BYTES_PER_CELL * study->model->grid.active_count);
    const double on_device =
        arn_room_on_device(study->arena.context, study->model, &study->config.run);
    const double room = SHARE_OF_MEMORY * fmin(on_host, on_device);
    return (int)fmin(asked > 0 ? asked : fmax(fmin(threads, room), 1), models);
}

static arn_status make_runners(arn_study *study, const arn_runner_setup *setup, int count)
{
    study->runners = ARN_NEW(&study->arena, arn_runner, count);
    ARN_TRY(arn_arena_status(&study->arena));
    for (int worker = 0; worker < count; worker++) {
        arn_runner *runner = &study->runners[study->runner_count++];
        const arn_status status = arn_runner_create(study->crew.contexts[worker], setup,
                                                    worker > 0 ? study->runners : NULL, runner);
        ARN_TRY(arn_crew_adopt(&study->crew, worker, status));
        study->forwards[worker] = arn_runner_as_forward(runner);
    }
    return ARN_OK;
}

static arn_status make_remotes(arn_study *study, const arn_runner_setup *setup)
{
    arn_arena *arena = &study->arena;
    const int count = study->crew.size - study->runner_count;
    study->remotes = ARN_NEW(arena, arn_remote, count + 1);
    ARN_TRY(arn_arena_status(arena));
    if (arn_context_rank(arena->context) > 0)
        return arn_remote_create(arena, arena->context, setup, 0, study->remotes);
    for (int worker = study->runner_count; worker < study->crew.size; worker++) {
        arn_remote *remote = &study->remotes[study->remote_count++];
        ARN_TRY(arn_remote_create(arena, study->crew.contexts[worker], setup, study->remote_count,
                                  remote));
        study->forwards[worker] = arn_remote_as_forward(remote);
    }
    return ARN_OK;
}

/* Each rank has read the files for itself. */
static arn_status check_same_inputs(const arn_study *study)
{
    arn_context *context = study->arena.context;
    uint64_t first = arn_study_fingerprint(study);
    arn_ranks_spread(context->ranks, &first, sizeof first);
    if (first != arn_study_fingerprint(study))
        return ARN_FAIL(
            context, ARN_BAD_INPUT,
            "%s: the deck, the observations or the settings differ from those of rank 0; "
            "expected all ranks to see the same files",
            study->model->path);
    return ARN_OK;
}

arn_status arn_study_hire(arn_study *study, int models)
{
    arn_arena *arena = &study->arena;
    const arn_match_config *config = &study->config;
    const int threads =
        config->run.threads > 0 ? config->run.threads : arn_default_threads(arena->context);
    study->is_split = models == 1 && arn_context_rank_count(arena->context) > 1;
    if (arn_context_rank(arena->context) > 0)
        models = 1;
    const int remote = (int)fmin(arn_context_rank_count(arena->context), models) - 1;
    const int local = choose_crew_size(study, threads, models - remote);
    study->forwards = ARN_NEW(arena, arn_forward, local + remote);
    ARN_TRY(
        arn_context_agree(arena->context, arn_crew_create(arena, local + remote, &study->crew)));

    arn_runner_setup setup = {study->observations, &config->parameters,    &study->plan,
                              config->run,         config->memory / local, study->folder,
                              study->is_split};
    setup.options.threads = threads > local ? threads / local : 1;
    arn_status status = make_runners(study, &setup, local);
    if (status == ARN_OK)
        status = make_remotes(study, &setup);
    ARN_TRY(arn_context_agree(arena->context, status));
    return arn_context_agree(arena->context, check_same_inputs(study));
}

void arn_study_serve(arn_study *study)
{
    arn_runner *runner = study->runners;
    if (study->is_split)
        arn_response_follow(&runner->response, &study->plan, runner->changes);
    else
        arn_remote_serve(study->remotes, runner);
}

void arn_study_dismiss(const arn_study *study)
{
    if (study->is_split)
        arn_response_dismiss(&study->runners->response);
    else
        arn_dismiss_ranks(study->arena.context);
}

uint64_t arn_study_fingerprint(const arn_study *study)
{
    const arn_parameters *parameters = &study->config.parameters;
    uint64_t hash = arn_simulator_fingerprint(study->runners[0].simulator);
    for (int b = 0; b < parameters->block_count; b++) {
        const arn_parameter_block *block = &parameters->blocks[b];
        hash = arn_hash(hash, block->name, strlen(block->name));
        hash = arn_hash(hash, block->parameter_of, block->item_count * sizeof(int));
    }
    hash = arn_hash(hash, parameters->bounds, parameters->count * sizeof *parameters->bounds);
    for (int k = 0; k < study->observations->count; k++) {
        const arn_observation *item = &study->observations->items[k];
        const double numbers[] = {item->time, item->value, item->error};
        hash = arn_hash(hash, item->keyword, strlen(item->keyword));
        hash = arn_hash(hash, &item->quantity.of, sizeof item->quantity.of);
        hash = arn_hash(hash, numbers, sizeof numbers);
    }
    return hash;
}

/* The adjoint of a datum starts at its own date, so it takes only that share of the steps. */
arn_sweep_direction arn_study_direction(const arn_study *study, int rows, int columns)
{
    const arn_observations *observations = study->observations;
    if (study->config.sensitivity.method == ARN_SENSITIVITY_ADJOINT)
        return ARN_ADJOINT;
    if (study->config.sensitivity.method == ARN_SENSITIVITY_FORWARD)
        return ARN_FORWARD;
    double passes = 0;
    for (int k = 0; k < observations->count; k++)
        passes += observations->items[k].time / observations->items[observations->count - 1].time;
    return (rows < observations->count ? rows : passes) < columns ? ARN_ADJOINT : ARN_FORWARD;
}

arn_work_done arn_study_work(const arn_study *study)
{
    arn_work_done work = {0};
    for (int worker = 0; worker < study->runner_count; worker++)
        arn_add_work(&work, &study->runners[worker].response.work);
    for (int k = 0; k < study->remote_count; k++)
        arn_add_work(&work, &study->remotes[k].work);
    return work;
}

static void write_block(arn_json *json, const arn_parameter_block *block)
{
    arn_json_begin_object(json, NULL);
    arn_json_string(json, "name", block->name);
    arn_json_string(json, "per", block->per);
    arn_json_number(json, "count", block->count);
    arn_json_number(json, "deviation", block->deviation);
    if (block->is_field) {
        arn_json_begin_array(json, "range");
        for (int axis = 0; axis < 3; axis++)
            arn_json_number(json, NULL, block->correlation.range[axis]);
        arn_json_end_array(json);
        arn_json_number(json, "angle", block->correlation.angle);
    }
    arn_json_end_object(json);
}

void arn_study_open_record(const arn_study *study, arn_json *json, bool is_running,
                           arn_status status)
{
    arn_run_record record = {
        .command = study->command,
        .model = study->model,
        .observations_path = study->observations->path,
        .simulator = study->runners[0].simulator,
        .counters = arn_study_work(study).counters,
        .seconds = arn_seconds() - study->start_seconds,
        .output_seconds = study->output_seconds,
        .is_running = is_running,
        .status = status,
    };
    for (int worker = 0; worker < study->runner_count; worker++)
        arn_backend_add_usage(arn_simulator_backend(study->runners[worker].simulator),
                              &record.usage);
    arn_run_record_open(json, study->arena.context, study->folder, &record);
    arn_json_begin_array(json, "parameters");
    for (int b = 0; b < study->config.parameters.block_count; b++)
        write_block(json, &study->config.parameters.blocks[b]);
    arn_json_end_array(json);
}
