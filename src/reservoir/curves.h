/* Turns a model's tables and formulas into the curves of lookup.h. */
#ifndef ARN_RESERVOIR_CURVES_H
#define ARN_RESERVOIR_CURVES_H

#include "backend/memory.h"
#include "deck/model.h"
#include "reservoir/lookup.h"

/* The simulator's unit for surface volumes of gas, in m3: what fills about a cubic metre of the
 * reservoir at the start. So the gas equation, and Rs, are of a size with the others. */
double arn_gas_unit(const arn_model *model);

/* The set of lookup.h's effects that the model needs at any time. */
int arn_effects_of(const arn_model *model);

typedef struct arn_curve_copies {
    arn_curves on_host, on_backend;
} arn_curve_copies;

/* `tables` stand for the model's own saturation tables. */
arn_status arn_curves_create(arn_arena *arena, const arn_backend *backend, const arn_model *model,
                             arn_saturation_table *const tables[ARN_PHASES],
                             arn_curve_copies *curves);

#endif
