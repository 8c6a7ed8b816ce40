#include "reservoir/wells/wells.h"

arn_status arn_wells_create(arn_arena *arena, const arn_mesh *mesh, arn_wells *wells)
{
    wells->count = mesh->model->well_count;
    wells->link_count = mesh->link_start[wells->count];
    wells->bores = ARN_NEW(arena, arn_bore, wells->count);
    wells->links = ARN_NEW(arena, arn_link, wells->link_count);
    wells->head = ARN_NEW(arena, double, wells->link_count);
    ARN_TRY(arn_arena_status(arena));

    for (int well = 0; well < wells->count; well++) {
        const int first = mesh->link_start[well];
        arn_bore *bore = &wells->bores[well];
        bore->node = mesh->node_of_well[well];
        bore->link_count = mesh->link_start[well + 1] - first;
        bore->links = wells->links + first;
        bore->head = wells->head + first;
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
        FOR_BLOCK (a)
            bore->links[k].inflow[a] = (arn_inflow){0};
    }
    FOR_BLOCK (a)
        bore->rate[a] = 0;
}

void arn_wells_reset(arn_wells *wells)
{
    for (int well = 0; well < wells->count; well++) {
        wells->bores[well].setting = NULL;
        close_links(&wells->bores[well]);
    }
}

void arn_wells_read_cells(arn_wells *wells, const arn_cells *cells)
{
    for (arn_link *link = wells->links; link < wells->links + wells->link_count; link++) {
        phase_state phases[ARN_PHASES];
        arn_cell_phases(cells, link->node, phases);
        FOR_BLOCK (a) {
            link->mobility[a] = phases[a].property[PHASE_MOBILITY];
            link->density[a] = phases[a].property[PHASE_DENSITY];
        }
    }
}

static void open_links(arn_wells *wells, const arn_mesh *mesh, int well)
{
    const arn_well_setting *setting = wells->bores[well].setting;
    for (int k = 0; k < setting->connection_count; k++) {
        const arn_connection *connection = &setting->connections[k];
        arn_link *link = &wells->links[arn_mesh_find_link(mesh, well, setting, k)];
        link->connection = connection;
        link->factor = connection->factor;
        if (connection->follows_permeability)
            link->factor *= mesh->permeability_multiplier[link->node];
    }
}

void arn_wells_apply(arn_wells *wells, const arn_cells *cells, const arn_well_setting *settings,
                     double mean_pressure)
{
    const arn_mesh *mesh = &cells->mesh;
    for (int well = 0; well < wells->count; well++) {
        arn_bore *bore = &wells->bores[well];
        if (bore->setting != &settings[well]) {
            if (arn_bore_is_shut(bore))
                bore->mode.control = ARN_BOTTOM_PRESSURE;
            bore->mode.stalled = false;
        }
        bore->setting = &settings[well];
        close_links(bore);
        if (arn_bore_is_shut(bore))
            continue;

        open_links(wells, mesh, well);
        const int region = mesh->pvt_region[bore->links[0].node];
        FOR_BLOCK (a) {
            const phase_pvt pvt =
                pvt_at(cells->curves, a, region, dual_unknown(mean_pressure, BY_PRESSURE));
            bore->mean_volume_factor[a] = dual_inverse(pvt.shrinkage);
        }
    }
}
