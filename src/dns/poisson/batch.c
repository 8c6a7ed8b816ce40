#include "dns/poisson/batch.h"

#include "backend/memory.h"
#include "dns/poisson/planes.kernels.h"

#include <string.h>

static bool needs_ghosts(const arn_dns_section *section, int run)
{
    const int end = arn_clamped((run + 1L) * ARN_DNS_RUN, 0, section->nodes);
    for (int k = section->start[(long)run * ARN_DNS_RUN]; k < section->start[end]; k++)
        if (section->columns[k] >= section->nodes)
            return true;
    return false;
}

static void list_runs(arn_arena *arena, arn_dns_batch *batch)
{
    int *runs = ARN_NEW(arena, int, batch->run_count + 1);
    for (int run = 0, last = batch->run_count; runs && run < batch->run_count; run++)
        runs[needs_ghosts(batch->section, run) ? --last : batch->inner_runs++] = run;
    batch->runs = ARN_MOVE(arena, batch->section->backend, runs, batch->run_count + 1);
}

arn_status arn_dns_prepare_batch(arn_arena *arena, const arn_dns_section *section,
                                 arn_dns_batch *batch)
{
    const arn_backend *backend = section->backend;
    const size_t columns = (size_t)section->parities * section->width,
                 entries = section->start[section->nodes];
    *batch = (arn_dns_batch){
        section,
        (int)columns,
        .run_count = (section->nodes + ARN_DNS_RUN - 1) / ARN_DNS_RUN,
        .start = ARN_MIRROR(arena, backend, section->start, section->nodes + 1),
        .others = ARN_MIRROR(arena, backend, section->columns, entries + 1),
        .values = ARN_MIRROR(arena, backend, section->values, entries * section->parities + 1),
        .areas = ARN_MIRROR(arena, backend, section->areas, section->nodes + 1),
        .eigenvalues = ARN_NEW_ON(arena, backend, double, section->width),
        .host_panels = ARN_NEW(arena, int, columns),
        .host_scalars = ARN_NEW(arena, double, 2 * columns),
        .dots = ARN_NEW(arena, double, ARN_DNS_DOTS *columns),
        .gammas = ARN_NEW(arena, double, columns),
        .iterations = ARN_NEW(arena, int, columns)};
    ARN_TRY(arn_backend_first_failure(backend, arn_arena_status(arena)));
    arn_backend_upload(backend, batch->eigenvalues, section->eigenvalues,
                       section->modes * sizeof(double));
    batch->panels = ARN_MIRROR(arena, backend, batch->host_panels, columns);
    batch->scalars = ARN_MIRROR(arena, backend, batch->host_scalars, 2 * columns);
    double **const vectors[] = {&batch->z, &batch->w, &batch->p, &batch->s};
    for (int k = 0; k < ARN_COUNT_OF(vectors); k++)
        *vectors[k] =
            ARN_NEW_ON(arena, backend, double, (section->nodes + section->ghosts + 1) * columns);
    for (int k = 0; k < 2; k++)
        batch->partials[k] =
            ARN_NEW_ON(arena, backend, double, (batch->run_count + 1L) * ARN_DNS_DOTS * columns);
    list_runs(arena, batch);
    arn_dns_plan_section_ghosts(arena, section, &batch->ghosts);
    arn_dns_approximate_inverse(arena, section, &batch->inverse);
    return arn_backend_first_failure(backend, arn_arena_status(arena));
}

/* Launches a kernel on `count` of the listed runs. */
#define ON_RUNS(kernel, first, count, ...)                                                    \
    do {                                                                                      \
        const int slices = (count)*batch->panel_count;                                        \
        if (slices > 0)                                                                       \
            ARN_LAUNCH(batch->section->backend, kernel, ARN_CHUNKS(slices), .slices = slices, \
                       .nodes = batch->section->nodes, .columns = batch->columns,             \
                       .panel_count = batch->panel_count, .panel_starts = batch->panels,      \
                       .runs = batch->runs + (first), __VA_ARGS__);                           \
    } while (0)

static void multiply_runs(const arn_dns_batch *batch, int first, int count, const double *z,
                          const double *r)
{
    ON_RUNS(dns_plane_product, first, count, .mode_room = batch->section->width,
            .start = batch->start, .others = batch->others, .values = batch->values,
            .areas = batch->areas, .eigenvalues = batch->eigenvalues, .z = z, .r = r, .w = batch->w,
            .partials = batch->partials[0]);
}

static void multiply(const arn_dns_batch *batch, double *z, const double *r)
{
    arn_dns_send(&batch->ghosts, z, z);
    multiply_runs(batch, 0, batch->inner_runs, z, r);
    arn_dns_receive(&batch->ghosts, z);
    multiply_runs(batch, batch->inner_runs, batch->run_count - batch->inner_runs, z, r);
}

