#include "io/claim.h"

#include "io/folder.h"
#include "io/record.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SIGNATURE_REACH = 1024
};

/* ---- The lock. It is on a file, since NFS does not share the locks of folders ---- */

typedef struct lock {
    int descriptor;
    char path[PATH_MAX];
} lock;

static void unlock(void *handle)
{
    const lock *own = handle;
    unlink(own->path);
    close(own->descriptor);
}

/* Its last holder may have removed the file between our opening and our locking it. */
static bool is_in_place(const lock *own)
{
    struct stat held, named;
    return fstat(own->descriptor, &held) == 0 && stat(own->path, &named) == 0 &&
           held.st_ino == named.st_ino;
}

static arn_status take_lock(arn_context *context, const char *folder, lock *own)
{
    for (;;) {
        own->descriptor = open(own->path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (own->descriptor < 0)
            return ARN_FAIL(context, ARN_IO_ERROR, "%s: cannot write: %s", folder, strerror(errno));
        const int refusal = flock(own->descriptor, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
        if (refusal && refusal != EWOULDBLOCK) {
            arn_log(context, ARN_LOG_WARNING, "%s cannot be locked (%s), so keep other runs out",
                    folder, strerror(refusal));
            return ARN_OK;
        }
        if (!refusal && is_in_place(own))
            return ARN_OK;
        close(own->descriptor);
        if (refusal)
            return ARN_FAIL(context, ARN_IO_ERROR,
                            "%s: the folder is in use, as another run is writing there; wait for "
                            "that, or choose another folder",
                            folder);
    }
}

arn_status arn_claim_folder(arn_arena *arena, const char *folder)
{
    lock *own = ARN_NEW(arena, lock, 1);
    ARN_TRY(arn_arena_status(arena));
    ARN_TRY(arn_format_path(arena->context, own->path, "%s/.arenite.lock", folder));
    ARN_TRY(arn_make_folder(arena->context, folder));
    ARN_TRY(take_lock(arena->context, folder, own));
    arn_arena_guard(own, sizeof *own, unlock);
    return ARN_OK;
}

/* ---- Earlier results. They are kept as hard links, since no file is rewritten in place ---- */

static bool matches_any(const char *name, const char *patterns)
{
    for (const char *at = patterns; *at; at += strspn(at, " ")) {
        char pattern[64];
        const int length = (int)strcspn(at, " ");
        snprintf(pattern, sizeof pattern, "%.*s", length, at);
        if (fnmatch(pattern, name, FNM_PERIOD) == 0)
            return true;
        at += length;
    }
    return false;
}

static arn_status fail_to_keep(arn_context *context, const char *path)
{
    return ARN_FAIL(context, ARN_IO_ERROR, "%s: cannot keep it until the new results are whole: %s",
                    path, strerror(errno));
}

static arn_status link_folder(arn_arena *arena, const char *from, const char *to,
                              const char *patterns);

static arn_status link_entry(arn_arena *arena, const char *from, const char *to)
{
    ARN_TRY(arn_arena_status(arena));
    struct stat found;
    if (lstat(from, &found) == 0 && S_ISDIR(found.st_mode))
        return link_folder(arena, from, to, "*");
    if (link(from, to) == 0)
        return ARN_OK;
    const bool has_no_links = errno == EPERM || errno == EOPNOTSUPP || errno == EXDEV;
    return has_no_links ? ARN_OK : fail_to_keep(arena->context, from);
}

static arn_status link_folder(arn_arena *arena, const char *from, const char *to,
                              const char *patterns)
{
    ARN_TRY(arn_make_folder(arena->context, to));
    DIR *listing = opendir(from);
    if (!listing)
        return fail_to_keep(arena->context, from);
    arn_status status = ARN_OK;
    for (const struct dirent *entry; status == ARN_OK && (entry = readdir(listing));)
        if (matches_any(entry->d_name, patterns))
            status = link_entry(arena, arn_arena_print(arena, "%s/%s", from, entry->d_name),
                                arn_arena_print(arena, "%s/%s", to, entry->d_name));
    closedir(listing);
    return status;
}

typedef struct keeping {
    arn_arena arena;
    const char *folder, *patterns;
} keeping;

static arn_status fill_with_links(void *user, const char *path)
{
    keeping *work = user;
    return link_folder(&work->arena, work->folder, path, work->patterns);
}

arn_status arn_keep_earlier_results(arn_arena *arena, const char *folder, const char *patterns)
{
    ARN_TRY(arn_spare_foreign_file(arena, folder, "run.json", "\"arenite_version\""));
    ARN_TRY(arn_spare_foreign_file(arena, folder, ARN_REPORT_NAME, "<title>Arenite</title>"));
    arn_record_state earlier;
    ARN_TRY(arn_record_inspect(arena, folder, "", 0, &earlier));
    if (!earlier.has_succeeded)
        return ARN_OK;

    keeping work = {{.context = arena->context},
                    folder,
                    arn_arena_print(arena, "run.json " ARN_REPORT_NAME " %s", patterns)};
    ARN_TRY(arn_arena_status(arena));
    const arn_status status =
        arn_replace_folder(arena->context, folder, ARN_EARLIER_FOLDER, fill_with_links, &work);
    arn_arena_release(&work.arena);
    ARN_TRY(status);
    return arn_remove_file(arena->context, folder, "run.json"); /* it would vouch for a mixture */
}

arn_status arn_conclude_claim(arn_context *context, const char *folder, arn_status status)
{
    char record[PATH_MAX];
    snprintf(record, sizeof record, "%s/" ARN_EARLIER_FOLDER "/run.json", folder);
    if (access(record, F_OK) != 0)
        return status;
    if (status == ARN_OK)
        arn_remove_folder(context, folder, ARN_EARLIER_FOLDER);
    else
        arn_log(context, ARN_LOG_INFO, "The last complete results are in %s/" ARN_EARLIER_FOLDER,
                folder);
    return status;
}

/* ---- Users' files of the same names ---- */

arn_status arn_spare_foreign_file(arn_arena *arena, const char *folder, const char *name,
                                  const char *signature)
{
    const char *path = name ? arn_arena_print(arena, "%s/%s", folder, name) : NULL;
    if (!path)
        return ARN_NO_MEMORY;
    char start[SIGNATURE_REACH];
    ARN_TRY(arn_peek(arena->context, path, start, sizeof start));
    if (!*start || strstr(start, signature))
        return ARN_OK;
    return arn_set_aside(arena->context, path, "is no result of Arenite's");
}
