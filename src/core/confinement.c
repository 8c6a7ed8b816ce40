#include "core/confinement.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

arn_status arn_context_confine(arn_context *context, const char *folder)
{
    char resolved[PATH_MAX];
    struct stat found;
    ARN_TRY(arn_check_reach(context, folder));
    if (!realpath(folder, resolved) || stat(resolved, &found) != 0 || !S_ISDIR(found.st_mode))
        return ARN_FAIL(context, ARN_BAD_INPUT, "%s: there is no such folder", folder);
    memcpy(context->confinement, resolved, sizeof resolved);
    return ARN_OK;
}

static bool lies_in(const char *path, const char *folder)
{
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

/* Each step of the path must be in the folder or on the way to it, or the answer would tell what
 * exists elsewhere. A link that leads nowhere might lead out later. */
bool arn_context_allows(const arn_context *context, const char *path)
{
    const char *folder = context->confinement;
    char start[PATH_MAX], resolved[PATH_MAX];
    if (!*folder)
        return true;
    if (strlen(path) >= sizeof start || !realpath(*path == '/' ? "/" : ".", resolved))
        return false;
    bool is_inside = lies_in(resolved, folder);
    for (size_t end = strspn(path, "/"); path[end]; end += strspn(path + end, "/")) {
        end += strcspn(path + end, "/");
        memcpy(start, path, end);
        start[end] = '\0';
        struct stat found;
        if (lstat(start, &found) != 0)
            return is_inside;
        if (!realpath(start, resolved))
            return false;
        is_inside = lies_in(resolved, folder);
        if (!is_inside && !lies_in(folder, resolved))
            return false;
    }
    return is_inside;
}

arn_status arn_check_reach(arn_context *context, const char *path)
{
    if (arn_context_allows(context, path))
        return ARN_OK;
    return ARN_FAIL(context, ARN_BAD_INPUT, "%s: cannot read: " ARN_OUTSIDE, path);
}

arn_status arn_open_input(arn_context *context, const char *path, FILE **file)
{
    *file = NULL;
    ARN_TRY(arn_check_reach(context, path));
    *file = fopen(path, "rbe");
    if (!*file)
        return ARN_FAIL(context, ARN_BAD_INPUT, "%s: cannot open: %s", path, strerror(errno));
    return ARN_OK;
}
