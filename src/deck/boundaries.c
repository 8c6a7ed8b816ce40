/* BCCON names outer sides of the grid, and BCPROP says what stands outside them. */
#include "deck/schedule.h"

#include <math.h>

typedef struct arn_boundary_box {
    arn_place place;
    int label;    /* the deck's number for the boundary */
    int boundary; /* ours */
    arn_cell_box box;
    arn_side side;
} arn_boundary_box;

static int find_boundary(const arn_reader *reader, int label)
{
    for (int i = 0; i < reader->boundary_box_count; i++)
        if (reader->boundary_boxes[i].label == label)
            return reader->boundary_boxes[i].boundary;
    return -1;
}

static const arn_item BCCON[] = {
    {"index", ARN_INTEGER, .range = ARN_POSITIVE, .required = true},
    ARN_BOX_ITEMS,
    {"direction", ARN_CHOICE, .required = true, .choices = ARN_SIDE_CHOICES},
    {0},
};

static void add_box(arn_reader *reader, const arn_record *record)
{
    arn_boundary_box entry = {
        .place = record->place,
        .label = record->values[0].integer,
        .boundary = find_boundary(reader, record->values[0].integer),
        .side = (arn_side)record->values[7].integer,
    };
    if (!arn_box_from_values(reader, record->place, &record->values[1], &entry.box) ||
        !ARN_RESERVE(&reader->scratch, reader->boundary_boxes, reader->boundary_box_count))
        return;
    if (entry.boundary < 0)
        entry.boundary = reader->model->boundary_count++;
    reader->boundary_boxes[reader->boundary_box_count++] = entry;
}

/* `taken` has a bit for each side of each cell that belongs to a boundary. */
static void add_faces(arn_reader *reader, const arn_boundary_box *entry, unsigned char *taken)
{
    arn_model *model = reader->model;
    const int count_before = model->boundary_face_count;
    for (int n = 0; n < arn_box_size(&entry->box); n++) {
        const int cell = arn_box_cell(&model->grid, &entry->box, n);
        if (!arn_is_outer_side(&model->grid, cell, entry->side))
            continue;
        if (taken[cell] & (1U << entry->side)) {
            arn_deck_error(reader, entry->place,
                           "BCCON names a side of cell %s again; expected each side once",
                           arn_cell_label(&model->grid, cell).text);
            return;
        }
        taken[cell] |= 1U << entry->side;
        if (!ARN_RESERVE(&model->arena, model->boundary_faces, model->boundary_face_count))
            return;
        model->boundary_faces[model->boundary_face_count++] =
            (arn_boundary_face){cell, entry->side, entry->boundary};
    }
    if (model->boundary_face_count == count_before)
        arn_deck_warning(reader, entry->place,
                         "this BCCON record has no effect: no active cell of its box has an outer "
                         "side in that direction");
}

void arn_finish_boundaries(arn_reader *reader)
{
    const arn_model *model = reader->model;
    reader->schedule->boundaries =
        ARN_NEW(&reader->scratch, arn_boundary_setting, model->boundary_count);
    if (!reader->grid_is_sound || reader->boundary_box_count == 0)
        return;
    unsigned char *taken = ARN_NEW(&reader->scratch, unsigned char, model->grid.cell_count);
    for (int i = 0; taken && i < reader->boundary_box_count; i++)
        add_faces(reader, &reader->boundary_boxes[i], taken);
    arn_arena_free(&reader->scratch, taken);
}

/* The types are in the order of arn_boundary_kind. */
static const arn_item BCPROP[] = {
    {"index", ARN_INTEGER, .range = ARN_POSITIVE, .required = true},
    {"type", ARN_CHOICE, .required = true, .choices = "NONE DIRICHLET FREE"},
    {"component", ARN_CHOICE, .choices = "NONE OIL WATER|WAT GAS"},
    {"rate", .type = ARN_UNSUPPORTED},
    {"pressure", ARN_REAL, ARN_DIM_PRESSURE, ARN_POSITIVE, .fallback = NAN},
    {"temperature", .type = ARN_UNUSED},
    {"mechanical type", ARN_CHOICE, .choices = "NONE"},
    {"mechanical conditions", .type = ARN_REST_UNUSED},
    {0},
};

static void set_boundary(arn_reader *reader, const arn_record *record)
{
    const arn_value *values = record->values;
    const int boundary = find_boundary(reader, values[0].integer);
    const arn_boundary_setting setting = {
        .kind = (arn_boundary_kind)values[1].integer,
        .phase = values[2].integer > 0 ? values[2].integer - 1 : ARN_OIL,
        .pressure = values[4].number,
    };
    if (boundary < 0) {
        if (!(reader->damaged_sections & (ARN_RUNSPEC | ARN_GRID)))
            arn_deck_error(reader, record->place,
                           "BCPROP names the unknown boundary %d; expected an index from BCCON",
                           values[0].integer);
    } else if (setting.kind == ARN_BOUNDARY_DIRICHLET &&
               (values[2].integer == 0 || !ARN_HAS_PHASE(reader->model->phases, setting.phase))) {
        arn_deck_error(
            reader, record->place,
            "BCPROP item 3 (component) is %s for DIRICHLET; expected a phase that RUNSPEC names",
            values[2].given ? values[2].text : "missing");
    } else {
        reader->schedule->boundaries[boundary] = setting;
        reader->schedule->boundaries_changed = true;
    }
}

const arn_keyword arn_boundary_keywords[] = {
    {"BCCON", ARN_GRID, ARN_RECORD_LIST, BCCON, .handle = add_box},
    {"BCPROP", ARN_SCHEDULE, ARN_RECORD_LIST, BCPROP, .handle = set_boundary},
    {0},
};
