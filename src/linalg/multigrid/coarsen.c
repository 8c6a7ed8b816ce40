#include "linalg/multigrid/coarsen.h"

#include "linalg/multigrid/row_sum.h"

#include <math.h>
#include <string.h>

enum {
    CLASSES = 32,           /* of points, by how many they influence */
    SMALLEST_SPLIT = 50000, /* points; fewer are one region */
    LARGE_REGION = 250000   /* each border between regions adds coarse points */
};

/* A coupling is strong if it reaches this share of the strongest in its row. */
static const double STRENGTH = 0.6;

/* Where the couplings add up to less than this share of the diagonal, smoothing is enough. */
static const double LEAST_COUPLING = 0.1;

/* ---- Strength ---- */

typedef struct strength_task {
    arn_csr matrix;
    int own_points;
} strength_task;

/* Entries of the diagonal's own sign are lumped into it. A point that depends on ghosts alone gets
 * itself for a neighbour, which keeps it coarse. */
static int find_strong_row(const void *arguments, int share, int i, int *column, double *value)
{
    const arn_csr a = ((const strength_task *)arguments)->matrix;
    const int own_points = ((const strength_task *)arguments)->own_points;
    const int begin = a.start[i], end = a.start[i + 1];
    int own = begin;
    (void)share;
    while (own < end && a.column[own] != i)
        own++;
    if (own == end || a.value[own] == 0 || i >= own_points)
        return 0;

    const double sign = a.value[own] < 0 ? 1 : -1;
    double strongest = 0, sum = 0, size = 0;
    for (int k = begin; k < end; k++) {
        const double coupling = sign * a.value[k];
        strongest = coupling > strongest ? coupling : strongest;
        sum += coupling;
        size += fabs(coupling);
    }
    const double couplings = (size + sum) / 2, diagonal = (size - sum) / 2;
    if (!(couplings > LEAST_COUPLING * diagonal))
        return 0;

    int count = 0;
    const double least = STRENGTH * strongest;
    for (int k = begin; k < end; k++) {
        column[count] = a.column[k];
        value[count] = sign * a.value[k];
        count += (sign * a.value[k] >= least) & (a.column[k] < own_points);
    }
    if (count == 0) {
        column[0] = i;
        value[count++] = 1;
    }
    double strong_sum = 0;
    for (int k = 0; k < count; k++)
        strong_sum += value[k];
    const double scale = couplings / diagonal / strong_sum;
    for (int k = 0; k < count; k++)
        value[k] *= scale;
    return count;
}

static int longest_row(const arn_csr *matrix)
{
    int longest = 0;
    for (int i = 0; i < matrix->rows; i++) {
        const int length = matrix->start[i + 1] - matrix->start[i];
        longest = length > longest ? length : longest;
    }
    return longest;
}

arn_status arn_amg_find_strong(arn_arena *arena, arn_team *team, const arn_csr *matrix,
                               int own_points, arn_csr *strong)
{
    const long entries = arn_csr_entries(matrix), plenty = 8L * matrix->rows;
    const arn_csr_recipe recipe = {.rows = matrix->rows,
                                   .columns = matrix->rows,
                                   .longest = longest_row(matrix),
                                   .likely_entries = entries < plenty ? entries : plenty,
                                   .has_values = true,
                                   .make_row = find_strong_row,
                                   .task = &(strength_task){*matrix, own_points},
                                   .work = matrix->start};
    return arn_csr_make(arena, team, &recipe, strong);
}

/* ---- The greedy choice ---- */

typedef enum point_kind {
    UNDECIDED,
    COARSE,
    FINE /* depends strongly on a coarse point */
} point_kind;

/* A run of points, which are split with no regard to the others. Its arrays are parts of those for
 * all points, and those by point take the point's own number. */
typedef struct region {
    const arn_csr *depends_on;
    int begin, end;
    unsigned char *kind;
    int *influence_start, *influenced; /* the transpose of `depends_on` */
    int *queue;
} region;

