#include "match/parameters/section.h"

#include "deck/box.h"
#include "match/parameters/variogram.h"

#include <ctype.h>
#include <float.h>
#include <fnmatch.h>
#include <math.h>
#include <string.h>
#include <strings.h>

typedef struct kind_form {
    const char *key;
    arn_change_kind kind;
    double deviation; /* 0 to take it from the deck */
    double bound;     /* the largest multiplier or shift, either way */
} kind_form;

static const kind_form FORMS[] = {
    {"permeability", ARN_CHANGE_PERMEABILITY, 0, 1e4},
    {"porosity", ARN_CHANGE_POROSITY, 0.15, 10},
    {"faults", ARN_CHANGE_FAULT, 2, 1e6},
    {"barriers", ARN_CHANGE_BARRIER, 2, 1e6},
    {"wells", ARN_CHANGE_WELL, 0.7, 100},
    {"oil_end_point", ARN_CHANGE_OIL_END_POINT, 0.2, 5},
    {"water_end_point", ARN_CHANGE_WATER_END_POINT, 0.2, 5},
    {"gas_end_point", ARN_CHANGE_GAS_END_POINT, 0.2, 5},
    {"oil_exponent", ARN_CHANGE_OIL_EXPONENT, 0.2, 3},
    {"water_exponent", ARN_CHANGE_WATER_EXPONENT, 0.2, 3},
    {"gas_exponent", ARN_CHANGE_GAS_EXPONENT, 0.2, 3},
    {"oil_in_gas_exponent", ARN_CHANGE_OIL_IN_GAS_EXPONENT, 0.2, 3},
    {"connate_water", ARN_CHANGE_CONNATE_WATER, 0.03, 0.2},
    {"residual_oil", ARN_CHANGE_RESIDUAL_OIL, 0.03, 0.2},
    {"critical_gas", ARN_CHANGE_CRITICAL_GAS, 0.02, 0.2},
    {"residual_oil_in_gas", ARN_CHANGE_RESIDUAL_OIL_IN_GAS, 0.03, 0.2},
};

/* By the set of axes. */
static const char *const PERMEABILITY_NAMES[8][2] = {
    {NULL},          {"permx", "KX"},   {"permy", "KY"},   {"permxy", "KXY"},
    {"permz", "KZ"}, {"permxz", "KXZ"}, {"permyz", "KYZ"}, {"permeability", "K"},
};

typedef struct reading {
    arn_settings *settings;
    arn_parameters *parameters;
    const arn_model *model;
    double deck_deviation;
    arn_correlation deck_correlation;

    /* Of the kind that is being read. */
    arn_yaml *section;
    arn_parameter_block block;
    int *key_of; /* by item; those with one key share a parameter, and -1 has none */
    arn_interval bounds, limits; /* on the change, and on the value in SI units */
} reading;

static arn_yaml *take(reading *in, const char *key)
{
    return arn_settings_take(in->settings, in->section, key);
}

/* ---- Which items share a parameter ---- */

static void group_cells(reading *in)
{
    enum {
        CELL,
        FIELD,
        LAYER,
        FIRST_ARRAY,
        FIRST_OPTIONAL = 8
    };
    const arn_grid *grid = &in->model->grid;
    const struct {
        const char *name;
        const int *regions;
    } groupings[] = {
        {"cell", NULL},
        {"field", NULL},
        {"layer", NULL},
        {"FIPNUM", grid->report_region},
        {"FIPNUM", grid->report_region},
        {"SATNUM", grid->saturation_region},
        {"PVTNUM", grid->pvt_region},
        {"EQLNUM", grid->equil_region},
        {"FLUXNUM", grid->user_region[0]},
        {"MULTNUM", grid->user_region[1]},
        {"OPERNUM", grid->user_region[2]},
    };
    const arn_yaml *node = take(in, "per");
    int per = CELL;
    arn_setting_choice(
        in->settings, node,
        "cell field layer region FIPNUM SATNUM PVTNUM EQLNUM FLUXNUM MULTNUM OPERNUM", &per);
    const int *regions = groupings[per].regions;
    if (per >= FIRST_OPTIONAL && !regions)
        arn_settings_refuse(in->settings, node, "the deck has no %s", groupings[per].name);

    in->block.per = groupings[per].name;
    in->block.is_field = per == CELL;
    for (int active = 0; active < grid->active_count; active++) {
        const int cell = grid->cell_of_active[active];
        in->key_of[active] = per == CELL    ? active
                             : per == LAYER ? arn_cell_coordinate(grid, cell, 2)
                             : regions      ? regions[cell]
                                            : 0;
    }
}

