/* Gathers sorted rows into square blocks, and finds the size of block that a matrix is made of. */
#include "linalg/matrix.h"

#include <limits.h>
#include <string.h>

enum {
    LEAST_PERCENT_FILLED = 70
};

/* The number of blocks in a row of blocks that are all full, as they usually are, or else -1. */
static int count_full_blocks(const arn_csr *rows, int block, const int *start)
{
    const int length = start[1] - start[0];
    const int *first = rows->column + start[0];
    if (block == 1)
        return length;
    int faults = length % block;
    for (int a = 1; a < block && !faults; a++)
        faults = start[a + 1] - start[a] != length ||
                 memcmp(first, rows->column + start[a], length * sizeof(int)) != 0;
    for (int k = 0; k < length && !faults; k += block)
        faults = first[k] % block != 0 || first[k + block - 1] != first[k] + block - 1;
    return faults ? -1 : length / block;
}

static void copy_full_blocks(const arn_csr *rows, int block, const int *start, int count,
                             int *columns, double *values)
{
    for (int k = 0; k < count; k++)
        columns[k] = rows->column[start[0] + k * block] / block;
    for (int a = 0; a < block; a++)
        for (int b = 0; b < block; b++)
            for (int k = 0; k < count; k++)
                values[(k * block + a) * block + b] = rows->value[start[a] + k * block + b];
}

/* Merges the rows of the row of blocks `block_row`, and returns how many blocks they touch. Unless
 * `columns` is NULL, it stores those blocks in `columns` and in `values`, which are zero. */
static int merge_rows(const arn_csr *rows, int block, int block_row, int *columns, double *values)
{
    const int *start = rows->start + block_row * block;
    const int full = count_full_blocks(rows, block, start);
    if (full >= 0) {
        if (columns)
            copy_full_blocks(rows, block, start, full, columns, values);
        return full;
    }

    int next[ARN_MAX_BLOCK_SIZE];
    for (int a = 0; a < block; a++)
        next[a] = start[a];

    for (int count = 0;; count++) {
        int least = INT_MAX;
        for (int a = 0; a < block; a++)
            if (next[a] < start[a + 1] && rows->column[next[a]] < least)
                least = rows->column[next[a]];
        if (least == INT_MAX)
            return count;

        const int first = least - least % block;
        if (columns)
            columns[count] = least / block;
        for (int a = 0; a < block; a++)
            for (; next[a] < start[a + 1] && rows->column[next[a]] < first + block; next[a]++) {
                const int b = rows->column[next[a]] - first;
                if (columns)
                    values[(count * block + a) * block + b] = rows->value[next[a]];
            }
    }
}

/* The number of elements in the blocks that entries touch. Counting stops beyond `limit`. */
static long touched_area(const arn_csr *rows, int block, long limit)
{
    long area = 0;
    for (int i = 0; i < rows->rows / block && area <= limit; i++)
        area += (long)merge_rows(rows, block, i, NULL, NULL) * block * block;
    return area;
}

int arn_csr_find_block_size(const arn_csr *rows)
{
    int best = 1;
    long largest_area = 100L * arn_csr_entries(rows) / LEAST_PERCENT_FILLED;
    for (int block = 2; block <= ARN_MAX_BLOCK_SIZE && largest_area > 0; block++) {
        if (rows->rows % block != 0)
            continue;
        const long area = touched_area(rows, block, largest_area);
        if (area <= largest_area) {
            best = block;
            largest_area = area;
        }
    }
    return best;
}

arn_status arn_csr_to_blocks(arn_arena *arena, const arn_csr *rows, int block, arn_csr *blocks)
{
    const long area = touched_area(rows, block, INT_MAX);
    if (area > INT_MAX)
        return ARN_FAIL(arena->context, ARN_BAD_INPUT,
                        "in blocks of %d the matrix has 2^31 entries or more; "
                        "choose a smaller block size",
                        block);
    const int block_rows = rows->rows / block;
    int *start = ARN_NEW(arena, int, block_rows + 1);
    int *column = ARN_NEW(arena, int, area / block / block);
    double *value = ARN_NEW(arena, double, area);
    ARN_TRY(arn_arena_status(arena));

    for (int i = 0; i < block_rows; i++)
        start[i + 1] = start[i] + merge_rows(rows, block, i, column + start[i],
                                             value + start[i] * block * block);
    *blocks = (arn_csr){block_rows, rows->columns / block, start, column, value};
    return ARN_OK;
}
