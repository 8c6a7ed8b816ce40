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

double *random_field(scratch *work, const arn_model *model, uint64_t seed, double size)
{
    double *field = ARN_NEW(&work->arena, double, model->grid.active_count);
    for (int active = 0; active < model->grid.active_count; active++)
        field[active] = size * next_random(&seed);
    return field;
}

double dot(int count, const double *a, const double *b)
{
    double sum = 0;
    for (int k = 0; k < count; k++)
        sum += a[k] * b[k];
    return sum;
}
