/* For a build that lacks one of the libraries. */
#include "arenite/dns.h"
#include "core/context.h"

arn_status arn_dns(arn_context *context, const char *path, const arn_case_options *options,
                   const char *folder)
{
    (void)path, (void)options, (void)folder;
    return ARN_FAIL(context, ARN_UNAVAILABLE,
                    "this build cannot simulate flows; it needs FFTW, CHOLMOD, muparser, LAPACK, "
                    "HDF5 and libfyaml");
}
