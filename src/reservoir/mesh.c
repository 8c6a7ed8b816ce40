#include "reservoir/mesh.h"

#include "deck/faces.h"

#include <math.h>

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

static arn_status create_pattern(arn_arena *arena, arn_arena *scratch, const arn_face *faces,
                                 int face_count, arn_mesh *mesh)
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

    const arn_backend *host = &(arn_backend){0};
    arn_csr graph;
    ARN_TRY(arn_csr_from_edges(scratch, grid->active_count + wells, count, (const int(*)[2])edges,
                               &graph));
    ARN_TRY(arn_pattern_create(arena, host, &graph, wells, ARN_ORDER_WAVEFRONTS, &mesh->pattern));
    mesh->slices = mesh->pattern.order.slices;
    mesh->nodes = mesh->pattern.order.nodes;
    mesh->node_of_active = mesh->pattern.order.node_of_vertex;
    mesh->node_of_well = mesh->node_of_active + grid->active_count;
    return arn_pattern_add_blocks(arena, host, ARN_BLOCK, &mesh->pattern);
}

static void place_cells(arn_mesh *mesh)
{
    const arn_grid *grid = &mesh->model->grid;
    for (int node = 0; node < mesh->nodes; node++)
        mesh->permeability_multiplier[node] = 1;
    for (int active = 0; active < grid->active_count; active++) {
        const int cell = grid->cell_of_active[active], node = mesh->node_of_active[active];
        mesh->pore_volume[node] = grid->pore_volume[cell];
        mesh->g_depth[node] = ARN_GRAVITY * grid->depth[cell];
        mesh->pvt_region[node] = grid->pvt_region ? grid->pvt_region[cell] : 0;
        mesh->saturation_region[node] = grid->saturation_region ? grid->saturation_region[cell] : 0;

        const arn_saturation_table *table =
            &mesh->model->saturation_tables[mesh->saturation_region[node]];
        mesh->table_ends[node] = table->water_saturation[0];
        mesh->table_ends[mesh->nodes + node] = table->water_saturation[table->row_count - 1];
    }
}

static double in_series(double resistance, double other)
{
    return resistance + other > 0 ? 1 / (resistance + other) : 0;
}

/* Gives each side of each face the resistance of its own half, or else the transmissibility. */
static void place_faces(const arn_mesh *mesh, const arn_face *faces, int count, bool as_resistances,
                        double *values)
{
    for (const arn_face *face = faces; face < faces + count; face++) {
        const int place =
            arn_pattern_find(&mesh->pattern, arn_mesh_node_of_cell(mesh, face->cell[0]),
                             arn_mesh_node_of_cell(mesh, face->cell[1]));
        const double whole = in_series(face->resistance[0], face->resistance[1]);
        values[place] = as_resistances ? face->resistance[0] : whole;
        values[arn_pattern_opposite(&mesh->pattern, place)] =
            as_resistances ? face->resistance[1] : whole;
    }
}

/* Only a match needs these, so a plain run does not keep them. */
static arn_status find_resistances(arn_arena *arena, arn_mesh *mesh)
{
    arn_arena scratch = {.context = arena->context};
    arn_face *faces = NULL;
    int count = 0;
    arn_status status = arn_grid_list_faces(&scratch, &mesh->model->grid, &faces, &count);
    if (status == ARN_OK) {
        mesh->resistance = ARN_NEW(arena, double, AT(mesh->pattern.slots, 0));
        status = arn_arena_status(arena);
    }
    if (status == ARN_OK)
        place_faces(mesh, faces, count, true, mesh->resistance);
    arn_arena_release(&scratch);
    return status;
}

/* T = 1 / (r_i / m_i + r_j / m_j), with the permeability multipliers m */
arn_status arn_mesh_scale_permeability(arn_arena *arena, arn_mesh *mesh,
                                       const double *log_multiplier)
{
    if (!mesh->resistance)
        ARN_TRY(find_resistances(arena, mesh));
    const arn_pattern *pattern = &mesh->pattern;
    double *multiplier = mesh->permeability_multiplier;
    for (int active = 0; active < mesh->model->grid.active_count; active++)
        multiplier[mesh->node_of_active[active]] = exp(log_multiplier[active]);
    for (int node = 0; node < mesh->nodes; node++)
        ROW_PLACES (place, pattern, node)
            mesh->transmissibility[place] =
                in_series(mesh->resistance[place] / multiplier[node],
                          mesh->resistance[arn_pattern_opposite(pattern, place)] /
                              multiplier[pattern->host_columns[place]]);
    return ARN_OK;
}

static arn_status build(arn_arena *arena, arn_arena *scratch, arn_mesh *mesh)
{
    arn_face *faces = NULL;
    int face_count = 0;
    ARN_TRY(arn_grid_list_faces(scratch, &mesh->model->grid, &faces, &face_count));
    ARN_TRY(list_links(arena, scratch, mesh));
    ARN_TRY(create_pattern(arena, scratch, faces, face_count, mesh));

    const size_t places = AT(mesh->pattern.slots, 0);
    mesh->pore_volume = ARN_NEW(arena, double, mesh->nodes);
    mesh->permeability_multiplier = ARN_NEW(arena, double, mesh->nodes);
    mesh->pvt_region = ARN_NEW(arena, int, mesh->nodes);
    mesh->saturation_region = ARN_NEW(arena, int, mesh->nodes);
    mesh->table_ends = ARN_NEW(arena, double, 2L * mesh->nodes);
    mesh->transmissibility = ARN_NEW(arena, double, places);
    mesh->g_depth = ARN_NEW(arena, double, mesh->nodes);
    ARN_TRY(arn_arena_status(arena));

    place_cells(mesh);
    place_faces(mesh, faces, face_count, false, mesh->transmissibility);
    return ARN_OK;
}

arn_status arn_mesh_create(arn_arena *arena, const arn_model *model, arn_mesh *mesh)
{
    *mesh = (arn_mesh){.model = model};
    arn_arena scratch = {.context = arena->context};
    const arn_status status = build(arena, &scratch, mesh);
    arn_arena_release(&scratch);
    return status;
}
