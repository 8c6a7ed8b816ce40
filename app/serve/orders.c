/* What a job may ask for, and the command line that it becomes. Each value is joined to its flag,
 * so none can pass for another flag. */
#include "server.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *key, *flag, *kinds;
    bool is_path;
} MEMBERS[] = {
    {"input", NULL, "run match sens wave dns", true},
    {"kind", NULL, "run match sens wave dns", false},
    {"device", "--device=", "run match sens wave dns", false},
    {"observations", "--obs=", "match sens", true},
    {"config", "--config=", "match sens", true},
    {"method", "--method=", "match sens", false},
    {"settings", "--set=", "match sens wave dns", false},
};

static bool is_among(const char *word, const char *words)
{
    for (const char *at = words; *at; at += strspn(at, " ")) {
        const size_t length = strcspn(at, " ");
        if (strlen(word) == length && strncmp(word, at, length) == 0)
            return true;
        at += length;
    }
    return false;
}

static const char *add_text(const arn_context *context, size_t member, const json_t *value,
                            json_t *words)
{
    const char *text = json_string_value(value);
    if (!text)
        return "expected a string";
    if (MEMBERS[member].is_path && path_fault(context, text))
        return path_fault(context, text);
    if (MEMBERS[member].is_path && access(text, F_OK) != 0)
        return "there is no such file";
    if (MEMBERS[member].flag &&
        json_array_append_new(words, json_pack("s+", MEMBERS[member].flag, text)) != 0)
        return "out of memory";
    return NULL;
}

static const char *add_member(const arn_context *context, const char *kind, const char *key,
                              const json_t *value, json_t *words)
{
    for (size_t n = 0; n < sizeof MEMBERS / sizeof *MEMBERS; n++) {
        if (strcmp(key, MEMBERS[n].key) != 0 || !is_among(kind, MEMBERS[n].kinds))
            continue;
        if (strcmp(key, "settings") != 0)
            return add_text(context, n, value, words);
        if (!json_is_array(value) || json_array_size(value) > MOST_SETTINGS)
            return "expected a list of up to 64 strings";
        const char *fault = NULL;
        for (size_t k = 0; !fault && k < json_array_size(value); k++)
            fault = add_text(context, n, json_array_get(value, k), words);
        return fault;
    }
    return "this kind of job has no such member";
}

json_t *words_of_order(const arn_context *context, const json_t *order, char *problem, size_t size)
{
    const char *kind = json_string_value(json_object_get(order, "kind"));
    const char *input = json_string_value(json_object_get(order, "input"));
    if (!kind || !input || !is_among(kind, MEMBERS[0].kinds)) {
        snprintf(problem, size, "expected an input, and a kind among: %s", MEMBERS[0].kinds);
        return NULL;
    }
    json_t *words = json_pack("[ss]", kind, "--confine=."), *value;
    const char *key;
    json_object_foreach ((json_t *)order, key, value) {
        const char *fault = add_member(context, kind, key, value, words);
        if (fault) {
            snprintf(problem, size, "%s: %s", key, fault);
            json_decref(words);
            return NULL;
        }
    }
    json_array_append_new(words, json_pack("s+", "./", input));
    return words;
}
