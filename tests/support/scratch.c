#include "support/scratch.h"

#include "support/samples.h"

#include <stdio.h>
#include <stdlib.h>

int scratch_setup(void **state)
{
    scratch *work = calloc(1, sizeof *work);
    if (!work)
        return -1;
    *state = work;
    work->context = arn_context_create();
    if (!work->context)
        return -1;
    work->arena.context = work->context;
    const char *parent = getenv("TMPDIR");
    work->folder = arn_arena_print(&work->arena, "%s/arenite-XXXXXX", parent ? parent : "/tmp");
    return work->folder && mkdtemp(work->folder) ? 0 : -1;
}

int scratch_teardown(void **state)
{
    scratch *work = *state;
    remove_tree(work->folder);
    arn_arena_release(&work->arena);
    arn_context_destroy(work->context);
    free(work);
    return 0;
}

const char *scratch_path(scratch *work, const char *name)
{
    return arn_arena_print(&work->arena, "%s/%s", work->folder, name);
}

const char *scratch_write(scratch *work, const char *name, const char *format, ...)
{
    const char *path = scratch_path(work, name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(file, format, arguments);
    va_end(arguments);
    assert_int_equal(fclose(file), 0);
    return path;
}
