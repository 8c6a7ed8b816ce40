/* Storing A and A' in the chosen format, and setting up their preconditioners. */
#include "linalg/solver/solver.h"

#include "linalg/formats/formats.h"
#include "linalg/precond/adapters.h"
#include "linalg/precond/jacobi.h"

#include <math.h>

typedef struct preparation {
    arn_solver *solver;
    arn_side *side;
    bool transposed;
    arn_arena scratch;
    arn_csr rows;                           /* of this side */
    arn_csr blocks[ARN_MAX_BLOCK_SIZE + 1]; /* by size, once asked for */
    arn_csr own_blocks;
} preparation;

/* The side's rows of blocks. */
static arn_status get_blocks(preparation *job, int block, const arn_csr **result)
{
    arn_csr *blocks = &job->blocks[block];
    const arn_csr rows = job->rows;
    *result = block == 1 ? &job->rows : blocks;
    if (block == 1 || blocks->start)
        return ARN_OK;
    return arn_csr_to_blocks(&job->scratch, &rows, block, blocks);
}

/* The same, but only this rank's. */
static arn_status get_own_blocks(preparation *job, int block, const arn_csr **result)
{
    ARN_TRY(get_blocks(job, block, result));
    if (!job->solver->backend.split)
        return ARN_OK;
    if (!job->own_blocks.start)
        ARN_TRY(
            arn_share_rows(&job->scratch, &job->solver->share, *result, block, &job->own_blocks));
    *result = &job->own_blocks;
    return ARN_OK;
}

static bool precond_is_sliced(const arn_solver *solver)
{
    const arn_precond precond = solver->options.precond;
    return precond == ARN_PRECOND_ILU || precond == ARN_PRECOND_AMG || precond == ARN_PRECOND_CPR;
}

/* The last vertices, if they are few and not joined to each other, are likely to be wells. */
static int count_hubs(const arn_csr *graph)
{
    int first = graph->rows;
    for (bool is_apart = true; is_apart && first > 0; first -= is_apart)
        for (int k = graph->start[first - 1]; k < graph->start[first]; k++)
            is_apart &= graph->column[k] < first;
    const int count = graph->rows - first;
    return count > 1 && count <= graph->rows / 50 ? count : 0;
}

static double coupling_of(const arn_csr *blocks, int block, int i, int j)
{
    const int k = arn_csr_find(blocks, i, j);
    return k < 0 ? 0 : fabs(blocks->value[(size_t)k * block * block]);
}

static arn_status split_pattern(preparation *job, const arn_csr *blocks, arn_csr graph,
                                arn_ordering_kind kind)
{
    arn_solver *solver = job->solver;
    const bool is_first = arn_split_rank(solver->backend.split) == 0;
    graph.value = is_first ? ARN_NEW(&job->scratch, double, arn_csr_entries(&graph)) : NULL;
    ARN_TRY(arn_arena_status(&job->scratch));
    for (int i = 0; is_first && i < graph.rows; i++)
        for (int k = graph.start[i]; k < graph.start[i + 1]; k++)
            graph.value[k] = coupling_of(blocks, solver->block, i, graph.column[k]) +
                             coupling_of(blocks, solver->block, graph.column[k], i);

    const int cells = arn_solver_box(solver).vertices;
    arn_csr own;
    ARN_TRY(arn_share_create(&solver->arena, solver->backend.split, &graph,
                             cells > 0 ? graph.rows - cells : count_hubs(&graph), &solver->share));
    graph.value = NULL;
    ARN_TRY(arn_share_rows(&job->scratch, &solver->share, &graph, 1, &own));
    ARN_TRY(arn_share_pattern(&solver->arena, &solver->backend, &solver->share, &own, kind,
                              &solver->pattern));
    return arn_share_numbering(&solver->arena, &solver->share, &solver->pattern, solver->block,
                               &solver->numbering);
}

