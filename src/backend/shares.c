#include "backend/shares.h"

typedef struct item_task {
    arn_span items;
    int shares;
    arn_item_function *work;
    const void *task;
} item_task;

static void do_items(const void *arguments, int begin, int end)
{
    const item_task *task = arguments;
    for (int share = begin; share < end; share++) {
        const arn_span own = arn_span_part(task->items, share, task->shares);
        for (long item = own.begin; item < own.end; item++)
            task->work(task->task, (int)item, share);
    }
}

void arn_for_items(const arn_backend *backend, arn_span items, arn_item_function *work,
                   const void *task)
{
    arn_team *team = items.end - items.begin > 1 ? backend->team : NULL;
    const item_task all = {items, arn_team_size(team), work, task};
    arn_team_run(team, do_items, all.shares, &all);
}
