/* Sharing items of the host's work among ranks and threads. */
#ifndef ARN_BACKEND_SHARES_H
#define ARN_BACKEND_SHARES_H

#include "backend/backend.h"

#include <string.h>

/* The items from `begin` up to `end`. */
typedef struct arn_span {
    long begin, end;
} arn_span;

/* One of `count` near-equal parts. */
static inline arn_span arn_span_part(arn_span whole, long which, long count)
{
    const long length = whole.end - whole.begin;
    return (arn_span){whole.begin + length * which / count,
                      whole.begin + length * (which + 1) / count};
}

/* This rank's part of `count` items. */
static inline arn_span arn_own_span(const arn_backend *backend, long count)
{
    return arn_span_part((arn_span){0, count}, arn_split_rank(backend->split),
                         arn_split_size(backend->split));
}

/* Ranks make a whole by merging arrays that are zero outside their own parts. */
static inline void arn_clear_for_merge(const arn_backend *backend, double *array, size_t count)
{
    if (backend->split && array)
        memset(array, 0, count * sizeof *array);
}

/* For all ranks. Each gets the whole. */
static inline void arn_merge(const arn_backend *backend, double *array, size_t count)
{
    arn_split_merge(backend->split, array, count * sizeof *array);
}

/* Calls `work` for each item, on the team. `share` numbers the thread. */
typedef void arn_item_function(const void *task, int item, int share);
void arn_for_items(const arn_backend *backend, arn_span items, arn_item_function *work,
                   const void *task);

#endif
