/* Arrays on the grid, for a viewer: a case in the folder `grid`, whose restart file holds them. */
#ifndef ARN_MATCH_RESULTS_GRID_VIEW_H
#define ARN_MATCH_RESULTS_GRID_VIEW_H

#include "reservoir/report/case_files.h"

typedef struct arn_grid_view {
    const arn_model *model;
    arn_output output;
    int step_count;
    float *cells;
} arn_grid_view;

/* Close the view afterwards, whatever the result. */
arn_status arn_grid_view_open(arn_arena *arena, const arn_model *model, const char *parent,
                              arn_grid_view *view);
arn_status arn_grid_view_close(arn_grid_view *view);

void arn_grid_view_begin_step(arn_grid_view *view, double time);

/* An active cell shows values[index[cell]], or values[cell] without an index, or 0 for -1. */
void arn_grid_view_add(arn_grid_view *view, const char *name, const double *values,
                       const int *index);

#endif
