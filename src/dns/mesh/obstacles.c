#include "dns/mesh/obstacles.h"

enum {
    REACH = 2 * ARN_DNS_HALO /* of a second difference, with its metrics */
};

/* Whether an index is within the obstacle's cells, widened by so many at either end. */
static bool is_within(const arn_dns_problem *problem, const arn_index_box *cells, int axis,
                      int index, int before, int after)
{
    const arn_dns_axis *along = &problem->axes[axis];
    const int from_start = index - cells->low[axis] + before;
    const int place = along->is_periodic ? arn_dns_wrapped(from_start, along->count) : from_start;
    return place >= 0 && place < before + arn_box_length(cells, axis) + after;
}

static int first_within(const arn_dns_problem *problem, int field, const int node[3], int margin)
{
    for (int n = 0; n < problem->obstacle_count; n++) {
        bool is_inside = true;
        FOR_AXES (axis)
            is_inside = is_inside && is_within(problem, &problem->obstacles[n].cells, axis,
                                               node[axis], margin, margin + (field == axis));
        if (is_inside)
            return n;
    }
    return -1;
}

int arn_dns_obstacle_at(const arn_dns_problem *problem, int field, const int node[3])
{
    return first_within(problem, field, node, 0);
}

bool arn_dns_is_near_obstacle(const arn_dns_problem *problem, const int node[3])
{
    return first_within(problem, ARN_DNS_PRESSURE, node, ARN_DNS_HALO + 1) >= 0;
}

arn_dns_line arn_dns_run_through(const arn_dns_problem *problem, int field, const int node[3],
                                 int axis)
{
    const arn_dns_line whole = arn_dns_whole_line(problem, axis);
    arn_dns_line run = whole;
    for (int end = 0; end < 2; end++) {
        int cell[3] = {node[0], node[1], node[2]}, found = -1;
        for (int gone = 0; gone <= REACH && found < 0; gone++) {
            cell[axis] += 2 * end - 1;
            if (whole.has_ends && (cell[axis] < 0 || cell[axis] >= whole.high))
                break;
            found = arn_dns_obstacle_at(problem, field == axis ? ARN_DNS_PRESSURE : field, cell);
        }
        *(end ? &run.high : &run.low) = cell[axis] + !end;
        run.obstacles[end] = found;
        run.ends[end] = found >= 0 ? &problem->obstacles[found].surface : whole.ends[end];
    }
    run.has_ends = true;
    return run.obstacles[0] < 0 && run.obstacles[1] < 0 ? whole : run;
}

/* ---- Regions, on the coarse grid of blocks that the obstacles' edges make ---- */

typedef struct flood {
    const arn_dns_problem *problem;
    arn_dns_regions *regions;
    int counts[3], *edges[3];
    bool *is_taken;
    int (*queue)[3];
    long queued;
} flood;

static void find_edges(arn_arena *arena, flood *work, int axis)
{
    const arn_dns_problem *problem = work->problem;
    int *edges = work->edges[axis] = ARN_NEW(arena, int, problem->axes[axis].count + 1);
    if (!edges)
        return;
    for (int n = 0; n < problem->obstacle_count; n++)
        edges[problem->obstacles[n].cells.low[axis]] =
            edges[problem->obstacles[n].cells.high[axis]] = 1;
    edges[0] = 0;
    for (int face = 1; face <= problem->axes[axis].count; face++)
        if (edges[face] || face == problem->axes[axis].count)
            edges[++work->counts[axis]] = face;
}

static void first_cell(const flood *work, const int block[3], int cell[3])
{
    FOR_AXES (axis)
        cell[axis] = work->edges[axis][block[axis]];
}

static bool enqueue(flood *work, const int block[3])
{
    bool *is_taken =
        &work->is_taken[((long)block[2] * work->counts[1] + block[1]) * work->counts[0] + block[0]];
    int cell[3];
    first_cell(work, block, cell);
    if (*is_taken || arn_dns_obstacle_at(work->problem, ARN_DNS_PRESSURE, cell) >= 0)
        return false;
    FOR_AXES (axis)
        work->queue[work->queued][axis] = block[axis];
    work->queued++;
    return *is_taken = true;
}

static void measure(const flood *work, const int block[3])
{
    arn_dns_regions *regions = work->regions;
    int cell[3];
    first_cell(work, block, cell);
    double volume = 1;
    FOR_AXES (axis) {
        const double *faces = work->problem->axes[axis].faces;
        volume *= faces[work->edges[axis][block[axis] + 1]] - faces[cell[axis]];
        const arn_dns_line run = arn_dns_run_through(work->problem, ARN_DNS_PRESSURE, cell, axis);
        if (run.has_ends && run.high - run.low < ARN_DNS_LEAST_GAP) {
            regions->narrow_axis = axis;
            regions->narrow_cells = run.high - run.low;
            regions->narrow_obstacle = run.obstacles[run.obstacles[1] > run.obstacles[0]];
        }
    }
    regions->volume += volume;
}

/* Returns whether the block meets an open side. */
static bool spread(flood *work, const int block[3])
{
    bool is_open = false;
    FOR_AXES (axis)
        for (int end = 0; end < 2; end++) {
            int next[3] = {block[0], block[1], block[2]};
            next[axis] = arn_dns_wrapped(block[axis] + 2 * end - 1, work->counts[axis]);
            if (work->problem->axes[axis].is_periodic || next[axis] == block[axis] + 2 * end - 1) {
                enqueue(work, next);
                continue;
            }
            const bool is_inlet = arn_dns_side_is(work->problem, axis, end, ARN_DNS_INFLOW);
            const bool is_outlet = arn_dns_side_is(work->problem, axis, end, ARN_DNS_OUTFLOW);
            work->regions->has_inlet |= is_inlet;
            work->regions->has_outlet |= is_outlet;
            is_open |= is_inlet || is_outlet;
        }
    return is_open;
}

static arn_status flood_all(arn_arena *arena, arn_arena *scratch, flood *work)
{
    arn_dns_regions *regions = work->regions;
    FOR_AXES (axis)
        find_edges(scratch, work, axis);
    const arn_index_box all = {{0}, {work->counts[0], work->counts[1], work->counts[2]}};
    work->is_taken = ARN_NEW(scratch, bool, arn_box_nodes(&all));
    work->queue = arn_arena_allocate(scratch, arn_box_nodes(&all), sizeof *work->queue);
    ARN_TRY(arn_arena_status(scratch));
    FOR_BOX (block, all) {
        long done = work->queued;
        if (!enqueue(work, block))
            continue;
        regions->seeds = arn_arena_grow(arena, regions->seeds, regions->count + 1, sizeof(int[3]));
        ARN_TRY(arn_arena_status(arena));
        first_cell(work, block, regions->seeds[regions->count++]);
        bool is_open = false;
        for (; done < work->queued; done++) {
            measure(work, work->queue[done]);
            is_open |= spread(work, work->queue[done]);
        }
        regions->open_count += is_open;
    }
    return ARN_OK;
}

arn_status arn_dns_find_regions(arn_arena *arena, const arn_dns_problem *problem,
                                arn_dns_regions *regions)
{
    *regions = (arn_dns_regions){0};
    arn_arena scratch = {.context = arena->context};
    flood work = {.problem = problem, .regions = regions};
    const arn_status status = flood_all(arena, &scratch, &work);
    arn_arena_release(&scratch);
    return status;
}
