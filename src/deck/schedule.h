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
    bool has_control, follows_history;
    arn_place opened_at;
    bool opened_before_compdat;

    arn_connection_state *connections; /* shut ones too */
    int connection_count;
    arn_connection_order order;
    bool connections_changed, needs_ordering;
    double pending_multiplier; /* WPIMULT on the whole well, applied when the step begins */
};

/* Which report steps write a restart: items BASIC and FREQ of RPTRST. */
typedef struct arn_restart_rule {
    int basic, frequency;
    int first_step;   /* from which the frequency counts */
    double last_time; /* of the last restart */
} arn_restart_rule;

typedef struct arn_schedule {
    double time;
    double first_step, max_step;
    arn_restart_rule restart;
    int history_control; /* from WHISTCTL: an arn_control, or -1 */

    arn_well_state *wells; /* as the model's */
    arn_boundary_setting *boundaries;
    bool wells_changed, boundaries_changed;
    int *wells_declared; /* by report step */
} arn_schedule;

/* schedule.c */

arn_schedule *arn_create_schedule(arn_arena *arena);

/* Day, month, year and time of day, as in START and DATES. */
extern const arn_item arn_date_items[];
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
arn_well_setting *arn_freeze_wells(arn_reader *reader);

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
