#define ARN_SCALAR_LANES
#include "linalg/multigrid/smg/box.kernels.h"
#include "backend/kernel.h"

#define OF_COLUMN(node) ((long)(node)*stride + column)

KERNEL(box_load)
{
    CHUNK_ITEMS (node)
        if (place[node] >= 0) {
            stencil[place[node]] = diagonal[node];
            ALL_SLOTS (slot, node / ARN_SLICE) {
                const long entry = AT(slot, node % ARN_SLICE);
                if (field[entry] >= 0)
                    stencil[field[entry] * length + place[node]] = entries[entry];
            }
        }
}

KERNEL(box_put)
{
    CHUNK_ITEMS (place)
        if (node_at[place] >= 0)
            to[place] = from[OF_COLUMN(node_at[place])];
}

KERNEL(box_get)
{
    CHUNK_ITEMS (place)
        if (node_at[place] >= 0)
            to[OF_COLUMN(node_at[place])] = from[place];
}

INLINE double divided(double value, double diagonal)
{
    return diagonal == 0 ? 0 : value / diagonal;
}

/* b_c -= A_ch b_h / A_hh, for the cells that touch a hub */
KERNEL(box_eliminate_hubs)
{
    ITEMS (k, 0, count) {
        const int node = list[k];
        double rest = b[OF_COLUMN(node)];
        ALL_SLOTS (slot, node / ARN_SLICE) {
            const long entry = AT(slot, node % ARN_SLICE);
            const int other = columns[entry];
            if (place[other] < 0)
                rest -= entries[entry] * divided(b[OF_COLUMN(other)], diagonal[other]);
        }
        cells_b[place[node]] = (real)rest;
    }
}

/* x_h = (b_h - A_hc x_c) / A_hh */
KERNEL(box_relax_hubs)
{
    ITEMS (k, 0, count) {
        const int node = list[k];
        double rest = b[OF_COLUMN(node)];
        ALL_SLOTS (slot, node / ARN_SLICE) {
            const long entry = AT(slot, node % ARN_SLICE);
            if (place[columns[entry]] >= 0)
                rest -= entries[entry] * cells_x[place[columns[entry]]];
        }
        x[OF_COLUMN(node)] = (real)divided(rest, diagonal[node]);
    }
}
