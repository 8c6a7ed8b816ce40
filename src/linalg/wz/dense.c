/* Dense WZ: one inward front, factored in blocks by all the threads. */
#include "linalg/wz/front.h"

#include <stdatomic.h>
#include <string.h>

enum {
    BLOCK = 16, /* pivot tiles that update the rest together */
    CHUNK = 24  /* tiles across, whose part of those pivots' rows stays in a core's cache */
};

typedef struct dense_factors {
    arn_front front;
    double *work;
} dense_factors;

/* Pieces of work differ in size, so the threads take them as they fall free. */
typedef struct stage {
    const arn_front_routines *routines;
    const arn_front *front;
    arn_span pivots;
    void (*do_piece)(const struct stage *work, arn_triangle triangle, arn_span across);
    int chunks;
    atomic_int *next;
} stage;

static long least(long a, long b)
{
    return a < b ? a : b;
}

/* The part of `across` that row t of a triangle has. */
static arn_strip strip_of(arn_triangle triangle, long t, arn_span across)
{
    const long first = t + (triangle == ARN_LOWER);
    return (arn_strip){triangle, (int)t, {across.begin > first ? across.begin : first, across.end}};
}

static void finish_row(const stage *work, arn_strip strip)
{
    work->routines->update(work->front, strip, (arn_span){work->pivots.begin, strip.t});
    work->routines->finish(work->front, strip);
}

static void finish_pivot_rows(const stage *work, arn_triangle triangle, arn_span across)
{
    for (long t = work->pivots.begin; t < work->pivots.end; t++)
        finish_row(work, strip_of(triangle, t, across));
}

static void update_rest(const stage *work, arn_triangle triangle, arn_span across)
{
    for (long t = work->pivots.end; t < across.end; t++)
        work->routines->update(work->front, strip_of(triangle, t, across), work->pivots);
}

/* The longest come first. */
static void take_pieces(const void *task, int item, int share)
{
    (void)item, (void)share;
    const stage *work = task;
    for (int piece = (*work->next)++; piece < 2 * work->chunks; piece = (*work->next)++) {
        const long end = work->front->tiles - (long)(piece / 2) * CHUNK;
        const arn_span across = {end - least(CHUNK, end - work->pivots.end), end};
        work->do_piece(work, piece % 2, across);
    }
}

static void run_stage(const arn_backend *backend, stage work)
{
    atomic_int next = 0;
    work.next = &next;
    work.chunks = (int)((work.front->tiles - work.pivots.end + CHUNK - 1) / CHUNK);
    arn_for_items(backend, (arn_span){0, least(arn_team_size(backend->team), 2L * work.chunks)},
                  take_pieces, &work);
}

static void load_tile_row(const void *task, int t, int share)
{
    const stage *work = task;
    const arn_front *front = work->front;
    work->routines->load(front, t, front->buffer + share * arn_front_buffer_size(front));
}

static arn_status factor(arn_wz *wz)
{
    const arn_wz_arrays *arrays = &wz->matrix.arrays;
    const int n = arrays->order;
    dense_factors *factors = wz->factors = ARN_NEW(&wz->arena, dense_factors, 1);
    ARN_TRY(arn_arena_status(&wz->arena));
    arn_front *front = &factors->front;
    *front = (arn_front){{arrays->values, n, n - 1}, ARN_INWARD, .count = n};
    if (arrays->method == ARN_WZ_BANDED) /* too short for two partitions */
        front->band = arn_band_of(arrays->values, arrays->semibandwidth);
    ARN_TRY(arn_front_create(wz, false, wz->options.threads, front));
    wz->options.partitions = 1;

    stage work = {arn_front_routines_for(&wz->backend), .front = front};
    arn_for_items(&wz->backend, (arn_span){0, front->tiles}, load_tile_row, &work);
    for (long first = 0; first < front->tiles; first += BLOCK) {
        ARN_TRY(arn_wz_check_for_stop(wz));
        work.pivots = (arn_span){first, least(first + BLOCK, front->tiles)};
        for (long t = first; t < work.pivots.end; t++) {
            finish_row(&work, strip_of(ARN_UPPER, t, work.pivots));
            finish_row(&work, strip_of(ARN_LOWER, t, work.pivots));
        }
        work.do_piece = finish_pivot_rows;
        run_stage(&wz->backend, work);
        work.do_piece = update_rest;
        run_stage(&wz->backend, work);
    }
    return ARN_OK;
}

