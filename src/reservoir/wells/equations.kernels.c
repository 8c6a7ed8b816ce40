/* The wells' rows and columns of the Jacobian. The control takes the place of the
 * oil's equation. */
#define ARN_SCALAR_LANES
#include "backend/kernel.h"
#include "reservoir/wells/connection.h"
#include "reservoir/wells/lift.h"
#include "reservoir/wells/wells.kernels.h"

enum {
    CONTROL_EQUATION = ARN_OIL
};

/* NOLINTNEXTLINE(bugprone-macro-parentheses): declares a name */
#define SPOT_LINKS(k, spot) for (int k = spot_start[spot]; k < spot_start[(spot) + 1]; k++)

INLINE void read_cell(GLOBAL arn_link *link, const phase_state *phases, const int present)
{
    dual factor[ARN_PHASES], total = dual_constant(0);
    FOR_PHASES (a, present) {
        factor[a] = dual_inverse(phases[a].shrinkage);
        total = dual_add(total, dual_multiply(phases[a].property[PHASE_MOBILITY], factor[a]));
    }
    link->pressure = phases[ARN_OIL].property[PHASE_PRESSURE].value;
    link->total_mobility = total;
    FOR_PHASES (a, present) {
        link->yield[a] = phases[a].property[PHASE_MOBILITY];
        link->volume_factor[a] = link->partial_volume[a] = factor[a];
        if (!may_hold_solute(present, a))
            continue;
        const dual *own = phases[a].property, *other = phases[ARN_SOLUTE(a)].property;
        link->yield[a] = dual_add(own[PHASE_MOBILITY],
                                  dual_multiply(other[PHASE_SOLUTE], other[PHASE_MOBILITY]));
        link->partial_volume[a] = partial_volume(factor[a], own[PHASE_SOLUTE],
                                                 factor[ARN_SOLUTE(a)], other[PHASE_SOLUTE]);
    }
}

/* Tells the wells their unknowns, and the links what their cells' properties now are. */
KERNEL_FOR_PHASES(read_spots)
{
    const arn_properties stored = OWN_PROPERTIES;
    ROW_ITEMS (spot, spots) {
        const int node = spot_nodes[spot];
        if (node >= 0 && spot < wells) {
            const cell_state own = state_of(stored, node);
            bores[spot].pressure = own.pressure;
            bores[spot].mixture[ARN_OIL] = 1 - own.water - own.gas;
            bores[spot].mixture[ARN_WATER] = own.water;
            bores[spot].mixture[ARN_GAS] = own.gas;
        } else if (node >= 0) {
            phase_state phases[ARN_PHASES];
            evaluate_node(stored, node, phases);
            SPOT_LINKS (k, spot)
                read_cell(links + spot_links[k], phases, present);
        }
    }
}

INLINE dual rate_target(GLOBAL const arn_bore *bore)
{
    const arn_well_mode mode = bore->mode;
    if (mode.closed || mode.control >= ARN_BOTTOM_PRESSURE)
        return dual_constant(0);
    return mode.follows_group ? dual_constant(mode.allowance) : bore->limit[mode.control];
}

/* scale (weighted rate - target) = 0. The scale makes the row look like the well's column, so that
 * the pressure system stays nearly symmetric. It is zero if the well's pressure is held. Returns
 * the residual. */
