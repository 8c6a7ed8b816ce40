#include "io/market/parser.h"

#include "io/number_text.h"

#include <limits.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum {
    BANNER_WORDS = 5
};

#define USUAL_BANNER "%%%%MatrixMarket matrix coordinate real general"
#define REFUSE(parser, ...) ARN_FAIL_AT(&(parser)->lines, (parser)->lines.number, __VA_ARGS__)

typedef struct word_list {
    int count; /* may be more than are kept */
    char *word[BANNER_WORDS];
} word_list;

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

/* A word that starts with % begins a comment. */
static void split_words(char *text, word_list *words)
{
    for (words->count = 0;; words->count++) {
        while (is_blank(*text))
            text++;
        if (*text == '\0' || *text == '%')
            return;
        if (words->count < BANNER_WORDS)
            words->word[words->count] = text;
        while (*text && !is_blank(*text))
            text++;
        if (*text)
            *text++ = '\0';
    }
}

/* Passes over blank lines and comments. At the end of the file there are no words. */
static arn_status next_words(arn_market_parser *parser, word_list *words)
{
    for (words->count = 0; words->count == 0;) {
        char *text;
        ARN_TRY(arn_lines_next(&parser->lines, &text));
        if (!text)
            break;
        split_words(text, words);
    }
    return ARN_OK;
}

static bool is_word(const char *word, const char *known)
{
    return strcasecmp(word, known) == 0;
}

static arn_status find_banner(arn_market_parser *parser, word_list *words)
{
    for (;;) {
        char *text;
        ARN_TRY(arn_lines_next(&parser->lines, &text));
        if (!text)
            return ARN_FAIL_AT(&parser->lines, 1, "the file %s; expected a line like " USUAL_BANNER,
                               parser->lines.number == 0 ? "is empty" : "has no banner");
        text += strspn(text, " \t");
        const size_t marks = strspn(text, "%");
        split_words(text + marks, words);
        if (words->count > 0 && marks == 0)
            return REFUSE(parser, "the file has no banner; expected a line like " USUAL_BANNER);
        if (words->count == 0 || !is_word(words->word[0], "MatrixMarket"))
            continue;

        /* Unless it is spelled as the standard has it, the word may just begin a comment. */
        const bool is_standard = marks == 2 && words->word[0] == text + marks;
        if (is_standard || (words->count > 1 && is_word(words->word[1], "matrix")))
            return ARN_OK;
    }
}

static arn_status read_field(arn_market_parser *parser, const char *word)
{
    if (is_word(word, "real") || is_word(word, "double"))
        parser->field = ARN_MARKET_REAL;
    else if (is_word(word, "integer") || is_word(word, "unsigned-integer"))
        parser->field = ARN_MARKET_INTEGER;
    else if (is_word(word, "pattern") && !parser->is_array)
        parser->field = ARN_MARKET_PATTERN;
    else
        return REFUSE(parser, "the field '%.40s' is not supported; expected %s", word,
                      parser->is_array ? "real or integer" : "real, integer or pattern");
    return ARN_OK;
}

static arn_status read_symmetry(arn_market_parser *parser, const char *word)
{
    const bool has_values = parser->field != ARN_MARKET_PATTERN;
    if (is_word(word, "general"))
        parser->symmetry = ARN_MARKET_GENERAL;
    else if (is_word(word, "symmetric"))
        parser->symmetry = ARN_MARKET_SYMMETRIC;
    else if (is_word(word, "skew-symmetric") && has_values)
        parser->symmetry = ARN_MARKET_SKEW;
    else
        return REFUSE(parser, "the symmetry '%.40s' is not supported; expected %s", word,
                      has_values ? "general, symmetric or skew-symmetric" : "general or symmetric");
    return ARN_OK;
}

static arn_status read_banner(arn_market_parser *parser)
{
    word_list words;
    ARN_TRY(find_banner(parser, &words));
    if (words.count != BANNER_WORDS)
        return REFUSE(parser, "the banner has %d words; expected five, as in " USUAL_BANNER,
                      words.count);
    if (!is_word(words.word[1], "matrix"))
        return REFUSE(parser, "the object '%.40s' is not supported; expected matrix",
                      words.word[1]);
    parser->is_array = is_word(words.word[2], "array");
    if (!parser->is_array && !is_word(words.word[2], "coordinate"))
        return REFUSE(parser, "the format '%.40s' is not supported; expected coordinate or array",
                      words.word[2]);
    ARN_TRY(read_field(parser, words.word[3]));
    return read_symmetry(parser, words.word[4]);
}

static arn_status read_whole(arn_market_parser *parser, const char *word, const char *what,
                             int least, int most, int *number)
{
    const char *digits = word + (*word == '+'), *at = digits;
    long value = 0;
    for (; *at >= '0' && *at <= '9' && value <= most; at++)
        value = 10 * value + (*at - '0');
    if (at == digits || *at || value < least || value > most)
        return REFUSE(parser, "the %s is '%.40s'; expected a whole number from %d to %d", what,
                      word, least, most);
    *number = (int)value;
    return ARN_OK;
}

/* An array runs down its columns, and a symmetric one holds the lower triangle alone. */
static int first_row(const arn_market_parser *parser, int column)
{
    if (parser->symmetry == ARN_MARKET_GENERAL)
        return 0;
    return column + (parser->symmetry == ARN_MARKET_SKEW);
}

