#include "linalg/multigrid/coarsen.h"

#include <string.h>

/* An entry is strong if it reaches this share of the most negative one in its row. */
static const double STRENGTH = 0.25;

typedef enum point_kind {
    UNDECIDED,
    COARSE,
    FINE,       /* depends strongly on a coarse point */
    FINE_REMOTE /* is two steps from one, or needs none */
} point_kind;

/* The undecided points, in a list for each measure. A point's measure counts the undecided points
 * that depend on it once, and the fine ones twice. */
typedef struct ranking {
    int *measure;
    int *first, *last;    /* by measure; -1 if the list is empty */
    int *next, *previous; /* by point */
    int highest;          /* no list above it has a point */
} ranking;

static void enlist(ranking *rank, int point)
{
    const int measure = rank->measure[point], last = rank->last[measure];
    rank->previous[point] = last;
    rank->next[point] = -1;
    *(last >= 0 ? &rank->next[last] : &rank->first[measure]) = point;
    rank->last[measure] = point;
    if (measure > rank->highest)
        rank->highest = measure;
}

static void delist(ranking *rank, int point)
{
    const int measure = rank->measure[point];
    const int next = rank->next[point], previous = rank->previous[point];
    *(previous >= 0 ? &rank->next[previous] : &rank->first[measure]) = next;
    *(next >= 0 ? &rank->previous[next] : &rank->last[measure]) = previous;
}

/* Changes the measure of each undecided point on which `point` depends. */
static void rerank(ranking *rank, const arn_csr *depends_on, const unsigned char *kind, int point,
                   int change)
{
    for (int k = depends_on->start[point]; k < depends_on->start[point + 1]; k++) {
        const int other = depends_on->column[k];
        if (kind[other] != UNDECIDED)
            continue;
        delist(rank, other);
        rank->measure[other] += change;
        enlist(rank, other);
    }
}

static arn_status rank_points(arn_arena *scratch, const arn_csr *influences, ranking *rank)
{
    const int points = influences->rows, measures = 2 * points + 1;
    *rank = (ranking){0};
    rank->measure = ARN_NEW(scratch, int, points);
    rank->first = ARN_NEW(scratch, int, measures);
    rank->last = ARN_NEW(scratch, int, measures);
    rank->next = ARN_NEW(scratch, int, points);
    rank->previous = ARN_NEW(scratch, int, points);
    ARN_TRY(arn_arena_status(scratch));

    memset(rank->first, -1, measures * sizeof(int));
    memset(rank->last, -1, measures * sizeof(int));
    for (int point = 0; point < points; point++) {
        rank->measure[point] = influences->start[point + 1] - influences->start[point];
        enlist(rank, point);
    }
    return ARN_OK;
}

/* Makes the most influential point coarse and its dependants fine, for as long as there is one. */
static void choose_greedily(ranking *rank, const arn_csr *depends_on, const arn_csr *influences,
                            unsigned char *kind)
{
    while (rank->highest > 0) {
        const int point = rank->first[rank->highest];
        if (point < 0) {
            rank->highest--;
            continue;
        }
        delist(rank, point);
        kind[point] = COARSE;
        for (int k = influences->start[point]; k < influences->start[point + 1]; k++) {
            const int dependant = influences->column[k];
            if (kind[dependant] != UNDECIDED)
                continue;
            delist(rank, dependant);
            kind[dependant] = FINE;
            rerank(rank, depends_on, kind, dependant, +1);
        }
        rerank(rank, depends_on, kind, point, -1);
    }
}

/* The points left over influence nothing. They stay fine if interpolation can reach them. */
static point_kind settle(const arn_csr *depends_on, const unsigned char *kind, int point)
{
    const int begin = depends_on->start[point], end = depends_on->start[point + 1];
    for (int k = begin; k < end; k++)
        if (kind[depends_on->column[k]] == FINE)
            return FINE_REMOTE;
    return begin == end ? FINE_REMOTE : COARSE;
}

static void find_strong_entries(const arn_csr *matrix, bool *is_strong, arn_csr *depends_on)
{
    int count = 0;
    for (int i = 0; i < matrix->rows; i++) {
        const int begin = matrix->start[i] + 1, end = matrix->start[i + 1];
        const double sign = arn_amg_row_sign(matrix, i);
        double most_negative = 0;
        for (int k = begin; k < end; k++) {
            const double value = sign * matrix->value[k];
            most_negative = value < most_negative ? value : most_negative;
        }
        for (int k = begin; k < end; k++) {
            is_strong[k] = sign * matrix->value[k] < STRENGTH * most_negative;
            depends_on->column[count] = matrix->column[k];
            count += is_strong[k];
        }
        depends_on->start[i + 1] = count;
    }
}

static arn_status split(arn_arena *scratch, const arn_csr *matrix, arn_splitting *splitting)
{
    const int points = matrix->rows;
    arn_csr depends_on = {.rows = points, .columns = points}, influences;
    depends_on.start = ARN_NEW(scratch, int, points + 1);
    depends_on.column = ARN_NEW(scratch, int, arn_csr_entries(matrix));
    unsigned char *kind = ARN_NEW(scratch, unsigned char, points);
    ARN_TRY(arn_arena_status(scratch));

    ranking rank;
    find_strong_entries(matrix, splitting->is_strong, &depends_on);
    ARN_TRY(arn_csr_transpose(scratch, &depends_on, &influences));
    ARN_TRY(rank_points(scratch, &influences, &rank));
    choose_greedily(&rank, &depends_on, &influences, kind);

    for (int point = 0; point < points; point++) {
        if (kind[point] == UNDECIDED)
            kind[point] = settle(&depends_on, kind, point);
        splitting->coarse_of[point] = kind[point] == COARSE ? splitting->coarse_count++ : -1;
    }
    return ARN_OK;
}

arn_status arn_amg_split(arn_arena *arena, const arn_csr *matrix, arn_splitting *splitting)
{
    splitting->is_strong = ARN_NEW(arena, bool, arn_csr_entries(matrix));
    splitting->coarse_of = ARN_NEW(arena, int, matrix->rows);
    splitting->coarse_count = 0;
    ARN_TRY(arn_arena_status(arena));

    arn_arena scratch = {.context = arena->context};
    const arn_status status = split(&scratch, matrix, splitting);
    arn_arena_release(&scratch);
    return status;
}
