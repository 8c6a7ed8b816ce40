#include "match/derivatives/tiles.h"

#include <math.h>
#include <string.h>

static void lay_out_areas(const arn_wells *wells, size_t *start)
{
    const size_t links = wells->link_count, by_phase = (size_t)ARN_PHASES * wells->count;
    const size_t aquifers = wells->cells->mesh.model->aquifer_count;
    const size_t sizes[OF_UNKNOWN] = {
        [OF_HEAD] = arn_head_count(wells),
        [OF_POTENTIAL] = by_phase,
        [OF_MEAN] = MEANS,
        [OF_GIVEN] = aquifers,
        [OF_NEXT_HEAD] = arn_head_count(wells),
        [OF_NEXT_POTENTIAL] = by_phase,
        [OF_NEXT_MEAN] = MEANS,
        [OF_NEXT_GIVEN] = aquifers,
        [OF_FLOW] = links * ARN_FLOW_KINDS * ARN_PHASES,
        [OF_WELL_RATE] = by_phase,
        [OF_REPORTED] = by_phase,
        [OF_BORE_VOLUME] = by_phase,
        [OF_GROUP_SUM] = wells->count,
    };
    for (int area = 0; area < OF_UNKNOWN; area++)
        start[area + 1] = start[area] + sizes[area];
}

/* Returns the next part of a tile, and moves `next` beyond it. */
static double *take_part(const arn_tiles *tiles, double **next, size_t size)
{
    double *part = *next;
    *next += size * tiles->width;
    return part;
}

static void lay_out_tile(arn_arena *arena, const arn_tiles *tiles, int index)
{
    const arn_linear_step *step = tiles->step;
    const arn_mesh *mesh = &step->system->cells.mesh;
    const size_t vector = step->system->space.length, places = AT(mesh->pattern.slots, 0);
    arn_sweep_tile *tile = &tiles->items[index];
    double *next = ARN_NEW_ON(arena, mesh->backend, double, tiles->length);
    double *rock =
        next ? arn_backend_shadow(arena, mesh->backend, next, tiles->rock_length * sizeof(double))
             : NULL;
    double *small = ARN_NEW(arena, double, tiles->small_length);
    if (arena->failed)
        return;

    tile->host_transmissibility = take_part(tiles, &rock, places);
    tile->host_porosity = rock;
    tile->transmissibility = take_part(tiles, &next, places);
    tile->porosity = take_part(tiles, &next, mesh->nodes);
    tile->solution = take_part(tiles, &next, vector);
    tile->amount = take_part(tiles, &next, vector);
    tile->memory = next;
    tile->lagged = take_part(tiles, &small, tiles->area_start[OF_NEXT_HEAD]);
    tile->change = take_part(tiles, &small, step->change_count);
    tile->datum = small;
}

arn_status arn_tiles_create(arn_arena *arena, const arn_linear_step *step, int columns,
                            double memory, arn_tiles *tiles)
{
    const arn_mesh *mesh = &step->system->cells.mesh;
    const size_t width = columns > 1 ? ARN_PANEL : 1;
    *tiles = (arn_tiles){.step = step, .width = (int)width};
    lay_out_areas(&step->system->wells, tiles->area_start);
    tiles->rock_length = width * (AT(mesh->pattern.slots, 0) + mesh->nodes);
    tiles->length =
        tiles->rock_length + width * (2 + step->memory_count) * step->system->space.length;
    tiles->small_length =
        width * (tiles->area_start[OF_NEXT_HEAD] + step->change_count + step->observations->count);

    /* Turns of equal length need the least memory for their number. */
    const double needed = ceil((double)columns / tiles->width);
    const double most =
        floor(memory / (double)((tiles->length + tiles->small_length) * sizeof(double)));
    double turns = ceil(needed / fmax(most, 1));
    arn_split_sum(mesh->backend->split, &turns, 1, 1);
    tiles->count = (int)ceil(needed / fmax(turns, 1));

    tiles->items = ARN_NEW(arena, arn_sweep_tile, tiles->count);
    tiles->face_slope = arn_arena_allocate(arena, mesh->rock->face_count, sizeof(double[3]));
    for (int k = 0; !arena->failed && k < tiles->count; k++)
        lay_out_tile(arena, tiles, k);
    ARN_TRY(arn_arena_status(arena));
    for (int face = 0; face < mesh->rock->face_count; face++)
        arn_rock_transmissibility(mesh->rock, face, mesh->changes, tiles->face_slope[face]);
    return ARN_OK;
}

void arn_tiles_clear(const arn_tiles *tiles)
{
    for (arn_sweep_tile *tile = tiles->items; tile < tiles->items + tiles->count; tile++) {
        arn_backend_clear(tiles->step->system->space.backend, tile->transmissibility,
                          tiles->length * sizeof(double));
        if (tile->host_transmissibility != tile->transmissibility)
            memset(tile->host_transmissibility, 0, tiles->rock_length * sizeof(double));
        memset(tile->lagged, 0, tiles->small_length * sizeof(double));
        tile->last_datum_time = -1;
    }
}

void arn_tiles_move_rock(const arn_tiles *tiles, bool to_backend)
{
    const arn_backend *backend = tiles->step->system->space.backend;
    const size_t bytes = tiles->rock_length * sizeof(double);
    for (const arn_sweep_tile *tile = tiles->items; tile < tiles->items + tiles->count; tile++)
        if (to_backend)
            arn_backend_upload(backend, tile->transmissibility, tile->host_transmissibility, bytes);
        else
            arn_backend_download(backend, tile->host_transmissibility, tile->transmissibility,
                                 bytes);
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
            sum += slope[2] * changes[rock->fault_changes[k]];
        IN_COLUMN(host_transmissibility, own->place[0]) = sum;
        IN_COLUMN(host_transmissibility, own->place[1]) = sum;
    }
    const double *of_porosity = changes + arn_change_index(mesh->model, ARN_CHANGE_POROSITY, 0);
    MESH_CELLS (active, mesh)
        IN_COLUMN(host_porosity, mesh->node_of_active[active]) = of_porosity[active];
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
        const double sum = IN_COLUMN(host_transmissibility, own->place[0]) +
                           IN_COLUMN(host_transmissibility, own->place[1]);
        for (int end = 0; end < 2; end++)
            changes[own->change[end]] += slope[end] * sum;
        for (int k = own->first_fault; k < own[1].first_fault; k++)
            changes[rock->fault_changes[k]] += slope[2] * sum;
    }
    double *of_porosity = changes + arn_change_index(mesh->model, ARN_CHANGE_POROSITY, 0);
    MESH_CELLS (active, mesh)
        of_porosity[active] += IN_COLUMN(host_porosity, mesh->node_of_active[active]);
    for (int k = 0; arn_split_rank(mesh->backend->split) == 0 && k < tiles->step->change_count; k++)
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
