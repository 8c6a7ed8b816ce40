/* The wells' part in an iteration of Newton's method. */
#include "reservoir/wells/groups.h"
#include "reservoir/wells/wells.kernels.h"

void arn_wells_read_cells(const arn_wells *wells)
{
    ARN_LAUNCH(&wells->backend, read_spots, ARN_ITEM_ROWS(wells->spot_count),
               ARN_CELLS_VALUES(wells->cells), ARN_SPOT_LINKS_VALUES(wells),
               ARN_BORES_VALUES(wells));
}

void arn_wells_settle(arn_wells *wells, bool keep_pressures)
{
    ARN_LAUNCH(&wells->backend, settle_bores, wells->count, ARN_THROTTLES_VALUES(wells),
               .lift_tables = wells->on_backend.lift_tables, .keep_pressures = keep_pressures);
    arn_groups_settle(wells);
}

bool arn_wells_have_switched(const arn_wells *wells)
{
    bool switched = false;
    for (const arn_bore *bore = wells->bores; bore < wells->bores + wells->count; bore++)
        switched |= bore->held_pressure != arn_mode_holds_pressure(bore->mode);
    return switched;
}

/* Stalling in each of Newton's iterations would let a well swing between its full rate and none. */
bool arn_wells_review(arn_wells *wells, bool may_revive)
{
    bool changed = false;
    for (arn_bore *bore = wells->bores; bore < wells->bores + wells->count; bore++) {
        if (bore->is_shut)
            continue;
        const double sign = arn_bore_sign(bore);
        const double margin = bore->pressure - bore->limit[ARN_BOTTOM_PRESSURE].value;
        const bool backwards = sign * arn_bore_total_rate(bore) < 0;
        if (bore->mode.stalled ? may_revive && sign * margin > 0
                               : arn_mode_holds_pressure(bore->mode) && backwards) {
            bore->mode.stalled = !bore->mode.stalled;
            changed = true;
        }
    }
    if (changed)
        arn_wells_send(wells, false);
    return changed;
}

bool arn_wells_give_up(arn_wells *wells)
{
    bool changed = false;
    for (arn_bore *bore = wells->bores; bore < wells->bores + wells->count; bore++)
        if (arn_bore_flows(bore) && bore->mode.cannot_lift) {
            bore->mode.control = ARN_BOTTOM_PRESSURE;
            bore->mode.has_given_up = changed = true;
        }
    if (changed)
        arn_wells_send(wells, false);
    return changed;
}

void arn_wells_evaluate(const arn_wells *wells)
{
    ARN_LAUNCH(&wells->backend, assemble_bores, wells->count, ARN_BORES_VALUES(wells));
}

void arn_wells_assemble(arn_wells *wells)
{
    const arn_cells *cells = wells->cells;
    const arn_link_place *places = wells->on_backend.places;
    ARN_LAUNCH(&wells->backend, assemble_bores, wells->count, ARN_BORES_VALUES(wells),
               .lift_tables = wells->on_backend.lift_tables, .with_equations = true,
               .slices = cells->mesh.slices, .places = places,
               .partial_volumes = cells->partial_volumes, .residual = cells->residual,
               .diagonal = cells->jacobian.diagonal);
    ARN_LAUNCH(&wells->backend, assemble_links, ARN_ITEM_ROWS(wells->spot_count),
               ARN_SPOT_LINKS_VALUES(wells), ARN_BORES_VALUES(wells), .slices = cells->mesh.slices,
               .places = places, .residual = cells->residual, .diagonal = cells->jacobian.diagonal,
               .blocks = cells->jacobian.blocks);
    arn_wells_fetch(wells, false);
    arn_groups_assemble(wells);
}
