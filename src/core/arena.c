#include "core/arena.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* AddressSanitizer sees neither the ends of a mapping nor those of an array within its block. */
#ifdef ARN_SANITIZED
#include <sanitizer/asan_interface.h>
static const bool MAY_MAP = false;
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes)
static const bool MAY_MAP = true;
#endif

enum {
    CACHE_LINE = 64,
    PAGE = 4096,
    LARGE = 16 * PAGE,
    HUGE_PAGE = 512 * PAGE,
    MAPPED = 2 * HUGE_PAGE
};

/* Lies just before the memory that the caller gets. */
typedef struct arn_allocation {
    struct arn_allocation *older, *newer;
    void *block;
    size_t mapped; /* the size of the block, unless it is from the heap */
    size_t bytes;
    size_t serial;
    void (*release)(void *handle);
} arn_allocation;

static void *fail(arn_arena *arena, size_t count, size_t size)
{
    arena->failed = true;
    arn_set_message(arena->context, "out of memory: could not get %.1f MB more",
                    (double)count * (double)size / 1e6);
    return NULL;
}

/* Pages straight from the system are zeroed by the thread that first touches them, or never, and go
 * back to it when freed. Huge ones take far fewer faults to fill, and far fewer look-ups to stream
 * through. Returns the first of those in a mapping that has one to spare. */
static char *first_huge_page(char *mapping, size_t bytes)
{
    char *first = mapping + -(uintptr_t)mapping % HUGE_PAGE;
#ifdef MADV_HUGEPAGE
    madvise(first, bytes / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return first;
}

static char *new_block(size_t bytes, size_t mapped)
{
    if (!mapped)
        return calloc(1, bytes);
    void *block = mmap(NULL, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return block == MAP_FAILED ? NULL : block;
}

void *arn_arena_allocate(arn_arena *arena, size_t count, size_t size)
{
    arn_context *context = arena->context;
    if (context->failing_allocation > 0 && --context->failing_allocation == 0)
        return fail(arena, count, size);
    const size_t most = context->largest_allocation ? context->largest_allocation : PTRDIFF_MAX / 2;
    if (size > 0 && count > most / size)
        return fail(arena, count, size);

    /* Large blocks all start at the same place in a page, so arrays that are read side by side
     * would compete for the same cache sets. Stagger them. */
    const size_t bytes = count * size;
    const size_t serial = arena->newest ? arena->newest->serial + 1 : 0;
    const size_t stagger = bytes >= LARGE ? serial * 5 * CACHE_LINE % PAGE : 0;
    const size_t whole = sizeof(arn_allocation) + stagger + CACHE_LINE + bytes;
    const size_t mapped = MAY_MAP && bytes >= MAPPED ? whole + HUGE_PAGE : 0;
    char *block = new_block(whole, mapped);
    if (!block)
        return fail(arena, count, size);

    char *memory =
        (mapped ? first_huge_page(block, whole) : block) + sizeof(arn_allocation) + stagger;
    memory += CACHE_LINE - (uintptr_t)memory % CACHE_LINE;
    ASAN_POISON_MEMORY_REGION(memory + bytes, block + whole - (memory + bytes));
    arn_allocation *allocation = (arn_allocation *)memory - 1;
    *allocation = (arn_allocation){arena->newest, NULL, block, mapped, bytes, serial, NULL};
    if (arena->newest)
        arena->newest->newer = allocation;
    arena->newest = allocation;
    return memory;
}

void *arn_arena_grow(arn_arena *arena, void *array, size_t count, size_t size)
{
    const size_t bytes = array ? ((arn_allocation *)array - 1)->bytes : 0;
    if (array && count <= bytes / size)
        return array;
    const size_t doubled = 2 * (bytes / size);
    void *larger = arn_arena_allocate(arena, count > doubled ? count : doubled, size);
    if (larger && array) {
        memcpy(larger, array, bytes);
        arn_arena_free(arena, array);
    }
    return larger;
}

void *arn_arena_copy(arn_arena *arena, const void *array, size_t count, size_t size)
{
    void *copy = arn_arena_allocate(arena, count, size);
    if (copy && count > 0)
        memcpy(copy, array, count * size);
    return copy;
}

char *arn_arena_print(arn_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = ARN_NEW(arena, char, size);
    if (!text)
        return NULL;
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arn_arena_guard(void *handle, size_t bytes, void (*release)(void *handle))
{
    arn_allocation *allocation = (arn_allocation *)handle - 1;
    allocation->bytes = bytes;
    allocation->release = release;
}

size_t arn_arena_bytes(const arn_arena *arena)
{
    size_t bytes = 0;
    for (const arn_allocation *allocation = arena->newest; allocation;
         allocation = allocation->older)
        bytes += allocation->bytes;
    return bytes;
}

static void discard(arn_allocation *allocation)
{
    if (allocation->release)
        allocation->release(allocation + 1);
    if (allocation->mapped)
        munmap(allocation->block, allocation->mapped);
    else
        free(allocation->block);
}

void arn_arena_free(arn_arena *arena, void *array)
{
    if (!array)
        return;
    arn_allocation *allocation = (arn_allocation *)array - 1;
    if (allocation->older)
        allocation->older->newer = allocation->newer;
    if (allocation->newer)
        allocation->newer->older = allocation->older;
    else
        arena->newest = allocation->older;
    discard(allocation);
}

void arn_arena_release(arn_arena *arena)
{
    arn_allocation *allocation = arena->newest;
    arena->newest = NULL;
    arena->failed = false;
    while (allocation) {
        arn_allocation *older = allocation->older;
        discard(allocation);
        allocation = older;
    }
}

void arn_return_free_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
