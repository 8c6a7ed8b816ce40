#include "match/derivatives/sweep.h"

#include "match/derivatives/sweep.kernels.h"
#include "match/derivatives/tiles.h"

#include <math.h>
#include <string.h>

enum {
    MAX_LINEAR_ITERATIONS = 300
};

/* A step's own observations outweigh the rest of an adjoint's right side, which must not get lost.
 */
static const double OBSERVED_SHARE = 0.1;

/* However much is asked for, rounding ends a solve between these. */
static const double FINEST_REDUCTION = 1e-14, ROUNDING_FLOOR = 1e-11;

typedef struct sweeper {
    arn_linear_step *step;
    arn_system *system;
    arn_newton *newton;
    bool is_adjoint;
    const arn_columns *columns;
    int linear_iterations;

    arn_tiles tiles;
    arn_space space; /* of a tile */
    double *side;    /* the right side of a linear solve */
    double *product;
    arn_sliced by_limit;    /* the step's, or its transpose */
    double *small_areas;    /* from OF_NEXT_HEAD up to OF_UNKNOWN */
    double *changes, *data; /* one column */
    double *areas[TAPE_AREAS];
    bool has_solved; /* with this step's matrix */
} sweeper;

#define SLOPES_VALUES(s) \
    .slices = (s)->space.slices, .components = (s)->space.components, .slopes = (s)->step->slopes
#define FLUXES_VALUES(s)                                                        \
    SLOPES_VALUES(s), .slot_start = (s)->system->cells.mesh.pattern.slot_start, \
                      .unit_flux = (s)->step->unit_flux, .per_step = 1 / (s)->step->kept->step
#define OUTPUTS_VALUES(s)                                                                    \
    SLOPES_VALUES(s),                                                                        \
        .mean_count = ARN_HAS_PHASE((s)->system->cells.curves.present, ARN_GAS) ? MEANS : 1, \
        .has_limit = (s)->step->has_limit, .rs_limit = (s)->areas[OF_RS_LIMIT]
#define LAUNCH_ON_TILE(s, name, ...)                                      \
    ARN_LAUNCH_AS((s)->space.backend, name, arn_space_shape(&(s)->space), \
                  ARN_CHUNKS((s)->space.slices), __VA_ARGS__)

static size_t lagged_bytes(const sweeper *s)
{
    return s->tiles.area_start[OF_NEXT_HEAD] * s->tiles.width * sizeof(double);
}

/* Points the tapes' areas at a tile, and clears those that each step starts afresh. */
static void open_areas(sweeper *s, const arn_sweep_tile *tile)
{
    const size_t *start = s->tiles.area_start, width = s->tiles.width;
    for (int area = 0; area < OF_UNKNOWN; area++)
        s->areas[area] = area < OF_NEXT_HEAD
                             ? tile->lagged + start[area] * width
                             : s->small_areas + (start[area] - start[OF_NEXT_HEAD]) * width;
    memset(s->small_areas, 0, (start[OF_UNKNOWN] - start[OF_NEXT_HEAD]) * width * sizeof(double));
    s->areas[OF_UNKNOWN] = s->is_adjoint ? s->side : tile->solution;
    s->areas[OF_RIGHT_SIDE] = s->is_adjoint ? tile->solution : s->side;
    s->areas[OF_AMOUNT] = tile->amount;
    s->areas[OF_RS_LIMIT] =
        s->step->has_limit ? tile->rs_limit + arn_cell_index(&s->system->cells, 0, BY_GAS) * width
                           : NULL;
    s->areas[OF_CHANGE] = tile->change;
    s->areas[OF_DATUM] = tile->datum;
}

/* y -= the residuals' derivatives by the limits on Rs, or their transpose, times x */
static void subtract_by_limit(const sweeper *s, const double *x, double *y)
{
    if (!s->step->has_limit)
        return;
    const arn_operator matrix = arn_sliced_operator(&s->by_limit);
    matrix.multiply(matrix.self, &s->space, x, s->product, NULL);
    arn_vector_add(&s->space, -1, s->product, 1, y);
}

static bool is_observed(const sweeper *s)
{
    const arn_observations *observations = s->step->observations;
    for (int k = 0; k < observations->count; k++)
        if (observations->items[k].time == s->step->kept->time)
            return true;
    return false;
}

