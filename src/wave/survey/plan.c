#include "backend/ranks.h"
#include "core/hash.h"
#include "io/volume.h"
#include "wave/survey/survey.h"

#include <math.h>

enum {
    MOST_STEPS = 100000000,
    BYTES_PER_RECEIVER = 1200 /* its footprint, and the samples of the steps taken at once */
};

/* A chosen time step lies between these shares of the stable one. */
static const double LONGEST_STEP = 0.95, SHORTEST_STEP = 0.2;

/* No earth is this slow throughout, or anywhere this fast, in m/s. */
static const double TOO_SLOW = 20, TOO_FAST = 20000;

/* ---- Ranks and memory ---- */

static void share_work(arn_survey *survey)
{
    const int ranks = arn_split_size(survey->all.split),
              most = arn_wave_most_slabs(&survey->posed.grid);
    if (ranks > most && !survey->posed.deals_shots) {
        arn_log(survey->context, ARN_LOG_WARNING,
                "the grid is too short along x for more slabs than %d, so the %d ranks take whole "
                "shots",
                most, ranks);
        survey->posed.deals_shots = true;
    }
    survey->backend = survey->all;
    if (survey->posed.deals_shots)
        survey->backend.split = NULL;
}

static arn_status refuse_size(arn_survey *survey, double bytes, const char *where, double room)
{
    const int *size = survey->posed.grid.size;
    return arn_settings_fail(
        &survey->posed.settings, survey->posed.shape_node,
        "the grid is too large for memory: its %d x %d x %d nodes, with the absorbing "
        "layers, need %.3g GB, and %s has %.3g GB. Take a coarser grid, or more machines",
        size[0], size[1], size[2], bytes / 1e9, where, room / 1e9);
}

static double host_bytes(const arn_survey *survey)
{
    double largest;
    return survey->backend.device ? 0 : arn_wave_bytes(&survey->field, &largest);
}

static arn_status check_room_for_grid(arn_survey *survey)
{
    const arn_device *device = survey->backend.device;
    const double room = arn_rank_memory(survey->context);
    double largest;
    const double bytes = arn_wave_bytes(&survey->field, &largest);
    if (host_bytes(survey) > room)
        return refuse_size(survey, bytes, survey->all.split ? "this rank" : "the machine", room);
    if (device && bytes > (double)device->memory)
        return refuse_size(survey, bytes, "the device", (double)device->memory);
    if (device && largest > (double)device->largest_allocation)
        return refuse_size(survey, largest, "one array on the device",
                           (double)device->largest_allocation);
    return ARN_OK;
}

static arn_status check_room_for_traces(arn_survey *survey)
{
    const arn_wave_timing *timing = &survey->timing;
    const double values = (double)timing->steps / timing->stride + timing->samples;
    const double bytes =
        survey->posed.receivers.count * (values * sizeof(float) + BYTES_PER_RECEIVER);
    if (host_bytes(survey) + bytes <= arn_rank_memory(survey->context))
        return ARN_OK;
    return arn_settings_fail(
        &survey->posed.settings, survey->posed.receivers.items->node,
        "the traces are too large for memory: they need %.3g GB beside the grid's "
        "%.3g GB, and there are %.3g GB",
        bytes / 1e9, host_bytes(survey) / 1e9, arn_rank_memory(survey->context) / 1e9);
}

/* ---- The velocities ---- */

/* `extremes` has the largest in each plane across x, y and z, and then minus the least of all. */
static void take_extremes(const int shape[3], int i, const float *values, double *extremes)
{
    double *by_row = extremes + shape[ARN_X], *by_depth = by_row + shape[ARN_Y];
    float least = INFINITY;
    for (int j = 0; j < shape[ARN_Y]; j++) {
        float most = 0;
        for (int k = 0; k < shape[ARN_Z]; k++, values++) {
            most = *values > most ? *values : most;
            least = *values < least ? *values : least;
            by_depth[k] = *values > by_depth[k] ? *values : by_depth[k];
        }
        by_row[j] = fmax(by_row[j], most);
        extremes[i] = fmax(extremes[i], most);
    }
    by_depth[shape[ARN_Z]] = fmax(by_depth[shape[ARN_Z]], -least);
}

