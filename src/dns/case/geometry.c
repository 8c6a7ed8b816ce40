/* The mesh and the obstacles of a case. */
#include "dns/case/case.h"

#include <float.h>
#include <math.h>

enum {
    MOST_CELLS = 100000, /* along an axis */
    LEAST_CELLS = 4
};

/* Between the sizes of neighbouring cells. The scheme's volumes stay well above zero up to this. */
static const double LARGEST_RATIO = 2.5;

/* ---- The mesh ---- */

typedef struct part {
    double length, tanh, sine, ratio;
    int cells;
} part;

/* The share of a part's length that lies before one of its faces. */
static double share_before(const part *form, int face)
{
    const double s = (double)face / form->cells;
    if (form->tanh > 0)
        return 0.5 + 0.5 * tanh(form->tanh * (2 * s - 1)) / tanh(form->tanh);
    if (form->ratio == 1 || form->cells == 1)
        return s - form->sine * sin(2 * M_PI * s) / (2 * M_PI);
    const double growth = log(form->ratio) / (form->cells - 1);
    return expm1(growth * face) / expm1(growth * form->cells);
}

static bool read_part(arn_settings *settings, arn_yaml *item, part *form)
{
    *form = (part){.ratio = 1};
    const int faults = settings->fault_count;
    if (item->kind != ARN_YAML_MAP)
        arn_settings_refuse(settings, item, "expected an axis like {length: 1, cells: 64}");
#define STRETCH(key, low, high) \
    arn_dns_read_number(settings, arn_settings_take(settings, item, #key), low, high, &form->key)
    arn_dns_read_number(settings, arn_settings_require(settings, item, "length"),
                        1 / ARN_DNS_FARTHEST, ARN_DNS_FARTHEST, &form->length);
    arn_setting_whole(settings, arn_settings_require(settings, item, "cells"), 1, MOST_CELLS,
                      &form->cells);
    if (STRETCH(tanh, 0, INFINITY) + STRETCH(sine, -INFINITY, INFINITY) +
            STRETCH(ratio, DBL_MIN, INFINITY) >
        1)
        arn_settings_refuse(settings, item, "expected only one of tanh, sine and ratio");
    return settings->fault_count == faults && !settings->arena->failed;
}

static bool check_stretching(arn_settings *settings, const arn_yaml *node, const arn_dns_axis *axis,
                             int first)
{
    for (int i = first; i < axis->count; i++) {
        const int other = i > 0 ? i - 1 : axis->is_periodic ? axis->count - 1 : 0;
        const double size = axis->faces[i + 1] - axis->faces[i];
        const double other_size = axis->faces[other + 1] - axis->faces[other];
        if (size > 0 && size <= LARGEST_RATIO * other_size && other_size <= LARGEST_RATIO * size)
            continue;
        arn_settings_refuse(
            settings, node,
            "the mesh is stretched too hard: cell %d is %.3g wide, beside one of %.3g; "
            "expected a ratio of up to %g. Stretch it less, or take more cells",
            i + 1, size, other_size, LARGEST_RATIO);
        return false;
    }
    return true;
}

static bool add_part(arn_settings *settings, const arn_yaml *item, const part *form, double start,
                     arn_dns_axis *axis)
{
    const int first = axis->count;
    double *faces =
        first + form->cells > MOST_CELLS
            ? NULL
            : arn_arena_grow(settings->arena, axis->faces, first + form->cells + 1, sizeof *faces);
    if (first + form->cells > MOST_CELLS)
        arn_settings_refuse(settings, item, "that makes over %d cells along the axis", MOST_CELLS);
    if (!faces)
        return false;
    faces[0] = first == 0 ? start : faces[0];
    for (int face = 1; face <= form->cells; face++)
        faces[first + face] =
            faces[first] + form->length * (face < form->cells ? share_before(form, face) : 1);
    axis->faces = faces;
    axis->count += form->cells;
    return check_stretching(settings, item, axis, first);
}

static void read_axis(arn_settings *settings, arn_yaml *node, arn_dns_axis *axis)
{
    bool is_sound = true;
    for (arn_yaml *item = arn_settings_first(node); item; item = arn_settings_next(node, item)) {
        part form;
        double start = 0;
        if (item == arn_settings_first(node))
            arn_dns_read_number(settings, arn_settings_take(settings, item, "start"),
                                -ARN_DNS_FARTHEST, ARN_DNS_FARTHEST, &start);
        is_sound = read_part(settings, item, &form) && is_sound &&
                   add_part(settings, item, &form, start, axis);
    }
    if (!is_sound)
        axis->faces = NULL;
}

void arn_dns_read_mesh(arn_dns_case *posed)
{
    arn_settings *settings = &posed->settings;
    arn_settings_require(settings, settings->root, "mesh");
    arn_yaml *mesh = arn_settings_section(settings, settings->root, "mesh");
    arn_dns_axis *axes = posed->problem.axes;
    posed->mesh_node = mesh;
    read_axis(settings, arn_settings_require(settings, mesh, "x"), &axes[ARN_X]);
    read_axis(settings, arn_settings_require(settings, mesh, "y"), &axes[ARN_Y]);
    arn_yaml *depth = arn_settings_take(settings, mesh, "z");
    if (arn_settings_first(depth))
        read_axis(settings, depth, &axes[ARN_Z]);
    else
        axes[ARN_Z] = (arn_dns_axis){
            .count = 1,
            .faces = arn_arena_copy(settings->arena, (double[]){0, 1}, 2, sizeof(double))};
}

/* For when the sides are known. */
static void check_axes(arn_dns_case *posed)
{
    FOR_AXES (axis) {
        const arn_dns_axis *along = &posed->problem.axes[axis];
        const arn_yaml *node = arn_yaml_find(posed->mesh_node, (char[]){"xyz"[axis], '\0'});
        if (node && along->count < LEAST_CELLS && !(axis == ARN_Z && along->is_periodic))
            arn_settings_refuse(&posed->settings, node,
                                "%c has %d cells; expected %d or more. A 2D flow has no z",
                                "xyz"[axis], along -> count, LEAST_CELLS);
        else if (node && along->is_periodic)
            check_stretching(&posed->settings, node, along, 0);
    }
}

/* ---- Places ---- */

bool arn_dns_read_triple(arn_dns_case *posed, const arn_yaml *node, const arn_yaml *items[3])
{
    if (!node)
        return false;
    int count = 0;
    items[ARN_Z] = NULL;
    for (const arn_yaml *item = node->kind == ARN_YAML_LIST ? node->first : NULL; item;
         item = item->next)
        if (count++ < 3)
            items[count - 1] = item;
    const bool is_flat = arn_dns_is_flat(&posed->problem);
    if (count == 3 || (count == 2 && is_flat))
        return true;
    arn_settings_refuse(
        &posed->settings, node,
        "%s has %d items; expected a list like %s. Put a formula with commas in quotes",
        node->key ? node->key : "a point", count, is_flat ? "[x, y]" : "[x, y, z]");
    return false;
}

bool arn_dns_read_point(arn_dns_case *posed, const arn_yaml *node, double point[3])
{
    const arn_yaml *items[3];
    bool is_read = arn_dns_read_triple(posed, node, items);
    for (int axis = 0; is_read && axis < 3 && items[axis]; axis++) {
        const arn_dns_axis *along = &posed->problem.axes[axis];
        is_read =
            arn_dns_read_number(&posed->settings, items[axis], -INFINITY, INFINITY, &point[axis]) &&
            along->faces;
        if (!is_read)
            break;
        const double low = along->faces[0], high = along->faces[along->count],
                     slack = 1e-9 * (high - low);
        is_read = point[axis] >= low - slack && point[axis] <= high + slack;
        if (!is_read)
            arn_settings_refuse(&posed->settings, node,
                                "%c = %.10g is outside the mesh; expected %.10g to %.10g",
                                "xyz"[axis], point[axis], low, high);
    }
    return is_read && arn_dns_has_mesh(posed);
}

int arn_dns_nearest_face(const arn_dns_axis *axis, double place)
{
    int face = 0;
    while (face < axis->count && place > (axis->faces[face] + axis->faces[face + 1]) / 2)
        face++;
    return face;
}

static int snap(arn_dns_case *posed, const arn_yaml *node, int axis, double place, bool warns)
{
    const arn_dns_axis *along = &posed->problem.axes[axis];
    const int face = arn_dns_nearest_face(along, place);
    if (warns && fabs(along->faces[face] - place) > 1e-6 * arn_dns_length(along) / along->count)
        arn_log(posed->settings.arena->context, ARN_LOG_WARNING,
                "%s:%d: no face lies at %c = %.10g, so the obstacle ends at %.10g", node->origin,
                node->line, "xyz"[axis], place, along -> faces[face]);
    return face;
}

bool arn_dns_read_cells(arn_dns_case *posed, arn_yaml *section, bool must_fit, arn_index_box *cells)
{
    arn_settings *settings = &posed->settings;
    const arn_dns_axis *axes = posed->problem.axes;
    const arn_yaml *from = arn_settings_require(settings, section, "from"),
                   *to = arn_settings_require(settings, section, "to");
    if (!arn_dns_has_mesh(posed))
        return false;
    double low[3] = {0, 0, axes[ARN_Z].faces[0]},
           high[3] = {0, 0, axes[ARN_Z].faces[axes[ARN_Z].count]};
    if (!arn_dns_read_point(posed, from, low) || !arn_dns_read_point(posed, to, high))
        return false;
    FOR_AXES (axis) {
        cells->low[axis] = snap(posed, section, axis, fmin(low[axis], high[axis]), must_fit);
        cells->high[axis] = snap(posed, section, axis, fmax(low[axis], high[axis]), must_fit);
        if (arn_box_length(cells, axis) == 0) {
            arn_settings_refuse(settings, section, "from and to have no cell between them along %c",
                                "xyz"[axis]);
            return false;
        }
    }
    return true;
}

/* ---- Obstacles ---- */

static void check_regions(arn_dns_case *posed)
{
    arn_settings *settings = &posed->settings;
    arn_dns_regions regions;
    if (arn_dns_find_regions(settings->arena, &posed->problem, &regions) != ARN_OK) {
        settings->arena->failed = true;
        return;
    }
    const arn_yaml *list = arn_yaml_find(settings->root, "obstacles");
    if (regions.narrow_cells > 0)
        arn_settings_refuse(settings, posed->obstacle_nodes[regions.narrow_obstacle],
                            "obstacle %d is too close to another or to a side, with a gap of %d "
                            "cells along %c; expected none, or %d or more",
                            regions.narrow_obstacle + 1, regions.narrow_cells,
                            "xyz"[regions.narrow_axis], ARN_DNS_LEAST_GAP);
    else if (regions.count == 0)
        arn_settings_refuse(settings, list, "the obstacles leave no fluid");
    else if (regions.open_count > 1)
        arn_settings_refuse(settings, list,
                            "the obstacles part the inflow from an outlet; expected all open sides "
                            "to be connected");
    else if (posed->inflow_node && !regions.has_outlet)
        arn_settings_refuse(
            settings, posed->inflow_node,
            "there is an inflow with no outlet; expected a side of the type outflow");
    else if (posed->outflow_node && !regions.has_inlet)
        arn_settings_refuse(
            settings, posed->outflow_node,
            "there is an outflow with no inflow; expected a side of the type inflow");
    if (posed->holds_bulk_velocity)
        posed->problem.flow_rate *=
            regions.volume / arn_dns_length(&posed->problem.axes[posed->problem.driven_axis]);
}

void arn_dns_read_obstacles(arn_dns_case *posed)
{
    arn_settings *settings = &posed->settings;
    arn_dns_problem *problem = &posed->problem;
    arn_yaml *list = arn_settings_take(settings, settings->root, "obstacles");
    int count = 0;
    for (const arn_yaml *item = arn_settings_first(list); item;
         item = arn_settings_next(list, item))
        count++;
    problem->obstacles = ARN_NEW(settings->arena, arn_dns_obstacle, count);
    posed->obstacle_nodes = ARN_NEW(settings->arena, const arn_yaml *, count);
    for (arn_yaml *item = arn_settings_first(list); item && !settings->arena->failed;
         item = arn_settings_next(list, item)) {
        arn_dns_obstacle *obstacle = &problem->obstacles[problem->obstacle_count];
        posed->obstacle_nodes[problem->obstacle_count++] = item;
        if (item->kind != ARN_YAML_MAP)
            arn_settings_refuse(settings, item,
                                "expected an obstacle like {from: [0, 0, 0], to: [1, 1, 1]}");
        arn_dns_read_cells(posed, item, true, &obstacle->cells);
        obstacle->surface.is_held =
            arn_dns_read_number(settings, arn_settings_take(settings, item, "temperature"),
                                -INFINITY, INFINITY, &obstacle->surface.temperature);
        problem->has_heat |= obstacle->surface.is_held;
    }
    if (settings->fault_count == 0 && !settings->arena->failed)
        check_axes(posed);
    if (settings->fault_count == 0 && !settings->arena->failed)
        check_regions(posed);
}
