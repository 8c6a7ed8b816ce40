/* The deck is read once more, for a transcript, and written out passage by passage as one file.
 * The new permeability goes into an include file at the end of GRID, after every operation. */
#include "deck/rewrite.h"

#include "deck/reader.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define PERMEABILITY_FILE "MATCHED_PERMEABILITY.INC"

/* Starts our own comments, which a second rewriting replaces. */
#define NOTE "-- Arenite: "

/* Keywords that become comments. They refer to other files, or would keep a simulator from
 * writing one binary summary file. */
#define SWITCHED_OFF "INCLUDE PATHS ENDINC SKIP SKIP100 FMTOUT MULTOUT MULTOUTS NOSIM"

static const arn_array_set PERMEABILITY_ARRAYS =
    ARN_ARRAY_BIT(ARN_PERMX) | ARN_ARRAY_BIT(ARN_PERMY) | ARN_ARRAY_BIT(ARN_PERMZ);

enum {
    VALUES_PER_LINE = 5 /* of at most 26 columns each */
};

struct arn_deck_text {
    arn_arena arena; /* owns this struct */
    const arn_model *model;
    arn_reader transcript;
};

typedef struct rewriter {
    const arn_model *model;
    const arn_deck_changes *changes;
    const arn_reader *transcript;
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

static bool sets_only_permeability(const arn_passage *passage)
{
    return passage->arrays_written != 0 && (passage->arrays_written & ~PERMEABILITY_ARRAYS) == 0;
}

/* True if a keyword that must stay needs the old values, as a COPY to another array does. */
static bool needs_old_permeability(const arn_reader *transcript)
{
    for (int i = 0; i < transcript->passage_count; i++) {
        const arn_passage *passage = &transcript->passages[i];
        if ((passage->arrays_read & PERMEABILITY_ARRAYS) && !sets_only_permeability(passage))
            return true;
    }
    return false;
}

static void write_passage(rewriter *out, const arn_passage *passage, bool drops_permeability)
{
    if (drops_permeability && sets_only_permeability(passage)) {
        start_line(out);
        fprintf(out->file, NOTE "%s stood here; see " PERMEABILITY_FILE ".\n", passage->keyword);
    } else if (arn_find_word(SWITCHED_OFF, passage->keyword) < 0) {
        copy_passage(out, passage, "");
    } else if (!memmem(passage->text, passage->length, PERMEABILITY_FILE,
                       strlen(PERMEABILITY_FILE))) {
        start_line(out);
        copy_passage(out, passage, "-- ");
    }
}

static bool has_request(const arn_summary_request *requests, int count,
                        const arn_summary_request *wanted)
{
    for (int i = count - 1; i >= 0; i--)
        if (requests[i].well == wanted->well && requests[i].cell == wanted->cell &&
            strcmp(requests[i].keyword, wanted->keyword) == 0)
            return true;
    return false;
}

static void write_request(rewriter *out, const arn_summary_request *request)
{
    const arn_model *model = out->model;
    fprintf(out->file, "%s\n", request->keyword);
    if (request->well >= 0)
        fprintf(out->file, " '%s'", model->wells[request->well].name);
    for (int axis = 0; request->cell >= 0 && axis < 3; axis++)
        fprintf(out->file, " %d", arn_cell_index(&model->grid, request->cell, axis) + 1);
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

/* Adds to the section that `header` ends. */
static void end_section(rewriter *out, int section, const arn_passage *header)
{
    start_line(out);
    if (section == ARN_RUNSPEC && !arn_keyword_was_seen(out->transcript, "UNIFOUT"))
        fputs("UNIFOUT\n", out->file);
    if (section == ARN_GRID)
        fprintf(out->file,
                "%s" NOTE "the matched permeability.\nINCLUDE\n '" PERMEABILITY_FILE "' /\n",
                header->box_was_open ? "ENDBOX\n" : "");
    if (header->section == ARN_SCHEDULE)
        write_missing_requests(out, section == ARN_SUMMARY);
}

static void write_deck(rewriter *out)
{
    const arn_reader *transcript = out->transcript;
    const bool drops_permeability = !needs_old_permeability(transcript);
    for (int i = 0; i < transcript->passage_count; i++) {
        const arn_passage *passage = &transcript->passages[i];
        const arn_passage *before = i > 0 ? passage - 1 : passage;
        if (passage->section != before->section)
            end_section(out, before->section, passage);
        else if (passage->text != before->text + before->length)
            start_line(out); /* a file may end without a line end */
        write_passage(out, passage, drops_permeability);
    }
    start_line(out);
}

static double new_permeability(const rewriter *out, int axis, int cell)
{
    const arn_grid *grid = &out->model->grid;
    const int active = grid->active_of_cell[cell];
    const double multiplier = active >= 0 ? out->changes->permeability_multiplier[active] : 1;
    return multiplier * grid->permeability[axis][cell] /
           arn_unit_in_si(out->model->units, ARN_DIM_PERMEABILITY);
}

static void write_run(FILE *file, int repeat, double value)
{
    char text[32];
    snprintf(text, sizeof text, "%.9g", value);
    char *comma = strchr(text, ','); /* of the host program's locale */
    if (comma)
        *comma = '.';
    if (repeat > 1)
        fprintf(file, " %d*%s", repeat, text);
    else
        fprintf(file, " %s", text);
}

static void write_permeability(rewriter *out)
{
    const int cell_count = out->model->grid.cell_count;
    for (int axis = 0; axis < 3; axis++) {
        fprintf(out->file, "PERM%c", 'X' + axis);
        for (int cell = 0, runs = 0; cell < cell_count; runs++) {
            const double value = new_permeability(out, axis, cell);
            const int first = cell++;
            while (cell < cell_count && new_permeability(out, axis, cell) == value)
                cell++;
            if (runs % VALUES_PER_LINE == 0)
                fputc('\n', out->file);
            write_run(out->file, cell - first, value);
        }
        fputs(" /\n", out->file);
    }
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

static arn_status read_transcript(arn_deck_text *text)
{
    const arn_model *model = text->model;
    ARN_TRY(arn_read_deck(&text->transcript, model->path));
    const arn_model *again = text->transcript.model;
    if (memcmp(again->grid.shape, model->grid.shape, sizeof model->grid.shape) != 0 ||
        again->units != model->units)
        return ARN_FAIL(text->transcript.context, ARN_BAD_INPUT,
                        "%s: the deck has changed since it was read; expected the same grid",
                        model->path);
    return ARN_OK;
}

arn_status arn_deck_text_read(arn_context *context, const arn_model *model, arn_deck_text **text)
{
    arn_arena arena = {.context = context};
    *text = ARN_NEW(&arena, arn_deck_text, 1);
    if (!*text)
        return ARN_NO_MEMORY;
    **text = (arn_deck_text){arena, model, {.context = context, .keeps_transcript = true}};

    const arn_status status = read_transcript(*text);
    if (status != ARN_OK) {
        arn_deck_text_destroy(*text);
        *text = NULL;
    }
    return status;
}

void arn_deck_text_destroy(arn_deck_text *text)
{
    if (!text)
        return;
    arn_arena_release(&text->transcript.scratch);
    arn_model_destroy(text->transcript.model);
    arn_arena_release(&text->arena);
}

arn_status arn_deck_rewrite(arn_deck_text *text, const arn_deck_changes *changes,
                            const char *folder)
{
    const arn_model *model = text->model;
    const arn_grid *grid = &model->grid;
    for (int active = 0; active < grid->active_count; active++)
        if (!arn_in_range(changes->permeability_multiplier[active], ARN_NOT_NEGATIVE))
            return ARN_FAIL(text->arena.context, ARN_BAD_INPUT,
                            "the permeability multiplier of cell %s is %g; expected zero or more",
                            arn_cell_label(grid, grid->cell_of_active[active]).text,
                            changes->permeability_multiplier[active]);

    rewriter out = {.model = model, .changes = changes, .transcript = &text->transcript};
    const char *slash = strrchr(model->path, '/');
    ARN_TRY(write_file(&text->arena, &out, folder, PERMEABILITY_FILE, write_permeability));
    return write_file(&text->arena, &out, folder, slash ? slash + 1 : model->path, write_deck);
}
