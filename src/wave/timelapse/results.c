/* From a run's EGRID, INIT and UNRST files to cells with velocities. */
#include "core/confinement.h"
#include "io/date_text.h"
#include "io/eclipse_reader.h"
#include "io/number_text.h"
#include "wave/timelapse/timelapse.h"

#include <dirent.h>
#include <math.h>

/* Places in INTEHEAD. */
enum {
    UNITS = 2,
    PHASES = 14,
    DAY = 64,
    MONTH,
    YEAR,
    HEAD_ITEMS
};

enum {
    HAS_OIL = 1,
    HAS_WATER = 2,
    HAS_GAS = 4
};

typedef struct restart {
    int phases;
    double date, days, pascals; /* the last is the unit of pressure */
    double *pressure, *water, *gas;
} restart;

typedef struct results {
    arn_arena arena;
    arn_timelapse *timelapse;
    const char *stem; /* the files' path without the extension */
    arn_eclipse_reader in;

    long shape[3], active_count;
    double metres; /* in the unit of length */
    double *pillars, *depths, *active, *porosity, *net_to_gross;
    restart states[ARN_VINTAGES];
} results;

static bool has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, extension) == 0;
}

static arn_status find_stem(results *run)
{
    const char *path = run->timelapse->run;
    ARN_TRY(arn_check_reach(run->arena.context, path));
    DIR *listing = opendir(path);
    if (!listing) {
        const bool is_file = has_extension(path, ".EGRID") || has_extension(path, ".INIT") ||
                             has_extension(path, ".UNRST") || has_extension(path, ".DATA");
        const size_t length = is_file ? (size_t)(strrchr(path, '.') - path) : strlen(path);
        run->stem = arn_arena_print(&run->arena, "%.*s", (int)length, path);
        return arn_arena_status(&run->arena);
    }
    int found = 0;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        if (has_extension(entry->d_name, ".EGRID") && found++ == 0)
            run->stem =
                arn_arena_print(&run->arena, "%s/%.*s", path,
                                (int)(strlen(entry->d_name) - strlen(".EGRID")), entry->d_name);
    closedir(listing);
    if (found != 1)
        return ARN_FAIL(
            run->arena.context, ARN_BAD_INPUT,
            "%s: there are %d EGRID files; expected the results of one run, or the path "
            "of one of its files",
            path, found);
    return arn_arena_status(&run->arena);
}

static arn_status open_file(results *run, const char *extension)
{
    const char *path = arn_arena_print(&run->arena, "%s.%s", run->stem, extension);
    ARN_TRY(arn_arena_status(&run->arena));
    arn_eclipse_close(&run->in);
    ARN_TRY(arn_eclipse_open(&run->in, run->arena.context, path));
    return arn_eclipse_next(&run->in);
}

static bool is_at(const results *run, const char *name)
{
    return arn_eclipse_is_at(&run->in, name);
}

/* Only the first of a name is taken, since any others are of local grids. */
static arn_status take(results *run, const char *name, long count, double **values)
{
    if (!is_at(run, name) || *values)
        return ARN_OK;
    if (run->in.count != (size_t)count)
        return ARN_FAIL(run->arena.context, ARN_BAD_INPUT,
                        "%s: %s has %zu values; expected %ld, for the grid of %s.EGRID",
                        run->in.path, name, run->in.count, count, run->stem);
    return arn_eclipse_read(&run->in, &run->arena, count, values);
}

static arn_status require(const results *run, const char *name, const double *values)
{
    if (values)
        return ARN_OK;
    return ARN_FAIL(run->arena.context, ARN_BAD_INPUT, "%s: %s is missing", run->in.path, name);
}

/* ---- The grid and the rock ---- */

static long cell_count(const results *run)
{
    return run->shape[0] * run->shape[1] * run->shape[2];
}

static arn_status read_grid_array(results *run)
{
    if (is_at(run, "GRIDUNIT")) {
        const char **unit;
        ARN_TRY(arn_eclipse_read_strings(&run->in, &run->arena, 1, &unit));
        run->metres = **unit == 'F' ? 0.3048 : **unit == 'C' ? 0.01 : 1;
    } else if (is_at(run, "GRIDHEAD") && !run->pillars && !run->depths && !run->active) {
        double *head;
        ARN_TRY(arn_eclipse_read(&run->in, &run->arena, 4, &head));
        FOR_AXES (axis)
            run->shape[axis] = (long)fmin(fmax(head[1 + axis], 1), 1e6);
    }
    ARN_TRY(take(run, "COORD", 6 * (run->shape[0] + 1) * (run->shape[1] + 1), &run->pillars));
    ARN_TRY(take(run, "ZCORN", 8 * cell_count(run), &run->depths));
    return take(run, "ACTNUM", cell_count(run), &run->active);
}

