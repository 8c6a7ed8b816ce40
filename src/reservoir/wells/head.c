/* The weight of the fluid in a well's bore, taken from the end of the previous step.
 *
 * The stretch of bore above a connection holds what flows at that connection and below it. With
 * those surface volumes W, its density is (sum of W_a surface density_a) / (sum of W_a B_a). */
#include "reservoir/wells/wells.h"

#include <math.h>

/* Each connection also counts with what it would flow at a nominal drawdown, which decides the
 * matter in a well that has not flowed yet. That drawdown is about the most by which the mixture
 * can change the head. With less, a well that barely flows would swing from step to step. */
static const double LEAST_DRAWDOWN = 100, DENSITY_CONTRAST = 300;
static const double NOMINAL_DENSITY = 900; /* only to estimate the pressure at which B is taken */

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
    int pressure_node; /* whose pressure it goes by */
    double head;
    double head_by_volume[ARN_PHASES], head_by_pressure;
} stretch;

static well_view view_well(const arn_wells *wells, const arn_cells *cells,
                           const arn_well_setting *settings, int well)
{
    const arn_bore *bore = &wells->bores[well];
    const bool has_flowed =
        !arn_bore_is_shut(bore) && bore->setting->injector == settings[well].injector;
    const double *depth = cells->mesh.model->grid.depth;
    double top = INFINITY, bottom = -INFINITY;
    for (int k = 0; k < settings[well].connection_count; k++) {
        top = fmin(top, depth[settings[well].connections[k].cell]);
        bottom = fmax(bottom, depth[settings[well].connections[k].cell]);
    }
    const double drawdown = LEAST_DRAWDOWN + DENSITY_CONTRAST * ARN_GRAVITY * (bottom - top);
    return (well_view){wells, cells, well, &settings[well], has_flowed, drawdown};
}

/* The phase that the nominal flow of `phase` counts for. */
static int nominal_phase(const well_view *view, int phase)
{
    return view->setting->injector ? ARN_WATER : phase;
}

static dual nominal_flow(const well_view *view, int connection, const arn_link *link, int phase)
{
    return dual_scale(view->nominal_drawdown * view->setting->connections[connection].factor,
                      link->mobility[phase]);
}

/* Adds a connection's flow to the volumes from below it, and weighs the stretch above it. */
static stretch climb(const well_view *view, int connection, double volume[ARN_PHASES])
{
    const arn_cells *cells = view->cells;
    const arn_well_setting *setting = view->setting;
    stretch s = {.link = arn_mesh_find_link(&cells->mesh, view->well, setting, connection)};
    const arn_link *link = &view->wells->links[s.link];
    FOR_BLOCK (a) {
        volume[nominal_phase(view, a)] += nominal_flow(view, connection, link, a).value;
        if (view->has_flowed)
            volume[a] += fabs(link->inflow[a].by_cell.value);
    }

    const double *depth = cells->mesh.model->grid.depth;
    const double bottom = depth[setting->connections[connection].cell];
    const double top = connection > 0 ? depth[setting->connections[connection - 1].cell]
                                      : setting->reference_depth;
    s.fall = ARN_GRAVITY * (bottom - top);
    s.pressure_node = view->has_flowed ? view->wells->bores[view->well].node : link->node;
    const double below_node =
        (top + bottom) / 2 - (view->has_flowed ? setting->reference_depth : bottom);
    const double pressure =
        cells->state[s.pressure_node] + NOMINAL_DENSITY * ARN_GRAVITY * below_node;

    double mass = 0, surface_density[ARN_PHASES];
    dual bulk = dual_constant(0), volume_factor[ARN_PHASES];
    FOR_BLOCK (a) {
        const phase_pvt pvt = pvt_at(cells->curves, a, cells->mesh.pvt_region[link->node],
                                     dual_unknown(pressure, BY_PRESSURE));
        surface_density[a] = pvt.surface_density;
        volume_factor[a] = dual_inverse(pvt.shrinkage);
        mass += volume[a] * surface_density[a];
        bulk = dual_add(bulk, dual_scale(volume[a], volume_factor[a]));
    }
    const double density = mass / bulk.value;
    s.head = s.fall * density;
    s.head_by_pressure = -s.head * bulk.slope[BY_PRESSURE] / bulk.value;
    FOR_BLOCK (a)
        s.head_by_volume[a] =
            s.fall * (surface_density[a] - density * volume_factor[a].value) / bulk.value;
    return s;
}

/* Water, in case nothing below a stretch can flow at all. */
#define TRACE_OF_WATER      \
    {                       \
        [ARN_WATER] = 1e-30 \
    }

void arn_wells_set_heads(arn_wells *wells, const arn_cells *cells, const arn_well_setting *settings)
{
    for (int well = 0; well < wells->count; well++) {
        const arn_well_setting *setting = &settings[well];
        if (setting->status == ARN_WELL_SHUT)
            continue;
        const well_view view = view_well(wells, cells, settings, well);
        double volume[ARN_PHASES] = TRACE_OF_WATER;
        for (int k = setting->connection_count - 1; k >= 0; k--) {
            const stretch s = climb(&view, k, volume);
            wells->head[s.link] = s.head;
        }

        double head = 0;
        for (int k = 0; k < setting->connection_count; k++) {
            const int link = arn_mesh_find_link(&cells->mesh, well, setting, k);
            head += wells->head[link];
            wells->head[link] = head;
        }
    }
}

/* Passes `by_volume`, a derivative by one connection's share of the volumes, on to its sources. */
static void pull_back_volumes(const well_view *view, int connection, const double *by_volume,
                              double (*by_rate)[ARN_PHASES], double *by_state)
{
    const int index = arn_mesh_find_link(&view->cells->mesh, view->well, view->setting, connection);
    const arn_link *link = &view->wells->links[index];
    FOR_BLOCK (a) {
        if (view->has_flowed)
            by_rate[index][a] += link->inflow[a].by_cell.value < 0 ? -by_volume[a] : by_volume[a];
        const dual nominal = nominal_flow(view, connection, link, a);
        FOR_BLOCK (b)
            by_state[arn_cell_index(view->cells, link->node, b)] +=
                by_volume[nominal_phase(view, a)] * nominal.slope[b];
    }
}

void arn_wells_pull_back_heads(const arn_wells *wells, const arn_cells *cells,
                               const arn_well_setting *settings, const double *by_head,
                               double (*by_rate)[ARN_PHASES], double *by_state)
{
    for (int well = 0; well < wells->count; well++) {
        const arn_well_setting *setting = &settings[well];
        if (setting->status == ARN_WELL_SHUT)
            continue;
        const well_view view = view_well(wells, cells, settings, well);

        /* A stretch weighs on every connection below it, and holds the flow of each of them. */
        double volume[ARN_PHASES] = TRACE_OF_WATER, by_stretch = 0;
        for (int k = setting->connection_count - 1; k >= 0; k--) {
            const stretch s = climb(&view, k, volume);
            by_stretch += by_head[s.link];
            by_state[s.pressure_node] += by_stretch * s.head_by_pressure;
            double by_volume[ARN_PHASES];
            FOR_BLOCK (a)
                by_volume[a] = by_stretch * s.head_by_volume[a];
            for (int below = k; below < setting->connection_count; below++)
                pull_back_volumes(&view, below, by_volume, by_rate, by_state);
        }
    }
}
