#include "deck/barriers.h"

#include "deck/faces.h"
#include "deck/reader.h"

static bool names_region(int named, int region)
{
    return named == ARN_ANY_REGION || named == region;
}

/* 0 if it lies between the regions, 1 or 2 if it is all around that of the first or the second
 * cell, or else -1. */
static int role_of(const arn_barrier *barrier, int first, int second)
{
    const int *named = barrier->region;
    if (named[0] == named[1] && named[0] != ARN_ANY_REGION)
        return named[0] == first ? 1 : named[0] == second ? 2 : -1;
    const bool is_between = (names_region(named[0], first) && names_region(named[1], second)) ||
                            (names_region(named[0], second) && names_region(named[1], first));
    return first != second && is_between ? 0 : -1;
}

static bool parts_regions(const arn_grid *grid, const int cell[2])
{
    bool parts = false;
    for (int array = 0; array < 3; array++)
        parts |= grid->user_region[array] &&
                 grid->user_region[array][cell[0]] != grid->user_region[array][cell[1]];
    return parts;
}

int arn_find_barriers(const arn_grid *grid, const int cell[2], int axis,
                      int found[ARN_MOST_BARRIERS])
{
    if (grid->barrier_count == 0 || !(grid->has_inner_barriers || parts_regions(grid, cell)))
        return 0;
    const bool are_neighbours = arn_neighbour_axis(grid, cell) >= 0;
    bool is_taken[3][3] = {{false}};
    int count = 0;
    for (int index = grid->barrier_count - 1; index >= 0; index--) {
        const arn_barrier *barrier = &grid->barriers[index];
        const int *regions = grid->user_region[barrier->array];
        const int role = role_of(barrier, regions[cell[0]], regions[cell[1]]);
        if (role < 0 || is_taken[barrier->array][role] || !(barrier->axes >> axis & 1) ||
            barrier->faces == (are_neighbours ? ARN_NON_NEIGHBOURS : ARN_NEIGHBOURS))
            continue;
        is_taken[barrier->array][role] = true;
        found[count++] = index;
    }
    return count;
}

static const char *name_of(arn_arena *arena, const arn_barrier *barrier)
{
    const long low = barrier->region[0] + 1L, high = barrier->region[1] + 1L;
    if (barrier->region[1] != ARN_ANY_REGION)
        return arn_arena_print(arena, "%ld-%ld", low, high);
    return barrier->region[0] == ARN_ANY_REGION ? "*-*" : arn_arena_print(arena, "%ld-*", low);
}

/* The directions are in the order of their sets of axes. */
static const arn_item MULTREGT[] = {
    {"one region, or by default any", ARN_INTEGER, .fallback = -1},
    {"the other region", ARN_INTEGER, .fallback = -1},
    {"multiplier", ARN_REAL, .range = ARN_NOT_NEGATIVE, .required = true},
    {"directions, by default all", ARN_CHOICE, .choices = "X Y XY Z XZ YZ XYZ"},
    {"connections", ARN_CHOICE, .choices = "ALL|NOAQUNNC NNC NONNC"},
    {"array of regions", ARN_CHOICE, .choices = "F M O"},
    {0},
};

static void add_barrier(arn_reader *reader, const arn_record *record)
{
    arn_grid *grid = &reader->model->grid;
    const arn_value *values = record->values;
    const int a = values[0].integer < 0 ? ARN_ANY_REGION : values[0].integer - 1;
    const int b = values[1].integer < 0 ? ARN_ANY_REGION : values[1].integer - 1;
    const bool takes_multnum = reader->prefers_multnum || (reader->arrays[ARN_MULTNUM].values &&
                                                           !reader->arrays[ARN_FLUXNUM].values);
    arn_barrier barrier = {
        .region = {a < b ? a : b, a < b ? b : a},
        .array = values[5].given ? values[5].integer : takes_multnum,
        .axes = values[3].given ? values[3].integer + 1 : 7,
        .faces = (arn_barrier_faces)values[4].integer,
        .multiplier = values[2].number,
        .is_edited = reader->section == ARN_EDIT,
    };
    barrier.name = name_of(&reader->model->arena, &barrier);
    grid->has_inner_barriers |= a == b && a != ARN_ANY_REGION;
    reader->barrier_places[barrier.array] = record->place;
    if (ARN_RESERVE(&reader->model->arena, grid->barriers, grid->barrier_count))
        grid->barriers[grid->barrier_count++] = barrier;
}

void arn_finish_barriers(arn_reader *reader)
{
    const arn_grid *grid = &reader->model->grid;
    for (int array = 0; array < 3; array++) {
        const arn_place place = reader->barrier_places[array];
        if (place.file && !grid->user_region[array] && !(reader->damaged_sections & ARN_GRID))
            arn_deck_error(reader, place, "MULTREGT goes by %s, which has no values; expected them",
                           arn_array_kinds[ARN_FLUXNUM + array].keyword.names);
        else if (place.file && arn_keyword_was_seen(reader, "NNC"))
            arn_deck_warning(reader, place, "MULTREGT leaves alone what the keyword NNC adds");
    }
}

const arn_keyword arn_barrier_keywords[] = {
    {"MULTREGT", ARN_GRID | ARN_EDIT, ARN_RECORD_LIST, MULTREGT, .handle = add_barrier},
    {0},
};
