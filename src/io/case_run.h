/* The beginning and the end that all runs of a case file share. Both are for all ranks. */
#ifndef ARN_IO_CASE_RUN_H
#define ARN_IO_CASE_RUN_H

#include "arenite/case.h"
#include "backend/backend.h"

/* Checks the options, and opens a back end among the ranks. `status` says how the reading went. */
arn_status arn_case_open_backend(arn_context *context, arn_status status,
                                 const arn_case_options *options, const char *folder,
                                 arn_backend *backend);

typedef arn_status arn_record_writer(const void *user, bool is_running, arn_status status);

/* Has rank 0 record an outcome that all have agreed on. A failure to do so does not hide
 * that one. */
arn_status arn_case_conclude(arn_context *context, arn_split *split, const char *folder,
                             arn_status status, arn_record_writer *write, const void *user);

#endif
