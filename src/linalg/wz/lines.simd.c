#include "backend/simd.h"

#include "linalg/wz/inward.h"
#include "linalg/wz/lines.h"

/* A buffer holds each array by rows, with `width` lanes side by side. */
typedef struct tile {
    double *a, *b, *c, *f;
    long length, width;
    long first; /* lane, in the whole */
} tile;

INLINE tile tile_in(double *buffer, const arn_lines *lines, long width, long first)
{
    const long size = lines->length * width + ARN_LINE_GAP;
    return (tile){buffer, buffer + size, buffer + 2 * size, buffer + 3 * size, lines->length,
                  width,  first};
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses): declares a name */
#define TILE_LANES(lane) UNROLLED for (long lane = 0; (lane) < t.width; (lane) += DOUBLES)

/* ---- In and out ---- */

/* A tile's rows are a run of memory, but it is read across, which hides that from the processor. So
 * each stage of the work asks for its share of the next tile, and the memory is never idle. */
typedef struct fetcher {
    const double *arrays[ARN_LINE_ARRAYS];
    long done, due; /* rows */
} fetcher;

enum {
    CACHE_LINE = 8,    /* doubles */
    WHILE_LOADING = 4, /* eighths */
    WHILE_ELIMINATING = 3,
    WHILE_STORING = 1,
    FEWEST_STREAMED = 1 << 20 /* rows; a shorter x may stay in the cache for the caller */
};

INLINE fetcher fetcher_after(const arn_lines *lines, tile t)
{
    const long next = (t.first + t.width) * t.length;
    return (fetcher){{lines->a, lines->b, lines->c, lines->f}, next, 8 * next};
}

/* For so many `rows` of the tile that have been dealt with. */
INLINE void fetch_share(fetcher *ahead, long rows, int eighths)
{
    for (ahead->due += rows * eighths; 8 * ahead->done < ahead->due; ahead->done += CACHE_LINE) {
        UNROLLED
        for (int array = 0; array < ARN_LINE_ARRAYS; array++)
            __builtin_prefetch(ahead->arrays[array] + ahead->done, 0, 2);
    }
}

INLINE void load_whole_lanes(const arn_lines *lines, tile t, long lane, fetcher *ahead)
{
    const double *const from[] = {lines->a, lines->b, lines->c, lines->f};
    double *const to[] = {t.a, t.b, t.c, t.f};
    const long start = (t.first + lane) * t.length;
    for (long next = 0; next < t.length; next += DOUBLES) {
        const long k = lesser(next, t.length - DOUBLES);
        fetch_share(ahead, DOUBLES * DOUBLES, WHILE_LOADING);
        UNROLLED
        for (int array = 0; array < ARN_LINE_ARRAYS; array++)
            copy_transposed(from[array] + start + k, t.length, to[array] + k * t.width + lane,
                            t.width);
    }
}

static void load_padded_lane(const arn_lines *lines, tile t, long lane)
{
    for (long k = 0, at = lane; k < t.length; k++, at += t.width) {
        const long i = (t.first + lane) * t.length + k;
        const bool is_inside = i >= 0 && i < lines->rows;
        t.a[at] = is_inside ? lines->a[i] : 0;
        t.b[at] = is_inside ? lines->b[i] : 1;
        t.c[at] = is_inside ? lines->c[i] : 0;
        t.f[at] = is_inside ? lines->f[i] : 0;
    }
}

INLINE bool has_whole_lanes(const arn_lines *lines, tile t, long begin, long end)
{
    return t.length >= DOUBLES && t.first + begin >= 0 && (t.first + end) * t.length <= lines->rows;
}

INLINE void load_tile(const arn_lines *lines, tile t, fetcher *ahead)
{
    for (long lane = 0; lane < t.width; lane += DOUBLES) {
        if (has_whole_lanes(lines, t, lane, lane + DOUBLES))
            load_whole_lanes(lines, t, lane, ahead);
        else
            for (long one = lane; one < lane + DOUBLES; one++)
                load_padded_lane(lines, t, one);
    }

    /* Nothing couples one system to the next. */
    const long begin = t.first * t.length, size = t.width * t.length;
    const long first_start =
        (greater(begin, 0) + lines->period - 1) / lines->period * lines->period;
    for (long start = first_start - begin; start <= size; start += lines->period) {
        if (start < size)
            t.a[start % t.length * t.width + start / t.length] = 0;
        if (start > 0)
            t.c[(start - 1) % t.length * t.width + (start - 1) / t.length] = 0;
    }
}

/* Writes x, which has taken the place of f, for those of the tile's lanes that are `wanted`.
 * Returns the sum of its magnitudes. On its way it lies in order in the place of a. */
