/* INTEHEAD, LOGIHEAD and DOUBHEAD, which open an INIT file and each step of a restart file. */
#ifndef ARN_RESERVOIR_REPORT_HEADER_H
#define ARN_RESERVOIR_REPORT_HEADER_H

#include "deck/model.h"
#include "io/output.h"

enum {
    ARN_ECLIPSE_100 = 100 /* the program whose conventions the files follow */
};

/* The items that each well, or each connection, has in the restart arrays of these names. */
enum {
    ARN_IWEL_ITEMS = 155,
    ARN_XWEL_ITEMS = 130,
    ARN_ZWEL_ITEMS = 3,
    ARN_ICON_ITEMS = 25,
    ARN_SCON_ITEMS = 41
};

typedef struct arn_header {
    double time;
    int time_steps, report_steps; /* taken so far */
    int well_count;
    int most_connections; /* that the arrays hold for a well */
} arn_header;

int arn_unit_system_code(arn_unit_system units);

void arn_write_header(arn_output *output, const arn_model *model, const arn_header *header);

#endif
