/* One kernel source for the host, OpenCL and CUDA; docs/design.md has an example.
 *
 * A kernel is the work of one `row`, and the rows of a launch are independent. Its header defines
 * name_ARGS(VAL, IN, OUT), from which come the signature here and the launcher's struct. */
#ifndef ARN_BACKEND_KERNEL_H
#define ARN_BACKEND_KERNEL_H

#include "backend/lanes.h"
#include "backend/tile.h"

#ifdef ARN_WIDE
#define PANEL_COLUMNS ARN_PANEL
#else
#define PANEL_COLUMNS 1
#endif

/* A function that takes a kernel's arguments need not use them all. */
#define MAYBE_UNUSED __attribute__((unused))
#define KERNEL_VAL(type, name) , const type name MAYBE_UNUSED
#define KERNEL_IN(type, name) , GLOBAL const type *RESTRICT name MAYBE_UNUSED
#ifdef ARN_ON_DEVICE /* other threads store there too, which `restrict` would deny */
#define KERNEL_OUT(type, name) , GLOBAL type *name MAYBE_UNUSED
#else
#define KERNEL_OUT(type, name) , GLOBAL type *RESTRICT name MAYBE_UNUSED
#endif

/* For a function that takes the arguments of a kernel. */
#define KERNEL_PARAMETERS(name) ROW_PARAMETERS name##_ARGS(KERNEL_VAL, KERNEL_IN, KERNEL_OUT)
#define KERNEL_FORWARD(type, name) , name
#define KERNEL_ARGUMENTS(name) \
    ROW_ARGUMENTS name##_ARGS(KERNEL_FORWARD, KERNEL_FORWARD, KERNEL_FORWARD)

/* The same for a launch whose rows count from `first`. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a list */
#define KERNEL_ARGUMENTS_FROM(first, name) (first) + KERNEL_ARGUMENTS(name)

#define KERNEL_ROW(name) INLINE void name##_row(KERNEL_PARAMETERS(name))

#ifdef ARN_ON_DEVICE
#include "backend/entry_device.h"
#else
#include "backend/entry_host.h"
#endif

INLINE long chunk_end(int row, int slices)
{
    return (row + 1) * ARN_CHUNK < slices ? (row + 1) * ARN_CHUNK : slices;
}

/* The slices of this row's chunk, out of `slices` in all. */
#define CHUNK_SLICES(slice, slices) SLICES (slice, (long)row * ARN_CHUNK, chunk_end(row, slices))

/* With ARN_SCALAR_LANES: this row's items, in a launch of ARN_ITEM_ROWS(count) rows. */
#define ROW_ITEMS(item, count)          \
    ITEMS (item, (long)row * ARN_GROUP, \
           (row + 1L) * ARN_GROUP < (count) ? (row + 1L) * ARN_GROUP : (count))

/* A row publishes its share of reduction number `which` of `count`. A later launch combines the
 * rows in a fixed order, so the answer does not depend on the number of threads. A maximum is
 * never below zero, and is not for tiles. */
#define ADD_TO(sum, value) (OWN_PART(sum) += (value))
#define RAISE_TO(sum, value) (OWN_PART(sum) = larger(value, OWN_PART(sum)))
#define PUBLISH(partials, count, which, sum) \
    PUBLISH_AT(partials, (long)row *(count) + (which), sum, false)
#define PUBLISH_LARGEST(partials, count, which, sum) \
    PUBLISH_AT(partials, (long)row *(count) + (which), sum, true)

#endif
