/* The sources and the receivers of a case: single points, lines and grids. */
#include "wave/case/case.h"

#include <math.h>

enum {
    MOST_POINTS = 2000000
};

static const double USUAL_DELAY = 1.5; /* periods of a Ricker wavelet */

typedef struct spread {
    double from[3], to[3];
    int counts[2]; /* along x and y; or along a line, and 0 */
} spread;

static bool read_counts(arn_wave_case *posed, const arn_yaml *node, spread *form)
{
    arn_settings *settings = &posed->settings;
    if (!node || node->kind != ARN_YAML_LIST)
        return arn_setting_whole(settings, node, 1, MOST_POINTS, form->counts);
    const arn_yaml *second = node->first->next;
    if (posed->grid.is_flat || !second || second->next || form->from[ARN_Z] != form->to[ARN_Z]) {
        arn_settings_refuse(
            settings, node,
            "count is a list; expected [along x, along y], for a grid at one depth in 3D");
        return false;
    }
    return arn_setting_whole(settings, node->first, 1, MOST_POINTS, &form->counts[0]) &&
           arn_setting_whole(settings, second, 1, MOST_POINTS, &form->counts[1]);
}

static bool read_spread(arn_wave_case *posed, arn_yaml *item, spread *form)
{
    arn_settings *settings = &posed->settings;
    const arn_yaml *at = arn_settings_take(settings, item, "at");
    const arn_yaml *from = arn_settings_take(settings, item, "from");
    const arn_yaml *to = arn_settings_take(settings, item, "to");
    const arn_yaml *count = arn_settings_take(settings, item, "count");
    if (at ? from || to || count : !from || !to || !count) {
        arn_settings_refuse(settings, item, "expected either at, or all of from, to and count");
        return false;
    }
#define READ_PLACE(key, place)                                                                    \
    arn_wave_read_vector(posed, arn_settings_require(&posed->settings, item, key), -ARN_FARTHEST, \
                         ARN_FARTHEST, place)
    if (at) {
        form->counts[0] = 1;
        return READ_PLACE("at", form->from);
    }
    return READ_PLACE("from", form->from) && READ_PLACE("to", form->to) &&
           read_counts(posed, arn_settings_require(&posed->settings, item, "count"), form);
}

static arn_wavelet *read_wavelet(arn_wave_case *posed, arn_yaml *item)
{
    arn_settings *settings = &posed->settings;
    arn_wavelet own = {.amplitude = 1};
    const arn_yaml *ricker = arn_settings_take(settings, item, "ricker");
    const arn_yaml *interval = arn_settings_take(settings, item, "interval");
    if (!ricker == !arn_settings_take(settings, item, "wavelet") || (ricker && interval))
        arn_settings_refuse(settings, item,
                            "expected either ricker, with a frequency, or wavelet, with a file");
    else if (!ricker)
        arn_setting_path(settings, arn_settings_require(settings, item, "wavelet"), &own.path);
    else if (arn_setting_number(settings, arn_settings_require(settings, item, "ricker"), 1e-6, 1e9,
                                &own.ricker))
        own.delay = USUAL_DELAY / own.ricker;
    arn_setting_number(settings, interval, 1e-9, 1e3, &own.interval);
    arn_setting_number(settings, arn_settings_take(settings, item, "delay"), -INFINITY, INFINITY,
                       &own.delay);
    const arn_yaml *amplitude = arn_settings_take(settings, item, "amplitude");
    if (arn_setting_number(settings, amplitude, -1e20, 1e20, &own.amplitude) && own.amplitude == 0)
        arn_settings_refuse(settings, amplitude, "amplitude is 0; expected another number");
    return arn_arena_copy(settings->arena, &own, 1, sizeof own);
}

