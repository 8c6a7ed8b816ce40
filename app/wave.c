/* The command that models seismic shots. */
#include "job.h"

arn_status model_shots(job *work)
{
    const arguments *asked = work->asked;
    const arn_wave_options options = {.size = sizeof options,
                                      .threads = asked->threads,
                                      .device = asked->run.device,
                                      .device_index = asked->run.device_index,
                                      .setting_count = asked->settings.count,
                                      .settings = asked->settings.items,
                                      .checkpoint_seconds = asked->run.checkpoint_seconds,
                                      .resume = asked->run.resume};
    stop_on_signals(work->context);
    const arn_status status = arn_wave(work->context, asked->input, &options, asked->output);
    stop_on_signals(NULL);
    if (status == ARN_OK)
        console_say(work->screen, "Modelled %s in %.2f s. The results are in %s", asked->input,
                    console_seconds(work->screen), asked->output);
    if (status == ARN_STOPPED)
        console_say(work->screen, "The work so far is kept in %s. Add --resume to go on.",
                    asked->output);
    return status;
}
