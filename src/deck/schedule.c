/* SCHEDULE: dates and report steps. */
#include "deck/schedule.h"

#include "deck/number.h"
#include "deck/records.h"

#include <math.h>
#include <string.h>

enum {
    MAX_REPORT_STEPS = 1000000
};

static const arn_date LAST_DATE = {.year = 9999, .month = 12, .day = 31};

arn_schedule *arn_create_schedule(arn_arena *arena)
{
    arn_schedule *schedule = ARN_NEW(arena, arn_schedule, 1);
    if (schedule)
        *schedule = (arn_schedule){
            .first_step = INFINITY,
            .max_step = INFINITY,
            .rs_rise_rate = INFINITY,
            .restart = {.frequency = 1},
            .history_control = -1,
            .wells_changed = true,
            .boundaries_changed = true,
        };
    return schedule;
}

const arn_item arn_date_items[] = {
    {"day", ARN_INTEGER, .required = true},
    {"month", ARN_WORD, .required = true},
    {"year", ARN_INTEGER, .required = true},
    {"time of day", .type = ARN_NAME},
    {0},
};

/* HH:MM, or HH:MM:SS with or without a fraction. */
static bool parse_time_of_day(const char *text, arn_date *date)
{
    double parts[3] = {0};
    int count = 0;
    for (bool more = true; more; count++) {
        const size_t length = strcspn(text, ":");
        if (count == 3 || !arn_parse_deck_number(text, (int)length, &parts[count]) ||
            fabs(parts[count]) > 60)
            return false;
        more = text[length] == ':';
        text += length + 1;
    }
    date->hour = (int)parts[0];
    date->minute = (int)parts[1];
    date->second = parts[2];
    return count > 1 && date->hour == parts[0] && date->minute == parts[1];
}

bool arn_date_from_record(arn_reader *reader, const arn_record *record, arn_date *date)
{
    const arn_value *values = record->values;
    arn_date given = {
        .day = values[0].integer,
        .month = arn_month_from_name(values[1].text),
        .year = values[2].integer,
    };
    if ((!values[3].given || parse_time_of_day(values[3].text, &given)) &&
        arn_date_is_valid(given)) {
        *date = given;
        return true;
    }
    arn_deck_error(
        reader, record->place,
        "%s has the impossible date %d %s %d%s%s; expected one like 31 JAN 2020 18:30:00",
        reader->keyword, given.day, values[1].text, given.year, values[3].given ? " " : "",
        values[3].text);
    return false;
}

static void add_report_step(arn_reader *reader, double end_time)
{
    arn_model *model = reader->model;
    arn_schedule *schedule = reader->schedule;
    const int index = model->report_step_count;
    if (!ARN_RESERVE(&model->arena, model->report_steps, index) ||
        !ARN_RESERVE(&reader->scratch, schedule->declared, index))
        return;

    arn_report_step *step = &model->report_steps[index];
    if (index > 0)
        *step = step[-1];
    if (schedule->groups_changed)
        step->groups = arn_freeze_groups(reader);
    if (step->groups && (schedule->wells_changed || schedule->groups_changed))
        step->wells = arn_freeze_wells(reader, step->groups);
    if (schedule->boundaries_changed)
        step->boundaries = arn_arena_copy(&model->arena, schedule->boundaries,
                                          (size_t)model->boundary_count, sizeof *step->boundaries);
    step->end_time = end_time;
    step->first_step = schedule->first_step;
    step->max_step = schedule->max_step;
    step->rs_rise_rate = schedule->rs_rise_rate;
    step->limits_all_rs = schedule->limits_all_rs;
    memcpy(step->reluctance, schedule->reluctance, sizeof step->reluctance);
    step->writes_restart = arn_restart_is_due(reader, end_time);

    schedule->declared[index] = (arn_declared){model->well_count, model->group_count};
    schedule->wells_changed = schedule->groups_changed = schedule->boundaries_changed = false;
    schedule->first_step = INFINITY;
    schedule->time = end_time;
    model->report_step_count++;
}

static bool has_room_for(arn_reader *reader, arn_place place, long long steps, double length)
{
    const arn_model *model = reader->model;
    const double time_left =
        arn_date_to_seconds(LAST_DATE) - arn_date_to_seconds(model->start) - reader->schedule->time;
    if (steps > MAX_REPORT_STEPS - model->report_step_count)
        arn_deck_error(reader, place, "%s makes too many report steps; expected at most %d in all",
                       reader->keyword, MAX_REPORT_STEPS);
    else if ((double)steps * length > time_left)
        arn_deck_error(reader, place, "%s goes past the year 9999; expected a shorter run",
                       reader->keyword);
    else
        return true;
    return false;
}

static void advance_to_date(arn_reader *reader, const arn_record *record)
{
    arn_date date;
    if (!arn_date_from_record(reader, record, &date))
        return;
    const double start = arn_date_to_seconds(reader->model->start);
    const double time = arn_date_to_seconds(date) - start;
    const double step = time - reader->schedule->time;
    if (fabs(step) < 1e-3) {
        arn_deck_warning(reader, record->place,
                         "this date has been reached already; it is left out");
    } else if (step < 0) {
        const arn_date now = arn_date_from_seconds(start + reader->schedule->time);
        arn_deck_error(reader, record->place,
                       "DATES goes backwards to %04d-%02d-%02d; expected a date after "
                       "%04d-%02d-%02d %02d:%02d",
                       date.year, date.month, date.day, now.year, now.month, now.day, now.hour,
                       now.minute);
    } else if (has_room_for(reader, record->place, 1, 0)) {
        add_report_step(reader, time);
    }
}

