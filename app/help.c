#include "help.h"

#include "like_flow.h"

#include <stdio.h>
#include <string.h>

enum {
    FLAG_WIDTH = 30
};

static const char PURPOSE[] =
    "Arenite simulates oil, water and gas reservoirs, matches their "
    "history,\nmodels seismic waves and turbulent flow, and solves linear "
    "systems.";
static const char LIKE_FLOW[] =
    "With a deck in place of a command, it stands in for OPM Flow, and\n"
    "writes the results beside the deck.";
static const char STATUSES[] = "0 done, 2 bad input or usage, 3 no convergence, 1 anything else.";

/* ---- --help ---- */

static void print_flag(const flag *known)
{
    char spelling[64];
    snprintf(spelling, sizeof spelling, "%s%s%s %s", known->short_name ? known->short_name : "",
             known->short_name ? ", " : "    ", known->name,
             known->value_name ? known->value_name : "");
    for (const char *line = known->help; *line; *spelling = '\0') {
        const int length = (int)strcspn(line, "\n");
        printf("  %-*s %.*s\n", FLAG_WIDTH, spelling, length, line);
        line += length + (line[length] == '\n');
    }
}

void print_help(command which)
{
    if (which == COMMAND_NONE) {
        printf(
            "%s\n\nUsage: arenite COMMAND [OPTIONS]\n       arenite CASE.DATA [OPTIONS]\n\n%s\n\n"
            "Commands (arenite COMMAND --help tells more):\n",
            PURPOSE, LIKE_FLOW);
        for (command other = COMMAND_RUN; other < COMMAND_COUNT; other++)
            printf("  %-10s %-17s %s\n", COMMANDS[other].name, COMMANDS[other].usage,
                   COMMANDS[other].purpose);
    } else {
        printf("%s.\n\nUsage: arenite %s %s%s[OPTIONS]\n", COMMANDS[which].purpose,
               COMMANDS[which].name, COMMANDS[which].usage, COMMANDS[which].input ? " " : "");
    }
    puts("\nOptions:");
    for (const flag *known = FLAGS; known->name; known++)
        if (flag_applies(known, which))
            print_flag(known);
    if (which == COMMAND_RUN) {
        puts("\nOPM Flow's options:");
        for (const flag *known = FLOW_FLAGS; known->name; known++)
            print_flag(known);
    }
    printf("\nExit status: %s\n", STATUSES);
}

/* ---- The manual page ---- */

/* A plain hyphen would be set as a dash that cannot be pasted. */
static void put_roff(const char *before, const char *text)
{
    fputs(before, stdout);
    for (; *text; text++)
        if (*text == '-' || *text == '\'')
            fputs(*text == '-' ? "\\-" : "\\(aq", stdout);
        else
            putchar(*text);
}

/* The flags of a command, without those that all have; for COMMAND_NONE just those. */
static void describe_flags(const flag *table, command which)
{
    for (const flag *known = table; known->name; known++) {
        if (!flag_applies(known, which) ||
            (which != COMMAND_NONE && flag_applies(known, COMMAND_NONE)))
            continue;
        put_roff(".TP\n\\fB", known->short_name ? known->short_name : "");
        put_roff(known->short_name ? ", " : "", known->name);
        put_roff("\\fR \\fI", known->value_name ? known->value_name : "");
        put_roff("\\fR\n\\&", known->help);
        putchar('\n');
    }
}

void print_manual_page(void)
{
    printf(".TH ARENITE 1 \"\" \"arenite %s\" \"User Commands\"\n"
           ".SH NAME\narenite \\- simulate reservoirs and match their history\n"
           ".SH SYNOPSIS\n.B arenite\n.I COMMAND\n[\\fIOPTIONS\\fR]\n.br\n"
           ".B arenite\n.I CASE.DATA\n[\\fIOPTIONS\\fR]\n"
           ".SH DESCRIPTION\n%s\n.PP\n%s\n.SH OPTIONS\n",
           arn_version(), PURPOSE, LIKE_FLOW);
    describe_flags(FLAGS, COMMAND_NONE);
    puts(".SH COMMANDS");
    for (command which = COMMAND_RUN; which < COMMAND_COUNT; which++) {
        put_roff(".SS arenite ", COMMANDS[which].name);
        put_roff(" ", COMMANDS[which].usage);
        put_roff("\n", COMMANDS[which].purpose);
        puts(".");
        describe_flags(FLAGS, which);
    }
    puts(".SH IN FLOW'S PLACE\nThese are taken beside those of run. Flags that tune Flow's solvers "
         "are passed over with a warning.");
    describe_flags(FLOW_FLAGS, COMMAND_RUN);
    printf(".SH EXIT STATUS\n%s\n.SH SEE ALSO\nThe whole manual is in "
           "\\fIshare/doc/arenite\\fR, under the prefix that Arenite is installed in.\n",
           STATUSES);
}

/* ---- Completion ---- */

static void list_flags(const flag *table, command which)
{
    for (const flag *known = table; known->name; known++)
        if (flag_applies(known, which))
            printf(" %s", known->name);
}

/* Offers the words that a flag's reader takes, of those that its help names. */
static void offer_values(const flag *known, command which)
{
    const bool is_named = known->value_name && (strcmp(known->value_name, "NAME") == 0 ||
                                                strncmp(known->value_name, "KIND", 4) == 0);
    if (!is_named || !flag_applies(known, which))
        return;
    printf("    '%s %s') words='", COMMANDS[which].name, known->name);
    for (const char *at = known->help; *at; at += strspn(at, " ,;:()\n")) {
        const int length = (int)strcspn(at, " ,;:()\n");
        char word[32];
        snprintf(word, sizeof word, "%.*s", length, at);
        arguments tried = {0};
        if (!known->read(word, (char *)&tried + known->offset))
            printf(" %s", word);
        at += length;
    }
    puts("' ;;");
}

void print_bash_completion(void)
{
    puts("# Completion of arenite for bash. Where it offers nothing, the shell offers files.\n"
         "_arenite() {\n"
         "    local command=${COMP_WORDS[1]} current=${COMP_WORDS[COMP_CWORD]} words=\n"
         "    local before=${COMP_WORDS[COMP_CWORD - 1]}\n"
         "    [[ $current == = ]] && current=\n"
         "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
         "    [[ $command == *.[Dd][Aa][Tt][Aa] ]] && command=run\n"
         "    [[ $current == -* ]] && before=-\n"
         "    case \"$command $before\" in");
    for (command which = COMMAND_RUN; which < COMMAND_COUNT; which++) {
        printf("    '%s -') words='", COMMANDS[which].name);
        list_flags(FLAGS, which);
        list_flags(FLOW_FLAGS, which);
        puts("' ;;");
        for (const flag *known = FLAGS; known->name; known++)
            offer_values(known, which);
    }
    printf("    esac\n    ((COMP_CWORD > 1)) || words='--help --version");
    for (command which = COMMAND_RUN; which < COMMAND_COUNT; which++)
        printf(" %s", COMMANDS[which].name);
    puts("'\n    # shellcheck disable=SC2207 # none of the words has a blank\n"
         "    COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n"
         "}\ncomplete -o default -F _arenite arenite");
}
