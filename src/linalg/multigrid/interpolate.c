/* A fine point i interpolates from its sources: the coarse points on which it, or a fine point k
 * on which it depends, depends strongly. In the equation sum a_ij e_j = 0, each such e_k becomes
 * an average over the sources and i, and weak neighbours that are no source take the value e_i. */
#include "linalg/multigrid/coarsen.h"

#include <math.h>

enum {
    MOST_WEIGHTS = 4
};
static const double SMALLEST_WEIGHT = 0.1; /* as a share of the row's largest */

typedef struct row_builder {
    const arn_csr *matrix;
    const arn_splitting *splitting;
    int *place_of; /* by point: its place among the sources, from 1, or 0 */
    int *source;
    double *weight;
    int count;
} row_builder;

static void add_strong_coarse_neighbours(row_builder *row, int point)
{
    const arn_csr *a = row->matrix;
    for (int k = a->start[point] + 1; k < a->start[point + 1]; k++) {
        const int j = a->column[k];
        if (row->splitting->is_strong[k] && row->splitting->coarse_of[j] >= 0 &&
            !row->place_of[j]) {
            row->source[row->count] = j;
            row->weight[row->count] = 0;
            row->place_of[j] = ++row->count;
        }
    }
}

/* Spreads a_ik over the sources and i, in proportion to the negative entries of row k. Returns
 * the share of i. */
static double distribute(row_builder *row, int i, int fine, double a_ik)
{
    const arn_csr *a = row->matrix;
    const int begin = a->start[fine] + 1, end = a->start[fine + 1];
    double to_sources = 0, to_self = 0;
    for (int k = begin; k < end; k++) {
        const double entry = a->value[k] < 0 ? a->value[k] : 0;
        to_sources += row->place_of[a->column[k]] ? entry : 0;
        to_self += a->column[k] == i ? entry : 0;
    }
    if (to_sources == 0)
        return a_ik;

    const double scale = a_ik / (to_sources + to_self);
    for (int k = begin; k < end; k++)
        if (row->place_of[a->column[k]] && a->value[k] < 0)
            row->weight[row->place_of[a->column[k]] - 1] += scale * a->value[k];
    return scale * to_self;
}

static void weigh_fine_point(row_builder *row, int i)
{
    const arn_csr *a = row->matrix;
    const bool *is_strong = row->splitting->is_strong;
    const int begin = a->start[i] + 1, end = a->start[i + 1];

    row->count = 0;
    add_strong_coarse_neighbours(row, i);
    for (int k = begin; k < end; k++)
        if (is_strong[k] && row->splitting->coarse_of[a->column[k]] < 0)
            add_strong_coarse_neighbours(row, a->column[k]);

    double diagonal = a->value[begin - 1];
    for (int k = begin; k < end; k++) {
        const int j = a->column[k];
        if (row->place_of[j])
            row->weight[row->place_of[j] - 1] += a->value[k];
        else if (is_strong[k])
            diagonal += distribute(row, i, j, a->value[k]);
        else
            diagonal += a->value[k];
    }

    for (int s = 0; s < row->count; s++) {
        row->place_of[row->source[s]] = 0;
        row->source[s] = row->splitting->coarse_of[row->source[s]];
        row->weight[s] /= -diagonal;
    }
    if (!(diagonal > 0))
        row->count = 0;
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

/* Truncates a row and makes it row i, after the rows before it. */
static void append_row(arn_csr *interpolation, int i, int count, int *column, double *weight)
{
    const int kept = truncate_row(count, column, weight), begin = interpolation->start[i];
    for (int s = 0; s < kept; s++) {
        interpolation->column[begin + s] = column[s];
        interpolation->value[begin + s] = weight[s];
    }
    interpolation->start[i + 1] = begin + kept;
}

void arn_amg_truncate(arn_csr *interpolation)
{
    for (int i = 0, begin = 0; i < interpolation->rows; i++) {
        const int end = interpolation->start[i + 1];
        append_row(interpolation, i, end - begin, interpolation->column + begin,
                   interpolation->value + begin);
        begin = end;
    }
}

arn_status arn_amg_interpolate(arn_arena *arena, const arn_csr *matrix,
                               const arn_splitting *splitting, arn_csr *interpolation)
{
    const size_t points = matrix->rows;
    *interpolation = (arn_csr){.rows = matrix->rows, .columns = splitting->coarse_count};
    interpolation->start = ARN_NEW(arena, int, points + 1);
    interpolation->column = ARN_NEW(arena, int, MOST_WEIGHTS *points);
    interpolation->value = ARN_NEW(arena, double, MOST_WEIGHTS *points);
    row_builder row = {.matrix = matrix, .splitting = splitting};
    row.place_of = ARN_NEW(arena, int, points);
    row.source = ARN_NEW(arena, int, points);
    row.weight = ARN_NEW(arena, double, points);
    ARN_TRY(arn_arena_status(arena));

    for (int i = 0; i < matrix->rows; i++) {
        if (splitting->coarse_of[i] >= 0) {
            row.count = 1;
            row.source[0] = splitting->coarse_of[i];
            row.weight[0] = 1;
        } else {
            weigh_fine_point(&row, i);
        }
        append_row(interpolation, i, row.count, row.source, row.weight);
    }
    arn_arena_free(arena, row.place_of);
    arn_arena_free(arena, row.source);
    arn_arena_free(arena, row.weight);
    return ARN_OK;
}
