#include "io/market/entries.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum {
    FIRST_ROOM = 1024
};

static arn_status make_room(arn_arena *arena, arn_market_entries *entries)
{
    const size_t room = entries->room ? 2 * entries->room : FIRST_ROOM;
    entries->room = room;
    entries->row = arn_arena_grow(arena, entries->row, room, sizeof(int));
    entries->column = arn_arena_grow(arena, entries->column, room, sizeof(int));
    entries->line = arn_arena_grow(arena, entries->line, room, sizeof(int));
    entries->value = arn_arena_grow(arena, entries->value, room, sizeof(double));
    return arn_arena_status(arena);
}

static arn_status append(arn_line_reader *lines, arn_market_entries *entries, int line, int row,
                         int column, double value)
{
    if (entries->count == INT_MAX)
        return ARN_FAIL_AT(lines, line, "the matrix is too large; expected under 2^31 entries");
    if ((size_t)entries->count == entries->room)
        ARN_TRY(make_room(&lines->arena, entries));
    entries->row[entries->count] = row;
    entries->column[entries->count] = column;
    entries->line[entries->count] = line;
    entries->value[entries->count++] = value;
    return ARN_OK;
}

/* Rules out, for nearly every file, the faults that only sorting can find. */
static bool may_clash(const arn_market_parser *parser, const arn_market_entries *entries)
{
    bool has_lower = false, has_upper = false;
    double magnitude = 0;
    for (int k = 0; k < entries->count; k++) {
        has_lower |= entries->row[k] > entries->column[k];
        has_upper |= entries->row[k] < entries->column[k];
        magnitude += fabs(entries->value[k]);
    }
    return !isfinite(magnitude) ||
           (parser->symmetry != ARN_MARKET_GENERAL && has_lower && has_upper);
}

typedef struct placed_entry {
    long place; /* the same for an entry and its mirror image, in a symmetric file */
    int index;
} placed_entry;

static int compare_places(const void *left, const void *right)
{
    const placed_entry *a = left, *b = right;
    if (a->place != b->place)
        return a->place < b->place ? -1 : 1;
    return a->index - b->index;
}

static arn_status check_clashes(arn_market_parser *parser, const arn_market_entries *entries)
{
    placed_entry *sorted = ARN_NEW(&parser->lines.arena, placed_entry, entries->count);
    if (!sorted)
        return ARN_NO_MEMORY;
    for (int k = 0; k < entries->count; k++) {
        const long i = entries->row[k], j = entries->column[k];
        const bool is_mirrored = parser->symmetry != ARN_MARKET_GENERAL && i < j;
        sorted[k] = (placed_entry){is_mirrored ? i * parser->rows + j : j * parser->rows + i, k};
    }
    qsort(sorted, entries->count, sizeof *sorted, compare_places);

    int first = 0;
    double sum = 0;
    for (int n = 0; n < entries->count; n++) {
        const int k = sorted[n].index, i = entries->row[k] + 1, j = entries->column[k] + 1;
        if (n == 0 || sorted[n].place != sorted[n - 1].place) {
            first = k;
            sum = 0;
        }
        sum += entries->value[k];
        if (entries->row[k] != entries->row[first])
            return ARN_FAIL_AT(&parser->lines, entries->line[k],
                               "entry (%d, %d) mirrors entry (%d, %d) of line %d; "
                               "expected only one of them, or the symmetry general",
                               i, j, j, i, entries->line[first]);
        if (!isfinite(sum))
            return ARN_FAIL_AT(&parser->lines, entries->line[k],
                               "the entries at (%d, %d) add up to %g; expected a finite number", i,
                               j, sum);
    }
    arn_arena_free(&parser->lines.arena, sorted);
    return ARN_OK;
}

static arn_status add_mirror_images(arn_market_parser *parser, arn_market_entries *entries)
{
    const double sign = parser->symmetry == ARN_MARKET_SKEW ? -1 : 1;
    const int listed = entries->count;
    for (int k = 0; k < listed; k++)
        if (entries->row[k] != entries->column[k])
            ARN_TRY(append(&parser->lines, entries, entries->line[k], entries->column[k],
                           entries->row[k], sign * entries->value[k]));
    return ARN_OK;
}

arn_status arn_market_read_entries(arn_market_parser *parser, arn_market_entries *entries)
{
    *entries = (arn_market_entries){0};
    while (parser->entries_read < parser->entries) {
        ARN_TRY(arn_market_next(parser));
        if (!parser->is_array || parser->value != 0)
            ARN_TRY(append(&parser->lines, entries, parser->lines.number, parser->row,
                           parser->column, parser->value));
    }
    ARN_TRY(arn_market_finish(parser));
    if (may_clash(parser, entries))
        ARN_TRY(check_clashes(parser, entries));
    return parser->symmetry == ARN_MARKET_GENERAL ? ARN_OK : add_mirror_images(parser, entries);
}
