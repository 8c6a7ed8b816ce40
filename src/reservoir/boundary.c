#include "reservoir/boundary.h"

#include "deck/geometry.h"

#include <math.h>

arn_status arn_boundary_create(arn_arena *arena, const arn_model *model, arn_boundary *boundary)
{
    *boundary = (arn_boundary){.faces = ARN_NEW(arena, arn_held_face, model->boundary_face_count)};
    return arn_arena_status(arena);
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
                               const arn_boundary_face *side, const arn_boundary_setting *setting)
{
    const arn_mesh *mesh = &cells->mesh;
    const arn_grid *grid = &mesh->model->grid;
    const int node = arn_mesh_node_of_cell(mesh, side->cell);
    arn_held_face face = {
        .node = node,
        .number = (int)(side - mesh->model->boundary_faces),
        .transmissibility = arn_grid_side_transmissibility(grid, side->cell, side->side),
    };
    if (mesh->changes)
        face.transmissibility *= exp(mesh->changes[arn_boundary_change(mesh->model, side)]);

    cell_state outside = load_state(cells->curves.present, initial_state, mesh->slices, node);
    if (setting->kind == ARN_BOUNDARY_DIRICHLET)
        outside = filled_with(outside, setting->phase);
    phase_state phases[ARN_PHASES];
    arn_evaluate_state(cells, node, outside, phases);

    /* A given pressure is that of the named phase on the face. The cell's own is at its centre. */
    if (setting->kind == ARN_BOUNDARY_DIRICHLET && !isnan(setting->pressure)) {
        outside.pressure +=
            setting->pressure - phases[setting->phase].property[PHASE_PRESSURE].value;
        arn_evaluate_state(cells, node, outside, phases);
        face.fall =
            ARN_GRAVITY * (grid->depth[side->cell] - arn_side_depth(grid, side->cell, side->side));
    }
    ALL_PHASES (a) {
        const dual *property = phases[a].property;
        face.outside[a] =
            (phase_beyond){property[PHASE_PRESSURE].value, property[PHASE_DENSITY].value,
                           property[PHASE_MOBILITY].value, property[PHASE_SOLUTE].value};
    }
    return face;
}

void arn_boundary_apply(arn_boundary *boundary, const arn_cells *cells, const double *initial_state,
                        const arn_boundary_setting *settings)
{
    if (settings == boundary->settings)
        return;
    const arn_model *model = cells->mesh.model;
    boundary->settings = settings;
    boundary->count = 0;
    for (int k = 0; k < model->boundary_face_count; k++) {
        const arn_boundary_face *side = &model->boundary_faces[k];
        if (settings[side->boundary].kind != ARN_BOUNDARY_CLOSED)
            boundary->faces[boundary->count++] =
                hold_face(cells, initial_state, side, &settings[side->boundary]);
    }
}

void arn_boundary_assemble(arn_boundary *boundary, arn_cells *cells)
{
    for (int k = 0; k < boundary->count; k++) {
        arn_held_face *face = &boundary->faces[k];
        phase_state own[ARN_PHASES];
        arn_cell_phases(cells, face->node, own);
        dual rates[ARN_PHASES];
        start_rates(rates);
        FOR_PHASES (a, cells->curves.present)
            add_face_flux(cells->curves.present, a, own[a].property, face->outside[a],
                          face->transmissibility, face->fall, rates);
        FOR_PHASES (a, cells->curves.present) {
            arn_cell_add_outflow(cells, face->node, a, rates[a]);
            face->rate[a] = rates[a].value;
        }
    }
}
