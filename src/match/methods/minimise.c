#include "match/methods/minimise.h"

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
#include <pthread.h>
#include <string.h>

enum {
    MEMORY = 30,     /* pairs of steps and gradients; a simulation costs far more than they do */
    MAX_TRIALS = 10, /* in one search: the objective's noise has been reached */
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
    double scale; /* from the objective's values to the library's; all of the above are scaled */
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
    return ARN_OK;
}

/* Neither the library nor the BLAS under it promises to bear two threads. */
static void resume(optimiser *o)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    const int memory = MEMORY, silent = -1;
    const double relative_decrease = 1e7, gradient_tolerance = 0; /* the first in roundings */
    pthread_mutex_lock(&lock);
    setulb_(&o->objective->size, &memory, o->x, o->lower, o->upper, o->bound_kind, &o->value,
            o->gradient, &relative_decrease, &gradient_tolerance, o->work, o->integer_work, o->task,
            &silent, o->saved_text, o->saved_flags, o->saved_integers, o->saved_reals, TEXT_LENGTH,
            TEXT_LENGTH);
    pthread_mutex_unlock(&lock);
}

static bool asks_for(const optimiser *o, const char *task)
{
    return strncmp(o->task, task, strlen(task)) == 0;
}

static void rescale(optimiser *o, double factor)
{
    o->value *= factor;
    for (int i = 0; i < o->objective->size; i++)
        o->gradient[i] *= factor;
}

/* Starts the library, without a memory, at the point just evaluated. Its first step is the
 * gradient itself, so scale the objective such that this step would, by the slope, take it to
 * zero, but is not too long. */
static void start_here(optimiser *o)
{
    memset(o->task, ' ', TEXT_LENGTH);
    memcpy(o->task, "START", strlen("START"));
    resume(o); /* asks for the value and gradient, which are in place */

    double square = 0;
    for (int i = 0; i < o->objective->size; i++)
        square += o->gradient[i] * o->gradient[i];
    if (square > 0 && o->value > 0) {
        const double factor = fmin(o->value / square, o->objective->first_step / sqrt(square));
        o->scale *= factor;
        rescale(o, factor);
    }
}

static arn_status evaluate(optimiser *o)
{
    ARN_TRY(o->objective->evaluate(o->objective->user, o->x, &o->value, o->gradient));
    rescale(o, o->scale);
    return ARN_OK;
}

/* Higher, and rising: the line search then backs off to less than half the step. */
static void pretend_worse(optimiser *o)
{
    o->value = 2 * fabs(o->accepted_value);
    for (int i = 0; i < o->objective->size; i++)
        o->gradient[i] = -o->accepted_gradient[i];
}

/* Runs the library until it has a lower point. */
static arn_status search(optimiser *o, bool *found)
{
    bool has_failed = false;
    *found = false;
    for (int trials = 0; trials < MAX_TRIALS; trials++) {
        resume(o);
        *found = asks_for(o, "NEW_X") && o->value < o->accepted_value;
        if (!asks_for(o, "FG"))
            return ARN_OK;

        const arn_status status = evaluate(o);
        if (status == ARN_NO_CONVERGENCE) {
            pretend_worse(o);
            has_failed = true;
            continue;
        }
        ARN_TRY(status);

        /* The library would go on to look for a flatter point, towards the one that failed. */
        *found = has_failed && o->value < o->accepted_value;
        if (*found) {
            start_here(o);
            return ARN_OK;
        }
    }
    return ARN_OK;
}

static arn_status iterate(optimiser *o)
{
    ARN_TRY(evaluate(o));
    start_here(o);
    for (bool found = true; found;) {
        o->accepted_value = o->value;
        memcpy(o->accepted_gradient, o->gradient, o->objective->size * sizeof(double));
        bool stop = false;
        ARN_TRY(o->objective->accept(o->objective->user, &stop));
        if (stop)
            break;
        ARN_TRY(search(o, &found));
    }
    return ARN_OK;
}

arn_status arn_minimise(arn_context *context, const arn_objective *objective, double *x)
{
    arn_arena arena = {.context = context};
    optimiser o = {.objective = objective, .x = x, .scale = 1};
    arn_status status = allocate(&arena, &o);
    if (status == ARN_OK)
        status = iterate(&o);
    arn_arena_release(&arena);
    return status;
}

#endif
