/* Arrays that kernels can use. On a device, host code may offset their addresses but not read
 * through them. On the host they are ordinary arrays, and nothing is copied that need not be. */
#ifndef ARN_BACKEND_MEMORY_H
#define ARN_BACKEND_MEMORY_H

#include "backend/backend.h"

/* Zeroed. The arena owns it, and keeps a failure as for its other allocations. */
void *arn_backend_allocate(arn_arena *arena, const arn_backend *backend, size_t count, size_t size);

#define ARN_NEW_ON(arena, backend, type, count) \
    ((type *)arn_backend_allocate(arena, backend, count, sizeof(type)))

/* Returns `array` itself on the host, and otherwise a copy on the device. */
void *arn_backend_mirror(arn_arena *arena, const arn_backend *backend, void *array, size_t count,
                         size_t size);

#define ARN_MIRROR(arena, backend, array, count) \
    arn_backend_mirror(arena, backend, array, count, sizeof *(array))

/* The same for an array of the arena that the host is done with, which is freed once copied. */
void *arn_backend_move(arn_arena *arena, const arn_backend *backend, void *array, size_t count,
                       size_t size);

#define ARN_MOVE(arena, backend, array, count) \
    arn_backend_move(arena, backend, array, count, sizeof *(array))

/* The other way round: returns an array of the back end itself, or room for it on the host. */
void *arn_backend_shadow(arn_arena *arena, const arn_backend *backend, void *array, size_t bytes);

/* A shadow that holds what the array does now. */
void *arn_backend_view(arn_arena *arena, const arn_backend *backend, const void *array,
                       size_t bytes);

/* These do nothing for an array that is its own mirror or shadow. A download waits for the
 * launches before it. */
void arn_backend_upload(const arn_backend *backend, void *to, const void *from, size_t bytes);
void arn_backend_download(const arn_backend *backend, void *to, const void *from, size_t bytes);

void arn_backend_clear(const arn_backend *backend, void *array, size_t bytes);

/* Arrays of `real`, as host code sees them. */
static inline size_t arn_real_size(bool precise)
{
    return precise ? sizeof(double) : sizeof(float);
}

static inline void *arn_reals_from(void *array, bool precise, size_t first)
{
    return (char *)array + first * arn_real_size(precise);
}

static inline double arn_real_at(const void *array, bool precise, size_t index)
{
    return precise ? ((const double *)array)[index] : ((const float *)array)[index];
}

static inline void arn_set_real(void *array, bool precise, size_t index, double value)
{
    if (precise)
        ((double *)array)[index] = value;
    else
        ((float *)array)[index] = (float)value;
}

#endif
