/* The inside of a simulator, for sensitivities and for tests. */
#ifndef ARN_RESERVOIR_SIMULATOR_PARTS_H
#define ARN_RESERVOIR_SIMULATOR_PARTS_H

#include "reservoir/newton.h"
#include "reservoir/simulator.h"
#include "reservoir/stepper.h"
#include "reservoir/tally.h"
#include "reservoir/wells/closures.h"

struct arn_simulator {
    arn_arena arena;       /* owns this struct too */
    arn_arena table_arena; /* for changed saturation tables */
    const arn_model *model;
    arn_run_options options;
    arn_backend backend;
    arn_system system;
    arn_closures closures;
    arn_newton newton;
    arn_stepper stepper;
    arn_tally tally; /* its snapshot has the time and the counters */
};

#endif
