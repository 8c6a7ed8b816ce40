/* Groups of wells: their tree, their efficiencies, and the limits on what they produce
 * and inject. */
#include "deck/schedule.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>
#include <strings.h>

arn_group_setting arn_unlimited_group(int group)
{
    arn_group_setting setting = {.parent = group == 0 ? -1 : 0, .efficiency = 1};
    for (int control = 0; control < ARN_BOTTOM_PRESSURE; control++)
        setting.production_limit[control] = INFINITY;
    for (int phase = 0; phase < ARN_PHASES; phase++)
        setting.injection[phase] =
            (arn_injection_limits){INFINITY, INFINITY, INFINITY, INFINITY, group, group};
    return setting;
}

bool arn_names_group(const arn_model *model, const char *pattern, int group)
{
    const char *name = model->group_names[group];
    if (group == 0)
        return strcasecmp(pattern, name) == 0;
    return strcmp(pattern, name) == 0 || fnmatch(pattern, name, 0) == 0;
}

static int find_group(const arn_model *model, const char *name)
{
    for (int group = 0; group < model->group_count; group++)
        if ((group == 0 ? strcasecmp : strcmp)(model->group_names[group], name) == 0)
            return group;
    return -1;
}

int arn_declare_group(arn_reader *reader, const char *name)
{
    arn_model *model = reader->model;
    arn_schedule *schedule = reader->schedule;
    const int known = find_group(model, name), group = model->group_count;
    if (known >= 0)
        return known;
    const char *kept = arn_arena_print(&model->arena, "%s", name);
    if (!kept || !ARN_RESERVE(&model->arena, model->group_names, group) ||
        !ARN_RESERVE(&reader->scratch, schedule->groups, group))
        return 0;
    model->group_names[group] = kept;
    schedule->groups[group] = (arn_group_state){.setting = arn_unlimited_group(group)};
    schedule->groups_changed = true;
    return model->group_count++;
}

static void report_unknown_group(arn_reader *reader, arn_place place, const char *name)
{
    if (!(reader->damaged_sections & ARN_SCHEDULE))
        arn_deck_error(reader, place,
                       "%s names the unknown group %s; expected FIELD, or one that WELSPECS or "
                       "GRUPTREE has declared",
                       reader->keyword, name);
}

typedef void group_action(arn_reader *reader, int group, const arn_record *record);

static void for_each_group(arn_reader *reader, const arn_record *record, group_action *action)
{
    const char *name = record->values[0].text;
    const int errors_before = reader->error_count;
    bool found = false;
    for (int group = 0; group < reader->model->group_count && reader->error_count == errors_before;
         group++) {
        const bool takes_field =
            group == 0 && fnmatch(name, "FIELD", 0) == 0 && strcmp(name, "FIELD") != 0;
        if (takes_field)
            arn_deck_warning(reader, record->place,
                             "the pattern %s of %s takes in FIELD too, as in OPM Flow", name,
                             reader->keyword);
        if (takes_field || arn_names_group(reader->model, name, group)) {
            action(reader, group, record);
            found = true;
        }
    }
    reader->schedule->groups_changed = true;
    if (!found)
        report_unknown_group(reader, record->place, name);
}

static const arn_item GRUPTREE[] = {
    {"group", ARN_NAME, .required = true},
    {"parent", .type = ARN_NAME},
    {0},
};

static void set_parent(arn_reader *reader, const arn_record *record)
{
    const arn_value *values = record->values;
    const int parent = values[1].given ? arn_declare_group(reader, values[1].text) : 0;
    const int group = arn_declare_group(reader, values[0].text);
    arn_group_state *groups = reader->schedule->groups;
    int above = parent;
    while (above >= 0 && above != group)
        above = groups[above].setting.parent;
    if (above == group)
        arn_deck_error(reader, record->place,
                       "GRUPTREE puts group %s under itself; expected a tree with FIELD at its top",
                       values[0].text);
    else
        groups[group].setting.parent = parent;
    reader->schedule->groups_changed = true;
}

static const arn_item GEFAC[] = {{"group", ARN_NAME, .required = true}, ARN_EFFICIENCY_ITEMS, {0}};

static void set_efficiency(arn_reader *reader, int group, const arn_record *record)
{
    reader->schedule->groups[group].setting.efficiency = arn_efficiency_of(record);
}

