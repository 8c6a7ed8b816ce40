#include "io/hdf.h"

#include <pthread.h>

/* Not every build of HDF5 lets two threads in. */
static pthread_mutex_t library = PTHREAD_MUTEX_INITIALIZER;

/* At exit, HDF5 may crash over a file that it could not close. It also prints its errors. */
arn_hdf_printer arn_hdf_enter(void)
{
    pthread_mutex_lock(&library);
    arn_hdf_printer printer = {0};
    H5dont_atexit();
    H5Eget_auto2(H5E_DEFAULT, &printer.print, &printer.data);
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    errno = 0;
    return printer;
}

void arn_hdf_leave(arn_hdf_printer printer)
{
    H5Eset_auto2(H5E_DEFAULT, printer.print, printer.data);
    pthread_mutex_unlock(&library);
}
