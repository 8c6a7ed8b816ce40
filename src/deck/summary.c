/* SUMMARY. A vector's first letter tells what it belongs to, and so what data follow it. Wells are
 * declared later, so names are kept as they are written until the schedule has been read. */
#include "deck/records.h"

#include <fnmatch.h>
#include <string.h>

typedef struct arn_summary_entry {
    const char *keyword;
    const char *wells; /* a pattern, or NULL */
    int cell;          /* or -1; for a connection vector that means all connections */
    arn_place place;
} arn_summary_entry;

/* What ALL stands for when there is no gas. */
static const char *const ALL[] = {"FOPR", "FOPT", "FWPR", "FWPT", "FWIR", "FWIT", "FVPR",
                                  "FVPT", "FVIR", "FVIT", "FWCT", "FOIP", "FWIP", "FPR",
                                  "WOPR", "WOPT", "WWPR", "WWPT", "WWIR", "WWIT", "WVPR",
                                  "WVPT", "WVIR", "WVIT", "WWCT", "WBHP"};

static void add_entry(arn_reader *reader, const char *keyword, const char *wells, int cell)
{
    if (!ARN_RESERVE(&reader->scratch, reader->summary_entries, reader->summary_entry_count))
        return;
    reader->summary_entries[reader->summary_entry_count++] = (arn_summary_entry){
        .keyword = arn_arena_print(&reader->model->arena, "%s", keyword),
        .wells = wells,
        .cell = cell,
        .place = reader->keyword_place,
    };
}

static void add_plain_vector(arn_reader *reader, const arn_record *record)
{
    (void)record;
    add_entry(reader, reader->keyword, NULL, -1);
}

static void add_all_vectors(arn_reader *reader, const arn_record *record)
{
    (void)record;
    for (int i = 0; i < ARN_COUNT_OF(ALL); i++)
        add_entry(reader, ALL[i], ALL[i][0] == 'W' ? "*" : NULL, -1);
}

/* For vectors whose records name things that the model lacks, such as pairs of regions. */
static void add_vector_once(arn_reader *reader, const arn_record *record)
{
    if (record->index == 0)
        add_plain_vector(reader, record);
}

/* Reads a list of names, where an empty one means all. Only those of wells are kept. */
static bool read_names(arn_reader *reader)
{
    const bool of_wells = reader->keyword[0] == 'W';
    int count = 0;
    arn_token token;
    arn_outcome outcome;
    while ((outcome = arn_next_data(reader, false, &token)) == ARN_GOT_DATA) {
        if (token.length == 0)
            continue;
        if (of_wells)
            add_entry(reader, reader->keyword,
                      arn_arena_print(&reader->scratch, "%.*s", token.length, token.text), -1);
        count++;
    }
    if (count == 0 || !of_wells)
        add_entry(reader, reader->keyword, of_wells ? "*" : NULL, -1);
    return outcome == ARN_GOT_SLASH;
}

/* Returns the cell of three items, or -1 if they are faulty. */
static int cell_of_values(arn_reader *reader, arn_place place, const arn_value *values)
{
    const arn_value corners[6] = {values[0], values[0], values[1], values[1], values[2], values[2]};
    arn_box box;
    if (!arn_box_from_values(reader, place, corners, &box))
        return -1;
    return arn_box_cell(&reader->model->grid, &box, 0);
}

static const arn_item BLOCK[] = {
    {"I", ARN_INTEGER, .required = true},
    {"J", ARN_INTEGER, .required = true},
    {"K", ARN_INTEGER, .required = true},
    {0},
};

static void add_block_vector(arn_reader *reader, const arn_record *record)
{
    const arn_grid *grid = &reader->model->grid;
    const int cell = cell_of_values(reader, record->place, record->values);
    if (cell < 0 || !reader->grid_is_sound)
        return;
    if (grid->active_of_cell[cell] >= 0)
        add_entry(reader, reader->keyword, NULL, cell);
    else
        arn_deck_warning(reader, record->place, "%s of the inactive cell %s is left out",
                         reader->keyword, arn_cell_label(grid, cell).text);
}

static const arn_item CONNECTION[] = {
    {"well", .type = ARN_NAME},
    {"I", .type = ARN_INTEGER},
    {"J", .type = ARN_INTEGER},
    {"K", .type = ARN_INTEGER},
    {0},
};

static void add_connection_vector(arn_reader *reader, const arn_record *record)
{
    const arn_value *values = record->values;
    const bool names_cell = values[1].given && values[2].given && values[3].given;
    const int cell = names_cell ? cell_of_values(reader, record->place, &values[1]) : -1;
    add_entry(reader, reader->keyword,
              arn_arena_print(&reader->scratch, "%s", values[0].given ? values[0].text : "*"),
              cell);
}

static void set_report_times_only(arn_reader *reader, const arn_record *record)
{
    (void)record;
    reader->model->summary_at_reports_only = strcmp(reader->keyword, "RPTONLY") == 0;
}

