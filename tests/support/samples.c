#include "support/samples.h"

#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void require(bool holds, const char *path)
{
    if (holds)
        return;
    perror(path);
    abort();
}

void write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, path);
}

char *read_file(const char *path, size_t *size)
{
    struct stat found;
    if (stat(path, &found) != 0)
        return NULL;
    *size = found.st_size;
    char *bytes = calloc(*size + 1, 1);
    FILE *file = fopen(path, "rb");
    require(bytes && file && fread(bytes, 1, *size, file) == *size && fclose(file) == 0, path);
    return bytes;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void copy_tree(const char *from, const char *to)
{
    remove_tree(to);
    DIR *listing = opendir(from);
    if (!listing) {
        size_t size = 0;
        char *bytes = read_file(from, &size);
        require(bytes, from);
        write_file(to, bytes, size);
        free(bytes);
        return;
    }
    require(mkdir(to, 0700) == 0, to);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        char source[PATH_MAX], target[PATH_MAX];
        snprintf(source, sizeof source, "%s/%s", from, entry->d_name);
        snprintf(target, sizeof target, "%s/%s", to, entry->d_name);
        if (*entry->d_name != '.')
            copy_tree(source, target);
    }
    closedir(listing);
}

static char scratch_folder[PATH_MAX];

static void remove_scratch_folder(void)
{
    remove_tree(scratch_folder);
}

void enter_copy_of_samples(void)
{
    const char *parent = getenv("TMPDIR");
    if (!parent) /* thousands of small runs are much quicker in memory */
        parent = access("/dev/shm", W_OK) == 0 ? "/dev/shm" : "/tmp";
    snprintf(scratch_folder, PATH_MAX, "%s/arenite-XXXXXX", parent);
    require(mkdtemp(scratch_folder) && chdir(scratch_folder) == 0, scratch_folder);
    atexit(remove_scratch_folder);
    copy_tree(SAMPLES, "samples");
    require(chdir("samples") == 0, scratch_folder);
}
