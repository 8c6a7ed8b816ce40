/* The physics of a cell and of a face. Kernels and host code share this file. */
#ifndef ARN_RESERVOIR_FLUID_H
#define ARN_RESERVOIR_FLUID_H

#include "reservoir/pvt.h"
#include "reservoir/saturation.h"

/* What a cell's gas unknown is. A phase that is present beside the other is saturated. */
#define REGIME_BOTH 0   /* the gas saturation */
#define REGIME_NO_GAS 1 /* Rs */
#define REGIME_NO_OIL 2 /* Rv */

/* What a cell takes over from earlier time steps. */
enum {
    MEMORY_RS_LIMIT, /* of DRSDT, for this step */
    MEMORY_MOST_OIL, /* the highest saturations so far */
    MEMORY_MOST_GAS,
    MEMORIES
};

/* The components of a state vector. It ends after the last that the deck needs. */
enum {
    STATE_REGIME = ARN_PHASES,
    STATE_MEMORY,
    STATE_COMPONENTS = STATE_MEMORY + MEMORIES
};

#define UNLIMITED_RS 1e30

/* The slope that a memory can take over. */
#define LAST_UNKNOWN(present) (ARN_HAS_PHASE(present, ARN_GAS) ? BY_GAS : BY_WATER)

typedef struct cell_state {
    vdouble pressure, water, gas, regime;
    vdouble memory[MEMORIES];
    int by_memory; /* if not 0, the slope by the last unknown is by this memory, from 1, instead */
} cell_state;

INLINE vdouble gas_saturation_of(cell_state state)
{
    return choose(state.regime == REGIME_BOTH, state.gas,
                  choose(state.regime == REGIME_NO_OIL, 1 - state.water, splat(0)));
}

INLINE dual gas_unknown(cell_state state)
{
    return state.by_memory ? dual_constant(state.gas) : dual_unknown(state.gas, BY_GAS);
}

INLINE dual water_unknown(int present, cell_state state)
{
    return state.by_memory && LAST_UNKNOWN(present) == BY_WATER
               ? dual_constant(state.water)
               : dual_unknown(state.water, BY_WATER);
}

INLINE dual remembered(int present, cell_state state, int memory)
{
    return state.by_memory == memory + 1 ? dual_unknown(state.memory[memory], LAST_UNKNOWN(present))
                                         : dual_constant(state.memory[memory]);
}

INLINE void find_saturations(int present, cell_state state, dual saturation[ARN_PHASES])
{
    const dual none = dual_constant(splat(0));
    saturation[ARN_WATER] =
        ARN_HAS_PHASE(present, ARN_WATER) ? water_unknown(present, state) : none;
    saturation[ARN_OIL] = dual_complement(saturation[ARN_WATER]);
    saturation[ARN_GAS] = none;
    if (!ARN_HAS_PHASE(present, ARN_GAS))
        return;
    saturation[ARN_GAS] =
        dual_choose(state.regime == REGIME_BOTH, gas_unknown(state),
                    dual_choose(state.regime == REGIME_NO_OIL, saturation[ARN_OIL], none));
    saturation[ARN_OIL] = dual_subtract(saturation[ARN_OIL], saturation[ARN_GAS]);
}

INLINE bool may_hold_solute(int present, int phase)
{
    return phase != ARN_WATER && ARN_HAS_PHASE(present, ARN_GAS);
}

/* VAPPARS: as the oil leaves a cell, oil and gas take up less of each other, by the factor
 * (So / the highest So so far) ^ exponent. */
INLINE dual willingness(dual oil, dual most_oil, double exponent)
{
    const dual one = dual_constant(splat(1));
    const dual share =
        dual_choose((most_oil.value > 0.01) & (oil.value < most_oil.value),
                    dual_divide(dual_larger(oil, dual_constant(splat(1e-3))), most_oil), one);
    const vdouble factor = raised(share.value, exponent);
    return dual_larger(dual_chain(share, factor, exponent * factor / share.value),
                       dual_constant(splat(1e-3)));
}

/* The most that a phase can hold in this step, at its pressure and this oil saturation. */
INLINE dual most_solute(arn_curves curves, int phase, vint region, cell_state state, dual pressure,
                        dual oil)
{
    if (!is_live(curves, phase))
        return dual_constant(splat(0));
    dual most = saturated_solute(curves, phase, region, pressure);
    const double exponent = phase == ARN_OIL ? curves.oil_reluctance : curves.gas_reluctance;
    if (exponent > 0)
        most = dual_multiply(
            most, willingness(oil, remembered(curves.present, state, MEMORY_MOST_OIL), exponent));
    return phase == ARN_OIL ? dual_smaller(most, remembered(curves.present, state, MEMORY_RS_LIMIT))
                            : most;
}

INLINE dual solute_of(int present, int phase, cell_state state, dual most)
{
    if (!may_hold_solute(present, phase))
        return most;
    const vmask is_alone = state.regime == (phase == ARN_OIL ? REGIME_NO_GAS : REGIME_NO_OIL);
    return dual_choose(is_alone, gas_unknown(state), most);
}