/* Each rank looks at some of the planes. */
static arn_status scan_velocities(arn_survey *survey)
{
    const int *shape = survey->posed.grid.shape, count = shape[0] + shape[1] + shape[2];
    const size_t nodes = (size_t)shape[ARN_Y] * shape[ARN_Z];
    double *extremes = ARN_NEW(&survey->arena, double, count + 1);
    float *fastest = ARN_NEW(&survey->arena, float, count);
    uint64_t *hashes = ARN_NEW(&survey->arena, uint64_t, shape[ARN_X]);
    float *values = ARN_NEW(&survey->arena, float, nodes);
    ARN_TRY(arn_arena_status(&survey->arena));
    extremes[count] = -INFINITY;
    const arn_span own = arn_own_span(&survey->all, shape[ARN_X]);
    for (int i = (int)own.begin; i < own.end; i++)
        for (int vintage = 0; vintage < arn_vintage_count(survey); vintage++) {
            ARN_TRY(arn_wave_case_plane(&survey->posed, vintage, i, values));
            take_extremes(shape, i, values, extremes);
            hashes[i] = arn_hash(hashes[i], values, nodes * sizeof *values);
        }
    arn_arena_free(&survey->arena, values);
    arn_split_sum(survey->all.split, extremes, count + 1, count + 1);
    arn_split_merge(survey->all.split, hashes, shape[ARN_X] * sizeof *hashes);

    for (int n = 0; n < count; n++) {
        fastest[n] = (float)extremes[n];
        survey->fastest = fmax(survey->fastest, extremes[n]);
    }
    FOR_AXES (axis) {
        survey->fastest_in_planes[axis] = fastest;
        fastest += shape[axis];
    }
    survey->slowest = -extremes[count];
    survey->fingerprint = arn_hash(0, hashes, shape[ARN_X] * sizeof *hashes);
    return arn_backend_status(&survey->all);
}

/* ---- Time ---- */

/* The worst of each over the sources. */
typedef struct band {
    double highest, cubed, cut_off;
} band;

static band band_of(const arn_wave_points *sources)
{
    band all = {0};
    for (int n = 0; n < sources->count; n++) {
        const arn_wavelet *wavelet = sources->items[n].wavelet;
        if (n > 0 && wavelet == sources->items[n - 1].wavelet)
            continue;
        all.highest = fmax(all.highest, wavelet->highest);
        all.cubed = fmax(all.cubed, wavelet->cubed);
        all.cut_off = fmax(all.cut_off, arn_wavelet_cut_off(wavelet));
    }
    return all;
}

/* The usual intervals of a survey, with four samples or more to the shortest period. */
static double choose_sample(band source)
{
    static const int MICROSECONDS[] = {4000, 2000, 1000, 500, 250, 100, 50, 20, 10, 5, 2, 1};
    int k = 0;
    while (k + 1 < ARN_COUNT_OF(MICROSECONDS) && 4e-6 * MICROSECONDS[k] * source.highest > 1)
        k++;
    return 1e-6 * MICROSECONDS[k];
}

/* Leapfrog advances the phase of a frequency w by w^3 dt^2 t / 24 too much. */
static double choose_step(const arn_survey *survey, band source)
{
    const arn_wave_timing *timing = &survey->timing;
    const double accurate =
        sqrt(24 * survey->posed.tolerance / (source.cubed * survey->posed.duration));
    const double longest = fmin(fmax(accurate, SHORTEST_STEP * timing->stable_step),
                                fmin(LONGEST_STEP * timing->stable_step, 0.1 / source.highest));
    return longest >= timing->sample ? longest : timing->sample / ceil(timing->sample / longest);
}

/* So that the figure is itself allowed. */
static double rounded_down(double value)
{
    const double unit = pow(10, floor(log10(value)) - 4);
    return floor(value / unit) * unit;
}

