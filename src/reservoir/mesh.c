#include "reservoir/mesh.h"

#include "deck/well_index.h"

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
    return arn_pattern_add_blocks(arena, host, ARN_PHASE_COUNT(mesh->model->phases),
                                  &mesh->pattern);
}

static void place_cells(arn_mesh *mesh)
{
    const arn_grid *grid = &mesh->model->grid;
    for (int active = 0; active < grid->active_count; active++) {
        const int cell = grid->cell_of_active[active], node = mesh->node_of_active[active];
        mesh->pore_volume[node] = grid->pore_volume[cell];
        mesh->g_depth[node] = ARN_GRAVITY * grid->depth[cell];
        mesh->pvt_region[node] = grid->pvt_region ? grid->pvt_region[cell] : 0;
        mesh->saturation_region[node] = grid->saturation_region ? grid->saturation_region[cell] : 0;
    }
}

void arn_mesh_set_table_ends(arn_mesh *mesh, const arn_saturation_table *water_tables)
{
    if (!ARN_HAS_PHASE(mesh->model->phases, ARN_WATER))
        return;
    for (int active = 0; active < mesh->model->grid.active_count; active++) {
        const int node = mesh->node_of_active[active];
        const arn_saturation_table *table = &water_tables[mesh->saturation_region[node]];
        mesh->table_ends[node] = table->saturation[0];
        mesh->table_ends[mesh->nodes + node] = table->saturation[table->row_count - 1];
    }
}

static void place_faces(const arn_mesh *mesh, const arn_face *faces, int count)
{
    for (const arn_face *face = faces; face < faces + count; face++) {
        const int place =
            arn_pattern_find(&mesh->pattern, arn_mesh_node_of_cell(mesh, face->cell[0]),
                             arn_mesh_node_of_cell(mesh, face->cell[1]));
        mesh->transmissibility[place] = arn_face_transmissibility(face);
        mesh->transmissibility[arn_pattern_opposite(&mesh->pattern, place)] =
            mesh->transmissibility[place];
    }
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
    mesh->pvt_region = ARN_NEW(arena, int, mesh->nodes);
    mesh->saturation_region = ARN_NEW(arena, int, mesh->nodes);
    mesh->table_ends = ARN_NEW(arena, double, 2L * mesh->nodes);
    mesh->transmissibility = ARN_NEW(arena, double, places);
    mesh->g_depth = ARN_NEW(arena, double, mesh->nodes);
    ARN_TRY(arn_arena_status(arena));

    place_cells(mesh);
    place_faces(mesh, faces, face_count);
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

/* ---- Changes ---- */

arn_status arn_mesh_make_changeable(arn_arena *arena, arn_mesh *mesh)
{
    if (mesh->rock)
        return ARN_OK;
    arn_rock *rock = ARN_NEW(arena, arn_rock, 1);
    mesh->changes = ARN_NEW(arena, double, arn_change_count(mesh->model));
    ARN_TRY(arn_arena_status(arena));
    ARN_TRY(arn_rock_create(arena, mesh->model, &mesh->pattern, rock));
    mesh->rock = rock;
    return ARN_OK;
}

arn_status arn_mesh_create_beside(arn_arena *arena, const arn_mesh *first, arn_mesh *mesh)
{
    *mesh = *first;
    mesh->pore_volume = ARN_NEW(arena, double, mesh->nodes);
    mesh->table_ends = ARN_NEW(arena, double, 2L * mesh->nodes);
    mesh->transmissibility = ARN_NEW(arena, double, AT(mesh->pattern.slots, 0));
    mesh->changes = ARN_NEW(arena, double, arn_change_count(mesh->model));
    ARN_TRY(arn_arena_status(arena));
    arn_mesh_change(mesh, mesh->changes);
    return ARN_OK;
}

void arn_mesh_change(arn_mesh *mesh, const double *changes)
{
    const arn_grid *grid = &mesh->model->grid;
    memmove(mesh->changes, changes, arn_change_count(mesh->model) * sizeof *changes);
    const double *of_porosity = changes + arn_change_index(mesh->model, ARN_CHANGE_POROSITY, 0);
    for (int active = 0; active < grid->active_count; active++)
        mesh->pore_volume[mesh->node_of_active[active]] =
            grid->pore_volume[grid->cell_of_active[active]] * exp(of_porosity[active]);
    for (int face = 0; face < mesh->rock->face_count; face++) {
        const int *place = mesh->rock->in_mesh[face].place;
        mesh->transmissibility[place[0]] = mesh->transmissibility[place[1]] =
            arn_rock_transmissibility(mesh->rock, face, changes, (double[2]){0});
    }
}

double arn_mesh_well_index(const arn_mesh *mesh, int well, const arn_connection *connection)
{
    if (!mesh->changes)
        return connection->factor;
    return arn_changed_well_index(mesh->model, mesh->changes, well, connection, (double[3]){0});
}
