#include "match/methods/minimise.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    MEMORY = 30,    /* pairs of steps and gradients; a simulation costs far more than they do */
    MAX_TRIALS = 10 /* in one search: the objective's noise has been reached */
};

/* A step must gain this share of what the slope promises, and an iteration that of the value. */
static const double SUFFICIENT_DECREASE = 1e-3, LEAST_DECREASE = 2e-9;
static const double SHORTEST_CUT = 0.1, LONGEST_CUT = 0.66, CUT_AFTER_FAILURE = 0.25;

/* Where noise hides the curvature, a direction may be of any length. So a step is at most this many
 * times the longest so far. */
static const double MOST_GROWTH = 4;

typedef struct point {
    double *x, value, *gradient;
} point;

/* A step s, and the change y of the gradient along it. */
typedef struct pair {
    double *s, *y, curvature; /* s.y */
} pair;

typedef struct optimiser {
    arn_arena arena;
    const arn_objective *objective;
    int size;
    point accepted, trial;
    double *direction;
    int pair_count;
    pair pairs[MEMORY]; /* the newest first */
    double longest_step;
    double scale; /* the inverse Hessian that the pairs correct is this times I */
} optimiser;

static double dot(int size, const double *a, const double *b)
{
    double sum = 0;
    for (int i = 0; i < size; i++)
        sum += a[i] * b[i];
    return sum;
}

static void add_multiple(int size, double factor, const double *from, double *to)
{
    for (int i = 0; i < size; i++)
        to[i] += factor * from[i];
}

/* Whether the gradient presses an unknown against its bound. */
static bool is_held(const optimiser *o, const point *at, int i)
{
    return fabs(at->x[i]) >= o->objective->bound && at->x[i] * at->gradient[i] < 0;
}

/* direction = -H g among the free unknowns, by Nocedal's two loops. */
static void find_direction(const optimiser *o)
{
    const int pairs = o->pair_count;
    double *d = o->direction, weights[MEMORY] = {0};
    for (int i = 0; i < o->size; i++)
        d[i] = is_held(o, &o->accepted, i) ? 0 : -o->accepted.gradient[i];
    for (int k = 0; k < pairs; k++) {
        weights[k] = dot(o->size, o->pairs[k].s, d) / o->pairs[k].curvature;
        add_multiple(o->size, -weights[k], o->pairs[k].y, d);
    }
    for (int i = 0; i < o->size; i++)
        d[i] *= o->scale;
    for (int k = pairs; k-- > 0;) {
        const double back = dot(o->size, o->pairs[k].y, d) / o->pairs[k].curvature;
        add_multiple(o->size, weights[k] - back, o->pairs[k].s, d);
    }
    for (int i = 0; i < o->size; i++)
        d[i] = is_held(o, &o->accepted, i) ? 0 : d[i];
}

/* The slope at a point, along the whole way from the accepted point to the trial. */
static double slope_at(const optimiser *o, const point *at)
{
    double slope = 0;
    for (int i = 0; i < o->size; i++)
        slope += at->gradient[i] * (o->trial.x[i] - o->accepted.x[i]);
    return slope;
}

/* Where on that way the cubic through both values and slopes is least. */
static double cut_by_cubic(const optimiser *o)
{
    const double first = slope_at(o, &o->accepted), last = slope_at(o, &o->trial);
    const double d1 = first + last - 3 * (o->trial.value - o->accepted.value);
    const double d2 = sqrt(fmax(d1 * d1 - first * last, 0));
    const double least = 1 - (last + d2 - d1) / (last - first + 2 * d2);
    return fmin(fmax(least, SHORTEST_CUT), LONGEST_CUT);
}

static arn_status evaluate(optimiser *o)
{
    return o->objective->evaluate(o->objective->user, o->trial.x, &o->trial.value,
                                  o->trial.gradient);
}

