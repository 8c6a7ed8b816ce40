#include "reservoir/system.h"

#include "deck/table_changes.h"
#include "reservoir/system.kernels.h"

#include <math.h>
#include <string.h>

/* A cell counts as no smaller than this share of the mean. Otherwise cells that hold next to
 * nothing, and cannot change the answer, would decide when Newton's method stops. */
static const double LEAST_VOLUME_SHARE = 0.1;

/* For incompressible cells. Where the whole pressure floats, the diagonal also rises by a share
 * that the preconditioner's single precision can see. */
static const double SOFT_COMPRESSIBILITY = 1e-8 / ARN_BAR, FLOATING_LIFT = 1e-6;

static bool has_rigid_cells(const arn_cells *cells, const double *state)
{
    const arn_mesh *mesh = &cells->mesh;
    const int present = cells->present;
    for (int node = 0; present == ARN_OIL_WATER && node < mesh->nodes; node++) {
        phase_state phases[ARN_PHASES];
        arn_evaluate_state(cells, node, load_state(present, state, mesh->slices, node), phases);
        if (mesh->on_host.pore_volume[node] > 0 && storage_of(present, phases) == 0)
            return true;
    }
    return false;
}

/* Sets all that follows from the cells' saturation tables. */
static arn_status take_tables(arn_arena *arena, arn_system *system)
{
    arn_cells *cells = &system->cells;
    arn_mesh_set_table_ends(&cells->mesh, cells->tables);
    arn_status status = arn_cells_take_tables(arena, cells, system->initial_state);
    if (system->aquifers.count > 0)
        status = arn_split_conclude(cells->mesh.backend->split, status);
    if (status == ARN_OK)
        arn_aquifers_start(&system->aquifers, system->initial_state);
    return status;
}

arn_status arn_system_create(arn_arena *arena, const arn_backend *backend, const arn_model *model,
                             const arn_mesh *shared, arn_system *system)
{
    arn_cells *cells = &system->cells;
    const bool has_gas = ARN_HAS_PHASE(model->phases, ARN_GAS);
    cells->present = model->phases;
    cells->state_components = state_components(model->phases, arn_effects_of(model));
    ALL_PHASES (a)
        cells->surface_unit[a] = a == ARN_GAS ? arn_gas_unit(model) : 1;
    ARN_TRY(shared ? arn_mesh_create_beside(arena, backend, shared, &cells->mesh)
                   : arn_mesh_create(arena, backend, model, &cells->mesh));
    ARN_TRY(arn_space_create(arena, backend, cells->mesh.slices, ARN_PHASE_COUNT(model->phases), 1,
                             FIELD_SUMS, &system->space));
    ARN_TRY(arn_space_create(arena, backend, cells->mesh.slices, cells->state_components, 1, 1,
                             &system->state_space));
    system->space.own_chunks = arn_own_chunks(&cells->mesh.pattern.order);
    ARN_TRY(arn_wells_create(arena, cells, &system->wells));
    ARN_TRY(arn_boundary_create(arena, &cells->mesh, &system->boundary));
    ARN_TRY(arn_aquifers_create(arena, cells, &system->aquifers));

    const size_t length = system->space.length;
    cells->state = ARN_NEW_ON(arena, backend, double, system->state_space.length);
    cells->values = ARN_NEW_ON(arena, backend, double,
                               (size_t)cells->mesh.nodes *arn_value_components(model->phases));
    cells->kept_slopes = ARN_NEW_ON(arena, backend, double,
                                    (size_t)cells->mesh.nodes *kept_slope_count(model->phases));
    cells->volume_factor = ARN_NEW_ON(arena, backend, double, length);
    cells->partial_volumes =
        has_gas ? ARN_NEW_ON(arena, backend, double, length) : cells->volume_factor;
    cells->residual = ARN_NEW_ON(arena, backend, double, length);
    system->initial_state = ARN_NEW(arena, double, system->state_space.length);
    system->old_amount = ARN_NEW_ON(arena, backend, double, length);
    ARN_TRY(arn_sliced_create(arena, backend, &cells->mesh.pattern, &cells->jacobian));
    memcpy(cells->tables, model->saturation_tables, sizeof cells->tables);
    ARN_TRY(take_tables(arena, system));
    double is_rigid = has_rigid_cells(cells, system->initial_state);
    arn_split_sum(backend->split, &is_rigid, 1, 1);
    system->has_rigid_cells = is_rigid > 0;
    return arn_backend_status(backend);
}