/* Algebraic multigrid alone only smooths, and factors nothing. */
static arn_status create_pattern(preparation *job, const arn_csr *blocks)
{
    arn_solver *solver = job->solver;
    const bool only_smooths = solver->options.precond == ARN_PRECOND_AMG;
    const arn_ordering_kind kind = only_smooths ? ARN_ORDER_PACKED : ARN_ORDER_WAVEFRONTS;
    arn_csr graph;
    ARN_TRY(arn_csr_symmetric_graph(&job->scratch, solver->backend.team, blocks, &graph));
    if (solver->backend.split) {
        ARN_TRY(split_pattern(job, blocks, graph, kind));
    } else {
        ARN_TRY(arn_pattern_create(&solver->arena, &solver->backend, &graph,
                                   (arn_ordering_plan){kind, count_hubs(&graph), 0},
                                   &solver->pattern));
        solver->has_symmetric_pattern = graph.start == blocks->start;
    }
    if (only_smooths)
        return ARN_OK;
    return arn_pattern_add_blocks(&solver->arena, &solver->backend, solver->block,
                                  &solver->pattern);
}

/* The numbering of the whole matrix in the sliced pattern. */
static arn_numbering sliced_numbering(const arn_solver *solver)
{
    return solver->backend.split ? solver->numbering
                                 : arn_numbering_of(&solver->pattern.order, solver->block);
}

/* Formats are weighed by the places that they store for each block of the matrix. The limits are
 * where the faster kernel stops making up for its padding. `pattern` is NULL unless the
 * preconditioner works on a sliced matrix. */
static arn_format choose_format(arn_team *team, const arn_csr *blocks, int block,
                                const arn_pattern *pattern)
{
    const double count = (double)arn_csr_entries(blocks) + ARN_SLICE;
    if (pattern && (double)AT(pattern->slots + pattern->order.slices, 0) <= 2 * count)
        return ARN_FORMAT_SLICED;
    if ((double)(AT(arn_count_diagonal_slots(team, blocks), 0) + blocks->rows) <=
        (block == 1 ? 1.6 : 1.3) * count)
        return ARN_FORMAT_DIA;
    if (block > 1)
        return ARN_FORMAT_BSR;
    if ((arn_ell_width(blocks) + 1.0) * blocks->rows <= 1.3 * count)
        return ARN_FORMAT_ELL;
    const int width = arn_csr_hybrid_width(blocks);
    double regular = 0;
    for (int i = 0; i < blocks->rows; i++) {
        const int length = blocks->start[i + 1] - blocks->start[i];
        regular += length < width ? length : width;
    }
    const bool has_few_strays =
        regular >= 0.95 * count && (double)width * blocks->rows <= 1.2 * count;
    return has_few_strays ? ARN_FORMAT_HYB : ARN_FORMAT_CSR;
}

/* The choices that A and A' share. */
static arn_status lay_out(preparation *job)
{
    arn_solver *solver = job->solver;
    arn_format *format = &solver->options.format;
    const arn_csr *blocks = NULL;
    ARN_TRY(get_blocks(job, solver->block, &blocks));
    if (precond_is_sliced(solver) || *format == ARN_FORMAT_SLICED)
        ARN_TRY(create_pattern(job, blocks));
    if (*format == ARN_FORMAT_AUTO)
        *format = choose_format(solver->backend.team, blocks, solver->block,
                                precond_is_sliced(solver) ? &solver->pattern : NULL);

    const bool has_blocks = *format == ARN_FORMAT_DIA || *format == ARN_FORMAT_BSR;
    const int block = has_blocks ? solver->block : 1;
    solver->numbering = *format == ARN_FORMAT_SLICED
                            ? sliced_numbering(solver)
                            : arn_numbering_natural(job->rows.rows / block, block);
    return ARN_OK;
}

static arn_status store(preparation *job)
{
    arn_solver *solver = job->solver;
    arn_side *side = job->side;
    arn_format_source source = {&solver->arena, &solver->backend, NULL, solver->numbering.block,
                                solver->scale};
    if (solver->pattern.block > 0) {
        ARN_TRY(get_own_blocks(job, solver->block, &source.blocks));
        ARN_TRY(arn_sliced_from_blocks(&solver->arena, &solver->backend, &solver->pattern,
                                       source.blocks, solver->scale, &side->sliced));
    }

    arn_operator *product = &side->system.matrix;
    ARN_TRY(get_blocks(job, source.block, &source.blocks));
    switch (solver->options.format) {
    case ARN_FORMAT_COO:
        return arn_store_hybrid(&source, ARN_ONLY_TRIPLES, product);
    case ARN_FORMAT_ELL:
        return arn_store_hybrid(&source, arn_ell_width(source.blocks), product);
    case ARN_FORMAT_HYB: {
        const int width = arn_csr_hybrid_width(source.blocks); /* counts the diagonal */
        return arn_store_hybrid(&source, width > 0 ? width - 1 : 0, product);
    }
    case ARN_FORMAT_DIA:
        return arn_store_diagonals(&source, product);
    case ARN_FORMAT_SLICED:
        *product = arn_sliced_operator(&side->sliced);
        return ARN_OK;
    default:
        return arn_store_rows(&source, product);
    }
}

