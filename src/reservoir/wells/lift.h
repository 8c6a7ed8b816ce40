/* Reading lift tables. Kernels and host code share this file. */
#ifndef ARN_RESERVOIR_WELLS_LIFT_H
#define ARN_RESERVOIR_WELLS_LIFT_H

#include "reservoir/wells/bore.h"

/* A table is a run of doubles: these for each axis, the place of the pressures, and then the axes'
 * points and the pressures. Places count from the table's start. */
enum {
    LIFT_COUNTS,
    LIFT_PER,
    LIFT_POINT_COUNT,
    LIFT_POINTS,
    LIFT_AXIS_SIZE,
    LIFT_PRESSURES = ARN_LIFT_AXES * LIFT_AXIS_SIZE,
    LIFT_HEADER_SIZE
};

/* What some phases flow the well's own way, in m3/s, with slopes by the bore's rates. */
INLINE dual surface_flow(GLOBAL const arn_bore *bore, int phases)
{
    dual sum = dual_constant(0);
    FOR_PHASES (a, phases) {
        sum.slope[a] = arn_bore_sign(bore) * bore->surface_unit[a];
        sum.value += sum.slope[a] * bore->rate[a];
    }
    return dual_larger(sum, dual_constant(0));
}

INLINE dual lift_coordinate(GLOBAL const double *axis, GLOBAL const arn_bore *bore)
{
    const dual flow = surface_flow(bore, (int)axis[LIFT_COUNTS]);
    return axis[LIFT_PER] == 0
               ? flow
               : dual_divide(flow, dual_larger(surface_flow(bore, (int)axis[LIFT_PER]),
                                               dual_constant(1e-12)));
}

/* The bottom-hole pressure that goes with the bore's rates at a tubing-head pressure, with slopes
 * by those rates. It is linear along each axis, also beyond the ends. */
INLINE dual lifting_pressure(GLOBAL const double *tables, GLOBAL const arn_bore *bore,
                             double at_head)
{
    GLOBAL const double *table = tables + bore->lift_table;
    dual share[ARN_LIFT_AXES];
    int step[ARN_LIFT_AXES], first = (int)table[LIFT_PRESSURES];
    for (int k = 0, stride = 1; k < ARN_LIFT_AXES; k++) {
        GLOBAL const double *axis = table + k * LIFT_AXIS_SIZE,
                            *points = table + (int)axis[LIFT_POINTS];
        const int count = (int)axis[LIFT_POINT_COUNT];
        const dual x = k == ARN_LIFT_HEAD         ? dual_constant(at_head)
                       : k == ARN_LIFT_ARTIFICIAL ? dual_constant(bore->artificial_lift)
                                                  : lift_coordinate(axis, bore);
        int index = 0;
        while (index + 2 < count && points[index + 1] < x.value)
            index++;
        share[k] = count == 1 ? dual_constant(0)
                              : dual_scale(1 / (points[index + 1] - points[index]),
                                           dual_shift(x, -points[index]));
        step[k] = count == 1 ? 0 : stride;
        first += index * stride;
        stride *= count;
    }

    dual sum = dual_constant(bore->lift_head);
    for (int corner = 0; corner < 1 << ARN_LIFT_AXES; corner++) {
        dual weight = dual_constant(1);
        int place = first;
        for (int k = 0; k < ARN_LIFT_AXES; k++) {
            weight = dual_multiply(weight, corner >> k & 1 ? share[k] : dual_complement(share[k]));
            place += corner >> k & 1 ? step[k] : 0;
        }
        sum = dual_add(sum, dual_scale(table[place], weight));
    }
    return sum;
}

#endif
