#include "match/adjoint.h"

#include "match/adjoint.kernels.h"
#include "reservoir/wells/groups.h"

#include <math.h>
#include <string.h>

enum {
    MAX_LINEAR_ITERATIONS = 300
};

/* Errors add up over the steps, and no Newton iteration follows to remove them. */
static const double DEFAULT_REDUCTION = 1e-3;

/* A step's own observations outweigh the rest of its right-hand side, which must not get lost. */
static const double SEEDED_SHARE = 0.1;

static bool limits_rs_anywhere(const arn_model *model)
{
    bool limits = false;
    for (int step = 0; step < model->report_step_count; step++)
        limits |= isfinite(model->report_steps[step].rs_rise_rate);
    return limits && model->is_live[ARN_OIL];
}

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
    adjoint->by_old_head = ARN_NEW(arena, double, system->wells.link_count);
    adjoint->by_well_rate =
        arn_arena_allocate(arena, system->wells.count, sizeof *adjoint->by_well_rate);
    adjoint->by_potential = ARN_NEW(arena, double, (size_t)ARN_PHASES * system->wells.count);
    if (limits_rs_anywhere(trajectory->simulator->model)) {
        adjoint->by_limit = ARN_NEW(arena, double, system->cells.mesh.nodes);
        adjoint->limit_terms = ARN_NEW(arena, double, 2 * system->space.length);
    }
    adjoint->gradient = ARN_NEW(arena, double, system->cells.mesh.nodes);
    return arn_arena_status(arena);
}

static arn_system *system_of(const arn_adjoint *adjoint)
{
    return &adjoint->trajectory->simulator->system;
}

/* Adds a well's reported pressure and rates to the derivatives by the state. */
static void seed_well(const arn_adjoint *adjoint, int well, double *by_state)
{
    const arn_system *system = system_of(adjoint);
    const arn_cells *cells = &system->cells;
    const arn_bore *bore = &system->wells.bores[well];
    const arn_well_seed *seed = &adjoint->seed.wells[well];
    if (arn_bore_is_shut(bore))
        return;

    by_state[bore->node] += PRESSURE_UNIT * seed->pressure;
    FOR_LINKS (link, bore) {
        double *by_rate = adjoint->by_rate[link - system->wells.links];
        FOR_PHASES (a, cells->curves.present) {
            if (arn_bore_reports(bore, a))
                by_rate[a] += arn_bore_sign(bore) * cells->surface_unit[a] *
                              seed->rate[arn_bore_direction(bore)][a];
            FOR_PHASES (b, cells->curves.present) {
                by_state[arn_cell_index(cells, link->node, b)] +=
                    by_rate[a] * link->inflow[a].by_cell.slope[b];
                by_state[arn_cell_index(cells, bore->node, b)] +=
                    by_rate[a] * link->inflow[a].by_well[b];
            }
        }
    }
    if (arn_mode_holds_pressure(bore->mode))
        by_state[bore->node] = 0;
}

/* The right-hand side of a step. `next` is the step after it, or NULL. The next step's potentials
 * add to `gradient`, unless that is NULL. */
static void seed_step(const arn_adjoint *adjoint, const arn_kept_step *step,
                      const arn_kept_step *next, double *by_state, double *gradient)
{
    const arn_system *system = system_of(adjoint);
    const arn_cells *cells = &system->cells;
    const arn_wells *wells = &system->wells;
    double by_weighted[MEANS];
    for (int mean = 0; mean < MEANS; mean++) {
        const double own = adjoint->by_means.slope[mean];
        by_weighted[mean] =
            (mean == MEAN_PRESSURE ? own / PRESSURE_UNIT + adjoint->seed.mean_pressure : own) /
            step->field.hydrocarbon_volume;
    }
    ARN_LAUNCH(system->space.backend, seed_cells, ARN_CHUNKS(cells->mesh.slices),
               ARN_CELLS_VALUES(cells), .per_next_step = next ? 1 / next->step : 0,
               .next_multiplier = adjoint->multiplier, .means = step->field.mean,
               .by_weighted = by_weighted, .by_next_limit = adjoint->by_limit,
               .by_state = by_state);

    memset(adjoint->by_rate, 0, wells->link_count * sizeof *adjoint->by_rate);
    if (next) {
        memcpy(adjoint->by_old_head, adjoint->by_head, wells->link_count * sizeof(double));
        arn_wells_pull_back_potentials(wells, cells, next->settings->wells, next->head,
                                       adjoint->by_potential, adjoint->by_old_head, by_state,
                                       gradient);
        arn_wells_pull_back_heads(wells, cells, next->settings->wells, adjoint->by_old_head,
                                  adjoint->by_rate, by_state);
    }
    for (int well = 0; well < wells->count; well++)
        seed_well(adjoint, well, by_state);
}

