/* The public matrix: its life, its name for each format and its block size. */
#include "linalg/matrix.h"

#include "core/hash.h"
#include "linalg/import.h"

#include <limits.h>

const char *arn_format_name(arn_format format)
{
    static const char *const NAMES[] = {"auto", "coo", "csr", "ell", "hyb", "dia", "bsr", "sliced"};
    return (unsigned)format < (unsigned)ARN_COUNT_OF(NAMES) ? NAMES[format] : NULL;
}

static arn_status check_block_size(arn_context *context, int order, int block_size)
{
    if (block_size < 1 || block_size > ARN_MAX_BLOCK_SIZE)
        return ARN_FAIL(context, ARN_BAD_INPUT, "the block size is %d; expected 1 to %d",
                        block_size, ARN_MAX_BLOCK_SIZE);
    if (order % block_size != 0)
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "the block size is %d; expected one that divides the order, %d", block_size,
                        order);
    return ARN_OK;
}

static arn_status fill_matrix(arn_arena *arena, arn_matrix_arrays arrays, arn_matrix *matrix)
{
    if (arrays.order < 1 || arrays.order == INT_MAX)
        return ARN_FAIL(arena->context, ARN_BAD_INPUT, "the matrix's order is %d; expected 1 to %d",
                        arrays.order, INT_MAX - 1);
    const bool has_blocks = arrays.format == ARN_FORMAT_BSR || arrays.format == ARN_FORMAT_DIA;
    if (has_blocks && arrays.block_size == 0)
        arrays.block_size = 1;
    if (arrays.block_size != 0)
        ARN_TRY(check_block_size(arena->context, arrays.order, arrays.block_size));

    ARN_TRY(arn_csr_import(arena, &arrays, &matrix->rows));
    matrix->block = arrays.block_size ? arrays.block_size : arn_csr_find_block_size(&matrix->rows);
    return ARN_OK;
}

arn_status arn_matrix_create(arn_context *context, const arn_matrix_arrays *arrays,
                             arn_matrix **matrix)
{
    *matrix = NULL;
    if (!arrays || arrays->size == 0)
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "the matrix's arrays have no size; start from ARN_MATRIX_ARRAYS_INIT");
    arn_matrix_arrays given = ARN_MATRIX_ARRAYS_INIT;
    arn_copy_sized(&given, arrays);

    arn_arena arena = {.context = context};
    arn_matrix *created = ARN_NEW(&arena, arn_matrix, 1);
    const arn_status status = created ? fill_matrix(&arena, given, created) : ARN_NO_MEMORY;
    if (status != ARN_OK) {
        arn_arena_release(&arena);
        return status;
    }
    created->arena = arena;
    *matrix = created;
    return ARN_OK;
}

void arn_matrix_destroy(arn_matrix *matrix)
{
    if (!matrix)
        return;
    arn_arena_release(&matrix->converted);
    arn_arena_release(&matrix->arena);
}

int arn_matrix_order(const arn_matrix *matrix)
{
    return matrix->rows.rows;
}

int arn_matrix_entries(const arn_matrix *matrix)
{
    return arn_csr_entries(&matrix->rows);
}

int arn_matrix_block_size(const arn_matrix *matrix)
{
    return matrix->block;
}

arn_status arn_matrix_set_block_size(arn_context *context, arn_matrix *matrix, int block_size)
{
    ARN_TRY(check_block_size(context, arn_matrix_order(matrix), block_size));
    matrix->block = block_size;
    return ARN_OK;
}

arn_status arn_matrix_check_same(arn_context *context, const arn_matrix *matrix, arn_split *split)
{
    if (!split)
        return ARN_OK;
    const arn_csr *rows = &matrix->rows;
    uint64_t own = arn_hash(matrix->block, rows->start, (rows->rows + 1L) * sizeof(int));
    own = arn_hash(own, rows->column, arn_csr_entries(rows) * sizeof(int));
    own = arn_hash(own, rows->value, arn_csr_entries(rows) * sizeof(double));
    uint64_t first = own;
    arn_split_spread(split, &first, sizeof first);
    if (first == own)
        return arn_split_conclude(split, ARN_OK);
    arn_set_message(context,
                    "the matrix differs from that of rank 0; expected the same on all ranks");
    return arn_split_conclude(split, ARN_BAD_INPUT);
}
