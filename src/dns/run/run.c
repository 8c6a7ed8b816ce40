#include "dns/run/run.h"

#include "backend/ranks.h"
#include "core/timer.h"
#include "io/case_run.h"

#include <math.h>

/* Puts the place in the case before the message of a refusal. */
static arn_status blame(arn_dns_run *run, const arn_yaml *node, arn_status status)
{
    return arn_settings_blame(&run->posed.settings, node ? node : run->posed.mesh_node, status);
}

static arn_status check_room(arn_dns_run *run)
{
    const arn_dns_grid *grid = &run->flow.grid;
    const arn_device *device = run->backend.device;
    const double state = (double)sizeof(double) * grid->fields * (double)grid->field_size;
    double bytes = arn_dns_flow_bytes(&run->flow),
           of_sums = sizeof(double) * (double)grid->field_size * arn_dns_sum_count(run);
    for (int axis = ARN_Y; axis <= ARN_Z; axis++)
        of_sums /= run->posed.wishes.averaged >> axis & 1 ? arn_box_length(&grid->own, axis) : 1;
    bytes += run->posed.wishes.has_statistics ? of_sums : 0;
    double room = device ? (double)device->memory : arn_rank_memory(run->context);
    if (device && state > (double)device->largest_allocation)
        room = fmin(room, bytes * (double)device->largest_allocation / state);
    if (bytes <= room)
        return ARN_OK;
    return arn_settings_fail(&run->posed.settings, run->posed.mesh_node,
                             "the mesh is too large for memory: it needs %.3g GB, and %s has room "
                             "for %.3g GB. Take fewer cells, or more machines",
                             bytes / 1e9,
                             device               ? "the device"
                             : run->backend.split ? "this rank"
                                                  : "the machine",
                             room / 1e9);
}

static arn_status start_flow(arn_dns_run *run)
{
    arn_dns_case *posed = &run->posed;
    arn_dns_flow *flow = &run->flow;
    ARN_TRY(blame(
        run, posed->blocks_node,
        arn_dns_plan_flow(&run->arena, &run->backend, &posed->problem, &posed->numerics, flow)));
    ARN_TRY(check_room(run));
    const arn_status status = arn_dns_prepare_flow(&run->arena, flow);
    ARN_TRY(blame(run, flow->state ? posed->drive_node : posed->direct_node, status));
    ARN_TRY(arn_dns_check_formulas(&posed->settings, posed->formulas));
    if (posed->inflow_node && !(flow->grid.outlets.inflow > 0))
        return arn_settings_fail(
            &posed->settings, posed->inflow_node,
            "the inflow's rate is %g; expected a velocity that points into the box",
            flow->grid.outlets.inflow);
    ARN_TRY(arn_dns_start_flow(flow));
    return arn_dns_check_formulas(&posed->settings, posed->formulas);
}

static arn_status prepare_instruments(arn_dns_run *run)
{
    const arn_dns_wishes *wishes = &run->posed.wishes;
    const arn_dns_grid *grid = &run->flow.grid;
    const arn_dns_axis *axes = grid->problem->axes;
    ARN_TRY(arn_dns_place_gauges(&run->arena, grid, wishes->probe_count,
                                 (const double(*)[3])wishes->probes, &run->gauges));
    if (wishes->has_statistics)
        ARN_TRY(arn_dns_prepare_statistics(run));
    if (wishes->has_spectra)
        ARN_TRY(arn_dns_prepare_spectra(run));
    const size_t plane = (axes[ARN_X].count + 4L * ARN_SLICE) * (axes[ARN_Y].count + 1);
    run->own_plane = ARN_NEW(&run->arena, double, plane);
    run->whole_plane = ARN_NEW(&run->arena, double, plane);
    return arn_arena_status(&run->arena);
}

static void describe(const arn_dns_run *run)
{
    const arn_dns_problem *problem = &run->posed.problem;
    const arn_dns_poisson *poisson = &run->flow.poisson;
    const int *blocks = run->flow.grid.blocks.counts;
#define SAY(...) arn_log(run->context, ARN_LOG_INFO, __VA_ARGS__)
    SAY("Mesh:      %d x %d x %d cells in %d x %d x %d blocks, order %d, obstacles %d",
        problem->axes[0].count, problem->axes[1].count, problem->axes[2].count, blocks[0],
        blocks[1], blocks[2], problem->order, problem->obstacle_count);
    SAY("Fluid:     viscosity %g, %s heat", problem->viscosity,
        problem->has_heat ? "with" : "without");
    const char *outer =
        poisson->method == ARN_DNS_TWO_LEVEL ? "two levels, of which the second is " : "";
    if (poisson->inner == ARN_DNS_SEPARABLE)
        SAY("Pressure:  %sseparable", outer);
    else
        SAY("Pressure:  %s%d planes across %c, %d of them direct, in %d symmetric parts", outer,
            poisson->planes.section.modes, "xyz"[poisson->planes.section.axis],
            poisson -> planes.direct, poisson->planes.section.parities);
}

/* The columns must be known before their means are read. */
static arn_status prepare(arn_dns_run *run, bool *is_resumed)
{
    run->fingerprint = arn_dns_fingerprint(&run->posed);
    ARN_TRY(start_flow(run));
    ARN_TRY(prepare_instruments(run));
    if (run->options.resume) {
        ARN_TRY(arn_dns_measure(run));
        ARN_TRY(arn_dns_load(run, is_resumed));
    }
    run->first_steps = run->flow.steps;
    run->setup_seconds = arn_seconds() - run->start_time;
    describe(run);
    return ARN_OK;
}

static arn_status carry_out(arn_dns_run *run, const char *path)
{
    arn_status status = arn_dns_read_case(&run->arena, path, run->options.setting_count,
                                          run->options.settings, &run->posed);
    ARN_TRY(arn_case_open_backend(run->context, status, &run->options, run->folder, &run->backend));
    arn_split *split = run->backend.split;
    bool is_resumed = false;
    ARN_TRY(arn_split_conclude(split, prepare(run, &is_resumed)));
    ARN_TRY(arn_split_conclude(split, arn_dns_writes(run) ? arn_dns_prepare_folder(run, is_resumed)
                                                          : ARN_OK));
    status = arn_split_conclude(split, arn_dns_march(run, is_resumed));
    return arn_case_conclude(run->context, split, run->folder, status, arn_dns_write_record, run);
}

arn_status arn_dns(arn_context *context, const char *path, const arn_case_options *options,
                   const char *folder)
{
    arn_dns_run run = {
        context, {.context = context}, ARN_CASE_OPTIONS_INIT, folder, .start_time = arn_seconds()};
    arn_copy_sized(&run.options, options);
    const arn_status status = carry_out(&run, path);
    arn_csv_close(&run.history); /* each row has been checked */
    arn_arena_release(&run.arena);
    arn_backend_close(&run.backend);
    return status;
}
