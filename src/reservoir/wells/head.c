/* The weight of the fluid in a well's bore, taken from the end of the previous step.
 *
 * The stretch of bore above a connection holds what flows at that connection and below it. With
 * those surface volumes W, its density is (sum of W_a surface density_a) / (their reservoir
 * volume). */
#include "reservoir/wells/wells.h"

#include <math.h>

/* Each connection also counts with what it would flow at a nominal drawdown, which decides the
 * matter in a well that has not flowed yet. That drawdown is about the most by which the mixture
 * can change the head. With less, a well that barely flows would swing from step to step. */
static const double LEAST_DRAWDOWN = 100, DENSITY_CONTRAST = 300;

enum {
    WEIGHINGS = 8
};

typedef struct well_view {
    const arn_wells *wells;
    const arn_cells *cells;
    int well;
    const arn_well_setting *setting; /* of the coming step */
    bool has_flowed;                 /* in the previous one, the same way */
    double nominal_drawdown;
} well_view;

typedef struct stretch {
    int link;
    double fall;       /* g times its height */
    int pressure_spot; /* whose pressure it goes by */
    int region;
    double pressure;
    double own_share; /* of its head, which adds to that pressure */
} stretch;

static well_view view_well(const arn_wells *wells, const arn_well_setting *settings, int well)
{
    const arn_cells *cells = wells->cells;
    const arn_bore *bore = &wells->bores[well];
    const bool has_flowed = !bore->is_shut && bore->injector == settings[well].injector;
    const double *depth = cells->mesh.model->grid.depth;
    double top = INFINITY, bottom = -INFINITY;
    for (int k = 0; k < settings[well].connection_count; k++) {
        top = fmin(top, depth[settings[well].connections[k].cell]);
        bottom = fmax(bottom, depth[settings[well].connections[k].cell]);
    }
    const double drawdown = LEAST_DRAWDOWN + DENSITY_CONTRAST * ARN_GRAVITY * (bottom - top);
    return (well_view){wells, cells, well, &settings[well], has_flowed, drawdown};
}

/* Only to estimate the pressure at which B is taken. */
static double nominal_density(const arn_well_setting *setting)
{
    return setting->injector && setting->injected_phase == ARN_GAS ? 150 : 900;
}

/* The phase that the nominal flow of `phase` counts for. */
static int nominal_phase(const well_view *view, int phase)
{
    return view->setting->injector ? view->setting->injected_phase : phase;
}

/* A component's nominal flow is this times its yield. */
static double nominal_factor(const well_view *view, int connection)
{
    return view->nominal_drawdown * arn_mesh_well_index(&view->cells->mesh, view->well,
                                                        &view->setting->connections[connection]);
}

/* Adds a connection's flow to the volumes from below it, and returns the stretch above it. */
static stretch climb(const well_view *view, int connection, double volume[ARN_PHASES])
{
    const arn_cells *cells = view->cells;
    const arn_well_setting *setting = view->setting;
    stretch s = {.link = arn_mesh_find_link(&cells->mesh, view->well, setting, connection)};
    const arn_link *link = &view->wells->links[s.link];
    const double factor = nominal_factor(view, connection);
    ALL_PHASES (a) {
        volume[nominal_phase(view, a)] += factor * link->yield[a].value;
        if (view->has_flowed)
            volume[a] += fabs(link->inflow[a].by_cell.value);
    }

    const double *depth = cells->mesh.model->grid.depth;
    const double bottom = depth[setting->connections[connection].cell];
    const double top = connection > 0 ? depth[setting->connections[connection - 1].cell]
                                      : setting->reference_depth;
    s.fall = ARN_GRAVITY * (bottom - top);
    s.pressure_spot = view->has_flowed ? view->well : view->wells->places[s.link].spot;
    const double at_spot =
        view->has_flowed ? view->wells->bores[view->well].pressure : link->pressure;
    const double below_spot =
        (top + bottom) / 2 - (view->has_flowed ? setting->reference_depth : bottom);
    s.pressure = at_spot + nominal_density(setting) * ARN_GRAVITY * below_spot;
    if (connection == 0) { /* it may be kilometres long, so its own weight sets its pressure */
        s.pressure = at_spot;
        s.own_share = view->has_flowed ? 0.5 : -0.5;
    }
    s.region = arn_pvt_region_of(&cells->mesh.model->grid, setting->connections[connection].cell);
    return s;
}

/* From the datum of a lift table to the reference depth, beside the stretch to the first link. */
static stretch stretch_to_datum(const well_view *view, stretch first)
{
    const arn_lift_table *table = &view->cells->mesh.model->lift_tables[view->setting->lift_table];
    first.link = view->wells->link_count + view->well;
    first.fall = ARN_GRAVITY * (view->setting->reference_depth - table->datum_depth);
    first.own_share = 0;
    return first;
}