static arn_status read_grid(results *run)
{
    for (arn_status status = open_file(run, "EGRID");; status = arn_eclipse_next(&run->in)) {
        ARN_TRY(status);
        if (is_at(run, "") || is_at(run, "ENDGRID"))
            break;
        ARN_TRY(read_grid_array(run));
    }
    ARN_TRY(require(run, "COORD", run->pillars));
    ARN_TRY(require(run, "ZCORN", run->depths));
    for (long cell = 0; cell < cell_count(run); cell++)
        run->active_count += !run->active || run->active[cell] > 0;
    return ARN_OK;
}

static arn_status read_rock(results *run)
{
    ARN_TRY(open_file(run, "INIT"));
    while (!is_at(run, "") && !is_at(run, "LGR")) {
        ARN_TRY(take(run, "PORO", run->active_count, &run->porosity));
        ARN_TRY(take(run, "NTG", run->active_count, &run->net_to_gross));
        ARN_TRY(arn_eclipse_next(&run->in));
    }
    return require(run, "PORO", run->porosity);
}

/* ---- The two states ---- */

/* In days, from a date or a number of days. */
static double distance_to(const char *text, const restart *step)
{
    double days;
    arn_date date;
    if (arn_parse_number(text, '.', &days))
        return fabs(days - step->days);
    return arn_parse_date(text, ARN_DAY_FIRST, &date)
               ? fabs(arn_date_to_seconds(date) - step->date) / 86400
               : INFINITY;
}

static bool is_wanted(const char *text, const restart *step)
{
    return distance_to(text, step) < 1e-3;
}

static arn_status read_head(results *run, restart *step)
{
    static const double PASCALS[] = {1e5, 6894.757293168361, 101325, 101325};
    double *head;
    ARN_TRY(arn_eclipse_read(&run->in, &run->arena, HEAD_ITEMS, &head));
    const arn_date date = {(int)head[YEAR], (int)head[MONTH], (int)head[DAY], 0, 0, 0};
    if (!arn_date_is_valid(date) || head[UNITS] < 1 || head[UNITS] > 4)
        return ARN_FAIL(run->arena.context, ARN_BAD_INPUT,
                        "%s: INTEHEAD has no valid date or units", run->in.path);
    step->phases = (int)head[PHASES];
    step->date = arn_date_to_seconds(date);
    step->pascals = PASCALS[(int)head[UNITS] - 1];
    arn_arena_free(&run->arena, head);
    return ARN_OK;
}

/* Reads up to the next SEQNUM. The cells are read only if a survey wants them. */
static arn_status read_step(results *run, const bool *is_missing, restart *step)
{
    double *times = NULL;
    bool wants_cells = false;
    do {
        if (is_at(run, "INTEHEAD") && step->pascals == 0)
            ARN_TRY(read_head(run, step));
        if (is_at(run, "DOUBHEAD") && !times && step->pascals > 0) {
            ARN_TRY(arn_eclipse_read(&run->in, &run->arena, 1, &times));
            step->days = times[0];
            for (int vintage = 0; vintage < ARN_VINTAGES; vintage++)
                wants_cells |=
                    is_missing[vintage] && is_wanted(run->timelapse->dates[vintage], step);
        }
        if (wants_cells) {
            ARN_TRY(take(run, "PRESSURE", run->active_count, &step->pressure));
            ARN_TRY(take(run, "SWAT", run->active_count, &step->water));
            ARN_TRY(take(run, "SGAS", run->active_count, &step->gas));
        }
        ARN_TRY(arn_eclipse_next(&run->in));
    } while (!is_at(run, "") && !is_at(run, "SEQNUM"));
    ARN_TRY(require(run, "INTEHEAD or DOUBHEAD", times));
    if (wants_cells && step->phases & HAS_WATER && step->phases != HAS_WATER)
        ARN_TRY(require(run, "SWAT", step->water));
    if (wants_cells && step->phases & HAS_GAS && step->phases & HAS_OIL)
        ARN_TRY(require(run, "SGAS", step->gas));
    return wants_cells ? require(run, "PRESSURE", step->pressure) : ARN_OK;
}

