#include "reservoir/wells/lift.h"

#include "reservoir/wells/wells.h"

#include <string.h>

static size_t pack(const arn_lift_table *table, double *packed)
{
    size_t used = LIFT_HEADER_SIZE, pressures = 1;
    for (int k = 0; k < ARN_LIFT_AXES; k++) {
        const arn_lift_axis *axis = &table->axes[k];
        if (packed) {
            const double header[LIFT_AXIS_SIZE] = {axis->counts, axis->per, axis->count,
                                                   (double)used};
            memcpy(packed + k * LIFT_AXIS_SIZE, header, sizeof header);
            memcpy(packed + used, axis->points, axis->count * sizeof *packed);
        }
        used += axis->count;
        pressures *= axis->count;
    }
    if (packed) {
        packed[LIFT_PRESSURES] = (double)used;
        memcpy(packed + used, table->pressures, pressures * sizeof *packed);
    }
    return used + pressures;
}

arn_status arn_lift_create(arn_arena *arena, arn_wells *wells)
{
    const arn_model *model = wells->cells->mesh.model;
    const int count = model->lift_table_count;
    if (count == 0)
        return ARN_OK;
    long *start = wells->lift_start = ARN_NEW(arena, long, count + 1);
    ARN_TRY(arn_arena_status(arena));
    for (int k = 0; k < count; k++)
        start[k + 1] = start[k] + (long)pack(&model->lift_tables[k], NULL);
    wells->lift_tables = ARN_NEW(arena, double, start[count]);
    ARN_TRY(arn_arena_status(arena));
    for (int k = 0; k < count; k++)
        pack(&model->lift_tables[k], wells->lift_tables + start[k]);
    wells->on_backend.lift_tables =
        ARN_MIRROR(arena, &wells->backend, wells->lift_tables, start[count]);
    return arn_arena_status(arena);
}

double arn_head_pressure(const arn_wells *wells, const arn_bore *bore)
{
    const arn_model *model = wells->cells->mesh.model;
    const arn_lift_axis *axis =
        &model->lift_tables[arn_setting_of(wells, bore)->lift_table].axes[ARN_LIFT_HEAD];
    double below = lifting_pressure(wells->lift_tables, bore, axis->points[0]).value;
    for (int k = 1; k < axis->count; k++) {
        const double above = lifting_pressure(wells->lift_tables, bore, axis->points[k]).value;
        if (above != below && (above >= bore->pressure || k + 1 == axis->count))
            return axis->points[k - 1] + (axis->points[k] - axis->points[k - 1]) *
                                             (bore->pressure - below) / (above - below);
        below = above;
    }
    return axis->points[0] + bore->pressure - below;
}
