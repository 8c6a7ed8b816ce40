/* Finding a band, blocks or a Toeplitz structure in a sparse matrix, and copying it into arrays. */
#include "linalg/wz/wz.h"

#include "backend/ranks.h"
#include "linalg/matrix.h"

#include <limits.h>
#include <stdlib.h>

enum {
    SMALL_ORDER = 32 /* up to this, one or two block rows count as a structure */
};

typedef struct entry {
    int i, j;
    double value;
} entry;

#define NONZERO_ENTRIES(rows, e)                                                 \
    for (entry e = {0}; (e).i < (rows)->rows; (e).i++)                           \
        for (int at = (rows)->start[(e).i]; at < (rows)->start[(e).i + 1]; at++) \
            if ((e).j = (rows)->column[at], ((e).value = (rows)->value[at]) != 0)

/* Of a copy. Its factors take as much again, or twice that. */
static double most_numbers(void)
{
    return arn_machine_memory() / 4 / sizeof(double);
}

static arn_status take_dense(arn_wz *wz, const arn_csr *rows)
{
    const size_t n = rows->rows;
    if ((double)n * (double)n > most_numbers())
        return ARN_FAIL(wz->arena.context, ARN_NO_MEMORY,
                        "a dense matrix of order %zu and its factors take %.3g GB, which is over "
                        "half of the memory; expected wz-banded or iwz",
                        n, 16e-9 * (double)n * (double)n);
    double *values = ARN_NEW(&wz->arena, double, n *n);
    ARN_TRY(arn_arena_status(&wz->arena));
    NONZERO_ENTRIES (rows, e)
        values[e.i * n + e.j] = e.value;
    wz->matrix.arrays.values = values;
    return ARN_OK;
}

arn_status arn_wz_convert_to_band(arn_wz *wz, int semibandwidth)
{
    arn_wz_arrays *arrays = &wz->matrix.arrays;
    const size_t w = semibandwidth;
    double *values = ARN_NEW(&wz->arena, double, arrays->order *(2 * w + 1));
    ARN_TRY(arn_arena_status(&wz->arena));
    for (int i = 0; i < arrays->order; i++) {
        arn_stretch row[ARN_STRETCHES];
        arn_wz_row(&wz->matrix, i, row);
        for (const arn_stretch *stretch = row; stretch < row + ARN_STRETCHES; stretch++)
            for (int k = 0; k < stretch->count; k++)
                if (stretch->value[k] != 0)
                    values[2 * w * i + w + arn_stretch_column(stretch, k)] = stretch->value[k];
    }
    *arrays = (arn_wz_arrays){arrays->size,    ARN_WZ_BANDED, arrays->order,
                              arrays->systems, semibandwidth, .values = values};
    wz->matrix.sparse = NULL;
    return ARN_OK;
}

static arn_status take_band(arn_wz *wz, const arn_csr *rows)
{
    const double widest = most_numbers() / rows->rows / 2;
    int w = 0;
    NONZERO_ENTRIES (rows, e) {
        w = abs(e.i - e.j) > w ? abs(e.i - e.j) : w;
        if (w > widest)
            return ARN_FAIL(
                wz->arena.context, ARN_BAD_INPUT,
                "counting from 1, entry (%d, %d) makes the band too wide for the memory; "
                "expected none over %.0f from the diagonal, or the method iwz",
                e.i + 1, e.j + 1, widest);
    }
    wz->matrix.arrays.method = ARN_WZ_INCOMPLETE;
    wz->matrix.sparse = rows;
    return arn_wz_convert_to_band(wz, w);
}

/* ---- Blocks ---- */

/* Where a matrix departs from a structure. */
typedef struct misfit {
    long count;
    entry first;
    entry model;  /* the entry that the first should equal */
    bool differs; /* from its model; otherwise the first is out of place */
} misfit;

static entry entry_at(const arn_csr *rows, int i, int j)
{
    const int k = arn_csr_find(rows, i, j);
    return (entry){i, j, k < 0 ? 0 : rows->value[k]};
}

static void note(misfit *found, entry at, const entry *model)
{
    const bool is_earlier =
        at.i < found->first.i || (at.i == found->first.i && at.j < found->first.j);
    if (found->count++ == 0 || is_earlier)
        *found = (misfit){found->count, at, model ? *model : at, model != NULL};
}

/* Stops counting beyond `most`. A missing entry is noticed from the block before it. */
static misfit find_misfit(const arn_csr *rows, int q, bool is_toeplitz, long most)
{
    misfit found = {0};
    NONZERO_ENTRIES (rows, e) {
        if (found.count > most)
            return found;
        if (abs(e.i / q - e.j / q) > 1) {
            note(&found, e, NULL);
            continue;
        }
        if (is_toeplitz && e.i >= q && e.j >= q) {
            const entry model = entry_at(rows, e.i - q, e.j - q);
            if (model.value != e.value)
                note(&found, e, &model);
        }
        if (is_toeplitz && e.i < rows->rows - q && e.j < rows->rows - q) {
            const entry next = entry_at(rows, e.i + q, e.j + q);
            if (next.value == 0)
                note(&found, next, &e);
        }
    }
    return found;
}

