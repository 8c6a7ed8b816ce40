#include "backend/loaded.h"

arn_loaded *arn_loaded_entry(arn_arena *arena, arn_loaded **list, const void *description,
                             int variant)
{
    for (arn_loaded *entry = *list; entry; entry = entry->next)
        if (entry->description == description && entry->variant == variant)
            return entry;
    arn_loaded *added = ARN_NEW(arena, arn_loaded, 1);
    if (added) {
        *added = (arn_loaded){.next = *list, .description = description, .variant = variant};
        *list = added;
    }
    return added;
}

void arn_loaded_release(const arn_loaded *list, int (*release)(void *handle))
{
    for (const arn_loaded *entry = list; entry; entry = entry->next)
        if (entry->handle)
            release(entry->handle);
}
