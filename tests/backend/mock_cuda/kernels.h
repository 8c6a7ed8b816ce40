/* The kernels that the mock can run, and the threads that it runs them on. */
#ifndef TESTS_BACKEND_MOCK_CUDA_KERNELS_H
#define TESTS_BACKEND_MOCK_CUDA_KERNELS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct mock_parameter {
    size_t size;
    bool is_array;
} mock_parameter;

typedef struct mock_kernel {
    const char *name;
    void (*run_thread)(void *const *values); /* takes the address of each parameter */
    int count;
    const mock_parameter *parameters;
    struct mock_kernel *next;
} mock_kernel;

void add_kernel(mock_kernel *kernel);

typedef struct mock_index {
    unsigned x;
} mock_index;

extern mock_index threadIdx, blockIdx;

void run_grid(const mock_kernel *kernel, unsigned groups, void *const *values);

/* Returns when every thread of the group has called it. */
void wait_for_group(void);

#endif
