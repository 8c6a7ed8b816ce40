#include "io/csv_reader.h"

#include "io/csv_writer.h"

#include <string.h>

static const char NO_BREAK_SPACE[] = "\xC2\xA0";

/* Splits text into records. Cells are copied, without quotes, into `store`. */
typedef struct scanner {
    arn_arena *arena;
    char delimiter;
    const char *at;
    char *store;
    bool is_ours; /* so it has no comments, and its apostrophes guard formulas */
    int line;

    /* The latest record. */
    int record_line, cell_count;
    const char **cells;
    bool has_open_quote;
} scanner;

static bool ends_line(const char *at)
{
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

static void copy_quoted(scanner *scan)
{
    for (scan->at++; *scan->at; scan->at++) {
        if (*scan->at == '"' && *++scan->at != '"') /* two quotes stand for one */
            return;
        scan->line += ends_line(scan->at);
        *scan->store++ = *scan->at;
    }
    scan->has_open_quote = true;
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static char *trim(char *cell)
{
    for (char *space = cell; (space = strstr(space, NO_BREAK_SPACE));)
        space[0] = space[1] = ' ';
    while (is_blank(*cell))
        cell++;
    for (size_t length = strlen(cell); length > 0 && is_blank(cell[length - 1]); length--)
        cell[length - 1] = '\0';
    return cell;
}

static const char *scan_cell(scanner *scan)
{
    char *cell = scan->store;
    scan->at += strspn(scan->at, scan->delimiter == '\t' ? " " : " \t");
    if (*scan->at == '"')
        copy_quoted(scan);
    while (*scan->at && *scan->at != scan->delimiter && !ends_line(scan->at))
        *scan->store++ = *scan->at++;
    *scan->store++ = '\0';
    if (scan->is_ours)
        return cell + (*cell == '\'' && arn_csv_looks_like_formula(cell + 1));
    return trim(cell);
}

/* Empty cells at a record's end do not count. False at the text's end, or without memory. */
static bool scan_record(scanner *scan)
{
    if (!*scan->at)
        return false;
    scan->record_line = scan->line;
    scan->cell_count = 0;
    for (int column = 0;; column++) {
        scan->cells = arn_arena_grow(scan->arena, scan->cells, column + 1, sizeof *scan->cells);
        if (!scan->cells)
            return false;
        scan->cells[column] = scan_cell(scan);
        if (scan->cells[column][0])
            scan->cell_count = column + 1;
        if (*scan->at != scan->delimiter)
            break;
        scan->at++;
    }
    if (*scan->at) {
        scan->at++;
        scan->line++;
    }
    return true;
}

/* Leaves `scan` just after the header, if there is one. */
static bool find_header(scanner *scan, arn_header_test *is_header, void *user)
{
    const scanner start = *scan;
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++) {
        *scan = start;
        scan->delimiter = *delimiter;
        while (scan_record(scan))
            if (scan->cells[0][0] != '#' &&
                is_header(user, &(arn_csv_row){scan->record_line, scan->cell_count, scan->cells}))
                return true;
    }
    return false;
}

static arn_csv_row keep_record(const scanner *scan)
{
    return (arn_csv_row){
        scan->record_line, scan->cell_count,
        arn_arena_copy(scan->arena, scan->cells, scan->cell_count, sizeof *scan->cells)};
}

static arn_status keep_table(scanner *scan, const char *path, arn_csv_table *table)
{
    arn_arena *arena = scan->arena;
    table->delimiter = scan->delimiter;
    table->header = keep_record(scan);
    while (scan_record(scan)) {
        if (scan->has_open_quote)
            return ARN_FAIL(arena->context, ARN_BAD_INPUT, "%s:%d: a quote is never closed", path,
                            scan->record_line);
        if (scan->cell_count == 0 || (!scan->is_ours && scan->cells[0][0] == '#'))
            continue;
        table->rows = arn_arena_grow(arena, table->rows, table->row_count + 1, sizeof *table->rows);
        ARN_TRY(arn_arena_status(arena));
        table->rows[table->row_count++] = keep_record(scan);
    }
    return arn_arena_status(arena);
}

arn_status arn_csv_parse(arn_arena *arena, const char *path, const char *text,
                         arn_header_test *is_header, void *user, arn_csv_table *table)
{
    *table = (arn_csv_table){0};
    if (!text[strspn(text, " \t\r\n")])
        return ARN_FAIL(arena->context, ARN_BAD_INPUT, "%s:1: the file is empty", path);
    scanner scan = {
        .arena = arena, .at = text, .store = ARN_NEW(arena, char, strlen(text) + 1), .line = 1};
    if (!scan.store || !find_header(&scan, is_header, user))
        return arn_arena_status(arena);
    return keep_table(&scan, path, table);
}

arn_status arn_csv_read_back(arn_arena *arena, const char *path, const char *text,
                             arn_csv_table *table)
{
    *table = (arn_csv_table){0};
    scanner scan = {arena,           ',',      text, ARN_NEW(arena, char, strlen(text) + 1),
                    .is_ours = true, .line = 1};
    return scan.store && scan_record(&scan) ? keep_table(&scan, path, table)
                                            : arn_arena_status(arena);
}