static arn_status plan_time(arn_survey *survey, band source)
{
    arn_wave_case *posed = &survey->posed;
    arn_wave_timing *timing = &survey->timing;
    timing->stable_step = arn_wave_stable_step(&posed->grid, survey->fastest);
    if (posed->step > timing->stable_step)
        return arn_settings_fail(
            &posed->settings, posed->step_node,
            "a step of %g s is unstable; the largest stable one is %.5g s, for %g m/s "
            "at order %d",
            posed->step, rounded_down(timing->stable_step), survey->fastest,
            2 * posed->grid.stencil.radius);
    timing->sample = posed->sample > 0 ? posed->sample : choose_sample(source);
    timing->step = posed->step > 0 ? posed->step : choose_step(survey, source);

    const double samples = floor(posed->duration / timing->sample + 1e-6) + 1;
    if (samples > ARN_SEGY_LARGEST)
        return arn_settings_fail(
            &posed->settings, posed->time_node,
            "%g s at intervals of %g s make %.0f samples; expected up to %d, as SEG-Y holds",
            posed->duration, timing->sample, samples, ARN_SEGY_LARGEST);
    const double ratio = timing->sample / timing->step;
    timing->stretch = 2 * source.highest * timing->sample > 1 ? fmax(ratio, 1) : 1;
    timing->resamples = timing->stretch > 1 || fabs(ratio - round(ratio)) > 1e-9 * ratio;
    const double steps = round(fmax(posed->duration / timing->step, (samples - 1) * ratio)) + 1 +
                         (timing->resamples ? ceil(ARN_SINC_IN_TIME * timing->stretch) : 0);
    if (!(fmax(steps, ratio) <= MOST_STEPS))
        return arn_settings_fail(
            &posed->settings, posed->time_node,
            "that takes %.3g steps of %.3g s, for velocities up to %g m/s; expected up to %d",
            fmax(steps, ratio), timing->step, survey->fastest, MOST_STEPS);
    timing->samples = (int)samples;
    timing->steps = (int)steps;
    timing->stride = timing->resamples ? 1 : (int)round(ratio);
    return ARN_OK;
}

/* ---- Warnings ---- */

#define WARN(...) arn_log(survey->context, ARN_LOG_WARNING, __VA_ARGS__)

static void warn_of_velocities(const arn_survey *survey)
{
    const arn_wave_case *posed = &survey->posed;
    if (survey->fastest < TOO_SLOW || (posed->timelapse && survey->slowest < TOO_SLOW))
        WARN("velocities from %g to %g look like km/s, but are taken as m/s; set model.units to "
             "km/s if they are",
             survey->slowest, survey->fastest);
    if (survey->fastest > TOO_FAST)
        WARN("a velocity of %g m/s is beyond any rock's; check model.units", survey->fastest);
}

static void warn_of_sources(const arn_survey *survey, band source)
{
    const arn_wave_grid *grid = &survey->posed.grid;
    const double spacing =
        fmax(grid->spacing[ARN_X], fmax(grid->spacing[ARN_Y], grid->spacing[ARN_Z]));
    const double nodes = survey->slowest / (source.highest * spacing);
    if (nodes < arn_wave_least_nodes(&grid->stencil))
        WARN("there are only %.2g nodes per wavelength, at %.3g Hz and %g m/s; order %d needs %g, "
             "or the waves disperse",
             nodes, source.highest, survey->slowest, 2 * grid->stencil.radius,
             arn_wave_least_nodes(&grid->stencil));
    if (2 * source.highest * survey->timing.sample > 1)
        WARN("samples %g s apart cannot hold the wavelet's %.3g Hz, so the traces are filtered",
             survey->timing.sample, source.highest);
    if (source.cut_off > 0.01)
        WARN("a wavelet has reached %.0f%% of its peak by time zero, where it is cut off; give it "
             "more delay",
             100 * source.cut_off);
}

