/* What the simulator closes by itself, between time steps: wells and connections that break an
 * economic limit, and wells that cannot lift their fluid. WTEST, or the deck, opens them again. */
#ifndef ARN_RESERVOIR_WELLS_CLOSURES_H
#define ARN_RESERVOIR_WELLS_CLOSURES_H

#include "io/archive.h"
#include "reservoir/wells/wells.h"

typedef struct arn_well_closure {
    arn_closure reason;
    double time;        /* of the closing, or of the last test */
    int openings;       /* the deck's count then */
    int tests, edition; /* those made under one record of WTEST */
} arn_well_closure;

typedef struct arn_closures {
    arn_wells *wells;
    arn_well_closure *of_well; /* NULL for a model that closes none */
    int *of_link;              /* 0 if open; else 1 more than the connection's count of openings */

    arn_arena arena;                     /* has all the settings of a run */
    const arn_report_step *deck, *taken; /* the latest, and what the closures make of it */
} arn_closures;

arn_status arn_closures_create(arn_arena *arena, arn_wells *wells, arn_closures *closures);
void arn_closures_reset(arn_closures *closures);

/* Sets `taken` for the time step from `time`, judging by the step before, at whose end the wells
 * and cells must stand. It lasts until the next reset. */
arn_status arn_closures_review(arn_closures *closures, const arn_report_step *deck, double time,
                               const double mean[MEANS]);

/* Reading sets `taken` for `deck` too. */
void arn_closures_archive(arn_closures *closures, const arn_report_step *deck,
                          arn_archive *archive);

#endif
