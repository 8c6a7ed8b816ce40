/* The command line: its commands, its flags and their help. */
#ifndef APP_ARGUMENTS_H
#define APP_ARGUMENTS_H

#include "arenite/arenite.h"

#include <stdbool.h>

typedef enum command {
    COMMAND_NONE,
    COMMAND_RUN,
    COMMAND_CHECK,
    COMMAND_MATCH,
    COMMAND_COUNT
} command;

typedef struct arguments {
    command command;
    const char *deck, *folder, *observations;
    bool quiet, wants_help, wants_version;
    arn_run_options run;
    arn_match_options match;
    char problem[512]; /* why parsing failed */
} arguments;

bool parse_arguments(int count, char **words, arguments *parsed);

/* "" for COMMAND_NONE. */
const char *command_name(command which);

/* Prints the program's help for COMMAND_NONE. */
void print_help(command which);

#endif
