#include "linalg/precond/ilu.h"

#include "linalg/precond/ilu.kernels.h"

static size_t factor_count(const arn_pattern *pattern)
{
    return AT(pattern->slots, 0) * pattern->block * pattern->block;
}

/* Lists each row's entries in the order of the sweep. The pattern is symmetric, so a node can join
 * its neighbours' rows when its turn comes. */
static arn_status rank_entries(arn_arena *arena, arn_ilu *ilu)
{
    const arn_pattern *pattern = ilu->pattern;
    const int nodes = pattern->order.nodes;
    int *start = ARN_NEW(arena, int, nodes + 1), *upper_start = ARN_NEW(arena, int, nodes);
    ARN_TRY(arn_arena_status(arena));
    for (int node = 0; node < nodes; node++)
        ROW_PLACES (place, pattern, node)
            start[node + 1]++;
    const int entries = arn_counts_to_cursors(start, nodes);
    int *ranks = ARN_NEW(arena, int, entries), *places = ARN_NEW(arena, int, entries), rank = 0;
    ARN_TRY(arn_arena_status(arena));

    SWEEP_NODES (node, &pattern->order) {
        upper_start[node] = start[node + 1];
        ROW_PLACES (place, pattern, node) {
            const int neighbour = pattern->host_columns[place], k = start[neighbour + 1]++;
            ranks[k] = rank;
            places[k] = arn_pattern_find(pattern, neighbour, node);
        }
        rank++;
    }
    ilu->ranks = ARN_MOVE(arena, ilu->backend, ranks, entries);
    ilu->upper_start = ARN_MOVE(arena, ilu->backend, upper_start, nodes);
    ilu->row_start = ARN_MOVE(arena, ilu->backend, start, nodes + 1);
    ilu->places = ARN_MOVE(arena, ilu->backend, places, entries);
    return arn_arena_status(arena);
}

arn_status arn_ilu_create(arn_arena *arena, const arn_backend *backend, const arn_pattern *pattern,
                          arn_ilu_kind kind, bool precise, arn_ilu *ilu)
{
    const size_t length = (size_t)pattern->order.nodes * pattern->block,
                 size = arn_real_size(precise);
    *ilu = (arn_ilu){.backend = backend, .pattern = pattern, .kind = kind, .precise = precise};
    ilu->factors = arn_backend_allocate(arena, backend, factor_count(pattern), size);
    ilu->inverse_pivots = arn_backend_allocate(arena, backend, length * pattern->block, size);
    ilu->first_columns = arn_backend_allocate(arena, backend, length, size);
    return kind == ARN_ILU_ZERO ? rank_entries(arena, ilu) : arn_arena_status(arena);
}

void arn_ilu_clear(const arn_ilu *ilu)
{
    arn_backend_clear(ilu->backend, ilu->factors,
                      factor_count(ilu->pattern) * arn_real_size(ilu->precise));
}

void arn_ilu_factor(const arn_ilu *ilu, const arn_sliced *matrix)
{
    const arn_pattern *pattern = ilu->pattern;
    const arn_shape shape = {pattern->block, 1, ilu->precise};
    for (int colour = 0; colour < pattern->order.colour_count; colour++)
        ARN_LAUNCH_AS(ilu->backend, ilu_factor, shape, arn_pattern_part_count(pattern, colour),
                      ARN_PART_VALUES(pattern, colour), .slot_start = pattern->slot_start,
                      .columns = pattern->columns, .mirror = pattern->mirror,
                      .row_start = ilu->row_start, .upper_start = ilu->upper_start,
                      .places = ilu->places, .ranks = ilu->ranks, .diagonal = matrix->diagonal,
                      .blocks = matrix->blocks, .follows_triangles = ilu->kind == ARN_ILU_ZERO,
                      .factors = ilu->factors, .inverse_pivots = ilu->inverse_pivots,
                      .first_columns = ilu->first_columns);
}

void arn_ilu_apply(const arn_ilu *ilu, int width, double *work, const double *r, const real *guess,
                   double *z)
{
    const arn_pattern *pattern = ilu->pattern;
    const arn_shape shape = {pattern->block, width, ilu->precise};
    if (!guess)
        arn_halo_clear(pattern->halo, (arn_shape){pattern->block, width, true}, z);
    for (int colour = 0; colour < pattern->order.colour_count; colour++)
        ARN_LAUNCH_AS(ilu->backend, ilu_forward, shape, arn_pattern_part_count(pattern, colour),
                      ARN_PATTERN_VALUES(pattern), ARN_PART_VALUES(pattern, colour),
                      .factors = ilu->factors, .inverse_pivots = ilu->inverse_pivots,
                      .first_columns = ilu->first_columns, .r = r, .has_guess = guess != NULL,
                      .guess = guess, .y = guess ? work : z);
    for (int colour = pattern->order.colour_count - 1; colour >= 0; colour--)
        ARN_LAUNCH_AS(ilu->backend, ilu_backward, shape, arn_pattern_part_count(pattern, colour),
                      ARN_PATTERN_VALUES(pattern), ARN_PART_VALUES(pattern, colour),
                      .factors = ilu->factors, .has_guess = guess != NULL, .guess = guess,
                      .y = guess ? work : z, .z = guess ? z : NULL);
}

static void apply(const void *self, const arn_space *space, void *work, const double *r, double *z)
{
    (void)work;
    arn_ilu_apply(self, space->width, NULL, r, NULL, z);
}

arn_preconditioner arn_ilu_preconditioner(const arn_ilu *ilu)
{
    return (arn_preconditioner){ilu, apply, 0};
}
