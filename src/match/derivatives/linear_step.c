#include "match/derivatives/linear_step.h"

#include "deck/well_index.h"
#include "match/derivatives/observed_slopes.h"
#include "match/derivatives/slopes.kernels.h"
#include "match/derivatives/table_slopes.h"

#include <math.h>
#include <string.h>

enum {
    WELL_CHANGE = 3, /* of a link, after those of its cell's permeabilities */
    LINK_CHANGES
};

static void list_memories(const arn_model *model, arn_linear_step *step)
{
    bool is_needed[MEMORIES] = {
        [MEMORY_MOST_OIL] = arn_effects_of(model) & EFFECT_REMEMBERS,
        [MEMORY_MOST_GAS] = model->hysteresis.is_on && ARN_HAS_PHASE(model->phases, ARN_GAS),
    };
    for (int k = 0; k < model->report_step_count && model->is_live[ARN_OIL]; k++)
        is_needed[MEMORY_RS_LIMIT] |= isfinite(model->report_steps[k].rs_rise_rate) != 0;
    for (int k = 0; k < MEMORIES; k++)
        if (is_needed[k]) {
            step->memories |= 1 << k;
            step->memory_list[step->memory_count++] = k;
        }
}

static void list_changes(const arn_mesh *mesh, size_t *index)
{
    const arn_model *model = mesh->model;
    for (int well = 0; well < model->well_count; well++)
        for (int link = mesh->link_start[well]; link < mesh->link_start[well + 1]; link++) {
            for (int axis = 0; axis < 3; axis++)
                *index++ = arn_change_index(model, ARN_CHANGE_PERMEABILITY + axis,
                                            model->grid.active_of_cell[mesh->link_cell[link]]);
            *index++ = arn_change_index(model, ARN_CHANGE_WELL, well);
        }
    for (int side = 0; side < model->boundary_face_count; side++)
        *index++ = arn_boundary_change(model, &model->boundary_faces[side]);
}

/* `spot_of` is by active cell, and zero for none: else it is the spot, from 1. */
static int spot_for(const arn_mesh *mesh, int cell, int *spot_of, int *nodes, int *count)
{
    const int active = mesh->model->grid.active_of_cell[cell];
    if (spot_of[active] == 0) {
        nodes[*count] = arn_mesh_own_node(mesh, active);
        spot_of[active] = ++*count;
    }
    return spot_of[active] - 1;
}

static arn_status list_spots(arn_arena *arena, arn_linear_step *step)
{
    const arn_wells *wells = &step->system->wells;
    const arn_mesh *mesh = &step->system->cells.mesh;
    const arn_model *model = mesh->model;
    const int sides = model->boundary_face_count, data = step->observations->count;
    int *spot_of = ARN_NEW(arena, int, model->grid.active_count + wells->count);
    int *nodes = ARN_NEW(arena, int, wells->spot_count + sides + model->aquifer_link_count + data);
    step->spot_of_influx = ARN_NEW(arena, int, model->aquifer_link_count);
    step->spot_of_side = ARN_NEW(arena, int, sides);
    step->spot_of_datum = ARN_NEW(arena, int, data);
    ARN_TRY(arn_arena_status(arena));

    int count = 0;
    for (; count < wells->spot_count; count++) {
        nodes[count] = arn_mesh_own_node(mesh, wells->spot_vertices[count]);
        spot_of[wells->spot_vertices[count]] = count + 1;
    }
    for (int side = 0; side < sides; side++)
        step->spot_of_side[side] =
            spot_for(mesh, model->boundary_faces[side].cell, spot_of, nodes, &count);
    for (int k = 0; k < model->aquifer_link_count; k++)
        step->spot_of_influx[k] =
            spot_for(mesh, model->aquifer_links[k].cell, spot_of, nodes, &count);
    for (int k = 0; k < data; k++) {
        const arn_quantity *quantity = &step->observations->items[k].quantity;
        step->spot_of_datum[k] = quantity->kind == ARN_QUANTITY_CELL_PRESSURE
                                     ? spot_for(mesh, quantity->of.cell, spot_of, nodes, &count)
                                     : quantity->of.well;
    }
    arn_arena_free(arena, spot_of);
    return arn_picks_create(arena, mesh->backend, mesh->nodes, ARN_PHASES * ARN_PANEL, count, nodes,
                            &step->spots);
}

