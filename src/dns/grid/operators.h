/* The scheme's operators, for all ranks at once. Each fills the halos that it needs, while it works
 * on the interior, and leaves zeros in the solids. kernels.h gives their formulas. */
#ifndef ARN_DNS_GRID_OPERATORS_H
#define ARN_DNS_GRID_OPERATORS_H

#include "dns/grid/grid.h"

void arn_dns_fill_ghosts(const arn_dns_grid *grid, arn_dns_halo halo, double *array);

/* Of a pressure, or of a state. */
void arn_dns_clear_solids(const arn_dns_grid *grid, bool is_pressure, double *array);

typedef struct arn_dns_weights {
    double convection, diffusion, forces;
    double keep, step, memory;
    bool remembers;
} arn_dns_weights;

void arn_dns_advance(const arn_dns_grid *grid, arn_dns_weights weights, double *state,
                     double *history, double *next);

typedef struct arn_dns_flux_sums {
    double size;      /* the norm that a divergence is small beside */
    double flow_rate; /* along the driven axis */
} arn_dns_flux_sums;

/* `sums` may be NULL, which saves a wait. */
void arn_dns_divergence(const arn_dns_grid *grid, double scale, double *state, double *result,
                        arn_dns_flux_sums *sums);

void arn_dns_correct(const arn_dns_grid *grid, double scale, double *pressure, double shift,
                     double *state);
void arn_dns_laplacian(const arn_dns_grid *grid, double *pressure, double *result);
void arn_dns_relax(const arn_dns_grid *grid, double keep, const double *r, double used,
                   const double *w, double *x);

double arn_dns_outflow(const arn_dns_grid *grid, const double *state);

/* Shifts the outlets' velocity so that this much flows out. */
void arn_dns_balance_outlets(const arn_dns_grid *grid, double outflow, double *state);

typedef struct arn_dns_integrals {
    double product, plain, square;
} arn_dns_integrals;

/* Of a field in two states, or of two pressures. The first gives only this rank's part. */
arn_dns_integrals arn_dns_own_integrals(const arn_dns_grid *grid, int field, const double *a,
                                        const double *b);
arn_dns_integrals arn_dns_integrate(const arn_dns_grid *grid, int field, const double *a,
                                    const double *b);

typedef struct arn_dns_bounds {
    double squares, convective, diffusive, combined;
} arn_dns_bounds;

arn_dns_bounds arn_dns_survey(const arn_dns_grid *grid, double ratio, const double *state);

void arn_dns_centre(const arn_dns_grid *grid, double *state, double *centred);

/* x = a x + b y + c z, for so many fields. */
void arn_dns_combine(const arn_dns_grid *grid, int fields, double a, double *x, double b,
                     const double *y, double c, const double *z);

/* Makes the mean over the fluid's `volume` zero. */
void arn_dns_level(const arn_dns_grid *grid, double volume, double *pressure);

/* The arguments of DNS_REGION. */
#define ARN_DNS_REGION(grid, region)                                                              \
    .first_i = (region)->box.low[ARN_X],                                                          \
    .slices = (arn_box_length(&(region)->box, ARN_X) + ARN_SLICE - 1) / ARN_SLICE,                \
    .first_j = (region)->box.low[ARN_Y], .end_j = (region)->box.high[ARN_Y],                      \
    .band = (region)->band, .first_k = (region)->box.low[ARN_Z],                                  \
    .planes = arn_box_length(&(region)->box, ARN_Z), .pitch = (grid)->pitch,                      \
    .plane = (grid)->plane, .field_size = (grid)->field_size, .table_pitch = (grid)->table_pitch, \
    .tables = (grid)->tables, .order = (grid)->problem->order, .velocities = (grid)->velocities,  \
    .has_heat = (grid)->problem->has_heat

#endif
