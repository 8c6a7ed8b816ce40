/* The physics of a cell and of a face. Kernels and host code share this file. */
#ifndef ARN_RESERVOIR_FLUID_H
#define ARN_RESERVOIR_FLUID_H

#include "reservoir/dual.h"

/* Every table and formula of the deck becomes a curve: polynomials on segments. The segment of x
 * is found without a search. Equal buckets cover the curve's range, `buckets` gives the first
 * segment of each, and a fixed number of comparisons, as a rule one, moves on from there. */
enum {
    CURVE_PVT, /* of each phase: b = 1 / B and b / viscosity, quadratic, and the surface density */
    CURVE_ROCK = CURVE_PVT + ARN_PHASES, /* the pore volume's factor, quadratic */
    CURVE_SATURATION, /* each phase's relative permeability, then capillary pressure, linear */
    CURVE_KINDS
};

/* `segments` begins with such a header for each kind. All regions share it. */
enum {
    HEADER_LOWEST,
    HEADER_BUCKETS_PER_UNIT,
    HEADER_BUCKET_COUNT, /* of one region */
    HEADER_FIRST_BUCKET,
    HEADER_COMPARISONS,
    HEADER_ONLY_SEGMENT, /* its place if the kind has just one, else 0 */
    HEADER_SIZE
};

/* A segment's polynomials are in x - origin, from the constant term up. */
enum {
    SEGMENT_END,
    SEGMENT_ORIGIN,
    SEGMENT_TERMS,
    MOST_TERMS = 7,
    SEGMENT_SIZE = SEGMENT_TERMS + MOST_TERMS
};

typedef struct arn_curves {
    GLOBAL const double *segments;
    GLOBAL const int *buckets;
} arn_curves;

INLINE vint curve_bucket(GLOBAL const double *header, vdouble x)
{
    const vdouble position = (x - header[HEADER_LOWEST]) * header[HEADER_BUCKETS_PER_UNIT];
    return truncated(clamp_to(position, splat(0), splat(header[HEADER_BUCKET_COUNT] - 1)));
}

/* Reads `count` terms of the segment that holds x, and returns x - origin. */
INLINE dual read_curve(arn_curves curves, int kind, vint region, dual x, int count, vdouble *terms)
{
    GLOBAL const double *header = curves.segments + kind * HEADER_SIZE;
    const int only = (int)header[HEADER_ONLY_SEGMENT];
    if (only) {
        for (int k = 0; k < count; k++)
            terms[k] = splat(curves.segments[only + SEGMENT_TERMS + k]);
        x.value -= curves.segments[only + SEGMENT_ORIGIN];
        return x;
    }

    vint segment =
        look_up_int(curves.buckets + (int)header[HEADER_FIRST_BUCKET],
                    region * (int)header[HEADER_BUCKET_COUNT] + curve_bucket(header, x.value));
    for (int left = (int)header[HEADER_COMPARISONS]; left > 0; left--) {
        const vmask beyond = x.value >= look_up(curves.segments + SEGMENT_END, segment);
        segment += truncated(choose(beyond, splat(SEGMENT_SIZE), splat(0)));
    }
    for (int k = 0; k < count; k++)
        terms[k] = look_up(curves.segments + SEGMENT_TERMS + k, segment);
    x.value -= look_up(curves.segments + SEGMENT_ORIGIN, segment);
    return x;
}

INLINE dual linear(const vdouble *terms, dual x)
{
    return dual_chain(x, terms[0] + terms[1] * x.value, terms[1]);
}

INLINE dual quadratic(const vdouble *terms, dual x)
{
    const vdouble bend = terms[2] * x.value;
    return dual_chain(x, terms[0] + (terms[1] + bend) * x.value, terms[1] + 2 * bend);
}

typedef struct phase_pvt {
    dual shrinkage; /* b = 1 / B */
    dual fluidity;  /* b / viscosity */
    vdouble surface_density;
} phase_pvt;

INLINE phase_pvt pvt_at(arn_curves curves, int phase, vint region, dual pressure)
{
    vdouble terms[7];
    const dual x = read_curve(curves, CURVE_PVT + phase, region, pressure, 7, terms);
    const phase_pvt pvt = {quadratic(terms, x), quadratic(terms + 3, x), terms[6]};
    return pvt;
}

/* Sets the relative permeabilities, and returns the capillary pressure. */
INLINE dual saturation_functions(arn_curves curves, vint region, dual water_saturation,
                                 dual relative_permeability[ARN_PHASES])
{
    vdouble terms[2 * ARN_PHASES + 2];
    const dual x =
        read_curve(curves, CURVE_SATURATION, region, water_saturation, 2 * ARN_PHASES + 2, terms);
    FOR_BLOCK (a)
        relative_permeability[a] = linear(terms + 2 * a, x);
    return linear(terms + 2 * ARN_PHASES, x);
}

