/* Prints the statistics of a SEG-Y file as Arenite reads it, for bench/checks/seismic.py. */
#include "io/segy.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static arn_status print_statistics(arn_arena *arena, const arn_segy *file)
{
    float *values = ARN_NEW(arena, float, file->samples);
    ARN_TRY(arn_arena_status(arena));
    double least = INFINITY, largest = -INFINITY, sum = 0;
    for (int trace = 0; trace < file->traces; trace++) {
        ARN_TRY(arn_segy_read(file, trace, values));
        for (int k = 0; k < file->samples; k++) {
            least = fmin(least, values[k]);
            largest = fmax(largest, values[k]);
            sum += values[k];
        }
    }
    printf("{\"statistics\": [%d, %d, %d, %.17g, %.17g, %.17g]}\n", file->traces, file->samples,
           file->interval, least, largest, sum);
    return ARN_OK;
}

int main(int count, char **words)
{
    if (count != 2) {
        fputs("Usage: bench_samples FILE.sgy\n", stderr);
        return EXIT_FAILURE;
    }
    arn_arena arena = {.context = arn_context_create()};
    arn_segy file;
    const bool is_read = arn_segy_open(&file, arena.context, words[1]) == ARN_OK &&
                         print_statistics(&arena, &file) == ARN_OK;
    if (!is_read)
        fprintf(stderr, "%s\n", arn_context_message(arena.context));
    arn_segy_close(&file);
    arn_arena_release(&arena);
    arn_context_destroy(arena.context);
    return is_read ? EXIT_SUCCESS : EXIT_FAILURE;
}
