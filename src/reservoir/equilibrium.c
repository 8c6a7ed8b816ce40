/* Each phase stands in a hydrostatic column of its own. Their difference is the capillary
 * pressure, which gives the saturation. */
#include "reservoir/equilibrium.h"

#include <math.h>

enum {
    LEVELS = 2001,   /* at which a region's columns are tabulated */
    DATUM_STEPS = 64 /* between the datum, the contact and the region's top, however far apart */
};

typedef struct column {
    arn_curves curves;
    int pvt_region;
    double top, spacing;
    double pressure[ARN_PHASES][LEVELS];
} column;

static double gradient(const column *c, int phase, double pressure)
{
    const phase_pvt pvt = pvt_at(c->curves, phase, c->pvt_region, dual_constant(pressure));
    return ARN_GRAVITY * pvt.surface_density * pvt.shrinkage.value;
}

/* dp/dz = g density(p), by the classical Runge-Kutta method */
static double descend(const column *c, int phase, double p, double distance, int steps)
{
    const double h = distance / steps;
    for (int step = 0; step < steps; step++) {
        const double k1 = gradient(c, phase, p);
        const double k2 = gradient(c, phase, p + h / 2 * k1);
        const double k3 = gradient(c, phase, p + h / 2 * k2);
        const double k4 = gradient(c, phase, p + h * k3);
        p += h / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
    }
    return p;
}

static void tabulate_phase(column *c, int phase, double depth, double pressure)
{
    double *table = c->pressure[phase];
    table[0] = descend(c, phase, pressure, c->top - depth, DATUM_STEPS);
    for (int level = 1; level < LEVELS; level++)
        table[level] = descend(c, phase, table[level - 1], c->spacing, 1);
}

/* The datum's pressure is that of the phase in whose zone it lies. */
static void tabulate(column *c, const arn_equil_region *equil)
{
    const int phase = equil->datum_depth > equil->contact_depth ? ARN_WATER : ARN_OIL;
    const double at_contact = descend(c, phase, equil->datum_pressure,
                                      equil->contact_depth - equil->datum_depth, DATUM_STEPS);
    const double jump = equil->contact_capillary_pressure;
    tabulate_phase(c, phase, equil->datum_depth, equil->datum_pressure);
    if (phase == ARN_OIL)
        tabulate_phase(c, ARN_WATER, equil->contact_depth, at_contact - jump);
    else
        tabulate_phase(c, ARN_OIL, equil->contact_depth, at_contact + jump);
}

static double pressure_at(const column *c, int phase, double depth)
{
    const double position = (depth - c->top) / c->spacing;
    const int level = (int)clamp_to(position, 0, LEVELS - 2);
    const double *p = c->pressure[phase] + level;
    return p[0] + (position - level) * (p[1] - p[0]);
}

static void state_at(const column *c, const arn_saturation_table *table, double depth,
                     double state[ARN_BLOCK])
{
    const double *saturation = table->water_saturation, *pc = table->capillary_pressure;
    const int last = table->row_count - 1;
    const double oil = pressure_at(c, ARN_OIL, depth), water = pressure_at(c, ARN_WATER, depth);

    state[BY_PRESSURE] = oil;
    if (oil - water >= pc[0]) {
        state[BY_SATURATION] = saturation[0];
    } else if (oil - water <= pc[last]) {
        /* Here there is no oil column, and the water's sets the pressure. */
        state[BY_PRESSURE] = water + pc[last];
        state[BY_SATURATION] = saturation[last];
    } else {
        int row = 0;
        while (pc[row + 1] >= oil - water)
            row++;
        const double share = (pc[row] - (oil - water)) / (pc[row] - pc[row + 1]);
        state[BY_SATURATION] = saturation[row] + share * (saturation[row + 1] - saturation[row]);
    }
}

