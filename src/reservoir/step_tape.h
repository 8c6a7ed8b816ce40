/* The areas of a tape that holds the derivatives of one time step. Each number there is a small
 * change in the thing that its area names. */
#ifndef ARN_RESERVOIR_STEP_TAPE_H
#define ARN_RESERVOIR_STEP_TAPE_H

#include "linalg/tape.h"
#include "reservoir/fluid.h"

enum {
    /* What a step takes from the one before, and in the same order what it hands on. */
    OF_HEAD,      /* by link, and then by well */
    OF_POTENTIAL, /* by well and phase */
    OF_MEAN,
    OF_GIVEN, /* by aquifer */
    OF_NEXT_HEAD,
    OF_NEXT_POTENTIAL,
    OF_NEXT_MEAN,
    OF_NEXT_GIVEN,

    /* These start from zero in each step. */
    OF_FLOW,        /* by link, arn_flow_kind and phase */
    OF_WELL_RATE,   /* by well and phase, with the unknowns held */
    OF_REPORTED,    /* the same as they come out, in m3/s and the well's own way */
    OF_BORE_VOLUME, /* by well and phase */
    OF_GROUP_SUM,   /* by limit that binds: what the other wells take of it */

    /* Entries of the linear system's vectors, by spot and component. */
    OF_UNKNOWN,
    OF_RIGHT_SIDE, /* minus the residual, with the unknowns held */
    OF_MEMORY,     /* an area for each of a cell's memories, in the last component */

    OF_CHANGE = OF_MEMORY + MEMORIES, /* some of a match's changes */
    OF_DATUM,                         /* by observation */
    TAPE_AREAS
};

/* A link's flows. The last two are worked out for the next step. */
typedef enum arn_flow_kind {
    ARN_FLOW_RATE,
    ARN_FLOW_NOMINAL, /* for the weight of the fluid in the bore */
    ARN_FLOW_POTENTIAL,
    ARN_FLOW_KINDS
} arn_flow_kind;

static inline arn_tape_place arn_at(int area, size_t index)
{
    return (arn_tape_place){area, (int)index};
}

static inline arn_tape_place arn_at_phase(int area, int item, int phase)
{
    return (arn_tape_place){area, ARN_PHASES * item + phase};
}

static inline arn_tape_place arn_at_spot(int area, int present, int spot, int phase)
{
    return (arn_tape_place){area, ARN_PHASE_COUNT(present) * spot + ARN_COMPONENT(present, phase)};
}

static inline arn_tape_place arn_at_flow(int link, arn_flow_kind kind, int phase)
{
    return arn_at_phase(OF_FLOW, ARN_FLOW_KINDS * link + (int)kind, phase);
}

#endif