static arn_status search(optimiser *o, bool *found)
{
    const double bound = o->objective->bound;
    *found = false;
    find_direction(o);
    if (!(dot(o->size, o->direction, o->accepted.gradient) < 0))
        return ARN_OK;
    const double whole = sqrt(dot(o->size, o->direction, o->direction));
    double length = fmin(1, MOST_GROWTH * o->longest_step / whole);
    for (int trials = 0; trials < MAX_TRIALS && !*found; trials++) {
        for (int i = 0; i < o->size; i++)
            o->trial.x[i] = fmin(fmax(o->accepted.x[i] + length * o->direction[i], -bound), bound);
        const arn_status status = evaluate(o);
        if (status == ARN_NO_CONVERGENCE) {
            length *= CUT_AFTER_FAILURE;
            continue;
        }
        ARN_TRY(status);
        const double promised = fmin(slope_at(o, &o->accepted), 0);
        *found = o->trial.value < o->accepted.value + SUFFICIENT_DECREASE * promised;
        if (*found)
            o->longest_step = fmax(o->longest_step, length * whole);
        length *= cut_by_cubic(o);
    }
    return ARN_OK;
}

/* A step along which the objective does not curve upwards teaches only that steps may be longer. */
static arn_status remember_step(optimiser *o)
{
    const double curvature = slope_at(o, &o->trial) - slope_at(o, &o->accepted);
    if (!(curvature > DBL_EPSILON * fabs(slope_at(o, &o->accepted)))) {
        o->scale *= 2;
        o->pair_count = 0;
        return ARN_OK;
    }
    o->pair_count += o->pair_count < MEMORY;
    pair newest = o->pairs[o->pair_count - 1];
    if (!newest.s)
        newest =
            (pair){ARN_NEW(&o->arena, double, o->size), ARN_NEW(&o->arena, double, o->size), 0};
    ARN_TRY(arn_arena_status(&o->arena));
    for (int i = 0; i < o->size; i++) {
        newest.s[i] = o->trial.x[i] - o->accepted.x[i];
        newest.y[i] =
            is_held(o, &o->accepted, i) ? 0 : o->trial.gradient[i] - o->accepted.gradient[i];
    }
    newest.curvature = curvature;
    memmove(o->pairs + 1, o->pairs, (o->pair_count - 1) * sizeof(pair));
    o->pairs[0] = newest;
    o->scale = curvature / dot(o->size, newest.y, newest.y);
    return ARN_OK;
}

static arn_status accept(optimiser *o, bool *stop)
{
    memcpy(o->accepted.x, o->trial.x, o->size * sizeof(double));
    memcpy(o->accepted.gradient, o->trial.gradient, o->size * sizeof(double));
    o->accepted.value = o->trial.value;
    return o->objective->accept(o->objective->user, stop);
}

static arn_status iterate(optimiser *o)
{
    ARN_TRY(arn_arena_status(&o->arena));
    ARN_TRY(evaluate(o));
    bool stop = false;
    ARN_TRY(accept(o, &stop));

    /* By the slope, the first step would take the objective to zero, but it is not too long. */
    const double square = dot(o->size, o->trial.gradient, o->trial.gradient);
    o->scale = fmin(fabs(o->trial.value) / square, o->objective->first_step / sqrt(square));
    for (bool gains = square > 0; gains && !stop;) {
        bool found;
        ARN_TRY(search(o, &found));
        if (!found)
            break;
        gains = o->accepted.value - o->trial.value > LEAST_DECREASE * fabs(o->accepted.value);
        ARN_TRY(remember_step(o));
        ARN_TRY(accept(o, &stop));
    }
    return ARN_OK;
}

arn_status arn_minimise(arn_context *context, const arn_objective *objective, double *x)
{
    optimiser o = {{.context = context},
                   objective,
                   objective->size,
                   .trial.x = x,
                   .longest_step = objective->first_step};
    o.trial.gradient = ARN_NEW(&o.arena, double, o.size);
    o.accepted.x = ARN_NEW(&o.arena, double, o.size);
    o.accepted.gradient = ARN_NEW(&o.arena, double, o.size);
    o.direction = ARN_NEW(&o.arena, double, o.size);
    const arn_status status = iterate(&o);
    arn_arena_release(&o.arena);
    return status;
}
