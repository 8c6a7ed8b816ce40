#include "match/derivatives/sweep.h"

#include "match/derivatives/sweep.kernels.h"
#include "match/derivatives/tiles.h"

#include <math.h>
#include <string.h>

enum {
    MAX_LINEAR_ITERATIONS = 300
};

/* A step's own observations outweigh the rest of an adjoint's right side, which must not
 * get lost. */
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
    arn_sliced by_memory[MEMORIES]; /* the step's, or their transposes */
    double *small_areas;            /* from OF_NEXT_HEAD up to OF_UNKNOWN */
    double *changes, *data;         /* one column */
    double *areas[TAPE_AREAS];
    double *at_spots; /* the areas from OF_UNKNOWN up to OF_CHANGE */

    bool has_solved; /* with this step's matrix */
} sweeper;

#define SLOPES_VALUES(s) \
    .slices = (s)->space.slices, .components = (s)->space.components, .slopes = (s)->step->slopes
#define FLUXES_VALUES(s)                                                        \
    SLOPES_VALUES(s), .slot_start = (s)->system->cells.mesh.pattern.slot_start, \
                      .unit_flux = (s)->step->unit_flux, .per_step = 1 / (s)->step->kept->step
#define OUTPUTS_VALUES(s)                                                             \
    SLOPES_VALUES(s),                                                                 \
        .mean_count = ARN_HAS_PHASE((s)->system->cells.present, ARN_GAS) ? MEANS : 1, \
        .memories = (s)->step->memories, .memory = (s)->step->memories ? tile->memory : NULL
#define LAUNCH_ON_TILE(s, name, ...)                                                             \
    ARN_LAUNCH_AS((s)->space.backend, name, arn_space_shape(&(s)->space), (s)->space.own_chunks, \
                  __VA_ARGS__)

static double *memory_of(const sweeper *s, const arn_sweep_tile *tile, int k)
{
    return tile->memory + k * s->space.length;
}

static size_t spot_numbers(const sweeper *s)
{
    return (size_t)s->step->spots.count * s->space.components * s->space.width;
}

static int table_count(const sweeper *s)
{
    return s->step->change_count - s->step->first_table_change;
}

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
    for (int area = OF_UNKNOWN; area < OF_CHANGE; area++)
        s->areas[area] = s->at_spots + (area - OF_UNKNOWN) * spot_numbers(s);
    memset(s->at_spots, 0, (OF_CHANGE - OF_UNKNOWN) * spot_numbers(s) * sizeof(double));
    s->areas[OF_CHANGE] = tile->change;
    s->areas[OF_DATUM] = tile->datum;
}

static void read_spots(const sweeper *s, const double *vector, int area)
{
    arn_pick_from_all(&s->step->spots, (arn_shape){s->space.components, s->space.width, true},
                      vector, s->areas[area]);
}

static void add_to_spots(const sweeper *s, int area, double *vector)
{
    arn_put(&s->step->spots, (arn_shape){s->space.components, s->space.width, true}, s->areas[area],
            true, vector);
}

/* Puts a few rows of the host's where a kernel can read them. */
static const double *hand_over(const sweeper *s, const double *rows, int count)
{
    arn_backend_upload(s->space.backend, s->space.totals, rows,
                       sizeof *rows * count * s->space.width);
    return s->space.totals;
}

#define TABLES_VALUES(s, by_table)                                                          \
    .slices = (s)->space.slices, .components = (s)->space.components, .slopes = (by_table), \
    .count = table_count(s)

/* y += its slopes by the changes to tables, times those changes */
static void push_tables(const sweeper *s, const double *by_table, double *y)
{
    const double *changes =
        s->areas[OF_CHANGE] + (size_t)s->step->first_table_change * s->space.width;
    if (table_count(s) > 0)
        LAUNCH_ON_TILE(s, push_tables, TABLES_VALUES(s, by_table),
                       .changes = hand_over(s, changes, table_count(s)), .y = y);
}

static void pull_tables(const sweeper *s, const double *by_table, const double *y)
{
    double *changes = s->areas[OF_CHANGE] + (size_t)s->step->first_table_change * s->space.width;
    if (table_count(s) == 0)
        return;
    LAUNCH_ON_TILE(s, pull_tables, TABLES_VALUES(s, by_table), .y = y,
                   .partials = s->space.partials);
    arn_space_fetch(&s->space, table_count(s), 0, s->space.host_totals);
    for (int k = 0; k < table_count(s) * s->space.width; k++)
        changes[k] += s->space.host_totals[k];
}

