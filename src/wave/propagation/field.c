#include "wave/propagation/field.h"

#include "backend/memory.h"
#include "wave/propagation/layers.h"
#include "wave/propagation/sweep.h"

#include <math.h>

/* Rows and planes are an odd number of cache lines apart, so that a stencil's fall into different
 * sets of the cache. */
static long padded(long count)
{
    return (count / ARN_WAVE_RUN | 1) * ARN_WAVE_RUN;
}

/* A run before each row is the halo of both it and the one before. Planes share their rows of halo
 * likewise. */
static arn_wave_array lay_out_pressure(const arn_wave_field *field)
{
    const arn_wave_grid *grid = &field->grid;
    const long run = field->slab.high[ARN_Z] + ARN_WAVE_RUN;
    const long pitch = run % (4L * ARN_WAVE_RUN) == 0 ? padded(run) : run;
    return (arn_wave_array){
        .low = {field->slab.low[ARN_X]},
        .plane = padded(pitch * (grid->is_flat ? 1 : grid->size[ARN_Y] + grid->stencil.radius)),
        .pitch = grid->is_flat ? 0 : pitch,
        .lead = ARN_WAVE_RUN};
}

void arn_wave_lay_out(const arn_backend *backend, const arn_wave_grid *grid, arn_wave_field *field)
{
    const arn_span own =
        arn_wave_slab(grid, arn_split_rank(backend->split), arn_split_size(backend->split));
    const int depth = arn_rounded_up(grid->size[ARN_Z], ARN_WAVE_RUN);
    *field = (arn_wave_field){
        backend, *grid, {{(int)own.begin}, {(int)own.end, grid->size[ARN_Y], depth}}, .centre = 0};
    field->blocking = arn_wave_choose_blocking(field);
    field->pressure[0] = field->pressure[1] = lay_out_pressure(field);
    field->factor = (arn_wave_array){
        .low = {(int)own.begin}, .plane = (long)grid->size[ARN_Y] * depth, .pitch = depth};
    arn_lay_out_layers(field);
}

/* An array, the planes that it has of the slab, and those of halo before and after them. */
typedef struct holding {
    arn_wave_array *array;
    long planes, before, after;
} holding;

enum {
    MOST_HOLDINGS = 15
};

/* The factor comes last. */
static int list_holdings(const arn_wave_field *whole, holding *list)
{
    arn_wave_field *field = (arn_wave_field *)whole;
    const long planes = arn_box_length(&field->slab, ARN_X), radius = field->grid.stencil.radius;
    int count = 0;
    for (int parity = 0; parity < 2; parity++)
        list[count++] = (holding){&field->pressure[parity], planes, radius, radius};
    for (arn_wave_zone *zone = field->zones; zone < field->zones + field->zone_count; zone++) {
        const arn_index_box own = arn_box_common(zone->box, &field->slab);
        const long length = arn_box_length(&own, ARN_X);
        list[count++] =
            (holding){&zone->psi, length, zone->axis == ARN_X && length ? radius : 0, 0};
        list[count++] = (holding){&zone->zeta, length, 0, 0};
    }
    list[count++] = (holding){&field->factor, planes, 0, 0};
    return count;
}

static double values_of(const holding *held)
{
    return (double)(held->before + held->planes + held->after) * (double)held->array->plane;
}

double arn_wave_bytes(const arn_wave_field *field, double *largest)
{
    holding list[MOST_HOLDINGS];
    const int count = list_holdings(field, list);
    double sum = *largest = 0;
    for (int k = 0; k < count; k++) {
        sum += sizeof(float) * values_of(&list[k]);
        *largest = fmax(*largest, sizeof(float) * values_of(&list[k]));
    }
    return sum;
}

/* Were the rounded weights to sum to more than zero, a constant would grow. */
static float balancing_weight(const float *second, int radius, double scale)
{
    double sum = 0;
    for (int r = 1; r <= radius; r++)
        sum -= 2 * scale * second[r];
    return (float)sum > sum ? nextafterf((float)sum, -INFINITY) : (float)sum;
}

