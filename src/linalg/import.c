#include "linalg/import.h"

#include <limits.h>
#include <math.h>

/* The entries are walked twice: to check and count them, and then to put them in their rows. */
typedef struct walk {
    arn_context *context;
    const arn_matrix_arrays *arrays;
    arn_csr rows;
    bool is_placing;
    int count;
} walk;

static arn_status refuse_entry(const walk *entries, long row, long column, double value)
{
    const int order = entries->arrays->order;
    if (entries->count == INT_MAX)
        return ARN_FAIL(entries->context, ARN_BAD_INPUT, "the matrix has 2^31 entries or more");
    if (!isfinite(value))
        return ARN_FAIL(entries->context, ARN_BAD_INPUT,
                        "the entry at (%ld, %ld) is %g; expected a finite number", row, column,
                        value);
    return ARN_FAIL(entries->context, ARN_BAD_INPUT,
                    "the entry at (%ld, %ld) is outside the matrix; expected indices from 0 to %d",
                    row, column, order - 1);
}

static inline arn_status visit(walk *entries, long row, long column, double value)
{
    const arn_csr *rows = &entries->rows;
    if (entries->is_placing) {
        const int place = rows->start[row + 1]++;
        rows->column[place] = (int)column;
        rows->value[place] = value;
        return ARN_OK;
    }
    const bool is_inside = row >= 0 && row < rows->rows && column >= 0 && column < rows->rows;
    if (!is_inside || !isfinite(value) || entries->count == INT_MAX)
        return refuse_entry(entries, row, column, value);
    rows->start[row + 1]++;
    entries->count++;
    return ARN_OK;
}

static inline arn_status visit_block(walk *entries, int block, long row, long column,
                                     const double *values)
{
    for (int a = 0; a < block; a++)
        for (int b = 0; b < block; b++)
            ARN_TRY(visit(entries, row * block + a, column * block + b, values[a * block + b]));
    return ARN_OK;
}

static arn_status need_array(const walk *entries, const void *array, const char *name, int length)
{
    if (array || length == 0)
        return ARN_OK;
    return ARN_FAIL(entries->context, ARN_BAD_INPUT, "`%s` is NULL; the %s format needs it", name,
                    arn_format_name(entries->arrays->format));
}

static arn_status need_length(const walk *entries, int length, const char *name)
{
    if (length >= 0)
        return ARN_OK;
    return ARN_FAIL(entries->context, ARN_BAD_INPUT, "`%s` is %d; expected 0 or more", name,
                    length);
}

static arn_status walk_coordinates(walk *entries)
{
    const arn_matrix_arrays *arrays = entries->arrays;
    ARN_TRY(need_length(entries, arrays->count, "count"));
    ARN_TRY(need_array(entries, arrays->row, "row", arrays->count));
    ARN_TRY(need_array(entries, arrays->column, "column", arrays->count));
    ARN_TRY(need_array(entries, arrays->value, "value", arrays->count));
    for (int k = 0; k < arrays->count; k++)
        ARN_TRY(visit(entries, arrays->row[k], arrays->column[k], arrays->value[k]));
    return ARN_OK;
}

static arn_status check_starts(const walk *entries, int rows)
{
    const int *start = entries->arrays->start;
    ARN_TRY(need_array(entries, start, "start", rows));
    if (start[0] != 0)
        return ARN_FAIL(entries->context, ARN_BAD_INPUT, "start[0] is %d; expected 0", start[0]);
    for (int i = 0; i < rows; i++)
        if (start[i + 1] < start[i])
            return ARN_FAIL(entries->context, ARN_BAD_INPUT,
                            "start[%d] is %d; expected at least start[%d], which is %d", i + 1,
                            start[i + 1], i, start[i]);
    return ARN_OK;
}

static arn_status check_compressed(const walk *entries, int rows)
{
    const arn_matrix_arrays *arrays = entries->arrays;
    ARN_TRY(check_starts(entries, rows));
    ARN_TRY(need_array(entries, arrays->column, "column", arrays->start[rows]));
    return need_array(entries, arrays->value, "value", arrays->start[rows]);
}

static arn_status walk_compressed(walk *entries, int block)
{
    const arn_matrix_arrays *arrays = entries->arrays;
    const int rows = arrays->order / block;
    ARN_TRY(check_compressed(entries, rows));
    for (int i = 0; i < rows; i++)
        for (int k = arrays->start[i]; k < arrays->start[i + 1]; k++)
            ARN_TRY(visit_block(entries, block, i, arrays->column[k],
                                arrays->value + (size_t)k * block * block));
    return ARN_OK;
}

static arn_status walk_padded(walk *entries)
{
    const arn_matrix_arrays *arrays = entries->arrays;
    ARN_TRY(need_length(entries, arrays->width, "width"));
    ARN_TRY(need_array(entries, arrays->padded_column, "padded_column", arrays->width));
    ARN_TRY(need_array(entries, arrays->padded_value, "padded_value", arrays->width));
    for (int i = 0; i < arrays->order; i++)
        for (int k = 0; k < arrays->width; k++) {
            const size_t slot = (size_t)k * arrays->order + i;
            if (arrays->padded_column[slot] != -1)
                ARN_TRY(visit(entries, i, arrays->padded_column[slot], arrays->padded_value[slot]));
        }
    return ARN_OK;
}