static bool can_change(const reading *in, int item)
{
    const arn_interval room = arn_change_room(in->model, in->block.kinds[0], item);
    return room.high > room.low;
}

static void pick_by_name(reading *in)
{
    const arn_change_kind kind = in->block.kinds[0];
    arn_yaml *names = take(in, "names");
    in->block.per = kind == ARN_CHANGE_FAULT  ? "fault"
                    : kind == ARN_CHANGE_WELL ? "well"
                                              : "barrier";
    for (int item = 0; item < in->block.item_count; item++)
        in->key_of[item] = arn_settings_first(names) || !can_change(in, item) ? -1 : item;

    for (arn_yaml *node = arn_settings_first(names); node; node = arn_settings_next(names, node)) {
        const char *pattern = NULL;
        bool is_found = !arn_setting_text(in->settings, node, &pattern);
        for (int item = 0; pattern && item < in->block.item_count; item++) {
            const char *name = arn_change_name(in->model, kind, item);
            if (strcmp(pattern, name) == 0 || fnmatch(pattern, name, FNM_CASEFOLD) == 0) {
                in->key_of[item] = item;
                is_found = true;
            }
        }
        if (!is_found)
            arn_settings_refuse(in->settings, node, "the deck has no %s '%.60s'", in->block.per,
                                pattern);
    }
}

static void pick_tables(reading *in)
{
    arn_yaml *tables = take(in, "tables");
    in->block.per = "table";
    for (int table = 0; table < in->block.item_count; table++)
        in->key_of[table] = !arn_settings_first(tables) && can_change(in, table) ? table : -1;

    for (arn_yaml *node = arn_settings_first(tables); node;
         node = arn_settings_next(tables, node)) {
        int number;
        if (!arn_setting_whole(in->settings, node, 1, in->block.item_count, &number))
            continue;
        in->key_of[number - 1] = number - 1;
        if (!can_change(in, number - 1))
            arn_settings_refuse(in->settings, node, "table %d has no %s to change", number,
                                in->block.name);
    }
}

/* Numbers the parameters in the order of their keys. */
static arn_status number_parameters(reading *in)
{
    arn_arena *arena = in->settings->arena;
    arn_parameter_block *block = &in->block;
    int key_count = 0;
    for (int item = 0; item < block->item_count; item++)
        key_count = in->key_of[item] >= key_count ? in->key_of[item] + 1 : key_count;
    int *number_of = ARN_NEW(arena, int, key_count);
    block->key = ARN_NEW(arena, int, block->item_count);
    ARN_TRY(arn_arena_status(arena));

    for (int item = 0; item < block->item_count; item++)
        if (in->key_of[item] >= 0)
            number_of[in->key_of[item]] = 1;
    for (int key = 0; key < key_count; key++)
        if (number_of[key]) {
            number_of[key] = block->count;
            block->key[block->count++] = key;
        }
    block->parameter_of = in->key_of;
    for (int item = 0; item < block->item_count; item++)
        if (in->key_of[item] >= 0)
            block->parameter_of[item] = number_of[in->key_of[item]];
    arn_arena_free(arena, number_of);
    return ARN_OK;
}

/* ---- Bounds and priors ---- */

