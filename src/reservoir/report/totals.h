/* The field's headline numbers, kept up to date through a run. In SI units. */
#ifndef ARN_RESERVOIR_REPORT_TOTALS_H
#define ARN_RESERVOIR_REPORT_TOTALS_H

#include "reservoir/snapshot.h"

typedef struct arn_totals {
    double time;
    double mean_pressure;
    double gas_unit; /* as in curves.h */
    arn_flow wells;
    arn_flow boundary; /* the held sides */
    double from_aquifers[ARN_PHASES];
    double initially_in_place[ARN_PHASES], in_place[ARN_PHASES];
} arn_totals;

void arn_totals_update(arn_totals *totals, const arn_model *model, const arn_snapshot *snapshot);

/* The volume of a phase that has appeared from nowhere, over that of all fluids at the start. Gas
 * counts by about its volume in the reservoir. */
double arn_totals_mass_error(const arn_totals *totals, int phase);

#endif
