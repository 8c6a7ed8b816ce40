/* What is measured of a flow. */
#include "dns/grid/kernels.h"

#include "dns/grid/nodes.h"

KERNEL(dns_dot)
{
    vsum product = empty_sum(), plain = empty_sum(), square = empty_sum();
    FOR_SPOTS (at) {
        const vdouble weighted = product_of(at, ARN_DNS_WIDTH, field) * load(a + at.node);
        ADD_TO(product, weighted * load(b + at.node));
        ADD_TO(plain, weighted);
        ADD_TO(square, weighted * load(a + at.node));
    }
    PUBLISH(partials, ARN_DNS_MOST_PARTIALS, 0, product);
    PUBLISH(partials, ARN_DNS_MOST_PARTIALS, 1, plain);
    PUBLISH(partials, ARN_DNS_MOST_PARTIALS, 2, square);
}

KERNEL(dns_survey)
{
    const double reach = ARN_DNS_NEAR(order) - ARN_DNS_FAR(order);
    vsum squares = empty_sum(), fastest = empty_sum(), stiffest = empty_sum(), both = empty_sum();
    FOR_SPOTS (at) {
        const vdouble active = table(at, 0, ARN_DNS_ACTIVE);
        vdouble convective = splat(0), diffusive = splat(0);
        VARYING_AXES (axis, at) {
            convective += reach * table(at, axis, ARN_DNS_INVERSE_WIDTH) *
                          magnitude(load(state + axis * field_size + at.node));
            diffusive += table(at, axis, ARN_DNS_DIFFUSION_BOUND);
        }
        for (int field = 0; field < (has_heat ? ARN_DNS_FIELDS : velocities); field++) {
            const vdouble value = load(state + field * field_size + at.node);
            ADD_TO(squares, active * value * value);
        }
        RAISE_TO(fastest, active * convective);
        RAISE_TO(stiffest, active * diffusive);
        RAISE_TO(both, active * (convective + ratio * diffusive));
    }
    PUBLISH(partials, ARN_DNS_MOST_PARTIALS, 0, squares);
    PUBLISH_LARGEST(partials, ARN_DNS_MOST_PARTIALS, 1, fastest);
    PUBLISH_LARGEST(partials, ARN_DNS_MOST_PARTIALS, 2, stiffest);
    PUBLISH_LARGEST(partials, ARN_DNS_MOST_PARTIALS, 3, both);
}

KERNEL(dns_centre)
{
    FOR_SPOTS (at)
        EACH_AXIS (axis) {
            const long own = axis * field_size + at.node, stride = at.strides[axis];
            store(centred + own, interpolated(state + own + stride, stride, order));
        }
}

INLINE void add_cell(KERNEL_PARAMETERS(dns_accumulate), spot at, vdouble *totals)
{
    vdouble share = weight * table(at, 0, ARN_DNS_ACTIVE), centred[3];
    EACH_AXIS (axis)
        if (averaged >> axis & 1)
            share *= table(at, axis, ARN_DNS_WIDTH);
    const vdouble heat = has_heat ? load(state + ARN_DNS_HEAT * field_size + at.node) : splat(0);
    EACH_AXIS (axis) {
        GLOBAL const double *velocity = state + axis * field_size + at.node;
        const vdouble low = load(velocity), high = load(velocity + at.strides[axis]);
        centred[axis] = (low + high) / 2;
        totals[ARN_DNS_SUM_LOW + axis] += share * low;
        totals[ARN_DNS_SUM_HIGH + axis] += share * high;
        totals[ARN_DNS_SUM_SQUARE + axis] += share * (low * low + high * high) / 2;
        totals[ARN_DNS_SUM_HEAT_FLUX + axis] += share * centred[axis] * heat;
    }
    EACH_AXIS (axis)
        totals[ARN_DNS_SUM_SHEAR + axis] +=
            share * centred[(axis + 1) % 3] * centred[(axis + 2) % 3];
    totals[ARN_DNS_SUM_PRESSURE] += share * load(pressure + at.node);
    totals[ARN_DNS_SUM_HEAT] += share * heat;
    totals[ARN_DNS_SUM_HEAT_SQUARE] += share * heat * heat;
}

KERNEL(dns_accumulate)
{
    const int k = first_k + row % planes;
    BAND_SLICES (j, slice)
        LANES (lane) {
            const int i = first_i + slice * ARN_SLICE + lane;
            GLOBAL double *own = sums + i + j * pitch + k * sum_plane;
            vdouble totals[ARN_DNS_SUMS];
            UNROLLED
            for (int which = 0; which < ARN_DNS_SUMS; which++)
                totals[which] = splat(0);
            for (int z = k; z < k + along_z; z++)
                for (int y = j; y < j + along_y; y++)
                    add_cell(KERNEL_ARGUMENTS(dns_accumulate),
                             spot_at(i, y, z, pitch, plane, table_pitch, tables), totals);
            UNROLLED for (int which = 0; which < ARN_DNS_SUMS;
                          which++) if (has_heat || which < ARN_DNS_SUM_HEAT)
                store(own + which * sum_size, load(own + which * sum_size) + totals[which]);
        }
}
