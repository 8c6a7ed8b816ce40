/* What EDIT does to a transmissibility. It is kept as a function of the rock's own value, so that a
 * match, which changes the permeability, agrees with the deck that it writes. */
#ifndef ARN_DECK_EDIT_H
#define ARN_DECK_EDIT_H

#include <stdbool.h>

/* In the order of ARN_OPERATIONS. */
typedef enum arn_operation {
    ARN_EQUALS,
    ARN_ADD,
    ARN_MULTIPLY,
    ARN_MINVALUE,
    ARN_MAXVALUE
} arn_operation;

#define ARN_OPERATIONS "EQUALS ADD MULTIPLY MINVALUE MAXVALUE"

/* NAN stays NAN, except under EQUALS. */
double arn_operate(arn_operation operation, double value, double operand);

/* Any series of operations comes to scale T + shift, held between low and high. */
typedef struct arn_edit {
    double scale, shift, low, high;
} arn_edit;

arn_edit arn_no_edit(void);

/* A multiplier must not be negative. */
void arn_edit_append(arn_edit *edit, arn_operation operation, double operand);

/* Returns the edited value, and sets its derivative. `edit` may be NULL. */
double arn_edit_apply(const arn_edit *edit, double value, double *slope);

#endif
