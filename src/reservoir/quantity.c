#include "reservoir/quantity.h"

#include "reservoir/probe.h"

#include <string.h>

enum {
    OIL = 1 << ARN_OIL,
    WATER = 1 << ARN_WATER,
    GAS = 1 << ARN_GAS,
    LIQUID = OIL | WATER,
    VOIDAGE = 1 << ARN_VOIDAGE
};

/* The keywords that do not follow the pattern of rates and totals. */
static const struct {
    const char *first_letters, *rest;
    arn_quantity_kind kind;
    arn_dimension dimension;
    unsigned counts, per;
} NAMED[] = {
    {"FGWC", "WCT", ARN_QUANTITY_RATIO, ARN_DIM_NONE, WATER, LIQUID},
    {"FGWC", "GOR", ARN_QUANTITY_RATIO, ARN_DIM_GAS_PER_OIL, GAS, OIL},
    {"FGWC", "GLR", ARN_QUANTITY_RATIO, ARN_DIM_GAS_PER_OIL, GAS, LIQUID},
    {"FGWC", "OGR", ARN_QUANTITY_RATIO, ARN_DIM_OIL_PER_GAS, OIL, GAS},
    {"FGWC", "WGR", ARN_QUANTITY_RATIO, ARN_DIM_OIL_PER_GAS, WATER, GAS},
    {"W", "BHP", ARN_QUANTITY_WELL_PRESSURE, ARN_DIM_PRESSURE, 0, 0},
    {"W", "THP", ARN_QUANTITY_HEAD_PRESSURE, ARN_DIM_PRESSURE, 0, 0},
    {"C", "OFR", ARN_QUANTITY_NET_RATE, ARN_DIM_LIQUID_RATE, OIL, 0},
    {"C", "WFR", ARN_QUANTITY_NET_RATE, ARN_DIM_LIQUID_RATE, WATER, 0},
    {"C", "GFR", ARN_QUANTITY_NET_RATE, ARN_DIM_GAS_RATE, GAS, 0},
    {"FR", "PR", ARN_QUANTITY_MEAN_PRESSURE, ARN_DIM_PRESSURE, 0, 0},
    {"FR", "RPV", ARN_QUANTITY_PORE_VOLUME, ARN_DIM_RESERVOIR_VOLUME, 0, 0},
    {"FRB", "OIP", ARN_QUANTITY_IN_PLACE, ARN_DIM_LIQUID_VOLUME, OIL, 0},
    {"FRB", "WIP", ARN_QUANTITY_IN_PLACE, ARN_DIM_LIQUID_VOLUME, WATER, 0},
    {"FRB", "GIP", ARN_QUANTITY_IN_PLACE, ARN_DIM_GAS_VOLUME, GAS, 0},
    {"FR", "OIPL", ARN_QUANTITY_IN_OWN_PHASE, ARN_DIM_LIQUID_VOLUME, OIL, 0},
    {"FR", "GIPG", ARN_QUANTITY_IN_OWN_PHASE, ARN_DIM_GAS_VOLUME, GAS, 0},
    {"FR", "OIPG", ARN_QUANTITY_IN_OTHER_PHASE, ARN_DIM_LIQUID_VOLUME, OIL, 0},
    {"FR", "GIPL", ARN_QUANTITY_IN_OTHER_PHASE, ARN_DIM_GAS_VOLUME, GAS, 0},
    {"FR", "HPV", ARN_QUANTITY_HYDROCARBON_VOLUME, ARN_DIM_RESERVOIR_VOLUME, 0, 0},
    {"FR", "OE", ARN_QUANTITY_RECOVERY, ARN_DIM_NONE, 0, 0},
    {"C", "PR", ARN_QUANTITY_CONNECTION_PRESSURE, ARN_DIM_PRESSURE, 0, 0},
    {"C", "TFAC", ARN_QUANTITY_CONNECTION_FACTOR, ARN_DIM_TRANSMISSIBILITY, 0, 0},
    {"B", "PR", ARN_QUANTITY_CELL_PRESSURE, ARN_DIM_PRESSURE, OIL, 0},
    {"B", "PRESSUR", ARN_QUANTITY_CELL_PRESSURE, ARN_DIM_PRESSURE, OIL, 0},
    {"B", "WPR", ARN_QUANTITY_CELL_PRESSURE, ARN_DIM_PRESSURE, WATER, 0},
    {"B", "GPR", ARN_QUANTITY_CELL_PRESSURE, ARN_DIM_PRESSURE, GAS, 0},
    {"B", "OSAT", ARN_QUANTITY_CELL_SATURATION, ARN_DIM_NONE, OIL, 0},
    {"B", "SOIL", ARN_QUANTITY_CELL_SATURATION, ARN_DIM_NONE, OIL, 0},
    {"B", "WSAT", ARN_QUANTITY_CELL_SATURATION, ARN_DIM_NONE, WATER, 0},
    {"B", "SWAT", ARN_QUANTITY_CELL_SATURATION, ARN_DIM_NONE, WATER, 0},
    {"B", "GSAT", ARN_QUANTITY_CELL_SATURATION, ARN_DIM_NONE, GAS, 0},
    {"B", "SGAS", ARN_QUANTITY_CELL_SATURATION, ARN_DIM_NONE, GAS, 0},
    {"B", "ODEN", ARN_QUANTITY_CELL_DENSITY, ARN_DIM_DENSITY, OIL, 0},
    {"B", "WDEN", ARN_QUANTITY_CELL_DENSITY, ARN_DIM_DENSITY, WATER, 0},
    {"B", "GDEN", ARN_QUANTITY_CELL_DENSITY, ARN_DIM_DENSITY, GAS, 0},
    {"B", "RS", ARN_QUANTITY_CELL_SOLUTE, ARN_DIM_GAS_PER_OIL, OIL, 0},
    {"B", "RV", ARN_QUANTITY_CELL_SOLUTE, ARN_DIM_OIL_PER_GAS, GAS, 0},
};

