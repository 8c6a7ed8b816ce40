#include "match/derivatives/table_slopes.h"

#include "deck/table_changes.h"
#include "match/derivatives/slopes.kernels.h"

#include <math.h>
#include <string.h>

/* Narrow, as with three phases the oil's curves are read at a sum that can still cross a row. */
static const double HALF_WIDTH = 1e-7;

/* The model with one change a little higher or lower. */
typedef struct variant {
    arn_saturation_table *tables[ARN_PHASES];
    arn_curve_copies curves;
    double *initial_state;
} variant;

struct arn_table_slopes {
    int count;
    variant (*variants)[2];
    double *state, *moved; /* on the host: as it was kept, and for one variant */
    double *influxes;      /* the differences, by aquifer */
    double *flows;         /* the differences, as in OF_FLOW */
};

static int flow_count(const arn_system *system)
{
    return system->wells.link_count * ARN_FLOW_KINDS * ARN_PHASES;
}

static arn_status create_variant(arn_arena *arena, const arn_system *system, const double *changes,
                                 variant *own)
{
    arn_cells cells = system->cells;
    const arn_model *model = cells.mesh.model;
    own->initial_state = ARN_NEW(arena, double, system->state_space.length);
    ARN_TRY(arn_change_tables(arena, model, changes, cells.tables));
    ARN_TRY(arn_cells_take_tables(arena, &cells, own->initial_state));
    memcpy(own->tables, cells.tables, sizeof own->tables);
    own->curves = cells.curves;
    return ARN_OK;
}

arn_status arn_table_slopes_create(arn_arena *arena, arn_linear_step *step,
                                   arn_table_slopes **created)
{
    const arn_system *system = step->system;
    const arn_mesh *mesh = &system->cells.mesh;
    arn_table_slopes *slopes = *created = ARN_NEW(arena, arn_table_slopes, 1);
    ARN_TRY(arn_arena_status(arena));
    slopes->count = step->change_count - step->first_table_change;
    if (slopes->count == 0)
        return ARN_OK;

    const size_t numbers = slopes->count * system->space.length;
    step->side_by_table = ARN_NEW_ON(arena, mesh->backend, double, numbers);
    step->amount_by_table = ARN_NEW_ON(arena, mesh->backend, double, numbers);
    for (int k = 0; k < step->memory_count; k++)
        step->memory_by_table[k] = ARN_NEW_ON(arena, mesh->backend, double, numbers);
    slopes->flows = ARN_NEW(arena, double, flow_count(system));
    slopes->influxes = ARN_NEW(arena, double, system->aquifers.count);
    slopes->state = ARN_NEW(arena, double, system->state_space.length);
    slopes->moved = ARN_NEW(arena, double, system->state_space.length);
    slopes->variants = arn_arena_allocate(arena, slopes->count, sizeof *slopes->variants);
    double *changes =
        arn_arena_copy(arena, mesh->changes, arn_change_count(mesh->model), sizeof(double));
    ARN_TRY(arn_arena_status(arena));

    for (int k = 0; k < slopes->count; k++) {
        const size_t index = step->change_index[step->first_table_change + k];
        for (int side = 0; side < 2; side++) {
            changes[index] = mesh->changes[index] + (side ? HALF_WIDTH : -HALF_WIDTH);
            ARN_TRY(create_variant(arena, system, changes, &slopes->variants[k][side]));
        }
        changes[index] = mesh->changes[index];
    }
    return ARN_OK;
}

static double moved_with_rows(const arn_saturation_table *from, const arn_saturation_table *to,
                              double saturation)
{
    const double *rows = from->saturation;
    const double within = fmin(fmax(saturation, rows[0]), rows[from->row_count - 1]);
    return saturation + (arn_interpolate(from->row_count, rows, to->saturation, within) - within);
}

