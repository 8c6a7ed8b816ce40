/* The fields at the cells' centres, as HDF5 files with an index. */
#include "dns/run/run.h"

enum {
    SOLID = ARN_DNS_PRESSURE + 1
};

static const char *const NAMES[] = {"u", "v", "w", "T", "p", "solid"};

const double *arn_dns_centred_field(const arn_dns_run *run, const double *centred, int field)
{
    if (field == ARN_DNS_PRESSURE)
        return run->flow.pressure;
    return (field == ARN_DNS_HEAT ? run->flow.state : centred) + field * run->flow.grid.field_size;
}

arn_status arn_dns_open_mesh_file(const arn_dns_run *run, arn_arena *scratch, const char *name,
                                  unsigned averaged, int quantity_count,
                                  const char *const *quantities, arn_mesh_file *file)
{
    arn_mesh mesh = {.quantity_count = quantity_count, .quantities = quantities};
    FOR_AXES (axis) {
        const arn_dns_axis *along = &run->posed.problem.axes[axis];
        const arn_dns_line line = arn_dns_whole_line(&run->posed.problem, axis);
        const int count = mesh.shape[axis] = averaged >> axis & 1 ? 1 : along->count;
        double *faces = ARN_NEW(scratch, double, count + 1),
               *centres = ARN_NEW(scratch, double, count);
        ARN_TRY(arn_arena_status(scratch));
        faces[count] = along->faces[along->count];
        for (int i = 0; i < count; i++) {
            faces[i] = along->faces[i];
            centres[i] = count > 1 ? arn_dns_position(&line, 2 * i + 1) : (faces[0] + faces[1]) / 2;
        }
        mesh.faces[axis] = faces;
        mesh.centres[axis] = centres;
    }
    file->mesh = mesh;
    return arn_dns_writes(run)
               ? arn_mesh_open(file, run->context, run->folder, name, &mesh, run->flow.time)
               : ARN_OK;
}

static void find_plane(const arn_dns_run *run, const double *centred, int field, int k)
{
    const arn_dns_problem *problem = &run->posed.problem;
    const arn_dns_piece piece = arn_dns_own_piece(&run->flow.grid, ARN_DNS_PRESSURE);
    const arn_index_box plane = {{0, 0, k},
                                 {problem->axes[ARN_X].count, problem->axes[ARN_Y].count, k + 1}};
    if (field != SOLID) {
        arn_dns_collect(run, &piece, arn_dns_centred_field(run, centred, field), false, &plane,
                        run->whole_plane);
        return;
    }
    double *next = run->whole_plane;
    FOR_BOX (cell, plane)
        *next++ = arn_dns_obstacle_at(problem, ARN_DNS_PRESSURE, cell) >= 0;
}

static const char *stem_of(const arn_dns_run *run, arn_arena *scratch, int number,
                           const char *extension)
{
    if (number == run->snapshot_count)
        return arn_arena_print(scratch, "final%s", extension);
    return arn_arena_print(scratch, "fields_%04d%s", number + 1, extension);
}

static arn_status write_index(const arn_dns_run *run, arn_arena *scratch, const arn_mesh *mesh,
                              int count)
{
    const char **files = ARN_NEW(scratch, const char *, count);
    double *times = ARN_NEW(scratch, double, count);
    for (int n = 0; files && times && n < count; n++) {
        files[n] = stem_of(run, scratch, n, ".h5");
        times[n] = n < run->snapshot_count ? run->snapshot_times[n] : run->flow.time;
    }
    ARN_TRY(arn_arena_status(scratch));
    return arn_mesh_write_index(run->context, run->folder, "fields.xdmf", mesh, count, files,
                                times);
}

static arn_status write_fields(const arn_dns_run *run, arn_arena *scratch, const double *centred,
                               int number)
{
    const arn_dns_problem *problem = &run->posed.problem;
    const char *names[ARN_COUNT_OF(NAMES)];
    int fields[ARN_COUNT_OF(NAMES)], count = 0;
    for (int field = 0; field <= SOLID; field++)
        if (field == SOLID ? problem->obstacle_count > 0
                           : field != ARN_DNS_HEAT || problem->has_heat) {
            names[count] = NAMES[field];
            fields[count++] = field;
        }
    arn_mesh_file file = {0};
    arn_status status = arn_dns_open_mesh_file(run, scratch, stem_of(run, scratch, number, ".h5"),
                                               0, count, names, &file);
    for (int which = 0; which < count; which++)
        for (int k = 0; status == ARN_OK && k < problem->axes[ARN_Z].count; k++) {
            find_plane(run, centred, fields[which], k);
            status = arn_mesh_write_plane(&file, which, k, run->whole_plane);
        }
    ARN_TRY(arn_mesh_close(&file, arn_backend_first_failure(&run->backend, status)));
    return arn_dns_writes(run) ? write_index(run, scratch, &file.mesh, number + 1) : ARN_OK;
}

arn_status arn_dns_write_snapshot(arn_dns_run *run, bool is_final)
{
    if (!is_final) {
        run->snapshot_times = arn_arena_grow(&run->arena, run->snapshot_times,
                                             run->snapshot_count + 1, sizeof(double));
        ARN_TRY(arn_arena_status(&run->arena));
        run->snapshot_times[run->snapshot_count++] = run->flow.time;
    }
    const int number = run->snapshot_count - !is_final;
    arn_arena scratch = {.context = run->context};
    const char *stem = stem_of(run, &scratch, number, "");
    double *centred = arn_dns_borrow(&run->flow);
    arn_dns_centre(&run->flow.grid, run->flow.state, centred);
    arn_status status = arn_arena_status(&scratch);
    if (status == ARN_OK && run->posed.wishes.has_fields)
        status = write_fields(run, &scratch, centred, number);
    if (status == ARN_OK)
        status = arn_dns_draw_slices(run, centred, stem);
    arn_dns_give_back(&run->flow);
    arn_arena_release(&scratch);
    return status;
}
