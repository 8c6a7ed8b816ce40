/* The peer: mpirun bench_petsc -matrix A.mtx [-rhs B.mtx] [-blocks] [PETSc's options]
 *
 * Prints one line of JSON. Set-up runs from the rows in memory to a preconditioner that
 * is ready. */
#include "system.h"

#include <petscksp.h>
#include <stdbool.h>

enum {
    MOST_REPEATS = 99
};
static const double SECONDS_TO_SPEND = 0.3;

typedef struct trial {
    double setup_seconds, solve_seconds;
    PetscInt steps;
} trial;

/* Each rank takes an equal run of the rows of blocks. */
static PetscErrorCode assemble(const arn_matrix_arrays *arrays, int block, bool as_blocks,
                               Mat *matrix)
{
    PetscInt whole = arrays->order / block, own = PETSC_DECIDE, end = 0;
    PetscCall(PetscSplitOwnership(PETSC_COMM_WORLD, &own, &whole));
    PetscCallMPI(MPI_Scan(&own, &end, 1, MPIU_INT, MPI_SUM, PETSC_COMM_WORLD));
    const PetscInt per_block = as_blocks ? 1 : block, rows = own * per_block;
    const int *start = arrays->start + (end - own) * per_block;
    PetscInt *own_start = NULL;
    PetscCall(PetscMalloc1(rows + 1, &own_start));
    for (PetscInt i = 0; i <= rows; i++)
        own_start[i] = start[i] - start[0];

    const int *columns = arrays->column + start[0];
    const double *values = arrays->value + (size_t)start[0] * (as_blocks ? block * block : 1);
    PetscCall(MatCreate(PETSC_COMM_WORLD, matrix));
    PetscCall(MatSetSizes(*matrix, own * block, own * block, arrays->order, arrays->order));
    PetscCall(MatSetBlockSize(*matrix, block));
    PetscCall(MatSetType(*matrix, as_blocks ? MATBAIJ : MATAIJ));
    PetscCall(MatMPIAIJSetPreallocationCSR(*matrix, own_start, columns, values));
    PetscCall(MatMPIBAIJSetPreallocationCSR(*matrix, block, own_start, columns, values));
    return PetscFree(own_start);
}

static double now(void)
{
    MPI_Barrier(PETSC_COMM_WORLD);
    return MPI_Wtime();
}

/* Leaves each rank's part of the solution in x. */
static PetscErrorCode solve(const arn_matrix_arrays *arrays, int block, bool as_blocks,
                            const double *b, double *x, trial *result)
{
    Mat matrix = NULL;
    KSP solver = NULL;
    Vec own_b = NULL, own_x = NULL;
    PetscInt first = 0, end = 0;
    const double start = now();
    PetscCall(assemble(arrays, block, as_blocks, &matrix));
    PetscCall(MatGetOwnershipRange(matrix, &first, &end));
    PetscCall(VecCreateMPIWithArray(PETSC_COMM_WORLD, block, end - first, arrays->order, b + first,
                                    &own_b));
    PetscCall(VecCreateMPIWithArray(PETSC_COMM_WORLD, block, end - first, arrays->order, x + first,
                                    &own_x));
    PetscCall(KSPCreate(PETSC_COMM_WORLD, &solver));
    PetscCall(KSPSetOperators(solver, matrix, matrix));
    PetscCall(KSPSetTolerances(solver, 1e-8, 0, PETSC_MAX_REAL, 5000));
    PetscCall(KSPSetFromOptions(solver));
    PetscCall(KSPSetUp(solver));
    PetscCall(KSPSetUpOnBlocks(solver));
    const double ready = now();
    PetscCall(KSPSolve(solver, own_b, own_x));
    *result = (trial){ready - start, now() - ready, 0};

    PetscCall(KSPGetIterationNumber(solver, &result->steps));
    PetscCall(KSPDestroy(&solver));
    PetscCall(VecDestroy(&own_b));
    PetscCall(VecDestroy(&own_x));
    return MatDestroy(&matrix);
}

int main(int count, char **words)
{
    PetscCall(PetscInitialize(&count, &words, NULL, NULL));
    char matrix_path[PETSC_MAX_PATH_LEN] = "", b_path[PETSC_MAX_PATH_LEN] = "";
    PetscBool has_b = PETSC_FALSE, as_blocks = PETSC_FALSE;
    PetscCall(PetscOptionsGetString(NULL, NULL, "-matrix", matrix_path, sizeof matrix_path, NULL));
    PetscCall(PetscOptionsGetString(NULL, NULL, "-rhs", b_path, sizeof b_path, &has_b));
    PetscCall(PetscOptionsHasName(NULL, NULL, "-blocks", &as_blocks));

    arn_context *context = arn_context_create();
    const linear_system system = read_system(context, matrix_path, has_b ? b_path : NULL);
    arn_matrix_arrays arrays = ARN_MATRIX_ARRAYS_INIT;
    require(context, arn_matrix_convert(context, system.matrix,
                                        as_blocks ? ARN_FORMAT_BSR : ARN_FORMAT_CSR, &arrays));

    double *x = new_numbers(system.order), setup[MOST_REPEATS], solving[MOST_REPEATS];
    trial last = {0};
    int repeats = 0;
    for (double spent = 0; repeats < MOST_REPEATS && spent < SECONDS_TO_SPEND; repeats++) {
        PetscCall(
            solve(&arrays, arn_matrix_block_size(system.matrix), as_blocks, system.b, x, &last));
        setup[repeats] = last.setup_seconds;
        solving[repeats] = last.solve_seconds;
        spent += last.setup_seconds + last.solve_seconds;
        PetscCallMPI(MPI_Bcast(&spent, 1, MPI_DOUBLE, 0, PETSC_COMM_WORLD));
    }

    PetscCallMPI(
        MPI_Allreduce(MPI_IN_PLACE, x, system.order, MPI_DOUBLE, MPI_SUM, PETSC_COMM_WORLD));
    require(context, arn_matrix_convert(context, system.matrix, ARN_FORMAT_CSR, &arrays));
    const double residual = true_residual(&arrays, system.b, x);
    PetscCall(
        PetscPrintf(PETSC_COMM_WORLD,
                    "{\"setup\": %.6e, \"solve\": %.6e, \"iterations\": %d, \"residual\": %.6e}\n",
                    median(setup, repeats), median(solving, repeats), 2 * (int)last.steps,
                    residual < 1e300 ? residual : 1e300));
    free(x);
    return PetscFinalize();
}
