/* Looking at a folder of results: as JSON, as a report, or in the workbench's page. */
#ifndef ARENITE_VIEW_H
#define ARENITE_VIEW_H

#include "arenite/context.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Receives a whole text, which lasts for the call only and has no closing zero. */
typedef void arn_text_function(void *user, const char *text, size_t length);

/* Answers a query such as "catalogue" or "cells?name=SWAT&step=3" with a JSON object. docs/api.md
 * lists them. The folder may be that of work under way. ARN_BAD_INPUT if it has no such result. */
arn_status arn_view_query(arn_context *context, const char *folder, const char *query,
                          arn_text_function *receive, void *user);

/* Writes report.html into the folder: one file with the main plots, which needs no network. */
arn_status arn_view_write_report(arn_context *context, const char *folder);

/* The page of `arenite serve`. It runs only scripts with the `nonce`, which must be random letters
 * and digits. */
arn_status arn_view_workbench(arn_context *context, const char *nonce, arn_text_function *receive,
                              void *user);

#ifdef __cplusplus
}
#endif

#endif
