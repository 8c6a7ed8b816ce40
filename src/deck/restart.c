/* RPTRST, RPTSOL and RPTSCHED, as far as they say when to write a restart. Each has either
 * mnemonics, such as BASIC=3 FREQ=2, or the older row of integers. */
#include "deck/number.h"
#include "deck/records.h"
#include "deck/schedule.h"

#include <math.h>
#include <string.h>

/* The values of BASIC. */
enum {
    NEVER,
    EVERY_STEP = 2,
    EVERY_NTH_STEP,
    EVERY_NTH_YEAR,
    EVERY_NTH_MONTH
};

#define MNEMONICS "BASIC FREQ RESTART NOTHING"

enum {
    BASIC,
    FREQ,
    RESTART,
    NOTHING,
    MNEMONIC_COUNT
};

typedef struct report_request {
    int values[MNEMONIC_COUNT]; /* -1 where it is not given */
    int latest;                 /* the mnemonic that a number would belong to, or -1 */
    bool has_mnemonics;
    long long position; /* in a row of integers, from 0 */
} report_request;

static void take_integer(report_request *request, const arn_token *token, int value, bool is_rptrst)
{
    static const int POSITIONS[] = {[BASIC] = 0, [FREQ] = 5, [RESTART] = 6};
    for (int mnemonic = BASIC; mnemonic <= RESTART; mnemonic++) {
        const long long offset = POSITIONS[mnemonic] - request->position;
        if (is_rptrst == (mnemonic != RESTART) && offset >= 0 && offset < token->repeat)
            request->values[mnemonic] = value;
    }
    request->position += token->repeat < 100 ? token->repeat : 100;
}

static void take_token(report_request *request, const arn_token *token, bool is_rptrst)
{
    char text[ARN_NAME_SIZE];
    arn_token_upper(token, text);
    if (token->length == 0)
        take_integer(request, token, -1, is_rptrst);
    char *rest = NULL;
    for (char *word = strtok_r(text, "= ", &rest); word; word = strtok_r(NULL, "= ", &rest)) {
        double number = 0;
        if (!arn_parse_deck_number(word, (int)strlen(word), &number)) {
            request->has_mnemonics = true;
            request->latest = arn_find_word(MNEMONICS, word);
            if (request->latest >= 0)
                request->values[request->latest] = request->latest == RESTART ? EVERY_STEP : 1;
            continue;
        }
        const int value = (int)fmin(fmax(number, 0), 1e6);
        if (!request->has_mnemonics)
            take_integer(request, token, value, is_rptrst);
        else if (request->latest >= 0)
            request->values[request->latest] = value;
    }
}

static void apply_rptrst(arn_reader *reader, const int *values)
{
    arn_restart_rule *rule = &reader->schedule->restart;
    if (values[BASIC] >= 0) {
        rule->basic = values[BASIC];
        rule->first_step = reader->model->report_step_count;
    }
    if (values[FREQ] >= 0)
        rule->frequency = values[FREQ] > 0 ? values[FREQ] : 1;
    if (reader->section == ARN_SOLUTION)
        reader->model->writes_initial_restart = true;
}

static bool read_report_request(arn_reader *reader)
{
    const bool is_rptrst = strcmp(reader->keyword, "RPTRST") == 0;
    report_request request = {.values = {-1, -1, -1, -1}, .latest = -1};
    arn_token token;
    arn_outcome outcome;
    while ((outcome = arn_next_data(reader, true, &token)) == ARN_GOT_DATA)
        take_token(&request, &token, is_rptrst);

    const int *values = request.values;
    arn_restart_rule *rule = &reader->schedule->restart;
    if (is_rptrst)
        apply_rptrst(reader, values);
    else if (reader->section == ARN_SOLUTION)
        reader->model->writes_initial_restart |= values[RESTART] > 1;
    else if (rule->basic <= EVERY_STEP && (values[RESTART] >= 0 || values[NOTHING] >= 0))
        rule->basic = values[RESTART] > 0 ? EVERY_STEP : NEVER; /* RPTRST's rarer rules stand */
    return outcome == ARN_GOT_SLASH;
}

bool arn_restart_is_due(arn_reader *reader, double end_time)
{
    arn_restart_rule *rule = &reader->schedule->restart;
    const double start = arn_date_to_seconds(reader->model->start);
    const arn_date last = arn_date_from_seconds(start + rule->last_time);
    const arn_date now = arn_date_from_seconds(start + end_time);
    const int years = now.year - last.year;

    bool due = rule->basic != NEVER;
    if (rule->basic == EVERY_NTH_STEP)
        due = (reader->model->report_step_count + 1 - rule->first_step) % rule->frequency == 0;
    else if (rule->basic == EVERY_NTH_YEAR)
        due = years >= rule->frequency;
    else if (rule->basic == EVERY_NTH_MONTH)
        due = 12 * years + now.month - last.month >= rule->frequency;
    if (due)
        rule->last_time = end_time;
    return due;
}

const arn_keyword arn_restart_keywords[] = {
    {"RPTRST", ARN_SOLUTION | ARN_SCHEDULE, ARN_OWN_SHAPE, .read = read_report_request},
    {"RPTSOL", ARN_SOLUTION, ARN_OWN_SHAPE, .read = read_report_request},
    {"RPTSCHED", ARN_SCHEDULE, ARN_OWN_SHAPE, .read = read_report_request},
    {0},
};
