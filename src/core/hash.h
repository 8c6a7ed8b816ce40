/* A quick 64-bit hash, to notice that bytes have changed. It is no defence against forgery. */
#ifndef ARN_CORE_HASH_H
#define ARN_CORE_HASH_H

#include <stdint.h>
#include <string.h>

/* Goes on from `hash`, which may start at 0. */
static inline uint64_t arn_hash(uint64_t hash, const void *bytes, size_t size)
{
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    hash += size;
    for (size_t done = 0; done < size; done += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + done,
               size - done < sizeof word ? size - done : sizeof word);
        hash = (hash ^ word) * golden_ratio;
        hash ^= hash >> 32;
    }
    return hash;
}

/* A number from -1 up to 1 that looks random, but depends on the bytes alone. */
static inline double arn_random_of(const void *bytes, size_t size)
{
    const uint64_t hash = arn_hash(0, bytes, size);
    return (double)(arn_hash(hash, &size, sizeof size) >> 11) / 0x1p52 - 1;
}

#endif
