/* Ordering and factoring for incomplete WZ. */
#include "linalg/cuthill.h"
#include "linalg/precond/iwz_parts.h"

#include <math.h>

enum {
    ROWS_OF_PART = 25000, /* by default, there are more parts once each has this many */
    MOST_PARTS = 32
};

int arn_iwz_partitions(int wanted, int rows, int ranks)
{
    int count = 2;
    while (count < MOST_PARTS && rows / (2 * count) >= ROWS_OF_PART)
        count *= 2;
    count = wanted > 0 ? wanted : (count + ranks - 1) / ranks * ranks;
    return count < rows ? count : rows;
}

typedef struct set_up {
    arn_iwz *iwz;
    arn_arena *arena, scratch;
    const arn_solver_options *options;
    double scale;

    arn_csr matrix;         /* with no zeros, and each row's largest magnitude 1 */
    double *sizes, *signs;  /* by row: what it was divided by, and its diagonal */
    int *row_at, *place_of; /* the order of elimination */
    int *reduced_of;        /* by row, or -1 in an interior */
    arn_csr *own_rows;      /* by part */
} set_up;

/* Adds an entry to the row whose end is `*end`. */
static void append(const arn_csr *matrix, int *end, int column, double value)
{
    matrix->column[*end] = column;
    matrix->value[(*end)++] = value;
}

static arn_status scale_rows(set_up *job, const arn_csr *given)
{
    job->sizes = ARN_NEW(&job->scratch, double, given->rows);
    job->signs = ARN_NEW(&job->scratch, double, given->rows);
    ARN_TRY(arn_csr_create(&job->scratch, given->rows, arn_csr_entries(given), &job->matrix));
    for (int i = 0, end = 0; i < given->rows; job->matrix.start[++i] = end) {
        double size = 0;
        for (int k = given->start[i]; k < given->start[i + 1]; k++)
            size = fabs(given->value[k]) > size ? fabs(given->value[k]) : size;
        for (int k = given->start[i]; k < given->start[i + 1]; k++) {
            if (given->value[k] != 0)
                append(&job->matrix, &end, given->column[k], given->value[k] / size);
            if (given->column[k] == i)
                job->signs[i] = given->value[k];
        }
        job->sizes[i] = size > 0 ? size * job->scale : 1;
    }
    return ARN_OK;
}

static bool touches_outside(const arn_csr *graph, const int *position_of, int row, arn_span own)
{
    for (int k = graph->start[row]; k < graph->start[row + 1]; k++)
        if (position_of[graph->column[k]] < own.begin || position_of[graph->column[k]] >= own.end)
            return true;
    return false;
}

/* The first part runs down and the last up, and those between from the centre outward. */
static long position_in_turn(const arn_iwz *iwz, int p, arn_span own, long turn)
{
    if (p == 0 || p == iwz->part_count - 1)
        return p == 0 ? own.begin + turn : own.end - 1 - turn;
    const long inward = own.end - own.begin - 1 - turn;
    return inward % 2 ? own.end - 1 - inward / 2 : own.begin + inward / 2;
}

static void order_part(const set_up *job, const arn_csr *graph, const int *banded, int p)
{
    arn_iwz *iwz = job->iwz;
    const arn_span own = arn_span_part((arn_span){0, iwz->rows}, p, iwz->part_count);
    const int first_reduced = iwz->reduced_rows;
    for (long position = own.begin; position < own.end; position++) {
        const int row = banded[position];
        job->reduced_of[row] =
            touches_outside(graph, job->place_of, row, own) ? iwz->reduced_rows++ : -1;
    }
    const int count = (int)(own.end - own.begin);
    const int interior = count - (iwz->reduced_rows - first_reduced);
    iwz->parts[p] = (arn_iwz_part){(int)own.begin, interior, count, .first_reduced = first_reduced};
    for (long turn = 0, next = 0; turn < count; turn++) {
        const int row = banded[position_in_turn(iwz, p, own, turn)], reduced = job->reduced_of[row];
        job->row_at[own.begin + (reduced < 0 ? next++ : interior + reduced - first_reduced)] = row;
    }
}