static void set_weights(arn_arena *arena, arn_wave_field *field)
{
    const arn_wave_grid *grid = &field->grid;
    const int radius = grid->stencil.radius;
    float *weights = ARN_NEW(arena, float, 2L * (radius + 1));
    if (!weights)
        return;
    for (int r = 0; r <= radius; r++) {
        weights[r] = (float)grid->stencil.second[r];
        weights[radius + 1 + r] = (float)grid->stencil.first[r];
    }
    double sum_of_ratios = 0;
    FOR_AXES (axis) {
        const double ratio = pow(grid->spacing[ARN_Z] / grid->spacing[axis], 2);
        field->ratios[axis] = axis == ARN_Y && grid->is_flat ? 0 : (float)ratio;
        sum_of_ratios += field->ratios[axis];
    }
    weights[0] = balancing_weight(weights, radius, 1);
    field->centre = balancing_weight(weights, radius, sum_of_ratios);
    field->second = ARN_MOVE(arena, field->backend, weights, 2L * (radius + 1));
    field->first = field->second ? field->second + radius + 1 : NULL;
}

arn_status arn_wave_allocate(arn_arena *arena, arn_wave_field *field, double time_step,
                             double fastest, double frequency)
{
    field->time_step = time_step;
    holding list[MOST_HOLDINGS];
    const int count = list_holdings(field, list);
    for (const holding *held = list; held < list + count; held++) {
        float *values = ARN_NEW_ON(arena, field->backend, float, (size_t)values_of(held));
        if (values && held->planes > 0)
            held->array->corner = values + held->before * held->array->plane + held->array->lead;
    }
    set_weights(arena, field);
    arn_tune_layers(arena, field, fastest, frequency);
    return arn_backend_first_failure(field->backend, arn_arena_status(arena));
}

static void fill_factors(const arn_wave_field *field, const float *velocities, float *factors)
{
    const arn_wave_grid *grid = &field->grid;
    const double scale = field->time_step / grid->spacing[ARN_Z];
    for (int j = 0; j < grid->size[ARN_Y]; j++) {
        const float *row = velocities + (long)arn_wave_nearest(grid, ARN_Y, j) * grid->shape[ARN_Z];
        for (int k = 0; k < grid->size[ARN_Z]; k++) {
            const double courant =
                scale * row[arn_clamped(k - grid->before[ARN_Z], 0, grid->shape[ARN_Z] - 1)];
            factors[j * field->factor.pitch + k] = (float)(courant * courant);
        }
    }
}

arn_status arn_wave_set_velocity(arn_context *context, const arn_wave_field *field,
                                 arn_plane_source *source, void *user)
{
    const arn_wave_grid *grid = &field->grid;
    arn_arena work = {.context = context};
    float *velocities = ARN_NEW(&work, float, (long)grid->shape[ARN_Y] * grid->shape[ARN_Z]);
    float *factors = ARN_NEW(&work, float, field->factor.plane);
    arn_status status = arn_arena_status(&work);
    for (int i = field->slab.low[ARN_X], known = -1; i < field->slab.high[ARN_X]; i++) {
        if (status == ARN_OK && arn_wave_nearest(grid, ARN_X, i) != known) {
            known = arn_wave_nearest(grid, ARN_X, i);
            status = source(user, known, velocities);
            fill_factors(field, velocities, factors);
        }
        if (status == ARN_OK)
            arn_backend_upload(field->backend, arn_wave_plane(&field->factor, i), factors,
                               field->factor.plane * sizeof *factors);
    }
    arn_arena_release(&work);
    return arn_backend_first_failure(field->backend, status);
}

void arn_wave_clear(const arn_wave_field *field)
{
    holding list[MOST_HOLDINGS];
    const int count = list_holdings(field, list);
    for (const holding *held = list; held < list + count - 1; held++)
        if (held->planes > 0)
            arn_backend_clear(field->backend,
                              arn_wave_plane(held->array, held->array->low[ARN_X] - held->before),
                              (size_t)values_of(held) * sizeof(float));
}

void arn_wave_read_plane(const arn_wave_field *field, int step, int i, float *values)
{
    const arn_wave_grid *grid = &field->grid;
    const arn_wave_array *pressure = &field->pressure[step % 2];
    arn_backend_download(field->backend, values, arn_wave_plane(pressure, grid->before[ARN_X] + i),
                         pressure->plane * sizeof *values);
    for (long j = 0; j < grid->shape[ARN_Y]; j++)
        memmove(values + j * grid->shape[ARN_Z],
                values + pressure->lead + (grid->before[ARN_Y] + j) * pressure->pitch +
                    grid->before[ARN_Z],
                grid->shape[ARN_Z] * sizeof *values);
}
