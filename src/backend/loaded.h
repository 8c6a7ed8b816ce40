/* The modules or kernels that a device has loaded so far, by their description and variant. */
#ifndef ARN_BACKEND_LOADED_H
#define ARN_BACKEND_LOADED_H

#include "core/arena.h"

/* A list, which starts as NULL. */
typedef struct arn_loaded {
    struct arn_loaded *next;
    const void *description;
    int variant;
    void *handle; /* the driver's; NULL until it is loaded */
    int threads;  /* in a kernel's groups */
} arn_loaded;

/* Finds an entry or adds it. Returns NULL when out of memory. */
arn_loaded *arn_loaded_entry(arn_arena *arena, arn_loaded **list, const void *description,
                             int variant);

void arn_loaded_release(const arn_loaded *list, int (*release)(void *handle));

#endif
