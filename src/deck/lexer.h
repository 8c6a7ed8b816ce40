/* Splits the text of one deck file into tokens. It reports nothing: faults are kinds of token. */
#ifndef ARN_DECK_LEXER_H
#define ARN_DECK_LEXER_H

#include <stdbool.h>

enum {
    ARN_MAX_TOKEN = 1024,
    ARN_NAME_SIZE = 64 /* of a buffer for a keyword or a name */
};

/* A position in a text that ends with a NUL. Copy it to look ahead. */
typedef struct arn_lexer {
    const char *start, *at;
    int line;
} arn_lexer;

typedef enum arn_token_kind {
    ARN_TOKEN_WORD, /* bare: a keyword, a name or a number */
    ARN_TOKEN_QUOTED,
    ARN_TOKEN_DEFAULT, /* N* */
    ARN_TOKEN_SLASH,   /* takes the rest of its line with it */
    ARN_TOKEN_END,
    ARN_TOKEN_OPEN_QUOTE,
    ARN_TOKEN_TOO_LONG
} arn_token_kind;

typedef struct arn_token {
    arn_token_kind kind;
    const char *start; /* of the token as written */
    const char *text;  /* without repeat count, quotes and padding; not terminated */
    int length, line;
    long long repeat; /* the N of N*value, else 1; it saturates */
} arn_token;

arn_token arn_lexer_next(arn_lexer *lexer);

/* The same, but a bare word may have slashes inside it. */
arn_token arn_lexer_next_path(arn_lexer *lexer);

/* Returns the rest of the line, without its comment and padding, and moves to the next line. */
arn_token arn_lexer_rest_of_line(arn_lexer *lexer);

/* Moves back, so that `token` comes next. */
void arn_lexer_unread(arn_lexer *lexer, const arn_token *token);

/* True if the token just read is a bare word that has its line to itself, as keywords do. */
bool arn_lexer_stands_alone(const arn_lexer *lexer, const arn_token *token);

/* Copies the text in upper case, cut to fit. */
void arn_token_upper(const arn_token *token, char name[ARN_NAME_SIZE]);

static inline bool arn_is_letter(char c)
{
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

#endif
