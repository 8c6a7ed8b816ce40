#include "match/derivatives/tiles.h"

#include <math.h>
#include <string.h>

static void lay_out_areas(const arn_wells *wells, size_t *start)
{
    const size_t links = wells->link_count, by_phase = (size_t)ARN_PHASES * wells->count;
    const size_t sizes[OF_UNKNOWN] = {
        [OF_HEAD] = links,
        [OF_POTENTIAL] = by_phase,
        [OF_MEAN] = MEANS,
        [OF_NEXT_HEAD] = links,
        [OF_NEXT_POTENTIAL] = by_phase,
        [OF_NEXT_MEAN] = MEANS,
        [OF_FLOW] = links * ARN_FLOW_KINDS * ARN_PHASES,
        [OF_WELL_RATE] = by_phase,
        [OF_REPORTED] = by_phase,
        [OF_BORE_VOLUME] = by_phase,
        [OF_GROUP_SUM] = wells->count,
    };
    for (int area = 0; area < OF_UNKNOWN; area++)
        start[area + 1] = start[area] + sizes[area];
}

/* Returns the numbers that a tile takes. With `numbers`, it points the tile into them. */
static size_t lay_out_tile(const arn_tiles *tiles, double *numbers, arn_sweep_tile *tile)
{
    const arn_linear_step *step = tiles->step;
    const arn_mesh *mesh = &step->system->cells.mesh;
    const size_t vector = step->system->space.length;
    const struct {
        double **part;
        size_t size;
    } parts[] = {
        {&tile->transmissibility, AT(mesh->pattern.slots, 0)},
        {&tile->porosity, mesh->nodes},
        {&tile->solution, vector},
        {&tile->amount, vector},
        {&tile->rs_limit, step->has_limit ? vector : 0},
        {&tile->lagged, tiles->area_start[OF_NEXT_HEAD]},
        {&tile->change, step->change_count},
        {&tile->datum, step->observations->count},
    };
    size_t length = 0;
    for (int k = 0; k < ARN_COUNT_OF(parts); k++) {
        *parts[k].part = numbers ? numbers + length : NULL;
        length += (parts[k].size * tiles->width + ARN_SLICE - 1) / ARN_SLICE * ARN_SLICE;
    }
    return length;
}

arn_status arn_tiles_create(arn_arena *arena, const arn_linear_step *step, int columns,
                            double memory, arn_tiles *tiles)
{
    const arn_mesh *mesh = &step->system->cells.mesh;
    *tiles = (arn_tiles){.step = step, .width = columns > 1 ? ARN_PANEL : 1};
    lay_out_areas(&step->system->wells, tiles->area_start);
    tiles->length = lay_out_tile(tiles, NULL, &(arn_sweep_tile){0});

    /* Turns of equal length need the least memory for their number. */
    const double needed = ceil((double)columns / tiles->width);
    const double most = fmax(floor(memory / (double)(tiles->length * sizeof(double))), 1);
    tiles->count = (int)ceil(needed / fmax(ceil(needed / most), 1));
    tiles->items = ARN_NEW(arena, arn_sweep_tile, tiles->count);
    tiles->numbers = ARN_NEW(arena, double, tiles->count * tiles->length);
    tiles->face_slope = arn_arena_allocate(arena, mesh->rock->face_count, sizeof(double[2]));
    ARN_TRY(arn_arena_status(arena));

    for (int k = 0; k < tiles->count; k++)
        lay_out_tile(tiles, tiles->numbers + k * tiles->length, &tiles->items[k]);
    for (int face = 0; face < mesh->rock->face_count; face++)
        arn_rock_transmissibility(mesh->rock, face, mesh->changes, tiles->face_slope[face]);
    return ARN_OK;
}

void arn_tiles_clear(const arn_tiles *tiles)
{
    memset(tiles->numbers, 0, tiles->count * tiles->length * sizeof(double));
    for (int k = 0; k < tiles->count; k++)
        tiles->items[k].last_datum_time = -1;
}

/* Entry `index` of a tile's part, in one column. */
#define IN_COLUMN(part, index) \
    tiles->items[column / tiles->width].part[(size_t)(index)*tiles->width + column % tiles->width]

void arn_tiles_put_changes(const arn_tiles *tiles, int column, const double *changes)
{
    const arn_mesh *mesh = &tiles->step->system->cells.mesh;
    const arn_rock *rock = mesh->rock;
    for (int face = 0; face < rock->face_count; face++) {
        const arn_rock_face *own = &rock->in_mesh[face];
        const double *slope = tiles->face_slope[face];
        double sum = slope[0] * changes[own->change[0]] + slope[1] * changes[own->change[1]];
        for (int k = own->first_fault; k < own[1].first_fault; k++)
            sum += (slope[0] + slope[1]) * changes[rock->fault_changes[k]];
        IN_COLUMN(transmissibility, own->place[0]) = sum;
        IN_COLUMN(transmissibility, own->place[1]) = sum;
    }
    const double *of_porosity = changes + arn_change_index(mesh->model, ARN_CHANGE_POROSITY, 0);
    for (int active = 0; active < mesh->model->grid.active_count; active++)
        IN_COLUMN(porosity, mesh->node_of_active[active]) = of_porosity[active];
    for (int k = 0; k < tiles->step->change_count; k++)
        IN_COLUMN(change, k) = changes[tiles->step->change_index[k]];
}

void arn_tiles_take_changes(const arn_tiles *tiles, int column, double *changes)
{
    const arn_mesh *mesh = &tiles->step->system->cells.mesh;
    const arn_rock *rock = mesh->rock;
    for (int face = 0; face < rock->face_count; face++) {
        const arn_rock_face *own = &rock->in_mesh[face];
        const double *slope = tiles->face_slope[face];
        const double sum =
            IN_COLUMN(transmissibility, own->place[0]) + IN_COLUMN(transmissibility, own->place[1]);
        for (int end = 0; end < 2; end++)
            changes[own->change[end]] += slope[end] * sum;
        for (int k = own->first_fault; k < own[1].first_fault; k++)
            changes[rock->fault_changes[k]] += (slope[0] + slope[1]) * sum;
    }
    double *of_porosity = changes + arn_change_index(mesh->model, ARN_CHANGE_POROSITY, 0);
    for (int active = 0; active < mesh->model->grid.active_count; active++)
        of_porosity[active] += IN_COLUMN(porosity, mesh->node_of_active[active]);
    for (int k = 0; k < tiles->step->change_count; k++)
        changes[tiles->step->change_index[k]] += IN_COLUMN(change, k);
}

void arn_tiles_put_data(const arn_tiles *tiles, int column, const double *data)
{
    const arn_observations *observations = tiles->step->observations;
    double *last_time = &tiles->items[column / tiles->width].last_datum_time;
    for (int k = 0; k < observations->count; k++) {
        IN_COLUMN(datum, k) = data[k];
        if (data[k] != 0)
            *last_time = fmax(*last_time, observations->items[k].time);
    }
}

void arn_tiles_take_data(const arn_tiles *tiles, int column, double *data)
{
    for (int k = 0; k < tiles->step->observations->count; k++)
        data[k] = IN_COLUMN(datum, k);
}
