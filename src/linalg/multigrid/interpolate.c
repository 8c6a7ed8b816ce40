/* A fine point i interpolates from its sources: the coarse points on which it, or a fine point k
 * on which it depends, depends strongly. In the equation sum a_ij e_j = 0, each such e_k becomes
 * an average over the sources and i, and weak neighbours that are no source take the value e_i. */
#include "linalg/multigrid/coarsen.h"

#include <math.h>

enum {
    MOST_WEIGHTS = 3,
    SELF = 1 /* the place of point i itself, whose weight is its diagonal */
};
static const double SMALLEST_WEIGHT = 0.1; /* as a share of the row's largest */

/* Branches on the entries of a row cannot be predicted, so this code has few: what belongs to no
 * source is added to place 0, and lists are written first and lengthened after. */
typedef struct row_builder {
    const arn_csr *matrix;
    const arn_splitting *splitting;
    const arn_csr *strong_coarse; /* each point's strong, coarse neighbours */
    int *place_of;                /* by point: its place among the sources, from 1, or 0 */
    int *source;                  /* by place */
    double *weight;               /* by place */
    int count;
} row_builder;

static void add_sources_of(row_builder *row, int point)
{
    const arn_csr *list = row->strong_coarse;
    for (int k = list->start[point]; k < list->start[point + 1]; k++) {
        const int j = list->column[k];
        const int is_new = row->place_of[j] == 0;
        row->source[row->count + 1] = j;
        row->weight[row->count + 1] = 0;
        row->count += is_new;
        row->place_of[j] += is_new * row->count;
    }
}

/* min(a, 0), without a branch */
static double negative_part(double a)
{
    return (a - fabs(a)) / 2;
}

/* Spreads a_ik over the sources and i, in proportion to the negative entries of row k. */
static void distribute(row_builder *row, int fine, double a_ik)
{
    const arn_csr *a = row->matrix;
    const int begin = a->start[fine] + 1, end = a->start[fine + 1];
    const double sign = arn_amg_row_sign(a, fine);
    double sum = 0;
    for (int k = begin; k < end; k++)
        sum += negative_part(sign * a->value[k]) * (row->place_of[a->column[k]] > 0);
    if (sum == 0) {
        row->weight[SELF] += a_ik;
        return;
    }
    for (int k = begin; k < end; k++)
        row->weight[row->place_of[a->column[k]]] += a_ik / sum * negative_part(sign * a->value[k]);
}

/* Leaves the sources and their weights from place SELF + 1 on, and returns their number. */
static int weigh_fine_point(row_builder *row, int i)
{
    const arn_csr *a = row->matrix;
    const bool *is_strong = row->splitting->is_strong;
    const int begin = a->start[i] + 1, end = a->start[i + 1];

    row->count = row->place_of[i] = SELF;
    row->weight[SELF] = a->value[begin - 1];
    add_sources_of(row, i);
    for (int k = begin; k < end; k++)
        if (is_strong[k] && row->splitting->coarse_of[a->column[k]] < 0)
            add_sources_of(row, a->column[k]);

    for (int k = begin; k < end; k++) {
        const int place = row->place_of[a->column[k]];
        if (place == 0 && is_strong[k])
            distribute(row, a->column[k], a->value[k]);
        else
            row->weight[place ? place : SELF] += a->value[k];
    }

    const double diagonal = row->weight[SELF];
    row->place_of[i] = 0;
    for (int place = SELF + 1; place <= row->count; place++) {
        row->place_of[row->source[place]] = 0;
        row->source[place] = row->splitting->coarse_of[row->source[place]];
        row->weight[place] /= -diagonal;
    }
    return arn_amg_row_sign(a, i) * diagonal > 0 ? row->count - SELF : 0;
}

/* Moves the weights that stay to the front, and returns their number. */
static int truncate_row(int count, int *column, double *weight)
{
    double whole = 0, kept_sum = 0;
    for (int s = 0; s < count; s++)
        whole += weight[s];

    int kept = 0;
    for (; kept < count && kept < MOST_WEIGHTS; kept++) {
        int best = kept;
        for (int s = kept + 1; s < count; s++)
            best = fabs(weight[s]) > fabs(weight[best]) ? s : best;
        const double best_weight = weight[best];
        const int best_column = column[best];
        if (kept > 0 && fabs(best_weight) < SMALLEST_WEIGHT * fabs(weight[0]))
            break;
        weight[best] = weight[kept];
        column[best] = column[kept];
        weight[kept] = best_weight;
        column[kept] = best_column;
        kept_sum += best_weight;
    }
    if (kept_sum * whole > 0)
        for (int s = 0; s < kept; s++)
            weight[s] *= whole / kept_sum;
    return kept;
}

