#ifndef ARN_RESERVOIR_BOUNDARY_KERNELS_H
#define ARN_RESERVOIR_BOUNDARY_KERNELS_H

#include "backend/launch.h"
#include "reservoir/system.kernels.h"

typedef struct arn_held_face {
    int node;
    int number; /* among the model's boundary faces */
    double transmissibility;
    double fall;
    double outside[ARN_PHASES][PHASE_PROPERTIES];
    double rate[ARN_PHASES]; /* outwards, at the latest assembly */
} arn_held_face;

/* The reductions of sum_held_faces: each phase's rate and then the reservoir rate, outwards and
 * then inwards. */
enum {
    HELD_VOLUMES = ARN_PHASES + 1,
    HELD_SUMS = 2 * HELD_VOLUMES
};

/* The items are faces, in the order of their nodes. */
/* clang-format off */
#define assemble_held_faces_ARGS(VAL, IN, OUT) \
    CELLS_ARGS(VAL, IN) VAL(int, count) OUT(arn_held_face, faces) OUT(double, residual) \
    OUT(double, diagonal)
DECLARE_KERNEL(assemble_held_faces);

#define sum_held_faces_ARGS(VAL, IN, OUT) \
    VAL(int, slices) FLUID_ARGS(VAL, IN) VAL(int, count) IN(arn_held_face, faces) \
    VAL(int, with_voidage) MEANS_ARGS(VAL) OUT(double, partials)
DECLARE_KERNEL(sum_held_faces);
/* clang-format on */

#endif
