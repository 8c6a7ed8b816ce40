#include "linalg/multigrid/smg/spread.h"

/* Counts the cells for each rank, or with the cursors set, lists them. Both ends take them in the
 * whole's order, so they agree. */
static void follow_cells(const arn_box_multigrid *multigrid, const int *holder,
                         arn_halo_end *in_nodes, arn_halo_end *in_planes)
{
    const arn_box *box = &multigrid->box;
    const int rank = arn_split_rank(multigrid->smg.backend->split);
    for (int vertex = 0; vertex < box->vertices; vertex++) {
        const int cell = arn_box_cell_of(box, vertex), line = cell / box->size[0],
                  k = line / box->size[1];
        const int owner = arn_smg_owner(&multigrid->smg, 0, k);
        if (holder[vertex] == rank) {
            const int next = in_nodes->start[owner + 1]++;
            if (in_nodes->nodes)
                in_nodes->nodes[next] = arn_numbering_node(&multigrid->numbering, vertex);
        }
        if (owner == rank) {
            const int next = in_planes->start[holder[vertex] + 1]++;
            if (in_planes->nodes)
                in_planes->nodes[next] = arn_smg_place(multigrid->smg.levels, cell % box->size[0],
                                                       line % box->size[1], k);
        }
    }
}

static arn_status create(arn_arena *arena, arn_arena *scratch, arn_box_multigrid *multigrid)
{
    const arn_backend *backend = multigrid->smg.backend;
    const int ranks = arn_split_size(backend->split), vertices = multigrid->box.vertices;
    const int nodes = (int)AT(multigrid->numbering.slices, 0);
    int *holder = ARN_NEW(scratch, int, vertices);
    arn_halo_end in_nodes = {nodes, ARN_NEW(scratch, int, ranks + 1), NULL};
    arn_halo_end in_planes = {(int)arn_smg_length(multigrid->smg.levels),
                              ARN_NEW(scratch, int, ranks + 1), NULL};
    ARN_TRY(arn_arena_status(scratch));
    for (int vertex = 0; vertex < vertices; vertex++)
        if (arn_numbering_owns(&multigrid->numbering, vertex))
            holder[vertex] = arn_split_rank(backend->split);
    arn_split_merge(backend->split, holder, vertices * sizeof *holder);
    ARN_TRY(arn_backend_status(backend));

    follow_cells(multigrid, holder, &in_nodes, &in_planes);
    in_nodes.nodes = ARN_NEW(scratch, int, arn_counts_to_cursors(in_nodes.start, ranks));
    in_planes.nodes = ARN_NEW(scratch, int, arn_counts_to_cursors(in_planes.start, ranks));
    ARN_TRY(arn_arena_status(scratch));
    follow_cells(multigrid, holder, &in_nodes, &in_planes);

    multigrid->b =
        arn_backend_allocate(arena, backend, nodes, arn_real_size(multigrid->smg.precise));
    multigrid->x =
        arn_backend_allocate(arena, backend, nodes, arn_real_size(multigrid->smg.precise));
    multigrid->to_planes = ARN_NEW(arena, arn_halo, 1);
    multigrid->from_planes = ARN_NEW(arena, arn_halo, 1);
    ARN_TRY(arn_arena_status(arena));
    ARN_TRY(arn_halo_between(arena, backend, in_nodes, in_planes, ARN_SMG_FIELDS,
                             multigrid->to_planes));
    return arn_halo_between(arena, backend, in_planes, in_nodes, 1, multigrid->from_planes);
}

arn_status arn_box_create_spread(arn_arena *arena, arn_box_multigrid *multigrid)
{
    arn_arena scratch = {.context = arena->context};
    const arn_status status = create(arena, &scratch, multigrid);
    arn_arena_release(&scratch);
    return status;
}
