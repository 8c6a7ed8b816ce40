/* Square sparse matrices, their formats, and Matrix Market files. Indices count from 0. */
#ifndef ARENITE_MATRIX_H
#define ARENITE_MATRIX_H

#include "arenite/context.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ARN_MAX_BLOCK_SIZE 4

typedef enum arn_format {
    ARN_FORMAT_AUTO, /* for a solver: chosen from the matrix and the preconditioner */
    ARN_FORMAT_COO,
    ARN_FORMAT_CSR,
    ARN_FORMAT_ELL,
    ARN_FORMAT_HYB,
    ARN_FORMAT_DIA,
    ARN_FORMAT_BSR,
    ARN_FORMAT_SLICED /* for a solver: blocks, renumbered so that triangular sweeps vectorise */
} arn_format;

/* "auto", "coo" and so on, and NULL beyond the last format. */
const char *arn_format_name(arn_format format);

/* A matrix as plain arrays. With n = order, B = block_size and N = n / B:
 *
 *   COO  entry k < count is value[k] at (row[k], column[k])
 *   CSR  row i has value[k] in column[k], for start[i] <= k < start[i + 1]
 *   BSR  as CSR over N rows of blocks; element (a, b) of block k is value[(k B + a) B + b]
 *   ELL  row i has padded_value[k n + i] in padded_column[k n + i], for k < width; a column of
 *        -1 is padding
 *   HYB  the sum of an ELL matrix and a COO matrix
 *   DIA  element (a, b) of block (i, i + offset[k]) is padded_value[((k N + i) B + a) B + b], for
 *        k < width; blocks that fall outside the matrix are padding
 *
 * Entries may come in any order, and those in one place add up. Stored zeros stay in the pattern.
 * Start from ARN_MATRIX_ARRAYS_INIT; members that a format does not name are not read. */
typedef struct arn_matrix_arrays {
    size_t size;
    arn_format format;
    int order;
    int block_size; /* unknowns of a cell, which are numbered together; 0 to have it found */

    int count;
    const int *start, *row, *column;
    const double *value;

    int width;
    const int *padded_column, *offset;
    const double *padded_value;
} arn_matrix_arrays;

#define ARN_MATRIX_ARRAYS_INIT ((arn_matrix_arrays){.size = sizeof(arn_matrix_arrays)})

typedef struct arn_matrix arn_matrix;

/* Checks and copies the arrays. For BSR and DIA, a block size of 0 means 1. After a failure
 * *matrix is NULL. */
arn_status arn_matrix_create(arn_context *context, const arn_matrix_arrays *arrays,
                             arn_matrix **matrix);

/* Accepts NULL. */
void arn_matrix_destroy(arn_matrix *matrix);

/* Its rows; its stored entries, with those in one place as one; and the unknowns of a cell. */
int arn_matrix_order(const arn_matrix *matrix);
int arn_matrix_entries(const arn_matrix *matrix);
int arn_matrix_block_size(const arn_matrix *matrix);

/* `block_size` must divide the order. Solvers that exist already are not affected. */
arn_status arn_matrix_set_block_size(arn_context *context, arn_matrix *matrix, int block_size);

/* Fills `arrays` with the matrix in a format from COO to BSR, sorted by row and column. The
 * matrix owns them, until it is converted again or destroyed. */
arn_status arn_matrix_convert(arn_context *context, arn_matrix *matrix, arn_format format,
                              arn_matrix_arrays *arrays);

/* Reads a square matrix from a Matrix Market file. After a failure *matrix is NULL. */
arn_status arn_matrix_read(arn_context *context, const char *path, arn_matrix **matrix);

/* Writes it as "coordinate real general", with numbers that read back exactly. */
arn_status arn_matrix_write(arn_context *context, const arn_matrix *matrix, const char *path);

/* Reads a file of `rows` rows as dense columns, end to end. Free them with arn_columns_free. */
arn_status arn_columns_read(arn_context *context, const char *path, int rows, int *columns,
                            double **values);

/* Writes such columns as "array real general". A value that is not finite is ARN_BAD_INPUT. */
arn_status arn_columns_write(arn_context *context, const char *path, int rows, int columns,
                             const double *values);

/* Accepts NULL. */
void arn_columns_free(double *values);

#ifdef __cplusplus
}
#endif

#endif
