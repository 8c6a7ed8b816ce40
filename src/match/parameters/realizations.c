#include "match/parameters/realizations.h"

#include "core/confinement.h"
#include "io/text_file.h"

#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const double NEGLIGIBLE_CHANGE = 1e-6; /* the rounding of a deck's numbers */

/* ---- Listing ---- */

typedef struct path_list {
    int count;
    const char **paths;
} path_list;

static void add_path(arn_arena *arena, path_list *list, const char *path)
{
    const char **paths = arn_arena_grow(arena, list->paths, list->count + 1, sizeof *paths);
    if (!paths)
        return;
    list->paths = paths;
    paths[list->count++] = arn_arena_print(arena, "%s", path);
}

/* So that PERM2 comes before PERM10. */
static int compare_paths(const void *a, const void *b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

/* The folder of the settings file is no pattern, whatever its name holds. */
static const char *escape_start(arn_arena *arena, const char *path, size_t length)
{
    char *pattern = ARN_NEW(arena, char, 2 * strlen(path) + 1);
    for (size_t from = 0, to = 0; pattern && path[from]; from++) {
        if (from < length && strchr("*?[\\", path[from]))
            pattern[to++] = '\\';
        pattern[to++] = path[from];
    }
    return pattern;
}

static void add_matches(arn_settings *settings, const arn_yaml *node, path_list *list)
{
    const char *path;
    if (!arn_setting_path(settings, node, &path))
        return;
    const arn_context *context = settings->arena->context;
    if (!arn_context_allows(context, path)) {
        arn_settings_refuse(settings, node, "cannot read %s: " ARN_OUTSIDE, path);
        return;
    }
    if (access(path, F_OK) == 0) {
        add_path(settings->arena, list, path);
        return;
    }
    const char *pattern = escape_start(settings->arena, path, strlen(path) - strlen(node->text));
    glob_t found;
    const int before = list->count;
    if (pattern && glob(pattern, GLOB_NOSORT, NULL, &found) == 0) {
        qsort(found.gl_pathv, found.gl_pathc, sizeof *found.gl_pathv, compare_paths);
        for (size_t k = 0; k < found.gl_pathc; k++)
            if (arn_context_allows(context, found.gl_pathv[k]))
                add_path(settings->arena, list, found.gl_pathv[k]);
        globfree(&found);
    }
    if (list->count == before)
        arn_settings_refuse(settings, node, "no file matches %s", path);
}

static path_list expand(arn_settings *settings, arn_yaml *patterns)
{
    path_list list = {0};
    for (arn_yaml *node = arn_settings_first(patterns); node;
         node = arn_settings_next(patterns, node))
        add_matches(settings, node, &list);
    return list;
}

static bool is_deck(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ".DATA") == 0;
}

/* With NULL for `replaced`, a file is a whole deck or takes the place of the one rock file. */
static arn_status add_files(arn_settings *settings, arn_yaml *node, const char *replaced,
                            const arn_deck_text *text, arn_realizations *list)
{
    arn_arena *arena = settings->arena;
    const path_list files = expand(settings, node);
    if (!list->items) {
        list->count = files.count;
        list->items = ARN_NEW(arena, arn_realization, files.count);
    }
    ARN_TRY(arn_arena_status(arena));
    if (files.count != list->count) {
        arn_settings_refuse(settings, node, "%s has %d files; expected %d, like the first",
                            replaced, files.count, list->count);
        return ARN_OK;
    }

    const char *own = replaced;
    const int candidates = replaced ? 1 : arn_find_rock_file(text, &own);
    for (int k = 0; k < files.count; k++) {
        arn_realization *item = &list->items[k];
        item->name = item->name ? item->name : files.paths[k];
        if (!replaced && is_deck(files.paths[k])) {
            item->deck = files.paths[k];
            continue;
        }
        if (candidates != 1) {
            arn_settings_refuse(settings, node,
                                "the deck takes its rock from %s INCLUDE file; expected "
                                "ensemble.files to hold lines like 'included file: pattern'",
                                candidates == 0 ? "no" : "more than one");
            return ARN_OK;
        }
        item->swaps = arn_arena_grow(arena, item->swaps, item->swap_count + 1, sizeof *item->swaps);
        ARN_TRY(arn_arena_status(arena));
        item->swaps[item->swap_count++] = (arn_file_swap){own, files.paths[k], false};
    }
    return ARN_OK;
}

