/* The keyword tables. A keyword is a row that says where it may stand, how its data are laid out
 * and what each item may be, with a handler that gets checked values in SI units. Each subject's
 * rows are in the file of its handlers. */
#ifndef ARN_DECK_KEYWORDS_H
#define ARN_DECK_KEYWORDS_H

#include "deck/lexer.h"
#include "deck/units.h"

typedef struct arn_reader arn_reader;
typedef struct arn_well_state arn_well_state;

typedef struct arn_place {
    const char *file;
    int line; /* 0 for the file as a whole */
} arn_place;

/* Bits, in the order in which sections come. */
enum {
    ARN_PREAMBLE = 1 << 0,
    ARN_RUNSPEC = 1 << 1,
    ARN_GRID = 1 << 2,
    ARN_EDIT = 1 << 3,
    ARN_PROPS = 1 << 4,
    ARN_REGIONS = 1 << 5,
    ARN_SOLUTION = 1 << 6,
    ARN_SUMMARY = 1 << 7,
    ARN_SCHEDULE = 1 << 8,
    ARN_ANYWHERE = (1 << 9) - 1,
    ARN_ARRAY_SECTIONS = ARN_GRID | ARN_EDIT | ARN_PROPS | ARN_REGIONS | ARN_SOLUTION
};

typedef enum arn_range {
    ARN_ANY_NUMBER,
    ARN_NOT_NEGATIVE,
    ARN_POSITIVE,
    ARN_FRACTION,
    ARN_ZERO_OR_ONE,
    ARN_WHOLE_NUMBER,
    ARN_COUNTING_NUMBER
} arn_range;

typedef enum arn_item_type {
    ARN_INTEGER,
    ARN_REAL,
    ARN_NAME,
    ARN_WORD,        /* a name in which case does not matter, such as that of an array */
    ARN_CHOICE,      /* one of `choices`; the first is the default */
    ARN_UNUSED,      /* anything: it cannot change the answer */
    ARN_REST_UNUSED, /* the same, for all items from here on */
    ARN_UNSUPPORTED  /* it would change the answer, so it must be defaulted or zero */
} arn_item_type;

/* A list of items ends with one that has no name. */
typedef struct arn_item {
    const char *name;
    arn_item_type type;
    arn_dimension dimension;
    arn_range range;
    bool required;
    double fallback;     /* the default, in SI units */
    const char *choices; /* parted by blanks, and other spellings of one by bars: "WATER|WAT OIL" */
} arn_item;

typedef struct arn_value {
    double number;
    int integer; /* also the index of a choice */
    bool given;
    char text[ARN_NAME_SIZE];
} arn_value;

enum {
    ARN_MAX_ITEMS = 24
};

typedef struct arn_record {
    arn_place place;
    int index; /* within its keyword */
    arn_value values[ARN_MAX_ITEMS];
} arn_record;

typedef enum arn_data_shape {
    ARN_NO_DATA,
    ARN_ONE_RECORD,
    ARN_RECORD_LIST,      /* ended by a lone slash */
    ARN_RECORD_PER_PVT,   /* a lone slash repeats the record before it */
    ARN_RECORD_PER_EQUIL, /* one for each equilibration region */
    ARN_OWN_SHAPE,        /* `read` takes the tokens itself */
    ARN_REFUSED
} arn_data_shape;

/* Called for each well that the record's first item names. */
typedef void arn_well_action(arn_reader *reader, arn_well_state *well, const arn_record *record);

/* A row without a handler is passed over. A table ends with a row that has no names. */
typedef struct arn_keyword {
    const char *names; /* parted by blanks */
    int sections;
    arn_data_shape shape;
    const arn_item *items; /* NULL lets a record hold anything */
    void (*handle)(arn_reader *reader, const arn_record *record);
    arn_well_action *handle_well;
    bool (*read)(arn_reader *reader); /* false if it stopped short of the keyword's end */
    const char *feature;              /* what a refused keyword needs */
    const struct arn_column *columns; /* of a table */
} arn_keyword;

extern const arn_keyword arn_section_keywords[], arn_include_keywords[], arn_runspec_keywords[],
    arn_grid_keywords[], arn_operation_keywords[], arn_fault_keywords[], arn_boundary_keywords[],
    arn_pvt_keywords[], arn_saturation_keywords[], arn_solution_keywords[], arn_summary_keywords[],
    arn_restart_keywords[], arn_schedule_keywords[], arn_well_keywords[], arn_connection_keywords[],
    arn_control_keywords[], arn_group_keywords[], arn_shape_keywords[], arn_pair_keywords[],
    arn_end_point_keywords[], arn_hysteresis_keywords[], arn_threshold_keywords[],
    arn_barrier_keywords[], arn_pinch_keywords[], arn_lift_keywords[], arn_economic_keywords[],
    arn_aquifer_keywords[], arn_passed_over_keywords[], arn_refused_keywords[];

/* All of them. The last two are of the keywords that are passed over, and of those refused. */
extern const arn_keyword *const arn_keyword_tables[];
extern const int arn_keyword_table_count;

/* The row of a name in upper case, or NULL. A row for `section` is preferred. */
const arn_keyword *arn_find_keyword(const char *name, int section);

/* The index of `word` in a list such as arn_item's `choices`, or -1. */
int arn_find_word(const char *list, const char *word);

/* The name of the first section in a set. */
const char *arn_section_name(int sections);

/* NAN and the infinities are in no range. */
bool arn_in_range(double value, arn_range range);

/* Completes "expected ...". */
const char *arn_range_text(arn_range range);

#endif
