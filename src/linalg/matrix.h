/* The library's side of a public matrix. */
#ifndef ARN_LINALG_MATRIX_H
#define ARN_LINALG_MATRIX_H

#include "arenite/matrix.h"
#include "backend/split.h"
#include "linalg/csr.h"

struct arn_matrix {
    arn_arena arena;     /* owns the matrix itself */
    arn_arena converted; /* owns the arrays of the last conversion */
    arn_csr rows;        /* sorted by column, with no place twice, and finite */
    int block;
};

/* For all ranks of a split, which may be NULL. They all fail unless they have the same matrix. */
arn_status arn_matrix_check_same(arn_context *context, const arn_matrix *matrix, arn_split *split);

/* The rows of blocks of a matrix with sorted rows, sorted too. Each entry of `blocks` has
 * block x block values, by rows, with zeros where `rows` has no entry. */
arn_status arn_csr_to_blocks(arn_arena *arena, const arn_csr *rows, int block, arn_csr *blocks);

/* The size whose blocks the entries fill best, the larger in a tie, or 1 if none is 70% full. */
int arn_csr_find_block_size(const arn_csr *rows);

/* The width of the ELL part of HYB: a further slot must be of use to a third of the rows. */
int arn_csr_hybrid_width(const arn_csr *rows);

#endif
