/* Turns a model's tables and formulas into the curves of fluid.h. */
#ifndef ARN_RESERVOIR_CURVES_H
#define ARN_RESERVOIR_CURVES_H

#include "deck/model.h"
#include "reservoir/fluid.h"

arn_status arn_curves_create(arn_arena *arena, const arn_model *model, arn_curves *curves);

#endif
