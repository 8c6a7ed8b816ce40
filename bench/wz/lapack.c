/* LAPACK is loaded by its path, so that a threaded OpenBLAS need not be the system's. */
#include "problem.h"

#include "core/timer.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
    void (*dgtsv)(const int *, const int *, double *, double *, double *, double *, const int *,
                  int *);
    void (*dgbsv)(const int *, const int *, const int *, const int *, double *, const int *, int *,
                  double *, const int *, int *);
    void (*dgesv)(const int *, const int *, double *, const int *, int *, double *, const int *,
                  int *);
    void (*set_threads)(int);
} lapack;

static const int ONE = 1;

static void find(void *library, const char *name, void *function)
{
    void *address = library ? dlsym(library, name) : NULL;
    if (!address) {
        fprintf(stderr, "%s\n", dlerror());
        exit(EXIT_FAILURE);
    }
    memcpy(function, &address, sizeof address);
}

void open_lapack(const char *path)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    find(library, "dgtsv_", &lapack.dgtsv);
    find(library, "dgbsv_", &lapack.dgbsv);
    find(library, "dgesv_", &lapack.dgesv);
    find(library, "openblas_set_num_threads", &lapack.set_threads);
}

typedef struct batch {
    int order;
    double *lower, *diagonal, *upper, *x;
} batch;

static void solve_systems(const void *arguments, int begin, int end)
{
    const batch *work = arguments;
    const int *n = &work->order;
    int info = 0;
    for (size_t at = (size_t)begin * *n; at < (size_t)end * *n; at += *n)
        lapack.dgtsv(n, &ONE, work->lower + at + 1, work->diagonal + at, work->upper + at,
                     work->x + at, n, &info);
}

static double time_tridiagonal(arn_arena *arena, const problem *posed, int threads, double *x)
{
    const arn_wz_arrays *arrays = &posed->matrix.arrays;
    const size_t n = posed->matrix.rows;
    const batch work = {arrays->order, arn_arena_copy(arena, arrays->lower, n, sizeof *x),
                        arn_arena_copy(arena, arrays->diagonal, n, sizeof *x),
                        arn_arena_copy(arena, arrays->upper, n, sizeof *x), x};
    require(arena->context, arn_arena_status(arena));
    arn_team *team = NULL;
    require(arena->context,
            arn_team_create(arena->context, arrays->systems > 1 ? threads : 1, &team));
    const double start = arn_seconds();
    arn_team_run(team, solve_systems, arrays->systems, &work);
    const double seconds = arn_seconds() - start;
    arn_team_destroy(team);
    return seconds;
}

/* By columns. A band has room above it for the fill that pivoting brings. */
static double time_general(arn_arena *arena, const problem *posed, double *x)
{
    const arn_wz_arrays *arrays = &posed->matrix.arrays;
    const bool is_dense = arrays->method == ARN_WZ_DENSE;
    const int n = arrays->order;
    const int w =
        arrays->method == ARN_WZ_BANDED ? arrays->semibandwidth : 2 * arrays->block_size - 1;
    const int pitch = is_dense ? n : 3 * w + 1;
    double *a = ARN_NEW(arena, double, (size_t)n *pitch);
    int *pivots = ARN_NEW(arena, int, n), info = 0;
    require(arena->context, arn_arena_status(arena));
    memset(pivots, 0, n * sizeof *pivots);
    for (int i = 0; i < n; i++) {
        arn_stretch row[ARN_STRETCHES];
        arn_wz_row(&posed->matrix, i, row);
        for (const arn_stretch *stretch = row; stretch < row + ARN_STRETCHES; stretch++)
            for (long k = 0, j = stretch->first; k < stretch->count; k++, j++)
                a[j * pitch + (is_dense ? i : 2L * w + i - j)] = stretch->value[k];
    }
    const double start = arn_seconds();
    if (is_dense)
        lapack.dgesv(&n, &ONE, a, &pitch, pivots, x, &n, &info);
    else
        lapack.dgbsv(&n, &w, &w, &ONE, a, &pitch, pivots, x, &n, &info);
    return arn_seconds() - start;
}

double time_lapack(const problem *posed, int threads, double *x)
{
    arn_arena arena = {.context = arn_context_create()};
    lapack.set_threads(threads);
    memcpy(x, posed->b, posed->matrix.rows * sizeof *x);
    const double seconds = posed->matrix.arrays.method == ARN_WZ_TRIDIAGONAL
                               ? time_tridiagonal(&arena, posed, threads, x)
                               : time_general(&arena, posed, x);
    arn_arena_release(&arena);
    arn_context_destroy(arena.context);
    return seconds;
}