INLINE double set_control(GLOBAL arn_bore *bore, double response)
{
    dual error = dual_scale(-arn_bore_sign(bore), rate_target(bore));
    double weight[ARN_PHASES], slope = 0;
    ALL_PHASES (a) {
        const dual own = arn_control_weight(bore, bore->mode.control, a);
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

/* scale (what the tubing needs - the bottom-hole pressure) = 0, scaled likewise. */
INLINE double set_lift_control(GLOBAL arn_bore *bore, GLOBAL const double *tables, double response)
{
    const dual needed = lifting_pressure(tables, bore, bore->limit[ARN_HEAD_PRESSURE].value);
    double slope = -PRESSURE_UNIT;
    ALL_PHASES (a)
        slope += needed.slope[a] * bore->rate_by_well[a][BY_PRESSURE];
    bore->control_scale = slope != 0 ? -response / slope : 0;
    bore->control_by_means = dual_constant(bore->control_scale * (needed.value - bore->pressure));
    ALL_PHASES (a)
        bore->equation_by_rate[CONTROL_EQUATION][a] = bore->control_scale * needed.slope[a];
    return bore->control_by_means.value;
}

/* A held pressure is already exact, so it gets an empty column and a row of the identity. */
INLINE void assemble_bore(KERNEL_PARAMETERS(assemble_bores), GLOBAL arn_bore *bore, int node)
{
    /* The response is that of the well's flow, in reservoir volumes, to its pressure: negative. */
    const int present = bore->present;
    double response = 0, entering = 0, turnover = 0;
    FOR_LINKS (link, bore, links)
        FOR_PHASES (a, present) {
            const int cell = spot_nodes[places[link - links].spot];
            response += link->inflow[a].by_well[BY_PRESSURE] * partial_volumes[PHASE_AT(a, cell)];
            entering += larger(link->inflow[a].by_cell.value, 0);
            turnover += fabs(link->inflow[a].by_cell.value);
        }
    response *= bore->efficiency;
    bore->turnover = turnover;

    const bool lifts = arn_mode_lifts(bore->mode);
    double error[ARN_PHASES] = {lifts ? set_lift_control(bore, lift_tables, response)
                                      : set_control(bore, response)};
    double pivot[ARN_PHASES] = {bore->control_scale == 0 ? 1
                                : lifts                  ? -PRESSURE_UNIT * bore->control_scale
                                                         : 0};

    /* When nothing enters the bore, its balances say nothing of the mixture, which then stays. */
    const bool takes_in = entering > 0 || arn_bore_is_pumping(bore);
    const double trickle = response == 0 ? -1 : takes_in ? 1e-12 * response : response;
    FOR_SHARES (e, present) {
        pivot[e] = trickle - (arn_bore_is_pumping(bore) ? 0 : arn_bore_total_rate(bore));
        ALL_PHASES (a) {
            bore->equation_by_rate[e][a] = arn_balance_by_rate(bore, e, a);
            error[e] += bore->equation_by_rate[e][a] * bore->rate[a];
        }
    }

    FOR_PHASES (e, present) {
        residual[PHASE_AT(e, node)] = error[e];
        FOR_PHASES (b, present) {
            double entry = e == b ? pivot[e] : 0;
            FOR_PHASES (a, b != BY_PRESSURE || bore->control_scale != 0 ? present : 0)
                entry += bore->equation_by_rate[e][a] * bore->rate_by_well[a][b];
            diagonal[IN_BLOCK(node, e, b)] = entry;
        }
    }
}

KERNEL(assemble_bores)
{
    EACH_COLUMN {
        if (spot_nodes[row] < 0 || bores[row].is_shut)
            return;
        evaluate_bore(bores + row, links);
        if (with_equations)
            assemble_bore(KERNEL_ARGUMENTS(assemble_bores), bores + row, spot_nodes[row]);
    }
}

INLINE void assemble_link(KERNEL_PARAMETERS(assemble_links), int link, int node)
{
    const arn_link_place place = places[link];
    GLOBAL const arn_bore *bore = bores + place.well;
    const int present = bore->present;
    FOR_PHASES (a, present) {
        const arn_inflow inflow = links[link].inflow[a];
        add_outflow(present, slices, node, a, dual_scale(bore->efficiency, inflow.by_cell),
                    residual, diagonal);
        FOR_PHASES (b, present) {
            if (b != BY_PRESSURE || bore->control_scale != 0)
                blocks[IN_BLOCK(place.cell_place, a, b)] = bore->efficiency * inflow.by_well[b];
            FOR_PHASES (e, present)
                blocks[IN_BLOCK(place.well_place, e, b)] +=
                    bore->equation_by_rate[e][a] * inflow.by_cell.slope[b];
        }
    }
}

/* By cells, since several wells may share one. */
KERNEL(assemble_links)
{
    ROW_ITEMS (spot, spots)
        SPOT_LINKS (k, spot)
            if (spot_nodes[spot] >= 0 && links[spot_links[k]].is_open)
                assemble_link(KERNEL_ARGUMENTS(assemble_links), spot_links[k], spot_nodes[spot]);
}

/* A term's derivative by unknown b of a spot. */
INLINE double term_slope(KERNEL_PARAMETERS(couple_wells), GLOBAL const arn_coupled_well *term,
                         long spot, int b)
{
    double slope = 0;
    if (spot < wells && arn_bore_flows(bores + spot) &&
        (b != BY_PRESSURE || !arn_mode_holds_pressure(bores[spot].mode)))
        ALL_PHASES (a)
            slope += term[spot].by_rate[a] * bores[spot].rate_by_well[a][b];
    SPOT_LINKS (k, spot)
        ALL_PHASES (a)
            slope += term[places[spot_links[k]].well].by_rate[a] *
                     links[spot_links[k]].inflow[a].by_cell.slope[b];
    return slope;
}

KERNEL(couple_wells)
{
    const int present = bores->present;
    ROW_ITEMS (spot, spots)
        for (long term = 0; term < terms; term++)
            FOR_PHASES (b, present) {
                GLOBAL const arn_coupled_well *own = coupled + term * wells;
                const long entry =
                    (term * spots + spot) * ARN_PHASE_COUNT(present) + ARN_COMPONENT(present, b);
                u[entry] = spot < wells && b == CONTROL_EQUATION ? own[spot].response : 0;
                v[entry] = term_slope(KERNEL_ARGUMENTS(couple_wells), own, spot, b);
            }
}
