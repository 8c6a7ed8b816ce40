#include "deck/realization.h"

#include "deck/reader.h"

#include <math.h>
#include <string.h>

static const arn_array_set ROCK_ARRAYS = ARN_PERMEABILITY_ARRAYS | ARN_ARRAY_BIT(ARN_PORO);

#define WITHOUT_EFFECT "INCLUDE ENDINC PATHS ECHO NOECHO TITLE BOX ENDBOX"

int arn_find_rock_file(const arn_deck_text *text, const char **path)
{
    *path = NULL;
    const arn_reader *transcript = text->transcript;
    for (int k = 0; k < transcript->passage_count; k++) {
        const arn_passage *passage = &transcript->passages[k];
        const bool gives_values = arn_find_array(passage->keyword) >= 0;
        if (!gives_values || !arn_passage_sets_only(passage, ROCK_ARRAYS) ||
            passage->file == transcript->model->path)
            continue;
        if (*path && strcmp(*path, passage->file) != 0)
            return 2;
        *path = passage->file;
    }
    return *path != NULL;
}

/* The next passage from *index on that matters and is not about the rock, or NULL. */
static const arn_passage *next_other_passage(const arn_reader *reader, int *index)
{
    while (*index < reader->passage_count) {
        const arn_passage *passage = &reader->passages[(*index)++];
        if (passage->keyword[0] && !arn_passage_sets_only(passage, ROCK_ARRAYS) &&
            arn_find_word(WITHOUT_EFFECT, passage->keyword) < 0)
            return passage;
    }
    return NULL;
}

static arn_status compare_texts(arn_context *context, const char *name, const arn_reader *own,
                                const arn_reader *other)
{
    for (int i = 0, j = 0;;) {
        const arn_passage *a = next_other_passage(own, &i), *b = next_other_passage(other, &j);
        if (!a && !b)
            return ARN_OK;
        if (!a || !b || a->length != b->length || memcmp(a->text, b->text, a->length) != 0)
            return ARN_FAIL(context, ARN_BAD_INPUT,
                            "%s: this realization differs from the deck at %s; expected only "
                            "PERMX, PERMY, PERMZ and PORO to differ",
                            name, b ? b->keyword : a->keyword);
    }
}

static bool differ(const arn_grid *grid, const void *own, const void *other, size_t size)
{
    return own && other && memcmp(own, other, grid->cell_count * size) != 0;
}

/* The same text gives other values where a deck works an array out from its rock. Returns the kind
 * of such an array, or NULL. */
static const char *find_other_difference(const arn_model *own, const arn_model *other)
{
    const arn_grid *grid = &own->grid;
#define DIFFERS(array) differ(grid, own->array, other->array, sizeof *own->array)
    if (DIFFERS(grid.net_to_gross))
        return "NTG";
    for (int side = 0; side < ARN_SIDES; side++)
        if (DIFFERS(grid.multiplier[side]) || DIFFERS(grid.edits[side / 2]))
            return "transmissibilities";
    for (arn_process process = 0; process < ARN_PROCESSES; process++)
        for (int point = 0; point < ARN_END_POINTS; point++)
            if (DIFFERS(scaling.given[process][point]))
                return "end points";
    for (int phase = 0; phase < ARN_PHASES; phase++)
        if (DIFFERS(initial_saturation[phase]) || DIFFERS(scaling.initial_water))
            return "initial saturations";
#undef DIFFERS
    return NULL;
}

static arn_status find_changes(arn_context *context, const char *name, const arn_model *model,
                               const arn_grid *other, double *changes)
{
    const arn_grid *grid = &model->grid;
    for (int cell = 0; cell < grid->cell_count; cell++) {
        const int active = grid->active_of_cell[cell];
        if ((active < 0) != (other->active_of_cell[cell] < 0))
            return ARN_FAIL(context, ARN_BAD_INPUT,
                            "%s: cell %s is active in only one of this realization and the deck; "
                            "expected the same active cells",
                            name, arn_cell_label(grid, cell).text);
        if (active < 0)
            continue;
        changes[arn_change_index(model, ARN_CHANGE_POROSITY, active)] =
            log(other->pore_volume[cell] / grid->pore_volume[cell]);
        for (int axis = 0; axis < 3; axis++) {
            const double before = grid->permeability[axis][cell];
            const double after = other->permeability[axis][cell];
            if ((before > 0) != (after > 0))
                return ARN_FAIL(context, ARN_BAD_INPUT,
                                "%s: PERM%c of cell %s is zero in only one of this realization and "
                                "the deck; expected a small value in its place",
                                name, 'X' + axis, arn_cell_label(grid, cell).text);
            changes[arn_change_index(model, ARN_CHANGE_PERMEABILITY + axis, active)] =
                before > 0 ? log(after / before) : 0;
        }
    }
    return ARN_OK;
}

static arn_status compare(arn_context *context, const arn_deck_text *text, const char *name,
                          const arn_reader *reader, double *changes)
{
    for (int k = 0; k < reader->swap_count; k++)
        if (!reader->swaps[k].was_used)
            return ARN_FAIL(context, ARN_BAD_INPUT,
                            "%s: it is to replace %s, which the deck does not include", name,
                            reader->swaps[k].replaced);
    ARN_TRY(compare_texts(context, name, text->transcript, reader));
    const char *derived = find_other_difference(text->model, reader->model);
    if (derived)
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "%s: the deck works out its %s from the rock, so this realization differs "
                        "there too; expected only PERMX, PERMY, PERMZ and PORO to differ",
                        name, derived);
    return find_changes(context, name, text->model, &reader->model->grid, changes);
}

arn_status arn_read_realization(arn_context *context, const arn_deck_text *text,
                                const arn_realization *realization, double *changes,
                                bool *is_readable)
{
    arn_reader reader = {.context = context,
                         .keeps_transcript = true,
                         .swaps = realization->swaps,
                         .swap_count = realization->swap_count};
    arn_status status =
        arn_read_deck(&reader, realization->deck ? realization->deck : text->model->path);
    *is_readable = status == ARN_OK;
    if (status == ARN_OK)
        status = compare(context, text, realization->name, &reader, changes);
    arn_arena_release(&reader.scratch);
    arn_model_destroy(reader.model);
    return status;
}
