/* One rank's slab of the wave field: two pressures, one coefficient and the layers' memories. */
#ifndef ARN_WAVE_PROPAGATION_FIELD_H
#define ARN_WAVE_PROPAGATION_FIELD_H

#include "wave/propagation/grid.h"

/* Values by node, with z fastest. */
typedef struct arn_wave_array {
    float *corner; /* at the node `low` */
    int low[3];
    long plane, pitch;
    long lead; /* values of a plane's storage that lie before its first node */
} arn_wave_array;

static inline float *arn_wave_at(const arn_wave_array *array, const int node[3])
{
    return array->corner + (node[0] - array->low[0]) * array->plane +
           (node[1] - array->low[1]) * array->pitch + (node[2] - array->low[2]);
}

/* The `plane` values that belong to a plane. */
static inline float *arn_wave_plane(const arn_wave_array *array, long i)
{
    return array->corner + (i - array->low[ARN_X]) * array->plane - array->lead;
}

/* The nodes that one absorbing layer acts on, in the whole grid. */
typedef struct arn_wave_zone {
    int axis;
    bool is_high;
    arn_index_box box, remembering; /* the second holds all where psi is not zero */
    arn_wave_array psi, zeta;       /* of the slab's part */
    float *decay[2], *gain[2];      /* of psi and of zeta, along the axis */
} arn_wave_zone;

/* The host takes `steps` time steps at once on a box of `planes` by `rows`. */
typedef struct arn_wave_blocking {
    int steps, planes, rows;
} arn_wave_blocking;

typedef struct arn_wave_field {
    const arn_backend *backend;
    arn_wave_grid grid;
    arn_index_box slab; /* its depth is in whole runs, with a factor of zero beyond the grid */
    arn_wave_blocking blocking;

    arn_wave_array pressure[2]; /* that of step n is number n % 2 */
    arn_wave_array factor;
    arn_wave_zone zones[6];
    int zone_count;

    double time_step;
    float ratios[3], centre; /* as in wave_step */
    float *first, *second;   /* the stencil's weights */
} arn_wave_field;

/* Takes no memory yet. The grid must have room for a slab for each rank of the back end. */
void arn_wave_lay_out(const arn_backend *backend, const arn_wave_grid *grid, arn_wave_field *field);

/* What the arrays will take in all, and the largest of them. */
double arn_wave_bytes(const arn_wave_field *field, double *largest);

/* The layers are tuned to the `fastest` velocity and the source's peak `frequency`. */
arn_status arn_wave_allocate(arn_arena *arena, arn_wave_field *field, double time_step,
                             double fastest, double frequency);

/* Gives the velocities of a plane of the model, with z fastest. */
typedef arn_status arn_plane_source(void *user, int i, float *values);

arn_status arn_wave_set_velocity(arn_context *context, const arn_wave_field *field,
                                 arn_plane_source *source, void *user);

/* Brings all to rest. */
void arn_wave_clear(const arn_wave_field *field);

/* Copies the model's part of one of the slab's planes to the host, with z fastest. `values` has
 * room for the whole of a plane's storage. */
void arn_wave_read_plane(const arn_wave_field *field, int step, int i, float *values);

#endif
