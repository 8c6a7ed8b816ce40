/* SCHEDULE while it is being read: how things stand now. Each report step takes a copy. */
#ifndef ARN_DECK_SCHEDULE_H
#define ARN_DECK_SCHEDULE_H

#include "deck/reader.h"

typedef struct arn_connection_state {
    arn_connection connection;
    int number; /* from 1, in the order of input */
    bool open;
} arn_connection_state;

/* In the order of COMPORD's choices. */
typedef enum arn_connection_order {
    ARN_ORDER_TRACK,
    ARN_ORDER_DEPTH,
    ARN_ORDER_INPUT
} arn_connection_order;

struct arn_well_state {
    arn_well_setting setting; /* reference_depth is NAN until it is known */
    int head[2];
    bool has_control;
    int lift_number; /* the deck's, or 0 */
    arn_place opened_at;
    bool opened_before_compdat;

    arn_connection_state *connections; /* shut ones too */
    int connection_count;
    arn_connection_order order;
    bool connections_changed, needs_ordering;
    double pending_multiplier; /* WPIMULT on the whole well, applied when the step begins */
};

typedef struct arn_group_state {
    arn_group_setting setting; /* with its own efficiency alone */

    /* Where the deck gave it a guide rate. */
    arn_place own_production_share, own_injection_share[ARN_PHASES];
} arn_group_state;

/* How many wells and groups a report step knew of. */
typedef struct arn_declared {
    int wells, groups;
} arn_declared;

/* Which report steps write a restart: items BASIC and FREQ of RPTRST. */
typedef struct arn_restart_rule {
    int basic, frequency;
    int first_step;   /* from which the frequency counts */
    double last_time; /* of the last restart */
} arn_restart_rule;

typedef struct arn_schedule {
    double time;
    double first_step, max_step;
    double rs_rise_rate;
    bool limits_all_rs;
    double reluctance[ARN_PHASES];
    arn_restart_rule restart;
    int history_control; /* from WHISTCTL: an arn_control, or -1 */

    arn_well_state *wells; /* as the model's */
    arn_group_state *groups;
    arn_boundary_setting *boundaries;
    bool wells_changed, groups_changed, boundaries_changed;
    bool warned_of_make_up;
    arn_declared *declared; /* by report step */
} arn_schedule;

/* schedule.c */

/* How things stand before any keyword. NULL if out of memory. */
arn_schedule *arn_create_schedule(arn_arena *arena);

/* Day, month, year and time of day, as in START and DATES. */
extern const arn_item arn_date_items[];

/* Takes those items. Reports a date that is impossible, and then leaves `date` as it is. */
bool arn_date_from_record(arn_reader *reader, const arn_record *record, arn_date *date);

/* restart.c */

/* Whether the report step that is about to be added writes a restart. */
bool arn_restart_is_due(arn_reader *reader, double end_time);

/* wells.c */

/* Acts on each well that the record's first item names, and reports a name that is unknown. */
void arn_for_each_well(arn_reader *reader, const arn_record *record, arn_well_action *action);

const char *arn_well_name(const arn_reader *reader, const arn_well_state *well);

/* A well before WELSPECS names it. */
arn_well_setting arn_undeclared_well(void);

/* The settings of the wells declared so far, in the model's arena. NULL if out of memory. */
arn_well_setting *arn_freeze_wells(arn_reader *reader, const arn_group_setting *groups);

/* lift.c */

/* The latest table with the well's number, or -1. Reports an open well that lacks it. */
int arn_find_lift_table(arn_reader *reader, arn_well_state *well);

/* groups.c */

/* Returns the group of that name. A new one lies directly under the field. */
int arn_declare_group(arn_reader *reader, const char *name);

/* The field goes by its name in any case, and by no pattern. */
bool arn_names_group(const arn_model *model, const char *pattern, int group);

/* A group before any keyword limits it, directly under the field. */
arn_group_setting arn_unlimited_group(int group);

/* As arn_freeze_wells(). */
arn_group_setting *arn_freeze_groups(arn_reader *reader);

/* controls.c */

#define ARN_LIMIT_ITEM(name, dimension)                                   \
    {                                                                     \
        name, ARN_REAL, dimension, ARN_NOT_NEGATIVE, .fallback = INFINITY \
    }

/* Item 2, whose choices are in the order of the phases. One that is not present is reported. */
#define ARN_INJECTED_PHASE_ITEM                                                        \
    {                                                                                  \
        "injected phase", ARN_CHOICE, .required = true, .choices = "OIL WATER|WAT GAS" \
    }
int arn_injected_phase(arn_reader *reader, const arn_record *record);

/* Items 2 and 3 of WEFAC and GEFAC. */
#define ARN_EFFICIENCY_ITEMS                                               \
    {"efficiency factor", ARN_REAL, .range = ARN_FRACTION, .fallback = 1}, \
    {                                                                      \
        "use in networks", .type = ARN_UNUSED                              \
    }
double arn_efficiency_of(const arn_record *record);

/* connections.c */

/* Orders a well's connections, and takes a defaulted reference depth from the first of them. */
void arn_order_connections(const arn_grid *grid, arn_well_state *well);

/* Copies the open connections into the well's setting. */
void arn_freeze_connections(arn_reader *reader, arn_well_state *well);

/* Opens or shuts the connections that five items select: I, J, K and a range of numbers. Returns
 * false, and does nothing, if all five are defaulted. */
bool arn_switch_connections(arn_reader *reader, arn_well_state *well, const arn_record *record,
                            bool open);

/* Items 3 to 7 of WELOPEN and WPIMULT. */
#define ARN_SELECTION_ITEMS                                                                    \
    {"I", ARN_INTEGER, .fallback = -1}, {"J", ARN_INTEGER, .fallback = -1},                    \
        {"K", ARN_INTEGER, .fallback = -1}, {"first connection", ARN_INTEGER, .fallback = -1}, \
    {                                                                                          \
        "last connection", ARN_INTEGER, .fallback = -1                                         \
    }

#endif
