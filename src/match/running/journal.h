/* The checkpoint of a match: a folder with a record of each piece of work that is done.
 *
 * A match depends on nothing but its inputs. So one that is resumed starts again from the top, and
 * recalls each result that it finds in place of working it out. Any thread may use a journal. */
#ifndef ARN_MATCH_RUNNING_JOURNAL_H
#define ARN_MATCH_RUNNING_JOURNAL_H

#include "core/arena.h"

#include <stdint.h>

enum {
    ARN_MOST_RECORD_PARTS = 8
};

/* A zeroed journal keeps nothing. */
typedef struct arn_journal {
    const char *folder;
    bool is_resumed;
} arn_journal;

typedef struct arn_journal_record {
    const char *kind;
    int member, number; /* with the kind, they name the file */
    uint64_t key;       /* of what the result depends on */
    struct {
        double *values;
        size_t count;
    } parts[ARN_MOST_RECORD_PARTS]; /* up to the first without values */
} arn_journal_record;

/* With `resume`, it refuses the journal of other inputs. Otherwise it starts an empty one. */
arn_status arn_journal_open(arn_arena *arena, const char *parent, uint64_t fingerprint, bool resume,
                            arn_journal *journal);

arn_status arn_journal_note(const arn_journal *journal, arn_context *context,
                            const arn_journal_record *record);

/* Fills the parts if the record is there, whole and with that key. Otherwise it leaves them. */
bool arn_journal_recall(const arn_journal *journal, arn_context *context,
                        const arn_journal_record *record);

arn_status arn_journal_forget(const arn_journal *journal, arn_context *context,
                              const arn_journal_record *record);

#endif
