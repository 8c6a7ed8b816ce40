#include "deck/well_index.h"

#include <math.h>

/* With a negative skin, a change of r0 could take the resistance to zero. */
static const double LEAST_RESISTANCE_SHARE = 0.01;

/* Net-to-gross shortens the cell's height. */
static double size_along(const arn_grid *grid, int cell, int axis)
{
    return grid->size[axis][cell] * (axis == 2 ? grid->net_to_gross[cell] : 1);
}

/* With k and d the permeabilities and sizes across the well, and q = sqrt(k2 / k1):
 *     r0 = 0.28 sqrt(q d1^2 + d2^2 / q) / (sqrt(q) + 1 / sqrt(q))
 * Here q is `stretch` times the deck's. It also sets d ln r0 / d ln q. */
static double equivalent_radius(const arn_grid *grid, const arn_connection *connection,
                                double stretch, double *slope)
{
    const int cell = connection->cell;
    const int first = (connection->axis + 1) % 3, second = (connection->axis + 2) % 3;
    const double q =
        stretch * sqrt(grid->permeability[second][cell] / grid->permeability[first][cell]);
    const double d1 = size_along(grid, cell, first), d2 = size_along(grid, cell, second);
    const double a = q * d1 * d1, b = d2 * d2 / q;
    *slope = ((a - b) / (a + b) - (q - 1) / (q + 1)) / 2;
    return 0.28 * sqrt(a + b) / (sqrt(q) + 1 / sqrt(q));
}

/* Kh = sqrt(k1 k2) length */
void arn_measure_connection(const arn_grid *grid, const arn_connection *connection, double *radius,
                            double *kh)
{
    const int cell = connection->cell, axis = connection->axis;
    *kh =
        sqrt(grid->permeability[(axis + 1) % 3][cell] * grid->permeability[(axis + 2) % 3][cell]) *
        size_along(grid, cell, axis);
    double slope;
    *radius = *kh > 0 ? equivalent_radius(grid, connection, 1, &slope) : NAN;
}

double arn_connection_resistance(const arn_connection *connection, double radius)
{
    return log(fmax(2 * radius / connection->diameter, 1)) + connection->skin;
}

/* The factor on the index from a stretch of q, and the derivative of its logarithm by ln q. */
static double factor_of_radius(const arn_grid *grid, const arn_connection *connection,
                               double stretch, double *slope)
{
    const double before =
        arn_connection_resistance(connection, equivalent_radius(grid, connection, 1, slope));
    const double radius = equivalent_radius(grid, connection, stretch, slope);
    const double after = arn_connection_resistance(connection, radius);
    const bool is_free =
        2 * radius > connection->diameter && after > LEAST_RESISTANCE_SHARE * before;
    *slope = is_free ? -*slope / after : 0;
    return before / fmax(after, LEAST_RESISTANCE_SHARE * before);
}

double arn_changed_well_index(const arn_model *model, const double *changes, int well,
                              const arn_connection *connection, double slope[3])
{
    const int active = model->grid.active_of_cell[connection->cell];
    const int first = (connection->axis + 1) % 3, second = (connection->axis + 2) % 3;
    const double k1 = changes[arn_change_index(model, ARN_CHANGE_PERMEABILITY + first, active)];
    const double k2 = changes[arn_change_index(model, ARN_CHANGE_PERMEABILITY + second, active)];
    const double power = connection->follows_permeability ? 0.5 : 0;
    double index = connection->factor *
                   exp(changes[arn_change_index(model, ARN_CHANGE_WELL, well)] + power * (k1 + k2));
    double by_stretch = 0;
    if (connection->radius_follows)
        index *= factor_of_radius(&model->grid, connection, exp((k2 - k1) / 2), &by_stretch);
    slope[connection->axis] = 0;
    slope[first] = power - by_stretch / 2;
    slope[second] = power + by_stretch / 2;
    return index;
}
