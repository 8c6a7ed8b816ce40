#ifndef ARN_LINALG_KRYLOV_GMRES_KERNELS_H
#define ARN_LINALG_KRYLOV_GMRES_KERNELS_H

#include "linalg/krylov/scalars.h"

/* After one scalar come lists of restart + 1 each. The last lists are the columns of the Hessenberg
 * matrix H, which is rotated to triangular form as it grows. */
#define GMRES_DIRECTIONS COMMON_SCALARS
#define GMRES_LIST(list, restart) (GMRES_DIRECTIONS + 1 + (list) * ((restart) + 1))
enum {
    GMRES_FACTORS,
    GMRES_NORMS, /* of the basis vectors */
    GMRES_COSINES,
    GMRES_SINES,
    GMRES_G, /* the right-hand side of min |g - H y| */
    GMRES_H
};

enum {
    GMRES_START,
    GMRES_PROJECT,     /* A z_j . v_0 to A z_j . v_j */
    GMRES_ROTATE,      /* v_j+1 . v_j+1 */
    GMRES_SOLVE_ADDED, /* for factors that keep the vector that they are applied to */
    GMRES_SOLVE_ALONE
};

#define gmres_step_ARGS(VAL, IN, OUT) STEP_ARGS(VAL, IN, OUT) VAL(int, restart) VAL(int, j)
DECLARE_KERNEL(gmres_step);

#endif
