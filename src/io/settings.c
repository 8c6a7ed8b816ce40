#include "io/settings.h"

#include "io/number_text.h"
#include "io/text_file.h"

#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum {
    FORMAT_VERSION = 1, /* a file that states none is in format 1 */
    LONGEST_KEY = 64,
    MOST_FAULTS_LISTED = 50
};

/* ---- The tree ---- */

static arn_yaml *enter(arn_arena *arena, arn_yaml *parent, const char *key, const char *origin)
{
    if (parent->kind != ARN_YAML_MAP)
        *parent = (arn_yaml){ARN_YAML_MAP, parent->key, "", origin, .next = parent->next};
    arn_yaml *item = arn_yaml_find(parent, key);
    if (!item && (item = ARN_NEW(arena, arn_yaml, 1))) {
        *item = (arn_yaml){.key = key, .text = "", .origin = origin};
        arn_yaml_append(parent, item);
    }
    return item;
}

static arn_status override(arn_arena *arena, arn_yaml *root, const char *setting)
{
    const int length = (int)strcspn(setting, "=");
    const char *origin = arn_arena_print(arena, "--set %.*s", length, setting);
    char *keys = arn_arena_print(arena, "%.*s", length, setting);
    ARN_TRY(arn_arena_status(arena));
    if (length == 0 || !setting[length])
        return ARN_FAIL(arena->context, ARN_BAD_INPUT, "%s: expected key=value", origin);

    arn_yaml *value, *node = root;
    ARN_TRY(arn_yaml_parse(arena, setting + length + 1, origin, false, &value));
    while (node && keys)
        node = enter(arena, node, strsep(&keys, "."), origin);
    if (!node)
        return ARN_NO_MEMORY;
    value->key = node->key;
    value->next = node->next;
    *node = *value;
    return ARN_OK;
}

arn_status arn_settings_open(arn_arena *arena, const char *path, int override_count,
                             const char *const *overrides, arn_settings *settings)
{
    *settings = (arn_settings){.arena = arena, .root = ARN_NEW(arena, arn_yaml, 1)};
    ARN_TRY(arn_arena_status(arena));
    if (path) {
        const char *text;
        ARN_TRY(arn_read_text(arena, path, &text));
        ARN_TRY(arn_yaml_parse(arena, text, path, true, &settings->root));
    }
    arn_clear_message(arena->context);
    if (settings->root->kind == ARN_YAML_TEXT || settings->root->kind == ARN_YAML_LIST) {
        arn_settings_refuse(settings, settings->root, "expected lines like 'key: value'");
        return ARN_BAD_INPUT;
    }
    for (int k = 0; k < override_count; k++)
        ARN_TRY(override(arena, settings->root, overrides[k]));

    const arn_yaml *stated = arn_settings_take(settings, settings->root, "format_version");
    int version = FORMAT_VERSION;
    arn_setting_whole(settings, stated, 1, INT_MAX, &version);
    if (version > FORMAT_VERSION)
        return arn_settings_fail(settings, stated, ARN_LATER_FORMAT, (long)version,
                                 (long)FORMAT_VERSION);
    return ARN_OK;
}

arn_status arn_settings_open_case(arn_arena *arena, const char *path, int override_count,
                                  const char *const *overrides, arn_settings *settings)
{
    ARN_TRY(arn_settings_open(arena, path, override_count, overrides, settings));
    settings->root->kind = ARN_YAML_MAP;
    settings->root->origin = path ? path : "the case";
    settings->root->line = path ? 1 : 0;
    return ARN_OK;
}

arn_status arn_settings_fail(arn_settings *settings, const arn_yaml *node, const char *format, ...)
{
    char cause[4096];
    va_list arguments;
    va_start(arguments, format);
    arn_format_line(cause, sizeof cause, format, arguments);
    va_end(arguments);
    arn_clear_message(settings->arena->context);
    arn_yaml_complain(settings->arena->context, node, cause);
    return ARN_BAD_INPUT;
}

arn_status arn_settings_blame(arn_settings *settings, const arn_yaml *node, arn_status status)
{
    if (status != ARN_BAD_INPUT)
        return status;
    return arn_settings_fail(settings, node, "%s", settings->arena->context->message);
}

void arn_settings_refuse(arn_settings *settings, const arn_yaml *node, const char *format, ...)
{
    if (++settings->fault_count > MOST_FAULTS_LISTED)
        return;
    char cause[768];
    va_list arguments;
    va_start(arguments, format);
    arn_format_line(cause, sizeof cause, format, arguments);
    va_end(arguments);
    arn_yaml_complain(settings->arena->context, node, cause);
}