/* The solute at which a phase has its properties. An absent phase counts as saturated, and a trace
 * of it nearly so. Otherwise the first drop to enter a cell would change the weight of the fluid on
 * all its faces at a stroke, and a time step might have no solution. DRSDT goes by it too, since
 * the solute of a trace is hardly determined. */
INLINE dual felt_solute(dual solute, dual most, dual saturation)
{
    const double trace = 0.02;
    const dual share =
        dual_smaller(dual_scale(splat(1 / trace), saturation), dual_constant(splat(1)));
    return dual_add(most, dual_multiply(share, dual_subtract(solute, most)));
}

/* A memory as the next step has it, but for the rise that DRSDT allows. */
INLINE dual next_memory(arn_curves curves, vint region, cell_state state, int memory)
{
    dual saturation[ARN_PHASES];
    find_saturations(curves.present, state, saturation);
    if (memory != MEMORY_RS_LIMIT)
        return dual_larger(saturation[memory == MEMORY_MOST_OIL ? ARN_OIL : ARN_GAS],
                           remembered(curves.present, state, memory));
    const dual most = most_solute(curves, ARN_OIL, region, state,
                                  dual_unknown(state.pressure, BY_PRESSURE), saturation[ARN_OIL]);
    return felt_solute(solute_of(curves.present, ARN_OIL, state, most), most, saturation[ARN_OIL]);
}

INLINE dual pores_at(arn_curves curves, vint region, vdouble pore_volume, vdouble pressure)
{
    vdouble terms[3];
    const dual x =
        READ_CURVE(curves, CURVE_ROCK, region, dual_unknown(pressure, BY_PRESSURE), 3, terms);
    return dual_scale(pore_volume, quadratic(terms, x));
}

/* What the equations need to know of a phase in a cell. */
enum {
    PHASE_PRESSURE,
    PHASE_DENSITY,
    PHASE_MOBILITY, /* b kr / viscosity */
    PHASE_AMOUNT,   /* the surface volume of its component, in all phases */
    PHASE_SOLUTE,
    PHASE_PROPERTIES
};

typedef struct phase_state {
    dual property[PHASE_PROPERTIES];
    dual shrinkage;
} phase_state;

/* It sets only the phases that are present. */
INLINE void evaluate_cell(arn_curves curves, cell_rock rock, cell_state state,
                          phase_state phases[ARN_PHASES])
{
    dual pressure[ARN_PHASES], saturation[ARN_PHASES], permeability[ARN_PHASES], held[ARN_PHASES];
    ALL_PHASES (a)
        pressure[a] = permeability[a] = held[a] = dual_constant(splat(0));
    pressure[ARN_OIL] = dual_unknown(state.pressure, BY_PRESSURE);
    find_saturations(curves.present, state, saturation);
    dual turn[ARN_PHASES];
    turn[ARN_OIL] = remembered(curves.present, state, MEMORY_MOST_OIL);
    turn[ARN_GAS] = remembered(curves.present, state, MEMORY_MOST_GAS);
    saturation_functions(curves, rock, saturation, turn, permeability, pressure);
    const dual pores = pores_at(curves, rock.pvt_region, rock.pore_volume, state.pressure);

    FOR_PHASES (a, curves.present) {
        dual *property = phases[a].property;
        property[PHASE_PRESSURE] = pressure[a];
        const dual most =
            most_solute(curves, a, rock.pvt_region, state, pressure[a], saturation[ARN_OIL]);
        property[PHASE_SOLUTE] = solute_of(curves.present, a, state, most);
        const dual felt = felt_solute(property[PHASE_SOLUTE], most, saturation[a]);
        const phase_pvt pvt = pvt_at(curves, a, rock.pvt_region, pressure[a], felt);
        property[PHASE_DENSITY] = pvt.density;
        property[PHASE_MOBILITY] = dual_multiply(permeability[a], pvt.fluidity);
        held[a] = dual_multiply(dual_multiply(pores, saturation[a]), pvt.shrinkage);
        property[PHASE_AMOUNT] = held[a];
        phases[a].shrinkage = pvt.shrinkage;
    }
    FOR_PHASES (a, curves.present)
        if (may_hold_solute(curves.present, a)) {
            dual *amount = &phases[ARN_SOLUTE(a)].property[PHASE_AMOUNT];
            *amount = dual_add(*amount, dual_multiply(phases[a].property[PHASE_SOLUTE], held[a]));
        }
}

/* The reservoir volume that a surface volume of each component adds to a cell. Weighted by these,
 * its equations add up to one in which only its pressure stores anything. */
