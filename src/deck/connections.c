/* The connections of wells to cells: COMPDAT, COMPORD and WPIMULT. */
#include "deck/records.h"
#include "deck/schedule.h"
#include "deck/well_index.h"

#include <math.h>

enum {
    COMPDAT_I = 1,
    COMPDAT_J,
    COMPDAT_K1,
    COMPDAT_K2,
    COMPDAT_STATUS,
    COMPDAT_TABLE,
    COMPDAT_FACTOR,
    COMPDAT_DIAMETER,
    COMPDAT_KH,
    COMPDAT_SKIN,
    COMPDAT_DIRECTION = 12,
    COMPDAT_RADIUS
};

static const arn_item COMPDAT[] = {
    {"well", ARN_NAME, .required = true},
    {"I", ARN_INTEGER, .range = ARN_NOT_NEGATIVE},
    {"J", ARN_INTEGER, .range = ARN_NOT_NEGATIVE},
    {"K1", ARN_INTEGER, .required = true},
    {"K2", ARN_INTEGER, .required = true},
    {"status", ARN_CHOICE, .choices = "OPEN SHUT"},
    {"saturation table", .type = ARN_INTEGER},
    {"connection factor", ARN_REAL, .dimension = ARN_DIM_TRANSMISSIBILITY},
    {"diameter", ARN_REAL, ARN_DIM_LENGTH, ARN_NOT_NEGATIVE, .fallback = 0.3048},
    {"Kh", ARN_REAL, ARN_DIM_PERMEABILITY_LENGTH, .fallback = -1},
    {"skin", .type = ARN_REAL},
    {"D-factor", .type = ARN_UNSUPPORTED},
    {"direction", ARN_CHOICE, .choices = "Z X Y"},
    {"equivalent radius", ARN_REAL, ARN_DIM_LENGTH, .range = ARN_NOT_NEGATIVE},
    {0},
};

/* The factor is 0 in an impermeable cell, and is negative or infinite where Peaceman's formula
 * fails. */
static arn_connection make_connection(const arn_grid *grid, int cell, const arn_value *values)
{
    arn_connection connection = {
        .cell = cell,
        .axis = (values[COMPDAT_DIRECTION].integer + 2) % 3,
        .factor = fmax(values[COMPDAT_FACTOR].number, 0),
        .diameter = values[COMPDAT_DIAMETER].number,
        .skin = values[COMPDAT_SKIN].number,
    };
    double radius = 0, kh = 0;
    arn_measure_connection(grid, &connection, &radius, &kh);
    if (values[COMPDAT_RADIUS].number > 0)
        radius = values[COMPDAT_RADIUS].number;
    const double given_kh = values[COMPDAT_KH].number;
    const double resistance = arn_connection_resistance(&connection, radius);

    connection.permeability_length = given_kh > 0 ? given_kh : kh;
    if (connection.factor > 0) {
        if (given_kh < 0 && resistance > 0 && isfinite(resistance))
            connection.permeability_length = connection.factor * resistance / (2 * M_PI);
    } else if (!isnan(radius) && connection.permeability_length > 0) {
        connection.factor = 2 * M_PI * connection.permeability_length / resistance;
        connection.follows_permeability = given_kh <= 0;
        connection.radius_follows = !(values[COMPDAT_RADIUS].number > 0);
    }
    return connection;
}

/* A cell that is connected again keeps its number and its place. */
static void store_connection(arn_reader *reader, arn_well_state *well, arn_connection connection,
                             bool open)
{
    int index = 0;
    while (index < well->connection_count &&
           well->connections[index].connection.cell != connection.cell)
        index++;
    if (index == well->connection_count) {
        if (!ARN_RESERVE(&reader->scratch, well->connections, well->connection_count))
            return;
        well->connections[index].number = ++well->connection_count;
    }
    connection.openings = well->connections[index].connection.openings + open;
    well->connections[index].connection = connection;
    well->connections[index].open = open;
    well->connections_changed = well->needs_ordering = true;
    if (reader->keeps_transcript &&
        ARN_RESERVE(&reader->scratch, reader->made_connections, reader->made_connection_count))
        reader->made_connections[reader->made_connection_count++] =
            (arn_made_connection){(int)(well - reader->schedule->wells), connection.cell};
}

