/* EQLOPTS and THPRES: differences of pressure that flow between equilibration regions must
 * overcome. */
#include "deck/reader.h"

#include <math.h>

#define OPTION_ITEM                                        \
    {                                                      \
        "option", ARN_CHOICE, .choices = "IRREVERS THPRES" \
    }

static const arn_item EQLOPTS[] = {OPTION_ITEM, OPTION_ITEM, {0}};

static void set_options(arn_reader *reader, const arn_record *record)
{
    for (const arn_value *option = record->values; option < record->values + 2; option++) {
        reader->thresholds_are_one_way |= option->given && option->integer == 0;
        reader->has_thresholds |= option->given && option->integer == 1;
    }
}

static const arn_item THPRES[] = {
    {"from region", ARN_INTEGER, .range = ARN_POSITIVE, .required = true},
    {"to region", ARN_INTEGER, .range = ARN_POSITIVE, .required = true},
    {"threshold, or by default what holds the initial state", ARN_REAL, ARN_DIM_PRESSURE,
     ARN_NOT_NEGATIVE, .fallback = NAN},
    {0},
};

static void set_threshold(arn_reader *reader, const arn_record *record)
{
    arn_model *model = reader->model;
    const int count = model->threshold_region_count = reader->equil_region_count;
    const int from = record->values[0].integer - 1, to = record->values[1].integer - 1;
    if (!reader->has_thresholds && record->index == 0)
        arn_deck_error(reader, record->place,
                       "THPRES is not switched on; expected THPRES in EQLOPTS");
    if (from >= count || to >= count || from == to) {
        arn_deck_error(reader, record->place,
                       "THPRES names regions %d and %d; expected two different ones up to %d, as "
                       "set by EQLDIMS item 1",
                       from + 1, to + 1, count);
        return;
    }
    if (!model->thresholds)
        model->thresholds = ARN_NEW(&model->arena, double, ((size_t)count * count));
    if (!model->thresholds)
        return;
    model->thresholds[from * count + to] = record->values[2].number;
    if (!reader->thresholds_are_one_way)
        model->thresholds[to * count + from] = record->values[2].number;
}

const arn_keyword arn_threshold_keywords[] = {
    {"EQLOPTS", ARN_RUNSPEC, ARN_ONE_RECORD, EQLOPTS, .handle = set_options},
    {"THPRES", ARN_SOLUTION, ARN_RECORD_LIST, THPRES, .handle = set_threshold},
    {0},
};
