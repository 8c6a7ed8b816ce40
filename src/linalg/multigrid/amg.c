/* Building the hierarchy, and refreshing its numbers. The set-up holds a level's matrix by rows,
 * and only until it has made the next. The rows are vertices, but nodes if a sliced matrix was
 * given. */
#include "linalg/multigrid/amg.h"

#include "linalg/multigrid/coarsen.h"
#include "linalg/multigrid/galerkin.h"
#include "linalg/multigrid/ghosts.h"
#include "linalg/multigrid/refresh.h"

enum {
    SMALLEST_THREADED = 1000, /* vertices */
    SMALLEST_SHARE = 200      /* of a rank, on average; BoomerAMG takes a level with fewer */
};

/* Ranks coarsen apart, which leaves the points between them. BoomerAMG also takes over from a level
 * that has kept more than this share of its points. */
static const double SLOW_COARSENING = 0.7;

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
    amg->boomer = NULL;
}

/* The order whose vertices are a level's rows, or NULL if they are its nodes. */
static const arn_ordering *order_of_rows(const arn_amg *amg, const arn_amg_level *level)
{
    return level == amg->levels && amg->by_nodes ? NULL : &level->pattern.order;
}

static arn_backend backend_for(const arn_amg *amg, int vertices)
{
    arn_backend backend = *amg->backend;
    if (vertices < SMALLEST_THREADED)
        backend.team = NULL;
    return backend;
}

/* ---- Numbers ---- */

typedef struct sliced_task {
    const arn_pattern *pattern;
    const double *diagonal, *entries;
} sliced_task;

static int copy_sliced_row(const void *arguments, int share, int node, int *column, double *value)
{
    const sliced_task *task = arguments;
    int count = 1;
    (void)share;
    column[0] = node;
    value[0] = task->diagonal[node];
    ROW_PLACES (place, task->pattern, node) {
        column[count] = task->pattern->host_columns[place];
        value[count++] = task->entries[place];
    }
    return count;
}

static arn_status load_rows(arn_arena *scratch, const arn_amg *amg, const arn_pattern *pattern,
                            const arn_amg_matrix *sliced, arn_csr *matrix)
{
    const int nodes = pattern->order.nodes;
    const long places = AT(pattern->slots, 0);
    const sliced_task task = {
        pattern, arn_backend_view(scratch, amg->backend, sliced->diagonal, nodes * sizeof(double)),
        arn_backend_view(scratch, amg->backend, sliced->entries, places * sizeof(double))};
    ARN_TRY(arn_arena_status(scratch));
    const arn_csr_recipe recipe = {nodes, nodes,           nodes, places + nodes,
                                   true,  copy_sliced_row, &task, NULL};
    return arn_csr_make(scratch, backend_for(amg, nodes).team, &recipe, matrix);
}

typedef struct publish_task {
    const arn_pattern *pattern;
    const arn_ordering *order;
    const arn_csr *matrix;
    double scale;
    real *staged;
    bool precise;
} publish_task;

static void copy_rows_to_slices(const void *arguments, int begin, int end)
{
    const publish_task task = *(const publish_task *)arguments;
    const arn_csr a = *task.matrix;
    const long places = AT(task.pattern->slots, 0);
    for (int row = begin; row < end; row++) {
        const int node = task.order ? task.order->node_of_vertex[row] : row;
        double diagonal = 0;
        arn_row_walk walk = arn_walk_from(task.pattern, node);
        for (int k = a.start[row]; k < a.start[row + 1]; k++) {
            const int neighbour =
                task.order ? task.order->node_of_vertex[a.column[k]] : a.column[k];
            const double value = task.scale * a.value[k];
            if (neighbour == node)
                diagonal = value;
            else
                arn_set_real(task.staged, task.precise, arn_walk_to(&walk, neighbour), value);
        }
        arn_set_real(task.staged, task.precise, places + node, diagonal == 0 ? 0 : 1 / diagonal);
    }
}

static size_t level_bytes(const arn_amg *amg, const arn_amg_level *level)
{
    const size_t reals = AT(level->pattern.slots, 0) + level->pattern.order.nodes;
    return reals * arn_real_size(amg->precise);
}

/* Hands a level's matrix to its smoother. */
static arn_status publish(arn_arena *scratch, const arn_amg *amg, const arn_amg_level *level,
                          const arn_csr *matrix, double scale)
{
    const size_t bytes = level_bytes(amg, level);
    const publish_task task = {&level->pattern,
                               order_of_rows(amg, level),
                               matrix,
                               scale,
                               arn_backend_shadow(scratch, amg->backend, level->entries, bytes),
                               amg->precise};
    ARN_TRY(arn_arena_status(scratch));
    arn_team_run(level->backend.team, copy_rows_to_slices, matrix->rows, &task);
    arn_backend_upload(amg->backend, level->entries, task.staged, bytes);
    return ARN_OK;
}

