#include "dns/poisson/transform.h"

#include "backend/memory.h"
#include "dns/poisson/libraries.h"
#include "dns/poisson/transform.kernels.h"

#include <math.h>

static void plan_fourier(arn_arena *arena, const arn_dns_line *line, arn_dns_transform *transform)
{
    const int count = transform->lines.length, order = line->problem->order;
    const double width = arn_dns_width(line, 1);
    for (int mode = 0; mode < count; mode++) {
        const double half_angle = M_PI * (2 * mode < count ? mode : count - mode) / count;
        const double symbol =
            ARN_DNS_NEAR(order) * sin(half_angle) + ARN_DNS_FAR(order) * sin(3 * half_angle);
        transform->eigenvalues[mode] = pow(2 * symbol / width, 2);
    }
    transform->scales[0] = sqrt(width / count);
    transform->scales[1] = 1 / sqrt(width * count);
    if (count > 1)
        arn_dns_plan_fourier(arena, transform->backend, &transform->lines, &transform->fourier);
}

/* With H the widths, H^1/2 (-div grad) H^-1/2 is symmetric. Mode k becomes row k of `vectors`. */
static arn_status find_eigenvectors(arn_arena *scratch, const arn_dns_line *line,
                                    const double *roots, double *values, double *vectors)
{
    const int count = line->high, room = 64 * count;
    double *work = ARN_NEW(scratch, double, room);
    ARN_TRY(arn_arena_status(scratch));
    for (int i = 0; i < count; i++) {
        const arn_dns_row row = arn_dns_second_difference(line, ARN_DNS_PRESSURE, i);
        for (int k = 0; k < ARN_DNS_STENCIL; k++) {
            const int j = arn_dns_wrapped(i + k - ARN_DNS_HALO, count);
            vectors[(long)i * count + j] -= row.weights[k] * roots[i] / roots[j];
        }
    }
    int failure = 0;
    dsyev_("V", "L", &count, vectors, &count, values, work, &room, &failure, 1, 1);
    values[0] = 0;
    if (failure != 0)
        return ARN_FAIL(scratch->context, ARN_UNAVAILABLE, "LAPACK found no eigenvectors along %c",
                        "xyz"[line->axis]);
    return ARN_OK;
}

/* Rank 0 finds the vectors, since others' might differ in sign. */
static arn_status plan_dense(arn_arena *arena, arn_arena *scratch, const arn_dns_line *line,
                             arn_dns_transform *transform)
{
    const arn_backend *backend = transform->backend;
    const long count = line->high, pitch = arn_rounded_up((int)count, ARN_SLICE);
    double *roots = ARN_NEW(scratch, double, count),
           *vectors = ARN_NEW(scratch, double, count *count);
    double *forward = ARN_NEW(arena, double, count *pitch),
           *back = ARN_NEW(arena, double, count *pitch);
    ARN_TRY(arena->failed ? ARN_NO_MEMORY : arn_arena_status(scratch));
    for (int i = 0; i < count; i++)
        roots[i] = sqrt(arn_dns_width(line, 2 * i + 1));
    if (arn_split_rank(backend->split) == 0)
        ARN_TRY(find_eigenvectors(scratch, line, roots, transform->eigenvalues, vectors));
    arn_split_spread(backend->split, transform->eigenvalues, count * sizeof(double));
    arn_split_spread(backend->split, vectors, count * count * sizeof(double));

    const bool multiplies_from_right = transform->lines.stride == 1;
    for (long mode = 0; mode < count; mode++)
        for (long i = 0; i < count; i++) {
            const long by_mode = mode * pitch + i, by_cell = i * pitch + mode;
            forward[multiplies_from_right ? by_cell : by_mode] =
                vectors[mode * count + i] * roots[i];
            back[multiplies_from_right ? by_mode : by_cell] = vectors[mode * count + i] / roots[i];
        }
    transform->matrices[0] = ARN_MOVE(arena, backend, forward, count * pitch);
    transform->matrices[1] = ARN_MOVE(arena, backend, back, count * pitch);
    return ARN_OK;
}

arn_status arn_dns_plan_transform(arn_arena *arena, const arn_backend *backend,
                                  const arn_dns_problem *problem, int axis,
                                  const arn_dns_lines *lines, arn_dns_transform *transform)
{
    const arn_dns_line line = arn_dns_whole_line(problem, axis);
    *transform = (arn_dns_transform){backend, *lines, ARN_NEW(arena, double, lines->length),
                                     .is_dense = !arn_dns_has_fourier(&problem->axes[axis])};
    ARN_TRY(arn_arena_status(arena));
    arn_arena scratch = {.context = arena->context};
    arn_status status = ARN_OK;
    if (transform->is_dense)
        status = plan_dense(arena, &scratch, &line, transform);
    else
        plan_fourier(arena, &line, transform);
    arn_arena_release(&scratch);
    return arn_backend_first_failure(backend, status != ARN_OK ? status : arn_arena_status(arena));
}

static int slices_of(int count)
{
    return (count + ARN_SLICE - 1) / ARN_SLICE;
}

static void multiply(const arn_dns_transform *transform, const double *matrix, const double *from,
                     double *to)
{
    const arn_dns_lines *lines = &transform->lines;
    const long pitch = arn_rounded_up(lines->length, ARN_SLICE), batch = lines->steps[1];
    arn_dns_multiply_args args = {.inner = lines->length, .c_batch = batch, .c = to};
    if (lines->stride == 1) {
        args.height = lines->counts[0];
        args.slices = slices_of(lines->length);
        args.a = from, args.a_batch = batch, args.a_pitch = args.c_pitch = lines->steps[0];
        args.b = matrix, args.b_pitch = pitch;
    } else {
        args.height = lines->length;
        args.slices = slices_of(lines->counts[0]);
        args.a = matrix, args.a_pitch = pitch;
        args.b = from, args.b_batch = batch, args.b_pitch = args.c_pitch = lines->stride;
    }
    const int rows = (args.height + ARN_DNS_BUNDLE - 1) / ARN_DNS_BUNDLE * lines->counts[1];
    if (rows > 0)
        arn_backend_launch(transform->backend, arn_kernel_dns_multiply(), (arn_shape){0}, rows,
                           &args);
}

double *arn_dns_run_transform(const arn_dns_transform *transform, bool is_back, double *from,
                              double *to)
{
    if (transform->is_dense)
        multiply(transform, transform->matrices[is_back], from, to);
    else if (transform->lines.length > 1)
        arn_dns_run_fourier(&transform->fourier, transform->scales[is_back], from);
    return transform->is_dense ? to : from;
}
