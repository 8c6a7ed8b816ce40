#ifndef ARN_LINALG_VECTOR_KERNELS_H
#define ARN_LINALG_VECTOR_KERNELS_H

#include "backend/launch.h"
#include "linalg/layout.h"

/* Every component of this row's nodes, so that a thread keeps to its own nodes. */
/* NOLINTBEGIN(bugprone-macro-parentheses): declares a name */
#define CHUNK_ENTRIES(i)                                                     \
    for (long first = 0; first < (long)components * slices; first += slices) \
        CHUNK_SLICES (slice, slices)                                         \
            LANES (lane)                                                     \
                for (long i = AT(first + slice, lane), once = 1; once; once = 0)
/* NOLINTEND(bugprone-macro-parentheses) */

/* clang-format off */
#define SPACE_ARGS(VAL) VAL(int, slices) VAL(int, components)

#define vector_add_ARGS(VAL, IN, OUT) \
    SPACE_ARGS(VAL) VAL(double, factor) IN(double, x) VAL(double, keep) OUT(double, y) \
    OUT(double, partials)
DECLARE_KERNEL(vector_add);

#define vector_combine_ARGS(VAL, IN, OUT) \
    SPACE_ARGS(VAL) VAL(int, count) IN(double, factors) IN(double, basis) OUT(double, y) \
    OUT(double, partials)
DECLARE_KERNEL(vector_combine);

#define vector_dots_ARGS(VAL, IN, OUT) \
    SPACE_ARGS(VAL) VAL(int, count) IN(double, basis) IN(double, x) OUT(double, partials)
DECLARE_KERNEL(vector_dots);

#define vector_renumber_ARGS(VAL, IN, OUT) \
    SPACE_ARGS(VAL) IN(int, source) IN(double, x) OUT(double, y)
DECLARE_KERNEL(vector_renumber);

/* In totals.kernels.c. A row is one of the sums. */
#define total_partials_ARGS(VAL, IN, OUT) \
    VAL(int, chunks) VAL(int, count) VAL(int, maxima) IN(double, partials) OUT(double, totals)
DECLARE_KERNEL(total_partials);
/* clang-format on */

#endif