static arn_status set_up_jacobi(preparation *job, arn_numbering *numbering)
{
    arn_solver *solver = job->solver;
    const bool inverts_blocks = solver->options.precond == ARN_PRECOND_BLOCK_JACOBI;
    if (inverts_blocks && numbering->block != solver->block)
        *numbering = arn_numbering_natural(job->rows.rows / solver->block, solver->block);
    const arn_csr *blocks = NULL;
    ARN_TRY(get_own_blocks(job, numbering->block, &blocks));
    const arn_numbering own = solver->backend.split
                                  ? arn_numbering_of(&solver->pattern.order, solver->block)
                                  : *numbering;
    return arn_jacobi_create(&job->side->arena, &solver->backend, blocks, solver->scale, &own,
                             inverts_blocks, &job->side->system.preconditioner);
}

static arn_status set_up_ilu(preparation *job, bool precise)
{
    arn_side *side = job->side;
    ARN_TRY(arn_ilu_create(&side->arena, &job->solver->backend, &job->solver->pattern, ARN_ILU_ZERO,
                           precise, &side->ilu));
    arn_ilu_factor(&side->ilu, &side->sliced);
    side->system.preconditioner = arn_ilu_preconditioner(&side->ilu);
    return ARN_OK;
}

/* Rows save multigrid a copy, but must be whole to give a symmetric pattern on the levels below. */
static arn_amg_matrix matrix_for_amg(const arn_solver *solver, const arn_side *side,
                                     const arn_csr *rows)
{
    return (arn_amg_matrix){side->sliced.diagonal, side->sliced.blocks,
                            solver->has_symmetric_pattern ? rows : NULL, solver->scale};
}

/* For A', multigrid takes its levels from A, and only its numbers from A'. */
static arn_status set_up_amg(preparation *job, bool precise)
{
    arn_solver *solver = job->solver;
    arn_side *side = job->side;
    const arn_amg_matrix forward = matrix_for_amg(solver, solver->sides, &solver->matrix->rows);
    const arn_amg_matrix own = matrix_for_amg(solver, side, &job->rows);
    arn_amg_init(solver->arena.context, &solver->backend, &solver->pattern, precise, &side->amg);
    side->amg.is_transposable = arn_krylov_needs_transpose(solver->options.method);
    ARN_TRY(arn_amg_setup(&side->amg, &forward, ARN_AMG_REBUILD));
    if (job->transposed)
        ARN_TRY(arn_amg_setup(&side->amg, &own, ARN_AMG_NUMBERS));
    arn_amg_freeze(&side->amg);
    side->system.preconditioner = arn_amg_preconditioner(&side->amg);
    return ARN_OK;
}

static arn_status set_up_smg(preparation *job, const arn_numbering *numbering, bool precise)
{
    arn_solver *solver = job->solver;
    arn_side *side = job->side;
    const arn_box box = arn_solver_box(solver);
    ARN_TRY(arn_box_create(&side->arena, &solver->backend, &box, numbering,
                           solver->is_symmetric ? ARN_SYMMETRIC : ARN_UNSYMMETRIC, precise,
                           &side->smg));
    ARN_TRY(arn_box_load_rows(&side->smg, &solver->matrix->rows, solver->scale, false));
    if (job->transposed)
        ARN_TRY(arn_box_load_rows(&side->smg, &job->rows, solver->scale, true));
    side->system.preconditioner = arn_box_preconditioner(&side->smg);
    return ARN_OK;
}