static arn_status order_rows(set_up *job)
{
    arn_iwz *iwz = job->iwz;
    const int n = iwz->rows;
    int *banded = ARN_NEW(&job->scratch, int, n);
    job->row_at = ARN_NEW(&job->scratch, int, n);
    job->place_of = ARN_NEW(&job->scratch, int, n);
    job->reduced_of = ARN_NEW(&job->scratch, int, n);
    ARN_TRY(arn_arena_status(&job->scratch));
    arn_csr graph;
    ARN_TRY(arn_csr_symmetric_graph(&job->scratch, iwz->backend->team, &job->matrix, &graph));
    ARN_TRY(arn_reverse_cuthill_mckee(&job->scratch, &graph, banded));

    for (int position = 0; position < n; position++)
        job->place_of[banded[position]] = position;
    for (int p = 0; p < iwz->part_count; p++)
        order_part(job, &graph, banded, p);
    for (int place = 0; place < n; place++)
        job->place_of[job->row_at[place]] = place;
    return ARN_OK;
}

static bool is_in_part(const set_up *job, const arn_iwz_part *part, int row)
{
    return job->place_of[row] >= part->first && job->place_of[row] < part->first + part->count;
}

static void factor_part(const void *task, int p, int share)
{
    (void)share;
    const set_up *job = task;
    const arn_iwz_part *part = &job->iwz->parts[p];
    const arn_csr *matrix = &job->matrix, *own = &job->own_rows[p];
    for (int i = 0, end = 0; i < part->count; own->start[++i] = end) {
        const int row = job->row_at[part->first + i];
        for (int k = matrix->start[row]; k < matrix->start[row + 1]; k++)
            if (is_in_part(job, part, matrix->column[k]))
                append(own, &end, job->place_of[matrix->column[k]] - part->first, matrix->value[k]);
    }
    arn_threshold_factor(own, &part->factors);
}

static arn_status factor_parts(set_up *job, arn_span own)
{
    job->own_rows = ARN_NEW(&job->scratch, arn_csr, job->iwz->part_count);
    ARN_TRY(arn_arena_status(&job->scratch));
    for (long p = own.begin; p < own.end; p++) {
        arn_iwz_part *part = &job->iwz->parts[p];
        long entries = 0;
        for (const int *row = job->row_at + part->first, *end = row + part->count; row < end; row++)
            entries += job->matrix.start[*row + 1] - job->matrix.start[*row];
        ARN_TRY(arn_csr_create(&job->scratch, part->count, entries, &job->own_rows[p]));
        ARN_TRY(arn_threshold_create(job->arena, &job->scratch, part->count, part->interior,
                                     job->options->drop_tolerance, job->options->fill,
                                     &part->factors));
    }
    arn_for_items(job->iwz->backend, own, factor_part, job);
    return ARN_OK;
}

/* A part's rows of the reduced system: their Schur complement, and their entries in other parts.
 * Without room for those, it only puts each row's length where its end will be. */
static void write_reduced_rows(const set_up *job, const arn_iwz_part *part, const arn_csr *reduced)
{
    const arn_csr *matrix = &job->matrix, *schur = &part->factors.upper;
    const int shift = part->first_reduced - part->interior;
    for (int i = part->interior; i < part->count; i++) {
        const int row = job->row_at[part->first + i];
        int length = 1 + schur->start[i + 1] - schur->start[i];
        for (int k = matrix->start[row]; k < matrix->start[row + 1]; k++)
            length += !is_in_part(job, part, matrix->column[k]);
        if (!reduced->value) {
            reduced->start[i + shift + 1] = length;
            continue;
        }
        int end = reduced->start[i + shift];
        append(reduced, &end, i + shift, part->factors.diagonal[i]);
        for (int k = schur->start[i]; k < schur->start[i + 1]; k++)
            append(reduced, &end, schur->column[k] + shift, schur->value[k]);
        for (int k = matrix->start[row]; k < matrix->start[row + 1]; k++)
            if (!is_in_part(job, part, matrix->column[k]))
                append(reduced, &end, job->reduced_of[matrix->column[k]], matrix->value[k]);
    }
}

