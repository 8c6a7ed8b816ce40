/* The output folder, and its run.json. */
#include "core/timer.h"
#include "dns/run/run.h"
#include "io/claim.h"
#include "io/folder.h"
#include "io/record.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

/* ---- The folder ---- */

static bool is_result(const char *name)
{
    static const char *const PATTERNS[] = {"final.h5",      "final_slice_*.png", "fields.xdmf",
                                           "statistics.h5", "statistics.xdmf",   "profiles.csv",
                                           "spectra.csv",   ARN_DNS_CHECKPOINT};
    static const char PREFIX[] = "fields_";
    if (strncmp(name, PREFIX, strlen(PREFIX)) == 0) {
        const char *number = name + strlen(PREFIX), *rest = number + strspn(number, "0123456789");
        return rest - number >= 4 &&
               (strcmp(rest, ".h5") == 0 || fnmatch("_slice_*.png", rest, 0) == 0);
    }
    for (int k = 0; k < ARN_COUNT_OF(PATTERNS); k++)
        if (fnmatch(PATTERNS[k], name, 0) == 0)
            return true;
    return false;
}

/* Only in a folder that an earlier flow has written. */
static arn_status remove_results(arn_dns_run *run)
{
    arn_record_state earlier;
    ARN_TRY(arn_record_inspect(&run->arena, run->folder, "dns", run->fingerprint, &earlier));
    ARN_TRY(arn_keep_earlier_results(&run->arena, run->folder,
                                     "*.csv *.h5 *.xdmf *.png " ARN_DNS_CHECKPOINT));
    DIR *listing = NULL;
    if (earlier.is_of_command)
        ARN_TRY(arn_open_listing(run->context, run->folder, &listing));
    arn_status status = ARN_OK;
    for (const struct dirent *entry; listing && status == ARN_OK && (entry = readdir(listing));)
        if (is_result(entry->d_name))
            status = arn_remove_file(run->context, run->folder, entry->d_name);
    if (listing)
        closedir(listing);
    return status;
}

arn_status arn_dns_prepare_folder(arn_dns_run *run, bool resumes)
{
    arn_output *history = &run->history.output;
    const off_t length = (off_t)run->ledger.history_bytes;
    ARN_TRY(arn_claim_folder(&run->arena, run->folder));
    if (resumes) {
        arn_output_open(history, run->context, run->folder, "history.csv", ARN_OUTPUT_RESUMED);
        ARN_TRY(arn_arena_status(&history->arena));
        if (history->error != 0 || history->written < length)
            return ARN_FAIL(run->context, ARN_BAD_INPUT,
                            "%s/history.csv: cannot resume, since it is missing or shorter than "
                            "the checkpoint says",
                            run->folder);
        ARN_TRY(arn_output_cut(history, length));
    } else {
        ARN_TRY(remove_results(run));
        arn_csv_open(&run->history, run->context, run->folder, "history.csv");
    }
    return arn_dns_write_record(run, true, ARN_OK);
}

/* ---- run.json ---- */

static void write_word(arn_json *json, const char *key, const char *words, int choice)
{
    char word[32] = "";
    for (; choice > 0; choice--)
        words = strchr(words, ' ') + 1;
    memcpy(word, words, strcspn(words, " "));
    arn_json_string(json, key, word);
}

static void write_settings(arn_json *json, const arn_dns_run *run)
{
    const arn_dns_case *posed = &run->posed;
    const arn_dns_poisson *poisson = &run->flow.poisson;
    arn_json_begin_object(json, "inputs");
    arn_json_string(json, "case", posed->path);
    arn_record_fingerprint(json, run->fingerprint);
    arn_json_ints(json, "cells", arn_dns_all_cells(&posed->problem).high, 3);
    arn_json_number(json, "viscosity", posed->problem.viscosity);
    arn_json_number(json, "diffusivity",
                    posed->problem.has_heat ? posed->problem.diffusivity : NAN);
    arn_json_end_object(json);

    arn_json_begin_object(json, "settings");
    arn_json_number(json, "threads", arn_team_size(run->backend.team));
    arn_json_ints(json, "blocks", run->flow.grid.blocks.counts, 3);
    arn_json_number(json, "order", posed->problem.order);
    write_word(json, "scheme", ARN_DNS_SCHEME_NAMES, posed->numerics.scheme);
    arn_json_number(json, "duration", posed->timing.duration);
    arn_json_number(json, "safety", posed->timing.safety);
    write_word(json, "poisson", ARN_DNS_METHOD_NAMES, poisson->method);
    arn_json_number(json, "tolerance", posed->numerics.tolerance);
    if (poisson->inner == ARN_DNS_PLANES) {
        arn_json_number(json, "direct_planes", poisson->planes.direct);
        arn_json_number(json, "symmetric_parts", poisson->planes.section.parities);
    }
    arn_json_end_object(json);
}

static void write_work(arn_json *json, const arn_dns_run *run)
{
    const arn_dns_poisson *poisson = &run->flow.poisson;
    arn_json_begin_object(json, "timings");
    arn_json_number(json, "total_seconds", arn_seconds() - run->start_time);
    arn_json_number(json, "setup_seconds", run->setup_seconds);
    arn_json_number(json, "stepping_seconds", run->stepping_seconds);
    arn_json_end_object(json);

    arn_json_begin_object(json, "iterations");
    arn_json_number(json, "time_steps", run->flow.steps);
    arn_json_number(json, "resumed_at_step", run->first_steps);
    arn_json_number(json, "pressure_solves", poisson->solves);
    arn_json_number(json, "two_level_iterations", poisson->iterations);
    arn_json_number(json, "plane_iterations", ARN_SLICE * poisson->planes.batch.panel_iterations);
    arn_json_end_object(json);
}

static void write_results(arn_json *json, const arn_dns_run *run)
{
    const arn_dns_ledger *ledger = &run->ledger;
    arn_json_begin_object(json, "results");
    arn_json_number(json, "time", ledger->time);
    for (int n = 0; n < run->column_count; n++)
        arn_json_number(json, run->columns[n].name, run->columns[n].value);
    arn_json_number(json, "energy_budget_error",
                    (ledger->energy - ledger->first_energy - ledger->work) / ledger->dissipated);
    if (run->posed.timing.steady > 0) {
        arn_json_number(json, "change", ledger->change);
        arn_json_bool(json, "is_steady", ledger->change <= run->posed.timing.steady);
    }
    arn_json_end_object(json);
    if (ledger->averaged_time == 0)
        return;
    arn_json_begin_object(json, "means");
    arn_json_number(json, "over_time", ledger->averaged_time);
    for (int n = 0; n < run->column_count; n++)
        arn_json_number(json, run->columns[n].name, run->columns[n].sum / ledger->averaged_time);
    arn_json_end_object(json);
}

arn_status arn_dns_write_record(const void *user, bool is_running, arn_status status)
{
    const arn_dns_run *run = user;
    arn_device_usage usage = {0};
    arn_backend_add_usage(&run->backend, &usage);
    arn_json json;
    arn_record_open(&json, run->context, run->folder, "dns", is_running, status);
    write_settings(&json, run);
    arn_record_machine(&json, &run->backend, run->options.device, &usage);
    write_work(&json, run);
    if (!is_running)
        write_results(&json, run);
    return arn_json_close(&json);
}
