/* The divergence, its transpose the gradient, and what conjugate gradients need beside them. */
#include "dns/grid/kernels.h"

#include "dns/grid/nodes.h"

INLINE void dns_divergence_of(KERNEL_PARAMETERS(dns_divergence), const int known)
{
    vsum squares = empty_sum(), momentum = empty_sum();
    FOR_SPOTS (at) {
        vdouble sum = splat(0), size = splat(0);
        VARYING_AXES (axis, at) {
            GLOBAL const double *velocity = state + axis * field_size + at.node;
            announce_line(at, state + axis * field_size, axis == 2 ? known / 2 : 0);
            const vdouble inverse = table(at, axis, ARN_DNS_INVERSE_WIDTH);
            sum += inverse * difference(velocity + at.strides[axis], at.strides[axis], known);
            size += inverse * magnitude(load(velocity));
        }
        announce_line(at, result, 0);
        store(result + at.node, scale * table(at, 0, ARN_DNS_ACTIVE) * sum);
        ADD_TO(squares, product_of(at, ARN_DNS_WIDTH, ARN_DNS_PRESSURE) * size * size);
        ADD_TO(momentum,
               product_of(at, ARN_DNS_WIDTH, driven) * load(state + driven * field_size + at.node));
    }
    PUBLISH(partials, ARN_DNS_MOST_PARTIALS, 0, squares);
    PUBLISH(partials, ARN_DNS_MOST_PARTIALS, 1, momentum);
}

KERNEL(dns_divergence)
{
    FOR_EITHER_ORDER(dns_divergence);
}

INLINE void dns_correct_of(KERNEL_PARAMETERS(dns_correct), const int known)
{
    FOR_SPOTS (at)
        EACH_AXIS (axis) {
            if (axis >= velocities)
                continue;
            GLOBAL double *velocity = state + axis * field_size + at.node;
            announce_line(at, state + axis * field_size, 0);
            if (axis == 0)
                announce_line(at, pressure, known / 2 - 1);
            const vdouble slope = table(at, axis, ARN_DNS_INVERSE_WIDTH + 1) *
                                  difference(pressure + at.node, at.strides[axis], known);
            const vdouble change = scale * slope + (axis == driven ? shift : 0);
            store(velocity, load(velocity) + table(at, 0, ARN_DNS_ACTIVE + (axis == 0)) * change);
        }
}

KERNEL(dns_correct)
{
    FOR_EITHER_ORDER(dns_correct);
}

INLINE void dns_laplacian_of(KERNEL_PARAMETERS(dns_laplacian), const int known)
{
    FOR_SPOTS (at)
        store(result + at.node,
              -table(at, 0, ARN_DNS_ACTIVE) * laplacian(at, pressure, ARN_DNS_PRESSURE, known));
}

KERNEL(dns_laplacian)
{
    FOR_EITHER_ORDER(dns_laplacian);
}

KERNEL(dns_relax)
{
    FOR_SPOTS (at) {
        const vdouble active = table(at, 0, ARN_DNS_ACTIVE);
        vdouble bound = 1 - active;
        EACH_AXIS (axis)
            bound += table(at, axis, ARN_DNS_PRESSURE_BOUND);
        const vdouble change = (load(r + at.node) - used * load(w + at.node)) / bound;
        store(x + at.node, active * (keep * load(x + at.node) + change));
    }
}

KERNEL(dns_combine)
{
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long place = slice * ARN_SLICE + lane;
            vdouble sum = splat(addend);
            if (a != 0)
                sum += a * load(x + place);
            if (b != 0)
                sum += b * load(y + place);
            if (c != 0)
                sum += c * load(z + place);
            store(x + place, sum);
        }
}
