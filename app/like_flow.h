/* Standing in for OPM Flow: `arenite CASE.DATA`, with Flow's flags. */
#ifndef APP_LIKE_FLOW_H
#define APP_LIKE_FLOW_H

#include "commands.h"

/* Those that Arenite follows. It ends with a flag without a name. */
extern const flag FLOW_FLAGS[];

/* Whether a word such as --tolerance-cnv=0.01 only tunes Flow's own solvers or output. */
bool is_idle_flow_flag(const char *word);

/* Makes the command a run of that deck, if the word names one, with or without its extension. */
bool take_deck_for_command(arguments *parsed, const char *word);

/* After all flags have been read. */
void complete_like_flow(arguments *parsed);

#endif
