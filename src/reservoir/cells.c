#include "reservoir/cells.h"

#include <string.h>

void arn_evaluate_state(const arn_cells *cells, int node, cell_state state,
                        phase_state phases[ARN_PHASES])
{
    const arn_mesh_arrays *mesh = &cells->mesh.on_host;
    memset(phases, 0, ARN_PHASES * sizeof *phases);
    evaluate_cell(cells->curves.on_host, mesh->pvt_region[node], mesh->saturation_region[node],
                  mesh->pore_volume[node], state, phases);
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
