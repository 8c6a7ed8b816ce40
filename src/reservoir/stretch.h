/* End-point scaling: a cell's saturation functions are a table's, stretched. Kernels and host code
 * share this file. */
#ifndef ARN_RESERVOIR_STRETCH_H
#define ARN_RESERVOIR_STRETCH_H

#include "backend/prefetch.h"
#include "reservoir/lookup.h"

/* Each of a cell's functions has a stretch. Oil goes by 1 - So beside water, and by that less the
 * connate water beside gas. */
enum {
    STRETCH_WATER,
    STRETCH_GAS,
    STRETCH_OIL_IN_WATER,
    STRETCH_OIL_IN_GAS,
    STRETCH_WATER_CAPILLARY,
    STRETCH_GAS_CAPILLARY,
    STRETCH_IMBIBING_OIL, /* these two only with hysteresis */
    STRETCH_IMBIBING_GAS,
    STRETCHES,
    TRAP_STRETCHES = 2 /* Killough's model keeps its numbers like so many more */
};

/* A bend is a straight line on either side of the point (from, to). */
enum {
    BEND_FROM,
    BEND_TO,
    BEND_BELOW,
    BEND_ABOVE,
    BEND_SIZE
};

/* A stretch's numbers. Without EFFECT_RAISED they end with STRETCH_FACTOR. */
enum {
    STRETCH_TABLE,
    STRETCH_ACROSS,                          /* a bend from the cell's saturation to the table's */
    STRETCH_UP = STRETCH_ACROSS + BEND_SIZE, /* a bend from the table's value to the cell's */
    STRETCH_TAIL = STRETCH_UP + BEND_SIZE,   /* a rise beyond the bend, where the table is level */
    STRETCH_TAIL_LENGTH,                     /* in saturation; negative if the curve falls */
    STRETCH_SIZE
};

/* A capillary pressure has a factor in place of that bend, and the water's starts at the connate
 * water. */
#define STRETCH_FACTOR STRETCH_UP
#define STRETCH_LOWEST (STRETCH_ACROSS + BEND_FROM)

INLINE int stretch_count(int effects)
{
    return effects & EFFECT_KILLOUGH    ? STRETCHES + TRAP_STRETCHES
           : effects & EFFECT_CARLSON   ? STRETCHES
           : effects & EFFECT_STRETCHED ? STRETCH_IMBIBING_OIL
                                        : 0;
}

INLINE int stretch_size(int effects)
{
    return effects & EFFECT_RAISED ? STRETCH_SIZE : STRETCH_FACTOR + 1;
}

/* All the numbers of a slice lie together, so that they are one run through memory. This is the
 * place of a node's first, and each next is ARN_SLICE further on. */
INLINE long stretch_place(int effects, int stretch, long node)
{
    return AT((node / ARN_SLICE * stretch_count(effects) + stretch) * stretch_size(effects),
              node % ARN_SLICE);
}

typedef struct cell_rock {
    vint pvt_region, saturation_region;
    vdouble pore_volume;
    long first_stretch; /* its place */
} cell_rock;

/* These need `curves` and `rock`. As functions of those, they would double the time to compile. */
#define STRETCH_AT(stretch, number) \
    (curves.stretches + AT((stretch)*stretch_size(curves.effects) + (number), rock.first_stretch))
#define STRETCH_NUMBER(stretch, number) load(STRETCH_AT(stretch, number))
#define TABLE_OF(stretch) truncated(STRETCH_NUMBER(stretch, STRETCH_TABLE))

#define BEND_NUMBER(number) load(numbers + AT(number, 0))

INLINE vdouble bend_slope(GLOBAL const double *numbers, vdouble beyond)
{
    return choose(beyond < 0, BEND_NUMBER(BEND_BELOW), BEND_NUMBER(BEND_ABOVE));
}

INLINE dual bend(GLOBAL const double *numbers, dual x)
{
    const vdouble beyond = x.value - BEND_NUMBER(BEND_FROM);
    const vdouble slope = bend_slope(numbers, beyond);
    return dual_chain(x, BEND_NUMBER(BEND_TO) + slope * beyond, slope);
}

INLINE dual unbend(GLOBAL const double *numbers, dual y)
{
    const vdouble beyond = y.value - BEND_NUMBER(BEND_TO);
    const vdouble slope = bend_slope(numbers, beyond);
    const vdouble inverse = choose(slope > 0, 1 / slope, splat(0));
    return dual_chain(y, BEND_NUMBER(BEND_FROM) + inverse * beyond, inverse);
}

INLINE int table_phase_of(int stretch)
{
    return stretch % 2 ? ARN_GAS : ARN_WATER;
}

/* One column of the stretch's table, whose terms begin at `first`. */
INLINE dual read_stretched(arn_curves curves, cell_rock rock, int stretch, int first,
                           dual saturation)
{
    PREFETCH(STRETCH_AT(stretch_count(curves.effects) + stretch, 0), AT(STRETCH_FACTOR + 1, 0));
    vdouble terms[2];
    const int kind = table_phase_of(stretch) == ARN_WATER ? CURVE_WATER_TABLE : CURVE_GAS_TABLE;
    return linear(terms, read_terms(curves, kind, TABLE_OF(stretch),
                                    bend(STRETCH_AT(stretch, STRETCH_ACROSS), saturation), first, 2,
                                    terms));
}

INLINE dual stretched_permeability(arn_curves curves, cell_rock rock, int stretch, dual saturation)
{
    const bool is_own = stretch <= STRETCH_GAS || stretch == STRETCH_IMBIBING_GAS;
    const dual plain = read_stretched(
        curves, rock, stretch, is_own ? TERM_OWN_PERMEABILITY : TERM_OIL_PERMEABILITY, saturation);
    if (!(curves.effects & EFFECT_RAISED))
        return plain;
    const vdouble length = STRETCH_NUMBER(stretch, STRETCH_TAIL_LENGTH),
                  tail = STRETCH_NUMBER(stretch, STRETCH_TAIL);
    const vdouble along =
        (saturation.value - STRETCH_NUMBER(stretch, STRETCH_ACROSS + BEND_FROM)) / length;
    const dual rise = dual_chain(saturation, tail * clamp_to(along, splat(0), splat(1)),
                                 choose((along >= 0) & (along <= 1), tail / length, splat(0)));
    return dual_add(bend(STRETCH_AT(stretch, STRETCH_UP), plain), rise);
}

INLINE dual stretched_capillary_pressure(arn_curves curves, cell_rock rock, int phase,
                                         dual saturation)
{
    const int stretch = phase == ARN_WATER ? STRETCH_WATER_CAPILLARY : STRETCH_GAS_CAPILLARY;
    return dual_scale(STRETCH_NUMBER(stretch, STRETCH_FACTOR),
                      read_stretched(curves, rock, stretch, TERM_CAPILLARY_PRESSURE, saturation));
}

#endif
