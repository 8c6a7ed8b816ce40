#include "reservoir/mesh.h"

#include "deck/well_index.h"
#include "linalg/share.h"

#include <math.h>
#include <string.h>

static arn_status list_links(arn_arena *arena, arn_arena *scratch, arn_mesh *mesh)
{
    const arn_model *model = mesh->model;
    int *linked_to = ARN_NEW(scratch, int, model->grid.cell_count); /* a well, from 1 */
    ARN_TRY(arn_arena_status(scratch));
    mesh->link_start = ARN_NEW(arena, int, model->well_count + 1);
    ARN_TRY(arn_arena_status(arena));

    int count = 0;
    for (int well = 0; well < model->well_count; well++) {
        for (int step = 0; step < model->report_step_count; step++) {
            const arn_well_setting *setting = &model->report_steps[step].wells[well];
            mesh->link_cell = arn_arena_grow(arena, mesh->link_cell,
                                             count + setting->connection_count, sizeof(int));
            ARN_TRY(arn_arena_status(arena));
            for (int k = 0; k < setting->connection_count; k++) {
                const int cell = setting->connections[k].cell;
                if (linked_to[cell] != well + 1)
                    mesh->link_cell[count++] = cell;
                linked_to[cell] = well + 1;
            }
        }
        mesh->link_start[well + 1] = count;
    }
    return ARN_OK;
}

int arn_mesh_find_link(const arn_mesh *mesh, int well, const arn_well_setting *setting,
                       int connection)
{
    /* Until a well's connections change, they are its links in the same order. */
    const int cell = setting->connections[connection].cell;
    int link = mesh->link_start[well] + connection;
    if (mesh->link_cell[link] != cell)
        for (link = mesh->link_start[well]; mesh->link_cell[link] != cell;)
            link++;
    return link;
}

static arn_status join_vertices(arn_arena *scratch, const arn_mesh *mesh, const arn_face *faces,
                                int face_count, arn_csr *graph)
{
    const arn_grid *grid = &mesh->model->grid;
    const int wells = mesh->model->well_count;
    int(*edges)[2] =
        arn_arena_allocate(scratch, (size_t)face_count + mesh->link_start[wells], sizeof *edges);
    ARN_TRY(arn_arena_status(scratch));

    int count = 0;
    for (; count < face_count; count++)
        for (int end = 0; end < 2; end++)
            edges[count][end] = grid->active_of_cell[faces[count].cell[end]];
    for (int well = 0; well < wells; well++)
        for (int link = mesh->link_start[well]; link < mesh->link_start[well + 1]; link++) {
            edges[count][0] = grid->active_of_cell[mesh->link_cell[link]];
            edges[count++][1] = grid->active_count + well;
        }
    ARN_TRY(arn_csr_from_edges(scratch, grid->active_count + wells, count, (const int(*)[2])edges,
                               graph));
    arn_arena_free(scratch, edges);
    return ARN_OK;
}

/* The graph of all cells and wells, with the transmissibilities for its values. */
static arn_status make_graph(arn_arena *scratch, const arn_mesh *mesh, arn_csr *graph)
{
    const arn_grid *grid = &mesh->model->grid;
    arn_face *faces = NULL;
    int count = 0;
    ARN_TRY(arn_grid_list_faces(scratch, grid, &faces, &count));
    ARN_TRY(join_vertices(scratch, mesh, faces, count, graph));
    graph->value = ARN_NEW(scratch, double, arn_csr_entries(graph));
    ARN_TRY(arn_arena_status(scratch));

    for (const arn_face *face = faces; face < faces + count; face++) {
        const int a = grid->active_of_cell[face->cell[0]], b = grid->active_of_cell[face->cell[1]];
        graph->value[arn_csr_find(graph, a, b)] = graph->value[arn_csr_find(graph, b, a)] =
            arn_face_transmissibility(face);
    }
    arn_arena_free(scratch, faces);
    return ARN_OK;
}

/* Leaves `graph` with the rank's rows. */
static arn_status take_share(arn_arena *arena, arn_arena *scratch, arn_csr *graph, arn_mesh *mesh)
{
    arn_csr whole = *graph;
    arn_share share;
    ARN_TRY(arn_share_create(arena, mesh->backend->split, &whole, mesh->model->well_count, &share));
    ARN_TRY(arn_share_rows(scratch, &share, &whole, 1, graph));

    arn_csr_free(scratch, &whole);
    arn_arena_free(arena, share.whole_of);
    ARN_TRY(arn_share_pattern(arena, mesh->backend, &share, graph,
                              arn_sweep_order_for(mesh->backend), &mesh->pattern));

    ARN_TRY(arn_share_numbering(arena, &share, &mesh->pattern, 1, &mesh->numbering));
    arn_arena_free(arena, share.vertex_of);
    return ARN_OK;
}

