/* Summary vectors: what a keyword such as WOPR means, and its value in a snapshot. The reports
 * and the history match share this one definition. */
#ifndef ARN_RESERVOIR_QUANTITY_H
#define ARN_RESERVOIR_QUANTITY_H

#include "reservoir/snapshot.h"

typedef enum arn_quantity_kind {
    /* These can be observed, in a well or in the field. */
    ARN_QUANTITY_RATE,
    ARN_QUANTITY_TOTAL,
    ARN_QUANTITY_RATIO, /* of produced rates, or 0 where the one below is */
    ARN_QUANTITY_WELL_PRESSURE,
    ARN_QUANTITY_MEAN_PRESSURE,
    /* These are only reported. */
    ARN_QUANTITY_NET_RATE, /* production less injection */
    ARN_QUANTITY_IN_PLACE,
    ARN_QUANTITY_PORE_VOLUME,
    ARN_QUANTITY_IN_OWN_PHASE,
    ARN_QUANTITY_IN_OTHER_PHASE,
    ARN_QUANTITY_HYDROCARBON_VOLUME,
    ARN_QUANTITY_RECOVERY,
    ARN_QUANTITY_HEAD_PRESSURE,
    ARN_QUANTITY_CONNECTION_PRESSURE,
    ARN_QUANTITY_CONNECTION_FACTOR,
    ARN_QUANTITY_CELL_PRESSURE,
    ARN_QUANTITY_CELL_SATURATION,
    ARN_QUANTITY_CELL_DENSITY,
    ARN_QUANTITY_CELL_SOLUTE
} arn_quantity_kind;

/* What a quantity is of. A member is -1 where none is meant, and all are for the field. */
typedef struct arn_subject {
    int well, cell, group, region;
} arn_subject;

#define ARN_WHOLE_FIELD ((arn_subject){-1, -1, -1, -1})

typedef struct arn_quantity {
    arn_quantity_kind kind;
    arn_dimension dimension;
    arn_subject of;
    arn_direction direction; /* of a rate or a total */
    unsigned counts, per;    /* the volumes that it adds up, and divides by: a bit for each */
    bool from_history;       /* the deck's own observation, such as WOPRH */
} arn_quantity;

/* Returns false for a keyword, in upper case, that we do not compute. */
bool arn_quantity_from_keyword(const char *keyword, arn_subject of, arn_quantity *quantity);

/* Whether the field's value comes from the snapshot's regions. */
static inline bool arn_quantity_needs_regions(const arn_quantity *quantity)
{
    return quantity->kind >= ARN_QUANTITY_IN_OWN_PHASE && quantity->kind <= ARN_QUANTITY_RECOVERY;
}

/* The share of a well's rate that a rate or a total of a well, a group or the field counts. */
double arn_quantity_share(const arn_quantity *quantity, const arn_report_step *settings, int well);

/* In SI units. */
double arn_quantity_value(const arn_quantity *quantity, const arn_model *model,
                          const arn_snapshot *snapshot);

/* The same for a rate, a total or a ratio, but of this flow. */
double arn_quantity_of_flow(const arn_quantity *quantity, const arn_flow *flow);

#endif