static bool find_named(const char *keyword, size_t length, arn_quantity *quantity)
{
    for (int i = 0; i < ARN_COUNT_OF(NAMED); i++)
        if (strchr(NAMED[i].first_letters, keyword[0]) && strlen(NAMED[i].rest) == length - 1 &&
            strncmp(keyword + 1, NAMED[i].rest, length - 1) == 0) {
            *quantity = (arn_quantity){NAMED[i].kind, NAMED[i].dimension, .counts = NAMED[i].counts,
                                       .per = NAMED[i].per};
            return true;
        }
    return false;
}

/* Field, Group, Well, Connection or Region; Oil, Water, Gas, Liquid or Voidage; Production or
 * Injection; and Rate or Total. */
static bool parse_flow(const char *keyword, size_t length, arn_quantity *quantity)
{
    static const char FLUIDS[] = "OWGLV";
    static const unsigned COUNTS[] = {OIL, WATER, GAS, LIQUID, VOIDAGE};
    if (length != 4 || !strchr("FGWCR", keyword[0]) || !strchr(FLUIDS, keyword[1]) ||
        !strchr("PI", keyword[2]) || !strchr("RT", keyword[3]))
        return false;
    const unsigned counts = COUNTS[strchr(FLUIDS, keyword[1]) - FLUIDS];
    const bool injected = keyword[2] == 'I', is_rate = keyword[3] == 'R';
    const arn_dimension in_reservoir = is_rate ? ARN_DIM_RESERVOIR_RATE : ARN_DIM_RESERVOIR_VOLUME;
    *quantity = (arn_quantity){
        .kind = is_rate ? ARN_QUANTITY_RATE : ARN_QUANTITY_TOTAL,
        .dimension = counts == VOIDAGE
                         ? in_reservoir
                         : arn_surface_dimension(counts == GAS ? ARN_GAS : ARN_OIL, is_rate),
        .direction = injected ? ARN_INJECTED : ARN_PRODUCED,
        .counts = counts,
    };
    return !(counts == LIQUID && injected) && !(counts == VOIDAGE && strchr("CR", keyword[0]));
}

bool arn_quantity_from_keyword(const char *keyword, arn_subject of, arn_quantity *quantity)
{
    const size_t whole = strlen(keyword);
    const bool from_history = whole == 5 && keyword[4] == 'H' && strchr("FGW", keyword[0]);
    const size_t length = whole - from_history;
    if (length < 2 ||
        (!find_named(keyword, length, quantity) && !parse_flow(keyword, length, quantity)))
        return false;
    quantity->of = of;
    quantity->from_history = from_history;
    return !from_history || quantity->kind == ARN_QUANTITY_HEAD_PRESSURE ||
           (quantity->kind <= ARN_QUANTITY_WELL_PRESSURE && quantity->counts != VOIDAGE);
}

/* ---- Values ---- */

static double sum_of(unsigned volumes, const double *values)
{
    double sum = 0;
    for (int volume = 0; volumes >> volume; volume++)
        sum += volumes >> volume & 1 ? values[volume] : 0;
    return sum;
}

double arn_quantity_of_flow(const arn_quantity *quantity, const arn_flow *flow)
{
    if (quantity->kind == ARN_QUANTITY_TOTAL)
        return sum_of(quantity->counts, flow->total[quantity->direction]);
    const double rate = sum_of(quantity->counts, flow->rate[quantity->direction]);
    if (quantity->kind == ARN_QUANTITY_NET_RATE)
        return rate - sum_of(quantity->counts, flow->rate[ARN_INJECTED]);
    if (quantity->kind == ARN_QUANTITY_RATE)
        return rate;
    const double below = sum_of(quantity->per, flow->rate[ARN_PRODUCED]);
    return below == 0 ? 0 : rate / below;
}

