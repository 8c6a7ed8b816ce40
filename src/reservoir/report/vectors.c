#include "reservoir/report/vectors.h"

#include "deck/box.h"
#include "reservoir/report/case_files.h"

#include <stdio.h>
#include <string.h>

static const double DAYS_IN_YEAR = 365.25;

/* What every run writes of the field, of its held sides and of each well, if it has the phases. */
typedef struct standard_vectors {
    int phases;
    const char *names; /* parted by blanks */
} standard_vectors;

static const standard_vectors STANDARD[] = {
    {1 << ARN_OIL, "TIME YEARS FOPR FLPR FVPR FVIR FOPT FLPT FVPT FVIT FPR FOIP"},
    {1 << ARN_WATER, "FWPR FWIR FWPT FWIT FWCT FWIP"},
    {1 << ARN_GAS, "FGPR FGIR FGPT FGIT FGOR FGIP"},
    {1 << ARN_OIL, "FOPRBC FOIRBC FOPTBC FOITBC"},
    {1 << ARN_WATER, "FWPRBC FWIRBC FWPTBC FWITBC"},
    {1 << ARN_GAS, "FGPRBC FGIRBC FGPTBC FGITBC"},
    {1 << ARN_OIL, "WOPR WLPR WVPR WVIR WOPT WLPT WVPT WVIT WBHP"},
    {1 << ARN_WATER, "WWPR WWIR WWPT WWIT WWCT"},
    {1 << ARN_GAS, "WGPR WGIR WGPT WGIT WGOR"},
};

static const struct {
    const char *keyword;
    arn_vector_source source;
    arn_dimension dimension;
} OWN_SOURCES[] = {
    {"TIME", ARN_VECTOR_TIME, ARN_DIM_TIME},
    {"YEARS", ARN_VECTOR_YEARS, ARN_DIM_NONE},
    {"TIMESTEP", ARN_VECTOR_TIME_STEP, ARN_DIM_TIME},
    {"FAQR", ARN_VECTOR_AQUIFER_RATE, ARN_DIM_LIQUID_RATE},
    {"FAQT", ARN_VECTOR_AQUIFER_TOTAL, ARN_DIM_LIQUID_VOLUME},
    {"AAQR", ARN_VECTOR_AQUIFER_RATE, ARN_DIM_LIQUID_RATE},
    {"AAQT", ARN_VECTOR_AQUIFER_TOTAL, ARN_DIM_LIQUID_VOLUME},
    {"AAQP", ARN_VECTOR_AQUIFER_PRESSURE, ARN_DIM_PRESSURE},
};

static bool is_of_held_sides(const char *keyword)
{
    return keyword[0] == 'F' && strlen(keyword) == 6 && strcmp(keyword + 4, "BC") == 0;
}

/* Fills in a vector's source and quantity. False for a keyword that we lack. */
static bool interpret(arn_subject of, arn_vector *vector)
{
    const char *keyword = vector->keyword;
    for (int i = 0; i < ARN_COUNT_OF(OWN_SOURCES); i++)
        if (strcmp(keyword, OWN_SOURCES[i].keyword) == 0) {
            vector->source = OWN_SOURCES[i].source;
            vector->quantity = (arn_quantity){.dimension = OWN_SOURCES[i].dimension, .of = of};
            return true;
        }
    if (is_of_held_sides(keyword)) {
        const char plain[] = {keyword[0], keyword[1], keyword[2], keyword[3], '\0'};
        vector->source = ARN_VECTOR_HELD_SIDES;
        return arn_quantity_from_keyword(plain, of, &vector->quantity) &&
               vector->quantity.kind <= ARN_QUANTITY_TOTAL;
    }

    /* A request without the subject that its first letter calls for is of a kind that we lack. */
    const char scope = keyword[0];
    const bool lacks_subject = (strchr("WC", scope) && of.well < 0) ||
                               (strchr("BC", scope) && of.cell < 0) ||
                               (scope == 'G' && of.group < 0) || (scope == 'R' && of.region < 0);
    return !lacks_subject && arn_quantity_from_keyword(keyword, of, &vector->quantity);
}

static bool is_listed(const arn_vector_list *list, const char *keyword, arn_subject of)
{
    for (const arn_vector *vector = list->items; vector < list->items + list->count; vector++)
        if (memcmp(&vector->quantity.of, &of, sizeof of) == 0 &&
            strcmp(vector->keyword, keyword) == 0)
            return true;
    return false;
}

/* The arena keeps a lack of memory. */
static bool add(arn_arena *arena, arn_vector_list *list, const char *keyword, arn_subject of)
{
    arn_vector vector = {.keyword = keyword};
    if (!interpret(of, &vector))
        return false;
    arn_vector *items = arn_arena_grow(arena, list->items, list->count + 1, sizeof *items);
    if (items) {
        list->items = items;
        items[list->count++] = vector;
    }
    return true;
}

static void add_standard(arn_arena *arena, arn_vector_list *list, const arn_model *model,
                         const standard_vectors *standard)
{
    for (const char *name = standard->names; *name; name += strspn(name, " ")) {
        const int length = (int)strcspn(name, " ");
        const char *keyword = arn_arena_print(arena, "%.*s", length, name);
        name += length;
        if (!keyword || (is_of_held_sides(keyword) && model->boundary_face_count == 0))
            continue;
        if (keyword[0] != 'W')
            add(arena, list, keyword, ARN_WHOLE_FIELD);
        for (int well = 0; keyword[0] == 'W' && well < model->well_count; well++)
            add(arena, list, keyword, (arn_subject){well, -1, -1, -1});
    }
}

