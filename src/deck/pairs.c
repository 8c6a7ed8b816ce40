/* NNC, EDITNNC and EDITNNCR: transmissibilities between pairs of cells that the deck names. */
#include "deck/faces.h"
#include "deck/reader.h"

#include <stdlib.h>

typedef struct arn_pair_record {
    arn_pair_change change;
    int number; /* in the order of reading */
    arn_place place;
} arn_pair_record;

#define INDEX(name)                         \
    {                                       \
        name, ARN_INTEGER, .required = true \
    }
#define PAIR_ITEMS(value, dimension)                                                  \
    {                                                                                 \
        INDEX("I1"), INDEX("J1"), INDEX("K1"), INDEX("I2"), INDEX("J2"), INDEX("K2"), \
            {value, ARN_REAL, dimension, ARN_NOT_NEGATIVE, .required = true},         \
            {"first saturation table", .type = ARN_UNSUPPORTED},                      \
            {"second saturation table", .type = ARN_UNSUPPORTED},                     \
            {"first PVT table", .type = ARN_UNSUPPORTED},                             \
            {"second PVT table", .type = ARN_UNSUPPORTED},                            \
            {"faces and diffusion", .type = ARN_REST_UNUSED},                         \
        {                                                                             \
            0                                                                         \
        }                                                                             \
    }

static const arn_item NNC[] = PAIR_ITEMS("transmissibility", ARN_DIM_TRANSMISSIBILITY);
static const arn_item EDITNNC[] = PAIR_ITEMS("multiplier", ARN_DIM_NONE);

/* The names are in the order of arn_operation: they set, add and multiply. */
#define PAIR_OPERATIONS "EDITNNCR NNC EDITNNC"

static void add_pair(arn_reader *reader, const arn_record *record)
{
    const int first = arn_cell_from_values(reader, record->place, record->values);
    const int second = arn_cell_from_values(reader, record->place, record->values + 3);
    if (first < 0 || second < 0)
        return;
    const arn_pair_change change = {
        {first < second ? first : second, first < second ? second : first},
        (arn_operation)arn_find_word(PAIR_OPERATIONS, reader->keyword),
        record->values[6].number,
    };
    if (first == second)
        arn_deck_error(reader, record->place, "%s names the same cell twice; expected two cells",
                       reader->keyword);
    else if (change.operation != ARN_ADD &&
             arn_neighbour_axis(&reader->model->grid, change.cell) >= 0)
        arn_deck_warning(reader, record->place,
                         "%s has no effect on neighbours; TRANX, TRANY and TRANZ have",
                         reader->keyword);
    else if (ARN_RESERVE(&reader->scratch, reader->pair_records, reader->pair_record_count)) {
        const int number = reader->pair_record_count++;
        reader->pair_records[number] = (arn_pair_record){change, number, record->place};
    }
}

static int compare_records(const void *first, const void *second)
{
    const arn_pair_record *a = first, *b = second;
    return a->change.cell[0] != b->change.cell[0] ? a->change.cell[0] - b->change.cell[0]
                                                  : a->number - b->number;
}

void arn_finish_pairs(arn_reader *reader)
{
    arn_grid *grid = &reader->model->grid;
    const int count = reader->pair_record_count;
    grid->pair_changes = ARN_NEW(&reader->model->arena, arn_pair_change, count);
    if (count == 0 || !grid->pair_changes)
        return;
    qsort(reader->pair_records, count, sizeof *reader->pair_records, compare_records);
    bool has_warned = false;
    for (const arn_pair_record *record = reader->pair_records;
         record < reader->pair_records + count; record++) {
        const int *cell = record->change.cell;
        if (grid->active_of_cell[cell[0]] >= 0 && grid->active_of_cell[cell[1]] >= 0) {
            grid->pair_changes[grid->pair_change_count++] = record->change;
        } else if (!has_warned) {
            arn_deck_warning(reader, record->place,
                             "this connection, like any other to an inactive cell, is dropped");
            has_warned = true;
        }
    }
}

const arn_keyword arn_pair_keywords[] = {
    {"NNC", ARN_GRID, ARN_RECORD_LIST, NNC, .handle = add_pair},
    {"EDITNNC", ARN_EDIT, ARN_RECORD_LIST, EDITNNC, .handle = add_pair},
    {"EDITNNCR", ARN_EDIT, ARN_RECORD_LIST, NNC, .handle = add_pair},
    {0},
};
