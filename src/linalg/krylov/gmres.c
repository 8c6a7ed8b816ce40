/* Flexible GMRES (Saad, 1993). Classical Gram-Schmidt takes two passes over the basis however
 * long it is. Basis vectors are stored as they come, with their norms kept aside. */
#include "linalg/krylov/krylov.h"

#include <math.h>

enum {
    RESTART = 24
};
_Static_assert(RESTART <= (int)ARN_MAX_DOTS, "one pass gives all of a column's products");

/* min |g - H y|, with the Hessenberg matrix H rotated to triangular form column by column. */
typedef struct least_squares {
    double h[RESTART][RESTART + 1]; /* by column */
    double cosine[RESTART], sine[RESTART];
    double g[RESTART + 1];
} least_squares;

static void rotate(double cosine, double sine, double *pair)
{
    const double first = pair[0];
    pair[0] = cosine * first + sine * pair[1];
    pair[1] = cosine * pair[1] - sine * first;
}

/* Returns false if column j adds no new direction. */
static bool triangulate_column(least_squares *problem, int j)
{
    double *column = problem->h[j];
    for (int i = 0; i < j; i++)
        rotate(problem->cosine[i], problem->sine[i], column + i);
    const double radius = hypot(column[j], column[j + 1]);
    if (radius == 0)
        return false;
    problem->cosine[j] = column[j] / radius;
    problem->sine[j] = column[j + 1] / radius;
    column[j] = radius;
    rotate(problem->cosine[j], problem->sine[j], problem->g + j);
    return true;
}

static void back_substitute(const least_squares *problem, int count, double *y)
{
    for (int i = count - 1; i >= 0; i--) {
        y[i] = problem->g[i];
        for (int j = i + 1; j < count; j++)
            y[i] -= problem->h[j][i] * y[j];
        y[i] /= problem->h[i][i];
    }
}

/* z_j = M^-1 v_j, and v_j+1 = A z_j / |v_j| less its parts along v_0 ... v_j. */
static void extend_basis(const arn_linear_system *system, int j, double *v, double *z,
                         double *norms, double *column)
{
    const arn_space *space = system->space;
    double *v_j = v + j * space->length, *z_j = z + j * space->length;
    double *next = v_j + space->length;

    double dots[RESTART + 1], factors[RESTART];
    system->precondition(system->self, v_j, z_j);
    system->multiply(system->self, z_j, next, v_j, dots + j);
    arn_vector_dots(space, j, v, next, dots);
    for (int i = 0; i <= j; i++) {
        column[i] = dots[i] / (norms[i] * norms[j]);
        factors[i] = -column[i] / norms[i];
    }
    norms[j + 1] = arn_vector_combine(space, j + 1, factors, v, 1 / norms[j], next);
    column[j + 1] = norms[j + 1];
}

static void cycle(arn_krylov_state *state)
{
    const arn_space *space = state->system->space;
    double *v = state->work, *z = v + (RESTART + 1) * space->length;
    double norms[RESTART + 1] = {state->norm};
    least_squares problem = {.g = {state->norm}};

    int count = 0;
    while (count < RESTART && arn_krylov_goes_on(state)) {
        extend_basis(state->system, count, v, z, norms, problem.h[count]);
        state->iterations++;
        state->broke_down = !triangulate_column(&problem, count);
        if (state->broke_down)
            break;
        state->norm = fabs(problem.g[++count]);
    }

    double y[RESTART];
    back_substitute(&problem, count, y);
    for (int j = 0; j < count; j++)
        y[j] /= norms[j];
    arn_vector_combine(space, count, y, z, 1, state->x);
}

const arn_krylov_method arn_gmres = {2 * RESTART + 1, cycle};
