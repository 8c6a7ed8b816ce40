/* Where the work runs. */
#ifndef ARENITE_DEVICE_H
#define ARENITE_DEVICE_H

#include "arenite/context.h"

#ifdef __cplusplus
extern "C" {
#endif

/* OpenCL and CUDA are loaded when first asked for. Asking for one that is absent fails with
 * ARN_UNAVAILABLE; the work never moves to the CPU instead. A context keeps the last device that it
 * used open, with its kernels but no arrays, until it is destroyed. */
typedef enum arn_device_kind {
    ARN_DEVICE_CPU,
    ARN_DEVICE_OPENCL,
    ARN_DEVICE_CUDA
} arn_device_kind;

/* "cpu", "opencl" or "cuda", and NULL beyond the last kind. */
const char *arn_device_kind_name(arn_device_kind kind);

/* Logs a line for the processor and for each device with its index, or why a kind has none. */
void arn_describe_devices(arn_context *context);

#ifdef __cplusplus
}
#endif

#endif
