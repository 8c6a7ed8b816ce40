/* Changing the end points and exponents of saturation tables.
 *
 * A table keeps its rows. Their saturations are stretched between the end points, and with e the
 * end point of a curve, each kr becomes  (multiplier e) (kr / e)^power. So for a Corey curve the
 * power multiplies the exponent. Water's end point is its kr at the residual oil. */
#ifndef ARN_DECK_TABLE_CHANGES_H
#define ARN_DECK_TABLE_CHANGES_H

#include "deck/changes.h"

/* Makes tables like the model's `saturation_tables`, with the changes. */
arn_status arn_change_tables(arn_arena *arena, const arn_model *model, const double *changes,
                             arn_saturation_table *tables[ARN_PHASES]);

/* As arn_change_room() and arn_change_base(), for the kinds that belong to a table. */
arn_interval arn_table_change_room(const arn_model *model, arn_change_kind kind, int index);
double arn_table_change_base(const arn_model *model, arn_change_kind kind, int index);

#endif
