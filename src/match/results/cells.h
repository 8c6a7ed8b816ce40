/* Groups of cells that several of the CSV files have. */
#ifndef ARN_MATCH_RESULTS_CELLS_H
#define ARN_MATCH_RESULTS_CELLS_H

#include "io/csv_writer.h"
#include "match/methods/percentile.h"
#include "match/observed/observations.h"

#define ARN_TIME_COLUMNS "date days"
#define ARN_OBSERVATION_COLUMNS "keyword well " ARN_TIME_COLUMNS " observed error"
#define ARN_SPREAD_COLUMNS "P10 P50 P90 prior_P10 prior_P50 prior_P90"

/* Opens a file, and writes the names of its columns, which are parted by blanks. */
void arn_csv_start(arn_csv_writer *csv, arn_context *context, const char *folder, const char *name,
                   const char *columns);

void arn_csv_time(arn_csv_writer *csv, const arn_model *model, double time);

/* A well's or a group's name, a cell's I,J,K, or nothing for the field. */
void arn_csv_subject(arn_csv_writer *csv, const arn_model *model, arn_subject of);

void arn_csv_observation(arn_csv_writer *csv, const arn_model *model, const arn_observation *item);

void arn_csv_spread(arn_csv_writer *csv, arn_spread spread);

/* The value that a residual stands for, in the deck's units. */
static inline double arn_simulated_value(const arn_model *model, const arn_observation *item,
                                         double residual)
{
    return (item->value + residual * item->error) / arn_observation_unit(model, item);
}

#endif