arn_status arn_linear_step_create(arn_arena *arena, const arn_trajectory *trajectory,
                                  const arn_observations *observations, int table_change_count,
                                  const size_t *table_changes, arn_linear_step *step)
{
    arn_system *system = &trajectory->simulator->system;
    const arn_mesh *mesh = &system->cells.mesh;
    *step = (arn_linear_step){
        .trajectory = trajectory,
        .observations = observations,
        .system = system,
        .first_side_change = LINK_CHANGES * system->wells.link_count,
        .before.arena = arena,
        .after.arena = arena,
    };
    list_memories(mesh->model, step);
    step->first_table_change = step->first_side_change + mesh->model->boundary_face_count;
    step->change_count = step->first_table_change + table_change_count;
    step->change_index = ARN_NEW(arena, size_t, step->change_count);
    step->side_rates =
        arn_arena_allocate(arena, mesh->model->boundary_face_count, sizeof *step->side_rates);
    step->flows = ARN_NEW(arena, arn_link_flows, system->wells.link_count);
    ARN_TRY(arn_arena_status(arena));

    list_changes(mesh, step->change_index);
    for (int k = 0; k < table_change_count; k++)
        step->change_index[step->first_table_change + k] = table_changes[k];
    return list_spots(arena, step);
}

/* A run that is never differentiated need not make room for these. */
arn_status arn_linear_step_begin(arn_arena *arena, arn_linear_step *step)
{
    const arn_mesh *mesh = &step->system->cells.mesh;
    step->slopes = ARN_NEW_ON(arena, mesh->backend, double,
                              ((size_t)mesh->nodes * CELL_OUTPUTS * CELL_INPUTS));
    step->unit_flux = ARN_NEW_ON(arena, mesh->backend, double,
                                 AT(mesh->pattern.slots, 0) * step->system->space.components);
    for (int k = 0; k < step->memory_count; k++)
        ARN_TRY(arn_sliced_create(arena, mesh->backend, &mesh->pattern, &step->by_memory[k]));
    return arn_table_slopes_create(arena, step, &step->table_slopes);
}

void arn_linear_step_list_flows(const arn_linear_step *step)
{
    arn_system *system = step->system;
    arn_system_evaluate(system);
    arn_wells_evaluate(&system->wells);
    arn_wells_fetch(&system->wells, true);
    arn_wells_list_flows(&system->wells, step->next ? step->next->settings->wells : NULL,
                         step->next ? step->next->head : NULL, step->flows);
}

static void find_cell_slopes(const arn_linear_step *step)
{
    const arn_cells *cells = &step->system->cells;
    ARN_LAUNCH(step->system->space.backend, find_cell_slopes, ARN_CHUNKS(cells->mesh.slices),
               ARN_CELLS_VALUES(cells), ARN_MEANS_VALUES(step->kept->field.mean),
               .whole_weight = step->kept->field.hydrocarbon_volume, .memories = step->memories,
               .slopes = step->slopes);
}

/* The flows by their cells' unknowns, or by a memory if the cells have been evaluated so. */
static void record_flows_by_cells(const arn_linear_step *step, arn_tape *tape)
{
    const arn_cells *cells = &step->system->cells;
    const arn_wells *wells = &step->system->wells;
    for (int link = 0; link < wells->link_count; link++)
        for (arn_flow_kind kind = 0; kind < ARN_FLOW_KINDS; kind++)
            FOR_PHASES (a, cells->present) {
                const int spot = wells->places[link].spot;
                const double *slope = step->flows[link].inflow[kind][a].by_cell.slope;
                const arn_tape_place flow = arn_at_flow(link, kind, a);
                const int last = LAST_UNKNOWN(cells->present);
                if (cells->by_memory)
                    arn_tape_add(
                        tape, flow, slope[last],
                        arn_at_spot(OF_MEMORY + cells->by_memory - 1, cells->present, spot, last));
                FOR_PHASES (b, cells->by_memory ? 0 : cells->present)
                    arn_tape_add(tape, flow, slope[b],
                                 arn_at_spot(OF_UNKNOWN, cells->present, spot, b));
            }
}

