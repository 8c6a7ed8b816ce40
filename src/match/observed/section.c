#include "match/observed/section.h"

#include <ctype.h>
#include <float.h>
#include <math.h>

/* Whether a date reads the same in either order, or in the one that is known. */
static bool parse_certain_date(const char *text, const arn_observation_rules *rules,
                               double *seconds)
{
    double readings[2] = {NAN, NAN};
    for (arn_date_order order = ARN_DAY_FIRST; order <= ARN_MONTH_FIRST; order++) {
        arn_date date;
        if ((!rules->knows_date_order || order == rules->date_order) &&
            arn_parse_date(text, order, &date))
            readings[order] = arn_date_to_seconds(date);
    }
    *seconds = fmin(readings[0], readings[1]);
    return *seconds == fmax(readings[0], readings[1]);
}

static void read_until(arn_settings *settings, const arn_yaml *node, const arn_model *model,
                       arn_observation_rules *rules)
{
    const char *text;
    double seconds;
    if (!arn_setting_text(settings, node, &text))
        return;
    if (!parse_certain_date(text, rules, &seconds)) {
        arn_settings_refuse(settings, node, "until is '%.60s'; expected a date such as 2021-03-02",
                            text);
        return;
    }
    rules->until = seconds - arn_date_to_seconds(model->start);
    if (rules->until <= 0)
        arn_settings_refuse(settings, node, "until is '%.60s'; expected a date after the start, %s",
                            text, arn_format_date(arn_date_to_seconds(model->start)).text);
}

static arn_status read_patterns(arn_settings *settings, arn_yaml *list,
                                arn_observation_rules *rules)
{
    for (arn_yaml *node = arn_settings_first(list); node; node = arn_settings_next(list, node)) {
        rules->patterns = arn_arena_grow(settings->arena, rules->patterns, rules->pattern_count + 1,
                                         sizeof *rules->patterns);
        ARN_TRY(arn_arena_status(settings->arena));
        rules->pattern_count +=
            arn_setting_text(settings, node, &rules->patterns[rules->pattern_count]);
    }
    return ARN_OK;
}

static arn_status read_error_rule(arn_settings *settings, arn_yaml *errors, const char *key,
                                  arn_observation_rules *rules)
{
    char *keyword = arn_arena_print(settings->arena, "%s", key);
    rules->error_rules = arn_arena_grow(settings->arena, rules->error_rules,
                                        rules->error_rule_count + 1, sizeof *rules->error_rules);
    ARN_TRY(arn_arena_status(settings->arena));
    for (char *letter = keyword; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);

    arn_yaml *own = arn_settings_section(settings, errors, key);
    if (!arn_can_observe(keyword, &(arn_quantity){0}))
        arn_settings_refuse(settings, own, "errors has '%.60s'; expected a keyword such as WOPR",
                            key);
    arn_error_rule *rule = &rules->error_rules[rules->error_rule_count++];
    *rule = (arn_error_rule){keyword, NAN, NAN};
    arn_setting_number(settings, arn_settings_take(settings, own, "relative"), 0, INFINITY,
                       &rule->relative);
    arn_setting_number(settings, arn_settings_take(settings, own, "least"), DBL_MIN, INFINITY,
                       &rule->least);
    return ARN_OK;
}

arn_status arn_read_observation_rules(arn_settings *settings, arn_yaml *section,
                                      const arn_model *model, arn_observation_rules *rules)
{
    int order = ARN_DAY_FIRST;
    *rules = (arn_observation_rules){0};
    arn_setting_path(settings, arn_settings_take(settings, section, "file"), &rules->path);
    rules->knows_date_order =
        arn_setting_choice(settings, arn_settings_take(settings, section, "date_order"),
                           "day_first month_first", &order);
    rules->date_order = order;
    read_until(settings, arn_settings_take(settings, section, "until"), model, rules);
    ARN_TRY(read_patterns(settings, arn_settings_take(settings, section, "vectors"), rules));
    arn_setting_number(settings, arn_settings_take(settings, section, "relative_error"), DBL_MIN,
                       INFINITY, &rules->relative_error);

    arn_yaml *errors = arn_settings_section(settings, section, "errors");
    for (arn_yaml *node = errors->first; errors->kind == ARN_YAML_MAP && node; node = node->next)
        ARN_TRY(read_error_rule(settings, errors, node->key, rules));
    return ARN_OK;
}
