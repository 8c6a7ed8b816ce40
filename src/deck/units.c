#include "deck/units.h"

#include "deck/model.h"

#define FOOT 0.3048
#define POUND 0.45359237
#define PSI (POUND * ARN_GRAVITY / (0.0254 * 0.0254))
#define BARREL 0.158987294928
#define MSCF (1000 * FOOT * FOOT * FOOT)
#define CENTIPOISE 1e-3
#define MILLIDARCY (1e-10 / 101325.0)

typedef struct unit {
    double in_si;
    const char *name;
} unit;

/* METRIC, then FIELD. */
static const unit UNITS[ARN_DIM_COUNT][2] = {
    [ARN_DIM_NONE] = {{1, ""}, {1, ""}},
    [ARN_DIM_TIME] = {{ARN_DAY, "DAYS"}, {ARN_DAY, "DAYS"}},
    [ARN_DIM_LENGTH] = {{1, "M"}, {FOOT, "FT"}},
    [ARN_DIM_PRESSURE] = {{ARN_BAR, "BARSA"}, {PSI, "PSIA"}},
    [ARN_DIM_COMPRESSIBILITY] = {{1 / ARN_BAR, "1/BARS"}, {1 / PSI, "1/PSI"}},
    [ARN_DIM_DENSITY] = {{1, "KG/M3"}, {POUND / (FOOT * FOOT * FOOT), "LB/FT3"}},
    [ARN_DIM_VISCOSITY] = {{CENTIPOISE, "CP"}, {CENTIPOISE, "CP"}},
    [ARN_DIM_PERMEABILITY] = {{MILLIDARCY, "MD"}, {MILLIDARCY, "MD"}},
    [ARN_DIM_PERMEABILITY_LENGTH] = {{MILLIDARCY, "MDM"}, {MILLIDARCY * FOOT, "MDFT"}},
    [ARN_DIM_TRANSMISSIBILITY] = {{CENTIPOISE / ARN_DAY / ARN_BAR, "CPM3/D/B"},
                                  {CENTIPOISE * BARREL / ARN_DAY / PSI, "CPRB/D/P"}},
    [ARN_DIM_LIQUID_VOLUME] = {{1, "SM3"}, {BARREL, "STB"}},
    [ARN_DIM_LIQUID_RATE] = {{1 / ARN_DAY, "SM3/DAY"}, {BARREL / ARN_DAY, "STB/DAY"}},
    [ARN_DIM_RESERVOIR_VOLUME] = {{1, "RM3"}, {BARREL, "RB"}},
    [ARN_DIM_RESERVOIR_RATE] = {{1 / ARN_DAY, "RM3/DAY"}, {BARREL / ARN_DAY, "RB/DAY"}},
    [ARN_DIM_GAS_VOLUME] = {{1, "SM3"}, {MSCF, "MSCF"}},
    [ARN_DIM_GAS_RATE] = {{1 / ARN_DAY, "SM3/DAY"}, {MSCF / ARN_DAY, "MSCF/DAY"}},
    [ARN_DIM_GAS_VOLUME_FACTOR] = {{1, "RM3/SM3"}, {BARREL / MSCF, "RB/MSCF"}},
    [ARN_DIM_GAS_PER_OIL] = {{1, "SM3/SM3"}, {MSCF / BARREL, "MSCF/STB"}},
    [ARN_DIM_OIL_PER_GAS] = {{1, "SM3/SM3"}, {BARREL / MSCF, "STB/MSCF"}},
    [ARN_DIM_GAS_PER_OIL_RATE] = {{1 / ARN_DAY, "1/DAY"}, {MSCF / BARREL / ARN_DAY, "MSCF/S/D"}},
};

double arn_unit_in_si(arn_unit_system system, arn_dimension dimension)
{
    return UNITS[dimension][system].in_si;
}

const char *arn_unit_name(arn_unit_system system, arn_dimension dimension)
{
    return UNITS[dimension][system].name;
}

arn_dimension arn_surface_dimension(int phase, bool is_rate)
{
    if (phase == ARN_GAS)
        return is_rate ? ARN_DIM_GAS_RATE : ARN_DIM_GAS_VOLUME;
    return is_rate ? ARN_DIM_LIQUID_RATE : ARN_DIM_LIQUID_VOLUME;
}

arn_dimension arn_control_dimension(arn_control control)
{
    if (control >= ARN_BOTTOM_PRESSURE)
        return ARN_DIM_PRESSURE;
    return control == ARN_RESERVOIR_RATE ? ARN_DIM_RESERVOIR_RATE
                                         : arn_surface_dimension((int)control, true);
}
