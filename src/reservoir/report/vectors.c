#include "reservoir/report/vectors.h"

#include "reservoir/report/case_files.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double DAYS_IN_YEAR = 365.25;

static const char *const FIELD_KEYWORDS[] = {
    "TIME", "YEARS", "FOPR", "FWPR", "FLPR", "FVPR", "FWIR", "FVIR", "FOPT",
    "FWPT", "FLPT",  "FVPT", "FWIT", "FVIT", "FWCT", "FPR",  "FOIP", "FWIP",
};
static const char *const HELD_SIDE_KEYWORDS[] = {
    "FOPRBC", "FWPRBC", "FOIRBC", "FWIRBC", "FOPTBC", "FWPTBC", "FOITBC", "FWITBC",
};
static const char *const WELL_KEYWORDS[] = {
    "WOPR", "WWPR", "WLPR", "WVPR", "WWIR", "WVIR", "WOPT",
    "WWPT", "WLPT", "WVPT", "WWIT", "WVIT", "WWCT", "WBHP",
};

/* Vectors with a source of their own. Those that name a quantity take its phase and direction. */
static const struct {
    const char *keyword;
    arn_vector_source source;
    arn_dimension dimension;
    const char *quantity;
} SPECIAL[] = {
    {"TIME", ARN_VECTOR_TIME, .dimension = ARN_DIM_TIME},
    {"YEARS", ARN_VECTOR_YEARS, .dimension = ARN_DIM_NONE},
    {"TIMESTEP", ARN_VECTOR_TIME_STEP, .dimension = ARN_DIM_TIME},
    {"FRPV", ARN_VECTOR_PORE_VOLUME, .dimension = ARN_DIM_RESERVOIR_VOLUME},
    {"COPR", ARN_VECTOR_CONNECTION, .quantity = "WOPR"},
    {"CWPR", ARN_VECTOR_CONNECTION, .quantity = "WWPR"},
    {"CWIR", ARN_VECTOR_CONNECTION, .quantity = "WWIR"},
    {"FOPRBC", ARN_VECTOR_HELD_SIDES, .quantity = "FOPR"},
    {"FWPRBC", ARN_VECTOR_HELD_SIDES, .quantity = "FWPR"},
    {"FOIRBC", ARN_VECTOR_HELD_SIDES, .quantity = "FOIR"},
    {"FWIRBC", ARN_VECTOR_HELD_SIDES, .quantity = "FWIR"},
    {"FOPTBC", ARN_VECTOR_HELD_SIDES, .quantity = "FOPT"},
    {"FWPTBC", ARN_VECTOR_HELD_SIDES, .quantity = "FWPT"},
    {"FOITBC", ARN_VECTOR_HELD_SIDES, .quantity = "FOIT"},
    {"FWITBC", ARN_VECTOR_HELD_SIDES, .quantity = "FWIT"},
};

/* Fills in a vector's source and quantity. False for a keyword that we lack. */
static bool interpret(const arn_model *model, arn_vector *vector)
{
    const char *quantity = vector->keyword;
    for (int i = 0; i < ARN_COUNT_OF(SPECIAL); i++) {
        if (strcmp(vector->keyword, SPECIAL[i].keyword) == 0) {
            vector->source = SPECIAL[i].source;
            vector->quantity.dimension = SPECIAL[i].dimension;
            quantity = SPECIAL[i].quantity;
        }
    }
    if (vector->source == ARN_VECTOR_CONNECTION && (vector->well < 0 || vector->cell < 0))
        return false;
    const int active_cell = vector->cell < 0 ? -1 : model->grid.active_of_cell[vector->cell];
    return !quantity ||
           arn_quantity_from_keyword(quantity, vector->well, active_cell, &vector->quantity);
}

static bool is_listed(const arn_vector_list *list, const arn_summary_request *request)
{
    for (const arn_vector *vector = list->items; vector < list->items + list->count; vector++)
        if (vector->well == request->well && vector->cell == request->cell &&
            strcmp(vector->keyword, request->keyword) == 0)
            return true;
    return false;
}

static bool add(arn_vector_list *list, const arn_model *model, const char *keyword, int well,
                int cell)
{
    arn_vector vector = {.keyword = keyword, .well = well, .cell = cell};
    if (!interpret(model, &vector))
        return false;
    list->items[list->count++] = vector;
    return true;
}

