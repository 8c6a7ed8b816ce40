#include "match/results/results.h"

#include "deck/rewrite.h"
#include "io/folder.h"

#include <math.h>
#include <unistd.h>

typedef struct deck_writer {
    arn_arena *scratch;
    const arn_results *results;
    arn_summary_request *requests;
    double *changes, *work;
} deck_writer;

static arn_status prepare(arn_arena *scratch, const arn_results *results, deck_writer *writer)
{
    const arn_study *study = results->study;
    const arn_observations *observations = study->observations;
    *writer = (deck_writer){scratch, results,
                            ARN_NEW(scratch, arn_summary_request, observations->vector_count),
                            ARN_NEW(scratch, double, arn_change_count(study->model)),
                            ARN_NEW(scratch, double, study->config.parameters.count)};
    ARN_TRY(arn_arena_status(scratch));
    for (int k = 0; k < observations->count; k++) {
        const arn_observation *item = &observations->items[k];
        const arn_subject of = item->quantity.of;
        writer->requests[item->vector] = (arn_summary_request){
            item->keyword, of.well, of.cell, of.group, of.region, study->model->path, 1};
    }
    return ARN_OK;
}

static arn_status write_deck(const deck_writer *writer, const arn_member *member,
                             const char *folder)
{
    const arn_study *study = writer->results->study;
    arn_make_changes(&study->config.parameters, member->x, member->remainder, writer->work,
                     writer->changes);
    return arn_deck_rewrite(
        study->text,
        &(arn_deck_changes){writer->changes, study->observations->vector_count, writer->requests},
        folder);
}

const arn_member *arn_best_member(const arn_problem *problem)
{
    const arn_member *best = problem->members;
    double least = INFINITY;
    for (int m = 0; m < problem->member_count; m++) {
        const arn_member *member = &problem->members[m];
        const double misfit = arn_mean_square(problem->data_count, member->residual);
        if (!arn_is_dropped(member) && misfit < least) {
            least = misfit;
            best = member;
        }
    }
    return best;
}

static arn_status fill_matched(void *user, const char *folder)
{
    const deck_writer *writer = user;
    return write_deck(writer, arn_best_member(writer->results->problem), folder);
}

arn_status arn_write_matched_deck(arn_arena *scratch, const arn_results *results)
{
    deck_writer writer;
    ARN_TRY(prepare(scratch, results, &writer));
    return arn_replace_folder(scratch->context, results->study->folder, "matched", fill_matched,
                              &writer);
}

static arn_status fill_members(void *user, const char *parent)
{
    const deck_writer *writer = user;
    const arn_study *study = writer->results->study;
    const arn_problem *problem = writer->results->problem;
    for (int m = 0; m < problem->member_count; m++) {
        const arn_member *member = &problem->members[m];
        if (arn_is_dropped(member))
            continue;
        const char *folder = arn_arena_print(writer->scratch, "%s/%03d", parent, m + 1);
        ARN_TRY(arn_arena_status(writer->scratch));
        ARN_TRY(arn_check_for_stop(writer->scratch->context));
        ARN_TRY(arn_make_folder(writer->scratch->context, folder));
        if (study->config.ensemble.writes_decks)
            ARN_TRY(write_deck(writer, member, folder));
        ARN_TRY(arn_write_forecast_summary(study, folder, member->forecast));
    }
    return ARN_OK;
}

arn_status arn_write_members(arn_arena *scratch, const arn_results *results)
{
    const char *folder = results->study->folder;
    if (!results->problem->is_ensemble) {
        const char *path = arn_arena_print(scratch, "%s/members", folder);
        if (path && access(path, F_OK) == 0)
            arn_log(scratch->context, ARN_LOG_WARNING, "%s is left from an earlier match", path);
        return arn_arena_status(scratch);
    }
    deck_writer writer;
    ARN_TRY(prepare(scratch, results, &writer));
    return arn_replace_folder(scratch->context, folder, "members", fill_members, &writer);
}
