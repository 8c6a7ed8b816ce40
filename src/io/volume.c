#include "io/volume.h"

#include "io/folder.h"
#include "io/output.h"

#include <errno.h>

static void print_triple(arn_output *output, const double *values)
{
    arn_output_print(
        output, "     <DataItem Dimensions=\"3\" Precision=\"8\">%.15g %.15g %.15g</DataItem>\n",
        values[2], values[1], values[0]);
}

arn_status arn_volume_write_index(arn_context *context, const char *folder, const char *name,
                                  const arn_volume *volume, int count, const char *const *files,
                                  const double *times)
{
    const int *shape = volume->shape;
    arn_output output;
    arn_output_open(&output, context, folder, name, ARN_OUTPUT_WHOLE);
    arn_output_text(&output, "<?xml version=\"1.0\"?>\n<Xdmf Version=\"2.0\">\n <Domain>\n"
                             "  <Grid GridType=\"Collection\" CollectionType=\"Temporal\">\n");
    for (int k = 0; k < count; k++) {
        arn_output_print(&output,
                         "   <Grid GridType=\"Uniform\">\n    <Time Value=\"%.12g\"/>\n"
                         "    <Topology TopologyType=\"3DCoRectMesh\" Dimensions=\"%d %d %d\"/>\n"
                         "    <Geometry GeometryType=\"ORIGIN_DXDYDZ\">\n",
                         times[k], shape[2], shape[1], shape[0]);
        print_triple(&output, volume->origin);
        print_triple(&output, volume->spacing);
        arn_output_print(
            &output,
            "    </Geometry>\n    <Attribute Name=\"%s\" Center=\"Node\">\n"
            "     <DataItem Format=\"HDF\" NumberType=\"Float\" Precision=\"4\" "
            "Dimensions=\"%d %d %d\">%s:/%s</DataItem>\n    </Attribute>\n   </Grid>\n",
            volume->quantity, shape[2], shape[1], shape[0], files[k], volume->quantity);
    }
    arn_output_text(&output, "  </Grid>\n </Domain>\n</Xdmf>\n");
    return arn_output_close(&output);
}

#ifndef ARN_HAVE_HDF5

arn_status arn_volume_check_build(arn_context *context)
{
    return ARN_FAIL(
        context, ARN_UNAVAILABLE,
        "this build cannot write fields, since HDF5 was not found; install libhdf5-dev");
}

arn_status arn_volume_write(arn_context *context, arn_split *split, const char *folder,
                            const char *name, const arn_volume *volume, double time,
                            arn_span planes, arn_volume_source *source, void *user)
{
    (void)split, (void)folder, (void)name, (void)volume, (void)time;
    (void)planes, (void)source, (void)user;
    return arn_volume_check_build(context);
}

#else

#include <hdf5.h>

enum {
    BUNCH = 16,     /* planes that are turned and written at once */
    CHUNK_SIDE = 64 /* along the other axes, at most */
};

typedef struct writer {
    arn_arena arena;
    const char *folder, *name;
    const arn_volume *volume;
    double time;
    bool is_first;
    arn_span planes;
    arn_volume_source *source;
    void *user;
} writer;

arn_status arn_volume_check_build(arn_context *context)
{
    (void)context;
    return ARN_OK;
}

static arn_status check(const writer *out, bool succeeded)
{
    if (succeeded)
        return ARN_OK;
    return ARN_FAIL(out->arena.context, ARN_IO_ERROR, "%s/%s: cannot write: %s", out->folder,
                    out->name, errno ? strerror(errno) : "HDF5 failed");
}

static bool write_attribute(hid_t dataset, const char *name, hsize_t count, const double *values)
{
    const hid_t space = count > 1 ? H5Screate_simple(1, &count, NULL) : H5Screate(H5S_SCALAR);
    const hid_t attribute =
        H5Acreate2(dataset, name, H5T_IEEE_F64LE, space, H5P_DEFAULT, H5P_DEFAULT);
    const bool is_written = H5Awrite(attribute, H5T_NATIVE_DOUBLE, values) >= 0;
    H5Aclose(attribute);
    H5Sclose(space);
    return is_written;
}

