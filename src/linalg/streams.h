/* Laying out an ordering in a few long parts, for threads. */
#ifndef ARN_LINALG_STREAMS_H
#define ARN_LINALG_STREAMS_H

#include "linalg/ordering.h"

/* Sets the parts, the colours, `first_hub`, and the nodes of all but the ghosts. */
arn_status arn_lay_out_streams(arn_arena *arena, arn_arena *scratch, arn_team *team,
                               const arn_csr *graph, arn_ordering *ordering);

#endif
