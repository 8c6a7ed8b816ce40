/* What the kernels over a block's nodes share. A row is a band of lines in one plane. */
#ifndef ARN_DNS_GRID_NODES_H
#define ARN_DNS_GRID_NODES_H

#include "backend/kernel.h"
#include "backend/prefetch.h"
#include "dns/grid/tables.h"

/* The nodes of a register. `plane` is 0 in a flat grid. */
typedef struct spot {
    long node, strides[3];
    GLOBAL const double *tables[3];
    long table_pitch;
} spot;

INLINE spot spot_at(int i, int j, int k, long pitch, long plane, long table_pitch,
                    GLOBAL const double *tables)
{
    const long all = ARN_DNS_TABLES * table_pitch;
    const spot made = {i + j * pitch + k * plane,
                       {1, pitch, plane},
                       {tables + i, tables + all + j, tables + 2 * all + k},
                       table_pitch};
    return made;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#define BAND_BEGIN (first_j + row / planes * band)
#define BAND_END (BAND_BEGIN + band < end_j ? BAND_BEGIN + band : end_j)

#ifdef ARN_ON_DEVICE
#define BAND_SLICES(j, slice)                                                                      \
    SLICES (item, 0, (BAND_END - BAND_BEGIN) * slices)                                             \
        for (int j = BAND_BEGIN + (int)item / slices, slice = (int)item % slices, done = 0; !done; \
             done = 1)
#else
#define BAND_SLICES(j, slice)                                        \
    for (int j = BAND_BEGIN, band_end = BAND_END; j < band_end; j++) \
        for (int slice = 0; slice < slices; slice++)
#endif

#define FOR_SPOTS(at)                                                                           \
    BAND_SLICES (j, slice)                                                                      \
        LANES (lane)                                                                            \
            for (int once = 1; once;)                                                           \
                for (const spot at =                                                            \
                         spot_at(first_i + slice * ARN_SLICE + lane, j, first_k + row % planes, \
                                 pitch, plane, table_pitch, tables);                            \
                     once; once = 0)

#define EACH_AXIS(axis) UNROLLED for (int axis = 0; axis < 3; axis++)

/* Those along which anything varies. */
#define VARYING_AXES(axis, at) \
    EACH_AXIS (axis)           \
        if ((axis) < 2 || (at).strides[2] != 0)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Calls name_of() so that the compiler knows the order. */
#define FOR_EITHER_ORDER(name) \
    (order == 4 ? name##_of(KERNEL_ARGUMENTS(name), 4) : name##_of(KERNEL_ARGUMENTS(name), 2))

/* Asks for what the next line will be the first to touch, of a field that is read so many planes
 * ahead. */
INLINE void announce_line(spot at, GLOBAL const double *values, int planes_ahead)
{
    PREFETCH(values + at.node + planes_ahead * at.strides[2] + at.strides[1], 1);
}

INLINE vdouble table(spot at, int axis, int kind)
{
    GLOBAL const double *entry = at.tables[axis] + kind * at.table_pitch;
    return axis == 0 ? load(entry) : splat(*entry);
}

/* Over the three axes, for a field's nodes. Of the widths, that is the volume. */
INLINE vdouble product_of(spot at, int kind, int field)
{
    return table(at, 0, kind + (field == 0)) *
           (table(at, 1, kind + (field == 1)) * table(at, 2, kind + (field == 2)));
}

/* These two are for the place between `ahead` and the node before it. */
INLINE vdouble difference(GLOBAL const double *ahead, long stride, const int order)
{
    const vdouble across_one = load(ahead) - load(ahead - stride);
    if (order == 2)
        return across_one;
    return ARN_DNS_NEAR(4) * across_one +
           ARN_DNS_FAR(4) * (load(ahead + stride) - load(ahead - 2 * stride));
}

INLINE vdouble interpolated(GLOBAL const double *ahead, long stride, const int order)
{
    const vdouble inner = ARN_DNS_INNER(order) * (load(ahead) + load(ahead - stride));
    if (order == 2)
        return inner;
    return inner + ARN_DNS_OUTER(4) * (load(ahead + stride) + load(ahead - 2 * stride));
}

INLINE vdouble laplacian(spot at, GLOBAL const double *values, int field, const int order)
{
    vdouble whole = splat(0);
    VARYING_AXES (axis, at) {
        vdouble sum = table(at, axis, ARN_DNS_DIFFUSION(field) + ARN_DNS_STENCIL);
        UNROLLED for (int offset = 1 - order; offset < order; offset++) sum +=
            table(at, axis, ARN_DNS_DIFFUSION(field) + ARN_DNS_HALO + offset) *
            load(values + at.node + offset * at.strides[axis]);
        whole += sum;
    }
    return whole;
}

#endif
