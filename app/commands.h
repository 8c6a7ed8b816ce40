/* The table of commands and flags. */
#ifndef APP_COMMANDS_H
#define APP_COMMANDS_H

#include "arguments.h"
#include "values.h"

typedef struct command_form {
    const char *name;  /* "" for COMMAND_NONE */
    const char *input; /* what its operand is, or NULL if it takes none */
    const char *usage, *purpose;
} command_form;

typedef struct flag {
    const char *name, *short_name;
    const char *value_name; /* NULL for a flag without a value */
    int commands;
    value_reader *read;
    size_t offset; /* of the member of `arguments` */
    const char *help;
} flag;

extern const command_form COMMANDS[COMMAND_COUNT];

/* Ends with a flag without a name. A name has a row for each of its meanings. */
extern const flag FLAGS[];

bool flag_applies(const flag *known, command which);

#endif
