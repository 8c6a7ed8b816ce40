/* Making, clearing and replacing folders. Failures are ARN_IO_ERROR, with the path. */
#ifndef ARN_IO_FOLDER_H
#define ARN_IO_FOLDER_H

#include "core/context.h"

#include <dirent.h>

arn_status arn_format_path(arn_context *context, char path[PATH_MAX], const char *format, ...)
    ARN_PRINTF(3);

/* Makes the folder and its parents, where they are missing. */
arn_status arn_make_folder(arn_context *context, const char *path);

/* Leaves NULL if there is no such folder. Any other failure must not pass for an empty one. */
arn_status arn_open_listing(arn_context *context, const char *path, DIR **listing);

/* Removes the file `name` from `folder`, if it is there. */
arn_status arn_remove_file(arn_context *context, const char *folder, const char *name);

/* Removes the folder `name` from `parent` with all that it holds, as far as it can. */
void arn_remove_folder(arn_context *context, const char *parent, const char *name);

/* The hidden name of a file, until it is whole. */
#define ARN_PARTIAL_NAME ".%s.partial"

/* Gives such a file its name if `status` is ARN_OK, and otherwise removes it. */
arn_status arn_conclude_file(arn_context *context, const char *folder, const char *name,
                             arn_status status);

/* Renames `target` to the first free name of target.1, target.2 and so on, and warns `why`. */
arn_status arn_set_aside(arn_context *context, const char *target, const char *why);

/* The start of a file, with a closing zero. It is empty if there is no such file. */
arn_status arn_peek(arn_context *context, const char *path, char *text, size_t size);

/* Whether two paths lead to one file that exists. */
bool arn_is_same_file(const char *path, const char *other);

/* Writes a folder's files into `path`, which exists and is empty. */
typedef arn_status arn_folder_filler(void *user, const char *path);

/* Has `fill` write a hidden folder in `parent`, which then takes the place of `name` there. If
 * `fill` fails, an older folder of that name is as it was. An older folder with files that the new
 * one lacks is kept, as name.1 or the next free number, with a warning. */
arn_status arn_replace_folder(arn_context *context, const char *parent, const char *name,
                              arn_folder_filler *fill, void *user);

/* ARN_BAD_INPUT if the folder holds anything. If `fill` fails, the folder is removed. */
arn_status arn_fill_new_folder(arn_context *context, const char *path, arn_folder_filler *fill,
                               void *user);

#endif