static void read_efficiency(arn_reader *reader, const arn_record *record)
{
    for_each_group(reader, record, set_efficiency);
}

/* Items that say how a group takes part in the limits of those above it. */
#define SHARE_ITEMS                                                                                \
    {"follows its parent", ARN_CHOICE, .choices = "YES|Y NO|N"}, {"guide rate", .type = ARN_REAL}, \
    {                                                                                              \
        "kind of guide rate", .type = ARN_WORD                                                     \
    }

static arn_place own_share_of(const arn_record *record, int item)
{
    const arn_value *values = &record->values[item];
    const bool has_own =
        values[1].number > 0 || arn_find_word("POTN INJV FORM NETV VOID", values[2].text) >= 0;
    return has_own ? record->place : (arn_place){0};
}

static void report_missing_target(arn_reader *reader, int group, const arn_record *record, int item)
{
    arn_deck_error(reader, record->place,
                   "%s puts group %s on %s control without that value; expected one",
                   reader->keyword, reader->model->group_names[group], record->values[item].text);
}

/* The first controls are in the order of arn_control. */
static const arn_item GCONPROD[] = {
    {"group", ARN_NAME, .required = true},
    {"control", ARN_CHOICE, .choices = "NONE|FLD ORAT WRAT GRAT LRAT RESV"},
    ARN_LIMIT_ITEM("oil rate", ARN_DIM_LIQUID_RATE),
    ARN_LIMIT_ITEM("water rate", ARN_DIM_LIQUID_RATE),
    ARN_LIMIT_ITEM("gas rate", ARN_DIM_GAS_RATE),
    ARN_LIMIT_ITEM("liquid rate", ARN_DIM_LIQUID_RATE),
    {"action at a limit", ARN_CHOICE, .choices = "NONE RATE"},
    SHARE_ITEMS,
    {"action at the water limit", ARN_CHOICE, .choices = "NONE RATE"},
    {"action at the gas limit", ARN_CHOICE, .choices = "NONE RATE"},
    {"action at the liquid limit", ARN_CHOICE, .choices = "NONE RATE"},
    ARN_LIMIT_ITEM("reservoir rate", ARN_DIM_RESERVOIR_RATE),
    {"balancing fraction", .type = ARN_UNSUPPORTED},
    {"wet gas rate", .type = ARN_UNSUPPORTED},
    {"calorific rate", .type = ARN_UNSUPPORTED},
    {"gas fraction", .type = ARN_UNSUPPORTED},
    {"water fraction", .type = ARN_UNSUPPORTED},
    {0},
};

/* Whether a surface rate that is not the target is a limit. */
static bool cuts_at(arn_reader *reader, const arn_record *record, int control, int target)
{
    const arn_value *values = record->values;
    const bool has_own_action = control != ARN_OIL_RATE && values[9 + control].given;
    const arn_value *action = &values[has_own_action ? 9 + control : 6];
    if (action->given || !values[2 + control].given || target < 0 || target == ARN_RESERVOIR_RATE)
        return action->integer == 1;
    arn_deck_warning(
        reader, record->place,
        "GCONPROD item %d (%s) is kept as a limit, as in OPM Flow 2022.10, though no action "
        "is given; write RATE or NONE in item 7",
        3 + control, GCONPROD[2 + control].name);
    return true;
}

static void limit_production(arn_reader *reader, int group, const arn_record *record)
{
    const arn_value *values = record->values;
    arn_group_state *state = &reader->schedule->groups[group];
    double *limit = state->setting.production_limit;
    const int target = values[1].integer - 1;
    for (int control = 0; control < ARN_RESERVOIR_RATE; control++) {
        const bool holds = control == target || cuts_at(reader, record, control, target);
        limit[control] = holds ? values[2 + control].number : INFINITY;
    }
    limit[ARN_RESERVOIR_RATE] = values[13].number;
    state->setting.produces_alone = values[7].integer == 1;
    state->own_production_share = own_share_of(record, 7);
    if (target >= 0 && !isfinite(limit[target]))
        report_missing_target(reader, group, record, 1);
}

static void read_production(arn_reader *reader, const arn_record *record)
{
    for_each_group(reader, record, limit_production);
}

