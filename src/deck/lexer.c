#include "deck/lexer.h"

#include "deck/number.h"

#include <limits.h>
#include <string.h>

/* Commas part items as blanks do. Old DOS editors end a file with Ctrl-Z. */
static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == ',' || c == '\f' || c == '\v' || c == '\x1a';
}

static bool is_quote(char c)
{
    return c == '\'' || c == '"';
}

static bool starts_comment(const char *at)
{
    return at[0] == '-' && at[1] == '-';
}

static bool ends_line(const char *at)
{
    return *at == '\n' || *at == '\0' || starts_comment(at);
}

static bool ends_word(const char *at)
{
    return *at == '/' || is_blank(*at) || ends_line(at);
}

static const char *skip_blanks(const char *at)
{
    while (is_blank(*at))
        at++;
    return at;
}

static void skip_line(arn_lexer *lexer)
{
    lexer->at += strcspn(lexer->at, "\n");
    if (*lexer->at == '\n') {
        lexer->at++;
        lexer->line++;
    }
}

static void skip_to_token(arn_lexer *lexer)
{
    for (;;) {
        lexer->at = skip_blanks(lexer->at);
        if (*lexer->at == '\0' || !ends_line(lexer->at))
            return;
        skip_line(lexer);
    }
}

static void set_text(arn_token *token, const char *begin, const char *end)
{
    if (end - begin > ARN_MAX_TOKEN) {
        token->kind = ARN_TOKEN_TOO_LONG;
        end = begin + ARN_MAX_TOKEN;
    }
    token->text = begin;
    token->length = (int)(end - begin);
}

static void set_trimmed_text(arn_token *token, const char *begin, const char *end)
{
    while (begin < end && is_blank(*begin))
        begin++;
    while (begin < end && is_blank(end[-1]))
        end--;
    set_text(token, begin, end);
}

static void scan_quoted(arn_lexer *lexer, arn_token *token)
{
    const char quote = *lexer->at;
    const char *begin = lexer->at + 1;
    const char *end = begin + strcspn(begin, quote == '"' ? "\"\n" : "'\n");
    token->kind = *end == quote ? ARN_TOKEN_QUOTED : ARN_TOKEN_OPEN_QUOTE;
    set_trimmed_text(token, begin, end);
    lexer->at = *end == quote ? end + 1 : end;
}

/* Moves over the `N*` of a repeat, if there is one. */
static bool scan_repeat(arn_lexer *lexer, arn_token *token)
{
    const char *at = lexer->at;
    long long count = 0;
    for (; arn_is_digit(*at); at++)
        count = count < LLONG_MAX / 20 ? 10 * count + (*at - '0') : count;
    if (*at != '*' || at == lexer->at)
        return false;
    token->repeat = count;
    lexer->at = at + 1;
    return true;
}

static void scan_value(arn_lexer *lexer, arn_token *token)
{
    const bool repeated = scan_repeat(lexer, token);
    if (is_quote(*lexer->at)) {
        scan_quoted(lexer, token);
        return;
    }
    const char *end = lexer->at;
    while (*end > '/' || !ends_word(end))
        end++;
    token->kind = repeated && end == lexer->at ? ARN_TOKEN_DEFAULT : ARN_TOKEN_WORD;
    set_text(token, lexer->at, end);
    lexer->at = end;
}

static arn_token token_here(const arn_lexer *lexer, arn_token_kind kind)
{
    return (arn_token){
        .kind = kind, .start = lexer->at, .text = lexer->at, .line = lexer->line, .repeat = 1};
}

arn_token arn_lexer_next(arn_lexer *lexer)
{
    skip_to_token(lexer);
    arn_token token = token_here(lexer, ARN_TOKEN_END);
    if (*lexer->at == '/') {
        token.kind = ARN_TOKEN_SLASH;
        token.length = 1;
        skip_line(lexer);
    } else if (*lexer->at != '\0') {
        scan_value(lexer, &token);
    } else if (lexer->at > lexer->start && lexer->at[-1] == '\n') {
        token.line--; /* the file's last line, not the one after it */
    }
    return token;
}

arn_token arn_lexer_next_path(arn_lexer *lexer)
{
    skip_to_token(lexer);
    const char *end = lexer->at;
    while (!is_blank(*end) && !ends_line(end))
        end++;
    if (end > lexer->at && end[-1] == '/')
        end--;
    if (end == lexer->at || is_quote(*lexer->at))
        return arn_lexer_next(lexer);
    arn_token token = token_here(lexer, ARN_TOKEN_WORD);
    set_text(&token, lexer->at, end);
    lexer->at = end;
    return token;
}

arn_token arn_lexer_rest_of_line(arn_lexer *lexer)
{
    arn_token token = token_here(lexer, *lexer->at ? ARN_TOKEN_WORD : ARN_TOKEN_END);
    const char *end = lexer->at;
    while (!ends_line(end))
        end++;
    set_trimmed_text(&token, lexer->at, end);
    skip_line(lexer);
    return token;
}

void arn_lexer_unread(arn_lexer *lexer, const arn_token *token)
{
    if (token->kind == ARN_TOKEN_END)
        return;
    lexer->at = token->start;
    lexer->line = token->line;
}

bool arn_lexer_stands_alone(const arn_lexer *lexer, const arn_token *token)
{
    if (token->kind != ARN_TOKEN_WORD || !arn_is_letter(*token->start))
        return false;
    const char *before = token->start;
    while (before > lexer->start && is_blank(before[-1]))
        before--;
    return (before == lexer->start || before[-1] == '\n') && ends_line(skip_blanks(lexer->at));
}

void arn_token_upper(const arn_token *token, char name[ARN_NAME_SIZE])
{
    const int length = token->length < ARN_NAME_SIZE ? token->length : ARN_NAME_SIZE - 1;
    for (int i = 0; i < length; i++) {
        const char c = token->text[i];
        name[i] = (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
    }
    name[length] = '\0';
}
