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
    ARN_HEAD_PRESSURE, /* at the top of the tubing */
    ARN_CONTROLS
} arn_control;

/* The axes of a lift table. */
enum {
    ARN_LIFT_RATE,
    ARN_LIFT_HEAD,
    ARN_LIFT_WATER,
    ARN_LIFT_GAS,
    ARN_LIFT_ARTIFICIAL,
    ARN_LIFT_AXES
};

#endif
