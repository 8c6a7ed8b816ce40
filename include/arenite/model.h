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

/* The cells along I, J and K, inactive ones too. */
void arn_model_shape(const arn_model *model, int shape[3]);

/* The keywords of the arrays that can be read, such as "PERMX", and NULL beyond the last. */
const char *arn_property_name(int index);

/* Fills `values` with the array `name`: a value for every cell of the shape, with I fastest, in the
 * deck's units. A name that arn_property_name() does not list, in any case, is ARN_BAD_INPUT. */
arn_status arn_model_property(arn_context *context, const arn_model *model, const char *name,
                              double *values);

/* Writes the deck under its own name into a new or empty folder, where it needs no other file. Each
 * of the `count` arrays, laid out as above, replaces PERMX, PERMY, PERMZ or PORO. Inactive cells
 * stay so. The deck's files must be as they were when it was read. */
arn_status arn_model_write(arn_context *context, const arn_model *model, int count,
                           const char *const *names, const double *const *arrays,
                           const char *folder);

/* Logs, as Markdown at ARN_LOG_INFO, which keywords and items are supported, passed over or
 * refused. */
void arn_describe_keywords(arn_context *context);

#ifdef __cplusplus
}
#endif

#endif
