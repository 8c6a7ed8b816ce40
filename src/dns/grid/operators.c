#include "dns/grid/operators.h"

#include "backend/memory.h"
#include "dns/grid/kernels.h"

#include <math.h>

static void fill_sides(const arn_dns_grid *grid, arn_dns_halo halo, double *array)
{
    FOR_AXES (axis)
        arn_dns_run_moves(&grid->backend, &grid->ghosts[halo].sides[axis], array, array);
}

void arn_dns_fill_ghosts(const arn_dns_grid *grid, arn_dns_halo halo, double *array)
{
    arn_dns_run_transfer(&grid->ghosts[halo].exchange, array, array);
    fill_sides(grid, halo, array);
}

/* Before the interior, the halos are sent. Before the first shell they must have come, and the
 * sides are mirrored again for the edges that they share with them. */
static bool has_region(const arn_dns_grid *grid, const arn_dns_sweep *sweep, int number,
                       arn_dns_halo halo, double *array)
{
    if (array && number == 0)
        arn_dns_send(&grid->ghosts[halo].exchange, array, array);
    if (array && number == 1)
        arn_dns_receive(&grid->ghosts[halo].exchange, array);
    if (array && number <= (sweep->count > 1))
        fill_sides(grid, halo, array);
    return number < sweep->count;
}

/* Launches a kernel on each region of a sweep, in which the halos of `array` are needed. */
#define SWEEP(kernel, sweep, halo, array, ...)                                             \
    for (const arn_dns_region *region = grid->sweep.regions;                               \
         has_region(grid, &grid->sweep, (int)(region - grid->sweep.regions), halo, array); \
         region++)                                                                         \
        if (region->rows > 0)                                                              \
    ARN_LAUNCH(&grid->backend, kernel, region->rows, ARN_DNS_REGION(grid, region), __VA_ARGS__)

#define REGION_PARTIALS (grid->partials + (long)region->first_row * ARN_DNS_MOST_PARTIALS)

/* Combines this rank's rows. The last `maxima` of the results are largest values. */
static void gather_partials(const arn_dns_grid *grid, int count, int maxima, double *results)
{
    arn_backend_download(&grid->backend, grid->host_partials, grid->partials,
                         sizeof(double) * ARN_DNS_MOST_PARTIALS * grid->cells.rows);
    for (int k = 0; k < count; k++) {
        results[k] = 0;
        for (long row = 0; row < grid->cells.rows; row++) {
            const double value = grid->host_partials[row * ARN_DNS_MOST_PARTIALS + k];
            results[k] = k < count - maxima ? results[k] + value : fmax(results[k], value);
        }
    }
}

void arn_dns_clear_solids(const arn_dns_grid *grid, bool is_pressure, double *array)
{
    const arn_dns_corrections *all = &grid->corrections;
    arn_dns_run_moves(&grid->backend, is_pressure ? &all->solid_pressure : &all->solid_state, NULL,
                      array);
}

void arn_dns_advance(const arn_dns_grid *grid, arn_dns_weights weights, double *state,
                     double *history, double *next)
{
    SWEEP(dns_advance, nodes, ARN_DNS_OF_STATE, state, .constants = grid->constants,
          .convection = weights.convection, .diffusion = weights.diffusion,
          .forces = weights.forces, .keep = weights.keep, .step = weights.step,
          .memory = weights.memory, .remembers = weights.remembers, .state = state,
          .history = history, .next = next);
    const arn_dns_corrections *all = &grid->corrections;
    const arn_dns_sums *const lists[] = {&all->convection, &all->diffusion, &all->forces};
    const double shares[] = {weights.convection, weights.diffusion, weights.forces};
    for (int k = 0; k < ARN_COUNT_OF(lists); k++) {
        arn_dns_add_sums(&grid->backend, lists[k], weights.step * shares[k], state, next);
        arn_dns_add_sums(&grid->backend, lists[k], weights.remembers * shares[k], state, history);
    }
    arn_dns_clear_solids(grid, false, next);
}

void arn_dns_divergence(const arn_dns_grid *grid, double scale, double *state, double *result,
                        arn_dns_flux_sums *sums)
{
    const int driven = grid->problem->driven_axis;
    SWEEP(dns_divergence, cells, ARN_DNS_OF_NORMALS, state, .scale = scale, .driven = driven,
          .state = state, .result = result, .partials = REGION_PARTIALS);
    arn_dns_add_sums(&grid->backend, &grid->corrections.divergence, scale, state, result);
    arn_dns_clear_solids(grid, true, result);
    if (!sums)
        return;
    double totals[2];
    gather_partials(grid, 2, 0, totals);
    arn_split_sum(grid->backend.split, totals, 2, 0);
    *sums = (arn_dns_flux_sums){sqrt(totals[0]),
                                totals[1] / arn_dns_length(&grid->problem->axes[driven])};
}

