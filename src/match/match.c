/* arn_match(): runs the members as they start, matches them by a method, and runs them on. */
#include "core/timer.h"
#include "io/claim.h"
#include "match/ensemble.h"
#include "match/methods/dense.h"
#include "match/methods/descent.h"
#include "match/methods/endings.h"
#include "match/methods/esmda.h"
#include "match/methods/marquardt.h"
#include "match/results/results.h"

#include <string.h>

static const double SAVE_SECONDS = 10; /* so that an interrupted match leaves its best deck */
static const double DEFAULT_TOLERANCE = 1e-3;
static const double POOR_FIT = 2, POOR_ENSEMBLE_FIT = 4; /* times the target */

typedef struct matcher {
    arn_study study;
    arn_prior prior;
    arn_problem problem;
    arn_results results;
    arn_match_result result;
    double saved_at;
} matcher;

/* ---- Results ---- */

static arn_status write_with(matcher *m, arn_results_writer *writer)
{
    const double start = arn_seconds();
    arn_arena scratch = {.context = m->study.arena.context};
    const arn_status status = writer(&scratch, &m->results);
    arn_arena_release(&scratch);
    m->saved_at = arn_seconds();
    m->study.output_seconds += m->saved_at - start;
    return status;
}

static arn_status record(matcher *m, bool is_running, arn_status status)
{
    arn_arena scratch = {.context = m->study.arena.context};
    const arn_status written =
        arn_write_match_record(&scratch, &m->results, is_running, status, &m->result);
    arn_arena_release(&scratch);
    return written;
}

static arn_status save_fit(matcher *m)
{
    ARN_TRY(write_with(m, arn_write_matched_deck));
    return write_with(m, arn_write_misfits);
}

static arn_status keep_up(void *user)
{
    matcher *m = user;
    if (arn_latest_iteration(&m->problem) < 1 || arn_seconds() - m->saved_at < SAVE_SECONDS)
        return ARN_OK;
    ARN_TRY(save_fit(m));
    return record(m, true, ARN_OK);
}

/* ---- Methods ---- */

static arn_status match_by_lm(matcher *m)
{
    arn_arena *arena = &m->study.arena;
    const arn_match_config *config = &m->study.config;
    const arn_wavelet_kind kind = config->wavelets.kind;
    arn_marquardt_plan plan = {arn_whole_basis(m->problem.data_count),
                               arn_whole_basis(m->prior.noise_size), ARN_ADJOINT};
    if (kind != ARN_NO_WAVELETS)
        ARN_TRY(config->wavelets.of_parameters
                    ? arn_basis_of_noise(arena, &m->prior, kind, config->wavelets.keep, &plan.noise)
                    : arn_basis_of_data(arena, m->study.observations, kind, config->wavelets.keep,
                                        &plan.data));
    ARN_TRY(arn_study_check_room(&m->study, 2.0 * plan.data.count * plan.noise.count,
                                 "add a section 'wavelets' to the settings, or keep fewer"));
    plan.direction = arn_study_direction(&m->study, plan.data.count, plan.noise.count);
    arn_log(arena->context, ARN_LOG_INFO, "The sensitivity matrix is %d x %d, by the %s method",
            plan.data.count, plan.noise.count,
            plan.direction == ARN_ADJOINT ? "adjoint" : "forward");
    return arn_marquardt(&m->problem, &plan);
}

static arn_status match_by_esmda(matcher *m)
{
    const arn_match_config *config = &m->study.config;
    arn_localisation localisation;
    ARN_TRY(arn_localisation_create(&m->study.arena, config->localisation.kind,
                                    config->localisation.radius, &config->parameters,
                                    m->study.observations, &localisation));
    m->results.localisation_radius = localisation.radius;
    return arn_esmda(&m->problem, &localisation);
}

static arn_status match_and_forecast(matcher *m)
{
    const arn_match_method method = m->study.config.method;
    if (method == ARN_MATCH_ESMDA)
        return match_by_esmda(m);
    const arn_status status = method == ARN_MATCH_LM ? match_by_lm(m) : arn_descend(&m->problem);
    if (status == ARN_STOPPED && !m->problem.is_ensemble && arn_latest_iteration(&m->problem) > 0) {
        m->problem.members[0].ending = ARN_ASKED_TO_STOP;
        ARN_TRY(save_fit(m));
    }
    ARN_TRY(status);
    if (!m->problem.is_ensemble) {
        arn_log(m->study.arena.context, ARN_LOG_INFO, "Stopped because %s.",
                arn_describe_ending(m->problem.members[0].ending));
        ARN_TRY(save_fit(m));
    }
    return arn_run_members(&m->problem, (arn_round){1, true, {0.99, 1}});
}

