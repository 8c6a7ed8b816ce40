/* The columns of a run's summary. */
#ifndef ARN_RESERVOIR_REPORT_VECTORS_H
#define ARN_RESERVOIR_REPORT_VECTORS_H

#include "reservoir/quantity.h"

typedef enum arn_vector_source {
    ARN_VECTOR_QUANTITY,
    ARN_VECTOR_HELD_SIDES,   /* the quantity's flow, but through the held sides */
    ARN_VECTOR_AQUIFER_RATE, /* of the one whose number less 1 stands as the region, or of all */
    ARN_VECTOR_AQUIFER_TOTAL,
    ARN_VECTOR_AQUIFER_PRESSURE,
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

/* Adds one that we compute, unless it is listed. The keyword must last. */
arn_status arn_add_vector(arn_arena *arena, arn_vector_list *list, const char *keyword,
                          arn_subject of);

/* The name of the well or the group that a vector is of, or NULL. */
const char *arn_subject_owner(const arn_model *model, arn_subject of);

/* FOPT, WBHP:P1, RPR:2, BPR:1,2,3 or COPR:P1:1,2,3, as readers of summaries name them. NULL if out
 * of memory. */
const char *arn_vector_name(arn_arena *arena, const arn_model *model, const arn_vector *vector);

const char *arn_vector_unit(const arn_vector *vector, const arn_model *model);

/* In the deck's units. */
double arn_vector_value(const arn_vector *vector, const arn_model *model,
                        const arn_snapshot *snapshot);

#endif
