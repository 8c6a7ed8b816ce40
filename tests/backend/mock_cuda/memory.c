/* The mock's memory. An array's address is a range on which any access faults. Its bytes lie
 * elsewhere, just before a page that faults too, and start as NaN. */
#include "mock.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct mock_array {
    struct mock_array *next;
    char *address; /* the start of a mapping: a closed range, the open one, and a closed page */
    char *storage;
    size_t bytes, mapped_bytes;
    long last_use; /* in the context's count of waits */
} mock_array;

static size_t round_up(size_t bytes, size_t step)
{
    return (bytes + step - 1) / step * step;
}

static int allocate(mock_context *context, size_t bytes, arn_cuda_address *address)
{
    REQUIRE(bytes > 0, "an array cannot be empty");
    if (bytes > controls.memory - context->bytes_held)
        return CUDA_NO_MEMORY;
    const size_t page = sysconf(_SC_PAGESIZE), range = round_up(bytes + 1, page);
    mock_array *array = malloc(sizeof *array);
    char *mapping = mmap(NULL, 2 * range + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(array && mapping != MAP_FAILED &&
                mprotect(mapping + range, range, PROT_READ | PROT_WRITE) == 0,
            "the host is out of memory");
    memset(mapping + range, 0xFF, range);

    *array = (mock_array){.next = context->arrays,
                          .address = mapping,
                          .storage = mapping + 2 * range - round_up(bytes, sizeof(double)),
                          .bytes = bytes,
                          .mapped_bytes = 2 * range + page,
                          .last_use = -1};
    context->arrays = array;
    context->bytes_held += bytes;
    controls.arrays++;
    *address = (uintptr_t)mapping;
    return 0;
}

static void discard(mock_context *context, mock_array **link)
{
    mock_array *array = *link;
    *link = array->next;
    context->bytes_held -= array->bytes;
    controls.arrays--;
    munmap(array->address, array->mapped_bytes);
    free(array);
}

bool discard_arrays(mock_context *context)
{
    const bool has_any = context->arrays != NULL;
    while (context->arrays)
        discard(context, &context->arrays);
    return has_any;
}

void *use_memory(mock_context *context, arn_cuda_address address, size_t bytes)
{
    for (mock_array *array = context->arrays; array; array = array->next) {
        const size_t offset = address - (uintptr_t)array->address;
        if (offset <= array->bytes && bytes <= array->bytes - offset) {
            array->last_use = context->waits;
            return array->storage + offset;
        }
    }
    return NULL;
}

int cuMemAlloc_v2(arn_cuda_address *address, size_t bytes)
{
    const int result = begin_call(__func__);
    return end_call(result ? result : allocate(current_context(), bytes, address));
}

int cuMemFree_v2(arn_cuda_address address)
{
    const int result = begin_call(__func__);
    mock_context *context = current_context();
    mock_array **link = &context->arrays;
    while (*link && (uintptr_t)(*link)->address != address)
        link = &(*link)->next;
    REQUIRE(*link, "%#llx is not the start of an array", address);
    REQUIRE((*link)->last_use < context->waits, "an array was freed while it may be in use");
    discard(context, link);
    return end_call(result);
}

/* Leaves `storage` NULL unless the call is to go ahead. */
static int begin_access(const char *function, arn_cuda_address address, size_t bytes,
                        const void *stream, void **storage)
{
    const int result = begin_call(function);
    check_stream(stream);
    mock_context *context = current_context();
    *storage = NULL;
    if (result || context->fault)
        return result ? result : context->fault;
    *storage = use_memory(context, address, bytes);
    return *storage ? 0 : MOCK_INVALID_VALUE;
}

int cuMemsetD8Async(arn_cuda_address address, unsigned char value, size_t bytes, void *stream)
{
    void *storage;
    const int result = begin_access(__func__, address, bytes, stream, &storage);
    if (storage)
        memset(storage, value, bytes);
    return end_call(result);
}

int cuMemcpyHtoDAsync_v2(arn_cuda_address to, const void *from, size_t bytes, void *stream)
{
    void *storage;
    const int result = begin_access(__func__, to, bytes, stream, &storage);
    if (storage)
        memcpy(storage, from, bytes);
    return end_call(result);
}

int cuMemcpyDtoHAsync_v2(void *to, arn_cuda_address from, size_t bytes, void *stream)
{
    void *storage;
    const int result = begin_access(__func__, from, bytes, stream, &storage);
    if (storage)
        memcpy(to, storage, bytes);
    return end_call(result);
}