static void warn_of_surface(const arn_survey *survey, const arn_wave_points *points)
{
    const arn_wave_grid *grid = &survey->posed.grid;
    int count = 0;
    for (int n = 0; n < points->count; n++)
        count += points->items[n].at[ARN_Z] - grid->origin[ARN_Z] < 1e-6 * grid->spacing[ARN_Z];
    if (grid->has_free_top && count > 0)
        WARN("%d of the %s lie on the free surface, where the pressure is zero; put them below it",
             count, points->items->wavelet ? "sources" : "receivers");
}

/* ---- The whole ---- */

static void complete_fingerprint(arn_survey *survey)
{
    const arn_wave_case *posed = &survey->posed;
    const arn_wave_grid *grid = &posed->grid;
    const arn_wave_timing *timing = &survey->timing;
#define ADD(values, count) \
    (survey->fingerprint = arn_hash(survey->fingerprint, values, (count) * sizeof(double)))
    const double numbers[] = {grid->shape[ARN_Y],   grid->is_flat,        grid->has_free_top,
                              grid->layer,          grid->stencil.radius, timing->step,
                              timing->steps,        timing->sample,       timing->samples,
                              posed->wants_pictures};
    ADD(numbers, ARN_COUNT_OF(numbers));
    ADD(grid->spacing, 3);
    ADD(grid->origin, 3);
    ADD(posed->snapshot_times, posed->snapshot_count);
    for (int n = 0; n < posed->sources.count; n++) {
        const arn_wavelet *own = posed->sources.items[n].wavelet;
        const double form[] = {own->amplitude, own->delay, own->ricker, own->start, own->interval};
        ADD(posed->sources.items[n].at, 3);
        ADD(form, ARN_COUNT_OF(form));
        ADD(own->samples, own->count);
    }
    for (int n = 0; n < posed->receivers.count; n++) {
        ADD(posed->receivers.items[n].at, 3);
        ADD(&(double){posed->receivers.items[n].follows}, 1);
    }
}

static void describe(const arn_survey *survey)
{
    const arn_wave_case *posed = &survey->posed;
    const arn_wave_grid *grid = &posed->grid;
    const arn_wave_timing *timing = &survey->timing;
#define SAY(...) arn_log(survey->context, ARN_LOG_INFO, __VA_ARGS__)
    SAY("Grid:      %d x %d x %d nodes in %dD, order %d, absorbing layers of %d, %s top",
        grid->shape[0], grid->shape[1], grid->shape[2], grid->is_flat ? 2 : 3,
        2 * grid->stencil.radius, grid->layer, grid->has_free_top ? "a free" : "no free");
    SAY("Velocity:  %g to %g m/s%s", survey->slowest, survey->fastest,
        posed->velocity.path && posed->velocity.strides[ARN_Y] == 0
            ? "; the file is a section, and holds for every y"
            : "");
    SAY("Time:      %d steps of %g s (stable up to %.5g s), %d samples of %g s", timing->steps,
        timing->step, rounded_down(timing->stable_step), timing->samples, timing->sample);
    SAY("Survey:    shots %d, receivers %d", posed->sources.count, posed->receivers.count);
}

arn_status arn_survey_plan(arn_survey *survey)
{
    ARN_TRY(arn_segy_check_build(survey->context));
    if (survey->posed.snapshot_count > 0 || survey->posed.timelapse)
        ARN_TRY(arn_volume_check_build(survey->context));
    share_work(survey);
    arn_wave_lay_out(&survey->backend, &survey->posed.grid, &survey->field);
    ARN_TRY(check_room_for_grid(survey));
    ARN_TRY(scan_velocities(survey));
    warn_of_velocities(survey);

    const band source = band_of(&survey->posed.sources);
    ARN_TRY(plan_time(survey, source));
    ARN_TRY(check_room_for_traces(survey));
    complete_fingerprint(survey);
    warn_of_sources(survey, source);
    warn_of_surface(survey, &survey->posed.sources);
    warn_of_surface(survey, &survey->posed.receivers);
    describe(survey);
    return ARN_OK;
}
