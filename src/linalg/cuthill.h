/* The reverse Cuthill-McKee order, which brings a graph's edges near the diagonal. */
#ifndef ARN_LINALG_CUTHILL_H
#define ARN_LINALG_CUTHILL_H

#include "linalg/csr.h"

/* Lists all the vertices of a symmetric graph, one component after another. */
arn_status arn_reverse_cuthill_mckee(arn_arena *scratch, const arn_csr *graph, int *order);

#endif
