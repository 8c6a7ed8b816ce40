/* Means and covariances, over time and along the axes that are averaged. The ranks keep sums, and
 * leave that along x until they are written. */
#include "backend/memory.h"
#include "dns/grid/kernels.h"
#include "dns/run/run.h"

enum {
    QUANTITIES = 15,
    WITHOUT_HEAT = 10
};

static const char *const NAMES[QUANTITIES] = {"u",  "v",  "w", "p",  "uu", "vv", "ww", "vw",
                                              "uw", "uv", "T", "TT", "uT", "vT", "wT"};

static bool is_averaged(const arn_dns_run *run, int axis)
{
    return run->posed.wishes.averaged >> axis & 1;
}

int arn_dns_sum_count(const arn_dns_run *run)
{
    return run->posed.problem.has_heat ? ARN_DNS_SUMS : ARN_DNS_SUM_HEAT;
}

arn_index_box arn_dns_statistics_cells(const arn_dns_run *run)
{
    arn_index_box cells = arn_dns_all_cells(&run->posed.problem);
    FOR_AXES (axis)
        cells.high[axis] = is_averaged(run, axis) ? 1 : cells.high[axis];
    return cells;
}

arn_status arn_dns_prepare_statistics(arn_dns_run *run)
{
    const arn_dns_grid *grid = &run->flow.grid;
    arn_dns_piece *piece = &run->sums_piece;
    *piece = arn_dns_own_piece(grid, ARN_DNS_PRESSURE);
    for (int axis = ARN_Y; axis <= ARN_Z; axis++)
        if (is_averaged(run, axis)) {
            piece->box.low[axis] = 0;
            piece->box.high[axis] = 1;
        }
    piece->view.strides[ARN_Z] = grid->pitch * arn_box_length(&piece->box, ARN_Y);
    run->sum_size = piece->view.strides[ARN_Z] * arn_box_length(&piece->box, ARN_Z) + ARN_SLICE;
    run->sums =
        ARN_NEW_ON(&run->arena, &run->backend, double, arn_dns_sum_count(run) * run->sum_size);
    return arn_backend_first_failure(&run->backend, arn_arena_status(&run->arena));
}

void arn_dns_add_statistics(const arn_dns_run *run, double weight)
{
    const arn_dns_grid *grid = &run->flow.grid;
    arn_index_box box = {{0}, {0}};
    FOR_AXES (axis)
        box.high[axis] = arn_box_length(&run->sums_piece.box, axis);
    const arn_dns_region region = arn_dns_region_of(grid, box);
    arn_dns_fill_ghosts(grid, ARN_DNS_OF_NORMALS, run->flow.state);
    ARN_LAUNCH(&grid->backend, dns_accumulate, region.rows, ARN_DNS_REGION(grid, &region),
               .along_y = is_averaged(run, ARN_Y) ? arn_box_length(&grid->own, ARN_Y) : 1,
               .along_z = is_averaged(run, ARN_Z) ? arn_box_length(&grid->own, ARN_Z) : 1,
               .averaged = (int)run->posed.wishes.averaged, .weight = weight,
               .sum_plane = run->sums_piece.view.strides[ARN_Z], .sum_size = run->sum_size,
               .state = run->flow.state, .pressure = run->flow.pressure, .sums = run->sums);
}

/* In the order of the names. A variance is the mean of those on the two faces. */
static void derive(const double *means, double *quantities)
{
    const double heat = means[ARN_DNS_SUM_HEAT];
    FOR_AXES (axis)
        quantities[axis] = (means[ARN_DNS_SUM_LOW + axis] + means[ARN_DNS_SUM_HIGH + axis]) / 2;
    quantities[3] = means[ARN_DNS_SUM_PRESSURE];
    quantities[WITHOUT_HEAT] = heat;
    quantities[WITHOUT_HEAT + 1] = means[ARN_DNS_SUM_HEAT_SQUARE] - heat * heat;
    FOR_AXES (axis) {
        const double low = means[ARN_DNS_SUM_LOW + axis], high = means[ARN_DNS_SUM_HIGH + axis];
        quantities[4 + axis] = means[ARN_DNS_SUM_SQUARE + axis] - (low * low + high * high) / 2;
        quantities[7 + axis] = means[ARN_DNS_SUM_SHEAR + axis] -
                               quantities[(axis + 1) % 3] * quantities[(axis + 2) % 3];
        quantities[WITHOUT_HEAT + 2 + axis] =
            means[ARN_DNS_SUM_HEAT_FLUX + axis] - quantities[axis] * heat;
    }
}

