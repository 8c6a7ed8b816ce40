#include "output_path.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool leads_to(const char *path, const struct stat *file)
{
    struct stat found;
    return stat(path, &found) == 0 && found.st_dev == file->st_dev && found.st_ino == file->st_ino;
}

bool is_same_file(const char *path, const char *other_path)
{
    struct stat other;
    return stat(other_path, &other) == 0 && S_ISREG(other.st_mode) && leads_to(path, &other);
}

bool is_redirected_stdout(const char *path)
{
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && !S_ISCHR(output.st_mode) &&
           leads_to(path, &output);
}

/* A file is written under a longer name beside its place, and then renamed. Permissions alone do
 * not tell whether that works. */
static int try_neighbour(const char *path)
{
    char neighbour[PATH_MAX];
    if (snprintf(neighbour, sizeof neighbour, "%s.tryXXXXXX", path) >= PATH_MAX)
        return ENAMETOOLONG;
    const int descriptor = mkstemp(neighbour);
    if (descriptor < 0)
        return errno;
    close(descriptor);
    unlink(neighbour);
    return 0;
}

int foresee_write_error(const char *path)
{
    struct stat found;
    if (is_redirected_stdout(path))
        return 0;
    if (stat(path, &found) != 0)
        return errno == ENOENT ? try_neighbour(path) : errno;
    if (S_ISDIR(found.st_mode))
        return EISDIR;
    if (access(path, W_OK) != 0)
        return errno;
    char target[PATH_MAX];
    return S_ISREG(found.st_mode) && realpath(path, target) ? try_neighbour(target) : 0;
}