static arn_status walk_diagonals(walk *entries)
{
    const arn_matrix_arrays *arrays = entries->arrays;
    const int block = arrays->block_size, rows = arrays->order / block;
    ARN_TRY(need_length(entries, arrays->width, "width"));
    ARN_TRY(need_array(entries, arrays->offset, "offset", arrays->width));
    ARN_TRY(need_array(entries, arrays->padded_value, "padded_value", arrays->width));
    for (int i = 0; i < rows; i++)
        for (int k = 0; k < arrays->width; k++) {
            const long column = (long)i + arrays->offset[k];
            const size_t slot = (size_t)k * rows + i;
            if (column >= 0 && column < rows)
                ARN_TRY(visit_block(entries, block, i, column,
                                    arrays->padded_value + slot * block * block));
        }
    return ARN_OK;
}

static arn_status walk_entries(walk *entries)
{
    switch (entries->arrays->format) {
    case ARN_FORMAT_COO:
        return walk_coordinates(entries);
    case ARN_FORMAT_CSR:
        return walk_compressed(entries, 1);
    case ARN_FORMAT_BSR:
        return walk_compressed(entries, entries->arrays->block_size);
    case ARN_FORMAT_ELL:
        return walk_padded(entries);
    case ARN_FORMAT_HYB:
        ARN_TRY(walk_padded(entries));
        return walk_coordinates(entries);
    case ARN_FORMAT_DIA:
        return walk_diagonals(entries);
    default:
        return ARN_FAIL(entries->context, ARN_BAD_INPUT,
                        "the arrays' format is not one of coo, csr, ell, hyb, dia and bsr");
    }
}

static bool is_sorted(const arn_csr *rows)
{
    for (int i = 0; i < rows->rows; i++)
        for (int k = rows->start[i] + 1; k < rows->start[i + 1]; k++)
            if (rows->column[k] < rows->column[k - 1])
                return false;
    return true;
}

/* Two transpositions are a stable sort in linear time, however long a row is. */
static arn_status sort_rows(arn_arena *arena, arn_csr *rows)
{
    arn_csr transposed;
    ARN_TRY(arn_csr_transpose(arena, rows, &transposed));
    arn_csr_free(arena, rows);
    ARN_TRY(arn_csr_transpose(arena, &transposed, rows));
    arn_csr_free(arena, &transposed);
    return ARN_OK;
}

static arn_status add_duplicates(arn_context *context, arn_csr *rows)
{
    int next = 0, kept = 0;
    for (int i = 0; i < rows->rows; i++) {
        const int end = rows->start[i + 1];
        while (next < end) {
            const int column = rows->column[next];
            double sum = rows->value[next++];
            while (next < end && rows->column[next] == column)
                sum += rows->value[next++];
            if (!isfinite(sum))
                return ARN_FAIL(context, ARN_BAD_INPUT,
                                "the entries at (%d, %d) add up to %g; expected a finite number", i,
                                column, sum);
            rows->column[kept] = column;
            rows->value[kept++] = sum;
        }
        rows->start[i + 1] = kept;
    }
    return ARN_OK;
}

/* Whether sound compressed rows are sorted, inside the matrix and finite, as they usually are. */
static bool is_tidy(const arn_matrix_arrays *arrays, int block)
{
    const int rows = arrays->order / block;
    const long count = (long)arrays->start[rows] * block * block;
    int faults = count > INT_MAX;
    for (int i = 0; i < rows; i++)
        for (int k = arrays->start[i], before = -1; k < arrays->start[i + 1]; k++) {
            faults |= arrays->column[k] <= before || arrays->column[k] >= rows;
            before = arrays->column[k];
        }
    for (long k = 0; k < count; k++)
        faults |= !isfinite(arrays->value[k]);
    return !faults;
}

static arn_status copy_tidy(arn_arena *arena, const arn_matrix_arrays *arrays, int block,
                            arn_csr *rows)
{
    const int order = arrays->order, count = arrays->start[order / block] * block * block;
    int *start = ARN_NEW(arena, int, order + 1), *column = ARN_NEW(arena, int, count);
    double *value = ARN_NEW(arena, double, count);
    ARN_TRY(arn_arena_status(arena));

    for (int i = 0, place = 0; i < order / block; i++)
        for (int a = 0; a < block; a++) {
            const int begin = arrays->start[i], end = arrays->start[i + 1];
            for (int b = 0; b < block; b++)
                for (int k = begin, to = place + b; k < end; k++, to += block) {
                    column[to] = arrays->column[k] * block + b;
                    value[to] = arrays->value[(k * block + a) * block + b];
                }
            place += (end - begin) * block;
            start[i * block + a + 1] = place;
        }
    *rows = (arn_csr){order, order, start, column, value};
    return ARN_OK;
}

arn_status arn_csr_import(arn_arena *arena, const arn_matrix_arrays *arrays, arn_csr *rows)
{
    const int order = arrays->order;
    walk entries = {.context = arena->context, .arrays = arrays};
    if (arrays->format == ARN_FORMAT_CSR || arrays->format == ARN_FORMAT_BSR) {
        const int block = arrays->format == ARN_FORMAT_BSR ? arrays->block_size : 1;
        ARN_TRY(check_compressed(&entries, order / block));
        if (is_tidy(arrays, block))
            return copy_tidy(arena, arrays, block, rows);
    }

    entries.rows = (arn_csr){order, order, ARN_NEW(arena, int, order + 1), NULL, NULL};
    ARN_TRY(arn_arena_status(arena));
    ARN_TRY(walk_entries(&entries));

    entries.rows.column = ARN_NEW(arena, int, entries.count);
    entries.rows.value = ARN_NEW(arena, double, entries.count);
    ARN_TRY(arn_arena_status(arena));
    arn_counts_to_cursors(entries.rows.start, order);
    entries.is_placing = true;
    ARN_TRY(walk_entries(&entries));

    *rows = entries.rows;
    if (!is_sorted(rows))
        ARN_TRY(sort_rows(arena, rows));
    return add_duplicates(arena->context, rows);
}
