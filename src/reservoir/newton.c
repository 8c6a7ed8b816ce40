#include "reservoir/newton.h"

#include "core/timer.h"
#include "reservoir/state.kernels.h"

#include <math.h>

enum {
    MAX_ITERATIONS = 25,
    MAX_LINEAR_ITERATIONS = 150,
    MAX_REVIVALS = 2,   /* after these, a well that stalls stays so for the step */
    EASY_ITERATIONS = 5 /* after these, the iteration may be going round in a cycle */
};
static const double MAX_PRESSURE_SHARE = 0.3, MAX_SATURATION_CHANGE = 0.15;
static const double RESTRAINED_CHANGE = 0.2;
static const double LIKELY_GAIN = 15; /* of one iteration, near the solution */
static const double LEAST_PRESSURE_SCALE = 100 * ARN_BAR;

/* A first guess that misses by so many pore volumes has changed the mobility where the flow is
 * strongest, which an old multigrid hierarchy does not survive. */
static const double FAR_OFF = 10;

arn_status arn_newton_create(arn_arena *arena, arn_system *system, const arn_run_options *options,
                             arn_counters *counters, arn_newton *newton)
{
    newton->system = system;
    newton->tolerance = (arn_residual_size){options->cell_tolerance, options->mass_tolerance};
    newton->counters = counters;
    newton->correction = ARN_NEW_ON(arena, system->space.backend, double, system->space.length);
    const arn_mesh *mesh = &system->cells.mesh;
    ARN_TRY(arn_series_create(arena, system->space.backend, &mesh->pattern,
                              options->linear_method == ARN_LINEAR_BICGSTAB ? ARN_METHOD_BICGSTAB
                                                                            : ARN_METHOD_FGMRES,
                              &newton->solver));
    if (options->pressure_solver != ARN_PRESSURE_SMG)
        return ARN_OK;
    const arn_grid *grid = &mesh->model->grid;
    const arn_box box = {
        {grid->shape[0], grid->shape[1], grid->shape[2]}, grid->active_count, grid->cell_of_active};
    return arn_cpr_use_box(arena, &box, &mesh->numbering, ARN_NEARLY_SYMMETRIC,
                           &newton->solver.cpr);
}

void arn_newton_reset(arn_newton *newton)
{
    arn_series_reset(&newton->solver);
    newton->step_at_update = 0;
}

void arn_newton_expect_step(arn_newton *newton, double step)
{
    if (step > 0.4 * newton->step_at_update && step < 2.5 * newton->step_at_update)
        return;
    arn_series_expect(&newton->solver, ARN_AMG_NUMBERS);
    newton->step_at_update = step;
}

/* What the wells may do before an assembly. */
typedef enum well_freedom {
    STAY_ON_PRESSURE, /* a well may go onto its pressure limit, but not off it */
    SETTLE,
    SETTLE_AND_STALL
} well_freedom;

static void evaluate(arn_newton *newton)
{
    const double start = arn_seconds();
    arn_system_evaluate(newton->system);
    newton->counters->assembly_seconds += arn_seconds() - start;
}

/* The cells must have been evaluated. */
static arn_residual_size assemble(arn_newton *newton, double step, well_freedom freedom,
                                  bool with_jacobian)
{
    const double start = arn_seconds();
    arn_system *system = newton->system;
    arn_wells *wells = &system->wells;
    arn_wells_settle(wells, freedom == STAY_ON_PRESSURE);
    bool switched = false;
    if (freedom == SETTLE_AND_STALL) {
        arn_wells_fetch(wells, false);
        switched = arn_wells_have_switched(wells);
        if (arn_wells_review(wells, false))
            arn_wells_settle(wells, false);
    }
    arn_system_assemble(system, step, with_jacobian);
    if (switched || arn_wells_have_switched(wells))
        arn_series_expect(&newton->solver, ARN_AMG_NUMBERS);

    const arn_residual_size size = arn_system_measure(system, step);
    newton->counters->assembly_seconds += arn_seconds() - start;
    return size;
}

/* Wells that choose their limit in every iteration can keep swapping it. So in a hard step they
 * leave their pressure limit only once the cells have converged. */
static well_freedom freedom_at(int iteration)
{
    if (iteration == 0)
        return SETTLE_AND_STALL;
    return iteration < EASY_ITERATIONS ? SETTLE : STAY_ON_PRESSURE;
}

/* In a hard step, shorten the corrections while they bring no progress. */
static double adapt_relaxation(double relaxation, int iteration, double progress)
{
    if (iteration <= EASY_ITERATIONS)
        return 1;
    return progress > 0.9 ? fmax(0.3, 0.7 * relaxation) : fmin(1, 1.15 * relaxation);
}

