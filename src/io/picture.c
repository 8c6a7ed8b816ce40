#include "io/picture.h"

#include "io/output.h"

#include <string.h>

arn_picture arn_white_picture(arn_arena *arena, int width, int height)
{
    const size_t count = (size_t)width * height;
    const arn_picture picture = {width, height,
                                 arn_arena_allocate(arena, count, sizeof *picture.pixels)};
    if (picture.pixels)
        memset(picture.pixels, 255, count * sizeof *picture.pixels);
    return picture;
}

void arn_picture_blacken(const arn_picture *picture, int x, int y, int width, int height)
{
    for (int row = y; x >= 0 && x + width <= picture->width && row < y + height; row++)
        memset(picture->pixels + (long)row * picture->width + x, 0,
               width * sizeof *picture->pixels);
}

/* An octal digit is a row of a letter. */
void arn_picture_text(const arn_picture *picture, int x, int y, bool is_flush, const char *text)
{
    static const char LETTERS[] = "0123456789.TRACES-+";
    static const int SHAPES[] = {075557, 026227, 071747, 071717, 055711, 074717, 074757,
                                 071111, 075757, 075717, 000002, 072222, 065655, 025755,
                                 034443, 074647, 034216, 000700, 002720};
    const int dot = ARN_PICTURE_DOT, letter = 4 * dot;
    x -= (int)strlen(text) * letter / (is_flush ? 1 : 2);
    for (; *text; text++, x += letter) {
        const char *known = strchr(LETTERS, *text);
        for (int k = 0; known && k < 15; k++)
            if (SHAPES[known - LETTERS] >> (14 - k) & 1)
                arn_picture_blacken(picture, x + k % 3 * dot, y + k / 3 * dot, dot, dot);
    }
}

#ifndef ARN_HAVE_PNG

arn_status arn_picture_write(arn_context *context, const char *folder, const char *name,
                             const arn_picture *picture)
{
    (void)picture;
    arn_log(context, ARN_LOG_WARNING, "%s/%s is left out, since this build has no libpng", folder,
            name);
    return ARN_OK;
}

#else

#include <png.h>

arn_status arn_picture_write(arn_context *context, const char *folder, const char *name,
                             const arn_picture *picture)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = picture->width,
                       .height = picture->height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    arn_arena work = {.context = context};
    char *bytes = ARN_NEW(&work, char, size);
    arn_status status = arn_arena_status(&work);
    if (bytes && !png_image_write_to_memory(&image, bytes, &size, 0, picture->pixels, 0, NULL))
        status =
            ARN_FAIL(context, ARN_IO_ERROR, "%s/%s: cannot write: %s", folder, name, image.message);
    if (status == ARN_OK) {
        arn_output output;
        arn_output_open(&output, context, folder, name, ARN_OUTPUT_WHOLE);
        arn_output_write(&output, bytes, size);
        status = arn_output_close(&output);
    }
    arn_arena_release(&work);
    return status;
}

#endif
