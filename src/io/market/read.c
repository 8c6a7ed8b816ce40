/* Matrices and dense columns from Matrix Market files. */
#include "arenite/matrix.h"
#include "io/market/entries.h"

enum {
    MOST_EMPTY_COLUMNS = 2048 /* they take memory on the header's word alone */
};

#define REFUSE_SIZES(parser, ...) ARN_FAIL_AT(&(parser)->lines, (parser)->size_line, __VA_ARGS__)

static arn_status read_matrix(arn_market_parser *parser, arn_matrix **matrix)
{
    if (parser->rows != parser->columns)
        return REFUSE_SIZES(parser,
                            "the matrix is %d x %d, not square; expected as many columns as rows",
                            parser->rows, parser->columns);
    arn_market_entries entries;
    ARN_TRY(arn_market_read_entries(parser, &entries));
    if (entries.count < parser->rows)
        return REFUSE_SIZES(parser,
                            "the matrix is singular, with %d entries in %d rows; "
                            "expected an entry in every row",
                            entries.count, parser->rows);
    arn_arena_free(&parser->lines.arena, entries.line);

    arn_matrix_arrays arrays = ARN_MATRIX_ARRAYS_INIT;
    arrays.format = ARN_FORMAT_COO;
    arrays.order = parser->rows;
    arrays.count = entries.count;
    arrays.row = entries.row;
    arrays.column = entries.column;
    arrays.value = entries.value;
    return arn_matrix_create(parser->lines.arena.context, &arrays, matrix);
}

arn_status arn_matrix_read(arn_context *context, const char *path, arn_matrix **matrix)
{
    *matrix = NULL;
    arn_market_parser parser;
    arn_status status = arn_market_open(&parser, context, path);
    if (status == ARN_OK)
        status = read_matrix(&parser, matrix);
    arn_lines_close(&parser.lines);
    return status;
}

/* A general array is in the order of the columns already. */
static arn_status read_in_order(arn_market_parser *parser, arn_arena *arena, double **values)
{
    for (long k = 0; k < parser->entries; k++) {
        ARN_TRY(arn_market_next(parser));
        *values = arn_arena_grow(arena, *values, k + 1, sizeof(double));
        if (!*values)
            return ARN_NO_MEMORY;
        (*values)[k] = parser->value;
    }
    return arn_market_finish(parser);
}

static arn_status read_scattered(arn_market_parser *parser, arn_arena *arena, double **values)
{
    arn_market_entries entries;
    ARN_TRY(arn_market_read_entries(parser, &entries));
    if (parser->columns - entries.count > MOST_EMPTY_COLUMNS)
        return REFUSE_SIZES(parser,
                            "the file has %d columns but only %d entries; "
                            "expected at most %d columns more than entries",
                            parser->columns, entries.count, MOST_EMPTY_COLUMNS);
    *values = ARN_NEW(arena, double, (size_t)parser->rows * parser->columns);
    if (!*values)
        return ARN_NO_MEMORY;
    for (int k = 0; k < entries.count; k++)
        (*values)[(size_t)entries.column[k] * parser->rows + entries.row[k]] += entries.value[k];
    return ARN_OK;
}

static arn_status read_columns(arn_market_parser *parser, int rows, arn_arena *arena,
                               double **values)
{
    if (parser->rows != rows)
        return REFUSE_SIZES(parser,
                            "the columns have the wrong length, %d rows; "
                            "expected %d, the order of the matrix",
                            parser->rows, rows);
    if (parser->is_array && parser->symmetry == ARN_MARKET_GENERAL)
        return read_in_order(parser, arena, values);
    return read_scattered(parser, arena, values);
}

arn_status arn_columns_read(arn_context *context, const char *path, int rows, int *columns,
                            double **values)
{
    *values = NULL;
    arn_arena arena = {.context = context};
    arn_market_parser parser;
    arn_status status = arn_market_open(&parser, context, path);
    if (status == ARN_OK)
        status = read_columns(&parser, rows, &arena, values);
    arn_lines_close(&parser.lines);

    *columns = status == ARN_OK ? parser.columns : 0;
    if (status != ARN_OK) {
        arn_arena_release(&arena);
        *values = NULL;
    }
    return status;
}

void arn_columns_free(double *values)
{
    /* The values were alone in their arena, so any other can stand in for it. */
    arn_arena_free(&(arn_arena){0}, values);
}
