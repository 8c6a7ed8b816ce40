/* A deck with some of everything: gravity, capillarity, PVDO, two regions of each kind, a dead
 * cell, held sides, a well on each control, and cross-flow between layers that barely touch. */
#ifndef TESTS_RESERVOIR_BUSY_FIELD_H
#define TESTS_RESERVOIR_BUSY_FIELD_H

#include "simulation.h"

/* The wells, in the model's order. */
enum {
    ON_OIL_RATE,
    ON_WATER_RATE,
    ON_LIQUID_RATE,
    ON_RESERVOIR_RATE,
    ON_PRESSURE,
    ON_OBSERVED_VOIDAGE,
    WITHOUT_CROSSFLOW,
    STOPPED,
    INJECTING_AT_RATE,
    INJECTING_VOIDAGE,
    INJECTING_AT_PRESSURE
};

/* It has four layers, at least 5 x 5 columns, and a schedule of 60 days. */
deck busy_field(scratch *work, int nx, int ny);

#endif
