#include "match/ensemble.h"

#include "core/hash.h"
#include "match/parameters/random.h"

#include <string.h>

arn_status arn_study_prior(arn_study *study, arn_prior *prior)
{
    arn_match_config *config = &study->config;
    arn_realizations *list = &config->ensemble.realizations;
    ARN_TRY(arn_load_realizations(&study->arena, study->text, &config->parameters, list));
    double **samples = ARN_NEW(&study->arena, double *, list->count);
    ARN_TRY(arn_arena_status(&study->arena));
    int count = 0;
    for (int k = 0; k < list->count; k++) {
        if (list->x[k])
            samples[count++] = list->x[k];
        else if (k >= config->ensemble.size || !arn_makes_ensemble(config))
            arn_log(study->arena.context, ARN_LOG_WARNING, "%s is left out of the prior: %s",
                    list->items[k].name, list->failure[k]);
    }
    if (count == 0 && list->count > 0)
        return ARN_FAIL(study->arena.context, ARN_BAD_INPUT,
                        "%s\nNone of the %d realizations can be read.", list->failure[0],
                        list->count);
    return arn_prior_create(&study->arena, &config->parameters, count, samples,
                            config->ensemble.weight, prior);
}

/* What the realizations do not differ in is drawn, so that it too has a spread. */
static void take_realization(const arn_prior *prior, const arn_realizations *list, int number,
                             arn_member *member)
{
    for (int b = 0; b < prior->parameters->block_count; b++) {
        const arn_parameter_block *block = &prior->parameters->blocks[b];
        const bool is_drawn = !prior->parts[b].is_sampled && (list->count > 1 || !block->is_field);
        for (int k = block->first; k < block->first + block->count; k++)
            member->start[k] = list->x[number][k] + (is_drawn ? member->start[k] : 0);
    }
    member->remainder = list->remainder[number];
}

arn_status arn_place_members(const arn_study *study, arn_problem *problem)
{
    const arn_prior *prior = problem->prior;
    const arn_realizations *list = &study->config.ensemble.realizations;
    double *noise = ARN_NEW(problem->arena, double, prior->noise_size);
    double *work = ARN_NEW(problem->arena, double, prior->work_size);
    ARN_TRY(arn_problem_add_members(problem, study->config.ensemble.size));
    problem->members[0].name = study->model->path;
    for (int m = 0; problem->is_ensemble && m < problem->member_count; m++) {
        arn_member *member = &problem->members[m];
        member->name = list->count > 0 ? list->items[m].name : "drawn from the prior";
        arn_draw_normal((arn_draw){problem->seed, m, 0}, prior->size, noise);
        arn_prior_apply(prior, work, noise, member->start);
        if (list->count > 0 && list->x[m])
            take_realization(prior, list, m, member);
        else if (list->count > 0)
            ARN_TRY(arn_drop_member(problem, member, list->failure[m]));
        memcpy(member->x, member->start, prior->size * sizeof(double));
    }
    arn_arena_free(problem->arena, noise);
    arn_arena_free(problem->arena, work);
    return ARN_OK;
}

#define HASH_NUMBERS(hash, ...) \
    arn_hash(hash, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))

static uint64_t hash_prior(uint64_t hash, const arn_prior *prior)
{
    const arn_parameters *parameters = prior->parameters;
    for (int b = 0; b < parameters->block_count; b++) {
        const arn_parameter_block *block = &parameters->blocks[b];
        hash = arn_hash(hash, &block->correlation, sizeof block->correlation);
        hash = HASH_NUMBERS(hash, prior->parts[b].deviation);
    }
    return arn_hash(hash, prior->departures,
                    (size_t)prior->sample_count * prior->size * sizeof(double));
}

uint64_t arn_match_fingerprint(const arn_study *study, const arn_problem *problem)
{
    const arn_match_config *config = &study->config;
    uint64_t hash = hash_prior(arn_study_fingerprint(study), problem->prior);
    hash =
        HASH_NUMBERS(hash, config->method, config->max_iterations, config->seed,
                     config->target_misfit, config->wavelets.kind, config->wavelets.of_parameters,
                     config->wavelets.keep, config->localisation.kind, config->localisation.radius,
                     config->sensitivity.method, problem->tolerance);
    const size_t remainder_bytes = arn_cell_change_count(study->model) * sizeof(float);
    for (int m = 0; m < problem->member_count; m++) {
        const arn_member *member = &problem->members[m];
        hash = arn_hash(hash, member->start, problem->prior->size * sizeof(double));
        hash = arn_hash(hash, member->remainder, member->remainder ? remainder_bytes : 0);
    }
    return hash;
}
