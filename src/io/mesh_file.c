#include "io/mesh_file.h"

#include "io/folder.h"
#include "io/hdf.h"
#include "io/output.h"

static const char *const CENTRES[] = {"x", "y", "z"}, *const FACES[] = {"x_faces", "y_faces",
                                                                        "z_faces"};

/* `values` may be NULL. */
static bool create_dataset(hid_t file, const char *name, int rank, const hsize_t *shape,
                           const double *values)
{
    const hid_t space = H5Screate_simple(rank, shape, NULL), layout = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_obj_track_times(layout, false);
    const hid_t dataset =
        H5Dcreate2(file, name, H5T_IEEE_F64LE, space, H5P_DEFAULT, layout, H5P_DEFAULT);
    const bool is_written =
        !values || H5Dwrite(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0;
    H5Pclose(layout);
    H5Sclose(space);
    return H5Dclose(dataset) >= 0 && is_written;
}

static bool describe_mesh(hid_t file, const arn_mesh *mesh, double time)
{
    const hsize_t shape[] = {mesh->shape[2], mesh->shape[1], mesh->shape[0]};
    bool is_written = arn_hdf_attribute(file, "time", 1, &time);
    for (int axis = 0; axis < 3; axis++)
        is_written =
            is_written &&
            create_dataset(file, CENTRES[axis], 1, &shape[2 - axis], mesh->centres[axis]) &&
            create_dataset(file, FACES[axis], 1, &(hsize_t){shape[2 - axis] + 1},
                           mesh->faces[axis]);
    for (int k = 0; k < mesh->quantity_count; k++)
        is_written = is_written && create_dataset(file, mesh->quantities[k], 3, shape, NULL);
    return is_written;
}

static arn_status conclude_call(const arn_mesh_file *file, arn_hdf_printer printer, bool succeeded)
{
    const arn_status status = arn_hdf_check(file->context, file->folder, file->name, succeeded);
    arn_hdf_leave(printer);
    return status;
}

arn_status arn_mesh_open(arn_mesh_file *file, arn_context *context, const char *folder,
                         const char *name, const arn_mesh *mesh, double time)
{
    *file = (arn_mesh_file){context, folder, name, *mesh, 0};
    arn_arena work = {.context = context};
    const char *path = arn_arena_print(&work, "%s/" ARN_PARTIAL_NAME, folder, name);
    ARN_TRY(arn_arena_status(&work));
    const arn_hdf_printer printer = arn_hdf_enter();
    file->handle = arn_hdf_open_to_write(path, true);
    arn_arena_release(&work);
    const arn_status status =
        conclude_call(file, printer, file->handle > 0 && describe_mesh(file->handle, mesh, time));
    return file->handle > 0 ? status : arn_conclude_file(context, folder, name, status);
}

arn_status arn_mesh_write_plane(const arn_mesh_file *file, int quantity, int k,
                                const double *values)
{
    if (file->handle <= 0)
        return ARN_OK;
    const arn_hdf_printer printer = arn_hdf_enter();
    const hid_t dataset = H5Dopen2(file->handle, file->mesh.quantities[quantity], H5P_DEFAULT);
    const hsize_t start[] = {k, 0, 0}, shape[] = {1, file->mesh.shape[1], file->mesh.shape[0]};
    const bool is_written = arn_hdf_write_part(dataset, H5T_NATIVE_DOUBLE, start, shape, values);
    return conclude_call(file, printer, H5Dclose(dataset) >= 0 && is_written);
}

arn_status arn_mesh_close(arn_mesh_file *file, arn_status status)
{
    if (file->handle <= 0)
        return status;
    const arn_hdf_printer printer = arn_hdf_enter();
    const bool is_closed = H5Fclose(file->handle) >= 0;
    if (status != ARN_OK) /* its message stands */
        arn_hdf_take_error();
    const arn_status of_closing = conclude_call(file, printer, is_closed || status != ARN_OK);
    file->handle = 0;
    return arn_conclude_file(file->context, file->folder, file->name,
                             status != ARN_OK ? status : of_closing);
}

#define DATA_ITEM(shape) \
    "     <DataItem Format=\"HDF\" Precision=\"8\" Dimensions=\"" shape "\">%s:/%s</DataItem>\n"

arn_status arn_mesh_write_index(arn_context *context, const char *folder, const char *name,
                                const arn_mesh *mesh, int count, const char *const *files,
                                const double *times)
{
    const int *shape = mesh->shape;
    arn_output output;
    arn_output_open(&output, context, folder, name, ARN_OUTPUT_WHOLE);
    arn_output_text(&output, ARN_XDMF_HEAD);
    for (int n = 0; n < count; n++) {
        arn_output_print(&output,
                         "   <Grid GridType=\"Uniform\">\n    <Time Value=\"%.12g\"/>\n"
                         "    <Topology TopologyType=\"3DRectMesh\" Dimensions=\"%d %d %d\"/>\n"
                         "    <Geometry GeometryType=\"VXVYVZ\">\n",
                         times[n], shape[2] + 1, shape[1] + 1, shape[0] + 1);
        for (int axis = 0; axis < 3; axis++)
            arn_output_print(&output, DATA_ITEM("%d"), shape[axis] + 1, files[n], FACES[axis]);
        arn_output_text(&output, "    </Geometry>\n");
        for (int k = 0; k < mesh->quantity_count; k++)
            arn_output_print(&output,
                             "    <Attribute Name=\"%s\" Center=\"Cell\">\n" DATA_ITEM(
                                 "%d %d %d") "    </Attribute>\n",
                             mesh->quantities[k], shape[2], shape[1], shape[0], files[n],
                             mesh->quantities[k]);
        arn_output_text(&output, "   </Grid>\n");
    }
    arn_output_text(&output, ARN_XDMF_TAIL);
    return arn_output_close(&output);
}
