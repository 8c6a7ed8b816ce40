/* Observations in ERT's format:
 *
 *     SUMMARY_OBSERVATION name { KEY = WOPR:P1; DATE = 2021-03-02; VALUE = 100; ERROR = 5; };
 *     HISTORY_OBSERVATION WOPR:P1 { ERROR = 0.1; SEGMENT name { START = 0; STOP = 9; ... }; };
 *     SUMMARY { VALUES = table.csv; }; */
#include "match/observed/gatherer.h"

#include "deck/keywords.h"
#include "io/number_text.h"
#include "io/text_file.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum {
    MAX_INCLUDES = 100,
    MAX_SEGMENTS = 100
};

/* The keys of a block, in the order of KEYS. */
enum {
    ERROR,
    ERROR_MIN,
    ERROR_MODE,
    KEY,
    VALUE,
    DATE,
    DAYS,
    HOURS,
    RESTART,
    START,
    STOP,
    KEY_COUNT
};

static const char KEYS[] =
    "ERROR ERROR_MIN ERROR_MODE KEY VALUE DATE DAYS HOURS RESTART START STOP";

enum {
    ERROR_KEYS = (1 << KEY) - 1,
    SUMMARY_KEYS = (1 << START) - 1,
    SEGMENT_KEYS = ERROR_KEYS | 1 << START | 1 << STOP
};

enum {
    ABSOLUTE,
    RELATIVE,
    RELATIVE_WITH_LEAST
};

/* Beside INCLUDE and SUMMARY, these start a file of ERT's, though only the first two are read. */
static const char OBSERVATION_KINDS[] =
    "SUMMARY_OBSERVATION HISTORY_OBSERVATION GENERAL_OBSERVATION "
    "BLOCK_OBSERVATION BREAKTHROUGH_OBSERVATION RFT_OBSERVATION";

typedef struct token {
    char text[256], upper[32]; /* both empty at the end */
} token;

typedef struct parser {
    arn_gatherer *in;
    const char *at;
    int line;
    int *include_count;
} parser;

typedef struct block {
    const char *text[KEY_COUNT]; /* NULL for a key that is not given */
    double number[KEY_COUNT];
} block;

static token next_token(parser *p)
{
    while (isspace((unsigned char)*p->at) || strncmp(p->at, "--", 2) == 0) {
        p->line += *p->at == '\n' || (*p->at == '\r' && p->at[1] != '\n');
        p->at += *p->at == '-' ? strcspn(p->at, "\r\n") : 1;
    }
    const bool is_quoted = *p->at == '"';
    p->at += is_quoted;
    size_t length = strcspn(p->at, is_quoted ? "\"\r\n" : " \t\r\n\f\v{}=;");
    length += length == 0 && *p->at && !is_quoted;
    token own = {"", ""};
    arn_format(own.text, sizeof own.text, "%.*s", (int)length, p->at);
    for (size_t k = 0; k < length && k + 1 < sizeof own.upper; k++)
        own.upper[k] = (char)toupper((unsigned char)own.text[k]);
    p->at += length + (is_quoted && p->at[length] == '"');
    if (p->in && length > 0)
        p->in->line = p->line;
    return own;
}

static bool takes(parser *p, const char *mark)
{
    const parser before = *p;
    if (strcmp(next_token(p).text, mark) == 0)
        return true;
    *p = before;
    return false;
}

/* A fault of syntax ends the reading, so these functions return false. */
static bool refuse_token(parser *p, const token *found, const char *expected)
{
    if (*found->text)
        arn_gatherer_refuse(p->in, "found '%.60s'; expected %s", found->text, expected);
    else
        arn_gatherer_refuse(p->in, "the file ends too soon; expected %s", expected);
    return false;
}

static bool expect(parser *p, char mark)
{
    const token found = next_token(p);
    return (found.text[0] == mark && !found.text[1]) ||
           refuse_token(p, &found, (const char[]){'\'', mark, '\'', '\0'});
}

static bool read_word(parser *p, const char *what, token *word)
{
    *word = next_token(p);
    return !strchr("{}=;", word->text[0]) || refuse_token(p, word, what);
}

static bool read_value(parser *p, const token *name, unsigned allowed, block *own)
{
    const int key = *name->text ? arn_find_word(KEYS, name->upper) : -1;
    token value;
    if (key < 0 || !(allowed >> key & 1))
        return refuse_token(
            p, name,
            allowed == SUMMARY_KEYS
                ? "KEY, VALUE, DATE, DAYS, HOURS, RESTART, ERROR, ERROR_MODE, "
                  "ERROR_MIN or '}'"
                : "ERROR, ERROR_MODE, ERROR_MIN, a SEGMENT's START or STOP, or '}'");
    if (!expect(p, '=') || !read_word(p, "a value", &value))
        return false;
    if (own->text[key])
        arn_gatherer_refuse(p->in, "%s is given twice; expected it once", name->upper);
    own->text[key] = arn_arena_print(&p->in->scratch, "%s", value.text);
    if (key == ERROR_MODE) {
        own->number[key] = arn_find_word("ABS REL RELMIN", value.upper);
        if (own->number[key] < 0)
            refuse_token(p, &value, "ABS, REL or RELMIN");
    } else if (key != KEY && key != DATE && !arn_parse_number(value.text, '.', &own->number[key])) {
        refuse_token(p, &value, "a finite number");
    }
    return expect(p, ';');
}

