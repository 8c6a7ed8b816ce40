#include "linalg/precond/threshold.h"

#include <math.h>

/* A smaller pivot is all rounding, and gives way to one of this size or the drop tolerance's. */
static const double TINY_PIVOT = 0x1p-50, SUBSTITUTE_PIVOT = 1e-8;

static int most_in_row(const arn_threshold_factors *factors, bool is_schur_row)
{
    const long most = (is_schur_row ? 2L : 1L) * factors->fill;
    return most < factors->lower.rows ? (int)most : factors->lower.rows;
}

arn_status arn_threshold_create(arn_arena *arena, arn_arena *scratch, int rows, int pivots,
                                double drop_tolerance, int fill, arn_threshold_factors *factors)
{
    const arn_csr empty = {.rows = rows, .columns = rows};
    *factors = (arn_threshold_factors){pivots, empty, empty, .drop_tolerance = drop_tolerance,
                                       .fill = fill};
    factors->diagonal = ARN_NEW(arena, double, rows);
    const long most = most_in_row(factors, false), most_in_schur = most_in_row(factors, true);
    ARN_TRY(arn_csr_create(arena, rows, rows * most, &factors->lower));
    ARN_TRY(arn_csr_create(arena, rows, pivots * most + (rows - pivots) * most_in_schur,
                           &factors->upper));
    factors->row = ARN_NEW(scratch, double, rows);
    factors->heap = ARN_NEW(scratch, int, rows);
    factors->later = ARN_NEW(scratch, int, rows);
    factors->earlier = ARN_NEW(scratch, int, rows);
    factors->is_present = ARN_NEW(scratch, bool, rows);
    return arn_arena_status(scratch);
}

/* ---- Factoring ---- */

