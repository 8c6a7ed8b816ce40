/* A shot on a small grid whose velocity changes from node to node, through the inner interface. */
#ifndef TESTS_WAVE_EXPERIMENT_H
#define TESTS_WAVE_EXPERIMENT_H

#include "backend/rig.h"
#include "wave/propagation/shot.h"

enum {
    RECEIVERS = 12
};

typedef struct experiment {
    arn_wave_grid grid;
    int steps, threads;
    arn_device_kind device;
    double courant;   /* the step, as a share of the stable one */
    double source[3]; /* as shares of the model's size */
    bool skips_quiet;
    arn_wave_blocking blocking; /* or zeros for the usual */
} experiment;

/* A shape of one row is 2D. */
experiment experiment_on(int nx, int ny, int nz, int order, int layer, bool has_free_top);

typedef struct outcome {
    float *traces;   /* a row for each step */
    float *pressure; /* in the model, at the end */
    long nodes;
    double updates;
} outcome;

outcome run_experiment(rig *r, const experiment *asked);

/* The largest magnitude of a, or of a - b. Either is NaN if a value is. */
double largest_of(const float *a, const float *b, long count);

#endif
