#include "arguments.h"

#include "commands.h"
#include "like_flow.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define DECK_FLAG "--ecl-deck-file-name=" /* Flow's other way to name it */
#define COMMAND_NAMES "run, check, match, sens, solve, wave, dns, serve or info"

/* Flags may come before the command that gives them their meaning, so the words are read twice. */
typedef enum pass {
    TAKE_OPERANDS,
    TAKE_FLAGS
} pass;

__attribute__((format(printf, 2, 3))) static bool refuse(arguments *parsed, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(parsed->problem, sizeof parsed->problem, format, values);
    va_end(values);
    return false;
}

static bool starts_with_name(const char *word, size_t length, const char *name)
{
    return name && strlen(name) == length && strncmp(word, name, length) == 0;
}

/* Prefers the meaning that the flag has for the command. */
static const flag *find_flag_in(const flag *table, const char *word, command which)
{
    const size_t length = strcspn(word, "=");
    const flag *found = NULL;
    for (const flag *known = table; known->name; known++) {
        const bool is_named = starts_with_name(word, length, known->name) ||
                              starts_with_name(word, length, known->short_name);
        if (is_named && (!found || flag_applies(known, which)))
            found = known;
    }
    return found;
}

static const flag *find_flag(const char *word, command which)
{
    const flag *own = find_flag_in(FLAGS, word, which);
    return own ? own : find_flag_in(FLOW_FLAGS, word, which);
}

/* Flow has a --linear-solver too, with other names. */
static bool is_idle(const arguments *parsed, const flag *known, const char *word)
{
    arn_linear_method method;
    return is_idle_flow_flag(word) &&
           (!known || (parsed->is_like_flow && known->read == read_linear_solver &&
                       known->read(strchr(word, '=') + 1, &method)));
}

static bool pass_over(arguments *parsed, const char *word, pass now)
{
    const int length = (int)strcspn(word, "=");
    if (now != TAKE_FLAGS)
        return true;
    if (!parsed->is_like_flow)
        return refuse(parsed, "unknown option '%.*s'", length, word);
    const size_t used = strlen(parsed->idle_flags);
    snprintf(parsed->idle_flags + used, sizeof parsed->idle_flags - used, " %.*s", length, word);
    return true;
}

static bool store_flag(arguments *parsed, const flag *known, const char *value)
{
    if (!flag_applies(known, parsed->command)) {
        if (!parsed->misplaced_flag)
            parsed->misplaced_flag = known->name;
        return true;
    }
    const char *expected = known->read(value, (char *)parsed + known->offset);
    return !expected || refuse(parsed, "%s is '%.100s'; expected %s", known->name, value, expected);
}

/* Reads the flag at words[*index], and steps over its value if that is the next word. */
static bool take_flag(arguments *parsed, char **words, int *index, pass now)
{
    const char *word = words[*index];
    const flag *known = find_flag(word, parsed->command);
    if (is_idle(parsed, known, word))
        return pass_over(parsed, word, now);
    if (!known)
        return refuse(parsed, "unknown option '%.*s'", (int)strcspn(word, "="), word);

    const char *equals = strchr(word, '=');
    const char *value = equals ? equals + 1 : NULL;
    if (!known->value_name && value)
        return refuse(parsed, "%s takes no value", known->name);
    if (known->value_name && !value) {
        value = words[++*index];
        if (!value || find_flag(value, parsed->command))
            return refuse(parsed, "%s needs a value: %s %s", word, word, known->value_name);
    }
    return now != TAKE_FLAGS || store_flag(parsed, known, value);
}

static bool take_command(arguments *parsed, const char *word)
{
    for (command which = COMMAND_RUN; which < COMMAND_COUNT; which++)
        if (strcmp(word, COMMANDS[which].name) == 0)
            parsed->command = which;
    return parsed->command != COMMAND_NONE || take_deck_for_command(parsed, word) ||
           refuse(parsed, "unknown command '%.100s'; expected " COMMAND_NAMES ", or a deck", word);
}

static bool take_operand(arguments *parsed, const char *word)
{
    const command_form *form = &COMMANDS[parsed->command];
    if (parsed->command == COMMAND_NONE)
        return take_command(parsed, word);
    if (!form->input)
        return refuse(parsed, "unexpected '%.100s'; %s takes no file", word, form->name);
    if (parsed->input)
        return refuse(parsed, "unexpected '%.100s'; expected one %s only", word, form->input);
    parsed->input = word;
    return true;
}

static bool take_words(arguments *parsed, int count, char **words, pass now)
{
    bool flags_ended = false, understood = true;
    for (int i = 1; i < count && understood; i++) {
        const char *named = strncmp(words[i], DECK_FLAG, strlen(DECK_FLAG)) == 0
                                ? words[i] + strlen(DECK_FLAG)
                                : NULL;
        const bool is_flag = !flags_ended && words[i][0] == '-' && !named;
        if (is_flag && strcmp(words[i], "--") == 0)
            flags_ended = true;
        else if (is_flag)
            understood = take_flag(parsed, words, &i, now);
        else if (now == TAKE_OPERANDS)
            understood = take_operand(parsed, named ? named : words[i]);
    }
    return understood;
}

static bool check_complete(arguments *parsed)
{
    const command which = parsed->command;
    const char *name = COMMANDS[which].name;
    if (which == COMMAND_NONE)
        return refuse(parsed, "no command; expected " COMMAND_NAMES);
    if (parsed->misplaced_flag)
        return refuse(parsed, "%s does not apply to %s", parsed->misplaced_flag, name);
    if (COMMANDS[which].input && !parsed->input && which != COMMAND_SERVE)
        return refuse(parsed, "%s needs a %s", name, COMMANDS[which].input);
    const flag *output = find_flag("-o", which);
    if (flag_applies(output, which) && !parsed->output)
        return refuse(parsed, "%s needs a place for its results: -o %s", name, output->value_name);
    return true;
}

bool parse_arguments(int count, char **words, arguments *parsed)
{
    *parsed = (arguments){
        .port = -1,
        .run = ARN_RUN_OPTIONS_INIT,
        .match = ARN_MATCH_OPTIONS_INIT,
        .solver = ARN_SOLVER_OPTIONS_INIT,
    };
    if (!take_words(parsed, count, words, TAKE_OPERANDS) ||
        !take_words(parsed, count, words, TAKE_FLAGS))
        return false;
    complete_like_flow(parsed);
    parsed->match.run = &parsed->run;
    parsed->match.setting_count = parsed->settings.count;
    parsed->match.settings = parsed->settings.items;
    parsed->run.threads = parsed->solver.threads = parsed->threads;
    parsed->run.device = parsed->solver.device;
    parsed->run.device_index = parsed->solver.device_index;
    return parsed->wants_help || parsed->wants_version || check_complete(parsed);
}
