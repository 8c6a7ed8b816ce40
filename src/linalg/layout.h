/* Where the numbers of sliced matrices and vectors lie. Host code and kernels share this file.
 *
 * The rows of a slice keep their off-diagonal entries in slots: a slot holds one entry for each
 * lane. The lower triangle is that of the nodes which a forward sweep has passed. All its slots
 * come before those of the upper one, so that a sweep streams through no more than it needs. Slice
 * s has those from slot_start[2 s + t] to slot_start[2 s + t + 2] in triangle t.
 *
 * A lane with fewer entries than its triangle has slots ends with fillers: zeros in its own column.
 *
 * A vector has its components end to end: component c of node i is entry c * nodes + i.
 *
 * The file that uses the macros for blocks defines their size, ARN_BLOCK. */
#ifndef ARN_LINALG_LAYOUT_H
#define ARN_LINALG_LAYOUT_H

#include "backend/slice.h"

#define ARN_BLOCK_AREA (ARN_BLOCK * ARN_BLOCK)

/* The place of a slot's scalar entry, and, with a slice for the slot, of a node. */
#define AT(slot, lane) (ARN_SLICE * (long)(slot) + (lane))

/* The place of element (a, b) of a slot's block, or, with a slice, of the diagonal block. */
#define BLOCK_AT(slot, a, b, lane) AT((long)(slot)*ARN_BLOCK_AREA + (a)*ARN_BLOCK + (b), lane)

/* NOLINTNEXTLINE(bugprone-macro-parentheses): declares a name */
#define FOR_BLOCK(a) UNROLLED for (int a = 0; (a) < ARN_BLOCK; (a)++)

#define LOWER 0
#define UPPER 1
#define FIRST_SLOT(slice, triangle) slot_start[2 * (slice) + (triangle)]
#define END_SLOT(slice, triangle) FIRST_SLOT((slice) + 1, triangle)

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#define TRIANGLE_SLOTS(slot, slice, triangle) \
    for (long slot = FIRST_SLOT(slice, triangle); slot < END_SLOT(slice, triangle); slot++)
#define ALL_SLOTS(slot, slice)                                \
    for (int triangle = LOWER; triangle <= UPPER; triangle++) \
        TRIANGLE_SLOTS (slot, slice, triangle)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The arguments by which a kernel knows a pattern. */
#define PATTERN_ARGS(VAL, IN) VAL(int, slices) IN(int, slot_start) IN(int, columns)

/* With ARN_SCALAR_LANES: the nodes of this row's chunk. */
#define CHUNK_ITEMS(i) ITEMS (i, AT(row * ARN_CHUNK, 0), AT(chunk_end(row, slices), 0))

/* The arguments and loops of a kernel whose row is one part of a sweep. */
#define PART_ARGS(IN) IN(int, parts) IN(int, runs)
#define FORWARD_SLICES(slice) SWEEP_UP (slice, parts[2 * row], parts[2 * row + 1], runs)
#define BACKWARD_SLICES(slice) SWEEP_DOWN (slice, parts[2 * row], parts[2 * row + 1], runs)

#endif
