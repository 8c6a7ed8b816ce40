/* Quantities in the cells of a stretched mesh, as an HDF5 file that is written plane by plane, and
 * XDMF that shows such files to ParaView. Each is a dataset of doubles with the axes z, y and x.
 * The datasets x and x_faces, and so on, give the mesh. It exists only in a build with HDF5. */
#ifndef ARN_IO_MESH_FILE_H
#define ARN_IO_MESH_FILE_H

#include "core/context.h"

#include <stdint.h>

typedef struct arn_mesh {
    int shape[3];
    const double *faces[3], *centres[3];
    int quantity_count;
    const char *const *quantities;
} arn_mesh;

/* One that is zeroed is closed, and passes over what it is given. */
typedef struct arn_mesh_file {
    arn_context *context;
    const char *folder, *name;
    arn_mesh mesh;
    int64_t handle;
} arn_mesh_file;

/* The names and the mesh's arrays must last until the file is closed. */
arn_status arn_mesh_open(arn_mesh_file *file, arn_context *context, const char *folder,
                         const char *name, const arn_mesh *mesh, double time);

/* The plane across z at `k`, with x fastest. */
arn_status arn_mesh_write_plane(const arn_mesh_file *file, int quantity, int k,
                                const double *values);

/* The file appears if `status` is ARN_OK. Close it after a failure too. */
arn_status arn_mesh_close(arn_mesh_file *file, arn_status status);

/* The names of the `files` are written as they are, so they must hold nothing that XML escapes. */
arn_status arn_mesh_write_index(arn_context *context, const char *folder, const char *name,
                                const arn_mesh *mesh, int count, const char *const *files,
                                const double *times);

#endif
