/* The columns of a run's summary. */
#ifndef ARN_RESERVOIR_REPORT_VECTORS_H
#define ARN_RESERVOIR_REPORT_VECTORS_H

#include "reservoir/quantity.h"

typedef enum arn_vector_source {
    ARN_VECTOR_QUANTITY,
    ARN_VECTOR_HELD_SIDES, /* the quantity's flow, but through the held sides */
    ARN_VECTOR_TIME,
    ARN_VECTOR_YEARS,
    ARN_VECTOR_TIME_STEP
} arn_vector_source;

typedef struct arn_vector {
    const char *keyword;
    arn_vector_source source;
    arn_quantity quantity; /* its dimension and subject hold for every source */
} arn_vector;

typedef struct arn_vector_list {
    int count;
    arn_vector *items; /* TIME is the first */
} arn_vector_list;

/* Lists the vectors that every run has, then the others that the deck asks for. Logs one warning
 * for all the keywords that we lack. */
arn_status arn_list_vectors(arn_arena *arena, const arn_model *model, arn_vector_list *list);

const char *arn_vector_unit(const arn_vector *vector, const arn_model *model);

/* In the deck's units. */
double arn_vector_value(const arn_vector *vector, const arn_model *model,
                        const arn_snapshot *snapshot);

#endif
