/* CASE.UNRST: the cells' states and the wells at report steps. */
#ifndef ARN_RESERVOIR_REPORT_RESTART_H
#define ARN_RESERVOIR_REPORT_RESTART_H

#include "reservoir/report/case_files.h"
#include "reservoir/snapshot.h"

typedef struct arn_restart {
    arn_output output;
    arn_context *context;
    const arn_model *model;
    bool writes;    /* other ranks only hand in their cells */
    bool deck_asks; /* for any restart at all */
    int most_connections;

    /* Room for one step's arrays, named as in the file. */
    int *iwel, *icon;
    double *xwel;
    float *scon;
    const char **zwel;
} arn_restart;

/* Close `restart->output` afterwards, whatever the result. */
arn_status arn_restart_open(arn_restart *restart, const arn_case *files);

/* Writes the states that the deck asks for, or, if it asks for none, the first and the last. */
arn_status arn_restart_add(arn_restart *restart, const arn_snapshot *snapshot);

#endif
