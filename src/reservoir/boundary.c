#include "reservoir/boundary.h"

#include "deck/faces.h"

#include <math.h>

arn_status arn_boundary_create(arn_arena *arena, const arn_model *model, arn_boundary *boundary)
{
    *boundary = (arn_boundary){.faces = ARN_NEW(arena, arn_held_face, model->boundary_face_count)};
    return arn_arena_status(arena);
}

static arn_held_face hold_face(const arn_cells *cells, const double *initial_state,
                               const arn_boundary_face *side, const arn_boundary_setting *setting)
{
    const arn_mesh *mesh = &cells->mesh;
    const arn_grid *grid = &mesh->model->grid;
    const int node = arn_mesh_node_of_cell(mesh, side->cell);
    arn_held_face face = {
        .node = node,
        .transmissibility = arn_grid_side_transmissibility(grid, side->cell, side->side),
    };

    double pressure = initial_state[node];
    double saturation = initial_state[arn_cell_index(cells, node, BY_SATURATION)];
    if (setting->kind == ARN_BOUNDARY_DIRICHLET)
        saturation = setting->phase == ARN_WATER ? 1 : 0;

    /* A given pressure is that of the named phase on the face. The cell's own is at its centre. */
    if (setting->kind == ARN_BOUNDARY_DIRICHLET && !isnan(setting->pressure)) {
        dual unused[ARN_PHASES];
        const dual capillary_pressure = saturation_functions(
            cells->curves, mesh->saturation_region[node], dual_constant(saturation), unused);
        pressure = setting->pressure + (setting->phase == ARN_WATER ? capillary_pressure.value : 0);
        const int rise = (side->side == ARN_Z_MINUS) - (side->side == ARN_Z_PLUS);
        face.fall = ARN_GRAVITY * rise * grid->size[2][side->cell] / 2;
    }

    phase_state phases[ARN_PHASES];
    evaluate_cell(cells->curves, mesh->pvt_region[node], mesh->saturation_region[node], 0, pressure,
                  saturation, phases);
    FOR_BLOCK (a) {
        const dual *property = phases[a].property;
        face.outside[a] =
            (phase_beyond){property[PHASE_PRESSURE].value, property[PHASE_DENSITY].value,
                           property[PHASE_MOBILITY].value};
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
        const double transmissibility =
            face->transmissibility * cells->mesh.permeability_multiplier[face->node];
        phase_state own[ARN_PHASES];
        arn_cell_phases(cells, face->node, own);
        FOR_BLOCK (a) {
            const dual flux =
                face_flux(own[a].property, face->outside[a], transmissibility, face->fall);
            arn_cell_add_outflow(cells, face->node, a, flux);
            face->rate[a] = flux.value;
        }
    }
}