static arn_status read_states(results *run)
{
    const char *const *dates = run->timelapse->dates;
    bool is_missing[ARN_VINTAGES] = {true, true};
    ARN_TRY(open_file(run, "UNRST"));
    do {
        restart step = {0};
        ARN_TRY(read_step(run, is_missing, &step));
        for (int vintage = 0; vintage < ARN_VINTAGES; vintage++) {
            restart *nearest = &run->states[vintage];
            if (is_missing[vintage] &&
                (nearest->pascals == 0 ||
                 distance_to(dates[vintage], &step) < distance_to(dates[vintage], nearest)))
                *nearest = step;
            is_missing[vintage] = !is_wanted(dates[vintage], nearest);
        }
    } while (!is_at(run, "") && (is_missing[ARN_BASE] || is_missing[ARN_MONITOR]));

    for (int vintage = 0; vintage < ARN_VINTAGES; vintage++)
        if (is_missing[vintage])
            return ARN_FAIL(
                run->arena.context, ARN_BAD_INPUT,
                "%s: there is no state at %s; the nearest is at %s, which is day %g. A "
                "deck asks for states with RPTRST, and for the first with RESTART=2 in RPTSOL",
                run->in.path, dates[vintage], arn_format_date(run->states[vintage].date).text,
                run->states[vintage].days);
    return ARN_OK;
}

/* ---- Cells ---- */

static void place_cell(const results *run, long number, arn_reservoir_cell *cell)
{
    const long nx = run->shape[0], ny = run->shape[1];
    const long i = number % nx, j = number / nx % ny, k = number / nx / ny;
    const double *shift = run->timelapse->shift;
    for (int corner = 0; corner < 4; corner++) {
        const long right = corner % 2, back = corner / 2;
        const double *depth = run->depths + ((4 * k * ny + 2 * j + back) * nx + i) * 2 + right;
        const double *pillar = run->pillars + 6 * ((j + back) * (nx + 1) + i + right);
        const double top = depth[0], bottom = depth[4 * nx * ny], height = pillar[5] - pillar[2];
        const double along = height != 0 ? ((top + bottom) / 2 - pillar[2]) / height : 0;
        cell->x[corner] = shift[0] + run->metres * (pillar[0] + along * (pillar[3] - pillar[0]));
        cell->y[corner] = shift[1] + run->metres * (pillar[1] + along * (pillar[4] - pillar[1]));
        cell->top[corner] = shift[2] + run->metres * top;
        cell->bottom[corner] = shift[2] + run->metres * bottom;
    }
}

static double share_of(const double *values, long active, double otherwise)
{
    return values ? fmin(fmax(values[active], 0), 1) : otherwise;
}

/* Returns whether the rock is under stress at both dates. */
static bool fill_cell(const results *run, long active, arn_reservoir_cell *cell)
{
    const arn_timelapse *timelapse = run->timelapse;
    arn_rock_state state = {.porosity = share_of(run->porosity, active, 0),
                            .depth = -timelapse->shift[2]};
    for (int corner = 0; corner < 4; corner++)
        state.depth += (cell->top[corner] + cell->bottom[corner]) / 8;
    cell->net_to_gross = share_of(run->net_to_gross, active, 1);
    bool is_stressed = true;
    for (int vintage = 0; vintage < ARN_VINTAGES; vintage++) {
        const restart *step = &run->states[vintage];
        state.pressure = step->pascals * step->pressure[active];
        state.water = share_of(step->water, active, step->phases == HAS_WATER);
        state.gas = share_of(step->gas, active, step->phases & HAS_OIL ? 0 : 1 - state.water);
        cell->slowness_squared[vintage] = pow(arn_rock_velocity(&timelapse->rock, &state), -2);
        is_stressed &= arn_effective_stress(&timelapse->rock, &state) > 0;
    }
    return is_stressed;
}

static arn_status make_cells(arn_arena *arena, results *run)
{
    ARN_TRY(find_stem(run));
    ARN_TRY(read_grid(run));
    ARN_TRY(read_rock(run));
    ARN_TRY(read_states(run));
    arn_reservoir_cell *cells = run->timelapse->cells =
        ARN_NEW(arena, arn_reservoir_cell, run->active_count);
    ARN_TRY(arn_arena_status(arena));
    long count = 0, loose = 0;
    for (long number = 0; number < cell_count(run); number++)
        if (!run->active || run->active[number] > 0) {
            place_cell(run, number, &cells[count]);
            loose += !fill_cell(run, count, &cells[count]);
            count++;
        }
    run->timelapse->cell_count = count;
    if (loose > 0)
        arn_log(
            arena->context, ARN_LOG_WARNING,
            "in %ld cells the pressure exceeds the overburden's stress, so the rock is taken as "
            "loose grains",
            loose);
    return ARN_OK;
}

arn_status arn_timelapse_load(arn_arena *arena, arn_timelapse *timelapse)
{
    results run = {{.context = arena->context}, timelapse, .metres = 1};
    const arn_status status = make_cells(arena, &run);
    arn_eclipse_close(&run.in);
    arn_arena_release(&run.arena);
    return status;
}
