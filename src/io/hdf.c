#include "io/hdf.h"

#include <pthread.h>

/* Not every build of HDF5 lets two threads in. */
static pthread_mutex_t library = PTHREAD_MUTEX_INITIALIZER;

/* HDF5 would print its errors, and tidy up at exit while other threads may still be in it. */
arn_hdf_printer arn_hdf_enter(void)
{
    pthread_mutex_lock(&library);
    arn_hdf_printer printer = {0};
    H5dont_atexit();
    H5Eget_auto2(H5E_DEFAULT, &printer.print, &printer.data);
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    arn_hdf_take_error();
    errno = 0;
    return printer;
}

void arn_hdf_leave(arn_hdf_printer printer)
{
    H5Eset_auto2(H5E_DEFAULT, printer.print, printer.data);
    pthread_mutex_unlock(&library);
}
