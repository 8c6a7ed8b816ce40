/* A field on a regular grid, as an HDF5 file that ranks write slab by slab, and XDMF that shows
 * such files to ParaView. The one dataset has the axes z, y and x, as XDMF wants them. */
#ifndef ARN_IO_VOLUME_H
#define ARN_IO_VOLUME_H

#include "backend/shares.h"

typedef struct arn_volume {
    const char *quantity; /* the dataset's name */
    int shape[3];         /* along x, y and z, as are the other two */
    double origin[3], spacing[3];
} arn_volume;

/* Gives the values of a plane across x, with z fastest. They last until the next call. */
typedef arn_status arn_volume_source(void *user, int i, const float **values);

/* ARN_UNAVAILABLE in a build without HDF5. */
arn_status arn_volume_check_build(arn_context *context);

/* For all ranks of the split, each with its own `planes`. The file appears when it is whole. */
arn_status arn_volume_write(arn_context *context, arn_split *split, const char *folder,
                            const char *name, const arn_volume *volume, double time,
                            arn_span planes, arn_volume_source *source, void *user);

/* The names of the `files` are written as they are, so they must hold nothing that XML escapes. */
arn_status arn_volume_write_index(arn_context *context, const char *folder, const char *name,
                                  const arn_volume *volume, int count, const char *const *files,
                                  const double *times);

#endif
