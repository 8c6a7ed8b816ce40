#define ARN_SCALAR_LANES
#include "reservoir/aquifer.kernels.h"

#include "backend/kernel.h"

/* Only the water's pressure counts, which no other phase changes. */
KERNEL(assemble_influxes)
{
    const int present = phase_set;
    const arn_properties stored = OWN_PROPERTIES;
    ROW_ITEMS (item, count) {
        GLOBAL arn_influx *link = links + item;
        if (link->node < 0)
            continue;
        const cell_state own = state_of(stored, link->node);
        const dual pressure =
            dual_subtract(dual_unknown(own.pressure, BY_PRESSURE),
                          capillary_pressure_at(stored.curves, rock_of(stored, link->node),
                                                ARN_WATER, water_unknown(present, own)));
        const dual outflow = dual_scale(link->conductance, dual_shift(pressure, -link->outside));
        add_outflow(present, slices, link->node, ARN_WATER, outflow, residual, diagonal);
        link->rate = -outflow.value;
        ALL_PHASES (b)
            link->slope[b] = -outflow.slope[b];
    }
}
