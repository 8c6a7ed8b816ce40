#include "reservoir/stretches.h"

#include <math.h>

/* A slope this much flatter keeps a curve's end on the table, whatever the rounding, so that
 * Newton's method finds the slope from inside there. */
static const double INWARDS = 1 - 1e-14;
static const double NARROW = 1e-9;

typedef struct end_points {
    int table;
    double of_table[ARN_END_POINTS], of_cell[ARN_END_POINTS];
    bool is_given[ARN_END_POINTS];
} end_points;

/* A curve of relative permeability, by the saturation of its table. */
typedef struct outline {
    double low, middle, high;
    double at_middle, largest;
} outline;

static outline outline_of(int stretch, const double *ends)
{
    const double gas_room = 1 - ends[ARN_SWL] - ends[ARN_SOGCR], water_room = 1 - ends[ARN_SOWCR];
    switch (stretch) {
    case STRETCH_WATER:
        return (outline){ends[ARN_SWCR], water_room - ends[ARN_SGL], ends[ARN_SWU], ends[ARN_KRWR],
                         ends[ARN_KRW]};
    case STRETCH_GAS:
        return (outline){ends[ARN_SGCR], gas_room, ends[ARN_SGU], ends[ARN_KRGR], ends[ARN_KRG]};
    case STRETCH_OIL_IN_WATER:
        return (outline){ends[ARN_SWL] + ends[ARN_SGL], ends[ARN_SWCR] + ends[ARN_SGL], water_room,
                         ends[ARN_KRORW], ends[ARN_KRO]};
    default:
        return (outline){ends[ARN_SGL], ends[ARN_SGCR], gas_room, ends[ARN_KRORG], ends[ARN_KRO]};
    }
}

/* Where the cell has no room between two points, the curve all but jumps. */
static double slope_between(double rise, double run)
{
    return fmax(rise, 0) / fmax(run, NARROW);
}

static void set_bend(double *bend, double from, double to, double below, double above)
{
    bend[BEND_FROM] = from;
    bend[BEND_TO] = to;
    bend[BEND_BELOW] = below;
    bend[BEND_ABOVE] = above;
}

/* With the value at the middle given, each part of the curve has its own factor. */
static void raise_curve(outline table, outline cell, bool bends, bool rises, double *numbers)
{
    numbers[STRETCH_TAIL_LENGTH] =
        rises ? fmax(cell.high - cell.middle, NARROW) : fmin(cell.low - cell.middle, -NARROW);
    if (!bends) {
        const double factor = slope_between(cell.largest, table.largest);
        set_bend(numbers + STRETCH_UP, 0, 0, factor, factor);
        return;
    }
    const double below = slope_between(cell.at_middle, table.at_middle);
    const bool is_level = table.largest <= table.at_middle;
    set_bend(numbers + STRETCH_UP, table.at_middle, cell.at_middle, below,
             is_level ? below
                      : (cell.largest - cell.at_middle) / (table.largest - table.at_middle));
    numbers[STRETCH_TAIL] = is_level ? cell.largest - cell.at_middle : 0;
}

static void stretch_permeability(const arn_model *model, const end_points *ends, int stretch,
                                 double *numbers)
{
    static const int AT_MIDDLE[] = {ARN_KRWR, ARN_KRGR, ARN_KRORW, ARN_KRORG};
    const bool rises = stretch <= STRETCH_GAS;
    outline table = outline_of(stretch, ends->of_table), cell = outline_of(stretch, ends->of_cell);
    table.middle = clamp_to(table.middle, table.low, table.high);
    cell.middle = clamp_to(cell.middle, cell.low, cell.high);
    if (!model->scaling.has_three_points)
        table.middle = table.low + (cell.middle - cell.low) *
                                       slope_between(table.high - table.low, cell.high - cell.low);

    const double below = slope_between(table.middle - table.low, cell.middle - cell.low);
    const double above = slope_between(table.high - table.middle, cell.high - cell.middle);
    numbers[STRETCH_TABLE] = ends->table;
    set_bend(numbers + STRETCH_ACROSS, cell.middle, table.middle, rises ? below : INWARDS * below,
             rises ? INWARDS * above : above);
    raise_curve(table, cell, ends->is_given[AT_MIDDLE[stretch]], rises, numbers);
}

static void stretch_capillary_pressure(const end_points *ends, int phase, double *numbers)
{
    const int low = phase == ARN_GAS ? ARN_SGL : ARN_SWL,
              high = phase == ARN_GAS ? ARN_SGU : ARN_SWU;
    const int largest = phase == ARN_GAS ? ARN_PCG : ARN_PCW;
    const double *table = ends->of_table, *cell = ends->of_cell;
    const double slope = INWARDS * slope_between(table[high] - table[low], cell[high] - cell[low]);
    numbers[STRETCH_TABLE] = ends->table;
    set_bend(numbers + STRETCH_ACROSS, cell[low], table[low], slope, slope);
    numbers[STRETCH_FACTOR] = table[largest] != 0 ? cell[largest] / table[largest] : 1;
}

