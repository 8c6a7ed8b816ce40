/* Building the hierarchy, and refreshing its numbers. */
#include "linalg/multigrid/amg.h"

#include "linalg/multigrid/coarsen.h"

enum {
    SMALLEST_THREADED = 1000 /* vertices */
};

void arn_amg_init(arn_context *context, const arn_backend *backend, const arn_pattern *pattern,
                  bool precise, arn_amg *amg)
{
    *amg = (arn_amg){
        .arena = {.context = context}, .backend = backend, .pattern = pattern, .precise = precise};
}

void arn_amg_release(arn_amg *amg)
{
    arn_arena_release(&amg->arena);
    amg->level_count = 0;
    amg->work_length = 0;
    amg->coarsest.order = NULL;
}

/* ---- Numbers ---- */

typedef struct copy_task {
    const arn_amg_level *level;
    const double *diagonal, *entries;
} copy_task;

static void copy_slices_to_rows(const void *arguments, int begin, int end)
{
    const copy_task *task = arguments;
    const arn_csr *matrix = &task->level->matrix;
    for (int i = begin; i < end; i++) {
        matrix->value[matrix->start[i]] = task->diagonal[i];
        for (int k = matrix->start[i] + 1; k < matrix->start[i + 1]; k++)
            matrix->value[k] = task->entries[task->level->pattern.place[k]];
    }
}

static size_t level_bytes(const arn_amg_level *level)
{
    const size_t reals = AT(level->pattern.slots, 0) + level->pattern.order.nodes;
    return reals * arn_real_size(level->precise);
}

static void copy_rows_to_slices(const void *arguments, int begin, int end)
{
    const arn_amg_level *level = arguments;
    const arn_csr *matrix = &level->matrix;
    const long places = AT(level->pattern.slots, 0);
    for (int i = begin; i < end; i++) {
        const double diagonal = matrix->value[matrix->start[i]];
        arn_set_real(level->staged, level->precise, places + i, diagonal == 0 ? 0 : 1 / diagonal);
        for (int k = matrix->start[i] + 1; k < matrix->start[i + 1]; k++)
            arn_set_real(level->staged, level->precise, level->pattern.place[k], matrix->value[k]);
    }
}

/* Hands a level's matrix to its smoother. */
static void publish(const arn_amg_level *level)
{
    arn_team_run(level->backend.team, copy_rows_to_slices, level->matrix.rows, level);
    arn_backend_upload(&level->backend, level->entries, level->staged, level_bytes(level));
}

static const double *view_on_host(arn_arena *scratch, const arn_backend *backend,
                                  const double *array, size_t count)
{
    double *view = arn_backend_shadow(scratch, backend, (void *)array, count * sizeof(double));
    if (view)
        arn_backend_download(backend, view, array, count * sizeof(double));
    return view;
}

static arn_status load_finest(arn_amg *amg, const double *diagonal, const double *entries)
{
    const arn_amg_level *level = &amg->levels[0];
    arn_arena scratch = {.context = amg->arena.context};
    const copy_task task = {
        level, view_on_host(&scratch, amg->backend, diagonal, level->pattern.order.nodes),
        view_on_host(&scratch, amg->backend, entries, AT(level->pattern.slots, 0))};
    const arn_status status = arn_arena_status(&scratch);
    if (status == ARN_OK) {
        arn_team_run(level->backend.team, copy_slices_to_rows, level->matrix.rows, &task);
        publish(level);
    }
    arn_arena_release(&scratch);
    return status;
}

/* Ac = P' (A P) */
static void project(arn_amg *amg, arn_amg_level *fine)
{
    arn_amg_level *coarse = fine + 1;
    arn_team *team = fine->backend.team;
    arn_csr_multiply(team, &fine->matrix, &fine->interpolation.rows, amg->work,
                     &fine->half_product);
    arn_csr_multiply(team, &fine->restriction.rows, &fine->half_product, amg->work,
                     &coarse->matrix);
    publish(coarse);
}

/* ---- Structure ---- */

