/* A YAML document as a tree, parsed by libfyaml. */
#ifndef ARN_IO_YAML_H
#define ARN_IO_YAML_H

#include "core/arena.h"

typedef enum arn_yaml_kind {
    ARN_YAML_NOTHING,
    ARN_YAML_TEXT,
    ARN_YAML_LIST,
    ARN_YAML_MAP
} arn_yaml_kind;

typedef struct arn_yaml {
    arn_yaml_kind kind;
    const char *key;  /* in its map */
    const char *text; /* of a scalar */
    const char *origin;
    int line;                      /* or 0 if the origin is no file */
    struct arn_yaml *first, *next; /* of its items, and of its parent's */

    /* For settings.h. */
    bool is_used;
    const char *known_keys; /* each after a blank */
} arn_yaml;

/* `origin` is a file's path if `has_lines`, and must last. An empty text gives a node of nothing.
 * Aliases, keys that come twice and further documents are ARN_BAD_INPUT. */
arn_status arn_yaml_parse(arn_arena *arena, const char *text, const char *origin, bool has_lines,
                          arn_yaml **root);

/* The item of a map with that key, or NULL. */
arn_yaml *arn_yaml_find(const arn_yaml *map, const char *key);

void arn_yaml_append(arn_yaml *parent, arn_yaml *item);

/* Adds "origin:line: cause" to the context's message. */
void arn_yaml_complain(arn_context *context, const arn_yaml *node, const char *cause);

#endif
