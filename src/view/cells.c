/* A reservoir's grid, and the values in its cells. */
#include "io/date_text.h"
#include "view/view.h"

#include <math.h>
#include <unistd.h>

/* What a report holds. */
enum {
    MOST_CELLS = 120000,  /* of the whole grid, or else of its top layers */
    MOST_VALUES = 400000, /* of the restart file */
    MOST_STEPS = 12
};

/* Places in INTEHEAD. */
enum {
    UNITS = 2,
    DAY = 64,
    MONTH,
    YEAR
};

typedef struct step {
    double days;
    arn_date date;
    arn_names names;
} step;

typedef struct grid {
    const char *stem;
    int shape[3];
    long cells;
    arn_index_box box; /* that is asked for */

    bool is_metric;
    arn_names names; /* of INIT */
    int step_count;
    step *steps;
} grid;

static bool has_file(arn_view *view, const char *stem, const char *extension)
{
    const char *path =
        stem ? arn_arena_print(&view->arena, "%s/%s.%s", view->folder, stem, extension) : NULL;
    return path && access(path, F_OK) == 0;
}

/* Leaves the EGRID file open. */
static arn_status open_grid(arn_view *view, grid *found)
{
    *found = (grid){.stem = arn_view_grid_stem(view), .cells = 1};
    double *head;
    ARN_TRY(arn_view_open_arrays(view, found->stem, "EGRID"));
    ARN_TRY(arn_view_find_array(view, "GRIDHEAD"));
    ARN_TRY(arn_eclipse_read(&view->in, &view->arena, 4, &head));
    if (!(fmin(fmin(head[1], head[2]), head[3]) >= 1 && head[1] * head[2] * head[3] <= INT_MAX))
        return ARN_VIEW_REFUSE(view, "%s has no valid size", view->in.path);
    FOR_AXES (axis)
        found->cells *= found->shape[axis] = (int)head[1 + axis];

    int ends[6] = {0, found->shape[0], 0, found->shape[1], 0, found->shape[2]};
    ARN_TRY(arn_view_numbers(view, "box", 6, ends));
    FOR_AXES (axis) {
        found->box.low[axis] = ends[2L * axis];
        found->box.high[axis] = ends[2 * axis + 1];
        if (arn_box_length(&found->box, axis) < 1 || found->box.high[axis] > found->shape[axis])
            return ARN_VIEW_REFUSE(view, "the box is empty, or not within %d x %d x %d cells",
                                   found->shape[0], found->shape[1], found->shape[2]);
    }
    return ARN_OK;
}

/* ---- What there is ---- */

static void add_present_name(arn_view *view, arn_names *names)
{
    arn_add_name(&view->arena, names, arn_arena_print(&view->arena, "%s", view->in.name));
}

static arn_status list_properties(arn_view *view, grid *found)
{
    double units;
    ARN_TRY(arn_view_open_arrays(view, found->stem, "INIT"));
    ARN_TRY(arn_eclipse_read_part(&view->in, UNITS, 1, &units));
    found->is_metric = units == 1;
    ARN_TRY(arn_view_find_array(view, "PORV"));
    while (*view->in.name) {
        if (!arn_eclipse_is_at(&view->in, "TRANNNC"))
            add_present_name(view, &found->names);
        ARN_TRY(arn_eclipse_next(&view->in));
    }
    return ARN_OK;
}

/* A step counts once its ENDSOL is there. */
static arn_status list_steps(arn_view *view, grid *found)
{
    const arn_eclipse_reader *in = &view->in;
    step latest = {0};
    double parts[3] = {0};
    bool is_solution = false;
    for (arn_status status = arn_view_open_arrays(view, found->stem, "UNRST");;
         status = arn_eclipse_next(&view->in)) {
        if (status != ARN_OK || !*in->name)
            return status;
        if (arn_eclipse_is_at(in, "INTEHEAD"))
            ARN_TRY(arn_eclipse_read_part(in, DAY, 3, parts));
        if (arn_eclipse_is_at(in, "DOUBHEAD"))
            ARN_TRY(arn_eclipse_read_part(in, 0, 1, &latest.days));
        if (arn_eclipse_is_at(in, "ENDSOL")) {
            found->steps =
                arn_arena_grow(&view->arena, found->steps, found->step_count + 1, sizeof latest);
            ARN_TRY(arn_arena_status(&view->arena));
            latest.date =
                (arn_date){(int)parts[YEAR - DAY], (int)parts[MONTH - DAY], (int)parts[0], 0, 0, 0};
            found->steps[found->step_count++] = latest;
            latest = (step){0};
            is_solution = false;
        }
        if (is_solution)
            add_present_name(view, &latest.names);
        is_solution |= arn_eclipse_is_at(in, "STARTSOL");
    }
}

