#include "reservoir/report/grid_files.h"

#include "deck/box.h"
#include "deck/faces.h"
#include "deck/geometry.h"
#include "io/csv_writer.h"
#include "io/eclipse.h"
#include "reservoir/report/header.h"

#include <string.h>

enum {
    HEAD_ITEMS = 100
};

typedef struct grid_writer {
    arn_output output;
    const arn_model *model;
    const arn_grid *grid;
    double *pillars;
    arn_face *faces;
    int face_count;

    /* Room for the largest array of each type. */
    float *floats;
    int *ints;
} grid_writer;

static void write_pillars(grid_writer *out)
{
    const size_t count = ARN_PILLAR_ITEMS * arn_pillar_count(out->grid);
    for (size_t k = 0; k < count; k++)
        out->floats[k] = (float)arn_in_deck_units(out->model, ARN_DIM_LENGTH, out->pillars[k]);
    arn_eclipse_write_floats(&out->output, "COORD", out->floats, count);
}

static void write_corner_depths(grid_writer *out)
{
    const arn_grid *grid = out->grid;
    const double unit = arn_unit_in_si(out->model->units, ARN_DIM_LENGTH);
    for (int cell = 0; cell < grid->cell_count; cell++) {
        size_t places[ARN_CORNERS];
        double depths[ARN_CORNERS];
        arn_corner_places(grid, cell, places);
        arn_corner_depths(grid, cell, depths);
        for (int corner = 0; corner < ARN_CORNERS; corner++)
            out->floats[places[corner]] = (float)(depths[corner] / unit);
    }
    arn_eclipse_write_floats(&out->output, "ZCORN", out->floats,
                             (size_t)ARN_CORNERS * grid->cell_count);
}

static void write_map(grid_writer *out)
{
    const arn_grid *grid = out->grid;
    if (grid->map_units)
        arn_eclipse_write_strings(&out->output, "MAPUNITS", &grid->map_units, 1);
    if (!grid->map_axes)
        return;
    for (int k = 0; k < 6; k++)
        out->floats[k] = (float)grid->map_axes[k];
    arn_eclipse_write_floats(&out->output, "MAPAXES", out->floats, 6);
}

/* Lists the cells at one end of the non-neighbour connections, and returns their count. */
static int list_connection_ends(grid_writer *out, int end)
{
    int count = 0;
    for (const arn_face *face = out->faces; face < out->faces + out->face_count; face++)
        if (arn_neighbour_axis(out->grid, face->cell) < 0)
            out->ints[count++] = face->cell[end] + 1;
    return count;
}

static void write_connections(grid_writer *out)
{
    const int count = list_connection_ends(out, 0);
    if (count == 0)
        return;
    const int head[10] = {count};
    arn_eclipse_write_ints(&out->output, "NNCHEAD", head, ARN_COUNT_OF(head));
    arn_eclipse_write_ints(&out->output, "NNC1", out->ints, count);
    list_connection_ends(out, 1);
    arn_eclipse_write_ints(&out->output, "NNC2", out->ints, count);
}

static void write_geometry(grid_writer *out)
{
    const arn_grid *grid = out->grid;
    /* Version 3, of 2007; a corner-point grid, and whether it was given as blocks. */
    const int file_head[HEAD_ITEMS] = {3, 2007, [6] = !grid->pillars};
    /* Corner points, the shape, and one reservoir. */
    const int grid_head[HEAD_ITEMS] = {1, grid->shape[0], grid->shape[1], grid->shape[2], [24] = 1};
    const char *const unit[] = {out->model->units == ARN_METRIC ? "METRES" : "FEET", ""};

    arn_eclipse_write_ints(&out->output, "FILEHEAD", file_head, HEAD_ITEMS);
    write_map(out);
    arn_eclipse_write_strings(&out->output, "GRIDUNIT", unit, ARN_COUNT_OF(unit));
    arn_eclipse_write_ints(&out->output, "GRIDHEAD", grid_head, HEAD_ITEMS);
    write_pillars(out);
    write_corner_depths(out);
    for (int cell = 0; cell < grid->cell_count; cell++)
        out->ints[cell] = grid->active_of_cell[cell] >= 0;
    arn_eclipse_write_ints(&out->output, "ACTNUM", out->ints, grid->cell_count);
    arn_eclipse_write_ints(&out->output, "ENDGRID", NULL, 0);
    write_connections(out);
}

/* PORV alone covers the inactive cells too. */
static void write_pore_volumes(grid_writer *out)
{
    const arn_grid *grid = out->grid;
    const double unit = arn_unit_in_si(out->model->units, ARN_DIM_RESERVOIR_VOLUME);
    for (int cell = 0; cell < grid->cell_count; cell++)
        out->floats[cell] =
            grid->active_of_cell[cell] < 0 ? 0 : (float)(grid->pore_volume[cell] / unit);
    arn_eclipse_write_floats(&out->output, "PORV", out->floats, grid->cell_count);
}

static void write_property(grid_writer *out, const char *name, const double *by_cell,
                           arn_dimension dimension)
{
    const arn_grid *grid = out->grid;
    const double unit = arn_unit_in_si(out->model->units, dimension);
    for (int active = 0; active < grid->active_count; active++)
        out->floats[active] = (float)(by_cell[grid->cell_of_active[active]] / unit);
    arn_eclipse_write_floats(&out->output, name, out->floats, grid->active_count);
}

