#include "match/observed/gatherer.h"

#include "deck/box.h"
#include "io/number_text.h"
#include "io/text_file.h"
#include "reservoir/report/vectors.h"

#include <ctype.h>
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_FAULTS_LISTED = 50
};

/* A date this close to a report time means that time: decks give times in rounded days. */
static const double NEAR_SECONDS = 1;

/* Default errors: a share of the value, and at least a share of the keyword's largest value. */
static const double RELATIVE_ERROR = 0.05, LEAST_ERROR_SHARE = 0.02;
static const double PRESSURE_FACTOR = 0.2; /* on both */

void arn_gatherer_refuse(arn_gatherer *in, const char *format, ...)
{
    if (++in->fault_count > MOST_FAULTS_LISTED)
        return;
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    arn_format_line(cause, sizeof cause, format, arguments);
    va_end(arguments);
    arn_add_message(in->scratch.context, "%s:%d: %s", in->path, in->line, cause);
}

/* ---- Vectors ---- */

bool arn_can_observe(const char *keyword, arn_quantity *quantity)
{
    if (!arn_quantity_from_keyword(keyword, ARN_WHOLE_FIELD, quantity) || quantity->from_history)
        return false;
    if (quantity->kind == ARN_QUANTITY_CELL_PRESSURE)
        return quantity->counts == 1 << ARN_OIL;
    return strchr("FGW", keyword[0]) && quantity->kind <= ARN_QUANTITY_MEAN_PRESSURE &&
           !(quantity->counts >> ARN_VOIDAGE);
}

bool arn_split_vector_key(const char *key, arn_split_key *split)
{
    const size_t length = strcspn(key, ": _");
    *split = (arn_split_key){.subject = key + length + strspn(key + length, ": _")};
    for (size_t k = 0; k < length && k + 1 < sizeof split->keyword; k++)
        split->keyword[k] = (char)toupper((unsigned char)key[k]);
    return arn_quantity_from_keyword(split->keyword, ARN_WHOLE_FIELD, &(arn_quantity){0});
}

/* The exact spelling wins over one in another case. */
static int find_name(const arn_model *model, bool of_group, const char *name)
{
    int found = -1;
    for (int k = 0; k < (of_group ? model->group_count : model->well_count); k++) {
        const char *known = of_group ? model->group_names[k] : model->wells[k].name;
        if (strcmp(known, name) == 0)
            return k;
        if (found < 0 && strcasecmp(known, name) == 0)
            found = k;
    }
    return found;
}

/* The active cell that a text like 3,4,1 names, or -1. */
static int find_cell(const arn_grid *grid, const char *text)
{
    int at[3];
    for (int axis = 0; axis < 3; axis++) {
        char *end;
        const long number = strtol(text, &end, 10);
        if (number < 1 || number > grid->shape[axis])
            return -1;
        at[axis] = (int)number - 1;
        text = end + (axis < 2 ? strspn(end, ", ") : 0);
    }
    const int cell = arn_cell_at(grid, at[0], at[1], at[2]);
    return *text || grid->active_of_cell[cell] < 0 ? -1 : cell;
}

static void find_subject(arn_gatherer *in, const char *keyword, const char *name, arn_subject *of)
{
    const char *kind = keyword[0] == 'W' ? "well" : keyword[0] == 'G' ? "group" : "cell";
    if (keyword[0] == 'F') {
        if (*name && strcasecmp(name, "FIELD") != 0)
            arn_gatherer_refuse(in,
                                "%s is of the whole field, not of '%.60s'; leave the well empty",
                                keyword, name);
    } else if (!*name) {
        arn_gatherer_refuse(in, "the %s is missing", kind);
    } else if (keyword[0] == 'B') {
        of->cell = find_cell(&in->model->grid, name);
        if (of->cell < 0)
            arn_gatherer_refuse(in, "'%.60s' is no active cell; expected its I,J,K", name);
    } else {
        int *number = keyword[0] == 'W' ? &of->well : &of->group;
        *number = find_name(in->model, keyword[0] == 'G', name);
        if (*number < 0)
            arn_gatherer_refuse(in, "unknown %s '%.60s'; expected a name from the deck's WELSPECS",
                                kind, name);
    }
}

