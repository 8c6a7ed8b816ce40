#include "../job.h"

const bool HAS_WORKBENCH = false;

arn_status serve_folder(job *work)
{
    return JOB_FAIL(work, ARN_UNAVAILABLE,
                    "this build has no workbench; install libcivetweb-dev and libjansson-dev");
}