static void describe_trapping(const arn_model *model, const end_points ends[ARN_PROCESSES],
                              int phase, double *numbers)
{
    const double *drainage = ends[ARN_DRAINAGE].of_cell;
    const int critical = phase == ARN_GAS ? ARN_SGCR : ARN_SOWCR;
    const double drained = numbers[TRAP_DRAINED] = drainage[critical];
    numbers[TRAP_IMBIBED] = ends[ARN_IMBIBITION].of_cell[critical];
    numbers[TRAP_HIGHEST] =
        phase == ARN_GAS ? drainage[ARN_SGU] : 1 - drainage[ARN_SWL] - drainage[ARN_SGL];

    numbers[TRAP_LAND] = 1 / fmax(numbers[TRAP_IMBIBED] - drained, NARROW) -
                         1 / fmax(numbers[TRAP_HIGHEST] - drained, NARROW);
    numbers[TRAP_CORRECTION] = model->hysteresis.trapping_correction;
}

static void put_numbers(int effects, double numbers[][STRETCH_SIZE], int node, double *stretches)
{
    for (int stretch = 0; stretch < stretch_count(effects); stretch++) {
        double *own = stretches + stretch_place(effects, stretch, node);
        for (int k = 0; k < stretch_size(effects); k++)
            own[AT(k, 0)] = numbers[stretch][k];
    }
}

/* It equals the drainage curve's in a sound deck, and otherwise keeps scanning curves unbroken. */
static double imbibed_at_highest(const arn_cells *cells, int phase, double numbers[][STRETCH_SIZE])
{
    double slice[(STRETCHES + TRAP_STRETCHES) * STRETCH_SIZE * ARN_SLICE];
    arn_curves curves = cells->curves.on_host;
    put_numbers(curves.effects, numbers, 0, slice);
    curves.stretches = slice;
    const dual highest = dual_constant(numbers[STRETCHES + (phase == ARN_GAS)][TRAP_HIGHEST]);
    return stretched_permeability(curves, (cell_rock){0}, imbibition_of(phase),
                                  as_in_table(phase, highest))
        .value;
}

static void stretch_cell(const arn_cells *cells, int cell, double numbers[][STRETCH_SIZE])
{
    const arn_model *model = cells->mesh.model;
    end_points ends[ARN_PROCESSES];
    for (arn_process process = 0; process < ARN_PROCESSES; process++) {
        end_points *own = &ends[process];
        own->table =
            arn_cell_end_points(model, cells->tables, cell, process, own->of_table, own->of_cell);
        for (int point = 0; point < ARN_END_POINTS; point++)
            own->is_given[point] = model->scaling.given[process][point] != NULL;
    }

    const bool imbibes = model->hysteresis.is_on && model->hysteresis.wetting_imbibes;
    for (int stretch = STRETCH_WATER; stretch <= STRETCH_OIL_IN_GAS; stretch++) {
        const bool is_wetting = stretch == STRETCH_WATER || stretch == STRETCH_OIL_IN_GAS;
        stretch_permeability(model, &ends[is_wetting && imbibes], stretch, numbers[stretch]);
    }
    stretch_capillary_pressure(ends, ARN_WATER, numbers[STRETCH_WATER_CAPILLARY]);
    stretch_capillary_pressure(ends, ARN_GAS, numbers[STRETCH_GAS_CAPILLARY]);
    stretch_permeability(model, &ends[ARN_IMBIBITION], STRETCH_OIL_IN_WATER,
                         numbers[STRETCH_IMBIBING_OIL]);
    stretch_permeability(model, &ends[ARN_IMBIBITION], STRETCH_GAS, numbers[STRETCH_IMBIBING_GAS]);
    FOR_PHASES (beside, model->hysteresis.follows_killough ? cells->present & ~1 : 0) {
        const int phase = beside == ARN_GAS ? ARN_GAS : ARN_OIL;
        double *trap = numbers[STRETCHES + (phase == ARN_GAS)];
        describe_trapping(model, ends, phase, trap);
        trap[TRAP_LARGEST] = fmax(imbibed_at_highest(cells, phase, numbers), NARROW);
    }
}

/* Wells and spare lanes are evaluated like cells, so they get the first cell's numbers. */
void arn_set_stretches(const arn_cells *cells, double *stretches)
{
    const arn_mesh *mesh = &cells->mesh;
    const int *cell_of_active = mesh->model->grid.cell_of_active;
    const int effects = cells->curves.on_host.effects;
    double numbers[STRETCHES + TRAP_STRETCHES][STRETCH_SIZE] = {{0}};
    stretch_cell(cells, cell_of_active[0], numbers);
    for (int node = 0; node < mesh->nodes; node++)
        put_numbers(effects, numbers, node, stretches);
    MESH_CELLS (active, mesh) {
        stretch_cell(cells, cell_of_active[active], numbers);
        put_numbers(effects, numbers, mesh->node_of_active[active], stretches);
    }
}
