/* The peer: mpirun bench_hypre ROCK smg
 *           mpirun bench_hypre ROCK amg COARSENING AGGRESSIVE_LEVELS STRENGTH INTERPOLATION_WEIGHTS
 *
 * CG with one cycle of hypre's SMG or BoomerAMG. Prints one line of JSON, as bench_pressure does.
 */
#include "rock.h"

#include <HYPRE.h>
#include <HYPRE_parcsr_ls.h>
#include <HYPRE_struct_ls.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ITERATIONS = 500,
    STORED_POINTS = 4 /* of a symmetric stencil */
};
static const double TOLERANCE = 1e-8;

/* Each rank has a run of whole planes. */
typedef struct share {
    pressure_system system;
    int first_plane, end_plane, first, end;
    double *x; /* for all ranks, but zero outside the share */
    double setup_seconds, solve_seconds;
    HYPRE_Int iterations;
} share;

static double now(void)
{
    MPI_Barrier(MPI_COMM_WORLD);
    return MPI_Wtime();
}

static HYPRE_StructMatrix make_stencil_matrix(const share *own, HYPRE_StructGrid grid, int *low,
                                              int *high)
{
    HYPRE_Int offsets[STORED_POINTS][3] = {{0, 0, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    const int *size = own->system.size, strides[STORED_POINTS] = {0, 1, size[0], size[0] * size[1]};
    const arn_matrix_arrays *rows = &own->system.rows;
    HYPRE_StructStencil stencil = NULL;
    HYPRE_StructMatrix matrix = NULL;
    HYPRE_StructStencilCreate(3, STORED_POINTS, &stencil);
    for (int point = 0; point < STORED_POINTS; point++)
        HYPRE_StructStencilSetElement(stencil, point, offsets[point]);
    HYPRE_StructMatrixCreate(MPI_COMM_WORLD, grid, stencil, &matrix);
    HYPRE_StructMatrixSetSymmetric(matrix, 1);
    HYPRE_StructMatrixInitialize(matrix);

    double *values = new_numbers((size_t)STORED_POINTS * (own->end - own->first));
    for (int cell = own->first; cell < own->end; cell++)
        for (int k = rows->start[cell]; k < rows->start[cell + 1]; k++)
            for (int point = 0; point < STORED_POINTS; point++)
                if (rows->column[k] == cell - strides[point])
                    values[STORED_POINTS * (cell - own->first) + point] = rows->value[k];
    HYPRE_StructMatrixSetBoxValues(matrix, low, high, STORED_POINTS, (HYPRE_Int[]){0, 1, 2, 3},
                                   values);
    HYPRE_StructMatrixAssemble(matrix);
    free(values);
    return matrix;
}

static void solve_with_smg(share *own)
{
    const int *size = own->system.size;
    int low[3] = {0, 0, own->first_plane}, high[3] = {size[0] - 1, size[1] - 1, own->end_plane - 1};
    HYPRE_StructGrid grid = NULL;
    HYPRE_StructGridCreate(MPI_COMM_WORLD, 3, &grid);
    HYPRE_StructGridSetExtents(grid, low, high);
    HYPRE_StructGridAssemble(grid);
    HYPRE_StructMatrix matrix = make_stencil_matrix(own, grid, low, high);
    HYPRE_StructVector vectors[2];
    for (int k = 0; k < 2; k++) {
        HYPRE_StructVectorCreate(MPI_COMM_WORLD, grid, &vectors[k]);
        HYPRE_StructVectorInitialize(vectors[k]);
        HYPRE_StructVectorSetBoxValues(vectors[k], low, high,
                                       (k ? own->x : own->system.b) + own->first);
        HYPRE_StructVectorAssemble(vectors[k]);
    }

    const double start = now();
    HYPRE_StructSolver cg = NULL, cycle = NULL;
    HYPRE_StructSMGCreate(MPI_COMM_WORLD, &cycle);
    HYPRE_StructSMGSetMaxIter(cycle, 1);
    HYPRE_StructSMGSetTol(cycle, 0);
    HYPRE_StructSMGSetZeroGuess(cycle);
    HYPRE_StructPCGCreate(MPI_COMM_WORLD, &cg);
    HYPRE_StructPCGSetTol(cg, TOLERANCE);
    HYPRE_StructPCGSetTwoNorm(cg, 1);
    HYPRE_StructPCGSetMaxIter(cg, MAX_ITERATIONS);
    HYPRE_StructPCGSetPrecond(cg, HYPRE_StructSMGSolve, HYPRE_StructSMGSetup, cycle);
    HYPRE_StructPCGSetup(cg, matrix, vectors[0], vectors[1]);
    own->setup_seconds = now() - start;
    HYPRE_StructPCGSolve(cg, matrix, vectors[0], vectors[1]);
    own->solve_seconds = now() - start - own->setup_seconds;
    HYPRE_StructPCGGetNumIterations(cg, &own->iterations);
    HYPRE_StructVectorGetBoxValues(vectors[1], low, high, own->x + own->first);
}

static HYPRE_ParCSRMatrix make_row_matrix(const share *own)
{
    const arn_matrix_arrays *rows = &own->system.rows;
    HYPRE_IJMatrix builder = NULL;
    HYPRE_IJMatrixCreate(MPI_COMM_WORLD, own->first, own->end - 1, own->first, own->end - 1,
                         &builder);
    HYPRE_IJMatrixSetObjectType(builder, HYPRE_PARCSR);
    HYPRE_IJMatrixInitialize(builder);
    for (HYPRE_BigInt row = own->first; row < own->end; row++) {
        HYPRE_Int count = rows->start[row + 1] - rows->start[row];
        HYPRE_IJMatrixSetValues(builder, 1, &count, &row, rows->column + rows->start[row],
                                rows->value + rows->start[row]);
    }
    HYPRE_IJMatrixAssemble(builder);
    void *matrix = NULL;
    HYPRE_IJMatrixGetObject(builder, &matrix);
    return matrix;
}

static void solve_with_amg(share *own, char **settings)
{
    HYPRE_ParCSRMatrix matrix = make_row_matrix(own);
    HYPRE_IJVector builders[2];
    void *vectors[2];
    for (int k = 0; k < 2; k++) {
        HYPRE_IJVectorCreate(MPI_COMM_WORLD, own->first, own->end - 1, &builders[k]);
        HYPRE_IJVectorSetObjectType(builders[k], HYPRE_PARCSR);
        HYPRE_IJVectorInitialize(builders[k]);
        HYPRE_IJVectorSetValues(builders[k], own->end - own->first, NULL,
                                (k ? own->x : own->system.b) + own->first);
        HYPRE_IJVectorAssemble(builders[k]);
        HYPRE_IJVectorGetObject(builders[k], &vectors[k]);
    }

    const double start = now();
    HYPRE_Solver cg = NULL, cycle = NULL;
    HYPRE_BoomerAMGCreate(&cycle);
    HYPRE_BoomerAMGSetMaxIter(cycle, 1);
    HYPRE_BoomerAMGSetTol(cycle, 0);
    HYPRE_BoomerAMGSetCoarsenType(cycle, (HYPRE_Int)strtol(settings[0], NULL, 10));
    HYPRE_BoomerAMGSetAggNumLevels(cycle, (HYPRE_Int)strtol(settings[1], NULL, 10));
    HYPRE_BoomerAMGSetStrongThreshold(cycle, strtod(settings[2], NULL));
    HYPRE_BoomerAMGSetPMaxElmts(cycle, (HYPRE_Int)strtol(settings[3], NULL, 10));
    HYPRE_ParCSRPCGCreate(MPI_COMM_WORLD, &cg);
    HYPRE_ParCSRPCGSetTol(cg, TOLERANCE);
    HYPRE_ParCSRPCGSetTwoNorm(cg, 1);
    HYPRE_ParCSRPCGSetMaxIter(cg, MAX_ITERATIONS);
    HYPRE_ParCSRPCGSetPrecond(cg, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, cycle);
    HYPRE_ParCSRPCGSetup(cg, matrix, vectors[0], vectors[1]);
    own->setup_seconds = now() - start;
    HYPRE_ParCSRPCGSolve(cg, matrix, vectors[0], vectors[1]);
    own->solve_seconds = now() - start - own->setup_seconds;
    HYPRE_ParCSRPCGGetNumIterations(cg, &own->iterations);
    HYPRE_IJVectorGetValues(builders[1], own->end - own->first, NULL, own->x + own->first);
}

int main(int count, char **words)
{
    const int is_smg = count == 3 && strcmp(words[2], "smg") == 0;
    if (!is_smg && count != 7)
        return EXIT_FAILURE;
    int rank = 0, ranks = 1;
    MPI_Init(&count, &words);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    HYPRE_Init();

    share own = {.system = make_pressure_system(words[1], (int[]){1, 1, 1})};
    const int *size = own.system.size, cells = own.system.rows.order;
    own.first_plane = size[2] * rank / ranks;
    own.end_plane = size[2] * (rank + 1) / ranks;
    own.first = own.first_plane * size[0] * size[1];
    own.end = own.end_plane * size[0] * size[1];
    own.x = new_numbers(cells);
    if (is_smg)
        solve_with_smg(&own);
    else
        solve_with_amg(&own, words + 3);

    MPI_Allreduce(MPI_IN_PLACE, own.x, cells, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0)
        printf("{\"setup\": %g, \"solve\": %g, \"iterations\": %d, \"residual\": %g}\n",
               own.setup_seconds, own.solve_seconds, (int)own.iterations,
               true_residual(&own.system.rows, own.system.b, own.x));
    free(own.x);
    HYPRE_Finalize();
    return MPI_Finalize();
}
