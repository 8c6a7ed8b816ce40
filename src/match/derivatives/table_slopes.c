#include "match/derivatives/table_slopes.h"

#include "deck/table_changes.h"
#include "reservoir/equilibrium.h"

#include <math.h>
#include <string.h>

/* Narrow, as with three phases the oil's curves are read at a sum that can still cross a row. */
static const double HALF_WIDTH = 1e-7;

/* The model with one change a little higher or lower. */
typedef struct variant {
    arn_saturation_table *tables[ARN_PHASES];
    arn_curves curves;
    double *initial_state;
} variant;

struct arn_table_slopes {
    int count;
    variant (*variants)[2];
    double *state;            /* as it was kept */
    double *sums[TAPE_AREAS]; /* the differences, by the area that they go to */
    size_t sizes[TAPE_AREAS];
};

static arn_status create_variant(arn_arena *arena, const arn_system *system, const double *changes,
                                 variant *own)
{
    arn_cells cells = system->cells;
    const arn_model *model = cells.mesh.model;
    own->initial_state = ARN_NEW(arena, double, system->state_space.length);
    ARN_TRY(arn_change_tables(arena, model, changes, cells.tables));
    ARN_TRY(arn_curves_create(arena, model, cells.tables, &own->curves));
    memcpy(own->tables, cells.tables, sizeof own->tables);
    cells.curves = own->curves;
    return arn_initial_state(arena->context, &cells, own->initial_state);
}

arn_status arn_table_slopes_create(arn_arena *arena, const arn_linear_step *step,
                                   arn_table_slopes **created)
{
    const arn_system *system = step->system;
    const arn_mesh *mesh = &system->cells.mesh;
    arn_table_slopes *slopes = *created = ARN_NEW(arena, arn_table_slopes, 1);
    ARN_TRY(arn_arena_status(arena));
    slopes->count = step->change_count - step->first_table_change;
    if (slopes->count == 0)
        return ARN_OK;

    slopes->sizes[OF_FLOW] = (size_t)system->wells.link_count * ARN_FLOW_KINDS * ARN_PHASES;
    slopes->sizes[OF_RIGHT_SIDE] = slopes->sizes[OF_AMOUNT] = system->space.length;
    slopes->sizes[OF_NEXT_MEAN] = MEANS;
    slopes->sizes[OF_RS_LIMIT] = step->has_limit ? mesh->nodes : 0;
    for (int area = 0; area < TAPE_AREAS; area++)
        slopes->sums[area] = ARN_NEW(arena, double, slopes->sizes[area]);
    slopes->state = ARN_NEW(arena, double, system->state_space.length);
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

static void move_saturations(const arn_cells *cells, const variant *own)
{
    for (int active = 0; active < cells->mesh.model->grid.active_count; active++) {
        const int node = cells->mesh.node_of_active[active];
        const int region = cells->mesh.saturation_region[node];
        FOR_PHASES (a, cells->curves.present & ~(1 << ARN_OIL)) {
            double *saturation = arn_cell_unknown(cells, node, a);
            if (a == ARN_WATER || *arn_cell_unknown(cells, node, STATE_REGIME) == REGIME_BOTH)
                *saturation = moved_with_rows(&cells->tables[a][region], &own->tables[a][region],
                                              *saturation);
        }
    }
}

static void take_on(const arn_linear_step *step, const variant *own)
{
    arn_system *system = step->system;
    system->cells.curves = own->curves;
    system->boundary.settings = NULL;
    arn_vector_copy(&system->state_space,
                    step->number == 0 ? own->initial_state : step->table_slopes->state,
                    system->cells.state);
    if (step->number > 0)
        arn_boundary_apply(&system->boundary, &system->cells, own->initial_state,
                           step->kept->settings->boundaries);
}

static void add_outputs(const arn_linear_step *step, double sign, double *const *sums)
{
    const arn_system *system = step->system;
    const arn_cells *cells = &system->cells;
    for (size_t i = 0; i < system->space.length; i++)
        sums[OF_AMOUNT][i] += sign * system->old_amount[i];
    for (int mean = 0; mean < MEANS; mean++)
        sums[OF_NEXT_MEAN][mean] += sign * system->field.mean[mean];
    for (int active = 0; step->has_limit && active < cells->mesh.model->grid.active_count;
         active++) {
        const int node = cells->mesh.node_of_active[active];
        phase_state phases[ARN_PHASES];
        arn_cell_phases(cells, node, phases);
        sums[OF_RS_LIMIT][node] += sign * phases[ARN_OIL].felt_solute.value;
    }
    for (int link = 0; link < system->wells.link_count; link++)
        for (arn_flow_kind kind = 0; kind < ARN_FLOW_KINDS; kind++)
            ALL_PHASES (a)
                sums[OF_FLOW][arn_at_flow(link, kind, a).index] +=
                    sign * step->flows[link].inflow[kind][a].by_cell.value;
}

/* Once the state is accepted, the residual is that of the fluxes alone. */
static void add_variant(const arn_linear_step *step, const variant *own, double sign)
{
    arn_system *system = step->system;
    double *const *sums = step->table_slopes->sums;
    take_on(step, own);
    if (step->number > 0)
        move_saturations(&system->cells, own);
    arn_linear_step_list_flows(step);
    arn_system_accept(system);
    add_outputs(step, sign, sums);
    if (step->number == 0)
        return;
    arn_system_assemble_cells(system, step->kept->step, false);
    for (size_t i = 0; i < system->space.length; i++)
        sums[OF_RIGHT_SIDE][i] -= sign * system->cells.residual[i];
}

static void record_change(arn_linear_step *step, int k)
{
    const arn_table_slopes *slopes = step->table_slopes;
    for (int area = 0; area < TAPE_AREAS; area++)
        memset(slopes->sums[area], 0, slopes->sizes[area] * sizeof(double));
    add_variant(step, &slopes->variants[k][0], -1);
    add_variant(step, &slopes->variants[k][1], 1);
    for (size_t i = 0; step->number > 0 && i < slopes->sizes[OF_AMOUNT]; i++)
        slopes->sums[OF_RIGHT_SIDE][i] -= slopes->sums[OF_AMOUNT][i] / step->kept->step;

    for (int area = 0; area < TAPE_AREAS; area++) {
        arn_tape *tape = area == OF_FLOW || area == OF_RIGHT_SIDE ? &step->before : &step->after;
        for (size_t i = 0; i < slopes->sizes[area]; i++)
            arn_tape_add(tape, arn_at(area, i), slopes->sums[area][i] / (2 * HALF_WIDTH),
                         arn_at(OF_CHANGE, step->first_table_change + k));
    }
}

void arn_record_table_slopes(arn_linear_step *step)
{
    const arn_system *system = step->system;
    const variant base = {.curves = system->cells.curves, .initial_state = system->initial_state};
    if (step->table_slopes->count == 0)
        return;
    arn_vector_copy(&system->state_space, system->cells.state, step->table_slopes->state);
    for (int k = 0; k < step->table_slopes->count; k++)
        record_change(step, k);
    take_on(step, &base);
}
