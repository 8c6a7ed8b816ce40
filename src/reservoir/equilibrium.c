/* Each phase stands in a hydrostatic column of its own. Their differences are the capillary
 * pressures, which give the saturations. */
#include "reservoir/equilibrium.h"

#include "deck/box.h"

#include <math.h>

enum {
    LEVELS = 2001,    /* at which a region's columns are tabulated */
    DATUM_STEPS = 256 /* between the datum, the contacts and the region's top, however far apart */
};

typedef struct column {
    const arn_cells *cells;
    const arn_equil_region *equil;
    int pvt_region;
    double top, spacing;
    double pressure[ARN_PHASES][LEVELS];

    /* Of the cell in hand. With end-point scaling the tables' columns lie in `rows`. */
    arn_saturation_table tables[ARN_PHASES];
    double *rows[ARN_PHASES];
    double *stretches;
    double *water_factor; /* on its capillary pressure, among those */
    double given_water;   /* SWATINIT, or NAN */
} column;

/* ---- Columns ---- */

static double saturated(const column *c, int phase, double pressure)
{
    return arn_saturated_solute(c->cells->curves.on_host, phase, c->pvt_region,
                                dual_constant(pressure))
        .value;
}

static double solute_unit(const arn_cells *cells, int phase)
{
    return cells->surface_unit[ARN_SOLUTE(phase)] / cells->surface_unit[phase];
}

/* What a phase holds where it is alone. */
static double solute_at(const column *c, int phase, double depth, double pressure)
{
    if (!is_live(c->cells->curves.on_host, phase))
        return 0;
    const arn_solute_table *table = &c->equil->solute[phase];
    const double at_contact =
        c->equil->datum_pressure +
        (phase == ARN_GAS ? c->equil->contact_capillary_pressure[ARN_GAS] : 0);
    const double given = table->row_count == 0
                             ? at_contact
                             : arn_interpolate(table->row_count, table->depth, table->value, depth);
    const bool is_pressure = table->row_count == 0 || table->gives_pressure;
    return fmin(saturated(c, phase, pressure),
                is_pressure ? saturated(c, phase, given) : given / solute_unit(c->cells, phase));
}

static double gradient(const column *c, int phase, double depth, double pressure)
{
    const dual solute = dual_constant(solute_at(c, phase, depth, pressure));
    return ARN_GRAVITY * arn_pvt_at(c->cells->curves.on_host, phase, c->pvt_region,
                                    dual_constant(pressure), solute)
                             .density.value;
}

/* dp/dz = g density(z, p), by the classical Runge-Kutta method */
static double descend(const column *c, int phase, double p, double from, double to, int steps)
{
    const double h = (to - from) / steps;
    for (int step = 0; step < steps; step++) {
        const double z = from + step * h;
        const double k1 = gradient(c, phase, z, p);
        const double k2 = gradient(c, phase, z + h / 2, p + h / 2 * k1);
        const double k3 = gradient(c, phase, z + h / 2, p + h / 2 * k2);
        const double k4 = gradient(c, phase, z + h, p + h * k3);
        p += h / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
    }
    return p;
}

static void tabulate_phase(column *c, int phase, double depth, double pressure)
{
    double *table = c->pressure[phase];
    table[0] = descend(c, phase, pressure, depth, c->top, DATUM_STEPS);
    for (int level = 1; level < LEVELS; level++) {
        const double above = c->top + (level - 1) * c->spacing;
        table[level] = descend(c, phase, table[level - 1], above, above + c->spacing, 1);
    }
}

/* A phase's pressure less the oil's is this times their capillary pressure. */
static double side_of(int phase)
{
    return phase == ARN_GAS ? 1 : -1;
}

static bool lies_in_zone(const arn_equil_region *equil, int phase, double depth)
{
    return side_of(phase) * (equil->contact_depth[phase] - depth) > 0;
}

/* The datum's pressure is that of the phase in whose zone it lies. The others follow through the
 * oil, at the contacts. */
static void tabulate(column *c)
{
    const arn_equil_region *equil = c->equil;
    const int others = c->cells->present & ~1;
    int first = ARN_OIL;
    FOR_PHASES (a, others)
        first = first == ARN_OIL && lies_in_zone(equil, a, equil->datum_depth) ? a : first;

    double depth = equil->datum_depth, oil = equil->datum_pressure;
    if (first != ARN_OIL) {
        tabulate_phase(c, first, depth, oil);
        oil = descend(c, first, oil, depth, equil->contact_depth[first], DATUM_STEPS) -
              side_of(first) * equil->contact_capillary_pressure[first];
        depth = equil->contact_depth[first];
    }
    tabulate_phase(c, ARN_OIL, depth, oil);
    FOR_PHASES (a, others & ~(1 << first))
        tabulate_phase(c, a, equil->contact_depth[a],
                       descend(c, ARN_OIL, oil, depth, equil->contact_depth[a], DATUM_STEPS) +
                           side_of(a) * equil->contact_capillary_pressure[a]);
}

