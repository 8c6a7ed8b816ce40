/* Taking a folder for results, so that no other work writes there and nothing in it is lost. */
#ifndef ARN_IO_CLAIM_H
#define ARN_IO_CLAIM_H

#include "core/arena.h"

#define ARN_EARLIER_FOLDER "arenite.earlier"

/* Makes the folder, and holds it until the arena is released or the process ends. ARN_IO_ERROR if
 * other work, of any thread or process, holds it. */
arn_status arn_claim_folder(arn_arena *arena, const char *folder);

/* Call it before results are replaced. If they are complete, ARN_EARLIER_FOLDER keeps the files and
 * folders that match `patterns`, which are parted by blanks. */
arn_status arn_keep_earlier_results(arn_arena *arena, const char *folder, const char *patterns);

/* Drops what was kept if the work has succeeded, and otherwise says where it is.
 * Returns `status`. */
arn_status arn_conclude_claim(arn_context *context, const char *folder, arn_status status);

/* Sets a file aside unless `signature`, near its start, shows that Arenite wrote it. */
arn_status arn_spare_foreign_file(arn_arena *arena, const char *folder, const char *name,
                                  const char *signature);

#endif
