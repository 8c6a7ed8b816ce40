/* A plane of cells as a picture, to scale, with a bar that gives the colours' values. */
#ifndef ARN_IO_COLOUR_MAP_H
#define ARN_IO_COLOUR_MAP_H

#include "core/context.h"

typedef enum arn_colour_scale {
    ARN_RISING,      /* from dark to bright */
    ARN_COLD_TO_HOT, /* from blue through white to red */
    ARN_ABOUT_ZERO   /* the same, with white at zero and the outliers cut off */
} arn_colour_scale;

/* The first axis runs to the right and is the fastest, and the second runs up. */
typedef struct arn_colour_map {
    int shape[2];
    const double *faces[2];
    const double *values;
    const bool *is_blank; /* such cells are grey */
    arn_colour_scale scale;
} arn_colour_map;

arn_status arn_colour_map_write(arn_context *context, const char *folder, const char *name,
                                const arn_colour_map *map);

#endif
