/* What the set-up of incomplete WZ leaves for its use. */
#ifndef ARN_LINALG_PRECOND_IWZ_PARTS_H
#define ARN_LINALG_PRECOND_IWZ_PARTS_H

#include "backend/shares.h"
#include "linalg/precond/iwz.h"

/* Its places are its interior, in the order of elimination, and then its interface. */
typedef struct arn_iwz_part {
    int first, interior, count;
    int first_reduced;
    arn_threshold_factors factors; /* only on its own rank */
} arn_iwz_part;

struct arn_iwz {
    const arn_backend *backend;
    bool is_symmetric;
    int rows, part_count, reduced_rows;
    arn_iwz_part *parts;
    arn_threshold_factors reduced;

    int *entry_of; /* by place: in the solver's vectors, or -1 if it is another rank's */
    size_t length; /* of those */
    double *y, *reduced_y, *staged; /* panels: by place, of the reduced system, and a device's */
};

#endif
