/* Planes of the fields of waves and flows, and gathers. */
#include "io/field_reader.h"
#include "io/segy.h"
#include "view/view.h"

#include <stdlib.h>

enum {
    USUAL_SIDE = 1200, /* the most values along a raster's side */

    /* What a report holds. */
    REPORTED_SIDE = 400,
    REPORTED_SHOTS = 2,
    REPORTED_TIMES = 4
};

static arn_names list_files(arn_view *view, bool of_gathers)
{
    static const char *const PARTS[] = {"", "base/", "monitor/", "difference/"};
    static const char *const OF_FLOWS[] = {"fields_*.h5", "final.h5", "statistics.h5"};
    arn_names names = {0};
    for (int n = 0; arn_view_is_of(view, "wave") && n < ARN_COUNT_OF(PARTS); n++) {
        arn_view_list(view, PARTS[n], of_gathers ? "shot_*.sgy" : "shot_*.h5", &names);
        if (!of_gathers)
            arn_view_list(view, PARTS[n], "velocity.h5", &names);
    }
    for (int n = 0; arn_view_is_of(view, "dns") && !of_gathers && n < ARN_COUNT_OF(OF_FLOWS); n++)
        arn_view_list(view, "", OF_FLOWS[n], &names);
    return names;
}

static arn_status find_file(arn_view *view, bool is_gather, const char **path)
{
    const arn_names names = list_files(view, is_gather);
    const char *name = arn_view_word(view, "file", "");
    for (int n = 0; n < names.count; n++)
        if (strcmp(names.items[n], name) == 0) {
            *path = arn_view_path(view, name);
            return arn_arena_status(&view->arena);
        }
    return ARN_VIEW_REFUSE(view, "%s", "there is no such file");
}

static arn_status describe(arn_view *view, const char *name, arn_field_file *file)
{
    const char *path = arn_view_path(view, name);
    return path ? arn_field_describe(&view->arena, path, file) : ARN_NO_MEMORY;
}

/* The files of one series differ in their time alone. */
static const char *series_of(arn_view *view, const char *name)
{
    const char *end = strrchr(name, strstr(name, "shot_") || strstr(name, "fields_") ? '_' : '.');
    const char *series = arn_arena_print(&view->arena, "%.*s", (int)(end - name), name);
    return !series || strcmp(series, "final") == 0 ? "fields" : series;
}

/* The plane to look at first: a flat one, or a wave's upright one. */
static int usual_axis(const arn_view *view, const arn_field_file *file)
{
    for (int axis = ARN_Z; axis >= ARN_X; axis--)
        if (file->shape[axis] == 1)
            return axis;
    return arn_view_is_of(view, "wave") ? ARN_Y : ARN_Z;
}

arn_status arn_view_list_rasters(arn_view *view)
{
    arn_json *json = &view->json;
    const arn_names gathers = list_files(view, true), fields = list_files(view, false);
    arn_json_begin_array(json, "gathers");
    for (int n = 0; n < gathers.count; n++)
        arn_json_string(json, NULL, gathers.items[n]);
    arn_json_end_array(json);

    arn_json_begin_array(json, "fields");
    for (int n = 0; n < fields.count; n++) {
        arn_field_file file;
        ARN_TRY(describe(view, fields.items[n], &file));
        arn_json_begin_object(json, NULL);
        arn_json_string(json, "file", fields.items[n]);
        arn_json_string(json, "series", series_of(view, fields.items[n]));
        arn_json_number(json, "time", file.time);
        arn_json_ints(json, "shape", file.shape, 3);
        arn_json_number(json, "axis", usual_axis(view, &file));
        arn_json_begin_array(json, "names");
        for (int k = 0; k < file.count; k++)
            arn_json_string(json, NULL, file.quantities[k]);
        arn_json_end_array(json);
        arn_json_end_object(json);
    }
    arn_json_end_array(json);
    return ARN_OK;
}

static bool is_of_reported_shot(const char *name, int most)
{
    const char *shot = strstr(name, "shot_");
    return !shot || strtol(shot + strlen("shot_"), NULL, 10) <= most;
}

static arn_status choose_series(arn_view *view, const char *const *names, int count,
                                arn_names *queries)
{
    const int times = count < REPORTED_TIMES ? count : REPORTED_TIMES;
    for (int n = 0; n < times; n++) {
        const char *name = names[arn_view_spread(n, times, count)];
        arn_field_file file;
        ARN_TRY(describe(view, name, &file));
        const int axis = usual_axis(view, &file);
        for (int k = 0; k < file.count; k++)
            arn_add_name(&view->arena, queries,
                         arn_arena_print(
                             &view->arena, "slice?file=%s&name=%s&axis=%d&index=%d&most=%d", name,
                             file.quantities[k], axis, file.shape[axis] / 2, REPORTED_SIDE));
    }
    return ARN_OK;
}