INLINE double store_tile(const arn_lines *lines, tile t, arn_span wanted, fetcher *ahead)
{
    for (long lane = 0; lane < t.width; lane += DOUBLES) {
        for (long next = 0; t.length >= DOUBLES && next < t.length; next += DOUBLES) {
            const long k = lesser(next, t.length - DOUBLES);
            fetch_share(ahead, DOUBLES * DOUBLES, WHILE_STORING);
            copy_transposed(t.f + k * t.width + lane, t.width, t.a + lane * t.length + k, t.length);
        }
        for (long k = 0; t.length < DOUBLES && k < t.length; k++)
            for (long one = lane; one < lane + DOUBLES; one++)
                t.a[one * t.length + k] = t.f[k * t.width + one];
    }

    const long begin = greater(wanted.begin, t.first) * t.length;
    const long end = lesser(lesser(wanted.end, t.first + t.width) * t.length, lines->rows);
    const double *staged = t.a + (begin - t.first * t.length);
    if (lines->rows >= FEWEST_STREAMED)
        copy_streaming(end - begin, staged, lines->x + begin);
    else
        memcpy(lines->x + begin, staged, (end - begin) * sizeof *staged);
    return sum_of_magnitudes(end - begin, staged);
}

/* Twice the margin that the survey asks for, so that it would agree whatever the rounding. */
INLINE bool has_weak_row(tile t)
{
    vmask is_strict = splat(0) == 0;
    for (long at = 0; at < t.length * t.width; at += DOUBLES) {
        const vdouble diagonal = absolute(load(t.b + at));
        const vdouble margin = diagonal - absolute(load(t.a + at)) - absolute(load(t.c + at));
        is_strict &= margin > 2 * ARN_LEAST_STRICT_MARGIN * diagonal;
    }
    return any_lane(~is_strict);
}

/* ---- Partitions ---- */

/* A ring is rows i and j = length - 1 - i. Once those between are eliminated, they read
 *
 *     a_i x_(i - 1) + b_i x_i + c_i x_j         = f_i
 *                     a_j x_i + b_j x_j + c_j x_(j + 1) = f_j
 *
 * An inner ring is then solved for x_i and x_j, in terms of the next ring's, and put into that. Its
 * rows keep the result: x = f - a x_(i - 1) - c x_(j + 1). */
INLINE void eliminate_ring(tile t, long i, long j)
{
    const vdouble inverse = 1 / load(t.b + i), factor = load(t.c + i) * inverse;
    const vdouble across = load(t.a + j), second = 1 / (load(t.b + j) - across * factor);
    const vdouble left = load(t.a + i) * inverse, value = load(t.f + i) * inverse;

    const vdouble lower_left = flushed(-across * left * second, ARN_NEGLIGIBLE_FILL);
    const vdouble lower_right = load(t.c + j) * second;
    const vdouble lower_value = (load(t.f + j) - across * value) * second;
    const vdouble upper_left = left - factor * lower_left;
    const vdouble upper_right = flushed(-factor * lower_right, ARN_NEGLIGIBLE_FILL);
    const vdouble upper_value = value - factor * lower_value;
    store(t.a + i, upper_left);
    store(t.c + i, upper_right);
    store(t.f + i, upper_value);
    store(t.a + j, lower_left);
    store(t.c + j, lower_right);
    store(t.f + j, lower_value);

    i -= t.width;
    j += t.width;
    const vdouble down = load(t.c + i), up = load(t.a + j);
    store(t.b + i, load(t.b + i) - down * upper_left);
    store(t.c + i, -down * upper_right);
    store(t.f + i, load(t.f + i) - down * upper_value);
    store(t.a + j, -up * lower_left);
    store(t.b + j, load(t.b + j) - up * lower_right);
    store(t.f + j, load(t.f + j) - up * lower_value);
}

INLINE long last_row(tile t)
{
    return (t.length - 1) * t.width;
}

/* Loads the tile, and eliminates all but its first and last rows. */
static void eliminate_outward(const arn_lines *lines, tile t, fetcher *shared,
                              arn_line_findings *found)
{
    fetcher ahead = *shared;
    t.width = ARN_LINE_LANES;
    load_tile(lines, t, &ahead);
    found->is_weak |= has_weak_row(t);
    for (long i = (t.length / 2 - 1) * t.width; i > 0; i -= t.width) {
        fetch_share(&ahead, 2 * t.width, WHILE_ELIMINATING);
        TILE_LANES (lane)
            eliminate_ring(t, i + lane, last_row(t) - i + lane);
    }
    *shared = ahead;
}

/* From x in the first and last rows of f. Stores it as store_tile() does. */
static double recover_inward(const arn_lines *lines, tile t, arn_span wanted, fetcher ahead)
{
    t.width = ARN_LINE_LANES;
    for (long i = t.width, j = last_row(t) - t.width; i < j; i += t.width, j -= t.width)
        TILE_LANES (lane) {
            const vdouble above = load(t.f + i - t.width + lane);
            const vdouble below = load(t.f + j + t.width + lane);
            UNROLLED
            for (int side = 0; side < 2; side++) {
                const long at = (side ? j : i) + lane;
                store(t.f + at, load(t.f + at) - load(t.a + at) * above - load(t.c + at) * below);
            }
        }
    return store_tile(lines, t, wanted, &ahead);
}

