#include "backend/simd.h"

#include "linalg/wz/front.h"

enum {
    PARTS = ARN_TILE / DOUBLES, /* registers in a row of a tile */
    WIDEST = 3 /* registers across, whose sums over DOUBLES rows fit the processor */
};

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#define FOR_TILE(k) UNROLLED for (int k = 0; (k) < ARN_TILE; (k)++)
#define FOR_PARTS(part) UNROLLED for (int part = 0; (part) < PARTS; (part)++)
#define FOR_LANES(k) UNROLLED for (int k = 0; (k) < DOUBLES; (k)++)
#define FOR_SUMS(row, k) \
    FOR_LANES (row)      \
    UNROLLED for (int k = 0; (k) < count; (k)++)
/* NOLINTEND(bugprone-macro-parentheses) */
#define ROLLED _Pragma("GCC unroll 1")
#define IN_TILE(row, part) ((row)*ARN_TILE + (part)*DOUBLES)
#define IN_TILES(row, part) ((part) / PARTS * ARN_TILE_SIZE + IN_TILE(row, (part) % PARTS))

/* A narrow band goes through memory in short runs, also backwards, which the processor does not see
 * coming. */
enum {
    NARROW_REACH = 2,
    TILES_AHEAD = 6,
    WIDEST_FETCHED = 12 /* tiles */
};

INLINE void fetch(const double *from, long count)
{
    for (long k = 0; k < count; k += ARN_TILE)
        __builtin_prefetch(from + k);
}

INLINE void fetch_upper_tiles(const arn_front *front, int t)
{
    if (t >= 0 && t < front->tiles && front->reach < WIDEST_FETCHED)
        fetch(arn_front_tile(front, ARN_UPPER, t, t), (front->reach + 1L) * ARN_TILE_SIZE);
}

/* ---- Loading ---- */

#define BACKWARDS(lane) (DOUBLES - 1 - (lane))

/* to[k step] = from[k] */
INLINE void spread(long count, const double *from, long step, double *to)
{
    if (count < DOUBLES || (step != 1 && step != -1)) {
        for (long k = 0; k < count; k++)
            to[k * step] = from[k];
        return;
    }
    for (long next = 0; next < count; next += DOUBLES) {
        const long k = lesser(next, count - DOUBLES);
        const vdouble part = load(from + k);
        if (step == 1)
            store(to + k, part);
        else
            store(to - k - (DOUBLES - 1), SHUFFLED(part, part, BACKWARDS));
    }
}

/* `row` is zero, and starts at the position `origin`. */
INLINE void load_row(const arn_front *front, int position, int origin, double *row)
{
    const int i = arn_front_row(front, position);
    if (i < 0) {
        row[position - origin] = 1;
        return;
    }
    const double *entries = front->band.values + i * front->band.pitch;
    const long w = front->band.semibandwidth;
    const int later = arn_front_row(front, position + TILES_AHEAD * ARN_TILE);
    if (later >= 0 && front->reach < WIDEST_FETCHED)
        fetch(front->band.values + later * (front->band.pitch + 1) - w, 2 * w + 1);
    const long begin = greater(i - w, front->first);
    const long end = lesser(i + w + 1, front->first + front->count);
#define SPREAD(from, to, step)                    \
    spread((to) - (from), entries + (from), step, \
           row + arn_front_position(front, (int)(from)) - origin)

    if (front->order == ARN_DOWNWARD) {
        SPREAD(begin, end, 1);
    } else if (front->order == ARN_UPWARD) {
        SPREAD(begin, end, -1);
    } else {
        const long middle = front->first + (front->count + 1) / 2;
        const long step = front->order == ARN_INWARD ? 2 : -2;
        if (begin < middle)
            SPREAD(begin, lesser(end, middle), step);
        if (end > middle)
            SPREAD(greater(begin, middle), end, -step);
    }
}

static void load_tiles(const arn_front *front, int t, double *buffer)
{
    const int begin = (int)greater(t - front->reach, 0), end = arn_front_edge(front, t);
    const long pitch = (long)(end - begin) * ARN_TILE;
    fetch_upper_tiles(front, t + TILES_AHEAD);
    memset(buffer, 0, pitch * ARN_TILE * sizeof *buffer);
    for (int row = 0; row < ARN_TILE; row++)
        load_row(front, t * ARN_TILE + row, begin * ARN_TILE, buffer + row * pitch);

    for (int s = begin; s < t; s++, buffer += ARN_TILE) {
        double *tile = arn_front_tile(front, ARN_LOWER, s, t);
        FOR_PARTS (down)
            FOR_PARTS (across)
                copy_transposed(buffer + (down * pitch + across) * DOUBLES, pitch,
                                tile + IN_TILE(across * DOUBLES, down), ARN_TILE);
    }
    for (int s = t; s < end; s++, buffer += ARN_TILE) {
        double *tile = arn_front_tile(front, ARN_UPPER, t, s);
        FOR_TILE (row)
            FOR_PARTS (part)
                store(tile + IN_TILE(row, part), load(buffer + row * pitch + part * DOUBLES));
    }
}

