#include "reservoir/report/header.h"

#include "io/eclipse.h"

#include <math.h>

enum {
    INTEHEAD_ITEMS = 411,
    LOGIHEAD_ITEMS = 121,
    DOUBHEAD_ITEMS = 229
};

/* Places in INTEHEAD. */
enum {
    UNITS = 2,
    NX = 8,
    NY = 9,
    NZ = 10,
    ACTIVE_CELLS = 11,
    PHASES = 14,
    WELLS = 16,
    MOST_CONNECTIONS = 17,
    IWEL_ITEMS = 24,
    XWEL_ITEMS = 26,
    ZWEL_ITEMS = 27,
    ICON_ITEMS = 32,
    SCON_ITEMS = 33,
    DAY = 64,
    MONTH = 65,
    YEAR = 66,
    TIME_STEPS = 67,
    REPORT_STEPS = 68,
    PROGRAM = 94,
    MOST_WELLS = 163,
    HOUR = 206,
    MINUTE = 207,
    MICROSECONDS = 410
};

int arn_unit_system_code(arn_unit_system units)
{
    return units == ARN_METRIC ? 1 : 2;
}

void arn_write_header(arn_output *output, const arn_model *model, const arn_header *header)
{
    const arn_date date = arn_date_from_seconds(arn_date_to_seconds(model->start) + header->time);
    const int integers[INTEHEAD_ITEMS] = {
        [UNITS] = arn_unit_system_code(model->units),
        [NX] = model->grid.shape[0],
        [NY] = model->grid.shape[1],
        [NZ] = model->grid.shape[2],
        [ACTIVE_CELLS] = model->grid.active_count,
        [PHASES] = model->phases, /* the file has the same bits */
        [WELLS] = header->well_count,
        [MOST_CONNECTIONS] = header->most_connections,
        [IWEL_ITEMS] = ARN_IWEL_ITEMS,
        [XWEL_ITEMS] = ARN_XWEL_ITEMS,
        [ZWEL_ITEMS] = ARN_ZWEL_ITEMS,
        [ICON_ITEMS] = ARN_ICON_ITEMS,
        [SCON_ITEMS] = ARN_SCON_ITEMS,
        [DAY] = date.day,
        [MONTH] = date.month,
        [YEAR] = date.year,
        [TIME_STEPS] = header->time_steps,
        [REPORT_STEPS] = header->report_steps,
        [PROGRAM] = ARN_ECLIPSE_100,
        [MOST_WELLS] = model->well_count,
        [HOUR] = date.hour,
        [MINUTE] = date.minute,
        [MICROSECONDS] = (int)lround(1e6 * date.second),
    };
    const bool options[LOGIHEAD_ITEMS] = {model->is_live[ARN_OIL], model->is_live[ARN_GAS]};
    const double days[DOUBHEAD_ITEMS] = {header->time / ARN_DAY};

    arn_eclipse_write_ints(output, "INTEHEAD", integers, INTEHEAD_ITEMS);
    arn_eclipse_write_bools(output, "LOGIHEAD", options, LOGIHEAD_ITEMS);
    arn_eclipse_write_doubles(output, "DOUBHEAD", days, DOUBHEAD_ITEMS);
}
