#include "wave/propagation/update.h"

#include "wave/propagation/kernels.h"

typedef struct update {
    const arn_shot *shot;
    const arn_wave_field *field;
    arn_backend backend;
    arn_shape shape;
    int step;
    const arn_wave_array *now, *next;
} update;

#define BOX_ARGUMENTS(box)                                                          \
    .planes = arn_box_length(&(box), ARN_X), .rows = arn_box_length(&(box), ARN_Y), \
    .plane = work->now->plane, .pitch = work->now->pitch

#define FACTOR_ARGUMENTS(box)                                                             \
    .factor_plane = work->field->factor.plane, .factor_pitch = work->field->factor.pitch, \
    .factor = arn_wave_at(&work->field->factor, (box).low)

static int parts(const arn_index_box *box, int axis, int length)
{
    return (arn_box_length(box, axis) + length - 1) / length;
}

static void propagate(const update *work, arn_index_box box)
{
    const arn_wave_field *field = work->field;
    const int groups = parts(&box, ARN_X, ARN_MARCH_PLANES) * parts(&box, ARN_Y, ARN_MARCH_ROWS) *
                       parts(&box, ARN_Z, ARN_MARCH_DEPTH);
    ARN_LAUNCH_AS(&work->backend, wave_step, work->shape, work->backend.device ? groups : 1,
                  BOX_ARGUMENTS(box), .depth = arn_box_length(&box, ARN_Z), FACTOR_ARGUMENTS(box),
                  .centre = field->centre, .x_ratio = field->ratios[ARN_X],
                  .y_ratio = field->ratios[ARN_Y], .second = field->second,
                  .now = arn_wave_at(work->now, box.low), .next = arn_wave_at(work->next, box.low));
}

static int layer_rows(const update *work, const arn_index_box *box)
{
    return work->backend.device ? (int)ARN_ITEM_ROWS(arn_box_nodes(box)) : 1;
}

#define LAYER_ARGUMENTS(part, is_zeta)                                                        \
    BOX_ARGUMENTS(part),                                                                      \
        .depth = arn_box_length(&(part), ARN_Z), .axis = zone->axis,                          \
        .memory_plane = zone->psi.plane, .memory_pitch = zone->psi.pitch,                     \
        .decay = zone->decay[is_zeta] + ((part).low[zone->axis] - zone->box.low[zone->axis]), \
        .gain = zone->gain[is_zeta] + ((part).low[zone->axis] - zone->box.low[zone->axis]),   \
        .first = work->field->first, .now = arn_wave_at(work->now, (part).low),               \
        .psi = arn_wave_at(&zone->psi, (part).low)

static void absorb(const update *work, const arn_wave_zone *zone, arn_index_box box)
{
    const arn_index_box inner = arn_box_common(box, &zone->remembering);
    const arn_index_box outer = arn_box_common(box, &zone->box);
    if (arn_box_nodes(&inner) > 0)
        ARN_LAUNCH_AS(&work->backend, wave_remember, work->shape, layer_rows(work, &inner),
                      LAYER_ARGUMENTS(inner, false));
    if (arn_box_nodes(&outer) > 0)
        ARN_LAUNCH_AS(&work->backend, wave_absorb, work->shape, layer_rows(work, &outer),
                      LAYER_ARGUMENTS(outer, true), FACTOR_ARGUMENTS(outer),
                      .ratio = work->field->ratios[zone->axis], .second = work->field->second,
                      .zeta_plane = zone->zeta.plane, .zeta_pitch = zone->zeta.pitch,
                      .zeta = arn_wave_at(&zone->zeta, outer.low),
                      .next = arn_wave_at(work->next, outer.low));
}

/* The delta function is one over a node's volume, or its area in 2D. */
static void inject(const update *work, arn_index_box box)
{
    const arn_shot *shot = work->shot;
    const arn_wave_grid *grid = &work->field->grid;
    box = arn_box_common(box, &shot->source.box);
    if (arn_box_nodes(&box) == 0 || shot->plan.wavelet[work->step] == 0)
        return;
    const double scale =
        grid->spacing[ARN_Z] / grid->spacing[ARN_X] / (grid->is_flat ? 1 : grid->spacing[ARN_Y]);
    const float *along[3];
    FOR_AXES (axis)
        along[axis] = shot->source_weights +
                      (axis * ARN_FOOTPRINT + box.low[axis] - shot->source.box.low[axis]);
    ARN_LAUNCH(&work->backend, wave_inject, (int)ARN_ITEM_ROWS(arn_box_nodes(&box)),
               BOX_ARGUMENTS(box), .depth = arn_box_length(&box, ARN_Z), FACTOR_ARGUMENTS(box),
               .strength = (float)(scale * shot->plan.wavelet[work->step]), .along_x = along[ARN_X],
               .along_y = along[ARN_Y], .along_z = along[ARN_Z],
               .next = arn_wave_at(work->next, box.low));
}

static void mirror(const update *work, arn_index_box box)
{
    const long columns = arn_box_nodes(&box) / arn_box_length(&box, ARN_Z);
    ARN_LAUNCH(&work->backend, wave_mirror, (int)ARN_ITEM_ROWS(columns), BOX_ARGUMENTS(box),
               .depth = work->shape.block, .next = arn_wave_at(work->next, box.low));
}

static void sample(const update *work, arn_index_box box)
{
    const arn_shot *shot = work->shot;
    const arn_receivers *receivers = &shot->receivers;
    const int *start = receivers->start, origin = work->field->slab.low[ARN_X];
    const long first = start[box.low[ARN_X] - origin];
    const int count = start[box.high[ARN_X] - origin] - (int)first;
    const long row = (work->step - shot->step) / shot->plan.stride;
    ARN_LAUNCH(&work->backend, wave_sample, ARN_ITEM_ROWS(count), .count = count,
               .plane = work->now->plane, .pitch = work->now->pitch, .first_row = box.low[ARN_Y],
               .end_row = box.high[ARN_Y], .top = box.low[ARN_Z], .bottom = box.high[ARN_Z],
               .receivers = receivers->records + first * ARN_RECEIVER_INTS,
               .weights = receivers->weights + first * 3 * ARN_FOOTPRINT, .now = work->now->corner,
               .samples = receivers->samples + row * shot->plan.receiver_count + first);
}

void arn_wave_update(const arn_shot *shot, int ahead, arn_index_box box)
{
    const arn_wave_field *field = shot->field;
    const int step = shot->step + ahead;
    const update work = {shot,
                         field,
                         arn_backend_alone(field->backend),
                         {.block = field->grid.stencil.radius},
                         step,
                         &field->pressure[step % 2],
                         &field->pressure[(step + 1) % 2]};
    box = arn_box_common(arn_box_common(box, &field->slab), &shot->active[ahead]);
    if (arn_box_nodes(&box) == 0)
        return;
    propagate(&work, box);
    for (int k = 0; k < field->zone_count; k++)
        absorb(&work, &field->zones[k], box);
    inject(&work, box);
    if (field->grid.has_free_top && box.low[ARN_Z] == 0)
        mirror(&work, box);
    if (step % shot->plan.stride == 0)
        sample(&work, box);
}