static bool read_time_steps(arn_reader *reader)
{
    const arn_schedule *schedule = reader->schedule;
    arn_token token;
    double days = 0;
    arn_outcome outcome;
    while ((outcome = arn_next_number(reader, &token, &days)) == ARN_GOT_DATA) {
        const arn_place place = arn_place_of(reader, &token);
        const double length = days * arn_deck_unit(reader, ARN_DIM_TIME);
        if (!arn_check_no_decimal_comma(reader, &token))
            return false;
        if (!(length >= 1e-3)) {
            arn_deck_error(reader, place,
                           "TSTEP has the step '%.*s'; expected a positive number of days, from a "
                           "millisecond on",
                           (int)(token.text - token.start) + arn_shown(&token), token.start);
            return false;
        }
        if (!has_room_for(reader, place, token.repeat, length))
            return false;
        for (long long n = 0; n < token.repeat && !arn_out_of_memory(reader); n++)
            add_report_step(reader, schedule->time + length);
    }
    return outcome == ARN_GOT_SLASH;
}

static const arn_item TUNING[] = {
    {"next time step", ARN_REAL, ARN_DIM_TIME, ARN_POSITIVE, .fallback = INFINITY},
    {"longest time step", ARN_REAL, ARN_DIM_TIME, ARN_POSITIVE, .fallback = INFINITY},
    {"step control", .type = ARN_REST_UNUSED},
    {0},
};

/* Its second and third records steer a solver. */
static bool read_tuning(arn_reader *reader)
{
    arn_record record;
    if (arn_read_record(reader, TUNING, &record) == ARN_GOT_DERAILED)
        return false;
    reader->schedule->first_step = record.values[0].number;
    reader->schedule->max_step = record.values[1].number;
    for (int i = 0; i < 2; i++)
        if (arn_read_record(reader, NULL, &record) == ARN_GOT_DERAILED)
            return false;
    return true;
}

static const arn_item DRSDT[] = {
    {"fastest rise of Rs", ARN_REAL, ARN_DIM_GAS_PER_OIL_RATE, ARN_NOT_NEGATIVE, .required = true},
    {"cells", ARN_CHOICE, .choices = "ALL FREE"},
    {0},
};

static void limit_dissolution(arn_reader *reader, const arn_record *record)
{
    reader->schedule->rs_rise_rate = record->values[0].number;
    reader->schedule->limits_all_rs = record->values[1].integer == 0;
    memset(reader->schedule->reluctance, 0, sizeof reader->schedule->reluctance);
}

static const arn_item VAPPARS[] = {
    {"exponent for vaporising oil", ARN_REAL, .range = ARN_NOT_NEGATIVE, .required = true},
    {"exponent for dissolving gas", ARN_REAL, .range = ARN_NOT_NEGATIVE, .required = true},
    {0},
};

/* Of this and DRSDT, the later takes the place of the other. */
static void set_reluctance(arn_reader *reader, const arn_record *record)
{
    reader->schedule->reluctance[ARN_GAS] = record->values[0].number;
    reader->schedule->reluctance[ARN_OIL] = record->values[1].number;
    reader->schedule->rs_rise_rate = INFINITY;
}

/* Early steps were made before all wells and groups were known. */
static void add_late_names(arn_reader *reader)
{
    arn_model *model = reader->model;
    arn_report_step narrow = {0};
    for (int index = 0; index < model->report_step_count && !arn_out_of_memory(reader); index++) {
        arn_report_step *step = &model->report_steps[index];
        const arn_declared declared = reader->schedule->declared[index];
        const bool is_new = index == 0 || step->wells != narrow.wells;
        narrow = *step;
        if (!is_new) {
            step->wells = step[-1].wells;
            step->groups = step[-1].groups;
        } else if (declared.wells < model->well_count || declared.groups < model->group_count) {
            arn_well_setting *wells = ARN_NEW(&model->arena, arn_well_setting, model->well_count);
            arn_group_setting *groups =
                ARN_NEW(&model->arena, arn_group_setting, model->group_count);
            for (int well = 0; wells && well < model->well_count; well++)
                wells[well] = well < declared.wells ? narrow.wells[well] : arn_undeclared_well();
            for (int group = 0; groups && group < model->group_count; group++)
                groups[group] =
                    group < declared.groups ? narrow.groups[group] : arn_unlimited_group(group);
            step->wells = wells;
            step->groups = groups;
        }
    }
}

void arn_finish_schedule(arn_reader *reader)
{
    arn_model *model = reader->model;
    if (model->report_step_count > 0) {
        model->report_steps[model->report_step_count - 1].writes_restart = true;
        add_late_names(reader);
    } else if (reader->error_count == 0 ||
               !(arn_keyword_was_seen(reader, "TSTEP") || arn_keyword_was_seen(reader, "DATES"))) {
        arn_report_missing(reader, "report steps", "TSTEP or DATES");
    }
}

const arn_keyword arn_schedule_keywords[] = {
    {"DATES", ARN_SCHEDULE, ARN_RECORD_LIST, arn_date_items, .handle = advance_to_date},
    {"TSTEP", ARN_SCHEDULE, ARN_OWN_SHAPE, .read = read_time_steps},
    {"TUNING", ARN_SCHEDULE, ARN_OWN_SHAPE, TUNING, .read = read_tuning},
    {"DRSDT", ARN_SCHEDULE, ARN_ONE_RECORD, DRSDT, .handle = limit_dissolution},
    {"VAPPARS", ARN_SOLUTION | ARN_SCHEDULE, ARN_ONE_RECORD, VAPPARS, .handle = set_reluctance},
    {0},
};
