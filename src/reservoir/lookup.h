/* Reading curves. Kernels and host code share this file.
 *
 * Every table and formula of the deck becomes a curve: polynomials on segments. The segment of x
 * is found without a search. Equal buckets cover the curve's range, `buckets` gives the first
 * segment of each, and a fixed number of comparisons, as a rule one, moves on from there. */
#ifndef ARN_RESERVOIR_LOOKUP_H
#define ARN_RESERVOIR_LOOKUP_H

#include "backend/pairs.h"
#include "backend/vote.h"
#include "reservoir/dual.h"

/* A live phase has strips between the branches of its table, over Rs for oil and over pressure for
 * gas. Across a strip lie patches, over the pressure above the bubble point or over Rv as a share
 * of the saturated one. The regions of the patches are the strips. */
enum {
    CURVE_PVT,                              /* of each phase: as in pvt_term, or its strips */
    CURVE_PATCHES = CURVE_PVT + ARN_PHASES, /* of each phase: b and b / viscosity, each bilinear */
    CURVE_SOLUBILITY = CURVE_PATCHES + ARN_PHASES, /* saturated Rs, linear */
    CURVE_ROCK,                                    /* the pore volume's factor, quadratic */
    CURVE_WATER_TABLE,                             /* as in saturation_term */
    CURVE_GAS_TABLE,
    CURVE_WATER_INVERSE, /* Sw against the oil's relative permeability, linear */
    CURVE_GAS_INVERSE,   /* Sg against its own */
    CURVE_KINDS
};

enum pvt_term {
    TERM_SHRINKAGE,    /* b = 1 / B, quadratic */
    TERM_FLUIDITY = 3, /* b / viscosity, quadratic */
    TERM_DENSITY = 6,  /* at the surface */

    /* A strip has these in place of the first two. */
    TERM_SATURATED = 0, /* the bubble point, or the saturated Rv, linear */
    TERM_STRIP = 2,
    TERM_SOLUTE_DENSITY = 5
};

enum saturation_term {
    TERM_OIL_PERMEABILITY,
    TERM_OWN_PERMEABILITY = 2,
    TERM_CAPILLARY_PRESSURE = 4,
    TERM_CONNATE = 6 /* the table's first saturation */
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
    MOST_TERMS = 8,
    SEGMENT_SIZE = SEGMENT_TERMS + MOST_TERMS
};

/* What a deck may have beyond its tables. One without them skips their code. */
enum {
    EFFECT_STRETCHED = 1 << 0, /* saturations go through stretch.h */
    EFFECT_RAISED = 1 << 1,    /* and so do relative permeabilities */
    EFFECT_CARLSON = 1 << 2,
    EFFECT_KILLOUGH = 1 << 3,
    EFFECT_REMEMBERS = 1 << 4, /* the state has the highest saturations so far */
    EFFECT_THRESHOLDS = 1 << 5
};

typedef struct arn_curves {
    GLOBAL const double *segments;
    GLOBAL const int *buckets;
    int present; /* the set of phases; in a kernel, a constant */
    int effects;
    GLOBAL const double *stretches;
    GLOBAL const double *thresholds;       /* by slot: out of the row's cell, and then into it */
    double oil_reluctance, gas_reluctance; /* VAPPARS, by the phase that takes up the solute */
} arn_curves;

INLINE vint curve_bucket(GLOBAL const double *header, vdouble x)
{
    const vdouble position = (x - header[HEADER_LOWEST]) * header[HEADER_BUCKETS_PER_UNIT];
    return truncated(clamp_to(position, splat(0), splat(header[HEADER_BUCKET_COUNT] - 1)));
}

/* The place of the one segment that holds x in all lanes, or else 0. Neighbours often share it. */
INLINE int common_segment(arn_curves curves, GLOBAL const double *header, vint region, vdouble x)
{
    int segment = (int)header[HEADER_ONLY_SEGMENT];
#if DOUBLES > 1
    if (segment)
        return segment;
    segment =
        curves.buckets[(int)header[HEADER_FIRST_BUCKET] +
                       region[0] * (int)header[HEADER_BUCKET_COUNT] + curve_bucket(header, x)[0]];
    const double *ends = curves.segments + SEGMENT_END;
    segment += x[0] >= ends[segment] ? SEGMENT_SIZE : 0;
    const vmask is_elsewhere = __builtin_convertvector(region != region[0], vmask);
    if (any_lane(is_elsewhere | (x < ends[segment - SEGMENT_SIZE]) | (x >= ends[segment])))
        return 0;
#else
    (void)curves, (void)region, (void)x;
#endif
    return segment;
}

/* Reads `count` terms of the segment that holds x, from `first` on, and returns x - origin. */
INLINE dual read_terms(arn_curves curves, int kind, vint region, dual x, int first, int count,
                       vdouble *terms)
{
    GLOBAL const double *header = curves.segments + kind * HEADER_SIZE;
    const int only = common_segment(curves, header, region, x.value);
    if (only) {
        UNROLLED
        for (int k = 0; k < count; k++)
            terms[k] = splat(curves.segments[only + SEGMENT_TERMS + first + k]);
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
    UNROLLED
    for (int k = 0; k + 1 < count; k += 2)
        look_up_pair(curves.segments + SEGMENT_TERMS + first + k, segment, terms + k);
    if (count % 2)
        terms[count - 1] = look_up(curves.segments + SEGMENT_TERMS + first + count - 1, segment);
    x.value -= look_up(curves.segments + SEGMENT_ORIGIN, segment);
    return x;
}

#define READ_CURVE(curves, kind, region, x, count, terms) \
    read_terms(curves, kind, region, x, 0, count, terms)

INLINE dual linear(const vdouble *terms, dual x)
{
    return dual_chain(x, terms[0] + terms[1] * x.value, terms[1]);
}

INLINE dual quadratic(const vdouble *terms, dual x)
{
    const vdouble bend = terms[2] * x.value;
    return dual_chain(x, terms[0] + (terms[1] + bend) * x.value, terms[1] + 2 * bend);
}

/* What the table of water or of gas gives at that phase's saturation. */
typedef struct table_row {
    dual oil_permeability, own_permeability;
    dual capillary_pressure; /* p_oil - p_water, or p_gas - p_oil */
    vdouble connate;
} table_row;

INLINE table_row read_table(arn_curves curves, int phase, vint region, dual saturation)
{
    vdouble terms[TERM_CONNATE + 1];
    const int kind = phase == ARN_WATER ? CURVE_WATER_TABLE : CURVE_GAS_TABLE;
    const dual x = READ_CURVE(curves, kind, region, saturation, TERM_CONNATE + 1, terms);
    const table_row row = {linear(terms + TERM_OIL_PERMEABILITY, x),
                           linear(terms + TERM_OWN_PERMEABILITY, x),
                           linear(terms + TERM_CAPILLARY_PRESSURE, x), terms[TERM_CONNATE]};
    return row;
}

/* Whether a phase can hold the other hydrocarbon. */
INLINE bool is_live(arn_curves curves, int phase)
{
    return phase != ARN_WATER && ARN_HAS_PHASE(curves.present, ARN_GAS) &&
           curves.segments[(CURVE_PATCHES + phase) * HEADER_SIZE + HEADER_BUCKET_COUNT] > 0;
}

#endif
