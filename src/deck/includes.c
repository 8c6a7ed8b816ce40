/* The stack of open files: INCLUDE, PATHS and their kin. */
#include "core/confinement.h"
#include "core/hash.h"
#include "deck/records.h"
#include "io/folder.h"
#include "io/text_file.h"
#include "io/utf8.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    MAX_FILES = 100000 /* files that each include the next one twice would never end */
};

typedef struct arn_path_alias {
    const char *name, *folder;
} arn_path_alias;

static const char *reason_for(int error)
{
    const char *reason = error == ENOENT ? "not found" : strerror(error);
    return reason ? reason : "input error";
}

/* Returns why the file cannot be read, or NULL. */
static const char *load_text(arn_reader *reader, arn_source *source)
{
    struct stat status;
    if (!arn_context_allows(reader->scratch.context, source->path))
        return ARN_OUTSIDE;
    if (stat(source->path, &status) != 0)
        return reason_for(errno);
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a plain file";
    source->device = status.st_dev;
    source->inode = status.st_ino;

    source->text = ARN_NEW(&reader->scratch, char, (size_t)status.st_size + 1);
    if (!source->text)
        return "out of memory";
    FILE *file = fopen(source->path, "rb");
    if (!file)
        return reason_for(errno);
    const size_t size = fread(source->text, 1, (size_t)status.st_size, file);
    const bool failed = ferror(file);
    fclose(file);
    if (failed)
        return reason_for(EIO);
    reader->model->fingerprint = arn_hash(reader->model->fingerprint, source->text, size);
    return strlen(source->text) < size ? "it is binary or UTF-16" : NULL;
}

/* A CR without an LF ends a line too. */
static void mend_line_ends(char *text)
{
    for (char *at = strchr(text, '\r'); at; at = strchr(at + 1, '\r'))
        if (at[1] != '\n' && at[1] != '\r')
            *at = '\n';
}

static bool is_being_read(const arn_reader *reader, const arn_source *source)
{
    for (int i = 0; i < reader->depth; i++)
        if (reader->sources[i].device == source->device &&
            reader->sources[i].inode == source->inode)
            return true;
    return false;
}

bool arn_open_source(arn_reader *reader, const char *path, arn_place place)
{
    arn_source source = {.path = path};
    const char *problem = load_text(reader, &source);
    if (problem && reader->depth == 0) {
        arn_deck_error(reader, place, "cannot read the deck: %s; expected a text file", problem);
    } else if (problem) {
        arn_deck_error(reader, place, "cannot read the INCLUDE file %s: %s; expected a text file",
                       path, problem);
    } else if (is_being_read(reader, &source)) {
        arn_deck_error(reader, place,
                       "INCLUDE cycle: %s is already being read; expected another file", path);
    } else if (reader->depth > ARN_MAX_INCLUDE_DEPTH) {
        arn_deck_error(reader, place, "INCLUDE files nest too deep; expected at most %d levels",
                       ARN_MAX_INCLUDE_DEPTH);
    } else if (++reader->files_opened > MAX_FILES) {
        arn_deck_error(reader, place, "too many INCLUDE files; expected at most %d", MAX_FILES);
    } else {
        mend_line_ends(source.text);
        const char *start = source.text + arn_utf8_mark_length(source.text);
        source.lexer = (arn_lexer){.start = start, .at = start, .line = 1};
        source.transcribed = start;
        reader->sources[reader->depth++] = source;
        return true;
    }
    arn_arena_free(&reader->scratch, source.text);
    return false;
}

void arn_close_source(arn_reader *reader)
{
    reader->depth--;
    if (!reader->keeps_transcript)
        arn_arena_free(&reader->scratch, reader->sources[reader->depth].text);
}

