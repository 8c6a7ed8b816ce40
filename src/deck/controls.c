/* What drives each well: its status, its control and its limits. */
#include "deck/schedule.h"

#include <math.h>
#include <string.h>

/* The pressure limits of wells that are given none. */
#define ONE_ATMOSPHERE (1.01325 * ARN_BAR)
#define HIGHEST_PRESSURE (6895 * ARN_BAR)

/* The choices of a producer's control, in the order of arn_control. */
#define CONTROLS "ORAT WRAT GRAT LRAT RESV BHP"

#define WELL_ITEM                          \
    {                                      \
        "well", ARN_NAME, .required = true \
    }
#define STATUS_ITEM                                       \
    {                                                     \
        "status", ARN_CHOICE, .choices = "OPEN STOP SHUT" \
    }
#define OBSERVED_ITEM(name, dimension)                       \
    {                                                        \
        name, ARN_REAL, dimension, .range = ARN_NOT_NEGATIVE \
    }

#define LIFT_TABLE_ITEM                                      \
    {                                                        \
        "lift table", ARN_INTEGER, .range = ARN_NOT_NEGATIVE \
    }

static void set_status(arn_reader *reader, arn_well_state *well, const arn_record *record, int item)
{
    static const arn_well_status STATUSES[] = {ARN_WELL_OPEN, ARN_WELL_STOPPED, ARN_WELL_SHUT};
    const arn_well_status status = STATUSES[record->values[item].integer];
    if (status == ARN_WELL_OPEN && !well->has_control) {
        if (reader->error_count == 0)
            arn_deck_warning(reader, record->place,
                             "well %s has no control yet, so it is not opened",
                             arn_well_name(reader, well));
        return;
    }
    well->setting.status = status;
    well->setting.openings += status == ARN_WELL_OPEN;
    well->opened_at = record->place;
    well->opened_before_compdat = status == ARN_WELL_OPEN && well->connection_count == 0;
}

/* Forgets the well's limits and observations, as each WCON keyword starts afresh. */
static void start_control(arn_well_state *well, bool injector, arn_control control)
{
    arn_well_setting *setting = &well->setting;
    for (int limit = 0; limit < ARN_CONTROLS; limit++)
        setting->limit[limit] = INFINITY;
    for (int phase = 0; phase < ARN_PHASES; phase++)
        setting->observed_rate[phase] = 0;
    setting->observed_pressure = setting->observed_head_pressure = 0;
    setting->matches_voidage = false;
    well->lift_number = setting->injector == injector ? well->lift_number : 0;
    setting->injector = injector;
    setting->control = control;
    well->has_control = true;
    setting->follows_history = false;
}

static void check_target(arn_reader *reader, arn_well_state *well, const arn_record *record,
                         const arn_value *control)
{
    arn_well_setting *setting = &well->setting;
    if (isfinite(setting->limit[setting->control]))
        return;
    if (setting->status == ARN_WELL_OPEN)
        arn_deck_error(reader, record->place,
                       "%s puts well %s on %s control without that limit; expected a value for it",
                       reader->keyword, arn_well_name(reader, well), control->text);
    setting->control = ARN_BOTTOM_PRESSURE;
}

/* Takes the pressure, of which 0 is no limit, and the table. */
static void limit_head_pressure(arn_well_state *well, const arn_value *values)
{
    well->setting.limit[ARN_HEAD_PRESSURE] = values[0].number > 0 ? values[0].number : INFINITY;
    well->lift_number = values[1].integer;
}

static const arn_item WCONPROD[] = {
    WELL_ITEM,
    STATUS_ITEM,
    {"control", ARN_CHOICE,
     .choices = CONTROLS "|GRUP THP"}, /* a group's limits hold in any case */
    ARN_LIMIT_ITEM("oil rate", ARN_DIM_LIQUID_RATE),
    ARN_LIMIT_ITEM("water rate", ARN_DIM_LIQUID_RATE),
    ARN_LIMIT_ITEM("gas rate", ARN_DIM_GAS_RATE),
    ARN_LIMIT_ITEM("liquid rate", ARN_DIM_LIQUID_RATE),
    ARN_LIMIT_ITEM("reservoir rate", ARN_DIM_RESERVOIR_RATE),
    {"BHP", ARN_REAL, ARN_DIM_PRESSURE, ARN_NOT_NEGATIVE, .fallback = ONE_ATMOSPHERE},
    OBSERVED_ITEM("THP", ARN_DIM_PRESSURE),
    LIFT_TABLE_ITEM,
    OBSERVED_ITEM("artificial lift", ARN_DIM_NONE),
    {0},
};