static const arn_item GCONINJE[] = {
    {"group", ARN_NAME, .required = true},
    ARN_INJECTED_PHASE_ITEM,
    {"control", ARN_CHOICE, .choices = "NONE|FLD RATE RESV REIN VREP"},
    ARN_LIMIT_ITEM("surface rate", ARN_DIM_NONE),
    ARN_LIMIT_ITEM("reservoir rate", ARN_DIM_RESERVOIR_RATE),
    ARN_LIMIT_ITEM("share to reinject", ARN_DIM_NONE),
    ARN_LIMIT_ITEM("share of voidage to replace", ARN_DIM_NONE),
    SHARE_ITEMS,
    {"group whose production is reinjected", .type = ARN_NAME},
    {"group whose voidage is replaced", .type = ARN_NAME},
    {"wet gas rate", .type = ARN_UNSUPPORTED},
    {0},
};

static int source_group(arn_reader *reader, int group, const arn_record *record, int item)
{
    const arn_value *value = &record->values[item];
    const int source = value->given ? find_group(reader->model, value->text) : group;
    if (source < 0)
        report_unknown_group(reader, record->place, value->text);
    return source < 0 ? group : source;
}

static void limit_injection(arn_reader *reader, int group, const arn_record *record)
{
    const arn_value *values = record->values;
    arn_group_state *state = &reader->schedule->groups[group];
    const int phase = arn_injected_phase(reader, record);
    state->setting.injection[phase] = (arn_injection_limits){
        .surface_rate =
            values[3].number * arn_deck_unit(reader, arn_surface_dimension(phase, true)),
        .reservoir_rate = values[4].number,
        .reinjected_share = values[5].number,
        .voidage_share = values[6].number,
        .reinjected_group = source_group(reader, group, record, 10),
        .voidage_group = source_group(reader, group, record, 11),
    };
    state->setting.injects_alone[phase] = values[7].integer == 1;
    state->own_injection_share[phase] = own_share_of(record, 7);
    if (values[2].integer > 0 && !values[2 + values[2].integer].given)
        report_missing_target(reader, group, record, 2);
}

static void read_injection(arn_reader *reader, const arn_record *record)
{
    for_each_group(reader, record, limit_injection);
}

/* All wells under a limit share it by their potentials, whatever groups lie between. */
static void refuse_own_share(arn_reader *reader, arn_place *share, double lowest_limit, int above)
{
    if (!share->file || !isfinite(lowest_limit))
        return;
    arn_deck_error(
        reader, *share,
        "items 9 and 10 (a group's guide rate) are not supported under the limit of group "
        "%s; expected their defaults",
        reader->model->group_names[above]);
    share->file = NULL;
}

static void check_shares(arn_reader *reader, arn_group_state *state, int above)
{
    const arn_group_setting *limits = &reader->schedule->groups[above].setting;
    for (int control = 0; control < ARN_BOTTOM_PRESSURE; control++)
        refuse_own_share(reader, &state->own_production_share, limits->production_limit[control],
                         above);
    for (int phase = 0; phase < ARN_PHASES; phase++) {
        const arn_injection_limits *own = &limits->injection[phase];
        refuse_own_share(reader, &state->own_injection_share[phase],
                         fmin(fmin(own->surface_rate, own->reservoir_rate),
                              fmin(own->reinjected_share, own->voidage_share)),
                         above);
    }
}

arn_group_setting *arn_freeze_groups(arn_reader *reader)
{
    arn_model *model = reader->model;
    arn_group_state *groups = reader->schedule->groups;
    arn_group_setting *settings = ARN_NEW(&model->arena, arn_group_setting, model->group_count);
    for (int group = 0; settings && group < model->group_count; group++) {
        settings[group] = groups[group].setting;
        for (int above = settings[group].parent; above >= 0; above = groups[above].setting.parent) {
            settings[group].efficiency *= groups[above].setting.efficiency;
            check_shares(reader, &groups[group], above);
        }
    }
    return settings;
}

const arn_keyword arn_group_keywords[] = {
    {"GRUPTREE", ARN_SCHEDULE, ARN_RECORD_LIST, GRUPTREE, .handle = set_parent},
    {"GEFAC", ARN_SCHEDULE, ARN_RECORD_LIST, GEFAC, .handle = read_efficiency},
    {"GCONPROD", ARN_SCHEDULE, ARN_RECORD_LIST, GCONPROD, .handle = read_production},
    {"GCONINJE", ARN_SCHEDULE, ARN_RECORD_LIST, GCONINJE, .handle = read_injection},
    {0},
};
