#include "deck/operate.h"

#include <math.h>

/* In the order of ARN_FUNCTIONS. */
enum {
    MULTA,
    POLY,
    SLOG,
    LOG10,
    LOGE,
    INV,
    MULTX,
    ADDX,
    COPY,
    MAXLIM,
    MINLIM,
    MULTP,
    ABS,
    MULTIPLY
};

int arn_function_parameters(int function)
{
    if (function <= SLOG || function == MULTP)
        return 2;
    return function == MULTX || function == ADDX || function == MAXLIM || function == MINLIM;
}

bool arn_function_reads_target(int function)
{
    return function == POLY || function == MULTIPLY;
}

double arn_apply_function(int function, double target, double x, double a, double b)
{
    switch (function) {
    case MULTA:
        return a * x + b;
    case POLY:
        return target + a * pow(x, b);
    case SLOG:
        return pow(10, a + b * x);
    case LOG10:
        return log10(x);
    case LOGE:
        return log(x);
    case INV:
        return 1 / x;
    case MULTX:
        return a * x;
    case ADDX:
        return a + x;
    case MAXLIM:
        return x > a ? a : x;
    case MINLIM:
        return x < a ? a : x;
    case MULTP:
        return a * pow(x, b);
    case ABS:
        return fabs(x);
    case MULTIPLY:
        return target * x;
    default:
        return x;
    }
}
