#include "dns/poisson/poisson.h"

#include "dns/grid/operators.h"

#include <math.h>

enum {
    MOST_ITERATIONS = 1000
};

static const double INNER_REDUCTION = 0.01;

static int extruded_along(const arn_dns_problem *problem, int axis)
{
    int count = 0;
    for (int n = 0; n < problem->obstacle_count; n++)
        count += arn_dns_is_extruded(problem, &problem->obstacles[n], axis);
    return count;
}

/* The one with the most obstacles along it; then a flat one, and then one with an FFT. */
static int choose_axis(const arn_dns_problem *problem)
{
    int chosen = ARN_X, best = -1;
    FOR_AXES (axis) {
        const arn_dns_axis *along = &problem->axes[axis];
        const int merit = 4 * extruded_along(problem, axis) + 2 * (along->count == 1) +
                          arn_dns_has_fourier(along);
        chosen = merit >= best ? axis : chosen;
        best = merit >= best ? merit : best;
    }
    return chosen;
}

arn_dns_method arn_dns_simplest_method(const arn_dns_problem *problem)
{
    if (problem->obstacle_count == 0)
        return ARN_DNS_SEPARABLE;
    return extruded_along(problem, choose_axis(problem)) == problem->obstacle_count
               ? ARN_DNS_PLANES
               : ARN_DNS_TWO_LEVEL;
}

double arn_dns_poisson_fields(const arn_dns_grid *grid, arn_dns_method method)
{
    const double of_planes = 11, of_two_levels = 5, of_device = grid->backend.device ? 4 : 0;
    const double of_separable = grid->problem->order + (grid->backend.split ? 2 : 1);
    if (method == ARN_DNS_AUTO)
        method = arn_dns_simplest_method(grid->problem);
    return of_device + (method == ARN_DNS_PLANES ? of_planes : of_separable) +
           (method == ARN_DNS_TWO_LEVEL ? of_two_levels : 0);
}

arn_status arn_dns_prepare_poisson(arn_arena *arena, const arn_dns_grid *grid,
                                   const arn_dns_poisson_options *options, arn_dns_poisson *solver)
{
    const arn_dns_problem *problem = grid->problem;
    const int axis = choose_axis(problem);
    const arn_dns_method method =
        options->method == ARN_DNS_AUTO ? arn_dns_simplest_method(problem) : options->method;
    *solver = (arn_dns_poisson){arena->context, grid, method, .inner = method};
    if (method == ARN_DNS_TWO_LEVEL) {
        solver->inner = extruded_along(problem, axis) > 0 ? ARN_DNS_PLANES : ARN_DNS_SEPARABLE;
        double **const vectors[] = {&solver->x, &solver->r, &solver->z, &solver->direction,
                                    &solver->image};
        for (int k = 0; k < ARN_COUNT_OF(vectors); k++)
            *vectors[k] = arn_dns_new_fields(arena, grid, 1);
    }
    if (solver->inner == ARN_DNS_SEPARABLE)
        return arn_dns_prepare_separable(arena, grid, &solver->separable);
    return arn_dns_prepare_planes(arena, grid, axis, !options->ignores_symmetry, options->direct,
                                  &solver->planes);
}

static arn_status solve_inner(arn_dns_poisson *solver, double tolerance, double *field)
{
    if (solver->inner == ARN_DNS_PLANES)
        return arn_dns_solve_planes(solver->context, &solver->planes, tolerance,
                                    solver->method == ARN_DNS_PLANES, field);
    arn_dns_solve_separable(&solver->separable, field);
    return arn_backend_status(&solver->grid->backend);
}

/* ---- Two levels: flexible conjugate gradients, with the obstacles that are not extruded taken for
 * fluid in the preconditioner ---- */

/* z = r / l,  z += A0^-1 (r - A z),  z += (r - A z) / l */
static arn_status precondition(arn_dns_poisson *solver, double residual, double *work)
{
    const arn_dns_grid *grid = solver->grid;
    arn_dns_relax(grid, 0, solver->r, 0, work, solver->z);
    arn_dns_laplacian(grid, solver->z, work);
    arn_dns_combine(grid, 1, -1, work, 1, solver->r, 0, NULL);
    ARN_TRY(solve_inner(solver, INNER_REDUCTION * residual, work));
    arn_dns_combine(grid, 1, 1, solver->z, 1, work, 0, NULL);
    arn_dns_clear_solids(grid, true, solver->z);
    arn_dns_laplacian(grid, solver->z, work);
    arn_dns_relax(grid, 1, solver->r, 1, work, solver->z);
    return ARN_OK;
}

static arn_dns_integrals own_dot(const arn_dns_poisson *solver, const double *a, const double *b)
{
    return arn_dns_own_integrals(solver->grid, ARN_DNS_PRESSURE, a, b);
}

static double dot(const arn_dns_poisson *solver, const double *a, const double *b)
{
    return arn_dns_integrate(solver->grid, ARN_DNS_PRESSURE, a, b).product;
}

/* `curvature` is that along the last direction, or 0 before the first. */
static void descend(arn_dns_poisson *solver, double *curvature)
{
    const arn_dns_grid *grid = solver->grid;
    const double beta = *curvature > 0 ? -dot(solver, solver->z, solver->image) / *curvature : 0;
    arn_dns_combine(grid, 1, beta, solver->direction, 1, solver->z, 0, NULL);
    arn_dns_laplacian(grid, solver->direction, solver->image);
    double dots[] = {own_dot(solver, solver->direction, solver->r).product,
                     own_dot(solver, solver->direction, solver->image).product};
    arn_split_sum(grid->backend.split, dots, 2, 0);
    *curvature = dots[1];
    arn_dns_combine(grid, 1, 1, solver->x, dots[0] / dots[1], solver->direction, 0, NULL);
    arn_dns_combine(grid, 1, 1, solver->r, -dots[0] / dots[1], solver->image, 0, NULL);
}

/* A residual that is no number ends it, and is then found in the flow. */
static arn_status solve_on_two_levels(arn_dns_poisson *solver, double tolerance, double *field)
{
    const arn_dns_grid *grid = solver->grid;
    arn_dns_laplacian(grid, solver->x, solver->r);
    arn_dns_combine(grid, 1, -1, solver->r, 1, field, 0, NULL);
    double curvature = 0;
    for (int iteration = 0;; iteration++) {
        const double residual = sqrt(dot(solver, solver->r, solver->r));
        ARN_TRY(arn_backend_status(&grid->backend));
        if (!(residual > tolerance))
            break;
        if (iteration == MOST_ITERATIONS)
            return ARN_FAIL(solver->context, ARN_NO_CONVERGENCE,
                            "the pressure did not converge in %d iterations; its residual is %.3g "
                            "times the tolerance",
                            MOST_ITERATIONS, residual / tolerance);
        ARN_TRY(precondition(solver, residual, field));
        descend(solver, &curvature);
        solver->iterations++;
    }
    arn_dns_combine(grid, 1, 0, field, 1, solver->x, 0, NULL);
    return ARN_OK;
}

arn_status arn_dns_solve_poisson(arn_dns_poisson *solver, double tolerance, double *field)
{
    solver->solves++;
    if (solver->method == ARN_DNS_TWO_LEVEL)
        return solve_on_two_levels(solver, tolerance, field);
    return solve_inner(solver, tolerance, field);
}
