#include "reservoir/report/jacobians.h"

#include "arenite/matrix.h"
#include "arenite/ranks.h"
#include "io/folder.h"

#include <string.h>

#define FOLDER "%s/jacobians"
#define PREFIX "step_"
#define MATRIX_END ".mtx"
#define RESIDUAL_END "_rhs.mtx"

enum {
    LEAST_DIGITS = 4
};

static bool is_saved_system(const char *name)
{
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0)
        return false;
    const size_t digits = strspn(name + strlen(PREFIX), "0123456789");
    const char *end = name + strlen(PREFIX) + digits;
    return digits >= LEAST_DIGITS &&
           (strcmp(end, MATRIX_END) == 0 || strcmp(end, RESIDUAL_END) == 0);
}

arn_status arn_jacobians_clear(const arn_case *files)
{
    arn_context *context = files->arena->context;
    const char *folder = arn_arena_print(files->arena, FOLDER, files->folder);
    if (!folder)
        return ARN_NO_MEMORY;
    DIR *listing;
    ARN_TRY(arn_open_listing(context, folder, &listing));
    if (!listing)
        return ARN_OK;

    arn_status status = ARN_OK;
    for (const struct dirent *entry; status == ARN_OK && (entry = readdir(listing));)
        if (is_saved_system(entry->d_name))
            status = arn_remove_file(context, folder, entry->d_name);
    closedir(listing);
    return status;
}

/* The system by vertices, with the unknowns of each together. */
typedef struct plain_system {
    int vertices, block;
    int *start, *column;
    double *blocks, *residual;
} plain_system;

static void copy_block(const double *sliced, int place, int column, int entry, plain_system *system)
{
    const int block = system->block;
    system->column[entry] = column;
    for (int a = 0; a < block; a++)
        for (int b = 0; b < block; b++)
            system->blocks[((size_t)entry * block + a) * block + b] =
                sliced[arn_place_in_block(block, place, a, b)];
}

/* The rank's part of the system, on the host. */
typedef struct own_system {
    const arn_mesh *mesh;
    const double *diagonal, *blocks, *residual;
    int *vertex_of_node; /* of the whole */
} own_system;

static void copy_vertex(const own_system *own, int vertex, plain_system *system)
{
    const arn_pattern *pattern = &own->mesh->pattern;
    const int node = own->mesh->node_of_active[vertex];
    int next = system->start[vertex];
    copy_block(own->diagonal, node, vertex, next++, system);
    ROW_PLACES (place, pattern, node)
        copy_block(own->blocks, place, own->vertex_of_node[pattern->host_columns[place]], next++,
                   system);
    for (int a = 0; a < system->block; a++)
        system->residual[vertex * system->block + a] =
            own->residual[(size_t)a * own->mesh->nodes + node];
}

static void lay_out_rows(const own_system *own, plain_system *system)
{
    const arn_mesh *mesh = own->mesh;
    for (int vertex = 0; vertex < system->vertices; vertex++) {
        const int node = mesh->node_of_active[vertex];
        if (node >= 0)
            own->vertex_of_node[node] = vertex;
        if (arn_mesh_own_node(mesh, vertex) < 0)
            continue;
        system->start[vertex + 1] = 1;
        ROW_PLACES (place, &mesh->pattern, node)
            system->start[vertex + 1]++;
    }
    arn_split_merge(mesh->backend->split, system->start, (system->vertices + 1) * sizeof(int));
    for (int vertex = 0; vertex < system->vertices; vertex++)
        system->start[vertex + 1] += system->start[vertex];
}

static arn_status copy_system(arn_arena *arena, const arn_cells *cells, plain_system *system)
{
    const arn_mesh *mesh = &cells->mesh;
    const arn_backend *backend = mesh->backend;
    const int block = mesh->pattern.block,
              vertices = mesh->model->grid.active_count + mesh->model->well_count;
    const size_t row_bytes = block * sizeof(double), block_bytes = block * row_bytes;
    const own_system own = {
        mesh,
        arn_backend_view(arena, backend, cells->jacobian.diagonal, mesh->nodes * block_bytes),
        arn_backend_view(arena, backend, cells->jacobian.blocks,
                         AT(mesh->pattern.slots, 0) * block_bytes),
        arn_backend_view(arena, backend, cells->residual, mesh->nodes * row_bytes),
        ARN_NEW(arena, int, mesh->nodes),
    };
    *system = (plain_system){vertices, block, .start = ARN_NEW(arena, int, vertices + 1)};
    ARN_TRY(arn_arena_status(arena));
    lay_out_rows(&own, system);

    const size_t entries = system->start[vertices];
    system->column = ARN_NEW(arena, int, entries);
    system->blocks = arn_arena_allocate(arena, entries, block_bytes);
    system->residual = arn_arena_allocate(arena, vertices, row_bytes);
    ARN_TRY(arn_arena_status(arena));
    for (int vertex = 0; vertex < vertices; vertex++)
        if (arn_mesh_own_node(mesh, vertex) >= 0)
            copy_vertex(&own, vertex, system);
    arn_split_merge(backend->split, system->column, entries * sizeof(int));
    arn_split_merge(backend->split, system->blocks, entries * block_bytes);
    arn_split_merge(backend->split, system->residual, vertices * row_bytes);
    return arn_backend_status(backend);
}

static arn_status write_matrix(arn_context *context, const plain_system *system, const char *path)
{
    arn_matrix_arrays arrays = ARN_MATRIX_ARRAYS_INIT;
    arrays.format = ARN_FORMAT_BSR;
    arrays.order = system->block * system->vertices;
    arrays.block_size = system->block;
    arrays.start = system->start;
    arrays.column = system->column;
    arrays.value = system->blocks;
    arn_matrix *matrix;
    ARN_TRY(arn_matrix_create(context, &arrays, &matrix));
    const arn_status status = arn_matrix_write(context, matrix, path);
    arn_matrix_destroy(matrix);
    return status;
}

static arn_status save(arn_arena *arena, const char *parent, const arn_cells *cells, int time_step)
{
    const char *folder = arn_arena_print(arena, FOLDER, parent);
    const char *stem =
        arn_arena_print(arena, FOLDER "/" PREFIX "%0*d", parent, LEAST_DIGITS, time_step);
    ARN_TRY(arn_arena_status(arena));
    const char *matrix_path = arn_arena_print(arena, "%s" MATRIX_END, stem);
    const char *residual_path = arn_arena_print(arena, "%s" RESIDUAL_END, stem);
    plain_system system;
    ARN_TRY(copy_system(arena, cells, &system));
    if (arn_context_rank(arena->context) > 0)
        return ARN_OK;

    ARN_TRY(arn_make_folder(arena->context, folder));
    ARN_TRY(write_matrix(arena->context, &system, matrix_path));
    return arn_columns_write(arena->context, residual_path, system.block * system.vertices, 1,
                             system.residual);
}

arn_status arn_jacobians_save(const arn_case *files, const arn_cells *cells, int time_step)
{
    arn_context *context = files->arena->context;
    arn_arena arena = {.context = context};
    const arn_status status = save(&arena, files->folder, cells, time_step);
    arn_arena_release(&arena);
    if (status != ARN_BAD_INPUT)
        return status;

    /* A Jacobian that is not finite does not end a run: the step is tried again, shorter. */
    arn_log(context, ARN_LOG_WARNING, "the Jacobian of time step %d is not saved: %s", time_step,
            context->message);
    return ARN_OK;
}
