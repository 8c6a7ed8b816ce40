/* Using the fixture's solver, and checking what it says against the suite's own arithmetic. */
#ifndef TESTS_LINALG_SUITE_TRIAL_H
#define TESTS_LINALG_SUITE_TRIAL_H

#include "arithmetic.h"

#define OPTIONS(...) ((arn_solver_options){.size = sizeof(arn_solver_options), __VA_ARGS__})

/* These declare their loop's variable, and leave out the automatic choice and what
 * boxes.c tests. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define EACH_METHOD(method) for (arn_method method = 1; method <= ARN_METHOD_FGMRES; method++)
#define EACH_PRECOND(precond) for (arn_precond precond = 1; precond <= ARN_PRECOND_CPR; precond++)
#define EACH_FORMAT(format) for (arn_format format = 1; arn_format_name(format); format++)
#define EACH_SIDE(flags) for (int flags = 0; flags <= ARN_TRANSPOSED; flags += ARN_TRANSPOSED)
/* NOLINTEND(bugprone-macro-parentheses) */

enum {
    FORMAT_COUNT = ARN_FORMAT_SLICED
};

/* Replaces the fixture's solver by one on its device. Unless the options say otherwise it has one
 * thread, which is the fastest for small matrices. */
arn_status try_solver(fixture *f, const sample *s, arn_solver_options options);
void open_solver(fixture *f, const sample *s, arn_solver_options options);
void close_solver(fixture *f);

arn_solver_options options_in_force(const fixture *f);

/* Prints the last matrix and options, for a test that has failed. */
void describe_trial(const fixture *f);

/* Whether the method takes the preconditioner. */
bool can_pair(arn_method method, arn_precond precond);

/* A box on which the method works: symmetric for CG, and otherwise not. */
sample *sample_for(fixture *f, arn_method method, lattice box, int block);

double *preconditioned(fixture *f, int flags, int columns, const double *r);

/* Checks that the result is true of x: its residual, and success only within the tolerance. */
void check_result(const fixture *f, int flags, const double *b, const double *x,
                  arn_solve_result result);

typedef struct solution {
    double *x;
    arn_solve_result *results;
} solution;

/* Checks every result, and that the status agrees. `guess` may be NULL. */
solution attempt(fixture *f, int flags, int columns, const double *b, const double *guess);

/* The same without a guess, and every column must converge. */
solution solve(fixture *f, int flags, int columns, const double *b);

#endif