static double pressure_at(const column *c, int phase, double depth)
{
    const double position = (depth - c->top) / c->spacing;
    const int level = (int)clamp_to(position, 0, LEVELS - 2);
    const double *p = c->pressure[phase] + level;
    return p[0] + (position - level) * (p[1] - p[0]);
}

/* ---- Saturations ---- */

/* A phase's pressure less the oil's, which never falls as its saturation rises. */
static double excess_at(const arn_saturation_table *table, int phase, double saturation)
{
    return side_of(phase) * arn_interpolate(table->row_count, table->saturation,
                                            table->capillary_pressure, saturation);
}

static double saturation_for(const column *c, const arn_saturation_table *table, int phase,
                             double depth)
{
    const double *saturation = table->saturation, *pc = table->capillary_pressure;
    const double lowest = side_of(phase) * pc[0], highest = excess_at(table, phase, table->highest);
    const double excess = pressure_at(c, phase, depth) - pressure_at(c, ARN_OIL, depth);
    if (lowest == highest)
        return lies_in_zone(c->equil, phase, depth) ? table->highest : saturation[0];
    if (excess <= lowest || excess >= highest)
        return excess <= lowest ? saturation[0] : table->highest;
    int row = 0;
    while (side_of(phase) * pc[row + 1] <= excess)
        row++;
    const double share = (side_of(phase) * excess - pc[row]) / (pc[row + 1] - pc[row]);
    return saturation[row] + share * (saturation[row + 1] - saturation[row]);
}

/* SWATINIT: scales the water's capillary pressure so that it is `wanted` at a saturation, and
 * returns that. Below the contact the cell is full instead. */
static double hold_water(column *c, double saturation, double wanted)
{
    const arn_saturation_table *table = &c->tables[ARN_WATER];
    if (wanted < 0)
        return table->highest;
    saturation = fmax(saturation, table->saturation[0]);
    const double now = -excess_at(table, ARN_WATER, saturation);
    if (fabs(now) > 1) {
        *c->water_factor *= wanted / now;
        for (int row = 0; row < table->row_count; row++)
            table->capillary_pressure[row] *= wanted / now;
    }
    return saturation;
}

/* Where the two transition zones overlap, gas meets water directly. */
static double water_beside_gas(const arn_saturation_table *const tables[ARN_PHASES], double excess)
{
    double low = tables[ARN_WATER]->saturation[0], high = tables[ARN_WATER]->highest;
    for (int halving = 0; halving < 50; halving++) {
        const double water = (low + high) / 2;
        const double own = excess_at(tables[ARN_GAS], ARN_GAS, 1 - water) -
                           excess_at(tables[ARN_WATER], ARN_WATER, water);
        *(own > excess ? &low : &high) = water;
    }
    return low;
}

/* The oil's pressure, and the saturations of water and gas. */
static void state_at(column *c, double depth, double point[ARN_PHASES])
{
    const int others = c->cells->present & ~1;
    const arn_saturation_table *tables[ARN_PHASES] = {NULL};
    point[ARN_WATER] = point[ARN_GAS] = 0;
    FOR_PHASES (a, others) {
        tables[a] = &c->tables[a];
        point[a] = saturation_for(c, tables[a], a, depth);
    }
    if (!isnan(c->given_water))
        point[ARN_WATER] = hold_water(
            c, c->given_water, pressure_at(c, ARN_OIL, depth) - pressure_at(c, ARN_WATER, depth));

    /* Where there is no oil column, that of a phase which fills the pores sets the pressure. */
    int ruling = ARN_OIL;
    if (tables[ARN_WATER] && tables[ARN_GAS] && point[ARN_WATER] + point[ARN_GAS] > 1) {
        const double excess = pressure_at(c, ARN_GAS, depth) - pressure_at(c, ARN_WATER, depth);
        if (!isnan(c->given_water))
            hold_water(c, point[ARN_WATER], excess);
        point[ARN_WATER] = water_beside_gas(tables, excess);
        point[ARN_GAS] = 1 - point[ARN_WATER];
        ruling = ARN_GAS;
    }
    for (int a = ARN_GAS; a > ARN_OIL; a--)
        if (tables[a] && point[a] > tables[a]->highest - 1e-6)
            ruling = a;
    point[BY_PRESSURE] = pressure_at(c, ruling, depth);
    if (tables[ruling])
        point[BY_PRESSURE] -= excess_at(tables[ruling], ruling, point[ruling]);
}