INLINE void find_partial_volumes(int present, cell_state state, const phase_state *phases,
                                 vdouble volumes[ARN_PHASES])
{
    FOR_PHASES (a, present)
        volumes[a] = 1 / phases[a].shrinkage.value;
    if (!ARN_HAS_PHASE(present, ARN_GAS))
        return;

    /* Where a phase is alone, its solute swells it by dB / d(solute). */
    const vdouble oil = volumes[ARN_OIL], gas = volumes[ARN_GAS];
    const vdouble rs = phases[ARN_OIL].property[PHASE_SOLUTE].value;
    const vdouble rv = phases[ARN_GAS].property[PHASE_SOLUTE].value;
    const vdouble in_oil = -oil * oil * phases[ARN_OIL].shrinkage.slope[BY_GAS];
    const vdouble in_gas = -gas * gas * phases[ARN_GAS].shrinkage.slope[BY_GAS];
    const vdouble beside =
        partial_volume(dual_constant(gas), dual_constant(rv), dual_constant(oil), dual_constant(rs))
            .value;
    const vmask has_no_oil = state.regime == REGIME_NO_OIL;
    volumes[ARN_GAS] =
        choose(has_no_oil, gas - rv * in_gas, choose(state.regime == REGIME_BOTH, beside, in_oil));
    volumes[ARN_OIL] = choose(has_no_oil, in_gas, oil - rs * volumes[ARN_GAS]);
}

/* A phase on the other side of a face. */
typedef struct phase_beyond {
    vdouble pressure, density, mobility, solute;
} phase_beyond;

/* The thresholds of THPRES on a face, out of a cell and into it. */
typedef struct face_thresholds {
    bool exist;
    vdouble out, in;
} face_thresholds;

/* Adds a phase's surface rates out of a cell to `rates`, by that cell's unknowns:
 * F = T (b kr / viscosity)_upwind (p - p_beyond - mean density * fall), with the upwind solute.
 * `fall` is g (z - z_beyond). A threshold is taken off the difference in brackets. */
INLINE void add_face_flux(int present, int phase, const dual *own, phase_beyond beyond,
                          vdouble transmissibility, vdouble fall, face_thresholds thresholds,
                          dual rates[ARN_PHASES])
{
    dual drive = dual_subtract(own[PHASE_PRESSURE], dual_scale(0.5 * fall, own[PHASE_DENSITY]));
    drive.value = (own[PHASE_PRESSURE].value - beyond.pressure) -
                  0.5 * fall * (own[PHASE_DENSITY].value + beyond.density);
    const vmask leaves = drive.value >= 0;
    if (thresholds.exist)
        drive = dual_choose((drive.value >= thresholds.out) | (drive.value < -thresholds.in),
                            dual_shift(drive, choose(leaves, -thresholds.out, thresholds.in)),
                            dual_constant(splat(0)));
    const dual mobility = dual_choose(leaves, own[PHASE_MOBILITY], dual_constant(beyond.mobility));
    const dual flux = dual_scale(transmissibility, dual_multiply(mobility, drive));
    rates[phase] = dual_add(rates[phase], flux);
    if (may_hold_solute(present, phase)) {
        const dual solute = dual_choose(leaves, own[PHASE_SOLUTE], dual_constant(beyond.solute));
        rates[ARN_SOLUTE(phase)] = dual_add(rates[ARN_SOLUTE(phase)], dual_multiply(solute, flux));
    }
}

/* Rates to add to. A negative zero is the one number whose addition the compiler may leave out. */
INLINE void start_rates(dual rates[ARN_PHASES])
{
    ALL_PHASES (a) {
        rates[a].value = -splat(0);
        ALL_PHASES (b)
            rates[a].slope[b] = -splat(0);
    }
}

/* What a cell takes up for a unit of pressure. It is zero if fluids and rock are incompressible. */
INLINE vdouble storage_of(int present, const phase_state phases[ARN_PHASES])
{
    vdouble storage = splat(0);
    FOR_PHASES (a, present)
        storage += magnitude(phases[a].property[PHASE_AMOUNT].slope[BY_PRESSURE]);
    return storage;
}

/* The field's means, at which reservoir rates are measured. As slopes, they take the places of a
 * cell's unknowns. */
enum {
    MEAN_PRESSURE,
    MEAN_RS,
    MEAN_RV,
    MEANS
};

/* The solutes at which reservoir rates are measured. What is injected holds none. */
INLINE void find_mean_solutes(double rs, double rv, bool injected, dual solute[ARN_PHASES])
{
    ALL_PHASES (a)
        solute[a] = dual_constant(splat(0));
    if (injected)
        return;
    solute[ARN_OIL] = dual_unknown(splat(rs), MEAN_RS);
    solute[ARN_GAS] = dual_unknown(splat(rv), MEAN_RV);
}

INLINE dual sample_for_mean(int present, const phase_state *phases, int mean)
{
    if (mean == MEAN_PRESSURE)
        return phases[ARN_OIL].property[PHASE_PRESSURE];
    if (!ARN_HAS_PHASE(present, ARN_GAS))
        return dual_constant(splat(0));
    return phases[mean == MEAN_RS ? ARN_OIL : ARN_GAS].property[PHASE_SOLUTE];
}

/* A cell's weight in those means: the pores that water leaves, with a trace of the rest for a field
 * that has nothing else. */
INLINE dual hydrocarbon_weight(int present, dual pores, cell_state state)
{
    dual saturation[ARN_PHASES];
    find_saturations(present, state, saturation);
    return dual_multiply(pores, dual_shift(dual_complement(saturation[ARN_WATER]), splat(1e-12)));
}

#endif
