/* What the command line asks for. */
#ifndef APP_ARGUMENTS_H
#define APP_ARGUMENTS_H

#include "arenite/arenite.h"
#include "values.h"

#include <limits.h>
#include <stdbool.h>

typedef enum command {
    COMMAND_NONE,
    COMMAND_RUN,
    COMMAND_CHECK,
    COMMAND_MATCH,
    COMMAND_SENS,
    COMMAND_SOLVE,
    COMMAND_WAVE,
    COMMAND_DNS,
    COMMAND_SERVE,
    COMMAND_KEYWORDS,
    COMMAND_INFO,
    COMMAND_MANUAL,
    COMMAND_COMPLETION,
    COMMAND_COUNT
} command;

typedef struct arguments {
    command command;
    const char *input; /* a deck, a matrix, a case or a folder */
    const char *output, *right_sides, *confinement, *progress_file;
    bool quiet, wants_help, wants_version, transposed, skips_report;
    int threads, block_size, port;
    size_t largest_upload;
    arn_run_options run;
    arn_match_options match;
    text_list settings;
    arn_solver_options solver;
    bool uses_wz; /* in place of the solver's method */
    arn_wz_method wz_method;

    /* For a command line like Flow's, which names a deck and no command. */
    bool is_like_flow, is_dry_run;
    char deck[PATH_MAX], deck_folder[PATH_MAX];
    char idle_flags[1024]; /* Flow's, which are passed over; each follows a blank */

    const char *misplaced_flag; /* the first that does not apply to the command */
    char problem[512];          /* why parsing failed */
} arguments;

bool parse_arguments(int count, char **words, arguments *parsed);

#endif
