#include "deck/geometry.h"

#include "deck/box.h"

#include <math.h>
#include <string.h>

enum {
    MOST_VERTICES = 8 /* of a quadrilateral that two lines have cut */
};

/* ---- Points ---- */

/* a + factor b */
static arn_point add(arn_point a, double factor, arn_point b)
{
    for (int axis = 0; axis < 3; axis++)
        a.at[axis] += factor * b.at[axis];
    return a;
}

static double dot(arn_point a, arn_point b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static arn_point cross(arn_point a, arn_point b)
{
    return (arn_point){{a.at[1] * b.at[2] - a.at[2] * b.at[1],
                        a.at[2] * b.at[0] - a.at[0] * b.at[2],
                        a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static arn_point polygon_area(const arn_point *vertices, int count)
{
    arn_point area = {{0}};
    for (int k = 2; k < count; k++)
        area = add(area, 0.5,
                   cross(add(vertices[k - 1], -1, vertices[0]), add(vertices[k], -1, vertices[0])));
    return area;
}

/* ---- Corners ---- */

size_t arn_pillar_count(const arn_grid *grid)
{
    return (size_t)(grid->shape[0] + 1) * (size_t)(grid->shape[1] + 1);
}

void arn_corner_places(const arn_grid *grid, int cell, size_t places[ARN_CORNERS])
{
    const size_t nx = grid->shape[0], ny = grid->shape[1];
    const size_t i = cell % nx, j = cell / nx % ny, k = cell / nx / ny;
    for (size_t corner = 0; corner < ARN_CORNERS; corner++)
        places[corner] =
            2 * i + corner % 2 + 2 * nx * (2 * j + corner / 2 % 2 + 2 * ny * (2 * k + corner / 4));
}

void arn_corner_depths(const arn_grid *grid, int cell, double depths[ARN_CORNERS])
{
    if (!grid->corner_depths) {
        for (int corner = 0; corner < ARN_CORNERS; corner++)
            depths[corner] = grid->depth[cell] + (corner < 4 ? -0.5 : 0.5) * grid->size[2][cell];
        return;
    }
    size_t places[ARN_CORNERS];
    arn_corner_places(grid, cell, places);
    for (int corner = 0; corner < ARN_CORNERS; corner++)
        depths[corner] = grid->corner_depths[places[corner]];
}

size_t arn_pillar_at(const arn_grid *grid, int cell, int corner)
{
    const size_t i = arn_cell_coordinate(grid, cell, 0) + corner % 2;
    const size_t j = arn_cell_coordinate(grid, cell, 1) + corner / 2 % 2;
    return i + (grid->shape[0] + 1) * j;
}

static const double *pillar_of(const arn_grid *grid, int cell, int corner)
{
    return grid->pillars + ARN_PILLAR_ITEMS * arn_pillar_at(grid, cell, corner);
}

void arn_place_upright_pillars(const arn_grid *grid, double *pillars)
{
    double top = INFINITY, bottom = -INFINITY;
    for (int cell = 0; cell < grid->cell_count; cell++) {
        double depths[ARN_CORNERS];
        arn_corner_depths(grid, cell, depths);
        top = fmin(top, depths[0]);
        bottom = fmax(bottom, depths[4]);
    }
    double y = 0;
    for (int j = 0; j <= grid->shape[1]; j++) {
        double x = 0;
        for (int i = 0; i <= grid->shape[0]; i++, pillars += ARN_PILLAR_ITEMS) {
            memcpy(pillars, (const double[]){x, y, top, x, y, bottom},
                   ARN_PILLAR_ITEMS * sizeof *pillars);
            x += i < grid->shape[0] ? grid->size[0][i] : 0;
        }
        y += j < grid->shape[1] ? grid->size[1][arn_cell_at(grid, 0, j, 0)] : 0;
    }
}

/* A pillar without height is upright. */
static arn_point on_pillar(const double *pillar, double depth)
{
    const double height = pillar[5] - pillar[2];
    const double share = height != 0 ? (depth - pillar[2]) / height : 0;
    return (arn_point){{pillar[0] + share * (pillar[3] - pillar[0]),
                        pillar[1] + share * (pillar[4] - pillar[1]), depth}};
}

static void find_corners(const arn_grid *grid, int cell, arn_point corners[ARN_CORNERS])
{
    double depths[ARN_CORNERS];
    arn_corner_depths(grid, cell, depths);
    for (int corner = 0; corner < 4; corner++) {
        const double *pillar = pillar_of(grid, cell, corner);
        corners[corner] = on_pillar(pillar, depths[corner]);
        corners[corner + 4] = on_pillar(pillar, depths[corner + 4]);
    }
}

/* The kth corner on the way round a side. An upright side begins along its top. */
static int corner_of_side(arn_side side, int k)
{
    const int axis = (int)side / 2, first = axis == 0 ? 1 : 0, second = axis == 2 ? 1 : 2;
    return (int)side % 2 << axis | (k == 1 || k == 2) << first | (k >= 2) << second;
}

/* ---- Cells ---- */

/* The derivative along an axis of the trilinear map from the unit cube, at a point in it. */
static arn_point tangent(const arn_point corners[ARN_CORNERS], int axis, arn_point in_cube)
{
    const int first = (axis + 1) % 3, second = (axis + 2) % 3;
    arn_point sum = {{0}};
    for (int edge = 0; edge < 4; edge++) {
        const int from = edge % 2 << first | edge / 2 << second;
        const double weight = (edge % 2 ? in_cube.at[first] : 1 - in_cube.at[first]) *
                              (edge / 2 ? in_cube.at[second] : 1 - in_cube.at[second]);
        sum = add(sum, weight, add(corners[from | 1 << axis], -1, corners[from]));
    }
    return sum;
}

/* From the centre of a cell's minus side to that of its plus side. */
static arn_point span(const arn_point corners[ARN_CORNERS], int axis)
{
    return tangent(corners, axis, (arn_point){{0.5, 0.5, 0.5}});
}

/* Two Gauss points along each axis integrate the map's determinant exactly. */
double arn_measure_cell(arn_grid *grid, int cell)
{
    arn_point corners[ARN_CORNERS];
    find_corners(grid, cell, corners);
    for (int axis = 0; axis < 3; axis++) {
        const arn_point across = span(corners, axis);
        grid->size[axis][cell] = axis == 2 ? across.at[2] : hypot(across.at[0], across.at[1]);
    }

    double volume = 0, depth = 0;
    for (int corner = 0; corner < ARN_CORNERS; corner++) {
        arn_point gauss;
        for (int axis = 0; axis < 3; axis++)
            gauss.at[axis] = 0.5 + (corner >> axis & 1 ? 0.5 : -0.5) / sqrt(3);
        volume += dot(tangent(corners, 2, gauss),
                      cross(tangent(corners, 0, gauss), tangent(corners, 1, gauss)));
        depth += corners[corner].at[2];
    }
    grid->depth[cell] = depth / ARN_CORNERS;
    return fabs(volume) / ARN_CORNERS;
}

double arn_half_conductance(const arn_grid *grid, int cell, arn_side side, arn_point area)
{
    const int axis = (int)side / 2;
    if (!grid->corner_depths)
        return 2 * area.at[axis] / grid->size[axis][cell];
    arn_point corners[ARN_CORNERS];
    find_corners(grid, cell, corners);
    const arn_point across = span(corners, axis);
    return 2 * fabs(dot(area, across)) / dot(across, across);
}

/* ---- Sides ---- */

double arn_side_depth(const arn_grid *grid, int cell, arn_side side)
{
    double depths[ARN_CORNERS], sum = 0;
    arn_corner_depths(grid, cell, depths);
    for (int k = 0; k < 4; k++)
        sum += depths[corner_of_side(side, k)];
    return sum / 4;
}

arn_point arn_side_area(const arn_grid *grid, int cell, arn_side side)
{
    const int axis = (int)side / 2;
    if (!grid->corner_depths) {
        arn_point area = {{0}};
        area.at[axis] = grid->size[(axis + 1) % 3][cell] * grid->size[(axis + 2) % 3][cell];
        return area;
    }
    arn_point corners[ARN_CORNERS], round[4];
    find_corners(grid, cell, corners);
    for (int k = 0; k < 4; k++)
        round[k] = corners[corner_of_side(side, k)];
    return polygon_area(round, 4);
}

/* On the sheet between two pillars, a point is its share of the way from one to the other, and its
 * depth. Cells' edges are straight lines there. */
typedef struct outline {
    int count;
    arn_point vertices[MOST_VERTICES];
} outline;

/* Keeps what lies below (sign 1) or above (sign -1) the line between two depths. */
static outline cut(const outline *whole, double first, double second, double sign)
{
    outline part = {0};
    for (int k = 0; k < whole->count && part.count + 2 <= MOST_VERTICES; k++) {
        const arn_point from = whole->vertices[k], to = whole->vertices[(k + 1) % whole->count];
        const double before =
            sign * (from.at[2] - ((1 - from.at[0]) * first + from.at[0] * second));
        const double after = sign * (to.at[2] - ((1 - to.at[0]) * first + to.at[0] * second));
        if (before >= 0)
            part.vertices[part.count++] = from;
        if (before * after < 0)
            part.vertices[part.count++] = add(from, before / (before - after), add(to, -1, from));
    }
    return part;
}

arn_point arn_shared_area(const arn_grid *grid, int cell, arn_side side, int other)
{
    double own[ARN_CORNERS], others[ARN_CORNERS], beyond[4];
    arn_corner_depths(grid, cell, own);
    arn_corner_depths(grid, other, others);
    const int axis = (int)side / 2;
    if (!grid->corner_depths) {
        arn_point area = {{0}};
        area.at[axis] =
            fmax(fmin(own[4], others[4]) - fmax(own[0], others[0]), 0) * grid->size[1 - axis][cell];
        return area;
    }

    outline shared = {.count = 4};
    for (int k = 0; k < 4; k++) {
        shared.vertices[k] = (arn_point){{k == 1 || k == 2, 0, own[corner_of_side(side, k)]}};
        beyond[k] = others[corner_of_side(side ^ 1, k)];
    }
    shared = cut(&shared, beyond[0], beyond[1], 1);
    shared = cut(&shared, beyond[3], beyond[2], -1);

    const double *first = pillar_of(grid, cell, corner_of_side(side, 0));
    const double *second = pillar_of(grid, cell, corner_of_side(side, 1));
    for (arn_point *vertex = shared.vertices; vertex < shared.vertices + shared.count; vertex++) {
        const arn_point from = on_pillar(first, vertex->at[2]);
        *vertex = add(from, vertex->at[0], add(on_pillar(second, vertex->at[2]), -1, from));
    }
    return polygon_area(shared.vertices, shared.count);
}
