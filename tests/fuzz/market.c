/* Matrix Market files, as a matrix and as columns. What is accepted must read back the same. */
#include "core/context.h"
#include "fuzz/harness.h"

#include <stdlib.h>

enum {
    ROWS = 4
};

const char *const FUZZED_FILES[] = {"system.mtx", "sides.mtx", NULL};

static bool are_same(arn_context *context, arn_matrix *first, arn_matrix *second)
{
    arn_matrix_arrays a = ARN_MATRIX_ARRAYS_INIT, b = ARN_MATRIX_ARRAYS_INIT;
    if (arn_matrix_convert(context, first, ARN_FORMAT_COO, &a) != ARN_OK ||
        arn_matrix_convert(context, second, ARN_FORMAT_COO, &b) != ARN_OK)
        return true; /* for lack of memory */
    bool is_same = a.order == b.order && a.count == b.count;
    for (int k = 0; is_same && k < a.count; k++)
        is_same = a.row[k] == b.row[k] && a.column[k] == b.column[k] && a.value[k] == b.value[k];
    return is_same;
}

static arn_status read_as_matrix(arn_context *context, const char *path)
{
    arn_matrix *matrix = NULL, *again = NULL;
    ARN_TRY(arn_matrix_read(context, path, &matrix));
    arn_status status = arn_matrix_write(context, matrix, "out");
    if (status == ARN_OK)
        status = arn_matrix_read(context, "out", &again);
    if (status == ARN_BAD_INPUT || (again && !are_same(context, matrix, again)))
        abort();
    arn_matrix_destroy(again);
    arn_matrix_destroy(matrix);
    return status;
}

arn_status read_fuzzed_file(arn_context *context, const char *path)
{
    if (path == FUZZED_FILES[0])
        return read_as_matrix(context, path);
    int columns = 0;
    double *values = NULL;
    const arn_status status = arn_columns_read(context, path, ROWS, &columns, &values);
    arn_columns_free(values);
    return status;
}
