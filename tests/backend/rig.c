#include "rig.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    STATUS_USAGE = 2,
    STATUS_ABSENT = 77
};
static const double CHAIN_DIAGONAL = 2.01;

arn_device_kind tested_kind;

void choose_kind(const char *name)
{
    for (tested_kind = 0; arn_device_kind_name(tested_kind); tested_kind++)
        if (name && strcmp(name, arn_device_kind_name(tested_kind)) == 0)
            break;
    if (!arn_device_kind_name(tested_kind)) {
        fputs("expected cpu, opencl or cuda\n", stderr);
        exit(STATUS_USAGE);
    }

    arn_context *context = arn_context_create();
    arn_backend backend = {0};
    const arn_status status = arn_backend_use_device(context, tested_kind, 0, &backend);
    if (status != ARN_OK)
        puts(arn_context_message(context));
    arn_backend_close(&backend);
    arn_context_destroy(context);
    if (status != ARN_OK)
        exit(STATUS_ABSENT);
}

void reopen(rig *r)
{
    arn_arena_release(&r->arena);
    arn_backend_close(&r->backend);
    assert_ok(r->context, arn_backend_open(r->context, 1, &r->backend));
    assert_ok(r->context, arn_backend_use_device(r->context, tested_kind, 0, &r->backend));
}

int rig_setup(void **state)
{
    if (scratch_setup(state) != 0)
        return -1;
    scratch *work = *state;
    rig *r = ARN_NEW(&work->arena, rig, 1);
    *r = (rig){.work = work, .context = work->context, .arena.context = work->context};
    reopen(r);
    *state = r;
    return 0;
}

int rig_teardown(void **state)
{
    rig *r = *state;
    arn_arena_release(&r->arena);
    arn_backend_close(&r->backend);
    *state = r->work;
    return scratch_teardown(state);
}

double *whole_numbers(rig *r, size_t count, uint64_t seed)
{
    double *numbers = ARN_NEW(&r->work->arena, double, count);
    for (size_t i = 0; i < count; i++)
        numbers[i] = round(1000 * next_random(&seed));
    return numbers;
}

double *copy_to_device(rig *r, const double *numbers, size_t count)
{
    double *copy = ARN_NEW_ON(&r->arena, &r->backend, double, count);
    assert_non_null(copy);
    arn_backend_upload(&r->backend, copy, numbers, count * sizeof *copy);
    return copy;
}

double *copy_to_host(rig *r, const double *numbers, size_t count)
{
    double *copy = ARN_NEW(&r->work->arena, double, count);
    arn_backend_download(&r->backend, copy, numbers, count * sizeof *copy);
    assert_ok(r->context, arn_backend_status(&r->backend));
    return copy;
}

arn_matrix *chain_matrix(scratch *work, int order)
{
    double *values = ARN_NEW(&work->arena, double, 3 * order);
    for (int k = 0; k < 3 * order; k++)
        values[k] = k < order ? CHAIN_DIAGONAL : -1;
    arn_matrix_arrays arrays = ARN_MATRIX_ARRAYS_INIT;
    arrays.format = ARN_FORMAT_DIA;
    arrays.order = order;
    arrays.width = 3;
    arrays.offset = (const int[]){0, -1, 1};
    arrays.padded_value = values;
    arn_matrix *matrix = NULL;
    assert_ok(work->context, arn_matrix_create(work->context, &arrays, &matrix));
    return matrix;
}

static bool solves_chain(const double *x, int order)
{
    for (int i = 0; i < order; i++) {
        const double sides = (i > 0 ? x[i - 1] : 0) + (i + 1 < order ? x[i + 1] : 0);
        if (!(fabs(CHAIN_DIAGONAL * x[i] - sides - 1) < 1e-6))
            return false;
    }
    return true;
}

/* It asserts nothing, so that any thread may call it. */
arn_status solve_chain(arn_context *context, const arn_matrix *chain, arn_solver_options options)
{
    const int order = arn_matrix_order(chain);
    double b[order], x[order];
    for (int i = 0; i < order; i++) {
        b[i] = 1;
        x[i] = NAN;
    }
    options.size = sizeof options;
    options.device = tested_kind;
    options.threads = 1;
    arn_solver *solver = NULL;
    arn_status status = arn_solver_create(context, chain, &options, &solver);
    if (status == ARN_OK)
        status = arn_solver_solve(solver, 0, 1, b, x, NULL);
    arn_solver_destroy(solver);
    if (status == ARN_OK && !solves_chain(x, order))
        return ARN_FAIL(context, ARN_NO_CONVERGENCE, "a solve reported success for a wrong answer");
    return status;
}
