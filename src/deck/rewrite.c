/* The transcript is written out passage by passage, as one file. What has changed goes at the end
 * of its section, after every operation. */
#include "deck/rewrite.h"

#include "deck/changed_keywords.h"
#include "deck/table_changes.h"

#include <errno.h>
#include <string.h>

#define OUR_FILES "MATCHED_"
#define PERMEABILITY_FILE OUR_FILES "PERMEABILITY.INC"
#define POROSITY_FILE OUR_FILES "POROSITY.INC"
#define TABLES_FILE OUR_FILES "SATURATION.INC"

#define SATURATION_TABLES "SWOF SGOF SLGOF SWFN SGFN SOF2 SOF3"

/* Starts our own comments, which a second rewriting replaces. */
#define NOTE "-- Arenite: "

/* Keywords that become comments. They refer to other files, or would keep a simulator from
 * writing one binary summary file. */
#define SWITCHED_OFF "INCLUDE PATHS ENDINC SKIP SKIP100 FMTOUT MULTOUT MULTOUTS NOSIM"

typedef struct rewriter {
    const arn_model *model;
    const arn_deck_changes *changes;
    const arn_reader *transcript;
    arn_array_set new_arrays;
    int porosity_section; /* or 0 */
    bool has_new_tables;
    arn_saturation_table *tables[ARN_PHASES];

    FILE *file;
    bool in_mid_line;
} rewriter;

static void start_line(rewriter *out)
{
    if (out->in_mid_line)
        fputc('\n', out->file);
    out->in_mid_line = false;
}

static void copy_passage(rewriter *out, const arn_passage *passage, const char *prefix)
{
    const char *end = passage->text + passage->length;
    for (const char *line = passage->text; line < end;) {
        const char *line_end = memchr(line, '\n', (size_t)(end - line));
        const char *next = line_end ? line_end + 1 : end;
        if (strncmp(line, NOTE, strlen(NOTE)) != 0) {
            fputs(prefix, out->file);
            fwrite(line, 1, (size_t)(next - line), out->file);
            out->in_mid_line = !line_end;
        }
        line = next;
    }
}

/* The new arrays, unless a keyword that must stay needs the old values, as a COPY to another array
 * does. */
static arn_array_set dropped_arrays(const rewriter *out)
{
    for (int i = 0; i < out->transcript->passage_count; i++) {
        const arn_passage *passage = &out->transcript->passages[i];
        if ((passage->arrays_read & out->new_arrays) &&
            !arn_passage_sets_only(passage, out->new_arrays))
            return 0;
    }
    return out->new_arrays;
}

static void write_passage(rewriter *out, const arn_passage *passage, arn_array_set dropped)
{
    const bool has_new_barriers =
        strcmp(passage->keyword, "MULTREGT") == 0 &&
        arn_changes_touch(out->model, out->changes->numbers, ARN_CHANGE_BARRIER, ARN_CHANGE_WELL);
    if (arn_passage_sets_only(passage, dropped) || has_new_barriers ||
        (out->has_new_tables && arn_find_word(SATURATION_TABLES, passage->keyword) >= 0)) {
        start_line(out);
        fprintf(out->file, NOTE "%s stood here; see the section's end.\n", passage->keyword);
    } else if (arn_find_word(SWITCHED_OFF, passage->keyword) < 0) {
        copy_passage(out, passage, "");
    } else if (!memmem(passage->text, passage->length, OUR_FILES, strlen(OUR_FILES))) {
        start_line(out);
        copy_passage(out, passage, "-- ");
    }
}

static bool has_request(const arn_summary_request *requests, int count,
                        const arn_summary_request *wanted)
{
    for (int i = count - 1; i >= 0; i--)
        if (requests[i].well == wanted->well && requests[i].cell == wanted->cell &&
            requests[i].group == wanted->group && strcmp(requests[i].keyword, wanted->keyword) == 0)
            return true;
    return false;
}

static void write_request(rewriter *out, const arn_summary_request *request)
{
    const arn_model *model = out->model;
    fprintf(out->file, "%s\n", request->keyword);
    if (request->well >= 0)
        fprintf(out->file, " '%s'", model->wells[request->well].name);
    if (request->group >= 0)
        fprintf(out->file, " '%s'", model->group_names[request->group]);
    for (int axis = 0; request->cell >= 0 && axis < 3; axis++)
        fprintf(out->file, " %d", arn_cell_coordinate(&model->grid, request->cell, axis) + 1);
    if (request->cell >= 0)
        fputs(" /\n/\n", out->file);
    else if (strchr("WGR", request->keyword[0]))
        fputs(" /\n", out->file);
}

static void write_missing_requests(rewriter *out, bool has_section)
{
    const arn_model *model = out->model;
    const arn_deck_changes *changes = out->changes;
    bool first = true;
    for (int i = 0; i < changes->request_count; i++) {
        const arn_summary_request *request = &changes->requests[i];
        if (has_request(model->summary_requests, model->summary_request_count, request) ||
            has_request(changes->requests, i, request))
            continue;
        if (first)
            fprintf(out->file, "%s" NOTE "the observed vectors.\n", has_section ? "" : "SUMMARY\n");
        first = false;
        write_request(out, request);
    }
}

static void include(rewriter *out, const char *what, const char *file)
{
    fprintf(out->file, NOTE "the matched %s.\nINCLUDE\n '%s' /\n", what, file);
}

