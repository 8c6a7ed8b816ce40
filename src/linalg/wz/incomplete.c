/* IWZPS: the Krylov solver's BiCGSTAB, preconditioned by incomplete WZ. */
#include "linalg/solver/solver.h"
#include "linalg/wz/wz.h"

#include <limits.h>

typedef struct incomplete_factors {
    arn_solver *solver;
} incomplete_factors;

static void destroy_solver(void *handle)
{
    arn_solver_destroy(((incomplete_factors *)handle)->solver);
}

static arn_status factor(arn_wz *wz)
{
    arn_wz_options *own = &wz->options;
    incomplete_factors *factors = wz->factors = ARN_NEW(&wz->arena, incomplete_factors, 1);
    ARN_TRY(arn_split_conclude(wz->backend.split, arn_arena_status(&wz->arena)));
    arn_arena_guard(factors, 0, destroy_solver);

    const arn_solver_options options = {
        .size = sizeof options,
        .method = ARN_METHOD_BICGSTAB,
        .precond = ARN_PRECOND_IWZ,
        .tolerance = own->tolerance,
        .max_iterations = own->max_iterations < INT_MAX / 2 ? 2 * own->max_iterations : INT_MAX,
        .device = own->device,
        .device_index = own->device_index,
        .threads = own->threads,
        .across_ranks = own->across_ranks,
        .drop_tolerance = own->drop_tolerance,
        .fill = own->fill,
        .partitions = own->partitions};
    ARN_TRY(arn_solver_create(wz->arena.context, wz->source, &options, &factors->solver));
    own->tolerance = factors->solver->options.tolerance;
    own->partitions = factors->solver->options.partitions;
    return ARN_OK;
}

/* The Krylov solver counts uses of the preconditioner, of which a step has two. */
static arn_status solve(arn_wz *wz, int columns, const double *b, double *x, arn_wz_result *results)
{
    arn_solver *solver = ((incomplete_factors *)wz->factors)->solver;
    solver->options.tolerance = wz->options.tolerance;
    const size_t n = wz->matrix.rows;
    for (int first = 0; first < columns; first += ARN_PANEL) {
        const int count = columns - first < ARN_PANEL ? columns - first : ARN_PANEL;
        arn_solve_result found[ARN_PANEL];
        const arn_status status =
            arn_solver_solve(solver, 0, count, b + first * n, x + first * n, found);
        if (status != ARN_OK && status != ARN_NO_CONVERGENCE)
            return status;
        for (int k = 0; k < count; k++) {
            results[first + k].outcome = found[k].outcome;
            results[first + k].iterations += (found[k].iterations + 1) / 2;
        }
    }
    return ARN_OK;
}

const arn_wz_algorithm arn_wz_incomplete = {factor, solve};
