#include "reservoir/footprint.h"

#include <math.h>

#include "linalg/series.h"
#include "reservoir/cells.h"

/* In bytes: of all that goes with a cell but the Krylov method, for two and for three phases. */
static const double CELL_BYTES[] = {[2] = 1300, [3] = 2300};
static const double SMG_BYTES = 500; /* more, for each cell of the box */
static const double LINK_BYTES = 1000, FIXED_BYTES = 2e6;
static const double GHOST_SHARE = 0.1;

double arn_footprint(const arn_model *model, const arn_run_options *options, int ranks)
{
    const int block = ARN_PHASE_COUNT(model->phases), effects = arn_effects_of(model);
    const double cells = model->grid.active_count;
    const double vectors = 2 * arn_series_restart(cells * block) + 4;
    double bytes = cells * (CELL_BYTES[block] + vectors * block * sizeof(double));
    bytes += cells * sizeof(double) * stretch_count(effects) * stretch_size(effects);
    bytes += cells * sizeof(double) * kept_slope_count(model->phases);
    if (options->pressure_solver == ARN_PRESSURE_SMG)
        bytes += SMG_BYTES * model->grid.cell_count;
    if (ranks > 1)
        bytes *= (1 + GHOST_SHARE) / ranks;

    const arn_well_setting *wells = model->report_steps[model->report_step_count - 1].wells;
    for (int well = 0; well < model->well_count; well++)
        bytes += LINK_BYTES * (1 + wells[well].connection_count);
    return bytes + FIXED_BYTES;
}

double arn_room_on_device(arn_context *context, const arn_model *model,
                          const arn_run_options *options)
{
    arn_device *device;
    if (options->device == ARN_DEVICE_CPU ||
        arn_device_open(context, options->device, options->device_index, &device) != ARN_OK)
        return INFINITY;
    const double room = (double)device->memory / arn_footprint(model, options, 1);
    arn_device_close(device);
    return room;
}

arn_status arn_check_footprint(arn_context *context, const arn_backend *backend,
                               const arn_model *model, const arn_run_options *options)
{
    const arn_device *device = backend->device;
    const double needed = arn_footprint(model, options, arn_split_size(backend->split));
    if (!device || needed <= (double)device->memory)
        return ARN_OK;
    return ARN_FAIL(context, ARN_NO_MEMORY,
                    "%s: the model needs about %.0f MB on %s, which has %.0f MB; split it among "
                    "more ranks with a device each, or run it on the cpu",
                    model->path, ceil(needed / 1e6), device->name, (double)device->memory / 1e6);
}
