/* A shot's checkpoint is an archive of its step, its records so far, and the planes that the wave
 * has reached. Ranks add their planes in turn, so any number of them can read it. */
#include "backend/memory.h"
#include "io/archive.h"
#include "io/folder.h"
#include "wave/survey/survey.h"

#include <unistd.h>

static const char FORMAT[] = "Arenite wave checkpoint, format 1";

typedef struct transfer {
    arn_arena arena;
    arn_archive archive;
    const arn_survey *survey;
    arn_shot *shot;
    float *traces;
    const char *folder, *name;
    float *buffer;
} transfer;

/* Returns whether it is of this case. */
static bool transfer_head(transfer *work)
{
    arn_shot *shot = work->shot;
    if (!arn_archive_hash(&work->archive, "fingerprint", work->survey->fingerprint))
        return false;
    shot->step = (int)arn_archive_count(&work->archive, "step", shot->step, shot->plan.steps);
    const size_t count = shot->plan.receiver_count;
    for (int record = 0; record * shot->plan.stride < shot->step; record++)
        arn_archive_floats(&work->archive, "record",
                           work->traces ? work->traces + record * count : work->buffer, count);
    return true;
}

/* A rank reads all planes, and keeps those within a `halo` of its slab. */
static void transfer_array(transfer *work, const char *name, const arn_wave_array *array, long i,
                           int halo)
{
    const arn_wave_field *field = work->shot->field;
    const size_t bytes = array->plane * sizeof(float);
    if (!work->archive.is_reading)
        arn_backend_download(field->backend, work->buffer, arn_wave_plane(array, i), bytes);
    arn_archive_floats(&work->archive, name, work->buffer, array->plane);
    if (work->archive.is_reading && i >= field->slab.low[ARN_X] - halo &&
        i < field->slab.high[ARN_X] + halo)
        arn_backend_upload(field->backend, arn_wave_plane(array, i), work->buffer, bytes);
}

static void transfer_planes(transfer *work)
{
    const arn_wave_field *field = work->shot->field;
    arn_index_box reach = arn_shot_reach(work->shot, work->shot->step);
    if (!work->archive.is_reading)
        reach = arn_box_common(reach, &field->slab);
    for (long i = reach.low[ARN_X]; i < reach.high[ARN_X] && work->archive.status == ARN_OK; i++) {
        for (int parity = 0; parity < 2; parity++)
            transfer_array(work, "pressure", &field->pressure[parity], i,
                           field->grid.stencil.radius);
        for (const arn_wave_zone *zone = field->zones; zone < field->zones + field->zone_count;
             zone++)
            if (i >= zone->box.low[ARN_X] && i < zone->box.high[ARN_X]) {
                transfer_array(work, "psi", &zone->psi, i, 0);
                transfer_array(work, "zeta", &zone->zeta, i, 0);
            }
    }
    arn_archive_note(&work->archive, arn_backend_status(field->backend));
}

static transfer begin(const arn_survey *survey, arn_shot *shot, float *traces, const char *folder,
                      const char *name)
{
    const arn_wave_field *field = shot->field;
    transfer work = {
        {.context = survey->context}, .survey = survey, shot, traces, folder, name, NULL};
    long most = field->pressure->plane > shot->plan.receiver_count ? field->pressure->plane
                                                                   : shot->plan.receiver_count;
    for (int k = 0; k < field->zone_count; k++)
        most = field->zones[k].psi.plane > most ? field->zones[k].psi.plane : most;
    work.buffer = ARN_NEW(&work.arena, float, most);
    return work;
}

static arn_status write_own_part(void *user)
{
    transfer *work = user;
    const char *partial = arn_arena_print(&work->arena, ARN_PARTIAL_NAME, work->name);
    ARN_TRY(arn_arena_status(&work->arena));
    if (work->traces) {
        arn_archive_write(&work->archive, work->arena.context, work->folder, partial, FORMAT);
        transfer_head(work);
    } else {
        arn_archive_extend(&work->archive, work->arena.context, work->folder, partial);
    }
    transfer_planes(work);
    return arn_archive_close(&work->archive);
}

arn_status arn_shot_save(const arn_survey *survey, arn_shot *shot, float *traces,
                         const char *folder, const char *name)
{
    transfer work = begin(survey, shot, traces, folder, name);
    arn_status status = arn_split_take_turns(survey->backend.split, write_own_part, &work);
    arn_arena_release(&work.arena);
    if (traces)
        status = arn_conclude_file(survey->context, folder, name, status);
    return arn_split_conclude(survey->backend.split, status);
}

static arn_status read_all(transfer *work)
{
    const char *path = arn_arena_print(&work->arena, "%s/%s", work->folder, work->name);
    ARN_TRY(arn_arena_status(&work->arena));
    if (access(path, F_OK) != 0)
        return ARN_OK;
    arn_archive_read(&work->archive, work->arena.context, path, FORMAT);
    const bool is_same = transfer_head(work);
    if (is_same) {
        transfer_planes(work);
        arn_archive_end(&work->archive);
    }
    ARN_TRY(arn_archive_close(&work->archive));
    if (!is_same)
        return ARN_FAIL(work->arena.context, ARN_BAD_INPUT,
                        "%s: it is of another case; remove it, and that shot starts afresh", path);
    return ARN_OK;
}

arn_status arn_shot_load(const arn_survey *survey, arn_shot *shot, float *traces,
                         const char *folder, const char *name)
{
    transfer work = begin(survey, shot, traces, folder, name);
    const arn_status status = read_all(&work);
    arn_arena_release(&work.arena);
    return arn_split_conclude(survey->backend.split, status);
}
