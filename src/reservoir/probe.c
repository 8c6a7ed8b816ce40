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

/* Most quantities are a multiple of one component of a cell's state or values. */
typedef struct reading {
    int present, phase;
    int component; /* negative for a saturation that depends on the regime */
    double factor;
} reading;

static reading reading_of(const arn_cells *cells, const arn_quantity *quantity)
{
    const int present = cells->present, phase = phase_of(quantity);
    const int first = phase * PHASE_PROPERTIES;
    const double *unit = cells->surface_unit;
    if (!ARN_HAS_PHASE(present, phase))
        return (reading){present, phase, 0, 0};
    switch (quantity->kind) {
    case ARN_QUANTITY_CELL_SATURATION:
        return (reading){present, phase, phase == ARN_WATER ? BY_WATER : -1, 1};
    case ARN_QUANTITY_CELL_SOLUTE:
        return (reading){present, phase, first + PHASE_SOLUTE,
                         unit[ARN_SOLUTE(phase)] / unit[phase]};
    case ARN_QUANTITY_IN_PLACE:
        return (reading){present, phase, first + PHASE_AMOUNT, unit[phase]};
    case ARN_QUANTITY_CELL_DENSITY:
        return (reading){present, phase, first + PHASE_DENSITY, 1};
    default:
        return (reading){present, phase,
                         is_of_state(quantity) ? BY_PRESSURE : first + PHASE_PRESSURE, 1};
    }
}

/* `own` has one cell's state, or else its values, `stride` apart. */
static inline double read_cell(reading how, const double *own, size_t stride)
{
    if (how.component >= 0)
        return how.factor * own[how.component * stride];
    const bool has_gas = ARN_HAS_PHASE(how.present, ARN_GAS);
    const cell_state state = {.water = own[BY_WATER * stride],
                              .gas = has_gas ? own[BY_GAS * stride] : 0,
                              .regime = has_gas ? own[STATE_REGIME * stride] : REGIME_BOTH};
    dual saturation[ARN_PHASES];
    find_saturations(how.present, state, saturation);
    return how.phase == ARN_OIL ? saturation[ARN_OIL].value : saturation[ARN_GAS].value;
}

double arn_probe_value(const arn_probe *probe, const arn_quantity *quantity)
{
    const arn_cells *cells = probe->cells;
    const int active = cells->mesh.model->grid.active_of_cell[quantity->of.cell];
    const int *found = bsearch(&active, probe->watched, probe->count, sizeof active, by_number);
    if (!found)
        return active < 0 ? 0 : NAN;
    const long k = found - probe->watched;
    return read_cell(reading_of(cells, quantity),
                     is_of_state(quantity) ? probe->state + k * state_shape(cells).block
                                           : probe->values + k * values_shape(cells).block,
                     1);
}

typedef struct reading_task {
    const arn_mesh *mesh;
    reading how;
    const double *by_node;
    double *by_active;
} reading_task;

static void read_cells(const void *arguments, int begin, int end)
{
    const reading_task task = *(const reading_task *)arguments;
    for (int active = begin; active < end; active++) {
        const int node = arn_mesh_own_node(task.mesh, active);
        task.by_active[active] =
            node < 0 ? 0 : read_cell(task.how, task.by_node + node, task.mesh->nodes);
    }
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

    const int count = mesh->model->grid.active_count;
    arn_team_run(mesh->backend->team, read_cells, count,
                 &(reading_task){mesh, reading_of(cells, quantity), all, by_active});
    arn_arena_release(&scratch);
    arn_split_merge(mesh->backend->split, by_active, count * sizeof *by_active);
    return arn_backend_status(mesh->backend);
}
