/* Everything that a run carries from one time step to the next. The rest follows from the state. */
#include "reservoir/simulator_parts.h"

#include <limits.h>
#include <string.h>

/* In the order of the active cells and then the wells, whatever the solver's order and
 * the ranks. */
static void archive_state(arn_archive *archive, const arn_system *system, double *state)
{
    const arn_mesh *mesh = &system->cells.mesh;
    const int vertices = mesh->model->grid.active_count + mesh->model->well_count;
    const size_t bytes = system->state_space.length * sizeof *state;
    arn_arena scratch = {.context = archive->context};
    double *by_vertex = ARN_NEW(&scratch, double, vertices);
    double *copy = arn_backend_view(&scratch, mesh->backend, state, bytes);
    arn_archive_note(archive, arn_arena_status(&scratch));

    for (int component = 0; !scratch.failed && component < system->state_space.components;
         component++) {
        double *part = copy + (size_t)component * mesh->nodes;
        for (int vertex = 0; !archive->is_reading && vertex < vertices; vertex++)
            by_vertex[vertex] =
                arn_mesh_own_node(mesh, vertex) < 0 ? 0 : part[mesh->node_of_active[vertex]];
        if (!archive->is_reading && archive->status == ARN_OK)
            arn_split_merge(mesh->backend->split, by_vertex, vertices * sizeof *by_vertex);
        arn_archive_note(archive, arn_backend_status(mesh->backend));
        arn_archive_array(archive, "state", by_vertex, vertices);
        for (int vertex = 0; archive->is_reading && vertex < vertices; vertex++)
            if (mesh->node_of_active[vertex] >= 0)
                part[mesh->node_of_active[vertex]] = by_vertex[vertex];
    }
    if (archive->is_reading && !scratch.failed)
        arn_backend_upload(mesh->backend, state, copy, bytes);
    arn_arena_release(&scratch);
}

static void archive_stepper(arn_archive *archive, arn_stepper *stepper)
{
    const size_t rates = (size_t)ARN_PHASES * stepper->system->wells.count;
    if (archive->is_reading) /* for the spare lanes */
        arn_vector_copy(&stepper->system->state_space, stepper->latest, stepper->earliest);
    archive_state(archive, stepper->system, stepper->latest);
    archive_state(archive, stepper->system, stepper->earlier);
    archive_state(archive, stepper->system, stepper->earliest);
    arn_archive_array(archive, "latest rates", (double *)stepper->latest_rate, rates);
    arn_archive_array(archive, "earlier rates", (double *)stepper->earlier_rate, rates);
    ARN_ARCHIVE(archive, "last step", stepper->last_step);
    ARN_ARCHIVE(archive, "step before", stepper->step_before);
    stepper->smooth_steps =
        (int)arn_archive_count(archive, "smooth steps", stepper->smooth_steps, INT_MAX);
    stepper->calm_steps =
        (int)arn_archive_count(archive, "calm steps", stepper->calm_steps, INT_MAX);
    ARN_ARCHIVE(archive, "smooth time", stepper->smooth_time);
    ARN_ARCHIVE(archive, "report length", stepper->report_length);
    ARN_ARCHIVE(archive, "proposal", stepper->proposal);
}

static void archive_counters(arn_archive *archive, arn_counters *counters)
{
    int *const counts[] = {&counters->time_steps, &counters->retried_steps,
                           &counters->newton_iterations, &counters->linear_iterations};
    for (int k = 0; k < ARN_COUNT_OF(counts); k++)
        *counts[k] = (int)arn_archive_count(archive, "counter", *counts[k], INT_MAX);
    ARN_ARCHIVE(archive, "assembly seconds", counters->assembly_seconds);
}

static void archive_well(arn_archive *archive, arn_tally *tally, arn_bore *bore, int well)
{
    arn_well_mode *mode = &bore->mode;
    mode->control = (int)arn_archive_count(archive, "control", mode->control, ARN_CONTROLS - 1);
    mode->closed = (int)arn_archive_count(archive, "closed", mode->closed, 1);
    mode->stalled = (int)arn_archive_count(archive, "stalled", mode->stalled, 1);
    ARN_ARCHIVE(archive, "first stall", tally->first_stall[well]);
    ARN_ARCHIVE(archive, "well flow", tally->wells[well].flow);
    ARN_ARCHIVE(archive, "observed flow", tally->wells[well].observed);
    for (int link = bore->first_link; link < bore->first_link + bore->link_count; link++) {
        ALL_PHASES (a)
            ARN_ARCHIVE(archive, "inflow",
                        tally->system->wells.links[link].inflow[a].by_cell.value);
        ARN_ARCHIVE(archive, "connection flow", tally->link_flow[link]);
    }
}

void arn_simulator_archive(arn_simulator *simulator, arn_archive *archive)
{
    const arn_model *model = simulator->model;
    arn_system *system = &simulator->system;
    arn_tally *tally = &simulator->tally;
    arn_snapshot *snapshot = &tally->snapshot;
    ARN_ARCHIVE(archive, "time", snapshot->time);
    snapshot->report_step = (int)arn_archive_count(archive, "report step", snapshot->report_step,
                                                   model->report_step_count - 1);
    archive_counters(archive, &snapshot->counters);
    ARN_ARCHIVE(archive, "set-up seconds", simulator->newton.solver.setup_seconds);
    ARN_ARCHIVE(archive, "solver seconds", simulator->newton.solver.solve_seconds);
    ARN_ARCHIVE(archive, "step at update", simulator->newton.step_at_update);
    archive_stepper(archive, &simulator->stepper);

    ARN_ARCHIVE(archive, "boundary flow", snapshot->boundary);
    for (int group = 0; group < model->group_count; group++)
        ARN_ARCHIVE(archive, "group flow", tally->groups[group]);
    for (int region = 0; tally->regions && region < model->report_region_count; region++)
        ARN_ARCHIVE(archive, "region flow", tally->regions[region].flow);
    for (int well = 0; well < model->well_count; well++)
        archive_well(archive, tally, &system->wells.bores[well], well);
    for (int aquifer = 0; aquifer < model->aquifer_count; aquifer++) {
        ARN_ARCHIVE(archive, "aquifer", system->aquifers.reports[aquifer]);
        system->aquifers.given[aquifer] = system->aquifers.reports[aquifer].total;
    }
    arn_closures_archive(&simulator->closures, &model->report_steps[snapshot->report_step],
                         archive);
    if (!archive->is_reading || archive->status != ARN_OK)
        return;

    system->wells.settings = simulator->closures.taken;
    memcpy(system->cells.reluctance, system->wells.settings->reluctance,
           sizeof system->cells.reluctance);
    for (int well = 0; well < model->well_count; well++)
        arn_bore_take_setting(&system->wells.bores[well], &system->wells.settings->wells[well]);
    arn_wells_send(&system->wells, true);
    arn_vector_copy(&system->state_space, simulator->stepper.latest, system->cells.state);
    arn_system_evaluate(system);
    arn_system_accept(system);
}