/* y -= the residuals' derivatives by a memory, or their transpose, times x */
static void subtract_by_memory(const sweeper *s, int k, const double *x, double *y)
{
    const arn_operator matrix = arn_sliced_operator(&s->by_memory[k]);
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

/* One step forwards, through the four stages of linear_step.h. */
static arn_status push(sweeper *s, const arn_sweep_tile *tile)
{
    const bool has_equations = s->step->number > 0;
    open_areas(s, tile);
    if (has_equations) {
        LAUNCH_ON_TILE(s, push_equations, FLUXES_VALUES(s), .amount = tile->amount,
                       .porosity = tile->porosity, .transmissibility = tile->transmissibility,
                       .right_side = s->side);
    }
    for (int k = 0; k < s->step->memory_count; k++) {
        if (has_equations)
            subtract_by_memory(s, k, memory_of(s, tile, k), s->side);
        read_spots(s, memory_of(s, tile, k), OF_MEMORY + s->step->memory_list[k]);
    }
    arn_tape_play(&s->step->before, s->areas, s->tiles.width);
    if (has_equations) {
        add_to_spots(s, OF_RIGHT_SIDE, s->side);
        push_tables(s, s->step->side_by_table, s->side);
        ARN_TRY(solve(s, tile->solution));
    }

    LAUNCH_ON_TILE(s, push_outputs, OUTPUTS_VALUES(s), .unknown = tile->solution,
                   .porosity = tile->porosity, .amount = tile->amount,
                   .partials = s->space.partials);
    arn_space_fetch(&s->space, MEANS, 0, s->areas[OF_NEXT_MEAN]);
    push_tables(s, s->step->amount_by_table, tile->amount);
    for (int k = 0; k < s->step->memory_count; k++)
        push_tables(s, s->step->memory_by_table[k], memory_of(s, tile, k));
    read_spots(s, tile->solution, OF_UNKNOWN);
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
    add_to_spots(s, OF_UNKNOWN, s->side);
    pull_tables(s, s->step->amount_by_table, tile->amount);
    for (int k = 0; k < s->step->memory_count; k++)
        pull_tables(s, s->step->memory_by_table[k], memory_of(s, tile, k));
    LAUNCH_ON_TILE(s, pull_outputs, OUTPUTS_VALUES(s), .amount = tile->amount,
                   .means = hand_over(s, s->areas[OF_NEXT_MEAN], MEANS), .unknown = s->side,
                   .porosity = tile->porosity);

    if (has_equations) {
        ARN_TRY(solve(s, tile->solution));
        pull_tables(s, s->step->side_by_table, tile->solution);
        read_spots(s, tile->solution, OF_RIGHT_SIDE);
    }
    arn_tape_play_backwards(&s->step->before, s->areas, s->tiles.width);
    for (int k = 0; k < s->step->memory_count; k++) {
        add_to_spots(s, OF_MEMORY + s->step->memory_list[k], memory_of(s, tile, k));
        if (has_equations)
            subtract_by_memory(s, k, tile->solution, memory_of(s, tile, k));
    }
    if (has_equations) {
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
    for (int k = 0; k < step->memory_count && s->is_adjoint; k++)
        arn_sliced_transpose(s->space.backend, &step->by_memory[k], &s->by_memory[k]);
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

/* Only the first rank's caller has the columns. */
static arn_status take_turn(sweeper *s, int first, int count)
{
    const arn_columns *columns = s->columns;
    arn_split *split = s->space.backend->split;
    const size_t changes = arn_change_count(s->system->cells.mesh.model);
    double *input = s->is_adjoint ? s->data : s->changes,
           *output = s->is_adjoint ? s->changes : s->data;
    const size_t input_bytes =
        sizeof(double) * (s->is_adjoint ? (size_t)s->step->observations->count : changes);
    arn_tiles_clear(&s->tiles);
    for (int k = 0; k < count; k++) {
        memset(input, 0, input_bytes);
        if (arn_split_rank(split) == 0)
            columns->give(columns->user, first + k, input);
        arn_split_spread(split, input, input_bytes);
        (s->is_adjoint ? arn_tiles_put_data : arn_tiles_put_changes)(&s->tiles, k, input);
    }
    if (!s->is_adjoint)
        arn_tiles_move_rock(&s->tiles, true);

    ARN_TRY(pass_all_steps(s, first, count));
    if (s->is_adjoint)
        arn_tiles_move_rock(&s->tiles, false);
    for (int k = 0; k < count; k++) {
        if (s->is_adjoint) {
            memset(output, 0, changes * sizeof(double));
            arn_tiles_take_changes(&s->tiles, k, output);
            arn_split_sum(split, output, changes, 0);
        } else {
            arn_tiles_take_data(&s->tiles, k, output);
        }
        ARN_TRY(arn_backend_status(s->space.backend));
        if (arn_split_rank(split) == 0)
            columns->take(columns->user, first + k, output);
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
                             s->tiles.width, MEANS + table_count(s), &s->space));
    s->space.own_chunks = single->own_chunks;
    memcpy(s->by_memory, s->step->by_memory, sizeof s->by_memory);
    for (int k = 0; k < s->step->memory_count && s->is_adjoint; k++)
        ARN_TRY(arn_sliced_create(arena, single->backend, &mesh->pattern, &s->by_memory[k]));
    s->side = ARN_NEW_ON(arena, single->backend, double, s->space.length);
    s->product = ARN_NEW_ON(arena, single->backend, double, s->space.length);
    s->at_spots = ARN_NEW(arena, double, (OF_CHANGE - OF_UNKNOWN) * spot_numbers(s));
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
