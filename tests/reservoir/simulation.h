/* Writes a METRIC deck from the parts that a test cares about, runs it and keeps every step. */
#ifndef TESTS_RESERVOIR_SIMULATION_H
#define TESTS_RESERVOIR_SIMULATION_H

#include "reservoir/simulator.h"
#include "support/scratch.h"

#define MILLIDARCY 9.869232667160130e-16
#define CENTIPOISE 1e-3

/* Unless `grid` says otherwise, the box lies under a depth of TOP and has this rock. */
#define TOP 1000.0
#define POROSITY 0.2
#define PERMEABILITY (100 * MILLIDARCY)

/* Both phases have B = 1. Oil has 2 cP and 800 kg/m3, and water 1 cP and 1000 kg/m3. */
#define INCOMPRESSIBLE \
    "PVCDO\n 200 1 0 2 /\nPVTW\n 200 1 0 1 /\nDENSITY\n 800 1000 /\nROCK\n 200 0 /\n"

/* Either phase may fill the pores, and then has a relative permeability of 1. */
#define STRAIGHT_LINES "SWOF\n 0 0 1 0\n 1 1 0 0 /\n"

#define ALL_WATER "EQUIL\n 1000 200 0 /\n"

typedef struct deck {
    int shape[3];
    double size[3];                       /* of a cell */
    const char *runspec, *grid, *regions; /* added to their sections */
    const char *saturation;               /* default: curved, from 0.2 on, without capillarity */
    const char *pvt;                      /* default: compressible fluids and rock */
    const char *solution;                 /* default: oil, with 200 bar at the top */
    const char *schedule;
} deck;

/* Text for a deck. Like all else here that is not destroyed, it lives in the fixture's arena. */
#define TEXT(work, ...) arn_arena_print(&(work)->arena, __VA_ARGS__)

arn_model *read_model(scratch *work, deck parts);

/* The options need no size, and the default is one thread. */
arn_simulator *create_simulator(scratch *work, const arn_model *model, arn_run_options options);

/* Options that leave no error but that of the discretisation. */
#define CONVERGED .cell_tolerance = 1e-8, .mass_tolerance = 1e-12

/* What is kept of a snapshot. Pressures and saturations are by active cell, and wells have no
 * setting. */
typedef struct moment {
    double time, step;
    int report_step;
    bool ends_report_step;
    const arn_well_report *wells;
    arn_flow boundary;
    double mean_pressure, pore_volume, in_place[ARN_PHASES];
    const double *pressure, *water_saturation;
    arn_counters counters;
} moment;

typedef struct history {
    int cell_count, well_count;
    int step_count;
    moment *steps; /* steps[0] is the initial state, and steps[step_count] the last */
    const moment *last;
} history;

history record_run(scratch *work, const arn_model *model, arn_simulator *simulator,
                   arn_run_plan plan);
history simulate(scratch *work, deck parts, arn_run_options options);

/* Asserts that a step ends on that day. */
const moment *on_day(const history *run, double day);

/* In m3 a day. */
double daily_rate(const arn_flow *flow, arn_direction direction, int volume);

/* The largest amount of a phase that the wells and sides do not account for at any step, as a
 * share of all that is in place. */
double mass_error(const history *run);

/* The largest difference between two arrays, or NaN if either has one. */
double largest_difference(int count, const double *a, const double *b);

#endif
