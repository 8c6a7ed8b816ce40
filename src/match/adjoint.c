#include "match/adjoint.h"

#include "match/adjoint.kernels.h"

#include <math.h>
#include <string.h>

enum {
    MAX_LINEAR_ITERATIONS = 300
};

/* Errors add up over the steps, and no Newton iteration follows to remove them. */
static const double DEFAULT_REDUCTION = 1e-3;

/* A step's own observations outweigh the rest of its right-hand side, which must not get lost. */
static const double SEEDED_SHARE = 0.1;

arn_status arn_adjoint_create(arn_arena *arena, const arn_trajectory *trajectory,
                              arn_adjoint *adjoint)
{
    const arn_system *system = &trajectory->simulator->system;
    *adjoint = (arn_adjoint){.trajectory = trajectory, .reduction = DEFAULT_REDUCTION};
    adjoint->seed.wells = ARN_NEW(arena, arn_well_seed, system->wells.count);
    adjoint->multiplier = ARN_NEW(arena, double, system->space.length);
    adjoint->by_state = ARN_NEW(arena, double, system->space.length);
    adjoint->by_rate =
        arn_arena_allocate(arena, system->wells.link_count, sizeof *adjoint->by_rate);
    adjoint->by_head = ARN_NEW(arena, double, system->wells.link_count);
    adjoint->gradient = ARN_NEW(arena, double, system->cells.mesh.nodes);
    return arn_arena_status(arena);
}

static arn_system *system_of(const arn_adjoint *adjoint)
{
    return &adjoint->trajectory->simulator->system;
}

/* Adds a well's reported pressure and rates to the derivatives by the state. */
static void seed_well(arn_adjoint *adjoint, int well)
{
    const arn_system *system = system_of(adjoint);
    const arn_cells *cells = &system->cells;
    const arn_bore *bore = &system->wells.bores[well];
    const arn_well_seed *seed = &adjoint->seed.wells[well];
    if (arn_bore_is_shut(bore))
        return;

    adjoint->by_state[bore->node] += PRESSURE_UNIT * seed->pressure;
    for (int k = 0; k < bore->link_count; k++) {
        const arn_link *link = &bore->links[k];
        double *by_rate = adjoint->by_rate[link - system->wells.links];
        FOR_BLOCK (a) {
            if (arn_bore_reports(bore, a))
                by_rate[a] += arn_bore_sign(bore) * seed->rate[arn_bore_direction(bore)][a];
            FOR_BLOCK (b) {
                adjoint->by_state[arn_cell_index(cells, link->node, b)] +=
                    by_rate[a] * link->inflow[a].by_cell.slope[b];
                adjoint->by_state[arn_cell_index(cells, bore->node, b)] +=
                    by_rate[a] * link->inflow[a].by_well[b];
            }
        }
    }
    if (arn_mode_holds_pressure(bore->mode))
        adjoint->by_state[bore->node] = 0;
}

/* The right-hand side of a step. `next` is the step after it, or NULL. */
static void seed_step(arn_adjoint *adjoint, const arn_kept_step *step, const arn_kept_step *next)
{
    const arn_system *system = system_of(adjoint);
    const arn_cells *cells = &system->cells;
    const double by_mean_pressure = adjoint->seed.mean_pressure + adjoint->by_mean_pressure;
    ARN_LAUNCH(system->space.backend, seed_cells, ARN_CHUNKS(cells->mesh.slices),
               ARN_CELLS_VALUES(cells), .per_next_step = next ? 1 / next->step : 0,
               .next_multiplier = adjoint->multiplier, .mean_pressure = step->field.mean_pressure,
               .by_weighted_pressure = by_mean_pressure / step->field.hydrocarbon_volume,
               .by_state = adjoint->by_state);

    memset(adjoint->by_rate, 0, system->wells.link_count * sizeof *adjoint->by_rate);
    if (next)
        arn_wells_pull_back_heads(&system->wells, cells, next->settings->wells, adjoint->by_head,
                                  adjoint->by_rate, adjoint->by_state);
    for (int well = 0; well < system->wells.count; well++)
        seed_well(adjoint, well);
}

static bool has_own_seed(const arn_adjoint *adjoint)
{
    double size = fabs(adjoint->seed.mean_pressure);
    for (int well = 0; well < system_of(adjoint)->wells.count; well++) {
        const arn_well_seed *seed = &adjoint->seed.wells[well];
        size += fabs(seed->pressure);
        FOR_BLOCK (a)
            size += fabs(seed->rate[ARN_PRODUCED][a]) + fabs(seed->rate[ARN_INJECTED][a]);
    }
    return size > 0;
}

