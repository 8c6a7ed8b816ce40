/* Kernels include this file too. */
#ifndef ARN_CORE_CONTROLS_H
#define ARN_CORE_CONTROLS_H

/* What can limit a well. The first three are numbered as the phases are. */
typedef enum arn_control {
    ARN_OIL_RATE,
    ARN_WATER_RATE,
    ARN_GAS_RATE,
    ARN_LIQUID_RATE,
    ARN_RESERVOIR_RATE,
    ARN_BOTTOM_PRESSURE,
    ARN_CONTROLS
} arn_control;

#endif