static arn_status create_pattern(arn_arena *arena, arn_arena *scratch, arn_csr *graph,
                                 arn_mesh *mesh)
{
    const arn_model *model = mesh->model;
    if (mesh->backend->split) {
        ARN_TRY(take_share(arena, scratch, graph, mesh));
    } else {
        const arn_ordering_plan plan = {arn_sweep_order_for(mesh->backend),
                                        .hubs = model->well_count};
        ARN_TRY(arn_pattern_create(arena, mesh->backend, graph, plan, &mesh->pattern));
        mesh->numbering = arn_numbering_of(&mesh->pattern.order, 1);
    }
    mesh->node_of_active = mesh->numbering.node_of_vertex;
    mesh->slices = mesh->pattern.order.slices;
    mesh->nodes = mesh->pattern.order.nodes;
    mesh->node_of_well = mesh->node_of_active + model->grid.active_count;
    return arn_pattern_add_blocks(arena, mesh->backend, ARN_PHASE_COUNT(model->phases),
                                  &mesh->pattern);
}

static void place_cells(const arn_mesh *mesh)
{
    const arn_grid *grid = &mesh->model->grid;
    const arn_mesh_arrays *arrays = &mesh->on_host;
    MESH_CELLS (active, mesh) {
        const int cell = grid->cell_of_active[active], node = mesh->node_of_active[active];
        arrays->pore_volume[node] = grid->pore_volume[cell];
        arrays->g_depth[node] = ARN_GRAVITY * grid->depth[cell];
        arrays->pvt_region[node] = arn_pvt_region_of(grid, cell);
        arrays->saturation_region[node] =
            grid->saturation_region ? grid->saturation_region[cell] : 0;
    }
}

void arn_mesh_set_table_ends(arn_mesh *mesh, arn_saturation_table *const tables[ARN_PHASES])
{
    if (!ARN_HAS_PHASE(mesh->model->phases, ARN_WATER))
        return;
    double *ends = mesh->on_host.table_ends;
    MESH_CELLS (active, mesh) {
        const int node = mesh->node_of_active[active];
        const arn_saturation_table *table =
            &tables[ARN_WATER][mesh->on_host.saturation_region[node]];
        ends[node] = table->saturation[0];
        ends[mesh->nodes + node] = table->saturation[table->row_count - 1];
        if (mesh->model->scaling.is_on) {
            double of_table[ARN_END_POINTS], of_cell[ARN_END_POINTS];
            arn_cell_end_points(mesh->model, tables, mesh->model->grid.cell_of_active[active],
                                ARN_DRAINAGE, of_table, of_cell);
            ends[node] = of_cell[ARN_SWL];
            ends[mesh->nodes + node] = of_cell[ARN_SWU];
        }
    }
    arn_backend_upload(mesh->backend, mesh->on_backend.table_ends, ends,
                       2 * sizeof *ends * mesh->nodes);
}

static void place_faces(const arn_mesh *mesh, const arn_csr *graph)
{
    const int *node_of = mesh->pattern.order.node_of_vertex;
    for (int vertex = 0; vertex < graph->rows; vertex++) {
        arn_row_walk walk = arn_walk_from(&mesh->pattern, node_of[vertex]);
        for (int k = graph->start[vertex]; k < graph->start[vertex + 1]; k++)
            mesh->on_host.transmissibility[arn_walk_to(&walk, node_of[graph->column[k]])] =
                graph->value[k];
    }
}

