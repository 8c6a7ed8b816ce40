#include "wave/propagation/shot.h"

#include "backend/memory.h"
#include "wave/propagation/kernels.h"
#include "wave/propagation/sweep.h"

#include <math.h>

_Static_assert(ARN_POINT_WIDTH == ARN_FOOTPRINT, "the kernels take whole footprints");

/* A wavelet starts where it passes this share of its peak. */
static const double ONSET = 1e-9;

/* The scheme's short waves run a little fast, and its front has a foot. */
static const double OVERSPEED = 1.1;
enum {
    FOOT = 12 /* nodes */
};

/* ---- Where the wave can be ---- */

static int find_onset(const arn_shot_plan *plan)
{
    double peak = 0;
    for (int n = 0; n < plan->steps; n++)
        peak = fmax(peak, fabsf(plan->wavelet[n]));
    int onset = 0;
    while (onset < plan->steps && fabsf(plan->wavelet[onset]) <= ONSET * peak)
        onset++;
    return onset;
}

/* No wave crosses a plane faster than the highest velocity in it. */
static void time_planes(const arn_shot *shot, int axis, int direction, double step)
{
    const arn_wave_grid *grid = &shot->field->grid;
    const int lead = ARN_SINC_IN_SPACE + FOOT + grid->stencil.radius;
    const int start = shot->source.anchor[axis];
    const double reach = OVERSPEED * shot->field->time_step / grid->spacing[axis];
    for (int gone = 0, node = start; node >= 0 && node < grid->size[axis];
         gone++, node += direction) {
        if (gone > lead)
            step +=
                1 /
                (reach *
                 shot->plan.fastest[axis][arn_wave_nearest(grid, axis, node - direction * lead)]);
        shot->first_step[axis][node] = (int)fmin(step, shot->plan.steps);
    }
}

arn_index_box arn_shot_reach(const arn_shot *shot, int step)
{
    arn_index_box box = {{0}, {0}};
    FOR_AXES (axis) {
        const int *first_step = shot->first_step[axis];
        int low = 0, high = shot->field->grid.size[axis];
        while (low < high && first_step[low] > step)
            low++;
        while (low < high && first_step[high - 1] > step)
            high--;
        const int unit = axis == ARN_Z ? ARN_WAVE_RUN : 1;
        box.low[axis] = low / unit * unit;
        box.high[axis] = arn_rounded_up(high, unit);
    }
    return box;
}

/* ---- Receivers ---- */

static arn_span planes_of(const arn_wave_field *field)
{
    return (arn_span){field->slab.low[ARN_X], field->slab.high[ARN_X]};
}

static void describe_receiver(const arn_wave_field *field, const arn_footprint *print, long place,
                              arn_receivers *receivers)
{
    int *record = receivers->records + place * ARN_RECEIVER_INTS;
    FOR_AXES (axis) {
        record[axis] = print->box.low[axis] - field->slab.low[axis];
        record[3 + axis] = arn_box_length(&print->box, axis);
    }
    record[6] = print->anchor[ARN_Y];
    record[7] = print->anchor[ARN_Z];
    memcpy(receivers->weights + place * 3 * ARN_FOOTPRINT, print->weights, sizeof print->weights);
}

static arn_status sort_receivers(arn_arena *arena, const arn_shot *shot, arn_receivers *receivers)
{
    const arn_wave_field *field = shot->field;
    const int count = shot->plan.receiver_count, first = field->slab.low[ARN_X];
    const int planes = arn_box_length(&field->slab, ARN_X);
    arn_footprint *prints = ARN_NEW(arena, arn_footprint, count);
    int *start = receivers->start = ARN_NEW(arena, int, planes + 2);
    ARN_TRY(arn_arena_status(arena));
    for (int n = 0; n < count; n++) {
        prints[n] = arn_wave_footprint(&field->grid, shot->plan.receivers[n], planes_of(field));
        start[prints[n].anchor[ARN_X] - first + 2]++;
    }
    for (int i = 0; i < planes; i++)
        start[i + 2] += start[i + 1];
    for (int n = 0; n < count; n++) {
        const int place = start[prints[n].anchor[ARN_X] - first + 1]++;
        receivers->number[place] = n;
        describe_receiver(field, &prints[n], place, receivers);
    }
    arn_arena_free(arena, prints);
    return ARN_OK;
}

