/* The methods as textbooks give them, with the diagonal for a preconditioner on the right. */
#ifndef TESTS_LINALG_SUITE_TEXTBOOK_H
#define TESTS_LINALG_SUITE_TEXTBOOK_H

#include "arithmetic.h"

/* |r| / |b| at the start, and after each of `steps` uses of the preconditioner. */
const double *textbook_history(const sample *s, arn_method method, int restart, const double *b,
                               int steps);

#endif
