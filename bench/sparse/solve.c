#include "timings.h"

#include "core/timer.h"
#include "linalg/solver/solver.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_REPEATS = 99,
    FUSION_ROUNDS = 21,
    FUSION_STEPS = 20
};
static const double SECONDS_TO_SPEND = 0.3;

void time_solve(const request *asked)
{
    arn_context *context = asked->context;
    const linear_system system = read_system(context, asked->matrix_path, asked->b_path);
    arn_matrix_arrays rows = ARN_MATRIX_ARRAYS_INIT;
    require(context, arn_matrix_convert(context, system.matrix, ARN_FORMAT_BSR, &rows));

    double *x = new_numbers(system.order), setup[MOST_REPEATS], solving[MOST_REPEATS];
    arn_solver_options chosen = ARN_SOLVER_OPTIONS_INIT;
    arn_solve_result result = {0};
    int repeats = 0;
    for (double spent = 0; repeats < MOST_REPEATS && spent < SECONDS_TO_SPEND; repeats++) {
        arn_matrix *matrix = NULL;
        arn_solver *solver = NULL;
        const double start = arn_seconds();
        require(context, arn_matrix_create(context, &rows, &matrix));
        require(context, arn_solver_create(context, matrix, &asked->options, &solver));
        const double ready = arn_seconds();
        const arn_status status = arn_solver_solve(solver, 0, 1, system.b, x, &result);
        require(context, status == ARN_NO_CONVERGENCE ? ARN_OK : status);
        setup[repeats] = ready - start;
        solving[repeats] = arn_seconds() - ready;
        spent += setup[repeats] + solving[repeats];
        arn_solver_get_options(solver, &chosen);
        arn_solver_destroy(solver);
        arn_matrix_destroy(matrix);
    }
    require(context, arn_matrix_convert(context, system.matrix, ARN_FORMAT_CSR, &rows));
    printf("{\"format\": \"%s\", \"setup\": %g, \"solve\": %g, \"iterations\": %d, \"residual\": "
           "%g}\n",
           arn_format_name(chosen.format), median(setup, repeats), median(solving, repeats),
           result.iterations, fmin(true_residual(&rows, system.b, x), 1e300));
    free(x);
}

static double dot(const arn_space *space, const double *x, const double *y)
{
    double sum = 0;
    arn_vector_dots(space, 1, x, y);
    arn_space_fetch(space, 1, 0, &sum);
    return sum;
}

/* On the solver's own matrix, preconditioner and vectors. Returns |r| / |b|. */
static double textbook_bicgstab(const arn_solver *solver)
{
    const arn_tile_memory *tile = &solver->tile;
    const arn_space *space = &tile->krylov.space;
    const arn_operator *a = &solver->sides[0].system.matrix;
    const arn_preconditioner *m = &solver->sides[0].system.preconditioner;
    double *r = tile->krylov.vectors, *v = r + space->length, *shadow = v + space->length;
    double *p = shadow + space->length, *z = p + space->length, *t = z + space->length;
    arn_vector_zero(space, tile->x);
    arn_vector_copy(space, tile->b, r);
    arn_vector_copy(space, r, shadow);
    arn_vector_copy(space, r, p);
    const double b_square = dot(space, r, r);
    double rho = b_square, square = b_square;
    for (int step = 0; step < FUSION_STEPS && square > 0; step++) {
        m->apply(m->self, space, tile->work[0], p, z);
        a->multiply(a->self, space, z, v, NULL);
        const double alpha = rho / dot(space, v, shadow);
        arn_vector_add(space, alpha, z, 1, tile->x);
        arn_vector_add(space, -alpha, v, 1, r);
        if (dot(space, r, r) == 0)
            return 0;

        m->apply(m->self, space, tile->work[0], r, z);
        a->multiply(a->self, space, z, t, NULL);
        const double omega = dot(space, t, r) / dot(space, t, t);
        arn_vector_add(space, omega, z, 1, tile->x);
        arn_vector_add(space, -omega, t, 1, r);
        square = dot(space, r, r);

        const double next_rho = dot(space, r, shadow);
        arn_vector_add(space, -omega, v, 1, p);
        arn_vector_add(space, 1, r, next_rho / rho * alpha / omega, p);
        rho = next_rho;
    }
    return sqrt(square / b_square);
}

void time_fusion(const request *asked)
{
    arn_context *context = asked->context;
    const linear_system system = read_system(context, asked->matrix_path, asked->b_path);
    arn_solver *solver = NULL;
    require(context, arn_solver_create(context, system.matrix, &asked->options, &solver));
    arn_tile_find_scales(solver, 1, system.b);
    arn_tile_put(solver, 1, 1, system.b, false, 1);
    const arn_tile_memory *tile = &solver->tile;
    arn_linear_system posed = solver->sides[0].system;
    posed.work = tile->work[0];

    double fused[FUSION_ROUNDS], unfused[FUSION_ROUNDS], unfused_residual = 0;
    arn_krylov_result result = {0};
    for (int round = 0; round < FUSION_ROUNDS; round++) {
        const double start = arn_seconds();
        arn_krylov_solve(&tile->krylov, &posed, NULL,
                         &(arn_krylov_goal){.max_iterations = 2 * FUSION_STEPS}, 1, tile->b,
                         tile->x, &result);
        fused[round] = arn_seconds() - start;
        unfused_residual = textbook_bicgstab(solver);
        unfused[round] = arn_seconds() - start - fused[round];
    }
    printf("{\"fused\": %g, \"unfused\": %g, \"fused_residual\": %g, \"unfused_residual\": %g}\n",
           median(fused, FUSION_ROUNDS) / FUSION_STEPS,
           median(unfused, FUSION_ROUNDS) / FUSION_STEPS, result.residual, unfused_residual);
    arn_solver_destroy(solver);
}
