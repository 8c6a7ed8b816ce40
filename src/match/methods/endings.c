#include "match/methods/endings.h"

#include <math.h>

enum {
    PLATEAU_PATIENCE = 3 /* a plateau is judged over this many times the patience, and one more */
};
static const double NOISE_LEVEL = 1;
static const double PLATEAU_GAIN = 0.005, LINGER_GAIN = 0.02;
static const double MOST_SCATTER = 0.2;

/* Perturbed observations hold the noise twice, so even the truth fits them only to 2. */
static const double PERTURBED_FIT = 2.5;

const char *arn_describe_ending(arn_ending ending)
{
    static const char *const TEXTS[] = {
        [ARN_REACHED_TARGET] = "the misfit reached its target",
        [ARN_REACHED_NOISE] = "the misfit reached the noise level",
        [ARN_LEVELLED_OFF] = "the misfit levelled off",
        [ARN_USED_ALL_ITERATIONS] = "the iterations ran out",
        [ARN_FOUND_NO_BETTER] = "no better model was found",
        [ARN_ASSIMILATED] = "all the data were assimilated",
        [ARN_ASKED_TO_STOP] = "it was asked to stop",
        [ARN_DROPPED] = "it failed",
    };
    return TEXTS[ending];
}

double arn_target_misfit(const arn_problem *problem)
{
    return problem->target_misfit > 0 ? problem->target_misfit : NOISE_LEVEL;
}

static bool gains_under(const arn_member *member, int iterations, double gain)
{
    if (member->iterate_count <= iterations)
        return false;
    const arn_iterate *latest = &member->iterates[member->iterate_count - 1];
    const arn_iterate *earlier = latest - iterations;
    return latest->fitted + latest->prior > (1 - gain) * (earlier->fitted + earlier->prior);
}

/* Even the truth's misfit scatters about 1, by sqrt(2 / observations). Within that, iterations that
 * gain little would only fit the noise. */
static bool is_in_the_noise(const arn_problem *problem, const arn_iterate *latest)
{
    if (problem->is_ensemble)
        return latest->fitted <= PERTURBED_FIT;
    return latest->misfit <= NOISE_LEVEL + fmin(sqrt(2.0 / problem->data_count), MOST_SCATTER);
}

/* A member of an ensemble samples the posterior only at its minimum, so it has no target of its
 * own accord. */
static arn_ending find_ending(const arn_problem *problem, const arn_member *member, int patience)
{
    const arn_iterate *latest = &member->iterates[member->iterate_count - 1];
    const bool is_given = problem->target_misfit > 0;
    if ((is_given || !problem->is_ensemble) && latest->misfit <= arn_target_misfit(problem))
        return ARN_REACHED_TARGET;
    if (!is_given && is_in_the_noise(problem, latest) && gains_under(member, patience, LINGER_GAIN))
        return ARN_REACHED_NOISE;
    if (member->iterate_count > problem->max_iterations)
        return ARN_USED_ALL_ITERATIONS;
    if (gains_under(member, PLATEAU_PATIENCE * patience + 1, PLATEAU_GAIN))
        return ARN_LEVELLED_OFF;
    return ARN_STILL_GOING;
}

/* Misfits fall about as a power of the iteration, so the last of the fall takes most of
 * the time. */
static void show_progress(const arn_problem *problem, const arn_member *member)
{
    arn_context *context = problem->arena->context;
    const int iteration = member->iterate_count - 1;
    const double first = member->iterates[0].misfit, misfit = member->iterates[iteration].misfit;
    const double fallen = fmax(log(first / misfit) / log(first / arn_target_misfit(problem)), 0);
    const double done = fmax(pow(fallen, 4), (double)iteration / problem->max_iterations);
    arn_log(context, ARN_LOG_INFO, "iteration %3d   misfit %.4g", iteration, misfit);
    arn_report_progress(context, fmin(done, 0.99), "misfit %.4g", misfit);
}

arn_status arn_judge_iterate(const arn_problem *problem, arn_member *member, int patience)
{
    member->ending = find_ending(problem, member, patience);
    if (problem->is_ensemble)
        return ARN_OK;
    show_progress(problem, member);
    return problem->keep_up ? problem->keep_up(problem->user) : ARN_OK;
}
