/* What every method works on: members, which it moves from their start towards the observations. */
#ifndef ARN_MATCH_METHODS_PROBLEM_H
#define ARN_MATCH_METHODS_PROBLEM_H

#include "match/parameters/prior.h"
#include "match/running/crew.h"
#include "match/running/forward.h"
#include "match/running/journal.h"

typedef enum arn_ending {
    ARN_STILL_GOING,
    ARN_REACHED_TARGET,
    ARN_REACHED_NOISE,
    ARN_LEVELLED_OFF,
    ARN_USED_ALL_ITERATIONS,
    ARN_FOUND_NO_BETTER,
    ARN_ASSIMILATED,
    ARN_ASKED_TO_STOP,
    ARN_DROPPED
} arn_ending;

/* The first three are means over the observations. */
typedef struct arn_iterate {
    double misfit;
    double fitted;               /* the misfit against the member's own, perturbed, observations */
    double prior;                /* |w|^2, or NAN for a method that has no w */
    double simulations, seconds; /* of the member, so far */
} arn_iterate;

typedef struct arn_member {
    const char *name;
    const float *remainder;
    double *start, *x;
    double *first_residual, *residual; /* at those two */
    double *forecast;                  /* may be NULL */

    int iterate_count;
    arn_iterate *iterates; /* with room for the start and for every iteration */
    double simulations, seconds;
    arn_ending ending;
    const char *failure; /* why it was dropped */
} arn_member;

typedef struct arn_problem {
    arn_arena *arena;
    const arn_prior *prior;
    int data_count;
    size_t forecast_size;
    const arn_crew *crew;
    const arn_forward *forwards; /* by worker */
    arn_journal journal;

    bool is_ensemble;
    int member_count;
    arn_member *members;

    int seed, max_iterations;
    double target_misfit; /* 0 to stop at the noise */
    double tolerance;     /* of sweeps */

    /* Hears of an iteration that all members have finished. It may be NULL. */
    arn_status (*keep_up)(void *user);
    void *user;
} arn_problem;

/* Gives a problem, whose other members are set, its members. All start at zero. */
arn_status arn_problem_add_members(arn_problem *problem, int count);

static inline bool arn_is_dropped(const arn_member *member)
{
    return member->ending == ARN_DROPPED;
}

int arn_count_kept_members(const arn_problem *problem);

/* Reports it. It fails when too few members are left. */
arn_status arn_drop_member(arn_problem *problem, arn_member *member, const char *why);

/* What a task of the crew makes of a member's failure: one of an ensemble is dropped. */
arn_status arn_hear_of_member(arn_problem *problem, arn_member *member, arn_status status);

typedef struct arn_round {
    int number;
    bool forecasts;
    double progress[2]; /* of the whole match, before and after */
} arn_round;

/* Sets the residuals of all members at their x, side by side. */
arn_status arn_run_members(arn_problem *problem, arn_round round);

/* Of residuals, this is the misfit. */
double arn_mean_square(int count, const double *values);

/* The one with the least misfit, of those that are not dropped. */
const arn_member *arn_best_member(const arn_problem *problem);

/* The last that any member has reached, or -1. */
int arn_latest_iteration(const arn_problem *problem);

/* Adds an iterate with the member's residuals and its work so far. */
void arn_add_iterate(const arn_problem *problem, arn_member *member, double fitted, double prior);

/* The members' median at an iteration, with the sum of their work. One that ended sooner counts as
 * it ended. `work` has a number for each member. */
arn_iterate arn_median_iterate(const arn_problem *problem, int iteration, double *work);

#endif
