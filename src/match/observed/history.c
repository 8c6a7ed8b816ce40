/* Observations from the deck's own WCONHIST and WCONINJH. */
#include "match/observed/gatherer.h"

#include <math.h>
#include <string.h>

static bool has_history(const arn_well_setting *setting)
{
    return setting->follows_history && setting->status == ARN_WELL_OPEN;
}

/* Adds a report step to a quantity's flow. Returns whether any of its wells has a history. */
static bool add_step(const arn_model *model, const arn_quantity *quantity, int step, arn_flow *flow)
{
    const arn_report_step *settings = &model->report_steps[step];
    const double length = settings->end_time - (step > 0 ? settings[-1].end_time : 0);
    bool is_reported = false;
    memset(flow->rate, 0, sizeof flow->rate);
    for (int well = 0; well < model->well_count; well++) {
        const arn_well_setting *own = &settings->wells[well];
        const double share = has_history(own) ? arn_quantity_share(quantity, settings, well) : 0;
        if (share == 0 || own->injector != (quantity->direction == ARN_INJECTED))
            continue;
        is_reported |= !own->injector || ARN_HAS_PHASE(quantity->counts, own->injected_phase);
        for (int phase = 0; phase < ARN_PHASES; phase++) {
            flow->rate[quantity->direction][phase] += share * own->observed_rate[phase];
            flow->total[quantity->direction][phase] += share * length * own->observed_rate[phase];
        }
    }
    return is_reported;
}

double *arn_history_of(arn_gatherer *in, const arn_quantity *quantity)
{
    const arn_model *model = in->model;
    double *values = ARN_NEW(&in->scratch, double, model->report_step_count);
    arn_flow flow = {{{0}}, {{0}}};
    for (int step = 0; values && step < model->report_step_count; step++) {
        double value = NAN;
        if (quantity->kind == ARN_QUANTITY_WELL_PRESSURE) {
            const arn_well_setting *own = &model->report_steps[step].wells[quantity->of.well];
            value = has_history(own) && own->observed_pressure > 0 ? own->observed_pressure : NAN;
        } else if (quantity->kind <= ARN_QUANTITY_RATIO && add_step(model, quantity, step, &flow)) {
            value = arn_quantity_of_flow(quantity, &flow);
        }
        values[step] = value / arn_unit_in_si(model->units, quantity->dimension);
    }
    return values;
}

/* A keyword whose history is zero throughout has been left out of the deck, and not measured. */
static void gather_keyword(arn_gatherer *in, const char *keyword)
{
    const arn_model *model = in->model;
    arn_observation item = {.keyword = keyword, .error = NAN};
    arn_can_observe(keyword, &item.quantity);
    if (item.quantity.counts && !(item.quantity.counts & model->phases))
        return;
    const int before = in->result->count;
    bool is_measured = false;
    for (item.quantity.of.well = 0; item.quantity.of.well < model->well_count;
         item.quantity.of.well++) {
        const double *values = arn_history_of(in, &item.quantity);
        for (int step = 0; values && step < model->report_step_count; step++) {
            item.value = values[step];
            is_measured |= item.value > 0;
            if (!isnan(item.value) && model->report_steps[step].end_time >= 1 &&
                arn_gather_time(in, model->report_steps[step].end_time, &item))
                arn_gather(in, item);
        }
    }
    if (!is_measured)
        in->result->count = before;
}

void arn_gather_history(arn_gatherer *in)
{
    static const char *const KEYWORDS[] = {"WOPR", "WWPR", "WGPR", "WOIR", "WWIR", "WGIR", "WBHP"};
    for (int k = 0; k < ARN_COUNT_OF(KEYWORDS); k++)
        gather_keyword(in, KEYWORDS[k]);
}