static void control_producer(arn_reader *reader, arn_well_state *well, const arn_record *record)
{
    const arn_value *values = record->values;
    start_control(well, false, values[2].given ? values[2].integer : ARN_BOTTOM_PRESSURE);
    for (int control = 0; control < ARN_HEAD_PRESSURE; control++)
        well->setting.limit[control] = values[3 + control].number;
    limit_head_pressure(well, &values[9]);
    well->setting.artificial_lift = values[11].number;
    set_status(reader, well, record, 1);
    check_target(reader, well, record, &values[2]);
}

int arn_injected_phase(arn_reader *reader, const arn_record *record)
{
    const arn_value *phase = &record->values[1];
    if (!ARN_HAS_PHASE(reader->model->phases, phase->integer))
        arn_deck_error(reader, record->place,
                       "%s item 2 (injected phase) is %s; expected a phase that RUNSPEC names",
                       reader->keyword, phase->text);
    return phase->integer;
}

static double surface_rate(const arn_reader *reader, int phase, const arn_value *value)
{
    return value->number * arn_deck_unit(reader, arn_surface_dimension(phase, true));
}

static const arn_item WCONINJE[] = {
    WELL_ITEM,
    ARN_INJECTED_PHASE_ITEM,
    STATUS_ITEM,
    {"control", ARN_CHOICE, .choices = "BHP|GRUP RATE RESV THP"},
    ARN_LIMIT_ITEM("surface rate", ARN_DIM_NONE),
    ARN_LIMIT_ITEM("reservoir rate", ARN_DIM_RESERVOIR_RATE),
    {"BHP", ARN_REAL, ARN_DIM_PRESSURE, ARN_POSITIVE, .fallback = HIGHEST_PRESSURE},
    OBSERVED_ITEM("THP", ARN_DIM_PRESSURE),
    LIFT_TABLE_ITEM,
    {"dissolved gas", .type = ARN_UNSUPPORTED},
    {"steam ratio", .type = ARN_UNSUPPORTED},
    {"oil share", .type = ARN_UNSUPPORTED},
    {"water share", .type = ARN_UNSUPPORTED},
    {"gas share", .type = ARN_UNSUPPORTED},
    {0},
};

static void control_injector(arn_reader *reader, arn_well_state *well, const arn_record *record)
{
    const arn_value *values = record->values;
    const int phase = well->setting.injected_phase = arn_injected_phase(reader, record);
    const arn_control choices[] = {ARN_BOTTOM_PRESSURE, (arn_control)phase, ARN_RESERVOIR_RATE,
                                   ARN_HEAD_PRESSURE};
    start_control(well, true, choices[values[3].integer]);
    double *limit = well->setting.limit;
    limit[phase] = surface_rate(reader, phase, &values[4]);
    limit[ARN_RESERVOIR_RATE] = values[5].number;
    limit[ARN_BOTTOM_PRESSURE] = values[6].number;
    limit_head_pressure(well, &values[7]);
    set_status(reader, well, record, 2);
    check_target(reader, well, record, &values[3]);
}

/* Only the named observation is a target. A pressure limit from WELTARG outlives later history
 * records, as long as the well stays on a rate. */
static void follow_history(arn_well_state *well, bool injector, arn_control control,
                           const double rate[ARN_PHASES], double pressure)
{
    arn_well_setting *setting = &well->setting;
    double pressure_limit = injector ? HIGHEST_PRESSURE : ONE_ATMOSPHERE;
    if (control == ARN_BOTTOM_PRESSURE && pressure > 0)
        pressure_limit = pressure;
    else if (setting->follows_history && setting->injector == injector &&
             setting->control != ARN_BOTTOM_PRESSURE)
        pressure_limit = setting->limit[ARN_BOTTOM_PRESSURE];

    const double targets[ARN_CONTROLS] = {
        [ARN_OIL_RATE] = rate[ARN_OIL],  [ARN_WATER_RATE] = rate[ARN_WATER],
        [ARN_GAS_RATE] = rate[ARN_GAS],  [ARN_LIQUID_RATE] = rate[ARN_OIL] + rate[ARN_WATER],
        [ARN_RESERVOIR_RATE] = INFINITY,
    };
    start_control(well, injector, control);
    setting->limit[control] = targets[control];
    setting->limit[ARN_BOTTOM_PRESSURE] = pressure_limit;
    setting->matches_voidage = control == ARN_RESERVOIR_RATE;
    for (int phase = 0; phase < ARN_PHASES; phase++)
        setting->observed_rate[phase] = rate[phase];
    setting->observed_pressure = pressure;
    setting->follows_history = true;
}