arn_status arn_list_realizations(arn_settings *settings, arn_yaml *files, const arn_deck_text *text,
                                 arn_realizations *list)
{
    *list = (arn_realizations){0};
    if (!files)
        return ARN_OK;
    if (files->kind != ARN_YAML_MAP)
        return add_files(settings, files, NULL, text, list);
    for (arn_yaml *node = files->first; node; node = node->next) {
        const char *replaced = arn_path_beside(settings->arena, text->model->path, node->key);
        ARN_TRY(arn_arena_status(settings->arena));
        ARN_TRY(add_files(settings, node, replaced, text, list));
    }
    return ARN_OK;
}

/* ---- Loading ---- */

/* Moves what the fields can stand for from the changes to the parameters. */
static void take_fields(const arn_parameters *parameters, double *changes, double *x)
{
    for (int b = 0; b < parameters->block_count; b++) {
        const arn_parameter_block *block = &parameters->blocks[b];
        double *of_kind[3] = {changes, changes, changes};
        for (int k = 0; k < block->kind_count; k++)
            of_kind[k] = changes + arn_change_index(parameters->model, block->kinds[k], 0);
        for (int active = 0; block->is_field && active < block->count; active++) {
            const int parameter = block->first + active;
            const double change = of_kind[0][active];
            x[parameter] = arn_unbend(parameters->bounds[parameter], change);
            for (int k = 0; k < block->kind_count; k++)
                of_kind[k][active] -= change;
        }
    }
}

static float *keep_remainder(arn_arena *arena, const arn_model *model, const double *changes)
{
    const size_t count = arn_cell_change_count(model);
    double largest = 0;
    for (size_t k = 0; k < count; k++)
        largest = fmax(largest, fabs(changes[k]));
    float *remainder = largest > NEGLIGIBLE_CHANGE ? ARN_NEW(arena, float, count) : NULL;
    for (size_t k = 0; remainder && k < count; k++)
        remainder[k] = (float)changes[k];
    return remainder;
}

/* The deck's own warnings have been given once already. */
static arn_status read_quietly(arn_context *context, const arn_deck_text *text,
                               const arn_realization *item, double *changes, bool *is_readable)
{
    arn_log_function *log = context->log;
    context->log = NULL;
    const arn_status status = arn_read_realization(context, text, item, changes, is_readable);
    context->log = log;
    return status;
}

arn_status arn_load_realizations(arn_arena *arena, const arn_deck_text *text,
                                 const arn_parameters *parameters, arn_realizations *list)
{
    arn_context *context = arena->context;
    double *changes = ARN_NEW(arena, double, arn_change_count(text->model));
    list->x = ARN_NEW(arena, double *, list->count);
    list->failure = ARN_NEW(arena, const char *, list->count);
    list->remainder = ARN_NEW(arena, float *, list->count);
    for (int k = 0; k < list->count && !arena->failed; k++) {
        bool is_readable;
        ARN_TRY(arn_check_for_stop(context));
        arn_report_progress(context, 0, "reading realization %d of %d", k + 1, list->count);
        const arn_status status =
            read_quietly(context, text, &list->items[k], changes, &is_readable);
        if (status == ARN_BAD_INPUT && !is_readable) {
            const char *message = arn_context_message(context);
            list->failure[k] = arn_arena_print(arena, "%.*s", (int)strcspn(message, "\n"), message);
            continue;
        }
        ARN_TRY(status);
        list->x[k] = ARN_NEW(arena, double, parameters->count);
        ARN_TRY(arn_arena_status(arena));
        take_fields(parameters, changes, list->x[k]);
        list->remainder[k] = keep_remainder(arena, text->model, changes);
    }
    arn_arena_free(arena, changes);
    return arn_arena_status(arena);
}
