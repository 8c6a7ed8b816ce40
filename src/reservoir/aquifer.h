/* Analytic aquifers. Over a time step, both kinds give link i the surface rate
 *
 *     share_i conductance (initial pressure + weight of the water down to the cell - fall W - p_i)
 *
 * where W is all that the aquifer has given before, and p_i the water's pressure in the cell. */
#ifndef ARN_RESERVOIR_AQUIFER_H
#define ARN_RESERVOIR_AQUIFER_H

#include "reservoir/aquifer.kernels.h"
#include "reservoir/cells.h"
#include "reservoir/snapshot.h"
#include "reservoir/step_tape.h"

typedef struct arn_aquifer_state {
    double initial_pressure, density, time_constant;
    double conductance, fall; /* of this time step */
} arn_aquifer_state;

/* Every rank has them all, and assembles the links of its own cells. */
typedef struct arn_aquifers {
    const arn_cells *cells;
    int count, link_count;
    arn_aquifer_state *states;
    double *given;               /* W */
    arn_aquifer_report *reports; /* of the last step */
    arn_influx *links, *on_backend;
} arn_aquifers;

arn_status arn_aquifers_create(arn_arena *arena, const arn_cells *cells, arn_aquifers *aquifers);

/* Takes what the deck leaves open from an initial state on the host. All ranks call it together. */
void arn_aquifers_start(arn_aquifers *aquifers, const double *initial_state);

/* Back to the time when they had given nothing. */
void arn_aquifers_reset(arn_aquifers *aquifers);

/* Sets the links for the step from `time`. */
void arn_aquifers_aim(const arn_aquifers *aquifers, double time, double step);

/* Adds the influx to the cells' residual and diagonal, which must have been assembled. */
void arn_aquifers_assemble(const arn_aquifers *aquifers);

/* Brings the links of all ranks to the host, as last assembled, and sets the reports' rates. */
void arn_aquifers_fetch(const arn_aquifers *aquifers);

/* Adds a step that has converged to W. It fetches, so all ranks call it together. */
void arn_aquifers_advance(const arn_aquifers *aquifers, double step);

/* The derivatives of an assembled step by W, and those of the next W. `spots` are by link. */
void arn_aquifers_record(const arn_aquifers *aquifers, double step, const int *spots,
                         arn_tape *before, arn_tape *after);

#endif
