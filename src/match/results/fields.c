/* The parameters before and after: those of cells as fields, and the others as a table. */
#include "match/results/results.h"

#include "deck/box.h"
#include "match/results/cells.h"
#include "match/results/grid_view.h"

#include <math.h>

enum {
    ARRAYS = ARN_CHANGE_POROSITY + 1
};

enum {
    MEAN,
    DEVIATION,
    LOG_DEVIATION,
    STATISTICS
};

typedef struct statistic {
    char name[16];
    double *by_active;
} statistic;

/* Welford's running mean and sum of squared departures. */
typedef struct moments {
    double mean, square;
} moments;

static void add_sample(moments *sum, double value, int count)
{
    const double departure = value - sum->mean;
    sum->mean += departure / count;
    sum->square += departure * (value - sum->mean);
}

/* Of the multipliers and of their logarithms, for each change of a cell. */
static int sum_members(const arn_results *results, bool is_prior, double *changes, double *work,
                       moments (*sums)[2])
{
    const arn_problem *problem = results->problem;
    const size_t size = arn_cell_change_count(results->study->model);
    int count = 0;
    for (int m = 0; m < problem->member_count; m++) {
        const arn_member *member = &problem->members[m];
        if (arn_is_dropped(member))
            continue;
        arn_make_changes(problem->prior->parameters, is_prior ? member->start : member->x,
                         member->remainder, work, changes);
        count++;
        for (size_t k = 0; k < size; k++) {
            add_sample(&sums[k][0], exp(changes[k]), count);
            add_sample(&sums[k][1], changes[k], count);
        }
    }
    return count;
}

static arn_status find_statistics(arn_arena *scratch, const arn_results *results, bool is_prior,
                                  statistic (*arrays)[STATISTICS])
{
    static const char *const ARRAY_NAMES[] = {"KX", "KY", "KZ", "PO"};
    static const char *const STATISTIC_NAMES[] = {"MEAN", "SD", "LNSD"};
    const arn_model *model = results->study->model;
    const int cells = model->grid.active_count;
    double *changes = ARN_NEW(scratch, double, arn_change_count(model));
    double *work = ARN_NEW(scratch, double, results->problem->prior->size);
    moments(*sums)[2] = arn_arena_allocate(scratch, (size_t)ARRAYS * cells, sizeof *sums);
    for (int k = 0; k < ARRAYS * STATISTICS; k++) {
        statistic *own = &arrays[k / STATISTICS][k % STATISTICS];
        snprintf(own->name, sizeof own->name, "%s_%s%s", ARRAY_NAMES[k / STATISTICS],
                 STATISTIC_NAMES[k % STATISTICS], is_prior ? "0" : "");
        own->by_active = ARN_NEW(scratch, double, cells);
    }
    ARN_TRY(arn_arena_status(scratch));

    const double freedom = fmax(sum_members(results, is_prior, changes, work, sums) - 1, 1);
    for (arn_change_kind kind = 0; kind <= ARN_CHANGE_POROSITY; kind++) {
        const double unit = arn_unit_in_si(
            model->units, kind == ARN_CHANGE_POROSITY ? ARN_DIM_NONE : ARN_DIM_PERMEABILITY);
        for (int active = 0; active < cells; active++) {
            const moments *sum = sums[arn_change_index(model, kind, active)];
            const double base = arn_change_base(model, kind, active) / unit;
            arrays[kind][MEAN].by_active[active] = base * sum[0].mean;
            arrays[kind][DEVIATION].by_active[active] = base * sqrt(sum[0].square / freedom);
            arrays[kind][LOG_DEVIATION].by_active[active] = sqrt(sum[1].square / freedom);
        }
    }
    arn_arena_free(scratch, sums);
    return ARN_OK;
}

static arn_status write_field_table(const arn_study *study, int count, const statistic *const *all)
{
    const arn_grid *grid = &study->model->grid;
    arn_csv_writer csv;
    arn_csv_open(&csv, study->arena.context, study->folder, "fields.csv");
    arn_csv_words(&csv, "i j k");
    for (int k = 0; k < count; k++)
        arn_csv_text(&csv, all[k]->name);
    arn_csv_end_row(&csv);
    for (int active = 0; active < grid->active_count; active++) {
        for (int axis = 0; axis < 3; axis++)
            arn_csv_number(&csv, arn_cell_coordinate(grid, grid->cell_of_active[active], axis) + 1);
        for (int k = 0; k < count; k++)
            arn_csv_number(&csv, all[k]->by_active[active]);
        arn_csv_end_row(&csv);
    }
    return arn_csv_close(&csv);
}

static arn_status write_fields(arn_arena *scratch, const arn_results *results)
{
    statistic statistics[2][ARRAYS][STATISTICS];
    const statistic *written[2 * ARRAYS * STATISTICS];
    const int kinds = results->problem->member_count > 1 ? STATISTICS : 1;
    int count = 0;
    for (int is_prior = 0; is_prior < 2; is_prior++) {
        ARN_TRY(find_statistics(scratch, results, is_prior, statistics[is_prior]));
        for (int k = 0; k < ARRAYS * kinds; k++)
            written[count++] = &statistics[is_prior][k / kinds][k % kinds];
    }
    ARN_TRY(write_field_table(results->study, count, written));

    arn_grid_view view;
    const arn_status status =
        arn_grid_view_open(scratch, results->study->model, results->study->folder, &view);
    if (status == ARN_OK) {
        arn_grid_view_begin_step(&view, 0);
        for (int k = 0; k < count; k++)
            arn_grid_view_add(&view, written[k]->name, written[k]->by_active, NULL);
    }
    const arn_status closed = arn_grid_view_close(&view);
    return status != ARN_OK ? status : closed;
}

static arn_spread spread_of_parameter(const arn_problem *problem, const arn_parameter_block *block,
                                      int parameter, bool is_prior, double *work)
{
    for (int m = 0; m < problem->member_count; m++) {
        const arn_member *member = &problem->members[m];
        const double change =
            arn_bend(problem->prior->parameters->bounds[parameter],
                     (is_prior ? member->start : member->x)[parameter], &(double){0});
        work[m] = arn_is_dropped(member) ? NAN : arn_block_shifts(block) ? change : exp(change);
    }
    return arn_spread_of(problem->member_count, work);
}

arn_status arn_write_parameters(arn_arena *scratch, const arn_results *results)
{
    const arn_study *study = results->study;
    const arn_parameters *parameters = &study->config.parameters;
    double *work = ARN_NEW(scratch, double, results->problem->member_count);
    ARN_TRY(write_fields(scratch, results));

    arn_csv_writer csv;
    arn_csv_start(&csv, scratch->context, study->folder, "parameters.csv",
                  "parameter of meaning " ARN_SPREAD_COLUMNS);
    for (int b = 0; b < parameters->block_count; b++) {
        const arn_parameter_block *block = &parameters->blocks[b];
        for (int k = 0; !block->is_field && k < block->count; k++) {
            const char *subject = arn_parameter_subject(scratch, study->model, block, k);
            arn_csv_text(&csv, block->name);
            arn_csv_text(&csv, subject ? subject : "");
            arn_csv_text(&csv, arn_block_shifts(block) ? "shift" : "multiplier");
            for (int is_prior = 0; is_prior < 2; is_prior++)
                arn_csv_spread(&csv, spread_of_parameter(results->problem, block, block->first + k,
                                                         is_prior, work));
            arn_csv_end_row(&csv);
        }
    }
    ARN_TRY(arn_csv_close(&csv));
    return arn_arena_status(scratch);
}
