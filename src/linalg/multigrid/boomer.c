#include "linalg/multigrid/boomer.h"

#include "linalg/partition.h"

#ifndef ARN_HAVE_SPLIT

arn_status arn_boomer_create(arn_arena *arena, const arn_backend *backend,
                             const arn_pattern *pattern, bool is_transposable, arn_boomer **created)
{
    (void)backend, (void)pattern, (void)is_transposable, (void)created;
    return arn_partition_check(arena->context);
}

arn_status arn_boomer_setup(arn_boomer *boomer, const arn_csr *matrix, double scale, bool by_nodes)
{
    (void)boomer, (void)matrix, (void)scale, (void)by_nodes;
    return ARN_UNAVAILABLE;
}

void arn_boomer_solve(arn_boomer *boomer, arn_shape shape, const real *b, real *x)
{
    (void)boomer, (void)shape, (void)b, (void)x;
}

#else

#include "backend/library.h"

#include <HYPRE.h>
#include <HYPRE_IJ_mv.h>
#include <HYPRE_parcsr_ls.h>
#include <math.h>
#include <string.h>

/* clang-format off */
#define HYPRE_FUNCTIONS(X) \
    X(ClearAllErrors) \
    X(IJMatrixCreate) X(IJMatrixSetObjectType) X(IJMatrixInitialize) X(IJMatrixSetValues) \
    X(IJMatrixAssemble) X(IJMatrixGetObject) X(IJMatrixDestroy) \
    X(IJVectorCreate) X(IJVectorSetObjectType) X(IJVectorInitialize) X(IJVectorSetValues) \
    X(IJVectorGetValues) X(IJVectorAssemble) X(IJVectorGetObject) X(IJVectorDestroy) \
    X(ParVectorSetConstantValues) \
    X(BoomerAMGCreate) X(BoomerAMGSetMaxIter) X(BoomerAMGSetTol) X(BoomerAMGSetMaxCoarseSize) \
    X(BoomerAMGSetStrongThreshold) X(BoomerAMGSetup) X(BoomerAMGSolve) X(BoomerAMGDestroy) \
    X(BoomerAMGSetRelaxType) X(BoomerAMGSetRelaxWt) X(BoomerAMGSolveT)
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-macro-parentheses): declares a name */
#define POINTER(name) __typeof__(HYPRE_##name) *name;
#define SYMBOL(name) {"HYPRE_" #name, offsetof(hypre_api, name)},

typedef struct hypre_api {
    HYPRE_FUNCTIONS(POINTER)
} hypre_api;

enum {
    DIRECT_SIZE = 40, /* rows, that hypre solves by elimination */
    JACOBI = 7        /* the one smoother that hypre can transpose */
};
static const double JACOBI_WEIGHT = 0.7;

struct arn_boomer {
    arn_context *context;
    const arn_pattern *pattern;
    arn_split *split;
    bool is_transposable, is_transposed;
    void *library;
    hypre_api hypre;
    int own;               /* vertices */
    HYPRE_BigInt first;    /* the first one's number among all ranks' */
    HYPRE_BigInt *numbers; /* of all vertices */
    arn_picks picks;       /* the own ones */
    double *packed, *column;

    HYPRE_IJMatrix matrix;
    HYPRE_IJVector vectors[2]; /* b and x */
    HYPRE_Solver solver;
    void *a, *objects[2]; /* the same, as the solver knows them */
};

static void discard_hierarchy(arn_boomer *boomer)
{
    if (boomer->solver) {
        boomer->hypre.BoomerAMGDestroy(boomer->solver);
        boomer->hypre.IJMatrixDestroy(boomer->matrix);
        boomer->hypre.IJVectorDestroy(boomer->vectors[0]);
        boomer->hypre.IJVectorDestroy(boomer->vectors[1]);
    }
    boomer->solver = NULL;
}

static void destroy(void *handle)
{
    arn_boomer *boomer = handle;
    discard_hierarchy(boomer);
    arn_library_close(boomer->library);
}

