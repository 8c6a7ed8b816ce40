/* The state of one reading of a deck, and what the keyword handlers share.
 *
 * Handlers return no status. They report problems and go on, so that one reading finds them all;
 * the arenas remember a failed allocation. */
#ifndef ARN_DECK_READER_H
#define ARN_DECK_READER_H

#include "deck/arrays.h"
#include "deck/keywords.h"
#include "deck/model.h"
#include "deck/text.h"

#include <sys/types.h>

enum {
    ARN_MAX_INCLUDE_DEPTH = 32
};

/* A file that is being read. */
typedef struct arn_source {
    const char *path; /* lasts as long as the model */
    char *text;
    arn_lexer lexer;
    const char *transcribed; /* the transcript has the text up to here */
    dev_t device;
    ino_t inode;
} arn_source;

/* A stretch of a transcript: the deck's text in the order of reading, cut at keywords. */
typedef struct arn_passage {
    const char *text;
    size_t length;
    char keyword[ARN_NAME_SIZE]; /* empty for what lies between keywords */
    int section;                 /* for a section's header, the new one */
    bool box_was_open;
    arn_array_set arrays_read, arrays_written;
    const char *file;
    int connection_count; /* that the transcript has up to its end */
} arn_passage;

/* A connection that COMPDAT has made. */
typedef struct arn_made_connection {
    int well, cell;
} arn_made_connection;

struct arn_reader {
    arn_context *context;
    arn_model *model;
    arn_arena scratch; /* released when reading ends */
    int error_count;

    arn_source sources[ARN_MAX_INCLUDE_DEPTH + 1];
    int depth, files_opened;
    struct arn_path_alias *aliases;
    int alias_count;
    bool ended;

    bool keeps_transcript;
    arn_passage *passages;
    int passage_count;
    arn_made_connection *made_connections;
    int made_connection_count;
    arn_file_swap *swaps;
    int swap_count;

    int section;
    arn_place section_place;
    int damaged_sections; /* part of these was skipped, so what seems missing may not be */

    /* The keyword being read. */
    char keyword[ARN_NAME_SIZE];
    arn_place keyword_place;
    arn_array_set arrays_read, arrays_written;
    char *keywords_seen; /* each name once, parted by blanks */

    /* RUNSPEC and GRID. */
    int equil_region_count;
    arn_array arrays[ARN_ARRAY_COUNT];
    arn_cell_box box, record_box;
    arn_place level_grid_option; /* of a keyword that only makes no difference on level layers */
    double *top_depths;          /* DEPTHZ */
    arn_place corner_place;      /* of ZCORN */
    bool box_is_open, grid_is_sound;
    bool prefers_multnum; /* to FLUXNUM, in operations by region */

    /* Each of these belongs to one file. */
    int pair_record_count, boundary_box_count, summary_entry_count;
    struct arn_pair_record *pair_records;
    struct arn_boundary_box *boundary_boxes;
    struct arn_summary_entry *summary_entries;
    struct arn_table *saturation_tables[ARN_PHASES]; /* by the phase of their first column */
    struct arn_table *solute_tables[ARN_PHASES];
    struct arn_equil_option *equil_options;
    struct arn_schedule *schedule;
    arn_place capillary_hysteresis; /* of an EHYSTR that asks for it */
    arn_place barrier_places[3];    /* of a MULTREGT for each array of regions */
    bool has_thresholds, thresholds_are_one_way;
    int influence_table_count, aquifer_box_count;
    struct arn_table *influence_tables;
    struct arn_aquifer_box *aquifer_boxes;
    int tracer_table_count;
    bool warned_of_tracers, warned_of_surveys;
};

/* read.c */

/* Reads the deck into reader->model, which the caller destroys, as it releases reader->scratch.
 * Start with (arn_reader){.context = context}. */
arn_status arn_read_deck(arn_reader *reader, const char *path);

/* Whether the deck has had that keyword so far, the one being read included. */
bool arn_keyword_was_seen(const arn_reader *reader, const char *name);

/* problems.c. Both write `file:line: text`. */

void arn_deck_error(arn_reader *reader, arn_place place, const char *format, ...) ARN_PRINTF(3);
void arn_deck_warning(arn_reader *reader, arn_place place, const char *format, ...) ARN_PRINTF(3);

/* Reports that the current section lacks `what`, unless part of it was skipped. */
void arn_report_missing(arn_reader *reader, const char *what, const char *expected);

/* Reports it unless the section has exactly one of `names`, which are parted by blanks. */
void arn_require_one(arn_reader *reader, const char *names, const char *expected);

bool arn_out_of_memory(const arn_reader *reader);

/* True once reading is pointless: out of memory, or too many problems. */
bool arn_must_give_up(const arn_reader *reader);

/* includes.c */

/* Makes a file the current source. `place` is where it is named. */
bool arn_open_source(arn_reader *reader, const char *path, arn_place place);
void arn_close_source(arn_reader *reader);

/* sections.c */

/* Finishes every section before `section`; ARN_ANYWHERE finishes them all. */
void arn_advance_to_section(arn_reader *reader, int section, arn_place place);

/* shapes.c */

/* Sets the grid's sizes and depths. Returns the cells' volumes in the model's arena, or NULL. */
double *arn_build_shapes(arn_reader *reader);

/* summary.c */

/* The row for a name that no table has, if it is spelled like a summary vector. Else NULL. */
const arn_keyword *arn_find_summary_vector(const char *name);

/* What each subject does when its section ends. */

void arn_finish_runspec(arn_reader *reader);
void arn_finish_grid(arn_reader *reader);
void arn_finish_edit(arn_reader *reader);
void arn_apply_faults(arn_reader *reader);
void arn_finish_pairs(arn_reader *reader);
void arn_finish_boundaries(arn_reader *reader);
void arn_finish_pvt(arn_reader *reader);
void arn_finish_saturation_tables(arn_reader *reader);
void arn_finish_regions(arn_reader *reader);
void arn_finish_end_points(arn_reader *reader);
void arn_finish_hysteresis(arn_reader *reader);
void arn_finish_solution(arn_reader *reader);
void arn_finish_barriers(arn_reader *reader);
void arn_finish_aquifers(arn_reader *reader);
void arn_finish_schedule(arn_reader *reader);
void arn_finish_summary(arn_reader *reader); /* after the schedule, which names the wells */

static inline arn_lexer *arn_current_lexer(arn_reader *reader)
{
    return &reader->sources[reader->depth - 1].lexer;
}

static inline arn_place arn_place_of(const arn_reader *reader, const arn_token *token)
{
    return (arn_place){reader->sources[reader->depth - 1].path, token->line};
}

static inline double arn_deck_unit(const arn_reader *reader, arn_dimension dimension)
{
    return arn_unit_in_si(reader->model->units, dimension);
}

/* Makes room for one more item in a growing array, and returns false if out of memory. */
#define ARN_RESERVE(arena, array, count) \
    arn_reserve(arena, &(array), (size_t)(count) + 1, sizeof *(array))
bool arn_reserve(arn_arena *arena, void *array_pointer, size_t count, size_t size);

#define ARN_PERMEABILITY_ARRAYS \
    (ARN_ARRAY_BIT(ARN_PERMX) | ARN_ARRAY_BIT(ARN_PERMY) | ARN_ARRAY_BIT(ARN_PERMZ))

static inline bool arn_passage_sets_only(const arn_passage *passage, arn_array_set arrays)
{
    return passage->arrays_written != 0 && (passage->arrays_written & ~arrays) == 0;
}

#endif
