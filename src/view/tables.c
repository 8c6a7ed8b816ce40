/* The CSV files that have something to plot. */
#include "io/csv_reader.h"
#include "io/number_text.h"
#include "io/text_file.h"
#include "view/view.h"

#include <math.h>
#include <unistd.h>

enum {
    MOST_ROWS = 20000 /* of a history, which is thinned evenly beyond that */
};

static const struct {
    const char *commands, *name;
} TABLES[] = {{"run match sens", "wells"},
              {"match", "misfit"},
              {"match", "misfit_by_well"},
              {"match", "fit"},
              {"sens", "rows"},
              {"dns", "history"},
              {"dns", "profiles"},
              {"dns", "spectra"}};

static const char *path_of(arn_view *view, const char *name)
{
    bool is_known = false;
    for (int n = 0; view->record && n < ARN_COUNT_OF(TABLES); n++)
        is_known |= strcmp(name, TABLES[n].name) == 0 && strstr(TABLES[n].commands, view->command);
    const bool is_of_grid = strcmp(name, "wells") == 0;
    const char *stem = is_of_grid ? arn_view_grid_stem(view) : name;
    if (!is_known || !stem)
        return NULL;
    const char *path = arn_arena_print(&view->arena, "%s/%s%s.csv", view->folder, stem,
                                       is_of_grid ? ".WELLS" : "");
    return path && access(path, F_OK) == 0 ? path : NULL;
}

arn_status arn_view_list_tables(arn_view *view)
{
    arn_json_begin_array(&view->json, "tables");
    for (int n = 0; n < ARN_COUNT_OF(TABLES); n++)
        if (path_of(view, TABLES[n].name))
            arn_json_string(&view->json, NULL, TABLES[n].name);
    arn_json_end_array(&view->json);
    return ARN_OK;
}

arn_status arn_view_choose_tables(arn_view *view, arn_names *queries)
{
    for (int n = 0; n < ARN_COUNT_OF(TABLES); n++)
        if (path_of(view, TABLES[n].name))
            arn_add_name(&view->arena, queries,
                         arn_arena_print(&view->arena, "table?name=%s", TABLES[n].name));
    return ARN_OK;
}

arn_status arn_view_table(arn_view *view)
{
    const char *path = path_of(view, arn_view_word(view, "name", "")), *text;
    if (!path)
        return ARN_VIEW_REFUSE(view, "%s", "there is no such table");
    ARN_TRY(arn_read_text(&view->arena, path, &text));
    arn_csv_table table;
    ARN_TRY(arn_csv_read_back(&view->arena, path, text, &table));

    const int rows =
        arn_view_is_of(view, "dns") && table.row_count > MOST_ROWS ? MOST_ROWS : table.row_count;
    arn_json *json = &view->json;
    for (int column = 0; column < table.header.count; column++) {
        const char *name = table.header.cells[column];
        const bool is_text = strcmp(name, "well") == 0; /* even if it is called 1E3 */
        arn_json_begin_array(json, name);
        for (int row = 0; row < rows; row++) {
            const char *cell =
                arn_csv_cell(&table.rows[arn_view_spread(row, rows, table.row_count)], column);
            double number = NAN;
            if (is_text || (*cell && !arn_parse_number(cell, '.', &number)))
                arn_json_string(json, NULL, cell);
            else
                arn_json_number(json, NULL, number);
        }
        arn_json_end_array(json);
    }
    return ARN_OK;
}
