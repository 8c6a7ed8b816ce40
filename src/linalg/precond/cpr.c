#include "linalg/precond/cpr.h"

#include "linalg/precond/cpr.kernels.h"

arn_status arn_cpr_create(arn_arena *arena, const arn_backend *backend, const arn_pattern *pattern,
                          bool precise, arn_cpr *cpr)
{
    *cpr = (arn_cpr){.backend = backend};
    arn_amg_init(arena->context, backend, pattern, precise, &cpr->amg);
    return arn_ilu_create(arena, backend, pattern, ARN_ILU_PIVOTS, precise, &cpr->ilu);
}

static arn_status allocate_pressure_matrix(arn_arena *arena, arn_cpr *cpr)
{
    const arn_pattern *pattern = cpr->ilu.pattern;
    cpr->pressure_diagonal = ARN_NEW_ON(arena, cpr->backend, double, pattern->order.nodes);
    cpr->pressure_entries = ARN_NEW_ON(arena, cpr->backend, double, AT(pattern->slots, 0));
    return arn_arena_status(arena);
}

arn_status arn_cpr_use_box(arn_arena *arena, const arn_box *box, const arn_numbering *numbering,
                           arn_symmetry symmetry, arn_cpr *cpr)
{
    const arn_pattern *pattern = cpr->ilu.pattern;
    ARN_TRY(
        arn_box_create(arena, cpr->backend, box, numbering, symmetry, cpr->ilu.precise, &cpr->box));
    ARN_TRY(allocate_pressure_matrix(arena, cpr));
    return arn_box_use_pattern(arena, pattern, &cpr->box);
}

void arn_cpr_release(arn_cpr *cpr)
{
    arn_amg_release(&cpr->amg);
}

void arn_cpr_find_weights(const arn_backend *backend, const arn_sliced *matrix, double *weights)
{
    const arn_pattern *pattern = matrix->pattern;
    ARN_LAUNCH_AS(backend, cpr_find_weights, (arn_shape){.block = pattern->block},
                  arn_pattern_chunks(pattern), .slices = pattern->order.slices,
                  .diagonal = matrix->diagonal, .weights = weights);
}

static void form_pressure_matrix(const arn_cpr *cpr)
{
    const arn_sliced *matrix = cpr->matrix;
    ARN_LAUNCH_AS(cpr->backend, cpr_pressure_matrix, (arn_shape){.block = matrix->pattern->block},
                  arn_pattern_chunks(matrix->pattern), ARN_MATRIX_VALUES(matrix),
                  .transposed = cpr->transposed, .weights = cpr->weights,
                  .pressure_diagonal = cpr->pressure_diagonal,
                  .pressure_entries = cpr->pressure_entries);
}

static arn_status update_box(arn_cpr *cpr, arn_amg_update update)
{
    if (update == ARN_AMG_KEEP)
        return ARN_OK;
    form_pressure_matrix(cpr);
    return arn_box_load_sliced(&cpr->box, cpr->pressure_diagonal, cpr->pressure_entries,
                               update == ARN_AMG_REBUILD, cpr->transposed);
}

static arn_status update_amg(arn_cpr *cpr, arn_amg_update update)
{
    if (!arn_amg_needs_matrix(&cpr->amg, update))
        return ARN_OK;
    arn_arena scratch = {.context = cpr->amg.arena.context};
    arn_status status = allocate_pressure_matrix(&scratch, cpr);
    if (status == ARN_OK) {
        form_pressure_matrix(cpr);
        const arn_amg_matrix pressure = {cpr->pressure_diagonal, cpr->pressure_entries, NULL, 0};
        status = arn_amg_setup(&cpr->amg, &pressure, update);
    }
    arn_arena_release(&scratch);
    return status;
}

arn_status arn_cpr_setup(arn_cpr *cpr, const arn_sliced *matrix, const double *weights,
                         bool transposed, arn_amg_update update)
{
    cpr->matrix = matrix;
    cpr->weights = weights;
    cpr->transposed = transposed;
    if (update == ARN_AMG_REBUILD)
        arn_ilu_clear(&cpr->ilu);
    arn_ilu_factor(&cpr->ilu, matrix);
    return cpr->box.pattern ? update_box(cpr, update) : update_amg(cpr, update);
}

