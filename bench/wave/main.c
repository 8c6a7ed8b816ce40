/* Times steps on a grid that the wave fills. It needs no library. bench/wave/peer.py poses the
 * same problem, without absorbing layers, and both print the same probes. */
#include "backend/memory.h"
#include "backend/ranks.h"
#include "core/timer.h"
#include "wave/propagation/shot.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PROBES = 8,
    REPEATS = 3
};

static const double SPACING = 10, TIME_STEP = 1e-3;

static void require(arn_context *context, arn_status status)
{
    if (status == ARN_OK)
        return;
    fprintf(stderr, "%s\n", arn_context_message(context));
    exit(EXIT_FAILURE);
}

static arn_status give_velocity(void *user, int i, float *values)
{
    const arn_wave_grid *grid = user;
    for (int j = 0; j < grid->shape[ARN_Y]; j++)
        for (int k = 0; k < grid->shape[ARN_Z]; k++)
            *values++ = (float)(2000 + (i + 2 * j + 3 * k) % 1000);
    return ARN_OK;
}

/* At rest: sin(0.3 i) sin(0.4 j) sin(0.5 k), counting from 1. A slab's halo has it too. */
static void fill_pressure(arn_arena *arena, const arn_wave_field *field)
{
    const arn_wave_grid *grid = &field->grid;
    const arn_wave_array *pressure = field->pressure;
    float *values = ARN_NEW(arena, float, pressure->plane);
    double *along_z = ARN_NEW(arena, double, grid->size[ARN_Z]);
    require(arena->context, arn_arena_status(arena));
    for (int k = 0; k < grid->size[ARN_Z]; k++)
        along_z[k] = sin(0.5 * (k + 1));
    const int end = arn_clamped(field->slab.high[ARN_X] + grid->stencil.radius, 0, grid->size[0]);
    for (int i = arn_clamped(field->slab.low[ARN_X] - grid->stencil.radius, 0, end); i < end; i++) {
        for (int j = 0; j < grid->size[ARN_Y]; j++) {
            const double across = sin(0.3 * (i + 1)) * sin(0.4 * (j + 1));
            for (int k = 0; k < grid->size[ARN_Z]; k++)
                values[pressure->lead + j * pressure->pitch + k] = (float)(across * along_z[k]);
        }
        for (int parity = 0; parity < 2; parity++)
            arn_backend_upload(field->backend, arn_wave_plane(&pressure[parity], i), values,
                               pressure->plane * sizeof *values);
    }
}

static void take_steps(arn_context *context, arn_shot *shot, int steps, float *traces)
{
    for (int left = steps; left > 0; left -= ARN_MOST_STEPS_AT_ONCE)
        require(context,
                arn_shot_advance(shot, arn_clamped(left, 0, ARN_MOST_STEPS_AT_ONCE), traces));
}

static void time_steps(arn_arena *arena, const arn_wave_field *field, int steps)
{
    double probes[PROBES][3], largest;
    for (int n = 0; n < PROBES; n++)
        FOR_AXES (axis) {
            const int node =
                (field->grid.shape[axis] - 1) * ((n + 3 * axis) % PROBES) / (PROBES - 1);
            probes[n][axis] = SPACING * node;
        }
    const arn_shot_plan plan = {.wavelet = ARN_NEW(arena, float, steps + 1),
                                .steps = steps + 1,
                                .receiver_count = PROBES,
                                .receivers = (const double(*)[3])probes,
                                .stride = steps};
    float traces[2 * PROBES];
    arn_shot shot;
    fill_pressure(arena, field);
    require(arena->context, arn_shot_create(arena, field, &plan, &shot));
    require(arena->context, arn_context_agree(arena->context, ARN_OK));

    const double start = arn_seconds();
    take_steps(arena->context, &shot, steps, traces);
    arn_backend_download(field->backend, traces, field->second, sizeof *traces); /* a wait */
    require(arena->context, arn_context_agree(arena->context, ARN_OK));
    const double seconds = arn_seconds() - start;
    take_steps(arena->context, &shot, 1, traces);

    if (arn_context_rank(arena->context) > 0)
        return;
    printf("{\"seconds\": %g, \"bytes\": %.0f, \"probes\": [", seconds,
           arn_wave_bytes(field, &largest));
    for (int n = 0; n < PROBES; n++)
        printf("%.8g%s", traces[PROBES + n], n + 1 < PROBES ? ", " : "]}\n");
}

static void scale_in_place(const void *arguments, int begin, int end)
{
    float *const *arrays = arguments;
    float *restrict next = arrays[0];
    const float *restrict now = arrays[1], *restrict factor = arrays[2];
    for (long k = (long)begin << 20; k < (long)end << 20; k++)
        next[k] = factor[k] * now[k] - next[k] + 1;
}

/* The points a second that memory allows a single step: three floats in, and one out. */
static void time_memory(arn_arena *arena, const arn_backend *backend)
{
    enum {
        MEGAFLOATS = 128
    };
    float *arrays[3];
    for (int k = 0; k < 3; k++) {
        arrays[k] = ARN_NEW(arena, float, (size_t)MEGAFLOATS << 20);
        require(arena->context, arn_arena_status(arena));
        memset(arrays[k], 0, ((size_t)MEGAFLOATS << 20) * sizeof(float));
    }
    double best = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        const double start = arn_seconds();
        arn_team_run(backend->team, scale_in_place, MEGAFLOATS, arrays);
        best = fmin(best, arn_seconds() - start);
    }
    printf("{\"rate\": %g}\n", (MEGAFLOATS << 20) / best);
}

static int whole(const char *word)
{
    return (int)strtol(word, NULL, 10);
}

static void time_grid(arn_arena *arena, arn_backend *backend, char **words)
{
    arn_context *context = arena->context;
    arn_device_kind kind = ARN_DEVICE_CPU;
    while (arn_device_kind_name(kind + 1) && strcmp(arn_device_kind_name(kind), words[4]) != 0)
        kind++;
    require(context,
            arn_backend_split(context, arn_backend_use_device(context, kind, 0, backend), backend));
    const int side = whole(words[1]);
    arn_wave_grid grid = {.shape = {side * arn_context_rank_count(context), side, side},
                          .spacing = {SPACING, SPACING, SPACING},

                          .layer = whole(words[3]),
                          .stencil = arn_wave_stencil_of(whole(words[0]) / 2)};
    arn_wave_extend(&grid);
    arn_wave_field field;
    arn_wave_lay_out(backend, &grid, &field);
    require(context, arn_wave_allocate(arena, &field, TIME_STEP, 3000, 10));
    require(context, arn_wave_set_velocity(context, &field, give_velocity, &grid));
    time_steps(arena, &field, whole(words[2]));
}

int main(int count, char **words)
{
    if (count != 2 && count != 7) {
        fputs(
            "Usage: bench_wave THREADS [ORDER SIDE STEPS LAYER DEVICE], for a cube on each rank.\n"
            "With the threads alone, it times the memory.\n",
            stderr);
        return EXIT_FAILURE;
    }
    arn_context *context = arn_context_create();
    arn_arena arena = {.context = context};
    arn_backend backend;
    require(context, arn_context_join_ranks(context));
    require(context, arn_backend_open(context, whole(words[1]), &backend));
    if (count == 2)
        time_memory(&arena, &backend);
    else
        time_grid(&arena, &backend, words + 2);
    arn_arena_release(&arena);
    arn_backend_close(&backend);
    arn_context_destroy(context);
    return EXIT_SUCCESS;
}
