/* What the cells show of themselves to the host: a few that are watched after each time step, and
 * all of them on request. In a split model, all ranks make the same calls. */
#ifndef ARN_RESERVOIR_PROBE_H
#define ARN_RESERVOIR_PROBE_H

#include "reservoir/cells.h"
#include "reservoir/quantity.h"

typedef struct arn_probe {
    const arn_cells *cells;
    int count;
    int *watched; /* active cells, rising */
    arn_picks picks;
    double *state, *values; /* of those, as picks.h packs them */
} arn_probe;

/* Adds cells to a probe that started with only `cells` set. An inactive one, and -1,
 * are skipped. */
arn_status arn_probe_watch(arn_arena *arena, arn_probe *probe, int count, const int *cells);

/* Fetches the watched cells, as last evaluated. */
void arn_probe_update(const arn_probe *probe);

/* For a cell that is watched. An inactive cell, and an absent phase, read 0. */
double arn_probe_value(const arn_probe *probe, const arn_quantity *quantity);

/* Sets the same for each active cell. */
arn_status arn_probe_all(arn_context *context, const arn_probe *probe, const arn_quantity *quantity,
                         double *by_active);

#endif
