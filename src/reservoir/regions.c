#include "reservoir/regions.h"

#include "reservoir/regions.kernels.h"

enum {
    BATCH = 4 * ARN_GROUP /* cells at most */
};

static int list_of(const arn_model *model, int active)
{
    const int region = arn_report_region_of(&model->grid, model->grid.cell_of_active[active]);
    return region < 0 ? model->report_region_count : region;
}

arn_status arn_regions_create(arn_arena *arena, const arn_mesh *mesh, arn_regions *regions)
{
    const int count = mesh->model->report_region_count + 1;
    int *start = ARN_NEW(arena, int, count + 1), *nodes = ARN_NEW(arena, int, mesh->nodes);
    int *batch_start = ARN_NEW(arena, int, count + 1 + mesh->nodes / BATCH);
    int *region_start = ARN_NEW(arena, int, count + 1);
    ARN_TRY(arn_arena_status(arena));

    MESH_CELLS (active, mesh)
        start[list_of(mesh->model, active) + 1] += arn_mesh_own_node(mesh, active) >= 0;
    arn_counts_to_cursors(start, count);
    MESH_CELLS (active, mesh)
        if (arn_mesh_own_node(mesh, active) >= 0)
            nodes[start[list_of(mesh->model, active) + 1]++] = mesh->node_of_active[active];

    int batches = 0;
    for (int region = 0; region < count; region_start[++region] = batches)
        for (int first = start[region]; first < start[region + 1]; first += BATCH)
            batch_start[batches++] = first;
    batch_start[batches] = start[count];

    const arn_backend *backend = mesh->backend;
    *regions = (arn_regions){
        .count = count,
        .batch_count = batches,
        .nodes = ARN_MOVE(arena, backend, nodes, mesh->nodes),
        .batch_start = ARN_MOVE(arena, backend, batch_start, batches + 1),
        .region_start = ARN_MOVE(arena, backend, region_start, count + 1),
        .partials = ARN_NEW_ON(arena, backend, double, (REGION_SUMS * (size_t)batches)),
    };
    return arn_sums_create(arena, backend, 0, count * REGION_SUMS, &regions->sums);
}

static void fill_report(const arn_cells *cells, const double *sums, arn_region_report *report)
{
    report->pore_volume = sums[REGION_PORE_VOLUME];
    report->hydrocarbon_volume = sums[REGION_WEIGHT];
    report->mean_pressure =
        sums[REGION_WEIGHT] > 0 ? sums[REGION_WEIGHTED_PRESSURE] / sums[REGION_WEIGHT] : 0;
    ALL_PHASES (a) {
        report->in_place[a] = cells->surface_unit[a] * sums[REGION_AMOUNT + a];
        report->in_own_phase[a] = cells->surface_unit[a] * sums[REGION_IN_OWN_PHASE + a];
    }
}

void arn_regions_measure(const arn_regions *regions, const arn_cells *cells,
                         arn_region_report *reports)
{
    const arn_space *space = &regions->sums;
    ARN_LAUNCH(space->backend, sum_batches, regions->batch_count, ARN_CELLS_VALUES(cells),
               .start = regions->batch_start, .nodes = regions->nodes,
               .partials = regions->partials);
    ARN_LAUNCH(space->backend, sum_regions, regions->count, .start = regions->region_start,
               .partials = regions->partials, .totals = space->totals);
    arn_space_bring(space, regions->count * REGION_SUMS, 0, space->host_totals);

    /* The field takes the place of the cells of no region, which it includes. */
    double *field = space->host_totals + (regions->count - 1L) * REGION_SUMS;
    for (int region = 0; region < regions->count; region++) {
        const double *own = space->host_totals + (long)region * REGION_SUMS;
        for (int k = 0; own != field && k < REGION_SUMS; k++)
            field[k] += own[k];
        fill_report(cells, own, &reports[region]);
    }
}
