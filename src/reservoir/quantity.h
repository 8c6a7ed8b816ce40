/* Summary vectors: what a keyword such as WOPR means, and its value in a snapshot. The reports
 * and the history match share this one definition. */
#ifndef ARN_RESERVOIR_QUANTITY_H
#define ARN_RESERVOIR_QUANTITY_H

#include "reservoir/snapshot.h"

typedef enum arn_quantity_kind {
    /* These can be observed. */
    ARN_QUANTITY_RATE,
    ARN_QUANTITY_TOTAL,
    ARN_QUANTITY_WATER_CUT, /* produced water over produced liquid, or 0 without any */
    ARN_QUANTITY_WELL_PRESSURE,
    ARN_QUANTITY_MEAN_PRESSURE,
    /* These are only reported. */
    ARN_QUANTITY_IN_PLACE,
    ARN_QUANTITY_CELL_PRESSURE,
    ARN_QUANTITY_CELL_SATURATION
} arn_quantity_kind;

typedef struct arn_quantity {
    arn_quantity_kind kind;
    arn_dimension dimension;
    int well;                 /* -1 for the sum over all wells, or where no well is meant */
    int active_cell;          /* -1 where no cell is meant */
    arn_direction direction;  /* of a rate or a total */
    bool counts[ARN_VOLUMES]; /* the volumes that it adds up */
    bool from_history;        /* the deck's own observation, such as WOPRH */
} arn_quantity;

/* Returns false for a keyword, in upper case, that we do not compute. */
bool arn_quantity_from_keyword(const char *keyword, int well, int active_cell,
                               arn_quantity *quantity);

/* In SI units. */
double arn_quantity_value(const arn_quantity *quantity, const arn_model *model,
                          const arn_snapshot *snapshot);

#endif
