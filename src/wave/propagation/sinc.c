#include "wave/propagation/sinc.h"

#include <math.h>

static double bessel_i0(double x)
{
    double sum = 1, term = 1;
    for (int k = 1; term > 1e-12 * sum; k++) {
        term *= x * x / (4 * k * k);
        sum += term;
    }
    return sum;
}

double arn_sinc(double x, int half_width)
{
    const double shape = M_PI / 2 * half_width, across = x / half_width;
    if (fabs(across) >= 1)
        return 0;
    if (fabs(x - round(x)) < 1e-7)
        return round(x) == 0;
    return sin(M_PI * x) / (M_PI * x) * bessel_i0(shape * sqrt(1 - across * across)) /
           bessel_i0(shape);
}
