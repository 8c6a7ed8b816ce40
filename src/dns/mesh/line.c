#include "dns/mesh/line.h"

#include <math.h>

static const double SAME_PLACE = 1e-13; /* of the largest coordinate */

arn_dns_line arn_dns_whole_line(const arn_dns_problem *problem, int axis)
{
    const arn_dns_axis *along = &problem->axes[axis];
    return (arn_dns_line){problem, axis,         !along->is_periodic,
                          0,       along->count, {&along->sides[0], &along->sides[1]},
                          {-1, -1}};
}

static double face_of(const arn_dns_line *line, int face)
{
    const int end = arn_clamped(face, line->low, line->high);
    if (line->has_ends && end != face)
        return 2 * face_of(line, end) - face_of(line, 2 * end - face);
    const arn_dns_axis *axis = &line->problem->axes[line->axis];
    const int own = axis->is_periodic ? arn_dns_wrapped(face, axis->count) : face;
    const int turns = (face - own) / axis->count;
    return axis->faces[own] + turns * arn_dns_length(axis);
}

/* Plain midpoints would lower the order to two. */
double arn_dns_position(const arn_dns_line *line, int half)
{
    if (half % 2 == 0)
        return face_of(line, half / 2);
    const int order = line->problem->order, cell = (half - 1) / 2;
    return ARN_DNS_INNER(order) * (face_of(line, cell) + face_of(line, cell + 1)) +
           ARN_DNS_OUTER(order) * (face_of(line, cell - 1) + face_of(line, cell + 2));
}

static double weight_at(const arn_dns_line *line, int offset)
{
    const int order = line->problem->order;
    return (offset < 0 ? -1 : 1) *
           (offset * offset == 1 ? ARN_DNS_NEAR(order) : ARN_DNS_FAR(order));
}

double arn_dns_width(const arn_dns_line *line, int half)
{
    double sum = 0;
    for (int offset = 1; offset <= 3; offset += 2)
        sum += weight_at(line, offset) *
               (arn_dns_position(line, half + offset) - arn_dns_position(line, half - offset));
    return sum;
}

void arn_dns_place(const arn_dns_problem *problem, int field, const int node[3], double place[3])
{
    FOR_AXES (axis) {
        const arn_dns_line line = arn_dns_whole_line(problem, axis);
        place[axis] = arn_dns_position(&line, arn_dns_half(field, axis, node[axis]));
    }
}

double arn_dns_area(const arn_dns_problem *problem, int field, const int node[3], int across)
{
    double product = 1;
    FOR_AXES (axis) {
        const arn_dns_line line = arn_dns_whole_line(problem, axis);
        if (axis != across)
            product *= arn_dns_width(&line, arn_dns_half(field, axis, node[axis]));
    }
    return product;
}

static bool is_same_place(const arn_dns_axis *axis, double a, double b)
{
    return fabs(a - b) <= SAME_PLACE * fmax(fabs(axis->faces[0]), fabs(axis->faces[axis->count]));
}

bool arn_dns_is_uniform(const arn_dns_axis *axis)
{
    for (int i = 0; i < axis->count; i++)
        if (!is_same_place(axis, axis->faces[i] - axis->faces[0],
                           i * arn_dns_length(axis) / axis->count))
            return false;
    return true;
}

bool arn_dns_is_symmetric(const arn_dns_axis *axis)
{
    const double *last = axis->faces + axis->count;
    for (int i = 0; i < axis->count; i++)
        if (!is_same_place(axis, axis->faces[i] - axis->faces[0], *last - last[-i]))
            return false;
    return true;
}

/* Whether diffusion sees the field mirrored about the surface's value, and not evenly. */
static bool is_held(const arn_dns_surface *surface, int field, int axis)
{
    if (field >= ARN_DNS_HEAT)
        return field == ARN_DNS_HEAT && surface->is_held;
    return field == axis || surface->kind == ARN_DNS_WALL || surface->kind == ARN_DNS_INFLOW;
}

double arn_dns_held_value(const arn_dns_surface *surface, int field, int axis)
{
    if (field >= ARN_DNS_HEAT)
        return surface->temperature;
    return field == axis ? 0 : surface->velocity[field].constant;
}

/* Mirrors a place into the line. What `weight` owes to the ends' values goes into `walls`. */
static int fold(const arn_dns_line *line, int field, int half, double *weight, double walls[2])
{
    while (line->has_ends && (half < 2 * line->low || half > 2 * line->high)) {
        const int end = half > 2 * line->high;
        half = 4 * (end ? line->high : line->low) - half;
        if (is_held(line->ends[end], field, line->axis)) {
            walls[end] += 2 * *weight;
            *weight = -*weight;
        }
    }
    return half;
}

/* Beside an obstacle, a slope is taken on the line's own mirrored mesh, so that it is exact for a
 * straight profile. The pressure's must instead be the gradient that the projection uses. */
static double slope_width(const arn_dns_line *line, int field, int half)
{
    if (field != ARN_DNS_PRESSURE)
        return arn_dns_width(line, half);
    const arn_dns_line whole = arn_dns_whole_line(line->problem, line->axis);
    double unused[2] = {0};
    return arn_dns_width(&whole, fold(line, field, half, unused, unused));
}

arn_dns_row arn_dns_second_difference(const arn_dns_line *line, int field, int index)
{
    const arn_dns_line whole = arn_dns_whole_line(line->problem, line->axis);
    const int half = arn_dns_half(field, line->axis, index);
    arn_dns_row row = {0};
    if (line->problem->axes[line->axis].count == 1)
        return row;
    for (int out = -3; out <= 3; out += 2) {
        const double outer = weight_at(line, out) /
                             (arn_dns_width(&whole, half) * slope_width(line, field, half + out));
        for (int in = -3; in <= 3; in += 2) {
            double weight = outer * weight_at(line, in);
            const int node = fold(line, field, half + out + in, &weight, row.walls);
            row.weights[ARN_DNS_HALO + (node - half) / 2] += weight;
        }
    }
    for (int end = 0; line->has_ends && end < 2; end++) {
        const int wall = ARN_DNS_HALO + (end ? line->high : line->low) - index;
        if (field == line->axis && wall >= 0 && wall < ARN_DNS_STENCIL)
            row.walls[end] = row.weights[wall] += row.walls[end];
        row.constant += row.walls[end] * arn_dns_held_value(line->ends[end], field, line->axis);
    }
    return row;
}
