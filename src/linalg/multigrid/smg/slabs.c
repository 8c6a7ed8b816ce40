/* Which rank has which planes, and the borders between them. */
#include "linalg/multigrid/smg/planes.h"
#include "linalg/multigrid/smg/smg.h"

/* Rank r has the finest planes from nz r / ranks on, rounded up. */
int arn_smg_owner(const arn_smg *smg, int depth, int k)
{
    return (int)(((long)k << depth) * arn_split_size(smg->backend->split) / smg->levels->whole_nz);
}

/* Adds the cells of plane k, which go to or come from `rank`. Ranks must come in rising order. */
static void list_plane(const arn_smg *smg, const arn_smg_level *level, int k, int rank, int shift,
                       arn_halo_end *end)
{
    const arn_plane_grid *grid = level->planes.grids;
    int count = end->start[rank];
    for (int j = 0; j < grid->ny; j++)
        for (int i = 0; i < grid->nx; i++)
            end->nodes[count++] = arn_smg_place(level, i, j, k) - shift;
    for (int later = rank + 1; later <= arn_split_size(smg->backend->split); later++)
        end->start[later] = count;
}

static arn_status create_border(arn_arena *arena, arn_arena *scratch, const arn_smg *smg, int depth,
                                int border)
{
    arn_smg_level *level = &smg->levels[depth];
    const int length = (int)arn_smg_length(level), colour = border != ARN_EVEN_PLANES;
    const int shift = border == ARN_ODD_WEIGHTS ? length / 2 : 0;
    arn_halo_end ends[2];
    for (int k = 0; k < 2; k++)
        ends[k] = (arn_halo_end){length - shift,
                                 ARN_NEW(scratch, int, arn_split_size(smg->backend->split) + 1),
                                 ARN_NEW(scratch, int, 2 * level->planes.grids->length)};
    level->borders[border] = ARN_NEW(arena, arn_halo, 1);
    ARN_TRY(arn_arena_status(scratch));
    ARN_TRY(arn_arena_status(arena));

    for (int side = BELOW; side <= ABOVE; side++) {
        const int own = side == BELOW ? level->first_own : level->end_own - 1;
        const int other = side == BELOW ? own - 1 : own + 1;
        if (other < 0 || other >= level->whole_nz)
            continue;
        const int rank = arn_smg_owner(smg, depth, other);
        if (own % 2 == colour)
            list_plane(smg, level, own, rank, shift, &ends[0]);
        else
            list_plane(smg, level, other, rank, shift, &ends[1]);
    }
    return arn_halo_between(arena, smg->backend, ends[0], ends[1], ARN_SMG_COARSE_FIELDS,
                            level->borders[border]);
}

arn_status arn_smg_create_borders(arn_arena *arena, const arn_smg *smg, int depth)
{
    arn_arena scratch = {.context = arena->context};
    arn_status status = ARN_OK;
    for (int border = ARN_EVEN_PLANES; border <= ARN_ODD_WEIGHTS && status == ARN_OK; border++)
        status = create_border(arena, &scratch, smg, depth, border);
    arn_arena_release(&scratch);
    return status;
}