double arn_quantity_share(const arn_quantity *quantity, const arn_report_step *settings, int well)
{
    const arn_well_setting *own = &settings->wells[well];
    const bool is_total = quantity->kind == ARN_QUANTITY_TOTAL;
    if (quantity->of.well >= 0)
        return quantity->of.well != well ? 0 : is_total ? own->efficiency : 1;
    const int group = quantity->of.group < 0 ? 0 : quantity->of.group;
    if (!arn_group_is_in(settings->groups, own->group, group))
        return 0;
    return own->efficiency / (is_total ? 1 : settings->groups[group].efficiency);
}

/* Or -1. */
static int link_to(const arn_well_report *well, int cell)
{
    int link = well->link_count - 1;
    while (link >= 0 && well->link_cell[link] != cell)
        link--;
    return link;
}

static const arn_flow *flow_of(const arn_quantity *quantity, const arn_snapshot *snapshot)
{
    static const arn_flow NONE = {{{0}}, {{0}}};
    const arn_subject of = quantity->of;
    if (of.region >= 0)
        return &snapshot->regions[of.region].flow;
    if (of.well < 0) {
        const arn_group_report *group = &snapshot->groups[of.group < 0 ? 0 : of.group];
        return quantity->from_history ? &group->observed : &group->flow;
    }
    const arn_well_report *well = &snapshot->wells[of.well];
    if (of.cell < 0)
        return quantity->from_history ? &well->observed : &well->flow;
    const int link = link_to(well, of.cell);
    return link < 0 ? &NONE : &well->link_flow[link];
}

/* A connection that is not open reads 0. */
static double connection_value(const arn_quantity *quantity, const arn_well_report *well)
{
    const arn_well_setting *setting = well->setting;
    for (int k = 0; k < setting->connection_count; k++) {
        if (setting->connections[k].cell != quantity->of.cell)
            continue;
        if (quantity->kind == ARN_QUANTITY_CONNECTION_FACTOR)
            return setting->connections[k].factor;
        if (setting->status != ARN_WELL_SHUT)
            return well->pressure + well->link_head[link_to(well, quantity->of.cell)];
    }
    return 0;
}

static double region_value(const arn_quantity *quantity, const arn_region_report *region)
{
    const double in_place = sum_of(quantity->counts, region->in_place);
    switch (quantity->kind) {
    case ARN_QUANTITY_MEAN_PRESSURE:
        return region->mean_pressure;
    case ARN_QUANTITY_PORE_VOLUME:
        return region->pore_volume;
    case ARN_QUANTITY_HYDROCARBON_VOLUME:
        return region->hydrocarbon_volume;
    case ARN_QUANTITY_IN_OWN_PHASE:
        return sum_of(quantity->counts, region->in_own_phase);
    case ARN_QUANTITY_IN_OTHER_PHASE:
        return in_place - sum_of(quantity->counts, region->in_own_phase);
    case ARN_QUANTITY_RECOVERY:
        return region->initial_oil > 0 ? 1 - region->in_place[ARN_OIL] / region->initial_oil : 0;
    default:
        return in_place;
    }
}

static double field_value(const arn_quantity *quantity, const arn_model *model,
                          const arn_snapshot *snapshot)
{
    if (arn_quantity_needs_regions(quantity))
        return region_value(quantity, &snapshot->regions[model->report_region_count]);
    if (quantity->kind == ARN_QUANTITY_IN_PLACE)
        return sum_of(quantity->counts, snapshot->in_place);
    return quantity->kind == ARN_QUANTITY_PORE_VOLUME ? snapshot->pore_volume
                                                      : snapshot->mean_pressure;
}

double arn_quantity_value(const arn_quantity *quantity, const arn_model *model,
                          const arn_snapshot *snapshot)
{
    const arn_subject of = quantity->of;
    if (quantity->kind <= ARN_QUANTITY_RATIO || quantity->kind == ARN_QUANTITY_NET_RATE)
        return arn_quantity_of_flow(quantity, flow_of(quantity, snapshot));
    if (of.region >= 0)
        return region_value(quantity, &snapshot->regions[of.region]);
    if (of.well < 0)
        return of.cell < 0 ? field_value(quantity, model, snapshot)
                           : arn_probe_value(snapshot->cells, quantity);
    const arn_well_report *well = &snapshot->wells[of.well];
    if (of.cell >= 0)
        return connection_value(quantity, well);
    if (quantity->kind == ARN_QUANTITY_HEAD_PRESSURE)
        return quantity->from_history ? well->setting->observed_head_pressure : well->head_pressure;
    return quantity->from_history ? well->setting->observed_pressure : well->pressure;
}
