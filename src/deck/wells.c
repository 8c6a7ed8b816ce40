/* WELSPECS, well names, and the wells' settings for a report step. */
#include "deck/schedule.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

arn_well_setting arn_undeclared_well(void)
{
    arn_well_setting setting = {.status = ARN_WELL_SHUT,
                                .efficiency = 1,
                                .lift_table = -1,
                                .allows_crossflow = true,
                                .heeds_groups = true,
                                .control = ARN_BOTTOM_PRESSURE};
    for (int control = 0; control < ARN_CONTROLS; control++)
        setting.limit[control] = control == ARN_BOTTOM_PRESSURE ? 0 : INFINITY;
    return setting;
}

const char *arn_well_name(const arn_reader *reader, const arn_well_state *well)
{
    return reader->model->wells[well - reader->schedule->wells].name;
}

static int find_well(const arn_model *model, const char *name)
{
    for (int well = 0; well < model->well_count; well++)
        if (strcmp(model->wells[well].name, name) == 0)
            return well;
    return -1;
}

void arn_for_each_well(arn_reader *reader, const arn_record *record, arn_well_action *action)
{
    const arn_model *model = reader->model;
    const char *name = record->values[0].text;
    const bool is_pattern = strpbrk(name, "*?") != NULL;
    const int errors_before = reader->error_count;
    bool found = false;
    for (int well = 0; well < model->well_count && reader->error_count == errors_before; well++) {
        const char *candidate = model->wells[well].name;
        if (is_pattern ? fnmatch(name, candidate, 0) == 0 : strcmp(name, candidate) == 0) {
            action(reader, &reader->schedule->wells[well], record);
            found = true;
        }
    }
    reader->schedule->wells_changed = true;
    if (!found && !(reader->damaged_sections & ARN_SCHEDULE))
        arn_deck_error(reader, record->place,
                       "%s names the unknown well %s; expected one that WELSPECS has declared",
                       reader->keyword, name);
}

/* Returns the new well's number, or -1 if out of memory. */
static int add_well(arn_reader *reader, const arn_value *values)
{
    arn_model *model = reader->model;
    arn_schedule *schedule = reader->schedule;
    const arn_well well = {
        .name = arn_arena_print(&model->arena, "%s", values[0].text),
        .head = {values[2].integer - 1, values[3].integer - 1},
    };
    if (!well.name || !ARN_RESERVE(&model->arena, model->wells, model->well_count) ||
        !ARN_RESERVE(&reader->scratch, schedule->wells, model->well_count))
        return -1;
    model->wells[model->well_count] = well;
    schedule->wells[model->well_count] =
        (arn_well_state){.setting = arn_undeclared_well(), .pending_multiplier = 1};
    return model->well_count++;
}

static const arn_item WELSPECS[] = {
    {"well", ARN_NAME, .required = true},
    {"group", .type = ARN_NAME},
    {"I", ARN_INTEGER, .range = ARN_POSITIVE, .required = true},
    {"J", ARN_INTEGER, .range = ARN_POSITIVE, .required = true},
    {"reference depth", ARN_REAL, ARN_DIM_LENGTH, .fallback = NAN},
    {"preferred phase", ARN_CHOICE, .choices = "OIL WATER|WAT LIQ GAS"},
    {"drainage radius", .type = ARN_REAL},
    {"inflow equation", ARN_CHOICE, .choices = "STD|NO"},
    {"automatic shut-in", ARN_CHOICE, .choices = "SHUT STOP"},
    {"cross-flow", ARN_CHOICE, .choices = "YES NO"},
    {"PVT table", ARN_INTEGER, .range = ARN_NOT_NEGATIVE},
    {"density calculation", ARN_CHOICE, .choices = "SEG"},
    {"region for reservoir rates", .type = ARN_UNSUPPORTED},
    {"reserved", .type = ARN_UNUSED},
    {"reserved", .type = ARN_UNUSED},
    {"well model", ARN_CHOICE, .choices = "STD"},
    {"polymer table", .type = ARN_UNSUPPORTED},
    {0},
};