static hid_t create_dataset(const writer *out, hid_t file)
{
    const arn_volume *volume = out->volume;
    hsize_t shape[3], chunk[3];
    for (int axis = 0; axis < 3; axis++) {
        shape[axis] = volume->shape[2 - axis];
        const hsize_t parts = (shape[axis] + CHUNK_SIDE - 1) / CHUNK_SIDE;
        chunk[axis] = (shape[axis] + parts - 1) / parts;
    }
    chunk[2] = shape[2] < BUNCH ? shape[2] : BUNCH;
    const hid_t space = H5Screate_simple(3, shape, NULL), layout = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_chunk(layout, 3, chunk);
    H5Pset_obj_track_times(layout, false);
    const hid_t dataset =
        H5Dcreate2(file, volume->quantity, H5T_IEEE_F32LE, space, H5P_DEFAULT, layout, H5P_DEFAULT);
    H5Pclose(layout);
    H5Sclose(space);
    if (write_attribute(dataset, "time", 1, &out->time) &&
        write_attribute(dataset, "origin_xyz", 3, volume->origin) &&
        write_attribute(dataset, "spacing_xyz", 3, volume->spacing))
        return dataset;
    H5Dclose(dataset);
    return H5I_INVALID_HID;
}

static arn_status write_bunch(const writer *out, hid_t dataset, arn_span planes, float *turned)
{
    const long rows = out->volume->shape[1], depth = out->volume->shape[2];
    const long count = planes.end - planes.begin;
    for (long i = 0; i < count; i++) {
        const float *values = NULL;
        ARN_TRY(out->source(out->user, (int)(planes.begin + i), &values));
        for (long k = 0; k < depth; k++)
            for (long j = 0; j < rows; j++)
                turned[(k * rows + j) * count + i] = values[j * depth + k];
    }
    const hsize_t start[3] = {0, 0, planes.begin}, shape[3] = {depth, rows, count};
    const hid_t from = H5Screate_simple(3, shape, NULL), to = H5Dget_space(dataset);
    const arn_status status =
        check(out, H5Sselect_hyperslab(to, H5S_SELECT_SET, start, NULL, shape, NULL) >= 0 &&
                       H5Dwrite(dataset, H5T_NATIVE_FLOAT, from, to, H5P_DEFAULT, turned) >= 0);
    H5Sclose(from);
    H5Sclose(to);
    return status;
}

static arn_status write_slab(const writer *out, const char *path, float *turned)
{
    const hid_t file = out->is_first ? H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)
                                     : H5Fopen(path, H5F_ACC_RDWR, H5P_DEFAULT);
    ARN_TRY(check(out, file >= 0));
    const hid_t dataset = out->is_first ? create_dataset(out, file)
                                        : H5Dopen2(file, out->volume->quantity, H5P_DEFAULT);
    arn_status status = check(out, dataset >= 0);
    for (arn_span bunch = {.end = out->planes.begin};
         status == ARN_OK && bunch.end < out->planes.end;) {
        const long edge = (bunch.end / BUNCH + 1) * BUNCH;
        bunch = (arn_span){bunch.end, edge < out->planes.end ? edge : out->planes.end};
        status = write_bunch(out, dataset, bunch, turned);
    }
    const bool is_flushed = H5Dclose(dataset) >= 0, is_closed = H5Fclose(file) >= 0;
    return status != ARN_OK ? status : check(out, is_flushed && is_closed);
}

/* At exit, HDF5 may crash over a file that it could not close. It also prints its errors. */
static arn_status take_turn(void *user)
{
    writer *out = user;
    const char *path = arn_arena_print(&out->arena, "%s/" ARN_PARTIAL_NAME, out->folder, out->name);
    float *turned =
        ARN_NEW(&out->arena, float, (size_t)BUNCH * out->volume->shape[1] * out->volume->shape[2]);
    ARN_TRY(arn_arena_status(&out->arena));
    H5dont_atexit();
    H5E_auto2_t printer = NULL;
    void *printer_data = NULL;
    H5Eget_auto2(H5E_DEFAULT, &printer, &printer_data);
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    errno = 0;
    const arn_status status = write_slab(out, path, turned);
    H5Eset_auto2(H5E_DEFAULT, printer, printer_data);
    return status;
}

arn_status arn_volume_write(arn_context *context, arn_split *split, const char *folder,
                            const char *name, const arn_volume *volume, double time,
                            arn_span planes, arn_volume_source *source, void *user)
{
    writer out = {{.context = context},       folder, name,   volume, time,
                  arn_split_rank(split) == 0, planes, source, user};
    arn_status status = arn_split_take_turns(split, take_turn, &out);
    arn_arena_release(&out.arena);
    if (out.is_first)
        status = arn_conclude_file(context, folder, name, status);
    return arn_split_conclude(split, status);
}

#endif
