/* What a match may change in a model, as one vector of numbers. Zeros leave the deck as it is.
 *
 * A saturation is shifted by its number, and anything else is multiplied by its exponential. */
#ifndef ARN_DECK_CHANGES_H
#define ARN_DECK_CHANGES_H

#include "deck/model.h"

/* The vector has a run of numbers for each kind, in this order. */
typedef enum arn_change_kind {
    /* By active cell. */
    ARN_CHANGE_PERMEABILITY, /* a kind for each axis */
    ARN_CHANGE_POROSITY = ARN_CHANGE_PERMEABILITY + 3,

    ARN_CHANGE_FAULT,   /* by fault: its transmissibility */
    ARN_CHANGE_BARRIER, /* by record of MULTREGT */
    ARN_CHANGE_WELL,    /* by well: all its indices */

    /* By saturation table. */
    ARN_CHANGE_OIL_END_POINT,
    ARN_CHANGE_WATER_END_POINT,
    ARN_CHANGE_GAS_END_POINT,
    ARN_CHANGE_OIL_EXPONENT, /* beside water */
    ARN_CHANGE_WATER_EXPONENT,
    ARN_CHANGE_GAS_EXPONENT,
    ARN_CHANGE_OIL_IN_GAS_EXPONENT,
    ARN_CHANGE_CONNATE_WATER,
    ARN_CHANGE_RESIDUAL_OIL, /* beside water */
    ARN_CHANGE_CRITICAL_GAS,
    ARN_CHANGE_RESIDUAL_OIL_IN_GAS,
    ARN_CHANGE_KINDS,

    ARN_CHANGE_TABLES = ARN_CHANGE_OIL_END_POINT,
    ARN_CHANGE_SATURATIONS = ARN_CHANGE_CONNATE_WATER
} arn_change_kind;

/* The place of a kind's number for one cell, fault, well or table. */
size_t arn_change_index(const arn_model *model, arn_change_kind kind, int item);

static inline size_t arn_change_count(const arn_model *model)
{
    return arn_change_index(model, ARN_CHANGE_KINDS, 0);
}

/* Whether any number of the kinds from `first` up to, but not including, `end` is not zero. */
bool arn_changes_touch(const arn_model *model, const double *changes, arn_change_kind first,
                       arn_change_kind end);

/* How far a number can go for the model to stay sound. It holds zero, and is nothing but zero for
 * something that the model lacks. */
typedef struct arn_interval {
    double low, high;
} arn_interval;

arn_interval arn_change_room(const arn_model *model, arn_change_kind kind, int item);

/* What the number multiplies or shifts, in SI units. It is 1 for a well and for an exponent. */
double arn_change_base(const arn_model *model, arn_change_kind kind, int item);

/* Of a fault, a barrier or a well, and otherwise NULL. */
const char *arn_change_name(const arn_model *model, arn_change_kind kind, int item);

#endif
