/* End-point scaling: a cell's saturation functions are a table's, stretched. Kernels and host code
 * share this file. */
#ifndef ARN_RESERVOIR_STRETCH_H
#define ARN_RESERVOIR_STRETCH_H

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
    STRETCHES
};

/* A bend is a straight line on either side of the point (from, to). */
enum {
    BEND_FROM,
    BEND_TO,
    BEND_BELOW,
    BEND_ABOVE,
    BEND_SIZE
};

/* A stretch's numbers, each a vector over the nodes. */
enum {
    STRETCH_TABLE,
    STRETCH_ACROSS,                          /* a bend from the cell's saturation to the table's */
    STRETCH_UP = STRETCH_ACROSS + BEND_SIZE, /* a bend from the table's value to the cell's */
    STRETCH_TAIL = STRETCH_UP + BEND_SIZE,   /* a rise beyond the bend, where the table is level */
    STRETCH_TAIL_LENGTH,                     /* in saturation; negative if the curve falls */
    STRETCH_SIZE
};

/* A capillary pressure has one slope either way, and the water's starts at the connate water. */
#define STRETCH_FACTOR (STRETCH_UP + BEND_BELOW)
#define STRETCH_LOWEST (STRETCH_ACROSS + BEND_FROM)

typedef struct cell_rock {
    vint pvt_region, saturation_region;
    vdouble pore_volume;
    long node, nodes;
} cell_rock;

/* These need `curves` and `rock`. As functions of those, they would double the time to compile. */
#define STRETCH_AT(stretch, number) \
    (curves.stretches + ((stretch)*STRETCH_SIZE + (number)) * rock.nodes + rock.node)
#define STRETCH_NUMBER(stretch, number) load(STRETCH_AT(stretch, number))
#define TABLE_OF(stretch) truncated(STRETCH_NUMBER(stretch, STRETCH_TABLE))

INLINE vdouble bend_slope(GLOBAL const double *numbers, long nodes, vdouble beyond)
{
    return choose(beyond < 0, load(numbers + BEND_BELOW * nodes),
                  load(numbers + BEND_ABOVE * nodes));
}

INLINE dual bend(GLOBAL const double *numbers, long nodes, dual x)
{
    const vdouble beyond = x.value - load(numbers + BEND_FROM * nodes);
    const vdouble slope = bend_slope(numbers, nodes, beyond);
    return dual_chain(x, load(numbers + BEND_TO * nodes) + slope * beyond, slope);
}

INLINE dual unbend(GLOBAL const double *numbers, long nodes, dual y)
{
    const vdouble beyond = y.value - load(numbers + BEND_TO * nodes);
    const vdouble slope = bend_slope(numbers, nodes, beyond);
    const vdouble inverse = choose(slope > 0, 1 / slope, splat(0));
    return dual_chain(y, load(numbers + BEND_FROM * nodes) + inverse * beyond, inverse);
}

INLINE int table_phase_of(int stretch)
{
    return stretch % 2 ? ARN_GAS : ARN_WATER;
}

/* One column of the stretch's table, whose terms begin at `first`. */
INLINE dual read_stretched(arn_curves curves, cell_rock rock, int stretch, int first,
                           dual saturation)
{
    vdouble terms[2];
    const int kind = table_phase_of(stretch) == ARN_WATER ? CURVE_WATER_TABLE : CURVE_GAS_TABLE;
    return linear(terms,
                  read_terms(curves, kind, TABLE_OF(stretch),
                             bend(STRETCH_AT(stretch, STRETCH_ACROSS), rock.nodes, saturation),
                             first, 2, terms));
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
    return dual_add(bend(STRETCH_AT(stretch, STRETCH_UP), rock.nodes, plain), rise);
}

INLINE dual stretched_capillary_pressure(arn_curves curves, cell_rock rock, int phase,
                                         dual saturation)
{
    const int stretch = phase == ARN_WATER ? STRETCH_WATER_CAPILLARY : STRETCH_GAS_CAPILLARY;
    return dual_scale(STRETCH_NUMBER(stretch, STRETCH_FACTOR),
                      read_stretched(curves, rock, stretch, TERM_CAPILLARY_PRESSURE, saturation));
}

#endif
