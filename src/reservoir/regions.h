/* Sums over the cells of each region of FIPNUM. */
#ifndef ARN_RESERVOIR_REGIONS_H
#define ARN_RESERVOIR_REGIONS_H

#include "reservoir/cells.h"
#include "reservoir/snapshot.h"

typedef struct arn_regions {
    int count; /* with one more, for the cells of none */
    int batch_count;
    int *nodes, *batch_start, *region_start; /* in the back end's memory */
    double *partials;
    arn_space sums;
} arn_regions;

arn_status arn_regions_create(arn_arena *arena, const arn_mesh *mesh, arn_regions *regions);

/* Sets the volumes and the mean pressure in the report of each region, and then of the field. All
 * ranks call it together. */
void arn_regions_measure(const arn_regions *regions, const arn_cells *cells,
                         arn_region_report *reports);

/* -1 for a cell of none. */
static inline int arn_report_region_of(const arn_grid *grid, int cell)
{
    return grid->report_region ? grid->report_region[cell] : 0;
}

#endif
