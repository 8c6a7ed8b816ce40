/* Elimination on a run of rows of a band or a dense matrix, in one of WZ's orders.
 *
 * In any of these orders the rows form a band again, so one routine serves them all. It factors
 * them as L U, where U has a unit diagonal and so does not depend on the rows' scales. The last
 * positions may be kept, and are then left with their Schur complement.
 *
 * The factors lie in tiles of 8 x 8, by rows: U on and above the diagonal, and L' likewise. So both
 * are updated by the same product, on whole registers. A diagonal tile is U's, and holds the part
 * of L too, with the pivots inverted. Positions are padded with the identity at both ends, so that
 * the pivots fill whole tiles. */
#ifndef ARN_LINALG_WZ_FRONT_H
#define ARN_LINALG_WZ_FRONT_H

#include "linalg/wz/wz.h"

enum {
    ARN_TILE = 8,
    ARN_TILE_SIZE = ARN_TILE * ARN_TILE
};

typedef enum arn_front_order {
    ARN_DOWNWARD,
    ARN_UPWARD,
    ARN_INWARD, /* first, last, second and so on */
    ARN_OUTWARD /* the reverse of that */
} arn_front_order;

/* Entry (i, j) is values[i pitch + j], for |i - j| <= semibandwidth. */
typedef struct arn_band {
    const double *values;
    long pitch;
    int semibandwidth;
} arn_band;

static inline arn_band arn_band_of(const double *values, int semibandwidth)
{
    return (arn_band){values + semibandwidth, 2L * semibandwidth, semibandwidth};
}

typedef enum arn_triangle {
    ARN_UPPER,
    ARN_LOWER
} arn_triangle;

typedef struct arn_front {
    arn_band band;
    arn_front_order order;
    int first, count, kept;

    int padding;            /* positions before the first row's */
    int tiles, pivot_tiles; /* along the diagonal */
    int reach;              /* tiles from it to the band's edge */
    double floor[2];        /* by triangle: smaller entries are dropped */
    double *values[2];
    long *start[2]; /* of each row of tiles, less the tiles before its diagonal */
    int settled;    /* rows of tiles whose solution is known, and whose U is gone */
    double *buffer; /* a row of tiles in the making, for each thread */
} arn_front;

static inline double *arn_front_tile(const arn_front *front, arn_triangle triangle, long t, long s)
{
    return front->values[triangle] + (front->start[triangle][t] + s * ARN_TILE_SIZE);
}

/* The end of a row of tiles. */
static inline int arn_front_edge(const arn_front *front, int t)
{
    return front->reach < front->tiles - t ? t + front->reach + 1 : front->tiles;
}

static inline size_t arn_front_buffer_size(const arn_front *front)
{
    return (2 * (size_t)front->reach + 1) * ARN_TILE_SIZE;
}

/* The matrix's row at a position, or -1 for padding. */
static inline int arn_front_row(const arn_front *front, int position)
{
    const int p = position - front->padding, last = front->first + front->count - 1;
    if (p < 0 || p >= front->count)
        return -1;
    if (front->order == ARN_DOWNWARD || front->order == ARN_UPWARD)
        return front->order == ARN_DOWNWARD ? front->first + p : last - p;
    const int inward = front->order == ARN_INWARD ? p : front->count - 1 - p;
    return inward % 2 ? last - inward / 2 : front->first + inward / 2;
}

static inline int arn_front_position(const arn_front *front, int row)
{
    const int down = row - front->first, up = front->count - 1 - down;
    if (front->order == ARN_DOWNWARD || front->order == ARN_UPWARD)
        return front->padding + (front->order == ARN_DOWNWARD ? down : up);
    const int inward = down <= up ? 2 * down : 2 * up + 1;
    return front->padding + (front->order == ARN_INWARD ? inward : front->count - 1 - inward);
}

/* What is stored for two positions. */
double arn_front_entry(const arn_front *front, int p, int q);

/* For a front whose members up to `kept` are set. If it `forgets` L, only an elimination that
 * carries the right-hand sides along can use that. `threads` may load it at once. */
arn_status arn_front_create(arn_wz *wz, bool forgets, int threads, arn_front *front);

/* A front's vectors have an entry for each position, and lie end to end. */
static inline size_t arn_front_length(const arn_front *front)
{
    return (size_t)front->tiles * ARN_TILE;
}

/* From and to columns of the whole matrix, which have `rows` entries. */
void arn_front_gather(const arn_front *front, int columns, size_t rows, const double *b, double *y);
void arn_front_scatter(const arn_front *front, int columns, size_t rows, const double *y,
                       double *x);

/* Tiles (t, s) of a triangle, for s in `across`. */
typedef struct arn_strip {
    arn_triangle triangle;
    int t;
    arn_span across;
} arn_strip;

typedef struct arn_front_routines {
    /* Copies the matrix's rows at tile t. They reach into earlier rows of L'. */
    void (*load)(const arn_front *front, int t, double *buffer);

    /* Subtracts what the pivot tiles in `pivots` contribute to a strip. */
    void (*update)(const arn_front *front, arn_strip strip, arn_span pivots);

    /* Turns a strip that has had all its updates into factors. The diagonal tile comes first. */
    void (*finish)(const arn_front *front, arn_strip strip);

    /* All of that on one thread, and then `forward` for any columns. The rows of tiles before
     * `rows` must be done. */
    void (*eliminate)(const arn_front *front, arn_span rows, int columns, double *y);

    /* y = L^-1 y, which leaves the kept positions with their reduced right-hand sides. */
    void (*forward)(const arn_front *front, int columns, double *y);

    /* y = U^-1 y from the row of tiles `end` back to those that are settled, given the solution
     * from there on. */
    void (*backward)(const arn_front *front, int end, int columns, double *y);
} arn_front_routines;

ARN_DECLARE_IN_SETS(arn_front_routines);

/* Eliminates a front that forgets L, and settles as much of y as it can on the way. `spare` has
 * room for one of the front's vectors more than y. */
void arn_front_slide(const arn_front_routines *routines, arn_front *front, int columns, double *y,
                     double *spare);

/* For a front that keeps nothing: x = A^-1 b, which may be one array. y has room for
 * the columns. */
void arn_front_solve(const arn_backend *backend, const arn_front *front, int columns,
                     const double *b, double *x, double *y);

#endif
