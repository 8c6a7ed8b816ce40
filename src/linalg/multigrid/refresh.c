#include "linalg/multigrid/refresh.h"

#include "linalg/multigrid/refresh.kernels.h"

/* The products stay in double precision, which the nearly singular mode of the last level needs. */
arn_status arn_amg_refresh(arn_arena *scratch, const arn_amg *amg, arn_amg_matrix *matrix)
{
    const arn_shape shape = {.precise = amg->precise};
    for (const arn_amg_level *level = amg->levels;; level++) {
        const arn_pattern *fine = &level->pattern;
        ARN_LAUNCH_AS(&level->backend, amg_take_numbers, shape, arn_pattern_chunks(fine),
                      ARN_PATTERN_VALUES(fine), .diagonal = matrix->diagonal,
                      .entries = matrix->entries, .narrowed = level->entries,
                      .inverse_diagonal = level->inverse_diagonal);
        if (level == amg->levels + amg->level_count - 1)
            return ARN_OK;

        const arn_pattern *coarse = &level[1].pattern;
        const arn_transfer *r = &level->restriction, *p = &level->interpolation;
        double *diagonal =
            ARN_NEW_ON(scratch, amg->backend, double, AT(coarse->slots, 0) + coarse->order.nodes);
        ARN_TRY(arn_arena_status(scratch));
        double *entries = diagonal + coarse->order.nodes;
        ARN_LAUNCH_AS(&level->backend, amg_galerkin, shape, arn_pattern_chunks(coarse),
                      ARN_PATTERN_VALUES(coarse), .r_start = r->slot_start, .r_columns = r->columns,
                      .r_entries = r->entries, .a_start = fine->slot_start,
                      .a_columns = fine->columns, .a_diagonal = matrix->diagonal,
                      .a_entries = matrix->entries, .p_start = p->slot_start,
                      .p_columns = p->columns, .p_entries = p->entries, .diagonal = diagonal,
                      .entries = entries);
        *matrix = (arn_amg_matrix){diagonal, entries, NULL, 1};
    }
}
