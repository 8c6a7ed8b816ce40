#include "wave/case/case.h"

#include <float.h>
#include <math.h>

enum {
    USUAL_ORDER = 8,
    USUAL_LAYER = 20,
    MOST_SNAPSHOTS = 9999
};

static const double USUAL_TOLERANCE = 0.01;

bool arn_wave_read_vector(arn_wave_case *posed, const arn_yaml *node, double low, double high,
                          double vector[3])
{
    const int count = posed->grid.is_flat ? 2 : 3;
    double given[3];
    if (!arn_setting_numbers(&posed->settings, node, count, low, high, given))
        return false;
    vector[ARN_X] = given[0];
    vector[ARN_Y] = posed->grid.is_flat ? vector[ARN_Y] : given[1];
    vector[ARN_Z] = given[count - 1];
    return true;
}

static void read_method(arn_wave_case *posed)
{
    static const int ORDERS[] = {2, 4, 6, 8, 10, 12, 16};
    arn_settings *settings = &posed->settings;
#define TAKE(key) arn_settings_take(settings, settings->root, key)
    int choice = 0;
    const bool has_order = arn_setting_choice(settings, TAKE("order"), "2 4 6 8 10 12 16", &choice);
    posed->grid.stencil = arn_wave_stencil_of((has_order ? ORDERS[choice] : USUAL_ORDER) / 2);
    posed->grid.has_free_top =
        arn_setting_choice(settings, TAKE("top"), "absorbing free", &choice) && choice;
    posed->grid.layer = USUAL_LAYER;
    arn_setting_whole(settings, TAKE("absorbing"), 0, 1000, &posed->grid.layer);
    posed->deals_shots =
        arn_setting_choice(settings, TAKE("share"), "slabs shots", &choice) && choice;
    posed->wants_pictures = true;
    arn_setting_switch(settings, TAKE("pictures"), &posed->wants_pictures);
}

static void read_time(arn_wave_case *posed)
{
    arn_settings *settings = &posed->settings;
    arn_settings_require(&posed->settings, settings->root, "time");
    arn_yaml *time = arn_settings_section(settings, settings->root, "time");
    posed->time_node = time;
    const arn_yaml *sample = arn_settings_take(settings, time, "sample");
    posed->step_node = arn_settings_take(settings, time, "step");
    posed->tolerance = USUAL_TOLERANCE;
    arn_setting_number(settings, arn_settings_require(settings, time, "duration"), DBL_MIN,
                       INFINITY, &posed->duration);
    arn_setting_number(settings, posed->step_node, DBL_MIN, INFINITY, &posed->step);
    arn_setting_number(settings, arn_settings_take(settings, time, "tolerance"), DBL_MIN, INFINITY,
                       &posed->tolerance);
    if (arn_setting_number(settings, sample, 1e-6, 1e-6 * ARN_SEGY_LARGEST, &posed->sample) &&
        fabs(1e6 * posed->sample - round(1e6 * posed->sample)) > 1e-6)
        arn_settings_refuse(settings, sample,
                            "sample is %.10g s; expected whole microseconds, as SEG-Y holds",
                            posed->sample);
}

static void add_snapshot(arn_wave_case *posed, double time)
{
    double *times = arn_arena_grow(posed->settings.arena, posed->snapshot_times,
                                   posed->snapshot_count + 1, sizeof *times);
    if (!times)
        return;
    times[posed->snapshot_count++] = time;
    posed->snapshot_times = times;
}

static void read_snapshots(arn_wave_case *posed)
{
    arn_settings *settings = &posed->settings;
    arn_yaml *section = arn_settings_section(settings, settings->root, "snapshots");
    arn_yaml *every = arn_settings_take(settings, section, "every");
    arn_yaml *list = arn_settings_take(settings, section, "at");
    double time = -1, interval = 0;
    if (every && list)
        arn_settings_refuse(settings, section, "snapshots has both every and at; expected one");
    if (posed->duration == 0)
        return;
    if (arn_setting_number(settings, every, posed->duration / MOST_SNAPSHOTS, posed->duration,
                           &interval))
        for (int n = 1; n * interval <= posed->duration * (1 + 1e-9); n++)
            add_snapshot(posed, n * interval);
    for (arn_yaml *item = arn_settings_first(list); item; item = arn_settings_next(list, item)) {
        const double before = time;
        if (arn_setting_number(settings, item, 0, posed->duration, &time) && time <= before)
            arn_settings_refuse(settings, item, "%g follows %g; expected times that rise", time,
                                before);
        add_snapshot(posed, time);
    }
}

static arn_status load_wavelets(arn_wave_case *posed)
{
    const arn_wave_point *sources = posed->sources.items;
    for (int n = 0; n < posed->sources.count; n++)
        if (n == 0 || sources[n].wavelet != sources[n - 1].wavelet)
            ARN_TRY(arn_wavelet_load(posed->settings.arena, sources[n].wavelet));
    return ARN_OK;
}

static arn_status load_reservoir(arn_wave_case *posed)
{
    arn_arena *arena = posed->settings.arena;
    const arn_yaml *node = arn_yaml_find(posed->settings.root, "timelapse");
    ARN_TRY(
        arn_settings_blame(&posed->settings, node, arn_timelapse_load(arena, posed->timelapse)));
    return arn_settings_blame(
        &posed->settings, node,
        arn_timelapse_check_place(arena->context, posed->timelapse, &posed->grid));
}

/* A SEG-Y file may give the shape, so it is opened before the rest is read. */
arn_status arn_wave_case_read(arn_arena *arena, const char *path, int override_count,
                              const char *const *overrides, arn_wave_case *posed)
{
    *posed = (arn_wave_case){.path = path};
    arn_settings *settings = &posed->settings;
    ARN_TRY(arn_settings_open_case(arena, path, override_count, overrides, settings));
    arn_wave_read_model(posed);
    if (settings->fault_count == 0 && !arena->failed)
        ARN_TRY(
            arn_settings_blame(&posed->settings, posed->velocity_node,
                               arn_velocity_open(arena->context, &posed->velocity, &posed->grid)));
    arn_wave_read_spacing(posed);
    read_method(posed);
    read_time(posed);
    read_snapshots(posed);
    arn_wave_read_points(posed, true);
    arn_wave_read_points(posed, false);
    arn_wave_read_timelapse(posed);
    if (settings->fault_count == 0 && !arena->failed)
        arn_wave_check_points(posed);
    ARN_TRY(arn_settings_finish(settings));

    arn_wave_extend(&posed->grid);
    ARN_TRY(load_wavelets(posed));
    return posed->timelapse ? load_reservoir(posed) : ARN_OK;
}

void arn_wave_case_close(arn_wave_case *posed)
{
    arn_velocity_close(&posed->velocity);
}

arn_status arn_wave_case_plane(const arn_wave_case *posed, int vintage, int i, float *values)
{
    ARN_TRY(arn_velocity_read(&posed->velocity, &posed->grid, i, values));
    if (!posed->timelapse)
        return ARN_OK;
    return arn_timelapse_overlay(posed->velocity.context, posed->timelapse, vintage, &posed->grid,
                                 i, values);
}