/* Leaves a plane of each quantity in `planes`. */
static void find_plane(const arn_dns_run *run, const arn_index_box *plane, double *planes)
{
    const long count = arn_box_nodes(plane);
    double measure = run->ledger.averaged_time;
    FOR_AXES (axis)
        measure *= is_averaged(run, axis) ? arn_dns_length(&run->posed.problem.axes[axis]) : 1;
    for (int which = 0; which < arn_dns_sum_count(run); which++)
        arn_dns_collect(run, &run->sums_piece, run->sums + which * run->sum_size,
                        is_averaged(run, ARN_X), plane, planes + which * count);
    for (long cell = 0; cell < count; cell++) {
        double means[ARN_DNS_SUMS] = {0}, quantities[QUANTITIES];
        for (int which = 0; which < arn_dns_sum_count(run); which++)
            means[which] = planes[which * count + cell] / measure;
        derive(means, quantities);
        for (int which = 0; which < QUANTITIES; which++)
            planes[which * count + cell] = quantities[which];
    }
}

/* The axis of statistics that vary along no more than one, or -1. */
static int profile_axis(const arn_dns_run *run)
{
    int found = ARN_Y, count = 0;
    FOR_AXES (axis)
        if (!is_averaged(run, axis)) {
            found = axis;
            count++;
        }
    return count <= 1 ? found : -1;
}

static void add_to_profile(arn_csv_writer *csv, const arn_mesh_file *file, int axis, int k,
                           long count, const double *planes)
{
    if (k == 0) {
        arn_csv_text(csv, (char[]){"xyz"[axis], '\0'});
        for (int which = 0; which < file->mesh.quantity_count; which++)
            arn_csv_text(csv, NAMES[which]);
        arn_csv_end_row(csv);
    }
    for (long cell = 0; cell < count; cell++) {
        arn_csv_number(csv, file->mesh.centres[axis][k + cell]);
        for (int which = 0; which < file->mesh.quantity_count; which++)
            arn_csv_number(csv, planes[which * count + cell]);
        arn_csv_end_row(csv);
    }
}

static arn_status write_all(arn_dns_run *run, arn_arena *scratch, arn_mesh_file *file,
                            arn_csv_writer *csv)
{
    const arn_index_box cells = arn_dns_statistics_cells(run);
    const long count = (long)cells.high[ARN_X] * cells.high[ARN_Y];
    const int axis = arn_dns_writes(run) ? profile_axis(run) : -1;
    double *planes = ARN_NEW(scratch, double, ARN_DNS_SUMS *count);
    ARN_TRY(arn_dns_open_mesh_file(run, scratch, "statistics.h5", run->posed.wishes.averaged,
                                   run->posed.problem.has_heat ? QUANTITIES : WITHOUT_HEAT, NAMES,
                                   file));
    if (axis >= 0)
        arn_csv_open(csv, run->context, run->folder, "profiles.csv");
    for (int k = 0; k < cells.high[ARN_Z]; k++) {
        find_plane(run, &(arn_index_box){{0, 0, k}, {cells.high[ARN_X], cells.high[ARN_Y], k + 1}},
                   planes);
        for (int which = 0; which < file->mesh.quantity_count; which++)
            ARN_TRY(arn_mesh_write_plane(file, which, k, planes + which * count));
        if (axis >= 0)
            add_to_profile(csv, file, axis, k, count, planes);
    }
    ARN_TRY(arn_backend_status(&run->backend));
    if (!arn_dns_writes(run))
        return ARN_OK;
    return arn_mesh_write_index(run->context, run->folder, "statistics.xdmf", &file->mesh, 1,
                                &file->name, &run->flow.time);
}

arn_status arn_dns_write_statistics(arn_dns_run *run)
{
    arn_arena scratch = {.context = run->context};
    arn_mesh_file file = {0};
    arn_csv_writer csv = {0};
    const arn_status status = arn_mesh_close(&file, write_all(run, &scratch, &file, &csv));
    const arn_status of_profile = arn_csv_close(&csv);
    arn_arena_release(&scratch);
    return status != ARN_OK ? status : of_profile;
}
