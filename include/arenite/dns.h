/* Direct simulation of incompressible flow with heat transfer. */
#ifndef ARENITE_DNS_H
#define ARENITE_DNS_H

#include "arenite/case.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Simulates the flow of a YAML case file, and writes its results into `folder`. The arguments are
 * as for arn_wave(). A flow that blows up gives ARN_NO_CONVERGENCE, and keeps its last good
 * checkpoint. */
arn_status arn_dns(arn_context *context, const char *path, const arn_case_options *options,
                   const char *folder);

#ifdef __cplusplus
}
#endif

#endif
