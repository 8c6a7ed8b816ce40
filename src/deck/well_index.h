/* Peaceman's well index, WI = 2 pi Kh / (ln(r0 / rw) + skin), and how a match changes it. */
#ifndef ARN_DECK_WELL_INDEX_H
#define ARN_DECK_WELL_INDEX_H

#include "deck/changes.h"

/* Sets r0 and Kh for a connection's cell and axis. r0 is NAN in an impermeable cell. */
void arn_measure_connection(const arn_grid *grid, const arn_connection *connection, double *radius,
                            double *kh);

/* ln(r0 / rw) + skin */
double arn_connection_resistance(const arn_connection *connection, double radius);

/* The index under `changes`. It also sets the derivatives of its logarithm by those of the cell's
 * three permeabilities. */
double arn_changed_well_index(const arn_model *model, const double *changes, int well,
                              const arn_connection *connection, double slope[3]);

#endif