static long array_entries(const arn_market_parser *parser)
{
    const long height = parser->rows - first_row(parser, 0);
    return parser->symmetry == ARN_MARKET_GENERAL ? height * parser->columns
                                                  : height * (height + 1) / 2;
}

static arn_status read_sizes(arn_market_parser *parser)
{
    const char *expected = parser->is_array ? "rows and columns" : "rows, columns and entries";
    word_list words;
    ARN_TRY(next_words(parser, &words));
    parser->size_line = parser->lines.number;
    if (words.count == 0)
        return REFUSE(parser, "the file ends early; expected the numbers of %s", expected);
    if (words.count != (parser->is_array ? 2 : 3))
        return REFUSE(parser, "the size line has %d field%s; expected the numbers of %s",
                      words.count, words.count == 1 ? "" : "s", expected);

    ARN_TRY(read_whole(parser, words.word[0], "number of rows", 1, INT_MAX, &parser->rows));
    ARN_TRY(read_whole(parser, words.word[1], "number of columns", 1, INT_MAX, &parser->columns));
    if (parser->symmetry != ARN_MARKET_GENERAL && parser->rows != parser->columns)
        return REFUSE(parser, "the matrix is %d x %d, not square; expected the symmetry general",
                      parser->rows, parser->columns);
    int listed = 0;
    if (!parser->is_array)
        ARN_TRY(read_whole(parser, words.word[2], "number of entries", 0, INT_MAX, &listed));
    parser->entries = parser->is_array ? array_entries(parser) : listed;
    return ARN_OK;
}

arn_status arn_market_open(arn_market_parser *parser, arn_context *context, const char *path)
{
    *parser = (arn_market_parser){0};
    ARN_TRY(arn_lines_open(&parser->lines, context, path));
    ARN_TRY(read_banner(parser));
    return read_sizes(parser);
}

static bool parse_fortran_number(char *word, double *value)
{
    char *exponent = strpbrk(word, "dD");
    if (!exponent)
        return arn_parse_number(word, '.', value);
    const char letter = *exponent;
    *exponent = 'e';
    const bool is_number = arn_parse_number(word, '.', value);
    *exponent = letter;
    return is_number;
}

static arn_status read_value(arn_market_parser *parser, char *word)
{
    if (!parse_fortran_number(word, &parser->value))
        return REFUSE(parser, "the value is '%.40s'; expected a finite number, such as -1.5e3",
                      word);
    if (parser->field == ARN_MARKET_INTEGER && parser->value != trunc(parser->value))
        return REFUSE(parser,
                      "the value is '%.40s'; expected a whole number, as the banner says integer",
                      word);
    if (parser->symmetry == ARN_MARKET_SKEW && parser->row == parser->column && parser->value != 0)
        return REFUSE(parser, "the value is '%.40s'; expected 0 on a skew-symmetric diagonal",
                      word);
    if (parser->lines.lacks_line_end)
        arn_log(parser->lines.arena.context, ARN_LOG_WARNING,
                "%s:%d: the last line has no line end; check that '%.40s' is not cut short",
                parser->lines.path, parser->lines.number, word);
    return ARN_OK;
}

static void step_through_array(arn_market_parser *parser)
{
    if (parser->entries_read == 0)
        parser->row = first_row(parser, 0);
    else if (++parser->row == parser->rows)
        parser->row = first_row(parser, ++parser->column);
}

static arn_status read_place(arn_market_parser *parser, const word_list *words)
{
    ARN_TRY(read_whole(parser, words->word[0], "row index", 1, parser->rows, &parser->row));
    ARN_TRY(
        read_whole(parser, words->word[1], "column index", 1, parser->columns, &parser->column));
    parser->row--;
    parser->column--;
    return ARN_OK;
}

arn_status arn_market_next(arn_market_parser *parser)
{
    static const char *const EXPECTED[] = {NULL, "one value", "a row and a column",
                                           "a row, a column and a value"};
    const bool has_value = parser->field != ARN_MARKET_PATTERN;
    const int fields = parser->is_array ? 1 : 2 + has_value;
    word_list words;
    ARN_TRY(next_words(parser, &words));
    if (words.count == 0)
        return REFUSE(parser, "the file ends early, after %ld entries; expected the %ld of line %d",
                      parser->entries_read, parser->entries, parser->size_line);
    if (words.count != fields)
        return REFUSE(parser, "the %s %d field%s; expected %s",
                      parser->lines.lacks_line_end ? "file ends with a line of" : "line has",
                      words.count, words.count == 1 ? "" : "s", EXPECTED[fields]);

    if (parser->is_array)
        step_through_array(parser);
    else
        ARN_TRY(read_place(parser, &words));
    parser->entries_read++;
    parser->value = 1;
    return has_value ? read_value(parser, words.word[fields - 1]) : ARN_OK;
}

arn_status arn_market_finish(arn_market_parser *parser)
{
    word_list words;
    ARN_TRY(next_words(parser, &words));
    if (words.count > 0)
        return REFUSE(parser, "the file has too many entries; expected only the %ld of line %d",
                      parser->entries, parser->size_line);
    return ARN_OK;
}
