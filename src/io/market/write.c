/* Matrices and dense columns to Matrix Market files. Seventeen digits tell all doubles apart. */
#include "io/output.h"
#include "linalg/matrix.h"

#include <math.h>

arn_status arn_matrix_write(arn_context *context, const arn_matrix *matrix, const char *path)
{
    const arn_csr *rows = &matrix->rows;
    arn_output output;
    arn_output_open_path(&output, context, path);
    arn_output_text(&output, "%%MatrixMarket matrix coordinate real general\n");
    arn_output_print(&output, "%d %d %d\n", rows->rows, rows->columns, arn_csr_entries(rows));
    for (int i = 0; i < rows->rows; i++)
        for (int k = rows->start[i]; k < rows->start[i + 1]; k++)
            arn_output_print(&output, "%d %d %.17g\n", i + 1, rows->column[k] + 1, rows->value[k]);
    return arn_output_close(&output);
}

arn_status arn_columns_write(arn_context *context, const char *path, int rows, int columns,
                             const double *values)
{
    if (rows < 1 || columns < 1)
        return ARN_FAIL(context, ARN_BAD_INPUT,
                        "%s: the columns to write are %d x %d; expected at least one value", path,
                        rows, columns);
    const long count = (long)rows * columns;
    for (long k = 0; k < count; k++)
        if (!isfinite(values[k]))
            return ARN_FAIL(context, ARN_BAD_INPUT,
                            "%s: the value to write at (%ld, %ld) is %g; expected a finite number",
                            path, k % rows, k / rows, values[k]);

    arn_output output;
    arn_output_open_path(&output, context, path);
    arn_output_text(&output, "%%MatrixMarket matrix array real general\n");
    arn_output_print(&output, "%d %d\n", rows, columns);
    for (long k = 0; k < count; k++)
        arn_output_print(&output, "%.17g\n", values[k]);
    return arn_output_close(&output);
}
