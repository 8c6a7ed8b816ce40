/* The functions of OPERATE and OPERATER, by their place in ARN_FUNCTIONS. They act on values in the
 * deck's units. */
#ifndef ARN_DECK_OPERATE_H
#define ARN_DECK_OPERATE_H

#include <stdbool.h>

#define ARN_FUNCTIONS \
    "MULTA POLY SLOG LOG10 LOGE INV MULTX ADDX COPY MAXLIM MINLIM MULTP ABS MULTIPLY"

/* How many of a and b it needs. */
int arn_function_parameters(int function);

bool arn_function_reads_target(int function);

double arn_apply_function(int function, double target, double x, double a, double b);

#endif
