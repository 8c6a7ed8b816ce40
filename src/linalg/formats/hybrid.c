/* HYB, and its two extremes, ELL and COO. */
#include "linalg/formats/formats.h"

#include "linalg/formats/rows.kernels.h"
#include "linalg/formats/sliced.kernels.h"
#include "linalg/pattern.h"

typedef struct ell_part {
    int width;
    int *slot_start, *columns;
    double *diagonal, *entries;
} ell_part;

typedef struct coo_part {
    int count;
    int *chunk_start, *rows, *columns;
    double *values;
} coo_part;

typedef struct stored_hybrid {
    ell_part ell;
    coo_part coo;
} stored_hybrid;

static void multiply(const void *self, const arn_space *space, const double *x, double *y,
                     const double *other)
{
    const ell_part *ell = &((const stored_hybrid *)self)->ell;
    const coo_part *coo = &((const stored_hybrid *)self)->coo;
    const bool has_ell = ell->width != ARN_ONLY_TRIPLES, has_coo = coo->count > 0 || !has_ell;
    const int chunks = ARN_CHUNKS(space->slices);
    if (has_ell)
        ARN_LAUNCH_AS(space->backend, sliced_multiply, arn_space_shape(space), chunks,
                      .slices = space->slices, .slot_start = ell->slot_start,
                      .columns = ell->columns, .diagonal = ell->diagonal, .blocks = ell->entries,
                      ARN_PRODUCT_VALUES(space, x, y, has_coo ? NULL : other));
    if (has_coo)
        ARN_LAUNCH_AS(space->backend, triples_multiply, arn_space_shape(space), chunks,
                      .slices = space->slices, .start = coo->chunk_start, .rows = coo->rows,
                      .columns = coo->columns, .values = coo->values, .adds = has_ell,
                      ARN_PRODUCT_VALUES(space, x, y, other));
}

static int count_off_diagonal(const arn_csr *rows, int i)
{
    int count = 0;
    for (int k = rows->start[i]; k < rows->start[i + 1]; k++)
        count += rows->column[k] != i;
    return count;
}

int arn_ell_width(const arn_csr *rows)
{
    int width = 0;
    for (int i = 0; i < rows->rows; i++) {
        const int count = count_off_diagonal(rows, i);
        width = count > width ? count : width;
    }
    return width;
}

static int count_tail(const arn_csr *rows, int width)
{
    if (width == ARN_ONLY_TRIPLES)
        return arn_csr_entries(rows);
    int tail = 0;
    for (int i = 0; i < rows->rows; i++) {
        const int count = count_off_diagonal(rows, i);
        tail += count > width ? count - width : 0;
    }
    return tail;
}

/* ELL has no triangles, but two halves stream from memory faster than one whole. */
static void split_slots(int *slot_start, int slices, int width)
{
    for (int slice = 0; slice < slices; slice++) {
        END_SLOT(slice, LOWER) = width / 2;
        END_SLOT(slice, UPPER) = width - width / 2;
    }
    arn_stack_triangles(slot_start, slices);
}

static long ell_place(const ell_part *ell, int node, int k)
{
    const int *slot_start = ell->slot_start;
    const int slice = node / ARN_SLICE, half = ell->width / 2;
    const int slot = k < half ? FIRST_SLOT(slice, LOWER) + k : FIRST_SLOT(slice, UPPER) + k - half;
    return AT(slot, node % ARN_SLICE);
}

static void fill_row(const arn_csr *rows, double scale, int i, ell_part *ell, coo_part *coo)
{
    const int node = ARN_FIRST_NODE + i;
    for (int k = rows->start[i], filled = 0; k < rows->start[i + 1]; k++) {
        const int column = ARN_FIRST_NODE + rows->column[k];
        if (column == node && ell->width != ARN_ONLY_TRIPLES) {
            ell->diagonal[node] = scale * rows->value[k];
        } else if (filled < ell->width) {
            const long place = ell_place(ell, node, filled++);
            ell->columns[place] = column;
            ell->entries[place] = scale * rows->value[k];
        } else {
            coo->rows[coo->count] = node;
            coo->columns[coo->count] = column;
            coo->values[coo->count++] = scale * rows->value[k];
            coo->chunk_start[node / (ARN_CHUNK * ARN_SLICE) + 1]++;
        }
    }
}

arn_status arn_store_hybrid(const arn_format_source *source, int width, arn_operator *product)
{
    arn_arena *arena = source->arena;
    const arn_backend *backend = source->backend;
    const arn_csr *rows = source->blocks;
    const int slices = arn_natural_slices(rows->rows), chunks = ARN_CHUNKS(slices);
    const int ell_slices = width == ARN_ONLY_TRIPLES ? 0 : slices, tail = count_tail(rows, width);
    const long places = AT((long)ell_slices * width, 0);
    if (arn_csr_check_size(arena->context, places) != ARN_OK)
        return ARN_FAIL(arena->context, ARN_BAD_INPUT,
                        "the format ell would pad every row to %d entries, over 2^31 in all; "
                        "expected rows of like length, or the format hyb or csr",
                        width + 1);

    stored_hybrid *matrix = ARN_NEW(arena, stored_hybrid, 1);
    ARN_TRY(arn_arena_status(arena));
    ell_part *ell = &matrix->ell;
    coo_part *coo = &matrix->coo;
    ell->width = width;
    ell->slot_start = ARN_NEW(arena, int, 2 * ell_slices + 2);
    ell->columns = ARN_NEW(arena, int, places); /* padding points to a spare node */
    ell->diagonal = ARN_NEW(arena, double, AT(ell_slices, 0));
    ell->entries = ARN_NEW(arena, double, places);
    coo->chunk_start = ARN_NEW(arena, int, chunks + 1);
    coo->rows = ARN_NEW(arena, int, tail);
    coo->columns = ARN_NEW(arena, int, tail);
    coo->values = ARN_NEW(arena, double, tail);
    ARN_TRY(arn_arena_status(arena));

    split_slots(ell->slot_start, ell_slices, width);
    for (int i = 0; i < rows->rows; i++)
        fill_row(rows, source->scale, i, ell, coo);
    for (int chunk = 0; chunk < chunks; chunk++)
        coo->chunk_start[chunk + 1] += coo->chunk_start[chunk];

    ell->slot_start = ARN_MOVE(arena, backend, ell->slot_start, 2 * ell_slices + 2);
    ell->columns = ARN_MOVE(arena, backend, ell->columns, places);
    ell->diagonal = ARN_MOVE(arena, backend, ell->diagonal, AT(ell_slices, 0));
    ell->entries = ARN_MOVE(arena, backend, ell->entries, places);
    coo->chunk_start = ARN_MOVE(arena, backend, coo->chunk_start, chunks + 1);
    coo->rows = ARN_MOVE(arena, backend, coo->rows, tail);
    coo->columns = ARN_MOVE(arena, backend, coo->columns, tail);
    coo->values = ARN_MOVE(arena, backend, coo->values, tail);
    *product = (arn_operator){matrix, multiply};
    return arn_arena_status(arena);
}