static arn_status factor_reduced(set_up *job, arn_span own)
{
    arn_iwz *iwz = job->iwz;
    arn_split *split = iwz->backend->split;
    const int n = iwz->reduced_rows;
    const arn_csr lengths = {n, n, .start = ARN_NEW(&job->scratch, int, n + 1L)};
    ARN_TRY(arn_arena_status(&job->scratch));
    for (long p = own.begin; p < own.end; p++)
        write_reduced_rows(job, &iwz->parts[p], &lengths);
    arn_split_merge(split, lengths.start, (n + 1L) * sizeof(int));
    long entries = 0;
    for (int i = 1; i <= n; i++)
        entries += lengths.start[i];

    arn_csr reduced;
    ARN_TRY(arn_csr_create(&job->scratch, n, entries, &reduced));
    for (int i = 0; i < n; i++)
        reduced.start[i + 1] = reduced.start[i] + lengths.start[i + 1];
    for (long p = own.begin; p < own.end; p++)
        write_reduced_rows(job, &iwz->parts[p], &reduced);
    arn_split_merge(split, reduced.column, entries * sizeof(int));
    arn_split_merge(split, reduced.value, entries * sizeof(double));
    ARN_TRY(arn_split_status(split));

    ARN_TRY(arn_threshold_create(job->arena, &job->scratch, n, n, job->options->drop_tolerance,
                                 job->options->fill, &iwz->reduced));
    arn_threshold_factor(&reduced, &iwz->reduced);
    return ARN_OK;
}

/* The symmetric form must be definite, so its pivots take the signs of the diagonal. */
static arn_status scale_back(set_up *job, arn_span own)
{
    const arn_iwz *iwz = job->iwz;
    const size_t n = iwz->rows; /* by place, and then by reduced row */
    double *sizes = ARN_NEW(&job->scratch, double, n + iwz->reduced_rows);
    double *signs = ARN_NEW(&job->scratch, double, n + iwz->reduced_rows);
    ARN_TRY(arn_arena_status(&job->scratch));
    for (int row = 0; row < iwz->rows; row++) {
        const size_t place = job->place_of[row];
        const size_t again = job->reduced_of[row] < 0 ? place : n + job->reduced_of[row];
        sizes[place] = sizes[again] = job->sizes[row];
        signs[place] = signs[again] = job->signs[row];
    }
    for (const arn_iwz_part *part = iwz->parts + own.begin; part < iwz->parts + own.end; part++)
        arn_threshold_scale_back(&part->factors, sizes + part->first,
                                 iwz->is_symmetric ? signs + part->first : NULL);
    arn_threshold_scale_back(&iwz->reduced, sizes + n, iwz->is_symmetric ? signs + n : NULL);
    return ARN_OK;
}

static arn_status make_vectors(const set_up *job, const arn_numbering *numbering)
{
    arn_iwz *iwz = job->iwz;
    iwz->length = arn_numbering_length(numbering);
    iwz->entry_of = ARN_NEW(job->arena, int, iwz->rows);
    iwz->y = ARN_NEW(job->arena, double, (size_t)iwz->rows *ARN_PANEL);
    iwz->reduced_y = ARN_NEW(job->arena, double, (size_t)iwz->reduced_rows *ARN_PANEL);
    iwz->staged = ARN_NEW(job->arena, double, iwz->backend->device ? iwz->length *ARN_PANEL : 0);
    ARN_TRY(arn_arena_status(job->arena));
    for (int place = 0; place < iwz->rows; place++) {
        const int row = job->row_at[place];
        iwz->entry_of[place] = arn_numbering_owns(numbering, row / numbering->block)
                                   ? (int)arn_numbering_entry(numbering, row)
                                   : -1;
    }
    return ARN_OK;
}

static arn_status build(set_up *job, const arn_csr *matrix, const arn_numbering *numbering)
{
    const arn_span own = arn_own_span(job->iwz->backend, job->iwz->part_count);
    ARN_TRY(scale_rows(job, matrix));
    ARN_TRY(order_rows(job));
    ARN_TRY(factor_parts(job, own));
    ARN_TRY(factor_reduced(job, own));
    ARN_TRY(scale_back(job, own));
    return make_vectors(job, numbering);
}

arn_status arn_iwz_create(arn_arena *arena, const arn_backend *backend, const arn_csr *matrix,
                          double scale, const arn_numbering *numbering,
                          const arn_solver_options *options, arn_iwz **created)
{
    arn_iwz *iwz = *created = ARN_NEW(arena, arn_iwz, 1);
    arn_iwz_part *parts = ARN_NEW(arena, arn_iwz_part, options->partitions);
    ARN_TRY(arn_arena_status(arena));
    *iwz = (arn_iwz){backend, options->method == ARN_METHOD_CG, matrix->rows, options->partitions,
                     .parts = parts};
    set_up job = {iwz, arena, {.context = arena->context}, options, .scale = scale};
    const arn_status status = build(&job, matrix, numbering);
    arn_arena_release(&job.scratch);
    return status;
}
