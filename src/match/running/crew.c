#include "match/running/crew.h"

#include <pthread.h>
#include <string.h>
#include <time.h>

static const long POLL_NANOSECONDS =
    50000000; /* for a request to stop, which no signal announces */

arn_status arn_crew_create(arn_arena *arena, int size, arn_crew *crew)
{
    *crew = (arn_crew){arena->context, 0, ARN_NEW(arena, arn_context *, size)};
    ARN_TRY(arn_arena_status(arena));
    for (; crew->size < size; crew->size++) {
        crew->contexts[crew->size] = size == 1 ? crew->context : arn_context_create();
        if (!crew->contexts[crew->size])
            return ARN_FAIL(crew->context, ARN_NO_MEMORY, "out of memory");
        memmove(crew->contexts[crew->size]->confinement, crew->context->confinement, PATH_MAX);
    }
    return ARN_OK;
}

void arn_crew_close(arn_crew *crew)
{
    for (int worker = 0; worker < crew->size; worker++)
        if (crew->contexts[worker] != crew->context)
            arn_context_destroy(crew->contexts[worker]);
    crew->size = 0;
}

arn_status arn_crew_adopt(const arn_crew *crew, int worker, arn_status status)
{
    if (status != ARN_OK && crew->contexts[worker] != crew->context)
        arn_set_message(crew->context, "%s", arn_context_message(crew->contexts[worker]));
    return status;
}

typedef struct shift {
    const arn_crew *crew;
    const arn_tasks *tasks;
    pthread_mutex_t lock; /* on all that follows, and on the hands */
    pthread_cond_t changed;
    int next_task, working;
    arn_status status;
} shift;

typedef struct hand {
    shift *shift;
    pthread_t thread;
    int worker, task;
    bool has_news; /* until the calling thread has heard it */
    arn_status status;
} hand;

static void *take_tasks(void *argument)
{
    hand *own = argument;
    shift *all = own->shift;
    pthread_mutex_lock(&all->lock);
    while (all->status == ARN_OK && all->next_task < all->tasks->count) {
        own->task = all->next_task++;
        pthread_mutex_unlock(&all->lock);
        own->status = all->tasks->work(all->tasks->user, own->worker, own->task);
        pthread_mutex_lock(&all->lock);
        own->has_news = true;
        pthread_cond_broadcast(&all->changed);
        while (own->has_news)
            pthread_cond_wait(&all->changed, &all->lock);
    }
    all->working--;
    pthread_cond_broadcast(&all->changed);
    pthread_mutex_unlock(&all->lock);
    return NULL;
}

static void wait_a_while(shift *all)
{
    const long second = 1000000000;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + POLL_NANOSECONDS) / second;
    until.tv_nsec = (until.tv_nsec + POLL_NANOSECONDS) % second;
    pthread_cond_timedwait(&all->changed, &all->lock, &until);
}

static void oversee(shift *all, hand *hands, int count)
{
    const arn_crew *crew = all->crew;
    while (all->working > 0) {
        wait_a_while(all);
        for (hand *own = hands; own < hands + count; own++) {
            if (own->has_news && all->status == ARN_OK)
                all->status = all->tasks->finish(all->tasks->user, own->task,
                                                 arn_crew_adopt(crew, own->worker, own->status));
            own->has_news = false;
        }
        if (all->status == ARN_OK)
            all->status = arn_check_for_stop(crew->context);
        for (int worker = 0; all->status != ARN_OK && worker < count; worker++)
            arn_context_stop(crew->contexts[worker]);
        pthread_cond_broadcast(&all->changed);
    }
}

static arn_status run_side_by_side(const arn_crew *crew, const arn_tasks *tasks, hand *hands)
{
    shift all = {crew, tasks, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                 .status = ARN_OK};
    pthread_mutex_lock(&all.lock);
    int started = 0;
    while (started < crew->size && all.status == ARN_OK) {
        hands[started] = (hand){.shift = &all, .worker = started};
        const int error = pthread_create(&hands[started].thread, NULL, take_tasks, &hands[started]);
        if (error)
            all.status = ARN_FAIL(crew->context, ARN_UNAVAILABLE, "cannot start a thread: %s",
                                  strerror(error));
        else
            all.working = ++started;
    }
    oversee(&all, hands, started);
    pthread_mutex_unlock(&all.lock);
    for (int worker = 0; worker < started; worker++) {
        pthread_join(hands[worker].thread, NULL);
        atomic_store(&crew->contexts[worker]->must_stop, false);
    }
    return all.status;
}

arn_status arn_crew_run(const arn_crew *crew, const arn_tasks *tasks)
{
    if (crew->size == 1) {
        for (int task = 0; task < tasks->count; task++)
            ARN_TRY(tasks->finish(tasks->user, task, tasks->work(tasks->user, 0, task)));
        return ARN_OK;
    }
    arn_arena scratch = {.context = crew->context};
    hand *hands = ARN_NEW(&scratch, hand, crew->size);
    const arn_status status = hands ? run_side_by_side(crew, tasks, hands) : ARN_NO_MEMORY;
    arn_arena_release(&scratch);
    return status;
}