arn_status arn_system_change(arn_arena *table_arena, arn_system *system, const double *changes)
{
    arn_cells *cells = &system->cells;
    const arn_model *model = cells->mesh.model;
    const bool had_new_tables =
        arn_changes_touch(model, cells->mesh.changes, ARN_CHANGE_TABLES, ARN_CHANGE_KINDS);
    const bool has_new_tables =
        arn_changes_touch(model, changes, ARN_CHANGE_TABLES, ARN_CHANGE_KINDS);
    arn_mesh_change(&cells->mesh, changes);
    system->boundary.settings = NULL;
    if (!had_new_tables && !has_new_tables)
        return ARN_OK;

    arn_arena_release(table_arena);
    memcpy(cells->tables, model->saturation_tables, sizeof cells->tables);
    if (has_new_tables)
        ARN_TRY(arn_change_tables(table_arena, model, changes, cells->tables));
    return take_tables(table_arena, system);
}

void arn_system_set_state(const arn_system *system, const double *state)
{
    arn_backend_upload(system->space.backend, system->cells.state, state,
                       system->state_space.length * sizeof *state);
}

void arn_system_reset(arn_system *system)
{
    arn_system_set_state(system, system->initial_state);
    arn_wells_reset(&system->wells);
    arn_aquifers_reset(&system->aquifers);
    arn_system_evaluate(system);
    arn_system_accept(system);
}

static void evaluate_chunks(const arn_cells *cells, int first, int end)
{
    ARN_LAUNCH(cells->mesh.backend, evaluate_cells, end - first, .first_chunk = first,
               ARN_CELLS_VALUES(cells), .volume_factor = cells->volume_factor,
               .partial_volumes = cells->partial_volumes);
}

/* The ghosts' states travel while the rank's own cells are worked on. */
void arn_system_evaluate(arn_system *system)
{
    const arn_cells *cells = &system->cells;
    const arn_halo *halo = cells->mesh.pattern.halo;
    const arn_shape shape = {system->state_space.components, 1, true};
    arn_halo_send(halo, shape, cells->state);
    evaluate_chunks(cells, 0, system->space.own_chunks);
    arn_wells_read_cells(&system->wells);
    if (halo) {
        arn_halo_receive(halo, shape, cells->state);
        evaluate_chunks(cells, system->space.own_chunks, ARN_CHUNKS(cells->mesh.slices));
    }
}

void arn_system_accept(arn_system *system)
{
    const arn_cells *cells = &system->cells;
    const arn_space *space = &system->space;
    ARN_LAUNCH(space->backend, sum_field, ARN_CHUNKS(space->slices), ARN_CELLS_VALUES(cells),
               .amount = system->old_amount, .partials = space->partials);

    double sums[FIELD_SUMS];
    arn_space_fetch(space, FIELD_SUMS, 0, sums);
    arn_wells_fetch(&system->wells, true);
    arn_field *field = &system->field;
    ALL_PHASES (a)
        field->in_place[a] = sums[a];
    field->pore_volume = sums[FIELD_PORE_VOLUME];
    field->hydrocarbon_volume = sums[FIELD_WEIGHT];
    for (int mean = 0; mean < MEANS; mean++)
        field->mean[mean] = sums[FIELD_WEIGHTED + mean] / field->hydrocarbon_volume;
}

void arn_system_apply(arn_system *system, const arn_report_step *settings, const arn_field *field)
{
    memcpy(system->cells.reluctance, settings->reluctance, sizeof settings->reluctance);
    arn_wells_apply(&system->wells, settings, field->mean);
    arn_boundary_apply(&system->boundary, &system->cells, system->initial_state,
                       settings->boundaries);
}