/* It has no cells if there is no grid yet. */
static arn_status survey_grid(arn_view *view, grid *found)
{
    *found = (grid){0};
    if (!has_file(view, arn_view_grid_stem(view), "INIT"))
        return ARN_OK;
    ARN_TRY(open_grid(view, found));
    ARN_TRY(list_properties(view, found));
    return has_file(view, found->stem, "UNRST") ? list_steps(view, found) : ARN_OK;
}

static void write_names(arn_json *json, const arn_names *names)
{
    arn_json_begin_array(json, "names");
    for (int n = 0; n < names->count; n++)
        arn_json_string(json, NULL, names->items[n]);
    arn_json_end_array(json);
}

arn_status arn_view_list_grid(arn_view *view)
{
    arn_json *json = &view->json;
    grid found;
    ARN_TRY(survey_grid(view, &found));
    if (found.cells == 0) {
        arn_json_string(json, "grid", NULL);
        return ARN_OK;
    }
    arn_json_begin_object(json, "grid");
    arn_json_ints(json, "shape", found.shape, 3);
    arn_json_string(json, "units", found.is_metric ? "metric" : "field");
    write_names(json, &found.names);
    arn_json_begin_array(json, "steps");
    for (int n = 0; n < found.step_count; n++) {
        const step *own = &found.steps[n];
        arn_json_begin_object(json, NULL);
        arn_json_number(json, "days", own->days);
        arn_json_string(json, "date",
                        arn_date_is_valid(own->date)
                            ? arn_format_date(arn_date_to_seconds(own->date)).text
                            : "");
        write_names(json, &own->names);
        arn_json_end_object(json);
    }
    arn_json_end_array(json);
    arn_json_end_object(json);
    return ARN_OK;
}

arn_status arn_view_choose_cells(arn_view *view, arn_names *queries)
{
    static const char *const ROCK[] = {"PERMX", "PERMZ", "PORO", "DEPTH"};
    arn_arena *arena = &view->arena;
    grid found;
    ARN_TRY(survey_grid(view, &found));
    const long layer = (long)found.shape[0] * found.shape[1];
    if (layer == 0 || layer > MOST_CELLS)
        return ARN_OK;
    const int layers = arn_clamped(MOST_CELLS / layer, 1, found.shape[2]);
    char box[64];
    snprintf(box, sizeof box, "box=0,%d,0,%d,0,%d", found.shape[0], found.shape[1], layers);
    arn_add_name(arena, queries, arn_arena_print(arena, "geometry?%s", box));
    for (int n = 0; n < ARN_COUNT_OF(ROCK); n++)
        arn_add_name(arena, queries, arn_arena_print(arena, "cells?name=%s&%s", ROCK[n], box));
    if (found.step_count == 0)
        return ARN_OK;

    const long room = MOST_VALUES / (layer * layers),
               each = found.steps[found.step_count - 1].names.count;
    const int steps =
        arn_clamped(room / (each > 0 ? each : 1), 1, arn_clamped(found.step_count, 1, MOST_STEPS));
    for (int n = 0; n < steps; n++) {
        const int number = arn_view_spread(n, steps, found.step_count);
        const arn_names *names = &found.steps[number].names;
        for (int k = 0; k < names->count && k < room + MOST_STEPS; k++)
            arn_add_name(
                arena, queries,
                arn_arena_print(arena, "cells?name=%s&step=%d&%s", names->items[k], number, box));
    }
    return ARN_OK;
}

/* ---- Arrays over a box ---- */

