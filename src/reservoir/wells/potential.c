/* What the wells would flow at their pressure limits. Groups share their limits out by these. */
#include "reservoir/wells/wells.h"

/* Returns the link, and sets what it adds to the potentials. */
static int find_potential(const arn_wells *wells, const arn_cells *cells, int well,
                          const arn_well_setting *setting, int connection, const double *head,
                          arn_inflow flow[ARN_PHASES])
{
    const int index = arn_mesh_find_link(&cells->mesh, well, setting, connection);
    const arn_link *link = &wells->links[index];
    const double sign = setting->injector ? -1 : 1;
    const double drawdown =
        cells->state[link->node] - head[index] - setting->limit[ARN_BOTTOM_PRESSURE];
    const double factor = arn_mesh_well_index(&cells->mesh, &setting->connections[connection]);
    double mixture[ARN_PHASES] = {0};
    mixture[setting->injected_phase] = 1;
    arn_link_flow(link, sign * drawdown > 0 ? sign * factor : 0, drawdown, mixture, flow);
    return index;
}

void arn_wells_set_potentials(arn_wells *wells, const arn_cells *cells)
{
    for (int well = 0; wells->limit_count > 0 && well < wells->count; well++) {
        const arn_bore *bore = &wells->bores[well];
        ALL_PHASES (a)
            bore->potential[a] = 0;
        for (int k = 0; !arn_bore_is_shut(bore) && k < bore->setting->connection_count; k++) {
            arn_inflow flow[ARN_PHASES];
            find_potential(wells, cells, well, bore->setting, k, wells->head, flow);
            ALL_PHASES (a)
                bore->potential[a] += flow[a].by_cell.value;
        }
    }
}

void arn_wells_pull_back_potentials(const arn_wells *wells, const arn_cells *cells,
                                    const arn_well_setting *settings, const double *head,
                                    const double *by_potential, double *by_head, double *by_state,
                                    double *gradient)
{
    for (int well = 0; well < wells->count; well++, by_potential += ARN_PHASES) {
        const arn_well_setting *setting = &settings[well];
        const bool matters = by_potential[ARN_OIL] != 0 || by_potential[ARN_WATER] != 0 ||
                             by_potential[ARN_GAS] != 0;
        for (int k = 0; matters && k < setting->connection_count; k++) {
            arn_inflow flow[ARN_PHASES];
            const int index = find_potential(wells, cells, well, setting, k, head, flow);
            const int node = wells->links[index].node;
            ALL_PHASES (a) {
                by_head[index] += by_potential[a] * flow[a].by_well[BY_PRESSURE] / PRESSURE_UNIT;
                FOR_PHASES (b, cells->curves.present)
                    by_state[arn_cell_index(cells, node, b)] +=
                        by_potential[a] * flow[a].by_cell.slope[b];
                if (gradient && setting->connections[k].follows_permeability)
                    gradient[node] += by_potential[a] * flow[a].by_cell.value;
            }
        }
    }
}