static bool refuse_value(arn_settings *settings, const arn_yaml *node, const char *expected)
{
    const char *key = node->key ? node->key : "an item";
    if (node->kind == ARN_YAML_TEXT)
        arn_settings_refuse(settings, node, "%s is '%.60s'; expected %s", key, node->text,
                            expected);
    else
        arn_settings_refuse(settings, node, "%s is %s; expected %s", key,
                            node->kind == ARN_YAML_MAP    ? "a section"
                            : node->kind == ARN_YAML_LIST ? "a list"
                                                          : "empty",
                            expected);
    return false;
}

arn_yaml *arn_settings_take(arn_settings *settings, arn_yaml *section, const char *key)
{
    if (section->kind != ARN_YAML_MAP)
        return NULL;
    const char *keys = arn_arena_print(settings->arena, "%s %s",
                                       section->known_keys ? section->known_keys : "", key);
    section->known_keys = keys ? keys : section->known_keys;
    arn_yaml *item = arn_yaml_find(section, key);
    if (item)
        item->is_used = true;
    return item;
}

/* A section that is absent, or no section, has been complained of already. */
arn_yaml *arn_settings_require(arn_settings *settings, arn_yaml *section, const char *key)
{
    arn_yaml *node = arn_settings_take(settings, section, key);
    if (node && node->kind != ARN_YAML_NOTHING && (node->kind == ARN_YAML_TEXT || node->first))
        return node;
    if (section->kind == ARN_YAML_MAP)
        arn_settings_refuse(settings, node ? node : section, "%s is %s", key,
                            node ? "empty" : "missing");
    return NULL;
}

arn_yaml *arn_settings_section(arn_settings *settings, arn_yaml *section, const char *key)
{
    arn_yaml *item = arn_settings_take(settings, section, key);
    if (item && (item->kind == ARN_YAML_TEXT || item->kind == ARN_YAML_LIST))
        refuse_value(settings, item, "a section, with keys of its own");
    return item ? item : &settings->absent;
}

void arn_settings_unfold(arn_settings *settings, arn_yaml *section, const char *key,
                         const char *main_key)
{
    arn_yaml *node = section->kind == ARN_YAML_MAP ? arn_yaml_find(section, key) : NULL;
    if (!node || !(node->kind == ARN_YAML_TEXT || (node->kind == ARN_YAML_LIST && !main_key)))
        return;
    for (const arn_yaml *item = node->first; item; item = item->next)
        if (item->kind != ARN_YAML_TEXT)
            return;
    if (node->kind == ARN_YAML_TEXT) {
        node->first = arn_arena_copy(settings->arena, node, 1, sizeof *node);
        if (!node->first)
            return;
        node->first->next = NULL;
    }
    node->kind = ARN_YAML_MAP;
    node->text = "";
    for (arn_yaml *item = node->first; item; item = item->next)
        if (main_key)
            item->key = main_key;
        else
            *item = (arn_yaml){ARN_YAML_NOTHING, item->text, "",
                               item->origin,     item->line, .next = item->next};
}

arn_yaml *arn_settings_first(arn_yaml *list)
{
    if (!list || list->kind == ARN_YAML_NOTHING)
        return NULL;
    return list->kind == ARN_YAML_LIST ? list->first : list;
}

arn_yaml *arn_settings_next(const arn_yaml *list, const arn_yaml *item)
{
    return item == list ? NULL : item->next;
}

/* ---- Unknown keys ---- */

/* Levenshtein's: the fewest letters to add, drop or change. */
static int edit_distance(const char *a, const char *b, int b_length)
{
    int row[LONGEST_KEY + 1];
    for (int j = 0; j <= b_length; j++)
        row[j] = j;
    for (int i = 1; i <= LONGEST_KEY && a[i - 1]; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= b_length; j++) {
            const int changed = diagonal + (tolower((unsigned char)a[i - 1]) != b[j - 1]);
            const int resized = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = changed < resized ? changed : resized;
        }
    }
    return row[b_length];
}

static void refuse_key(arn_settings *settings, const arn_yaml *item, const char *known)
{
    const char *nearest = "";
    int nearest_length = 0, least = INT_MAX;
    for (const char *key = known; *key++;) {
        const int length = (int)strcspn(key, " ");
        const bool is_start = *item->key && strncasecmp(key, item->key, strlen(item->key)) == 0;
        const int distance = is_start ? 1 : edit_distance(item->key, key, length);
        if (distance < least) {
            least = distance;
            nearest = key;
            nearest_length = length;
        }
        key += length;
    }
    arn_settings_refuse(settings, item, "unknown key '%.60s'; the nearest valid one is '%.*s'",
                        item->key, nearest_length, nearest);
}

static void refuse_unknown_keys(arn_settings *settings, const arn_yaml *section)
{
    for (const arn_yaml *item = section->first; item; item = item->next) {
        if (!item->is_used && section->known_keys)
            refuse_key(settings, item, section->known_keys);
        refuse_unknown_keys(settings, item);
    }
}

