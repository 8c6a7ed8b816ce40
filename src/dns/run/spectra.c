/* Spectra of kinetic energy along each periodic and uniform axis, and by shells if all are so. The
 * Hartley modes k and -k together hold the energy of the Fourier modes. */
#include "dns/run/run.h"

#include <math.h>
#include <string.h>

enum {
    SHELLS = 3
};

static double fundamental(const arn_dns_run *run, int axis)
{
    return axis == SHELLS ? run->spectra.shell_width
                          : 2 * M_PI / arn_dns_length(&run->posed.problem.axes[axis]);
}

arn_status arn_dns_prepare_spectra(arn_dns_run *run)
{
    arn_dns_spectra *spectra = &run->spectra;
    double highest = 0;
    bool has_shells = true;
    FOR_AXES (axis) {
        const arn_dns_axis *along = &run->posed.problem.axes[axis];
        const int half = along->count / 2;
        const bool is_taken = along->count > 1 && arn_dns_has_fourier(along);
        has_shells &= arn_dns_has_fourier(along);
        spectra->axes |= (unsigned)is_taken << axis;
        spectra->start[axis + 1] = spectra->start[axis] + (is_taken ? half + 1 : 0);
        spectra->shell_width = fmax(spectra->shell_width, is_taken ? fundamental(run, axis) : 0);
        highest = hypot(highest, half * fundamental(run, axis));
    }
    spectra->start[SHELLS + 1] =
        spectra->start[SHELLS] + (has_shells ? (int)ceil(highest / spectra->shell_width) + 1 : 0);
    spectra->sums = ARN_NEW(&run->arena, double, 3L * spectra->start[SHELLS + 1]);
    spectra->latest = ARN_NEW(&run->arena, double, 3L * spectra->start[SHELLS + 1]);
    return arn_dns_plan_chain(&run->arena, &run->flow.grid, spectra->axes, -1, &spectra->chain);
}

static void add_mode(const arn_dns_run *run, int field, const int mode[3], double energy)
{
    const arn_dns_spectra *spectra = &run->spectra;
    double squared = 0;
    FOR_AXES (axis) {
        const int count = run->posed.problem.axes[axis].count;
        const int number = 2 * mode[axis] < count ? mode[axis] : count - mode[axis];
        if (spectra->axes >> axis & 1)
            spectra->latest[3 * (spectra->start[axis] + number) + field] += energy;
        squared += pow(number * fundamental(run, axis), 2);
    }
    if (spectra->start[SHELLS + 1] > spectra->start[SHELLS])
        spectra
            ->latest[3 * (spectra->start[SHELLS] + lround(sqrt(squared) / spectra->shell_width)) +
                     field] += energy;
}

/* A node's share of the chosen cells along one axis. The modes hold the widths already. */
static double share_of(const arn_dns_run *run, int field, int axis, int index)
{
    const arn_index_box *cells = &run->posed.wishes.spectra_cells;
    const double *faces = run->posed.problem.axes[axis].faces;
    const arn_dns_line line = arn_dns_whole_line(&run->posed.problem, axis);
    const double width =
        run->spectra.axes >> axis & 1 ? 1 : arn_dns_width(&line, arn_dns_half(field, axis, index));
    return width / (faces[cells->high[axis]] - faces[cells->low[axis]]);
}

static void add_field(const arn_dns_run *run, int field, const double *modes)
{
    const arn_dns_piece *piece = &run->spectra.chain.modes;
    const arn_index_box own = arn_box_common(run->posed.wishes.spectra_cells, &piece->box);
    double *along_x = run->whole_plane;
    for (int i = own.low[ARN_X]; i < own.high[ARN_X]; i++)
        along_x[i] = share_of(run, field, ARN_X, i);
    for (int k = own.low[ARN_Z]; k < own.high[ARN_Z]; k++) {
        const arn_dns_piece plane = arn_dns_fetch_plane(run, piece, modes, k);
        for (int j = own.low[ARN_Y]; j < own.high[ARN_Y]; j++) {
            const double across = share_of(run, field, ARN_Y, j) * share_of(run, field, ARN_Z, k);
            for (int mode[3] = {own.low[ARN_X], j, k}; mode[ARN_X] < own.high[ARN_X];
                 mode[ARN_X]++) {
                const double value = run->own_plane[arn_dns_view_from(&plane, mode).offset];
                add_mode(run, field, mode, along_x[mode[ARN_X]] * across * value * value / 2);
            }
        }
    }
}

void arn_dns_add_spectra(const arn_dns_run *run, double weight)
{
    const arn_dns_flow *flow = &run->flow;
    const arn_dns_spectra *spectra = &run->spectra;
    const long count = 3L * spectra->start[SHELLS + 1];
    double *scratch = arn_dns_borrow(flow);
    memset(spectra->latest, 0, count * sizeof(double));
    for (int field = 0; field < flow->grid.velocities; field++) {
        arn_dns_combine(&flow->grid, 1, 0, scratch, 1, flow->state + field * flow->grid.field_size,
                        0, NULL);
        add_field(run, field, arn_dns_to_modes(&spectra->chain, scratch));
    }
    arn_dns_give_back(flow);
    arn_split_sum(run->backend.split, spectra->latest, count, 0);
    for (long k = 0; k < count; k++)
        spectra->sums[k] += weight * spectra->latest[k];
}

/* Of the time of the statistics, or else of this instant. */
arn_status arn_dns_write_spectra(arn_dns_run *run)
{
    static const char *const NAMES[] = {"x", "y", "z", "shell"};
    const arn_dns_spectra *spectra = &run->spectra;
    const double time = run->ledger.averaged_time;
    if (time == 0)
        arn_dns_add_spectra(run, 0);
    if (!arn_dns_writes(run) || arn_backend_status(&run->backend) != ARN_OK)
        return arn_backend_status(&run->backend);
    arn_csv_writer csv;
    arn_csv_open(&csv, run->context, run->folder, "spectra.csv");
    arn_csv_words(&csv, "along wavenumber energy u v w");
    arn_csv_end_row(&csv);
    for (int axis = 0; axis <= SHELLS; axis++)
        for (int bin = spectra->start[axis]; bin < spectra->start[axis + 1]; bin++) {
            const double *parts = (time > 0 ? spectra->sums : spectra->latest) + 3L * bin;
            const double measure = fundamental(run, axis) * (time > 0 ? time : 1);
            arn_csv_text(&csv, NAMES[axis]);
            arn_csv_number(&csv, (bin - spectra->start[axis]) * fundamental(run, axis));
            arn_csv_number(&csv, (parts[0] + parts[1] + parts[2]) / measure);
            for (int field = 0; field < 3; field++)
                arn_csv_number(&csv, parts[field] / measure);
            arn_csv_end_row(&csv);
        }
    return arn_csv_close(&csv);
}
