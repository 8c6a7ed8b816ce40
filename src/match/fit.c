/* arn_fit: one runner of a study, for the caller to drive. */
#include "arenite/fit.h"

#include "arenite/ranks.h"
#include "io/folder.h"
#include "match/ensemble.h"
#include "match/results/results.h"

#include <math.h>
#include <string.h>

/* Tighter than a match's own, since the caller's line search may test the slope. */
static const double DEFAULT_TOLERANCE = 1e-6;

struct arn_fit {
    arn_arena arena; /* owns this struct */
    arn_arena texts; /* of the last description */
    arn_study study;
    arn_prior prior;
    double *residual, *work;
    const double *parameters; /* during a call */
    double *gradient;
};

static arn_status set_up(arn_fit *fit, const arn_model *model, const arn_match_options *options,
                         const char *scratch)
{
    arn_context *context = fit->arena.context;
    arn_study *study = &fit->study;
    if (arn_context_rank_count(context) > 1)
        return ARN_FAIL(context, ARN_UNAVAILABLE, "a fit needs a context that has joined no ranks");
    const char *folder = arn_arena_print(&fit->arena, "%s", scratch ? scratch : "");
    ARN_TRY(arn_arena_status(&fit->arena));
    ARN_TRY(arn_study_open(study, context, "a fit", model, NULL, options, folder));
    ARN_TRY(arn_study_hire(study, 1));
    ARN_TRY(arn_study_prior(study, &fit->prior));
    fit->residual = ARN_NEW(&fit->arena, double, study->observations->count);
    fit->work = ARN_NEW(&fit->arena, double, fit->prior.work_size);
    return arn_arena_status(&fit->arena);
}

arn_status arn_fit_create(arn_context *context, const arn_model *model,
                          const arn_match_options *options, const char *scratch, arn_fit **fit)
{
    arn_arena arena = {.context = context};
    *fit = ARN_NEW(&arena, arn_fit, 1);
    ARN_TRY(arn_arena_status(&arena));
    **fit = (arn_fit){arena, .texts.context = context};
    const arn_status status = set_up(*fit, model, options, scratch);
    if (status != ARN_OK) {
        arn_fit_destroy(*fit);
        *fit = NULL;
    }
    return status;
}

void arn_fit_destroy(arn_fit *fit)
{
    if (!fit)
        return;
    arn_study_close(&fit->study);
    arn_arena_release(&fit->texts);
    arn_arena_release(&fit->arena);
}

/* ---- Descriptions ---- */

int arn_fit_parameter_count(const arn_fit *fit)
{
    return fit->prior.size;
}

int arn_fit_observation_count(const arn_fit *fit)
{
    return fit->study.observations->count;
}

int arn_fit_noise_count(const arn_fit *fit)
{
    return fit->prior.noise_size;
}

static arn_status begin_description(arn_fit *fit, int index, int count)
{
    arn_arena_release(&fit->texts);
    if (index < 0 || index >= count)
        return ARN_FAIL(fit->arena.context, ARN_BAD_INPUT, "the index is %d; expected 0 to %d",
                        index, count - 1);
    return ARN_OK;
}

arn_status arn_fit_describe_parameter(arn_fit *fit, int index, arn_fit_parameter *parameter)
{
    const arn_parameters *all = &fit->study.config.parameters;
    ARN_TRY(begin_description(fit, index, all->count));
    const arn_parameter_block *block = all->blocks;
    while (index >= block->first + block->count)
        block++;
    const arn_fit_parameter own = {
        .size = sizeof own,
        .kind = block->name,
        .subject = arn_parameter_subject(&fit->texts, all->model, block, index - block->first),
        .low = all->bounds[index].low,
        .high = all->bounds[index].high,
        .deviation = block->deviation,
        .is_shift = arn_block_shifts(block),
    };
    arn_copy_sized(parameter, &own);
    return arn_arena_status(&fit->texts);
}

arn_status arn_fit_describe_observation(arn_fit *fit, int index, arn_fit_observation *observation)
{
    const arn_observations *all = fit->study.observations;
    ARN_TRY(begin_description(fit, index, all->count));
    const arn_observation *item = &all->items[index];
    const double unit = arn_observation_unit(all->model, item);
    const arn_fit_observation own = {sizeof own,
                                     arn_observation_name(&fit->texts, all->model, item),
                                     item->time / ARN_DAY, item->value / unit, item->error / unit};
    arn_copy_sized(observation, &own);
    return arn_arena_status(&fit->texts);
}

/* ---- The misfit ---- */

static arn_status take_parameters(arn_fit *fit, const double *parameters)
{
    fit->parameters = parameters;
    for (int k = 0; k < fit->prior.size; k++)
        if (!isfinite(parameters[k]))
            return ARN_FAIL(fit->arena.context, ARN_BAD_INPUT,
                            "parameter %d is %g; expected a finite number", k, parameters[k]);
    return ARN_OK;
}

/* The gradient of |r|^2 / n is S' (2 r / n). */
static void give_weights(void *user, int column, double *data)
{
    const arn_fit *fit = user;
    const int count = arn_fit_observation_count(fit);
    (void)column;
    for (int k = 0; k < count; k++)
        data[k] = 2 * fit->residual[k] / count;
}

static void take_gradient(void *user, int column, double *by_parameters)
{
    const arn_fit *fit = user;
    (void)column;
    memcpy(fit->gradient, by_parameters, fit->prior.size * sizeof(double));
}

arn_status arn_fit_evaluate(arn_fit *fit, const double *parameters, double *misfit,
                            double *residuals, double *gradient)
{
    const arn_forward *forward = fit->study.forwards;
    const int count = arn_fit_observation_count(fit);
    ARN_TRY(take_parameters(fit, parameters));
    ARN_TRY(forward->run(
        forward->self, &(arn_model_run){parameters, NULL, gradient != NULL, fit->residual, NULL}));
    *misfit = arn_mean_square(count, fit->residual);
    if (residuals)
        memcpy(residuals, fit->residual, count * sizeof(double));
    if (!gradient)
        return ARN_OK;

    const double asked = fit->study.config.sensitivity.tolerance;
    fit->gradient = gradient;
    return forward->sweep(forward->self, ARN_ADJOINT,
                          &(arn_columns){1, asked > 0 ? asked : DEFAULT_TOLERANCE, fit,
                                         give_weights, take_gradient, NULL});
}

void arn_fit_apply_prior(arn_fit *fit, const double *noise, double *parameters)
{
    arn_prior_apply(&fit->prior, fit->work, noise, parameters);
}

void arn_fit_apply_prior_transposed(arn_fit *fit, const double *by_parameters, double *by_noise)
{
    arn_prior_apply_transposed(&fit->prior, fit->work, by_parameters, by_noise);
}

static arn_status fill_with_deck(void *user, const char *folder)
{
    const arn_fit *fit = user;
    return arn_write_changed_deck(&fit->study, fit->parameters, NULL, folder);
}

arn_status arn_fit_write_deck(arn_fit *fit, const double *parameters, const char *folder)
{
    ARN_TRY(take_parameters(fit, parameters));
    return arn_fill_new_folder(fit->arena.context, folder, fill_with_deck, fit);
}