static arn_status set_up_cpr(preparation *job, bool precise)
{
    arn_solver *solver = job->solver;
    arn_side *side = job->side;
    const arn_sliced *forward = &solver->sides[0].sliced;
    double *weights = ARN_NEW_ON(&side->arena, &solver->backend, double,
                                 (size_t)solver->pattern.order.nodes * solver->block);
    ARN_TRY(arn_cpr_create(&side->arena, &solver->backend, &solver->pattern, precise, &side->cpr));
    side->cpr.amg.is_transposable = arn_krylov_needs_transpose(solver->options.method);
    const arn_box box = arn_solver_box(solver);
    const arn_numbering numbering = sliced_numbering(solver);
    if (box.vertices > 0)
        ARN_TRY(arn_cpr_use_box(&side->arena, &box, &numbering, ARN_UNSYMMETRIC, &side->cpr));
    arn_cpr_find_weights(&solver->backend, forward, weights);
    ARN_TRY(arn_cpr_setup(&side->cpr, forward, weights, false, ARN_AMG_REBUILD));
    if (job->transposed)
        ARN_TRY(arn_cpr_setup(&side->cpr, &side->sliced, weights, true, ARN_AMG_NUMBERS));
    arn_amg_freeze(&side->cpr.amg);
    side->system.preconditioner = arn_cpr_preconditioner(&side->cpr);
    return ARN_OK;
}

static arn_status set_up_iwz(preparation *job)
{
    arn_solver *solver = job->solver;
    arn_side *forward = solver->sides;
    if (!job->transposed)
        ARN_TRY(arn_iwz_create(&forward->arena, &solver->backend, &solver->matrix->rows,
                               solver->scale, &solver->numbering, &solver->options, &forward->iwz));
    job->side->system.preconditioner = arn_iwz_preconditioner(forward->iwz, job->transposed);
    return ARN_OK;
}

static arn_status precondition(preparation *job)
{
    arn_solver *solver = job->solver;
    arn_preconditioner *result = &job->side->system.preconditioner;
    const arn_precond precond = solver->options.precond;
    const bool precise = solver->options.precision == ARN_PRECISION_DOUBLE;
    arn_numbering own = precond_is_sliced(solver) ? sliced_numbering(solver) : solver->numbering;
    if (precond == ARN_PRECOND_NONE)
        *result = arn_no_preconditioner();
    else if (precond == ARN_PRECOND_ILU)
        ARN_TRY(set_up_ilu(job, precise));
    else if (precond == ARN_PRECOND_AMG)
        ARN_TRY(set_up_amg(job, precise));
    else if (precond == ARN_PRECOND_CPR)
        ARN_TRY(set_up_cpr(job, precise));
    else if (precond == ARN_PRECOND_SMG)
        ARN_TRY(set_up_smg(job, &own, precise));
    else if (precond == ARN_PRECOND_IWZ)
        ARN_TRY(set_up_iwz(job));
    else
        ARN_TRY(set_up_jacobi(job, &own));

    if (own.block == solver->numbering.block &&
        own.node_of_vertex == solver->numbering.node_of_vertex)
        return ARN_OK;
    return arn_renumber_preconditioner(&job->side->arena, &solver->backend, &own,
                                       &solver->numbering, result);
}

static arn_status prepare(preparation *job)
{
    arn_side *side = job->side;
    const arn_precond precond = job->solver->options.precond;
    const bool reads_rows = precond != ARN_PRECOND_ILU && precond != ARN_PRECOND_CPR;
    if (job->transposed && (!side->is_stored || reads_rows))
        ARN_TRY(arn_csr_transpose(&job->scratch, &job->solver->matrix->rows, &job->rows));
    if (!side->is_stored) {
        if (!job->transposed)
            ARN_TRY(lay_out(job));
        ARN_TRY(store(job));
        side->is_stored = true;
    }
    if (!reads_rows)
        arn_arena_release(&job->scratch);
    ARN_TRY(precondition(job));
    side->is_preconditioned = true;
    return ARN_OK;
}

arn_status arn_solver_prepare(arn_solver *solver, bool transposed)
{
    arn_side *side = &solver->sides[transposed];
    if (side->is_preconditioned)
        return arn_backend_status(&solver->backend);
    arn_context *context = solver->arena.context;
    preparation job = {
        solver, side, transposed, {.context = context}, .rows = solver->matrix->rows};
    side->arena.context = context;
    const arn_status status = arn_backend_first_failure(&solver->backend, prepare(&job));
    arn_arena_release(&job.scratch);
    if (status != ARN_OK) {
        arn_side_release(side);
        solver->arena.failed = false; /* a later call may find the memory */
    }
    return status;
}

void arn_side_release(arn_side *side)
{
    arn_amg_release(&side->amg);
    arn_cpr_release(&side->cpr);
    arn_arena_release(&side->arena);
    side->is_preconditioned = false;
}
