/* The numbers of every level, in double precision until they are stored. */
#include "linalg/multigrid/smg/smg.h"

#include "linalg/multigrid/smg/stack.kernels.h"

enum {
    COARSE_FIELDS = ARN_SMG_COARSE_FIELDS
};

/* The next level's stencil, followed by its scale. */
static arn_status project(arn_arena *arena, const arn_smg_level *level, const double *stencil,
                          const double *scale, double **coarse)
{
    const arn_backend *backend = level->planes.backend;
    const size_t even_length = arn_smg_length(level) / 2, coarse_length = arn_smg_length(level + 1);
    *coarse = ARN_NEW_ON(arena, backend, double, (COARSE_FIELDS + 1) * coarse_length);
    ARN_TRY(arn_arena_status(arena));
    arn_arena scratch = {.context = arena->context};
    double *result = ARN_NEW_ON(&scratch, backend, double, (COARSE_FIELDS + 1) * even_length);
    if (result) {
        ARN_LAUNCH_STACK(level, stack_galerkin, 0, level->half_tiles, .stencil = stencil,
                         .scale = scale, .interpolation = level->interpolation,
                         .restriction = level->restriction, .has_below = level->has_below,
                         .result = result);
        for (int field = 0; field <= COARSE_FIELDS; field++)
            arn_smg_move_down(level, true, result + field * even_length,
                              *coarse + field * coarse_length);
    }
    arn_arena_release(&scratch);
    return result ? ARN_OK : ARN_NO_MEMORY;
}

/* The planes' cycles serve A' for a while, and are set up for A afterwards. */
static arn_status find_restriction(arn_smg *smg, arn_smg_level *level, const double *stencil,
                                   const double *scale)
{
    arn_arena scratch = {.context = smg->context};
    double *transposed = ARN_NEW_ON(&scratch, smg->backend, double,
                                    (FIVE_POINTS + 2 * level->points) * arn_smg_length(level));
    arn_status status = arn_arena_status(&scratch);
    if (status == ARN_OK) {
        ARN_LAUNCH_STACK(level, stack_transpose, level->half_tiles, level->half_tiles,
                         .stencil = stencil, .transposed = transposed);
        status = arn_planes_setup(smg->context, &level->planes, transposed, scale);
    }
    if (status == ARN_OK)
        status = arn_smg_find_weights(smg, level, transposed, level->restriction);
    arn_arena_release(&scratch);
    return status;
}

static arn_status set_up_level(arn_smg *smg, arn_smg_level *level, const double *stencil,
                               const double *scale, bool reweighs)
{
    const bool weighs = reweighs && level->whole_nz > 1;
    if (weighs && level->restriction != level->interpolation)
        ARN_TRY(find_restriction(smg, level, stencil, scale));
    ARN_TRY(arn_planes_setup(smg->context, &level->planes, stencil, scale));

    arn_planes_pack(&level->planes, level->planes.grids,
                    stencil + FIVE_POINTS * arn_smg_length(level), 2 * level->points,
                    level->couplings);
    return weighs ? arn_smg_find_weights(smg, level, stencil, level->interpolation) : ARN_OK;
}

/* A level's exact stencil lives in one of two arenas, until the next level's has been made. */
static arn_status set_up_levels(arn_arena arenas[2], arn_smg *smg, double *stencil, bool reweighs)
{
    double *scale = ARN_NEW_ON(&arenas[0], smg->backend, double, arn_smg_length(smg->levels));
    ARN_TRY(arn_arena_status(&arenas[0]));
    ARN_LAUNCH_STACK(smg->levels, stack_measure, 0, smg->levels->planes.tiles, .stencil = stencil,
                     .scale = scale);
    for (int depth = 0;; depth++) {
        arn_smg_level *level = &smg->levels[depth];
        for (int colour = ARN_EVEN_PLANES; colour <= ARN_ODD_PLANES; colour++) {
            arn_smg_exchange(level, colour, FIVE_POINTS + 2 * level->points, true, stencil);
            arn_smg_exchange(level, colour, 1, true, scale);
        }
        ARN_TRY(set_up_level(smg, level, stencil, scale, reweighs));
        if (level->whole_nz == 1 || level[1].nz == 0)
            return arn_backend_status(smg->backend);
        double *coarse = NULL;
        ARN_TRY(project(&arenas[(depth + 1) % 2], level, stencil, scale, &coarse));
        arn_arena_release(&arenas[depth % 2]);
        stencil = coarse;
        scale = coarse + COARSE_FIELDS * arn_smg_length(level + 1);
    }
}

arn_status arn_smg_setup(arn_smg *smg, double *stencil, bool reweighs, bool transposed)
{
    smg->weight_iterations = 0;
    for (int depth = 0; transposed != smg->is_transposed && depth < smg->level_count; depth++) {
        arn_smg_level *level = &smg->levels[depth];
        real *interpolation = level->interpolation;
        level->interpolation = level->restriction;
        level->restriction = interpolation;
    }
    smg->is_transposed = transposed;
    arn_arena arenas[2] = {{.context = smg->context}, {.context = smg->context}};
    const arn_status status =
        smg->levels->nz > 0 ? set_up_levels(arenas, smg, stencil, reweighs) : ARN_OK;
    arn_arena_release(&arenas[0]);
    arn_arena_release(&arenas[1]);
    return status;
}