bool arn_gather_vector(arn_gatherer *in, const char *key, const char *subject,
                       arn_observation *item)
{
    const int faults = in->fault_count;
    arn_split_key split;
    if (!*key)
        arn_gatherer_refuse(in, "the keyword is missing");
    else if (!arn_split_vector_key(key, &split) || !arn_can_observe(split.keyword, &item->quantity))
        arn_gatherer_refuse(in,
                            "cannot match the keyword '%.60s'; expected a surface rate, total or "
                            "ratio of a well, a group or the field (WOPR, FWIT, GGOR, ...), WBHP, "
                            "FPR or BPR",
                            key);
    else if (!(item->quantity.counts & in->model->phases) && item->quantity.counts)
        arn_gatherer_refuse(in, "%s is of a phase that the deck lacks", split.keyword);
    else if (*split.subject && *subject && strcasecmp(split.subject, subject) != 0)
        arn_gatherer_refuse(in, "'%.60s' is given for '%.60s'; expected one name", key, subject);
    else
        find_subject(in, split.keyword, *split.subject ? split.subject : subject,
                     &item->quantity.of);
    if (in->fault_count > faults)
        return false;

    const arn_observations *result = in->result;
    const char *last = result->count > 0 ? result->items[result->count - 1].keyword : "";
    item->keyword = strcmp(last, split.keyword) == 0
                        ? last
                        : arn_arena_print(&in->result->arena, "%s", split.keyword);
    return item->keyword != NULL;
}

const char *arn_observation_name(arn_arena *arena, const arn_model *model,
                                 const arn_observation *item)
{
    return arn_vector_name(arena, model,
                           &(arn_vector){.keyword = item->keyword, .quantity = item->quantity});
}

/* ---- Times and values ---- */

static double snap_to_report_time(const arn_model *model, double time)
{
    double snapped = time, gap = NEAR_SECONDS;
    for (int step = 0; step < model->report_step_count; step++) {
        const double report_time = model->report_steps[step].end_time;
        if (fabs(report_time - time) <= gap) {
            gap = fabs(report_time - time);
            snapped = report_time;
        }
    }
    return snapped;
}

bool arn_gather_time(arn_gatherer *in, double time, arn_observation *item)
{
    const arn_model *model = in->model;
    if (in->rules->until > 0 && time > in->rules->until + NEAR_SECONDS)
        return false;
    const double start = arn_date_to_seconds(model->start), some_centuries = 1e10;
    const int steps = model->report_step_count;
    const double duration = steps > 0 ? model->report_steps[steps - 1].end_time : 0;
    item->time = snap_to_report_time(model, time);
    if (item->time >= NEAR_SECONDS && item->time <= duration)
        return true;
    const double shown = start + fmax(fmin(time, duration + some_centuries), -some_centuries);
    arn_gatherer_refuse(in, "the date %s is %s the run; expected one after %s and up to %s",
                        arn_format_date(shown).text,
                        fabs(time) < NEAR_SECONDS ? "the very start of" : "outside",
                        arn_format_date(start).text, arn_format_date(start + duration).text);
    return false;
}

static bool is_wanted(arn_gatherer *in, const arn_observation *item)
{
    const arn_observation_rules *rules = in->rules;
    const char *name =
        rules->pattern_count > 0 ? arn_observation_name(&in->scratch, in->model, item) : NULL;
    for (int k = 0; name && k < rules->pattern_count; k++)
        if (fnmatch(rules->patterns[k], item->keyword, FNM_CASEFOLD) == 0 ||
            fnmatch(rules->patterns[k], name, FNM_CASEFOLD) == 0)
            return true;
    return rules->pattern_count == 0;
}

void arn_gather(arn_gatherer *in, arn_observation item)
{
    arn_observations *result = in->result;
    const double unit = arn_observation_unit(in->model, &item);
    if (!isfinite(item.value * unit))
        arn_gatherer_refuse(in, "the value %g is too large", item.value);
    if (!isnan(item.error) && (item.error <= 0 || !isnormal(item.error * unit)))
        arn_gatherer_refuse(in, "the error is %g; expected a standard deviation above zero",
                            item.error);
    if (!is_wanted(in, &item))
        return;
    arn_observation *items =
        arn_arena_grow(&result->arena, result->items, result->count + 1, sizeof item);
    if (!items)
        return;
    item.value *= unit;
    item.error *= unit;
    item.row = result->count;
    result->items = items;
    items[result->count++] = item;
}

/* ---- The whole set ---- */

/* In SI units, and with nothing left open. */
static arn_error_rule error_rule_for(const arn_gatherer *in, const arn_observation *like)
{
    const arn_observations *result = in->result;
    const arn_observation_rules *rules = in->rules;
    const double unit = arn_observation_unit(in->model, like);
    const double factor = like->quantity.dimension == ARN_DIM_PRESSURE ? PRESSURE_FACTOR : 1;
    double largest = 0;
    for (int k = 0; k < result->count; k++)
        if (strcmp(result->items[k].keyword, like->keyword) == 0)
            largest = fmax(largest, fabs(result->items[k].value));

    arn_error_rule rule = {like->keyword,
                           factor *
                               (rules->relative_error > 0 ? rules->relative_error : RELATIVE_ERROR),
                           factor * LEAST_ERROR_SHARE * (largest > 0 ? largest : unit)};
    for (int k = 0; k < rules->error_rule_count; k++) {
        const arn_error_rule *own = &rules->error_rules[k];
        if (strcmp(own->keyword, like->keyword) == 0) {
            rule.relative = isnan(own->relative) ? rule.relative : own->relative;
            rule.least = isnan(own->least) ? rule.least : own->least * unit;
        }
    }
    return rule;
}

