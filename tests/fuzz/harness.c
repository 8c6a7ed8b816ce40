#include "fuzz/harness.h"

#include "core/context.h"
#include "support/samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A grid of a billion cells is no fault, but would tell the fuzzer nothing more than this does. */
static const size_t LARGEST_ALLOCATION = 2 << 20;

const arn_run_options RUN_OPTIONS = {sizeof RUN_OPTIONS, .threads = 1};
const arn_case_options CASE_OPTIONS = {sizeof CASE_OPTIONS, .threads = 1};

static arn_context *lasting_context;
static arn_model *model;

const arn_model *sample_model(void)
{
    return model;
}

static void set_up(void)
{
    enter_copy_of_samples();
    lasting_context = arn_context_create();
    if (!lasting_context || arn_model_read(lasting_context, "SAMPLE.DATA", &model) != ARN_OK)
        abort();
}

static const char *take_name(const uint8_t **input, size_t *size)
{
    for (const char *const *name = FUZZED_FILES; *name; name++) {
        const size_t length = strlen(*name);
        if (*size > length && memcmp(*input, *name, length) == 0 && (*input)[length] == '\n') {
            *input += length + 1;
            *size -= length + 1;
            return *name;
        }
    }
    return FUZZED_FILES[0];
}

static void read_line(void *user, arn_log_level level, const char *text)
{
    (void)level;
    *(size_t *)user += strlen(text);
}

/* Work that is resumed changes the file's whole folder. */
static void restore(const char *path)
{
    const char *slash = strncmp(path, "stopped/", 8) == 0 ? strchr(path + 8, '/') : NULL;
    char own[PATH_MAX / 2], sample[PATH_MAX];
    snprintf(own, sizeof own, "%.*s", (int)(slash ? (size_t)(slash - path) : strlen(path)), path);
    snprintf(sample, sizeof sample, SAMPLES "/%s", own);
    copy_tree(sample, own);
    remove_tree("out");
}

arn_status try_input(const uint8_t *input, size_t size)
{
    if (!model)
        set_up();
    const char *path = take_name(&input, &size);
    write_file(path, input, size);

    size_t logged = 0;
    arn_context *context = arn_context_create();
    if (!context || arn_context_confine(context, ".") != ARN_OK)
        abort();
    arn_context_set_logger(context, read_line, &logged);
    context->largest_allocation = LARGEST_ALLOCATION;
    const arn_status status = read_fuzzed_file(context, path);
    if (status == ARN_IO_ERROR || (status != ARN_OK && !*context->message)) {
        fprintf(stderr, "status %d, with the message '%s'\n", status, context->message);
        abort();
    }
    arn_context_destroy(context);
    restore(path);
    return status == ARN_STOPPED ? ARN_OK : status;
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    try_input(input, size);
    return 0;
}