typedef struct stages {
    arn_shape shape;
    double *ilu_work;
    real *pressure_r, *pressure_x, *amg_work;
} stages;

static void solve_pressure(const arn_cpr *cpr, const stages *s, arn_amg_sweeps sweeps)
{
    if (cpr->box.pattern)
        arn_box_cycle(&cpr->box, s->shape.width, s->pressure_r, s->pressure_x);
    else
        arn_amg_cycle(&cpr->amg, sweeps, s->shape.width, s->amg_work, s->pressure_r, s->pressure_x);
}

/* g = E Ap^-1 W' r, then z = g + M^-1 (r - A g). Since ILU smooths too, a second sweep on the
 * finest level would save no iterations. */
static void apply_pressure_first(const arn_cpr *cpr, const stages *s, const double *r, double *z)
{
    const arn_pattern *pattern = cpr->matrix->pattern;
    ARN_LAUNCH_AS(cpr->backend, cpr_restrict, s->shape, arn_pattern_chunks(pattern),
                  .slices = pattern->order.slices, .weights = cpr->weights, .r = r,
                  .pressure_r = s->pressure_r);
    solve_pressure(cpr, s, ARN_AMG_SWEEP_AFTER);
    arn_halo_exchange(pattern->halo, (arn_shape){1, s->shape.width, s->shape.precise},
                      s->pressure_x);
    arn_ilu_apply(&cpr->ilu, s->shape.width, s->ilu_work, r, s->pressure_x, z);
}

/* Transposing reverses the stages: z = M'^-1 r, then z += W Ap'^-1 E' (r - A' z) */
static void apply_pressure_last(const arn_cpr *cpr, const stages *s, const double *r, double *z)
{
    const arn_pattern *pattern = cpr->matrix->pattern;
    arn_ilu_apply(&cpr->ilu, s->shape.width, s->ilu_work, r, NULL, z);
    arn_halo_exchange(pattern->halo, (arn_shape){s->shape.block, s->shape.width, true}, z);
    ARN_LAUNCH_AS(cpr->backend, cpr_restrict_transposed, s->shape, arn_pattern_chunks(pattern),
                  ARN_MATRIX_VALUES(cpr->matrix), .r = r, .z = z, .pressure_r = s->pressure_r);
    solve_pressure(cpr, s, ARN_AMG_SWEEP_BEFORE);
    ARN_LAUNCH_AS(cpr->backend, cpr_prolong_transposed, s->shape, arn_pattern_chunks(pattern),
                  .slices = pattern->order.slices, .weights = cpr->weights,
                  .pressure_x = s->pressure_x, .z = z);
}

static void apply(const void *self, const arn_space *space, void *work, const double *r, double *z)
{
    const arn_cpr *cpr = self;
    const bool precise = cpr->ilu.precise;
    const size_t component = space->length / space->components;
    real *reals = (double *)work + space->length;
    const stages s = {
        .shape = {space->components, space->width, precise},
        .ilu_work = work,
        .pressure_r = reals,
        .pressure_x = arn_reals_from(reals, precise, component),
        .amg_work = arn_reals_from(reals, precise, 2 * component),
    };
    if (cpr->transposed)
        apply_pressure_last(cpr, &s, r, z);
    else
        apply_pressure_first(cpr, &s, r, z);
}

arn_preconditioner arn_cpr_preconditioner(const arn_cpr *cpr)
{
    const arn_pattern *pattern = cpr->ilu.pattern;
    const size_t nodes = pattern->order.nodes, reals = 2 * nodes + cpr->amg.work_length;
    const size_t bytes =
        nodes * pattern->block * sizeof(double) + reals * arn_real_size(cpr->ilu.precise);
    return (arn_preconditioner){cpr, apply, bytes};
}