/* `counts` has room for a number from each rank. */
static arn_status number_vertices(arn_boomer *boomer, double *counts)
{
    const arn_halo *halo = boomer->pattern->halo;
    counts[arn_split_rank(boomer->split)] = boomer->own;
    arn_split_sum(boomer->split, counts, arn_split_size(boomer->split), 0);
    for (int rank = 0; rank < arn_split_rank(boomer->split); rank++)
        boomer->first += (HYPRE_BigInt)counts[rank];
    for (int vertex = 0; vertex < boomer->own; vertex++)
        boomer->numbers[vertex] = boomer->first + vertex;

    HYPRE_BigInt *outbox = arn_split_outbox(boomer->split, &halo->routes, sizeof *outbox);
    for (int k = 0; outbox && k < halo->sent.count; k++)
        outbox[k] = boomer->numbers[halo->sent_vertices[k]];
    arn_split_post(boomer->split);
    const HYPRE_BigInt *inbox = arn_split_collect(boomer->split);
    if (inbox)
        memcpy(boomer->numbers + boomer->own, inbox, halo->ghosts.count * sizeof *inbox);
    return arn_split_status(boomer->split);
}

arn_status arn_boomer_create(arn_arena *arena, const arn_backend *backend,
                             const arn_pattern *pattern, bool is_transposable, arn_boomer **created)
{
    static const arn_symbol SYMBOLS[] = {HYPRE_FUNCTIONS(SYMBOL)};
    const arn_ordering *order = &pattern->order;
    const int own = arn_own_vertices(order);
    arn_boomer *boomer = *created = ARN_NEW(arena, arn_boomer, 1);
    if (!boomer)
        return ARN_NO_MEMORY;
    *boomer = (arn_boomer){arena->context,
                           pattern,
                           backend->split,
                           is_transposable,
                           .own = own,
                           .numbers = ARN_NEW(arena, HYPRE_BigInt, order->vertices),
                           .packed = ARN_NEW(arena, double, (size_t)ARN_PANEL *own),
                           .column = ARN_NEW(arena, double, own)};
    arn_arena_guard(boomer, sizeof *boomer, destroy);
    double *counts = ARN_NEW(arena, double, arn_split_size(backend->split));
    ARN_TRY(arn_picks_create(arena, backend, order->nodes, ARN_PANEL, own, order->node_of_vertex,
                             &boomer->picks));
    if (arn_library_open(arena->context, ARN_HYPRE_FILE, SYMBOLS, ARN_COUNT_OF(SYMBOLS),
                         &boomer->hypre, &boomer->library) != ARN_OK)
        return ARN_FAIL(arena->context, ARN_UNAVAILABLE, "the ranks need hypre, but %s",
                        arena->context->message);
    return number_vertices(boomer, counts);
}

/* The own rows, as hypre takes them. */
typedef struct rows {
    HYPRE_Int *lengths;
    HYPRE_BigInt *columns;
    double *values;
} rows;

/* hypre cannot be trusted to come back from a NaN or an empty row, so those become
 * identity rows. */
static void list_rows(const arn_boomer *boomer, const arn_csr *matrix, double scale, bool by_nodes,
                      rows list)
{
    const arn_ordering *order = &boomer->pattern->order;
    for (int vertex = 0; vertex < boomer->own; vertex++) {
        const int row = by_nodes ? order->node_of_vertex[vertex] : vertex;
        int length = 1;
        list.columns[0] = boomer->numbers[vertex];
        list.values[0] = 0;
        bool is_finite = true;
        for (int k = matrix->start[row]; k < matrix->start[row + 1]; k++) {
            const int column = matrix->column[k], place = column == row ? 0 : length++;
            list.columns[place] =
                boomer->numbers[by_nodes ? order->vertex_of_node[column] : column];
            list.values[place] = scale * matrix->value[k];
            is_finite &= isfinite(list.values[place]);
        }
        if (!is_finite || list.values[0] == 0)
            list.values[0] = length = 1;
        list.lengths[vertex] = length;
        list.columns += length;
        list.values += length;
    }
}