static bool has_own_seed(const arn_adjoint *adjoint)
{
    double size = fabs(adjoint->seed.mean_pressure);
    for (int well = 0; well < system_of(adjoint)->wells.count; well++) {
        const arn_well_seed *seed = &adjoint->seed.wells[well];
        size += fabs(seed->pressure);
        ALL_PHASES (a)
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
        .added = &simulator->system.wells.coupling,
        .weights = cells->partial_volumes,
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
static void add_well_gradient(arn_adjoint *adjoint, int well)
{
    const arn_system *system = system_of(adjoint);
    const double *multiplier = adjoint->multiplier;
    const arn_cells *cells = &system->cells;
    const arn_bore *bore = &system->wells.bores[well];
    FOR_LINKS (link, bore) {
        const long index = link - system->wells.links;
        FOR_PHASES (a, cells->curves.present) {
            double by_rate =
                adjoint->by_rate[index][a] + adjoint->by_well_rate[well][a] -
                bore->setting->efficiency * multiplier[arn_cell_index(cells, link->node, a)];
            FOR_PHASES (e, cells->curves.present)
                by_rate -=
                    multiplier[arn_cell_index(cells, bore->node, e)] * bore->equation_by_rate[e][a];
            adjoint->by_head[index] +=
                by_rate * link->inflow[a].by_well[BY_PRESSURE] / PRESSURE_UNIT;
            if (link->connection->follows_permeability)
                adjoint->gradient[link->node] += by_rate * link->inflow[a].by_cell.value;
        }
    }
    if (!arn_bore_is_shut(bore))
        adjoint->by_means = dual_subtract(
            adjoint->by_means, dual_scale(multiplier[bore->node], bore->control_by_means));
}

static void forget_later_steps(arn_adjoint *adjoint)
{
    const arn_wells *wells = &system_of(adjoint)->wells;
    adjoint->by_means = dual_constant(0);
    memset(adjoint->by_head, 0, wells->link_count * sizeof(double));
    memset(adjoint->by_potential, 0, sizeof(double) * ARN_PHASES * wells->count);
    memset(adjoint->by_well_rate, 0, wells->count * sizeof *adjoint->by_well_rate);
}

static void add_gradient(arn_adjoint *adjoint)
{
    const arn_system *system = system_of(adjoint);
    const arn_cells *cells = &system->cells;
    ARN_LAUNCH(system->space.backend, add_face_gradient, ARN_CHUNKS(cells->mesh.slices),
               ARN_FACES_VALUES(cells), .sensitivity = cells->mesh.sensitivity,
               .multiplier = adjoint->multiplier, .gradient = adjoint->gradient);

    for (int k = 0; k < system->boundary.count; k++) {
        const arn_held_face *face = &system->boundary.faces[k];
        FOR_PHASES (a, cells->curves.present)
            adjoint->gradient[face->node] -=
                adjoint->multiplier[arn_cell_index(cells, face->node, a)] * face->rate[a];
    }

    forget_later_steps(adjoint);
    arn_groups_pull_back(&system->wells, cells, adjoint->multiplier, adjoint->by_well_rate,
                         adjoint->by_potential, &adjoint->by_means);
    for (int well = 0; well < system->wells.count; well++)
        add_well_gradient(adjoint, well);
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

/* dG/d(limit) = its own derivative - (dR/d(limit))' L. Both come from the code for the unknowns,
 * with the slopes of the gas unknown taken by the limit. The first is in `limit_terms`. */
static void pull_back_limits(arn_adjoint *adjoint, int n)
{
    arn_simulator *simulator = adjoint->trajectory->simulator;
    const arn_system *system = &simulator->system;
    const arn_cells *cells = &system->cells;
    arn_sliced *transposed = &simulator->newton.solver.transposed;
    double *product = adjoint->limit_terms + system->space.length;
    arn_trajectory_restore(adjoint->trajectory, n, true);
    arn_sliced_transpose(system->space.backend, &cells->jacobian, transposed);
    const arn_low_rank_sum sum = {arn_sliced_operator(transposed), &system->wells.coupling, true};
    const arn_operator whole = arn_low_rank_operator(&sum);
    whole.multiply(whole.self, &system->space, adjoint->multiplier, product, NULL);
    for (int node = 0; node < cells->mesh.nodes; node++) {
        const size_t index = arn_cell_index(cells, node, BY_GAS);
        const bool is_cell = cells->mesh.pore_volume[node] > 0;
        adjoint->by_limit[node] = is_cell ? adjoint->limit_terms[index] - product[index] : 0;
    }
}

static arn_status step_back(arn_adjoint *adjoint, int n)
{
    const arn_trajectory *trajectory = adjoint->trajectory;
    const arn_kept_step *step = &trajectory->steps[n],
                        *next = n + 1 < trajectory->count ? step + 1 : NULL;
    arn_newton *newton = &trajectory->simulator->newton;
    if (adjoint->by_limit) {
        arn_trajectory_restore(trajectory, n, true);
        seed_step(adjoint, step, next, adjoint->limit_terms, NULL);
    }
    arn_trajectory_restore(trajectory, n, false);
    arn_series_pause(&newton->solver);
    arn_newton_expect_step(newton, step->step);
    if (!next || wells_switch(&system_of(adjoint)->wells, step, next))
        arn_series_expect(&newton->solver, ARN_AMG_NUMBERS);

    seed_step(adjoint, step, next, adjoint->by_state, adjoint->gradient);
    ARN_TRY(solve_step(adjoint, step));
    add_gradient(adjoint);
    if (adjoint->by_limit)
        pull_back_limits(adjoint, n);
    system_of(adjoint)->cells.by_limit = false;
    return ARN_OK;
}

/* The initial state is fixed, but the first step's potentials follow the well indices. */
static void add_first_potentials(arn_adjoint *adjoint)
{
    const arn_kept_step *first = &adjoint->trajectory->steps[1];
    arn_system *system = system_of(adjoint);
    if (adjoint->trajectory->count < 2 || system->wells.limit_count == 0)
        return;
    arn_system_reset(system);
    arn_wells_pull_back_potentials(&system->wells, &system->cells, first->settings->wells,
                                   first->head, adjoint->by_potential, adjoint->by_old_head,
                                   adjoint->by_state, adjoint->gradient);
}

arn_status arn_adjoint_solve(arn_adjoint *adjoint, arn_seed_function *seed, void *user,
                             double *gradient)
{
    const arn_trajectory *trajectory = adjoint->trajectory;
    const arn_system *system = system_of(adjoint);
    const arn_mesh *mesh = &system->cells.mesh;
    arn_vector_zero(&system->space, adjoint->multiplier);
    memset(adjoint->gradient, 0, mesh->nodes * sizeof(double));
    if (adjoint->by_limit)
        memset(adjoint->by_limit, 0, mesh->nodes * sizeof(double));
    forget_later_steps(adjoint);
    adjoint->linear_iterations = 0;

    for (int n = trajectory->count - 1; n > 0; n--) {
        memset(adjoint->seed.wells, 0, system->wells.count * sizeof(arn_well_seed));
        adjoint->seed.mean_pressure = 0;
        seed(user, &trajectory->steps[n], &adjoint->seed);
        ARN_TRY(step_back(adjoint, n));
    }
    add_first_potentials(adjoint);

    for (int active = 0; active < mesh->model->grid.active_count; active++)
        gradient[active] = adjoint->gradient[mesh->node_of_active[active]];
    return ARN_OK;
}
