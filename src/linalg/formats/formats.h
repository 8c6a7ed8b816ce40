/* The classical formats, in a back end's memory. They keep the vertices in their own order, as in
 * arn_numbering_natural. Each is made from sorted rows of blocks. */
#ifndef ARN_LINALG_FORMATS_FORMATS_H
#define ARN_LINALG_FORMATS_FORMATS_H

#include "linalg/numbering.h"
#include "linalg/operator.h"

typedef struct arn_format_source {
    arn_arena *arena; /* for the result */
    const arn_backend *backend;
    const arn_csr *blocks;
    int block;
    double scale; /* by which the values are multiplied */
} arn_format_source;

/* Block CSR, which with blocks of one is CSR. */
arn_status arn_store_rows(const arn_format_source *source, arn_operator *product);

/* Each slice lists the diagonals that cross it, so that a few stray entries, such as a well's, cost
 * no whole diagonals. */
arn_status arn_store_diagonals(const arn_format_source *source, arn_operator *product);
long arn_count_diagonal_slots(arn_team *team, const arn_csr *blocks);

/* For blocks of one: the diagonal and `width` more entries of each row as in ELL, and the rest as
 * in COO. With ARN_ONLY_TRIPLES it is plain COO. */
enum {
    ARN_ONLY_TRIPLES = -1
};
arn_status arn_store_hybrid(const arn_format_source *source, int width, arn_operator *product);

/* The width at which that is plain ELL. */
int arn_ell_width(const arn_csr *rows);

#endif