static void write_regions(grid_writer *out, const char *name, const int *by_cell)
{
    const arn_grid *grid = out->grid;
    for (int active = 0; active < grid->active_count; active++)
        out->ints[active] = 1 + (by_cell ? by_cell[grid->cell_of_active[active]] : 0);
    arn_eclipse_write_ints(&out->output, name, out->ints, grid->active_count);
}

static float deck_transmissibility(const grid_writer *out, const arn_face *face)
{
    return (float)arn_in_deck_units(out->model, ARN_DIM_TRANSMISSIBILITY,
                                    arn_face_transmissibility(face));
}

/* A cell holds the transmissibility to its next neighbour along each axis. */
static void write_transmissibilities(grid_writer *out)
{
    static const char *const NAMES[] = {"TRANX", "TRANY", "TRANZ"};
    const arn_grid *grid = out->grid;
    const arn_face *end = out->faces + out->face_count;
    for (int axis = 0; axis < 3; axis++) {
        memset(out->floats, 0, grid->active_count * sizeof *out->floats);
        for (const arn_face *face = out->faces; face < end; face++)
            if (arn_neighbour_axis(grid, face->cell) == axis)
                out->floats[grid->active_of_cell[face->cell[0]]] = deck_transmissibility(out, face);
        arn_eclipse_write_floats(&out->output, NAMES[axis], out->floats, grid->active_count);
    }

    int count = 0;
    for (const arn_face *face = out->faces; face < end; face++)
        if (arn_neighbour_axis(grid, face->cell) < 0)
            out->floats[count++] = deck_transmissibility(out, face);
    if (count > 0)
        arn_eclipse_write_floats(&out->output, "TRANNNC", out->floats, count);
}

static void write_rock(grid_writer *out)
{
    const arn_grid *grid = out->grid;
    arn_write_header(&out->output, out->model, &(arn_header){0});
    write_pore_volumes(out);
    write_property(out, "DEPTH", grid->depth, ARN_DIM_LENGTH);
    write_property(out, "DX", grid->size[0], ARN_DIM_LENGTH);
    write_property(out, "DY", grid->size[1], ARN_DIM_LENGTH);
    write_property(out, "DZ", grid->size[2], ARN_DIM_LENGTH);
    write_property(out, "PORO", grid->porosity, ARN_DIM_NONE);
    write_property(out, "NTG", grid->net_to_gross, ARN_DIM_NONE);
    write_property(out, "PERMX", grid->permeability[0], ARN_DIM_PERMEABILITY);
    write_property(out, "PERMY", grid->permeability[1], ARN_DIM_PERMEABILITY);
    write_property(out, "PERMZ", grid->permeability[2], ARN_DIM_PERMEABILITY);
    write_transmissibilities(out);
    write_regions(out, "PVTNUM", grid->pvt_region);
    write_regions(out, "SATNUM", grid->saturation_region);
    write_regions(out, "EQLNUM", grid->equil_region);
    write_regions(out, "FIPNUM", grid->report_region);
}

/* Each well as it stands when it last has connections. */
static arn_status write_wells(const arn_case *files)
{
    const arn_model *model = files->model;
    arn_csv_writer csv = {0};
    ARN_TRY(arn_case_open(files, "WELLS.csv", ARN_OUTPUT_WHOLE, &csv.output));
    arn_csv_words(&csv, "well kind i j k");
    arn_csv_end_row(&csv);
    for (int well = 0; model->report_step_count > 0 && well < model->well_count; well++) {
        int step = model->report_step_count - 1;
        while (step > 0 && model->report_steps[step].wells[well].connection_count == 0)
            step--;
        const arn_well_setting *setting = &model->report_steps[step].wells[well];
        for (int n = 0; n < setting->connection_count; n++) {
            arn_csv_text(&csv, model->wells[well].name);
            arn_csv_text(&csv, setting->injector ? "injector" : "producer");
            for (int axis = 0; axis < 3; axis++)
                arn_csv_number(
                    &csv,
                    arn_cell_coordinate(&model->grid, setting->connections[n].cell, axis) + 1);
            arn_csv_end_row(&csv);
        }
    }
    return arn_csv_close(&csv);
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static arn_status write_both(const arn_case *files, arn_arena *work)
{
    const arn_grid *grid = &files->model->grid;
    grid_writer out = {.model = files->model, .grid = grid};
    ARN_TRY(arn_grid_list_faces(work, grid, &out.faces, &out.face_count));
    const size_t geometry_items =
        larger((size_t)ARN_CORNERS * grid->cell_count, ARN_PILLAR_ITEMS * arn_pillar_count(grid));
    out.floats = ARN_NEW(work, float, larger(geometry_items, out.face_count));
    out.ints = ARN_NEW(work, int, larger(grid->cell_count, out.face_count));
    out.pillars = grid->pillars ? grid->pillars
                                : ARN_NEW(work, double, ARN_PILLAR_ITEMS *arn_pillar_count(grid));
    ARN_TRY(arn_arena_status(work));
    if (!grid->pillars)
        arn_place_upright_pillars(grid, out.pillars);

    ARN_TRY(arn_case_open(files, "EGRID", ARN_OUTPUT_WHOLE, &out.output));
    write_geometry(&out);
    ARN_TRY(arn_output_close(&out.output));

    ARN_TRY(arn_case_open(files, "INIT", ARN_OUTPUT_WHOLE, &out.output));
    write_rock(&out);
    return arn_output_close(&out.output);
}

arn_status arn_write_grid_files(const arn_case *files)
{
    arn_arena work = {.context = files->arena->context};
    const arn_status status = write_both(files, &work);
    arn_arena_release(&work);
    return status != ARN_OK ? status : write_wells(files);
}
