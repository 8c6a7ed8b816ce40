/* Making, clearing and replacing folders. Failures are ARN_IO_ERROR, with the path. */
#ifndef ARN_IO_FOLDER_H
#define ARN_IO_FOLDER_H

#include "core/context.h"

/* Makes the folder and its parents, where they are missing. */
arn_status arn_make_folder(arn_context *context, const char *path);

/* Removes the file `name` from `folder`, if it is there. */
arn_status arn_remove_file(arn_context *context, const char *folder, const char *name);

/* Removes the folder `name` from `parent` with all that it holds, as far as it can. */
void arn_remove_folder(arn_context *context, const char *parent, const char *name);

/* The hidden name of a file, until it is whole. */
#define ARN_PARTIAL_NAME ".%s.partial"

/* Gives such a file its name if `status` is ARN_OK, and otherwise removes it. */
arn_status arn_conclude_file(arn_context *context, const char *folder, const char *name,
                             arn_status status);

/* Whether two paths lead to one file that exists. */
bool arn_is_same_file(const char *path, const char *other);

/* Writes a folder's files into `path`, which exists and is empty. */
typedef arn_status arn_folder_filler(void *user, const char *path);

/* Has `fill` write a hidden folder in `parent`, which then takes the place of `name` there. If
 * `fill` fails, an older folder of that name is as it was. An older folder with files that the new
 * one lacks is kept, as name.1 or the next free number, with a warning. */
arn_status arn_replace_folder(arn_context *context, const char *parent, const char *name,
                              arn_folder_filler *fill, void *user);

#endif