static arn_status solve_last_for(arn_amg *amg, const arn_csr *matrix, double scale, bool by_nodes)
{
    if (amg->coarsest.order)
        arn_coarsest_factor(&amg->coarsest, amg->backend, matrix, scale, by_nodes);
    return amg->boomer ? arn_boomer_setup(amg->boomer, matrix, scale, by_nodes) : ARN_OK;
}

static bool has_last_solver(const arn_amg *amg)
{
    return amg->coarsest.order || amg->boomer;
}

/* Only the last level comes to the host. */
static arn_status refresh_on_device(arn_amg *amg, arn_arena *scratch, arn_amg_matrix matrix)
{
    ARN_TRY(arn_amg_refresh(scratch, amg, &matrix));
    if (!has_last_solver(amg))
        return ARN_OK;
    arn_csr rows;
    ARN_TRY(load_rows(scratch, amg, &amg->levels[amg->level_count - 1].pattern, &matrix, &rows));
    return solve_last_for(amg, &rows, 1, true);
}

/* ---- Structure ---- */

/* What a level hands on to the next. */
typedef struct descent {
    int first_hub;     /* a row */
    double own_points; /* of all ranks */
    arn_coarse_ghosts ghosts;
} descent;

static double sum_over_ranks(const arn_amg *amg, double value)
{
    arn_split_sum(amg->backend->split, &value, 1, 0);
    return value;
}

static arn_status add_level(arn_amg *amg, const arn_pattern *pattern, descent *down)
{
    arn_amg_level *level = &amg->levels[amg->level_count++];
    *level = (arn_amg_level){backend_for(amg, pattern->order.vertices), .pattern = *pattern};
    level->entries = arn_backend_allocate(&amg->arena, amg->backend, level_bytes(amg, level), 1);
    ARN_TRY(arn_arena_status(&amg->arena));
    level->inverse_diagonal = arn_reals_from(level->entries, amg->precise, AT(pattern->slots, 0));

    /* r, and below the top b and x */
    amg->work_length += (amg->level_count == 1 ? 1L : 3L) * pattern->order.nodes;
    if (!pattern->halo)
        return pattern->order.vertices > ARN_COARSEST_SIZE
                   ? ARN_OK
                   : arn_coarsest_create(&amg->arena, amg->backend, &level->pattern.order,
                                         &amg->coarsest);

    const double before = down->own_points;
    down->own_points = sum_over_ranks(amg, arn_own_vertices(&pattern->order));
    ARN_TRY(arn_backend_status(amg->backend));
    if (down->own_points > SMALLEST_SHARE * arn_split_size(amg->backend->split) &&
        (amg->level_count == 1 || down->own_points < SLOW_COARSENING * before))
        return ARN_OK;
    return arn_boomer_create(&amg->arena, amg->backend, &level->pattern, amg->is_transposable,
                             &amg->boomer);
}

/* Sets the last level's transfers by rows, unless no point needs a coarse one. */
static arn_status coarsen(arn_amg *amg, arn_arena *scratch, const arn_csr *matrix, descent *down)
{
    arn_amg_level *level = &amg->levels[amg->level_count - 1];
    const arn_ordering *order = &level->pattern.order;
    const bool by_nodes = !order_of_rows(amg, level);
    arn_team *team = level->backend.team;
    arn_csr strong, *interpolation = &level->interpolation.rows;
    arn_splitting splitting;
    ARN_TRY(arn_amg_find_strong(scratch, team, matrix,
                                by_nodes ? order->first_ghost : arn_own_vertices(order), &strong));

    /* A plain choice on a sparse stencil only halves the points and triples their neighbours. */
    const bool is_aggressive = level == amg->levels;
    ARN_TRY(arn_amg_split(scratch, team, &strong, is_aggressive, &splitting));
    if (sum_over_ranks(amg, splitting.coarse_count) == 0)
        return ARN_OK;

    const int first = down->first_hub;
    down->first_hub = splitting.coarse_count;
    for (int i = first; i < matrix->rows; i++)
        down->first_hub -= splitting.coarse_of[i] >= 0;
    ARN_TRY(arn_amg_interpolate(&amg->arena, team, &strong, &splitting, interpolation));
    arn_arena_release(scratch);
    if (level->pattern.halo)
        ARN_TRY(arn_interpolate_ghosts(&amg->arena, &level->pattern, by_nodes, interpolation,
                                       &down->ghosts));
    return arn_csr_transpose(&amg->arena, interpolation, &level->restriction.rows);
}

