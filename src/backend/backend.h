/* The host back end: it runs kernels on a team of threads, in the best instruction set. */
#ifndef ARN_BACKEND_BACKEND_H
#define ARN_BACKEND_BACKEND_H

#include "backend/slice.h"
#include "backend/team.h"

typedef enum arn_instruction_set {
    ARN_SET_BASELINE,
    ARN_SET_X86_64_V3, /* AVX2 and FMA */
    ARN_SET_X86_64_V4, /* AVX-512 */
    ARN_SET_COUNT
} arn_instruction_set;

typedef struct arn_kernel {
    arn_row_function *compiled[ARN_SET_COUNT];
} arn_kernel;

/* Without a team, rows run on the calling thread. */
typedef struct arn_backend {
    arn_instruction_set instruction_set;
    arn_team *team;
} arn_backend;

/* `threads` may be 0 for the default. The environment variable ARENITE_ISA, set to the name of an
 * instruction set, overrides the choice. */
arn_status arn_backend_open(arn_context *context, int threads, arn_backend *backend);

/* Accepts a back end that is zeroed, or failed to open. */
void arn_backend_close(arn_backend *backend);

bool arn_instruction_set_is_usable(arn_instruction_set set);
const char *arn_instruction_set_name(arn_instruction_set set);

static inline void arn_backend_launch(const arn_backend *backend, const arn_kernel *kernel,
                                      int rows, const void *arguments)
{
    arn_team_run(backend->team, kernel->compiled[backend->instruction_set], rows, arguments);
}

/* Combine the partial results that `rows` rows left for reduction number `which` of `count`. */
double arn_partials_sum(const double *partials, int rows, int count, int which);
double arn_partials_max(const double *partials, int rows, int count, int which);

#endif
