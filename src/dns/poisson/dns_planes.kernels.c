#include "dns/poisson/planes.kernels.h"

#include "backend/kernel.h"

#define RUN (runs[(int)slice / panel_count])
#define PANEL ((int)slice % panel_count)
#define COLUMN (panel_starts[PANEL] + lane)

/* NOLINTBEGIN(bugprone-macro-parentheses): declares a name */
#define RUN_NODES(node)                                                           \
    for (long node = (long)RUN * ARN_DNS_RUN,                                     \
              end_node = node + ARN_DNS_RUN < nodes ? node + ARN_DNS_RUN : nodes; \
         node < end_node; node++)
/* NOLINTEND(bugprone-macro-parentheses) */

KERNEL(dns_sparse_product)
{
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long column = COLUMN;
            RUN_NODES (node) {
                vdouble sum = splat(0);
                for (int k = start[node]; k < start[node + 1]; k++)
                    sum += load_widened(factors + (long)places[k] * columns + column) *
                           load(from + (long)others[k] * columns + column);
                store(to + node * columns + column, sum);
            }
        }
}

KERNEL(dns_plane_product)
{
    const int parities = columns / mode_room;
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const int column = COLUMN, parity = column / mode_room;
            const vdouble eigenvalue = load(eigenvalues + column % mode_room);
            vdouble dots[ARN_DNS_DOTS] = {splat(0), splat(0), splat(0)};
            RUN_NODES (node) {
                const vdouble own = load(z + node * columns + column),
                              rest = load(r + node * columns + column);
                vdouble sum = eigenvalue * areas[node] * own;
                for (int k = start[node]; k < start[node + 1]; k++)
                    sum += values[(long)k * parities + parity] *
                           load(z + (long)others[k] * columns + column);
                store(w + node * columns + column, sum);
                dots[0] += rest * own;
                dots[1] += sum * own;
                dots[2] += rest * rest * (areas[node] > 0 ? 1 / areas[node] : 0);
            }
            for (int k = 0; k < ARN_DNS_DOTS; k++)
                store(partials +
                          (((long)RUN * panel_count + PANEL) * ARN_DNS_DOTS + k) * ARN_SLICE + lane,
                      dots[k]);
        }
}

KERNEL(dns_fold)
{
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long first = slice / size * ARN_DNS_FOLD;
            vdouble sum = splat(0);
            for (long set = first; set < first + ARN_DNS_FOLD && set < count; set++)
                sum += load(partials + (set * size + slice % size) * ARN_SLICE + lane);
            store(folded + slice * ARN_SLICE + lane, sum);
        }
}

KERNEL(dns_plane_update)
{
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const int column = COLUMN;
            const vdouble alpha = load(scalars + column), beta = load(scalars + columns + column);
            RUN_NODES (node) {
                const long place = node * columns + column;
                const vdouble direction = load(z + place) + beta * load(p + place);
                const vdouble image = load(w + place) + beta * load(s + place);
                store(p + place, direction);
                store(s + place, image);
                store(x + place, load(x + place) + alpha * direction);
                store(r + place, load(r + place) - alpha * image);
            }
        }
}
