/* Vector updates, each fused with the products that follow it. See vector.h. */
#include "linalg/vector.kernels.h"
#include "backend/kernel.h"
#include "linalg/layout.h"

/* Every component of this row's nodes, so that a thread keeps to its own nodes. */
/* NOLINTBEGIN(bugprone-macro-parentheses): declares a name */
#define CHUNK_ITEMS(i, lane)                                                 \
    for (long first = 0; first < (long)components * slices; first += slices) \
        for (long i = AT(first + row * ARN_CHUNK, lane);                     \
             (i) < AT(first + chunk_end(row, slices), 0); (i) += ARN_SLICE)
/* NOLINTEND(bugprone-macro-parentheses) */

KERNEL(vector_copy)
{
    LANES (lane)
        CHUNK_ITEMS (i, lane)
            store(y + i, factor == 0 ? splat(0) : factor * load(x + i));
}

KERNEL(vector_dots)
{
    const long length = AT(slices, 0) * components;
    for (int k = 0; k < count; k++)
        LANES (lane) {
            vdouble sum = splat(0);
            CHUNK_ITEMS (i, lane)
                sum += load(basis + k * length + i) * load(x + i);
            store(PARTIAL(partials, count, k, lane), sum);
        }
}

KERNEL(vector_combine)
{
    const long length = AT(slices, 0) * components;
    LANES (lane) {
        vdouble square = splat(0);
        CHUNK_ITEMS (i, lane) {
            vdouble sum = keep == 0 ? splat(0) : keep * load(y + i);
            for (int k = 0; k < count; k++)
                sum += factors[k] * load(basis + k * length + i);
            store(y + i, sum);
            square += sum * sum;
        }
        store(PARTIAL(partials, 1, 0, lane), square);
    }
}

/* x += alpha p^ + omega s^ and r -= omega t, with r . r and r . shadow. */
KERNEL(bicgstab_finish)
{
    LANES (lane) {
        vdouble square = splat(0), overlap = splat(0);
        CHUNK_ITEMS (i, lane) {
            const vdouble residual = load(r + i) - omega * load(t + i);
            store(x + i, load(x + i) + alpha * load(p_hat + i) + omega * load(s_hat + i));
            store(r + i, residual);
            square += residual * residual;
            overlap += residual * load(shadow + i);
        }
        store(PARTIAL(partials, 2, 0, lane), square);
        store(PARTIAL(partials, 2, 1, lane), overlap);
    }
}
