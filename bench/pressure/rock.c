#include "rock.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const int MODEL[3] = {60, 220, 85};
static const double SPACING[3] = {20, 10, 2}, WELL_RADIUS = 0.5;

static int mirrored(int index, int axis)
{
    const int within = index % MODEL[axis];
    return index / MODEL[axis] % 2 ? MODEL[axis] - 1 - within : within;
}

static double permeability(const double *rock, const int at[3], int axis)
{
    const int layer = axis * MODEL[2] + mirrored(at[2], 2);
    return rock[(layer * MODEL[1] + mirrored(at[1], 1)) * MODEL[0] + mirrored(at[0], 0)];
}

static double transmissibility(const double *rock, const int at[3], int axis, int step)
{
    int next[3] = {at[0], at[1], at[2]};
    next[axis] += step;
    const double own = permeability(rock, at, axis), other = permeability(rock, next, axis);
    const double shape = SPACING[0] * SPACING[1] * SPACING[2] / (SPACING[axis] * SPACING[axis]);
    return shape * 2 * own * other / (own + other);
}

/* Peaceman's, for rock that is the same along x and y. */
static double well_index(const double *rock, const int at[3])
{
    const double radius = 0.14 * hypot(SPACING[0], SPACING[1]);
    return 2 * M_PI * permeability(rock, at, 0) * SPACING[2] / log(radius / WELL_RADIUS);
}

/* Returns the number of entries, which come sorted. */
static int make_row(const double *rock, const pressure_system *system, int cell, int *column,
                    double *value)
{
    const int *size = system->size, stride[3] = {1, size[0], size[0] * size[1]};
    const int at[3] = {cell % size[0], cell / size[0] % size[1], cell / stride[2]};
    int count = 0, own = 0;
    double diagonal = 0;
    for (int side = -3; side <= 3; side++) {
        const int axis = abs(side) - 1, step = side < 0 ? -1 : 1;
        if (side == 0) {
            column[own = count++] = cell;
        } else if (at[axis] + step >= 0 && at[axis] + step < size[axis]) {
            column[count] = cell + step * stride[axis];
            value[count] = -transmissibility(rock, at, axis, step);
            diagonal -= value[count++];
        }
    }

    const int i = mirrored(at[0], 0), j = mirrored(at[1], 1);
    const int is_injector = i == 29 && j == 109;
    if (is_injector || (i % (MODEL[0] - 1) == 0 && j % (MODEL[1] - 1) == 0)) {
        diagonal += well_index(rock, at);
        system->b[cell] = is_injector * well_index(rock, at);
    }
    value[own] = diagonal;
    return count;
}

pressure_system make_pressure_system(const char *path, const int copies[3])
{
    const size_t numbers = 3L * MODEL[0] * MODEL[1] * MODEL[2];
    double *rock = new_numbers(numbers);
    FILE *file = fopen(path, "rb");
    if (!file || fread(rock, sizeof(double), numbers, file) != numbers) {
        fprintf(stderr, "%s does not hold the permeabilities of SPE10 model 2\n", path);
        exit(EXIT_FAILURE);
    }
    fclose(file);

    pressure_system system = {{MODEL[0] * copies[0], MODEL[1] * copies[1], MODEL[2] * copies[2]},
                              .b = NULL};
    const int cells = system.size[0] * system.size[1] * system.size[2];
    int *start = calloc(cells + 1L, sizeof(int)), *column = calloc(7L * cells, sizeof(int));
    double *value = new_numbers(7L * cells);
    system.b = new_numbers(cells);
    if (!start || !column)
        abort();
    for (int cell = 0; cell < cells; cell++)
        start[cell + 1] =
            start[cell] + make_row(rock, &system, cell, column + start[cell], value + start[cell]);
    system.rows = (arn_matrix_arrays){sizeof system.rows, ARN_FORMAT_CSR,   cells,         1,
                                      .start = start,     .column = column, .value = value};
    free(rock);
    return system;
}
