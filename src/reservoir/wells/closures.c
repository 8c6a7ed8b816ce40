#include "reservoir/wells/closures.h"

#include <limits.h>
#include <math.h>
#include <string.h>

arn_status arn_closures_create(arn_arena *arena, arn_wells *wells, arn_closures *closures)
{
    *closures = (arn_closures){wells, .arena.context = arena->context};
    if (!wells->cells->mesh.model->closes_wells)
        return ARN_OK;
    closures->of_well = ARN_NEW(arena, arn_well_closure, wells->count);
    closures->of_link = ARN_NEW(arena, int, wells->link_count);
    return arn_arena_status(arena);
}

void arn_closures_reset(arn_closures *closures)
{
    arn_arena_release(&closures->arena);
    closures->deck = closures->taken = NULL;
    if (!closures->of_well)
        return;
    memset(closures->of_well, 0, closures->wells->count * sizeof *closures->of_well);
    memset(closures->of_link, 0, closures->wells->link_count * sizeof *closures->of_link);
}

/* ---- Settings ---- */

static int link_of(const arn_wells *wells, int well, const arn_well_setting *setting,
                   int connection)
{
    return arn_mesh_find_link(&wells->cells->mesh, well, setting, connection);
}

static void take_closure(arn_closures *closures, int well, arn_well_setting *setting)
{
    const arn_closure reason = closures->of_well[well].reason;
    arn_connection *open = ARN_NEW(&closures->arena, arn_connection, setting->connection_count);
    int count = 0;
    for (int k = 0; open && k < setting->connection_count; k++)
        if (closures->of_link[link_of(closures->wells, well, setting, k)] !=
            setting->connections[k].openings + 1)
            open[count++] = setting->connections[k];
    setting->connections = open;
    setting->connection_count = count;
    if (reason != ARN_WORKED_OVER && setting->status == ARN_WELL_OPEN)
        setting->status = setting->stops_when_closed ? ARN_WELL_STOPPED : ARN_WELL_SHUT;
    if (count == 0)
        setting->status = ARN_WELL_SHUT;
}

static arn_status derive(arn_closures *closures, const arn_report_step *deck)
{
    const int count = closures->wells->count;
    arn_well_setting *wells = NULL;
    closures->deck = closures->taken = deck;
    for (int well = 0; closures->of_well && well < count; well++) {
        if (closures->of_well[well].reason == ARN_NOT_CLOSED)
            continue;
        if (!wells) {
            arn_report_step *taken = arn_arena_copy(&closures->arena, deck, 1, sizeof *deck);
            wells = arn_arena_copy(&closures->arena, deck->wells, count, sizeof *wells);
            ARN_TRY(arn_arena_status(&closures->arena));
            taken->wells = wells;
            closures->taken = taken;
        }
        take_closure(closures, well, &wells[well]);
    }
    return arn_arena_status(&closures->arena);
}

/* ---- Limits ---- */

/* Of the links from `first` on, as an arn_economic_bound has it. */
static double measure(const arn_wells *wells, int first, int count, arn_economic_bound bound)
{
    enum {
        OIL = 1 << ARN_OIL,
        WATER = 1 << ARN_WATER,
        GAS = 1 << ARN_GAS
    };
    static const int PHASES[ARN_ECONOMIC_BOUNDS][2] = {
        {OIL, 0},   {GAS, 0},     {OIL | WATER, 0},  {WATER, OIL | WATER},
        {GAS, OIL}, {WATER, GAS}, {GAS, OIL | WATER}};
    double sums[2] = {0};
    for (int side = 0; side < 2; side++)
        for (int link = first; link < first + count; link++)
            FOR_PHASES (a, PHASES[bound][side])
                sums[side] +=
                    wells->cells->surface_unit[a] * wells->links[link].inflow[a].by_cell.value;
    if (PHASES[bound][1] == 0 || sums[0] <= 0)
        return fmax(sums[0], 0);
    return sums[0] / fmax(sums[1], 1e-100);
}

/* The connection that breaks a ratio by most, among the ratios that the well breaks, or -1. */
static int worst_connection(const arn_wells *wells, int well, const arn_well_setting *setting)
{
    const arn_bore *bore = &wells->bores[well];
    int worst = -1;
    double most = 1;
    for (arn_economic_bound bound = ARN_MOST_WATER_CUT; bound < ARN_ECONOMIC_BOUNDS; bound++) {
        const double limit = setting->economics.bound[bound];
        if (limit == 0 || measure(wells, bore->first_link, bore->link_count, bound) <= limit)
            continue;
        for (int k = 0; k < setting->connection_count; k++) {
            const double excess =
                measure(wells, link_of(wells, well, setting, k), 1, bound) / limit;
            worst = excess > most ? k : worst;
            most = fmax(most, excess);
        }
    }
    return worst;
}

/* What the well's flows call for. It closes the links of a workover. */
static arn_closure judge(const arn_closures *closures, int well)
{
    const arn_wells *wells = closures->wells;
    const arn_bore *bore = &wells->bores[well];
    const arn_well_setting *setting = arn_setting_of(wells, bore);
    const arn_economics *economics = &setting->economics;
    if (setting->status != ARN_WELL_OPEN)
        return ARN_NOT_CLOSED;
    if (bore->mode.cannot_lift)
        return ARN_CANNOT_LIFT;
    if (setting->injector)
        return ARN_NOT_CLOSED;
    for (arn_economic_bound bound = 0; bound < ARN_MOST_WATER_CUT; bound++)
        if (measure(wells, bore->first_link, bore->link_count, bound) < economics->bound[bound])
            return ARN_UNECONOMIC;

    const int worst = arn_bore_flows(bore) ? worst_connection(wells, well, setting) : -1;
    if (worst < 0 || economics->workover == ARN_CLOSE_NOTHING)
        return ARN_NOT_CLOSED;
    if (economics->workover == ARN_CLOSE_WELL)
        return ARN_UNECONOMIC;
    const int end = economics->workover == ARN_CLOSE_WORST ? worst + 1 : setting->connection_count;
    for (int k = worst; k < end; k++)
        closures->of_link[link_of(wells, well, setting, k)] = setting->connections[k].openings + 1;
    return end - worst == setting->connection_count ? ARN_UNECONOMIC : ARN_WORKED_OVER;
}

