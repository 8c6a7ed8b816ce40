/* SUMMARY. A vector's first letter tells what it belongs to, and so what data follow it. Wells are
 * declared later, so names are kept as they are written until the schedule has been read. */
#include "deck/records.h"
#include "deck/schedule.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

typedef struct arn_summary_entry {
    const char *keyword;
    const char *names; /* a pattern of wells or groups, or NULL */
    int cell;          /* or -1; for a connection vector that means all connections */
    arn_place place;
} arn_summary_entry;

/* What ALL stands for. Each of the flows is of the field, the groups and the wells. */
static const char *const ALL_FLOWS[] = {"OPR", "OPT", "OIR", "OIT", "WPR", "WPT",
                                        "WIR", "WIT", "GPR", "GPT", "GIR", "GIT",
                                        "VPR", "VPT", "VIR", "VIT", "WCT", "GOR"};
static const char *const ALL_OTHERS[] = {"FOIP",  "FOIPL", "FOIPG", "FWIP", "FGIP",
                                         "FGIPL", "FGIPG", "FPR",   "WBHP"};

static void add_entry(arn_reader *reader, const char *keyword, const char *names, int cell)
{
    if (!ARN_RESERVE(&reader->scratch, reader->summary_entries, reader->summary_entry_count))
        return;
    reader->summary_entries[reader->summary_entry_count++] = (arn_summary_entry){
        .keyword = arn_arena_print(&reader->model->arena, "%s", keyword),
        .names = names,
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
    for (const char *scope = "FGW"; *scope; scope++)
        for (int i = 0; i < ARN_COUNT_OF(ALL_FLOWS); i++) {
            const char *flow = ALL_FLOWS[i];
            add_entry(reader, (char[]){*scope, flow[0], flow[1], flow[2], '\0'},
                      *scope == 'F' ? NULL : "*", -1);
        }
    for (int i = 0; i < ARN_COUNT_OF(ALL_OTHERS); i++)
        add_entry(reader, ALL_OTHERS[i], ALL_OTHERS[i][0] == 'W' ? "*" : NULL, -1);
}

/* For vectors whose records name things that the model lacks, such as pairs of regions. */
static void add_vector_once(arn_reader *reader, const arn_record *record)
{
    if (record->index == 0)
        add_plain_vector(reader, record);
}

/* Reads a list of names, where an empty one means all. */
static bool read_names(arn_reader *reader)
{
    int count = 0;
    arn_token token;
    arn_outcome outcome;
    while ((outcome = arn_next_data(reader, false, &token)) == ARN_GOT_DATA) {
        if (token.length == 0)
            continue;
        add_entry(reader, reader->keyword,
                  arn_arena_print(&reader->scratch, "%.*s", token.length, token.text), -1);
        count++;
    }
    if (count == 0)
        add_entry(reader, reader->keyword, "*", -1);
    return outcome == ARN_GOT_SLASH;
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
    const int cell = arn_cell_from_values(reader, record->place, record->values);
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
    const int cell = names_cell ? arn_cell_from_values(reader, record->place, &values[1]) : -1;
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

static void add_request(arn_reader *reader, const arn_summary_entry *entry, int owner, int cell)
{
    arn_model *model = reader->model;
    const char scope = entry->keyword[0];
    if (ARN_RESERVE(&model->arena, model->summary_requests, model->summary_request_count))
        model->summary_requests[model->summary_request_count++] = (arn_summary_request){
            .keyword = entry->keyword,
            .well = scope == 'W' || scope == 'C' ? owner : -1,
            .cell = cell,
            .group = scope == 'G' ? owner : -1,
            .region = scope == 'R'                 ? owner
                      : scope == 'A' && owner >= 0 ? model->aquifers[owner].number - 1
                                                   : -1,
            .file = entry->place.file,
            .line = entry->place.line,
        };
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

static bool names_owner(const arn_model *model, const arn_summary_entry *entry, int owner)
{
    const char scope = entry->keyword[0];
    if (scope == 'R' || scope == 'A')
        return strcmp(entry->names, "*") == 0 ||
               strtod(entry->names, NULL) ==
                   (scope == 'A' ? model->aquifers[owner].number : owner + 1);
    if (scope == 'G')
        return arn_names_group(model, entry->names, owner);
    const char *name = model->wells[owner].name;
    return strcmp(entry->names, name) == 0 || fnmatch(entry->names, name, 0) == 0;
}

static void expand_names(arn_reader *reader, const arn_summary_entry *entry)
{
    const arn_model *model = reader->model;
    const char scope = entry->keyword[0];
    const int count = scope == 'R'   ? model->report_region_count
                      : scope == 'A' ? model->aquifer_count
                      : scope == 'G' ? model->group_count
                                     : model->well_count;
    bool found = false;
    for (int owner = 0; owner < count; owner++) {
        if (!names_owner(model, entry, owner))
            continue;
        found = true;
        if (scope == 'C' && entry->cell < 0)
            add_connection_requests(reader, entry, owner);
        else
            add_request(reader, entry, owner, entry->cell);
    }
    if (!found && strcmp(entry->names, "*") != 0)
        arn_deck_warning(reader, entry->place, "%s of %s is left out, as %s", entry->keyword,
                         entry->names,
                         scope == 'R'   ? "FIPNUM has no such region"
                         : scope == 'A' ? "the deck has no such aquifer"
                         : scope == 'G' ? "the schedule declares no such group"
                                        : "WELSPECS declares no such well");
}

void arn_finish_summary(arn_reader *reader)
{
    if (reader->error_count > 0)
        return;
    for (int i = 0; i < reader->summary_entry_count && !arn_out_of_memory(reader); i++) {
        const arn_summary_entry *entry = &reader->summary_entries[i];
        if (entry->names)
            expand_names(reader, entry);
        else
            add_request(reader, entry, -1, entry->cell);
    }
}

const arn_keyword arn_summary_keywords[] = {
    {"ALL", ARN_SUMMARY, ARN_NO_DATA, .handle = add_all_vectors},
    {"CPR", ARN_SUMMARY, ARN_RECORD_LIST, CONNECTION, .handle = add_connection_vector},
    {"RPTONLY RPTONLYO", ARN_SUMMARY | ARN_SCHEDULE, ARN_NO_DATA, .handle = set_report_times_only},
    {"ELAPSED GMWSET HLINEARS HSUMLINS MAXDPR MAXDSG MAXDSO MAXDSW MEMORYTS MLINEARS MSUMLINS "
     "MSUMNEWT "
     "NAIMFRAC NBAKFL NEWTON NLINEARS NLINSMAX NLINSMIN NMESSAGE NNUMFL NNUMST NTS PERFORMA "
     "PERFORMANCE "
     "STEPTYPE TCPU "
     "TCPUDAY TCPUTS TELAPLIN TELAPTS TIMESTEP",
     ARN_SUMMARY, ARN_NO_DATA, .handle = add_plain_vector},
    {0},
};
