#include "match/twin.h"

static const char DECK[] = "RUNSPEC\nDIMENS\n 7 5 3 /\nOIL\nWATER\nMETRIC\n"
                           "START\n 1 JAN 2021 /\n"
                           "GRID\nDX\n 105*40 /\nDY\n 105*30 /\nDZ\n 35*12 35*20 35*9 /\n"
                           "TOPS\n 35*2000 /\nACTNUM\n 17*1 0 40*1 0 46*1 /\nPORO\n 105*0.2 /\n"
                           "PERMX\n 20*150 15*60 35*25 12*300 23*110 /\n"
                           "COPY\n PERMX PERMY /\n PERMX PERMZ /\n/\n"
                           "MULTIPLY\n PERMY 0.6 /\n PERMZ 0.02 /\n/\n"
                           "BCCON\n 1 7 7 1 5 1 1 X /\n/\n"
                           "PROPS\nSWOF\n 0.1 0 0.9 0.6\n 0.95 0.7 0 0 /\n"
                           "PVDO\n 50 1.3 2.0\n 450 1.1 3.0 /\nPVTW\n 200 1.02 5E-5 0.5 1E-4 /\n"
                           "DENSITY\n 780 1050 1 /\nROCK\n 200 6E-5 /\n"
                           "SOLUTION\nEQUIL\n 2000 200 2050 0 4* 0 /\n"
                           "SCHEDULE\nWELSPECS\n I1 G 1 1 1900 WATER /\n P1 G 6 5 1800 OIL /\n"
                           " P2 G 5 1 1* OIL /\n/\n"
                           "COMPDAT\n I1 2* 1 3 OPEN 2* 0.2 /\n P1 2* 1 3 OPEN 2* 0.2 /\n"
                           " P2 2* 1 2 OPEN 2* 0.2 /\n P2 2* 3 3 OPEN 1* 15 0.2 /\n/\n";

arn_model *twin_model(scratch *work, const char *schedule)
{
    arn_model *model = NULL;
    const char *path = scratch_write(work, "TWIN.DATA", "%s%s", DECK, schedule);
    assert_ok(work->context, arn_model_read(work->context, path, &model));
    return model;
}

arn_observations *twin_observations(scratch *work, const arn_model *model, const char *rows)
{
    arn_observations *observations = NULL;
    const char *path =
        scratch_write(work, "observed.csv", "keyword,well,date,value,error\n%s", rows);
    assert_ok(work->context, arn_observations_read(work->context, model, path, &observations));
    return observations;
}

arn_observations *observe_any_deck(scratch *work, const arn_model *model)
{
    const char *first = model->wells[0].name, *last = model->wells[model->well_count - 1].name,
               *rows = "";
    for (int step = model->report_step_count - 1; step >= 0;
         step -= (model->report_step_count + 1) / 2) {
        const arn_date_text date =
            arn_format_date(arn_date_to_seconds(model->start) + model->report_steps[step].end_time);
        const char *on = date.text;
        rows = arn_arena_print(&work->arena,
                               "%sFOPT,,%s,0,10000\nFPR,,%s,100,20\nWBHP,%s,%s,100,20\nWLPR,%s,%s,"
                               "0,50\nWBHP,%s,%s,100,20\n",
                               rows, on, on, first, on, last, on, last, on);
        if (ARN_HAS_PHASE(model->phases, ARN_GAS))
            rows =
                arn_arena_print(&work->arena, "%sFGPT,,%s,0,1e6\nFGOR,,%s,0,100\n", rows, on, on);
    }
    return twin_observations(work, model, rows);
}

const char *every_kind_of_parameter(scratch *work, const arn_model *model, const char *per)
{
    static const char *const OF_TABLES[] = {
        "oil_end_point",  "water_end_point", "gas_end_point",       "oil_exponent",
        "water_exponent", "gas_exponent",    "oil_in_gas_exponent", "connate_water",
        "residual_oil",   "critical_gas",    "residual_oil_in_gas"};
    const char *text = arn_arena_print(&work->arena,
                                       "parameters:\n  permeability: {per: %s, directions: each}\n"
                                       "  porosity: {per: %s}\n  wells:\n%s%s",
                                       per, per, model->fault_count > 0 ? "  faults:\n" : "",
                                       model->grid.barrier_count > 0 ? "  barriers:\n" : "");
    for (int k = 0; k < ARN_COUNT_OF(OF_TABLES); k++) {
        const arn_interval room = arn_change_room(model, ARN_CHANGE_TABLES + k, 0);
        if (room.high > room.low)
            text = arn_arena_print(&work->arena, "%s  %s:\n", text, OF_TABLES[k]);
    }
    return text;
}

void open_study(scratch *work, const arn_observations *observations, const char *settings,
                arn_study *study)
{
    arn_match_options options = ARN_MATCH_OPTIONS_INIT;
    options.config = scratch_write(work, "match.yml", "threads: 1\n%s", settings);
    assert_ok(work->context, arn_study_open(study, work->context, "sens", observations->model,
                                            observations, &options, work->folder));
    assert_ok(work->context, arn_study_hire(study, 1));
}

double *residuals_at(scratch *work, const arn_study *study, const double *x)
{
    double *residual = ARN_NEW(&work->arena, double, study->observations->count);
    assert_ok(work->context, study->forwards->run(study->forwards->self,
                                                  &(arn_model_run){.x = x, .residual = residual}));
    return residual;
}

double *random_parameters(scratch *work, const arn_parameters *parameters, uint64_t seed,
                          double share)
{
    double *x = random_vector(work, parameters->count, seed, share);
    for (int b = 0; b < parameters->block_count; b++) {
        const arn_parameter_block *block = &parameters->blocks[b];
        for (int k = block->first; k < block->first + block->count; k++) {
            const arn_interval bounds = parameters->bounds[k];
            x[k] *=
                (x[k] > 0 ? bounds.high : bounds.low) == 0 ? -block->deviation : block->deviation;
        }
    }
    return x;
}

double *random_vector(scratch *work, int count, uint64_t seed, double size)
{
    double *values = ARN_NEW(&work->arena, double, count);
    for (int k = 0; k < count; k++)
        values[k] = size * next_random(&seed);
    return values;
}

double dot(int count, const double *a, const double *b)
{
    double sum = 0;
    for (int k = 0; k < count; k++)
        sum += a[k] * b[k];
    return sum;
}
