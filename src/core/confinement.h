/* Opening the files that users name, as far as arn_context_confine() allows. */
#ifndef ARN_CORE_CONFINEMENT_H
#define ARN_CORE_CONFINEMENT_H

#include "core/context.h"

#include <stdio.h>

#define ARN_OUTSIDE "it lies outside the folder that may be read"

/* ARN_BAD_INPUT if the path is not allowed. That is so whether it exists or not. */
arn_status arn_check_reach(arn_context *context, const char *path);

/* Any failure is ARN_BAD_INPUT. */
arn_status arn_open_input(arn_context *context, const char *path, FILE **file);

#endif