static arn_status build(arn_arena *arena, arn_arena *scratch, arn_mesh *mesh)
{
    arn_csr graph;
    ARN_TRY(list_links(arena, scratch, mesh));
    ARN_TRY(make_graph(scratch, mesh, &graph));
    ARN_TRY(create_pattern(arena, scratch, &graph, mesh));

    const size_t nodes = mesh->nodes, places = AT(mesh->pattern.slots, 0);
    const arn_mesh_arrays host = mesh->on_host = (arn_mesh_arrays){
        .pore_volume = ARN_NEW(arena, double, nodes),
        .g_depth = ARN_NEW(arena, double, nodes),
        .pvt_region = ARN_NEW(arena, int, nodes),
        .saturation_region = ARN_NEW(arena, int, nodes),
        .table_ends = ARN_NEW(arena, double, 2 * nodes),
        .transmissibility = ARN_NEW(arena, double, places),
    };
    ARN_TRY(arn_arena_status(arena));
    place_cells(mesh);
    place_faces(mesh, &graph);

    const arn_backend *backend = mesh->backend;
    mesh->on_backend = (arn_mesh_arrays){
        .pore_volume = ARN_MIRROR(arena, backend, host.pore_volume, nodes),
        .g_depth = ARN_MIRROR(arena, backend, host.g_depth, nodes),
        .pvt_region = ARN_MIRROR(arena, backend, host.pvt_region, nodes),
        .saturation_region = ARN_MIRROR(arena, backend, host.saturation_region, nodes),
        .table_ends = ARN_MIRROR(arena, backend, host.table_ends, 2 * nodes),
        .transmissibility = ARN_MIRROR(arena, backend, host.transmissibility, places),
    };
    return arn_arena_status(arena);
}

arn_status arn_mesh_create(arn_arena *arena, const arn_backend *backend, const arn_model *model,
                           arn_mesh *mesh)
{
    *mesh = (arn_mesh){backend, .model = model};
    arn_arena scratch = {.context = arena->context};
    const arn_status status = build(arena, &scratch, mesh);
    arn_arena_release(&scratch);
    return status;
}

/* ---- Changes ---- */

arn_status arn_mesh_make_changeable(arn_arena *arena, arn_mesh *mesh)
{
    if (mesh->rock)
        return ARN_OK;
    arn_rock *rock = ARN_NEW(arena, arn_rock, 1);
    mesh->changes = ARN_NEW(arena, double, arn_change_count(mesh->model));
    ARN_TRY(arn_arena_status(arena));
    ARN_TRY(arn_rock_create(arena, mesh->model, &mesh->pattern, mesh->node_of_active, rock));
    mesh->rock = rock;
    return ARN_OK;
}

arn_status arn_mesh_create_beside(arn_arena *arena, const arn_backend *backend,
                                  const arn_mesh *first, arn_mesh *mesh)
{
    *mesh = *first;
    mesh->backend = backend;
    mesh->on_host.pore_volume = ARN_NEW(arena, double, mesh->nodes);
    mesh->on_host.table_ends = ARN_NEW(arena, double, 2L * mesh->nodes);
    mesh->on_host.transmissibility = ARN_NEW(arena, double, AT(mesh->pattern.slots, 0));
    mesh->on_backend = mesh->on_host;
    mesh->changes = ARN_NEW(arena, double, arn_change_count(mesh->model));
    ARN_TRY(arn_arena_status(arena));
    arn_mesh_change(mesh, mesh->changes);
    return ARN_OK;
}

void arn_mesh_change(arn_mesh *mesh, const double *changes)
{
    const arn_grid *grid = &mesh->model->grid;
    const arn_mesh_arrays *host = &mesh->on_host;
    memmove(mesh->changes, changes, arn_change_count(mesh->model) * sizeof *changes);

    const double *of_porosity = changes + arn_change_index(mesh->model, ARN_CHANGE_POROSITY, 0);
    MESH_CELLS (active, mesh)
        host->pore_volume[mesh->node_of_active[active]] =
            grid->pore_volume[grid->cell_of_active[active]] * exp(of_porosity[active]);
    for (int face = 0; face < mesh->rock->face_count; face++) {
        const int *place = mesh->rock->in_mesh[face].place;
        host->transmissibility[place[0]] = host->transmissibility[place[1]] =
            arn_rock_transmissibility(mesh->rock, face, changes, (double[3]){0});
    }
    arn_backend_upload(mesh->backend, mesh->on_backend.pore_volume, host->pore_volume,
                       mesh->nodes * sizeof(double));
    arn_backend_upload(mesh->backend, mesh->on_backend.transmissibility, host->transmissibility,
                       AT(mesh->pattern.slots, 0) * sizeof(double));
}

double arn_mesh_well_index(const arn_mesh *mesh, int well, const arn_connection *connection)
{
    if (!mesh->changes)
        return connection->factor;
    return arn_changed_well_index(mesh->model, mesh->changes, well, connection, (double[3]){0});
}
