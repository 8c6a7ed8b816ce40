/* Reading settings from a YAML file, with others put over them by name.
 *
 * Ask for each key that a section may have. A key that is absent leaves the value as it is, faults
 * pile up in the context's message, and at the end every key that nobody asked for is one. */
#ifndef ARN_IO_SETTINGS_H
#define ARN_IO_SETTINGS_H

#include "io/yaml.h"

typedef struct arn_settings {
    arn_arena *arena;
    arn_yaml *root;
    arn_yaml absent; /* stands for each section that is not there */
    int fault_count;
} arn_settings;

/* `path` may be NULL. Each of `overrides` is like "section.key=value", with the value in YAML. */
arn_status arn_settings_open(arn_arena *arena, const char *path, int override_count,
                             const char *const *overrides, arn_settings *settings);

/* The same for a case, which has keys that it cannot do without. */
arn_status arn_settings_open_case(arn_arena *arena, const char *path, int override_count,
                                  const char *const *overrides, arn_settings *settings);

/* Reports the unknown keys, and whether there was any fault. */
arn_status arn_settings_finish(arn_settings *settings);

void arn_settings_refuse(arn_settings *settings, const arn_yaml *node, const char *format, ...)
    ARN_PRINTF(3);

/* For a fault that is found after the reading. It is the whole message, and ARN_BAD_INPUT. */
arn_status arn_settings_fail(arn_settings *settings, const arn_yaml *node, const char *format, ...)
    ARN_PRINTF(3);

/* Puts a node's place before the message, if the status is ARN_BAD_INPUT. */
arn_status arn_settings_blame(arn_settings *settings, const arn_yaml *node, arn_status status);

/* The value of a key, whatever it is, or NULL. */
arn_yaml *arn_settings_take(arn_settings *settings, arn_yaml *section, const char *key);

/* A key that is missing or empty is a fault, and NULL. */
arn_yaml *arn_settings_require(arn_settings *settings, arn_yaml *section, const char *key);

/* Never NULL. */
arn_yaml *arn_settings_section(arn_settings *settings, arn_yaml *section, const char *key);

/* Short ways to write a section, to be undone before it is read. With a `main_key`, "key: value"
 * stands for that one setting. With NULL, "key: [a, b]" stands for those keys, left empty. */
void arn_settings_unfold(arn_settings *settings, arn_yaml *section, const char *key,
                         const char *main_key);

/* The first item of a list. A single value counts as a list of one, and NULL as an empty one. */
arn_yaml *arn_settings_first(arn_yaml *list);
arn_yaml *arn_settings_next(const arn_yaml *list, const arn_yaml *item);

/* Each of these reads a node, which may be NULL, and returns whether it gave a value. */

/* From `low` to `high`, both included. A `low` of DBL_MIN means above zero. */
bool arn_setting_number(arn_settings *settings, const arn_yaml *node, double low, double high,
                        double *value);
bool arn_setting_numbers(arn_settings *settings, const arn_yaml *node, int count, double low,
                         double high, double *values);
bool arn_setting_whole(arn_settings *settings, const arn_yaml *node, int low, int high, int *value);
bool arn_setting_text(arn_settings *settings, const arn_yaml *node, const char **text);

/* The place, from 0, of the word among `choices`, which are parted by blanks. Case is ignored. */
bool arn_setting_choice(arn_settings *settings, const arn_yaml *node, const char *choices,
                        int *choice);
bool arn_setting_switch(arn_settings *settings, const arn_yaml *node, bool *value);

/* Such as 500M or 2G, in powers of 1000. */
bool arn_setting_bytes(arn_settings *settings, const arn_yaml *node, double *bytes);

/* A relative path in a file starts from that file's folder. */
bool arn_setting_path(arn_settings *settings, const arn_yaml *node, const char **path);

#endif
