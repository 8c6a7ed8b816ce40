#include "reservoir/report/jacobians.h"

#include "arenite/matrix.h"
#include "io/folder.h"

#include <dirent.h>
#include <errno.h>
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
    DIR *listing = opendir(folder);
    if (!listing && (errno == ENOENT || errno == ENOTDIR))
        return ARN_OK;
    if (!listing)
        return ARN_FAIL(context, ARN_IO_ERROR, "%s: cannot list the older files: %s", folder,
                        strerror(errno));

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

static void copy_vertex(const arn_cells *cells, int vertex, plain_system *system)
{
    const arn_pattern *pattern = &cells->mesh.pattern;
    const int node = pattern->order.node_of_vertex[vertex];
    int next = system->start[vertex];
    copy_block(cells->jacobian.diagonal, node, vertex, next++, system);
    ROW_PLACES (place, pattern, node)
        copy_block(cells->jacobian.blocks, place,
                   pattern->order.vertex_of_node[pattern->host_columns[place]], next++, system);
    system->start[vertex + 1] = next;
    for (int a = 0; a < system->block; a++)
        system->residual[vertex * system->block + a] =
            cells->residual[(size_t)a * cells->mesh.nodes + node];
}

static arn_status copy_system(arn_arena *arena, const arn_cells *cells, plain_system *system)
{
    const arn_model *model = cells->mesh.model;
    const size_t most_blocks = AT(cells->mesh.pattern.slots, 0) + cells->mesh.nodes;
    system->block = cells->mesh.pattern.block;
    system->vertices = model->grid.active_count + model->well_count;
    system->start = ARN_NEW(arena, int, system->vertices + 1);
    system->column = ARN_NEW(arena, int, most_blocks);
    system->blocks = ARN_NEW(arena, double, most_blocks * system->block * system->block);
    system->residual = ARN_NEW(arena, double, system->block * system->vertices);
    ARN_TRY(arn_arena_status(arena));
    for (int vertex = 0; vertex < system->vertices; vertex++)
        copy_vertex(cells, vertex, system);
    return ARN_OK;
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