/* In a grid, x runs fastest. */
static void add_points(arn_wave_case *posed, const spread *form, arn_wave_point like,
                       arn_wave_points *points)
{
    const long count = (long)form->counts[0] * (form->counts[1] ? form->counts[1] : 1);
    if (points->count + count > MOST_POINTS) {
        arn_settings_refuse(&posed->settings, like.node, "that makes %ld points; expected up to %d",
                            points->count + count, MOST_POINTS);
        return;
    }
    arn_wave_point *items =
        arn_arena_grow(posed->settings.arena, points->items, points->count + count, sizeof *items);
    for (int n = 0; items && n < count; n++) {
        FOR_AXES (axis) {
            const bool is_across = axis == ARN_Y && form->counts[1] > 0;
            const int place = is_across ? n / form->counts[0] : n % form->counts[0];
            const double along = place > 0 ? (double)place / (form->counts[is_across] - 1) : 0;
            like.at[axis] = form->from[axis] + along * (form->to[axis] - form->from[axis]);
        }
        items[points->count++] = like;
        points->items = items;
    }
}

void arn_wave_read_points(arn_wave_case *posed, bool are_sources)
{
    arn_settings *settings = &posed->settings;
    arn_yaml *list = arn_settings_require(&posed->settings, settings->root,
                                          are_sources ? "sources" : "receivers");
    for (arn_yaml *item = arn_settings_first(list); item; item = arn_settings_next(list, item)) {
        if (item->kind != ARN_YAML_MAP) {
            arn_settings_refuse(settings, item, "expected an item like {at: [500, 500, 20]}");
            continue;
        }
        arn_wave_point like = {.node = item};
        if (are_sources)
            like.wavelet = read_wavelet(posed, item);
        else
            arn_setting_switch(settings, arn_settings_take(settings, item, "follows"),
                               &like.follows);
        spread form = {{0}, {0}, {0}};
        if (read_spread(posed, item, &form))
            add_points(posed, &form, like, are_sources ? &posed->sources : &posed->receivers);
    }
}

void arn_wave_place_receiver(const arn_wave_case *posed, int shot, int receiver, double at[3])
{
    const arn_wave_point *own = &posed->receivers.items[receiver];
    FOR_AXES (axis)
        at[axis] = own->at[axis] +
                   (own->follows && axis != ARN_Z ? posed->sources.items[shot].at[axis] : 0);
}

/* `shot` is that of a receiver that follows, or -1. */
static bool check_inside(arn_wave_case *posed, const arn_wave_point *point, int number, int shot,
                         const double at[3])
{
    const arn_wave_grid *grid = &posed->grid;
    FOR_AXES (axis) {
        const double low = grid->origin[axis], slack = 1e-6 * grid->spacing[axis];
        const double high = low + (grid->shape[axis] - 1) * grid->spacing[axis];
        if (at[axis] >= low - slack && at[axis] <= high + slack)
            continue;
        char of_shot[32] = "";
        if (shot >= 0)
            snprintf(of_shot, sizeof of_shot, " of shot %d", shot + 1);
        arn_settings_refuse(&posed->settings, point->node,
                            "%s %d%s is outside the grid, at %c = %.10g; expected %.10g to %.10g",
                            point->wavelet ? "source" : "receiver", number + 1, of_shot,
                            "xyz"[axis], at[axis], low, high);
        return false;
    }
    return true;
}

/* Each item of the case is blamed once. */
void arn_wave_check_points(arn_wave_case *posed)
{
    const arn_yaml *blamed = NULL;
    for (int n = 0; n < posed->sources.count; n++) {
        const arn_wave_point *source = &posed->sources.items[n];
        if (source->node != blamed && !check_inside(posed, source, n, -1, source->at))
            blamed = source->node;
    }
    for (int n = 0; n < posed->receivers.count; n++) {
        const arn_wave_point *receiver = &posed->receivers.items[n];
        for (int shot = 0; shot < (receiver->follows ? posed->sources.count : 1); shot++) {
            double at[3];
            arn_wave_place_receiver(posed, shot, n, at);
            if (receiver->node != blamed &&
                !check_inside(posed, receiver, n, receiver->follows ? shot : -1, at))
                blamed = receiver->node;
        }
    }
}
