#include "io/yaml.h"

#include <string.h>

arn_yaml *arn_yaml_find(const arn_yaml *map, const char *key)
{
    arn_yaml *item = map->kind == ARN_YAML_MAP ? map->first : NULL;
    while (item && strcmp(item->key, key) != 0)
        item = item->next;
    return item;
}

void arn_yaml_append(arn_yaml *parent, arn_yaml *item)
{
    arn_yaml **end = &parent->first;
    while (*end)
        end = &(*end)->next;
    *end = item;
}

void arn_yaml_complain(arn_context *context, const arn_yaml *node, const char *cause)
{
    if (node->line > 0)
        arn_add_message(context, "%s:%d: %s", node->origin, node->line, cause);
    else
        arn_add_message(context, "%s: %s", node->origin, cause);
}

static arn_yaml_kind kind_of_scalar(const char *text, bool is_plain)
{
    const bool is_null = !*text || strcmp(text, "~") == 0 || strcmp(text, "null") == 0;
    return is_plain && is_null ? ARN_YAML_NOTHING : ARN_YAML_TEXT;
}

#ifndef ARN_HAVE_YAML

static arn_status need_library(arn_context *context, const char *origin)
{
    return ARN_FAIL(context, ARN_UNAVAILABLE,
                    "%s: this build reads no files of settings, and no value but a word or a list "
                    "of words, since libfyaml was not found; install libfyaml-dev and build again",
                    origin);
}

/* It may stand in double quotes. NULL if it needs a real parser, or if out of memory. */
static arn_yaml *parse_word(arn_arena *arena, const char **at, const char *origin)
{
    const char *start = *at + strspn(*at, " ");
    const bool is_quoted = *start == '"';
    const int length = (int)strcspn(start + is_quoted, is_quoted ? "\"\\" : " ,[]{}#'\"");
    const char *end = start + is_quoted + length;
    const bool is_simple = is_quoted ? *end == '"' : length == 0 || end[-1] != ':';
    arn_yaml *node = is_simple ? ARN_NEW(arena, arn_yaml, 1) : NULL;
    const char *text = node ? arn_arena_print(arena, "%.*s", length, start + is_quoted) : NULL;
    if (!text)
        return NULL;
    *at = end + is_quoted + strspn(end + is_quoted, " ");
    *node = (arn_yaml){kind_of_scalar(text, !is_quoted), .text = text, .origin = origin};
    return node;
}

static arn_yaml *parse_list(arn_arena *arena, const char **at, const char *origin)
{
    arn_yaml *list = ARN_NEW(arena, arn_yaml, 1);
    if (!list)
        return NULL;
    *list = (arn_yaml){ARN_YAML_LIST, .text = "", .origin = origin};
    do {
        ++*at;
        arn_yaml *item = parse_word(arena, at, origin);
        if (!item)
            return NULL;
        if (item->kind != ARN_YAML_NOTHING)
            arn_yaml_append(list, item);
    } while (**at == ',');
    return *(*at)++ == ']' ? list : NULL;
}

arn_status arn_yaml_parse(arn_arena *arena, const char *text, const char *origin, bool has_lines,
                          arn_yaml **root)
{
    *root = has_lines ? NULL : (*text == '[' ? parse_list : parse_word)(arena, &text, origin);
    ARN_TRY(arn_arena_status(arena));
    return *root && !*text ? ARN_OK : need_library(arena->context, origin);
}

#else

#include "io/utf8.h"

#include <libfyaml.h>

enum {
    MAX_DEPTH = 32,
    MAX_NODES = 20000
};

typedef struct builder {
    arn_arena *arena;
    const char *origin;
    bool has_lines;
    arn_yaml *root, *open[MAX_DEPTH];
    int depth, node_count;
    const char *key; /* that waits for its value */
    int key_line;
} builder;

static arn_status refuse(const builder *b, int line, const char *cause)
{
    arn_clear_message(b->arena->context);
    arn_yaml_complain(b->arena->context,
                      &(arn_yaml){.origin = b->origin, .line = b->has_lines ? line : 0}, cause);
    return ARN_BAD_INPUT;
}

/* libfyaml 0.7 mishandles these: it ends the file in silence at a comment that is not UTF-8, may
 * never return from a faulty directive, and misreads a run of doubled quotes. */
static const char *fault_at(const char *at, bool starts_line)
{
    const unsigned char first = *at;
    if (arn_utf8_length((const unsigned char *)at) == 0)
        return "this is not UTF-8; save the file with that encoding";
    if ((first < ' ' && !strchr("\t\r\n", first)) || first == 0x7F)
        return "this has a control character; expected plain text";
    if (starts_line && first == '%' && strspn(at, "%YAML 12.") != strcspn(at, "\r\n"))
        return "'%' starts a directive; expected none but %YAML, and '#' before a comment";
    if (strncmp(at, "''''", 4) == 0)
        return "four single quotes follow each other; expected double quotes round such a value";
    return NULL;
}

