/* PNG files, through libpng. */
#ifndef ARN_IO_PICTURE_H
#define ARN_IO_PICTURE_H

#include "core/arena.h"

/* Rows run from the top, with a byte each for red, green and blue. */
typedef struct arn_picture {
    int width, height;
    unsigned char (*pixels)[3];
} arn_picture;

enum {
    ARN_PICTURE_DOT = 2 /* pixels, of a letter that is 3 by 5 dots */
};

/* A failure stays in the arena. */
arn_picture arn_white_picture(arn_arena *arena, int width, int height);

void arn_picture_blacken(const arn_picture *picture, int x, int y, int width, int height);

/* Numbers, and a few capitals. `x` is the middle of the text, or its end if that is flush. */
void arn_picture_text(const arn_picture *picture, int x, int y, bool is_flush, const char *text);

/* A build without libpng writes nothing. */
arn_status arn_picture_write(arn_context *context, const char *folder, const char *name,
                             const arn_picture *picture);

#endif