/* Adds " WORD" to `words`, unless it is there already. A list that gets too long is cut. */
static void add_word(char *words, size_t size, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = words; (at = strchr(at, ' ')); at++)
        if (strncmp(at + 1, word, length) == 0 && (at[1 + length] == ' ' || !at[1 + length]))
            return;
    const size_t used = strlen(words);
    snprintf(words + used, size - used, " %s", word);
}

static void add_requested(arn_arena *arena, arn_vector_list *list, const arn_model *model)
{
    char lacking[1024] = "";
    const arn_summary_request *first_lacking = NULL;
    for (int i = 0; i < model->summary_request_count; i++) {
        const arn_summary_request *request = &model->summary_requests[i];
        const arn_subject of = {request->well, request->cell, request->group, request->region};
        if (is_listed(list, request->keyword, of) || add(arena, list, request->keyword, of))
            continue;
        add_word(lacking, sizeof lacking, request->keyword);
        if (!first_lacking)
            first_lacking = request;
    }
    if (first_lacking)
        arn_log(arena->context, ARN_LOG_WARNING, "%s:%d: these summary vectors are not computed:%s",
                first_lacking->file, first_lacking->line, lacking);
}

arn_status arn_list_vectors(arn_arena *arena, const arn_model *model, arn_vector_list *list)
{
    *list = (arn_vector_list){0};
    for (int k = 0; k < ARN_COUNT_OF(STANDARD); k++)
        if (model->phases & STANDARD[k].phases)
            add_standard(arena, list, model, &STANDARD[k]);
    if (model->aquifer_count > 0)
        add_standard(arena, list, model, &(standard_vectors){.names = "FAQR FAQT"});
    if (model->lift_table_count > 0)
        add_standard(arena, list, model, &(standard_vectors){.names = "WTHP"});
    add_requested(arena, list, model);
    return arn_arena_status(arena);
}

arn_status arn_add_vector(arn_arena *arena, arn_vector_list *list, const char *keyword,
                          arn_subject of)
{
    if (!is_listed(list, keyword, of))
        add(arena, list, keyword, of);
    return arn_arena_status(arena);
}

const char *arn_subject_owner(const arn_model *model, arn_subject of)
{
    if (of.well >= 0)
        return model->wells[of.well].name;
    return of.group >= 0 ? model->group_names[of.group] : NULL;
}

const char *arn_vector_name(arn_arena *arena, const arn_model *model, const arn_vector *vector)
{
    const char *name = vector->keyword;
    const arn_subject of = vector->quantity.of;
    if (of.region >= 0)
        return arn_arena_print(arena, "%s:%d", name, of.region + 1);
    if (arn_subject_owner(model, of))
        name = arn_arena_print(arena, "%s:%s", name, arn_subject_owner(model, of));
    if (!name || of.cell < 0)
        return name;
    const arn_grid *grid = &model->grid;
    return arn_arena_print(arena, "%s:%d,%d,%d", name, arn_cell_coordinate(grid, of.cell, 0) + 1,
                           arn_cell_coordinate(grid, of.cell, 1) + 1,
                           arn_cell_coordinate(grid, of.cell, 2) + 1);
}

const char *arn_vector_unit(const arn_vector *vector, const arn_model *model)
{
    if (vector->source == ARN_VECTOR_YEARS)
        return "YEARS";
    return arn_unit_name(model->units, vector->quantity.dimension);
}

static double aquifer_value(const arn_vector *vector, const arn_model *model,
                            const arn_snapshot *snapshot)
{
    const int number = vector->quantity.of.region + 1;
    double sum = 0;
    for (int k = 0; k < model->aquifer_count; k++) {
        const arn_aquifer_report *own = &snapshot->aquifers[k];
        if (number == 0 || model->aquifers[k].number == number)
            sum += vector->source == ARN_VECTOR_AQUIFER_RATE    ? own->rate
                   : vector->source == ARN_VECTOR_AQUIFER_TOTAL ? own->total
                                                                : own->pressure;
    }
    return sum;
}

static double value_in_si(const arn_vector *vector, const arn_model *model,
                          const arn_snapshot *snapshot)
{
    switch (vector->source) {
    case ARN_VECTOR_QUANTITY:
        return arn_quantity_value(&vector->quantity, model, snapshot);
    case ARN_VECTOR_HELD_SIDES:
        return arn_quantity_of_flow(&vector->quantity, &snapshot->boundary);
    case ARN_VECTOR_AQUIFER_RATE:
    case ARN_VECTOR_AQUIFER_TOTAL:
    case ARN_VECTOR_AQUIFER_PRESSURE:
        return aquifer_value(vector, model, snapshot);
    case ARN_VECTOR_TIME:
        return snapshot->time;
    case ARN_VECTOR_YEARS:
        return snapshot->time / (DAYS_IN_YEAR * ARN_DAY);
    case ARN_VECTOR_TIME_STEP:
        return snapshot->step;
    }
    return 0;
}

double arn_vector_value(const arn_vector *vector, const arn_model *model,
                        const arn_snapshot *snapshot)
{
    return arn_in_deck_units(model, vector->quantity.dimension,
                             value_in_si(vector, model, snapshot));
}
