/* A checkpoint is an archive of the clock, the ledger, the means, and the planes of the whole mesh
 * in order. Rank 0 writes it and all read it, so it does not depend on the ranks. */
#include "dns/run/run.h"
#include "io/archive.h"

#include <unistd.h>

static const char FORMAT[] = "Arenite flow checkpoint, format 1";

enum {
    MOST_SNAPSHOTS = 100000000
};

typedef struct passage {
    arn_dns_run *run;
    arn_archive archive;
} passage;

static void pass_array(passage *work, const char *name, arn_dns_piece piece, double *array,
                       bool sums_x, arn_index_box whole)
{
    const arn_dns_run *run = work->run;
    for (int k = 0; k < whole.high[ARN_Z]; k++) {
        const arn_index_box plane = {{0, 0, k}, {whole.high[ARN_X], whole.high[ARN_Y], k + 1}};
        if (!work->archive.is_reading)
            arn_dns_collect(run, &piece, array, sums_x, &plane, run->whole_plane);
        arn_archive_array(&work->archive, name, run->whole_plane, arn_box_nodes(&plane));
        if (work->archive.is_reading && array)
            arn_dns_distribute(run, &piece, array, &plane, run->whole_plane);
    }
}

static void pass_state(passage *work, const char *name, double *state)
{
    const arn_dns_grid *grid = &work->run->flow.grid;
    for (int field = 0; field < grid->fields; field++) {
        arn_dns_piece piece = arn_dns_own_piece(grid, field);
        piece.box = arn_dns_nodes_of(grid->problem, piece.box, field);
        if (arn_dns_has_field(grid, field))
            pass_array(work, name, piece, state, false,
                       arn_dns_nodes_of(grid->problem, arn_dns_all_cells(grid->problem), field));
    }
}

/* A sum along an averaged axis goes to the rank with its first cell. */
static void pass_statistics(passage *work)
{
    arn_dns_run *run = work->run;
    const unsigned averaged = run->posed.wishes.averaged;
    bool takes_sums = true;
    FOR_AXES (axis)
        takes_sums &= !(averaged >> axis & 1) || run->flow.grid.own.low[axis] == 0;
    for (int n = 0; n < run->column_count; n++)
        arn_archive_array(&work->archive, "column", &run->columns[n].sum, 1);
    if (run->posed.wishes.has_spectra)
        arn_archive_array(&work->archive, "spectra", run->spectra.sums, 3L * run->spectra.start[4]);
    for (int which = 0; which < arn_dns_sum_count(run); which++)
        pass_array(work, "sums", run->sums_piece,
                   takes_sums || !work->archive.is_reading ? run->sums + which * run->sum_size
                                                           : NULL,
                   averaged & 1, arn_dns_statistics_cells(run));
}

static arn_status refuse(const arn_dns_run *run, const char *cause)
{
    return ARN_FAIL(run->context, ARN_BAD_INPUT,
                    "%s: cannot resume, since %s; leave out --resume to start afresh", run->folder,
                    cause);
}

static bool pass_hash(passage *work, const char *name, uint64_t hash)
{
    return arn_archive_hash(&work->archive, name, hash) || work->archive.status != ARN_OK;
}

static arn_status pass_all(passage *work)
{
    arn_dns_run *run = work->run;
    arn_dns_flow *flow = &run->flow;
    arn_archive *archive = &work->archive;
    if (!pass_hash(work, "fingerprint", run->fingerprint))
        return refuse(run, "it holds a run of another case");
    double clock[] = {flow->time, flow->steps, flow->last_step};
    ARN_ARCHIVE(archive, "clock", clock);
    ARN_ARCHIVE(archive, "ledger", run->ledger);
    run->snapshot_count =
        (int)arn_archive_count(archive, "snapshots", run->snapshot_count, MOST_SNAPSHOTS);
    run->snapshot_times =
        arn_arena_grow(&run->arena, run->snapshot_times, run->snapshot_count + 1, sizeof(double));
    ARN_TRY(arn_arena_status(&run->arena));
    arn_archive_array(archive, "times", run->snapshot_times, run->snapshot_count);

    pass_state(work, "state", flow->state);
    const bool needs_change = flow->options.scheme == ARN_DNS_ONE_LEG;
    const bool has_change = arn_archive_count(archive, "has change", needs_change, 1);
    if (has_change)
        pass_state(work, "change", flow->history);
    flow->time = clock[0];
    flow->steps = clock[1];
    flow->last_step = needs_change && !has_change ? 0 : clock[2];

    if (archive->status != ARN_OK || run->ledger.averaged_time == 0)
        return arn_backend_status(&run->backend);
    if (!pass_hash(work, "statistics", arn_dns_statistics_fingerprint(&run->posed)))
        return refuse(run, "it has gathered other statistics or spectra");
    pass_statistics(work);
    return arn_backend_status(&run->backend);
}

arn_status arn_dns_save(arn_dns_run *run)
{
    passage work = {.run = run};
    if (arn_dns_writes(run))
        arn_archive_write(&work.archive, run->context, run->folder, ARN_DNS_CHECKPOINT, FORMAT);
    else
        arn_archive_pretend(&work.archive, run->context);
    arn_archive_note(&work.archive, pass_all(&work));
    ARN_TRY(arn_archive_close(&work.archive));
    run->checkpoint_time = run->flow.time;
    return ARN_OK;
}

arn_status arn_dns_load(arn_dns_run *run, bool *is_found)
{
    const char *path = arn_arena_print(&run->arena, "%s/%s", run->folder, ARN_DNS_CHECKPOINT);
    ARN_TRY(arn_arena_status(&run->arena));
    *is_found = access(path, F_OK) == 0;
    arn_split_spread(run->backend.split, is_found, sizeof *is_found);
    if (!*is_found)
        return ARN_OK;
    passage work = {.run = run};
    arn_archive_read(&work.archive, run->context, path, FORMAT);
    arn_archive_note(&work.archive, pass_all(&work));
    arn_archive_end(&work.archive);
    ARN_TRY(arn_archive_close(&work.archive));
    arn_dns_give_back(&run->flow);
    run->checkpoint_time = run->flow.time;
    return arn_backend_status(&run->backend);
}
