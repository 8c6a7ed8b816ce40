#include "deck/keywords.h"

#include "core/context.h"
#include "deck/arrays.h"

#include <limits.h>
#include <math.h>
#include <string.h>

const arn_keyword *const arn_keyword_tables[] = {
    arn_section_keywords,     arn_include_keywords,   arn_runspec_keywords,
    arn_grid_keywords,        arn_operation_keywords, arn_fault_keywords,
    arn_boundary_keywords,    arn_pvt_keywords,       arn_saturation_keywords,
    arn_solution_keywords,    arn_summary_keywords,   arn_restart_keywords,
    arn_schedule_keywords,    arn_well_keywords,      arn_connection_keywords,
    arn_control_keywords,     arn_group_keywords,     arn_shape_keywords,
    arn_pair_keywords,        arn_end_point_keywords, arn_hysteresis_keywords,
    arn_threshold_keywords,   arn_barrier_keywords,   arn_pinch_keywords,
    arn_lift_keywords,        arn_economic_keywords,  arn_aquifer_keywords,
    arn_passed_over_keywords, arn_refused_keywords,
};
const int arn_keyword_table_count = ARN_COUNT_OF(arn_keyword_tables);

const arn_keyword *arn_find_keyword(const char *name, int section)
{
    const int array = arn_find_array(name);
    if (array >= 0)
        return &arn_array_kinds[array].keyword;

    const arn_keyword *elsewhere = NULL;
    for (int table = 0; table < arn_keyword_table_count; table++) {
        for (const arn_keyword *row = arn_keyword_tables[table]; row->names; row++) {
            if (arn_find_word(row->names, name) < 0)
                continue;
            if (row->sections & section)
                return row;
            elsewhere = elsewhere ? elsewhere : row;
        }
    }
    return elsewhere;
}

int arn_find_word(const char *list, const char *word)
{
    for (int index = 0;; list++) {
        const char *rest = word;
        while (*list == *rest && *list != '\0' && *list != ' ' && *list != '|') {
            list++;
            rest++;
        }
        const size_t left_over = strcspn(list, " |");
        if (left_over == 0 && *rest == '\0')
            return index;
        list += left_over;
        if (*list == '\0')
            return -1;
        index += *list == ' ';
    }
}

const char *arn_section_name(int sections)
{
    static const char *const NAMES[] = {"RUNSPEC", "GRID",     "EDIT",    "PROPS",
                                        "REGIONS", "SOLUTION", "SUMMARY", "SCHEDULE"};
    for (int i = 0; i < ARN_COUNT_OF(NAMES); i++)
        if (sections & (ARN_RUNSPEC << i))
            return NAMES[i];
    return "the text before RUNSPEC";
}

bool arn_in_range(double value, arn_range range)
{
    switch (range) {
    case ARN_NOT_NEGATIVE:
        return value >= 0 && isfinite(value);
    case ARN_POSITIVE:
        return value > 0 && isfinite(value);
    case ARN_FRACTION:
        return value >= 0 && value <= 1;
    case ARN_ZERO_OR_ONE:
        return value == 0 || value == 1;
    case ARN_WHOLE_NUMBER:
    case ARN_COUNTING_NUMBER:
        return value >= (range == ARN_COUNTING_NUMBER) && value <= INT_MAX && value == floor(value);
    default:
        return isfinite(value);
    }
}

const char *arn_range_text(arn_range range)
{
    static const char *const TEXTS[] = {
        [ARN_ANY_NUMBER] = "a finite number",
        [ARN_NOT_NEGATIVE] = "zero or more",
        [ARN_POSITIVE] = "a positive number",
        [ARN_FRACTION] = "a number from 0 to 1",
        [ARN_ZERO_OR_ONE] = "0 or 1",
        [ARN_COUNTING_NUMBER] = "a whole number from 1 on",
        [ARN_WHOLE_NUMBER] = "a whole number from 0 on",
    };
    return TEXTS[range];
}
