#include "io/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    OPEN_FOLDERS = 16 /* that a walk through a tree may hold */
};

/* Reports errno. */
static arn_status fail(arn_context *context, const char *path, const char *action)
{
    return ARN_FAIL(context, ARN_IO_ERROR, "%s: cannot %s: %s", path, action, strerror(errno));
}

arn_status arn_format_path(arn_context *context, char path[PATH_MAX], const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path, PATH_MAX, format, arguments);
    va_end(arguments);
    if (length >= PATH_MAX)
        return ARN_FAIL(context, ARN_IO_ERROR, "%.100s...: the path is too long", path);
    return ARN_OK;
}

static arn_status make_one_folder(arn_context *context, const char *path)
{
    if (mkdir(path, 0777) == 0)
        return ARN_OK;
    const int cause = errno;
    struct stat found;
    if (stat(path, &found) == 0 && S_ISDIR(found.st_mode))
        return ARN_OK;
    errno = cause == EEXIST ? ENOTDIR : cause;
    return fail(context, path, "make the folder");
}

arn_status arn_make_folder(arn_context *context, const char *path)
{
    char parent[PATH_MAX];
    ARN_TRY(arn_format_path(context, parent, "%s", path));
    char *after_root = parent + strspn(parent, "/");
    for (char *slash = strchr(after_root, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        ARN_TRY(make_one_folder(context, parent));
        *slash = '/';
    }
    return make_one_folder(context, path);
}

arn_status arn_open_listing(arn_context *context, const char *path, DIR **listing)
{
    *listing = opendir(path);
    return *listing || errno == ENOENT || errno == ENOTDIR ? ARN_OK : fail(context, path, "list");
}

arn_status arn_remove_file(arn_context *context, const char *folder, const char *name)
{
    char path[PATH_MAX];
    ARN_TRY(arn_format_path(context, path, "%s/%s", folder, name));
    if (unlink(path) != 0 && errno != ENOENT)
        return fail(context, path, "remove the older file");
    return ARN_OK;
}

arn_status arn_conclude_file(arn_context *context, const char *folder, const char *name,
                             arn_status status)
{
    char partial[PATH_MAX], path[PATH_MAX];
    ARN_TRY(arn_format_path(context, partial, "%s/" ARN_PARTIAL_NAME, folder, name));
    ARN_TRY(arn_format_path(context, path, "%s/%s", folder, name));
    if (status == ARN_OK && rename(partial, path) != 0)
        status = fail(context, path, "write");
    if (status != ARN_OK)
        unlink(partial);
    return status;
}

static int remove_visited(const char *path, const struct stat *found, int type, struct FTW *walk)
{
    (void)found;
    (void)type;
    (void)walk;
    return remove(path);
}

/* Links are removed, never followed. What cannot be removed stays, under its hidden name. */
static void remove_tree(const char *path)
{
    nftw(path, remove_visited, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

void arn_remove_folder(arn_context *context, const char *parent, const char *name)
{
    char path[PATH_MAX];
    if (arn_format_path(context, path, "%s/%s", parent, name) == ARN_OK)
        remove_tree(path);
}

arn_status arn_peek(arn_context *context, const char *path, char *text, size_t size)
{
    *text = '\0';
    struct stat found;
    if (stat(path, &found) != 0 || !S_ISREG(found.st_mode))
        return ARN_OK;
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t count = descriptor < 0 ? -1 : read(descriptor, text, size - 1);
    const arn_status status = count < 0 ? fail(context, path, "read") : ARN_OK;
    if (descriptor >= 0)
        close(descriptor);
    text[count < 0 ? 0 : count] = '\0';
    return status;
}

bool arn_is_same_file(const char *path, const char *other)
{
    struct stat first, second;
    return stat(path, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* True if the folder `older` holds a name that `newer` lacks. */
static bool holds_other_files(const char *older, const char *newer)
{
    DIR *listing = opendir(older);
    if (!listing)
        return errno != ENOENT;
    bool found = false;
    for (const struct dirent *entry = readdir(listing); entry && !found; entry = readdir(listing)) {
        char path[PATH_MAX];
        found = snprintf(path, sizeof path, "%s/%s", newer, entry->d_name) >= PATH_MAX ||
                access(path, F_OK) != 0;
    }
    closedir(listing);
    return found;
}

arn_status arn_set_aside(arn_context *context, const char *target, const char *why)
{
    char kept[PATH_MAX];
    struct stat found;
    int number = 0;
    do
        ARN_TRY(arn_format_path(context, kept, "%s.%d", target, ++number));
    while (lstat(kept, &found) == 0);
    if (rename(target, kept) != 0)
        return fail(context, target, "set it aside");
    arn_log(context, ARN_LOG_WARNING, "%s %s, so it is kept as %s", target, why, kept);
    return ARN_OK;
}

/* A rename cannot replace a folder that holds files, so the older one steps aside first. */
static arn_status swap_in(arn_context *context, const char *staged, const char *target,
                          const char *retired)
{
    if (holds_other_files(target, staged))
        ARN_TRY(arn_set_aside(context, target, "held other files"));
    remove_tree(retired);
    if (rename(target, retired) != 0 && errno != ENOENT)
        return fail(context, target, "replace the folder");
    if (rename(staged, target) != 0) {
        const arn_status status = fail(context, target, "replace the folder");
        rename(retired, target);
        return status;
    }
    remove_tree(retired);
    return ARN_OK;
}

arn_status arn_replace_folder(arn_context *context, const char *parent, const char *name,
                              arn_folder_filler *fill, void *user)
{
    char target[PATH_MAX], staged[PATH_MAX], retired[PATH_MAX];
    ARN_TRY(arn_format_path(context, target, "%s/%s", parent, name));
    ARN_TRY(arn_format_path(context, staged, "%s/" ARN_PARTIAL_NAME, parent, name));
    ARN_TRY(arn_format_path(context, retired, "%s/.%s.retired", parent, name));

    remove_tree(staged); /* what a killed run left */
    if (mkdir(staged, 0777) != 0)
        return fail(context, staged, "make the folder");
    arn_status status = fill(user, staged);
    if (status == ARN_OK)
        status = swap_in(context, staged, target, retired);
    if (status != ARN_OK)
        remove_tree(staged);
    return status;
}

static bool is_empty(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    const struct dirent *entry = readdir(listing);
    while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0))
        entry = readdir(listing);
    const bool has_none = !entry;
    closedir(listing);
    return has_none;
}

arn_status arn_fill_new_folder(arn_context *context, const char *path, arn_folder_filler *fill,
                               void *user)
{
    ARN_TRY(arn_make_folder(context, path));
    if (!is_empty(path))
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "%s: it holds files; expected a new or empty folder", path);
    const arn_status status = fill(user, path);
    if (status != ARN_OK)
        remove_tree(path);
    return status;
}
