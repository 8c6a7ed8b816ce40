#include "reservoir/wells/groups.h"

#include <string.h>

arn_status arn_wells_create(arn_arena *arena, const arn_mesh *mesh, arn_wells *wells)
{
    wells->count = mesh->model->well_count;
    wells->link_count = mesh->link_start[wells->count];
    wells->bores = ARN_NEW(arena, arn_bore, wells->count);
    wells->links = ARN_NEW(arena, arn_link, wells->link_count);
    wells->head = ARN_NEW(arena, double, wells->link_count);
    wells->potential = ARN_NEW(arena, double, (size_t)ARN_PHASES * wells->count);
    ARN_TRY(arn_groups_create(arena, mesh->model, wells));

    for (int well = 0; well < wells->count; well++) {
        const int first = mesh->link_start[well];
        arn_bore *bore = &wells->bores[well];
        bore->node = mesh->node_of_well[well];
        bore->link_count = mesh->link_start[well + 1] - first;
        bore->links = wells->links + first;
        bore->head = wells->head + first;
        bore->potential = wells->potential + ARN_PHASES * well;
        for (int k = 0; k < bore->link_count; k++) {
            arn_link *link = &bore->links[k];
            link->node = arn_mesh_node_of_cell(mesh, mesh->link_cell[first + k]);
            link->cell_place = arn_pattern_find(&mesh->pattern, link->node, bore->node);
            link->well_place = arn_pattern_opposite(&mesh->pattern, link->cell_place);
        }
    }
    return ARN_OK;
}

static void close_links(arn_bore *bore)
{
    for (int k = 0; k < bore->link_count; k++) {
        bore->links[k].connection = NULL;
        ALL_PHASES (a)
            bore->links[k].inflow[a] = (arn_inflow){0};
    }
    ALL_PHASES (a)
        bore->rate[a] = 0;
}

void arn_wells_reset(arn_wells *wells)
{
    for (int well = 0; well < wells->count; well++) {
        wells->bores[well].setting = NULL;
        close_links(&wells->bores[well]);
    }
}

static void read_cell(arn_link *link, const arn_cells *cells)
{
    const int present = cells->curves.present;
    phase_state phases[ARN_PHASES];
    arn_cell_phases(cells, link->node, phases);
    link->total_mobility = dual_constant(0);
    FOR_PHASES (a, present) {
        link->yield[a] = phases[a].property[PHASE_MOBILITY];
        link->volume_factor[a] = link->partial_volume[a] = dual_inverse(phases[a].shrinkage);
        link->total_mobility =
            dual_add(link->total_mobility, dual_multiply(link->yield[a], link->volume_factor[a]));
    }
    FOR_PHASES (a, present) {
        if (!may_hold_solute(present, a))
            continue;
        const dual *own = phases[a].property, *other = phases[ARN_SOLUTE(a)].property;
        link->yield[a] =
            dual_add(link->yield[a], dual_multiply(other[PHASE_SOLUTE], other[PHASE_MOBILITY]));
        link->partial_volume[a] =
            partial_volume(link->volume_factor[a], own[PHASE_SOLUTE],
                           link->volume_factor[ARN_SOLUTE(a)], other[PHASE_SOLUTE]);
    }
}

void arn_wells_read_cells(arn_wells *wells, const arn_cells *cells)
{
    for (int link = 0; link < wells->link_count; link++)
        read_cell(&wells->links[link], cells);
}

/* What is injected holds no solute. */
static void find_mean_solutes(const arn_wells *wells, bool injected, dual solute[ARN_PHASES])
{
    memset(solute, 0, ARN_PHASES * sizeof *solute);
    if (injected)
        return;
    solute[ARN_OIL] = dual_unknown(wells->mean[MEAN_RS], MEAN_RS);
    solute[ARN_GAS] = dual_unknown(wells->mean[MEAN_RV], MEAN_RV);
}

dual arn_wells_voidage(const arn_wells *wells, const arn_cells *cells, int node, bool injected,
                       const double surface[ARN_PHASES])
{
    dual solute[ARN_PHASES], volumes[ARN_PHASES];
    find_mean_solutes(wells, injected, solute);
    ALL_PHASES (a)
        volumes[a] = dual_constant(surface[a] / cells->surface_unit[a]);
    return arn_reservoir_volume(cells->curves, cells->mesh.pvt_region[node],
                                dual_unknown(wells->mean[MEAN_PRESSURE], MEAN_PRESSURE), solute,
                                volumes);
}

static void open_bore(arn_wells *wells, const arn_cells *cells, int well)
{
    const arn_mesh *mesh = &cells->mesh;
    arn_bore *bore = &wells->bores[well];
    const arn_well_setting *setting = bore->setting;
    for (int k = 0; k < setting->connection_count; k++) {
        arn_link *link = &wells->links[arn_mesh_find_link(mesh, well, setting, k)];
        link->connection = &setting->connections[k];
        link->factor = arn_mesh_well_index(mesh, well, link->connection);
    }

    const int node = bore->links[0].node;
    dual solute[ARN_PHASES];
    find_mean_solutes(wells, setting->injector, solute);
    arn_partial_volumes(cells->curves, mesh->pvt_region[node],
                        dual_unknown(wells->mean[MEAN_PRESSURE], MEAN_PRESSURE), solute,
                        bore->voidage_weight);
    bore->observed_voidage =
        arn_wells_voidage(wells, cells, node, setting->injector, setting->observed_rate);
}

void arn_wells_apply(arn_wells *wells, const arn_cells *cells, const arn_report_step *settings,
                     const double mean[MEANS])
{
    wells->settings = settings;
    memcpy(wells->mean, mean, sizeof wells->mean);
    arn_groups_apply(wells, cells->mesh.model);
    for (int well = 0; well < wells->count; well++) {
        arn_bore *bore = &wells->bores[well];
        if (bore->setting != &settings->wells[well]) {
            if (arn_bore_is_shut(bore))
                bore->mode.control = ARN_BOTTOM_PRESSURE;
            bore->mode.stalled = false;
        }
        bore->setting = &settings->wells[well];
        close_links(bore);
        if (!arn_bore_is_shut(bore))
            open_bore(wells, cells, well);
    }
}