arn_status arn_settings_finish(arn_settings *settings)
{
    ARN_TRY(arn_arena_status(settings->arena));
    refuse_unknown_keys(settings, settings->root);
    return settings->fault_count > 0 ? ARN_BAD_INPUT : ARN_OK;
}

/* ---- Values ---- */

static bool is_given(const arn_yaml *node)
{
    return node && node->kind != ARN_YAML_NOTHING;
}

static bool parse_between(const arn_yaml *node, double low, double high, double *value)
{
    return node->kind == ARN_YAML_TEXT && arn_parse_number(node->text, '.', value) &&
           *value >= low && *value <= high;
}

static bool refuse_number(arn_settings *settings, const arn_yaml *node, const char *what,
                          double low, double high)
{
    char expected[160];
    int used = arn_format(expected, sizeof expected, "%s", what);
    if (low == DBL_MIN)
        used += arn_format(expected + used, sizeof expected - used, " above zero");
    else if (isfinite(low))
        used += arn_format(expected + used, sizeof expected - used, " from %.10g", low);
    if (isfinite(high) && high != INT_MAX)
        arn_format(expected + used, sizeof expected - used, " up to %.10g", high);
    return refuse_value(settings, node, expected);
}

bool arn_setting_number(arn_settings *settings, const arn_yaml *node, double low, double high,
                        double *value)
{
    double number;
    if (!is_given(node))
        return false;
    if (!parse_between(node, low, high, &number))
        return refuse_number(settings, node, "a number", low, high);
    *value = number;
    return true;
}

bool arn_setting_numbers(arn_settings *settings, const arn_yaml *node, int count, double low,
                         double high, double *values)
{
    if (!is_given(node))
        return false;
    const arn_yaml *item = node->kind == ARN_YAML_LIST ? node->first : NULL;
    int found = 0;
    for (; item && found < count && parse_between(item, low, high, &values[found]); found++)
        item = item->next;
    if (found == count && !item)
        return true;
    char what[64];
    arn_format(what, sizeof what, "a list in brackets of %d numbers", count);
    return refuse_number(settings, node, what, low, high);
}

bool arn_setting_whole(arn_settings *settings, const arn_yaml *node, int low, int high, int *value)
{
    double number;
    if (!is_given(node))
        return false;
    if (!parse_between(node, low, high, &number) || number != floor(number))
        return refuse_number(settings, node, "a whole number", low, high);
    *value = (int)number;
    return true;
}

bool arn_setting_text(arn_settings *settings, const arn_yaml *node, const char **text)
{
    if (!is_given(node))
        return false;
    if (node->kind != ARN_YAML_TEXT || !*node->text)
        return refuse_value(settings, node, "some text");
    *text = node->text;
    return true;
}

bool arn_setting_choice(arn_settings *settings, const arn_yaml *node, const char *choices,
                        int *choice)
{
    if (!is_given(node))
        return false;
    char expected[256] = "";
    int place = 0;
    for (const char *word = choices; *word; word += strspn(word, " "), place++) {
        const size_t length = strcspn(word, " "), used = strlen(expected);
        if (strlen(node->text) == length && strncasecmp(node->text, word, length) == 0) {
            *choice = place;
            return true;
        }
        const char *joint = place == 0 ? "" : word[length] ? ", " : " or ";
        arn_format(expected + used, sizeof expected - used, "%s%.*s", joint, (int)length, word);
        word += length;
    }
    return refuse_value(settings, node, expected);
}

bool arn_setting_switch(arn_settings *settings, const arn_yaml *node, bool *value)
{
    int choice = 0;
    if (!arn_setting_choice(settings, node, "false true no yes", &choice))
        return false;
    *value = choice % 2;
    return true;
}

bool arn_setting_bytes(arn_settings *settings, const arn_yaml *node, double *bytes)
{
    static const char PREFIXES[] = "KMGT";
    if (!is_given(node))
        return false;
    const int length = (int)strspn(node->text, "0123456789.eE+");
    char digits[64];
    arn_format(digits, sizeof digits, "%.*s", length, node->text);
    const char *unit = node->text + length + strspn(node->text + length, " ");
    const char *prefix = *unit ? strchr(PREFIXES, toupper((unsigned char)*unit)) : NULL;
    const char *rest = prefix ? unit + 1 : unit;
    double number;
    if (!arn_parse_number(digits, '.', &number) || number <= 0 ||
        (*rest && strcasecmp(rest, "B") != 0))
        return refuse_value(settings, node, "a size such as 500M or 2G");
    *bytes = number * pow(1000, prefix ? (double)(prefix - PREFIXES + 1) : 0);
    return true;
}

bool arn_setting_path(arn_settings *settings, const arn_yaml *node, const char **path)
{
    const char *text = NULL;
    if (!arn_setting_text(settings, node, &text))
        return false;
    *path = node->line > 0 ? arn_path_beside(settings->arena, node->origin, text) : text;
    return *path != NULL;
}
