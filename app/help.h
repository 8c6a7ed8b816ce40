/* What is made from the table of commands and flags, on standard output. */
#ifndef APP_HELP_H
#define APP_HELP_H

#include "arguments.h"

/* Prints the program's help for COMMAND_NONE. */
void print_help(command which);

void print_manual_page(void);
void print_bash_completion(void);

#endif