static void push(int *heap, int *count, int index)
{
    int at = (*count)++;
    for (; at > 0 && heap[(at - 1) / 2] > index; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = index;
}

static int pop_least(int *heap, int *count)
{
    const int least = heap[0], moved = heap[--*count];
    int at = 0;
    for (int child = 1; child < *count; at = child, child = 2 * child + 1) {
        child += child + 1 < *count && heap[child + 1] < heap[child];
        if (heap[child] >= moved)
            break;
        heap[at] = heap[child];
    }
    heap[at] = moved;
    return least;
}

/* Brings the columns of the `wanted` largest entries to the front, by Hoare's selection. */
static void select_largest(const double *row, int *columns, int count, int wanted)
{
    for (int low = 0, high = count - 1; wanted < count && low < high;) {
        const double middle = fabs(row[columns[wanted]]);
        int i = low, j = high;
        while (i <= j) {
            while (fabs(row[columns[i]]) > middle)
                i++;
            while (fabs(row[columns[j]]) < middle)
                j--;
            if (i <= j) {
                const int held = columns[i];
                columns[i++] = columns[j];
                columns[j--] = held;
            }
        }
        low = j < wanted ? i : low;
        high = wanted < i ? j : high;
    }
}

static void append_largest(const arn_csr *triangle, int i, const double *row, int *columns,
                           int count, int most, double factor)
{
    select_largest(row, columns, count, most);
    int end = triangle->start[i];
    for (int k = 0; k < count && k < most; k++, end++) {
        triangle->column[end] = columns[k];
        triangle->value[end] = row[columns[k]] * factor;
    }
    triangle->start[i + 1] = end;
}

/* A row in the making. Its columns to be eliminated wait in the heap. */
typedef struct work_row {
    const arn_threshold_factors *factors;
    int i, limit; /* columns before the limit are eliminated */
    int waiting, later;
} work_row;

static inline void add_entry(work_row *work, int j, double value)
{
    const arn_threshold_factors *factors = work->factors;
    if (factors->is_present[j]) {
        factors->row[j] += value;
        return;
    }
    factors->is_present[j] = true;
    factors->row[j] = value;
    if (j < work->limit)
        push(factors->heap, &work->waiting, j);
    else if (j != work->i)
        factors->later[work->later++] = j;
}

/* Returns the number of multipliers, which are listed in `earlier`. */
static int eliminate(work_row *work)
{
    const arn_threshold_factors *factors = work->factors;
    const arn_csr upper = factors->upper;
    int count = 0;
    while (work->waiting > 0) {
        const int k = pop_least(factors->heap, &work->waiting);
        const double entry = factors->row[k];
        factors->is_present[k] = false;
        if (fabs(entry) < factors->drop_tolerance)
            continue;
        for (int at = upper.start[k]; at < upper.start[k + 1]; at++)
            add_entry(work, upper.column[at], -entry * upper.value[at]);
        factors->row[k] = entry / factors->diagonal[k];
        factors->earlier[count++] = k;
    }
    return count;
}

static int drop_small(const work_row *work)
{
    const arn_threshold_factors *factors = work->factors;
    int count = 0;
    for (int k = 0; k < work->later; k++) {
        const int j = factors->later[k];
        factors->is_present[j] = false;
        if (fabs(factors->row[j]) >= factors->drop_tolerance)
            factors->later[count++] = j;
    }
    return count;
}

void arn_threshold_factor(const arn_csr *matrix, const arn_threshold_factors *factors)
{
    for (int i = 0; i < matrix->rows; i++) {
        const bool is_pivot = i < factors->pivots;
        work_row work = {factors, i, .limit = is_pivot ? i : factors->pivots};
        add_entry(&work, i, 0);
        for (int k = matrix->start[i]; k < matrix->start[i + 1]; k++)
            add_entry(&work, matrix->column[k], matrix->value[k]);
        const int multipliers = eliminate(&work);

        double diagonal = factors->row[i];
        if (is_pivot && fabs(diagonal) < TINY_PIVOT)
            diagonal = copysign(fmax(factors->drop_tolerance, SUBSTITUTE_PIVOT), diagonal);
        factors->diagonal[i] = diagonal;
        factors->is_present[i] = false;
        append_largest(&factors->lower, i, factors->row, factors->earlier, multipliers,
                       most_in_row(factors, false), 1);
        append_largest(&factors->upper, i, factors->row, factors->later, drop_small(&work),
                       most_in_row(factors, !is_pivot), is_pivot ? 1 / diagonal : 1);
    }
}

void arn_threshold_scale_back(const arn_threshold_factors *factors, const double *sizes,
                              const double *signs)
{
    const arn_csr *lower = &factors->lower;
    for (int i = 0; i < lower->rows; i++) {
        for (int k = lower->start[i]; k < lower->start[i + 1]; k++)
            lower->value[k] *= sizes[i] / sizes[lower->column[k]];
        const double inverse = 1 / (factors->diagonal[i] * sizes[i]);
        if (i < factors->pivots)
            factors->diagonal[i] = signs ? copysign(inverse, signs[i]) : inverse;
    }
}

/* ---- Solving ---- */

/* y_i -= row i of the triangle times y */
static inline void pull(const arn_csr *triangle, long i, long width, double *y)
{
    if (width == 1) {
        double rest = y[i];
        for (int k = triangle->start[i]; k < triangle->start[i + 1]; k++)
            rest -= triangle->value[k] * y[triangle->column[k]];
        y[i] = rest;
        return;
    }
    double *restrict own = y + i * width;
    for (int k = triangle->start[i]; k < triangle->start[i + 1]; k++)
        for (long column = 0; column < width; column++)
            own[column] -= triangle->value[k] * y[triangle->column[k] * width + column];
}

/* y -= the transpose of that row times y_i */
static inline void spread(const arn_csr *triangle, long i, long width, double *y)
{
    for (int k = triangle->start[i]; k < triangle->start[i + 1]; k++)
        for (long column = 0; column < width; column++)
            y[triangle->column[k] * width + column] -= triangle->value[k] * y[i * width + column];
}

void arn_threshold_forward(const arn_threshold_factors *factors, arn_threshold_form form, int width,
                           double *y)
{
    for (long i = 0; form == ARN_AS_FACTORED && i < factors->lower.rows; i++)
        pull(&factors->lower, i, width, y);
    for (long i = 0; i < factors->pivots; i++) {
        if (form != ARN_AS_FACTORED)
            spread(&factors->upper, i, width, y);
        for (long column = 0; column < width; column++)
            y[i * width + column] *= factors->diagonal[i];
    }
}

void arn_threshold_backward(const arn_threshold_factors *factors, arn_threshold_form form,
                            int width, double *y)
{
    if (form == ARN_AS_TRANSPOSED)
        for (long i = factors->lower.rows - 1; i >= 0; i--)
            spread(&factors->lower, i, width, y);
    else
        for (long i = factors->pivots - 1; i >= 0; i--)
            pull(&factors->upper, i, width, y);
}
