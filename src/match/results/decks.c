#include "match/results/results.h"

#include "deck/rewrite.h"
#include "io/folder.h"

#include <unistd.h>

static void list_requests(const arn_study *study, arn_summary_request *requests)
{
    for (int k = 0; k < study->observations->count; k++) {
        const arn_observation *item = &study->observations->items[k];
        const arn_subject of = item->quantity.of;
        requests[item->vector] = (arn_summary_request){
            item->keyword, of.well, of.cell, of.group, of.region, study->model->path, 1};
    }
}

arn_status arn_write_changed_deck(const arn_study *study, const double *x, const float *remainder,
                                  const char *folder)
{
    const int vector_count = study->observations->vector_count;
    arn_arena scratch = {.context = study->arena.context};
    arn_summary_request *requests = ARN_NEW(&scratch, arn_summary_request, vector_count);
    double *changes = ARN_NEW(&scratch, double, arn_change_count(study->model));
    double *work = ARN_NEW(&scratch, double, study->config.parameters.count);
    arn_status status = arn_arena_status(&scratch);
    if (status == ARN_OK) {
        list_requests(study, requests);
        arn_make_changes(&study->config.parameters, x, remainder, work, changes);
        status = arn_deck_rewrite(
            study->text, &(arn_deck_changes){changes, vector_count, requests, false}, folder);
    }
    arn_arena_release(&scratch);
    return status;
}

typedef struct deck_writer {
    arn_arena *scratch;
    const arn_results *results;
} deck_writer;

static arn_status fill_matched(void *user, const char *folder)
{
    const deck_writer *writer = user;
    const arn_member *best = arn_best_member(writer->results->problem);
    return arn_write_changed_deck(writer->results->study, best->x, best->remainder, folder);
}

arn_status arn_write_matched_deck(arn_arena *scratch, const arn_results *results)
{
    deck_writer writer = {scratch, results};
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
            ARN_TRY(arn_write_changed_deck(study, member->x, member->remainder, folder));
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
    deck_writer writer = {scratch, results};
    return arn_replace_folder(scratch->context, folder, "members", fill_members, &writer);
}
