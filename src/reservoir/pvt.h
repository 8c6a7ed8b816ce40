/* How the phases respond to pressure and to what they hold. Kernels and host code share this file.
 *
 * A phase's solute is Rs for oil and Rv for gas. Surface volumes of gas count in a unit of the
 * model's own, which curves.h describes. */
#ifndef ARN_RESERVOIR_PVT_H
#define ARN_RESERVOIR_PVT_H

#include "reservoir/lookup.h"

typedef struct phase_pvt {
    dual shrinkage; /* b = 1 / B */
    dual fluidity;  /* b / viscosity */
    dual density;
    vdouble surface_density;
} phase_pvt;

/* The most that a phase can hold at its pressure. */
INLINE dual saturated_solute(arn_curves curves, int phase, vint region, dual pressure)
{
    const dual none = dual_constant(splat(0));
    if (!is_live(curves, phase))
        return none;
    vdouble terms[2];
    const int kind = phase == ARN_OIL ? CURVE_SOLUBILITY : CURVE_PVT + ARN_GAS;
    const dual x = READ_CURVE(curves, kind, region, pressure, 2, terms);
    return dual_larger(linear(terms, x), none);
}

INLINE dual bilinear(const vdouble *terms, dual along, dual across)
{
    return dual_add(linear(terms, across), dual_multiply(along, linear(terms + 2, across)));
}

INLINE phase_pvt live_pvt_at(arn_curves curves, int phase, vint region, dual pressure, dual solute)
{
    vdouble strip[TERM_DENSITY + 1], patch[MOST_TERMS];
    const dual along = READ_CURVE(curves, CURVE_PVT + phase, region,
                                  phase == ARN_OIL ? solute : pressure, TERM_DENSITY + 1, strip);
    const dual saturated = linear(strip + TERM_SATURATED, along);
    dual across = dual_subtract(pressure, saturated);
    if (phase == ARN_GAS)
        across = dual_choose(saturated.value > 0, dual_divide(solute, saturated),
                             dual_constant(splat(1)));
    across = READ_CURVE(curves, CURVE_PATCHES + phase, truncated(strip[TERM_STRIP]), across,
                        MOST_TERMS, patch);

    phase_pvt pvt;
    pvt.shrinkage = bilinear(patch, along, across);
    pvt.fluidity = bilinear(patch + 4, along, across);
    pvt.surface_density = strip[TERM_DENSITY];
    pvt.density =
        dual_multiply(pvt.shrinkage, dual_shift(dual_scale(strip[TERM_SOLUTE_DENSITY], solute),
                                                pvt.surface_density));
    return pvt;
}

INLINE phase_pvt pvt_at(arn_curves curves, int phase, vint region, dual pressure, dual solute)
{
    if (is_live(curves, phase))
        return live_pvt_at(curves, phase, region, pressure, solute);
    vdouble terms[TERM_DENSITY + 1];
    const dual x = READ_CURVE(curves, CURVE_PVT + phase, region, pressure, TERM_DENSITY + 1, terms);
    phase_pvt pvt;
    pvt.shrinkage = quadratic(terms + TERM_SHRINKAGE, x);
    pvt.fluidity = quadratic(terms + TERM_FLUIDITY, x);
    pvt.surface_density = terms[TERM_DENSITY];
    pvt.density = dual_scale(pvt.surface_density, pvt.shrinkage);
    return pvt;
}

/* The reservoir volume that a surface volume of oil or gas adds, where both phases are present and
 * keep their solutes: (B - solute * the other's B) / (1 - Rs Rv) */
INLINE dual partial_volume(dual volume_factor, dual solute, dual other_factor, dual other_solute)
{
    return dual_divide(dual_subtract(volume_factor, dual_multiply(solute, other_factor)),
                       dual_complement(dual_multiply(solute, other_solute)));
}

/* The partial volumes of components at a pressure, where oil and gas hold these solutes. */
INLINE void partial_volumes_at(arn_curves curves, vint region, dual pressure,
                               const dual solute[ARN_PHASES], dual volumes[ARN_PHASES])
{
    ALL_PHASES (a)
        volumes[a] = ARN_HAS_PHASE(curves.present, a)
                         ? dual_inverse(pvt_at(curves, a, region, pressure, solute[a]).shrinkage)
                         : dual_constant(splat(0));
    if (!ARN_HAS_PHASE(curves.present, ARN_GAS))
        return;
    const dual oil = volumes[ARN_OIL], gas = volumes[ARN_GAS];
    volumes[ARN_OIL] = partial_volume(oil, solute[ARN_OIL], gas, solute[ARN_GAS]);
    volumes[ARN_GAS] = partial_volume(gas, solute[ARN_GAS], oil, solute[ARN_OIL]);
}

/* The reservoir volume of a mixture of surface volumes. Oil and gas hold as much of each other as
 * there is, up to `most`. */
INLINE dual reservoir_volume(arn_curves curves, vint region, dual pressure,
                             const dual most[ARN_PHASES], const dual surface[ARN_PHASES])
{
    dual solute[ARN_PHASES], volumes[ARN_PHASES], sum = dual_constant(splat(0));
    ALL_PHASES (a) {
        const dual available = surface[ARN_SOLUTE(a)];
        const vmask is_scarce = available.value < most[a].value * surface[a].value;
        solute[a] = is_live(curves, a)
                        ? dual_choose(is_scarce, dual_divide(available, surface[a]), most[a])
                        : dual_constant(splat(0));
    }
    partial_volumes_at(curves, region, pressure, solute, volumes);
    ALL_PHASES (a)
        sum = dual_add(sum, dual_multiply(volumes[a], surface[a]));
    return sum;
}

#endif