/* Places and radii for ERT's own update. A match takes its distances from the wells. */
static bool pass_localisation(parser *p)
{
    if (!expect(p, '{'))
        return false;
    while (!takes(p, "}")) {
        token word = next_token(p);
        if (!*word.text || arn_find_word("EAST NORTH RADIUS", word.upper) < 0)
            return refuse_token(p, &word, "EAST, NORTH, RADIUS or '}'");
        if (!expect(p, '=') || !read_word(p, "a value", &word) || !expect(p, ';'))
            return false;
    }
    return expect(p, ';');
}

/* Reads from just after a '{' to the ';' after its '}'. */
static bool read_block(parser *p, unsigned allowed, block *own, block *segments, int *segment_count)
{
    while (!takes(p, "}")) {
        token name = next_token(p);
        if (segments && strcmp(name.upper, "SEGMENT") == 0 && *segment_count < MAX_SEGMENTS) {
            block *segment = &segments[(*segment_count)++];
            *segment = (block){.number = {0.1, 0.1, RELATIVE_WITH_LEAST}};
            if (!read_word(p, "a name", &name) || !expect(p, '{') ||
                !read_block(p, SEGMENT_KEYS, segment, NULL, NULL))
                return false;
            if (!segment->text[START] || !segment->text[STOP])
                arn_gatherer_refuse(p->in, "the SEGMENT lacks START or STOP; expected both");
        } else if (strcmp(name.upper, "LOCALIZATION") == 0 ? !pass_localisation(p)
                                                           : !read_value(p, &name, allowed, own)) {
            return false;
        }
    }
    takes(p, ";");
    return true;
}

static double error_of(const block *own, double value)
{
    if (own->number[ERROR_MODE] == ABSOLUTE || own->number[ERROR] < 0)
        return own->number[ERROR];
    const double least = own->number[ERROR_MODE] == RELATIVE ? 0 : own->number[ERROR_MIN];
    return fmax(own->number[ERROR] * fabs(value), least);
}

/* Seconds since the start, or NAN after a refusal. A date with slashes has its day first. */
static double time_of(arn_gatherer *in, const block *own)
{
    const arn_model *model = in->model;
    const double step = own->number[RESTART];
    arn_date date;
    if (!!own->text[DATE] + !!own->text[DAYS] + !!own->text[HOURS] + !!own->text[RESTART] != 1)
        arn_gatherer_refuse(in, "expected just one of DATE, DAYS, HOURS and RESTART");
    else if (own->text[DAYS] || own->text[HOURS])
        return own->number[DAYS] * ARN_DAY + own->number[HOURS] * 3600;
    else if (own->text[DATE] && arn_parse_date(own->text[DATE], ARN_DAY_FIRST, &date))
        return arn_date_to_seconds(date) - arn_date_to_seconds(model->start);
    else if (own->text[DATE])
        arn_gatherer_refuse(in, "'%.60s' is not a date; expected one like 2021-03-02",
                            own->text[DATE]);
    else if (step >= 1 && step <= model->report_step_count && step == floor(step))
        return model->report_steps[(int)step - 1].end_time;
    else
        arn_gatherer_refuse(in, "RESTART is %g; expected a report step from 1 to %d", step,
                            model->report_step_count);
    return NAN;
}

static bool read_summary(parser *p, int line)
{
    arn_gatherer *in = p->in;
    block own = {.number = {[ERROR_MIN] = 0.1, [ERROR_MODE] = ABSOLUTE}};
    token name;
    if (!takes(p, "{") && (!read_word(p, "a name", &name) || !expect(p, '{')))
        return false;
    if (!read_block(p, SUMMARY_KEYS, &own, NULL, NULL))
        return false;

    in->line = line;
    if (!own.text[KEY] || !own.text[VALUE] || !own.text[ERROR]) {
        arn_gatherer_refuse(in, "the observation lacks its %s",
                            !own.text[KEY]     ? "KEY"
                            : !own.text[VALUE] ? "VALUE"
                                               : "ERROR");
        return true;
    }
    arn_observation item = {.value = own.number[VALUE], .error = error_of(&own, own.number[VALUE])};
    const double time = time_of(in, &own);
    if (arn_gather_vector(in, own.text[KEY], "", &item) && !isnan(time) &&
        arn_gather_time(in, time, &item))
        arn_gather(in, item);
    return true;
}

/* A segment holds the report steps, counted from 1, from its START up to but not its STOP. A value
 * of zero whose error is only relative says nothing, and is left out. */
