#include "linalg/multigrid/smg/box.h"

#include "linalg/multigrid/precision.h"
#include "linalg/multigrid/smg/box.kernels.h"
#include "linalg/multigrid/smg/planes.h"
#include "linalg/multigrid/smg/spread.h"

#include <string.h>

/* A cell, and where it lies. */
typedef struct spot {
    int cell, index[3];
} spot;

static spot spot_of(const arn_box *box, int vertex)
{
    const int cell = arn_box_cell_of(box, vertex), line = cell / box->size[0];
    return (spot){cell, {cell % box->size[0], line % box->size[1], line / box->size[1]}};
}

/* The stencil's field for the entry from a cell to a vertex that is a cell, or -1. */
static inline int field_between(const arn_box *box, const spot *from, int vertex)
{
    static const int FIELDS[3][2] = {
        {WEST, EAST},
        {SOUTH, NORTH},
        {COUPLING_FIELD(BELOW, CENTRE, 1), COUPLING_FIELD(ABOVE, CENTRE, 1)}};
    const int offset = arn_box_cell_of(box, vertex) - from->cell;
    for (int axis = 0, stride = 1; axis < 3; stride *= box->size[axis++]) {
        if (offset == -stride && from->index[axis] > 0)
            return FIELDS[axis][0];
        if (offset == stride && from->index[axis] + 1 < box->size[axis])
            return FIELDS[axis][1];
    }
    return offset == 0 ? CENTRE : -1;
}

arn_status arn_box_check(arn_context *context, const arn_box *box, const arn_csr *rows, int block)
{
    for (int row = 0; row < box->vertices * block; row++) {
        const spot from = spot_of(box, row / block);
        for (int k = rows->start[row]; k < rows->start[row + 1]; k++) {
            const int vertex = block == 1 ? rows->column[k] : rows->column[k] / block;
            if (vertex >= box->vertices || rows->value[k] == 0 ||
                field_between(box, &from, vertex) >= 0)
                continue;
            const spot to = spot_of(box, vertex);
            return ARN_FAIL(
                context, ARN_BAD_INPUT,
                "the matrix does not fit the grid %d x %d x %d: counting from 1, entry "
                "(%d, %d) joins the cells (%d, %d, %d) and (%d, %d, %d); expected cells "
                "that share a face, numbered with x fastest",
                box->size[0], box->size[1], box->size[2], row + 1, rows->column[k] + 1,
                from.index[0] + 1, from.index[1] + 1, from.index[2] + 1, to.index[0] + 1,
                to.index[1] + 1, to.index[2] + 1);
        }
    }
    return ARN_OK;
}

static int place_of(const arn_box_multigrid *multigrid, const spot *cell)
{
    return arn_smg_place(multigrid->smg.levels, cell->index[0], cell->index[1], cell->index[2]);
}

arn_status arn_box_create(arn_arena *arena, const arn_backend *backend, const arn_box *box,
                          const arn_numbering *numbering, arn_symmetry symmetry, bool precise,
                          arn_box_multigrid *multigrid)
{
    *multigrid = (arn_box_multigrid){.box = *box, .numbering = *numbering};
    ARN_TRY(arn_smg_create(arena, backend, box->size, symmetry, precise, &multigrid->smg));
    const size_t nodes = AT(numbering->slices, 0);
    const size_t length = multigrid->length =
        backend->split ? nodes : arn_smg_length(multigrid->smg.levels);
    multigrid->b = multigrid->smg.levels->b;
    multigrid->x = multigrid->smg.levels->x;
    if (backend->split)
        ARN_TRY(arn_box_create_spread(arena, multigrid));
    int *place = ARN_NEW(arena, int, nodes), *node_at = ARN_NEW(arena, int, length);
    ARN_TRY(arn_arena_status(arena));

    memset(place, -1, nodes * sizeof(int));
    memset(node_at, -1, length * sizeof(int));
    for (int vertex = 0; vertex < box->vertices; vertex++) {
        const spot cell = spot_of(box, vertex);
        const int node = arn_numbering_node(numbering, vertex);
        if (node < 0)
            continue;
        place[node] = backend->split ? node : place_of(multigrid, &cell);
        node_at[place[node]] = node;
    }
    multigrid->node_at = ARN_MOVE(arena, backend, node_at, length);
    multigrid->place = ARN_MOVE(arena, backend, place, nodes);
    return arn_arena_status(arena);
}

