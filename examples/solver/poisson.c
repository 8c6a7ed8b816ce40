/* Solves -u'' = 1 between u(0) = 0 and u(1) = 0, whose solution is x (1 - x) / 2. */
#include <arenite/solver.h>

#include <stdio.h>

enum {
    POINTS = 199 /* inside the interval */
};

/* Row i is (-u[i - 1] + 2 u[i] - u[i + 1]) / h^2. */
static arn_status create_matrix(arn_context *context, arn_matrix **matrix)
{
    const double h = 1.0 / (POINTS + 1);
    int start[POINTS + 1] = {0}, column[3 * POINTS], count = 0;
    double value[3 * POINTS];
    for (int i = 0; i < POINTS; i++) {
        for (int j = i - 1; j <= i + 1; j++) {
            if (j < 0 || j == POINTS)
                continue;
            column[count] = j;
            value[count++] = (j == i ? 2 : -1) / (h * h);
        }
        start[i + 1] = count;
    }

    arn_matrix_arrays arrays = ARN_MATRIX_ARRAYS_INIT;
    arrays.format = ARN_FORMAT_CSR;
    arrays.order = POINTS;
    arrays.start = start;
    arrays.column = column;
    arrays.value = value;
    return arn_matrix_create(context, &arrays, matrix); /* copies the arrays */
}

int main(void)
{
    arn_context *context = arn_context_create();
    if (!context)
        return 1;

    double b[POINTS], u[POINTS];
    for (int i = 0; i < POINTS; i++)
        b[i] = 1;
    arn_solver_options options = ARN_SOLVER_OPTIONS_INIT;
    options.method = ARN_METHOD_CG;

    arn_matrix *matrix = NULL;
    arn_solver *solver = NULL;
    arn_solve_result result;
    arn_status status = create_matrix(context, &matrix);
    if (status == ARN_OK)
        status = arn_solver_create(context, matrix, &options, &solver);
    if (status == ARN_OK)
        status = arn_solver_solve(solver, 0, 1, b, u, &result);

    if (status == ARN_OK)
        printf("u(1/2) = %.6f after %d iterations, with a relative residual of %.1e\n",
               u[POINTS / 2], result.iterations, result.residual);
    else
        fprintf(stderr, "%s\n", arn_context_message(context));

    arn_solver_destroy(solver);
    arn_matrix_destroy(matrix);
    arn_context_destroy(context);
    return status == ARN_OK ? 0 : 1;
}