static bool connect_cell(arn_reader *reader, arn_well_state *well, const arn_record *record,
                         int cell)
{
    const arn_grid *grid = &reader->model->grid;
    const char *name = arn_well_name(reader, well);
    const arn_label label = arn_cell_label(grid, cell);
    if (grid->active_of_cell[cell] < 0) {
        arn_deck_warning(reader, record->place,
                         "the connection of well %s to the inactive cell %s is dropped", name,
                         label.text);
        return true;
    }
    const int table = record->values[COMPDAT_TABLE].integer;
    const int own_table = grid->saturation_region ? grid->saturation_region[cell] + 1 : 1;
    if (table > 0 && table != own_table) {
        arn_deck_error(
            reader, record->place,
            "COMPDAT item 7 (saturation table) is %d, which is not supported in cell %s; "
            "expected 1* or the cell's own table, %d",
            table, label.text, own_table);
        return false;
    }
    const arn_connection connection = make_connection(grid, cell, record->values);
    if (!arn_in_range(connection.factor, ARN_NOT_NEGATIVE)) {
        arn_deck_error(reader, record->place,
                       "COMPDAT gives well %s no positive well index in cell %s; expected a "
                       "smaller diameter or a higher skin, so that ln(r0/rw) + skin > 0",
                       name, label.text);
        return false;
    }
    if (connection.factor == 0)
        arn_deck_warning(reader, record->place,
                         "the connection of well %s to the impermeable cell %s carries no flow",
                         name, label.text);
    store_connection(reader, well, connection, record->values[COMPDAT_STATUS].integer == 0);
    return true;
}

static void connect_well(arn_reader *reader, arn_well_state *well, const arn_record *record)
{
    const arn_grid *grid = &reader->model->grid;
    const arn_value *values = record->values;
    arn_value corners[6] = {[4] = values[COMPDAT_K1], [5] = values[COMPDAT_K2]};
    for (int axis = 0; axis < 2; axis++) {
        const int given = values[COMPDAT_I + axis].integer;
        if (given == 0 && well->head[axis] >= grid->shape[axis])
            return; /* reported at WELSPECS */
        corners[2 * axis] = corners[2 * axis + 1] =
            (arn_value){.given = true, .integer = given > 0 ? given : well->head[axis] + 1};
    }
    if (values[COMPDAT_DIAMETER].number == 0 && !(values[COMPDAT_FACTOR].number > 0)) {
        arn_deck_error(
            reader, record->place,
            "COMPDAT item 9 (diameter) is 0; expected a positive number, or a connection factor");
        return;
    }
    arn_cell_box box;
    if (!arn_box_from_values(reader, record->place, corners, &box) || !reader->grid_is_sound)
        return;
    for (int n = 0; n < arn_box_size(&box); n++)
        if (!connect_cell(reader, well, record, arn_box_cell(grid, &box, n)))
            return;
}

/* A defaulted reference depth is fixed by the first COMPDAT keyword that connects the well. */
static bool read_connections(arn_reader *reader)
{
    static const arn_keyword RECORDS = {"COMPDAT", ARN_SCHEDULE, ARN_RECORD_LIST, COMPDAT,
                                        .handle_well = connect_well};
    const bool complete = arn_read_keyword_data(reader, &RECORDS);
    for (int well = 0; well < reader->model->well_count; well++)
        arn_order_connections(&reader->model->grid, &reader->schedule->wells[well]);
    return complete;
}

/* Where the well has got to: a column of the grid, and a depth. */
typedef struct track_point {
    double i, j, depth;
} track_point;

static track_point point_of(const arn_grid *grid, const arn_connection_state *state)
{
    const int cell = state->connection.cell;
    return (track_point){arn_cell_coordinate(grid, cell, 0), arn_cell_coordinate(grid, cell, 1),
                         grid->depth[cell]};
}

static bool comes_before(const arn_grid *grid, arn_connection_order order, track_point from,
                         const arn_connection_state *first, const arn_connection_state *second)
{
    const track_point a = point_of(grid, first), b = point_of(grid, second);
    if (order == ARN_ORDER_INPUT)
        return first->number < second->number;
    if (order == ARN_ORDER_DEPTH)
        return a.depth < b.depth;
    /* The nearest column, and within it the nearest depth. */
    const double to_a = (a.i - from.i) * (a.i - from.i) + (a.j - from.j) * (a.j - from.j);
    const double to_b = (b.i - from.i) * (b.i - from.i) + (b.j - from.j) * (b.j - from.j);
    return to_a != to_b ? to_a < to_b : fabs(a.depth - from.depth) < fabs(b.depth - from.depth);
}

