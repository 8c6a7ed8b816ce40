#include "wave/propagation/layers.h"

#include "backend/memory.h"

#include <math.h>

/* The damping rises as this power of the depth into a layer. */
static const double POWER = 3;

/* What a head-on wave loses there and back, in nepers for each node of the layer. That is far more
 * than it needs, for the sake of those that graze. */
static const double LOSS = 1.5;

/* Waves slower than this share of the peak frequency are spared, or else a layer would not hold a
 * steady field to its level. */
static const double SPARED = 0.1;

/* G' reaches a radius on from a low layer, and G one node back from a high one. */
static void place_zone(const arn_wave_field *field, arn_wave_zone *zone)
{
    const bool is_high = zone->is_high;
    const arn_wave_grid *grid = &field->grid;
    const int axis = zone->axis, unit = axis == ARN_Z ? ARN_WAVE_RUN : 1, size = grid->size[axis];
    zone->box =
        (arn_index_box){{0}, {grid->size[ARN_X], grid->size[ARN_Y], field->slab.high[ARN_Z]}};
    zone->box.low[axis] = is_high ? size - arn_rounded_up(grid->layer + 1, unit) : 0;
    zone->box.high[axis] =
        is_high ? size : arn_rounded_up(grid->layer + grid->stencil.radius, unit);
    zone->remembering = zone->box;
    if (!is_high)
        zone->remembering.high[axis] = arn_rounded_up(grid->layer, unit);
}

/* psi has zeros before it along the axis. */
static void lay_out_memories(const arn_wave_field *field, arn_wave_zone *zone)
{
    const arn_index_box own = arn_box_common(zone->box, &field->slab);
    const long rows = arn_box_length(&zone->box, ARN_Y), depth = arn_box_length(&zone->box, ARN_Z);
    zone->zeta = (arn_wave_array){.low = {own.low[ARN_X], own.low[ARN_Y], own.low[ARN_Z]},
                                  .plane = rows * depth,
                                  .pitch = depth};
    arn_wave_array *psi = &zone->psi;
    *psi = zone->zeta;
    if (zone->axis == ARN_Z) {
        psi->lead = ARN_WAVE_RUN;
        psi->pitch += psi->lead;
        psi->plane = rows * psi->pitch;
    } else if (zone->axis == ARN_Y) {
        psi->lead = field->grid.stencil.radius * depth;
        psi->plane += psi->lead;
    } else {
        psi->plane += ARN_WAVE_RUN; /* into other sets of the cache */
    }
}

void arn_lay_out_layers(arn_wave_field *field)
{
    FOR_AXES (axis)
        for (int is_high = 0; is_high < 2; is_high++) {
            if (arn_wave_layer_width(&field->grid, axis, is_high) == 0)
                continue;
            arn_wave_zone *zone = &field->zones[field->zone_count++];
            zone->axis = axis;
            zone->is_high = is_high;
            place_zone(field, zone);
            lay_out_memories(field, zone);
        }
}

/* S = 1 / (1 + d / (a + i w)) has the memory -d exp(-(d + a) t). */
static void tune_zone(arn_arena *arena, const arn_wave_field *field, double fastest,
                      double frequency, arn_wave_zone *zone)
{
    const arn_wave_grid *grid = &field->grid;
    const int axis = zone->axis, length = arn_box_length(&zone->box, axis);
    const double most = LOSS * (POWER + 1) * fastest / (2 * grid->spacing[axis]);
    const double a = SPARED * 2 * M_PI * frequency;
    for (int is_zeta = 0; is_zeta < 2; is_zeta++) {
        float *decay = ARN_NEW(arena, float, length), *gain = ARN_NEW(arena, float, length);
        for (int n = 0; decay && gain && n < length; n++) {
            const double place = zone->box.low[axis] + n + (is_zeta ? 0 : grid->stencil.centre);
            const double depth =
                zone->is_high ? place - (grid->size[axis] - 1 - grid->layer) : grid->layer - place;
            const double d = most * pow(fmax(depth, 0) / grid->layer, POWER);
            decay[n] = (float)exp(-(d + a) * field->time_step);
            gain[n] = (float)(d / (d + a) * (decay[n] - 1));
        }
        zone->decay[is_zeta] = ARN_MOVE(arena, field->backend, decay, length);
        zone->gain[is_zeta] = ARN_MOVE(arena, field->backend, gain, length);
    }
}

void arn_tune_layers(arn_arena *arena, arn_wave_field *field, double fastest, double frequency)
{
    for (int k = 0; k < field->zone_count; k++)
        tune_zone(arena, field, fastest, frequency, &field->zones[k]);
}
