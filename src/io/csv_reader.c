#include "io/csv_reader.h"

#include "io/line_reader.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    READ_SIZE = 1 << 16,
    LARGEST_FILE = 1 << 30
};

static const char NO_BREAK_SPACE[] = "\xC2\xA0";

/* Splits text into records. Cells are copied, without quotes, into `store`. */
typedef struct scanner {
    arn_arena *arena;
    char delimiter;
    const char *at;
    char *store;
    int line;

    /* The latest record. */
    int record_line, cell_count;
    const char **cells;
    bool has_open_quote;
} scanner;

/* Where the columns asked for are, in the row that has the most of them. */
typedef struct header {
    char delimiter;
    int line, width, found;
    int *place; /* -1 for a column that the row lacks */
    const char *repeated;
} header;

static arn_status read_stream(arn_arena *arena, const char *path, FILE *file, char **text)
{
    size_t size = 0;
    *text = NULL;
    do {
        *text = arn_arena_grow(arena, *text, size + READ_SIZE + 1, 1);
        if (!*text)
            return ARN_NO_MEMORY;
        const size_t count = fread(*text + size, 1, READ_SIZE, file);
        if (ferror(file))
            return ARN_FAIL(arena->context, ARN_BAD_INPUT, "%s: cannot read: %s", path,
                            strerror(errno));
        if (memchr(*text + size, '\0', count))
            return ARN_FAIL(arena->context, ARN_BAD_INPUT,
                            "%s:1: this is a workbook, UTF-16 or other binary data; "
                            "save it as CSV in UTF-8",
                            path);
        size += count;
        if (size > LARGEST_FILE)
            return ARN_FAIL(arena->context, ARN_BAD_INPUT, "%s: the file is over 1 GB", path);
    } while (!feof(file));
    return ARN_OK;
}

static arn_status read_text(arn_arena *arena, const char *path, const char **text)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return ARN_FAIL(arena->context, ARN_BAD_INPUT, "%s: cannot open: %s", path,
                        strerror(errno));
    char *bytes;
    const arn_status status = read_stream(arena, path, file, &bytes);
    fclose(file);
    ARN_TRY(status);
    const size_t mark = strlen(ARN_BYTE_ORDER_MARK);
    *text = strncmp(bytes, ARN_BYTE_ORDER_MARK, mark) == 0 ? bytes + mark : bytes;
    return ARN_OK;
}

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

static int find_cell(const scanner *scan, const char *name, int first)
{
    for (int cell = first; cell < scan->cell_count; cell++)
        if (strcasecmp(scan->cells[cell], name) == 0)
            return cell;
    return -1;
}

static void try_as_header(const scanner *scan, const char *const *columns, int column_count,
                          header *best)
{
    int found = 0;
    for (int column = 0; column < column_count; column++)
        found += find_cell(scan, columns[column], 0) >= 0;
    if (found <= best->found)
        return;
    *best =
        (header){scan->delimiter, scan->record_line, scan->cell_count, found, best->place, NULL};
    for (int column = 0; column < column_count; column++) {
        best->place[column] = find_cell(scan, columns[column], 0);
        if (find_cell(scan, columns[column], best->place[column] + 1) >= 0)
            best->repeated = columns[column];
    }
}

/* Leaves `scan` just after the header, if there is a complete one. */
static void find_header(scanner *scan, const char *const *columns, int column_count, header *best)
{
    const scanner start = *scan;
    for (const char *delimiter = ",;\t"; *delimiter && best->found < column_count; delimiter++) {
        *scan = start;
        scan->delimiter = *delimiter;
        while (best->found < column_count && scan_record(scan))
            try_as_header(scan, columns, column_count, best);
    }
}

static arn_status check_header(arn_arena *arena, const char *path, const header *head,
                               const char *const *columns, int column_count)
{
    if (head->repeated)
        return ARN_FAIL(arena->context, ARN_BAD_INPUT, "%s:%d: two columns are named '%s'", path,
                        head->line, head->repeated);
    if (head->found == column_count)
        return ARN_OK;

    const char *missing = "";
    for (int column = 0; column < column_count && missing; column++)
        if (head->found == 0 || head->place[column] < 0)
            missing =
                arn_arena_print(arena, "%s%s'%s'", missing, *missing ? ", " : "", columns[column]);
    if (!missing)
        return ARN_NO_MEMORY;
    return ARN_FAIL(arena->context, ARN_BAD_INPUT, "%s:%d: %s %s", path, head->line,
                    head->found ? "the header lacks" : "no header found; expected a row that names",
                    missing);
}

static arn_status add_row(const scanner *scan, const header *head, arn_csv_table *table)
{
    table->rows =
        arn_arena_grow(scan->arena, table->rows, table->row_count + 1, sizeof *table->rows);
    const char **cells = ARN_NEW(scan->arena, const char *, head->found);
    if (!table->rows || !cells)
        return ARN_NO_MEMORY;
    for (int column = 0; column < head->found; column++) {
        const int place = head->place[column];
        cells[column] = place < scan->cell_count ? scan->cells[place] : "";
    }
    table->rows[table->row_count++] =
        (arn_csv_row){scan->record_line, scan->cell_count > head->width, cells};
    return ARN_OK;
}

arn_status arn_csv_read(arn_arena *arena, const char *path, const char *const *columns,
                        int column_count, arn_csv_table *table)
{
    scanner scan = {.arena = arena, .line = 1};
    ARN_TRY(read_text(arena, path, &scan.at));
    if (!scan.at[strspn(scan.at, " \t\r\n")])
        return ARN_FAIL(arena->context, ARN_BAD_INPUT, "%s:1: the file is empty", path);

    scan.store = ARN_NEW(arena, char, strlen(scan.at) + 1);
    header head = {.line = 1, .place = ARN_NEW(arena, int, column_count)};
    if (!scan.store || !head.place)
        return ARN_NO_MEMORY;
    find_header(&scan, columns, column_count, &head);
    ARN_TRY(arn_arena_status(arena));
    ARN_TRY(check_header(arena, path, &head, columns, column_count));

    *table = (arn_csv_table){.delimiter = head.delimiter, .header_line = head.line};
    while (scan_record(&scan)) {
        if (scan.has_open_quote)
            return ARN_FAIL(arena->context, ARN_BAD_INPUT, "%s:%d: a quote is never closed", path,
                            scan.record_line);
        if (scan.cell_count > 0 && scan.cells[0][0] != '#')
            ARN_TRY(add_row(&scan, &head, table));
    }
    return arn_arena_status(arena);
}
