#include "reservoir/probe.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int by_number(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static arn_shape state_shape(const arn_cells *cells)
{
    return (arn_shape){cells->state_components, 1, true};
}

static arn_shape values_shape(const arn_cells *cells)
{
    return (arn_shape){arn_value_components(cells->present), 1, true};
}

arn_status arn_probe_watch(arn_arena *arena, arn_probe *probe, int count, const int *cells)
{
    const arn_mesh *mesh = &probe->cells->mesh;
    int *watched = arn_arena_grow(arena, probe->watched, (size_t)probe->count + count, sizeof(int));
    int *nodes = ARN_NEW(arena, int, (size_t)probe->count + count);
    ARN_TRY(arn_arena_status(arena));
    int listed = probe->count;
    for (int k = 0; k < count; k++)
        if (cells[k] >= 0 && mesh->model->grid.active_of_cell[cells[k]] >= 0)
            watched[listed++] = mesh->model->grid.active_of_cell[cells[k]];
    qsort(watched, listed, sizeof *watched, by_number);

    *probe = (arn_probe){probe->cells, .watched = watched};
    for (int k = 0; k < listed; k++)
        if (probe->count == 0 || watched[k] != watched[probe->count - 1]) {
            nodes[probe->count] = arn_mesh_own_node(mesh, watched[k]);
            watched[probe->count++] = watched[k];
        }
    probe->state =
        arn_arena_allocate(arena, probe->count, arn_picked_bytes(state_shape(probe->cells)));
    probe->values =
        arn_arena_allocate(arena, probe->count, arn_picked_bytes(values_shape(probe->cells)));
    return arn_picks_create(arena, mesh->backend, mesh->nodes, values_shape(probe->cells).block,
                            probe->count, nodes, &probe->picks);
}

void arn_probe_update(const arn_probe *probe)
{
    if (probe->count == 0)
        return;
    arn_pick_from_all(&probe->picks, state_shape(probe->cells), probe->cells->state, probe->state);
    arn_pick_from_all(&probe->picks, values_shape(probe->cells), probe->cells->values,
                      probe->values);
}

static int phase_of(const arn_quantity *quantity)
{
    return quantity->counts == 1 << ARN_OIL   ? ARN_OIL
           : quantity->counts == 1 << ARN_GAS ? ARN_GAS
                                              : ARN_WATER;
}

static bool is_of_state(const arn_quantity *quantity)
{
    return quantity->kind == ARN_QUANTITY_CELL_SATURATION ||
           (quantity->kind == ARN_QUANTITY_CELL_PRESSURE && phase_of(quantity) == ARN_OIL);
}

/* `own` has one cell's state, or else its values, `stride` apart. */
INLINE double read_cell(const arn_cells *cells, const arn_quantity *quantity, const double *own,
                        size_t stride)
{
    const int phase = phase_of(quantity);
    if (!ARN_HAS_PHASE(cells->present, phase))
        return 0;
    if (quantity->kind == ARN_QUANTITY_CELL_SATURATION) {
        const bool has_gas = ARN_HAS_PHASE(cells->present, ARN_GAS);
        const cell_state state = {.water = own[BY_WATER * stride],
                                  .gas = has_gas ? own[BY_GAS * stride] : 0,
                                  .regime = has_gas ? own[STATE_REGIME * stride] : REGIME_BOTH};
        dual saturation[ARN_PHASES];
        find_saturations(cells->present, state, saturation);
        return saturation[phase].value;
    }
    if (is_of_state(quantity))
        return own[BY_PRESSURE];

    const double *unit = cells->surface_unit, *property = own + stride * phase * PHASE_PROPERTIES;
    if (quantity->kind == ARN_QUANTITY_CELL_SOLUTE)
        return property[PHASE_SOLUTE * stride] * unit[ARN_SOLUTE(phase)] / unit[phase];
    if (quantity->kind == ARN_QUANTITY_IN_PLACE)
        return property[PHASE_AMOUNT * stride] * unit[phase];
    return property[(quantity->kind == ARN_QUANTITY_CELL_DENSITY ? PHASE_DENSITY : PHASE_PRESSURE) *
                    stride];
}

double arn_probe_value(const arn_probe *probe, const arn_quantity *quantity)
{
    const arn_cells *cells = probe->cells;
    const int active = cells->mesh.model->grid.active_of_cell[quantity->of.cell];
    const int *found = bsearch(&active, probe->watched, probe->count, sizeof active, by_number);
    if (!found)
        return active < 0 ? 0 : NAN;
    const long k = found - probe->watched;
    return read_cell(cells, quantity,
                     is_of_state(quantity) ? probe->state + k * state_shape(cells).block
                                           : probe->values + k * values_shape(cells).block,
                     1);
}

arn_status arn_probe_all(arn_context *context, const arn_probe *probe, const arn_quantity *quantity,
                         double *by_active)
{
    const arn_cells *cells = probe->cells;
    const arn_mesh *mesh = &cells->mesh;
    const arn_shape shape = is_of_state(quantity) ? state_shape(cells) : values_shape(cells);
    arn_arena scratch = {.context = context};
    const double *all = arn_backend_view(&scratch, mesh->backend,
                                         is_of_state(quantity) ? cells->state : cells->values,
                                         mesh->nodes * arn_picked_bytes(shape));
    if (!all)
        return ARN_NO_MEMORY;

    /* With copies that no store can change, the compiler takes all choices out of the loop. */
    const arn_cells own_cells = *cells;
    const arn_quantity own_quantity = *quantity;
    const int count = mesh->model->grid.active_count;
    for (int active = 0; active < count; active++) {
        const int node = arn_mesh_own_node(&own_cells.mesh, active);
        by_active[active] =
            node < 0 ? 0 : read_cell(&own_cells, &own_quantity, all + node, own_cells.mesh.nodes);
    }
    arn_arena_release(&scratch);
    arn_split_merge(mesh->backend->split, by_active, count * sizeof *by_active);
    return arn_backend_status(mesh->backend);
}