static bool has_point(const region *r, int point)
{
    return point >= r->begin && point < r->end;
}

static void find_influences(const region *r)
{
    const int *start = r->depends_on->start, *column = r->depends_on->column;
    int *cursor = r->influence_start + 1;
    for (int k = start[r->begin]; k < start[r->end]; k++)
        if (has_point(r, column[k]))
            cursor[column[k]]++;
    arn_counts_to_cursors(r->influence_start + r->begin, r->end - r->begin);
    for (int point = r->begin; point < r->end; point++)
        for (int k = start[point]; k < start[point + 1]; k++)
            if (has_point(r, column[k]))
                r->influenced[cursor[column[k]]++] = point;
}

static int class_of(const region *r, int point)
{
    const int count = r->influence_start[point + 1] - r->influence_start[point];
    return count < CLASSES ? CLASSES - 1 - count : 0;
}

/* The most influential points come first, and equals in their own order. */
static void queue_up(const region *r)
{
    int cursor[CLASSES + 1] = {0};
    for (int point = r->begin; point < r->end; point++)
        cursor[class_of(r, point) + 1]++;
    arn_counts_to_cursors(cursor, CLASSES);
    for (int point = r->begin; point < r->end; point++)
        r->queue[r->begin + cursor[class_of(r, point) + 1]++] = point;
}

/* Each point in turn that is still undecided becomes coarse, and makes its dependants fine. */
static void choose_greedily(const region *r)
{
    find_influences(r);
    queue_up(r);
    for (int q = r->begin; q < r->end; q++) {
        const int point = r->queue[q];
        const int begin = r->influence_start[point], end = r->influence_start[point + 1];
        if (r->kind[point] != UNDECIDED || begin == end)
            continue;
        r->kind[point] = COARSE;
        for (int k = begin; k < end; k++)
            r->kind[r->influenced[k]] = r->kind[r->influenced[k]] == COARSE ? COARSE : FINE;
    }
}

typedef struct choice_task {
    region whole;
    int regions;
} choice_task;

static void choose_in_regions(const void *arguments, int begin, int end)
{
    const choice_task *task = arguments;
    const long points = task->whole.end;
    for (int index = begin; index < end; index++) {
        region r = task->whole;
        r.begin = (int)(points * index / task->regions);
        r.end = (int)(points * (index + 1) / task->regions);
        r.influence_start += index;
        r.influenced += r.depends_on->start[r.begin];
        choose_greedily(&r);
    }
}

/* Leaves undecided the points that influence none and depend on no coarse one. */
static arn_status choose(arn_arena *scratch, arn_team *team, const arn_csr *depends_on,
                         unsigned char *kind)
{
    const int points = depends_on->rows;
    int regions = points < SMALLEST_SPLIT ? 1 : 2;
    while (points / regions > LARGE_REGION)
        regions *= 2;
    arn_arena own = {.context = scratch->context};
    const region whole = {depends_on,
                          0,
                          points,
                          kind,
                          .influence_start = ARN_NEW(&own, int, points + regions),
                          .influenced = ARN_NEW(&own, int, arn_csr_entries(depends_on)),
                          .queue = ARN_NEW(&own, int, points)};
    const arn_status status = arn_arena_status(&own);
    if (status == ARN_OK)
        arn_team_run(team, choose_in_regions, regions, &(choice_task){whole, regions});
    arn_arena_release(&own);
    return status;
}

static bool depends_on_kind(const arn_csr *depends_on, const unsigned char *kind, int point,
                            point_kind wanted)
{
    bool found = false;
    for (int k = depends_on->start[point]; k < depends_on->start[point + 1]; k++)
        found |= kind[depends_on->column[k]] == wanted;
    return found;
}

/* ---- Once and twice ---- */

