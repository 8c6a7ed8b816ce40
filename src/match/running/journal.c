#include "match/running/journal.h"

#include "io/archive.h"
#include "io/folder.h"

#include <string.h>
#include <unistd.h>

static const char FOLDER[] = "match.checkpoint", FORMAT[] = "Arenite match record 1";

typedef struct file_name {
    char text[64];
} file_name;

static file_name name_of(const arn_journal_record *record)
{
    file_name name;
    snprintf(name.text, sizeof name.text, "%s-%d-%d", record->kind, record->member, record->number);
    return name;
}

/* Returns whether the key is the record's. */
static bool pass_record(arn_archive *archive, const arn_journal_record *record)
{
    const long long most = (1LL << 52) - 1; /* so that a double holds it */
    const long long key = (long long)(record->key & (uint64_t)most);
    if (arn_archive_count(archive, "key", key, most) != key)
        return false;
    for (int k = 0; k < ARN_MOST_RECORD_PARTS && record->parts[k].values; k++)
        arn_archive_array(archive, "part", record->parts[k].values, record->parts[k].count);
    arn_archive_end(archive);
    return true;
}

arn_status arn_journal_note(const arn_journal *journal, arn_context *context,
                            const arn_journal_record *record)
{
    if (!journal->folder)
        return ARN_OK;
    arn_archive archive;
    arn_archive_write(&archive, context, journal->folder, name_of(record).text, FORMAT);
    pass_record(&archive, record);
    return arn_archive_close(&archive);
}

typedef enum finding {
    MISSING,
    OF_OTHER_WORK,
    FOUND
} finding;

static finding read_record(arn_arena *scratch, const arn_journal *journal,
                           const arn_journal_record *record)
{
    const char *path = arn_arena_print(scratch, "%s/%s", journal->folder, name_of(record).text);
    if (!path || access(path, F_OK) != 0)
        return MISSING;
    arn_journal_record copy = *record;
    for (int k = 0; k < ARN_MOST_RECORD_PARTS && record->parts[k].values; k++)
        copy.parts[k].values = ARN_NEW(scratch, double, record->parts[k].count);
    if (scratch->failed)
        return MISSING;

    arn_archive archive;
    arn_archive_read(&archive, scratch->context, path, FORMAT);
    const bool has_key = pass_record(&archive, &copy);
    if (arn_archive_close(&archive) != ARN_OK) {
        arn_log(scratch->context, ARN_LOG_WARNING, "%s is damaged, so its work is done again",
                path);
        return MISSING;
    }
    for (int k = 0; has_key && k < ARN_MOST_RECORD_PARTS && record->parts[k].values; k++)
        memcpy(record->parts[k].values, copy.parts[k].values,
               record->parts[k].count * sizeof(double));
    return has_key ? FOUND : OF_OTHER_WORK;
}

static finding look_for(const arn_journal *journal, arn_context *context,
                        const arn_journal_record *record)
{
    arn_arena scratch = {.context = context};
    const finding found = read_record(&scratch, journal, record);
    arn_arena_release(&scratch);
    return found;
}

bool arn_journal_recall(const arn_journal *journal, arn_context *context,
                        const arn_journal_record *record)
{
    return journal->is_resumed && look_for(journal, context, record) == FOUND;
}

arn_status arn_journal_forget(const arn_journal *journal, arn_context *context,
                              const arn_journal_record *record)
{
    return journal->folder ? arn_remove_file(context, journal->folder, name_of(record).text)
                           : ARN_OK;
}

arn_status arn_journal_open(arn_arena *arena, const char *parent, uint64_t fingerprint, bool resume,
                            arn_journal *journal)
{
    arn_context *context = arena->context;
    *journal = (arn_journal){arn_arena_print(arena, "%s/%s", parent, FOLDER), false};
    ARN_TRY(arn_arena_status(arena));

    const arn_journal_record inputs = {.kind = "inputs", .key = fingerprint};
    const finding found = resume ? look_for(journal, context, &inputs) : MISSING;
    if (found == OF_OTHER_WORK)
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "%s: this is the checkpoint of another deck, other observations or other "
                        "settings; expected the same ones, or no --resume to start afresh",
                        journal->folder);
    journal->is_resumed = found == FOUND;
    if (journal->is_resumed)
        return ARN_OK;
    if (resume)
        arn_log(context, ARN_LOG_INFO, "%s: no checkpoint is there, so the match starts afresh",
                parent);
    arn_remove_folder(context, parent, FOLDER);
    ARN_TRY(arn_make_folder(context, journal->folder));
    return arn_journal_note(journal, context, &inputs);
}
