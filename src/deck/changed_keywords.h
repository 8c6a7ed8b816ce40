/* A match's changes as ordinary keywords, in the deck's units. */
#ifndef ARN_DECK_CHANGED_KEYWORDS_H
#define ARN_DECK_CHANGED_KEYWORDS_H

#include "deck/changes.h"
#include "deck/reader.h"

#include <stdio.h>

/* PERMX, PERMY, PERMZ or PORO. */
void arn_write_changed_array(FILE *file, const arn_model *model, const double *changes,
                             arn_change_kind kind);

/* MULTIPLY on PORV, for a deck whose EDIT section has the last word on it. */
void arn_write_changed_pore_volumes(FILE *file, const arn_model *model, const double *changes);

/* MULTFLT for the end of GRID or of EDIT, where it takes the place of a fault's last one. */
void arn_write_changed_faults(FILE *file, const arn_model *model, const double *changes,
                              bool in_edit);

/* WPIMULT for the connections that one COMPDAT has just made. */
void arn_write_changed_wells(FILE *file, const arn_model *model, const double *changes, int count,
                             const arn_made_connection *made);

/* SWOF and SGOF, or else SWFN, SGFN and SOF2 or SOF3. */
void arn_write_saturation_tables(FILE *file, const arn_model *model,
                                 arn_saturation_table *const tables[ARN_PHASES],
                                 bool in_second_family);

/* MULTREGT with all its records, if one has changed and the last stands in this section. */
void arn_write_changed_barriers(FILE *file, const arn_model *model, const double *changes,
                                bool in_edit);

#endif
