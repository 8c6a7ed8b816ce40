/* The commands that start from a deck. */
#include "job.h"

#include <string.h>

static arn_status check(const job *work, arn_model **model)
{
    arn_model_describe(work->context, *model);
    return ARN_OK;
}

static arn_status run(const job *work, arn_model **model)
{
    const arguments *asked = work->asked;
    const arn_status status =
        arn_run_and_destroy(work->context, *model, &asked->run, asked->output);
    *model = NULL;
    if (status == ARN_OK)
        console_say(work->screen, "Simulated %s in %.2f s. The results are in %s", asked->input,
                    console_seconds(work->screen), asked->output);
    if (status == ARN_STOPPED)
        console_say(work->screen, "The results so far are in %s. Add --resume to go on.",
                    asked->output);
    return status;
}

static void report_match(const job *work, const arn_match_result *result)
{
    const arguments *asked = work->asked;
    const char *slash = strrchr(asked->input, '/');
    console_say(work->screen, "Matched in %.1f s, with %d iterations and %d simulations.",
                console_seconds(work->screen), result->iterations, result->simulations);
    if (result->members + result->dropped_members > 1)
        console_say(work->screen, "%d members are kept and %d dropped. Misfits are their median.",
                    result->members, result->dropped_members);
    console_say(work->screen, "Misfit before: %.2f", result->initial_misfit);
    console_say(work->screen, "Misfit after:  %.2f (the noise level is 1)", result->final_misfit);
    console_say(work->screen, "Matched deck:        %s/matched/%s", asked->output,
                slash ? slash + 1 : asked->input);
    console_say(work->screen, "Misfit by iteration: %s/misfit.csv", asked->output);
    console_say(work->screen, "Forecast:            %s/forecast.csv%s", asked->output,
                result->members > 1 ? " (P10 is the low value)" : "");
}

static arn_status match(const job *work, arn_model **model)
{
    const arguments *asked = work->asked;
    arn_match_result result = ARN_MATCH_RESULT_INIT;
    const arn_status status =
        arn_match(work->context, *model, NULL, &asked->match, asked->output, &result);
    if (status == ARN_OK)
        report_match(work, &result);
    if (status == ARN_STOPPED)
        console_say(work->screen, "The work so far is kept in %s. Add --resume to go on.",
                    asked->output);
    return status;
}

static arn_status differentiate(const job *work, arn_model **model)
{
    const arguments *asked = work->asked;
    const arn_status status =
        arn_sensitivities(work->context, *model, NULL, &asked->match, asked->output);
    if (status == ARN_OK)
        console_say(work->screen, "Done in %.2f s. The matrix is %s/sensitivity.npy",
                    console_seconds(work->screen), asked->output);
    return status;
}

/* An action that takes the model over leaves NULL in its place. */
static arn_status with_model(const job *work, arn_status (*action)(const job *, arn_model **))
{
    arn_model *model = NULL;
    arn_status status = arn_model_read(work->context, work->asked->input, &model);
    if (is_for_all_ranks(work->asked->command))
        status = arn_context_agree(work->context, status);
    if (status == ARN_OK) {
        stop_on_signals(work->context);
        status = action(work, &model);
        stop_on_signals(NULL);
    }
    arn_model_destroy(model);
    return status;
}

arn_status check_deck(job *work)
{
    return with_model(work, check);
}

arn_status run_deck(job *work)
{
    return with_model(work, run);
}

arn_status match_deck(job *work)
{
    return with_model(work, match);
}

arn_status differentiate_deck(job *work)
{
    return with_model(work, differentiate);
}
