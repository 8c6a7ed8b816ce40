/* A non-wetting phase, which is gas, or oil beside water, follows its drainage curve up to the
 * highest saturation that it has had, and a scanning curve below that. Kernels and host code share
 * this file. */
#ifndef ARN_RESERVOIR_HYSTERESIS_H
#define ARN_RESERVOIR_HYSTERESIS_H

#include "reservoir/stretch.h"

/* What Killough's model needs. They follow the stretches, as two more: the oil's and the gas's. */
enum {
    TRAP_DRAINED,   /* the critical saturation of drainage */
    TRAP_IMBIBED,   /* and of imbibition */
    TRAP_HIGHEST,   /* saturation of drainage */
    TRAP_LARGEST,   /* the imbibition curve's value there */
    TRAP_LAND,      /* C = 1 / (imbibed - drained) - 1 / (highest - drained) */
    TRAP_CORRECTION /* a */
};

/* Between the phase's saturation and that of its table, either way. */
INLINE dual as_in_table(int phase, dual saturation)
{
    return phase == ARN_OIL ? dual_complement(saturation) : saturation;
}

INLINE int imbibition_of(int phase)
{
    return phase == ARN_OIL ? STRETCH_IMBIBING_OIL : STRETCH_IMBIBING_GAS;
}

/* A scanning curve is `height` times the imbibition curve at another saturation. */
typedef struct scan {
    dual saturation, height;
} scan;

/* The imbibition curve, shifted so that it has `level` at the turning point. */
INLINE scan scan_by_carlson(arn_curves curves, cell_rock rock, int phase, dual saturation,
                            dual turn, dual level)
{
    const int stretch = imbibition_of(phase);
    vdouble terms[2];
    if (curves.effects & EFFECT_RAISED)
        level = unbend(STRETCH_AT(stretch, STRETCH_UP), level);
    const dual x = READ_CURVE(curves, phase == ARN_OIL ? CURVE_WATER_INVERSE : CURVE_GAS_INVERSE,
                              TABLE_OF(stretch), level, 2, terms);
    const dual met =
        as_in_table(phase, unbend(STRETCH_AT(stretch, STRETCH_ACROSS), linear(terms, x)));
    const scan shifted = {dual_add(met, dual_subtract(saturation, turn)), dual_constant(splat(1))};
    return shifted;
}

/* The imbibition curve, squeezed between the turning point and what Land's rule traps:
 * trapped = drained + mobile / (1 + a (highest - turn) + C mobile), with mobile = turn - drained */
INLINE scan scan_by_killough(arn_curves curves, cell_rock rock, int phase, dual saturation,
                             dual turn, dual level)
{
    vdouble trap[TRAP_CORRECTION + 1];
    UNROLLED
    for (int k = 0; k <= TRAP_CORRECTION; k++)
        trap[k] = STRETCH_NUMBER(STRETCHES + (phase == ARN_GAS), k);
    const dual least = dual_constant(splat(1e-9));
    const dual mobile = dual_larger(dual_shift(turn, -trap[TRAP_DRAINED]), least);
    const dual divisor = dual_shift(
        dual_subtract(dual_scale(trap[TRAP_LAND], mobile), dual_scale(trap[TRAP_CORRECTION], turn)),
        1 + trap[TRAP_CORRECTION] * trap[TRAP_HIGHEST]);
    const dual range = dual_larger(dual_subtract(mobile, dual_divide(mobile, divisor)), least);
    const dual fall = dual_scale(trap[TRAP_HIGHEST] - trap[TRAP_IMBIBED],
                                 dual_divide(dual_subtract(saturation, turn), range));
    const scan squeezed = {dual_shift(fall, trap[TRAP_HIGHEST]),
                           dual_scale(1 / trap[TRAP_LARGEST], level)};
    return squeezed;
}

/* `turn` is the highest saturation before this time step. */
INLINE dual non_wetting_permeability(arn_curves curves, cell_rock rock, int phase, dual saturation,
                                     dual turn)
{
    const bool has_hysteresis = curves.effects & (EFFECT_CARLSON | EFFECT_KILLOUGH);
    const dual highest = has_hysteresis ? dual_larger(saturation, turn) : saturation;
    const dual drained =
        stretched_permeability(curves, rock, phase == ARN_OIL ? STRETCH_OIL_IN_WATER : STRETCH_GAS,
                               as_in_table(phase, highest));
    if (!has_hysteresis)
        return drained;
    const scan way = curves.effects & EFFECT_CARLSON
                         ? scan_by_carlson(curves, rock, phase, saturation, turn, drained)
                         : scan_by_killough(curves, rock, phase, saturation, turn, drained);
    const dual imbibed = stretched_permeability(curves, rock, imbibition_of(phase),
                                                as_in_table(phase, way.saturation));
    return dual_choose(saturation.value >= turn.value, drained, dual_multiply(way.height, imbibed));
}

#endif
