/* One solve of a long band, without keeping U.
 *
 * With margins, an error in x dies out as back substitution goes on. So well behind the elimination
 * x can be had already, from any guess at its front. The rows of U that this settles make room for
 * new ones, which stay in the cache and take no fresh pages. */
#include "linalg/wz/front.h"

#include <math.h>

enum {
    WINDOW = 128 /* rows of tiles that are held, for each tile of the band's reach */
};

/* e = |U - I| e for a row of tiles, where `e` starts at its first position. Returns the largest. */
static double pass_error_back(const arn_front *front, int t, double *e)
{
    const double *tiles = arn_front_tile(front, ARN_UPPER, t, t);
    double sums[ARN_TILE][ARN_TILE] = {{0}}, largest = 0;
    for (int s = 1; s <= front->reach; s++)
        for (int row = 0; row < ARN_TILE; row++)
            for (int k = 0; k < ARN_TILE; k++)
                sums[row][k] +=
                    fabs(tiles[s * ARN_TILE_SIZE + row * ARN_TILE + k]) * e[s * ARN_TILE + k];
    for (int row = ARN_TILE - 1; row >= 0; row--) {
        double sum = 0;
        for (int k = ARN_TILE - 1; k >= 0; k--)
            sum += sums[row][k] + (k > row ? fabs(tiles[row * ARN_TILE + k]) * e[k] : 0);
        e[row] = sum;
        largest = sum <= largest ? largest : sum;
    }
    return largest;
}

/* The row of tiles before which x does not feel what it is from `done` on, or 0 if that is too far
 * back to pay. */
static int find_boundary(const arn_front *front, int done, double *spare)
{
    const int earliest = (front->settled + done) / 2;
    double *e = spare + (long)(done - earliest) * ARN_TILE;
    for (int k = 0; k < front->reach * ARN_TILE; k++)
        e[k] = 1;
    for (int t = done - 1, quiet = 0; t >= earliest; t--) {
        e -= ARN_TILE;
        quiet = pass_error_back(front, t, e) <= ARN_APART ? quiet + 1 : 0;
        if (quiet == front->reach)
            return t;
    }
    return 0;
}

/* Substitutes back from a guess of zero, and leaves y as it was from the boundary on. */
static void settle(const arn_front_routines *routines, const arn_front *front, arn_span overlap,
                   int columns, double *y, double *spare)
{
    const size_t kept = (overlap.end + front->reach - overlap.begin) * ARN_TILE;
    for (int column = 0; column < columns; column++) {
        double *own = y + column * arn_front_length(front);
        memcpy(spare + column * kept, own + overlap.begin * ARN_TILE, kept * sizeof *y);
        memset(own + overlap.end * ARN_TILE, 0, (size_t)front->reach * ARN_TILE * sizeof *y);
    }
    routines->backward(front, (int)overlap.end, columns, y);
    for (int column = 0; column < columns; column++)
        memcpy(y + column * arn_front_length(front) + overlap.begin * ARN_TILE,
               spare + column * kept, kept * sizeof *y);
}

void arn_front_slide(const arn_front_routines *routines, arn_front *front, int columns, double *y,
                     double *spare)
{
    const long window = (long)WINDOW * front->reach, held = window + front->reach;
    long *start = front->start[ARN_UPPER];
    int done = 0;
    while (window > 0 && front->settled + held < front->pivot_tiles) {
        routines->eliminate(front, (arn_span){done, front->settled + window}, columns, y);
        done = (int)(front->settled + window);
        const int boundary = find_boundary(front, done, spare);
        if (boundary == 0)
            break;
        settle(routines, front, (arn_span){boundary, done}, columns, y, spare);
        for (long t = front->settled; t < boundary && t + held < front->tiles; t++)
            start[t + held] = start[t] - held * ARN_TILE_SIZE;
        front->settled = boundary;
    }
    routines->eliminate(front, (arn_span){done, front->tiles}, columns, y);
}
