#include "match/results/grid_view.h"

#include "io/eclipse.h"
#include "io/folder.h"
#include "reservoir/report/grid_files.h"
#include "reservoir/report/header.h"

arn_status arn_grid_view_open(arn_arena *arena, const arn_model *model, const char *parent,
                              arn_grid_view *view)
{
    *view = (arn_grid_view){model, .cells = ARN_NEW(arena, float, model->grid.active_count)};
    const arn_case files = {arena, model, arn_arena_print(arena, "%s/grid", parent), false};
    ARN_TRY(arn_arena_status(arena));
    ARN_TRY(arn_make_folder(arena->context, files.folder));
    ARN_TRY(arn_write_grid_files(&files));
    return arn_case_open(&files, "UNRST", ARN_OUTPUT_WHOLE, &view->output);
}

static void end_step(arn_grid_view *view)
{
    if (view->step_count > 0)
        arn_eclipse_write_marker(&view->output, "ENDSOL");
}

arn_status arn_grid_view_close(arn_grid_view *view)
{
    end_step(view);
    return arn_output_close(&view->output);
}

void arn_grid_view_begin_step(arn_grid_view *view, double time)
{
    end_step(view);
    const int number = view->step_count++ + (time > 0);
    arn_eclipse_write_ints(&view->output, "SEQNUM", &number, 1);
    arn_write_header(&view->output, view->model, &(arn_header){time, number, number, 0, 1});
    arn_eclipse_write_marker(&view->output, "STARTSOL");
}

void arn_grid_view_add(arn_grid_view *view, const char *name, const double *values,
                       const int *index)
{
    const int count = view->model->grid.active_count;
    for (int active = 0; active < count; active++) {
        const int at = index ? index[active] : active;
        view->cells[active] = at >= 0 ? (float)values[at] : 0;
    }
    arn_eclipse_write_floats(&view->output, name, view->cells, count);
}
