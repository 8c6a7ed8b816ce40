/* A source's strength over time. */
#ifndef ARN_WAVE_CASE_WAVELET_H
#define ARN_WAVE_CASE_WAVELET_H

#include "core/arena.h"

typedef struct arn_wavelet {
    double amplitude, delay;
    double ricker; /* its peak frequency, or 0 for one from a file */

    const char *path;
    double start, interval; /* of the samples, before the delay */
    int count;
    double *samples;

    /* In hertz: where the spectrum peaks, and where it falls under a thirtieth of that for good. */
    double peak, highest;
    double cubed; /* the root mean square of (2 pi f)^3 over the spectrum */
} arn_wavelet;

/* Reads any file, and describes the spectrum. An `interval` that is set means a single column. */
arn_status arn_wavelet_load(arn_arena *arena, arn_wavelet *wavelet);

/* Without what a sampling at `step` could not carry. */
double arn_wavelet_at(const arn_wavelet *wavelet, double time, double step);

/* The largest share of its peak that it has up to time zero. */
double arn_wavelet_cut_off(const arn_wavelet *wavelet);

#endif
