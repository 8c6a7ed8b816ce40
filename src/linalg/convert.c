/* A matrix's sorted rows to the arrays of each public format. */
#include "linalg/matrix.h"

#include <limits.h>
#include <string.h>

static int row_length(const arn_csr *rows, int i)
{
    return rows->start[i + 1] - rows->start[i];
}

static int longest_row(const arn_csr *rows)
{
    int longest = 0;
    for (int i = 0; i < rows->rows; i++)
        if (row_length(rows, i) > longest)
            longest = row_length(rows, i);
    return longest;
}

int arn_csr_hybrid_width(const arn_csr *rows)
{
    for (int width = 0;; width++) {
        long longer_rows = 0;
        for (int i = 0; i < rows->rows; i++)
            longer_rows += row_length(rows, i) > width;
        if (longer_rows == 0 || 3 * longer_rows < rows->rows)
            return width;
    }
}

static arn_status check_padded_size(arn_context *context, arn_format format, long size)
{
    if (size <= INT_MAX)
        return ARN_OK;
    return ARN_FAIL(context, ARN_BAD_INPUT,
                    "with its padding, the %s format would have %.3g entries; "
                    "expected fewer than 2^31, so choose another format",
                    arn_format_name(format), (double)size);
}

static void to_compressed(const arn_csr *rows, arn_matrix_arrays *arrays)
{
    arrays->count = arn_csr_entries(rows);
    arrays->start = rows->start;
    arrays->column = rows->column;
    arrays->value = rows->value;
}

/* Lists the entries that follow the first `skipped` of each row. */
static arn_status to_coordinates(arn_arena *arena, const arn_csr *rows, int skipped,
                                 arn_matrix_arrays *arrays)
{
    int count = 0;
    for (int i = 0; i < rows->rows; i++)
        if (row_length(rows, i) > skipped)
            count += row_length(rows, i) - skipped;
    int *row = ARN_NEW(arena, int, count);
    int *column = ARN_NEW(arena, int, count);
    double *value = ARN_NEW(arena, double, count);
    ARN_TRY(arn_arena_status(arena));

    int place = 0;
    for (int i = 0; i < rows->rows; i++)
        for (int k = skipped; k < row_length(rows, i); k++, place++) {
            row[place] = i;
            column[place] = rows->column[rows->start[i] + k];
            value[place] = rows->value[rows->start[i] + k];
        }
    arrays->count = count;
    arrays->row = row;
    arrays->column = column;
    arrays->value = value;
    return ARN_OK;
}

/* Pads or cuts each row to `width` entries. */
static arn_status to_padded(arn_arena *arena, const arn_csr *rows, int width,
                            arn_matrix_arrays *arrays)
{
    const long size = (long)width * rows->rows;
    ARN_TRY(check_padded_size(arena->context, arrays->format, size));
    int *column = ARN_NEW(arena, int, size);
    double *value = ARN_NEW(arena, double, size);
    ARN_TRY(arn_arena_status(arena));

    for (int i = 0; i < rows->rows; i++)
        for (int k = 0; k < width; k++) {
            const bool is_entry = k < row_length(rows, i);
            column[k * rows->rows + i] = is_entry ? rows->column[rows->start[i] + k] : -1;
            value[k * rows->rows + i] = is_entry ? rows->value[rows->start[i] + k] : 0;
        }
    arrays->width = width;
    arrays->padded_column = column;
    arrays->padded_value = value;
    return ARN_OK;
}

/* Sets rank[offset] for the diagonals that hold a block, counting from 1, and returns how many. */
static int rank_diagonals(const arn_csr *blocks, int *rank)
{
    for (int i = 0; i < blocks->rows; i++)
        for (int k = blocks->start[i]; k < blocks->start[i + 1]; k++)
            rank[blocks->column[k] - i] = 1;
    int count = 0;
    for (int offset = 1 - blocks->rows; offset < blocks->rows; offset++)
        if (rank[offset])
            rank[offset] = ++count;
    return count;
}

static arn_status to_diagonals(arn_arena *arena, const arn_csr *blocks, arn_matrix_arrays *arrays)
{
    const int rows = blocks->rows, area = arrays->block_size * arrays->block_size;
    int *ranks = ARN_NEW(arena, int, 2L * rows);
    ARN_TRY(arn_arena_status(arena));
    int *rank = ranks + rows; /* offsets may be negative */
    const int width = rank_diagonals(blocks, rank);

    const long size = (long)width * rows * area;
    ARN_TRY(check_padded_size(arena->context, arrays->format, size));
    int *offsets = ARN_NEW(arena, int, width);
    double *value = ARN_NEW(arena, double, size);
    ARN_TRY(arn_arena_status(arena));

    for (int i = 0; i < rows; i++)
        for (int k = blocks->start[i]; k < blocks->start[i + 1]; k++) {
            const int offset = blocks->column[k] - i, diagonal = rank[offset] - 1;
            offsets[diagonal] = offset;
            memcpy(value + (diagonal * rows + i) * area, blocks->value + k * area,
                   area * sizeof(double));
        }
    arn_arena_free(arena, ranks);
    arrays->width = width;
    arrays->offset = offsets;
    arrays->padded_value = value;
    return ARN_OK;
}

static arn_status fill_arrays(arn_arena *arena, const arn_csr *rows, arn_matrix_arrays *arrays)
{
    arn_csr blocks;
    switch (arrays->format) {
    case ARN_FORMAT_COO:
        return to_coordinates(arena, rows, 0, arrays);
    case ARN_FORMAT_CSR:
        to_compressed(rows, arrays);
        return ARN_OK;
    case ARN_FORMAT_ELL:
        return to_padded(arena, rows, longest_row(rows), arrays);
    case ARN_FORMAT_HYB:
        ARN_TRY(to_padded(arena, rows, arn_csr_hybrid_width(rows), arrays));
        return to_coordinates(arena, rows, arrays->width, arrays);
    case ARN_FORMAT_DIA:
        ARN_TRY(arn_csr_to_blocks(arena, rows, arrays->block_size, &blocks));
        ARN_TRY(to_diagonals(arena, &blocks, arrays));
        arn_csr_free(arena, &blocks);
        return ARN_OK;
    case ARN_FORMAT_BSR:
        ARN_TRY(arn_csr_to_blocks(arena, rows, arrays->block_size, &blocks));
        to_compressed(&blocks, arrays);
        return ARN_OK;
    default:
        return ARN_FAIL(arena->context, ARN_BAD_INPUT,
                        "a matrix converts only to coo, csr, ell, hyb, dia or bsr");
    }
}

arn_status arn_matrix_convert(arn_context *context, arn_matrix *matrix, arn_format format,
                              arn_matrix_arrays *arrays)
{
    if (!arrays || arrays->size == 0)
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "the arrays to fill have no size; start from ARN_MATRIX_ARRAYS_INIT");
    arn_matrix_arrays filled = ARN_MATRIX_ARRAYS_INIT;
    filled.format = format;
    filled.order = arn_matrix_order(matrix);
    filled.block_size = matrix->block;

    arn_arena_release(&matrix->converted);
    matrix->converted.context = context;
    ARN_TRY(fill_arrays(&matrix->converted, &matrix->rows, &filled));
    arn_copy_sized(arrays, &filled);
    return ARN_OK;
}
