/* A cmocka fixture: a back end on the kind of device that the command line names. */
#ifndef TESTS_BACKEND_RIG_H
#define TESTS_BACKEND_RIG_H

#include "arenite/solver.h"
#include "linalg/vector.h"
#include "support/scratch.h"

typedef struct rig {
    scratch *work;
    arn_context *context;
    arn_arena arena; /* for the back end's arrays */
    arn_backend backend;
} rig;

extern arn_device_kind tested_kind;

/* Sets tested_kind. Ends the program if the name is unknown, and with status 77 if the device is
 * absent. */
void choose_kind(const char *name);

int rig_setup(void **state);
int rig_teardown(void **state);

#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)

/* For a fresh start after a failure. */
void reopen(rig *r);

/* Small whole numbers, whose sums are exact in any order. */
double *whole_numbers(rig *r, size_t count, uint64_t seed);

double *copy_to_device(rig *r, const double *numbers, size_t count);
double *copy_to_host(rig *r, const double *numbers, size_t count);

/* A chain of `order` unknowns. It is symmetric and definite, and takes many iterations. */
arn_matrix *chain_matrix(scratch *work, int order);

/* Makes a solver on the tested kind, solves for ones, and destroys it. A wrong answer fails. */
arn_status solve_chain(arn_context *context, const arn_matrix *chain, arn_solver_options options);

#endif
