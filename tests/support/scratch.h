/* A cmocka fixture: a context, an arena, and a folder that is removed after the test. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include "core/arena.h"
#include "support/check.h"

typedef struct scratch {
    arn_context *context;
    arn_arena arena;
    char *folder;
} scratch;

int scratch_setup(void **state);
int scratch_teardown(void **state);

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

/* These return the path of `name` in the folder. */
const char *scratch_path(scratch *work, const char *name);
const char *scratch_write(scratch *work, const char *name, const char *format, ...) ARN_PRINTF(3);

#endif
