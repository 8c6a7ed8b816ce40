/* Arenite's side of `scripts/bench sparse`: bench_sparse MEASUREMENT [key=value]... */
#include "timings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void refuse(const char *word)
{
    fprintf(stderr, "bench_sparse does not understand '%s'\n", word);
    exit(EXIT_FAILURE);
}

/* Sets `member` to the value of an enum that `name_of` calls `text`. */
#define FIND(member, name_of, text)                                                        \
    for ((member) = 0; !name_of(member) || strcmp(name_of(member), text) != 0; (member)++) \
        if (!name_of(member))                                                              \
    refuse(text)

static void read_setting(request *asked, char *word)
{
    arn_solver_options *options = &asked->options;
    char *value = strchr(word, '=');
    if (!value)
        refuse(word);
    *value++ = '\0';
    const long number = strtol(value, NULL, 10);
    if (strcmp(word, "matrix") == 0) {
        asked->matrix_path = value;
    } else if (strcmp(word, "rhs") == 0) {
        asked->b_path = value;
    } else if (strcmp(word, "count") == 0) {
        asked->count = (int)number;
    } else if (strcmp(word, "block") == 0) {
        asked->block = (int)number;
    } else if (strcmp(word, "threads") == 0) {
        options->threads = (int)number;
    } else if (strcmp(word, "iterations") == 0) {
        options->max_iterations = (int)number;
    } else if (strcmp(word, "budget") == 0) {
        options->memory_budget = number;
    } else if (strcmp(word, "method") == 0) {
        FIND(options->method, arn_method_name, value);
    } else if (strcmp(word, "precond") == 0) {
        FIND(options->precond, arn_precond_name, value);
    } else if (strcmp(word, "format") == 0) {
        FIND(options->format, arn_format_name, value);
    } else if (strcmp(word, "precision") == 0) {
        FIND(options->precision, arn_precision_name, value);
    } else if (strcmp(word, "device") == 0) {
        FIND(options->device, arn_device_kind_name, value);
    } else {
        refuse(word);
    }
}

int main(int count, char **words)
{
    static const struct {
        const char *name;
        void (*measure)(const request *asked);
    } MEASUREMENTS[] = {{"product", time_product},
                        {"solve", time_solve},
                        {"fusion", time_fusion},
                        {"columns", time_columns},
                        {"tiles", time_tiles}};

    request asked = {arn_context_create(), ARN_SOLVER_OPTIONS_INIT, .count = 1, .block = 2};
    for (int k = 2; k < count; k++)
        read_setting(&asked, words[k]);
    for (size_t k = 0; count > 1 && k < sizeof MEASUREMENTS / sizeof *MEASUREMENTS; k++)
        if (strcmp(words[1], MEASUREMENTS[k].name) == 0) {
            MEASUREMENTS[k].measure(&asked);
            return EXIT_SUCCESS;
        }
    refuse(count > 1 ? words[1] : "");
}
