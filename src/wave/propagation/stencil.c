#include "wave/propagation/stencil.h"

#include <math.h>

enum {
    FACTOR_SWEEPS = 100
};

/* D is the three-point difference times a positive filter q, which has a factor f with q = f' f
 * (Fejer and Riesz). So G is a forward difference times f. */
static void factorise(arn_wave_stencil *stencil)
{
    const int radius = stencil->radius;
    double q[ARN_LARGEST_RADIUS] = {0}, f[ARN_LARGEST_RADIUS + 1] = {1};
    for (int j = 0; j < radius; j++)
        for (int r = j + 1; r <= radius; r++)
            q[j] += (r - j) * stencil->second[r];
    for (int sweep = 0; sweep < FACTOR_SWEEPS; sweep++)
        for (int j = radius - 1; j >= 0; j--) {
            double rest = q[j];
            for (int i = 1; i + j < radius; i++)
                rest -= f[i] * f[i + j];
            f[j] = j > 0 ? rest / f[0] : sqrt(rest);
        }
    for (int r = 0; r <= radius; r++) {
        stencil->first[r] = (r > 0 ? f[r - 1] : 0) - f[r];
        stencil->centre += r * r * stencil->first[r] / 2;
    }
}

/* second[r] = 2 (-1)^(r + 1) R!^2 / (r^2 (R - r)! (R + r)!) */
arn_wave_stencil arn_wave_stencil_of(int radius)
{
    arn_wave_stencil stencil = {.radius = radius};
    double ratio = -2;
    for (int r = 1; r <= radius; r++) {
        ratio *= -(double)(radius - r + 1) / (radius + r);
        stencil.second[r] = ratio / (r * r);
        stencil.second[0] -= 2 * stencil.second[r];
    }
    factorise(&stencil);
    return stencil;
}

double arn_wave_symbol(const arn_wave_stencil *stencil, double k)
{
    double sum = 0;
    for (int r = 1; r <= stencil->radius; r++)
        sum += stencil->second[r] * (2 - 2 * cos(r * k));
    return sum;
}

double arn_wave_least_nodes(const arn_wave_stencil *stencil)
{
    for (int tenths = 20;; tenths++) {
        const double k = 20 * M_PI / tenths;
        if (sqrt(arn_wave_symbol(stencil, k)) >= 0.99 * k)
            return tenths / 10.0;
    }
}
