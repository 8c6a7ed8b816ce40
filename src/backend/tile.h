/* Reading vectors and coefficients so that one kernel serves a single vector and a tile.
 *
 * For a single vector, a register spans lanes: coefficients are loaded, and a neighbour's entries
 * are gathered. For a tile it spans columns: a coefficient is the same in all, and a neighbour's
 * entries lie side by side. Inside the loops, `tile` says which columns are meant. */
#ifndef ARN_BACKEND_TILE_H
#define ARN_BACKEND_TILE_H

/* The address of entry i of a vector. */
#define ENTRY(x, i) ((x) + (long)(i)*tile.width + tile.column)

/* COEFFICIENT: a number for each lane. NEIGHBOUR: entry first + *at, with an index for each lane.
 * SHARED: entry i, in every lane. */
#ifdef ARN_WIDE
#define COEFFICIENT(from) splat(*(from))
#define NEIGHBOUR(x, first, at) load(ENTRY(x, (first) + *(at)))
#define SHARED(x, i) load(ENTRY(x, i))
#define WIDENED_COEFFICIENT(from) splat(*(from))
#define WIDENED_NEIGHBOUR(x, first, at) load_widened(ENTRY(x, (first) + *(at)))
#define WIDENED_SHARED(x, i) load_widened(ENTRY(x, i))
#define REAL_COEFFICIENT(from) splat_real(*(from))
#define REAL_NEIGHBOUR(x, first, at) load_real(ENTRY(x, (first) + *(at)))
#else
#define COEFFICIENT(from) load(from)
#define NEIGHBOUR(x, first, at) gather(ENTRY(x, first), at)
#define SHARED(x, i) splat(*ENTRY(x, i))
#define WIDENED_COEFFICIENT(from) load_widened(from)
#define WIDENED_NEIGHBOUR(x, first, at) gather_widened(ENTRY(x, first), at)
#define WIDENED_SHARED(x, i) splat(*ENTRY(x, i))
#define REAL_COEFFICIENT(from) load_real(from)
#define REAL_NEIGHBOUR(x, first, at) gather_real(ENTRY(x, first), at)
#endif

#endif
