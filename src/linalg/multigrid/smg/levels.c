/* The shapes and the memory of the levels. */
#include "linalg/multigrid/smg/smg.h"

#include "linalg/csr.h"
#include "linalg/multigrid/smg/planes.h"

enum {
    FEWEST_IN_TILE = 3 /* planes of one colour; fewer are faster one by one */
};

static int plane_start(const arn_smg_level *level, int k)
{
    const int index = (k - level->first) / 2,
              tile = k % 2 * level->half_tiles + index % level->half_tiles;
    return (int)arn_planes_offset(&level->planes, level->planes.grids, tile) +
           index / level->half_tiles;
}

int arn_smg_place(const arn_smg_level *level, int i, int j, int k)
{
    const arn_plane_grid *grid = level->planes.grids;
    return plane_start(level, k) +
           (int)cell_at(plane_of_tile(grid->nx, grid->ny, 0), i, j) * level->planes.shape.width;
}

static arn_status index_planes(arn_arena *arena, arn_smg_level *level)
{
    const arn_backend *backend = level->planes.backend;
    const arn_shape shape = level->planes.shape;
    const int evens = coarser(level->nz), columns = level->half_tiles * shape.width;
    int *start = ARN_NEW(arena, int, level->nz), *even_start = ARN_NEW(arena, int, evens);
    real *has_below = arn_arena_allocate(arena, columns, arn_real_size(shape.precise));
    ARN_TRY(arn_arena_status(arena));

    for (int k = level->first_own; k < level->end_own; k++) {
        start[k - level->first_own] = plane_start(level, k);
        if (k % 2 == 0)
            even_start[k / 2 - coarser(level->first_own)] = plane_start(level, k);
    }
    for (int column = 1; column < columns; column++)
        arn_set_real(has_below, shape.precise, column, 1);
    level->plane_start = ARN_MOVE(arena, backend, start, level->nz);
    level->even_start = ARN_MOVE(arena, backend, even_start, evens);
    level->has_below =
        arn_backend_move(arena, backend, has_below, columns, arn_real_size(shape.precise));
    return arn_arena_status(arena);
}

static arn_status create_level(arn_arena *arena, const arn_smg *smg, const int size[3],
                               arn_symmetry symmetry, arn_smg_level *level)
{
    const arn_backend *backend = smg->backend;
    const int evens = coarser(level->nz), panels = (evens + ARN_PANEL - 1) / ARN_PANEL;
    const int width = evens < FEWEST_IN_TILE ? 1 : backend->device ? panels * ARN_PANEL : ARN_PANEL;
    level->half_tiles = (evens + width - 1) / width;
    level->points = level == smg->levels ? 1 : FIVE_POINTS;
    const int tiles = level->whole_nz > 1 ? 2 * level->half_tiles : 1;
    ARN_TRY(arn_csr_check_size(arena->context, plane_length(size[0], size[1]) * tiles * width));
    ARN_TRY(arn_planes_create(arena, backend, (arn_shape){1, width, smg->precise}, size[0], size[1],
                              tiles, symmetry == ARN_SYMMETRIC, &level->planes));

    const size_t length = arn_smg_length(level), real_size = arn_real_size(smg->precise);
    level->couplings = arn_backend_allocate(arena, backend, 2 * level->points * length, real_size);
    level->b = arn_backend_allocate(arena, backend, length, real_size);
    level->x = arn_backend_allocate(arena, backend, length, real_size);
    level->r = arn_backend_allocate(arena, backend, length, real_size);
    if (level->whole_nz > 1) {
        level->interpolation = arn_backend_allocate(arena, backend, length, real_size);
        level->restriction = symmetry != ARN_UNSYMMETRIC
                                 ? level->interpolation
                                 : arn_backend_allocate(arena, backend, length, real_size);
    }
    return index_planes(arena, level);
}

arn_status arn_smg_create(arn_arena *arena, const arn_backend *backend, const int size[3],
                          arn_symmetry symmetry, bool precise, arn_smg *smg)
{
    *smg = (arn_smg){backend, arena->context, precise, .level_count = 1};
    for (int nz = size[2]; nz > 1; nz = coarser(nz))
        smg->level_count++;
    smg->levels = ARN_NEW(arena, arn_smg_level, smg->level_count);
    ARN_TRY(arn_arena_status(arena));
    const long rank = arn_split_rank(backend->split), ranks = arn_split_size(backend->split);
    int nz = size[2], first = (int)((nz * rank + ranks - 1) / ranks),
        end = (int)((nz * (rank + 1) + ranks - 1) / ranks);
    for (int depth = 0; depth < smg->level_count; depth++) {
        arn_smg_level *level = &smg->levels[depth];
        *level = (arn_smg_level){nz, first, end, .first = first > 0 ? (first - 1) / 2 * 2 : 0};
        if (first < end) {
            level->nz = (end < nz ? end + 1 : nz) - level->first;
            ARN_TRY(create_level(arena, smg, size, symmetry, level));
        }
        if (first < end && backend->split)
            ARN_TRY(arn_smg_create_borders(arena, smg, depth));
        nz = coarser(nz);
        first = coarser(first);
        end = coarser(end);
    }
    return ARN_OK;
}
