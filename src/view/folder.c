/* Finding a result's files. */
#include "io/folder.h"
#include "io/record.h"
#include "io/text_file.h"
#include "view/view.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Quotes within a string are escaped, so no text of the user's can pass for the command. */
arn_status arn_view_open(arn_view *view, arn_context *context, const char *folder)
{
    static const char KEY[] = "\"command\": \"";
    *view = (arn_view){.arena.context = context, .folder = folder, .query = ""};
    arn_json_open_text(&view->json, context);
    const char *path = arn_view_path(view, "run.json");
    ARN_TRY(arn_arena_status(&view->arena));
    if (access(path, F_OK) != 0)
        return ARN_OK;
    ARN_TRY(arn_read_text(&view->arena, path, &view->record));
    ARN_TRY(arn_record_check_format(context, path, view->record));
    const char *member = strstr(view->record, KEY);
    if (!member || sscanf(member + strlen(KEY), "%15[a-z]", view->command) != 1)
        return ARN_FAIL(context, ARN_BAD_INPUT, "%s: it names no command", path);
    return ARN_OK;
}

void arn_view_close(arn_view *view)
{
    arn_eclipse_close(&view->in);
    arn_output_discard(&view->json.output);
    arn_arena_release(&view->arena);
}

const char *arn_view_path(arn_view *view, const char *name)
{
    return name ? arn_arena_print(&view->arena, "%s/%s", view->folder, name) : NULL;
}

void arn_add_name(arn_arena *arena, arn_names *names, const char *name)
{
    const char **items =
        name ? arn_arena_grow(arena, names->items, names->count + 1, sizeof name) : NULL;
    if (!items)
        return;
    items[names->count++] = name;
    names->items = items;
}

static int by_name(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

void arn_view_list(arn_view *view, const char *part, const char *pattern, arn_names *names)
{
    const char *path = arn_view_path(view, part);
    const int before = names->count;
    DIR *listing = NULL;
    if (path && arn_context_allows(view->arena.context, path) &&
        arn_open_listing(view->arena.context, path, &listing) != ARN_OK)
        view->arena.failed |= errno == ENOMEM; /* one that may not be read has nothing to show */
    if (!listing)
        return;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        if (fnmatch(pattern, entry->d_name, FNM_PERIOD) == 0)
            arn_add_name(&view->arena, names,
                         arn_arena_print(&view->arena, "%s%s", part, entry->d_name));
    closedir(listing);
    if (names->count > before)
        qsort(names->items + before, names->count - before, sizeof *names->items, by_name);
}

/* Runs of several decks may have shared the folder. */
const char *arn_view_stem(arn_view *view, const char *part, const char *extension)
{
    char pattern[16];
    snprintf(pattern, sizeof pattern, "*.%s", extension);
    arn_names names = {0};
    arn_view_list(view, part, pattern, &names);
    const char *newest = NULL;
    double latest = 0;
    for (int n = 0; n < names.count; n++) {
        const char *path = arn_view_path(view, names.items[n]);
        struct stat found;
        if (!path || stat(path, &found) != 0)
            continue;
        const double time = (double)found.st_mtim.tv_sec + 1e-9 * (double)found.st_mtim.tv_nsec;
        if (!newest || time > latest) {
            newest = names.items[n];
            latest = time;
        }
    }
    if (!newest)
        return NULL;
    return arn_arena_print(&view->arena, "%.*s", (int)(strrchr(newest, '.') - newest), newest);
}

arn_status arn_view_open_arrays(arn_view *view, const char *stem, const char *extension)
{
    ARN_TRY(arn_arena_status(&view->arena));
    if (!stem)
        return ARN_VIEW_REFUSE(view, "the results have no %s file", extension);
    const char *path = arn_arena_print(&view->arena, "%s/%s.%s", view->folder, stem, extension);
    ARN_TRY(arn_arena_status(&view->arena));
    arn_eclipse_close(&view->in);
    ARN_TRY(arn_eclipse_open(&view->in, view->arena.context, path));
    view->in.may_grow = true;
    return arn_eclipse_next(&view->in);
}

arn_status arn_view_find_array(arn_view *view, const char *name)
{
    while (*view->in.name && !arn_eclipse_is_at(&view->in, name))
        ARN_TRY(arn_eclipse_next(&view->in));
    return *view->in.name ? ARN_OK
                          : ARN_VIEW_REFUSE(view, "%s has no such %.20s", view->in.path, name);
}