/* Makes `count` entries row i, after the rows before it. They may lie further on in the matrix. */
static void append_row(arn_csr *matrix, int i, int count, const int *column, const double *weight)
{
    const int begin = matrix->start[i];
    for (int s = 0; s < count; s++) {
        matrix->column[begin + s] = column[s];
        matrix->value[begin + s] = weight[s];
    }
    matrix->start[i + 1] = begin + count;
}

void arn_amg_truncate(arn_csr *interpolation)
{
    for (int i = 0, begin = 0; i < interpolation->rows; i++) {
        const int end = interpolation->start[i + 1];
        int *column = interpolation->column + begin;
        double *weight = interpolation->value + begin;
        append_row(interpolation, i, truncate_row(end - begin, column, weight), column, weight);
        begin = end;
    }
}

typedef struct interpolation_task {
    row_builder *builders; /* one for each share of the rows */
    int shares;
    arn_csr *interpolation;
} interpolation_task;

/* Puts row i at entry MOST_WEIGHTS i, and its length in start[i + 1]. */
static void weigh_shares(const void *arguments, int begin, int end)
{
    const interpolation_task *task = arguments;
    arn_csr *p = task->interpolation;
    row_builder row = task->builders[begin];
    int *source = row.source + SELF + 1;
    double *weight = row.weight + SELF + 1;
    const long rows = p->rows;
    for (long i = rows * begin / task->shares; i < rows * end / task->shares; i++) {
        int count = 1;
        source[0] = row.splitting->coarse_of[i];
        weight[0] = 1;
        if (source[0] < 0)
            count = truncate_row(weigh_fine_point(&row, (int)i), source, weight);
        for (int s = 0; s < count; s++) {
            p->column[MOST_WEIGHTS * i + s] = source[s];
            p->value[MOST_WEIGHTS * i + s] = weight[s];
        }
        p->start[i + 1] = count;
    }
}

static arn_status list_strong_coarse(arn_arena *scratch, const arn_csr *matrix,
                                     const arn_splitting *splitting, arn_csr *list)
{
    list->start = ARN_NEW(scratch, int, matrix->rows + 1);
    list->column = ARN_NEW(scratch, int, arn_csr_entries(matrix));
    ARN_TRY(arn_arena_status(scratch));
    for (int i = 0, count = 0; i < matrix->rows; i++) {
        for (int k = matrix->start[i] + 1; k < matrix->start[i + 1]; k++) {
            list->column[count] = matrix->column[k];
            count += splitting->is_strong[k] & (splitting->coarse_of[matrix->column[k]] >= 0);
        }
        list->start[i + 1] = count;
    }
    return ARN_OK;
}

static arn_status weigh_rows(arn_arena *scratch, arn_team *team, const arn_csr *matrix,
                             const arn_splitting *splitting, arn_csr *interpolation)
{
    arn_csr strong_coarse = {0};
    const int shares = arn_team_size(team), places = splitting->coarse_count + SELF + 2;
    row_builder *builders = ARN_NEW(scratch, row_builder, shares);
    ARN_TRY(list_strong_coarse(scratch, matrix, splitting, &strong_coarse));
    for (int share = 0; share < shares; share++) {
        builders[share] = (row_builder){
            .matrix = matrix, .splitting = splitting, .strong_coarse = &strong_coarse};
        builders[share].place_of = ARN_NEW(scratch, int, matrix->rows);
        builders[share].source = ARN_NEW(scratch, int, places);
        builders[share].weight = ARN_NEW(scratch, double, places);
    }
    ARN_TRY(arn_arena_status(scratch));

    arn_team_run(team, weigh_shares, shares,
                 &(interpolation_task){builders, shares, interpolation});
    for (long i = 0; i < matrix->rows; i++)
        append_row(interpolation, (int)i, interpolation->start[i + 1],
                   interpolation->column + MOST_WEIGHTS * i,
                   interpolation->value + MOST_WEIGHTS * i);
    return ARN_OK;
}

arn_status arn_amg_interpolate(arn_arena *arena, arn_team *team, const arn_csr *matrix,
                               const arn_splitting *splitting, arn_csr *interpolation)
{
    const size_t room = MOST_WEIGHTS * (size_t)matrix->rows;
    *interpolation = (arn_csr){.rows = matrix->rows, .columns = splitting->coarse_count};
    interpolation->start = ARN_NEW(arena, int, matrix->rows + 1);
    interpolation->column = ARN_NEW(arena, int, room);
    interpolation->value = ARN_NEW(arena, double, room);
    ARN_TRY(arn_arena_status(arena));

    arn_arena scratch = {.context = arena->context};
    const arn_status status = weigh_rows(&scratch, team, matrix, splitting, interpolation);
    arn_arena_release(&scratch);
    return status;
}