static arn_status solve(sweeper *s, double *solution)
{
    const double share = s->is_adjoint && is_observed(s) ? OBSERVED_SHARE : 1;
    const arn_linear_problem problem = {
        .matrix = &s->system->cells.jacobian,
        .added = &s->system->wells.coupling,
        .weights = s->system->cells.partial_volumes,
        .transposed = s->is_adjoint,
        .is_repeated = s->has_solved,
        .is_tile = s->tiles.width > 1,
        .b = s->side,
        .goal = {.reduction = fmax(share * s->columns->tolerance, FINEST_REDUCTION),
                 .max_iterations = MAX_LINEAR_ITERATIONS,
                 .has_guess = true},
    };
    arn_krylov_result result;
    ARN_TRY(arn_series_solve(&s->newton->solver, &problem, solution, &result));
    s->has_solved = true;
    s->linear_iterations += result.iterations;
    if (result.outcome != ARN_CONVERGED && !(result.residual <= ROUNDING_FLOOR))
        return ARN_FAIL(s->step->trajectory->arena->context, ARN_NO_CONVERGENCE,
                        "the sensitivities did not converge at day %.6g: their residual is %.2g "
                        "after %d iterations",
                        s->step->kept->time / ARN_DAY, result.residual, result.iterations);
    return ARN_OK;
}

static arn_status push(sweeper *s, const arn_sweep_tile *tile)
{
    const bool has_equations = s->step->number > 0;
    open_areas(s, tile);
    if (has_equations) {
        LAUNCH_ON_TILE(s, push_equations, FLUXES_VALUES(s), .amount = tile->amount,
                       .porosity = tile->porosity, .transmissibility = tile->transmissibility,
                       .right_side = s->side);
        subtract_by_limit(s, tile->rs_limit, s->side);
    }
    arn_tape_play(&s->step->before, s->areas, s->tiles.width);
    if (has_equations)
        ARN_TRY(solve(s, tile->solution));

    LAUNCH_ON_TILE(s, push_outputs, OUTPUTS_VALUES(s), .unknown = tile->solution,
                   .porosity = tile->porosity, .amount = tile->amount,
                   .partials = s->space.partials);
    arn_space_fetch(&s->space, MEANS, 0, s->areas[OF_NEXT_MEAN]);
    arn_tape_play(&s->step->after, s->areas, s->tiles.width);
    memcpy(tile->lagged, s->areas[OF_NEXT_HEAD], lagged_bytes(s));
    return ARN_OK;
}

/* The same stages transposed, from the last to the first. */
static arn_status pull(sweeper *s, const arn_sweep_tile *tile)
{
    const bool has_equations = s->step->number > 0;
    open_areas(s, tile);
    memcpy(s->areas[OF_NEXT_HEAD], tile->lagged, lagged_bytes(s));
    memset(tile->lagged, 0, lagged_bytes(s));
    arn_vector_zero(&s->space, s->side);
    arn_tape_play_backwards(&s->step->after, s->areas, s->tiles.width);
    LAUNCH_ON_TILE(s, pull_outputs, OUTPUTS_VALUES(s), .amount = tile->amount,
                   .means = s->areas[OF_NEXT_MEAN], .unknown = s->side, .porosity = tile->porosity);

    if (has_equations)
        ARN_TRY(solve(s, tile->solution));
    arn_tape_play_backwards(&s->step->before, s->areas, s->tiles.width);
    if (has_equations) {
        subtract_by_limit(s, tile->solution, tile->rs_limit);
        LAUNCH_ON_TILE(s, pull_equations, FLUXES_VALUES(s), .right_side = tile->solution,
                       .amount = tile->amount, .porosity = tile->porosity,
                       .transmissibility = tile->transmissibility);
    }
    return ARN_OK;
}

/* A well that has moved between a rate and a pressure changes the pressure system at a stroke. */
static bool wells_switch(const arn_wells *wells, const arn_kept_step *a, const arn_kept_step *b)
{
    bool switches = false;
    for (int well = 0; well < wells->count; well++)
        switches |=
            arn_mode_holds_pressure(a->modes[well]) != arn_mode_holds_pressure(b->modes[well]);
    return switches;
}

static arn_status load_step(sweeper *s, int number)
{
    const arn_linear_step *step = s->step;
    ARN_TRY(arn_linear_step_load(s->step, number));
    s->has_solved = false;
    if (number == 0)
        return ARN_OK;

    arn_system_soften(s->system, step->kept->step);
    if (step->has_limit && s->is_adjoint)
        arn_sliced_transpose(s->space.backend, &step->by_limit, &s->by_limit);
    const arn_kept_step *last_solved = s->is_adjoint ? step->next : step->kept - 1;
    arn_series_pause(&s->newton->solver);
    arn_newton_expect_step(s->newton, step->kept->step);
    if (last_solved && wells_switch(&s->system->wells, step->kept, last_solved))
        arn_series_expect(&s->newton->solver, ARN_AMG_NUMBERS);
    return ARN_OK;
}