/* At a front, an iteration gains no more than a hundredfold however well it is solved. A looser
 * solve risks another iteration, so only a long one stops at what the tolerances need. In a hard
 * step the cause may be cells too small to show in the residual's norm. Where the pressure floats,
 * whatever a solve leaves over shifts its level. */
static arn_krylov_goal linear_goal(const arn_system *system, int iteration, double excess)
{
    arn_krylov_goal goal = {.reduction = 1e-2, .max_iterations = MAX_LINEAR_ITERATIONS};
    if (arn_system_floats(system))
        goal.reduction = 1e-8;
    else if (iteration >= EASY_ITERATIONS)
        goal.reduction = 1e-4;
    else
        goal.easy_reduction = fmin(0.3 / excess, 0.1);
    return goal;
}

/* Damps the Jacobian, and tells those who need to know of a step's first. */
static arn_status steady_jacobian(arn_newton *newton, double step, const arn_newton_result *so_far)
{
    arn_system_soften(newton->system, step);
    arn_system_restrain(newton->system, RESTRAINED_CHANGE);
    if (so_far->iterations > 0)
        return ARN_OK;
    if (so_far->residual.cell > FAR_OFF)
        arn_series_expect(&newton->solver, ARN_AMG_NUMBERS);
    return newton->observer ? newton->observer(newton->observer_user, &newton->system->cells)
                            : ARN_OK;
}

static arn_status correct(arn_newton *newton, arn_krylov_goal goal, double relaxation, bool *usable)
{
    arn_cells *cells = &newton->system->cells;
    const arn_linear_problem problem = {
        .matrix = &cells->jacobian,
        .added = &newton->system->wells.coupling,
        .weights = cells->partial_volumes,
        .b = cells->residual,
        .goal = goal,
    };
    arn_krylov_result linear;
    ARN_TRY(arn_series_solve(&newton->solver, &problem, newton->correction, &linear));
    newton->counters->newton_iterations++;
    newton->counters->linear_iterations += linear.iterations;

    *usable = linear.residual < 1;
    if (*usable)
        ARN_LAUNCH(newton->system->space.backend, update_state, ARN_CHUNKS(cells->mesh.slices),
                   ARN_FLUID_VALUES(cells), .relaxation = relaxation,
                   .max_pressure_change =
                       MAX_PRESSURE_SHARE *
                       fmax(newton->system->field.mean[MEAN_PRESSURE], LEAST_PRESSURE_SCALE),
                   .max_saturation_change = relaxation * MAX_SATURATION_CHANGE,
                   .table_ends = cells->mesh.on_backend.table_ends,
                   .correction = newton->correction, .state = cells->state);
    return ARN_OK;
}

arn_status arn_newton_solve(arn_newton *newton, double step, arn_newton_result *result)
{
    arn_system *system = newton->system;
    *result = (arn_newton_result){0};
    arn_newton_expect_step(newton, step);
    evaluate(newton);

    double relaxation = 1, last_excess = INFINITY;
    int reviews = 0;
    for (well_freedom freedom = freedom_at(0);;) {
        /* An iteration that is likely to be the last needs only its residual. */
        const bool likely_last = result->iterations > 0 && last_excess < LIKELY_GAIN;
        const arn_residual_size size = result->residual =
            assemble(newton, step, freedom, !likely_last);
        ARN_TRY(arn_backend_status(system->space.backend));
        if (!isfinite(size.cell + size.mass))
            return ARN_OK;
        const double excess =
            fmax(size.cell / newton->tolerance.cell, size.mass / newton->tolerance.mass);

        /* A first guess may pass by luck, and then its error would go on into the next one. */
        if (excess <= (result->iterations > 0 ? 1 : 1e-3)) {
            result->converged = freedom != STAY_ON_PRESSURE && !arn_wells_give_up(&system->wells) &&
                                !arn_wells_review(&system->wells, reviews++ < MAX_REVIVALS);
            if (result->converged)
                return ARN_OK;
            freedom = SETTLE;
            continue;
        }
        if (result->iterations == MAX_ITERATIONS)
            return ARN_OK;

        if (likely_last)
            assemble(newton, step, freedom, true);
        relaxation = adapt_relaxation(relaxation, result->iterations, excess / last_excess);
        last_excess = excess;
        bool usable = false;
        ARN_TRY(steady_jacobian(newton, step, result));
        ARN_TRY(
            correct(newton, linear_goal(system, result->iterations, excess), relaxation, &usable));
        freedom = freedom_at(++result->iterations);
        if (!usable)
            return ARN_OK;
        evaluate(newton);
    }
}
