/* The order of sections, and the checks that each one's end sets off. */
#include "deck/reader.h"

static const int REQUIRED_SECTIONS =
    ARN_RUNSPEC | ARN_GRID | ARN_PROPS | ARN_SOLUTION | ARN_SCHEDULE;

static void finish_section(arn_reader *reader)
{
    switch (reader->section) {
    case ARN_RUNSPEC:
        arn_finish_runspec(reader);
        break;
    case ARN_GRID:
        arn_finish_grid(reader);
        break;
    case ARN_EDIT:
        arn_finish_edit(reader);
        break;
    case ARN_PROPS:
        arn_finish_pvt(reader);
        arn_finish_saturation_tables(reader);
        break;
    case ARN_REGIONS:
        arn_finish_regions(reader);
        if (reader->grid_is_sound) {
            arn_finish_end_points(reader);
            arn_finish_hysteresis(reader);
        }
        break;
    case ARN_SOLUTION:
        arn_finish_solution(reader);
        arn_finish_barriers(reader);
        arn_finish_aquifers(reader);
        break;
    case ARN_SCHEDULE:
        arn_finish_schedule(reader);
        arn_finish_summary(reader);
        break;
    default:
        break;
    }
}

void arn_advance_to_section(arn_reader *reader, int section, arn_place place)
{
    while (reader->section < section && !arn_must_give_up(reader)) {
        finish_section(reader);
        reader->section <<= 1;
        reader->section_place = place;
        if (reader->section == section || !(reader->section & REQUIRED_SECTIONS))
            continue;
        if (!reader->damaged_sections)
            arn_deck_error(reader, place, "the %s section is missing; expected it before this line",
                           arn_section_name(reader->section));
        reader->damaged_sections |= reader->section;
    }
    reader->box = arn_whole_grid(&reader->model->grid);
    reader->box_is_open = false;
}

static void start_section(arn_reader *reader, const arn_record *record)
{
    int section = ARN_RUNSPEC;
    while (arn_find_word(arn_section_name(section), reader->keyword) < 0)
        section <<= 1;
    if (section > reader->section)
        arn_advance_to_section(reader, section, record->place);
    else if (section < reader->section)
        arn_deck_error(reader, record->place,
                       "%s comes after %s; expected the order RUNSPEC, GRID, EDIT, PROPS, REGIONS, "
                       "SOLUTION, SUMMARY, SCHEDULE",
                       reader->keyword, arn_section_name(reader->section));
}

static void end_deck(arn_reader *reader, const arn_record *record)
{
    (void)record;
    reader->ended = true;
}

const arn_keyword arn_section_keywords[] = {
    {"RUNSPEC GRID EDIT PROPS REGIONS SOLUTION SUMMARY SCHEDULE", ARN_ANYWHERE, ARN_NO_DATA,
     .handle = start_section},
    {"END", ARN_ANYWHERE, ARN_NO_DATA, .handle = end_deck},
    {0},
};
