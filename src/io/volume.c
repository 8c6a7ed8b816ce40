#include "io/volume.h"

#include "io/folder.h"
#include "io/hdf.h"
#include "io/output.h"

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
    arn_output_text(&output, ARN_XDMF_HEAD);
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
    arn_output_text(&output, ARN_XDMF_TAIL);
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
    return arn_hdf_check(out->arena.context, out->folder, out->name, succeeded);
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
    if (arn_hdf_attribute(dataset, "time", 1, &out->time) &&
        arn_hdf_attribute(dataset, "origin_xyz", 3, volume->origin) &&
        arn_hdf_attribute(dataset, "spacing_xyz", 3, volume->spacing))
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
    return check(out, arn_hdf_write_part(dataset, H5T_NATIVE_FLOAT, start, shape, turned));
}

static arn_status write_slab(const writer *out, const char *path, float *turned)
{
    const hid_t file = arn_hdf_open_to_write(path, out->is_first);
    if (file < 0)
        return check(out, false);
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

static arn_status take_turn(void *user)
{
    writer *out = user;
    const char *path = arn_arena_print(&out->arena, "%s/" ARN_PARTIAL_NAME, out->folder, out->name);
    float *turned =
        ARN_NEW(&out->arena, float, (size_t)BUNCH * out->volume->shape[1] * out->volume->shape[2]);
    ARN_TRY(arn_arena_status(&out->arena));
    const arn_hdf_printer printer = arn_hdf_enter();
    const arn_status status = write_slab(out, path, turned);
    arn_hdf_leave(printer);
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
