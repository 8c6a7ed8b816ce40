#include "match/config.h"

#include "backend/team.h"
#include "match/observed/section.h"
#include "match/parameters/section.h"
#include "reservoir/simulator.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

enum {
    MOST_ITERATIONS = 100000,
    MOST_MEMBERS = 100000,
    DEFAULT_KEPT_WAVELETS = 64
};
static const double DEFAULT_MEMORY = 2e9, DEFAULT_WEIGHT = 0.5;

static const struct {
    const char *name;
    int iterations, members;
} METHODS[] = {
    [ARN_MATCH_DEFAULT] = {"default", 0, 0}, [ARN_MATCH_LBFGS] = {"lbfgs", 200, 1},
    [ARN_MATCH_LM] = {"lm", 30, 1},          [ARN_MATCH_ESMDA] = {"esmda", 8, 100},
    [ARN_MATCH_RML] = {"rml", 100, 20},
};

const char *arn_match_method_name(arn_match_method method)
{
    return (unsigned)method < ARN_COUNT_OF(METHODS) ? METHODS[method].name : NULL;
}

const char *arn_sensitivity_method_name(arn_sensitivity_method method)
{
    static const char *const NAMES[] = {"auto", "adjoint", "forward", "differences"};
    return (unsigned)method < ARN_COUNT_OF(NAMES) ? NAMES[method] : NULL;
}

typedef struct reading {
    arn_settings settings;
    arn_yaml *section;
    const arn_deck_text *text;
    arn_match_options options;
    arn_match_config *config;
} reading;

static arn_yaml *take(reading *in, const char *key)
{
    return arn_settings_take(&in->settings, in->section, key);
}

static arn_yaml *enter(reading *in, const char *key)
{
    return in->section = arn_settings_section(&in->settings, in->settings.root, key);
}

/* Each of these puts an option, unless it is zero, over the key. */

static void read_positive(reading *in, const char *key, double option, double *value)
{
    arn_setting_number(&in->settings, take(in, key), DBL_MIN, INFINITY, value);
    if (option != 0)
        *value = option;
}

static void read_count(reading *in, const char *key, int least, int most, int option, int *value)
{
    arn_setting_whole(&in->settings, take(in, key), least, most, value);
    if (option != 0)
        *value = option;
}

static int read_choice(reading *in, const char *key, const char *choices, int option)
{
    int choice = 0;
    arn_setting_choice(&in->settings, take(in, key), choices, &choice);
    return option != 0 ? option : choice;
}

static arn_status check_options(arn_context *context, const arn_match_options *given,
                                arn_match_options *options, arn_run_options *run)
{
    *options = ARN_MATCH_OPTIONS_INIT;
    if (given && given->size < sizeof given->size)
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "the match options have no size; expected them to start from "
                        "ARN_MATCH_OPTIONS_INIT");
    arn_copy_sized(options, given);
    ARN_TRY(arn_copy_run_options(context, options->run, run));

    const double numbers[] = {options->max_iterations,
                              options->target_misfit,
                              options->prior_deviation,
                              options->prior_range[0],
                              options->prior_range[1],
                              options->prior_range[2],
                              options->setting_count,
                              options->sensitivity_tolerance,
                              options->members,
                              options->seed,
                              run->threads};
    for (int k = 0; k < ARN_COUNT_OF(numbers); k++)
        if (!(numbers[k] >= 0 && isfinite(numbers[k])))
            return ARN_FAIL(context, ARN_BAD_INPUT,
                            "a match option is %g; expected a positive number", numbers[k]);
    if (!arn_match_method_name(options->method) ||
        !arn_sensitivity_method_name(options->sensitivity_method))
        return ARN_FAIL(context, ARN_BAD_INPUT, "a method in the match options is unknown");
    if (options->prior_deviation > ARN_LARGEST_DEVIATION)
        return ARN_FAIL(context, ARN_BAD_INPUT, "the prior's deviation is %g; expected at most %g",
                        options->prior_deviation, ARN_LARGEST_DEVIATION);
    if (options->members > MOST_MEMBERS)
        return ARN_FAIL(context, ARN_BAD_INPUT, "%d members were asked for; expected at most %d",
                        options->members, MOST_MEMBERS);
    if (options->sensitivity_tolerance >= 1)
        return ARN_FAIL(context, ARN_BAD_INPUT, "the tolerance is %g; expected one under 1",
                        options->sensitivity_tolerance);
    return ARN_OK;
}

