/* What the fuzz targets share.
 *
 * An input takes the place of one of the stored samples, in a scratch copy of them. Its first line
 * names which. An input without such a line is all of the target's first file. */
#ifndef TESTS_FUZZ_HARNESS_H
#define TESTS_FUZZ_HARNESS_H

#include "arenite/arenite.h"

#include <stdint.h>

/* Each target defines these two. The list ends with NULL. */
extern const char *const FUZZED_FILES[];
arn_status read_fuzzed_file(arn_context *context, const char *path);

/* Aborts if a failure has no message, or is of a kind that no input should cause. ARN_STOPPED
 * counts as success, so that a target may stop its work at the first step. */
arn_status try_input(const uint8_t *input, size_t size);

/* The sample deck, which is read once. */
const arn_model *sample_model(void);

/* On one thread. */
extern const arn_run_options RUN_OPTIONS;
extern const arn_case_options CASE_OPTIONS;

#endif
