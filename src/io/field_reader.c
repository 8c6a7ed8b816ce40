#include "io/field_reader.h"

#ifndef ARN_HAVE_HDF5

#include "io/volume.h"

arn_status arn_field_describe(arn_arena *arena, const char *path, arn_field_file *file)
{
    *file = (arn_field_file){.path = path};
    return arn_volume_check_build(arena->context);
}

arn_status arn_field_read_plane(arn_context *context, const arn_field_file *file,
                                const char *quantity, int axis, int index, float *values)
{
    (void)file, (void)quantity, (void)axis, (void)index, (void)values;
    return arn_volume_check_build(context);
}

#else

#include "core/confinement.h"
#include "core/index_box.h"
#include "io/hdf.h"

enum {
    LONGEST_AXIS = 1 << 24
};

typedef struct visit {
    arn_hdf_printer printer;
    hid_t file;
} visit;

static visit enter(const char *path)
{
    const arn_hdf_printer printer = arn_hdf_enter();
    return (visit){printer, H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT)};
}

static arn_status leave(arn_context *context, const char *path, visit own, bool succeeded)
{
    H5Fclose(own.file);
    arn_hdf_leave(own.printer);
    return succeeded ? ARN_OK
                     : ARN_FAIL(context, ARN_BAD_INPUT, "%s: cannot read that field", path);
}

static bool holds(hid_t space, hssize_t count)
{
    const bool is_so = H5Sget_simple_extent_npoints(space) == count;
    H5Sclose(space);
    return is_so;
}

static bool read_attribute(hid_t file, const char *owner, const char *name, int count,
                           double *values)
{
    const hid_t attribute = H5Aopen_by_name(file, owner, name, H5P_DEFAULT, H5P_DEFAULT);
    const bool is_read =
        holds(H5Aget_space(attribute), count) && H5Aread(attribute, H5T_NATIVE_DOUBLE, values) >= 0;
    H5Aclose(attribute);
    return is_read;
}

static bool read_edges(hid_t handle, const arn_field_file *file, int axis)
{
    const int count = file->shape[axis] + 1;
    double origin[3], spacing[3];
    if (read_attribute(handle, *file->quantities, "origin_xyz", 3, origin) &&
        read_attribute(handle, *file->quantities, "spacing_xyz", 3, spacing)) {
        for (int edge = 0; edge < count; edge++)
            file->edges[axis][edge] = origin[axis] + (edge - 0.5) * spacing[axis];
        return true;
    }
    char name[] = "x_faces";
    *name = "xyz"[axis];
    const hid_t dataset = H5Dopen2(handle, name, H5P_DEFAULT);
    const bool is_read =
        holds(H5Dget_space(dataset), count) &&
        H5Dread(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, file->edges[axis]) >= 0;
    H5Dclose(dataset);
    return is_read;
}

/* Takes it if it has three axes. */
static void add_dataset(arn_arena *arena, hid_t handle, const char *name, arn_field_file *file)
{
    const hid_t dataset = H5Dopen2(handle, name, H5P_DEFAULT), space = H5Dget_space(dataset);
    hsize_t shape[3];
    if (H5Sget_simple_extent_ndims(space) == 3 &&
        H5Sget_simple_extent_dims(space, shape, NULL) == 3) {
        FOR_AXES (axis)
            file->shape[axis] = arn_clamped((long)shape[2 - axis], 1, LONGEST_AXIS);
        file->quantities[file->count++] = arn_arena_print(arena, "%s", name);
    }
    H5Sclose(space);
    H5Dclose(dataset);
}

static bool describe(arn_arena *arena, hid_t handle, arn_field_file *file)
{
    H5G_info_t group;
    if (H5Gget_info(handle, &group) < 0)
        return false;
    file->quantities = ARN_NEW(arena, const char *, group.nlinks + 1);
    for (hsize_t n = 0; !arena->failed && n < group.nlinks; n++) {
        char name[64];
        if (H5Lget_name_by_idx(handle, ".", H5_INDEX_NAME, H5_ITER_INC, n, name, sizeof name,
                               H5P_DEFAULT) > 0)
            add_dataset(arena, handle, name, file);
    }
    FOR_AXES (axis) {
        file->edges[axis] = ARN_NEW(arena, double, file->shape[axis] + 1);
        if (arena->failed || file->count == 0 || !read_edges(handle, file, axis))
            return false;
    }
    return read_attribute(handle, ".", "time", 1, &file->time) ||
           read_attribute(handle, *file->quantities, "time", 1, &file->time);
}

arn_status arn_field_describe(arn_arena *arena, const char *path, arn_field_file *file)
{
    *file = (arn_field_file){.path = path};
    ARN_TRY(arn_check_reach(arena->context, path));
    const visit own = enter(path);
    const bool is_read = describe(arena, own.file, file);
    ARN_TRY(leave(arena->context, path, own, is_read || arena->failed));
    return arn_arena_status(arena);
}

arn_status arn_field_read_plane(arn_context *context, const arn_field_file *file,
                                const char *quantity, int axis, int index, float *values)
{
    hsize_t start[3] = {0}, shape[3] = {file->shape[2], file->shape[1], file->shape[0]};
    start[2 - axis] = index;
    shape[2 - axis] = 1;
    const visit own = enter(file->path);
    const hid_t dataset = H5Dopen2(own.file, quantity, H5P_DEFAULT);
    const hid_t from = H5Dget_space(dataset), to = H5Screate_simple(3, shape, NULL);
    const bool is_read = H5Sget_simple_extent_ndims(from) == 3 &&
                         H5Sselect_hyperslab(from, H5S_SELECT_SET, start, NULL, shape, NULL) >= 0 &&
                         H5Dread(dataset, H5T_NATIVE_FLOAT, to, from, H5P_DEFAULT, values) >= 0;
    H5Sclose(from);
    H5Sclose(to);
    H5Dclose(dataset);
    return leave(context, file->path, own, is_read);
}

#endif
