/* The part of OpenCL 1.2 that we use. Objects are plain pointers, and a result of 0 is success. */
#ifndef ARN_BACKEND_OPENCL_API_H
#define ARN_BACKEND_OPENCL_API_H

#include "backend/library.h"

#include <stdint.h>

enum {
    OPENCL_NO_DEVICE_MEMORY = -4,
    OPENCL_NO_HOST_MEMORY = -6,
    OPENCL_BUILD_FAILED = -11,

    OPENCL_TYPE_GPU = 4,
    OPENCL_TYPE_ACCELERATOR = 8,
    OPENCL_READ_WRITE = 1,

    OPENCL_DEVICE_TYPE = 0x1000,
    OPENCL_DEVICE_THREADS_BY_AXIS = 0x1005,
    OPENCL_DEVICE_LARGEST_ALLOCATION = 0x1010,
    OPENCL_DEVICE_MEMORY = 0x101F,
    OPENCL_DEVICE_IS_AVAILABLE = 0x1027,
    OPENCL_DEVICE_HAS_COMPILER = 0x1028,
    OPENCL_DEVICE_NAME = 0x102B,
    OPENCL_DEVICE_DOUBLE_SUPPORT = 0x1032,
    OPENCL_DEVICE_SHARES_HOST_MEMORY = 0x1035,
    OPENCL_CONTEXT_PLATFORM = 0x1084,
    OPENCL_BUILD_LOG = 0x1183,
    OPENCL_KERNEL_MOST_THREADS = 0x11B0
};

#define OPENCL_ALL_TYPES 0xFFFFFFFFU

/* Commands end with events to wait for and an event to signal, for which we pass none. */
#define OPENCL_EVENTS uint32_t event_count, void *const *events, void **event
#define OPENCL_NO_EVENTS 0, NULL, NULL

/* Queries end with the room for their answer. */
#define OPENCL_QUERY uint32_t what, size_t room, void *answer, size_t *needed

/* clang-format off */
#define OPENCL_FUNCTIONS(X) \
    X(int, clGetPlatformIDs, uint32_t room, void **platforms, uint32_t *count) \
    X(int, clGetDeviceIDs, void *platform, uint64_t types, uint32_t room, void **devices, \
      uint32_t *count) \
    X(int, clGetDeviceInfo, void *device, OPENCL_QUERY) \
    X(void *, clCreateContext, const intptr_t *properties, uint32_t count, void *const *devices, \
      void (*notify)(const char *, const void *, size_t, void *), void *user, int *result) \
    X(int, clReleaseContext, void *context) \
    X(void *, clCreateCommandQueue, void *context, void *device, uint64_t flags, int *result) \
    X(int, clFinish, void *queue) \
    X(int, clReleaseCommandQueue, void *queue) \
    X(void *, clCreateBuffer, void *context, uint64_t flags, size_t bytes, void *host, \
      int *result) \
    X(int, clReleaseMemObject, void *buffer) \
    X(int, clEnqueueFillBuffer, void *queue, void *buffer, const void *pattern, \
      size_t pattern_bytes, size_t offset, size_t bytes, OPENCL_EVENTS) \
    X(int, clEnqueueWriteBuffer, void *queue, void *buffer, uint32_t blocks, size_t offset, \
      size_t bytes, const void *from, OPENCL_EVENTS) \
    X(int, clEnqueueReadBuffer, void *queue, void *buffer, uint32_t blocks, size_t offset, \
      size_t bytes, void *to, OPENCL_EVENTS) \
    X(void *, clCreateProgramWithSource, void *context, uint32_t count, const char **texts, \
      const size_t *lengths, int *result) \
    X(int, clBuildProgram, void *program, uint32_t count, void *const *devices, \
      const char *options, void (*notify)(void *, void *), void *user) \
    X(int, clGetProgramBuildInfo, void *program, void *device, OPENCL_QUERY) \
    X(int, clReleaseProgram, void *program) \
    X(void *, clCreateKernel, void *program, const char *name, int *result) \
    X(int, clGetKernelWorkGroupInfo, void *kernel, void *device, OPENCL_QUERY) \
    X(int, clSetKernelArg, void *kernel, uint32_t index, size_t bytes, const void *value) \
    X(int, clEnqueueNDRangeKernel, void *queue, void *kernel, uint32_t axes, const size_t *first, \
      const size_t *threads, const size_t *group_threads, OPENCL_EVENTS) \
    X(int, clReleaseKernel, void *kernel)
/* clang-format on */

typedef struct arn_opencl_api {
    OPENCL_FUNCTIONS(ARN_FUNCTION_POINTER)
    void *library;
} arn_opencl_api;

/* Close the library even if this fails. */
arn_status arn_opencl_load(arn_context *context, arn_opencl_api *api);

/* Turns the result of an attempt to do something, such as "create a queue", into a status. */
arn_status arn_opencl_check(arn_context *context, int result, const char *attempt);

#endif