void arn_order_connections(const arn_grid *grid, arn_well_state *well)
{
    if (!well->needs_ordering || well->connection_count == 0)
        return;
    arn_connection_state *list = well->connections;
    track_point reached = {well->head[0], well->head[1], 0};
    for (int done = 0; done < well->connection_count; done++) {
        int next = done;
        for (int other = done + 1; other < well->connection_count; other++)
            if (comes_before(grid, well->order, reached, &list[other], &list[next]))
                next = other;
        const arn_connection_state chosen = list[next];
        list[next] = list[done];
        list[done] = chosen;
        reached = point_of(grid, &chosen);
    }
    if (isnan(well->setting.reference_depth))
        well->setting.reference_depth = grid->depth[list[0].connection.cell];
    well->needs_ordering = false;
    well->connections_changed = true;
}

void arn_freeze_connections(arn_reader *reader, arn_well_state *well)
{
    arn_order_connections(&reader->model->grid, well);
    if (!well->connections_changed)
        return;
    arn_connection *open = ARN_NEW(&reader->model->arena, arn_connection, well->connection_count);
    int count = 0;
    for (int i = 0; open && i < well->connection_count; i++) {
        arn_connection_state *state = &well->connections[i];
        state->connection.factor *= well->pending_multiplier;
        if (state->open && state->connection.factor > 0)
            open[count++] = state->connection;
    }
    well->setting.connections = open;
    well->setting.connection_count = count;
    well->pending_multiplier = 1;
    well->connections_changed = false;
}

static bool selects_connections(const arn_record *record)
{
    for (int item = 2; item < 7; item++)
        if (record->values[item].integer >= 0)
            return true;
    return false;
}

/* An item that is zero or defaulted matches anything. */
static bool is_selected(const arn_grid *grid, const arn_connection_state *state,
                        const arn_record *record)
{
    const arn_value *selection = &record->values[2];
    for (int axis = 0; axis < 3; axis++)
        if (selection[axis].integer > 0 &&
            selection[axis].integer != arn_cell_coordinate(grid, state->connection.cell, axis) + 1)
            return false;
    return state->number >= selection[3].integer &&
           (selection[4].integer <= 0 || state->number <= selection[4].integer);
}

static void warn_of_empty_selection(arn_reader *reader, const arn_well_state *well,
                                    const arn_record *record)
{
    if (reader->error_count == 0)
        arn_deck_warning(reader, record->place, "%s matches no connection of well %s",
                         reader->keyword, arn_well_name(reader, well));
}

bool arn_switch_connections(arn_reader *reader, arn_well_state *well, const arn_record *record,
                            bool open)
{
    if (!selects_connections(record))
        return false;
    bool found = false;
    for (int i = 0; i < well->connection_count; i++) {
        if (is_selected(&reader->model->grid, &well->connections[i], record)) {
            well->connections[i].open = open;
            well->connections[i].connection.openings += open;
            found = well->connections_changed = true;
        }
    }
    if (!found)
        warn_of_empty_selection(reader, well, record);
    return true;
}

static const arn_item WPIMULT[] = {
    {"well", ARN_NAME, .required = true},
    {"multiplier", ARN_REAL, .range = ARN_NOT_NEGATIVE, .fallback = 1},
    ARN_SELECTION_ITEMS,
    {0},
};

/* Of a report step's multipliers on a whole well, only the last counts. */
static void multiply_factors(arn_reader *reader, arn_well_state *well, const arn_record *record)
{
    const double multiplier = record->values[1].number;
    well->connections_changed = true;
    if (!selects_connections(record)) {
        well->pending_multiplier = multiplier;
        return;
    }
    bool found = false;
    for (int i = 0; i < well->connection_count; i++) {
        if (is_selected(&reader->model->grid, &well->connections[i], record)) {
            well->connections[i].connection.factor *= multiplier;
            found = true;
        }
    }
    if (!found)
        warn_of_empty_selection(reader, well, record);
}

static const arn_item COMPORD[] = {
    {"well", ARN_NAME, .required = true},
    {"order", ARN_CHOICE, .choices = "TRACK DEPTH INPUT"},
    {0},
};

static void set_order(arn_reader *reader, arn_well_state *well, const arn_record *record)
{
    (void)reader;
    well->order = (arn_connection_order)record->values[1].integer;
    well->needs_ordering = true;
}

const arn_keyword arn_connection_keywords[] = {
    {"COMPDAT", ARN_SCHEDULE, ARN_OWN_SHAPE, COMPDAT, .read = read_connections},
    {"COMPORD", ARN_SCHEDULE, ARN_RECORD_LIST, COMPORD, .handle_well = set_order},
    {"WPIMULT", ARN_SCHEDULE, ARN_RECORD_LIST, WPIMULT, .handle_well = multiply_factors},
    {0},
};
