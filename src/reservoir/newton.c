#include "reservoir/newton.h"

#include "core/timer.h"
#include "reservoir/state.kernels.h"

#include <math.h>

enum {
    MAX_ITERATIONS = 20,
    MAX_LINEAR_ITERATIONS = 150,
    MAX_REVIVALS = 2,       /* after these, a well that stalls stays so for the step */
    UNDAMPED_ITERATIONS = 6 /* after these, an iteration without progress shortens the next */
};
static const double MAX_PRESSURE_SHARE = 0.3, MAX_SATURATION_CHANGE = 0.15;

/* At a front, an iteration gains no more than this however well it is solved. Looser solves save
 * no time, since they cost Newton iterations. */
static const double LINEAR_REDUCTION = 0.01;

arn_status arn_newton_create(arn_arena *arena, arn_system *system, const arn_run_options *options,
                             arn_counters *counters, arn_newton *newton)
{
    newton->system = system;
    newton->tolerance = (arn_residual_size){options->cell_tolerance, options->mass_tolerance};
    newton->counters = counters;
    newton->correction = ARN_NEW(arena, double, system->space.length);
    return arn_solver_create(arena, system->space.backend, &system->cells.mesh.pattern,
                             options->linear_method == ARN_LINEAR_BICGSTAB ? &arn_bicgstab
                                                                           : &arn_gmres,
                             &newton->solver);
}

void arn_newton_reset(arn_newton *newton)
{
    arn_solver_reset(&newton->solver);
    newton->step_at_update = 0;
}

void arn_newton_expect_step(arn_newton *newton, double step)
{
    if (step > 0.4 * newton->step_at_update && step < 2.5 * newton->step_at_update)
        return;
    arn_solver_expect(&newton->solver, ARN_AMG_NUMBERS);
    newton->step_at_update = step;
}

static arn_residual_size linearise(arn_newton *newton, double step)
{
    const double start = arn_seconds();
    arn_system *system = newton->system;
    arn_system_evaluate(system);
    if (arn_wells_settle(&system->wells, &system->cells))
        arn_solver_expect(&newton->solver, ARN_AMG_NUMBERS);
    arn_system_assemble(system, step);
    const arn_residual_size size = arn_system_measure(system, step);
    newton->counters->assembly_seconds += arn_seconds() - start;
    return size;
}

static arn_status correct(arn_newton *newton, double relaxation, bool *usable)
{
    arn_cells *cells = &newton->system->cells;
    const arn_linear_problem problem = {
        .matrix = &cells->jacobian,
        .weights = cells->volume_factor,
        .b = cells->residual,
        .goal = {.reduction = LINEAR_REDUCTION, .max_iterations = MAX_LINEAR_ITERATIONS},
    };
    arn_krylov_result linear;
    ARN_TRY(arn_solver_solve(&newton->solver, &problem, newton->correction, &linear));
    newton->counters->newton_iterations++;
    newton->counters->linear_iterations += linear.iterations;

    *usable = linear.residual < 1;
    if (*usable)
        ARN_LAUNCH(newton->system->space.backend, update_state, ARN_CHUNKS(cells->mesh.slices),
                   .slices = cells->mesh.slices, .relaxation = relaxation,
                   .max_pressure_share = MAX_PRESSURE_SHARE,
                   .max_saturation_change = relaxation * MAX_SATURATION_CHANGE,
                   .correction = newton->correction, .state = cells->state);
    return ARN_OK;
}

arn_status arn_newton_solve(arn_newton *newton, double step, arn_newton_result *result)
{
    arn_system *system = newton->system;
    *result = (arn_newton_result){0};
    arn_newton_expect_step(newton, step);

    double relaxation = 1, last_excess = INFINITY;
    int reviews = 0;
    for (;;) {
        const arn_residual_size size = result->residual = linearise(newton, step);
        if (!isfinite(size.cell + size.mass))
            return ARN_OK;
        const double excess =
            fmax(size.cell / newton->tolerance.cell, size.mass / newton->tolerance.mass);

        /* A first guess may pass by luck, and then its error would go on into the next one. */
        if (excess <= (result->iterations > 0 ? 1 : 1e-3)) {
            result->converged =
                !arn_wells_review(&system->wells, &system->cells, reviews++ < MAX_REVIVALS);
            if (result->converged)
                return ARN_OK;
            continue;
        }
        if (result->iterations == MAX_ITERATIONS)
            return ARN_OK;

        if (result->iterations >= UNDAMPED_ITERATIONS && excess > 0.9 * last_excess)
            relaxation = fmax(0.5, 0.8 * relaxation);
        last_excess = excess;
        bool usable = false;
        ARN_TRY(correct(newton, relaxation, &usable));
        result->iterations++;
        if (!usable)
            return ARN_OK;
    }
}
