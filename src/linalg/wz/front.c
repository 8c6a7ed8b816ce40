#include "linalg/wz/front.h"

static int tiles_for(long positions)
{
    return (int)((positions + ARN_TILE - 1) / ARN_TILE);
}

/* Elimination reads `reach` rows of tiles back, and loading runs as far ahead. So that many rows
 * are all that L' needs if it is forgotten. */
static void lay_out(arn_arena *arena, arn_front *front, arn_triangle triangle, bool forgets)
{
    const long ring = 2L * front->reach + 1, skipped = triangle == ARN_LOWER;
    long *start = front->start[triangle] = ARN_NEW(arena, long, front->tiles);
    long used = 0;
    for (int t = 0; start && t < front->tiles; t++) {
        const long reused = forgets && t >= ring ? start[t - ring] - ring * ARN_TILE_SIZE : 0;
        start[t] = forgets && t >= ring ? reused : (used - t - skipped) * ARN_TILE_SIZE;
        used += forgets && t >= ring ? 0 : arn_front_edge(front, t) - t - skipped;
    }
    front->values[triangle] = ARN_NEW(arena, double, (size_t)used *ARN_TILE_SIZE);
}

arn_status arn_front_create(arn_wz *wz, bool forgets, int threads, arn_front *front)
{
    const bool interleaves = front->order == ARN_INWARD || front->order == ARN_OUTWARD;
    const int reach = tiles_for((interleaves ? 2L : 1L) * front->band.semibandwidth);
    front->pivot_tiles = tiles_for(front->count - front->kept);
    front->padding = front->pivot_tiles * ARN_TILE - (front->count - front->kept);
    front->tiles = front->pivot_tiles + tiles_for(front->kept);
    front->reach = reach < front->tiles ? reach : front->tiles - 1;
    front->floor[ARN_UPPER] = ARN_NEGLIGIBLE_FILL;
    front->floor[ARN_LOWER] = ARN_NEGLIGIBLE_FILL * wz->survey.least_diagonal;

    lay_out(&wz->arena, front, ARN_UPPER, false);
    lay_out(&wz->arena, front, ARN_LOWER, forgets);
    front->buffer = ARN_NEW(&wz->arena, double, arn_front_buffer_size(front) * threads);
    return arn_arena_status(&wz->arena);
}

double arn_front_entry(const arn_front *front, int p, int q)
{
    const int t = p / ARN_TILE, s = q / ARN_TILE, row = p % ARN_TILE, column = q % ARN_TILE;
    if (s - t > front->reach || t - s > front->reach)
        return 0;
    return s >= t ? arn_front_tile(front, ARN_UPPER, t, s)[row * ARN_TILE + column]
                  : arn_front_tile(front, ARN_LOWER, s, t)[column * ARN_TILE + row];
}

void arn_front_gather(const arn_front *front, int columns, size_t rows, const double *b, double *y)
{
    const int length = (int)arn_front_length(front);
    for (int column = 0; column < columns; column++, b += rows, y += length)
        for (int p = 0; p < length; p++) {
            const int row = arn_front_row(front, p);
            y[p] = row < 0 ? 0 : b[row];
        }
}

void arn_front_scatter(const arn_front *front, int columns, size_t rows, const double *y, double *x)
{
    for (int column = 0; column < columns; column++, x += rows, y += arn_front_length(front))
        for (int p = front->padding; p < front->padding + front->count; p++)
            x[arn_front_row(front, p)] = y[p];
}

void arn_front_solve(const arn_backend *backend, const arn_front *front, int columns,
                     const double *b, double *x, double *y)
{
    const arn_front_routines *routines = arn_front_routines_for(backend);
    arn_front_gather(front, columns, front->count, b, y);
    routines->forward(front, columns, y);
    routines->backward(front, front->pivot_tiles, columns, y);
    arn_front_scatter(front, columns, front->count, y, x);
}