static void unfold_short_sections(arn_settings *settings)
{
    static const char *const MAIN_KEYS[][2] = {{"observations", "file"},
                                               {"wavelets", "kind"},
                                               {"localisation", "kind"},
                                               {"sensitivity", "method"},
                                               {"parameters", NULL}};
    for (int k = 0; k < ARN_COUNT_OF(MAIN_KEYS); k++)
        arn_settings_unfold(settings, settings->root, MAIN_KEYS[k][0], MAIN_KEYS[k][1]);
}

static void read_top(reading *in)
{
    const arn_match_options *options = &in->options;
    arn_match_config *config = in->config;
    in->section = in->settings.root;
    const int chosen = read_choice(in, "method", "lbfgs lm esmda rml", 0);
    config->method =
        options->method ? options->method : (arn_match_method)(ARN_MATCH_LBFGS + chosen);
    config->max_iterations = METHODS[config->method].iterations;
    read_count(in, "max_iterations", 1, INT_MAX, options->max_iterations, &config->max_iterations);
    config->max_iterations = (int)fmin(config->max_iterations, MOST_ITERATIONS);
    read_positive(in, "target_misfit", options->target_misfit, &config->target_misfit);
    read_count(in, "seed", 0, INT_MAX, options->seed, &config->seed);
    if (options->has_seed)
        config->seed = options->seed;
    read_count(in, "threads", 1, ARN_MAX_THREADS, config->run.threads, &config->run.threads);
    config->memory = DEFAULT_MEMORY;
    arn_setting_bytes(&in->settings, take(in, "memory"), &config->memory);
    if (options->memory > 0)
        config->memory = (double)options->memory;
}

static void read_simulation(reading *in)
{
    arn_run_options *run = &in->config->run;
    enter(in, "simulation");
    read_positive(in, "max_step", run->max_step_days, &run->max_step_days);
    read_positive(in, "time_tolerance", run->time_tolerance, &run->time_tolerance);
    read_positive(in, "cell_tolerance", run->cell_tolerance, &run->cell_tolerance);
    read_positive(in, "mass_tolerance", run->mass_tolerance, &run->mass_tolerance);
    run->linear_method = read_choice(in, "linear_solver", "gmres bicgstab", run->linear_method);
    run->pressure_solver = read_choice(in, "pressure_solver", "auto amg smg", run->pressure_solver);
}

static void read_methods(reading *in)
{
    arn_match_config *config = in->config;
    const bool has_wavelets = enter(in, "wavelets") != &in->settings.absent;
    int kind = has_wavelets ? ARN_DAUBECHIES : ARN_NO_WAVELETS;
    arn_setting_choice(&in->settings, take(in, "kind"), "none haar daubechies", &kind);
    config->wavelets.kind = kind;
    config->wavelets.of_parameters = read_choice(in, "side", "parameters data", 0) == 0;
    config->wavelets.keep = DEFAULT_KEPT_WAVELETS;
    read_count(in, "keep", 1, INT_MAX, 0, &config->wavelets.keep);

    enter(in, "localisation");
    config->localisation.kind = read_choice(in, "kind", "distance correlation none", 0);
    read_positive(in, "radius", 0, &config->localisation.radius);

    enter(in, "sensitivity");
    config->sensitivity.method = read_choice(in, "method", "auto adjoint forward differences",
                                             in->options.sensitivity_method);
    arn_setting_number(&in->settings, take(in, "tolerance"), DBL_MIN, 0.5,
                       &config->sensitivity.tolerance);
    if (in->options.sensitivity_tolerance > 0)
        config->sensitivity.tolerance = in->options.sensitivity_tolerance;
}