/* ---- Cells ---- */

/* A phase that is alone starts with its `solute`, or with as much as it can hold. */
static void set_cell(const arn_cells *cells, int node, const double point[ARN_PHASES],
                     const double solute[ARN_PHASES], double *state)
{
    const double trace = 1e-8, oil = 1 - point[ARN_WATER] - point[ARN_GAS];
    cell_state own = {point[BY_PRESSURE], point[ARN_WATER], point[ARN_GAS],
                      REGIME_BOTH,        {UNLIMITED_RS},   0};
    const int alone = point[ARN_GAS] <= 0 && oil > trace       ? ARN_OIL
                      : oil <= trace && point[ARN_GAS] > trace ? ARN_GAS
                                                               : ARN_WATER;
    if (oil <= trace && point[ARN_GAS] <= trace)
        own.memory[MEMORY_RS_LIMIT] =
            solute[ARN_OIL]; /* from which DRSDT starts, should oil arrive */
    if (is_live(cells->curves.on_host, alone)) {
        phase_state phases[ARN_PHASES];
        arn_evaluate_state(cells, node, own, phases);
        own.regime = alone == ARN_OIL ? REGIME_NO_GAS : REGIME_NO_OIL;
        own.gas = fmin(solute[alone], phases[alone].property[PHASE_SOLUTE].value);
    }
    store_state(cells->present, state, cells->mesh.slices, node, own);
}

/* Most cells lie outside the transition zones, and need only their centre. */
static int count_slices(column *c, double depth, double thickness)
{
    if (c->equil->slices == 1 || !isnan(c->given_water))
        return 1;
    double top[ARN_PHASES], bottom[ARN_PHASES];
    state_at(c, depth - thickness / 2, top);
    state_at(c, depth + thickness / 2, bottom);
    const bool is_uniform = top[ARN_WATER] == bottom[ARN_WATER] && top[ARN_GAS] == bottom[ARN_GAS];
    return is_uniform ? 1 : c->equil->slices;
}

static void stretch_table(column *c, int phase, int node)
{
    const int stretch = phase == ARN_WATER ? STRETCH_WATER_CAPILLARY : STRETCH_GAS_CAPILLARY;
    double *numbers = c->stretches + stretch_place(c->cells->curves.on_host.effects, stretch, node);
    const double *across = numbers + AT(STRETCH_ACROSS, 0);
    const double from = across[AT(BEND_FROM, 0)], to = across[AT(BEND_TO, 0)];
    const double slope = across[AT(BEND_ABOVE, 0)];

    arn_saturation_table *table = &c->tables[phase];
    double *saturation = c->rows[phase], *pressure = saturation + table->row_count;
    for (int row = 0; row < table->row_count; row++) {
        saturation[row] = fmin(from + (table->saturation[row] - to) / slope, 1);
        pressure[row] = numbers[AT(STRETCH_FACTOR, 0)] * table->capillary_pressure[row];
    }
    table->saturation = saturation;
    table->capillary_pressure = pressure;
    table->highest = fmin(from + (table->highest - to) / slope, 1);
    if (phase == ARN_WATER)
        c->water_factor = &numbers[AT(STRETCH_FACTOR, 0)];
}

/* Without a capillary pressure that varies, nothing could hold the water of SWATINIT. */
static void take_cell(column *c, int cell, int node)
{
    const arn_cells *cells = c->cells;
    FOR_PHASES (a, cells->present & ~1) {
        c->tables[a] = cells->tables[a][cells->mesh.on_host.saturation_region[node]];
        if (c->stretches)
            stretch_table(c, a, node);
    }
    const double *given = cells->mesh.model->scaling.initial_water;
    const double *pressure = c->tables[ARN_WATER].capillary_pressure;
    c->given_water =
        given && pressure[0] != pressure[c->tables[ARN_WATER].row_count - 1] ? given[cell] : NAN;
}

