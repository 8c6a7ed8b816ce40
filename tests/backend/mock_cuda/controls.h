/* What a test can set and see in the mock CUDA driver. */
#ifndef TESTS_BACKEND_MOCK_CUDA_CONTROLS_H
#define TESTS_BACKEND_MOCK_CUDA_CONTROLS_H

#include <stddef.h>

enum {
    MOCK_MOST_DEVICES = 2
};

typedef struct mock_controls {
    int version; /* of the driver: 1000 major + 10 minor */
    int devices;
    int capability; /* 10 major + minor */
    size_t memory;  /* of each device */

    long failing_call; /* n > 0 makes the nth call from now fail */
    int failure;       /* with this result */
    const char *failed_function;

    int context_users, modules, arrays; /* at present */
} mock_controls;

mock_controls *mock_cuda_controls(void);

/* The number of contexts on the calling thread's stack. */
int mock_cuda_context_depth(void);

#endif
