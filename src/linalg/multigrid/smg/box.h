/* Semicoarsening multigrid for vectors in another numbering, some of whose nodes are a
 * box's cells. */
#ifndef ARN_LINALG_MULTIGRID_SMG_BOX_H
#define ARN_LINALG_MULTIGRID_SMG_BOX_H

#include "linalg/multigrid/smg/smg.h"
#include "linalg/numbering.h"
#include "linalg/operator.h"
#include "linalg/pattern.h"

/* The first `vertices` vertices of a matrix are cells; any others, such as wells, are hubs. */
typedef struct arn_box {
    int size[3];
    int vertices;
    const int *cell_of_vertex; /* NULL if they are all the cells, in order */
} arn_box;

static inline int arn_box_cell_of(const arn_box *box, int vertex)
{
    return box->cell_of_vertex ? box->cell_of_vertex[vertex] : vertex;
}

typedef struct arn_box_multigrid {
    arn_smg smg;
    arn_box box;
    arn_numbering numbering;

    /* The cells' vectors. They are the finest level's, or across ranks, a stop on the way
     * to those. */
    size_t length;
    real *b, *x;
    arn_halo *to_planes, *from_planes;
    int *place;   /* by node: in those vectors, or -1 */
    int *node_at; /* the other way round */

    /* For a sliced matrix. An entry between cells that is off the stencil is left out. */
    const arn_pattern *pattern;
    const double *diagonal, *entries;
    signed char *field; /* by AT(slot, lane): of the stencil, or -1 */
    int hub_count, neighbour_count;
    int *hubs, *neighbours; /* nodes: the hubs, and the cells that they touch */
} arn_box_multigrid;

/* Fails with the first entry between two cells that is off the stencil and not zero. A vertex is
 * `block` rows. */
arn_status arn_box_check(arn_context *context, const arn_box *box, const arn_csr *rows, int block);

/* It has no numbers until it is loaded. */
arn_status arn_box_create(arn_arena *arena, const arn_backend *backend, const arn_box *box,
                          const arn_numbering *numbering, arn_symmetry symmetry, bool precise,
                          arn_box_multigrid *multigrid);

/* From `scale` times a scalar matrix without hubs, or with its weights kept, from its transpose. */
arn_status arn_box_load_rows(arn_box_multigrid *multigrid, const arn_csr *rows, double scale,
                             bool transposed);

/* For the scalar matrices of a pattern, whose arrays must last as long as the cycle is used. The
 * hubs keep their diagonal terms in the cells' rows, and are relaxed before and after a cycle. The
 * other arguments are as for arn_amg_setup and arn_smg_setup. */
arn_status arn_box_use_pattern(arn_arena *arena, const arn_pattern *pattern,
                               arn_box_multigrid *multigrid);
arn_status arn_box_load_sliced(arn_box_multigrid *multigrid, const double *diagonal,
                               const double *entries, bool reweighs, bool transposed);

/* One cycle from zero for each column. It leaves the spare lanes of x as they are. */
void arn_box_cycle(const arn_box_multigrid *multigrid, int width, const real *b, real *x);

arn_preconditioner arn_box_preconditioner(const arn_box_multigrid *multigrid);

#endif