/* With end-point scaling, a curve bends at the cell's own end points. */
static double moved_with_ends(const arn_cells *cells, const variant *own, int cell, int phase,
                              double saturation)
{
    double knots[2][4], of_table[ARN_END_POINTS], ends[ARN_END_POINTS];
    for (int k = 0; k < 2; k++) {
        arn_cell_end_points(cells->mesh.model, k ? own->tables : cells->tables, cell, ARN_DRAINAGE,
                            of_table, ends);
        const double *first = ends + (phase == ARN_GAS ? ARN_SGL : ARN_SWL);
        const double residual =
            1 - (phase == ARN_GAS ? ends[ARN_SWL] + ends[ARN_SOGCR] : ends[ARN_SOWCR]);
        memcpy(knots[k], (double[]){first[0], first[1], fmin(residual, first[2]), first[2]},
               sizeof *knots);
    }
    return moved_with_rows(&(arn_saturation_table){4, .saturation = knots[0]},
                           &(arn_saturation_table){4, .saturation = knots[1]}, saturation);
}

static double moved(const arn_cells *cells, const variant *own, int active, int phase,
                    double saturation)
{
    const arn_mesh *mesh = &cells->mesh;
    if (mesh->model->scaling.is_on)
        return moved_with_ends(cells, own, mesh->model->grid.cell_of_active[active], phase,
                               saturation);
    const int region = mesh->on_host.saturation_region[mesh->node_of_active[active]];
    return moved_with_rows(&cells->tables[phase][region], &own->tables[phase][region], saturation);
}

/* A turning point of hysteresis may lie on a row too. */
static double moved_memory(const arn_cells *cells, const variant *own, int active, int memory,
                           double value)
{
    if (memory == MEMORY_MOST_GAS)
        return moved(cells, own, active, ARN_GAS, value);
    if (memory == MEMORY_MOST_OIL && ARN_HAS_PHASE(cells->present, ARN_WATER))
        return 1 - moved(cells, own, active, ARN_WATER, 1 - value);
    return value;
}

static const double *moved_state(const arn_linear_step *step, const variant *own)
{
    const arn_cells *cells = &step->system->cells;
    const size_t nodes = cells->mesh.nodes;
    double *state = step->table_slopes->moved;
    memcpy(state, step->table_slopes->state, step->system->state_space.length * sizeof *state);
    MESH_CELLS (active, &cells->mesh) {
        double *first = state + cells->mesh.node_of_active[active];
        FOR_PHASES (a, cells->present & ~(1 << ARN_OIL))
            if (a == ARN_WATER || first[STATE_REGIME * nodes] == REGIME_BOTH)
                first[a * nodes] = moved(cells, own, active, a, first[a * nodes]);
        for (int k = 0; k < step->memory_count; k++) {
            double *memory = &first[(STATE_MEMORY + step->memory_list[k]) * nodes];
            *memory = moved_memory(cells, own, active, step->memory_list[k], *memory);
        }
    }
    return state;
}

/* The next step will move the memory itself, so that much is taken off what this one hands on. */
static void take_off_move(const arn_linear_step *step, const variant *own, int memory, double sign,
                          double *sum)
{
    const arn_cells *cells = &step->system->cells;
    const arn_space *space = &step->system->space;
    const size_t nodes = cells->mesh.nodes;
    const double *state = step->table_slopes->state;
    double *moves = step->table_slopes->moved;
    memset(moves, 0, space->length * sizeof *moves);
    MESH_CELLS (active, &cells->mesh) {
        const int node = cells->mesh.node_of_active[active];
        cell_state kept = load_state(cells->present, state, cells->mesh.slices, node);
        kept.memory[memory] = state[(STATE_MEMORY + memory) * nodes + node];
        const double next = next_memory(cells->curves.on_host, 0, kept, memory).value;
        moves[space->length - nodes + node] = moved_memory(cells, own, active, memory, next) - next;
    }
    arn_backend_upload(space->backend, cells->residual, moves, space->length * sizeof *moves);
    arn_vector_add(space, -sign, cells->residual, 1, sum);
}

static void take_on(const arn_linear_step *step, const variant *own, const double *state)
{
    arn_system *system = step->system;
    system->cells.curves = own->curves;
    system->boundary.settings = NULL;
    arn_system_set_state(system, state);
    if (step->number == 0)
        return;
    arn_boundary_apply(&system->boundary, &system->cells, own->initial_state,
                       step->kept->settings->boundaries);
    arn_aquifers_start(&system->aquifers, own->initial_state);
    arn_aquifers_aim(&system->aquifers, step->kept[-1].time, step->kept->step);
}

/* The differences for one change. */
typedef struct differences {
    double *side, *amount, *memory[MEMORIES]; /* vectors */
    double mean[MEANS];
} differences;

