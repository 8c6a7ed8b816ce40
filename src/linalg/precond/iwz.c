/* Applying incomplete WZ. */
#include "linalg/precond/iwz_parts.h"

#include <string.h>

typedef struct application {
    const arn_iwz *iwz;
    arn_threshold_form form;
    int width;
    const double *r;
    double *z;
} application;

static void take_in(const void *task, int p, int share)
{
    (void)share;
    const application *work = task;
    const arn_iwz_part *part = &work->iwz->parts[p];
    const long width = work->width;
    for (long place = part->first; place < part->first + part->count; place++)
        for (long column = 0, entry = work->iwz->entry_of[place]; column < width; column++)
            work->iwz->y[place * width + column] = entry < 0 ? 0 : work->r[entry * width + column];
}

static void give_out(const void *task, int p, int share)
{
    (void)share;
    const application *work = task;
    const arn_iwz_part *part = &work->iwz->parts[p];
    const long width = work->width;
    for (long place = part->first; place < part->first + part->count; place++)
        for (long column = 0, entry = work->iwz->entry_of[place]; entry >= 0 && column < width;
             column++)
            work->z[entry * width + column] = work->iwz->y[place * width + column];
}

static void move_interface(const application *work, const arn_iwz_part *part, bool to_reduced)
{
    const size_t width = work->width;
    double *own = work->iwz->y + (part->first + part->interior) * width;
    double *reduced = work->iwz->reduced_y + part->first_reduced * width;
    memcpy(to_reduced ? reduced : own, to_reduced ? own : reduced,
           (part->count - part->interior) * width * sizeof *own);
}

static void reduce_part(const void *task, int p, int share)
{
    (void)share;
    const application *work = task;
    const arn_iwz_part *part = &work->iwz->parts[p];
    arn_threshold_forward(&part->factors, work->form, work->width,
                          work->iwz->y + (size_t)part->first * work->width);
    move_interface(work, part, true);
}

static void recover_part(const void *task, int p, int share)
{
    (void)share;
    const application *work = task;
    const arn_iwz_part *part = &work->iwz->parts[p];
    move_interface(work, part, false);
    arn_threshold_backward(&part->factors, work->form, work->width,
                           work->iwz->y + (size_t)part->first * work->width);
}

/* The ranks' rows of the vectors are not their partitions, so all of y passes between them. */
static void solve_in_places(const application *work)
{
    const arn_iwz *iwz = work->iwz;
    const arn_backend *backend = iwz->backend;
    const arn_span own = arn_own_span(backend, iwz->part_count);
    const size_t width = work->width;
    arn_merge(backend, iwz->y, iwz->rows * width);
    arn_clear_for_merge(backend, iwz->reduced_y, iwz->reduced_rows * width);
    arn_for_items(backend, own, reduce_part, work);
    arn_merge(backend, iwz->reduced_y, iwz->reduced_rows * width);

    arn_threshold_forward(&iwz->reduced, work->form, work->width, iwz->reduced_y);
    arn_threshold_backward(&iwz->reduced, work->form, work->width, iwz->reduced_y);

    arn_for_items(backend, own, recover_part, work);
    for (const arn_iwz_part *part = iwz->parts; part < iwz->parts + iwz->part_count; part++)
        if (part < iwz->parts + own.begin || part >= iwz->parts + own.end)
            arn_clear_for_merge(backend, iwz->y + part->first * width, part->count * width);
    arn_merge(backend, iwz->y, iwz->rows * width);
}

static void apply_as(const arn_iwz *iwz, arn_threshold_form form, int width, const double *r,
                     double *z)
{
    const arn_backend *backend = iwz->backend;
    const arn_span all = {0, iwz->part_count};
    const size_t bytes = iwz->length * width * sizeof *z;
    const application work = {iwz, iwz->is_symmetric ? ARN_AS_SYMMETRIC : form, width,
                              backend->device ? iwz->staged : r, backend->device ? iwz->staged : z};
    if (backend->device)
        arn_backend_download(backend, iwz->staged, r, bytes);
    arn_for_items(backend, all, take_in, &work);
    solve_in_places(&work);
    memset(work.z, 0, bytes);
    arn_for_items(backend, all, give_out, &work);
    arn_backend_upload(backend, z, work.z, bytes);
}

static void apply(const void *self, const arn_space *space, void *work, const double *r, double *z)
{
    (void)work;
    apply_as(self, ARN_AS_FACTORED, space->width, r, z);
}

static void apply_transposed(const void *self, const arn_space *space, void *work, const double *r,
                             double *z)
{
    (void)work;
    apply_as(self, ARN_AS_TRANSPOSED, space->width, r, z);
}

arn_preconditioner arn_iwz_preconditioner(const arn_iwz *iwz, bool transposed)
{
    return (arn_preconditioner){iwz, transposed ? apply_transposed : apply, 0};
}
