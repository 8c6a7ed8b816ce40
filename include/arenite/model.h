/* A reservoir model, read from an Eclipse deck and checked. */
#ifndef ARENITE_MODEL_H
#define ARENITE_MODEL_H

#include "arenite/context.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Never changed once read, so several runs may share one. */
typedef struct arn_model arn_model;

/* Reads the deck at `path` with its includes. Warnings go to the logger. On ARN_BAD_INPUT the
 * context's message lists all of the deck's problems, and *model is NULL. */
arn_status arn_model_read(arn_context *context, const char *path, arn_model **model);

/* Accepts NULL. */
void arn_model_destroy(arn_model *model);

/* Logs a summary of the model at ARN_LOG_INFO, in the deck's units. */
void arn_model_describe(arn_context *context, const arn_model *model);

/* Logs, as Markdown at ARN_LOG_INFO, which keywords and items are supported, passed over or
 * refused. */
void arn_describe_keywords(arn_context *context);

#ifdef __cplusplus
}
#endif

#endif
