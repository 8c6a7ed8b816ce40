/* FAULTS and MULTFLT: named sets of cell sides, and multipliers on them. */
#include "deck/reader.h"

#include <fnmatch.h>
#include <string.h>

typedef struct arn_fault_segment {
    char fault[ARN_NAME_SIZE];
    arn_box box;
    arn_side side;
    double multiplier; /* of the current section */
} arn_fault_segment;

static const arn_item FAULTS[] = {
    {"fault", ARN_NAME, .required = true},
    ARN_BOX_ITEMS,
    {"face", ARN_CHOICE, .required = true, .choices = ARN_SIDE_CHOICES},
    {0},
};

static void add_segment(arn_reader *reader, const arn_record *record)
{
    arn_fault_segment segment = {.side = (arn_side)record->values[7].integer, .multiplier = 1};
    memcpy(segment.fault, record->values[0].text, sizeof segment.fault);
    if (!arn_box_from_values(reader, record->place, &record->values[1], &segment.box))
        return;
    const int axis = (int)segment.side / 2;
    if (segment.box.low[axis] != segment.box.high[axis])
        arn_deck_error(
            reader, record->place,
            "FAULTS has %c from %d to %d for a face across that axis; expected one value",
            'I' + axis, segment.box.low[axis] + 1, segment.box.high[axis] + 1);

    int sibling = reader->fault_segment_count - 1;
    while (sibling >= 0 && strcmp(reader->fault_segments[sibling].fault, segment.fault) != 0)
        sibling--;
    if (sibling >= 0)
        segment.multiplier = reader->fault_segments[sibling].multiplier;
    if (ARN_RESERVE(&reader->scratch, reader->fault_segments, reader->fault_segment_count))
        reader->fault_segments[reader->fault_segment_count++] = segment;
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
    for (int i = 0; i < reader->fault_segment_count; i++) {
        arn_fault_segment *segment = &reader->fault_segments[i];
        if (fnmatch(pattern, segment->fault, 0) == 0) {
            segment->multiplier = record->values[1].number;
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
    const arn_grid *grid = &reader->model->grid;
    for (int i = 0; i < reader->fault_segment_count; i++) {
        arn_fault_segment *segment = &reader->fault_segments[i];
        const arn_array_id id = ARN_MULTIPLIERS + segment->side;
        if (segment->multiplier == 1 || (!reader->arrays[id].values && !arn_open_array(reader, id)))
            continue;
        for (int n = 0; n < arn_box_size(&segment->box); n++)
            reader->arrays[id].values[arn_box_cell(grid, &segment->box, n)] *= segment->multiplier;
        segment->multiplier = 1;
    }
}

const arn_keyword arn_fault_keywords[] = {
    {"FAULTS", ARN_GRID, ARN_RECORD_LIST, FAULTS, .handle = add_segment},
    {"MULTFLT", ARN_GRID | ARN_EDIT, ARN_RECORD_LIST, MULTFLT, .handle = set_multiplier},
    {0},
};