/* ---- Factoring ---- */

/* C(t, s) -= the sum over q of X(q, t)' Y(q, s), for `count` registers across, from the `first` on.
 * They may run on into later tiles. C and Y are of the triangle, and X of the other. Nearly all the
 * arithmetic is here. */
INLINE void subtract_products(const arn_front *front, arn_triangle triangle, long t, long s,
                              const int first, const int count, arn_span pivots)
{
    double *c = arn_front_tile(front, triangle, t, s);
    for (int top = 0; top < ARN_TILE; top += DOUBLES) {
        vdouble sums[DOUBLES][WIDEST + PARTS];
        FOR_SUMS (row, k) {
            __builtin_prefetch(c + IN_TILES(top + row, first + k), 1);
            sums[row][k] = splat(0);
        }
        for (long q = pivots.begin; q < pivots.end; q++) {
            const double *x = arn_front_tile(front, !triangle, q, t) + top;
            const double *y = arn_front_tile(front, triangle, q, s);
#define ADD_PRODUCTS(pivot) \
    FOR_SUMS (row, k)       \
    sums[row][k] += x[(pivot)*ARN_TILE + row] * load(y + IN_TILES(pivot, first + k))

            /* With only 16 registers, unrolling would push the widest sums out of them. */
            if (DOUBLES < ARN_TILE && count == WIDEST)
                ROLLED for (int pivot = 0; pivot < ARN_TILE; pivot++) ADD_PRODUCTS(pivot);
            else
                FOR_TILE (pivot)
                    ADD_PRODUCTS(pivot);
        }
        FOR_SUMS (row, k) {
            double *own = c + IN_TILES(top + row, first + k);
            store(own, load(own) - sums[row][k]);
        }
    }
}

static void subtract_from_one(const arn_front *front, arn_triangle triangle, long t, long s,
                              arn_span pivots)
{
    if (pivots.begin < pivots.end)
        subtract_products(front, triangle, t, s, 0, PARTS, pivots);
}

/* The band gives each tile one pivot tile fewer than the one before it. */
static void update(const arn_front *front, arn_strip strip, arn_span pivots)
{
    long s = strip.across.begin;
    for (; s + WIDEST <= strip.across.end; s += WIDEST) {
        const long shared = greater(pivots.begin, s + WIDEST - 1 - front->reach);
        if (shared >= pivots.end)
            break;
        for (int k = 0; k < WIDEST - 1; k++)
            subtract_from_one(front, strip.triangle, strip.t, s + k,
                              (arn_span){greater(pivots.begin, s + k - front->reach), shared});
        FOR_PARTS (part)
            subtract_products(front, strip.triangle, strip.t, s, part * WIDEST, WIDEST,
                              (arn_span){shared, pivots.end});
    }
    for (; s < strip.across.end; s++)
        subtract_from_one(front, strip.triangle, strip.t, s,
                          (arn_span){greater(pivots.begin, s - front->reach), pivots.end});
}

INLINE void factor_diagonal(double *tile)
{
    vdouble rows[ARN_TILE][PARTS];
    FOR_TILE (row)
        FOR_PARTS (part)
            rows[row][part] = load(tile + IN_TILE(row, part));
    FOR_TILE (k) {
        const double inverse = 1 / rows[k][k / DOUBLES][k % DOUBLES];
        FOR_PARTS (part) {
            const vdouble column = (vdouble){EACH_DOUBLE(LANE_NUMBER)} + part * DOUBLES;
            const vdouble u = choose(column > k, rows[k][part] * inverse, splat(0));
            const vdouble l = choose(column == k, splat(inverse), rows[k][part]);
            store(tile + IN_TILE(k, part), choose(column > k, u, l));
            FOR_TILE (row)
                if (row > k && (part + 1) * DOUBLES > k + 1)
                    rows[row][part] -= rows[row][k / DOUBLES][k % DOUBLES] * u;
        }
    }
}

/* U(t, s) = L(t, t)^-1 C, or L'(t, s) = U(t, t)'^-1 C. */
INLINE void substitute(const double *diagonal, const arn_triangle triangle, double floor,
                       double *tile)
{
    for (int part = 0; part < PARTS; part++) {
        vdouble rows[ARN_TILE];
        FOR_TILE (k) {
            rows[k] = load(tile + IN_TILE(k, part));
            FOR_TILE (before)
                if (before < k)
                    rows[k] -=
                        rows[before] * (triangle == ARN_UPPER ? diagonal[k * ARN_TILE + before]
                                                              : diagonal[before * ARN_TILE + k]);
            if (triangle == ARN_UPPER)
                rows[k] *= diagonal[k * ARN_TILE + k];
            store(tile + IN_TILE(k, part), flushed(rows[k], floor));
        }
    }
}

