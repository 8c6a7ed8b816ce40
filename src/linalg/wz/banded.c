#include "linalg/wz/banded.h"

enum {
    END_WEIGHT = 4 /* an end partition's rows, for each of one between */
};

typedef struct job {
    const arn_wz *wz;
    const arn_banded_factors *factors;
    const arn_front_routines *routines;
    int columns;
    const double *b;
    double *x;
    bool eliminates;
} job;

/* A diagonal matrix keeps a row too, so that there is always a reduced system. */
static int kept_rows(const arn_wz *wz)
{
    return wz->matrix.arrays.semibandwidth > 0 ? wz->matrix.arrays.semibandwidth : 1;
}

static int first_row(const arn_wz *wz, int p)
{
    const long r = wz->options.partitions, shares = r - 2 + 2L * END_WEIGHT;
    const long before = p == 0 ? 0 : p == r ? shares : END_WEIGHT + p - 1;
    return (int)(wz->matrix.rows * before / shares);
}

static int choose_partitions(const arn_wz *wz)
{
    const long wanted = wz->options.partitions > 0
                            ? wz->options.partitions
                            : (long)wz->options.threads * arn_split_size(wz->backend.split);
    const long most = wz->matrix.rows / (2 * kept_rows(wz)) + 2 - 2 * END_WEIGHT;
    const long count = wanted < most ? wanted : most;
    return count > 2 ? (int)count : 2;
}