static arn_status solve_step(arn_adjoint *adjoint, const arn_kept_step *step)
{
    arn_simulator *simulator = adjoint->trajectory->simulator;
    const arn_cells *cells = &simulator->system.cells;
    const arn_linear_problem problem = {
        .matrix = &cells->jacobian,
        .weights = cells->volume_factor,
        .transposed = true,
        .b = adjoint->by_state,
        .goal = {.reduction = adjoint->reduction * (has_own_seed(adjoint) ? SEEDED_SHARE : 1),
                 .max_iterations = MAX_LINEAR_ITERATIONS,
                 .has_guess = true},
    };
    arn_krylov_result result;
    ARN_TRY(arn_series_solve(&simulator->newton.solver, &problem, adjoint->multiplier, &result));
    adjoint->linear_iterations += result.iterations;
    if (result.outcome != ARN_CONVERGED)
        return ARN_FAIL(
            simulator->arena.context, ARN_NO_CONVERGENCE,
            "the adjoint did not converge at day %.6g: its residual is %.2g after %d iterations",
            step->time / ARN_DAY, result.residual, result.iterations);
    return ARN_OK;
}

/* A well's index and heads act only through its links' rates. */
static void add_well_gradient(arn_adjoint *adjoint, const arn_bore *bore)
{
    const arn_system *system = system_of(adjoint);
    const double *multiplier = adjoint->multiplier;
    const arn_cells *cells = &system->cells;
    for (int k = 0; k < bore->link_count; k++) {
        const arn_link *link = &bore->links[k];
        const long index = link - system->wells.links;
        adjoint->by_head[index] = 0;
        if (!link->connection)
            continue;
        FOR_BLOCK (a) {
            double by_rate =
                adjoint->by_rate[index][a] - multiplier[arn_cell_index(cells, link->node, a)];
            FOR_BLOCK (e)
                by_rate -=
                    multiplier[arn_cell_index(cells, bore->node, e)] * bore->equation_by_rate[e][a];
            adjoint->by_head[index] +=
                by_rate * link->inflow[a].by_well[BY_PRESSURE] / PRESSURE_UNIT;
            if (link->connection->follows_permeability)
                adjoint->gradient[link->node] += by_rate * link->inflow[a].by_cell.value;
        }
    }
    if (!arn_bore_is_shut(bore))
        adjoint->by_mean_pressure -=
            multiplier[bore->node] * bore->control_by_mean_pressure / PRESSURE_UNIT;
}

static void add_gradient(arn_adjoint *adjoint)
{
    const arn_system *system = system_of(adjoint);
    const arn_cells *cells = &system->cells;
    ARN_LAUNCH(system->space.backend, add_face_gradient, ARN_CHUNKS(cells->mesh.slices),
               ARN_FACES_VALUES(cells), .resistance = cells->mesh.resistance,
               .permeability_multiplier = cells->mesh.permeability_multiplier,
               .multiplier = adjoint->multiplier, .gradient = adjoint->gradient);

    for (int k = 0; k < system->boundary.count; k++) {
        const arn_held_face *face = &system->boundary.faces[k];
        FOR_BLOCK (a)
            adjoint->gradient[face->node] -=
                adjoint->multiplier[arn_cell_index(cells, face->node, a)] * face->rate[a];
    }

    adjoint->by_mean_pressure = 0;
    for (int well = 0; well < system->wells.count; well++)
        add_well_gradient(adjoint, &system->wells.bores[well]);
}

/* A well that has moved between a rate and a pressure changes the pressure system at a stroke. */
static bool wells_switch(const arn_wells *wells, const arn_kept_step *step,
                         const arn_kept_step *next)
{
    bool switches = false;
    for (int well = 0; well < wells->count; well++)
        switches |= arn_mode_holds_pressure(step->modes[well]) !=
                    arn_mode_holds_pressure(next->modes[well]);
    return switches;
}

arn_status arn_adjoint_solve(arn_adjoint *adjoint, arn_seed_function *seed, void *user,
                             double *gradient)
{
    const arn_trajectory *trajectory = adjoint->trajectory;
    const arn_system *system = system_of(adjoint);
    const arn_mesh *mesh = &system->cells.mesh;
    arn_vector_zero(&system->space, adjoint->multiplier);
    memset(adjoint->gradient, 0, mesh->nodes * sizeof(double));
    adjoint->by_mean_pressure = 0;
    adjoint->linear_iterations = 0;

    const arn_kept_step *next = NULL;
    for (int n = trajectory->count - 1; n > 0; n--) {
        const arn_kept_step *step = &trajectory->steps[n];
        arn_trajectory_restore(trajectory, n);
        arn_newton_expect_step(&trajectory->simulator->newton, step->step);
        if (!next || wells_switch(&system->wells, step, next))
            arn_series_expect(&trajectory->simulator->newton.solver, ARN_AMG_NUMBERS);

        memset(adjoint->seed.wells, 0, system->wells.count * sizeof(arn_well_seed));
        adjoint->seed.mean_pressure = 0;
        seed(user, step, &adjoint->seed);
        seed_step(adjoint, step, next);
        ARN_TRY(solve_step(adjoint, step));
        add_gradient(adjoint);
        next = step;
    }

    for (int active = 0; active < mesh->model->grid.active_count; active++)
        gradient[active] = adjoint->gradient[mesh->node_of_active[active]];
    return ARN_OK;
}