static arn_status check_text(const builder *b, const char *text)
{
    int line = 1;
    for (const char *at = text; *at; at += arn_utf8_length((const unsigned char *)at)) {
        const char *fault = fault_at(at, at == text || at[-1] == '\n' || at[-1] == '\r');
        if (fault)
            return refuse(b, line, fault);
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    return ARN_OK;
}

static arn_status take_key(builder *b, const arn_yaml *node, int line)
{
    if (node->kind != ARN_YAML_TEXT)
        return refuse(b, line, "this is no key; expected a name and a colon");
    if (arn_yaml_find(b->open[b->depth - 1], node->text)) {
        char cause[128];
        snprintf(cause, sizeof cause, "the key '%.60s' comes twice; expected it once", node->text);
        return refuse(b, line, cause);
    }
    b->key = node->text;
    b->key_line = line;
    return ARN_OK;
}

static arn_status add_node(builder *b, arn_yaml_kind kind, const char *text, int line)
{
    arn_yaml *node = ARN_NEW(b->arena, arn_yaml, 1);
    ARN_TRY(arn_arena_status(b->arena));
    *node = (arn_yaml){kind, b->key, text, b->origin, .line = b->key ? b->key_line : line};
    node->line = b->has_lines ? node->line : 0;
    if (b->depth == MAX_DEPTH || ++b->node_count > MAX_NODES)
        return refuse(b, line, "this is too long or too deeply nested for a file of settings");
    if (b->depth > 0 && b->open[b->depth - 1]->kind == ARN_YAML_MAP && !b->key)
        return take_key(b, node, line);

    if (b->depth > 0)
        arn_yaml_append(b->open[b->depth - 1], node);
    else if (!b->root)
        b->root = node;
    else if (kind != ARN_YAML_NOTHING)
        return refuse(b, line, "a second document starts here; expected only one");
    b->key = NULL;
    if (kind == ARN_YAML_LIST || kind == ARN_YAML_MAP)
        b->open[b->depth++] = node;
    return ARN_OK;
}

static arn_status add_scalar(builder *b, struct fy_token *token, int line)
{
    size_t length = 0;
    const char *start = token ? fy_token_get_text(token, &length) : NULL;
    const char *text = arn_arena_print(b->arena, "%.*s", (int)length, start ? start : "");
    if (!text)
        return ARN_NO_MEMORY;
    const bool is_plain = !token || fy_token_scalar_style(token) == FYSS_PLAIN;
    return add_node(b, kind_of_scalar(text, is_plain), text, line);
}

static arn_status take_event(builder *b, struct fy_event *event)
{
    const struct fy_mark *mark = fy_event_start_mark(event);
    const int line = mark ? mark->line + 1 : b->key_line;
    switch (event->type) {
    case FYET_MAPPING_START:
        return add_node(b, ARN_YAML_MAP, "", line);
    case FYET_SEQUENCE_START:
        return add_node(b, ARN_YAML_LIST, "", line);
    case FYET_MAPPING_END:
    case FYET_SEQUENCE_END:
        b->depth--;
        return ARN_OK;
    case FYET_SCALAR:
        return add_scalar(b, event->scalar.value, line);
    case FYET_ALIAS:
        return refuse(b, line,
                      "'*' starts an alias; expected the value itself, or quotes round it");
    default:
        return ARN_OK;
    }
}

static arn_status parse(builder *b, struct fy_parser *parser, struct fy_diag *diag)
{
    arn_status status = ARN_OK;
    for (struct fy_event *event; status == ARN_OK && (event = fy_parser_parse(parser));) {
        status = take_event(b, event);
        fy_parser_event_free(parser, event);
    }
    if (status != ARN_OK || !fy_parser_get_stream_error(parser))
        return status;
    void *cursor = NULL;
    const struct fy_diag_error *error = fy_diag_errors_iterate(diag, &cursor);
    char cause[256];
    snprintf(cause, sizeof cause, "this is not YAML: %s", error ? error->msg : "it is malformed");
    return refuse(b, error && error->line > 0 ? error->line : 1, cause);
}

arn_status arn_yaml_parse(arn_arena *arena, const char *text, const char *origin, bool has_lines,
                          arn_yaml **root)
{
    builder b = {.arena = arena, .origin = origin, .has_lines = has_lines, .key_line = 1};
    ARN_TRY(check_text(&b, text));

    struct fy_diag_cfg silent;
    fy_diag_cfg_default(&silent);
    silent.fp = NULL;
    struct fy_diag *diag = fy_diag_create(&silent);
    if (diag)
        fy_diag_set_collect_errors(diag, true);
    const struct fy_parse_cfg options = {.flags = FYPCF_QUIET | FYPCF_JSON_NONE, .diag = diag};
    struct fy_parser *parser = diag ? fy_parser_create(&options) : NULL;

    arn_status status = parser && fy_parser_set_string(parser, text, strlen(text)) == 0
                            ? parse(&b, parser, diag)
                            : ARN_FAIL(arena->context, ARN_NO_MEMORY, "out of memory");
    if (parser)
        fy_parser_destroy(parser);
    if (diag)
        fy_diag_destroy(diag);
    if (status == ARN_OK && !b.root)
        status = add_node(&b, ARN_YAML_NOTHING, "", 1);
    *root = b.root;
    return status;
}

#endif