static arn_status slice_transfer(arn_amg *amg, arn_transfer *transfer)
{
    arn_arena *arena = &amg->arena;
    const arn_csr *rows = &transfer->rows;
    const int slices = rows->rows / ARN_SLICE;
    int *slot_start = ARN_NEW(arena, int, slices + 1);
    ARN_TRY(arn_arena_status(arena));
    for (int slice = 0; slice < slices; slice++) {
        int longest = 0;
        for (int i = slice * ARN_SLICE; i < (slice + 1) * ARN_SLICE; i++)
            if (rows->start[i + 1] - rows->start[i] > longest)
                longest = rows->start[i + 1] - rows->start[i];
        slot_start[slice + 1] = slot_start[slice] + longest;
    }

    const size_t places = AT(slot_start[slices], 0), size = arn_real_size(amg->precise);
    int *columns = ARN_NEW(arena, int, places);
    real *entries = arn_arena_allocate(arena, places, size);
    ARN_TRY(arn_arena_status(arena));
    for (int i = 0; i < rows->rows; i++)
        for (int k = rows->start[i]; k < rows->start[i + 1]; k++) {
            const long place = AT(slot_start[i / ARN_SLICE] + k - rows->start[i], i % ARN_SLICE);
            columns[place] = rows->column[k];
            arn_set_real(entries, amg->precise, place, rows->value[k]);
        }
    transfer->slot_start = ARN_MOVE(arena, amg->backend, slot_start, slices + 1);
    transfer->columns = ARN_MOVE(arena, amg->backend, columns, places);
    transfer->entries = arn_backend_move(arena, amg->backend, entries, places, size);
    return arn_arena_status(arena);
}

/* Appends the level whose pattern is already in place. */
static arn_status add_level(arn_amg *amg, int size)
{
    arn_arena *arena = &amg->arena;
    arn_amg_level *level = &amg->levels[amg->level_count++];
    const int nodes = level->pattern.order.nodes;
    level->size = size;
    level->backend = *amg->backend;
    if (size < SMALLEST_THREADED)
        level->backend.team = NULL;
    level->matrix = level->pattern.rows;
    level->matrix.value = ARN_NEW(arena, double, arn_csr_entries(&level->matrix));
    level->precise = amg->precise;
    level->entries = arn_backend_allocate(arena, amg->backend, level_bytes(level), 1);
    level->staged = arn_backend_shadow(arena, amg->backend, level->entries, level_bytes(level));
    ARN_TRY(arn_arena_status(arena));
    level->inverse_diagonal =
        arn_reals_from(level->entries, amg->precise, AT(level->pattern.slots, 0));
    amg->work_length +=
        (amg->level_count == 1 ? 1L : 3L) * nodes; /* r, and below the top b and x */
    return ARN_OK;
}

/* An interpolation, and how many of its columns lie before the hubs. */
typedef struct coarsening {
    arn_csr interpolation;
    int first_hub;
} coarsening;

static arn_status coarsen(const arn_amg *amg, arn_arena *scratch, const arn_csr *matrix,
                          int first_hub, coarsening *result)
{
    arn_splitting splitting;
    ARN_TRY(arn_amg_split(scratch, matrix, &splitting));
    result->first_hub = splitting.coarse_count;
    for (int i = first_hub; i < matrix->rows; i++)
        result->first_hub -= splitting.coarse_of[i] >= 0;
    return arn_amg_interpolate(scratch, amg->backend->team, matrix, &splitting,
                               &result->interpolation);
}

static arn_status form_product(arn_amg *amg, arn_arena *scratch, const arn_csr *a, const arn_csr *b,
                               bool with_diagonal, arn_csr *product)
{
    ARN_TRY(arn_csr_product_graph(scratch, a, b, with_diagonal, product));
    product->value = ARN_NEW(scratch, double, arn_csr_entries(product));
    ARN_TRY(arn_arena_status(scratch));
    arn_csr_multiply(amg->backend->team, a, b, amg->work, product);
    return ARN_OK;
}

/* One coarsening of a sparse stencil only halves the points and triples their neighbours, so that
 * level would cost more than the finest. Coarsen it too, and step over it with P = P1 P2. */
static arn_status coarsen_again(arn_amg *amg, arn_arena *scratch, const arn_csr *matrix,
                                coarsening *result)
{
    const coarsening first = *result;
    arn_csr restriction, half_product, middle;
    ARN_TRY(arn_csr_transpose(scratch, &first.interpolation, &restriction));
    ARN_TRY(form_product(amg, scratch, matrix, &first.interpolation, false, &half_product));
    ARN_TRY(form_product(amg, scratch, &restriction, &half_product, true, &middle));
    arn_csr_free(scratch, &restriction);
    arn_csr_free(scratch, &half_product);

    coarsening second;
    ARN_TRY(coarsen(amg, scratch, &middle, first.first_hub, &second));
    arn_csr_free(scratch, &middle);
    if (second.interpolation.columns == 0)
        return ARN_OK;
    ARN_TRY(form_product(amg, scratch, &first.interpolation, &second.interpolation, false,
                         &result->interpolation));
    arn_amg_truncate(&result->interpolation);
    result->first_hub = second.first_hub;
    return ARN_OK;
}