/* The place in the reduced system of a row that partition p keeps. */
static int reduced_index(const job *work, int p, int row)
{
    const int w = kept_rows(work->wz), within = row - work->factors->fronts[p].first;
    if (p > 0 && within < w)
        return 2 * w * p - w + within;
    return 2 * w * p + w - (work->factors->fronts[p].count - within);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#define KEPT_POSITIONS(position, front)                  \
    for (int position = (front)->pivot_tiles * ARN_TILE; \
         (position) < (front)->pivot_tiles * ARN_TILE + (front)->kept; (position)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The Schur complement, and the matrix's own entries across the boundaries. */
static void write_reduced_rows(const job *work, int p)
{
    const arn_front *front = &work->factors->fronts[p];
    const int w = front->band.semibandwidth, end = front->first + front->count;
    const long reduced_w = work->factors->reduced.band.semibandwidth;
    KEPT_POSITIONS (position, front) {
        const int i = arn_front_row(front, position), own = reduced_index(work, p, i);
        double *row = work->factors->reduced_band + (2 * own + 1) * reduced_w;
        KEPT_POSITIONS (other, front)
            row[reduced_index(work, p, arn_front_row(front, other))] =
                arn_front_entry(front, position, other);
        for (int j = i > w ? i - w : 0; j <= i + w && j < work->wz->matrix.rows; j++)
            if (j < front->first || j >= end)
                row[own + j - i] = front->band.values[i * front->band.pitch + j];
    }
}

static void move_kept(const job *work, int p, bool to_reduced)
{
    const arn_front *front = &work->factors->fronts[p];
    for (size_t column = 0; column < (size_t)work->columns; column++) {
        double *y = work->factors->work[p] + column * arn_front_length(front);
        double *reduced = work->factors->reduced_sides + column * work->factors->reduced.count;
        KEPT_POSITIONS (position, front) {
            double *entry = reduced + reduced_index(work, p, arn_front_row(front, position));
            *(to_reduced ? entry : y + position) = to_reduced ? y[position] : *entry;
        }
    }
}

static void reduce_partition(const void *task, int p, int share)
{
    (void)share;
    const job *work = task;
    arn_front *front = &work->factors->fronts[p];
    double *y = work->factors->work[p];
    arn_front_gather(front, work->columns, work->wz->matrix.rows, work->b, y);
    if (work->wz->is_for_one_solve)
        arn_front_slide(work->routines, front, work->columns, y,
                        y + work->columns * arn_front_length(front));
    else if (work->eliminates)
        work->routines->eliminate(front, (arn_span){0, front->tiles}, 0, NULL);
    else
        work->routines->forward(front, work->columns, y);
    if (work->eliminates)
        write_reduced_rows(work, p);
    move_kept(work, p, true);
}

static void recover_partition(const void *task, int p, int share)
{
    (void)share;
    const job *work = task;
    const arn_front *front = &work->factors->fronts[p];
    move_kept(work, p, false);
    work->routines->backward(front, front->pivot_tiles, work->columns, work->factors->work[p]);
    arn_front_scatter(front, work->columns, work->wz->matrix.rows, work->factors->work[p], work->x);
}

static size_t band_size(const arn_front *front)
{
    return (size_t)front->count * (2 * front->band.semibandwidth + 1);
}

/* Every rank factors the whole reduced system. */
static void reduce(const job *work)
{
    const arn_backend *backend = &work->wz->backend;
    const arn_banded_factors *factors = work->factors;
    arn_for_items(backend, arn_own_span(backend, work->wz->options.partitions), reduce_partition,
                  work);
    if (!work->eliminates)
        return;
    arn_merge(backend, factors->reduced_band, band_size(&factors->reduced));
    work->routines->eliminate(&factors->reduced, (arn_span){0, factors->reduced.tiles}, 0, NULL);
}

static arn_status lay_out(arn_wz *wz, arn_banded_factors *factors)
{
    const arn_wz_arrays *arrays = &wz->matrix.arrays;
    const int r = wz->options.partitions, w = kept_rows(wz);
    factors->fronts = ARN_NEW(&wz->arena, arn_front, r);
    factors->work = ARN_NEW(&wz->arena, double *, r);
    factors->reduced =
        (arn_front){{.semibandwidth = 2 * w - 1}, ARN_DOWNWARD, .count = 2 * w * (r - 1)};
    factors->reduced_band = ARN_NEW(&wz->arena, double, band_size(&factors->reduced));
    ARN_TRY(arn_arena_status(&wz->arena));
    factors->reduced.band = arn_band_of(factors->reduced_band, 2 * w - 1);
    ARN_TRY(arn_front_create(wz, false, 1, &factors->reduced));

    const arn_span own = arn_own_span(&wz->backend, r);
    for (int p = (int)own.begin; p < own.end; p++) {
        const arn_front_order order = p == 0 ? ARN_DOWNWARD : p == r - 1 ? ARN_UPWARD : ARN_OUTWARD;
        factors->fronts[p] = (arn_front){arn_band_of(arrays->values, arrays->semibandwidth), order,
                                         first_row(wz, p), first_row(wz, p + 1) - first_row(wz, p),
                                         .kept = order == ARN_OUTWARD ? 2 * w : w};
        ARN_TRY(arn_front_create(wz, wz->is_for_one_solve, 1, &factors->fronts[p]));
    }
    return ARN_OK;
}

/* For one solve, the elimination waits for the right-hand sides. */
static arn_status factor(arn_wz *wz)
{
    if (wz->matrix.rows < 2 * kept_rows(wz)) {
        wz->algorithm = &arn_wz_dense;
        return arn_wz_dense.factor(wz);
    }
    wz->options.partitions = choose_partitions(wz);
    arn_banded_factors *factors = wz->factors = ARN_NEW(&wz->arena, arn_banded_factors, 1);
    ARN_TRY(arn_arena_status(&wz->arena));
    ARN_TRY(lay_out(wz, factors));
    if (!wz->is_for_one_solve)
        reduce(&(job){wz, factors, arn_front_routines_for(&wz->backend), .eliminates = true});
    return ARN_OK;
}

static arn_status solve_panel(arn_wz *wz, int columns, const double *b, double *x)
{
    const arn_backend *backend = &wz->backend;
    arn_banded_factors *factors = wz->factors;
    const arn_span own = arn_own_span(backend, wz->options.partitions);
    const size_t reduced_size = (size_t)columns * factors->reduced.count;
    const int vectors = wz->is_for_one_solve ? 2 * columns + 1 : columns;
    for (long p = own.begin; p < own.end; p++)
        ARN_TRY(
            arn_wz_reserve(wz, &factors->work[p], vectors * arn_front_length(factors->fronts + p)));
    ARN_TRY(arn_wz_reserve(wz, &factors->reduced_sides, reduced_size));
    ARN_TRY(
        arn_wz_reserve(wz, &factors->reduced_work, columns * arn_front_length(&factors->reduced)));

    const job work = {
        wz, factors, arn_front_routines_for(backend), columns, b, x, wz->is_for_one_solve};
    arn_clear_for_merge(backend, factors->reduced_sides, reduced_size);
    reduce(&work);
    arn_merge(backend, factors->reduced_sides, reduced_size);
    arn_front_solve(backend, &factors->reduced, columns, factors->reduced_sides,
                    factors->reduced_sides, factors->reduced_work);

    arn_clear_for_merge(backend, x, (size_t)columns * wz->matrix.rows);
    arn_for_items(backend, own, recover_partition, &work);
    arn_merge(backend, x, (size_t)columns * wz->matrix.rows);
    return ARN_OK;
}

static arn_status solve(arn_wz *wz, int columns, const double *b, double *x, arn_wz_result *results)
{
    (void)results;
    const size_t n = wz->matrix.rows;
    for (int first = 0; first < columns; first += ARN_PANEL)
        ARN_TRY(solve_panel(wz, columns - first < ARN_PANEL ? columns - first : ARN_PANEL,
                            b + first * n, x + first * n));
    return ARN_OK;
}

const arn_wz_algorithm arn_wz_banded = {factor, solve};