typedef struct load_task {
    const arn_box_multigrid *multigrid;
    const arn_csr *rows;
    double scale;
    double *stencil;
} load_task;

/* A row of this task is a j, whose cells in all planes share their cache lines. */
static void load_lines(const void *arguments, int begin, int end)
{
    const load_task *task = arguments;
    const arn_box *box = &task->multigrid->box;
    const arn_csr *rows = task->rows;
    const size_t length = arn_smg_length(task->multigrid->smg.levels);
    for (int j = begin; j < end; j++)
        for (int k = task->multigrid->smg.levels->first_own;
             k < task->multigrid->smg.levels->end_own; k++)
            for (int i = 0; i < box->size[0]; i++) {
                const spot from = {(k * box->size[1] + j) * box->size[0] + i, {i, j, k}};
                double *own = task->stencil + place_of(task->multigrid, &from);
                for (int entry = rows->start[from.cell]; entry < rows->start[from.cell + 1];
                     entry++)
                    if (rows->value[entry] != 0)
                        own[field_between(box, &from, rows->column[entry]) * length] =
                            task->scale * rows->value[entry];
            }
}

arn_status arn_box_load_rows(arn_box_multigrid *multigrid, const arn_csr *rows, double scale,
                             bool transposed)
{
    arn_smg *smg = &multigrid->smg;
    const size_t count = ARN_SMG_FIELDS * arn_smg_length(smg->levels);
    arn_arena scratch = {.context = smg->context};
    double *stencil = ARN_NEW(&scratch, double, count);
    if (stencil) {
        arn_team_run(smg->backend->team, load_lines, multigrid->box.size[1],
                     &(load_task){multigrid, rows, scale, stencil});
        stencil = ARN_MOVE(&scratch, smg->backend, stencil, count);
    }
    const arn_status status =
        stencil ? arn_smg_setup(smg, stencil, !transposed, transposed) : ARN_NO_MEMORY;
    arn_arena_release(&scratch);
    return status;
}

/* Returns whether the cell touches a hub. */
static bool classify_entries(const arn_box_multigrid *multigrid, const int *vertex_of, int node,
                             signed char *field)
{
    const arn_box *box = &multigrid->box;
    const spot from = spot_of(box, vertex_of[node]);
    bool touches_hub = false;
    ROW_PLACES (place, multigrid->pattern, node) {
        const int other = vertex_of[multigrid->pattern->host_columns[place]];
        if (other < box->vertices)
            field[place] = (signed char)field_between(box, &from, other);
        touches_hub |= other >= box->vertices;
    }
    return touches_hub;
}

arn_status arn_box_use_pattern(arn_arena *arena, const arn_pattern *pattern,
                               arn_box_multigrid *multigrid)
{
    const arn_backend *backend = multigrid->smg.backend;
    const arn_numbering *numbering = &multigrid->numbering;
    const size_t places = AT(pattern->slots, 0);
    multigrid->pattern = pattern;
    signed char *field = ARN_NEW(arena, signed char, places);
    int *vertex_of = ARN_NEW(arena, int, pattern->order.nodes);
    int *hubs = ARN_NEW(arena, int, numbering->vertices - multigrid->box.vertices);
    int *neighbours = ARN_NEW(arena, int, pattern->order.nodes);
    ARN_TRY(arn_arena_status(arena));

    memset(field, -1, places);
    for (int vertex = 0; vertex < numbering->vertices; vertex++)
        if (arn_numbering_node(numbering, vertex) >= 0)
            vertex_of[arn_numbering_node(numbering, vertex)] = vertex;
    for (int vertex = 0; vertex < numbering->vertices; vertex++) {
        const int node = arn_numbering_node(numbering, vertex);
        if (!arn_numbering_owns(numbering, vertex))
            continue;
        if (vertex >= multigrid->box.vertices)
            hubs[multigrid->hub_count++] = node;
        else if (classify_entries(multigrid, vertex_of, node, field))
            neighbours[multigrid->neighbour_count++] = node;
    }
    arn_arena_free(arena, vertex_of);

    multigrid->field = ARN_MOVE(arena, backend, field, places);
    multigrid->hubs = ARN_MOVE(arena, backend, hubs, multigrid->hub_count);
    multigrid->neighbours = ARN_MOVE(arena, backend, neighbours, multigrid->neighbour_count);
    return arn_arena_status(arena);
}

