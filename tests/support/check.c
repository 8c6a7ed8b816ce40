#include "support/check.h"

#include <string.h>

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line)
{
    if (value >= low && value <= high)
        return;
    print_error("%s is %.15g, not between %.15g and %.15g\n", what, value, low, high);
    _fail(file, line);
}

void check_near(double value, double expected, double tolerance, const char *what, const char *file,
                int line)
{
    check_between(value, expected - tolerance, expected + tolerance, what, file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (strstr(text, part))
        return;
    print_error("\"%s\" is not in \"%s\"\n", part, text);
    _fail(file, line);
}

void check_ok(const arn_context *context, arn_status status, const char *what, const char *file,
              int line)
{
    if (status == ARN_OK)
        return;
    print_error("%s failed: %s\n", what, arn_context_message(context));
    _fail(file, line);
}

double next_random(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(*seed >> 11) / (double)(UINT64_C(1) << 52) - 1;
}
