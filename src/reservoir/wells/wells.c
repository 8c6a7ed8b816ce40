#include "reservoir/wells/groups.h"

#include <string.h>

enum {
    LINKS_WORTH_THREADS = 200
};

/* `spot_of` is by active cell, and starts as zero, which is a well's spot. */
static void list_spots(const arn_mesh *mesh, int *spot_of, arn_wells *wells)
{
    const arn_grid *grid = &mesh->model->grid;
    for (int well = 0; well < wells->count; well++)
        wells->spot_vertices[wells->spot_count++] = grid->active_count + well;
    for (int well = 0; well < wells->count; well++)
        for (int link = mesh->link_start[well]; link < mesh->link_start[well + 1]; link++) {
            const int active = grid->active_of_cell[mesh->link_cell[link]];
            if (spot_of[active] == 0) {
                spot_of[active] = wells->spot_count;
                wells->spot_vertices[wells->spot_count++] = active;
            }
            arn_link_place *place = &wells->places[link];
            *place = (arn_link_place){well, .spot = spot_of[active]};
            if (mesh->node_of_well[well] < 0)
                continue;
            place->cell_place = arn_pattern_find(&mesh->pattern, mesh->node_of_active[active],
                                                 mesh->node_of_well[well]);
            place->well_place = arn_pattern_opposite(&mesh->pattern, place->cell_place);
        }
}

static arn_status hand_to_backend(arn_arena *arena, arn_wells *wells)
{
    const int spots = wells->spot_count;
    int *nodes = ARN_NEW(arena, int, spots), *start = ARN_NEW(arena, int, spots + 1);
    int *links = ARN_NEW(arena, int, wells->link_count);
    ARN_TRY(arn_arena_status(arena));
    for (int spot = 0; spot < spots; spot++)
        nodes[spot] = arn_mesh_own_node(&wells->cells->mesh, wells->spot_vertices[spot]);
    for (int link = 0; link < wells->link_count; link++)
        start[wells->places[link].spot + 1]++;
    arn_counts_to_cursors(start, spots);
    for (int link = 0; link < wells->link_count; link++)
        links[start[wells->places[link].spot + 1]++] = link;

    const arn_backend *backend = &wells->backend;
    wells->on_backend = (arn_well_arrays){
        .bores = ARN_MIRROR(arena, backend, wells->bores, wells->count),
        .links = ARN_MIRROR(arena, backend, wells->links, wells->link_count),
        .places = ARN_MIRROR(arena, backend, wells->places, wells->link_count),
        .spot_nodes = ARN_MOVE(arena, backend, nodes, spots),
        .spot_start = ARN_MOVE(arena, backend, start, spots + 1),
        .spot_links = ARN_MOVE(arena, backend, links, wells->link_count),
    };
    return arn_arena_status(arena);
}

arn_status arn_wells_create(arn_arena *arena, arn_cells *cells, arn_wells *wells)
{
    const arn_mesh *mesh = &cells->mesh;
    const int count = mesh->model->well_count, links = mesh->link_start[count];
    *wells = (arn_wells){
        .cells = cells,
        .backend = links < LINKS_WORTH_THREADS ? arn_backend_alone(mesh->backend) : *mesh->backend,
        .count = count,
        .link_count = links,
        .bores = ARN_NEW(arena, arn_bore, count),
        .links = ARN_NEW(arena, arn_link, links),
        .connections = ARN_NEW(arena, const arn_connection *, links),
        .spot_vertices = ARN_NEW(arena, int, count + links),
        .places = ARN_NEW(arena, arn_link_place, links),
        .head = ARN_NEW(arena, double, links + count),
        .potential = ARN_NEW(arena, double, (ARN_PHASES * (size_t)count)),
    };
    int *spot_of = ARN_NEW(arena, int, mesh->model->grid.active_count);
    ARN_TRY(arn_arena_status(arena));
    list_spots(mesh, spot_of, wells);
    arn_arena_free(arena, spot_of);

    for (int well = 0; well < count; well++) {
        arn_bore *bore = &wells->bores[well];
        bore->first_link = mesh->link_start[well];
        bore->link_count = mesh->link_start[well + 1] - bore->first_link;
        bore->present = cells->present;
        memcpy(bore->surface_unit, cells->surface_unit, sizeof bore->surface_unit);
    }
    ARN_TRY(hand_to_backend(arena, wells));
    ARN_TRY(arn_lift_create(arena, wells));
    return arn_groups_create(arena, wells);
}

/* ---- Between the host and the kernels ---- */

void arn_wells_send(const arn_wells *wells, bool with_links)
{
    arn_backend_upload(&wells->backend, wells->on_backend.bores, wells->bores,
                       wells->count * sizeof(arn_bore));
    if (with_links)
        arn_backend_upload(&wells->backend, wells->on_backend.links, wells->links,
                           wells->link_count * sizeof(arn_link));
}

