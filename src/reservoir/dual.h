/* Dual numbers: a value with its derivatives by the unknowns of one cell.
 *
 * The unknowns are oil pressure and water saturation. Derivatives by pressure are per
 * PRESSURE_UNIT, which brings the Jacobian's columns to like sizes. */
#ifndef ARN_RESERVOIR_DUAL_H
#define ARN_RESERVOIR_DUAL_H

#include "backend/lanes.h"
#include "core/phases.h"
#include "linalg/layout.h"

#define BY_PRESSURE 0
#define BY_SATURATION 1
#define PRESSURE_UNIT 1e5

typedef struct dual {
    vdouble value;
    vdouble slope[ARN_BLOCK];
} dual;

INLINE dual dual_constant(vdouble value)
{
    dual result;
    result.value = value;
    FOR_BLOCK (b)
        result.slope[b] = splat(0);
    return result;
}

INLINE dual dual_unknown(vdouble value, int by)
{
    dual result = dual_constant(value);
    result.slope[by] = splat(by == BY_PRESSURE ? PRESSURE_UNIT : 1);
    return result;
}

/* f(x), given f and f' at x */
INLINE dual dual_chain(dual x, vdouble f, vdouble derivative)
{
    x.value = f;
    FOR_BLOCK (b)
        x.slope[b] *= derivative;
    return x;
}

INLINE dual dual_scale(vdouble factor, dual x)
{
    return dual_chain(x, factor * x.value, factor);
}

INLINE dual dual_add(dual x, dual y)
{
    x.value += y.value;
    FOR_BLOCK (b)
        x.slope[b] += y.slope[b];
    return x;
}

INLINE dual dual_subtract(dual x, dual y)
{
    x.value -= y.value;
    FOR_BLOCK (b)
        x.slope[b] -= y.slope[b];
    return x;
}

INLINE dual dual_multiply(dual x, dual y)
{
    FOR_BLOCK (b)
        x.slope[b] = x.slope[b] * y.value + x.value * y.slope[b];
    x.value *= y.value;
    return x;
}

INLINE dual dual_inverse(dual x)
{
    const vdouble inverse = 1 / x.value;
    return dual_chain(x, inverse, -inverse * inverse);
}

INLINE dual dual_choose(vmask first, dual x, dual y)
{
    x.value = choose(first, x.value, y.value);
    FOR_BLOCK (b)
        x.slope[b] = choose(first, x.slope[b], y.slope[b]);
    return x;
}

#endif
