/* The deck's unit systems. Everything between the reader and the reports is in SI. */
#ifndef ARN_DECK_UNITS_H
#define ARN_DECK_UNITS_H

#include <stdbool.h>

#define ARN_DAY 86400.0
#define ARN_BAR 1e5
#define ARN_GRAVITY 9.80665

typedef enum arn_unit_system {
    ARN_METRIC,
    ARN_FIELD
} arn_unit_system;

typedef enum arn_dimension {
    ARN_DIM_NONE,
    ARN_DIM_TIME,
    ARN_DIM_LENGTH,
    ARN_DIM_PRESSURE,
    ARN_DIM_COMPRESSIBILITY,
    ARN_DIM_DENSITY,
    ARN_DIM_VISCOSITY,
    ARN_DIM_PERMEABILITY,
    ARN_DIM_PERMEABILITY_LENGTH,
    ARN_DIM_TRANSMISSIBILITY,
    ARN_DIM_LIQUID_VOLUME, /* at the surface */
    ARN_DIM_LIQUID_RATE,
    ARN_DIM_RESERVOIR_VOLUME,
    ARN_DIM_RESERVOIR_RATE,
    ARN_DIM_GAS_VOLUME, /* at the surface */
    ARN_DIM_GAS_RATE,
    ARN_DIM_GAS_VOLUME_FACTOR,
    ARN_DIM_GAS_PER_OIL,
    ARN_DIM_OIL_PER_GAS,
    ARN_DIM_GAS_PER_OIL_RATE,
    ARN_DIM_COUNT
} arn_dimension;

/* One deck unit in SI: multiply when reading, divide when writing. */
double arn_unit_in_si(arn_unit_system system, arn_dimension dimension);

/* The unit as Eclipse files spell it, such as "SM3/DAY". */
const char *arn_unit_name(arn_unit_system system, arn_dimension dimension);

/* Of a phase's volume at the surface, or of its rate. */
arn_dimension arn_surface_dimension(int phase, bool is_rate);

#endif