/* A history keeps its lift table until it names another. */
static void observe_tubing(arn_well_state *well, const arn_value *pressure, const arn_value *table)
{
    well->setting.observed_head_pressure = pressure->number;
    if (table->given)
        well->lift_number = table->integer;
}

static void check_observed_pressure(arn_reader *reader, const arn_well_state *well,
                                    const arn_record *record)
{
    const arn_well_setting *setting = &well->setting;
    if (setting->status == ARN_WELL_OPEN && setting->control == ARN_BOTTOM_PRESSURE &&
        setting->observed_pressure == 0)
        arn_deck_error(reader, record->place,
                       "%s puts well %s on BHP control without a BHP; expected a value for it",
                       reader->keyword, arn_well_name(reader, well));
}

static const arn_item WCONHIST[] = {
    WELL_ITEM,
    STATUS_ITEM,
    {"control", ARN_CHOICE, .choices = CONTROLS},
    OBSERVED_ITEM("oil rate", ARN_DIM_LIQUID_RATE),
    OBSERVED_ITEM("water rate", ARN_DIM_LIQUID_RATE),
    OBSERVED_ITEM("gas rate", ARN_DIM_GAS_RATE),
    LIFT_TABLE_ITEM,
    OBSERVED_ITEM("artificial lift", ARN_DIM_NONE),
    OBSERVED_ITEM("THP", ARN_DIM_PRESSURE),
    OBSERVED_ITEM("BHP", ARN_DIM_PRESSURE),
    OBSERVED_ITEM("wet gas rate", ARN_DIM_NONE),
    OBSERVED_ITEM("gas liquids rate", ARN_DIM_NONE),
    {0},
};

static void observe_producer(arn_reader *reader, arn_well_state *well, const arn_record *record)
{
    const arn_value *values = record->values;
    const int forced = reader->schedule->history_control;
    const double rate[ARN_PHASES] = {values[3].number, values[4].number, values[5].number};
    follow_history(well, false, forced >= 0 ? forced : values[2].integer, rate, values[9].number);
    observe_tubing(well, &values[8], &values[6]);
    if (values[7].given)
        well->setting.artificial_lift = values[7].number;
    set_status(reader, well, record, 1);
    if (forced < 0 && !values[2].given && well->setting.status == ARN_WELL_OPEN)
        arn_deck_error(reader, record->place,
                       "WCONHIST item 3 (control) is missing; expected one for an open well");
    check_observed_pressure(reader, well, record);
}

static const arn_item WCONINJH[] = {
    WELL_ITEM,
    ARN_INJECTED_PHASE_ITEM,
    STATUS_ITEM,
    OBSERVED_ITEM("rate", ARN_DIM_NONE),
    OBSERVED_ITEM("BHP", ARN_DIM_PRESSURE),
    OBSERVED_ITEM("THP", ARN_DIM_PRESSURE),
    LIFT_TABLE_ITEM,
    {"dissolved gas", .type = ARN_UNSUPPORTED},
    {"oil share", .type = ARN_UNSUPPORTED},
    {"water share", .type = ARN_UNSUPPORTED},
    {"gas share", .type = ARN_UNSUPPORTED},
    {"control", ARN_CHOICE, .choices = "RATE BHP"},
    {0},
};

static void observe_injector(arn_reader *reader, arn_well_state *well, const arn_record *record)
{
    const arn_value *values = record->values;
    const int phase = well->setting.injected_phase = arn_injected_phase(reader, record);
    const arn_control control = values[11].integer == 0 ? (arn_control)phase : ARN_BOTTOM_PRESSURE;
    double rate[ARN_PHASES] = {0};
    rate[phase] = surface_rate(reader, phase, &values[3]);
    follow_history(well, true, control, rate, values[4].number);
    observe_tubing(well, &values[5], &values[6]);
    set_status(reader, well, record, 2);
    check_observed_pressure(reader, well, record);
}

static const arn_item WHISTCTL[] = {
    {"control", ARN_CHOICE, .choices = "NONE " CONTROLS},
    {"stop at the BHP limit", ARN_CHOICE, .choices = "NO"},
    {0},
};

static void force_history_control(arn_reader *reader, const arn_record *record)
{
    reader->schedule->history_control = record->values[0].integer - 1;
}

