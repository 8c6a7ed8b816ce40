#include "reservoir/quantity.h"

#include <string.h>

typedef struct named_quantity {
    const char *keyword;
    arn_quantity quantity;
} named_quantity;

/* The keywords that do not follow the pattern of rates and totals. */
static const named_quantity NAMED[] = {
    {"FWCT", {.kind = ARN_QUANTITY_WATER_CUT}},
    {"WWCT", {.kind = ARN_QUANTITY_WATER_CUT}},
    {"FWCTH", {.kind = ARN_QUANTITY_WATER_CUT, .from_history = true}},
    {"WWCTH", {.kind = ARN_QUANTITY_WATER_CUT, .from_history = true}},
    {"WBHP", {ARN_QUANTITY_WELL_PRESSURE, ARN_DIM_PRESSURE, .from_history = false}},
    {"WBHPH", {ARN_QUANTITY_WELL_PRESSURE, ARN_DIM_PRESSURE, .from_history = true}},
    {"FPR", {.kind = ARN_QUANTITY_MEAN_PRESSURE, .dimension = ARN_DIM_PRESSURE}},
    {"FOIP", {ARN_QUANTITY_IN_PLACE, ARN_DIM_LIQUID_VOLUME, .counts[ARN_OIL] = true}},
    {"FWIP", {ARN_QUANTITY_IN_PLACE, ARN_DIM_LIQUID_VOLUME, .counts[ARN_WATER] = true}},
    {"BPR", {.kind = ARN_QUANTITY_CELL_PRESSURE, .dimension = ARN_DIM_PRESSURE}},
    {"BPRESSUR", {.kind = ARN_QUANTITY_CELL_PRESSURE, .dimension = ARN_DIM_PRESSURE}},
    {"BOSAT", {ARN_QUANTITY_CELL_SATURATION, .counts[ARN_OIL] = true}},
    {"BSOIL", {ARN_QUANTITY_CELL_SATURATION, .counts[ARN_OIL] = true}},
    {"BWSAT", {ARN_QUANTITY_CELL_SATURATION, .counts[ARN_WATER] = true}},
    {"BSWAT", {ARN_QUANTITY_CELL_SATURATION, .counts[ARN_WATER] = true}},
};

static bool find_named(const char *keyword, arn_quantity *quantity)
{
    for (int i = 0; i < ARN_COUNT_OF(NAMED); i++) {
        if (strcmp(keyword, NAMED[i].keyword) == 0) {
            *quantity = NAMED[i].quantity;
            return true;
        }
    }
    return false;
}

/* Field or Well; Oil, Water, Liquid or Voidage; Production or Injection; Rate or Total; and
 * perhaps History. */
static bool parse_flow(const char *keyword, arn_quantity *quantity)
{
    const size_t length = strlen(keyword);
    const bool from_history = length == 5 && keyword[4] == 'H';
    if (length != 4 && !from_history)
        return false;
    const char fluid = keyword[1];
    if (!strchr("FW", keyword[0]) || !strchr("OWLV", fluid) || !strchr("PI", keyword[2]) ||
        !strchr("RT", keyword[3]))
        return false;
    const bool injected = keyword[2] == 'I';
    if ((fluid == 'L' && injected) || (fluid == 'V' && from_history))
        return false;

    const bool is_rate = keyword[3] == 'R';
    const arn_dimension at_surface = is_rate ? ARN_DIM_LIQUID_RATE : ARN_DIM_LIQUID_VOLUME;
    const arn_dimension in_reservoir = is_rate ? ARN_DIM_RESERVOIR_RATE : ARN_DIM_RESERVOIR_VOLUME;
    *quantity = (arn_quantity){
        .kind = is_rate ? ARN_QUANTITY_RATE : ARN_QUANTITY_TOTAL,
        .dimension = fluid == 'V' ? in_reservoir : at_surface,
        .direction = injected ? ARN_INJECTED : ARN_PRODUCED,
        .counts[ARN_OIL] = fluid == 'O' || fluid == 'L',
        .counts[ARN_WATER] = fluid == 'W' || fluid == 'L',
        .counts[ARN_VOIDAGE] = fluid == 'V',
        .from_history = from_history,
    };
    return true;
}

