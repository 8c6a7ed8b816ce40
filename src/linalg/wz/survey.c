/* Whether a matrix is dominant, and whether that proves it regular.
 *
 * It does if a chain of entries leads from every row to one with a margin (Shivakumar and Chew,
 * 1974). That is a matter of the pattern, so it also holds where a high contrast makes the matrix
 * look singular to any estimate of its condition. */
#include "linalg/wz/wz.h"

#include <math.h>

enum {
    MOST_SWEEPS = 32 /* along the chains; what they leave in doubt is tried numerically */
};

typedef struct survey_task {
    const arn_wz *wz;
    unsigned char *marks;
    arn_row_survey *found;
    int shares;
} survey_task;

static void survey_share(const void *arguments, int item, int share)
{
    (void)share;
    const survey_task *task = arguments;
    const arn_wz *wz = task->wz;
    const arn_span rows = arn_span_part((arn_span){0, wz->matrix.rows}, item, task->shares);
    task->found[item] = arn_row_passes_for(&wz->backend)
                            ->survey(&wz->matrix, (int)rows.begin, (int)rows.end, task->marks);
}

static arn_status refuse_row(const arn_wz *wz, int i)
{
    arn_context *context = wz->arena.context;
    arn_stretch row[ARN_STRETCHES];
    arn_wz_row(&wz->matrix, i, row);
    bool is_empty = true;
    for (const arn_stretch *stretch = row; stretch < row + ARN_STRETCHES; stretch++)
        for (int k = 0; k < stretch->count; k++) {
            is_empty &= stretch->value[k] == 0;
            if (!isfinite(stretch->value[k]))
                return ARN_FAIL(context, ARN_BAD_INPUT,
                                "counting from 1, entry (%d, %d) is %g; expected a finite number",
                                i + 1, arn_stretch_column(stretch, k) + 1, stretch->value[k]);
        }
    return ARN_FAIL(context, ARN_BAD_INPUT,
                    is_empty
                        ? "the matrix is singular: counting from 1, row %d is all zero"
                        : "counting from 1, the sum of row %d overflows; scale the matrix down",
                    i + 1);
}

static arn_status survey_rows(arn_wz *wz, unsigned char *marks)
{
    arn_row_survey found[ARN_MAX_THREADS];
    const survey_task task = {wz, marks, found, arn_team_size(wz->backend.team)};
    arn_for_items(&wz->backend, (arn_span){0, task.shares}, survey_share, &task);

    arn_wz_survey *survey = &wz->survey;
    *survey = (arn_wz_survey){ARN_NOT_DOMINANT, 0, INFINITY, INFINITY, -1};
    for (const arn_row_survey *own = found; own < found + task.shares; own++) {
        if (own->faulty_row >= 0)
            return refuse_row(wz, own->faulty_row);
        if (own->least_margin < survey->least_margin) {
            survey->least_margin = own->least_margin;
            survey->worst_row = own->worst_row;
        }
        survey->least_diagonal = fmin(survey->least_diagonal, own->least_diagonal);
    }
    return ARN_OK;
}

/* A diagonal that was formed as the sum of the rest may miss it by this much. */
static double slack(const arn_wz *wz)
{
    return 4 * (wz->matrix.longest_row + 1.0) * ARN_ROUNDING;
}

static arn_status survey_columns(arn_wz *wz, arn_arena *scratch, unsigned char *marks)
{
    const int n = wz->matrix.rows;
    double *norms = ARN_NEW(scratch, double, n), *diagonals = ARN_NEW(scratch, double, n);
    ARN_TRY(arn_arena_status(scratch));
    for (int i = 0; i < n; i++) {
        arn_stretch row[ARN_STRETCHES];
        arn_wz_row(&wz->matrix, i, row);
        diagonals[i] = fabs(arn_stretch_entry(&row[1], i));
        for (const arn_stretch *stretch = row; stretch < row + ARN_STRETCHES; stretch++)
            for (int k = 0; k < stretch->count; k++)
                norms[arn_stretch_column(stretch, k)] += fabs(stretch->value[k]);
    }

    bool is_dominant = true;
    for (int j = 0; j < n; j++) {
        if (norms[j] == 0)
            return ARN_FAIL(scratch->context, ARN_BAD_INPUT,
                            "the matrix is singular: counting from 1, column %d is all zero",
                            j + 1);
        const double margin = 2 - norms[j] / diagonals[j];
        is_dominant &= margin >= -slack(wz);
        marks[j] = margin > ARN_LEAST_STRICT_MARGIN ? ARN_ANCHORED : 0;
    }
    wz->survey.dominance = is_dominant ? ARN_DOMINANT_BY_COLUMNS : ARN_NOT_DOMINANT;
    return ARN_OK;
}