static arn_line_findings reduce(const arn_lines *lines, arn_span lanes, double *buffer)
{
    const long order = 2 * arn_line_count(lines);
    arn_line_findings found = {0};
    for (long first = lanes.begin; first < lanes.end; first += ARN_LINE_LANES) {
        const tile t = tile_in(buffer, lines, ARN_LINE_LANES, first);
        fetcher ahead = fetcher_after(lines, t);
        eliminate_outward(lines, t, &ahead, &found);
        fetch_share(&ahead, t.width * t.length, WHILE_STORING);
        for (long array = 0; array < ARN_LINE_ARRAYS; array++) {
            const double *from = t.a + array * (t.b - t.a);
            double *to = lines->reduced + array * order + 2 * first;
            for (long lane = 0; lane < lesser(t.width, lanes.end - first); lane++) {
                to[2 * lane] = from[lane];
                to[2 * lane + 1] = from[last_row(t) + lane];
            }
        }
    }
    return found;
}

static arn_line_findings recover(const arn_lines *lines, arn_span lanes, double *buffer)
{
    const double *ends = lines->reduced + ARN_LINE_ARRAYS * 2 * arn_line_count(lines);
    arn_line_findings found = {0};
    for (long first = lanes.begin; first < lanes.end; first += ARN_LINE_LANES) {
        const tile t = tile_in(buffer, lines, ARN_LINE_LANES, first);
        fetcher ahead = fetcher_after(lines, t);
        eliminate_outward(lines, t, &ahead, &found);
        for (long lane = 0; lane < lesser(t.width, lanes.end - first); lane++) {
            t.f[lane] = ends[2 * (first + lane)];
            t.f[last_row(t) + lane] = ends[2 * (first + lane) + 1];
        }
        found.size += recover_inward(lines, t, lanes, ahead);
    }
    end_streaming();
    return found;
}

INLINE bool has_coupled_ends(tile t)
{
    vmask is_apart = splat(0) == 0;
    TILE_LANES (lane) {
        const long last = last_row(t) + lane;
        is_apart &= absolute(load(t.c + lane)) <= ARN_APART * absolute(load(t.b + lane));
        is_apart &= absolute(load(t.a + last)) <= ARN_APART * absolute(load(t.b + last));
    }
    return any_lane(~is_apart);
}

/* The last row of each lane and the first of the next then form a system of their own. What the
 * last lane finds for its missing neighbour lands on the first lane, which is not wanted. */
INLINE void solve_boundaries(tile t)
{
    TILE_LANES (lane) {
        const long last = last_row(t) + lane, next = lane + 1;
        vdouble before = load(t.f + last), after = load(t.f + next);
        solve_pair(load(t.b + last), load(t.c + last), load(t.a + next), load(t.b + next), &before,
                   &after);
        store(t.f + last, before);
        store(t.f + next, after);
    }
}

/* A tile's two outer lanes only serve their neighbours, so tiles overlap. */
static arn_line_findings solve_apart(const arn_lines *lines, arn_span lanes, double *buffer)
{
    arn_line_findings found = {0};
    for (long first = lanes.begin; first < lanes.end; first += ARN_LINE_LANES - 2) {
        const tile t = tile_in(buffer, lines, ARN_LINE_LANES, first - 1);
        fetcher ahead = fetcher_after(lines, t);
        eliminate_outward(lines, t, &ahead, &found);
        found.is_coupled = has_coupled_ends(t);
        if (found.is_coupled)
            break;
        solve_boundaries(t);
        const arn_span wanted = {first, lesser(first + ARN_LINE_LANES - 2, lanes.end)};
        found.size += recover_inward(lines, t, wanted, ahead);
    }
    end_streaming();
    return found;
}

/* ---- Whole systems ---- */

static arn_line_findings solve_systems(const arn_lines *lines, arn_span lanes, double *buffer)
{
    arn_line_findings found = {0};
    for (long first = lanes.begin; first < lanes.end; first += DOUBLES) {
        /* These tiles are narrow, so the one after next is asked for. */
        const tile t = tile_in(buffer, lines, DOUBLES, first);
        fetcher ahead = fetcher_after(lines, tile_in(buffer, lines, DOUBLES, first + DOUBLES));
        load_tile(lines, t, &ahead);
        found.is_weak |= has_weak_row(t);
        inward_sweep sweep = start_inward(t.length, t.width, t.a, t.b, t.c, t.b, t.f);
        for (long ring = 0; ring < t.length / 2; ring++) {
            fetch_share(&ahead, 2 * t.width, WHILE_ELIMINATING);
            step_inward(&sweep);
        }
        finish_inward(sweep);
        found.size += store_tile(lines, t, lanes, &ahead);
    }
    end_streaming();
    return found;
}

ARN_DEFINE_IN_SET(arn_line_routines) = {reduce, recover, solve_apart, solve_systems};
