/* What the readers of observations share. They report faults and go on, to find them all. */
#ifndef ARN_MATCH_OBSERVED_GATHERER_H
#define ARN_MATCH_OBSERVED_GATHERER_H

#include "match/observed/observations.h"

typedef struct arn_gatherer {
    arn_observations *result;
    const arn_model *model;
    const arn_observation_rules *rules;
    arn_arena scratch;
    int fault_count;

    /* What is being read. */
    const char *path;
    int line;
} arn_gatherer;

void arn_gatherer_refuse(arn_gatherer *in, const char *format, ...) ARN_PRINTF(2);

/* Whether a key such as wopr:P1 starts with a keyword that the simulator reports. It gives that in
 * upper case, and the rest of the key. */
typedef struct arn_split_key {
    char keyword[16];
    const char *subject;
} arn_split_key;

bool arn_split_vector_key(const char *key, arn_split_key *split);

/* Sets an item's keyword and quantity. `subject` names the well, group or cell, unless the key
 * does. These three return false after a refusal. */
bool arn_gather_vector(arn_gatherer *in, const char *key, const char *subject,
                       arn_observation *item);

/* Sets its time, from seconds since the start. It also returns false for one that is not wanted. */
bool arn_gather_time(arn_gatherer *in, double time, arn_observation *item);

/* Adds it, with its value and error in the deck's units. An error of NAN asks for the default. */
void arn_gather(arn_gatherer *in, arn_observation item);

/* table.c and ert.c */

arn_status arn_gather_table(arn_gatherer *in, const char *text);

bool arn_looks_like_ert(const char *text);
arn_status arn_gather_ert(arn_gatherer *in, const char *text);

/* history.c */

/* What the deck's history gives for a quantity at the end of each report step, in the deck's units,
 * or NAN where it gives nothing. Returns NULL if out of memory. */
double *arn_history_of(arn_gatherer *in, const arn_quantity *quantity);

void arn_gather_history(arn_gatherer *in);

#endif
