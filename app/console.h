/* What the user sees: results on standard output; warnings, errors and progress on standard error.
 * Control characters are shown as \xNN, since file names and decks can hold any. */
#ifndef APP_CONSOLE_H
#define APP_CONSOLE_H

#include "arenite/context.h"

#include <stdbool.h>

typedef struct console {
    bool quiet;
    bool is_terminal;        /* standard error is, so progress is a bar and not lines */
    bool keeps_stdout_clear; /* it carries a file, so results go to standard error too */
    bool shows_bar;
    double start_seconds, shown_seconds;
    int shown_tenths;
    int progress_file; /* a descriptor that takes the progress, or -1 */
} console;

void console_start(console *screen, bool quiet);

/* Sends a context's messages and progress to the console. */
void console_attach(console *screen, arn_context *context);

/* It then holds one line: the share that is done, a blank, and a few words. */
bool console_open_progress_file(console *screen, const char *path);

/* Since the console's start. */
double console_seconds(const console *screen);

/* Prints a line, unless the console is quiet. */
void console_say(console *screen, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Prints each line of `text` after `prefix`. */
void console_complain(console *screen, const char *prefix, const char *text);

/* Takes the bar away. Returns false if standard output could not be written. */
bool console_finish(console *screen);

#endif