/* Copies a matrix whose columns are a level's vertices, and makes them its nodes. */
static arn_status copy_by_nodes(arn_arena *arena, const arn_csr *matrix, const arn_ordering *order,
                                arn_csr *copy)
{
    const int entries = arn_csr_entries(matrix);
    *copy = (arn_csr){.rows = matrix->rows, .columns = order->nodes};
    copy->start = arn_arena_copy(arena, matrix->start, matrix->rows + 1, sizeof(int));
    copy->column = ARN_NEW(arena, int, entries);
    copy->value = matrix->value ? arn_arena_copy(arena, matrix->value, entries, sizeof(double))
                                : ARN_NEW(arena, double, entries);
    ARN_TRY(arn_arena_status(arena));
    for (int k = 0; k < entries; k++)
        copy->column[k] = order->node_of_vertex[matrix->column[k]];
    return ARN_OK;
}

/* Adds a level below the last one, unless no point needs a coarse one. */
static arn_status extend(arn_amg *amg, arn_arena *scratch)
{
    arn_arena *arena = &amg->arena;
    arn_amg_level *fine = &amg->levels[amg->level_count - 1], *coarse = fine + 1;
    coarsening chosen;
    ARN_TRY(coarsen(amg, scratch, &fine->matrix, fine->pattern.order.first_hub, &chosen));
    if (chosen.interpolation.columns == 0)
        return ARN_OK;
    if (amg->level_count == 1 && chosen.interpolation.columns > ARN_COARSEST_SIZE)
        ARN_TRY(coarsen_again(amg, scratch, &fine->matrix, &chosen));

    const int size = chosen.interpolation.columns;
    arn_csr restriction, half_product, graph;
    ARN_TRY(arn_csr_transpose(scratch, &chosen.interpolation, &restriction));
    ARN_TRY(
        arn_csr_product_graph(scratch, &fine->matrix, &chosen.interpolation, false, &half_product));
    ARN_TRY(arn_csr_product_graph(scratch, &restriction, &half_product, true, &graph));
    ARN_TRY(arn_pattern_create(arena, amg->backend, &graph, size - chosen.first_hub,
                               size > ARN_COARSEST_SIZE ? ARN_ORDER_PACKED : ARN_ORDER_GIVEN,
                               &coarse->pattern));

    const arn_ordering *order = &coarse->pattern.order;
    ARN_TRY(copy_by_nodes(arena, &chosen.interpolation, order, &fine->interpolation.rows));
    ARN_TRY(copy_by_nodes(arena, &half_product, order, &fine->half_product));
    ARN_TRY(arn_csr_transpose(arena, &fine->interpolation.rows, &fine->restriction.rows));
    ARN_TRY(slice_transfer(amg, &fine->interpolation));
    ARN_TRY(slice_transfer(amg, &fine->restriction));
    amg->work = arn_arena_grow(
        arena, amg->work, (size_t)order->nodes * arn_team_size(amg->backend->team), sizeof(double));
    ARN_TRY(add_level(amg, size));
    project(amg, fine);
    return ARN_OK;
}

static arn_status rebuild(arn_amg *amg, const double *diagonal, const double *entries)
{
    arn_amg_release(amg);
    const arn_ordering *order = &amg->pattern->order;
    amg->work =
        ARN_NEW(&amg->arena, double, (size_t)order->nodes *arn_team_size(amg->backend->team));
    amg->levels[0].pattern = *amg->pattern;
    ARN_TRY(add_level(amg, order->vertices));
    ARN_TRY(load_finest(amg, diagonal, entries));

    for (int depth = 0; depth < amg->level_count && depth + 1 < ARN_AMG_MAX_LEVELS; depth++) {
        const arn_amg_level *level = &amg->levels[depth];
        if (level->size <= ARN_COARSEST_SIZE)
            return arn_coarsest_create(&amg->arena, amg->backend, &level->pattern.order,
                                       &amg->coarsest);
        arn_arena scratch = {.context = amg->arena.context};
        const arn_status status = extend(amg, &scratch);
        arn_arena_release(&scratch);
        ARN_TRY(status);
    }
    return arn_arena_status(&amg->arena);
}

arn_status arn_amg_setup(arn_amg *amg, const double *diagonal, const double *entries,
                         arn_amg_update update)
{
    if (!arn_amg_needs_matrix(amg, update))
        return ARN_OK;

    if (update == ARN_AMG_REBUILD || amg->level_count == 0) {
        const arn_status status = rebuild(amg, diagonal, entries);
        if (status != ARN_OK) {
            arn_amg_release(amg);
            return status;
        }
    } else {
        ARN_TRY(load_finest(amg, diagonal, entries));
        for (int depth = 0; depth + 1 < amg->level_count; depth++)
            project(amg, &amg->levels[depth]);
    }
    if (amg->coarsest.order)
        arn_coarsest_factor(&amg->coarsest, amg->backend,
                            &amg->levels[amg->level_count - 1].matrix);
    return ARN_OK;
}
