/* FAULTS and MULTFLT: named sets of cell sides, and multipliers on them. */
#include "deck/reader.h"

#include <fnmatch.h>
#include <string.h>

static const arn_item FAULTS[] = {
    {"fault", ARN_NAME, .required = true},
    ARN_BOX_ITEMS,
    {"face", ARN_CHOICE, .required = true, .choices = ARN_SIDE_CHOICES},
    {0},
};

/* Returns -1 if out of memory. */
static int declare_fault(arn_model *model, const char *name)
{
    for (int fault = model->fault_count - 1; fault >= 0; fault--)
        if (strcmp(model->faults[fault].name, name) == 0)
            return fault;
    const char *copy = arn_arena_print(&model->arena, "%s", name);
    if (!copy || !ARN_RESERVE(&model->arena, model->faults, model->fault_count))
        return -1;
    model->faults[model->fault_count] = (arn_fault){copy, 1, false};
    return model->fault_count++;
}

static void add_segment(arn_reader *reader, const arn_record *record)
{
    arn_model *model = reader->model;
    arn_fault_segment segment = {.side = (arn_side)record->values[7].integer};
    if (!arn_box_from_values(reader, record->place, &record->values[1], &segment.box))
        return;
    const int axis = (int)segment.side / 2;
    if (segment.box.low[axis] != segment.box.high[axis])
        arn_deck_error(
            reader, record->place,
            "FAULTS has %c from %d to %d for a face across that axis; expected one value",
            'I' + axis, segment.box.low[axis] + 1, segment.box.high[axis] + 1);

    segment.fault = declare_fault(model, record->values[0].text);
    if (segment.fault >= 0 &&
        ARN_RESERVE(&model->arena, model->fault_segments, model->fault_segment_count))
        model->fault_segments[model->fault_segment_count++] = segment;
}

static const arn_item MULTFLT[] = {
    {"fault", ARN_NAME, .required = true},
    {"multiplier", ARN_REAL, .range = ARN_NOT_NEGATIVE, .fallback = 1},
    {"diffusivity multiplier", .type = ARN_UNUSED},
    {0},
};

static void set_multiplier(arn_reader *reader, const arn_record *record)
{
    const char *pattern = record->values[0].text;
    bool found = false;
    for (int i = 0; i < reader->model->fault_count; i++) {
        arn_fault *fault = &reader->model->faults[i];
        if (fnmatch(pattern, fault->name, 0) == 0) {
            fault->multiplier = record->values[1].number;
            fault->is_edited = reader->section == ARN_EDIT;
            found = true;
        }
    }
    if (!found && !(reader->damaged_sections & (ARN_RUNSPEC | ARN_GRID)))
        arn_deck_error(reader, record->place,
                       "MULTFLT names the unknown fault %s; expected one from FAULTS before it",
                       pattern);
}

void arn_apply_faults(arn_reader *reader)
{
    const arn_model *model = reader->model;
    for (int i = 0; i < model->fault_segment_count; i++) {
        const arn_fault_segment *segment = &model->fault_segments[i];
        const arn_fault *fault = &model->faults[segment->fault];
        const arn_array_id id = ARN_MULTIPLIERS + segment->side;
        if (fault->multiplier == 1 || fault->is_edited != (reader->section == ARN_EDIT) ||
            (!reader->arrays[id].values && !arn_open_array(reader, id)))
            continue;
        for (int n = 0; n < arn_box_size(&segment->box); n++)
            reader->arrays[id].values[arn_box_cell(&model->grid, &segment->box, n)] *=
                fault->multiplier;
    }
}

const arn_keyword arn_fault_keywords[] = {
    {"FAULTS", ARN_GRID, ARN_RECORD_LIST, FAULTS, .handle = add_segment},
    {"MULTFLT", ARN_GRID | ARN_EDIT, ARN_RECORD_LIST, MULTFLT, .handle = set_multiplier},
    {0},
};