static void add_history(arn_gatherer *in, arn_observation item, const block *own,
                        const block *segments, int segment_count)
{
    const arn_model *model = in->model;
    const double *values = arn_history_of(in, &item.quantity);
    bool has_any = !values;
    for (int step = 0; values && step < model->report_step_count; step++) {
        const block *rule = own;
        for (int k = 0; k < segment_count; k++)
            if (step + 1 >= segments[k].number[START] && step + 1 < segments[k].number[STOP])
                rule = &segments[k];
        item.value = values[step];
        item.error = error_of(rule, item.value);
        has_any |= !isnan(item.value);
        const bool says_nothing = item.value == 0 && rule->number[ERROR_MODE] == RELATIVE;
        if (!isnan(item.value) && !says_nothing &&
            arn_gather_time(in, model->report_steps[step].end_time, &item))
            arn_gather(in, item);
    }
    if (!has_any)
        arn_gatherer_refuse(in, "the deck has no history of this %s; expected WCONHIST or WCONINJH",
                            item.keyword);
}

static bool read_history(parser *p, int line)
{
    block own = {.number = {0.1, 0.1, RELATIVE_WITH_LEAST}}, segments[MAX_SEGMENTS];
    int segment_count = 0;
    token key;
    if (!read_word(p, "a vector such as WOPR:P1", &key) ||
        !(takes(p, "{") ? read_block(p, ERROR_KEYS, &own, segments, &segment_count)
                        : expect(p, ';')))
        return false;
    p->in->line = line;
    arn_observation item = {0};
    if (arn_gather_vector(p->in, key.text, "", &item))
        add_history(p->in, item, &own, segments, segment_count);
    return true;
}

static bool read_statements(parser *p);

/* Reads the file whose name comes next: further statements, or a table. */
static bool read_named_file(parser *p, bool is_table)
{
    arn_gatherer *in = p->in;
    token name;
    if (!read_word(p, "a file", &name) || !expect(p, ';'))
        return false;
    if (++*p->include_count > MAX_INCLUDES) {
        arn_gatherer_refuse(in, "too many includes, or a cycle; expected at most %d", MAX_INCLUDES);
        return false;
    }
    const char *outer = in->path, *path = arn_path_beside(&in->scratch, outer, name.text);
    const char *earlier = arn_arena_print(&in->scratch, "%s", in->scratch.context->message);
    parser inner = {in, NULL, 1, p->include_count};
    if (!path || !earlier)
        return false;
    arn_status status = arn_read_text(&in->scratch, path, &inner.at);
    bool is_sound = true;
    in->path = path;
    if (status == ARN_OK && is_table)
        status = arn_gather_table(in, inner.at);
    else if (status == ARN_OK)
        is_sound = read_statements(&inner);
    in->path = outer;
    in->line = p->line;
    if (status != ARN_OK) {
        char cause[400];
        arn_format(cause, sizeof cause, "%s", in->scratch.context->message);
        arn_set_message(in->scratch.context, "%s", earlier);
        arn_gatherer_refuse(in, "%s", cause);
    }
    return is_sound;
}

static bool pass_well(parser *p)
{
    token word;
    if (!read_word(p, "a well", &word) || !expect(p, '{'))
        return false;
    while (!takes(p, "}")) {
        word = next_token(p);
        if (strcmp(word.upper, "LOCALIZATION") != 0)
            return refuse_token(p, &word, "LOCALIZATION or '}'");
        if (!pass_localisation(p))
            return false;
    }
    return expect(p, ';');
}

static bool read_bulk(parser *p)
{
    if (!expect(p, '{'))
        return false;
    while (!takes(p, "}")) {
        const token word = next_token(p);
        const bool is_sound = strcmp(word.upper, "WELL") == 0 ? pass_well(p)
                              : strcmp(word.upper, "VALUES") == 0
                                  ? expect(p, '=') && read_named_file(p, true)
                                  : refuse_token(p, &word, "VALUES, WELL or '}'");
        if (!is_sound)
            return false;
    }
    return expect(p, ';');
}

static bool read_statement(parser *p, const token *first)
{
    if (strcmp(first->upper, "SUMMARY_OBSERVATION") == 0)
        return read_summary(p, p->line);
    if (strcmp(first->upper, "HISTORY_OBSERVATION") == 0)
        return read_history(p, p->line);
    if (strcmp(first->upper, "INCLUDE") == 0)
        return read_named_file(p, false);
    if (strcmp(first->upper, "SUMMARY") == 0)
        return read_bulk(p);
    return refuse_token(p, first, "SUMMARY_OBSERVATION, HISTORY_OBSERVATION or SUMMARY");
}

static bool read_statements(parser *p)
{
    for (token first = next_token(p); *first.text || *p->at; first = next_token(p))
        if (!read_statement(p, &first))
            return false;
    return true;
}

bool arn_looks_like_ert(const char *text)
{
    parser p = {.at = text};
    const token first = next_token(&p);
    if (strcmp(first.upper, "INCLUDE") == 0) /* or else it starts a table's title */
        return *next_token(&p).text && takes(&p, ";");
    if (strcmp(first.upper, "SUMMARY") == 0)
        return takes(&p, "{");
    return *first.text && arn_find_word(OBSERVATION_KINDS, first.upper) >= 0;
}

arn_status arn_gather_ert(arn_gatherer *in, const char *text)
{
    int include_count = 0;
    read_statements(&(parser){in, text, 1, &include_count});
    return ARN_OK;
}
