/* A folder of results, as the queries of docs/api.md see it. */
#ifndef ARN_VIEW_VIEW_H
#define ARN_VIEW_VIEW_H

#include "arenite/view.h"
#include "core/index_box.h"
#include "io/eclipse_reader.h"
#include "io/json.h"

typedef struct arn_view {
    arn_arena arena;
    const char *folder;
    const char *record; /* the text of run.json, or NULL */
    char command[16];
    const char *query;
    arn_json json;         /* the answer */
    arn_eclipse_reader in; /* the one that was opened last */
} arn_view;

typedef struct arn_names {
    int count;
    const char **items;
} arn_names;

/* ---- folder.c. Names count from the folder, and a lack of memory stays in the arena ---- */

/* Close it after a failure too. */
arn_status arn_view_open(arn_view *view, arn_context *context, const char *folder);
void arn_view_close(arn_view *view);

static inline bool arn_view_is_of(const arn_view *view, const char *command)
{
    return strcmp(view->command, command) == 0;
}

const char *arn_view_path(arn_view *view, const char *name);
void arn_add_name(arn_arena *arena, arn_names *names, const char *name);

/* Adds the files of `part`, which is empty or ends in a slash, that match the pattern. */
void arn_view_list(arn_view *view, const char *part, const char *pattern, arn_names *names);

/* The newest file with that extension, without it; or NULL. */
const char *arn_view_stem(arn_view *view, const char *part, const char *extension);

/* Leaves view->in at the file's first array. */
arn_status arn_view_open_arrays(arn_view *view, const char *stem, const char *extension);

/* Goes on to the next array of that name, if it is not there already. */
arn_status arn_view_find_array(arn_view *view, const char *name);

/* ---- query.c ---- */

/* The value of `key` in the query, which lasts as long as the view; or else `otherwise`. */
const char *arn_view_word(arn_view *view, const char *key, const char *otherwise);

/* Numbers from 0 up, parted by commas. They keep their values if the query lacks the key. */
arn_status arn_view_numbers(arn_view *view, const char *key, int count, int *numbers);

#define ARN_VIEW_REFUSE(view, format, ...) \
    ARN_FAIL((view)->arena.context, ARN_BAD_INPUT, "%.200s: " format, (view)->query, __VA_ARGS__)

/* ---- Each kind of result answers its queries, writes its part of the catalogue, and chooses what
 * a report holds ---- */

typedef arn_status arn_view_writer(arn_view *view);
typedef arn_status arn_view_chooser(arn_view *view, arn_names *queries);

arn_view_writer arn_view_summary, arn_view_table, arn_view_geometry, arn_view_cells, arn_view_slice,
    arn_view_gather;
arn_view_writer arn_view_list_summaries, arn_view_list_tables, arn_view_list_grid,
    arn_view_list_rasters;
arn_view_chooser arn_view_choose_summaries, arn_view_choose_tables, arn_view_choose_cells,
    arn_view_choose_rasters;

/* Where the grid's files are. */
static inline const char *arn_view_grid_stem(arn_view *view)
{
    if (arn_view_is_of(view, "match") || arn_view_is_of(view, "sens"))
        return arn_view_stem(view, "grid/", "EGRID");
    return arn_view_is_of(view, "run") ? arn_view_stem(view, "", "EGRID") : NULL;
}

/* The nth of `chosen` places that are spread evenly over `count`, with the last among them. */
static inline int arn_view_spread(int n, int chosen, int count)
{
    return chosen > 1 ? (int)((long)n * (count - 1) / (chosen - 1)) : count - 1;
}

/* ---- page.c ---- */

/* All of a page up to its data, with the module `entry` as its program. */
void arn_view_write_page(arn_output *output, const char *entry, const char *nonce);

#endif