static void equilibrate_cell(column *c, int cell, double *state)
{
    const arn_mesh *mesh = &c->cells->mesh;
    const arn_grid *grid = &mesh->model->grid;
    const int node = arn_mesh_node_of_cell(mesh, cell);
    take_cell(c, cell, node);
    const int slices = count_slices(c, grid->depth[cell], grid->size[2][cell]);

    /* Summing differences from the first slice keeps a uniform cell exactly on its table's row. */
    double mean[ARN_PHASES] = {0}, excess[ARN_PHASES] = {0}, solute[ARN_PHASES];
    for (int slice = 0; slice < slices; slice++) {
        const double offset = ((slice + 0.5) / slices - 0.5) * grid->size[2][cell];
        double point[ARN_PHASES];
        state_at(c, grid->depth[cell] + offset, point);
        ALL_PHASES (b) {
            mean[b] = slice == 0 ? point[b] : mean[b];
            excess[b] += point[b] - mean[b];
        }
    }
    ALL_PHASES (b)
        mean[b] += excess[b] / slices;
    ALL_PHASES (a)
        solute[a] =
            solute_at(c, a, grid->depth[cell],
                      a == ARN_GAS ? pressure_at(c, a, grid->depth[cell]) : mean[BY_PRESSURE]);
    set_cell(c->cells, node, mean, solute, state);
}

/* A region has the fluids of its first cell. */
static void equilibrate_region(int region, column *c, double *state)
{
    const arn_mesh *mesh = &c->cells->mesh;
    const arn_grid *grid = &mesh->model->grid;
    double top = INFINITY, bottom = -INFINITY;
    for (int active = grid->active_count - 1; active >= 0; active--) {
        const int cell = grid->cell_of_active[active];
        if (grid->equil_region ? grid->equil_region[cell] != region : region != 0)
            continue;
        top = fmin(top, grid->depth[cell] - grid->size[2][cell] / 2);
        bottom = fmax(bottom, grid->depth[cell] + grid->size[2][cell] / 2);
        c->pvt_region = arn_pvt_region_of(grid, cell);
    }
    if (top > bottom)
        return;

    c->equil = &mesh->model->equil_regions[region];
    c->top = top;
    c->spacing = fmax(bottom - top, 1) / (LEVELS - 1);
    tabulate(c);
    MESH_CELLS (active, mesh) {
        const int cell = grid->cell_of_active[active];
        if (!grid->equil_region || grid->equil_region[cell] == region)
            equilibrate_cell(c, cell, state);
    }
}

static void take_given_state(const arn_cells *cells, int cell, double *state)
{
    const arn_model *model = cells->mesh.model;
    double point[ARN_PHASES], solute[ARN_PHASES];
    ALL_PHASES (a) {
        point[a] = model->initial_saturation[a] ? model->initial_saturation[a][cell] : 0;
        solute[a] =
            model->initial_solute[a] ? model->initial_solute[a][cell] / solute_unit(cells, a) : 0;
    }
    point[BY_PRESSURE] = model->initial_pressure[cell];
    set_cell(cells, arn_mesh_node_of_cell(&cells->mesh, cell), point, solute, state);
}

static arn_status check_pressures(arn_context *context, const arn_mesh *mesh, const double *state)
{
    const arn_grid *grid = &mesh->model->grid;
    MESH_CELLS (active, mesh) {
        const double pressure = state[mesh->node_of_active[active]];
        if (!(pressure > 0 && isfinite(pressure)))
            return ARN_FAIL(context, ARN_BAD_INPUT,
                            "%s: EQUIL gives cell %s a pressure of %g %s; expected a "
                            "positive one, so check the datum and the contact",
                            mesh->model->path,
                            arn_cell_label(grid, grid->cell_of_active[active]).text,
                            pressure / arn_unit_in_si(mesh->model->units, ARN_DIM_PRESSURE),
                            arn_unit_name(mesh->model->units, ARN_DIM_PRESSURE));
    }
    return ARN_OK;
}

arn_status arn_initial_state(arn_context *context, const arn_cells *cells, double *stretches,
                             double *state)
{
    const arn_mesh *mesh = &cells->mesh;
    const arn_model *model = mesh->model;
    for (int node = 0; node < mesh->nodes; node++)
        state[node] = ARN_BAR; /* stays in spare lanes */

    MESH_CELLS (active, mesh)
        if (model->equil_region_count == 0)
            take_given_state(cells, model->grid.cell_of_active[active], state);
    arn_arena scratch = {.context = context};
    column c = {.cells = cells};
    c.stretches = stretches;
    FOR_PHASES (a, stretches ? cells->present & ~1 : 0) {
        int rows = 0;
        for (int table = 0; table < model->saturation_table_count; table++)
            rows += cells->tables[a][table].row_count;
        c.rows[a] = ARN_NEW(&scratch, double, 2L * rows);
    }
    const arn_status status = arn_arena_status(&scratch);
    for (int region = 0; status == ARN_OK && region < model->equil_region_count; region++)
        equilibrate_region(region, &c, state);
    arn_arena_release(&scratch);
    return status != ARN_OK ? status : check_pressures(context, mesh, state);
}
