/* A stand-in for libcuda.so.1, which runs the CUDA branch of the kernels on the host.
 *
 * A bad address gives an error, since the library's caller may be to blame. Anything else that the
 * real driver forbids is the launcher's fault, and ends the process. */
#ifndef TESTS_BACKEND_MOCK_CUDA_MOCK_H
#define TESTS_BACKEND_MOCK_CUDA_MOCK_H

#include "backend/cuda/api.h"
#include "controls.h"

#include <stdbool.h>

#define MOCK_EXPORT __attribute__((visibility("default")))
#define MOCK_PROTOTYPE(type, name, ...) MOCK_EXPORT type name(__VA_ARGS__);
CUDA_FUNCTIONS(MOCK_PROTOTYPE)

enum {
    MOCK_INVALID_VALUE = 1,
    MOCK_INVALID_DEVICE = 101,
    MOCK_NOT_FOUND = 500,
    MOCK_ILLEGAL_ADDRESS = 700
};

enum {
    MOCK_MOST_STREAMS = 64
};

typedef struct mock_context {
    int users;
    bool streams[MOCK_MOST_STREAMS]; /* in use; a handle points to one */
    struct mock_array *arrays;
    struct mock_module *modules;
    size_t bytes_held;
    long waits;     /* for all work so far */
    int fault;      /* of a kernel, which every later call reports */
    bool was_stuck; /* it could not be entered once, so leaks are excused */
} mock_context;

extern mock_controls controls;

_Noreturn void complain(const char *format, ...) ARN_PRINTF(1);

#define REQUIRE(condition, ...) ((condition) ? (void)0 : complain(__VA_ARGS__))

/* Calls run one at a time. Beginning returns the failure that a test has ordered, or 0; ending
 * returns `result`. */
int begin_call(const char *function);
int end_call(int result);

/* The calling thread must have one. */
mock_context *current_context(void);

/* Requires a stream of the current context. */
void check_stream(const void *stream);

/* Where the host keeps `bytes` bytes of device memory that the device is about to use, or NULL if
 * they are not within one array. */
void *use_memory(mock_context *context, arn_cuda_address address, size_t bytes);

/* These return whether anything was left. */
bool discard_arrays(mock_context *context);
bool discard_modules(mock_context *context);

#endif
