/* The nodes of a model, and of the absorbing layers around it. The axes are x, y and depth. */
#ifndef ARN_WAVE_PROPAGATION_GRID_H
#define ARN_WAVE_PROPAGATION_GRID_H

#include "backend/shares.h"
#include "core/index_box.h"
#include "wave/propagation/sinc.h"
#include "wave/propagation/stencil.h"

enum {
    ARN_WAVE_RUN = 16, /* nodes along z that the host may take at once, on any processor */
    ARN_FOOTPRINT = 2 * ARN_SINC_IN_SPACE
};

typedef struct arn_wave_grid {
    int shape[3];
    double spacing[3], origin[3];
    bool is_flat; /* 2D: there is one node along y, and nothing varies along it */
    bool has_free_top;
    int layer; /* nodes in each absorbing layer; with none, the sides reflect */
    arn_wave_stencil stencil;

    /* Set by arn_wave_extend(). All boxes count in this larger grid. */
    int before[3], size[3];
} arn_wave_grid;

void arn_wave_extend(arn_wave_grid *grid);

/* Nodes in the layer at the low or the high end of an axis. */
int arn_wave_layer_width(const arn_wave_grid *grid, int axis, bool is_high);

/* The model's node whose velocity a node of the larger grid takes. */
int arn_wave_nearest(const arn_wave_grid *grid, int axis, int node);

/* The longest stable time step. */
double arn_wave_stable_step(const arn_wave_grid *grid, double fastest);

/* The most slabs along x that the grid can be cut into, and the planes of one of `count`. */
int arn_wave_most_slabs(const arn_wave_grid *grid);
arn_span arn_wave_slab(const arn_wave_grid *grid, int which, int count);

/* The weights of a point in metres, for the nodes of `box` along each axis. */
typedef struct arn_footprint {
    arn_index_box box;
    int anchor[3]; /* a node within ARN_SINC_IN_SPACE of all those */
    float weights[3][ARN_FOOTPRINT];
} arn_footprint;

/* Keeps to the `planes` along x. */
arn_footprint arn_wave_footprint(const arn_wave_grid *grid, const double at[3], arn_span planes);

#endif