static bool read_interval(reading *in, const arn_yaml *node, double least, arn_interval *interval)
{
    double ends[2];
    if (!arn_setting_numbers(in->settings, node, 2, least, INFINITY, ends))
        return false;
    if (ends[0] >= ends[1])
        arn_settings_refuse(in->settings, node, "%s are %g and %g; expected the lower one first",
                            node->key, ends[0], ends[1]);
    *interval = (arn_interval){ends[0], ends[1]};
    return ends[0] < ends[1];
}

static void read_bounds(reading *in, const kind_form *form)
{
    const bool shifts = arn_block_shifts(&in->block);
    const arn_yaml *node = take(in, "bounds");
    arn_interval *bounds = &in->bounds;
    *bounds = (arn_interval){shifts ? -form->bound : 1 / form->bound, form->bound};
    const bool is_given = read_interval(in, node, shifts ? -1 : 0, bounds);
    if (!shifts)
        *bounds = (arn_interval){log(bounds->low), log(bounds->high)};
    if (is_given && (bounds->low > 0 || bounds->high < 0))
        arn_settings_refuse(in->settings, node,
                            "bounds are on the %s, so they must hold %d; those on the value itself "
                            "are called limits",
                            shifts ? "shift" : "multiplier", !shifts);

    in->limits = (arn_interval){0, INFINITY};
    read_interval(in, take(in, "limits"), 0, &in->limits);
    if (form->kind == ARN_CHANGE_PERMEABILITY) {
        const double unit = arn_unit_in_si(in->model->units, ARN_DIM_PERMEABILITY);
        in->limits = (arn_interval){unit * in->limits.low, unit * in->limits.high};
    }
}

static void read_prior(reading *in, const kind_form *form)
{
    arn_parameter_block *block = &in->block;
    block->deviation = form->deviation > 0 ? form->deviation : in->deck_deviation;
    arn_setting_number(in->settings, take(in, "deviation"), DBL_MIN, ARN_LARGEST_DEVIATION,
                       &block->deviation);
    if (form->kind > ARN_CHANGE_POROSITY)
        return;

    arn_correlation *correlation = &block->correlation;
    *correlation = in->deck_correlation;
    const arn_yaml *range = take(in, "range"), *angle = take(in, "angle");
    arn_setting_numbers(in->settings, range, 3, 0, ARN_LONGEST_RANGE, correlation->range);
    arn_setting_number(in->settings, angle, -360, 360, &correlation->angle);
    if (!block->is_field && (range || angle))
        arn_settings_refuse(in->settings, range ? range : angle,
                            "only parameters per cell have a range and an angle");
}

/* What keeps one item sound and within the limits. One that starts beyond a limit can
 * stay there. */
static arn_interval room_of(const reading *in, arn_change_kind kind, int item)
{
    const arn_interval room = arn_change_room(in->model, kind, item), limits = in->limits;
    const double base = arn_change_base(in->model, kind, item);
    const bool shifts = kind >= ARN_CHANGE_SATURATIONS;
    if (!shifts && base == 0)
        return room;
    const double low = shifts ? limits.low - base : log(limits.low / base);
    const double high = shifts ? limits.high - base : log(limits.high / base);
    return (arn_interval){fmax(room.low, fmin(low, 0)), fmin(room.high, fmax(high, 0))};
}

static arn_status add_block(reading *in)
{
    arn_arena *arena = in->settings->arena;
    arn_parameters *all = in->parameters;
    const arn_parameter_block *block = &in->block;
    in->block.first = all->count;
    all->blocks = arn_arena_grow(arena, all->blocks, all->block_count + 1, sizeof *block);
    all->bounds =
        arn_arena_grow(arena, all->bounds, (size_t)all->count + block->count, sizeof *all->bounds);
    ARN_TRY(arn_arena_status(arena));
    all->blocks[all->block_count++] = *block;
    all->count += block->count;

    arn_interval *bounds = all->bounds + block->first;
    for (int k = 0; k < block->count; k++)
        bounds[k] = in->bounds;
    for (int item = 0; item < block->item_count; item++) {
        if (block->parameter_of[item] < 0)
            continue;
        arn_interval *own = &bounds[block->parameter_of[item]];
        const arn_interval room = room_of(in, block->kinds[0], item);
        *own = (arn_interval){fmax(own->low, room.low), fmin(own->high, room.high)};
    }
    return ARN_OK;
}

