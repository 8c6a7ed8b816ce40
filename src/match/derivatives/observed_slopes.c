#include "match/derivatives/observed_slopes.h"

typedef struct recorder {
    const arn_system *system;
    const arn_quantity *quantity;
    arn_tape *tape;
    arn_tape_place datum;
    int spot; /* of a pressure */
} recorder;

/* Records `factor` times the quantity's rate of these phases, and returns that rate. */
static double record_rate(const recorder *r, unsigned phases, double factor)
{
    const arn_wells *wells = &r->system->wells;
    const int only = r->quantity->of.well;
    double rate = 0;
    for (int well = only < 0 ? 0 : only; well < (only < 0 ? wells->count : only + 1); well++) {
        const arn_bore *bore = &wells->bores[well];
        if (!arn_bore_flows(bore) || arn_bore_direction(bore) != r->quantity->direction)
            continue;
        const double share = arn_quantity_share(r->quantity, wells->settings, well);
        FOR_PHASES (a, phases) {
            arn_tape_add(r->tape, r->datum, factor * share, arn_at_phase(OF_REPORTED, well, a));
            rate += share * r->system->cells.surface_unit[a] * larger(bore->rate[a], 0);
        }
    }
    return rate;
}

/* d(a / b) = da / b - a db / b^2 */
static void record_ratio(const recorder *r)
{
    const double divisor = record_rate(r, r->quantity->per, 0);
    if (divisor > 0) {
        const double dividend = record_rate(r, r->quantity->counts, 1 / divisor);
        record_rate(r, r->quantity->per, -dividend / (divisor * divisor));
    }
}

static void record_at_its_time(const recorder *r)
{
    const arn_subject of = r->quantity->of;
    const arn_bore *bores = r->system->wells.bores;
    const arn_tape_place pressure =
        arn_at_spot(OF_UNKNOWN, r->system->cells.present, r->spot, BY_PRESSURE);
    switch (r->quantity->kind) {
    case ARN_QUANTITY_RATE:
        record_rate(r, r->quantity->counts, 1);
        break;
    case ARN_QUANTITY_RATIO:
        record_ratio(r);
        break;
    case ARN_QUANTITY_WELL_PRESSURE:
        if (arn_bore_pressure_is_free(&bores[of.well]))
            arn_tape_add(r->tape, r->datum, PRESSURE_UNIT, pressure);
        break;
    case ARN_QUANTITY_CELL_PRESSURE:
        arn_tape_add(r->tape, r->datum, PRESSURE_UNIT, pressure);
        break;
    default:
        arn_tape_add(r->tape, r->datum, 1, arn_at(OF_NEXT_MEAN, MEAN_PRESSURE));
    }
}

void arn_record_observations(arn_linear_step *step)
{
    const arn_observations *observations = step->observations;
    for (int k = observations->count - 1; k >= 0 && observations->items[k].time >= step->kept->time;
         k--) {
        const arn_observation *item = &observations->items[k];
        const recorder r = {step->system, &item->quantity, &step->after, arn_at(OF_DATUM, k),
                            step->spot_of_datum[k]};
        if (item->quantity.kind == ARN_QUANTITY_TOTAL)
            record_rate(&r, item->quantity.counts, step->kept->step);
        else if (item->time == step->kept->time)
            record_at_its_time(&r);
    }
}
