/* The central second difference of order 2 `radius`, on a spacing of one. */
#ifndef ARN_WAVE_PROPAGATION_STENCIL_H
#define ARN_WAVE_PROPAGATION_STENCIL_H

enum {
    ARN_LARGEST_RADIUS = 8
};

/* D p = second[0] p_0 + the sum of second[r] (p_r + p_-r). It is also -G' G, where the first
 * difference G p = the sum of first[r] p_r belongs to the place `centre`. */
typedef struct arn_wave_stencil {
    int radius;
    double second[ARN_LARGEST_RADIUS + 1], first[ARN_LARGEST_RADIUS + 1];
    double centre;
} arn_wave_stencil;

arn_wave_stencil arn_wave_stencil_of(int radius);

/* What -D makes of the wavenumber k, in place of k^2. */
double arn_wave_symbol(const arn_wave_stencil *stencil, double k);

/* With fewer nodes in a wavelength, a wave is over 1% too slow. */
double arn_wave_least_nodes(const arn_wave_stencil *stencil);

#endif
