/* bench_pressure ROCK amg|smg THREADS COPIES_X COPIES_Y COPIES_Z [DEVICE]
 *
 * Prints one line of JSON. Set-up runs from the assembled matrix to a preconditioner that
 * is ready. */
#include "rock.h"

#include "core/timer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

static int whole(const char *text)
{
    return (int)strtol(text, NULL, 10);
}

int main(int count, char **words)
{
    if (count < 7)
        return EXIT_FAILURE;
    const pressure_system system =
        make_pressure_system(words[1], (int[]){whole(words[4]), whole(words[5]), whole(words[6])});
    arn_solver_options options = ARN_SOLVER_OPTIONS_INIT;
    options.method = ARN_METHOD_CG;
    options.threads = whole(words[3]);
    if (strcmp(words[2], "smg") == 0)
        memcpy(options.grid, system.size, sizeof options.grid);
    while (count > 7 && arn_device_kind_name(options.device) &&
           strcmp(words[7], arn_device_kind_name(options.device)) != 0)
        options.device++;

    arn_context *context = arn_context_create();
    arn_matrix *matrix = NULL;
    arn_solver *solver = NULL;
    arn_solve_result result;
    double *x = new_numbers(system.rows.order);
    require(context, arn_matrix_create(context, &system.rows, &matrix));
    const double start = arn_seconds();
    require(context, arn_solver_create(context, matrix, &options, &solver));
    const double ready = arn_seconds();
    require(context, arn_solver_solve(solver, 0, 1, system.b, x, &result));
    const double done = arn_seconds();

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("{\"cells\": %d, \"setup\": %g, \"solve\": %g, \"iterations\": %d, \"residual\": %g, "
           "\"bytes\": %ld}\n",
           system.rows.order, ready - start, done - ready, result.iterations,
           true_residual(&system.rows, system.b, x), usage.ru_maxrss * 1024);
    free(x);
    return EXIT_SUCCESS;
}