/* Adds to the section that `header` ends. */
static void end_section(rewriter *out, int section, const arn_passage *header)
{
    start_line(out);
    if (section == ARN_RUNSPEC && !arn_keyword_was_seen(out->transcript, "UNIFOUT"))
        fputs("UNIFOUT\n", out->file);
    if ((section & (ARN_GRID | ARN_EDIT)) && header->box_was_open)
        fputs("ENDBOX\n", out->file);
    if (section == ARN_GRID && (out->new_arrays & ARN_PERMEABILITY_ARRAYS))
        include(out, "permeability", PERMEABILITY_FILE);
    if (section == out->porosity_section)
        include(out, "porosity", POROSITY_FILE);
    if (section & (ARN_GRID | ARN_EDIT)) {
        const double *numbers = out->changes->numbers;
        arn_write_changed_faults(out->file, out->model, numbers, section == ARN_EDIT);
        arn_write_changed_barriers(out->file, out->model, numbers, section == ARN_EDIT);
    }
    if (section == ARN_PROPS && out->has_new_tables)
        include(out, "saturation functions", TABLES_FILE);
    if (header->section == ARN_SCHEDULE)
        write_missing_requests(out, section == ARN_SUMMARY);
}

static void write_deck(rewriter *out)
{
    const arn_reader *transcript = out->transcript;
    const arn_array_set dropped = dropped_arrays(out);
    for (int i = 0; i < transcript->passage_count; i++) {
        const arn_passage *passage = &transcript->passages[i];
        const arn_passage *before = i > 0 ? passage - 1 : passage;
        if (passage->section != before->section)
            end_section(out, before->section, passage);
        else if (passage->text != before->text + before->length)
            start_line(out); /* a file may end without a line end */
        write_passage(out, passage, dropped);

        const int made = passage->connection_count - before->connection_count;
        if (made > 0 && arn_changes_touch(out->model, out->changes->numbers, ARN_CHANGE_WELL,
                                          ARN_CHANGE_TABLES)) {
            start_line(out);
            arn_write_changed_wells(out->file, out->model, out->changes->numbers, made,
                                    transcript->made_connections + before->connection_count);
        }
    }
    start_line(out);
}

static void write_permeability(rewriter *out)
{
    for (int axis = 0; axis < 3; axis++)
        arn_write_changed_array(out->file, out->model, out->changes->numbers,
                                ARN_CHANGE_PERMEABILITY + axis);
}

static void write_porosity(rewriter *out)
{
    if (out->porosity_section == ARN_GRID)
        arn_write_changed_array(out->file, out->model, out->changes->numbers, ARN_CHANGE_POROSITY);
    else
        arn_write_changed_pore_volumes(out->file, out->model, out->changes->numbers);
}

static void write_tables(rewriter *out)
{
    arn_write_saturation_tables(out->file, out->model, out->tables,
                                arn_keyword_was_seen(out->transcript, "SWFN") ||
                                    arn_keyword_was_seen(out->transcript, "SGFN"));
}

static arn_status write_file(arn_arena *scratch, rewriter *out, const char *folder,
                             const char *name, void (*write_text)(rewriter *))
{
    const char *path = arn_arena_print(scratch, "%s/%s", folder, name);
    if (!path)
        return ARN_NO_MEMORY;
    out->file = fopen(path, "wbx");
    if (out->file) {
        write_text(out);
        const bool failed = ferror(out->file);
        if (fclose(out->file) == 0 && !failed)
            return ARN_OK;
    }
    return ARN_FAIL(scratch->context, ARN_IO_ERROR, "%s: cannot write: %s", path, strerror(errno));
}

static bool edits_pore_volumes(const arn_reader *transcript)
{
    for (int i = 0; i < transcript->passage_count; i++)
        if (transcript->passages[i].arrays_written & ARN_ARRAY_BIT(ARN_PORV))
            return true;
    return false;
}

static arn_status write_files(arn_arena *scratch, rewriter *out, const char *folder)
{
    const arn_model *model = out->model;
    const double *numbers = out->changes->numbers;
    if (out->changes->has_new_permeability ||
        arn_changes_touch(model, numbers, ARN_CHANGE_PERMEABILITY, ARN_CHANGE_POROSITY)) {
        out->new_arrays |= ARN_PERMEABILITY_ARRAYS;
        ARN_TRY(write_file(scratch, out, folder, PERMEABILITY_FILE, write_permeability));
    }
    if (arn_changes_touch(model, numbers, ARN_CHANGE_POROSITY, ARN_CHANGE_FAULT)) {
        out->porosity_section = edits_pore_volumes(out->transcript) ? ARN_EDIT : ARN_GRID;
        out->new_arrays |= out->porosity_section == ARN_GRID ? ARN_ARRAY_BIT(ARN_PORO) : 0;
        ARN_TRY(write_file(scratch, out, folder, POROSITY_FILE, write_porosity));
    }
    out->has_new_tables = arn_changes_touch(model, numbers, ARN_CHANGE_TABLES, ARN_CHANGE_KINDS);
    if (out->has_new_tables) {
        ARN_TRY(arn_change_tables(scratch, model, numbers, out->tables));
        ARN_TRY(write_file(scratch, out, folder, TABLES_FILE, write_tables));
    }
    const char *slash = strrchr(model->path, '/');
    return write_file(scratch, out, folder, slash ? slash + 1 : model->path, write_deck);
}

arn_status arn_deck_rewrite(const arn_deck_text *text, const arn_deck_changes *changes,
                            const char *folder)
{
    rewriter out = {.model = text->model, .changes = changes, .transcript = text->transcript};
    arn_arena scratch = {.context = text->arena.context};
    const arn_status status = write_files(&scratch, &out, folder);
    arn_arena_release(&scratch);
    return status;
}