/* What the equations need to know of a phase in a cell. */
enum {
    PHASE_PRESSURE,
    PHASE_DENSITY,
    PHASE_MOBILITY, /* b kr / viscosity */
    PHASE_AMOUNT,   /* surface volume */
    PHASE_PROPERTIES
};

typedef struct phase_state {
    dual property[PHASE_PROPERTIES];
    vdouble shrinkage;
} phase_state;

INLINE void evaluate_cell(arn_curves curves, vint pvt_region, vint saturation_region,
                          vdouble pore_volume, vdouble oil_pressure, vdouble water_saturation,
                          phase_state phases[ARN_PHASES])
{
    dual pressure[ARN_PHASES], saturation[ARN_PHASES], relative_permeability[ARN_PHASES];
    saturation[ARN_WATER] = dual_unknown(water_saturation, BY_SATURATION);
    saturation[ARN_OIL] = dual_subtract(dual_constant(splat(1)), saturation[ARN_WATER]);
    const dual capillary_pressure = saturation_functions(
        curves, saturation_region, saturation[ARN_WATER], relative_permeability);
    pressure[ARN_OIL] = dual_unknown(oil_pressure, BY_PRESSURE);
    pressure[ARN_WATER] = dual_subtract(pressure[ARN_OIL], capillary_pressure);

    vdouble rock[3];
    const dual excess = read_curve(curves, CURVE_ROCK, pvt_region, pressure[ARN_OIL], 3, rock);
    const dual pores = dual_scale(pore_volume, quadratic(rock, excess));

    FOR_BLOCK (a) {
        const phase_pvt pvt = pvt_at(curves, a, pvt_region, pressure[a]);
        dual *property = phases[a].property;
        property[PHASE_PRESSURE] = pressure[a];
        property[PHASE_DENSITY] = dual_scale(pvt.surface_density, pvt.shrinkage);
        property[PHASE_MOBILITY] = dual_multiply(relative_permeability[a], pvt.fluidity);
        property[PHASE_AMOUNT] = dual_multiply(dual_multiply(pores, saturation[a]), pvt.shrinkage);
        phases[a].shrinkage = pvt.shrinkage.value;
    }
}

/* A phase on the other side of a face. */
typedef struct phase_beyond {
    vdouble pressure, density, mobility;
} phase_beyond;

/* The surface rate out of a cell, by that cell's unknowns, where `fall` is g (z - z_beyond):
 * F = T (b kr / viscosity)_upwind (p - p_beyond - mean density * fall) */
INLINE dual face_flux(const dual *own, phase_beyond beyond, vdouble transmissibility, vdouble fall)
{
    dual drive = dual_subtract(own[PHASE_PRESSURE], dual_scale(0.5 * fall, own[PHASE_DENSITY]));
    drive.value = (own[PHASE_PRESSURE].value - beyond.pressure) -
                  0.5 * fall * (own[PHASE_DENSITY].value + beyond.density);
    const dual upwind =
        dual_choose(drive.value >= 0, own[PHASE_MOBILITY], dual_constant(beyond.mobility));
    return dual_scale(transmissibility, dual_multiply(upwind, drive));
}

/* What a cell takes up for a unit of pressure. It is zero if fluids and rock are incompressible. */
INLINE vdouble storage_of(const phase_state phases[ARN_PHASES])
{
    vdouble storage = splat(0);
    FOR_BLOCK (a)
        storage += phases[a].property[PHASE_AMOUNT].slope[BY_PRESSURE];
    return storage;
}

/* b with its slopes, which are those of the density over the surface density. */
INLINE dual shrinkage_of(dual density, vdouble volume_factor)
{
    return dual_scale(1 / (volume_factor * density.value), density);
}

/* A cell's weight in the field's mean pressure: its volume of oil, with a trace of its pore volume
 * for a field that has none. */
INLINE dual hydrocarbon_weight(const phase_state *oil, vdouble oil_volume_factor,
                               vdouble pore_volume)
{
    const dual b = shrinkage_of(oil->property[PHASE_DENSITY], oil_volume_factor);
    dual weight = dual_multiply(oil->property[PHASE_AMOUNT], dual_inverse(b));
    weight.value += 1e-12 * pore_volume;
    return dual_choose(pore_volume > 0, weight, dual_constant(splat(0)));
}

#endif
