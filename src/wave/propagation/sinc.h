/* Interpolation by a sinc in a Kaiser window (Hicks, Geophysics 67, 2002). */
#ifndef ARN_WAVE_PROPAGATION_SINC_H
#define ARN_WAVE_PROPAGATION_SINC_H

/* The half-widths of the two windows, in samples. Up to half the Nyquist frequency, the error is
 * about 1e-3 in space and 1e-5 in time. */
enum {
    ARN_SINC_IN_SPACE = 4,
    ARN_SINC_IN_TIME = 8
};

/* The weight of a sample at a distance x. It is exactly 0 or 1 within rounding of a whole x. */
double arn_sinc(double x, int half_width);

#endif
