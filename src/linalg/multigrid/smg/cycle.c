#include "linalg/multigrid/smg/smg.h"

#include "linalg/multigrid/smg/stack.kernels.h"

enum {
    EVEN = ARN_EVEN_PLANES,
    ODD = ARN_ODD_PLANES
};

static void move(const arn_smg_level *coarse, bool precise, arn_move_planes_args args)
{
    if (coarse->nz == 0)
        return;
    args.slices = (int)(coarse->planes.grids->length / ARN_SLICE);
    args.planes = coarse->end_own - coarse->first_own;
    arn_backend_launch(coarse->planes.backend, arn_kernel_move_planes(),
                       (arn_shape){.precise = precise}, ARN_CHUNKS(args.slices), &args);
}

void arn_smg_move_down(const arn_smg_level *fine, bool precise, const real *from, real *to)
{
    const arn_smg_level *coarse = fine + 1;
    move(coarse, precise,
         (arn_move_planes_args){.from_start = fine->even_start,
                                .from_width = fine->planes.shape.width,
                                .from = from,
                                .to_start = coarse->plane_start,
                                .to_width = coarse->planes.shape.width,
                                .to = to});
}

void arn_smg_move_up(const arn_smg_level *fine, bool precise, const real *from, real *to)
{
    const arn_smg_level *coarse = fine + 1;
    move(coarse, precise,
         (arn_move_planes_args){.from_start = coarse->plane_start,
                                .from_width = coarse->planes.shape.width,
                                .from = from,
                                .to_start = fine->even_start,
                                .to_width = fine->planes.shape.width,
                                .to = to});
}

static void subtract_couplings(const arn_smg_level *level, int first, int count, const real *b)
{
    ARN_LAUNCH_STACK(level, subtract_other_planes, first, count, .couplings = level->couplings,
                     .b = b, .x = level->x, .r = level->r);
}

/* On the way down, this leaves the planes' residual in r, while their numbers are in the cache.
 * That of the even planes still lacks the odd ones' terms. */
static void relax(const arn_smg_level *level, int colour, bool goes_down)
{
    const arn_planes *planes = &level->planes;
    const arn_plane_smoothing half = goes_down ? ARN_SMOOTH_BEFORE : ARN_SMOOTH_AFTER;
    const arn_plane_smoothing smoothing = level->whole_nz == 1 ? ARN_SMOOTH_TWICE : half;
    const bool is_coupled = colour == ODD || !goes_down;
    const int end = (colour + 1) * level->half_tiles;
    for (int first = colour * level->half_tiles; first < end; first += planes->wave) {
        const int count = end - first < planes->wave ? end - first : planes->wave;
        if (is_coupled)
            subtract_couplings(level, first, count, level->b);
        arn_planes_cycle(planes, first, count, smoothing, goes_down,
                         is_coupled ? level->r : level->b, level->x);
        if (goes_down && level->whole_nz > 1)
            ARN_LAUNCH_STACK(level, subtract_own_plane, first, count,
                             .records = planes->grids->records, .centres = planes->grids->centres,
                             .b = is_coupled ? NULL : level->b, .x = level->x, .r = level->r);
    }
}

static void cycle_from(const arn_smg_level *level, bool precise)
{
    if (level->nz == 0)
        return;
    relax(level, EVEN, true);
    if (level->whole_nz == 1)
        return;
    arn_smg_exchange(level, EVEN, 1, precise, level->x);
    relax(level, ODD, true);
    arn_smg_exchange(level, ODD, 1, precise, level->x);
    arn_smg_exchange(level, ODD, 1, precise, level->r);

    /* x += P Ac^-1 R (b - A x) */
    const arn_smg_level *coarse = level + 1;
    const int half = level->half_tiles;
    subtract_couplings(level, 0, half, NULL);
    ARN_LAUNCH_STACK(level, stack_restrict, 0, half, .weights = level->restriction,
                     .has_below = level->has_below, .r = level->r);
    arn_smg_move_down(level, precise, level->r, coarse->b);
    cycle_from(coarse, precise);
    arn_smg_move_up(level, precise, coarse->x, level->r);
    arn_smg_exchange(level, EVEN, 1, precise, level->r);
    ARN_LAUNCH_STACK(level, stack_interpolate, half, half, .weights = level->interpolation,
                     .change = level->r, .x = level->x);

    relax(level, ODD, false);
    arn_smg_exchange(level, ODD, 1, precise, level->x);
    relax(level, EVEN, false);
}

void arn_smg_cycle(const arn_smg *smg)
{
    cycle_from(smg->levels, smg->precise);
}
