/* One side of `scripts/bench wz`. Each is timed from its own layout to x, with the factoring.
 *
 *     bench_wz METHOD ORDER SIZE MARGIN THREADS [OPENBLAS]    LAPACK, if its library is given
 *     bench_wz iwz MATRIX */
#include "problem.h"

#include "core/timer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    REPEATS = 5,
    SPARSE_REPEATS = 21
};

static double time_ours(arn_context *context, const problem *posed, int threads, double *x)
{
    const arn_wz_options options = {sizeof options, .threads = threads};
    const double start = arn_seconds();
    require(context,
            arn_wz_solve_once(context, &posed->matrix.arrays, &options, 1, posed->b, x, NULL));
    return arn_seconds() - start;
}

static void time_structured(arn_context *context, arn_wz_method method, char **words)
{
    const problem posed = make_problem(method, (int)strtol(words[0], NULL, 10),
                                       (int)strtol(words[1], NULL, 10), strtod(words[2], NULL));
    const int threads = (int)strtol(words[3], NULL, 10);
    const char *library = words[4];
    if (library)
        open_lapack(library);
    double *x = new_numbers(posed.matrix.rows), seconds[REPEATS];
    for (int k = 0; k < REPEATS; k++)
        seconds[k] =
            library ? time_lapack(&posed, threads, x) : time_ours(context, &posed, threads, x);
    const double error = backward_error(&posed, x);
    printf("{\"seconds\": %g, \"error\": %g}\n", median(seconds, REPEATS), error < 1 ? error : 1);
}

static void time_incomplete(arn_context *context, const char *path)
{
    const linear_system system = read_system(context, path, NULL);
    double *x = new_numbers(system.order), seconds[SPARSE_REPEATS];
    arn_wz_result result = {0};
    for (int k = 0; k < SPARSE_REPEATS; k++) {
        arn_wz *factors = NULL;
        const double start = arn_seconds();
        require(context,
                arn_wz_factor_matrix(context, system.matrix, ARN_WZ_INCOMPLETE, NULL, &factors));
        require(context, arn_wz_solve(factors, 1, system.b, x, &result));
        seconds[k] = arn_seconds() - start;
        arn_wz_destroy(factors);
    }
    arn_matrix_arrays rows = ARN_MATRIX_ARRAYS_INIT;
    require(context, arn_matrix_convert(context, system.matrix, ARN_FORMAT_CSR, &rows));
    printf("{\"seconds\": %g, \"iterations\": %d, \"residual\": %g}\n",
           median(seconds, SPARSE_REPEATS), result.iterations, true_residual(&rows, system.b, x));
}

int main(int count, char **words)
{
    arn_context *context = arn_context_create();
    arn_wz_method method = 0;
    while (count > 1 && arn_wz_method_name(method) &&
           strcmp(arn_wz_method_name(method), words[1]) != 0)
        method++;
    if (method == ARN_WZ_INCOMPLETE && count == 3) {
        time_incomplete(context, words[2]);
    } else if (method < ARN_WZ_INCOMPLETE && (count == 6 || count == 7)) {
        time_structured(context, method, words + 2);
    } else {
        fputs("Usage: bench_wz METHOD ORDER SIZE MARGIN THREADS [OPENBLAS], or iwz MATRIX\n",
              stderr);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
