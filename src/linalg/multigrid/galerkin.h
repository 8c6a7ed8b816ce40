#ifndef ARN_LINALG_MULTIGRID_GALERKIN_H
#define ARN_LINALG_MULTIGRID_GALERKIN_H

#include "linalg/csr.h"

/* R A P, with the diagonal first in each row. Where its entries lie depends on no value. */
arn_status arn_galerkin_product(arn_arena *arena, arn_team *team, const arn_csr *restriction,
                                const arn_csr *matrix, const arn_csr *interpolation,
                                long likely_entries, arn_csr *product);

#endif