const arn_keyword *arn_find_summary_vector(const char *name)
{
    static const arn_keyword PLAIN = {"", ARN_SUMMARY, ARN_NO_DATA, .handle = add_plain_vector};
    static const arn_keyword NAMES = {"", ARN_SUMMARY, ARN_OWN_SHAPE, .read = read_names};
    static const arn_keyword RECORDS = {"", ARN_SUMMARY, ARN_RECORD_LIST,
                                        .handle = add_vector_once};
    static const arn_keyword BLOCKS = {"", ARN_SUMMARY, ARN_RECORD_LIST, BLOCK,
                                       .handle = add_block_vector};
    static const arn_keyword CONNECTIONS = {"", ARN_SUMMARY, ARN_RECORD_LIST, CONNECTION,
                                            .handle = add_connection_vector};
    const size_t length = strlen(name);
    if (length < 3 || length > 8)
        return NULL;
    /* Completion vectors such as WOPRL, and flows between regions such as ROFT. */
    const bool of_completions = length == 5 && name[4] == 'L' && name[1] != 'U' && name[1] != 'M';
    const bool between_regions = length > 3 && name[2] == 'F' && strchr("RT", name[3]);
    switch (name[0]) {
    case 'F':
        return &PLAIN;
    case 'W':
        return of_completions ? &RECORDS : &NAMES;
    case 'R':
        return between_regions ? &RECORDS : &NAMES;
    case 'G':
    case 'A':
        return &NAMES;
    case 'B':
        return &BLOCKS;
    case 'C':
        return &CONNECTIONS;
    case 'S':
        return &RECORDS;
    default:
        return NULL;
    }
}

static void add_request(arn_reader *reader, const arn_summary_entry *entry, int well, int cell)
{
    arn_model *model = reader->model;
    if (ARN_RESERVE(&model->arena, model->summary_requests, model->summary_request_count))
        model->summary_requests[model->summary_request_count++] =
            (arn_summary_request){entry->keyword, well, cell, entry->place.file, entry->place.line};
}

static bool is_requested(const arn_model *model, int first_request, int cell)
{
    for (int i = first_request; i < model->summary_request_count; i++)
        if (model->summary_requests[i].cell == cell)
            return true;
    return false;
}

/* Asks for each connection that the well has open at any time. */
static void add_connection_requests(arn_reader *reader, const arn_summary_entry *entry, int well)
{
    const arn_model *model = reader->model;
    const int first_request = model->summary_request_count;
    const arn_connection *listed = NULL;
    for (int step = 0; step < model->report_step_count; step++) {
        const arn_well_setting *setting = &model->report_steps[step].wells[well];
        for (int i = 0; setting->connections != listed && i < setting->connection_count; i++)
            if (!is_requested(model, first_request, setting->connections[i].cell))
                add_request(reader, entry, well, setting->connections[i].cell);
        listed = setting->connections;
    }
}

static void expand_wells(arn_reader *reader, const arn_summary_entry *entry)
{
    const arn_model *model = reader->model;
    bool found = false;
    for (int well = 0; well < model->well_count; well++) {
        const char *name = model->wells[well].name;
        if (strcmp(entry->wells, name) != 0 && fnmatch(entry->wells, name, 0) != 0)
            continue;
        found = true;
        if (entry->keyword[0] == 'C' && entry->cell < 0)
            add_connection_requests(reader, entry, well);
        else
            add_request(reader, entry, well, entry->cell);
    }
    if (!found && strcmp(entry->wells, "*") != 0)
        arn_deck_warning(reader, entry->place,
                         "%s of %s is left out, as WELSPECS declares no such well", entry->keyword,
                         entry->wells);
}

void arn_finish_summary(arn_reader *reader)
{
    if (reader->error_count > 0)
        return;
    for (int i = 0; i < reader->summary_entry_count && !arn_out_of_memory(reader); i++) {
        const arn_summary_entry *entry = &reader->summary_entries[i];
        if (entry->wells)
            expand_wells(reader, entry);
        else
            add_request(reader, entry, -1, entry->cell);
    }
}

const arn_keyword arn_summary_keywords[] = {
    {"ALL", ARN_SUMMARY, ARN_NO_DATA, .handle = add_all_vectors},
    {"RPTONLY RPTONLYO", ARN_SUMMARY | ARN_SCHEDULE, ARN_NO_DATA, .handle = set_report_times_only},
    {"ELAPSED GMWSET HLINEARS HSUMLINS MAXDPR MAXDSG MAXDSO MAXDSW MEMORYTS MLINEARS MSUMLINS "
     "MSUMNEWT "
     "NAIMFRAC NBAKFL NEWTON NLINEARS NLINSMAX NLINSMIN NMESSAGE NNUMFL NNUMST NTS PERFORMA "
     "STEPTYPE TCPU "
     "TCPUDAY TCPUTS TELAPLIN TELAPTS TIMESTEP",
     ARN_SUMMARY, ARN_NO_DATA, .handle = add_plain_vector},
    {0},
};