static void finish(const arn_front *front, arn_strip strip)
{
    double *diagonal = arn_front_tile(front, ARN_UPPER, strip.t, strip.t);
    for (long s = strip.across.begin; s < strip.across.end; s++) {
        double *tile = arn_front_tile(front, strip.triangle, strip.t, s);
        if (s == strip.t)
            factor_diagonal(diagonal);
        else if (strip.triangle == ARN_UPPER)
            substitute(diagonal, ARN_UPPER, front->floor[ARN_UPPER], tile);
        else
            substitute(diagonal, ARN_LOWER, front->floor[ARN_LOWER], tile);
    }
}

/* ---- Solving ---- */

INLINE void forward_tile(const arn_front *front, int t, double *y)
{
    const double *diagonal = arn_front_tile(front, ARN_UPPER, t, t);
    double own[ARN_TILE];
    FOR_TILE (k) {
        own[k] = y[t * ARN_TILE + k];
        FOR_TILE (before)
            if (before < k)
                own[k] -= diagonal[k * ARN_TILE + before] * own[before];
        y[t * ARN_TILE + k] = own[k] *= diagonal[k * ARN_TILE + k];
    }
    for (int s = t + 1; s < arn_front_edge(front, t); s++) {
        const double *tile = arn_front_tile(front, ARN_LOWER, t, s);
        FOR_PARTS (part) {
            vdouble rest = load(y + IN_TILE(s, part));
            FOR_TILE (k)
                rest -= own[k] * load(tile + IN_TILE(k, part));
            store(y + IN_TILE(s, part), rest);
        }
    }
}

INLINE void backward_tile(const arn_front *front, int t, double *y)
{
    vdouble sums[ARN_TILE] = {0};
    for (int s = arn_front_edge(front, t) - 1; s > t; s--) {
        const double *tile = arn_front_tile(front, ARN_UPPER, t, s);
        FOR_PARTS (part)
            FOR_TILE (row)
                sums[row] += load(tile + IN_TILE(row, part)) * load(y + IN_TILE(s, part));
    }
    double own[ARN_TILE];
    FOR_PARTS (part) {
        vdouble rest = load(y + IN_TILE(t, part));
        transpose(sums + part * DOUBLES);
        FOR_LANES (k)
            rest -= sums[part * DOUBLES + k];
        store(own + part * DOUBLES, rest);
    }
    const double *diagonal = arn_front_tile(front, ARN_UPPER, t, t);
    FOR_TILE (step) {
        const int k = ARN_TILE - 1 - step;
        y[t * ARN_TILE + k] = own[k];
        FOR_TILE (row)
            if (row < k)
                own[row] -= diagonal[row * ARN_TILE + k] * own[k];
    }
}

static void forward_columns(const arn_front *front, int t, int columns, double *y)
{
    for (int column = 0; column < columns; column++)
        forward_tile(front, t, y + column * arn_front_length(front));
}

static void forward(const arn_front *front, int columns, double *y)
{
    for (int t = 0; t < front->pivot_tiles; t++)
        forward_columns(front, t, columns, y);
}

static void backward(const arn_front *front, int end, int columns, double *y)
{
    for (int t = end - 1; t >= front->settled; t--) {
        fetch_upper_tiles(front, t - TILES_AHEAD);
        for (int column = 0; column < columns; column++)
            backward_tile(front, t, y + column * arn_front_length(front));
    }
}

/* Each row of tiles takes all its updates at once, so it is written only once. */
static void eliminate_any(const arn_front *front, arn_span rows, int columns, double *y)
{
    int loaded = rows.begin > 0 ? arn_front_edge(front, (int)rows.begin - 1) : 0;
    for (int t = (int)rows.begin; t < rows.end; t++) {
        const int edge = arn_front_edge(front, t);
        for (; loaded < edge; loaded++)
            load_tiles(front, loaded, front->buffer);
        const arn_strip upper = {ARN_UPPER, t, {t, edge}}, lower = {ARN_LOWER, t, {t + 1, edge}};
        const arn_span pivots = {0, lesser(t, front->pivot_tiles)};
        update(front, upper, pivots);
        update(front, lower, pivots);
        if (t >= front->pivot_tiles)
            continue;
        finish(front, upper);
        finish(front, lower);
        forward_columns(front, t, columns, y);
    }
}

/* With so few tiles in a row, the calls and loops would cost as much as the arithmetic. */
__attribute__((flatten)) static void eliminate_narrow(arn_front front, arn_span rows, int columns,
                                                      double *y)
{
    front.reach = NARROW_REACH;
    eliminate_any(&front, rows, columns, y);
}

static void eliminate(const arn_front *front, arn_span rows, int columns, double *y)
{
    if (front->reach == NARROW_REACH)
        eliminate_narrow(*front, rows, columns, y);
    else
        eliminate_any(front, rows, columns, y);
}

ARN_DEFINE_IN_SET(arn_front_routines) = {load_tiles, update, finish, eliminate, forward, backward};