static void equilibrate_cell(const arn_mesh *mesh, const column *c, int slices, int cell,
                             double *state)
{
    const arn_model *model = mesh->model;
    const int node = arn_mesh_node_of_cell(mesh, cell);
    const arn_saturation_table *table = &model->saturation_tables[mesh->saturation_region[node]];

    /* Summing differences from the first slice keeps a uniform cell exactly on its table's row. */
    double first[ARN_BLOCK] = {0}, excess[ARN_BLOCK] = {0};
    for (int slice = 0; slice < slices; slice++) {
        const double offset = ((slice + 0.5) / slices - 0.5) * model->grid.size[2][cell];
        double point[ARN_BLOCK];
        state_at(c, table, model->grid.depth[cell] + offset, point);
        FOR_BLOCK (b) {
            first[b] = slice == 0 ? point[b] : first[b];
            excess[b] += point[b] - first[b];
        }
    }
    FOR_BLOCK (b)
        state[b * mesh->nodes + node] = first[b] + excess[b] / slices;
}

/* A region has the fluids of its first cell. */
static void equilibrate_region(const arn_mesh *mesh, int region, column *c, double *state)
{
    const arn_grid *grid = &mesh->model->grid;
    double top = INFINITY, bottom = -INFINITY;
    for (int active = grid->active_count - 1; active >= 0; active--) {
        const int cell = grid->cell_of_active[active];
        if (grid->equil_region ? grid->equil_region[cell] != region : region != 0)
            continue;
        top = fmin(top, grid->depth[cell] - grid->size[2][cell] / 2);
        bottom = fmax(bottom, grid->depth[cell] + grid->size[2][cell] / 2);
        c->pvt_region = mesh->pvt_region[mesh->node_of_active[active]];
    }
    if (top > bottom)
        return;

    const arn_equil_region *equil = &mesh->model->equil_regions[region];
    c->top = top;
    c->spacing = fmax(bottom - top, 1) / (LEVELS - 1);
    tabulate(c, equil);
    for (int active = 0; active < grid->active_count; active++) {
        const int cell = grid->cell_of_active[active];
        if (!grid->equil_region || grid->equil_region[cell] == region)
            equilibrate_cell(mesh, c, equil->slices, cell, state);
    }
}

static arn_status check_pressures(arn_context *context, const arn_mesh *mesh, const double *state)
{
    const arn_grid *grid = &mesh->model->grid;
    for (int active = 0; active < grid->active_count; active++) {
        const double pressure = state[mesh->node_of_active[active]];
        const int cell = grid->cell_of_active[active], row = cell / grid->shape[0];
        if (!(pressure > 0 && isfinite(pressure)))
            return ARN_FAIL(context, ARN_BAD_INPUT,
                            "%s: EQUIL gives cell (%d,%d,%d) a pressure of %g %s; expected a "
                            "positive one, so check the datum and the contact",
                            mesh->model->path, cell % grid->shape[0] + 1, row % grid->shape[1] + 1,
                            row / grid->shape[1] + 1,
                            pressure / arn_unit_in_si(mesh->model->units, ARN_DIM_PRESSURE),
                            arn_unit_name(mesh->model->units, ARN_DIM_PRESSURE));
    }
    return ARN_OK;
}

arn_status arn_initial_state(arn_context *context, const arn_mesh *mesh, arn_curves curves,
                             double *state)
{
    const arn_model *model = mesh->model;
    for (int node = 0; node < mesh->nodes; node++)
        state[node] = ARN_BAR; /* stays in spare lanes */

    if (model->equil_region_count == 0)
        for (int active = 0; active < model->grid.active_count; active++) {
            const int cell = model->grid.cell_of_active[active],
                      node = mesh->node_of_active[active];
            state[node] = model->initial_pressure[cell];
            state[BY_SATURATION * mesh->nodes + node] = model->initial_water_saturation[cell];
        }

    column c = {.curves = curves};
    for (int region = 0; region < model->equil_region_count; region++)
        equilibrate_region(mesh, region, &c, state);
    return check_pressures(context, mesh, state);
}