void arn_dns_correct(const arn_dns_grid *grid, double scale, double *pressure, double shift,
                     double *state)
{
    SWEEP(dns_correct, cells, ARN_DNS_OF_PRESSURE, pressure, .scale = scale,
          .driven = grid->problem->driven_axis, .shift = shift, .pressure = pressure,
          .state = state);
    arn_dns_add_sums(&grid->backend, &grid->corrections.gradient, scale, pressure, state);
    arn_dns_clear_solids(grid, false, state);
}

void arn_dns_laplacian(const arn_dns_grid *grid, double *pressure, double *result)
{
    SWEEP(dns_laplacian, cells, ARN_DNS_OF_PRESSURE, pressure, .pressure = pressure,
          .result = result);
    arn_dns_add_sums(&grid->backend, &grid->corrections.laplacian, 1, pressure, result);
    arn_dns_clear_solids(grid, true, result);
}

void arn_dns_relax(const arn_dns_grid *grid, double keep, const double *r, double used,
                   const double *w, double *x)
{
    SWEEP(dns_relax, cells, 0, NULL, .keep = keep, .used = used, .r = r, .w = w, .x = x);
    arn_dns_clear_solids(grid, true, x);
}

double arn_dns_outflow(const arn_dns_grid *grid, const double *state)
{
    double flux = 0;
    arn_dns_total_sums(&grid->backend, &grid->outlets.flux, state, &flux);
    arn_split_sum(grid->backend.split, &flux, 1, 0);
    return flux;
}

void arn_dns_balance_outlets(const arn_dns_grid *grid, double outflow, double *state)
{
    const arn_dns_outlets *outlets = &grid->outlets;
    if (outlets->area > 0)
        arn_dns_add_sums(&grid->backend, &outlets->shift,
                         (outflow - arn_dns_outflow(grid, state)) / outlets->area, NULL, state);
}

arn_dns_integrals arn_dns_own_integrals(const arn_dns_grid *grid, int field, const double *a,
                                        const double *b)
{
    const long offset = arn_dns_own_piece(grid, field).view.offset;
    SWEEP(dns_dot, cells, 0, NULL, .field = field, .a = a + offset, .b = b + offset,
          .partials = REGION_PARTIALS);
    double totals[3];
    gather_partials(grid, 3, 0, totals);
    return (arn_dns_integrals){totals[0], totals[1], totals[2]};
}

arn_dns_integrals arn_dns_integrate(const arn_dns_grid *grid, int field, const double *a,
                                    const double *b)
{
    const arn_dns_integrals own = arn_dns_own_integrals(grid, field, a, b);
    double totals[] = {own.product, own.plain, own.square};
    arn_split_sum(grid->backend.split, totals, 3, 0);
    return (arn_dns_integrals){totals[0], totals[1], totals[2]};
}

arn_dns_bounds arn_dns_survey(const arn_dns_grid *grid, double ratio, const double *state)
{
    SWEEP(dns_survey, cells, 0, NULL, .ratio = ratio, .state = state, .partials = REGION_PARTIALS);
    double totals[4];
    gather_partials(grid, 4, 3, totals);
    arn_split_sum(grid->backend.split, totals, 4, 3);
    return (arn_dns_bounds){totals[0], totals[1], totals[2], totals[3]};
}

void arn_dns_centre(const arn_dns_grid *grid, double *state, double *centred)
{
    SWEEP(dns_centre, cells, ARN_DNS_OF_NORMALS, state, .state = state, .centred = centred);
    arn_dns_add_sums(&grid->backend, &grid->corrections.centring, 1, state, centred);
    FOR_AXES (axis)
        arn_dns_clear_solids(grid, true, centred + axis * grid->field_size);
}

static void combine(const arn_dns_grid *grid, int fields, arn_dns_combine_args args)
{
    args.slices = (int)(fields * grid->field_size / ARN_SLICE);
    args.x -= grid->lead;
    args.y = args.y ? args.y - grid->lead : NULL;
    args.z = args.z ? args.z - grid->lead : NULL;
    arn_backend_launch(&grid->backend, arn_kernel_dns_combine(), (arn_shape){0},
                       ARN_CHUNKS(args.slices), &args);
}

void arn_dns_combine(const arn_dns_grid *grid, int fields, double a, double *x, double b,
                     const double *y, double c, const double *z)
{
    combine(grid, fields, (arn_dns_combine_args){.a = a, .x = x, .b = b, .y = y, .c = c, .z = z});
}

void arn_dns_level(const arn_dns_grid *grid, double volume, double *pressure)
{
    const double mean =
        arn_dns_integrate(grid, ARN_DNS_PRESSURE, pressure, pressure).plain / volume;
    combine(grid, 1, (arn_dns_combine_args){.a = 1, .x = pressure, .addend = -mean});
    arn_dns_clear_solids(grid, true, pressure);
}