static const arn_item WELOPEN[] = {WELL_ITEM, STATUS_ITEM, ARN_SELECTION_ITEMS, {0}};

static void switch_well(arn_reader *reader, arn_well_state *well, const arn_record *record)
{
    if (!arn_switch_connections(reader, well, record, record->values[1].integer == 0))
        set_status(reader, well, record, 1);
}

static const arn_item WELTARG[] = {
    WELL_ITEM,
    {"control", ARN_CHOICE, .required = true, .choices = CONTROLS " THP"},
    {"value", ARN_REAL, .range = ARN_NOT_NEGATIVE, .required = true},
    {0},
};

/* A pattern passes over the injectors of other phases. */
static void change_limit(arn_reader *reader, arn_well_state *well, const arn_record *record)
{
    arn_well_setting *setting = &well->setting;
    const arn_control control = (arn_control)record->values[1].integer;
    if (setting->injector && control < ARN_RESERVOIR_RATE &&
        (int)control != setting->injected_phase) {
        if (!strpbrk(record->values[0].text, "*?"))
            arn_deck_error(reader, record->place,
                           "WELTARG sets %s of the injector %s; expected the rate of its own "
                           "phase, RESV or BHP",
                           record->values[1].text, arn_well_name(reader, well));
        return;
    }
    if (!well->has_control && reader->error_count == 0)
        arn_deck_warning(reader, record->place,
                         "WELTARG has no effect on well %s, which has no control yet",
                         arn_well_name(reader, well));

    if (control == ARN_RESERVOIR_RATE)
        setting->matches_voidage = false;
    setting->limit[control] =
        record->values[2].number * arn_deck_unit(reader, arn_control_dimension(control));
    if (control == ARN_HEAD_PRESSURE && setting->limit[control] == 0)
        setting->limit[control] = INFINITY;
    if (setting->follows_history && control < ARN_LIQUID_RATE)
        setting->observed_rate[control] = setting->limit[control];
}

static const arn_item WGRUPCON[] = {
    WELL_ITEM,
    {"follows its groups", ARN_CHOICE, .choices = "YES|Y NO|N"},
    {"guide rate", .type = ARN_REAL},
    {"kind of guide rate", .type = ARN_UNUSED},
    {"factor on the guide rate", .type = ARN_REAL, .fallback = 1},
    {0},
};

static void set_group_control(arn_reader *reader, arn_well_state *well, const arn_record *record)
{
    well->setting.heeds_groups = record->values[1].integer == 0;
    if (record->values[2].number > 0 || record->values[4].number != 1)
        arn_deck_error(reader, record->place,
                       "WGRUPCON items 3 and 5 (a guide rate) are not supported; expected their "
                       "defaults, with which wells share a limit by their potentials");
}

static const arn_item WEFAC[] = {WELL_ITEM, ARN_EFFICIENCY_ITEMS, {0}};

/* A well that never flows still has rates to report, and they are divided by this. */
double arn_efficiency_of(const arn_record *record)
{
    return fmax(record->values[1].number, 1e-9);
}

static void set_efficiency(arn_reader *reader, arn_well_state *well, const arn_record *record)
{
    (void)reader;
    well->setting.efficiency = arn_efficiency_of(record);
}

const arn_keyword arn_control_keywords[] = {
    {"WCONPROD", ARN_SCHEDULE, ARN_RECORD_LIST, WCONPROD, .handle_well = control_producer},
    {"WCONINJE", ARN_SCHEDULE, ARN_RECORD_LIST, WCONINJE, .handle_well = control_injector},
    {"WCONHIST", ARN_SCHEDULE, ARN_RECORD_LIST, WCONHIST, .handle_well = observe_producer},
    {"WCONINJH", ARN_SCHEDULE, ARN_RECORD_LIST, WCONINJH, .handle_well = observe_injector},
    {"WELOPEN", ARN_SCHEDULE, ARN_RECORD_LIST, WELOPEN, .handle_well = switch_well},
    {"WELTARG", ARN_SCHEDULE, ARN_RECORD_LIST, WELTARG, .handle_well = change_limit},
    {"WGRUPCON", ARN_SCHEDULE, ARN_RECORD_LIST, WGRUPCON, .handle_well = set_group_control},
    {"WEFAC", ARN_SCHEDULE, ARN_RECORD_LIST, WEFAC, .handle_well = set_efficiency},
    {"WHISTCTL", ARN_SCHEDULE, ARN_ONE_RECORD, WHISTCTL, .handle = force_history_control},
    {0},
};