typedef struct solve_task {
    const arn_wz *wz;
    int columns, groups;
    const double *b;
    double *x;
} solve_task;

static void solve_group(const void *arguments, int group, int share)
{
    (void)share;
    const solve_task *task = arguments;
    const dense_factors *factors = task->wz->factors;
    const arn_front *front = &factors->front;
    const arn_span own = arn_span_part((arn_span){0, task->columns}, group, task->groups);
    arn_front_solve(&task->wz->backend, front, (int)(own.end - own.begin),
                    task->b + own.begin * front->count, task->x + own.begin * front->count,
                    factors->work + own.begin * arn_front_length(front));
}

static arn_status solve(arn_wz *wz, int columns, const double *b, double *x, arn_wz_result *results)
{
    (void)results;
    dense_factors *factors = wz->factors;
    ARN_TRY(arn_wz_reserve(wz, &factors->work, columns * arn_front_length(&factors->front)));
    const solve_task task = {wz, columns, (int)least(columns, wz->options.threads), b, x};
    arn_for_items(&wz->backend, (arn_span){0, task.groups}, solve_group, &task);
    return ARN_OK;
}

const arn_wz_algorithm arn_wz_dense = {factor, solve};

/* ---- W and Z ---- */

/* Entries of the factors, by rows of the matrix. */
static double lower_entry(const arn_front *front, int i, int j)
{
    const int p = arn_front_position(front, i), q = arn_front_position(front, j);
    return q > p ? 0 : q == p ? 1 / arn_front_entry(front, p, p) : arn_front_entry(front, p, q);
}

static double upper_entry(const arn_front *front, int i, int j)
{
    const int p = arn_front_position(front, i), q = arn_front_position(front, j);
    return q < p ? 0 : q == p ? 1 : arn_front_entry(front, p, q);
}

/* With K the ring of k and its mirror image m: W(:, K) = L(:, K) L(K, K)^-1. */
static void fill_w(const arn_front *front, int k, int m, double *w)
{
    const size_t n = front->count;
    for (int i = k + 1; i < m; i++) {
        const double second = lower_entry(front, i, m) / lower_entry(front, m, m);
        w[i * n + m] = second;
        w[i * n + k] = (lower_entry(front, i, k) - second * lower_entry(front, m, k)) /
                       lower_entry(front, k, k);
    }
    w[k * n + k] = w[m * n + m] = 1;
}

/* Z(K, :) = L(K, K) U(K, :) */
static void fill_z(const arn_front *front, int k, int m, double *z)
{
    const size_t n = front->count;
    for (int j = k; j <= m; j++) {
        z[k * n + j] = lower_entry(front, k, k) * upper_entry(front, k, j);
        if (m > k)
            z[m * n + j] = lower_entry(front, m, k) * upper_entry(front, k, j) +
                           lower_entry(front, m, m) * upper_entry(front, m, j);
    }
}

arn_status arn_wz_dense_factors(const arn_wz *factors, double *w, double *z)
{
    const arn_wz_method method = factors->matrix.arrays.method;
    if (method != ARN_WZ_DENSE)
        return ARN_FAIL(factors->arena.context, ARN_BAD_INPUT,
                        "%s has no dense factors; expected those of wz",
                        arn_wz_method_name(method));
    const arn_front *front = &((const dense_factors *)factors->factors)->front;
    const size_t n = front->count;
    if (w)
        memset(w, 0, n * n * sizeof *w);
    if (z)
        memset(z, 0, n * n * sizeof *z);
    for (int k = 0, m = front->count - 1; k <= m; k++, m--) {
        if (w)
            fill_w(front, k, m, w);
        if (z)
            fill_z(front, k, m, z);
    }
    return ARN_OK;
}
