/* Multipass interpolation (Stueben, 2001). In each pass, a fine point averages the weights of those
 * of its strong neighbours that an earlier pass has reached. That leaves plateaus around the coarse
 * points, which one Jacobi step on all the weights then rounds off. */
#include "linalg/multigrid/coarsen.h"

#include "linalg/multigrid/row_sum.h"

static const double SMALLEST_WEIGHT = 0.2; /* as a share of the row's largest */

/* Unused places have a weight of zero. */
typedef struct weights {
    int column[ARN_MOST_WEIGHTS];
    float value[ARN_MOST_WEIGHTS];
} weights;

/* A thread's list of the points that are still without weights. */
typedef struct worklist {
    int *points;
    int waiting;
    int reached; /* by the last pass */
} worklist;

typedef struct interpolation_task {
    arn_csr strong;
    const int *coarse_of;
    const arn_row_sum *sums;
    worklist *lists;
    int shares;
    weights *rows;
    bool *is_reached; /* by an earlier pass */
} interpolation_task;

/* Empties the sum into its largest few weights, and returns their number. */
static int keep_largest(const arn_row_sum *sum, int *column, double *value)
{
    double largest = 0;
    for (int k = 0; k < sum->count; k++)
        largest = sum->value[sum->list[k]] > largest ? sum->value[sum->list[k]] : largest;

    int count = 0;
    const double least = SMALLEST_WEIGHT * largest;
    for (int k = 0; k < sum->count; k++) {
        column[count] = sum->list[k];
        value[count] = arn_row_sum_take(sum, sum->list[k]);
        count += value[count] > least;
        if (count > ARN_MOST_WEIGHTS) {
            int smallest = --count;
            for (int l = 0; l < ARN_MOST_WEIGHTS; l++)
                smallest = value[l] < value[smallest] ? l : smallest;
            column[smallest] = column[count];
            value[smallest] = value[count];
        }
    }
    return count;
}

/* Averages the weights of the neighbours that have been reached. What the others and the weights
 * that are cut off would have added is made up for by scaling. */
static int average(const interpolation_task *task, int share, int point, int *column, double *value)
{
    const arn_csr s = task->strong;
    arn_row_sum sum = task->sums[share];
    double all = 0, used = 0, total = 0;
    for (int k = s.start[point]; k < s.start[point + 1]; k++) {
        all += s.value[k];
        if (!task->is_reached[s.column[k]])
            continue;
        const weights *row = &task->rows[s.column[k]];
        used += s.value[k];
        for (int l = 0; l < ARN_MOST_WEIGHTS && row->value[l] != 0; l++) {
            arn_row_sum_add(&sum, row->column[l], s.value[k] * row->value[l]);
            total += s.value[k] * row->value[l];
        }
    }
    if (sum.count == 0)
        return 0;

    const int count = keep_largest(&sum, column, value);
    double kept = 0;
    for (int k = 0; k < count; k++)
        kept += value[k];
    const double scale = total * all / (used * kept);
    for (int k = 0; k < count; k++)
        value[k] *= scale;
    return count;
}

static void start_from_coarse_points(const void *arguments, int begin, int end)
{
    const interpolation_task *task = arguments;
    const long points = task->strong.rows;
    for (int share = begin; share < end; share++) {
        const int first = (int)(points * share / task->shares);
        worklist list = {task->lists[share].points + first, 0, 0};
        for (int point = first; point < points * (share + 1) / task->shares; point++) {
            const int coarse = task->coarse_of[point];
            task->rows[point] = (weights){{coarse}, {(float)(coarse >= 0)}};
            task->is_reached[point] = coarse >= 0;
            list.points[list.waiting] = point;
            list.waiting += coarse < 0;
        }
        task->lists[share] = list;
    }
}

static void reach_further(const void *arguments, int begin, int end)
{
    const interpolation_task *task = arguments;
    for (int share = begin; share < end; share++) {
        const worklist list = task->lists[share];
        for (int k = 0; k < list.waiting; k++) {
            int column[ARN_MOST_WEIGHTS + 1] = {0};
            double value[ARN_MOST_WEIGHTS + 1] = {0};
            const int count = average(task, share, list.points[k], column, value);
            weights *row = &task->rows[list.points[k]];
            for (int l = 0; l < ARN_MOST_WEIGHTS; l++) {
                row->column[l] = column[l];
                row->value[l] = l < count ? (float)value[l] : 0;
            }
        }
    }
}

static void strike_off_reached(const void *arguments, int begin, int end)
{
    const interpolation_task *task = arguments;
    for (int share = begin; share < end; share++) {
        const worklist list = task->lists[share];
        int waiting = 0;
        for (int k = 0; k < list.waiting; k++) {
            const int point = list.points[k];
            const bool has_weights = task->rows[point].value[0] != 0;
            task->is_reached[point] = has_weights;
            list.points[waiting] = point;
            waiting += !has_weights;
        }
        task->lists[share] = (worklist){list.points, waiting, list.waiting - waiting};
    }
}

static void run_passes(arn_team *team, const interpolation_task *task)
{
    arn_team_run(team, start_from_coarse_points, task->shares, task);
    for (int reached = 1; reached > 0;) {
        arn_team_run(team, reach_further, task->shares, task);
        arn_team_run(team, strike_off_reached, task->shares, task);
        reached = 0;
        for (int share = 0; share < task->shares; share++)
            reached += task->lists[share].reached;
    }
}

static int relax_row(const void *arguments, int share, int point, int *column, double *value)
{
    const interpolation_task *task = arguments;
    column[0] = task->coarse_of[point];
    value[0] = 1;
    return column[0] >= 0 ? 1 : average(task, share, point, column, value);
}

arn_status arn_amg_interpolate(arn_arena *arena, arn_team *team, const arn_csr *strong,
                               const arn_splitting *splitting, arn_csr *interpolation)
{
    const int points = strong->rows, shares = arn_team_size(team);
    arn_arena scratch = {.context = arena->context};
    int *waiting = ARN_NEW(&scratch, int, points);
    const interpolation_task task = {
        *strong,
        splitting->coarse_of,
        arn_row_sums_create(&scratch, team, splitting->coarse_count),
        ARN_NEW(&scratch, worklist, shares),
        shares,
        ARN_NEW(&scratch, weights, points),
        ARN_NEW(&scratch, bool, points),
    };
    arn_status status = arn_arena_status(&scratch);
    if (status == ARN_OK) {
        for (int share = 0; share < shares; share++)
            task.lists[share].points = waiting;
        run_passes(team, &task);
        const arn_csr_recipe recipe = {points,
                                       splitting->coarse_count,
                                       ARN_MOST_WEIGHTS,
                                       5L * points / 2,
                                       true,
                                       relax_row,
                                       &task,
                                       strong->start};
        status = arn_csr_make(arena, team, &recipe, interpolation);
    }
    arn_arena_release(&scratch);
    return status;
}
