#include "experiment.h"

#include "backend/memory.h"

#include <math.h>

static const double SLOWEST = 1500, FASTEST = 3000;

experiment experiment_on(int nx, int ny, int nz, int order, int layer, bool has_free_top)
{
    experiment usual = {{{nx, ny, nz},
                         {10, 12, 8},
                         .is_flat = ny == 1,
                         has_free_top,
                         layer,
                         .stencil = arn_wave_stencil_of(order / 2)},
                        .steps = 60,
                        .threads = 1,
                        .courant = 0.9,
                        .source = {0.43, 0.52, 0.17}};
    arn_wave_extend(&usual.grid);
    return usual;
}

static arn_status give_velocity(void *user, int i, float *values)
{
    const arn_wave_grid *grid = user;
    uint64_t seed = 1 + i;
    for (int n = 0; n < grid->shape[ARN_Y] * grid->shape[ARN_Z]; n++)
        values[n] = (float)(SLOWEST + (FASTEST - SLOWEST) * fabs(next_random(&seed)));
    return ARN_OK;
}

/* The first two receivers lie at opposite corners, and the third by the source. */
static arn_shot_plan plan_for(arn_arena *arena, const experiment *asked, double step,
                              double frequency)
{
    const arn_wave_grid *grid = &asked->grid;
    double(*places)[3] = arn_arena_allocate(arena, RECEIVERS, sizeof *places);
    float *wavelet = ARN_NEW(arena, float, asked->steps);
    arn_shot_plan plan = {.wavelet = wavelet,
                          .steps = asked->steps,
                          .receiver_count = RECEIVERS,
                          .receivers = (const double(*)[3])places,
                          .stride = 1};
    uint64_t seed = 5;
    FOR_AXES (axis) {
        const double length = (grid->shape[axis] - 1) * grid->spacing[axis];
        plan.source[axis] = asked->source[axis] * length;
        for (int n = 0; n < RECEIVERS; n++)
            places[n][axis] = n < 2    ? n * length
                              : n == 2 ? plan.source[axis]
                                       : length * fabs(next_random(&seed));
        float *fastest = ARN_NEW(arena, float, grid->shape[axis]);
        for (int n = 0; n < grid->shape[axis]; n++)
            fastest[n] = (float)FASTEST;
        plan.fastest[axis] = asked->skips_quiet ? fastest : NULL;
    }
    for (int n = 0; n < asked->steps; n++) {
        const double a = pow(M_PI * (frequency * n * step - 1), 2);
        wavelet[n] = a < 50 ? (float)((1 - 2 * a) * exp(-a)) : 0;
    }
    return plan;
}

static float *read_pressure(rig *r, const arn_shot *shot)
{
    const int *shape = shot->field->grid.shape;
    const long plane = (long)shape[ARN_Y] * shape[ARN_Z];
    float *all =
        ARN_NEW(&r->work->arena, float, shape[ARN_X] * plane + shot->field->pressure->plane);
    for (int i = 0; i < shape[ARN_X]; i++)
        arn_wave_read_plane(shot->field, shot->step, i, all + i * plane);
    return all;
}

outcome run_experiment(rig *r, const experiment *asked)
{
    arn_arena_release(&r->arena);
    arn_backend_close(&r->backend);
    assert_ok(r->context, arn_backend_open(r->context, asked->threads, &r->backend));
    assert_ok(r->context, arn_backend_use_device(r->context, asked->device, 0, &r->backend));

    arn_wave_grid grid = asked->grid;
    const double step = asked->courant * arn_wave_stable_step(&grid, FASTEST), frequency = 30;
    arn_wave_field field;
    arn_wave_lay_out(&r->backend, &grid, &field);
    if (asked->blocking.steps > 0)
        field.blocking = asked->blocking;
    assert_ok(r->context, arn_wave_allocate(&r->arena, &field, step, FASTEST, frequency));
    assert_ok(r->context, arn_wave_set_velocity(r->context, &field, give_velocity, &grid));

    const arn_shot_plan plan = plan_for(&r->arena, asked, step, frequency);
    float *traces = ARN_NEW(&r->work->arena, float, (long)asked->steps *RECEIVERS);
    arn_shot shot;
    assert_ok(r->context, arn_shot_create(&r->arena, &field, &plan, &shot));
    while (shot.step < asked->steps)
        assert_ok(r->context,
                  arn_shot_advance(&shot, arn_clamped(asked->steps - shot.step, 1, 37), traces));
    return (outcome){traces, read_pressure(r, &shot),
                     (long)grid.shape[ARN_X] * grid.shape[ARN_Y] * grid.shape[ARN_Z], shot.updates};
}

double largest_of(const float *a, const float *b, long count)
{
    double largest = 0;
    for (long n = 0; n < count && !isnan(largest); n++) {
        const double size = fabs((double)a[n] - (b ? b[n] : 0));
        largest = size <= largest ? largest : size;
    }
    return largest;
}
