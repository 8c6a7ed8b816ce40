/* Workers that take long tasks as they fall free, each on a thread and with a context of
 * its own. */
#ifndef ARN_MATCH_RUNNING_CREW_H
#define ARN_MATCH_RUNNING_CREW_H

#include "core/arena.h"

/* A crew of one is the calling thread, with the caller's context. */
typedef struct arn_crew {
    arn_context *context;
    int size;
    arn_context **contexts; /* by worker */
} arn_crew;

/* Close the crew afterwards, whatever the result. */
arn_status arn_crew_create(arn_arena *arena, int size, arn_crew *crew);
void arn_crew_close(arn_crew *crew);

/* Passes a worker's status on, with its message if it is a failure. */
arn_status arn_crew_adopt(const arn_crew *crew, int worker, arn_status status);

typedef struct arn_tasks {
    int count;
    void *user;
    arn_status (*work)(void *user, int worker, int task);

    /* Hears on the calling thread how each task went. If it returns a failure, all work stops. */
    arn_status (*finish)(void *user, int task, arn_status status);
} arn_tasks;

/* Returns once every worker is at rest. */
arn_status arn_crew_run(const arn_crew *crew, const arn_tasks *tasks);

#endif
