#include "reservoir/rock.h"

#include "deck/barriers.h"
#include "deck/box.h"

#include <math.h>

/* For each side of each cell, a chain of the faults on it. Links count from 1. */
typedef struct fault_link {
    int fault, next;
} fault_link;

typedef struct fault_map {
    int *first; /* NULL without faults */
    fault_link *links;
} fault_map;

static arn_status map_faults(arn_arena *scratch, const arn_model *model, fault_map *map)
{
    size_t count = 0;
    for (int k = 0; k < model->fault_segment_count; k++)
        count += arn_box_size(&model->fault_segments[k].box);
    if (count == 0)
        return ARN_OK;
    map->first = ARN_NEW(scratch, int, (size_t)ARN_SIDES * model->grid.cell_count);
    map->links = ARN_NEW(scratch, fault_link, count + 1);
    ARN_TRY(arn_arena_status(scratch));

    for (int k = 0, link = 1; k < model->fault_segment_count; k++) {
        const arn_fault_segment *segment = &model->fault_segments[k];
        for (int n = 0; n < arn_box_size(&segment->box); n++, link++) {
            const size_t cell = arn_box_cell(&model->grid, &segment->box, n);
            int *first = &map->first[ARN_SIDES * cell + segment->side];
            map->links[link] = (fault_link){segment->fault, *first};
            *first = link;
        }
    }
    return ARN_OK;
}

static arn_status add_change(arn_arena *arena, arn_rock *rock, int *count, size_t change)
{
    rock->fault_changes = arn_arena_grow(arena, rock->fault_changes, *count + 1, sizeof change);
    ARN_TRY(arn_arena_status(arena));
    rock->fault_changes[(*count)++] = change;
    return ARN_OK;
}

static arn_status list_changes(arn_arena *arena, const arn_model *model, const fault_map *map,
                               int index, arn_rock *rock)
{
    const arn_face *face = &rock->faces[index];
    const int side = (int)arn_face_side(&model->grid, face);
    arn_rock_face *own = &rock->in_mesh[index];
    int *count = &own[1].first_fault;
    *count = own->first_fault;
    for (int end = 0; end < 2; end++) {
        const int active = model->grid.active_of_cell[face->cell[end]];
        own->change[end] = arn_change_index(model, ARN_CHANGE_PERMEABILITY + side / 2, active);
        int link = map->first ? map->first[(size_t)ARN_SIDES * face->cell[end] + (side ^ end)] : 0;
        for (; link > 0; link = map->links[link].next)
            ARN_TRY(add_change(arena, rock, count,
                               arn_change_index(model, ARN_CHANGE_FAULT, map->links[link].fault)));
    }
    int barriers[ARN_MOST_BARRIERS];
    for (int k = arn_find_barriers(&model->grid, face->cell, side / 2, barriers) - 1; k >= 0; k--)
        ARN_TRY(add_change(arena, rock, count,
                           arn_change_index(model, ARN_CHANGE_BARRIER, barriers[k])));
    return ARN_OK;
}

static arn_status place_faces(arn_arena *arena, const arn_grid *grid, const arn_pattern *pattern,
                              const int *node_of_active, arn_rock *rock)
{
    arn_face *all = NULL;
    int count = 0;
    ARN_TRY(arn_grid_list_faces(arena, grid, &all, &count));
    rock->in_mesh = ARN_NEW(arena, arn_rock_face, (size_t)count + 1);
    ARN_TRY(arn_arena_status(arena));

    for (const arn_face *face = all; face < all + count; face++) {
        const int a = node_of_active[grid->active_of_cell[face->cell[0]]];
        const int b = node_of_active[grid->active_of_cell[face->cell[1]]];
        const int place = a < 0 || b < 0 ? -1 : arn_pattern_find(pattern, a, b);
        if (place < 0)
            continue;
        rock->in_mesh[rock->face_count] =
            (arn_rock_face){.place = {place, arn_pattern_opposite(pattern, place)}};
        all[rock->face_count++] = *face;
    }
    rock->faces = arn_arena_copy(arena, all, rock->face_count, sizeof *all);
    arn_arena_free(arena, all);
    return arn_arena_status(arena);
}

arn_status arn_rock_create(arn_arena *arena, const arn_model *model, const arn_pattern *pattern,
                           const int *node_of_active, arn_rock *rock)
{
    ARN_TRY(place_faces(arena, &model->grid, pattern, node_of_active, rock));
    arn_arena scratch = {.context = arena->context};
    fault_map map = {0};
    arn_status status = map_faults(&scratch, model, &map);
    for (int face = 0; face < rock->face_count && status == ARN_OK; face++)
        status = list_changes(arena, model, &map, face, rock);
    arn_arena_release(&scratch);
    return status;
}

double arn_rock_transmissibility(const arn_rock *rock, int face, const double *changes,
                                 double slope[3])
{
    const arn_rock_face *own = &rock->in_mesh[face];
    double of_faults = 0;
    for (int k = own->first_fault; k < own[1].first_fault; k++)
        of_faults += changes[rock->fault_changes[k]];
    const double multiplier[3] = {exp(changes[own->change[0]]), exp(changes[own->change[1]]),
                                  exp(of_faults)};
    return arn_face_scaled(&rock->faces[face], multiplier, slope);
}