/* ---- Kinds ---- */

static arn_status add_permeability(reading *in, int axes)
{
    in->block.name = PERMEABILITY_NAMES[axes][0];
    in->block.short_name = PERMEABILITY_NAMES[axes][1];
    in->block.kind_count = 0;
    for (int axis = 0; axis < 3; axis++)
        if (axes >> axis & 1)
            in->block.kinds[in->block.kind_count++] = ARN_CHANGE_PERMEABILITY + axis;
    return add_block(in);
}

/* The set that a word like xy names, or 0. */
static int parse_axes(const char *word)
{
    if (strcasecmp(word, "together") == 0)
        return 7;
    int axes = 0;
    for (; *word; word++) {
        const int axis = tolower((unsigned char)*word) - 'x';
        if (axis < 0 || axis > 2)
            return 0;
        axes |= 1 << axis;
    }
    return axes;
}

static arn_status add_directions(reading *in)
{
    arn_yaml *list = take(in, "directions");
    if (!arn_settings_first(list))
        return add_permeability(in, 7);
    if (strcasecmp(list->text, "each") == 0) {
        for (int axis = 0; axis < 3; axis++)
            ARN_TRY(add_permeability(in, 1 << axis));
        return ARN_OK;
    }
    int taken = 0;
    for (arn_yaml *node = arn_settings_first(list); node; node = arn_settings_next(list, node)) {
        const int axes = parse_axes(node->text);
        if (axes == 0 || axes & taken)
            arn_settings_refuse(in->settings, node,
                                "directions has '%.60s'; expected together, each, or a list such "
                                "as [xy, z] with no axis twice",
                                node->text);
        else
            ARN_TRY(add_permeability(in, axes));
        taken |= axes;
    }
    return ARN_OK;
}

static arn_status read_kind(reading *in, const kind_form *form, arn_yaml *section)
{
    const arn_change_kind kind = form->kind;
    const int faults = in->settings->fault_count;
    in->section = section;
    in->block = (arn_parameter_block){
        .name = form->key,
        .short_name = kind == ARN_CHANGE_POROSITY ? "PHI" : NULL,
        .kind_count = 1,
        .kinds = {kind},
        .item_count =
            (int)(arn_change_index(in->model, kind + 1, 0) - arn_change_index(in->model, kind, 0)),
    };
    in->key_of = ARN_NEW(in->settings->arena, int, in->block.item_count);
    ARN_TRY(arn_arena_status(in->settings->arena));

    if (kind <= ARN_CHANGE_POROSITY)
        group_cells(in);
    else if (kind < ARN_CHANGE_TABLES)
        pick_by_name(in);
    else
        pick_tables(in);
    ARN_TRY(number_parameters(in));
    if (in->block.count == 0 && in->settings->fault_count == faults)
        arn_settings_refuse(in->settings, section, "the deck has no %s to change", form->key);
    read_bounds(in, form);
    read_prior(in, form);
    return kind == ARN_CHANGE_PERMEABILITY ? add_directions(in) : add_block(in);
}

arn_status arn_read_parameters(arn_settings *settings, arn_yaml *section, const arn_model *model,
                               arn_parameters *parameters)
{
    *parameters = (arn_parameters){.model = model};
    reading in = {.settings = settings, .parameters = parameters, .model = model};
    ARN_TRY(arn_estimate_prior(settings->arena->context, &model->grid, &in.deck_deviation,
                               &in.deck_correlation));
    if (section->kind != ARN_YAML_MAP || !section->first)
        return read_kind(&in, &FORMS[0], &settings->absent);
    for (const kind_form *form = FORMS; form < FORMS + ARN_COUNT_OF(FORMS); form++) {
        arn_yaml *own = arn_settings_section(settings, section, form->key);
        if (own != &settings->absent)
            ARN_TRY(read_kind(&in, form, own));
    }
    return ARN_OK;
}
