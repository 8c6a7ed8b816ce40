#include "deck/changed_keywords.h"

#include "io/number_text.h"

#include <math.h>

enum {
    VALUES_PER_LINE = 5, /* of at most 26 columns each */
    DIGITS = 9,
    TABLE_DIGITS = 12 /* so that the ends of two tables still meet */
};

static void write_number(FILE *file, const char *before, int digits, double value)
{
    char text[32];
    arn_format(text, sizeof text, "%.*g", digits, value);
    fprintf(file, "%s%s", before, text);
}

static double new_value(const arn_model *model, const double *changes, arn_change_kind kind,
                        int cell)
{
    const arn_grid *grid = &model->grid;
    const int active = grid->active_of_cell[cell];
    const double multiplier = active >= 0 ? exp(changes[arn_change_index(model, kind, active)]) : 1;
    if (kind == ARN_CHANGE_POROSITY)
        return multiplier * grid->porosity[cell];
    return multiplier * grid->permeability[kind - ARN_CHANGE_PERMEABILITY][cell] /
           arn_unit_in_si(model->units, ARN_DIM_PERMEABILITY);
}

void arn_write_changed_array(FILE *file, const arn_model *model, const double *changes,
                             arn_change_kind kind)
{
    static const char *const NAMES[] = {"PERMX", "PERMY", "PERMZ", "PORO"};
    fputs(NAMES[kind], file);
    for (int cell = 0, runs = 0; cell < model->grid.cell_count; runs++) {
        const double value = new_value(model, changes, kind, cell);
        const int first = cell++;
        while (cell < model->grid.cell_count && new_value(model, changes, kind, cell) == value)
            cell++;
        fputs(runs % VALUES_PER_LINE == 0 ? "\n " : " ", file);
        if (cell - first > 1)
            fprintf(file, "%d*", cell - first);
        write_number(file, "", DIGITS, value);
    }
    fputs(" /\n", file);
}

void arn_write_changed_pore_volumes(FILE *file, const arn_model *model, const double *changes)
{
    const arn_grid *grid = &model->grid;
    const double *own = changes + arn_change_index(model, ARN_CHANGE_POROSITY, 0);
    fputs("MULTIPLY\n", file);
    for (int active = 0; active < grid->active_count; active++) {
        write_number(file, " PORV ", DIGITS, exp(own[active]));
        for (int end = 0; end < 6; end++)
            fprintf(file, " %d",
                    arn_cell_coordinate(grid, grid->cell_of_active[active], end / 2) + 1);
        fputs(" /\n", file);
    }
    fputs("/\n", file);
}

void arn_write_changed_faults(FILE *file, const arn_model *model, const double *changes,
                              bool in_edit)
{
    const double *own = changes + arn_change_index(model, ARN_CHANGE_FAULT, 0);
    int written = 0;
    for (int index = 0; index < model->fault_count; index++) {
        const arn_fault *fault = &model->faults[index];
        if (own[index] == 0 || fault->is_edited != in_edit)
            continue;
        fprintf(file, "%s '%s'", written++ == 0 ? "MULTFLT\n" : "", fault->name);
        write_number(file, " ", DIGITS, fault->multiplier * exp(own[index]));
        fputs(" /\n", file);
    }
    if (written > 0)
        fputs("/\n", file);
}

static void write_region(FILE *file, int region)
{
    fprintf(file, " %d", region == ARN_ANY_REGION ? -1 : region + 1);
}

/* Their order matters, so all go to the section that has the last. */
void arn_write_changed_barriers(FILE *file, const arn_model *model, const double *changes,
                                bool in_edit)
{
    static const char *const FACES[] = {"ALL", "NNC", "NONNC"};
    const arn_grid *grid = &model->grid;
    if (!arn_changes_touch(model, changes, ARN_CHANGE_BARRIER, ARN_CHANGE_WELL) ||
        grid->barriers[grid->barrier_count - 1].is_edited != in_edit)
        return;
    const double *own = changes + arn_change_index(model, ARN_CHANGE_BARRIER, 0);
    fputs("MULTREGT\n", file);
    for (int index = 0; index < grid->barrier_count; index++) {
        const arn_barrier *barrier = &grid->barriers[index];
        write_region(file, barrier->region[0]);
        write_region(file, barrier->region[1]);
        write_number(file, " ", DIGITS, barrier->multiplier * exp(own[index]));
        fputc(' ', file);
        for (int axis = 0; axis < 3; axis++)
            if (barrier->axes >> axis & 1)
                fputc('X' + axis, file);
        fprintf(file, " %s %c /\n", FACES[barrier->faces], "FMO"[barrier->array]);
    }
    fputs("/\n", file);
}

