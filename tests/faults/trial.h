/* Small runs of every command on the stored samples, and what must hold after one is disturbed. */
#ifndef TESTS_FAULTS_TRIAL_H
#define TESTS_FAULTS_TRIAL_H

#include "arenite/arenite.h"

typedef arn_status command(arn_context *context, const char *folder, bool resume);

/* Those on the deck call on no library but C's. */
command run_sample, run_past_a_checkpoint, match_sample, differentiate_sample, shoot_sample,
    simulate_sample_flow;

/* A cmocka group set-up, which enters a copy of the samples. */
int enter_samples(void **state);

/* Whether `folder` has each file of `expected`, with the same bytes, but those that
 * hold timings. */
bool has_results_of(const char *folder, const char *expected);

typedef struct disturbance {
    void (*arm)(arn_context *context, long nth);
    bool (*disarm)(arn_context *context); /* whether the fault came */
    long stride;
} disturbance;

/* Runs a command over its own complete results, with a fault at each place in turn. Those results
 * must last, a failure must be reported, and resuming must then give them again. */
void disturb_at_every_place(command *run, disturbance how);

#endif