static void pass(const arn_halo *halo, arn_shape shape, const real *from, real *to)
{
    arn_halo_send(halo, shape, from);
    arn_halo_receive(halo, shape, to);
}

arn_status arn_box_load_sliced(arn_box_multigrid *multigrid, const double *diagonal,
                               const double *entries, bool reweighs, bool transposed)
{
    arn_smg *smg = &multigrid->smg;
    const int slices = multigrid->numbering.slices;
    multigrid->diagonal = diagonal;
    multigrid->entries = entries;

    arn_arena scratch = {.context = smg->context};
    double *stencil =
        ARN_NEW_ON(&scratch, smg->backend, double, (ARN_SMG_FIELDS * arn_smg_length(smg->levels)));
    double *loaded = multigrid->to_planes ? ARN_NEW_ON(&scratch, smg->backend, double,
                                                       (ARN_SMG_FIELDS * multigrid->length))
                                          : stencil;
    arn_status status = arn_arena_status(&scratch);
    if (status == ARN_OK) {
        ARN_LAUNCH(smg->backend, box_load, ARN_CHUNKS(slices), .slices = slices,
                   .slot_start = multigrid->pattern->slot_start, .diagonal = diagonal,
                   .entries = entries, .place = multigrid->place, .field = multigrid->field,
                   .length = (long)multigrid->length, .stencil = loaded);
        pass(multigrid->to_planes, (arn_shape){ARN_SMG_FIELDS, 1, true}, loaded, stencil);
        status = arn_smg_setup(smg, stencil, reweighs, transposed);
    }
    arn_arena_release(&scratch);
    return status;
}

#define COLUMN_VALUES .stride = width, .column = column
#define HUB_VALUES                                                                          \
    COLUMN_VALUES, .place = multigrid->place, .slot_start = multigrid->pattern->slot_start, \
                   .columns = multigrid->pattern->columns, .diagonal = multigrid->diagonal, \
                   .entries = multigrid->entries, .b = b

void arn_box_cycle(const arn_box_multigrid *multigrid, int width, const real *b, real *x)
{
    const arn_smg *smg = &multigrid->smg;
    const arn_shape shape = {1, 1, smg->precise};
    const int slices = (int)(multigrid->length / ARN_SLICE);
    for (int column = 0; column < width; column++) {
        ARN_LAUNCH_AS(smg->backend, box_put, shape, ARN_CHUNKS(slices), .slices = slices,
                      COLUMN_VALUES, .node_at = multigrid->node_at, .from = b, .to = multigrid->b);
        if (multigrid->neighbour_count > 0)
            ARN_LAUNCH_AS(smg->backend, box_eliminate_hubs, shape, 1, HUB_VALUES,
                          .count = multigrid->neighbour_count, .list = multigrid->neighbours,
                          .cells_b = multigrid->b);
        pass(multigrid->to_planes, shape, multigrid->b, smg->levels->b);
        arn_smg_cycle(smg);
        pass(multigrid->from_planes, shape, smg->levels->x, multigrid->x);
        ARN_LAUNCH_AS(smg->backend, box_get, shape, ARN_CHUNKS(slices), .slices = slices,
                      COLUMN_VALUES, .node_at = multigrid->node_at, .from = multigrid->x, .to = x);
        if (multigrid->hub_count > 0)
            ARN_LAUNCH_AS(smg->backend, box_relax_hubs, shape, 1, HUB_VALUES,
                          .count = multigrid->hub_count, .list = multigrid->hubs,
                          .cells_x = multigrid->x, .x = x);
    }
}

static void apply(const void *self, const arn_space *space, void *work, const double *r, double *z)
{
    const arn_box_multigrid *multigrid = self;
    const bool precise = multigrid->smg.precise;
    real *b = work, *x = arn_reals_from(work, precise, space->length);
    arn_narrow(space->backend, precise, space->length, r, b);
    arn_box_cycle(multigrid, space->width, b, x);
    arn_widen(space->backend, precise, space->length, x, z);
}

arn_preconditioner arn_box_preconditioner(const arn_box_multigrid *multigrid)
{
    const size_t reals = 2 * AT(multigrid->numbering.slices, 0);
    return (arn_preconditioner){multigrid, apply, reals * arn_real_size(multigrid->smg.precise)};
}
