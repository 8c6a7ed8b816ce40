#include "backend/team.h"

#include "core/timer.h"

#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A waiting thread spins, then yields its processor on every look, and at last goes to sleep. */
enum {
    SPINS_BEFORE_YIELD = 400
};
static const double SECONDS_BEFORE_SLEEP = 0.02;

typedef enum share_state {
    DONE,
    POSTED,
    TAKEN,
    DISBANDED
} share_state;

/* One thread's part of a launch. Whoever turns POSTED into TAKEN does it: its own thread as a
 * rule, but the caller if that thread has no processor just now. */
typedef struct share {
    alignas(64) atomic_int state;
    arn_row_function *function;
    const void *arguments;
    int begin, end;
    arn_team *team;
    pthread_t thread;
} share;

struct arn_team {
    arn_arena arena;
    int size;
    share *shares; /* the first is the caller's */
    atomic_int sleepers;
    pthread_mutex_t mutex;
    pthread_cond_t wake;
};

/* The processors' worth of time that a container allows, or LONG_MAX. Threads beyond it would
 * spend that time on waiting. */
static long quota_processors(void)
{
    char line[64] = "";
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "r");
    if (!file)
        return LONG_MAX;
    const bool has_line = fgets(line, sizeof line, file) != NULL;
    fclose(file);

    char *rest = NULL;
    const long quota = strtol(line, &rest, 10), period = strtol(rest, NULL, 10);
    return has_line && quota > 0 && period > 0 ? (quota + period - 1) / period : LONG_MAX;
}

static long usable_processors(void)
{
    cpu_set_t allowed;
    const bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    const long count = known ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
    const long quota = quota_processors();
    return quota < count ? quota : count;
}

int arn_team_default_size(int processes)
{
    const char *asked = getenv("OMP_NUM_THREADS");
    long size = asked ? strtol(asked, NULL, 10) : 0;
    if (size < 1) {
        const long usable = usable_processors(), own = sysconf(_SC_NPROCESSORS_ONLN) / processes;
        size = own < usable ? own : usable;
    }
    return size < 1 ? 1 : size > ARN_MAX_THREADS ? ARN_MAX_THREADS : (int)size;
}

void arn_relax(long looks)
{
    if (looks >= SPINS_BEFORE_YIELD) {
        sched_yield();
        return;
    }
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
}

static void do_if_free(share *work)
{
    int expected = POSTED;
    if (!atomic_compare_exchange_strong(&work->state, &expected, TAKEN))
        return;
    work->function(work->arguments, work->begin, work->end);
    atomic_store_explicit(&work->state, DONE, memory_order_release);
}

static bool needs_attention(share *work)
{
    const int state = atomic_load(&work->state);
    return state == POSTED || state == DISBANDED;
}

static void sleep_until_woken(share *work)
{
    arn_team *team = work->team;
    pthread_mutex_lock(&team->mutex);
    atomic_fetch_add(&team->sleepers, 1);
    if (!needs_attention(work))
        pthread_cond_wait(&team->wake, &team->mutex); /* NOLINT: the caller looks again */
    atomic_fetch_sub(&team->sleepers, 1);
    pthread_mutex_unlock(&team->mutex);
}

static void wake_sleepers(arn_team *team)
{
    if (atomic_load(&team->sleepers) == 0)
        return;
    pthread_mutex_lock(&team->mutex);
    pthread_cond_broadcast(&team->wake);
    pthread_mutex_unlock(&team->mutex);
}

static void await_work(share *work)
{
    double sleep_time = 0;
    for (long looks = 0; !needs_attention(work); looks++) {
        arn_relax(looks);
        if (looks == SPINS_BEFORE_YIELD)
            sleep_time = arn_seconds() + SECONDS_BEFORE_SLEEP;
        if (looks > SPINS_BEFORE_YIELD && arn_seconds() > sleep_time) {
            sleep_until_woken(work);
            looks = 0;
        }
    }
}

static void *serve(void *argument)
{
    share *work = argument;
    for (;;) {
        await_work(work);
        if (atomic_load(&work->state) == DISBANDED)
            return NULL;
        do_if_free(work);
    }
}

arn_status arn_team_create(arn_context *context, int size, arn_team **created)
{
    *created = NULL;
    arn_arena arena = {.context = context};
    arn_team *team = ARN_NEW(&arena, arn_team, 1);
    share *shares = ARN_NEW(&arena, share, size);
    if (!team || !shares) {
        arn_arena_release(&arena);
        return ARN_NO_MEMORY;
    }
    team->arena = arena;
    team->shares = shares;
    pthread_mutex_init(&team->mutex, NULL);
    pthread_cond_init(&team->wake, NULL);

    for (team->size = 1; team->size < size; team->size++) {
        share *work = &shares[team->size];
        work->team = team;
        const int error = pthread_create(&work->thread, NULL, serve, work);
        if (error) {
            arn_team_destroy(team);
            return ARN_FAIL(context, ARN_UNAVAILABLE, "cannot start %d threads: %s", size,
                            strerror(error));
        }
    }
    *created = team;
    return ARN_OK;
}

void arn_team_destroy(arn_team *team)
{
    if (!team)
        return;
    for (int t = 1; t < team->size; t++)
        atomic_store(&team->shares[t].state, DISBANDED);
    wake_sleepers(team);
    for (int t = 1; t < team->size; t++)
        pthread_join(team->shares[t].thread, NULL);
    pthread_cond_destroy(&team->wake);
    pthread_mutex_destroy(&team->mutex);
    arn_arena_release(&team->arena);
}

int arn_team_size(const arn_team *team)
{
    return team ? team->size : 1;
}

void arn_team_run(arn_team *team, arn_row_function *function, int rows, const void *arguments)
{
    const int threads = rows < arn_team_size(team) ? rows : arn_team_size(team);
    if (threads <= 1) {
        function(arguments, 0, rows);
        return;
    }

    for (int t = 1; t < threads; t++) {
        share *work = &team->shares[t];
        work->function = function;
        work->arguments = arguments;
        work->begin = (int)((long)rows * t / threads);
        work->end = (int)((long)rows * (t + 1) / threads);
        atomic_store(&work->state, POSTED);
    }
    wake_sleepers(team);
    function(arguments, 0, rows / threads);

    for (int t = 1; t < threads; t++)
        do_if_free(&team->shares[t]);
    for (int t = 1; t < threads; t++)
        for (long looks = 0; atomic_load(&team->shares[t].state) != DONE; looks++)
            arn_relax(looks);
}
