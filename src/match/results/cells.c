#include "match/results/cells.h"

#include "deck/box.h"
#include "reservoir/report/vectors.h"

#include <stdio.h>

void arn_csv_start(arn_csv_writer *csv, arn_context *context, const char *folder, const char *name,
                   const char *columns)
{
    arn_csv_open(csv, context, folder, name);
    arn_csv_words(csv, columns);
    arn_csv_end_row(csv);
}

void arn_csv_time(arn_csv_writer *csv, const arn_model *model, double time)
{
    arn_csv_text(csv, arn_format_date(arn_date_to_seconds(model->start) + time).text);
    arn_csv_number(csv, time / ARN_DAY);
}

void arn_csv_subject(arn_csv_writer *csv, const arn_model *model, arn_subject of)
{
    const arn_grid *grid = &model->grid;
    const char *owner = arn_subject_owner(model, of);
    char place[48] = "";
    if (of.cell >= 0)
        snprintf(place, sizeof place, "%d,%d,%d", arn_cell_coordinate(grid, of.cell, 0) + 1,
                 arn_cell_coordinate(grid, of.cell, 1) + 1,
                 arn_cell_coordinate(grid, of.cell, 2) + 1);
    arn_csv_text(csv, owner ? owner : place);
}

void arn_csv_observation(arn_csv_writer *csv, const arn_model *model, const arn_observation *item)
{
    const double unit = arn_observation_unit(model, item);
    arn_csv_text(csv, item->keyword);
    arn_csv_subject(csv, model, item->quantity.of);
    arn_csv_time(csv, model, item->time);
    arn_csv_number(csv, item->value / unit);
    arn_csv_number(csv, item->error / unit);
}

void arn_csv_spread(arn_csv_writer *csv, arn_spread spread)
{
    arn_csv_number(csv, spread.low);
    arn_csv_number(csv, spread.median);
    arn_csv_number(csv, spread.high);
}