/* ---- The whole match ---- */

static void describe(const matcher *m)
{
    const arn_study *study = &m->study;
    const arn_parameters *parameters = &study->config.parameters;
    arn_context *context = study->arena.context;
    arn_log(context, ARN_LOG_INFO, "Matching %d parameters to %d observations by %s",
            parameters->count, m->problem.data_count, arn_match_method_name(study->config.method));
    if (m->problem.is_ensemble)
        arn_log(context, ARN_LOG_INFO, "  %d members, %d at a time", m->problem.member_count,
                study->crew.size);
    if (!study->is_split && study->remote_count + 1 < arn_context_rank_count(context))
        arn_log(context, ARN_LOG_WARNING,
                "ranks take a member each, so only %d of the %d have work", study->remote_count + 1,
                arn_context_rank_count(context));
    for (int b = 0; b < parameters->block_count; b++) {
        const arn_parameter_block *block = &parameters->blocks[b];
        const double *range = block->correlation.range;
        if (block->is_field)
            arn_log(context, ARN_LOG_INFO,
                    "  %s per cell: prior deviation %.2f, range %.1f x %.1f x %.1f cells%s",
                    block->name, block->deviation, range[0], range[1], range[2],
                    m->prior.parts[b].is_sampled ? ", and the realizations" : "");
        else
            arn_log(context, ARN_LOG_INFO, "  %s per %s (%d): prior deviation %.3g", block->name,
                    block->per, block->count, block->deviation);
    }
}

static void warn_of_idle_settings(const matcher *m)
{
    const arn_match_config *config = &m->study.config;
    arn_context *context = m->study.arena.context;
    if (config->ensemble.is_wanted && !m->problem.is_ensemble)
        arn_log(
            context, ARN_LOG_WARNING, "%s gives one model%s; for an ensemble, choose esmda or rml",
            arn_match_method_name(config->method),
            m->prior.sample_count > 0 ? ", and takes only its prior from the realizations" : "");
    if (config->wavelets.kind != ARN_NO_WAVELETS && config->method != ARN_MATCH_LM)
        arn_log(context, ARN_LOG_WARNING, "only lm uses wavelets");
}

static arn_status run_prior(matcher *m)
{
    arn_problem *problem = &m->problem;
    const bool is_esmda = m->study.config.method == ARN_MATCH_ESMDA;
    const double share = is_esmda ? 1.0 / (problem->max_iterations + 1) : 0.01;
    ARN_TRY(arn_run_members(problem, (arn_round){0, true, {0, share}}));
    for (arn_member *member = problem->members; member < problem->members + problem->member_count;
         member++)
        memcpy(member->first_residual, member->residual, problem->data_count * sizeof(double));
    m->results.prior_forecast = arn_forecast_spread(problem->arena, problem);
    return arn_arena_status(problem->arena);
}

static void warn_of_doubts(const matcher *m)
{
    const double target = arn_target_misfit(&m->problem);
    if (!m->problem.is_ensemble)
        arn_simulator_log_warnings(m->study.runners[0].simulator);
    if (m->result.final_misfit > (m->problem.is_ensemble ? POOR_ENSEMBLE_FIT : POOR_FIT) * target)
        arn_log(m->study.arena.context, ARN_LOG_WARNING,
                "the model does not fit: its misfit is %.4g against a target of %g; fit.csv shows "
                "which observations it misses",
                m->result.final_misfit, target);
}

static arn_status carry_out(matcher *m)
{
    describe(m);
    warn_of_idle_settings(m);
    ARN_TRY(run_prior(m));
    ARN_TRY(match_and_forecast(m));
    if (m->problem.is_ensemble)
        ARN_TRY(write_with(m, arn_write_matched_deck));
    ARN_TRY(write_with(m, arn_write_misfits));
    ARN_TRY(write_with(m, arn_write_forecast));
    ARN_TRY(write_with(m, arn_write_parameters));
    return write_with(m, arn_write_members);
}

