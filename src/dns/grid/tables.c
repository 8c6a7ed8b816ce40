#include "dns/grid/tables.h"

#include "backend/memory.h"
#include "dns/grid/grid.h"

#include <math.h>

static double diffusivity_of(const arn_dns_problem *problem, int field)
{
    if (field == ARN_DNS_HEAT)
        return problem->has_heat ? problem->diffusivity : 0;
    return problem->viscosity;
}

#define ENTRY_OF(kind) entries[(kind)*pitch]

static void fill_metrics(const arn_dns_line *line, int index, double *entries, long pitch)
{
    const int order = line->problem->order;
    for (int is_face = 0; is_face < 2 - (line->has_ends && index == 0); is_face++) {
        const double width = arn_dns_width(line, 2 * index + !is_face);
        ENTRY_OF(ARN_DNS_ACTIVE + is_face) = 1;
        ENTRY_OF(ARN_DNS_WIDTH + is_face) = width;
        ENTRY_OF(ARN_DNS_INVERSE_WIDTH + is_face) = 1 / width;
    }
    for (int cell = 0; cell < 4; cell++)
        ENTRY_OF(ARN_DNS_SHARES + cell) =
            (cell % 3 == 0 ? ARN_DNS_OUTER(order) : ARN_DNS_INNER(order)) *
            arn_dns_width(line, 2 * (index + cell - 2) + 1) * ENTRY_OF(ARN_DNS_INVERSE_WIDTH + 1);
}

static void fill_diffusion(const arn_dns_line *line, int index, double *entries, long pitch)
{
    for (int field = 0; field <= ARN_DNS_PRESSURE; field++) {
        if (field == line->axis && line->has_ends && index == 0)
            continue;
        const arn_dns_row row = arn_dns_second_difference(line, field, index);
        double bound = 0;
        for (int k = 0; k < ARN_DNS_STENCIL; k++) {
            ENTRY_OF(ARN_DNS_DIFFUSION(field) + k) = row.weights[k];
            bound += fabs(row.weights[k]);
        }
        ENTRY_OF(ARN_DNS_DIFFUSION(field) + ARN_DNS_STENCIL) = row.constant;
        if (field == ARN_DNS_PRESSURE)
            ENTRY_OF(ARN_DNS_PRESSURE_BOUND) = bound;
        else
            ENTRY_OF(ARN_DNS_DIFFUSION_BOUND) = fmax(ENTRY_OF(ARN_DNS_DIFFUSION_BOUND),
                                                     bound * diffusivity_of(line->problem, field));
    }
}

static void fill_constants(const arn_dns_problem *problem, double *constants)
{
    for (int field = 0; field < ARN_DNS_FIELDS; field++) {
        const arn_dns_function *source = &problem->sources[field];
        constants[ARN_DNS_DIFFUSIVITY + field] = diffusivity_of(problem, field);
        constants[ARN_DNS_SOURCE + field] = source->at ? 0 : source->constant;
    }
    FOR_AXES (axis) {
        constants[ARN_DNS_BUOYANCY + axis] = problem->buoyancy[axis];
        constants[ARN_DNS_MEAN_GRADIENT + axis] = problem->mean_gradient[axis];
    }
}

void arn_dns_fill_tables(arn_arena *arena, arn_dns_grid *grid)
{
    const long size = ARN_DNS_TABLES * grid->table_pitch;
    double *tables = ARN_NEW(arena, double, 3 * size);
    double *constants = ARN_NEW(arena, double, ARN_DNS_CONSTANTS);
    if (arena->failed)
        return;
    FOR_AXES (axis) {
        const arn_dns_line line = arn_dns_whole_line(grid->problem, axis);
        for (int index = grid->own.low[axis]; index < grid->own.high[axis]; index++) {
            double *entries = tables + axis * size + (index - grid->own.low[axis]);
            fill_metrics(&line, index, entries, grid->table_pitch);
            fill_diffusion(&line, index, entries, grid->table_pitch);
        }
    }
    fill_constants(grid->problem, constants);
    grid->tables = ARN_MOVE(arena, &grid->backend, tables, 3 * size);
    grid->constants = ARN_MOVE(arena, &grid->backend, constants, ARN_DNS_CONSTANTS);
}
