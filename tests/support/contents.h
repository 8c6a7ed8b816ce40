/* Reading back what a test wrote. */
#ifndef TESTS_SUPPORT_CONTENTS_H
#define TESTS_SUPPORT_CONTENTS_H

#include "support/scratch.h"

#include <stdio.h>
#include <sys/stat.h>

/* -1 if the scratch folder has nothing of that name. */
static inline long size_of(scratch *work, const char *name)
{
    struct stat found;
    return stat(scratch_path(work, name), &found) == 0 ? found.st_size : -1;
}

/* The file's bytes, and a zero after them. */
static inline const char *contents_of(scratch *work, const char *name)
{
    const long size = size_of(work, name);
    assert_true(size >= 0);
    char *bytes = ARN_NEW(&work->arena, char, size + 1);
    FILE *file = fopen(scratch_path(work, name), "rb");
    assert_non_null(file);
    assert_int_equal(fread(bytes, 1, size, file), size);
    fclose(file);
    return bytes;
}

#endif
