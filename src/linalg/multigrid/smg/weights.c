/* The weights in z: two 2D systems for each odd plane, solved by BiCGSTAB with the plane's cycle.
 * In channelled rock, a fixed number of cycles would be too many for most planes or too few for
 * some. */
#include "linalg/multigrid/smg/smg.h"

#include "linalg/krylov/krylov.h"
#include "linalg/multigrid/precision.h"
#include "linalg/multigrid/smg/stack.kernels.h"

static const arn_krylov_goal GOAL = {.reduction = 3e-3, .max_iterations = 30};

typedef struct tile_system {
    const arn_smg_level *level;
    int tile;
    const double *stencil; /* from that tile on */
} tile_system;

#define LAUNCH_ON_TILE(system, space, name, ...)                                            \
    ARN_LAUNCH_AS((space)->backend, name, (system)->level->planes.shape,                    \
                  ARN_CHUNKS((space)->slices), .nx = (system)->level->planes.grids->nx,     \
                  .ny = (system)->level->planes.grids->ny,                                  \
                  .apart = (system)->level->planes.grids->apart, .slices = (space)->slices, \
                  .stencil = (system)->stencil, __VA_ARGS__)

static void multiply(const void *self, const arn_space *space, const double *x, double *y,
                     const double *other)
{
    const tile_system *system = self;
    LAUNCH_ON_TILE(system, space, weights_multiply, ARN_PRODUCT_VALUES(space, x, y, other));
}

static void precondition(const void *self, const arn_space *space, void *work, const double *r,
                         double *z)
{
    const tile_system *system = self;
    const arn_smg_level *level = system->level;
    const arn_planes *planes = &level->planes;
    (void)work;
    LAUNCH_ON_TILE(system, space, weights_unscale, .r = r,
                   .b = arn_planes_from(planes, planes->grids, level->r, system->tile));
    arn_planes_cycle(planes, system->tile, 1, ARN_SMOOTH_TWICE, true, level->r, level->x);
    arn_widen(space->backend, planes->shape.precise, space->length,
              arn_planes_from(planes, planes->grids, level->x, system->tile), z);
}

static arn_status solve_tiles(arn_arena *scratch, arn_smg *smg, const arn_smg_level *level,
                              const double *stencil, real *weights)
{
    const arn_planes *planes = &level->planes;
    const int width = planes->shape.width, half = level->half_tiles;
    arn_backend unsplit = *smg->backend; /* each plane is a system of its own */
    unsplit.split = NULL;
    arn_krylov krylov;
    ARN_TRY(arn_krylov_create(scratch, &unsplit, ARN_METHOD_BICGSTAB, 0,
                              (int)(planes->grids->length / ARN_SLICE), 1, width, &krylov));
    const arn_space *space = &krylov.space;
    double *b = ARN_NEW_ON(scratch, smg->backend, double, space->length);
    double *x = ARN_NEW_ON(scratch, smg->backend, double, space->length);
    arn_krylov_result *results = ARN_NEW(scratch, arn_krylov_result, width);
    ARN_TRY(arn_arena_status(scratch));

    for (int tile = half; tile < 2 * half; tile++)
        for (int which = UPPER_WEIGHT; which <= DEFICIT; which++) {
            const tile_system own = {level, tile, stencil + tile * space->length};
            const arn_linear_system system = {{&own, multiply}, {&own, precondition, 0}, NULL};
            LAUNCH_ON_TILE(&own, space, weights_pose, .points = level->points, .which = which,
                           .b = b);
            arn_krylov_solve(&krylov, &system, NULL, &GOAL, width, b, x, results);
            arn_narrow(smg->backend, smg->precise, space->length, x,
                       arn_planes_from(planes, planes->grids, weights, which * half + tile - half));
            int most = 0;
            for (int column = 0; column < width; column++)
                most = results[column].iterations > most ? results[column].iterations : most;
            smg->weight_iterations += most;
        }
    return ARN_OK;
}

arn_status arn_smg_find_weights(arn_smg *smg, const arn_smg_level *level, const double *stencil,
                                real *weights)
{
    arn_arena scratch = {.context = smg->context};
    const arn_status status = solve_tiles(&scratch, smg, level, stencil, weights);
    arn_arena_release(&scratch);
    if (status == ARN_OK)
        arn_smg_exchange(level, ARN_ODD_WEIGHTS, 2, smg->precise, weights);
    return status;
}