/* Of the present array, which has that `shape`. */
static arn_status write_part(arn_view *view, const char *key, const int shape[3], arn_index_box box)
{
    const long line = shape[ARN_X], lines = arn_box_length(&box, ARN_Y);
    double *plane = ARN_NEW(&view->arena, double, line *lines);
    float *values = ARN_NEW(&view->arena, float, arn_box_nodes(&box)), *next = values;
    ARN_TRY(arn_arena_status(&view->arena));
    for (long k = box.low[ARN_Z]; k < box.high[ARN_Z]; k++) {
        ARN_TRY(arn_eclipse_read_part(&view->in, (k * shape[ARN_Y] + box.low[ARN_Y]) * line,
                                      line * lines, plane));
        for (long j = 0; j < lines; j++)
            for (long i = box.low[ARN_X]; i < box.high[ARN_X]; i++)
                *next++ = (float)plane[j * line + i];
    }
    arn_json_packed(&view->json, key, values, next - values);
    arn_arena_free(&view->arena, values);
    return ARN_OK;
}

arn_status arn_view_geometry(arn_view *view)
{
    grid found;
    ARN_TRY(open_grid(view, &found));
    const int *shape = found.shape, *low = found.box.low, *high = found.box.high;
    ARN_TRY(arn_view_find_array(view, "COORD"));
    ARN_TRY(
        write_part(view, "pillars", (int[]){6 * (shape[0] + 1), shape[1] + 1, 1},
                   (arn_index_box){{6 * low[0], low[1], 0}, {6 * (high[0] + 1), high[1] + 1, 1}}));
    ARN_TRY(arn_view_find_array(view, "ZCORN"));
    ARN_TRY(write_part(view, "depths", (int[]){2 * shape[0], 2 * shape[1], 2 * shape[2]},
                       (arn_index_box){{2 * low[0], 2 * low[1], 2 * low[2]},
                                       {2 * high[0], 2 * high[1], 2 * high[2]}}));
    ARN_TRY(arn_view_find_array(view, "ACTNUM"));
    return write_part(view, "active", shape, found.box);
}

static arn_status find_property(arn_view *view, const grid *found)
{
    int number = -1;
    ARN_TRY(arn_view_numbers(view, "step", 1, &number));
    ARN_TRY(arn_view_open_arrays(view, found->stem, number < 0 ? "INIT" : "UNRST"));
    const char *name = arn_view_word(view, "name", "");
    for (; number >= 0; number--) {
        ARN_TRY(arn_view_find_array(view, "STARTSOL"));
        ARN_TRY(arn_eclipse_next(&view->in));
    }
    while (*view->in.name && !arn_eclipse_is_at(&view->in, "ENDSOL")) {
        if (arn_eclipse_is_at(&view->in, name))
            return ARN_OK;
        ARN_TRY(arn_eclipse_next(&view->in));
    }
    return ARN_VIEW_REFUSE(view, "%s has no such array", view->in.path);
}

/* An array is of the active cells, or of all. */
arn_status arn_view_cells(arn_view *view)
{
    grid found;
    double *places;
    ARN_TRY(open_grid(view, &found));
    ARN_TRY(arn_view_find_array(view, "ACTNUM"));
    ARN_TRY(arn_eclipse_read(&view->in, &view->arena, found.cells, &places));
    ARN_TRY(find_property(view, &found));
    const bool has_all = view->in.count == (size_t)found.cells;
    long count = 0;
    for (long cell = 0; cell < found.cells; cell++) {
        const bool is_active = places[cell] > 0;
        places[cell] = is_active ? (double)count : -1;
        count += is_active || has_all;
    }

    double *all = ARN_NEW(&view->arena, double, count);
    float *values = ARN_NEW(&view->arena, float, arn_box_nodes(&found.box)), *next = values;
    ARN_TRY(arn_arena_status(&view->arena));
    ARN_TRY(arn_eclipse_read_part(&view->in, 0, count, all));
    FOR_BOX (cell, found.box) {
        const double place =
            places[((long)cell[2] * found.shape[1] + cell[1]) * found.shape[0] + cell[0]];
        *next++ = place < 0 ? NAN : (float)all[(long)place];
    }
    arn_json_packed(&view->json, "values", values, next - values);
    return ARN_OK;
}
