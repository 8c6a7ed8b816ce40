#include "reservoir/cells.h"

#include <string.h>

/* Wells read their cells in every iteration, so the commonest case is compiled apart. */
void arn_evaluate_state(const arn_cells *cells, int node, cell_state state,
                        phase_state phases[ARN_PHASES])
{
    const arn_mesh *mesh = &cells->mesh;
    const arn_curves curves = cells->curves;
    memset(phases, 0, ARN_PHASES * sizeof *phases);
    if (curves.present == ARN_OIL_WATER)
        evaluate_cell((arn_curves){curves.segments, curves.buckets, ARN_OIL_WATER},
                      mesh->pvt_region[node], mesh->saturation_region[node],
                      mesh->pore_volume[node], state, phases);
    else
        evaluate_cell(curves, mesh->pvt_region[node], mesh->saturation_region[node],
                      mesh->pore_volume[node], state, phases);
}

void arn_cell_phases(const arn_cells *cells, int node, phase_state phases[ARN_PHASES])
{
    arn_evaluate_state(cells, node, state_of(arn_cell_properties(cells), node), phases);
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
    ALL_PHASES (a)
        volumes[a] =
            ARN_HAS_PHASE(curves.present, a)
                ? dual_inverse(arn_pvt_at(curves, a, region, pressure, solute[a]).shrinkage)
                : dual_constant(0);
    if (!ARN_HAS_PHASE(curves.present, ARN_GAS))
        return;
    const dual oil = volumes[ARN_OIL], gas = volumes[ARN_GAS];
    volumes[ARN_OIL] = partial_volume(oil, solute[ARN_OIL], gas, solute[ARN_GAS]);
    volumes[ARN_GAS] = partial_volume(gas, solute[ARN_GAS], oil, solute[ARN_OIL]);
}

dual arn_reservoir_volume(arn_curves curves, int region, dual pressure, const dual most[ARN_PHASES],
                          const dual surface[ARN_PHASES])
{
    dual solute[ARN_PHASES] = {{0}}, volumes[ARN_PHASES], sum = dual_constant(0);
    ALL_PHASES (a) {
        if (!is_live(curves, a))
            continue;
        const dual available = surface[ARN_SOLUTE(a)];
        const bool is_scarce = available.value < most[a].value * surface[a].value;
        solute[a] = is_scarce ? dual_divide(available, surface[a]) : most[a];
    }
    arn_partial_volumes(curves, region, pressure, solute, volumes);
    ALL_PHASES (a)
        sum = dual_add(sum, dual_multiply(volumes[a], surface[a]));
    return sum;
}