arn_status arn_view_choose_rasters(arn_view *view, arn_names *queries)
{
    const arn_names gathers = list_files(view, true), fields = list_files(view, false);
    for (int n = 0; n < gathers.count; n++)
        if (is_of_reported_shot(gathers.items[n], REPORTED_SHOTS))
            arn_add_name(&view->arena, queries,
                         arn_arena_print(&view->arena, "gather?file=%s&most=%d", gathers.items[n],
                                         2 * REPORTED_SIDE));
    for (int first = 0, end = 1; first < fields.count; first = end++) {
        const char *series = series_of(view, fields.items[first]);
        while (end < fields.count && strcmp(series_of(view, fields.items[end]), series) == 0)
            end++;
        if (is_of_reported_shot(series, 1))
            ARN_TRY(choose_series(view, fields.items + first, end - first, queries));
    }
    return ARN_OK;
}

/* ---- Answers ---- */

typedef struct raster {
    int shape[2];
    long strides[2];
    const double *edges[2];
    float *values;
} raster;

/* One that is too large keeps every so many of its values. */
static arn_status write_raster(arn_view *view, const raster *whole)
{
    int most = USUAL_SIDE, skips[2], kept[2];
    ARN_TRY(arn_view_numbers(view, "most", 1, &most));
    for (int side = 0; side < 2; side++) {
        const int count = whole->shape[side];
        if (count < 1 || !whole->edges[side])
            return ARN_VIEW_REFUSE(view, "%s", "there is nothing to draw");
        skips[side] = (count - 1) / (most > 0 ? most : 1) + 1;
        kept[side] = (count - 1) / skips[side] + 1;
        arn_json_begin_array(&view->json, side ? "row_edges" : "column_edges");
        for (int n = 0; n <= kept[side]; n++)
            arn_json_number(&view->json, NULL,
                            whole->edges[side][arn_clamped((long)n * skips[side], 0, count)]);
        arn_json_end_array(&view->json);
    }
    float *values = ARN_NEW(&view->arena, float, (size_t)kept[0] * kept[1]), *next = values;
    ARN_TRY(arn_arena_status(&view->arena));
    for (long j = 0; j < whole->shape[1]; j += skips[1])
        for (long i = 0; i < whole->shape[0]; i += skips[0])
            *next++ = whole->values[i * whole->strides[0] + j * whole->strides[1]];
    arn_json_packed(&view->json, "values", values, next - values);
    return ARN_OK;
}

arn_status arn_view_slice(arn_view *view)
{
    const char *path = NULL, *name = arn_view_word(view, "name", "");
    arn_field_file file;
    ARN_TRY(find_file(view, false, &path));
    ARN_TRY(arn_field_describe(&view->arena, path, &file));
    int axis = usual_axis(view, &file), index = -1;
    ARN_TRY(arn_view_numbers(view, "axis", 1, &axis));
    ARN_TRY(arn_view_numbers(view, "index", 1, &index));
    if (axis > ARN_Z || index >= file.shape[axis])
        return ARN_VIEW_REFUSE(view, "%s", "there is no such plane");
    index = index < 0 ? file.shape[axis] / 2 : index;

    const int first = axis == ARN_X ? ARN_Y : ARN_X, second = axis == ARN_Z ? ARN_Y : ARN_Z;
    const raster plane = {
        {file.shape[first], file.shape[second]},
        {1, file.shape[first]},
        {file.edges[first], file.edges[second]},
        ARN_NEW(&view->arena, float, (size_t)file.shape[first] * file.shape[second])};
    ARN_TRY(arn_arena_status(&view->arena));
    ARN_TRY(arn_field_read_plane(view->arena.context, &file, name, axis, index, plane.values));
    arn_json_number(&view->json, "place",
                    (file.edges[axis][index] + file.edges[axis][index + 1]) / 2);
    return write_raster(view, &plane);
}

static double *even_edges(arn_arena *arena, int count, double first, double spacing)
{
    double *edges = ARN_NEW(arena, double, count + 1);
    for (int edge = 0; edges && edge <= count; edge++)
        edges[edge] = first + (edge - 0.5) * spacing;
    return edges;
}

static arn_status write_gather(arn_view *view, const arn_segy *file)
{
    const raster gather = {{file->traces, file->samples},
                           {file->samples, 1},
                           {even_edges(&view->arena, file->traces, 1, 1),
                            even_edges(&view->arena, file->samples, 0, 1e-6 * file->interval)},
                           ARN_NEW(&view->arena, float, (size_t)file->traces * file->samples)};
    ARN_TRY(arn_arena_status(&view->arena));
    for (int trace = 0; trace < file->traces; trace++)
        ARN_TRY(arn_segy_read(file, trace, gather.values + (long)trace * file->samples));
    return write_raster(view, &gather);
}

arn_status arn_view_gather(arn_view *view)
{
    const char *path = NULL;
    ARN_TRY(find_file(view, true, &path));
    arn_segy file;
    arn_status status = arn_segy_open(&file, view->arena.context, path);
    if (status == ARN_OK)
        status = write_gather(view, &file);
    arn_segy_close(&file);
    return status;
}
