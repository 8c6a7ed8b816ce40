#include "deck/edit.h"

#include <math.h>

double arn_operate(arn_operation operation, double value, double operand)
{
    switch (operation) {
    case ARN_ADD:
        return value + operand;
    case ARN_MULTIPLY:
        return value * operand;
    case ARN_MINVALUE:
        return value < operand ? operand : value;
    case ARN_MAXVALUE:
        return value > operand ? operand : value;
    default:
        return operand;
    }
}

arn_edit arn_no_edit(void)
{
    return (arn_edit){1, 0, 0, INFINITY};
}

void arn_edit_append(arn_edit *edit, arn_operation operation, double operand)
{
    if (operation == ARN_MULTIPLY && operand == 0)
        operation = ARN_EQUALS;
    if (operation == ARN_MULTIPLY)
        edit->scale *= operand;
    if (operation == ARN_MULTIPLY || operation == ARN_ADD)
        edit->shift = arn_operate(operation, edit->shift, operand);
    edit->low = arn_operate(operation, edit->low, operand);
    edit->high = arn_operate(operation, edit->high, operand);
}

double arn_edit_apply(const arn_edit *edit, double value, double *slope)
{
    *slope = 1;
    if (!edit)
        return value;
    const double unbounded = edit->scale * value + edit->shift;
    *slope = unbounded > fmax(edit->low, 0) && unbounded < edit->high ? edit->scale : 0;
    return fmax(fmin(fmax(unbounded, edit->low), edit->high), 0);
}
