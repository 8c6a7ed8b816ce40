/* Relative permeabilities and capillary pressures. Kernels and host code share this file. */
#ifndef ARN_RESERVOIR_SATURATION_H
#define ARN_RESERVOIR_SATURATION_H

#include "reservoir/hysteresis.h"

/* For three phases Eclipse's default rule is (Sg krog + (Sw - Swco) krow) / (Sg + Sw - Swco), with
 * both read at the cell's own oil saturation. Near Sg + Sw = Swco the two count alike. */
typedef struct oil_blend {
    dual both; /* Sg + Sw - Swco */
    dual water_share;
} oil_blend;

INLINE oil_blend blend_for(const dual *saturation, vdouble connate)
{
    const double least = 1e-8;
    const dual water =
        dual_larger(dual_shift(saturation[ARN_WATER], -connate), dual_constant(splat(0)));
    const dual both = dual_add(water, saturation[ARN_GAS]);
    const oil_blend blend = {
        both, dual_divide(dual_shift(water, splat(least)), dual_shift(both, splat(2 * least)))};
    return blend;
}

INLINE dual blended(oil_blend blend, dual in_water, dual in_gas)
{
    return dual_add(in_gas, dual_multiply(blend.water_share, dual_subtract(in_water, in_gas)));
}

INLINE void read_plain_functions(arn_curves curves, vint region, const dual *saturation,
                                 dual *permeability, dual *capillary)
{
    vdouble connate = splat(0);
    FOR_PHASES (a, curves.present & ~1) {
        const table_row row = read_table(curves, a, region, saturation[a]);
        permeability[ARN_OIL] = row.oil_permeability;
        permeability[a] = row.own_permeability;
        capillary[a] = row.capillary_pressure;
        connate = a == ARN_WATER ? row.connate : connate;
    }
    if (curves.present != ARN_OIL_WATER_GAS)
        return;
    const oil_blend blend = blend_for(saturation, connate);
    permeability[ARN_OIL] = blended(
        blend,
        read_table(curves, ARN_WATER, region, dual_shift(blend.both, connate)).oil_permeability,
        read_table(curves, ARN_GAS, region, blend.both).oil_permeability);
}

/* `turn` has the highest saturations so far of oil and of gas. */
INLINE void read_stretched_functions(arn_curves curves, cell_rock rock, const dual *saturation,
                                     const dual *turn, dual *permeability, dual *capillary)
{
    FOR_PHASES (a, curves.present & ~1) {
        capillary[a] = stretched_capillary_pressure(curves, rock, a, saturation[a]);
        permeability[a] = a == ARN_GAS
                              ? non_wetting_permeability(curves, rock, a, saturation[a], turn[a])
                              : stretched_permeability(curves, rock, STRETCH_WATER, saturation[a]);
    }
    const bool has_three = curves.present == ARN_OIL_WATER_GAS;
    const vdouble connate = STRETCH_NUMBER(STRETCH_WATER_CAPILLARY, STRETCH_LOWEST);
    const oil_blend blend = blend_for(saturation, connate);
    dual beside[ARN_PHASES];
    if (ARN_HAS_PHASE(curves.present, ARN_WATER))
        permeability[ARN_OIL] = beside[ARN_WATER] = non_wetting_permeability(
            curves, rock, ARN_OIL,
            has_three ? dual_complement(dual_shift(blend.both, connate)) : saturation[ARN_OIL],
            turn[ARN_OIL]);
    if (ARN_HAS_PHASE(curves.present, ARN_GAS))
        permeability[ARN_OIL] = beside[ARN_GAS] = stretched_permeability(
            curves, rock, STRETCH_OIL_IN_GAS, has_three ? blend.both : saturation[ARN_GAS]);
    if (has_three)
        permeability[ARN_OIL] = blended(blend, beside[ARN_WATER], beside[ARN_GAS]);
}

/* p_oil - p_water, or p_gas - p_oil */
INLINE dual capillary_pressure_at(arn_curves curves, cell_rock rock, int phase, dual saturation)
{
    return curves.effects & EFFECT_STRETCHED
               ? stretched_capillary_pressure(curves, rock, phase, saturation)
               : read_table(curves, phase, rock.saturation_region, saturation).capillary_pressure;
}

/* Sets the relative permeabilities, and the pressures of water and gas from that of the oil. */
INLINE void saturation_functions(arn_curves curves, cell_rock rock, const dual *saturation,
                                 const dual *turn, dual *permeability, dual *pressure)
{
    dual capillary[ARN_PHASES];
    if (curves.effects & EFFECT_STRETCHED)
        read_stretched_functions(curves, rock, saturation, turn, permeability, capillary);
    else
        read_plain_functions(curves, rock.saturation_region, saturation, permeability, capillary);
    FOR_PHASES (a, curves.present & ~1)
        pressure[a] = a == ARN_WATER ? dual_subtract(pressure[ARN_OIL], capillary[a])
                                     : dual_add(pressure[ARN_OIL], capillary[a]);
}

#endif
