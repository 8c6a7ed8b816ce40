/* PNG files, through libpng. */
#ifndef ARN_IO_PICTURE_H
#define ARN_IO_PICTURE_H

#include "core/context.h"

/* Rows run from the top, with a byte each for red, green and blue. */
typedef struct arn_picture {
    int width, height;
    unsigned char (*pixels)[3];
} arn_picture;

/* A build without libpng writes nothing. */
arn_status arn_picture_write(arn_context *context, const char *folder, const char *name,
                             const arn_picture *picture);

#endif