static arn_status pass_all_steps(sweeper *s, int first_column, int count)
{
    const int steps = s->step->trajectory->count, tiles = (count - 1) / s->tiles.width + 1;
    arn_newton_reset(s->newton);
    for (int done = 0; done < steps; done++) {
        ARN_TRY(arn_check_for_stop(s->step->trajectory->arena->context));
        ARN_TRY(load_step(s, s->is_adjoint ? steps - 1 - done : done));
        for (const arn_sweep_tile *tile = s->tiles.items; tile < s->tiles.items + tiles; tile++)
            if (!s->is_adjoint || s->step->kept->time <= tile->last_datum_time)
                ARN_TRY(s->is_adjoint ? pull(s, tile) : push(s, tile));
        if (s->columns->progress)
            s->columns->progress(s->columns->user,
                                 (first_column + count * (done + 1.0) / steps) / s->columns->count);
    }
    return ARN_OK;
}

static arn_status take_turn(sweeper *s, int first, int count)
{
    const arn_columns *columns = s->columns;
    const size_t change_bytes = arn_change_count(s->system->cells.mesh.model) * sizeof(double);
    arn_tiles_clear(&s->tiles);
    for (int k = 0; k < count; k++) {
        memset(s->changes, 0, change_bytes);
        memset(s->data, 0, s->step->observations->count * sizeof(double));
        columns->give(columns->user, first + k, s->is_adjoint ? s->data : s->changes);
        if (s->is_adjoint)
            arn_tiles_put_data(&s->tiles, k, s->data);
        else
            arn_tiles_put_changes(&s->tiles, k, s->changes);
    }
    ARN_TRY(pass_all_steps(s, first, count));
    for (int k = 0; k < count; k++) {
        memset(s->changes, 0, change_bytes);
        if (s->is_adjoint)
            arn_tiles_take_changes(&s->tiles, k, s->changes);
        else
            arn_tiles_take_data(&s->tiles, k, s->data);
        columns->take(columns->user, first + k, s->is_adjoint ? s->changes : s->data);
    }
    return ARN_OK;
}

static arn_status sweep(arn_arena *arena, sweeper *s, double memory)
{
    const arn_space *single = &s->system->space;
    const arn_mesh *mesh = &s->system->cells.mesh;
    ARN_TRY(arn_linear_step_begin(arena, s->step));
    ARN_TRY(arn_tiles_create(arena, s->step, s->columns->count, memory, &s->tiles));
    ARN_TRY(arn_space_create(arena, single->backend, single->slices, single->components,
                             s->tiles.width, MEANS, &s->space));
    s->by_limit = s->step->by_limit;
    if (s->step->has_limit && s->is_adjoint)
        ARN_TRY(arn_sliced_create(arena, single->backend, &mesh->pattern, &s->by_limit));
    s->side = ARN_NEW(arena, double, s->space.length);
    s->product = ARN_NEW(arena, double, s->space.length);
    s->small_areas = ARN_NEW(arena, double, s->tiles.area_start[OF_UNKNOWN] * s->tiles.width);
    s->changes = ARN_NEW(arena, double, arn_change_count(mesh->model));
    s->data = ARN_NEW(arena, double, s->step->observations->count);
    ARN_TRY(arn_arena_status(arena));

    const int turn = s->tiles.count * s->tiles.width;
    for (int first = 0; first < s->columns->count; first += turn)
        ARN_TRY(take_turn(s, first, (int)fmin(turn, s->columns->count - first)));
    return ARN_OK;
}

arn_status arn_sweep(arn_linear_step *step, arn_sweep_direction direction,
                     const arn_columns *columns, double memory, int *linear_iterations)
{
    sweeper s = {.step = step,
                 .system = step->system,
                 .newton = &step->trajectory->simulator->newton,
                 .is_adjoint = direction == ARN_ADJOINT,
                 .columns = columns};
    arn_arena arena = {.context = step->trajectory->arena->context};
    const arn_status status = sweep(&arena, &s, memory);
    arn_arena_release(&arena);
    *linear_iterations += s.linear_iterations;
    return status;
}
