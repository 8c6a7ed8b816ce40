/* HDF5 never frees a file that it could not write or close. So it writes through this driver, which
 * tells it of no failure, and keeps the first for arn_hdf_check(). */
#include "io/hdf.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct plain_file {
    H5FD_t common;
    int descriptor;
    haddr_t allotted, length;
} plain_file;

static _Thread_local int first_error;

int arn_hdf_take_error(void)
{
    const int error = first_error;
    first_error = 0;
    return error;
}

static herr_t note(bool succeeded)
{
    if (!succeeded && first_error == 0)
        first_error = errno ? errno : EIO;
    return 0;
}

static H5FD_t *open_file(const char *path, unsigned flags, hid_t access, haddr_t most)
{
    (void)access, (void)most;
    const int creating = flags & H5F_ACC_TRUNC ? O_CREAT | O_TRUNC : 0;
    plain_file *file = calloc(1, sizeof *file);
    if (file && (file->descriptor = open(path, O_RDWR | O_CLOEXEC | creating, 0666)) >= 0) {
        file->length = lseek(file->descriptor, 0, SEEK_END);
        return &file->common;
    }
    free(file);
    return NULL;
}

static herr_t close_file(H5FD_t *file)
{
    note(close(((plain_file *)file)->descriptor) == 0);
    free(file);
    return 0;
}

static herr_t tell_features(const H5FD_t *file, unsigned long *features)
{
    (void)file;
    *features = H5FD_FEAT_AGGREGATE_METADATA | H5FD_FEAT_ACCUMULATE_METADATA |
                H5FD_FEAT_DATA_SIEVE | H5FD_FEAT_AGGREGATE_SMALLDATA;
    return 0;
}

static haddr_t get_allotted(const H5FD_t *file, H5FD_mem_t kind)
{
    (void)kind;
    return ((const plain_file *)file)->allotted;
}

static herr_t set_allotted(H5FD_t *file, H5FD_mem_t kind, haddr_t end)
{
    (void)kind;
    ((plain_file *)file)->allotted = end;
    return 0;
}

static haddr_t get_length(const H5FD_t *file, H5FD_mem_t kind)
{
    (void)kind;
    return ((const plain_file *)file)->length;
}

/* Beyond its end a file reads as zeros. */
static herr_t read_bytes(H5FD_t *file, H5FD_mem_t kind, hid_t transfer, haddr_t place, size_t size,
                         void *bytes)
{
    (void)kind, (void)transfer;
    const int descriptor = ((plain_file *)file)->descriptor;
    size_t done = 0;
    for (ssize_t count = 1; done < size && count > 0; done += count > 0 ? count : 0) {
        count = pread(descriptor, (char *)bytes + done, size - done, (off_t)(place + done));
        note(count >= 0);
    }
    memset((char *)bytes + done, 0, size - done);
    return 0;
}

static herr_t write_bytes(H5FD_t *common, H5FD_mem_t kind, hid_t transfer, haddr_t place,
                          size_t size, const void *bytes)
{
    (void)kind, (void)transfer;
    plain_file *file = (plain_file *)common;
    file->length = place + size > file->length ? place + size : file->length;
    for (size_t done = 0; done < size;) {
        const ssize_t count = pwrite(file->descriptor, (const char *)bytes + done, size - done,
                                     (off_t)(place + done));
        if (count <= 0)
            return note(false);
        done += count;
    }
    return 0;
}

static herr_t fit_length(H5FD_t *common, hid_t transfer, hbool_t is_closing)
{
    (void)transfer, (void)is_closing;
    plain_file *file = (plain_file *)common;
    const bool fits = file->length == file->allotted;
    file->length = file->allotted;
    return note(fits || ftruncate(file->descriptor, (off_t)file->length) == 0);
}

static const H5FD_class_t DRIVER = {
#ifdef H5FD_CLASS_VERSION
    .version = H5FD_CLASS_VERSION,
    .value = H5_VFD_RESERVED, /* the first that is for private drivers */
#endif
    .name = "arenite",
    .maxaddr = INT64_MAX,
    .fc_degree = H5F_CLOSE_WEAK,
    .open = open_file,
    .close = close_file,
    .query = tell_features,
    .get_eoa = get_allotted,
    .set_eoa = set_allotted,
    .get_eof = get_length,
    .read = read_bytes,
    .write = write_bytes,
    .truncate = fit_length,
    .fl_map = H5FD_FLMAP_DICHOTOMY,
};

hid_t arn_hdf_open_to_write(const char *path, bool is_new)
{
    static hid_t driver = H5I_INVALID_HID;
    if (H5Iis_valid(driver) <= 0)
        driver = H5FDregister(&DRIVER);
    const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    hid_t file = H5I_INVALID_HID;
    if (H5Pset_driver(access, driver, NULL) >= 0)
        file = is_new ? H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, access)
                      : H5Fopen(path, H5F_ACC_RDWR, access);
    H5Pclose(access);
    return file;
}