static bool close_if_due(const arn_closures *closures, int well, double time)
{
    const arn_closure reason = judge(closures, well);
    arn_well_closure *own = &closures->of_well[well];
    if (reason == ARN_NOT_CLOSED)
        return false;
    own->reason = reason;
    own->time = time;
    own->openings = closures->wells->settings->wells[well].openings;
    return true;
}

/* ---- Opening ---- */

static void open_links(const arn_closures *closures, int well)
{
    const arn_bore *bore = &closures->wells->bores[well];
    memset(closures->of_link + bore->first_link, 0, bore->link_count * sizeof *closures->of_link);
}

static bool is_test_due(arn_well_closure *own, const arn_well_setting *setting, double time)
{
    const arn_well_tests *tests = &setting->tests;
    if (own->edition != tests->edition)
        own->tests = 0;
    own->edition = tests->edition;
    return setting->status == ARN_WELL_OPEN && tests->is_for[own->reason] &&
           time - own->time >= tests->interval - 1e-3 &&
           (tests->most == 0 || own->tests < tests->most);
}

/* Solves the wells against the cells as they stand, judges one, and puts them all back. */
static arn_status try_well(arn_closures *closures, const arn_report_step *deck, int well,
                           double time, const double mean[MEANS], bool *has_closed)
{
    arn_wells *wells = closures->wells;
    const arn_report_step *before = wells->settings;
    arn_bore *bores = arn_arena_copy(&closures->arena, wells->bores, wells->count, sizeof *bores);
    arn_link *links =
        arn_arena_copy(&closures->arena, wells->links, wells->link_count, sizeof *links);
    ARN_TRY(arn_split_conclude(wells->backend.split, derive(closures, deck)));

    arn_wells_set_heads(wells, closures->taken->wells);
    arn_wells_apply(wells, closures->taken, mean);
    arn_wells_set_potentials(wells);
    arn_wells_settle(wells, false);
    arn_wells_fetch(wells, true);
    *has_closed = close_if_due(closures, well, time);

    memcpy(wells->bores, bores, wells->count * sizeof *bores);
    memcpy(wells->links, links, wells->link_count * sizeof *links);
    wells->settings = before;
    arn_wells_send(wells, true);
    arn_arena_free(&closures->arena, bores);
    arn_arena_free(&closures->arena, links);
    return ARN_OK;
}

/* With all its connections open, and then less each that a workover would close. */
static arn_status test_well(arn_closures *closures, const arn_report_step *deck, int well,
                            double time, const double mean[MEANS])
{
    arn_well_closure *own = &closures->of_well[well];
    own->tests++;
    own->reason = ARN_NOT_CLOSED;
    open_links(closures, well);
    for (bool has_closed = true; has_closed && own->reason <= ARN_WORKED_OVER;)
        ARN_TRY(try_well(closures, deck, well, time, mean, &has_closed));
    return ARN_OK;
}

arn_status arn_closures_review(arn_closures *closures, const arn_report_step *deck, double time,
                               const double mean[MEANS])
{
    if (!closures->of_well)
        return derive(closures, deck);
    bool has_changed = deck != closures->deck;
    for (int well = 0; closures->wells->settings && well < closures->wells->count; well++)
        has_changed |= close_if_due(closures, well, time);
    for (int well = 0; well < closures->wells->count; well++) {
        arn_well_closure *own = &closures->of_well[well];
        if (own->reason > ARN_WORKED_OVER && own->openings != deck->wells[well].openings)
            own->reason = ARN_WORKED_OVER; /* the deck opens it, but not its connections */
        if (is_test_due(own, &deck->wells[well], time)) {
            ARN_TRY(test_well(closures, deck, well, time, mean));
            has_changed = true;
        }
    }
    return has_changed ? arn_split_conclude(closures->wells->backend.split, derive(closures, deck))
                       : ARN_OK;
}

void arn_closures_archive(arn_closures *closures, const arn_report_step *deck, arn_archive *archive)
{
    for (int well = 0; closures->of_well && well < closures->wells->count; well++) {
        arn_well_closure *own = &closures->of_well[well];
        arn_well_mode *mode = &closures->wells->bores[well].mode;
        own->reason =
            (arn_closure)arn_archive_count(archive, "closure", own->reason, ARN_CLOSURES - 1);
        ARN_ARCHIVE(archive, "closed since", own->time);
        int *const counts[] = {&own->openings, &own->tests, &own->edition, &mode->cannot_lift};
        for (int k = 0; k < ARN_COUNT_OF(counts); k++)
            *counts[k] = (int)arn_archive_count(archive, "closure count", *counts[k], INT_MAX);
    }
    for (int link = 0; closures->of_well && link < closures->wells->link_count; link++)
        closures->of_link[link] =
            (int)arn_archive_count(archive, "closed link", closures->of_link[link], INT_MAX);
    if (archive->is_reading && archive->status == ARN_OK)
        arn_archive_note(archive, derive(closures, deck));
}
