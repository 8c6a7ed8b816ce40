#include "dns/poisson/separable.h"

#include "backend/memory.h"
#include "dns/poisson/transform.kernels.h"

/* The longest one with walls, which would have the dearest transform. Registers lie along x. */
static int choose_banded_axis(const arn_dns_problem *problem)
{
    int chosen = -1;
    for (int axis = ARN_Y; axis <= ARN_Z; axis++)
        if (!problem->axes[axis].is_periodic &&
            (chosen < 0 || problem->axes[axis].count > problem->axes[chosen].count))
            chosen = axis;
    return chosen;
}

static double eigenvalue_at(const arn_dns_chain *chain, const int mode[3])
{
    double sum = 0;
    for (const arn_dns_stage *stage = chain->stages; stage < chain->stages + chain->count; stage++)
        sum += stage->is_transformed ? stage->transform.eigenvalues[mode[stage->axis]] : 0;
    return sum;
}

/* Row j of L D L' = H (eigenvalue - div grad), from the rows before it, which lie `step` apart. A
 * constant would make the last pivot zero, so that is left out. */
static void factorise_row(const arn_dns_row *row, double width, double eigenvalue, int band, int j,
                          bool is_last, long step, double *own)
{
#define FACTOR(back, diagonal) own[(diagonal)*ARN_SLICE - (back)*step]
    double scaled[ARN_DNS_HALO + 1]; /* L D */
    double pivot = width * (eigenvalue - row->weights[ARN_DNS_HALO]);
    for (int m = band < j ? band : j; m > 0; m--) {
        scaled[m] = -width * row->weights[ARN_DNS_HALO - m];
        for (int further = m + 1; further <= band && further <= j; further++)
            scaled[m] -= scaled[further] * FACTOR(m, further - m);
        FACTOR(0, m) = scaled[m] * FACTOR(m, 0);
        pivot -= scaled[m] * FACTOR(0, m);
    }
    FACTOR(0, 0) = eigenvalue == 0 && is_last ? 0 : 1 / pivot;
}

static void factorise(arn_dns_separable *solver, int axis, const arn_dns_row *rows)
{
    const arn_index_box *box = &solver->chain.modes.box;
    const int far = ARN_Y + ARN_Z - axis, band = solver->band, length = solver->lines.length;
    const long step = (long)arn_rounded_up(solver->lines.counts[0], ARN_SLICE) * (band + 1);
    FOR_BOX (mode, *box) {
        const long i = mode[ARN_X] - box->low[ARN_X], j = mode[axis] - box->low[axis];
        double *own = solver->factors + ((long)(mode[far] - box->low[far]) * length + j) * step +
                      i / ARN_SLICE * ARN_SLICE * (band + 1) + i % ARN_SLICE;
        factorise_row(&rows[j], solver->widths[j], eigenvalue_at(&solver->chain, mode), band,
                      (int)j, band == 0 || j == length - 1, step, own);
    }
}

arn_status arn_dns_prepare_separable(arn_arena *arena, const arn_dns_grid *grid,
                                     arn_dns_separable *solver)
{
    const arn_dns_problem *problem = grid->problem;
    const int banded = choose_banded_axis(problem), axis = banded < 0 ? ARN_Y : banded;
    unsigned axes = 0;
    FOR_AXES (other)
        axes |= (unsigned)(other != banded && problem->axes[other].count > 1) << other;
    *solver = (arn_dns_separable){.grid = grid, .band = banded < 0 ? 0 : problem->order - 1};
    ARN_TRY(arn_dns_plan_chain(arena, grid, axes, banded, &solver->chain));

    const arn_dns_lines *lines = &solver->lines;
    solver->lines = arn_dns_lines_of(&solver->chain.modes, axis);
    const size_t size = (size_t)arn_rounded_up(lines->counts[0], ARN_SLICE) * lines->counts[1] *
                            lines->length * (solver->band + 1) +
                        1;
    arn_dns_row *rows = ARN_NEW(arena, arn_dns_row, lines->length);
    solver->widths = ARN_NEW(arena, double, lines->length + 1);
    solver->factors = ARN_NEW(arena, double, size);
    ARN_TRY(arn_arena_status(arena));
    const arn_dns_line line = arn_dns_whole_line(problem, axis);
    for (int j = 0; j < lines->length; j++) {
        solver->widths[j] = banded < 0 ? 1 : arn_dns_width(&line, 2 * j + 1);
        if (banded >= 0)
            rows[j] = arn_dns_second_difference(&line, ARN_DNS_PRESSURE, j);
    }
    factorise(solver, axis, rows);
    arn_arena_free(arena, rows);
    solver->widths = ARN_MOVE(arena, &grid->backend, solver->widths, lines->length + 1);
    solver->factors = ARN_MOVE(arena, &grid->backend, solver->factors, size);
    return arn_backend_first_failure(&grid->backend, arn_arena_status(arena));
}

void arn_dns_solve_separable(const arn_dns_separable *solver, double *field)
{
    const arn_dns_lines *lines = &solver->lines;
    const int slices = (lines->counts[0] + ARN_SLICE - 1) / ARN_SLICE;
    const int rows = ARN_CHUNKS(slices) * lines->counts[1];
    double *modes = arn_dns_to_modes(&solver->chain, field);
    if (rows > 0)
        ARN_LAUNCH(&solver->grid->backend, dns_solve_bands, rows, .length = lines->length,
                   .stride = lines->stride, .slices = slices, .far_step = lines->steps[1],
                   .band = solver->band, .widths = solver->widths, .factors = solver->factors,
                   .data = modes);
    arn_dns_from_modes(&solver->chain, modes, field);
}
