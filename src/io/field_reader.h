/* Reads planes from the HDF5 files of volume.h and mesh_file.h. Any fault is ARN_BAD_INPUT, and
 * a build without HDF5 gives ARN_UNAVAILABLE. */
#ifndef ARN_IO_FIELD_READER_H
#define ARN_IO_FIELD_READER_H

#include "core/arena.h"

typedef struct arn_field_file {
    const char *path;
    double time;
    int shape[3];     /* along x, y and z */
    double *edges[3]; /* of the cells, or halfway between the nodes */
    int count;
    const char **quantities;
} arn_field_file;

/* The arena owns the description, and `path` must outlive it. */
arn_status arn_field_describe(arn_arena *arena, const char *path, arn_field_file *file);

/* The plane across `axis` at `index`, with the earlier of the other axes fastest. */
arn_status arn_field_read_plane(arn_context *context, const arn_field_file *file,
                                const char *quantity, int axis, int index, float *values);

#endif