void arn_system_assemble_cells(arn_system *system, double step, bool with_jacobian)
{
    arn_cells *cells = &system->cells;
    ARN_LAUNCH(system->space.backend, assemble_cells, ARN_CHUNKS(cells->mesh.slices),
               ARN_FACES_VALUES(cells), .mirror = cells->mesh.pattern.mirror,
               .old_amount = system->old_amount, .per_step = 1 / step, .with_slopes = with_jacobian,
               .residual = cells->residual, .diagonal = cells->jacobian.diagonal,
               .blocks = cells->jacobian.blocks);
    arn_boundary_assemble(&system->boundary, cells);
    arn_aquifers_assemble(&system->aquifers);
}

void arn_system_assemble(arn_system *system, double step, bool with_jacobian)
{
    arn_system_assemble_cells(system, step, with_jacobian);
    arn_wells_assemble(&system->wells);
}

void arn_system_soften(arn_system *system, double step)
{
    arn_cells *cells = &system->cells;
    if (system->has_rigid_cells)
        ARN_LAUNCH(system->space.backend, soften_rigid_cells, ARN_CHUNKS(cells->mesh.slices),
                   ARN_CELLS_VALUES(cells), .softness = SOFT_COMPRESSIBILITY * PRESSURE_UNIT / step,
                   .lift = arn_system_floats(system) ? FLOATING_LIFT : 0,
                   .diagonal = cells->jacobian.diagonal);
}

void arn_system_restrain(arn_system *system, double max_change)
{
    arn_cells *cells = &system->cells;
    ARN_LAUNCH(system->space.backend, restrain_saturations, ARN_CHUNKS(cells->mesh.slices),
               ARN_CELLS_VALUES(cells), .volume_factor = cells->volume_factor,
               .partial_volumes = cells->partial_volumes, .residual = cells->residual,
               .max_change = max_change, .diagonal = cells->jacobian.diagonal);
}

bool arn_system_floats(const arn_system *system)
{
    bool is_held =
        !system->has_rigid_cells || system->boundary.is_held || system->aquifers.link_count > 0;
    for (int well = 0; well < system->wells.count && !is_held; well++) {
        const arn_bore *bore = &system->wells.bores[well];
        is_held = arn_bore_flows(bore) && bore->mode.control >= ARN_BOTTOM_PRESSURE;
    }
    return !is_held;
}

/* The volume against which the field's mass error counts. It is what the field holds, but less in
 * a step that moves under a thousandth of that: an error that is small beside the field could
 * still spoil such a step's rates. */
static double mass_scale(const arn_system *system, double step)
{
    double rate = 0, held = 0, through_sides[ARN_DIRECTIONS][ARN_VOLUMES];
    arn_boundary_sum(&system->boundary, &system->cells, NULL, through_sides);
    ALL_PHASES (a) {
        held += system->field.in_place[a];
        rate += through_sides[ARN_PRODUCED][a] + through_sides[ARN_INJECTED][a];
    }
    for (int well = 0; well < system->wells.count; well++)
        rate += system->wells.bores[well].turnover;
    return fmin(held, 1e3 * step * rate + 1e-2 * held);
}

arn_residual_size arn_system_measure(const arn_system *system, double step)
{
    const arn_cells *cells = &system->cells;
    const arn_space *space = &system->space;
    const double pore_volume = system->field.pore_volume;
    ARN_LAUNCH(space->backend, measure_residual, ARN_CHUNKS(space->slices), ARN_CELLS_VALUES(cells),
               .volume_factor = cells->volume_factor,
               .least_volume =
                   LEAST_VOLUME_SHARE * pore_volume / cells->mesh.model->grid.active_count,
               .residual = cells->residual, .partials = space->partials);

    double sums[RESIDUAL_MEASURES];
    arn_space_fetch(space, RESIDUAL_MEASURES, 1, sums);
    const double scale = mass_scale(system, step);
    arn_residual_size size = {step * sums[RESIDUAL_LARGEST], 0};
    ALL_PHASES (a) {
        const double error = step * fabs(sums[a]) / scale;
        if (error > size.mass || isnan(error))
            size.mass = error;
    }
    return size;
}
