#include "match/minimise.h"

#ifndef ARN_HAVE_LBFGSB

arn_status arn_minimise_check(arn_context *context)
{
    return ARN_FAIL(context, ARN_UNAVAILABLE,
                    "this build cannot match, since L-BFGS-B was not found; install "
                    "liblbfgsb-dev and build again");
}

arn_status arn_minimise(arn_context *context, const arn_objective *objective, double *x)
{
    (void)objective;
    (void)x;
    return arn_minimise_check(context);
}

#else

#include <limits.h>
#include <math.h>
#include <string.h>

enum {
    MEMORY = 30,    /* pairs of steps and gradients; a simulation costs far more than they do */
    MAX_TRIALS = 8, /* in a row without a new iterate: the objective's noise has been reached */
    TEXT_LENGTH = 60,
    BOTH_BOUNDS = 2
};

/* Fortran, so the lengths of the two texts come last. */
void setulb_(const int *n, const int *m, double *x, const double *lower, const double *upper,
             const int *bound_kind, double *f, double *g, const double *factr, const double *pgtol,
             double *wa, int *iwa, char *task, const int *iprint, char *csave, int *lsave,
             int *isave, double *dsave, size_t task_length, size_t csave_length);

typedef struct optimiser {
    const arn_objective *objective;
    double *x, value, *gradient;
    double *lower, *upper, *work;
    int *bound_kind, *integer_work;
    char task[TEXT_LENGTH], saved_text[TEXT_LENGTH];
    int saved_flags[4], saved_integers[44];
    double saved_reals[29];

    double accepted_value, *accepted_gradient;
    double scale; /* from the objective's values to the library's */
} optimiser;

arn_status arn_minimise_check(arn_context *context)
{
    (void)context;
    return ARN_OK;
}

static arn_status allocate(arn_arena *arena, optimiser *o)
{
    const size_t n = o->objective->size;
    const size_t work = (2 * MEMORY + 5) * n + (11 * MEMORY + 8) * (size_t)MEMORY;
    if (work > INT_MAX)
        return ARN_FAIL(arena->context, ARN_UNAVAILABLE, "L-BFGS-B cannot take %zu parameters", n);
    o->gradient = ARN_NEW(arena, double, n);
    o->accepted_gradient = ARN_NEW(arena, double, n);
    o->lower = ARN_NEW(arena, double, n);
    o->upper = ARN_NEW(arena, double, n);
    o->bound_kind = ARN_NEW(arena, int, n);
    o->work = ARN_NEW(arena, double, work);
    o->integer_work = ARN_NEW(arena, int, 3 * n);
    ARN_TRY(arn_arena_status(arena));
    for (size_t i = 0; i < n; i++) {
        o->lower[i] = -o->objective->bound;
        o->upper[i] = o->objective->bound;
        o->bound_kind[i] = BOTH_BOUNDS;
    }
    memset(o->task, ' ', TEXT_LENGTH);
    memcpy(o->task, "START", strlen("START"));
    return ARN_OK;
}

static void resume(optimiser *o)
{
    const int memory = MEMORY, silent = -1;
    const double relative_decrease = 1e7, gradient_tolerance = 0; /* the first in roundings */
    setulb_(&o->objective->size, &memory, o->x, o->lower, o->upper, o->bound_kind, &o->value,
            o->gradient, &relative_decrease, &gradient_tolerance, o->work, o->integer_work, o->task,
            &silent, o->saved_text, o->saved_flags, o->saved_integers, o->saved_reals, TEXT_LENGTH,
            TEXT_LENGTH);
}

static bool asks_for(const optimiser *o, const char *task)
{
    return strncmp(o->task, task, strlen(task)) == 0;
}

/* The library's first step is the gradient itself. Scale the objective so that this step would,
 * by the slope, take it to zero, but is no longer than the bound. */
static double first_scale(const optimiser *o)
{
    double square = 0;
    for (int i = 0; i < o->objective->size; i++)
        square += o->gradient[i] * o->gradient[i];
    return square > 0 && o->value > 0 ? fmin(o->value / square, o->objective->bound / sqrt(square))
                                      : 1;
}

static arn_status evaluate(optimiser *o)
{
    const arn_objective *objective = o->objective;
    const bool is_first = o->scale == 0;
    const arn_status status = objective->evaluate(objective->user, o->x, &o->value, o->gradient);
    if (status == ARN_NO_CONVERGENCE && !is_first) {
        /* Higher, and rising: the line search then backs off to less than half the step. */
        o->value = 2 * fabs(o->accepted_value);
        for (int i = 0; i < objective->size; i++)
            o->gradient[i] = -o->accepted_gradient[i];
        return ARN_OK;
    }
    ARN_TRY(status);

    if (is_first)
        o->scale = first_scale(o);
    o->value *= o->scale;
    for (int i = 0; i < objective->size; i++)
        o->gradient[i] *= o->scale;
    return ARN_OK;
}

static arn_status iterate(optimiser *o)
{
    bool stop = false;
    for (int trials = 0; !stop && trials < MAX_TRIALS;) {
        resume(o);
        const bool is_start = asks_for(o, "FG_ST");
        if (asks_for(o, "FG")) {
            ARN_TRY(evaluate(o));
            trials++;
        } else if (!asks_for(o, "NEW_X")) {
            break;
        }

        /* A search that gives up on a failed trial also reports a new iterate. */
        if (is_start || (asks_for(o, "NEW_X") && o->value < o->accepted_value)) {
            o->accepted_value = o->value;
            memcpy(o->accepted_gradient, o->gradient, o->objective->size * sizeof(double));
            ARN_TRY(o->objective->accept(o->objective->user, &stop));
            trials = 0;
        }
    }
    return ARN_OK;
}

arn_status arn_minimise(arn_context *context, const arn_objective *objective, double *x)
{
    arn_arena arena = {.context = context};
    optimiser o = {.objective = objective, .x = x};
    arn_status status = allocate(&arena, &o);
    if (status == ARN_OK)
        status = iterate(&o);
    arn_arena_release(&arena);
    return status;
}

#endif
