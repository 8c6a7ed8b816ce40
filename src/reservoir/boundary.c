#include "reservoir/boundary.h"

#include "deck/geometry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int by_node(const void *first, const void *second)
{
    const arn_held_face *a = first, *b = second;
    return a->node != b->node ? a->node - b->node : a->number - b->number;
}

arn_status arn_boundary_create(arn_arena *arena, const arn_mesh *mesh, arn_boundary *boundary)
{
    const arn_grid *grid = &mesh->model->grid;
    arn_held_face *sides = ARN_NEW(arena, arn_held_face, mesh->model->boundary_face_count);
    ARN_TRY(arn_arena_status(arena));
    int count = 0;
    for (int k = 0; k < mesh->model->boundary_face_count; k++) {
        const arn_boundary_face *side = &mesh->model->boundary_faces[k];
        const int node = arn_mesh_own_node(mesh, grid->active_of_cell[side->cell]);
        if (node >= 0)
            sides[count++] = (arn_held_face){
                .node = node,
                .number = k,
                .transmissibility = arn_grid_side_transmissibility(grid, side->cell, side->side),
                .fall = ARN_GRAVITY *
                        (grid->depth[side->cell] - arn_side_depth(grid, side->cell, side->side)),
            };
    }
    qsort(sides, count, sizeof *sides, by_node);

    *boundary = (arn_boundary){
        .faces = ARN_NEW(arena, arn_held_face, count), .side_count = count, .sides = sides};
    boundary->on_backend = ARN_MIRROR(arena, mesh->backend, boundary->faces, count);
    return arn_sums_create(arena, mesh->backend, ARN_ITEM_ROWS(count), HELD_SUMS, &boundary->sums);
}

/* A phase that was alone keeps its solute, and any other is saturated. */
static cell_state filled_with(cell_state state, int phase)
{
    const bool was_alone = state.regime == (phase == ARN_OIL ? REGIME_NO_GAS : REGIME_NO_OIL);
    state.water = phase == ARN_WATER;
    if (phase == ARN_WATER || !was_alone) {
        state.regime = REGIME_BOTH;
        state.gas = phase == ARN_GAS;
    }
    return state;
}

size_t arn_boundary_change(const arn_model *model, const arn_boundary_face *side)
{
    return arn_change_index(model, ARN_CHANGE_PERMEABILITY + side->side / 2,
                            model->grid.active_of_cell[side->cell]);
}

static arn_held_face hold_face(const arn_cells *cells, const double *initial_state,
                               arn_held_face face, const arn_boundary_setting *setting)
{
    const arn_mesh *mesh = &cells->mesh;
    const arn_boundary_face *side = &mesh->model->boundary_faces[face.number];
    const int node = face.node;
    if (mesh->changes)
        face.transmissibility *= exp(mesh->changes[arn_boundary_change(mesh->model, side)]);

    cell_state outside = load_state(cells->present, initial_state, mesh->slices, node);
    if (setting->kind == ARN_BOUNDARY_DIRICHLET)
        outside = filled_with(outside, setting->phase);
    phase_state phases[ARN_PHASES];
    arn_evaluate_state(cells, node, outside, phases);

    /* A given pressure is that of the named phase on the face. The cell's own is at its centre. */
    if (setting->kind == ARN_BOUNDARY_DIRICHLET && !isnan(setting->pressure)) {
        outside.pressure +=
            setting->pressure - phases[setting->phase].property[PHASE_PRESSURE].value;
        arn_evaluate_state(cells, node, outside, phases);
    } else {
        face.fall = 0;
    }
    ALL_PHASES (a)
        for (int k = 0; k < PHASE_PROPERTIES; k++)
            face.outside[a][k] = phases[a].property[k].value;
    return face;
}

void arn_boundary_apply(arn_boundary *boundary, const arn_cells *cells, const double *initial_state,
                        const arn_boundary_setting *settings)
{
    if (settings == boundary->settings)
        return;
    const arn_model *model = cells->mesh.model;
    boundary->settings = settings;
    boundary->is_held = false;
    for (int k = 0; k < model->boundary_face_count; k++)
        boundary->is_held |=
            settings[model->boundary_faces[k].boundary].kind != ARN_BOUNDARY_CLOSED;

    boundary->count = 0;
    for (const arn_held_face *side = boundary->sides; side < boundary->sides + boundary->side_count;
         side++) {
        const arn_boundary_setting *own = &settings[model->boundary_faces[side->number].boundary];
        if (own->kind != ARN_BOUNDARY_CLOSED)
            boundary->faces[boundary->count++] = hold_face(cells, initial_state, *side, own);
    }
    arn_backend_upload(cells->mesh.backend, boundary->on_backend, boundary->faces,
                       boundary->count * sizeof *boundary->faces);
    boundary->sums.own_chunks = ARN_ITEM_ROWS(boundary->count);
}

void arn_boundary_assemble(const arn_boundary *boundary, const arn_cells *cells)
{
    if (boundary->count > 0)
        ARN_LAUNCH(cells->mesh.backend, assemble_held_faces, ARN_ITEM_ROWS(boundary->count),
                   ARN_CELLS_VALUES(cells), .count = boundary->count, .faces = boundary->on_backend,
                   .residual = cells->residual, .diagonal = cells->jacobian.diagonal);
}

void arn_boundary_sum(const arn_boundary *boundary, const arn_cells *cells, const double *mean,
                      double rate[ARN_DIRECTIONS][ARN_VOLUMES])
{
    static const double NO_MEANS[MEANS] = {0};
    double sums[HELD_SUMS] = {0};
    if (boundary->is_held) {
        ARN_LAUNCH(cells->mesh.backend, sum_held_faces, ARN_ITEM_ROWS(boundary->count),
                   ARN_FLUID_VALUES(cells), .count = boundary->count, .faces = boundary->on_backend,
                   .with_voidage = mean != NULL, ARN_MEANS_VALUES(mean ? mean : NO_MEANS),
                   .partials = boundary->sums.partials);
        arn_space_fetch(&boundary->sums, HELD_SUMS, 0, sums);
    }
    memcpy(rate[ARN_PRODUCED], sums, sizeof *rate);
    memcpy(rate[ARN_INJECTED], sums + HELD_VOLUMES, sizeof *rate);
}

void arn_boundary_fetch(const arn_boundary *boundary, const arn_cells *cells,
                        double (*rates)[ARN_PHASES])
{
    const size_t bytes = cells->mesh.model->boundary_face_count * sizeof *rates;
    arn_backend_download(cells->mesh.backend, boundary->faces, boundary->on_backend,
                         boundary->count * sizeof *boundary->faces);
    memset(rates, 0, bytes);
    for (const arn_held_face *face = boundary->faces; face < boundary->faces + boundary->count;
         face++)
        memcpy(rates[face->number], face->rate, sizeof *rates);
    arn_split_merge(cells->mesh.backend->split, rates, bytes);
}
