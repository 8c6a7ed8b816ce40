/* A batch of tridiagonal systems, one in each lane. The host interleaves a few at a time. A device
 * keeps them all interleaved, so that neighbouring threads read neighbouring numbers. */
#include "linalg/wz/batch.kernels.h"
#include "linalg/wz/lines.h"

typedef struct batch_factors {
    double *buffers; /* the host's, or an array on its way to or from the device */

    arn_span systems; /* this rank's */
    int slices;
    size_t length;
    double *a, *b, *c, *work, *x;
} batch_factors;

typedef struct move_task {
    const arn_wz *wz;
    const double *from; /* to interleave; or else */
    double *to;
    int unused_row; /* of each system, or -1 */
    double padding;
} move_task;

static void move_slice(const void *arguments, int slice, int share)
{
    (void)share;
    const move_task *task = arguments;
    const batch_factors *factors = task->wz->factors;
    const long n = task->wz->matrix.arrays.order;
    for (int lane = 0; lane < ARN_SLICE; lane++) {
        const long system = factors->systems.begin + (long)slice * ARN_SLICE + lane;
        const bool is_real = system < factors->systems.end;
        double *staged = factors->buffers + slice * n * ARN_SLICE + lane;
        for (long k = 0; k < n; k++, staged += ARN_SLICE) {
            if (task->from)
                *staged =
                    is_real && k != task->unused_row ? task->from[system * n + k] : task->padding;
            else if (is_real)
                task->to[system * n + k] = *staged;
        }
    }
}

static void upload(move_task task, double *array)
{
    const batch_factors *factors = task.wz->factors;
    arn_for_items(&task.wz->backend, (arn_span){0, factors->slices}, move_slice, &task);
    arn_backend_upload(&task.wz->backend, array, factors->buffers, factors->length * sizeof *array);
}

static arn_status store_on_device(arn_wz *wz, batch_factors *factors)
{
    const arn_wz_arrays *arrays = &wz->matrix.arrays;
    factors->systems = arn_own_span(&wz->backend, arrays->systems);
    const long count = factors->systems.end - factors->systems.begin;
    factors->slices = count > 0 ? (int)((count + ARN_SLICE - 1) / ARN_SLICE) : 1;
    factors->length = (size_t)factors->slices * ARN_SLICE * arrays->order;
    double **const on_device[] = {&factors->a, &factors->b, &factors->c, &factors->work,
                                  &factors->x};
    for (int k = 0; k < ARN_COUNT_OF(on_device); k++)
        *on_device[k] = ARN_NEW_ON(&wz->arena, &wz->backend, double, factors->length);
    ARN_TRY(arn_arena_status(&wz->arena));
    ARN_TRY(arn_wz_reserve(wz, &factors->buffers, factors->length));

    upload((move_task){wz, arrays->lower, .unused_row = 0}, factors->a);
    upload((move_task){wz, arrays->diagonal, .unused_row = -1, .padding = 1}, factors->b);
    upload((move_task){wz, arrays->upper, .unused_row = arrays->order - 1}, factors->c);
    return ARN_OK;
}

static arn_status factor(arn_wz *wz)
{
    if (wz->factors) /* arn_wz_try_tridiagonal() has made them */
        return ARN_OK;
    batch_factors *factors = wz->factors = ARN_NEW(&wz->arena, batch_factors, 1);
    ARN_TRY(arn_arena_status(&wz->arena));
    wz->options.partitions = wz->matrix.arrays.systems;
    if (wz->backend.device)
        return store_on_device(wz, factors);
    return arn_wz_reserve(wz, &factors->buffers,
                          wz->options.threads * arn_line_buffer_size(wz->matrix.arrays.order));
}

arn_line_findings arn_solve_batch_on_host(const arn_wz *wz, const double *b, double *x)
{
    const batch_factors *factors = wz->factors;
    const arn_lines lines = arn_lines_of(wz, wz->matrix.arrays.order, b, x);
    return arn_run_line_pass(&wz->backend, arn_line_routines_for(&wz->backend)->solve_systems,
                             &lines, factors->buffers);
}

static void solve_on_device(const arn_wz *wz, const double *b, double *x)
{
    const arn_backend *backend = &wz->backend;
    const batch_factors *factors = wz->factors;
    upload((move_task){wz, b, .unused_row = -1}, factors->x);
    ARN_LAUNCH(backend, solve_batch, ARN_CHUNKS(factors->slices), .slices = factors->slices,
               .order = wz->matrix.arrays.order, .a = factors->a, .b = factors->b, .c = factors->c,
               .factors = factors->work, .x = factors->x);
    arn_backend_download(backend, factors->buffers, factors->x, factors->length * sizeof *x);
    arn_clear_for_merge(backend, x, wz->matrix.rows);
    arn_for_items(backend, (arn_span){0, factors->slices}, move_slice, &(move_task){wz, .to = x});
    arn_merge(backend, x, wz->matrix.rows);
}

static arn_status solve(arn_wz *wz, int columns, const double *b, double *x, arn_wz_result *results)
{
    (void)results;
    for (int column = 0; column < columns; column++, b += wz->matrix.rows, x += wz->matrix.rows) {
        if (wz->backend.device)
            solve_on_device(wz, b, x);
        else
            arn_solve_batch_on_host(wz, b, x);
    }
    return arn_backend_status(&wz->backend);
}

const arn_wz_algorithm arn_wz_batch = {factor, solve};
