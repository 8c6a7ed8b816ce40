#include "reservoir/cells.h"

#include "reservoir/equilibrium.h"
#include "reservoir/stretches.h"
#include "reservoir/thresholds.h"

#include <string.h>

/* SWATINIT stretches capillary pressures, and a threshold may be one that holds the
 * initial state. */
arn_status arn_cells_take_tables(arn_arena *arena, arn_cells *cells, double *initial_state)
{
    const arn_mesh *mesh = &cells->mesh;
    arn_curve_copies *curves = &cells->curves;
    ARN_TRY(arn_curves_create(arena, mesh->backend, mesh->model, cells->tables, curves));
    const size_t length = stretch_place(curves->on_host.effects, 0, mesh->nodes);
    double *stretches = length > 0 ? ARN_NEW(arena, double, length) : NULL;
    ARN_TRY(arn_arena_status(arena));
    curves->on_host.stretches = stretches;
    if (stretches)
        arn_set_stretches(cells, stretches);

    arn_status status = arn_initial_state(arena->context, cells, stretches, initial_state);
    if (stretches)
        curves->on_backend.stretches = ARN_MIRROR(arena, mesh->backend, stretches, length);
    if (curves->on_host.effects & EFFECT_THRESHOLDS) {
        status = arn_split_conclude(mesh->backend->split, status);
        if (status == ARN_OK)
            status =
                arn_thresholds_create(arena, cells, initial_state, &curves->on_backend.thresholds);
    }
    return status != ARN_OK ? status : arn_arena_status(arena);
}

void arn_evaluate_state(const arn_cells *cells, int node, cell_state state,
                        phase_state phases[ARN_PHASES])
{
    const arn_mesh_arrays *mesh = &cells->mesh.on_host;
    memset(phases, 0, ARN_PHASES * sizeof *phases);
    const cell_rock rock = {mesh->pvt_region[node], mesh->saturation_region[node],
                            mesh->pore_volume[node],
                            stretch_place(cells->curves.on_host.effects, 0, node)};
    evaluate_cell(cells->curves.on_host, rock, state, phases);
}

phase_pvt arn_pvt_at(arn_curves curves, int phase, int region, dual pressure, dual solute)
{
    return pvt_at(curves, phase, region, pressure, solute);
}

dual arn_saturated_solute(arn_curves curves, int phase, int region, dual pressure)
{
    return saturated_solute(curves, phase, region, pressure);
}

void arn_partial_volumes(arn_curves curves, int region, dual pressure,
                         const dual solute[ARN_PHASES], dual volumes[ARN_PHASES])
{
    partial_volumes_at(curves, region, pressure, solute, volumes);
}

dual arn_reservoir_volume(arn_curves curves, int region, dual pressure, const dual most[ARN_PHASES],
                          const dual surface[ARN_PHASES])
{
    return reservoir_volume(curves, region, pressure, most, surface);
}