/* Once the state is accepted, the residual is that of the fluxes alone. */
static void add_variant(const arn_linear_step *step, const variant *own, double sign,
                        differences *sums)
{
    arn_system *system = step->system;
    const arn_space *space = &system->space;
    take_on(step, own, step->number > 0 ? moved_state(step, own) : own->initial_state);
    arn_linear_step_list_flows(step);
    arn_system_accept(system);

    arn_vector_add(space, sign, system->old_amount, 1, sums->amount);
    for (int mean = 0; mean < MEANS; mean++)
        sums->mean[mean] += sign * system->field.mean[mean];
    for (int k = 0; k < step->memory_count; k++) {
        ARN_LAUNCH(space->backend, add_next_memory, space->own_chunks,
                   ARN_CELLS_VALUES(&system->cells), .memory = step->memory_list[k], .factor = sign,
                   .sum = sums->memory[k]);
        if (step->memory_list[k] != MEMORY_RS_LIMIT)
            take_off_move(step, own, step->memory_list[k], sign, sums->memory[k]);
    }
    for (int link = 0; link < system->wells.link_count; link++)
        for (arn_flow_kind kind = 0; kind < ARN_FLOW_KINDS; kind++)
            ALL_PHASES (a)
                step->table_slopes->flows[arn_at_flow(link, kind, a).index] +=
                    sign * step->flows[link].inflow[kind][a].by_cell.value;
    if (step->number == 0)
        return;
    arn_system_assemble_cells(system, step->kept->step, false);
    arn_vector_add(space, -sign, system->cells.residual, 1, sums->side);
    arn_aquifers_fetch(&system->aquifers);
    for (int k = 0; k < system->aquifers.count; k++)
        step->table_slopes->influxes[k] +=
            sign * step->kept->step * system->aquifers.reports[k].rate;
}

static void record_change(arn_linear_step *step, int k)
{
    const arn_table_slopes *slopes = step->table_slopes;
    const arn_space *space = &step->system->space;
    const size_t first = k * space->length;
    differences sums = {step->side_by_table + first, .amount = step->amount_by_table + first};
    double *vectors[2 + MEMORIES] = {sums.side, sums.amount};
    for (int m = 0; m < step->memory_count; m++)
        vectors[2 + m] = sums.memory[m] = step->memory_by_table[m] + first;
    memset(slopes->influxes, 0, step->system->aquifers.count * sizeof(double));
    for (int v = 0; v < ARN_COUNT_OF(vectors) && vectors[v]; v++)
        arn_vector_zero(space, vectors[v]);
    memset(slopes->flows, 0, flow_count(step->system) * sizeof(double));

    add_variant(step, &slopes->variants[k][0], -1, &sums);
    add_variant(step, &slopes->variants[k][1], 1, &sums);
    if (step->number > 0)
        arn_vector_add(space, -1 / step->kept->step, sums.amount, 1, sums.side);

    const double scale = 1 / (2 * HALF_WIDTH);
    const arn_tape_place change = arn_at(OF_CHANGE, step->first_table_change + k);
    for (int v = 0; v < ARN_COUNT_OF(vectors) && vectors[v]; v++)
        arn_vector_add(space, 0, NULL, scale, vectors[v]);
    for (int flow = 0; flow < flow_count(step->system); flow++)
        arn_tape_add(&step->before, arn_at(OF_FLOW, flow), scale * slopes->flows[flow], change);
    for (int mean = 0; mean < MEANS; mean++)
        arn_tape_add(&step->after, arn_at(OF_NEXT_MEAN, mean), scale * sums.mean[mean], change);
    for (int aquifer = 0; aquifer < step->system->aquifers.count; aquifer++)
        arn_tape_add(&step->after, arn_at(OF_NEXT_GIVEN, aquifer),
                     scale * slopes->influxes[aquifer], change);
}

void arn_record_table_slopes(arn_linear_step *step)
{
    const arn_system *system = step->system;
    const arn_table_slopes *slopes = step->table_slopes;
    const variant base = {.curves = system->cells.curves, .initial_state = system->initial_state};
    if (slopes->count == 0)
        return;
    arn_backend_download(system->space.backend, slopes->state, system->cells.state,
                         system->state_space.length * sizeof(double));
    for (int k = 0; k < slopes->count; k++)
        record_change(step, k);
    take_on(step, &base, slopes->state);
}
