/* The wells' rows and columns of the Jacobian. */
#include "reservoir/wells/wells.h"

enum {
    CONTROL_EQUATION,
    MIXTURE_EQUATION
};

/* The response of the well's flow, in reservoir volumes, to its pressure. It is negative. */
static double voidage_response(const arn_bore *bore, const arn_cells *cells)
{
    double response = 0;
    for (int k = 0; k < bore->link_count; k++)
        FOR_BLOCK (a)
            response += bore->links[k].inflow[a].by_well[BY_PRESSURE] *
                        cells->volume_factor[arn_cell_index(cells, bore->links[k].node, a)];
    return response;
}

/* scale (weighted rate - limit) = 0. The scale makes the row look like the well's column, so that
 * the pressure system stays nearly symmetric. Returns false if the well's pressure is held. */
static bool set_control(arn_bore *bore, double response, double *target)
{
    const arn_well_mode mode = bore->mode;
    double weight[ARN_PHASES] = {0}, limit = 0, slope = 0;
    if (mode.closed)
        arn_bore_limit(bore, ARN_LIQUID_RATE, weight);
    else if (mode.control != ARN_BOTTOM_PRESSURE)
        limit = arn_bore_limit(bore, mode.control, weight);
    FOR_BLOCK (a)
        slope += weight[a] * bore->rate_by_well[a][BY_PRESSURE];

    const double scale = slope != 0 ? -response / slope : 0;
    *target = scale * arn_bore_sign(bore) * limit;
    bore->control_by_mean_pressure = 0;
    FOR_BLOCK (a) {
        bore->equation_by_rate[CONTROL_EQUATION][a] = scale * weight[a];
        if (mode.closed || mode.control != ARN_RESERVOIR_RATE)
            continue;
        const double observed =
            bore->setting->matches_voidage ? bore->setting->observed_rate[a] : 0;
        bore->control_by_mean_pressure += scale * bore->mean_volume_factor[a].slope[BY_PRESSURE] *
                                          (bore->rate[a] - arn_bore_sign(bore) * observed);
    }
    return slope != 0;
}

/* Q_water - f Q_total = 0: what passes the surface has the water share f. That is the bore's own
 * mixture, or 1 while water is pumped in. Returns the derivative through f. */
static double set_mixture_balance(arn_bore *bore, double mixture)
{
    const double total = bore->rate[ARN_OIL] + bore->rate[ARN_WATER];
    const bool pumping = arn_bore_is_pumping(bore);
    FOR_BLOCK (a)
        bore->equation_by_rate[MIXTURE_EQUATION][a] = (a == ARN_WATER) - (pumping ? 1 : mixture);
    return pumping ? 0 : -total;
}

static void assemble_link(const arn_bore *bore, const arn_link *link, bool pressure_is_free,
                          arn_cells *cells)
{
    double *blocks = cells->jacobian.blocks;
    FOR_BLOCK (a) {
        const arn_inflow *inflow = &link->inflow[a];
        arn_cell_add_outflow(cells, link->node, a, inflow->by_cell);
        FOR_BLOCK (b) {
            if (b != BY_PRESSURE || pressure_is_free)
                blocks[arn_block_place(link->cell_place, a, b)] = inflow->by_well[b];
            FOR_BLOCK (e)
                blocks[arn_block_place(link->well_place, e, b)] +=
                    bore->equation_by_rate[e][a] * inflow->by_cell.slope[b];
        }
    }
}

/* A held pressure is already exact, so it gets an empty column and a row of the identity. */
static void assemble_well(arn_bore *bore, arn_cells *cells)
{
    const double mixture = cells->state[arn_cell_index(cells, bore->node, BY_MIXTURE)];
    arn_bore_evaluate(bore, cells, cells->state[bore->node], mixture);

    const double response = voidage_response(bore, cells);
    double target[ARN_BLOCK] = {0}, block[ARN_BLOCK][ARN_BLOCK] = {{0}};
    const bool pressure_is_free = set_control(bore, response, &target[CONTROL_EQUATION]);
    block[CONTROL_EQUATION][BY_PRESSURE] = pressure_is_free ? 0 : 1;

    /* When nothing flows, the mixture is free and of no effect. A trickle keeps its pivot. */
    const double trickle = response != 0 ? 1e-12 * response : -1;
    block[MIXTURE_EQUATION][BY_MIXTURE] = set_mixture_balance(bore, mixture) + trickle;

    FOR_BLOCK (e) {
        double residual = -target[e];
        FOR_BLOCK (a) {
            residual += bore->equation_by_rate[e][a] * bore->rate[a];
            FOR_BLOCK (b)
                if (b != BY_PRESSURE || pressure_is_free)
                    block[e][b] += bore->equation_by_rate[e][a] * bore->rate_by_well[a][b];
        }
        cells->residual[arn_cell_index(cells, bore->node, e)] = residual;
        FOR_BLOCK (b)
            cells->jacobian.diagonal[arn_block_place(bore->node, e, b)] = block[e][b];
    }
    for (int k = 0; k < bore->link_count; k++)
        assemble_link(bore, &bore->links[k], pressure_is_free, cells);
}

void arn_wells_assemble(arn_wells *wells, arn_cells *cells)
{
    for (int well = 0; well < wells->count; well++)
        if (!arn_bore_is_shut(&wells->bores[well]))
            assemble_well(&wells->bores[well], cells);
}