/* The head across a stretch, with slopes by the volumes or else by the pressure. */
static dual weigh(const arn_cells *cells, const stretch *s, const double volume[ARN_PHASES],
                  bool by_volumes)
{
    const arn_pvt_region *fluids = &cells->mesh.model->pvt_regions[s->region];
    const dual base =
        by_volumes ? dual_constant(s->pressure) : dual_unknown(s->pressure, BY_PRESSURE);
    dual surface[ARN_PHASES], most[ARN_PHASES], mass = dual_constant(0), head = dual_constant(0);
    ALL_PHASES (a) {
        surface[a] = dual_constant(volume[a]);
        surface[a].slope[a] = by_volumes;
        mass = dual_add(mass, dual_scale(cells->surface_unit[a] * fluids->phase[a].surface_density,
                                         surface[a]));
    }
    for (int round = 0; round < (s->own_share != 0 && s->fall != 0 ? WEIGHINGS : 1); round++) {
        const dual pressure =
            dual_larger(dual_add(base, dual_scale(s->own_share, head)), dual_constant(ARN_BAR));
        ALL_PHASES (a)
            most[a] = arn_saturated_solute(cells->curves.on_host, a, s->region, pressure);
        head = dual_scale(s->fall,
                          dual_divide(mass, arn_reservoir_volume(cells->curves.on_host, s->region,
                                                                 pressure, most, surface)));
    }
    return head;
}

/* A trace of liquid, in case nothing below a stretch can flow at all. */
static void start_volumes(const arn_cells *cells, double volume[ARN_PHASES])
{
    const int liquid = ARN_HAS_PHASE(cells->present, ARN_WATER) ? ARN_WATER : ARN_OIL;
    ALL_PHASES (a)
        volume[a] = a == liquid ? 1e-30 : 0;
}

void arn_wells_set_heads(arn_wells *wells, const arn_well_setting *settings)
{
    for (int well = 0; well < wells->count; well++) {
        const arn_well_setting *setting = &settings[well];
        if (setting->status == ARN_WELL_SHUT)
            continue;
        const well_view view = view_well(wells, settings, well);
        double volume[ARN_PHASES];
        start_volumes(wells->cells, volume);
        for (int k = setting->connection_count - 1; k >= 0; k--) {
            const stretch s = climb(&view, k, volume);
            wells->head[s.link] = weigh(wells->cells, &s, volume, false).value;
            if (k == 0 && setting->lift_table >= 0) {
                const stretch above = stretch_to_datum(&view, s);
                wells->head[above.link] = weigh(wells->cells, &above, volume, false).value;
            }
        }

        double head = 0;
        for (int k = 0; k < setting->connection_count; k++) {
            const int link = arn_mesh_find_link(&wells->cells->mesh, well, setting, k);
            head += wells->head[link];
            wells->head[link] = head;
        }
    }
}

/* ---- Derivatives ---- */

void arn_list_nominal_flows(const arn_wells *wells, const arn_well_setting *settings, int well,
                            arn_link_flows *flows)
{
    const well_view view = view_well(wells, settings, well);
    for (int k = 0; k < view.setting->connection_count; k++) {
        const int index = arn_mesh_find_link(&wells->cells->mesh, well, view.setting, k);
        const double factor = nominal_factor(&view, k);
        flows[index].connection[ARN_FLOW_NOMINAL] = &view.setting->connections[k];
        ALL_PHASES (a)
            flows[index].inflow[ARN_FLOW_NOMINAL][a].by_cell =
                dual_scale(factor, wells->links[index].yield[a]);
    }
}

static void record_volumes(const well_view *view, const stretch *s, arn_tape *tape)
{
    const arn_inflow *inflow = view->wells->links[s->link].inflow;
    FOR_PHASES (a, view->cells->present) {
        arn_tape_add(tape, arn_at_phase(OF_BORE_VOLUME, view->well, nominal_phase(view, a)), 1,
                     arn_at_flow(s->link, ARN_FLOW_NOMINAL, a));
        if (view->has_flowed)
            arn_tape_add(tape, arn_at_phase(OF_BORE_VOLUME, view->well, a),
                         inflow[a].by_cell.value < 0 ? -1 : 1,
                         arn_at_flow(s->link, ARN_FLOW_RATE, a));
    }
}

static void record_stretch(const well_view *view, const stretch *s, const double *volume,
                           arn_tape *tape)
{
    const arn_tape_place head = arn_at(OF_NEXT_HEAD, s->link);
    const dual by_volume = weigh(view->cells, s, volume, true);
    FOR_PHASES (a, view->cells->present)
        arn_tape_add(tape, head, by_volume.slope[a], arn_at_phase(OF_BORE_VOLUME, view->well, a));
    if (!view->has_flowed || arn_bore_pressure_is_free(&view->wells->bores[view->well]))
        arn_tape_add(tape, head, weigh(view->cells, s, volume, false).slope[BY_PRESSURE],
                     arn_at_spot(OF_UNKNOWN, view->cells->present, s->pressure_spot, BY_PRESSURE));
}

void arn_record_heads(const arn_wells *wells, const arn_well_setting *settings, int well,
                      arn_tape *tape)
{
    const well_view view = view_well(wells, settings, well);
    double volume[ARN_PHASES];
    start_volumes(wells->cells, volume);
    for (int k = view.setting->connection_count - 1; k >= 0; k--) {
        const stretch s = climb(&view, k, volume);
        record_volumes(&view, &s, tape);
        record_stretch(&view, &s, volume, tape);
        if (k == 0 && view.setting->lift_table >= 0) {
            const stretch above = stretch_to_datum(&view, s);
            record_stretch(&view, &above, volume, tape);
        }
    }
    for (int k = 1; k < view.setting->connection_count; k++) {
        const int above = arn_mesh_find_link(&wells->cells->mesh, well, view.setting, k - 1);
        const int link = arn_mesh_find_link(&wells->cells->mesh, well, view.setting, k);
        arn_tape_add(tape, arn_at(OF_NEXT_HEAD, link), 1, arn_at(OF_NEXT_HEAD, above));
    }
}