static void add_standard(arn_vector_list *list, const arn_model *model)
{
    for (int i = 0; i < ARN_COUNT_OF(FIELD_KEYWORDS); i++)
        add(list, model, FIELD_KEYWORDS[i], -1, -1);
    if (model->boundary_face_count > 0)
        for (int i = 0; i < ARN_COUNT_OF(HELD_SIDE_KEYWORDS); i++)
            add(list, model, HELD_SIDE_KEYWORDS[i], -1, -1);
    for (int i = 0; i < ARN_COUNT_OF(WELL_KEYWORDS); i++)
        for (int well = 0; well < model->well_count; well++)
            add(list, model, WELL_KEYWORDS[i], well, -1);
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

static void add_requested(arn_context *context, arn_vector_list *list, const arn_model *model)
{
    char lacking[1024] = "";
    const arn_summary_request *first_lacking = NULL;
    for (int i = 0; i < model->summary_request_count; i++) {
        const arn_summary_request *request = &model->summary_requests[i];
        if (is_listed(list, request) ||
            add(list, model, request->keyword, request->well, request->cell))
            continue;
        add_word(lacking, sizeof lacking, request->keyword);
        if (!first_lacking)
            first_lacking = request;
    }
    if (first_lacking)
        arn_log(context, ARN_LOG_WARNING, "%s:%d: these summary vectors are not computed:%s",
                first_lacking->file, first_lacking->line, lacking);
}

arn_status arn_list_vectors(arn_arena *arena, const arn_model *model, arn_vector_list *list)
{
    const size_t most = (size_t)model->well_count * ARN_COUNT_OF(WELL_KEYWORDS) +
                        ARN_COUNT_OF(FIELD_KEYWORDS) + ARN_COUNT_OF(HELD_SIDE_KEYWORDS) +
                        model->summary_request_count;
    *list = (arn_vector_list){.items = ARN_NEW(arena, arn_vector, most)};
    if (!list->items)
        return ARN_NO_MEMORY;
    add_standard(list, model);
    add_requested(arena->context, list, model);
    return ARN_OK;
}

const char *arn_vector_unit(const arn_vector *vector, const arn_model *model)
{
    if (vector->source == ARN_VECTOR_YEARS)
        return "YEARS";
    return arn_unit_name(model->units, vector->quantity.dimension);
}

static int phase_of(const arn_quantity *quantity)
{
    return quantity->counts[ARN_WATER] ? ARN_WATER : ARN_OIL;
}

static double held_side_flow(const arn_quantity *quantity, const arn_flow *flow)
{
    return quantity->kind == ARN_QUANTITY_RATE
               ? flow->rate[quantity->direction][phase_of(quantity)]
               : flow->total[quantity->direction][phase_of(quantity)];
}

static double connection_rate(const arn_vector *vector, const arn_well_report *well)
{
    if (well->setting->status == ARN_WELL_SHUT)
        return 0;
    const double sign = vector->quantity.direction == ARN_PRODUCED ? 1 : -1;
    for (int i = 0; i < well->setting->connection_count; i++)
        if (well->setting->connections[i].cell == vector->cell)
            return fmax(0, sign * well->connection_rate[i][phase_of(&vector->quantity)]);
    return 0;
}

static double value_in_si(const arn_vector *vector, const arn_model *model,
                          const arn_snapshot *snapshot)
{
    switch (vector->source) {
    case ARN_VECTOR_QUANTITY:
        return arn_quantity_value(&vector->quantity, model, snapshot);
    case ARN_VECTOR_HELD_SIDES:
        return held_side_flow(&vector->quantity, &snapshot->boundary);
    case ARN_VECTOR_CONNECTION:
        return connection_rate(vector, &snapshot->wells[vector->well]);
    case ARN_VECTOR_TIME:
        return snapshot->time;
    case ARN_VECTOR_YEARS:
        return snapshot->time / (DAYS_IN_YEAR * ARN_DAY);
    case ARN_VECTOR_TIME_STEP:
        return snapshot->step;
    case ARN_VECTOR_PORE_VOLUME:
        return snapshot->pore_volume;
    }
    return 0;
}

double arn_vector_value(const arn_vector *vector, const arn_model *model,
                        const arn_snapshot *snapshot)
{
    return arn_in_deck_units(model, vector->quantity.dimension,
                             value_in_si(vector, model, snapshot));
}