static arn_status place_receivers(arn_arena *arena, const arn_shot *shot, arn_receivers *receivers)
{
    const arn_backend *backend = shot->field->backend;
    const size_t count = shot->plan.receiver_count, samples = count * ARN_MOST_STEPS_AT_ONCE;
    receivers->number = ARN_NEW(arena, int, count);
    receivers->records = ARN_NEW(arena, int, count *ARN_RECEIVER_INTS);
    receivers->weights = ARN_NEW(arena, float, count * 3 * ARN_FOOTPRINT);
    receivers->sums = ARN_NEW(arena, double, samples);
    receivers->samples = ARN_NEW_ON(arena, backend, float, samples);
    receivers->host_samples =
        arn_backend_shadow(arena, backend, receivers->samples, samples * sizeof(float));
    ARN_TRY(sort_receivers(arena, shot, receivers));
    receivers->records = ARN_MOVE(arena, backend, receivers->records, count * ARN_RECEIVER_INTS);
    receivers->weights = ARN_MOVE(arena, backend, receivers->weights, count * 3 * ARN_FOOTPRINT);
    return arn_arena_status(arena);
}

/* Each rank has the part of a sample that lies in its slab. */
static void collect_samples(const arn_shot *shot, int steps, float *traces)
{
    const arn_backend *backend = shot->field->backend;
    const arn_receivers *receivers = &shot->receivers;
    const size_t count = shot->plan.receiver_count;
    const int stride = shot->plan.stride, first = (shot->step + stride - 1) / stride;
    const size_t total = ((shot->step + steps + stride - 1) / stride - first) * count;
    arn_backend_download(backend, receivers->host_samples, receivers->samples,
                         total * sizeof(float));
    for (size_t row = 0; row < total; row += count)
        for (size_t place = 0; place < count; place++)
            receivers->sums[row + receivers->number[place]] = receivers->host_samples[row + place];
    arn_backend_clear(backend, receivers->samples, total * sizeof(float));
    arn_split_sum(backend->split, receivers->sums, total, 0);
    for (size_t k = 0; traces && k < total; k++)
        traces[first * count + k] = (float)receivers->sums[k];
}

/* ---- The shot ---- */

arn_status arn_shot_create(arn_arena *arena, const arn_wave_field *field, const arn_shot_plan *plan,
                           arn_shot *shot)
{
    const arn_wave_grid *grid = &field->grid;
    *shot = (arn_shot){.field = field, .plan = *plan};
    shot->source = arn_wave_footprint(grid, plan->source, (arn_span){0, grid->size[ARN_X]});
    shot->source_weights =
        ARN_MIRROR(arena, field->backend, &shot->source.weights[0][0], 3L * ARN_FOOTPRINT);
    shot->progress = ARN_NEW(arena, atomic_int, arn_wave_most_passes(field));
    shot->pass_order = ARN_NEW(arena, int, arn_wave_most_passes(field));
    FOR_AXES (axis)
        shot->first_step[axis] = ARN_NEW(arena, int, grid->size[axis]);
    ARN_TRY(
        arn_backend_first_failure(field->backend, place_receivers(arena, shot, &shot->receivers)));

    const int onset = find_onset(plan);
    FOR_AXES (axis)
        for (int direction = -1; plan->fastest[axis] && direction <= 1; direction += 2)
            time_planes(shot, axis, direction, onset);
    return ARN_OK;
}

arn_status arn_shot_advance(arn_shot *shot, int steps, float *traces)
{
    for (int n = 0; n < steps; n++) {
        shot->active[n] = arn_shot_reach(shot, shot->step + n);
        const arn_index_box own = arn_box_common(shot->active[n], &shot->field->slab);
        shot->updates += (double)arn_box_nodes(&own);
    }
    arn_wave_take_steps(shot, steps);
    collect_samples(shot, steps, traces);
    shot->step += steps;
    return arn_backend_status(shot->field->backend);
}
