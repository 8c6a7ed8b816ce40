/* One suite for every back end, through the public interface of the solvers. */
#ifndef TESTS_LINALG_SUITE_SUITE_H
#define TESTS_LINALG_SUITE_SUITE_H

#include "arenite/solver.h"
#include "support/scratch.h"

/* A test has one solver at a time, which trial.h opens. */
typedef struct fixture {
    scratch *work;
    arn_context *context;
    arn_device_kind device;

    const struct sample *sample;
    arn_matrix *matrix;
    arn_solver *solver;
    arn_solver_options options; /* in force when the solver was made */
} fixture;

/* Each reach includes those before it. */
typedef enum reach {
    TINY, /* small enough for a simulated device */
    ANY_DEVICE,
    HOST_ONLY
} reach;

typedef struct suite_test {
    const char *name;
    void (*run)(fixture *f);
    reach reach;
} suite_test;

#define SUITE_TEST(function, reach) \
    {                               \
#function, function, reach  \
    }

/* Each list ends with a test that has no name. */
extern const suite_test PRODUCT_TESTS[], PRECONDITIONER_TESTS[], SOLVE_TESTS[], HISTORY_TESTS[],
    OUTCOME_TESTS[], COLUMN_TESTS[], ARGUMENT_TESTS[], BOX_TESTS[];

/* A solver takes long to make on a device, so there a test tries only one case in `stride`. */
static inline bool skips_case(const fixture *f, int number, int stride)
{
    return f->device != ARN_DEVICE_CPU && number % stride != 0;
}

#endif
