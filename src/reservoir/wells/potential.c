/* What the wells would flow at their pressure limits. Groups share their limits out by these. */
#include "reservoir/wells/connection.h"
#include "reservoir/wells/wells.h"

#include <string.h>

/* Returns the link, and sets what it adds to the potentials. */
static int find_potential(const arn_wells *wells, int well, const arn_well_setting *setting,
                          int connection, const double *head, arn_inflow flow[ARN_PHASES])
{
    const int index = arn_mesh_find_link(&wells->cells->mesh, well, setting, connection);
    const arn_link *link = &wells->links[index];
    const double sign = setting->injector ? -1 : 1;
    const double drawdown = link->pressure - head[index] - setting->limit[ARN_BOTTOM_PRESSURE];
    const double factor =
        arn_mesh_well_index(&wells->cells->mesh, well, &setting->connections[connection]);
    double mixture[ARN_PHASES] = {0};
    mixture[setting->injected_phase] = 1;
    find_link_flow(link, sign * drawdown > 0 ? sign * factor : 0, drawdown, mixture, flow);
    return index;
}

void arn_wells_set_potentials(arn_wells *wells)
{
    for (int well = 0; wells->limit_count > 0 && well < wells->count; well++) {
        const arn_well_setting *setting = &wells->settings->wells[well];
        double *potential = wells->potential + ARN_PHASES * well;
        ALL_PHASES (a)
            potential[a] = 0;
        for (int k = 0; !wells->bores[well].is_shut && k < setting->connection_count; k++) {
            arn_inflow flow[ARN_PHASES];
            find_potential(wells, well, setting, k, wells->head, flow);
            ALL_PHASES (a)
                potential[a] += flow[a].by_cell.value;
        }
    }
}

void arn_list_potential_flows(const arn_wells *wells, const arn_well_setting *setting, int well,
                              const double *head, arn_link_flows *flows)
{
    for (int k = 0; k < setting->connection_count; k++) {
        arn_inflow flow[ARN_PHASES];
        arn_link_flows *own = &flows[find_potential(wells, well, setting, k, head, flow)];
        own->connection[ARN_FLOW_POTENTIAL] = &setting->connections[k];
        memcpy(own->inflow[ARN_FLOW_POTENTIAL], flow, sizeof flow);
    }
}