static arn_status prepare(matcher *m)
{
    arn_study *study = &m->study;
    const arn_match_config *config = &study->config;
    arn_context *context = study->arena.context;
    const bool is_dense = config->method == ARN_MATCH_LM || config->method == ARN_MATCH_ESMDA;
    if (is_dense)
        ARN_TRY(arn_dense_check(context));
    ARN_TRY(arn_study_protect_inputs(study, ARN_MATCH_FILES));
    return arn_forecast_plan_create(&study->arena, study->observations, &study->plan);
}

static arn_status set_up(matcher *m)
{
    arn_study *study = &m->study;
    const arn_match_config *config = &study->config;
    ARN_TRY(arn_study_prior(study, &m->prior));
    m->problem = (arn_problem){
        .arena = &study->arena,
        .prior = &m->prior,
        .data_count = study->observations->count,
        .forecast_size = arn_forecast_size(&study->plan),
        .crew = &study->crew,
        .forwards = study->forwards,
        .is_ensemble = arn_makes_ensemble(config),
        .seed = config->seed,
        .max_iterations = config->max_iterations,
        .target_misfit = config->target_misfit,
        .tolerance =
            config->sensitivity.tolerance > 0 ? config->sensitivity.tolerance : DEFAULT_TOLERANCE,
        .keep_up = keep_up,
        .user = m,
    };
    m->results = (arn_results){.study = study, .problem = &m->problem};
    m->saved_at = arn_seconds();
    return arn_place_members(study, &m->problem);
}

/* A finished match keeps only its result, so that resuming it does nothing. */
typedef struct kept_result {
    double initial_misfit, final_misfit, iterations, simulations, members, dropped_members;
} kept_result;

static arn_status run(matcher *m)
{
    arn_study *study = &m->study;
    arn_context *context = study->arena.context;
    arn_journal *journal = &m->problem.journal;
    const uint64_t fingerprint = arn_match_fingerprint(study, &m->problem);
    ARN_TRY(arn_claim_folder(&study->arena, study->folder));
    ARN_TRY(arn_journal_open(&study->arena, study->folder, fingerprint, study->config.run.resume,
                             journal));
    kept_result kept = {0};
    const arn_journal_record finished = {
        "result", .parts = {{(double *)&kept, sizeof kept / sizeof(double)}}};
    if (arn_journal_recall(journal, context, &finished)) {
        arn_log(context, ARN_LOG_INFO, "%s: the match is complete already", study->folder);
        m->result =
            (arn_match_result){sizeof m->result,         kept.initial_misfit,   kept.final_misfit,
                               (int)kept.iterations,     (int)kept.simulations, (int)kept.members,
                               (int)kept.dropped_members};
        return ARN_OK;
    }

    ARN_TRY(arn_keep_earlier_results(&study->arena, study->folder,
                                     "*.csv matched members forecast grid"));
    ARN_TRY(record(m, true, ARN_OK));
    const arn_status status = carry_out(m);
    ARN_TRY(record(m, false, status));
    ARN_TRY(arn_conclude_claim(context, study->folder, status));
    warn_of_doubts(m);
    kept =
        (kept_result){m->result.initial_misfit, m->result.final_misfit, m->result.iterations,
                      m->result.simulations,    m->result.members,      m->result.dropped_members};
    ARN_TRY(arn_journal_open(&study->arena, study->folder, fingerprint, false, journal));
    return arn_journal_note(journal, context, &finished);
}

static arn_status lead_or_serve(matcher *m)
{
    arn_context *context = m->study.arena.context;
    arn_status status = ARN_OK;
    if (arn_context_rank(context) == 0) {
        status = set_up(m);
        if (status == ARN_OK)
            status = run(m);
        arn_study_dismiss(&m->study);
    } else {
        arn_study_serve(&m->study);
    }
    arn_ranks_spread(context->ranks, &m->result, sizeof m->result);
    return status;
}

arn_status arn_match(arn_context *context, const arn_model *model,
                     const arn_observations *observations, const arn_match_options *options,
                     const char *folder, arn_match_result *result)
{
    matcher m = {.result = ARN_MATCH_RESULT_INIT};
    arn_status status =
        arn_study_open(&m.study, context, "match", model, observations, options, folder);
    status = arn_context_agree(context, status == ARN_OK ? prepare(&m) : status);
    if (status == ARN_OK)
        status = arn_study_hire(&m.study, m.study.config.ensemble.size);
    if (status == ARN_OK)
        status = arn_context_agree(context, lead_or_serve(&m));
    if (m.result.members > 0)
        arn_copy_sized(result, &m.result);
    arn_study_close(&m.study);
    return status;
}
