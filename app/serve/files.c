/* Listing, sending and receiving the served folder's files. */
#include "server.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    MOST_FILES = 5000, /* in a listing */
    DEEPEST = 6,
    CHUNK = 65536,
    SPARE_BYTES = 1 << 26 /* that uploads leave on the disk */
};

static int by_name(const FTSENT **a, const FTSENT **b)
{
    const int is_folder[] = {(*a)->fts_info == FTS_D, (*b)->fts_info == FTS_D};
    return is_folder[0] != is_folder[1] ? is_folder[0] - is_folder[1]
                                        : strverscmp((*a)->fts_name, (*b)->fts_name);
}

int send_listing(request *asked, const char *folder)
{
    json_t *files = json_array();
    FTS *walk = fts_open((char *[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, by_name);
    FTSENT *entry = NULL;
    while (walk && json_array_size(files) < MOST_FILES && (entry = fts_read(walk))) {
        if (entry->fts_level == 0)
            continue;
        const char *path = entry->fts_path + (strcmp(folder, ".") == 0 ? strlen("./") : 0);
        struct stat found;
        if (entry->fts_level > DEEPEST || strcmp(path, JOBS_FOLDER) == 0 ||
            path_fault(asked->server->context, path))
            fts_set(walk, entry, FTS_SKIP);
        else if (stat(path, &found) == 0 && S_ISREG(found.st_mode))
            json_array_append_new(
                files, json_pack("{sssI}", "path", path, "bytes", (json_int_t)found.st_size));
    }
    if (walk)
        fts_close(walk);
    return send_json(asked, 200, json_pack("{sosb}", "files", files, "is_whole", entry == NULL));
}

int list_files(request *asked)
{
    return send_listing(asked, ".");
}

int send_file(request *asked)
{
    const int status = check_path(asked, asked->rest);
    if (status != 0)
        return send_problem(asked, status);
    const int file = open(asked->rest, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat found;
    const bool is_file = file >= 0 && fstat(file, &found) == 0 && S_ISREG(found.st_mode);
    if (is_file)
        send_head(asked, 200, "application/octet-stream", found.st_size);
    char chunk[CHUNK];
    for (off_t left = is_file ? found.st_size : 0; left > 0;) {
        const ssize_t count = read(file, chunk, left < CHUNK ? left : CHUNK);
        left = count > 0 && mg_write(asked->connection, chunk, count) == count ? left - count : 0;
    }
    if (file >= 0)
        close(file);
    return is_file ? 200 : REFUSE(asked, 404, "there is no file %s", asked->rest);
}

/* ---- New files ---- */

new_file begin_file(const char *path)
{
    new_file file = {.descriptor = -1};
    char secret[SECRET_SIZE];
    size_t length = 0;
    for (const char *slash = path; (slash = strchr(slash, '/')); length = ++slash - path) {
        snprintf(file.partial, sizeof file.partial, "%.*s", (int)(slash - path), path);
        if (mkdir(file.partial, 0777) != 0 && errno != EEXIST)
            return file;
    }
    if (!make_secret(secret))
        return file;
    snprintf(file.partial, sizeof file.partial, "%.*s.%s", (int)length, path, secret);
    file.descriptor = open(file.partial, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return file;
}

bool write_all(int descriptor, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(descriptor, (const char *)bytes + done, size - done);
        if (count < 0)
            return false;
        done += count;
    }
    return true;
}

/* A link fails if the name is taken. Where there are no links, a look must do. */
int finish_file(new_file *file, const char *path, bool is_whole, bool replaces)
{
    int error = is_whole && file->descriptor >= 0 ? 0 : errno ? errno : EIO;
    if (file->descriptor < 0)
        return error;
    if (close(file->descriptor) != 0 && error == 0)
        error = errno;
    if (error == 0 && (replaces || link(file->partial, path) != 0)) {
        if (!replaces && (errno == EEXIST || access(path, F_OK) == 0))
            error = EEXIST;
        else if (rename(file->partial, path) != 0)
            error = errno;
    }
    unlink(file->partial);
    return error;
}

static int check_upload(request *asked, bool replaces)
{
    const char *path = asked->rest;
    const long long length = asked->info->content_length;
    struct statvfs disk;
    const int status = check_path(asked, path);
    if (status != 0)
        return status;
    if (strncmp(path, JOBS_FOLDER "/", strlen(JOBS_FOLDER "/")) == 0)
        return note(asked, 403, JOBS_FOLDER " is for the jobs alone");
    if (length < 0)
        return note(asked, 411, "expected a Content-Length");
    if ((size_t)length > asked->server->largest_upload)
        return note(asked, 413, "%s is over the limit of %zu bytes", path,
                    asked->server->largest_upload);
    if (statvfs(".", &disk) == 0 &&
        (double)disk.f_bavail * (double)disk.f_frsize < (double)length + SPARE_BYTES)
        return note(asked, 507, "the disk has no room for %s", path);
    return !replaces && access(path, F_OK) == 0 ? note(asked, 409, "%s is there already", path) : 0;
}

int receive_file(request *asked)
{
    const char *query = asked->info->query_string;
    char answer[8];
    const bool replaces = query &&
                          mg_get_var(query, strlen(query), "replace", answer, sizeof answer) > 0 &&
                          strcmp(answer, "true") == 0;
    const int status = check_upload(asked, replaces);
    if (status != 0)
        return send_problem(asked, status);
    invite_body(asked);
    new_file file = begin_file(asked->rest);
    long long left = asked->info->content_length;
    for (char chunk[CHUNK]; file.descriptor >= 0 && left > 0;) {
        const int count = mg_read(asked->connection, chunk, sizeof chunk);
        errno = ECONNABORTED;
        if (count <= 0 || !write_all(file.descriptor, chunk, count))
            break;
        left -= count;
    }
    const int error = finish_file(&file, asked->rest, left == 0, replaces);
    if (error != 0)
        return REFUSE(asked, error == ENOSPC ? 507 : 409, "cannot write %s: %s", asked->rest,
                      strerror(error));
    return send_json(asked, 201, json_pack("{ss}", "path", asked->rest));
}
