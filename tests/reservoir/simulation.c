#include "simulation.h"
#include "reservoir/probe.h"

#include <math.h>
#include <string.h>

static const char CURVED[] = "SWOF\n"
                             " 0.2 0    0.9  0\n"
                             " 0.4 0.06 0.4  0\n"
                             " 0.6 0.25 0.1  0\n"
                             " 0.8 0.55 0    0\n"
                             " 1.0 1    0    0 /\n";

static const char COMPRESSIBLE[] = "PVCDO\n 200 1.2 1e-4 2 /\n"
                                   "PVTW\n 200 1.02 4e-5 0.5 /\n"
                                   "DENSITY\n 850 1020 /\n"
                                   "ROCK\n 200 5e-5 /\n";

static const char *or_else(const char *text, const char *fallback)
{
    return text ? text : fallback;
}

arn_model *read_model(scratch *work, deck parts)
{
    const int *shape = parts.shape;
    const char *path = scratch_write(
        work, "CASE.DATA",
        "RUNSPEC\nDIMENS\n %d %d %d /\nOIL\nWATER\nSTART\n 1 JAN 2020 /\n%s\n"
        "GRID\nDXV\n %d*%.17g /\nDYV\n %d*%.17g /\nDZV\n %d*%.17g /\nTOPS\n %d*%g /\n"
        "EQUALS\n PORO %g /\n PERMX 100 /\n PERMY 100 /\n PERMZ 100 /\n/\n%s\n"
        "PROPS\n%s\n%s\nREGIONS\n%s\nSOLUTION\n%s\nSCHEDULE\n%s\nEND\n",
        shape[0], shape[1], shape[2], or_else(parts.runspec, ""), shape[0], parts.size[0], shape[1],
        parts.size[1], shape[2], parts.size[2], shape[0] * shape[1], TOP, POROSITY,
        or_else(parts.grid, ""), or_else(parts.saturation, CURVED),
        or_else(parts.pvt, COMPRESSIBLE), or_else(parts.regions, ""),
        or_else(parts.solution, "EQUIL\n 1000 200 2000 /\n"), parts.schedule);
    arn_model *model = NULL;
    assert_ok(work->context, arn_model_read(work->context, path, &model));
    return model;
}

arn_simulator *create_simulator(scratch *work, const arn_model *model, arn_run_options options)
{
    options.size = sizeof options;
    if (options.threads == 0)
        options.threads = 1;
    arn_simulator *simulator = NULL;
    assert_ok(work->context, arn_simulator_create(work->context, model, &options, &simulator));
    return simulator;
}

typedef struct recorder {
    arn_arena *arena;
    history *run;
} recorder;

static const double *read_cells(const recorder *r, const arn_snapshot *snapshot,
                                const char *keyword)
{
    double *copy = ARN_NEW(r->arena, double, r->run->cell_count);
    arn_quantity quantity;
    assert_true(arn_quantity_from_keyword(keyword, ARN_WHOLE_FIELD, &quantity));
    assert_ok(r->arena->context,
              arn_probe_all(r->arena->context, snapshot->cells, &quantity, copy));
    return copy;
}

static const arn_well_report *copy_wells(const recorder *r, const arn_well_report *wells)
{
    arn_well_report *copy = ARN_NEW(r->arena, arn_well_report, r->run->well_count);
    for (int well = 0; well < r->run->well_count; well++) {
        copy[well] = wells[well];
        copy[well].setting = NULL;
        copy[well].link_flow = arn_arena_copy(r->arena, wells[well].link_flow,
                                              wells[well].link_count, sizeof(arn_flow));
    }
    return copy;
}

static arn_status keep_step(void *user, const arn_snapshot *snapshot)
{
    const recorder *r = user;
    history *run = r->run;
    run->step_count = snapshot->counters.time_steps;
    run->steps = arn_arena_grow(r->arena, run->steps, run->step_count + 1, sizeof *run->steps);

    moment *copy = &run->steps[run->step_count];
    *copy = (moment){
        .time = snapshot->time,
        .step = snapshot->step,
        .report_step = snapshot->report_step,
        .ends_report_step = snapshot->ends_report_step,
        .wells = copy_wells(r, snapshot->wells),
        .boundary = snapshot->boundary,
        .mean_pressure = snapshot->mean_pressure,
        .pore_volume = snapshot->pore_volume,
        .pressure = read_cells(r, snapshot, "BPR"),
        .water_saturation = read_cells(r, snapshot, "BSWAT"),
        .counters = snapshot->counters,
    };
    memcpy(copy->in_place, snapshot->in_place, sizeof copy->in_place);
    run->last = copy;
    return ARN_OK;
}

history record_run(scratch *work, const arn_model *model, arn_simulator *simulator,
                   arn_run_plan plan)
{
    history run = {.cell_count = model->grid.active_count, .well_count = model->well_count};
    recorder r = {&work->arena, &run};
    plan.observer = keep_step;
    plan.user = &r;
    assert_ok(work->context, arn_simulator_run(simulator, &plan));
    return run;
}

history simulate(scratch *work, deck parts, arn_run_options options)
{
    arn_model *model = read_model(work, parts);
    arn_simulator *simulator = create_simulator(work, model, options);
    const history run = record_run(work, model, simulator, (arn_run_plan){0});
    arn_simulator_destroy(simulator);
    arn_model_destroy(model);
    return run;
}

const moment *on_day(const history *run, double day)
{
    int step = 0;
    while (step < run->step_count && run->steps[step].time < (day - 1e-9) * ARN_DAY)
        step++;
    assert_near(run->steps[step].time / ARN_DAY, day, 1e-9);
    return &run->steps[step];
}

double daily_rate(const arn_flow *flow, arn_direction direction, int volume)
{
    return flow->rate[direction][volume] * ARN_DAY;
}

/* fmax would pass over a NaN. */
static double worse(double worst, double error)
{
    return isnan(worst) || fabs(error) <= worst ? worst : fabs(error);
}

static double net_outflow(const arn_flow *flow, int phase)
{
    return flow->total[ARN_PRODUCED][phase] - flow->total[ARN_INJECTED][phase];
}

double mass_error(const history *run)
{
    const double *initial = run->steps[0].in_place;
    double worst = 0;
    for (const moment *step = run->steps; step <= run->last; step++)
        for (int phase = 0; phase < ARN_PHASES; phase++) {
            double excess = step->in_place[phase] - initial[phase];
            excess += net_outflow(&step->boundary, phase);
            for (int well = 0; well < run->well_count; well++)
                excess += net_outflow(&step->wells[well].flow, phase);
            worst = worse(worst, excess);
        }
    return worst / (initial[ARN_OIL] + initial[ARN_WATER]);
}

double largest_difference(int count, const double *a, const double *b)
{
    double worst = 0;
    for (int i = 0; i < count; i++)
        worst = worse(worst, a[i] - b[i]);
    return worst;
}
