/* From what the receivers have recorded to a shot's files. */
#include "wave/survey/survey.h"

#include <math.h>

static arn_status create_gather(arn_arena *arena, const arn_survey *survey, int shot,
                                arn_gather *gather)
{
    const arn_wave_case *posed = &survey->posed;
    const int traces = posed->receivers.count, samples = survey->timing.samples;
    double(*places)[3] = arn_arena_allocate(arena, traces, sizeof *places);
    *gather = (arn_gather){shot + 1,
                           {0},
                           traces,
                           samples,
                           (const double(*)[3])places,
                           survey->timing.sample,
                           ARN_NEW(arena, float, (size_t)traces *samples)};
    ARN_TRY(arn_arena_status(arena));
    memcpy(gather->source, posed->sources.items[shot].at, sizeof gather->source);
    for (int n = 0; n < traces; n++)
        arn_wave_place_receiver(posed, shot, n, places[n]);
    return ARN_OK;
}

/* The SEG-Y file comes last, since it marks the shot as done. */
static arn_status write_files(arn_arena *arena, const arn_survey *survey, arn_survey_task task,
                              const arn_gather *gather)
{
    const char *folder = arn_survey_folder(arena, survey, task.vintage);
    const char *picture = arn_shot_name(arena, task.shot, ".png");
    const char *traces = arn_shot_name(arena, task.shot, ".sgy");
    ARN_TRY(arn_arena_status(arena));
    for (size_t k = 0; k < (size_t)gather->traces * gather->samples; k++)
        if (!isfinite(gather->values[k]))
            return ARN_FAIL(
                arena->context, ARN_BAD_INPUT,
                "the pressure of shot %d is beyond single precision; scale its wavelet down",
                gather->number);
    if (survey->posed.wants_pictures)
        ARN_TRY(arn_plot_gather(arena->context, folder, picture, gather));
    return arn_segy_write(arena->context, folder, traces, gather);
}

/* `sums` gets the sample of every trace. Before time zero all is at rest. */
static void resample(const arn_wave_timing *timing, const float *traces, size_t count, int sample,
                     double *sums)
{
    const double place = timing->resamples ? sample * timing->sample / timing->step : sample;
    const int reach = timing->resamples ? (int)ceil(ARN_SINC_IN_TIME * timing->stretch) : 0;
    const int end = arn_clamped((long)place + reach + 1, 0, timing->steps);
    memset(sums, 0, count * sizeof *sums);
    for (int record = arn_clamped((long)place - reach, 0, end); record < end; record++) {
        const double weight =
            arn_sinc((record - place) / timing->stretch, ARN_SINC_IN_TIME) / timing->stretch;
        for (size_t n = 0; n < count; n++)
            sums[n] += weight * traces[record * count + n];
    }
}

static arn_status write_gather(arn_arena *arena, const arn_survey *survey, arn_survey_task task,
                               const float *traces)
{
    arn_gather gather;
    double *sums = ARN_NEW(arena, double, survey->posed.receivers.count);
    ARN_TRY(create_gather(arena, survey, task.shot, &gather));
    for (int sample = 0; sample < gather.samples; sample++) {
        resample(&survey->timing, traces, gather.traces, sample, sums);
        for (size_t n = 0; n < (size_t)gather.traces; n++)
            gather.values[n * gather.samples + sample] = (float)sums[n];
    }
    return write_files(arena, survey, task, &gather);
}

arn_status arn_survey_write_gather(const arn_survey *survey, arn_survey_task task,
                                   const float *traces)
{
    arn_arena work = {.context = survey->context};
    const arn_status status = write_gather(&work, survey, task, traces);
    arn_arena_release(&work);
    return status;
}

static arn_status add_file(arn_arena *arena, arn_segy *file, const char *path, float sign,
                           const arn_gather *sum)
{
    float *trace = ARN_NEW(arena, float, sum->samples);
    ARN_TRY(arn_arena_status(arena));
    ARN_TRY(arn_segy_open(file, arena->context, path));
    if (file->traces != sum->traces || file->samples != sum->samples)
        return ARN_FAIL(arena->context, ARN_BAD_INPUT, "%s: it is not as this run wrote it", path);
    for (int n = 0; n < sum->traces; n++) {
        ARN_TRY(arn_segy_read(file, n, trace));
        for (int k = 0; k < sum->samples; k++)
            sum->values[(size_t)n * sum->samples + k] += sign * trace[k];
    }
    return ARN_OK;
}

static arn_status write_difference(arn_arena *arena, const arn_survey *survey, int shot)
{
    arn_gather gather;
    ARN_TRY(create_gather(arena, survey, shot, &gather));
    for (int vintage = 0; vintage < ARN_VINTAGES; vintage++) {
        const char *path = arn_shot_path(arena, survey, (arn_survey_task){vintage, shot});
        arn_segy file = {0};
        const arn_status status =
            add_file(arena, &file, path, vintage == ARN_BASE ? -1 : 1, &gather);
        arn_segy_close(&file);
        ARN_TRY(status);
    }
    return write_files(arena, survey, (arn_survey_task){ARN_DIFFERENCE, shot}, &gather);
}

arn_status arn_survey_write_difference(const arn_survey *survey, int shot)
{
    arn_arena work = {.context = survey->context};
    const arn_status status = write_difference(&work, survey, shot);
    arn_arena_release(&work);
    return status;
}
