/* What the writers of HDF5 files and of their XDMF indexes share. */
#ifndef ARN_IO_HDF_H
#define ARN_IO_HDF_H

#define ARN_XDMF_HEAD                                              \
    "<?xml version=\"1.0\"?>\n<Xdmf Version=\"2.0\">\n <Domain>\n" \
    "  <Grid GridType=\"Collection\" CollectionType=\"Temporal\">\n"
#define ARN_XDMF_TAIL "  </Grid>\n </Domain>\n</Xdmf>\n"

#ifdef ARN_HAVE_HDF5

#include "core/context.h"

#include <errno.h>
#include <hdf5.h>
#include <string.h>

typedef struct arn_hdf_printer {
    H5E_auto2_t print;
    void *data;
} arn_hdf_printer;

/* All calls of HDF5 stand between these two, which keep other threads out and its errors quiet. */
arn_hdf_printer arn_hdf_enter(void);
void arn_hdf_leave(arn_hdf_printer printer);

/* Negative if it fails. Failures to write or close the file show only in arn_hdf_check(). */
hid_t arn_hdf_open_to_write(const char *path, bool is_new);

/* The errno of the first of those since the last call, or 0. */
int arn_hdf_take_error(void);

static inline arn_status arn_hdf_check(arn_context *context, const char *folder, const char *name,
                                       bool succeeded)
{
    const int hidden = arn_hdf_take_error(), error = hidden ? hidden : errno;
    if (succeeded && !hidden)
        return ARN_OK;
    return ARN_FAIL(context, ARN_IO_ERROR, "%s/%s: cannot write: %s", folder, name,
                    error ? strerror(error) : "HDF5 failed");
}

static inline bool arn_hdf_attribute(hid_t owner, const char *name, hsize_t count,
                                     const double *values)
{
    const hid_t space = count > 1 ? H5Screate_simple(1, &count, NULL) : H5Screate(H5S_SCALAR);
    const hid_t attribute =
        H5Acreate2(owner, name, H5T_IEEE_F64LE, space, H5P_DEFAULT, H5P_DEFAULT);
    const bool is_written = H5Awrite(attribute, H5T_NATIVE_DOUBLE, values) >= 0;
    H5Aclose(attribute);
    H5Sclose(space);
    return is_written;
}

/* `values` fill the part of that `shape` from `start` on. */
static inline bool arn_hdf_write_part(hid_t dataset, hid_t type, const hsize_t start[3],
                                      const hsize_t shape[3], const void *values)
{
    const hid_t from = H5Screate_simple(3, shape, NULL), to = H5Dget_space(dataset);
    const bool is_written =
        H5Sselect_hyperslab(to, H5S_SELECT_SET, start, NULL, shape, NULL) >= 0 &&
        H5Dwrite(dataset, type, from, to, H5P_DEFAULT, values) >= 0;
    H5Sclose(from);
    H5Sclose(to);
    return is_written;
}

#endif
#endif