static arn_status read_ensemble(reading *in)
{
    arn_match_config *config = in->config;
    const char *pattern = in->options.ensemble_files;
    enter(in, "ensemble");
    arn_yaml *files = take(in, "files");
    arn_yaml given = {ARN_YAML_TEXT, "files", pattern, .origin = "--ensemble"};
    arn_realizations *realizations = &config->ensemble.realizations;
    ARN_TRY(arn_list_realizations(&in->settings, pattern ? &given : files, in->text, realizations));

    int *size = &config->ensemble.size;
    *size = realizations->count > 0 ? realizations->count : METHODS[config->method].members;
    read_count(in, "size", 1, MOST_MEMBERS, in->options.members, size);
    const arn_yaml flag = {.origin = "--members"};
    const arn_yaml *source = in->options.members ? &flag
                             : take(in, "size")  ? take(in, "size")
                             : pattern           ? &given
                                                 : files;
    config->ensemble.is_wanted = source != NULL;
    if (!arn_makes_ensemble(config))
        *size = 1;
    else if (realizations->count > 0 && *size > realizations->count)
        arn_settings_refuse(&in->settings, source,
                            "%d members are asked for, but there are only %d realizations", *size,
                            realizations->count);
    else if (config->method == ARN_MATCH_ESMDA && *size < 2)
        arn_settings_refuse(&in->settings, source, "esmda has one member; expected two or more");

    config->ensemble.weight = DEFAULT_WEIGHT;
    arn_setting_number(&in->settings, take(in, "weight"), 0, 1, &config->ensemble.weight);
    read_count(in, "side_by_side", 1, ARN_MAX_THREADS, 0, &config->ensemble.side_by_side);
    config->ensemble.writes_decks = true;
    arn_setting_switch(&in->settings, take(in, "write_decks"), &config->ensemble.writes_decks);
    return ARN_OK;
}

static void override_prior(const arn_match_options *options, const arn_parameters *parameters)
{
    for (int b = 0; b < parameters->block_count; b++) {
        arn_parameter_block *block = &parameters->blocks[b];
        if (block->kinds[0] >= ARN_CHANGE_POROSITY)
            continue;
        if (options->prior_deviation > 0)
            block->deviation = options->prior_deviation;
        for (int axis = 0; axis < 3; axis++)
            if (options->prior_range[axis] > 0)
                block->correlation.range[axis] =
                    fmin(options->prior_range[axis], ARN_LONGEST_RANGE);
    }
}

arn_status arn_read_config(arn_arena *arena, const arn_deck_text *text,
                           const arn_match_options *options, arn_match_config *config)
{
    *config = (arn_match_config){0};
    reading in = {.text = text, .config = config};
    ARN_TRY(check_options(arena->context, options, &in.options, &config->run));
    config->path = in.options.config;
    ARN_TRY(arn_settings_open(arena, config->path, in.options.setting_count, in.options.settings,
                              &in.settings));
    unfold_short_sections(&in.settings);
    read_top(&in);
    read_simulation(&in);
    read_methods(&in);
    ARN_TRY(read_ensemble(&in));
    ARN_TRY(arn_read_observation_rules(&in.settings, enter(&in, "observations"), text->model,
                                       &config->observations));
    if (in.options.observations_path)
        config->observations.path = in.options.observations_path;
    ARN_TRY(arn_read_parameters(&in.settings, enter(&in, "parameters"), text->model,
                                &config->parameters));
    override_prior(&in.options, &config->parameters);
    return arn_settings_finish(&in.settings);
}