static void hand_over(arn_boomer *boomer, rows list)
{
    const hypre_api *hypre = &boomer->hypre;
    MPI_Comm ranks = *(const MPI_Comm *)arn_split_communicator(boomer->split);
    const HYPRE_BigInt first = boomer->first, last = first + boomer->own - 1;
    hypre->IJMatrixCreate(ranks, first, last, first, last, &boomer->matrix);
    hypre->IJMatrixSetObjectType(boomer->matrix, HYPRE_PARCSR);
    hypre->IJMatrixInitialize(boomer->matrix);
    hypre->IJMatrixSetValues(boomer->matrix, boomer->own, list.lengths, boomer->numbers,
                             list.columns, list.values);
    hypre->IJMatrixAssemble(boomer->matrix);
    hypre->IJMatrixGetObject(boomer->matrix, &boomer->a);
    for (int k = 0; k < 2; k++) {
        hypre->IJVectorCreate(ranks, first, last, &boomer->vectors[k]);
        hypre->IJVectorSetObjectType(boomer->vectors[k], HYPRE_PARCSR);
        hypre->IJVectorInitialize(boomer->vectors[k]);
        hypre->IJVectorAssemble(boomer->vectors[k]);
        hypre->IJVectorGetObject(boomer->vectors[k], &boomer->objects[k]);
    }

    hypre->BoomerAMGCreate(&boomer->solver);
    hypre->BoomerAMGSetMaxIter(boomer->solver, 1);
    hypre->BoomerAMGSetTol(boomer->solver, 0);
    hypre->BoomerAMGSetMaxCoarseSize(boomer->solver, DIRECT_SIZE);
    hypre->BoomerAMGSetStrongThreshold(boomer->solver, 0.5);
    if (boomer->is_transposable) {
        hypre->BoomerAMGSetRelaxType(boomer->solver, JACOBI);
        hypre->BoomerAMGSetRelaxWt(boomer->solver, JACOBI_WEIGHT);
    }
    hypre->BoomerAMGSetup(boomer->solver, boomer->a, boomer->objects[0], boomer->objects[1]);
    hypre->ClearAllErrors(); /* a poor hierarchy shows in the Krylov method */
}

/* Whether no rank has failed, so that all will now call hypre. */
static bool all_are_ready(const arn_boomer *boomer)
{
    arn_split_sum(boomer->split, &(double){0}, 1, 0);
    return arn_split_status(boomer->split) == ARN_OK;
}

arn_status arn_boomer_setup(arn_boomer *boomer, const arn_csr *matrix, double scale, bool by_nodes)
{
    boomer->is_transposed = boomer->is_transposable && boomer->solver;
    if (boomer->is_transposed)
        return ARN_OK;

    arn_arena scratch = {.context = boomer->context};
    const size_t most = (size_t)arn_csr_entries(matrix) + boomer->own;
    const rows list = {ARN_NEW(&scratch, HYPRE_Int, boomer->own),
                       ARN_NEW(&scratch, HYPRE_BigInt, most), ARN_NEW(&scratch, double, most)};
    const arn_status status = arn_arena_status(&scratch);
    if (status == ARN_OK && all_are_ready(boomer)) {
        list_rows(boomer, matrix, scale, by_nodes, list);
        discard_hierarchy(boomer);
        hand_over(boomer, list);
    }
    arn_arena_release(&scratch);
    return status != ARN_OK ? status : arn_split_status(boomer->split);
}

void arn_boomer_solve(arn_boomer *boomer, arn_shape shape, const real *b, real *x)
{
    const hypre_api *hypre = &boomer->hypre;
    arn_pick(&boomer->picks, shape, b, boomer->packed);
    if (!all_are_ready(boomer))
        return;
    for (int column = 0; column < shape.width; column++) {
        for (size_t k = 0; k < (size_t)boomer->own; k++)
            boomer->column[k] =
                arn_real_at(boomer->packed, shape.precise, k * shape.width + column);
        hypre->IJVectorSetValues(boomer->vectors[0], boomer->own, NULL, boomer->column);
        hypre->ParVectorSetConstantValues(boomer->objects[1], 0);
        (boomer->is_transposed ? hypre->BoomerAMGSolveT : hypre->BoomerAMGSolve)(
            boomer->solver, boomer->a, boomer->objects[0], boomer->objects[1]);
        hypre->IJVectorGetValues(boomer->vectors[1], boomer->own, NULL, boomer->column);
        for (size_t k = 0; k < (size_t)boomer->own; k++)
            arn_set_real(boomer->packed, shape.precise, k * shape.width + column,
                         boomer->column[k]);
    }
    arn_put(&boomer->picks, shape, boomer->packed, false, x);
}

#endif
