#include "reservoir/aquifer.h"

#include <math.h>

arn_status arn_aquifers_create(arn_arena *arena, const arn_cells *cells, arn_aquifers *aquifers)
{
    const arn_model *model = cells->mesh.model;
    *aquifers =
        (arn_aquifers){cells, model->aquifer_count, .link_count = model->aquifer_link_count};
    if (aquifers->count == 0)
        return ARN_OK;
    aquifers->states = ARN_NEW(arena, arn_aquifer_state, aquifers->count);
    aquifers->given = ARN_NEW(arena, double, aquifers->count);
    aquifers->reports = ARN_NEW(arena, arn_aquifer_report, aquifers->count);
    aquifers->links = ARN_NEW(arena, arn_influx, aquifers->link_count);
    ARN_TRY(arn_arena_status(arena));
    aquifers->on_backend =
        ARN_MIRROR(arena, cells->mesh.backend, aquifers->links, aquifers->link_count);
    return arn_arena_status(arena);
}

static int node_of(const arn_mesh *mesh, const arn_aquifer_link *link)
{
    return arn_mesh_own_node(mesh, mesh->model->grid.active_of_cell[link->cell]);
}

/* g times the depth of a link's cell below the datum */
static double fall_to(const arn_model *model, const arn_aquifer_link *link)
{
    return ARN_GRAVITY *
           (model->grid.depth[link->cell] - model->aquifers[link->aquifer].datum_depth);
}

/* The mean of the cells' water pressures, each taken to the datum. */
static double balanced_pressure(const arn_cells *cells, int aquifer, const double *state)
{
    const arn_mesh *mesh = &cells->mesh;
    double sum = 0;
    for (int k = 0; k < mesh->model->aquifer_link_count; k++) {
        const arn_aquifer_link *link = &mesh->model->aquifer_links[k];
        const int node = node_of(mesh, link);
        if (link->aquifer != aquifer || node < 0)
            continue;
        phase_state phases[ARN_PHASES];
        arn_evaluate_state(cells, node, load_state(cells->present, state, mesh->slices, node),
                           phases);
        const dual *water = phases[ARN_WATER].property;
        sum += link->share * (water[PHASE_PRESSURE].value -
                              water[PHASE_DENSITY].value * fall_to(mesh->model, link));
    }
    arn_split_sum(mesh->backend->split, &sum, 1, 0);
    return sum;
}

void arn_aquifers_start(arn_aquifers *aquifers, const double *initial_state)
{
    const arn_cells *cells = aquifers->cells;
    for (int k = 0; k < aquifers->count; k++) {
        const arn_aquifer *own = &cells->mesh.model->aquifers[k];
        const double pressure =
            isnan(own->pressure) ? balanced_pressure(cells, k, initial_state) : own->pressure;
        const phase_pvt water = arn_pvt_at(cells->curves.on_host, ARN_WATER, own->pvt_region,
                                           dual_constant(pressure), dual_constant(0));
        const double viscosity = water.shrinkage.value / water.fluidity.value;
        aquifers->states[k] = (arn_aquifer_state){
            pressure, water.density.value,
            .time_constant = own->time * (own->is_carter_tracy ? viscosity : 1)};
    }
}

void arn_aquifers_reset(arn_aquifers *aquifers)
{
    for (int k = 0; k < aquifers->count; k++) {
        aquifers->given[k] = 0;
        aquifers->reports[k] =
            (arn_aquifer_report){.pressure = aquifers->states[k].initial_pressure};
    }
}

/* The dimensionless pressure at the face of an endless radial aquifer that gives a unit rate: the
 * fit of Edwardson and others (1962), and later the start of its series for long times. */
static dual endless_influence(double time)
{
    if (time > 500) {
        const double logarithm = log(time) + 0.80907;
        return (dual){logarithm / 2 + (logarithm + 1) / (4 * time),
                      {(1 - logarithm / (2 * time)) / (2 * time)}};
    }
    const double root = sqrt(time);
    const dual above = {root * (370.529 + root * (137.582 + root * 5.69549)),
                        {370.529 + root * (2 * 137.582 + root * 3 * 5.69549)}};
    const dual below = {328.834 + root * (265.488 + root * (45.2157 + root)),
                        {265.488 + root * (2 * 45.2157 + root * 3)}};
    dual influence = dual_divide(above, below);
    influence.slope[0] /= 2 * root;
    return influence;
}

/* With its derivative as the first slope. A table goes on straight beyond its ends. */
static dual influence_at(const arn_aquifer *aquifer, double time)
{
    if (aquifer->row_count == 0)
        return endless_influence(time);
    int row = 0;
    while (row + 2 < aquifer->row_count && aquifer->times[row + 1] <= time)
        row++;
    const double *t = aquifer->times + row, *p = aquifer->influences + row;
    const double slope = (p[1] - p[0]) / (t[1] - t[0]);
    return (dual){p[0] + slope * (time - t[0]), {slope}};
}