static void record_flows_by_index(arn_linear_step *step, int well, int link)
{
    const arn_mesh *mesh = &step->system->cells.mesh;
    const arn_link_flows *flows = &step->flows[link];
    for (arn_flow_kind kind = 0; kind < ARN_FLOW_KINDS; kind++) {
        if (!flows->connection[kind])
            continue;
        double slope[LINK_CHANGES] = {[WELL_CHANGE] = 1};
        arn_changed_well_index(mesh->model, mesh->changes, well, flows->connection[kind], slope);
        ALL_PHASES (a)
            for (int k = 0; k < LINK_CHANGES; k++)
                arn_tape_add(&step->before, arn_at_flow(link, kind, a),
                             slope[k] * flows->inflow[kind][a].by_cell.value,
                             arn_at(OF_CHANGE, LINK_CHANGES * link + k));
    }
}

/* The code for the unknowns gives these, with the slopes of the last unknown taken by a memory. */
static void load_memory_slopes(arn_linear_step *step, int k)
{
    arn_cells *cells = &step->system->cells;
    cells->by_memory = step->memory_list[k] + 1;
    arn_linear_step_list_flows(step);
    find_cell_slopes(step);
    record_flows_by_cells(step, &step->before);

    const arn_sliced jacobian = cells->jacobian;
    cells->jacobian = step->by_memory[k];
    if (step->number > 0)
        arn_system_assemble_cells(step->system, step->kept->step, true);
    cells->jacobian = jacobian;
    cells->by_memory = 0;
}

static void load_equations(arn_linear_step *step)
{
    arn_system *system = step->system;
    const arn_cells *cells = &system->cells;
    arn_system_assemble(system, step->kept->step, true);
    ARN_LAUNCH(system->space.backend, find_unit_fluxes, ARN_CHUNKS(cells->mesh.slices),
               ARN_FACES_VALUES(cells), .unit_flux = step->unit_flux);
    arn_boundary_fetch(&system->boundary, cells, step->side_rates);
    for (int side = 0; side < cells->mesh.model->boundary_face_count; side++)
        FOR_PHASES (a, cells->present)
            arn_tape_add(&step->before,
                         arn_at_spot(OF_RIGHT_SIDE, cells->present, step->spot_of_side[side], a),
                         -step->side_rates[side][a],
                         arn_at(OF_CHANGE, step->first_side_change + side));
    arn_aquifers_record(&system->aquifers, step->kept->step, step->spot_of_influx, &step->before,
                        &step->after);
    arn_wells_record_equations(&system->wells, &step->before);
}

arn_status arn_linear_step_load(arn_linear_step *step, int number)
{
    const arn_trajectory *trajectory = step->trajectory;
    const arn_system *system = step->system;
    const int *link_start = system->cells.mesh.link_start;
    step->number = number;
    step->kept = &trajectory->steps[number];
    step->next = number + 1 < trajectory->count ? step->kept + 1 : NULL;
    step->before.count = step->after.count = 0;
    ARN_TRY(arn_trajectory_restore(trajectory, number));
    arn_record_table_slopes(step);
    for (int k = 0; k < step->memory_count; k++)
        load_memory_slopes(step, k);

    arn_linear_step_list_flows(step);
    find_cell_slopes(step);
    for (int well = 0; well < system->wells.count; well++)
        for (int link = link_start[well]; link < link_start[well + 1]; link++)
            record_flows_by_index(step, well, link);
    if (number > 0)
        load_equations(step);

    record_flows_by_cells(step, &step->after);
    arn_wells_record_results(&system->wells, step->next ? step->next->settings->wells : NULL,
                             step->flows, &step->after);
    if (number > 0)
        arn_record_observations(step);
    ARN_TRY(arn_backend_status(system->space.backend));
    return arn_arena_status(step->after.arena);
}
