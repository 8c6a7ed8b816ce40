/* The commands that run a case file: seismic shots, and flows. */
#include "job.h"

typedef arn_status case_runner(arn_context *context, const char *path,
                               const arn_case_options *options, const char *folder);

static arn_status run_case(job *work, case_runner *run, const char *deed)
{
    const arguments *asked = work->asked;
    const arn_case_options options = {.size = sizeof options,
                                      .threads = asked->threads,
                                      .device = asked->run.device,
                                      .device_index = asked->run.device_index,
                                      .setting_count = asked->settings.count,
                                      .settings = asked->settings.items,
                                      .checkpoint_seconds = asked->run.checkpoint_seconds,
                                      .resume = asked->run.resume};
    stop_on_signals(work->context);
    const arn_status status = run(work->context, asked->input, &options, asked->output);
    stop_on_signals(NULL);
    if (status == ARN_OK)
        console_say(work->screen, "%s %s in %.2f s. The results are in %s", deed, asked->input,
                    console_seconds(work->screen), asked->output);
    if (status == ARN_STOPPED)
        console_say(work->screen, "The work so far is kept in %s. Add --resume to go on.",
                    asked->output);
    return status;
}

arn_status model_shots(job *work)
{
    return run_case(work, arn_wave, "Modelled");
}

arn_status simulate_flow(job *work)
{
    return run_case(work, arn_dns, "Simulated");
}
