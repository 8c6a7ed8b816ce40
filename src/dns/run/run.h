/* A run of a case, and the parts that it is made of. All are for all ranks, of which 0 writes. */
#ifndef ARN_DNS_RUN_RUN_H
#define ARN_DNS_RUN_RUN_H

#include "arenite/dns.h"
#include "dns/case/case.h"
#include "dns/run/gauges.h"
#include "io/csv_writer.h"
#include "io/mesh_file.h"

#include <stdint.h>

#define ARN_DNS_CHECKPOINT "flow.checkpoint"

typedef struct arn_dns_column {
    char name[32];
    double value, sum; /* the second over the time of the statistics */
} arn_dns_column;

/* What a checkpoint keeps of the samples. */
typedef struct arn_dns_ledger {
    double time, steps;          /* of the last one */
    double first_energy, energy; /* kinetic, for a unit of volume */
    double power, dissipation;   /* the sum of the budget's terms, and one of them */
    double work, dissipated;     /* their integrals */
    double first_change, change; /* for the test of steadiness */
    double averaged_time;
    double history_bytes;
} arn_dns_ledger;

typedef struct arn_dns_spectra {
    arn_dns_chain chain;
    unsigned axes;
    int start[5]; /* of the bins along each axis and of the shells, and their end */
    double shell_width;
    double *sums; /* for each bin, those of the three velocities */
    double *latest;
} arn_dns_spectra;

typedef struct arn_dns_run {
    arn_context *context;
    arn_arena arena;
    arn_case_options options;
    const char *folder;
    arn_backend backend;
    arn_dns_case posed;
    uint64_t fingerprint;
    arn_dns_flow flow;

    arn_dns_gauges gauges;
    int column_count;
    arn_dns_column *columns;
    arn_dns_ledger ledger;
    arn_csv_writer history;
    arn_dns_piece sums_piece; /* of the first of the statistics' sums */
    long sum_size;
    double *sums;
    arn_dns_spectra spectra;

    int snapshot_count;
    double *snapshot_times;
    double *own_plane, *whole_plane; /* on the host, for any array of the block or of the mesh */

    double start_time, setup_seconds, stepping_seconds, first_steps;
    double checkpoint_time; /* of the flow in the last one */
} arn_dns_run;

static inline bool arn_dns_writes(const arn_dns_run *run)
{
    return arn_split_rank(run->backend.split) == 0;
}

/* ---- collect.c ---- */

/* Gives all ranks the values of a box, x fastest. Pieces that overlap add up, and so do all of a
 * piece's lines if it `sums_x`. */
void arn_dns_collect(const arn_dns_run *run, const arn_dns_piece *piece, const double *array,
                     bool sums_x, const arn_index_box *box, double *values);

/* The way back: each rank takes its piece of the values, which all have. It sends no message. */
void arn_dns_distribute(const arn_dns_run *run, const arn_dns_piece *piece, double *array,
                        const arn_index_box *box, const double *values);

/* Fetches one plane of a piece into run->own_plane, and returns where it lies there. */
arn_dns_piece arn_dns_fetch_plane(const arn_dns_run *run, const arn_dns_piece *piece,
                                  const double *array, int k);

/* ---- monitor.c ---- */

/* Finds the pressure of this instant, and the columns' values. */
arn_status arn_dns_measure(arn_dns_run *run);

/* Also enters them in the history, the budget and the statistics. */
arn_status arn_dns_take_sample(arn_dns_run *run);

/* ---- statistics.c and spectra.c ---- */

arn_status arn_dns_prepare_statistics(arn_dns_run *run);

/* Adds this instant, after arn_dns_measure(), for a `weight` in time. */
void arn_dns_add_statistics(const arn_dns_run *run, double weight);

/* The mesh, with one cell along each averaged axis; and the sums that each of those has. */
arn_index_box arn_dns_statistics_cells(const arn_dns_run *run);
int arn_dns_sum_count(const arn_dns_run *run);

arn_status arn_dns_write_statistics(arn_dns_run *run);

arn_status arn_dns_prepare_spectra(arn_dns_run *run);
void arn_dns_add_spectra(const arn_dns_run *run, double weight);
arn_status arn_dns_write_spectra(arn_dns_run *run);

/* ---- snapshots.c and slices.c ---- */

/* The fields and their pictures, after arn_dns_measure(). */
arn_status arn_dns_write_snapshot(arn_dns_run *run, bool is_final);
arn_status arn_dns_draw_slices(const arn_dns_run *run, const double *centred, const char *stem);

/* Where a field is at the cells' centres, given the velocities there. */
const double *arn_dns_centred_field(const arn_dns_run *run, const double *centred, int field);

/* On ranks that do not write, the file stays closed and takes planes idly. The `averaged` axes, a
 * bit for each, have one cell. It also reports a failure of `scratch`, which holds the mesh. */
arn_status arn_dns_open_mesh_file(const arn_dns_run *run, arn_arena *scratch, const char *name,
                                  unsigned averaged, int quantity_count,
                                  const char *const *quantities, arn_mesh_file *file);

/* ---- checkpoint.c and files.c ---- */

arn_status arn_dns_save(arn_dns_run *run);

/* A missing checkpoint is no fault, but one of another case is. The columns must be known. */
arn_status arn_dns_load(arn_dns_run *run, bool *is_found);

/* These two are for rank 0. The first claims the folder and opens the history, and removes an
 * earlier run's results unless it `resumes`. The second writes run.json for the run that
 * `user` is. */
arn_status arn_dns_prepare_folder(arn_dns_run *run, bool resumes);
arn_status arn_dns_write_record(const void *user, bool is_running, arn_status status);

/* ---- march.c ---- */

/* From the flow as it is to the end, with all that is written on the way. */
arn_status arn_dns_march(arn_dns_run *run, bool is_resumed);

#endif
