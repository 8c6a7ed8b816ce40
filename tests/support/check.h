/* cmocka, and assertions on doubles that fail on NaN, which cmocka's own do not. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include "core/context.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance) \
    check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

/* Shows the context's message if the call fails. */
#define assert_ok(context, call) check_ok(context, call, #call, __FILE__, __LINE__)

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line);
void check_near(double value, double expected, double tolerance, const char *what, const char *file,
                int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_ok(const arn_context *context, arn_status status, const char *what, const char *file,
              int line);

/* A repeatable stream of numbers, uniform between -1 and 1. */
double next_random(uint64_t *seed);

#endif