void arn_wells_fetch(const arn_wells *wells, bool with_links)
{
    const size_t bore_bytes = wells->count * sizeof(arn_bore);
    const size_t link_bytes = with_links ? wells->link_count * sizeof(arn_link) : 0;
    arn_backend_download(&wells->backend, wells->bores, wells->on_backend.bores, bore_bytes);
    arn_backend_download(&wells->backend, wells->links, wells->on_backend.links, link_bytes);

    /* Of the others' wells only what never changes is kept, in case the merge fails. */
    const arn_mesh *mesh = &wells->cells->mesh;
    for (int well = 0; well < wells->count; well++) {
        if (mesh->node_of_well[well] >= 0)
            continue;
        const arn_bore *bore = &wells->bores[well];
        if (with_links)
            memset(wells->links + bore->first_link, 0, bore->link_count * sizeof(arn_link));
        wells->bores[well] =
            (arn_bore){bore->first_link, bore->link_count, .present = bore->present};
    }
    arn_split_merge(wells->backend.split, wells->bores, bore_bytes);
    arn_split_merge(wells->backend.split, wells->links, link_bytes);
}

/* ---- Settings ---- */

static void close_links(arn_wells *wells, arn_bore *bore)
{
    for (int link = bore->first_link; link < bore->first_link + bore->link_count; link++) {
        wells->connections[link] = NULL;
        wells->links[link].is_open = false;
        memset(wells->links[link].inflow, 0, sizeof wells->links->inflow);
    }
    memset(bore->rate, 0, sizeof bore->rate);
    bore->turnover = 0;
}

void arn_wells_reset(arn_wells *wells)
{
    wells->settings = NULL;
    for (arn_bore *bore = wells->bores; bore < wells->bores + wells->count; bore++) {
        bore->is_shut = true;
        close_links(wells, bore);
    }
    arn_wells_send(wells, true);
}

/* A well has the fluids of its first link. */
static int region_of(const arn_wells *wells, int well)
{
    const arn_mesh *mesh = &wells->cells->mesh;
    return arn_pvt_region_of(&mesh->model->grid, mesh->link_cell[mesh->link_start[well]]);
}

dual arn_wells_voidage(const arn_wells *wells, int well, bool injected,
                       const double surface[ARN_PHASES])
{
    dual solute[ARN_PHASES], volumes[ARN_PHASES];
    find_mean_solutes(wells->mean[MEAN_RS], wells->mean[MEAN_RV], injected, solute);
    ALL_PHASES (a)
        volumes[a] = dual_constant(surface[a] / wells->cells->surface_unit[a]);
    return arn_reservoir_volume(wells->cells->curves.on_host, region_of(wells, well),
                                dual_unknown(wells->mean[MEAN_PRESSURE], MEAN_PRESSURE), solute,
                                volumes);
}

static void open_bore(arn_wells *wells, int well, const arn_well_setting *setting)
{
    const arn_mesh *mesh = &wells->cells->mesh;
    for (int k = 0; k < setting->connection_count; k++) {
        const int index = arn_mesh_find_link(mesh, well, setting, k);
        arn_link *link = &wells->links[index];
        wells->connections[index] = &setting->connections[k];
        link->is_open = true;
        link->factor = arn_mesh_well_index(mesh, well, &setting->connections[k]);
        link->head = wells->head[index];
    }

    arn_bore *bore = &wells->bores[well];
    bore->lift_table = setting->lift_table < 0 ? -1 : wells->lift_start[setting->lift_table];
    bore->artificial_lift = setting->artificial_lift;
    bore->lift_head = wells->head[wells->link_count + well];
    dual solute[ARN_PHASES];
    find_mean_solutes(wells->mean[MEAN_RS], wells->mean[MEAN_RV], setting->injector, solute);
    arn_partial_volumes(wells->cells->curves.on_host, region_of(wells, well),
                        dual_unknown(wells->mean[MEAN_PRESSURE], MEAN_PRESSURE), solute,
                        bore->voidage_weight);
    if (setting->matches_voidage)
        bore->limit[ARN_RESERVOIR_RATE] =
            arn_wells_voidage(wells, well, setting->injector, setting->observed_rate);
}

void arn_bore_take_setting(arn_bore *bore, const arn_well_setting *setting)
{
    bore->is_shut = setting->status == ARN_WELL_SHUT;
    bore->is_stopped = setting->status == ARN_WELL_STOPPED;
    bore->injector = setting->injector;
    bore->injected_phase = setting->injected_phase;
    bore->allows_crossflow = setting->allows_crossflow;
    bore->named_control = setting->control;
    bore->efficiency = setting->efficiency;
    for (int control = 0; control < ARN_CONTROLS; control++)
        bore->limit[control] = dual_constant(setting->limit[control]);
}

void arn_wells_apply(arn_wells *wells, const arn_report_step *settings, const double mean[MEANS])
{
    const bool are_new = !wells->settings || wells->settings->wells != settings->wells;
    wells->settings = settings;
    memcpy(wells->mean, mean, sizeof wells->mean);
    arn_groups_apply(wells);
    for (int well = 0; well < wells->count; well++) {
        arn_bore *bore = &wells->bores[well];
        if (are_new && bore->is_shut)
            bore->mode.control = ARN_BOTTOM_PRESSURE;
        if (are_new)
            bore->mode.stalled = false;
        bore->mode.has_given_up = false;
        arn_bore_take_setting(bore, &settings->wells[well]);
        close_links(wells, bore);
        if (!bore->is_shut)
            open_bore(wells, well, &settings->wells[well]);
    }
    arn_wells_send(wells, true);
}