/* With T the time constant, Fetkovich's conductance is capacity (1 - exp(-step / T)) / step. Carter
 * and Tracy's is capacity / (T P - time P'), with the influence P at the step's end. */
static void aim_aquifer(const arn_aquifer *aquifer, double time, double step,
                        arn_aquifer_state *state)
{
    if (!aquifer->is_carter_tracy) {
        state->conductance = -aquifer->capacity * expm1(-step / state->time_constant) / step;
        state->fall = 1 / aquifer->capacity;
        return;
    }
    const dual influence = influence_at(aquifer, (time + step) / state->time_constant);
    const double lag = state->time_constant * influence.value - time * influence.slope[0];
    state->conductance = aquifer->capacity / fmax(lag, step * influence.slope[0]);
    state->fall = influence.slope[0] / aquifer->capacity;
}

void arn_aquifers_aim(const arn_aquifers *aquifers, double time, double step)
{
    const arn_mesh *mesh = &aquifers->cells->mesh;
    for (int k = 0; k < aquifers->count; k++)
        aim_aquifer(&mesh->model->aquifers[k], time, step, &aquifers->states[k]);
    for (int k = 0; k < aquifers->link_count; k++) {
        const arn_aquifer_link *link = &mesh->model->aquifer_links[k];
        const arn_aquifer_state *state = &aquifers->states[link->aquifer];
        aquifers->links[k] = (arn_influx){
            .node = node_of(mesh, link),
            .conductance = link->share * state->conductance,
            .outside = state->initial_pressure + state->density * fall_to(mesh->model, link) -
                       state->fall * aquifers->given[link->aquifer],
        };
    }
    if (aquifers->link_count > 0)
        arn_backend_upload(mesh->backend, aquifers->on_backend, aquifers->links,
                           aquifers->link_count * sizeof *aquifers->links);
}

void arn_aquifers_assemble(const arn_aquifers *aquifers)
{
    const arn_cells *cells = aquifers->cells;
    if (aquifers->link_count > 0)
        ARN_LAUNCH(cells->mesh.backend, assemble_influxes, ARN_ITEM_ROWS(aquifers->link_count),
                   ARN_CELLS_VALUES(cells), .count = aquifers->link_count,
                   .links = aquifers->on_backend, .residual = cells->residual,
                   .diagonal = cells->jacobian.diagonal);
}

void arn_aquifers_fetch(const arn_aquifers *aquifers)
{
    const arn_mesh *mesh = &aquifers->cells->mesh;
    const size_t bytes = aquifers->link_count * sizeof *aquifers->links;
    if (bytes == 0)
        return;
    arn_backend_download(mesh->backend, aquifers->links, aquifers->on_backend, bytes);
    for (int k = 0; k < aquifers->link_count; k++)
        if (node_of(mesh, &mesh->model->aquifer_links[k]) < 0)
            aquifers->links[k] = (arn_influx){0};
    arn_split_merge(mesh->backend->split, aquifers->links, bytes);

    for (int k = 0; k < aquifers->count; k++)
        aquifers->reports[k].rate = 0;
    for (int k = 0; k < aquifers->link_count; k++) {
        const arn_aquifer_link *link = &mesh->model->aquifer_links[k];
        aquifers->links[k].node = node_of(mesh, link);
        aquifers->reports[link->aquifer].rate += aquifers->links[k].rate;
    }
}

void arn_aquifers_advance(const arn_aquifers *aquifers, double step)
{
    arn_aquifers_fetch(aquifers);
    for (int k = 0; k < aquifers->count; k++) {
        const arn_aquifer *own = &aquifers->cells->mesh.model->aquifers[k];
        arn_aquifer_report *report = &aquifers->reports[k];
        report->total = aquifers->given[k] += step * report->rate;
        report->pressure = aquifers->states[k].initial_pressure -
                           (own->is_carter_tracy ? 0 : report->total / own->capacity);
    }
}

void arn_aquifers_record(const arn_aquifers *aquifers, double step, const int *spots,
                         arn_tape *before, arn_tape *after)
{
    const int present = aquifers->cells->present;
    arn_aquifers_fetch(aquifers);
    for (int k = 0; k < aquifers->count; k++)
        arn_tape_add(after, arn_at(OF_NEXT_GIVEN, k), 1, arn_at(OF_GIVEN, k));
    for (int k = 0; k < aquifers->link_count; k++) {
        const int aquifer = aquifers->cells->mesh.model->aquifer_links[k].aquifer;
        const arn_tape_place given = arn_at(OF_GIVEN, aquifer),
                             next = arn_at(OF_NEXT_GIVEN, aquifer);
        const double by_given = -aquifers->links[k].conductance * aquifers->states[aquifer].fall;
        arn_tape_add(before, arn_at_spot(OF_RIGHT_SIDE, present, spots[k], ARN_WATER), by_given,
                     given);
        arn_tape_add(after, next, step * by_given, given);
        FOR_PHASES (b, present)
            arn_tape_add(after, next, step * aquifers->links[k].slope[b],
                         arn_at_spot(OF_UNKNOWN, present, spots[k], b));
    }
}
