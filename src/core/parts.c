/* The optional parts that a build lacks. */
#include "core/context.h"

static const struct {
    const char *what, *needs;
} MISSING[] = {
#ifndef ARN_HAVE_YAML
    {"files of settings, and cases of wave and dns", "libfyaml-dev"},
#endif
#ifndef ARN_HAVE_LAPACK
    {"matching by lm and esmda", "liblapack-dev"},
#endif
#ifndef ARN_HAVE_SEGY
    {"SEG-Y files, and so wave", "libsegyio-dev"},
#endif
#ifndef ARN_HAVE_HDF5
    {"snapshots and fields", "libhdf5-dev"},
#endif
#ifndef ARN_HAVE_PNG
    {"PNG pictures", "libpng-dev"},
#endif
#ifndef ARN_HAVE_DNS
    {"dns",
     "libfftw3-dev libsuitesparse-dev libmuparser-dev liblapack-dev libhdf5-dev libfyaml-dev"},
#endif
#ifndef ARN_HAVE_MPI
    {"work across ranks", "libopenmpi-dev"},
#endif
#ifndef ARN_HAVE_SPLIT
    {"one model split among ranks", "libopenmpi-dev libmetis-dev libhypre-dev"},
#endif
#if ARN_CUDA_RELEASE == 0
    {"CUDA kernels", "nvcc on the PATH"},
#endif
    {0}};

int arn_describe_missing_parts(arn_context *context)
{
    int count = 0;
    for (; MISSING[count].what; count++)
        arn_log(context, ARN_LOG_INFO, "left out: %s; needs %s", MISSING[count].what,
                MISSING[count].needs);
    return count;
}