static arn_status refuse_misfit(const arn_wz *wz, const arn_csr *rows, int q, bool is_toeplitz)
{
    const misfit found = find_misfit(rows, q, is_toeplitz, LONG_MAX);
    const entry e = found.first, model = found.model;
    arn_context *context = wz->arena.context;
    if (found.differs)
        return ARN_FAIL(
            context, ARN_BAD_INPUT,
            "the matrix is not block Toeplitz: counting from 1, entry (%d, %d) is %.17g; "
            "expected the %.17g of entry (%d, %d), for blocks of %d",
            e.i + 1, e.j + 1, e.value, model.value, model.i + 1, model.j + 1, q);
    if (wz->matrix.arrays.method == ARN_WZ_TRIDIAGONAL)
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "the matrix is not tridiagonal: counting from 1, entry (%d, %d) is %g; "
                        "expected zero",
                        e.i + 1, e.j + 1, e.value);
    return ARN_FAIL(context, ARN_BAD_INPUT,
                    "the matrix is not block tridiagonal: counting from 1, entry (%d, %d) is %g; "
                    "expected zero, for blocks of %d",
                    e.i + 1, e.j + 1, e.value, q);
}

/* Any matrix has one or two block rows, so those count only if it is small or half full. */
static int largest_block_size(const arn_csr *rows)
{
    double count = 0;
    NONZERO_ENTRIES (rows, e)
        count++;
    const int n = rows->rows;
    return n <= SMALL_ORDER || 2 * count >= (double)n * n ? n : n / 3;
}

/* The smallest that fits. Otherwise the one that was most likely meant: larger blocks hide a few
 * more faults, so it is the smallest with not many more than the fewest. */
static int choose_block_size(const arn_csr *rows, bool is_toeplitz)
{
    const int n = rows->rows, largest = largest_block_size(rows);
    for (int q = 1; q <= largest; q++)
        if (n % q == 0 && find_misfit(rows, q, is_toeplitz, 0).count == 0)
            return q;
    long fewest = LONG_MAX / 4;
    for (int q = largest; q >= 1; q--)
        if (n % q == 0) {
            const long count = find_misfit(rows, q, is_toeplitz, fewest).count;
            fewest = count < fewest ? count : fewest;
        }
    int q = 1;
    while (n % q != 0 || find_misfit(rows, q, is_toeplitz, 2 * fewest).count > 2 * fewest)
        q++;
    return q;
}

static arn_status take_blocks(arn_wz *wz, const arn_csr *rows, int q)
{
    arn_wz_arrays *arrays = &wz->matrix.arrays;
    const bool is_toeplitz = arrays->method == ARN_WZ_TOEPLITZ;
    if (rows->rows % q != 0)
        return ARN_FAIL(wz->arena.context, ARN_BAD_INPUT,
                        "the block size is %d; expected a divisor of the order, %d", q, rows->rows);
    if (find_misfit(rows, q, is_toeplitz, 0).count > 0)
        return refuse_misfit(wz, rows, q, is_toeplitz);

    const size_t stored_rows = is_toeplitz ? q : rows->rows, size = stored_rows * q;
    if (3.0 * (double)size > most_numbers())
        return ARN_FAIL(wz->arena.context, ARN_NO_MEMORY,
                        "the blocks of %d are too large for the memory; expected the method iwz",
                        q);
    double *blocks = ARN_NEW(&wz->arena, double, 3 * size);
    ARN_TRY(arn_arena_status(&wz->arena));
    NONZERO_ENTRIES (rows, e)
        blocks[(1 + e.j / q - e.i / q) * size + e.i % stored_rows * q + e.j % q] = e.value;
    arrays->lower = blocks;
    arrays->diagonal = blocks + size;
    arrays->upper = blocks + 2 * size;
    return ARN_OK;
}

static bool falls_apart(const arn_wz_arrays *arrays, int order)
{
    for (int i = order; i < arrays->order; i += order)
        if (arrays->lower[i] != 0 || arrays->upper[i - 1] != 0)
            return false;
    return true;
}

/* It is a batch if it falls into systems of one order. */
static arn_status take_tridiagonal(arn_wz *wz, const arn_csr *rows)
{
    arn_wz_arrays *arrays = &wz->matrix.arrays;
    ARN_TRY(take_blocks(wz, rows, 1));
    int order = 1;
    while (rows->rows % order != 0 || !falls_apart(arrays, order))
        order++;
    arrays->order = order;
    arrays->systems = rows->rows / order;
    return ARN_OK;
}

arn_status arn_wz_find_structure(arn_wz *wz, arn_wz_method method)
{
    const arn_csr *rows = &wz->source->rows;
    arn_wz_arrays *arrays = &wz->matrix.arrays;
    *arrays = (arn_wz_arrays){sizeof *arrays, method, .order = rows->rows};
    switch (method) {
    case ARN_WZ_DENSE:
        return take_dense(wz, rows);
    case ARN_WZ_TRIDIAGONAL:
        return take_tridiagonal(wz, rows);
    case ARN_WZ_BANDED:
        return take_band(wz, rows);
    case ARN_WZ_INCOMPLETE:
        wz->matrix.sparse = rows;
        return ARN_OK;
    default:
        arrays->block_size = wz->options.block_size > 0
                                 ? wz->options.block_size
                                 : choose_block_size(rows, method == ARN_WZ_TOEPLITZ);
        return take_blocks(wz, rows, arrays->block_size);
    }
}
