/* Convection, diffusion and forces. Convection is written without its diagonal, which vanishes
 * with the divergence. So it is skew-symmetric whatever the mesh and the obstacles are. */
#include "dns/grid/kernels.h"

#include "dns/grid/nodes.h"

/* The velocity along `axis` that carries a field, at the face or the centre before `ahead`. Across
 * a velocity's own axis it is the flux that is interpolated. */
INLINE vdouble carrier(spot at, GLOBAL const double *ahead, const int field, const int axis,
                       const int order)
{
    if (field == ARN_DNS_HEAT)
        return load(ahead);
    if (field == axis)
        return interpolated(ahead, at.strides[axis], order);
    const long stride = at.strides[field];
    const vdouble inner = table(at, field, ARN_DNS_SHARES + 1) * load(ahead - stride) +
                          table(at, field, ARN_DNS_SHARES + 2) * load(ahead);
    if (order == 2)
        return inner;
    return inner + table(at, field, ARN_DNS_SHARES) * load(ahead - 2 * stride) +
           table(at, field, ARN_DNS_SHARES + 3) * load(ahead + stride);
}

/* Twice the term u . grad. Each node is linked to those one and three away. */
INLINE vdouble carried(spot at, GLOBAL const double *state, long field_size, const int field,
                       const int order)
{
    GLOBAL const double *own = state + field * field_size + at.node;
    vdouble whole = splat(0);
    VARYING_AXES (axis, at) {
        GLOBAL const double *velocity = state + axis * field_size + at.node;
        const long stride = at.strides[axis];
#define LINK(middle, other) \
    (carrier(at, velocity + (middle)*stride, field, axis, order) * load(own + (other)*stride))
        vdouble sum = LINK(1, 1) - LINK(0, -1);
        if (order == 4)
            sum = ARN_DNS_NEAR(4) * sum + ARN_DNS_FAR(4) * (LINK(2, 3) - LINK(-1, -3));
        whole += table(at, axis, ARN_DNS_INVERSE_WIDTH + (field == axis)) * sum;
    }
    return whole;
}

/* Buoyancy on a velocity, or the heat that the flow takes from a mean gradient. */
INLINE vdouble coupling(KERNEL_PARAMETERS(dns_advance), spot at, const int field, const int known)
{
    vdouble sum = splat(0);
    EACH_AXIS (axis) {
        const long stride = at.strides[axis];
        if (field == axis && constants[ARN_DNS_BUOYANCY + axis] != 0)
            sum += constants[ARN_DNS_BUOYANCY + axis] *
                   interpolated(state + ARN_DNS_HEAT * field_size + at.node, stride, known);
        if (field == ARN_DNS_HEAT && constants[ARN_DNS_MEAN_GRADIENT + axis] != 0)
            sum -= constants[ARN_DNS_MEAN_GRADIENT + axis] *
                   interpolated(state + axis * field_size + at.node + stride, stride, known);
    }
    return sum;
}

INLINE void advance_field(KERNEL_PARAMETERS(dns_advance), const int field, const int known)
{
    const double diffusivity = diffusion * constants[ARN_DNS_DIFFUSIVITY + field];
    const double source = forces * constants[ARN_DNS_SOURCE + field];
    FOR_SPOTS (at) {
        const long own = field * field_size + at.node;
        announce_line(at, state + field * field_size, known - 1);
        announce_line(at, next + field * field_size, 0);
        if (memory != 0 || remembers)
            announce_line(at, history + field * field_size, 0);
        vdouble rate = source +
                       diffusivity * laplacian(at, state + field * field_size, field, known) -
                       convection / 2 * carried(at, state, field_size, field, known);
        if (has_heat)
            rate += forces * coupling(KERNEL_ARGUMENTS(dns_advance), at, field, known);
        rate *= product_of(at, ARN_DNS_ACTIVE, field);

        vdouble after = keep * load(state + own) + step * rate;
        if (memory != 0)
            after += memory * load(history + own);
        if (remembers)
            store(history + own, rate);
        store(next + own, after);
    }
}

INLINE void dns_advance_of(KERNEL_PARAMETERS(dns_advance), const int known)
{
    advance_field(KERNEL_ARGUMENTS(dns_advance), 0, known);
    advance_field(KERNEL_ARGUMENTS(dns_advance), 1, known);
    if (velocities == 3)
        advance_field(KERNEL_ARGUMENTS(dns_advance), 2, known);
    if (has_heat)
        advance_field(KERNEL_ARGUMENTS(dns_advance), ARN_DNS_HEAT, known);
}

KERNEL(dns_advance)
{
    FOR_EITHER_ORDER(dns_advance);
}
