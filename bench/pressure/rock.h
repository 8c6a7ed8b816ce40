/* The pressure system of SPE10 model 2: two-point transmissibilities on cells of 20 x 10 x 2 ft,
 * closed sides, and five wells through all layers, at pressure 1 in the middle and 0 in the
 * corners. */
#ifndef BENCH_PRESSURE_ROCK_H
#define BENCH_PRESSURE_ROCK_H

#include "../sparse/system.h"

typedef struct pressure_system {
    int size[3];
    arn_matrix_arrays rows; /* CSR */
    double *b;
} pressure_system;

/* The file has 3 x 85 x 220 x 60 doubles: the permeabilities along x, y and z. The model, with its
 * wells, is laid down `copies` times along each axis, mirrored in turn. */
pressure_system make_pressure_system(const char *path, const int copies[3]);

#endif