static void specify_well(arn_reader *reader, const arn_record *record)
{
    const arn_grid *grid = &reader->model->grid;
    const arn_value *values = record->values;
    if (strpbrk(values[0].text, "*?")) {
        arn_deck_error(reader, record->place, "WELSPECS has the pattern %s; expected a well's name",
                       values[0].text);
        return;
    }
    if (grid->cell_count > 0 &&
        (values[2].integer > grid->shape[0] || values[3].integer > grid->shape[1]))
        arn_deck_error(reader, record->place,
                       "WELSPECS puts well %s at (%d,%d), outside the grid; expected I up to %d "
                       "and J up to %d",
                       values[0].text, values[2].integer, values[3].integer, grid->shape[0],
                       grid->shape[1]);

    const int table = values[10].integer;
    if (table > 1 || (table == 1 && reader->model->pvt_region_count > 1))
        arn_deck_error(reader, record->place,
                       "WELSPECS item 11 (PVT table) is %d, which is not supported; expected 1* or "
                       "0, or 1 if it is the only table",
                       table);
    if (values[4].number < 0)
        arn_deck_warning(
            reader, record->place,
            "the negative reference depth of well %s is taken as it is; write 1* for the default",
            values[0].text);

    int index = find_well(reader->model, values[0].text);
    if (index < 0)
        index = add_well(reader, values);
    if (index < 0)
        return;
    arn_well_state *well = &reader->schedule->wells[index];
    well->head[0] = values[2].integer - 1;
    well->head[1] = values[3].integer - 1;
    well->setting.declared = true;
    well->setting.group = values[1].given ? arn_declare_group(reader, values[1].text) : 0;
    well->setting.reference_depth = values[4].number;
    well->setting.allows_crossflow = values[9].integer == 0;
    well->setting.stops_when_closed = values[8].integer == 1;
    well->needs_ordering = true;
    reader->schedule->wells_changed = true;
}

/* A well that cannot flow is shut, and stays so until the deck opens it again. */
static void shut_if_unusable(arn_reader *reader, arn_well_state *well)
{
    if (well->opened_before_compdat && well->setting.connection_count > 0)
        arn_deck_warning(reader, well->opened_at,
                         "well %s is opened before COMPDAT connects it; it flows here, but OPM "
                         "Flow would leave it shut",
                         arn_well_name(reader, well));
    well->opened_before_compdat = false;
    if (well->setting.status == ARN_WELL_SHUT || well->setting.connection_count > 0)
        return;
    well->setting.status = ARN_WELL_SHUT;
    if (reader->error_count == 0)
        arn_deck_warning(reader, well->opened_at,
                         "well %s has no open connection on day %g, so it is shut",
                         arn_well_name(reader, well), reader->schedule->time / ARN_DAY);
}

static void warn_of_other_phase(arn_reader *reader, const arn_well_state *well,
                                const arn_group_setting *groups)
{
    const arn_well_setting *setting = &well->setting;
    if (!setting->injector || setting->status != ARN_WELL_OPEN ||
        reader->schedule->warned_of_make_up)
        return;
    for (int group = setting->group; group >= 0; group = groups[group].parent)
        for (int phase = 0; phase < ARN_PHASES; phase++)
            if (phase != setting->injected_phase &&
                isfinite(groups[group].injection[phase].reservoir_rate)) {
                arn_deck_warning(reader, well->opened_at,
                                 "well %s injects another phase than the one whose reservoir rate "
                                 "GCONINJE limits for group %s; as in OPM Flow, it does not count",
                                 arn_well_name(reader, well), reader->model->group_names[group]);
                reader->schedule->warned_of_make_up = true;
                return;
            }
}

arn_well_setting *arn_freeze_wells(arn_reader *reader, const arn_group_setting *groups)
{
    arn_model *model = reader->model;
    arn_well_setting *settings = ARN_NEW(&model->arena, arn_well_setting, model->well_count);
    for (int index = 0; settings && index < model->well_count; index++) {
        arn_well_state *well = &reader->schedule->wells[index];
        arn_freeze_connections(reader, well);
        shut_if_unusable(reader, well);
        warn_of_other_phase(reader, well, groups);
        well->setting.lift_table = arn_find_lift_table(reader, well);
        model->closes_wells |= isfinite(well->setting.limit[ARN_HEAD_PRESSURE]) != 0;
        settings[index] = well->setting;
        settings[index].efficiency *= groups[well->setting.group].efficiency;
        if (isnan(settings[index].reference_depth))
            settings[index].reference_depth = 0; /* it has no connections yet */
    }
    return settings;
}

const arn_keyword arn_well_keywords[] = {
    {"WELSPECS", ARN_SCHEDULE, ARN_RECORD_LIST, WELSPECS, .handle = specify_well},
    {0},
};
