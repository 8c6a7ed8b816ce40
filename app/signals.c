#include "job.h"

#include <signal.h>

static arn_context *_Atomic context_to_stop;

static void stop_cleanly(int number)
{
    (void)number;
    arn_context *context = context_to_stop;
    if (context)
        arn_context_stop(context);
}

/* A second signal of the same kind ends the program at once. SIGUSR1 may come any number
 * of times. */
void stop_on_signals(arn_context *context)
{
    const struct sigaction action = {.sa_handler = stop_cleanly,
                                     .sa_flags = SA_RESETHAND | SA_RESTART};
    context_to_stop = context;
    if (!context)
        return;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = stop_cleanly, .sa_flags = SA_RESTART},
              NULL);
}
