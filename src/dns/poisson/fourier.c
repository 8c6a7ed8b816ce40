#include "dns/poisson/fourier.h"

#include "backend/memory.h"
#include "backend/shares.h"
#include "dns/poisson/hartley.h"
#include "dns/poisson/transform.kernels.h"

#include <fftw3.h>
#include <pthread.h>

enum {
    WIDTH = 2 * ARN_DNS_BUNDLE /* lines that go through the cache together */
};

/* FFTW's planner is one for the whole process. */
static pthread_mutex_t planner = PTHREAD_MUTEX_INITIALIZER;

static void destroy_plan(void *handle)
{
    pthread_mutex_lock(&planner);
    fftw_destroy_plan(*(fftw_plan *)handle);
    pthread_mutex_unlock(&planner);
}

static int bundles_of(int lines)
{
    return (lines + WIDTH - 1) / WIDTH;
}

/* In the scratch, the pairs lie as their lines do: one after another, or side by side. The plan is
 * not a measured one, so that results repeat. */
static void plan_on_host(arn_arena *arena, arn_dns_fourier *fourier)
{
    const int length = fourier->lines.length;
    const long size = (long)length * WIDTH;
    fourier->scratch = ARN_NEW(arena, double, 2 * size * arn_team_size(fourier->backend->team));
    fourier->plan = ARN_NEW(arena, fftw_plan, 1);
    if (arena->failed)
        return;
    const bool is_along = fourier->lines.stride == 1;
    const int stride = is_along ? 1 : ARN_DNS_BUNDLE, apart = is_along ? length : 1;
    pthread_mutex_lock(&planner);
    *fourier->plan =
        fftw_plan_many_dft(1, &length, ARN_DNS_BUNDLE, (fftw_complex *)fourier->scratch, NULL,
                           stride, apart, (fftw_complex *)(fourier->scratch + size), NULL, stride,
                           apart, FFTW_FORWARD, FFTW_ESTIMATE | FFTW_DESTROY_INPUT);
    pthread_mutex_unlock(&planner);
    arn_arena_guard(fourier->plan, 0, destroy_plan);
}

void arn_dns_plan_fourier(arn_arena *arena, const arn_backend *backend, const arn_dns_lines *lines,
                          arn_dns_fourier *fourier)
{
    *fourier = (arn_dns_fourier){.backend = backend, .lines = *lines};
    if (!backend->device) {
        plan_on_host(arena, fourier);
        return;
    }
    const long length = lines->length;
    double *turns = ARN_NEW(arena, double, 2 * length);
    for (long k = 0; turns && k < length; k++) {
        turns[2 * k] = cos(2 * M_PI * (double)k / (double)length);
        turns[2 * k + 1] = -sin(2 * M_PI * (double)k / (double)length);
    }
    fourier->turns = ARN_MOVE(arena, backend, turns, 2 * length);
    fourier->scratch =
        ARN_NEW_ON(arena, backend, double,
                   2 * length * WIDTH * bundles_of(lines->counts[0] * lines->counts[1]));
}

typedef struct task {
    const arn_dns_fourier *fourier;
    double scale, *data;
} task;

static void take_along(const task *work, double *data, int count, double *restrict in,
                       double *restrict out)
{
    const long length = work->fourier->lines.length, step = work->fourier->lines.steps[0];
    const double scale = work->scale;
    if (count < WIDTH)
        memset(in, 0, length * WIDTH * sizeof *in);
    for (long line = 0; line < count; line += 2) {
        const double *first = data + line * step, *second = line + 1 < count ? first + step : first;
        for (long j = 0; j < length; j++) {
            in[line * length + 2 * j] = first[j];
            in[line * length + 2 * j + 1] = second[j];
        }
    }
    fftw_execute_dft(*work->fourier->plan, (fftw_complex *)in, (fftw_complex *)out);
    for (long line = 0; line < count; line += 2) {
        const double *z = out + line * length;
        double *restrict first = data + line * step;
        double *restrict second = line + 1 < count ? first + step : in;
        const double *next_bundle = first + WIDTH * step; /* its lines are asked for in turn */
        first[0] = scale * hartley_of(z, z, 0);
        second[0] = scale * hartley_of(z, z, 1);
        for (long k = 1; k < length; k++) {
            __builtin_prefetch(next_bundle + k % 2 * step + k);
            first[k] = scale * hartley_of(z + 2 * k, z + 2 * (length - k), 0);
            second[k] = scale * hartley_of(z + 2 * k, z + 2 * (length - k), 1);
        }
    }
}

INLINE void take_across(const task *work, double *data, const int count, double *restrict in,
                        double *restrict out)
{
    const long length = work->fourier->lines.length, stride = work->fourier->lines.stride;
    const double scale = work->scale;
    if (count < WIDTH)
        memset(in, 0, length * WIDTH * sizeof *in);
    for (long j = 0; j < length; j++)
        memcpy(in + j * WIDTH, data + j * stride, count * sizeof *in);
    fftw_execute_dft(*work->fourier->plan, (fftw_complex *)in, (fftw_complex *)out);
    for (long k = 0; k < length; k++) {
        const double *z = out + k * WIDTH, *opposite = out + (k > 0 ? length - k : 0) * WIDTH;
        double modes[WIDTH];
        for (int line = WIDTH; line < 2 * WIDTH; line += ARN_SLICE) /* the next bundle */
            __builtin_prefetch(data + k * stride + line, 0, 2);
        for (int line = 0; line < WIDTH; line += 2) {
            modes[line] = scale * hartley_of(z + line, opposite + line, 0);
            modes[line + 1] = scale * hartley_of(z + line, opposite + line, 1);
        }
        memcpy(data + k * stride, modes, count * sizeof *modes);
    }
}

static void take_bundle(const void *arguments, int item, int share)
{
    const task *work = arguments;
    const arn_dns_lines *lines = &work->fourier->lines;
    const int bundles = bundles_of(lines->counts[0]), first = item % bundles * WIDTH;
    const int count = lines->counts[0] - first < WIDTH ? lines->counts[0] - first : WIDTH;
    const long size = (long)lines->length * WIDTH;
    double *data = work->data + first * lines->steps[0] + item / bundles * lines->steps[1];
    double *in = work->fourier->scratch + 2 * size * share;
    if (lines->stride == 1)
        take_along(work, data, count, in, in + size);
    else if (count == WIDTH)
        take_across(work, data, WIDTH, in, in + size);
    else
        take_across(work, data, count, in, in + size);
}

void arn_dns_run_fourier(const arn_dns_fourier *fourier, double scale, double *data)
{
    const arn_dns_lines *lines = &fourier->lines;
    const int count = lines->counts[0] * lines->counts[1];
    if (count == 0)
        return;
    if (fourier->backend->device)
        ARN_LAUNCH(fourier->backend, dns_hartley, bundles_of(count), .length = lines->length,
                   .stride = lines->stride, .lines = count, .across = lines->counts[0],
                   .near_step = lines->steps[0], .far_step = lines->steps[1], .scale = scale / 2,
                   .turns = fourier->turns, .scratch = fourier->scratch, .data = data);
    else
        arn_for_items(fourier->backend,
                      (arn_span){0, (long)bundles_of(lines->counts[0]) * lines->counts[1]},
                      take_bundle, &(task){fourier, scale / 2, data});
}
