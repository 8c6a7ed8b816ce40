#include "reservoir/thresholds.h"

#include <math.h>

/* A face between two equilibration regions, seen from one of its cells. */
typedef struct crossing {
    int node[2], region[2];
    int place;
} crossing;

/* The largest difference of potential that would move a phase across. */
static double initial_drive(const arn_cells *cells, const double *state, const crossing *face)
{
    const arn_mesh *mesh = &cells->mesh;
    phase_state phases[2][ARN_PHASES];
    for (int end = 0; end < 2; end++)
        arn_evaluate_state(cells, face->node[end],
                           load_state(cells->present, state, mesh->slices, face->node[end]),
                           phases[end]);
    const double fall = mesh->on_host.g_depth[face->node[0]] - mesh->on_host.g_depth[face->node[1]];
    double largest = 0;
    FOR_PHASES (a, cells->present) {
        const dual *own = phases[0][a].property, *other = phases[1][a].property;
        const double drive = own[PHASE_PRESSURE].value - other[PHASE_PRESSURE].value -
                             fall * (own[PHASE_DENSITY].value + other[PHASE_DENSITY].value) / 2;
        if ((drive > 0 ? own : other)[PHASE_MOBILITY].value > 0)
            largest = fmax(largest, fabs(drive));
    }
    return largest;
}

static arn_status list_crossings(arn_arena *scratch, const arn_mesh *mesh, crossing **list,
                                 int *count)
{
    const arn_grid *grid = &mesh->model->grid;
    arn_face *faces = NULL;
    int face_count = 0;
    if (grid->equil_region)
        ARN_TRY(arn_grid_list_faces(scratch, grid, &faces, &face_count));
    for (int k = 0; k < 2 * face_count; k++) {
        const int from = faces[k / 2].cell[k % 2], to = faces[k / 2].cell[1 - k % 2];
        crossing own = {{arn_mesh_node_of_cell(mesh, from), arn_mesh_node_of_cell(mesh, to)},
                        {grid->equil_region[from], grid->equil_region[to]},
                        -1};
        if (own.region[0] != own.region[1] && own.node[0] >= 0 && own.node[1] >= 0)
            own.place = arn_pattern_find(&mesh->pattern, own.node[0], own.node[1]);
        if (own.place < 0)
            continue;
        *list = arn_arena_grow(scratch, *list, *count + 1, sizeof own);
        ARN_TRY(arn_arena_status(scratch));
        (*list)[(*count)++] = own;
    }
    return ARN_OK;
}

static arn_status place_thresholds(arn_arena *scratch, const arn_cells *cells, const double *state,
                                   double *by_slot)
{
    const arn_model *model = cells->mesh.model;
    const int regions = model->threshold_region_count;
    crossing *faces = NULL;
    int count = 0;
    double *holding = ARN_NEW(scratch, double, ((size_t)regions * regions));
    const arn_status status =
        holding && by_slot ? list_crossings(scratch, &cells->mesh, &faces, &count) : ARN_NO_MEMORY;
    ARN_TRY(arn_split_conclude(cells->mesh.backend->split, status));

    for (int k = 0; k < count; k++) {
        double *own = &holding[faces[k].region[0] * regions + faces[k].region[1]];
        *own = fmax(*own, initial_drive(cells, state, &faces[k]));
    }
    arn_split_sum(cells->mesh.backend->split, holding, (size_t)regions * regions,
                  regions * regions);
    for (int k = 0; k < count; k++)
        for (int inwards = 0; inwards < 2; inwards++) {
            const int pair = faces[k].region[inwards] * regions + faces[k].region[!inwards];
            by_slot[AT(2 * (faces[k].place / ARN_SLICE) + inwards, faces[k].place % ARN_SLICE)] =
                isnan(model->thresholds[pair]) ? holding[pair] : model->thresholds[pair];
        }
    return ARN_OK;
}

arn_status arn_thresholds_create(arn_arena *arena, const arn_cells *cells,
                                 const double *initial_state, const double **thresholds)
{
    const size_t length = AT(2 * cells->mesh.pattern.slots, 0);
    double *by_slot = ARN_NEW(arena, double, length);
    arn_arena scratch = {.context = arena->context};
    const arn_status status = place_thresholds(&scratch, cells, initial_state, by_slot);
    arn_arena_release(&scratch);
    ARN_TRY(status);
    *thresholds = ARN_MOVE(arena, cells->mesh.backend, by_slot, length);
    return arn_arena_status(arena);
}
