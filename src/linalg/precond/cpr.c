#include "linalg/precond/cpr.h"

#include "linalg/precond/cpr.kernels.h"

#include <string.h>

arn_status arn_cpr_create(arn_arena *arena, const arn_backend *backend, const arn_pattern *pattern,
                          arn_cpr *cpr)
{
    *cpr = (arn_cpr){.backend = backend};
    arn_amg_init(arena->context, backend, pattern, &cpr->amg);
    cpr->pressure_diagonal = ARN_NEW(arena, double, pattern->order.nodes);
    cpr->pressure_entries = ARN_NEW(arena, double, AT(pattern->slots, 0));
    cpr->pressure_r = ARN_NEW(arena, float, pattern->order.nodes);
    cpr->pressure_x = ARN_NEW(arena, float, pattern->order.nodes);
    return arn_ilu_create(arena, backend, pattern, &cpr->ilu);
}

void arn_cpr_release(arn_cpr *cpr)
{
    arn_amg_release(&cpr->amg);
}

arn_status arn_cpr_setup(arn_cpr *cpr, const arn_sliced *matrix, const double *weights,
                         bool transposed, arn_amg_update update)
{
    cpr->matrix = matrix;
    cpr->weights = weights;
    cpr->transposed = transposed;
    if (update == ARN_AMG_REBUILD) {
        /* Sweeps multiply a filler's zero by what their vector held before, which may be NaN. */
        const size_t nodes = matrix->pattern->order.nodes;
        memset(cpr->pressure_x, 0, nodes * sizeof(float));
        memset(cpr->ilu.work, 0, ARN_BLOCK * nodes * sizeof(float));
        memset(cpr->ilu.factors, 0, BLOCK_AT(matrix->pattern->slots, 0, 0, 0) * sizeof(float));
    }
    arn_ilu_factor(&cpr->ilu, matrix);
    if (!arn_amg_needs_matrix(&cpr->amg, update))
        return ARN_OK;
    ARN_LAUNCH(cpr->backend, cpr_pressure_matrix, arn_pattern_chunks(matrix->pattern),
               ARN_MATRIX_VALUES(matrix), .transposed = transposed, .weights = weights,
               .pressure_diagonal = cpr->pressure_diagonal,
               .pressure_entries = cpr->pressure_entries);
    return arn_amg_setup(&cpr->amg, cpr->pressure_diagonal, cpr->pressure_entries, update);
}

/* g = E Ap^-1 W' r, then z = g + M^-1 (r - A g). Since ILU smooths too, a second sweep on the
 * finest level would save no iterations. */
static void apply_pressure_first(const arn_cpr *cpr, const double *r, double *z)
{
    const arn_pattern *pattern = cpr->matrix->pattern;
    ARN_LAUNCH(cpr->backend, cpr_restrict, arn_pattern_chunks(pattern),
               .slices = pattern->order.slices, .weights = cpr->weights, .r = r,
               .pressure_r = cpr->pressure_r);
    arn_amg_cycle(&cpr->amg, ARN_AMG_SWEEP_AFTER, cpr->pressure_r, cpr->pressure_x);
    arn_ilu_apply(&cpr->ilu, r, cpr->pressure_x, z);
}

/* Transposing reverses the stages: z = M'^-1 r, then z += W Ap'^-1 E' (r - A' z) */
static void apply_pressure_last(const arn_cpr *cpr, const double *r, double *z)
{
    const arn_pattern *pattern = cpr->matrix->pattern;
    arn_ilu_apply(&cpr->ilu, r, NULL, z);
    ARN_LAUNCH(cpr->backend, cpr_restrict_transposed, arn_pattern_chunks(pattern),
               ARN_MATRIX_VALUES(cpr->matrix), .r = r, .z = z, .pressure_r = cpr->pressure_r);
    arn_amg_cycle(&cpr->amg, ARN_AMG_SWEEP_BEFORE, cpr->pressure_r, cpr->pressure_x);
    ARN_LAUNCH(cpr->backend, cpr_prolong_transposed, arn_pattern_chunks(pattern),
               .slices = pattern->order.slices, .weights = cpr->weights,
               .pressure_x = cpr->pressure_x, .z = z);
}

void arn_cpr_apply(const arn_cpr *cpr, const double *r, double *z)
{
    if (cpr->transposed)
        apply_pressure_last(cpr, r, z);
    else
        apply_pressure_first(cpr, r, z);
}
