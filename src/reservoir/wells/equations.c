/* The wells' rows and columns of the Jacobian. The control takes the place of the oil's equation.
 */
#include "reservoir/wells/groups.h"

enum {
    CONTROL_EQUATION = ARN_OIL
};

/* The response of the well's flow, in reservoir volumes, to its pressure. It is negative. */
static double voidage_response(const arn_bore *bore, const arn_cells *cells)
{
    double response = 0;
    FOR_LINKS (link, bore)
        FOR_PHASES (a, cells->curves.present)
            response += link->inflow[a].by_well[BY_PRESSURE] *
                        cells->partial_volumes[arn_cell_index(cells, link->node, a)];
    return bore->setting->efficiency * response;
}

static dual rate_target(const arn_bore *bore)
{
    const arn_well_mode mode = bore->mode;
    if (mode.closed || mode.control == ARN_BOTTOM_PRESSURE)
        return dual_constant(0);
    return mode.follows_group ? dual_constant(mode.allowance) : arn_bore_limit(bore, mode.control);
}

/* scale (weighted rate - target) = 0. The scale makes the row look like the well's column, so that
 * the pressure system stays nearly symmetric. It is zero if the well's pressure is held. Returns
 * the residual. */
static double set_control(arn_bore *bore, const arn_cells *cells, double response)
{
    dual error = dual_scale(-arn_bore_sign(bore), rate_target(bore));
    double weight[ARN_PHASES], slope = 0;
    ALL_PHASES (a) {
        const dual own = arn_control_weight(bore, cells, bore->mode.control, a);
        weight[a] = own.value;
        slope += weight[a] * bore->rate_by_well[a][BY_PRESSURE];
        error = dual_add(error, dual_scale(bore->rate[a], own));
    }
    bore->control_scale = slope != 0 ? -response / slope : 0;
    bore->control_by_means = dual_scale(bore->control_scale, error);
    ALL_PHASES (a)
        bore->equation_by_rate[CONTROL_EQUATION][a] = bore->control_scale * weight[a];
    return bore->control_by_means.value;
}

static void assemble_link(const arn_bore *bore, const arn_link *link, arn_cells *cells)
{
    const int present = cells->curves.present;
    const double efficiency = bore->setting->efficiency;
    double *blocks = cells->jacobian.blocks;
    FOR_PHASES (a, present) {
        const arn_inflow *inflow = &link->inflow[a];
        arn_cell_add_outflow(cells, link->node, a, dual_scale(efficiency, inflow->by_cell));
        FOR_PHASES (b, present) {
            if (b != BY_PRESSURE || bore->control_scale != 0)
                blocks[arn_block_place(cells, link->cell_place, a, b)] =
                    efficiency * inflow->by_well[b];
            FOR_PHASES (e, present)
                blocks[arn_block_place(cells, link->well_place, e, b)] +=
                    bore->equation_by_rate[e][a] * inflow->by_cell.slope[b];
        }
    }
}

static bool takes_in(const arn_bore *bore)
{
    double entering = 0;
    FOR_LINKS (link, bore)
        ALL_PHASES (a)
            entering += larger(link->inflow[a].by_cell.value, 0);
    return entering > 0 || arn_bore_is_pumping(bore);
}

/* A held pressure is already exact, so it gets an empty column and a row of the identity. */
static void assemble_well(arn_bore *bore, arn_cells *cells)
{
    const int present = cells->curves.present;
    const arn_trial trial = arn_trial_of(bore, cells);
    arn_bore_evaluate(&trial);

    const double response = voidage_response(bore, cells);
    double residual[ARN_PHASES] = {set_control(bore, cells, response)};
    double pivot[ARN_PHASES] = {bore->control_scale != 0 ? 0 : 1};

    /* When nothing enters the bore, its balances say nothing of the mixture, which then stays. */
    const double trickle = response == 0 ? -1 : takes_in(bore) ? 1e-12 * response : response;
    FOR_SHARES (e, cells) {
        pivot[e] = trickle - (arn_bore_is_pumping(bore) ? 0 : arn_bore_total_rate(bore));
        ALL_PHASES (a) {
            bore->equation_by_rate[e][a] = arn_balance_by_rate(&trial, e, a);
            residual[e] += bore->equation_by_rate[e][a] * bore->rate[a];
        }
    }

    FOR_PHASES (e, present) {
        cells->residual[arn_cell_index(cells, bore->node, e)] = residual[e];
        FOR_PHASES (b, present) {
            double entry = e == b ? pivot[e] : 0;
            FOR_PHASES (a, b != BY_PRESSURE || bore->control_scale != 0 ? present : 0)
                entry += bore->equation_by_rate[e][a] * bore->rate_by_well[a][b];
            cells->jacobian.diagonal[arn_block_place(cells, bore->node, e, b)] = entry;
        }
    }
    FOR_LINKS (link, bore)
        assemble_link(bore, link, cells);
}

void arn_wells_assemble(arn_wells *wells, arn_cells *cells)
{
    for (int well = 0; well < wells->count; well++)
        if (!arn_bore_is_shut(&wells->bores[well]))
            assemble_well(&wells->bores[well], cells);
    arn_groups_assemble(wells, cells);
}