/* Adds the level for the matrix that the last one's transfers have made. */
static arn_status extend(arn_amg *amg, const arn_csr *matrix, descent *down)
{
    arn_amg_level *fine = &amg->levels[amg->level_count - 1];
    const arn_backend backend = backend_for(amg, matrix->rows);
    const bool is_swept = amg->pattern->order.kind != ARN_ORDER_COLOURS &&
                          (matrix->rows > ARN_COARSEST_SIZE || fine->pattern.halo);
    const int own = matrix->rows - down->ghosts.count;
    const arn_ordering_plan plan = {is_swept ? ARN_ORDER_PACKED : ARN_ORDER_GIVEN,
                                    own - down->first_hub, down->ghosts.count};
    arn_pattern pattern;
    ARN_TRY(arn_pattern_create(&amg->arena, &backend, matrix, plan, &pattern));
    if (fine->pattern.halo)
        ARN_TRY(arn_pattern_add_halo(&amg->arena, &backend, down->ghosts.routes, down->ghosts.sent,
                                     &pattern));
    ARN_TRY(add_level(amg, &pattern, down));
    ARN_TRY(arn_transfer_slice(&amg->arena, &fine->backend, amg->precise, order_of_rows(amg, fine),
                               &pattern.order, &fine->interpolation));
    return arn_transfer_slice(&amg->arena, &fine->backend, amg->precise, &pattern.order,
                              order_of_rows(amg, fine), &fine->restriction);
}

/* ---- Both ---- */

/* A level's matrix lives in one of the first two arenas, and the third is for coarsening. */
static arn_status descend(arn_amg *amg, arn_arena arenas[3], const arn_amg_matrix *given)
{
    const bool builds = amg->level_count == 0;
    const arn_ordering *order = &amg->pattern->order;
    amg->by_nodes = !given->rows;
    descent down = {.first_hub =
                        amg->by_nodes ? order->first_hub : arn_own_vertices(order) - order->hubs};
    if (builds)
        ARN_TRY(add_level(amg, amg->pattern, &down));
    arn_csr matrix = given->rows ? *given->rows : (arn_csr){0};
    if (amg->by_nodes)
        ARN_TRY(load_rows(&arenas[0], amg, amg->pattern, given, &matrix));

    const double scale = given->rows ? given->scale : 1;
    for (int depth = 0;; depth++) {
        arn_amg_level *level = &amg->levels[depth];
        ARN_TRY(publish(&arenas[depth % 2], amg, level, &matrix, scale));
        if (depth == amg->level_count - 1 && has_last_solver(amg))
            return solve_last_for(amg, &matrix, scale, !order_of_rows(amg, level));
        if (builds && depth + 1 < ARN_AMG_MAX_LEVELS)
            ARN_TRY(coarsen(amg, &arenas[2], &matrix, &down));
        if (!level->restriction.rows.start)
            return ARN_OK;

        arn_csr coarse;
        const long likely = builds ? arn_csr_entries(&matrix) : level->coarse_entries;
        ARN_TRY(arn_galerkin_product(&arenas[(depth + 1) % 2], level->backend.team,
                                     &level->restriction.rows, &matrix, &level->interpolation.rows,
                                     likely + likely / 2, &coarse));
        arn_arena_release(&arenas[depth % 2]);
        matrix = coarse;
        level->coarse_entries = arn_csr_entries(&matrix);
        if (builds)
            ARN_TRY(extend(amg, &matrix, &down));
    }
}

arn_status arn_amg_setup(arn_amg *amg, const arn_amg_matrix *matrix, arn_amg_update update)
{
    if (!arn_amg_needs_matrix(amg, update))
        return ARN_OK;
    if (update == ARN_AMG_REBUILD)
        arn_amg_release(amg);

    const arn_arena empty = {.context = amg->arena.context};
    arn_arena arenas[3] = {empty, empty, empty};
    const bool stays_on_device = amg->backend->device && amg->level_count > 0 && !matrix->rows;
    const arn_status status =
        stays_on_device ? refresh_on_device(amg, arenas, *matrix) : descend(amg, arenas, matrix);
    for (int k = 0; k < ARN_COUNT_OF(arenas); k++)
        arn_arena_release(&arenas[k]);
    if (status != ARN_OK)
        arn_amg_release(amg);
    return status;
}

void arn_amg_freeze(arn_amg *amg)
{
    for (int depth = 0; depth < amg->level_count; depth++) {
        arn_csr_free(&amg->arena, &amg->levels[depth].interpolation.rows);
        arn_csr_free(&amg->arena, &amg->levels[depth].restriction.rows);
    }
}
