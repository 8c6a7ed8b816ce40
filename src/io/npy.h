/* Writes NumPy's .npy format, version 1.0. */
#ifndef ARN_IO_NPY_H
#define ARN_IO_NPY_H

#include "core/context.h"

/* A matrix that is stored by rows. */
arn_status arn_npy_write(arn_context *context, const char *folder, const char *name, size_t rows,
                         size_t columns, const double *values);

#endif
