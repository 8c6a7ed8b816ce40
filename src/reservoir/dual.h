/* Dual numbers: a value with its derivatives by the unknowns of one cell.
 *
 * The unknowns are oil pressure, water saturation, and one for the gas that fluid.h describes. They
 * are numbered as the phases are. Derivatives by pressure are per PRESSURE_UNIT, which brings the
 * Jacobian's columns to like sizes. A kernel that knows its phases drops the slopes it
 * never uses. */
#ifndef ARN_RESERVOIR_DUAL_H
#define ARN_RESERVOIR_DUAL_H

#include "backend/lanes.h"
#include "core/phases.h"
#include "linalg/layout.h"

#define BY_PRESSURE 0
#define BY_WATER ARN_WATER
#define BY_GAS ARN_GAS
#define PRESSURE_UNIT 1e5

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#define ALL_PHASES(a) UNROLLED for (int a = 0; a < ARN_PHASES; a++)
#define FOR_PHASES(a, present) \
    ALL_PHASES (a)             \
        if (ARN_HAS_PHASE(present, a))
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct dual {
    vdouble value;
    vdouble slope[ARN_PHASES];
} dual;

INLINE dual dual_constant(vdouble value)
{
    dual result;
    result.value = value;
    ALL_PHASES (b)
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
    ALL_PHASES (b)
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
    ALL_PHASES (b)
        x.slope[b] += y.slope[b];
    return x;
}

INLINE dual dual_subtract(dual x, dual y)
{
    x.value -= y.value;
    ALL_PHASES (b)
        x.slope[b] -= y.slope[b];
    return x;
}

INLINE dual dual_multiply(dual x, dual y)
{
    ALL_PHASES (b)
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
    ALL_PHASES (b)
        x.slope[b] = choose(first, x.slope[b], y.slope[b]);
    return x;
}

INLINE dual dual_divide(dual x, dual y)
{
    return dual_multiply(x, dual_inverse(y));
}

INLINE dual dual_shift(dual x, vdouble amount)
{
    x.value += amount;
    return x;
}

INLINE dual dual_complement(dual x)
{
    return dual_subtract(dual_constant(splat(1)), x);
}

INLINE dual dual_smaller(dual x, dual y)
{
    return dual_choose(x.value <= y.value, x, y);
}

INLINE dual dual_larger(dual x, dual y)
{
    return dual_choose(x.value >= y.value, x, y);
}

#endif
