#include "linalg/krylov/gmres.kernels.h"

#define FACTOR(i) SCALAR(GMRES_LIST(GMRES_FACTORS, restart) + (i))
#define BASIS_NORM(i) SCALAR(GMRES_LIST(GMRES_NORMS, restart) + (i))
#define COSINE(i) SCALAR(GMRES_LIST(GMRES_COSINES, restart) + (i))
#define SINE(i) SCALAR(GMRES_LIST(GMRES_SINES, restart) + (i))
#define G(i) SCALAR(GMRES_LIST(GMRES_G, restart) + (i))
#define H(i, j) SCALAR(GMRES_LIST(GMRES_H + (j), restart) + (i))

/* The factors for v_j+1 = A z_j / |v_j| less its parts along v_0 to v_j. */
INLINE void project(GLOBAL double *scalars, GLOBAL const double *totals, arn_tile tile, int restart,
                    int j)
{
    FACTOR(0) = IS_RUNNING ? 1 / BASIS_NORM(j) : 0;
    for (int i = 0; i <= j; i++) {
        H(i, j) = TOTAL(i) / BASIS_NORM(i) * FACTOR(0);
        FACTOR(i + 1) = IS_RUNNING ? -H(i, j) / BASIS_NORM(i) : 0;
    }
}

INLINE void rotate(GLOBAL double *scalars, arn_tile tile, int restart, int j, double norm)
{
    for (int i = 0; i < j; i++) {
        const double upper = H(i, j), lower = H(i + 1, j);
        H(i, j) = COSINE(i) * upper + SINE(i) * lower;
        H(i + 1, j) = COSINE(i) * lower - SINE(i) * upper;
    }
    const double radius = hypot(H(j, j), norm);
    if (!break_down_if(scalars, tile, radius == 0)) /* A z_j adds no new direction */
        return;
    BASIS_NORM(j + 1) = norm;
    COSINE(j) = H(j, j) / radius;
    SINE(j) = norm / radius;
    H(j, j) = radius;
    G(j + 1) = -SINE(j) * G(j);
    G(j) *= COSINE(j);
    SCALAR(GMRES_DIRECTIONS) = j + 1;
    end_iteration(scalars, tile, fabs(G(j + 1)));
}

/* H y = g, for the directions that this column has taken of the `count` that are stored. */
INLINE void back_substitute(GLOBAL double *scalars, arn_tile tile, int restart, int count)
{
    const int directions = (int)SCALAR(GMRES_DIRECTIONS);
    for (int i = directions - 1; i >= 0; i--) {
        for (int k = i + 1; k < directions; k++)
            G(i) -= H(i, k) * G(k);
        G(i) /= H(i, i);
    }
    for (int i = 0; i < count; i++)
        FACTOR(i + 1) = i < directions ? G(i) / BASIS_NORM(i) : 0;
}

KERNEL(gmres_step)
{
    EACH_COLUMN {
        if (step == GMRES_START) {
            BASIS_NORM(0) = G(0) = SCALAR(NORM);
            SCALAR(GMRES_DIRECTIONS) = 0;
        } else if (step == GMRES_PROJECT) {
            project(scalars, totals, tile, restart, j);
        } else if (step == GMRES_ROTATE) {
            if (IS_RUNNING)
                rotate(scalars, tile, restart, j, sqrt(TOTAL(0)));
        } else {
            FACTOR(0) = step == GMRES_SOLVE_ADDED;
            back_substitute(scalars, tile, restart, j);
        }
    }
}