static bool comes_again(const arn_made_connection *made, const arn_made_connection *end)
{
    for (const arn_made_connection *later = made + 1; later < end; later++)
        if (later->well == made->well && later->cell == made->cell)
            return true;
    return false;
}

void arn_write_changed_wells(FILE *file, const arn_model *model, const double *changes, int count,
                             const arn_made_connection *made)
{
    const double *own = changes + arn_change_index(model, ARN_CHANGE_WELL, 0);
    int written = 0;
    for (const arn_made_connection *end = made + count; made < end; made++) {
        if (own[made->well] == 0 || comes_again(made, end))
            continue;
        fprintf(file, "%s '%s'", written++ == 0 ? "WPIMULT\n" : "", model->wells[made->well].name);
        write_number(file, " ", DIGITS, exp(own[made->well]));
        for (int axis = 0; axis < 3; axis++)
            fprintf(file, " %d", arn_cell_coordinate(&model->grid, made->cell, axis) + 1);
        fputs(" /\n", file);
    }
    if (written > 0)
        fputs("/\n", file);
}

/* ---- Saturation tables ---- */

static void write_own_table(FILE *file, const arn_model *model, const arn_saturation_table *table,
                            bool with_oil)
{
    const double unit = arn_unit_in_si(model->units, ARN_DIM_PRESSURE);
    for (int row = 0; row < table->row_count; row++) {
        if (table->saturation[row] > table->highest + ARN_SAME_SATURATION)
            break;
        write_number(file, "\n ", TABLE_DIGITS, table->saturation[row]);
        write_number(file, " ", TABLE_DIGITS, table->own_permeability[row]);
        if (with_oil)
            write_number(file, " ", TABLE_DIGITS, table->oil_permeability[row]);
        write_number(file, " ", TABLE_DIGITS, table->capillary_pressure[row] / unit);
    }
    fputs(" /", file);
}

/* The least oil saturation above `oil` at which a table has a row, or INFINITY. The oil shares
 * `room` with the table's phase. */
static double next_oil_row(const arn_saturation_table *table, double room, double oil)
{
    for (int row = table->row_count - 1; row >= 0; row--)
        if (room - table->saturation[row] > oil + ARN_SAME_SATURATION)
            return fmax(room - table->saturation[row], 0);
    return INFINITY;
}

/* It has the rows of both tables, and so is exact. */
static void write_oil_table(FILE *file, int count, const arn_saturation_table *const *tables)
{
    const double room[2] = {1, 1 - tables[0]->saturation[0]};
    for (double oil = -1;;) {
        const double before = oil;
        oil = INFINITY;
        for (int k = 0; k < count; k++)
            oil = fmin(oil, next_oil_row(tables[k], room[k], before));
        if (oil == INFINITY)
            break;
        write_number(file, "\n ", TABLE_DIGITS, oil);
        for (int k = 0; k < count; k++) {
            const double value = arn_interpolate(tables[k]->row_count, tables[k]->saturation,
                                                 tables[k]->oil_permeability, room[k] - oil);
            write_number(file, " ", TABLE_DIGITS, value < 1e-14 ? 0 : value);
        }
    }
    fputs(" /", file);
}

void arn_write_saturation_tables(FILE *file, const arn_model *model,
                                 arn_saturation_table *const tables[ARN_PHASES],
                                 bool in_second_family)
{
    int phases[2] = {ARN_WATER, ARN_GAS}, count = 0;
    for (int phase = ARN_WATER; phase < ARN_PHASES; phase++) {
        if (!ARN_HAS_PHASE(model->phases, phase))
            continue;
        phases[count++] = phase;
        fprintf(file, "S%c%s", phase == ARN_WATER ? 'W' : 'G', in_second_family ? "FN" : "OF");
        for (int index = 0; index < model->saturation_table_count; index++)
            write_own_table(file, model, &tables[phase][index], !in_second_family);
        fputc('\n', file);
    }
    if (!in_second_family)
        return;
    fprintf(file, "SOF%d", count + 1);
    for (int index = 0; index < model->saturation_table_count; index++) {
        const arn_saturation_table *const own[2] = {&tables[phases[0]][index],
                                                    &tables[phases[count > 1]][index]};
        write_oil_table(file, count, own);
    }
    fputc('\n', file);
}