static void precondition(const arn_dns_batch *batch, const double *r)
{
    for (int is_upper = 0; is_upper < 2; is_upper++) {
        const arn_dns_triangle *triangle = &batch->inverse.triangles[is_upper];
        ON_RUNS(dns_sparse_product, 0, batch->run_count, .start = triangle->start,
                .others = triangle->others, .places = triangle->places,
                .factors = batch->inverse.factors, .from = is_upper ? batch->w : r,
                .to = is_upper ? batch->z : batch->w);
    }
}

static void update(const arn_dns_batch *batch, double *x, double *r)
{
    arn_backend_upload(batch->section->backend, batch->scalars, batch->host_scalars,
                       2 * sizeof(double) * batch->columns);
    ON_RUNS(dns_plane_update, 0, batch->run_count, .scalars = batch->scalars, .z = batch->z,
            .w = batch->w, .p = batch->p, .s = batch->s, .x = x, .r = r);
}

static void sum_dots(const arn_dns_batch *batch)
{
    const arn_backend *backend = batch->section->backend;
    const int size = batch->panel_count * ARN_DNS_DOTS;
    int turn = 0;
    for (int count = batch->run_count; count > 1; turn = !turn) {
        const int fewer = (count + ARN_DNS_FOLD - 1) / ARN_DNS_FOLD;
        ARN_LAUNCH(backend, dns_fold, ARN_CHUNKS(fewer * size), .slices = fewer * size,
                   .size = size, .count = count, .partials = batch->partials[turn],
                   .folded = batch->partials[!turn]);
        count = fewer;
    }
    arn_backend_download(backend, batch->dots, batch->partials[turn],
                         sizeof(double) * size * ARN_SLICE);
    arn_split_sum(backend->split, batch->dots, (size_t)size * ARN_SLICE, 0);
}

static void list_panels(arn_dns_batch *batch)
{
    const int before = batch->panel_count;
    batch->panel_count = 0;
    for (int first = 0; first < batch->columns; first += ARN_SLICE) {
        bool goes_on = false;
        for (int lane = 0; lane < ARN_SLICE; lane++)
            goes_on |= batch->iterations[first + lane] < 0;
        if (goes_on)
            batch->host_panels[batch->panel_count++] = first;
    }
    if (batch->panel_count != before)
        arn_backend_upload(batch->section->backend, batch->panels, batch->host_panels,
                           batch->panel_count * sizeof(int));
}

/* A column that has converged, or is no longer a number, stands still. */
static void choose_scalars(arn_dns_batch *batch, int iteration, double small)
{
    for (int k = 0; k < batch->panel_count * ARN_SLICE; k++) {
        const int column = batch->host_panels[k / ARN_SLICE] + k % ARN_SLICE;
        const double *dots =
            batch->dots + (long)k / ARN_SLICE * ARN_DNS_DOTS * ARN_SLICE + k % ARN_SLICE;
        const double gamma = dots[0], delta = dots[ARN_SLICE], rest = dots[2L * ARN_SLICE];
        double *alpha = &batch->host_scalars[column], *beta = alpha + batch->columns;
        if (batch->iterations[column] < 0 && !(rest > small))
            batch->iterations[column] = iteration;
        const bool goes_on = batch->iterations[column] < 0;
        *beta = goes_on && iteration > 0 ? gamma / batch->gammas[column] : 0;
        *alpha = !goes_on        ? 0
                 : iteration > 0 ? gamma / (delta - *beta * gamma / *alpha)
                                 : gamma / delta;
        batch->gammas[column] = gamma;
    }
}

/* An update with z = 0, alpha = 1 and beta = 0 takes w = A x from the right-hand side. */
static void find_residual(arn_dns_batch *batch, double *b, double *x)
{
    const arn_dns_section *section = batch->section;
    multiply(batch, x, b);
    arn_backend_clear(section->backend, batch->z, sizeof(double) * section->nodes * batch->columns);
    for (int column = 0; column < batch->columns; column++) {
        batch->host_scalars[column] = 1;
        batch->host_scalars[batch->columns + column] = 0;
    }
    update(batch, x, b);
}

bool arn_dns_solve_batch(arn_dns_batch *batch, const bool *skipped, double tolerance,
                         int most_iterations, double *b, double *x)
{
    const arn_dns_section *section = batch->section;
    const double small = tolerance * tolerance / section->modes / section->parities;
    for (int column = 0; column < batch->columns; column++) {
        const int mode = column % section->width;
        batch->iterations[column] = mode < section->modes && !skipped[mode] ? -1 : 0;
    }
    batch->panel_count = 0;
    list_panels(batch);
    find_residual(batch, b, x);
    for (int iteration = 0; batch->panel_count > 0; iteration++) {
        if (iteration > most_iterations || arn_backend_status(section->backend) != ARN_OK)
            return false;
        batch->panel_iterations += batch->panel_count;
        precondition(batch, b);
        multiply(batch, batch->z, b);
        sum_dots(batch);
        choose_scalars(batch, iteration, small);
        list_panels(batch);
        update(batch, x, b);
    }
    return true;
}
