#include "io/picture.h"

#include "io/output.h"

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