/* A point left over stays fine if it needs no coarse one, or if interpolation can reach it. */
static arn_status split_once(arn_arena *scratch, arn_team *team, const arn_csr *strong,
                             arn_splitting *splitting)
{
    unsigned char *kind = ARN_NEW(scratch, unsigned char, strong->rows);
    ARN_TRY(arn_arena_status(scratch));
    ARN_TRY(choose(scratch, team, strong, kind));
    for (int point = 0; point < strong->rows; point++) {
        if (kind[point] == UNDECIDED && strong->start[point] < strong->start[point + 1] &&
            !depends_on_kind(strong, kind, point, FINE) &&
            !depends_on_kind(strong, kind, point, COARSE))
            kind[point] = COARSE;
        splitting->coarse_of[point] = kind[point] == COARSE ? splitting->coarse_count : -1;
        splitting->coarse_count += kind[point] == COARSE;
    }
    return ARN_OK;
}

typedef struct path_task {
    const arn_csr *strong;
    const int *coarse_of, *point_of;
    const arn_row_sum *sums; /* their columns are coarse points, from 1 */
} path_task;

static int follow_paths(const void *arguments, int share, int row, int *column, double *value)
{
    const path_task *task = arguments;
    const arn_csr s = *task->strong;
    const int point = task->point_of[row];
    arn_row_sum reached = task->sums[share];
    (void)value;
    arn_row_sum_add(&reached, 0, 0);
    arn_row_sum_add(&reached, row + 1, 0);
    for (int k = s.start[point]; k < s.start[point + 1]; k++) {
        const int middle = s.column[k];
        arn_row_sum_add(&reached, task->coarse_of[middle] + 1, 0);
        for (int l = s.start[middle]; l < s.start[middle + 1]; l++)
            arn_row_sum_add(&reached, task->coarse_of[s.column[l]] + 1, 0);
    }
    for (int k = 0; k < reached.count; k++)
        arn_row_sum_take(&reached, reached.list[k]);
    for (int k = 2; k < reached.count; k++)
        column[k - 2] = reached.list[k] - 1;
    return reached.count - 2;
}

/* A coarse point with no path to another stays: it may stand for an island of strong couplings,
 * whose level no smoother can change. */
static arn_status split_again(arn_arena *scratch, arn_team *team, const arn_csr *strong,
                              arn_splitting *splitting)
{
    const int count = splitting->coarse_count;
    int *point_of = ARN_NEW(scratch, int, count + 1), *coarse_of = splitting->coarse_of;
    unsigned char *kind = ARN_NEW(scratch, unsigned char, count);
    const path_task task = {strong, coarse_of, point_of,
                            arn_row_sums_create(scratch, team, count + 1)};
    ARN_TRY(arn_arena_status(scratch));
    for (int point = 0; point < strong->rows; point++)
        point_of[coarse_of[point] < 0 ? count : coarse_of[point]] = point;

    arn_csr paths;
    const arn_csr_recipe recipe = {count, count,        count, 2L * arn_csr_entries(strong),
                                   false, follow_paths, &task, NULL};
    ARN_TRY(arn_csr_make(scratch, team, &recipe, &paths));
    ARN_TRY(choose(scratch, team, &paths, kind));

    splitting->coarse_count = 0;
    for (int k = 0; k < count; k++) {
        if (kind[k] == UNDECIDED && !depends_on_kind(&paths, kind, k, COARSE))
            kind[k] = COARSE;
        coarse_of[point_of[k]] = kind[k] == COARSE ? splitting->coarse_count : -1;
        splitting->coarse_count += kind[k] == COARSE;
    }
    return ARN_OK;
}

arn_status arn_amg_split(arn_arena *arena, arn_team *team, const arn_csr *strong,
                         bool is_aggressive, arn_splitting *splitting)
{
    *splitting = (arn_splitting){ARN_NEW(arena, int, strong->rows), 0};
    ARN_TRY(arn_arena_status(arena));
    arn_arena scratch = {.context = arena->context};
    arn_status status = split_once(&scratch, team, strong, splitting);
    if (status == ARN_OK && is_aggressive)
        status = split_again(&scratch, team, strong, splitting);
    arn_arena_release(&scratch);
    return status;
}
