#include "dns/grid/grid.h"

#include "backend/memory.h"
#include "dns/grid/kernels.h"

enum {
    HOST_BAND = 16,         /* lines, whose seven planes fit a core's cache */
    DEVICE_BAND = 512,      /* nodes */
    CELLS_FOR_A_TEAM = 8000 /* below which threads would only pass cache lines about */
};

arn_index_box arn_dns_nodes_of(const arn_dns_problem *problem, arn_index_box block, int field)
{
    if (field < ARN_DNS_HEAT && !problem->axes[field].is_periodic &&
        block.high[field] == problem->axes[field].count)
        block.high[field]++;
    return block;
}

bool arn_dns_is_unknown(const arn_dns_problem *problem, int field, const int node[3])
{
    return field >= ARN_DNS_HEAT || problem->axes[field].is_periodic ||
           (node[field] > 0 && node[field] < problem->axes[field].count);
}

static bool is_nonzero(const arn_dns_function *function)
{
    return function->at || function->constant != 0;
}

/* A flat flow has a third velocity only if something sets it going. */
static int count_velocities(const arn_dns_problem *problem)
{
    bool has_third = !arn_dns_is_flat(problem) || is_nonzero(&problem->sources[ARN_Z]) ||
                     is_nonzero(&problem->initial[ARN_Z]) || problem->buoyancy[ARN_Z] != 0 ||
                     (problem->is_driven && problem->driven_axis == ARN_Z);
    FOR_AXES (axis)
        for (int end = 0; end < 2; end++)
            has_third |= is_nonzero(&problem->axes[axis].sides[end].velocity[ARN_Z]);
    return 2 + has_third;
}

arn_dns_region arn_dns_region_of(const arn_dns_grid *grid, arn_index_box box)
{
    const int line = arn_box_length(&box, ARN_X);
    const int band = grid->backend.device ? DEVICE_BAND / (line + 1) + 1 : HOST_BAND;
    const int bands = (arn_box_length(&box, ARN_Y) + band - 1) / band;
    return (arn_dns_region){box, band, line > 0 ? bands * arn_box_length(&box, ARN_Z) : 0, 0};
}

static void add_region(const arn_dns_grid *grid, arn_dns_sweep *sweep, arn_index_box box)
{
    arn_dns_region *region = &sweep->regions[sweep->count++];
    *region = arn_dns_region_of(grid, box);
    region->first_row = sweep->rows;
    sweep->rows += region->rows;
}

/* Shells are peeled off from z down to x, where they are whole slices thick. */
static void plan_sweep(const arn_dns_grid *grid, const int counts[3], arn_dns_sweep *sweep)
{
    arn_index_box rest = {{0}, {counts[0], counts[1], counts[2]}}, shells[6];
    int count = 0;
    for (int axis = ARN_Z; axis >= ARN_X; axis--) {
        if (grid->blocks.counts[axis] == 1)
            continue;
        const int unit = axis == ARN_X ? ARN_SLICE : 1;
        const int last = (arn_box_length(&grid->own, axis) - ARN_DNS_HALO) / unit * unit;
        shells[count] = shells[count + 1] = rest;
        rest.low[axis] = arn_clamped(arn_rounded_up(ARN_DNS_HALO, unit), 0, last);
        rest.high[axis] = last;
        shells[count++].high[axis] = rest.low[axis];
        shells[count++].low[axis] = last;
    }
    add_region(grid, sweep, rest);
    for (int n = 0; n < count; n++)
        add_region(grid, sweep, shells[n]);
}

/* A slice after each line is the halo of both it and the next. Lines, planes and fields are an odd
 * number of cache lines apart, so that a stencil's fall into different sets of the cache. */
static long padded(long count)
{
    return ((count + ARN_SLICE - 1) / ARN_SLICE | 1) * ARN_SLICE;
}

arn_status arn_dns_lay_out(arn_arena *arena, const arn_backend *backend,
                           const arn_dns_problem *problem, const arn_dns_sharing *sharing,
                           arn_dns_grid *grid)
{
    *grid =
        (arn_dns_grid){problem, *backend, backend->team, .velocities = count_velocities(problem),
                       .fields = problem->has_heat ? ARN_DNS_FIELDS : 3};
    ARN_TRY(arn_dns_share_cells(arena, backend, problem, sharing, &grid->blocks));
    grid->own = arn_dns_block_of(&grid->blocks, arn_split_rank(backend->split));
    if (arn_box_nodes(&grid->own) < CELLS_FOR_A_TEAM)
        grid->backend.team = NULL;

    int cells[3], nodes[3];
    FOR_AXES (axis) {
        cells[axis] = nodes[axis] = arn_box_length(&grid->own, axis);
        nodes[axis] += grid->own.high[axis] == problem->axes[axis].count &&
                       arn_dns_side_is(problem, axis, 1, ARN_DNS_OUTFLOW);
        if (padded(nodes[axis]) > grid->table_pitch)
            grid->table_pitch = padded(nodes[axis]);
    }
    plan_sweep(grid, cells, &grid->cells);
    plan_sweep(grid, nodes, &grid->nodes);

    const int halo = ARN_DNS_HALO, depth = arn_dns_is_flat(problem) ? 0 : halo;
    grid->pitch = padded(nodes[ARN_X] + ARN_SLICE);
    const long plane = padded(grid->pitch * (nodes[ARN_Y] + 2 * halo));
    grid->plane = depth > 0 ? plane : 0;
    grid->lead = ARN_SLICE + halo * grid->pitch + depth * plane;
    grid->field_size = padded(plane * (nodes[ARN_Z] + 2 * depth) + 2L * ARN_SLICE);
    return ARN_OK;
}

arn_status arn_dns_prepare_grid(arn_arena *arena, arn_dns_grid *grid)
{
    const size_t partials = (size_t)ARN_DNS_MOST_PARTIALS * (grid->cells.rows + 1);
    grid->partials = ARN_NEW_ON(arena, &grid->backend, double, partials);
    grid->host_partials =
        arn_backend_shadow(arena, &grid->backend, grid->partials, partials * sizeof(double));
    arn_dns_fill_tables(arena, grid);
    arn_dns_plan_ghosts(arena, grid);
    arn_dns_find_corrections(arena, grid);
    return arn_backend_first_failure(&grid->backend, arn_arena_status(arena));
}

double *arn_dns_new_fields(arn_arena *arena, const arn_dns_grid *grid, int count)
{
    double *values = ARN_NEW_ON(arena, &grid->backend, double, count * grid->field_size);
    return values ? values + grid->lead : NULL;
}