static void fill_in_errors(const arn_gatherer *in)
{
    arn_observation *end = in->result->items + in->result->count;
    for (arn_observation *first = in->result->items; first < end; first++) {
        if (!isnan(first->error))
            continue;
        const arn_error_rule rule = error_rule_for(in, first);
        arn_log(in->scratch.context, ARN_LOG_INFO, "%s has errors of %g%%, and at least %.3g %s",
                rule.keyword, 100 * rule.relative,
                rule.least / arn_observation_unit(in->model, first),
                arn_unit_name(in->model->units, first->quantity.dimension));
        for (arn_observation *item = first; item < end; item++)
            if (isnan(item->error) && strcmp(item->keyword, rule.keyword) == 0)
                item->error = fmax(rule.relative * fabs(item->value), rule.least);
    }
}

static arn_status number_vectors(arn_gatherer *in)
{
    arn_observations *result = in->result;
    int *first_of = ARN_NEW(&in->scratch, int, result->count);
    if (!first_of)
        return ARN_NO_MEMORY;
    for (arn_observation *item = result->items; item < result->items + result->count; item++) {
        for (item->vector = 0; item->vector < result->vector_count; item->vector++) {
            const arn_observation *first = &result->items[first_of[item->vector]];
            if (memcmp(&first->quantity.of, &item->quantity.of, sizeof(arn_subject)) == 0 &&
                strcmp(first->keyword, item->keyword) == 0)
                break;
        }
        if (item->vector == result->vector_count)
            first_of[result->vector_count++] = item->row;
    }
    return ARN_OK;
}

static int compare_by_time(const void *left, const void *right)
{
    const arn_observation *a = left, *b = right;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->row - b->row;
}

static arn_status read_source(arn_gatherer *in)
{
    if (!in->rules->path) {
        arn_gather_history(in);
        return ARN_OK;
    }
    const char *text;
    in->path = in->result->path = arn_arena_print(&in->result->arena, "%s", in->rules->path);
    ARN_TRY(arn_arena_status(&in->result->arena));
    ARN_TRY(arn_read_text(&in->scratch, in->path, &text));
    return arn_looks_like_ert(text) ? arn_gather_ert(in, text) : arn_gather_table(in, text);
}

static arn_status gather_all(arn_gatherer *in)
{
    arn_context *context = in->scratch.context;
    arn_observations *result = in->result;
    arn_clear_message(context);
    ARN_TRY(read_source(in));
    if (in->scratch.failed || result->arena.failed)
        return ARN_NO_MEMORY;
    if (in->fault_count > MOST_FAULTS_LISTED)
        arn_add_message(context, "%s: and %d more faults", in->path,
                        in->fault_count - MOST_FAULTS_LISTED);
    if (in->fault_count > 0)
        return ARN_BAD_INPUT;

    const bool selects = in->rules->until > 0 || in->rules->pattern_count > 0;
    if (result->count == 0 && !result->path && !selects)
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "%s: the deck has no history; expected WCONHIST or WCONINJH in it, or "
                        "observations: --obs FILE",
                        in->path);
    if (result->count == 0)
        return ARN_FAIL(context, ARN_BAD_INPUT, "%s:%d: no observations %s", in->path, in->line,
                        selects ? "are left by the keys 'until' and 'vectors'" : "were found");
    fill_in_errors(in);
    ARN_TRY(number_vectors(in));
    qsort(result->items, result->count, sizeof *result->items, compare_by_time);
    return ARN_OK;
}

arn_status arn_observations_gather(arn_context *context, const arn_model *model,
                                   const arn_observation_rules *rules,
                                   arn_observations **observations)
{
    *observations = NULL;
    if (!model)
        return ARN_FAIL(context, ARN_BAD_INPUT, "observations need a model");
    arn_arena arena = {.context = context};
    arn_observations *result = ARN_NEW(&arena, arn_observations, 1);
    if (!result)
        return ARN_NO_MEMORY;
    *result = (arn_observations){.arena = arena, .model = model};

    arn_gatherer in = {result, model, rules, {.context = context}, .path = model->path, .line = 1};
    const arn_status status = gather_all(&in);
    arn_arena_release(&in.scratch);
    if (status == ARN_OK)
        *observations = result;
    else
        arn_observations_destroy(result);
    return status;
}

arn_status arn_observations_read(arn_context *context, const arn_model *model, const char *path,
                                 arn_observations **observations)
{
    return arn_observations_gather(context, model, &(arn_observation_rules){.path = path},
                                   observations);
}

void arn_observations_destroy(arn_observations *observations)
{
    if (observations)
        arn_arena_release(&observations->arena);
}
