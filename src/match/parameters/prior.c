#include "match/parameters/prior.h"

#include <math.h>

static bool samples_differ(const arn_parameter_block *block, int count, double *const *samples)
{
    for (int sample = 1; sample < count; sample++)
        for (int k = block->first; k < block->first + block->count; k++)
            if (samples[sample][k] != samples[0][k])
                return true;
    return false;
}

static void set_departures(const arn_prior *prior, double *const *samples, double weight)
{
    const int count = prior->sample_count;
    const double scale = sqrt(weight / (count - 1));
    for (int k = 0; k < prior->size; k++) {
        double sum = 0;
        for (int sample = 0; sample < count; sample++)
            sum += samples[sample][k];
        for (int sample = 0; sample < count; sample++)
            prior->departures[(size_t)sample * prior->size + k] =
                scale * (samples[sample][k] - sum / count);
    }
}

arn_status arn_prior_create(arn_arena *arena, const arn_parameters *parameters, int sample_count,
                            double *const *samples, double weight, arn_prior *prior)
{
    *prior = (arn_prior){.parameters = parameters,
                         .size = parameters->count,
                         .parts = ARN_NEW(arena, arn_prior_part, parameters->block_count)};
    ARN_TRY(arn_arena_status(arena));
    for (int b = 0; b < parameters->block_count; b++) {
        const arn_parameter_block *block = &parameters->blocks[b];
        arn_prior_part *part = &prior->parts[b];
        part->is_sampled = samples_differ(block, sample_count, samples);
        part->deviation = block->deviation * (part->is_sampled ? sqrt(1 - weight) : 1);
        if (part->is_sampled && weight > 0)
            prior->sample_count = sample_count;
        if (block->is_field) {
            const arn_grid *grid = &parameters->model->grid;
            prior->work_size = 2 * (size_t)grid->cell_count;
            ARN_TRY(arn_smoother_create(arena, grid, &block->correlation, &part->smoother));
        }
    }
    prior->noise_size = prior->size + prior->sample_count;
    prior->departures = ARN_NEW(arena, double, (size_t)prior->sample_count * prior->size);
    ARN_TRY(arn_arena_status(arena));
    if (prior->sample_count > 0)
        set_departures(prior, samples, weight);
    return ARN_OK;
}

static void apply_parts(const arn_prior *prior, bool transposed, double *work, const double *from,
                        double *to)
{
    for (int b = 0; b < prior->parameters->block_count; b++) {
        const arn_parameter_block *block = &prior->parameters->blocks[b];
        const arn_prior_part *part = &prior->parts[b];
        for (int k = block->first; k < block->first + block->count; k++)
            to[k] = part->deviation * from[k];
        if (block->is_field && transposed)
            arn_smooth_transposed(&part->smoother, work, to + block->first);
        else if (block->is_field)
            arn_smooth(&part->smoother, work, to + block->first);
    }
}

void arn_prior_apply(const arn_prior *prior, double *work, const double *noise, double *x)
{
    apply_parts(prior, false, work, noise, x);
    for (int sample = 0; sample < prior->sample_count; sample++) {
        const double *departure = prior->departures + (size_t)sample * prior->size;
        const double weight = noise[prior->size + sample];
        for (int k = 0; k < prior->size; k++)
            x[k] += weight * departure[k];
    }
}

void arn_prior_move(const arn_prior *prior, double *work, const double *start, const double *noise,
                    double *x)
{
    arn_prior_apply(prior, work, noise, x);
    for (int k = 0; k < prior->size; k++)
        x[k] += start[k];
}

void arn_prior_apply_transposed(const arn_prior *prior, double *work, const double *by_x,
                                double *by_noise)
{
    apply_parts(prior, true, work, by_x, by_noise);
    for (int sample = 0; sample < prior->sample_count; sample++) {
        const double *departure = prior->departures + (size_t)sample * prior->size;
        double sum = 0;
        for (int k = 0; k < prior->size; k++)
            sum += departure[k] * by_x[k];
        by_noise[prior->size + sample] = sum;
    }
}