/* Reads a path and the slash after it. Returns it with forward slashes, or NULL. */
static char *read_path(arn_reader *reader, arn_place *place)
{
    const arn_token token = arn_lexer_next_path(arn_current_lexer(reader));
    *place = arn_place_of(reader, &token);
    if ((token.kind != ARN_TOKEN_WORD && token.kind != ARN_TOKEN_QUOTED) || token.length == 0) {
        arn_deck_error(reader, *place, "%s has no path; expected one in quotes", reader->keyword);
        return NULL;
    }
    arn_token after;
    const arn_outcome outcome = arn_next_data(reader, false, &after);
    if (outcome == ARN_GOT_DATA)
        arn_deck_error(reader, *place, "%s has '%.*s' after its path; expected a slash",
                       reader->keyword, arn_shown(&after), after.text);
    if (outcome != ARN_GOT_SLASH)
        return NULL;

    char *path = arn_arena_print(&reader->scratch, "%.*s", token.length, token.text);
    for (char *c = path; c && *c; c++)
        if (*c == '\\')
            *c = '/';
    return path;
}

static const char *expand_alias(arn_reader *reader, const char *path, arn_place place)
{
    const char *dollar = strchr(path, '$');
    if (!dollar)
        return path;
    const char *name = dollar + 1;
    const size_t length = strcspn(name, "/");
    for (int i = reader->alias_count - 1; i >= 0; i--) {
        const arn_path_alias *alias = &reader->aliases[i];
        if (strlen(alias->name) == length && strncasecmp(alias->name, name, length) == 0)
            return arn_arena_print(&reader->scratch, "%.*s%s%s", (int)(dollar - path), path,
                                   alias->folder, name + length);
    }
    arn_deck_error(reader, place, "INCLUDE uses the unknown alias $%.*s; expected it in PATHS",
                   (int)length, name);
    return NULL;
}

static const char *after_swaps(arn_reader *reader, const char *path)
{
    for (int k = 0; k < reader->swap_count; k++)
        if (arn_is_same_file(path, reader->swaps[k].replaced)) {
            reader->swaps[k].was_used = true;
            return reader->swaps[k].replacement;
        }
    return path;
}

static bool read_include(arn_reader *reader)
{
    arn_place place;
    const char *path = read_path(reader, &place);
    if (!path)
        return false;
    path = expand_alias(reader, path, place);

    /* A relative path starts from the deck's folder, even in a nested file. */
    path = path ? arn_path_beside(&reader->model->arena, reader->model->path, path) : NULL;
    if (!path || !arn_open_source(reader, after_swaps(reader, path), place))
        reader->damaged_sections |= reader->section;
    return true;
}

static bool read_paths(arn_reader *reader)
{
    arn_token name;
    arn_outcome outcome;
    while ((outcome = arn_next_data(reader, true, &name)) == ARN_GOT_DATA) {
        arn_place place;
        const arn_path_alias alias = {
            .name = arn_arena_print(&reader->scratch, "%.*s", name.length, name.text),
            .folder = read_path(reader, &place),
        };
        if (!alias.name || !alias.folder ||
            !ARN_RESERVE(&reader->scratch, reader->aliases, reader->alias_count))
            return false;
        reader->aliases[reader->alias_count++] = alias;
    }
    return outcome == ARN_GOT_SLASH;
}

static void end_file(arn_reader *reader, const arn_record *record)
{
    (void)record;
    arn_lexer *lexer = arn_current_lexer(reader);
    lexer->at += strlen(lexer->at);
}

static void skip_text(arn_reader *reader, const arn_record *record)
{
    arn_lexer *lexer = arn_current_lexer(reader);
    char name[ARN_NAME_SIZE] = "";
    while (strcmp(name, "ENDSKIP") != 0) {
        const arn_token token = arn_lexer_next(lexer);
        if (token.kind == ARN_TOKEN_END) {
            arn_deck_error(reader, record->place, "SKIP runs to the file's end; expected ENDSKIP");
            reader->damaged_sections = ARN_ANYWHERE;
            return;
        }
        arn_token_upper(&token, name);
        if (token.kind != ARN_TOKEN_SLASH)
            arn_lexer_rest_of_line(lexer);
    }
}

const arn_keyword arn_include_keywords[] = {
    {"INCLUDE", ARN_ANYWHERE, ARN_OWN_SHAPE, .read = read_include},
    {"PATHS", ARN_ANYWHERE, ARN_OWN_SHAPE, .read = read_paths},
    {"ENDINC", ARN_ANYWHERE, ARN_NO_DATA, .handle = end_file},
    {"SKIP SKIP100", ARN_ANYWHERE, ARN_NO_DATA, .handle = skip_text},
    {0},
};
