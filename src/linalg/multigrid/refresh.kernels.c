#define ARN_SCALAR_LANES
#include "linalg/multigrid/refresh.kernels.h"
#include "backend/kernel.h"

/* A node's places in the slots from `first` up to `end`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): declares a name */
#define PLACES(place, node, first, end) \
    for (long place = AT(first, (node) % ARN_SLICE); place < AT(end, 0); place += ARN_SLICE)
#define MATRIX_PLACES(place, node, start)                                       \
    for (int part = (node) / ARN_SLICE * 2, left = 2; left > 0; part++, left--) \
        PLACES (place, node, (start)[part], (start)[part + 2])
#define TRANSFER_PLACES(place, node, start) \
    PLACES (place, node, (start)[(node) / ARN_SLICE], (start)[(node) / ARN_SLICE + 1])
/* NOLINTEND(bugprone-macro-parentheses) */

KERNEL(amg_take_numbers)
{
    CHUNK_ITEMS (node) {
        inverse_diagonal[node] = (real)(diagonal[node] == 0 ? 0 : 1 / diagonal[node]);
        MATRIX_PLACES (place, (int)node, slot_start)
            narrowed[place] = (real)entries[place];
    }
}

INLINE void add_to_entry(KERNEL_PARAMETERS(amg_galerkin), int node, int column, double value)
{
    if (column == node) {
        diagonal[node] += value;
        return;
    }
    MATRIX_PLACES (place, node, slot_start)
        if (columns[place] == column) {
            entries[place] += value;
            return;
        }
}

/* The row of `node` gains `factor` times that of `fine` in P. */
INLINE void add_weights(KERNEL_PARAMETERS(amg_galerkin), int node, double factor, int fine)
{
    TRANSFER_PLACES (place, fine, p_start)
        if (p_entries[place] != 0)
            add_to_entry(KERNEL_ARGUMENTS(amg_galerkin), node, p_columns[place],
                         factor * p_entries[place]);
}

KERNEL(amg_galerkin)
{
    CHUNK_ITEMS (node)
        TRANSFER_PLACES (in_r, (int)node, r_start) {
            const int fine = r_columns[in_r];
            const double weight = r_entries[in_r];
            if (weight == 0)
                continue;
            add_weights(KERNEL_ARGUMENTS(amg_galerkin), (int)node, weight * a_diagonal[fine], fine);
            MATRIX_PLACES (in_a, fine, a_start)
                if (a_columns[in_a] != fine)
                    add_weights(KERNEL_ARGUMENTS(amg_galerkin), (int)node, weight * a_entries[in_a],
                                a_columns[in_a]);
        }
}
