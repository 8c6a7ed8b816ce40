/* Pictures of the speed, the vorticity, the pressure and the temperature in planes of cells. */
#include "dns/run/run.h"
#include "io/colour_map.h"

#include <math.h>

typedef struct slicing {
    const arn_dns_run *run;
    arn_arena scratch;
    int axes[2];
    long count;
    arn_colour_map map;
    double *fields[ARN_DNS_PRESSURE + 1], *values;
} slicing;

static arn_status gather(slicing *work, arn_dns_slice slice, const double *centred)
{
    const arn_dns_run *run = work->run;
    const arn_dns_problem *problem = &run->posed.problem;
    const arn_dns_piece piece = arn_dns_own_piece(&run->flow.grid, ARN_DNS_PRESSURE);
    arn_index_box plane = arn_dns_all_cells(problem);
    plane.low[slice.axis] = slice.cell;
    plane.high[slice.axis] = slice.cell + 1;
    work->count = arn_box_nodes(&plane);
    work->map.values = work->values = ARN_NEW(&work->scratch, double, work->count);
    bool *is_solid = ARN_NEW(&work->scratch, bool, work->count);
    work->map.is_blank = is_solid;
    for (int field = 0; field <= ARN_DNS_PRESSURE; field++) {
        work->fields[field] = ARN_NEW(&work->scratch, double, work->count);
        ARN_TRY(arn_arena_status(&work->scratch));
        if (field != ARN_DNS_HEAT || problem->has_heat)
            arn_dns_collect(run, &piece, arn_dns_centred_field(run, centred, field), false, &plane,
                            work->fields[field]);
    }
    FOR_BOX (cell, plane)
        *is_solid++ = arn_dns_obstacle_at(problem, ARN_DNS_PRESSURE, cell) >= 0;
    for (int side = 0; side < 2; side++) {
        work->map.shape[side] = problem->axes[work->axes[side]].count;
        work->map.faces[side] = problem->axes[work->axes[side]].faces;
    }
    return arn_backend_status(&run->backend);
}

/* Of one velocity in the plane, along the other's axis. */
static double slope_at(const slicing *work, int side, long cell)
{
    const long stride = side ? work->map.shape[0] : 1,
               index = cell / stride % work->map.shape[side];
    const long back = index > 0, on = index + 1 < work->map.shape[side];
    const double *faces = work->map.faces[side] + index,
                 *velocity = work->fields[work->axes[!side]] + cell;
    const double distance = (faces[on] + faces[on + 1] - faces[-back] - faces[1 - back]) / 2;
    return distance > 0 ? (velocity[on * stride] - velocity[-back * stride]) / distance : 0;
}

static arn_status draw(slicing *work, const char *stem, int number, const char *quantity,
                       const double *values, arn_colour_scale scale)
{
    const char *name =
        arn_arena_print(&work->scratch, "%s_slice_%d_%s.png", stem, number + 1, quantity);
    ARN_TRY(arn_arena_status(&work->scratch));
    work->map.values = values;
    work->map.scale = scale;
    return arn_colour_map_write(work->run->context, work->run->folder, name, &work->map);
}

static arn_status draw_slice(slicing *work, const double *centred, const char *stem, int number)
{
    ARN_TRY(gather(work, work->run->posed.wishes.slices[number], centred));
    if (!arn_dns_writes(work->run))
        return ARN_OK;
    double *const *fields = work->fields;
    for (long cell = 0; cell < work->count; cell++)
        work->values[cell] = hypot(hypot(fields[0][cell], fields[1][cell]), fields[2][cell]);
    ARN_TRY(draw(work, stem, number, "speed", work->values, ARN_RISING));
    for (long cell = 0; cell < work->count; cell++)
        work->values[cell] = slope_at(work, 0, cell) - slope_at(work, 1, cell);
    ARN_TRY(draw(work, stem, number, "vorticity", work->values, ARN_ABOUT_ZERO));
    if (work->run->posed.problem.has_heat)
        ARN_TRY(draw(work, stem, number, "temperature", fields[ARN_DNS_HEAT], ARN_COLD_TO_HOT));
    return draw(work, stem, number, "pressure", fields[ARN_DNS_PRESSURE], ARN_ABOUT_ZERO);
}

arn_status arn_dns_draw_slices(const arn_dns_run *run, const double *centred, const char *stem)
{
    arn_status status = ARN_OK;
    for (int number = 0; status == ARN_OK && number < run->posed.wishes.slice_count; number++) {
        const int axis = run->posed.wishes.slices[number].axis;
        slicing work = {run,
                        {.context = run->context},
                        .axes = {arn_dns_across(axis, 0), arn_dns_across(axis, 1)}};
        status = draw_slice(&work, centred, stem, number);
        arn_arena_release(&work.scratch);
    }
    return status;
}