/* Most chains run between neighbours, and need no second look at the matrix. Returns the first row
 * that is left, or -1. */
static int anchor_neighbours(unsigned char *marks, int n)
{
    unsigned carried = 0;
    for (int i = 0; i < n; i++) {
        carried = (marks[i] | (carried & marks[i] / ARN_LINKS_BACK)) & ARN_ANCHORED;
        marks[i] |= carried;
    }
    int loose = -1;
    for (int i = n - 1; i >= 0; i--) {
        if (marks[i] & ARN_ANCHORED)
            continue;
        if (marks[i] & ARN_LINKS_FORWARD && marks[i + 1] & ARN_ANCHORED)
            marks[i] |= ARN_ANCHORED;
        else
            loose = i;
    }
    return loose;
}

/* An entry (i, j) ties row i to row j, and column j to column i. Returns whether a mark changed. */
static bool anchor_through_row(const arn_wz *wz, unsigned char *marks, int i)
{
    const bool by_columns = wz->survey.dominance == ARN_DOMINANT_BY_COLUMNS;
    if ((marks[i] & ARN_ANCHORED) != by_columns)
        return false;
    arn_stretch row[ARN_STRETCHES];
    arn_wz_row(&wz->matrix, i, row);
    bool has_changed = false;
    for (const arn_stretch *stretch = row; stretch < row + ARN_STRETCHES; stretch++)
        for (int k = 0; k < stretch->count; k++) {
            const int j = arn_stretch_column(stretch, k);
            const int tied = by_columns ? j : i, anchor = by_columns ? i : j;
            if (stretch->value[k] != 0 && marks[anchor] & ~marks[tied] & ARN_ANCHORED) {
                marks[tied] |= ARN_ANCHORED;
                has_changed = true;
            }
        }
    return has_changed;
}

static int find_loose_row(const arn_wz *wz, unsigned char *marks)
{
    const int n = wz->matrix.rows;
    int loose = anchor_neighbours(marks, n);
    bool has_changed = true;
    for (int sweep = 0; loose >= 0 && has_changed && sweep < MOST_SWEEPS; sweep++) {
        has_changed = false;
        for (int k = 0; k < n; k++)
            has_changed |= anchor_through_row(wz, marks, sweep % 2 ? n - 1 - k : k);
        loose = anchor_neighbours(marks, n);
    }
    return loose;
}

static void warn_of_worst_row(const arn_wz *wz)
{
    const arn_wz_survey *survey = &wz->survey;
    arn_stretch row[ARN_STRETCHES];
    arn_wz_row(&wz->matrix, survey->worst_row, row);
    double rest = 0;
    for (const arn_stretch *stretch = row; stretch < row + ARN_STRETCHES; stretch++)
        for (int k = 0; k < stretch->count; k++)
            rest +=
                arn_stretch_column(stretch, k) != survey->worst_row ? fabs(stretch->value[k]) : 0;
    const double diagonal = arn_stretch_entry(&row[1], survey->worst_row);
    arn_log(wz->arena.context, ARN_LOG_WARNING,
            "the matrix is not diagonally dominant, so the residual is checked; counting from 1, "
            "its worst is row %d, whose diagonal entry %g falls short of the rest by %.3g",
            survey->worst_row + 1, diagonal, rest - fabs(diagonal));
}

static arn_status take_survey(arn_wz *wz, arn_arena *scratch)
{
    arn_wz_survey *survey = &wz->survey;
    unsigned char *marks = ARN_NEW(scratch, unsigned char, wz->matrix.rows);
    ARN_TRY(arn_arena_status(scratch));
    ARN_TRY(survey_rows(wz, marks));
    if (survey->least_margin > ARN_LEAST_STRICT_MARGIN)
        survey->dominance = ARN_STRICTLY_DOMINANT;
    else if (survey->least_margin >= -slack(wz))
        survey->dominance = ARN_WEAKLY_DOMINANT;
    else
        ARN_TRY(survey_columns(wz, scratch, marks));

    if (survey->dominance == ARN_NOT_DOMINANT)
        warn_of_worst_row(wz);
    else if (survey->dominance != ARN_STRICTLY_DOMINANT)
        survey->loose_row = find_loose_row(wz, marks);
    return ARN_OK;
}

arn_status arn_wz_take_survey(arn_wz *wz)
{
    arn_arena scratch = {.context = wz->arena.context};
    const arn_status status = take_survey(wz, &scratch);
    arn_arena_release(&scratch);
    return status;
}
