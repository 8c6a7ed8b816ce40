/* An arena owns a set of allocations and frees them together, so that every object has one
 * clean-up path however far its set-up got. */
#ifndef ARN_CORE_ARENA_H
#define ARN_CORE_ARENA_H

#include "core/context.h"

#include <stdbool.h>

/* Start with (arn_arena){.context = context}. */
typedef struct arn_arena {
    arn_context *context;
    struct arn_allocation *newest;
    bool failed; /* sticks, so that a series of allocations needs one check */
} arn_arena;

/* Returns zeroed memory on a cache line's boundary, or NULL after leaving a message. Pages of a
 * large array take no memory until they are touched. */
void *arn_arena_allocate(arn_arena *arena, size_t count, size_t size);

#define ARN_NEW(arena, type, count) ((type *)arn_arena_allocate(arena, count, sizeof(type)))

/* Returns `array`, or a larger copy of it, with room for `count` items. New items are zero, and
 * `array` may be NULL. On failure it returns NULL, and `array` stays valid. */
void *arn_arena_grow(arn_arena *arena, void *array, size_t count, size_t size);

/* A copy of an array, and a formatted text. Both are NULL if out of memory. */
void *arn_arena_copy(arn_arena *arena, const void *array, size_t count, size_t size);
char *arn_arena_print(arn_arena *arena, const char *format, ...) ARN_PRINTF(2);

/* Makes an allocation the handle of `bytes` that lie elsewhere. `release` is called with it when it
 * is freed. */
void arn_arena_guard(void *handle, size_t bytes, void (*release)(void *handle));

/* What the arena holds, here and elsewhere. */
size_t arn_arena_bytes(const arn_arena *arena);

/* Frees one allocation early. Accepts NULL. */
void arn_arena_free(arn_arena *arena, void *array);

/* Frees everything. The arena may be used again, and may itself lie in one of its allocations. */
void arn_arena_release(arn_arena *arena);

/* Hands the heap's free pages back to the system, such as those that a library has left. */
void arn_return_free_memory(void);

static inline arn_status arn_arena_status(const arn_arena *arena)
{
    return arena->failed ? ARN_NO_MEMORY : ARN_OK;
}

#endif