bool arn_quantity_from_keyword(const char *keyword, int well, int active_cell,
                               arn_quantity *quantity)
{
    if (!find_named(keyword, quantity) && !parse_flow(keyword, quantity))
        return false;
    quantity->well = keyword[0] == 'W' ? well : -1;
    quantity->active_cell = keyword[0] == 'B' ? active_cell : -1;
    return true;
}

/* One volume's rate or total, over the wells that the quantity covers. */
static double sum_over_wells(const arn_quantity *quantity, const arn_model *model,
                             const arn_snapshot *snapshot, int volume)
{
    const int first = quantity->well < 0 ? 0 : quantity->well;
    const int end = quantity->well < 0 ? model->well_count : first + 1;
    double sum = 0;
    for (int well = first; well < end; well++) {
        const arn_well_report *report = &snapshot->wells[well];
        const arn_flow *flow = quantity->from_history ? &report->observed : &report->flow;
        sum += quantity->kind == ARN_QUANTITY_TOTAL ? flow->total[quantity->direction][volume]
                                                    : flow->rate[quantity->direction][volume];
    }
    return sum;
}

static double flow_value(const arn_quantity *quantity, const arn_model *model,
                         const arn_snapshot *snapshot)
{
    double sum = 0;
    for (int volume = 0; volume < ARN_VOLUMES; volume++)
        if (quantity->counts[volume])
            sum += sum_over_wells(quantity, model, snapshot, volume);
    return sum;
}

static double water_cut(const arn_quantity *quantity, const arn_model *model,
                        const arn_snapshot *snapshot)
{
    const double water = sum_over_wells(quantity, model, snapshot, ARN_WATER);
    const double liquid = water + sum_over_wells(quantity, model, snapshot, ARN_OIL);
    return liquid == 0 ? 0 : water / liquid;
}

static double well_pressure(const arn_quantity *quantity, const arn_snapshot *snapshot)
{
    if (quantity->well < 0)
        return 0;
    const arn_well_report *report = &snapshot->wells[quantity->well];
    return quantity->from_history ? report->setting->observed_pressure : report->pressure;
}

/* An inactive cell reads 0. */
static double cell_value(const arn_quantity *quantity, const arn_snapshot *snapshot)
{
    if (quantity->active_cell < 0)
        return 0;
    const int node = snapshot->node_of_active[quantity->active_cell];
    if (quantity->kind == ARN_QUANTITY_CELL_PRESSURE)
        return snapshot->pressure[node];
    const double water = snapshot->water_saturation[node];
    return quantity->counts[ARN_WATER] ? water : 1 - water;
}

double arn_quantity_value(const arn_quantity *quantity, const arn_model *model,
                          const arn_snapshot *snapshot)
{
    switch (quantity->kind) {
    case ARN_QUANTITY_RATE:
    case ARN_QUANTITY_TOTAL:
        return flow_value(quantity, model, snapshot);
    case ARN_QUANTITY_WATER_CUT:
        return water_cut(quantity, model, snapshot);
    case ARN_QUANTITY_WELL_PRESSURE:
        return well_pressure(quantity, snapshot);
    case ARN_QUANTITY_MEAN_PRESSURE:
        return snapshot->mean_pressure;
    case ARN_QUANTITY_IN_PLACE:
        return snapshot->in_place[quantity->counts[ARN_WATER] ? ARN_WATER : ARN_OIL];
    case ARN_QUANTITY_CELL_PRESSURE:
    case ARN_QUANTITY_CELL_SATURATION:
        return cell_value(quantity, snapshot);
    }
    return 0;
}
