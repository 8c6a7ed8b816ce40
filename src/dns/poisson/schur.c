#include "dns/poisson/schur.h"

#include "backend/memory.h"
#include "backend/shares.h"
#include "dns/poisson/libraries.h"

#include <stdlib.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): declares a name */
#define ROW_ENTRIES(k, node) \
    for (int k = section->start[node]; (k) < section->start[(node) + 1]; (k)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* ---- The interface ---- */

static bool is_on_interface(const arn_dns_section *section, int node)
{
    ROW_ENTRIES (k, node)
        if (section->ranks[section->columns[k]] < section->ranks[node])
            return true;
    return false;
}

static int by_name(const void *a, const void *b)
{
    return (*(const long *)a > *(const long *)b) - (*(const long *)a < *(const long *)b);
}

/* The interface is numbered by the nodes' names, of which each rank gives its own. */
static arn_status find_interface(arn_arena *arena, arn_dns_schur *schur)
{
    const arn_dns_section *section = schur->section;
    arn_split *split = section->backend->split;
    const int ranks = arn_split_size(split), rank = arn_split_rank(split);
    int *counts = ARN_NEW(arena, int, ranks), place = 0;
    ARN_TRY(arn_arena_status(arena));
    for (int node = 0; node < section->nodes; node++)
        counts[rank] += is_on_interface(section, node);
    arn_split_merge(split, counts, ranks * sizeof *counts);
    for (int other = 0; other < ranks; other++) {
        place += other < rank ? counts[other] : 0;
        schur->interface += counts[other];
    }
    long *names = ARN_NEW(arena, long, schur->interface);
    ARN_TRY(arn_arena_status(arena));
    for (int node = 0; node < section->nodes; node++)
        if (is_on_interface(section, node))
            names[place++] = section->names[node];
    arn_split_merge(split, names, schur->interface * sizeof *names);
    qsort(names, schur->interface, sizeof *names, by_name);

    for (int node = 0, interior = 0; node < section->nodes + section->ghosts; node++) {
        const long *found =
            bsearch(&section->names[node], names, schur->interface, sizeof *names, by_name);
        schur->outside[node] = found ? (int)(found - names) : -1;
        schur->inside[node] = found || node >= section->nodes ? -1 : interior++;
        if (found)
            schur->near_nodes[schur->near++] = node;
    }
    return arn_backend_status(section->backend);
}

arn_status arn_dns_open_schur(arn_arena *arena, const arn_dns_section *section, arn_team *team,
                              arn_dns_schur *schur)
{
    const int all = section->nodes + section->ghosts;
    *schur =
        (arn_dns_schur){section,
                        team,
                        .inside = ARN_NEW(arena, int, all),
                        .outside = ARN_NEW(arena, int, all),
                        .near_nodes = ARN_NEW(arena, int, all),
                        .work = ARN_NEW(arena, double, 2L * section->nodes * arn_team_size(team))};
    arn_dns_pattern interior = {0, ARN_NEW(arena, int, section->nodes + 1),
                                ARN_NEW(arena, int, section->start[section->nodes])};
    ARN_TRY(find_interface(arena, schur));
    for (int node = 0, count = 0; node < section->nodes; node++) {
        if (schur->inside[node] < 0)
            continue;
        ROW_ENTRIES (k, node)
            if (schur->inside[section->columns[k]] >= 0)
                interior.columns[count++] = schur->inside[section->columns[k]];
        interior.start[++interior.order] = count;
    }
    return arn_dns_analyse(arena, &interior, &schur->cholesky);
}

double arn_dns_schur_bytes(const arn_dns_schur *schur, double *passing)
{
    const double entries = (double)schur->cholesky.entries;
    *passing = sizeof(double) * (2 * entries + (double)schur->interface * schur->interface);
    return (double)sizeof(double) * schur->section->parities *
           (entries + (double)schur->near * schur->interface + schur->section->nodes);
}

/* ---- The parts of a solve. Vectors are by the interior's places, or by the interface's ---- */

static double entry_of(const arn_dns_schur *schur, const arn_dns_direct_problem *problem, int node,
                       int k)
{
    const arn_dns_section *section = schur->section;
    return arn_dns_section_entry(section, node, k, problem->parity,
                                 section->eigenvalues[problem->mode]);
}

/* interior -= A_is interface, or else interface -= A_si interior. */
static void couple(const arn_dns_schur *schur, const arn_dns_direct_problem *problem,
                   bool is_inward, double *interior, double *interface)
{
    const arn_dns_section *section = schur->section;
    for (int node = 0; node < section->nodes; node++) {
        const int place = schur->inside[node], *start = schur->cholesky.matrix.start;
        if (place < 0 ||
            start[place + 1] - start[place] == section->start[node + 1] - section->start[node])
            continue;
        ROW_ENTRIES (k, node) {
            const int other = schur->outside[section->columns[k]];
            if (other >= 0 && is_inward)
                interior[place] -= entry_of(schur, problem, node, k) * interface[other];
            else if (other >= 0)
                interface[other] -= entry_of(schur, problem, node, k) * interior[place];
        }
    }
}

/* ---- Set-up ---- */

static arn_status factorise_interior(arn_arena *arena, arn_arena *scratch, arn_dns_schur *schur,
                                     arn_dns_direct_problem *problem)
{
    const arn_dns_section *section = schur->section;
    double *values = ARN_NEW(scratch, double, section->start[section->nodes]), *next = values;
    double *factor = ARN_NEW(arena, double, schur->cholesky.entries);
    ARN_TRY(arena->failed ? ARN_NO_MEMORY : arn_arena_status(scratch));
    for (int node = 0; node < section->nodes; node++)
        ROW_ENTRIES (k, node)
            if (schur->inside[node] >= 0 && schur->inside[section->columns[k]] >= 0)
                *next++ = entry_of(schur, problem, node, k);
    problem->factor = factor;
    return arn_dns_factorise(arena, &schur->cholesky, values, factor);
}

/* This rank's part of the row of S for a near node, given the unit vector there. */
static void add_to_complement(const arn_dns_schur *schur, const arn_dns_direct_problem *problem,
                              int node, double *unit, double *row)
{
    const arn_dns_section *section = schur->section;
    double *interior = memset(schur->work, 0, section->nodes * sizeof(double));
    unit[schur->outside[node]] = -1;
    couple(schur, problem, true, interior, unit);
    unit[schur->outside[node]] = 1;
    arn_dns_substitute(&schur->cholesky, problem->factor, interior + section->nodes, interior);
    couple(schur, problem, false, interior, row);
    if (node < section->nodes)
        ROW_ENTRIES (k, node)
            if (schur->outside[section->columns[k]] >= 0)
                row[schur->outside[section->columns[k]]] += entry_of(schur, problem, node, k);
}

static arn_status invert_complement(arn_arena *arena, arn_arena *scratch,
                                    const arn_dns_schur *schur, arn_dns_direct_problem *problem)
{
    const size_t size = schur->interface;
    double *complement = ARN_NEW(scratch, double, size *size);
    double *inverse = ARN_NEW(arena, double, size * schur->near);
    ARN_TRY(arena->failed ? ARN_NO_MEMORY : arn_arena_status(scratch));
    for (int n = 0; n < schur->near; n++)
        add_to_complement(schur, problem, schur->near_nodes[n], inverse + n * size,
                          complement + schur->outside[schur->near_nodes[n]] * size);
    arn_split_sum(schur->section->backend->split, complement, size * size, 0);
    ARN_TRY(arn_backend_status(schur->section->backend));
    int failure = 0;
    if (schur->near > 0)
        dposv_("L", &schur->interface, &schur->near, complement, &schur->interface, inverse,
               &schur->interface, &failure, 1);
    problem->inverse = inverse;
    if (failure != 0)
        return ARN_FAIL(arena->context, ARN_UNAVAILABLE,
                        "a plane's Schur complement is not definite");
    return ARN_OK;
}

static arn_status prepare_problem(arn_arena *arena, arn_dns_schur *schur,
                                  arn_dns_direct_problem *problem)
{
    const double *eigenvalues = schur->section->eigenvalues;
    for (const arn_dns_direct_problem *twin = schur->problems; twin < problem; twin++)
        if (twin->parity == problem->parity &&
            eigenvalues[twin->mode] == eigenvalues[problem->mode]) {
            problem->factor = twin->factor;
            problem->inverse = twin->inverse;
            return ARN_OK;
        }
    arn_arena scratch = {.context = arena->context};
    arn_status status = factorise_interior(arena, &scratch, schur, problem);
    if (status == ARN_OK)
        status = invert_complement(arena, &scratch, schur, problem);
    arn_arena_release(&scratch);
    return status;
}

static void plan_moves(arn_arena *arena, arn_dns_schur *schur)
{
    const arn_dns_section *section = schur->section;
    const size_t count = (size_t)schur->count * section->nodes + 1;
    const arn_index_box nodes = {{0}, {section->nodes, 1, 1}};
    schur->fetch = schur->store = (arn_dns_moves){0};
    for (int n = 0; n < schur->count; n++) {
        const arn_dns_direct_problem *problem = &schur->problems[n];
        const arn_dns_view spread = {(long)problem->parity * section->width + problem->mode,
                                     {(long)section->parities * section->width}};
        const arn_dns_view packed = {(long)n * section->nodes, {1}};
        arn_dns_add_move(arena, &schur->fetch, arn_dns_copy(&nodes, spread, packed));
        arn_dns_add_move(arena, &schur->store, arn_dns_copy(&nodes, packed, spread));
    }
    arn_dns_seal_moves(arena, section->backend, &schur->fetch);
    arn_dns_seal_moves(arena, section->backend, &schur->store);
    schur->values = ARN_NEW_ON(arena, section->backend, double, count);
    schur->host_values =
        arn_backend_shadow(arena, section->backend, schur->values, count * sizeof(double));
    schur->interfaces = ARN_NEW(arena, double, 2L * schur->count * schur->interface);
}

arn_status arn_dns_extend_schur(arn_arena *arena, arn_dns_schur *schur, const int *modes, int count)
{
    const int parities = schur->section->parities;
    schur->problems =
        arn_arena_grow(arena, schur->problems, (size_t)count * parities, sizeof *schur->problems);
    ARN_TRY(arn_arena_status(arena));
    for (; schur->count < count * parities; schur->count++) {
        arn_dns_direct_problem *problem = &schur->problems[schur->count];
        *problem = (arn_dns_direct_problem){.mode = modes[schur->count / parities],
                                            .parity = schur->count % parities};
        ARN_TRY(prepare_problem(arena, schur, problem));
    }
    plan_moves(arena, schur);
    return arn_backend_first_failure(schur->section->backend, arn_arena_status(arena));
}

/* ---- Solving ---- */

static double *gather_interior(const arn_dns_schur *schur, const double *values, int share)
{
    double *interior = schur->work + 2L * share * schur->section->nodes;
    for (int node = 0; node < schur->section->nodes; node++)
        if (schur->inside[node] >= 0)
            interior[schur->inside[node]] = values[node];
    return interior;
}

static void condense(const void *task, int item, int share)
{
    const arn_dns_schur *schur = task;
    const int nodes = schur->section->nodes;
    const double *b = schur->host_values + (long)item * nodes;
    double *g =
        memset(schur->interfaces + (long)item * schur->interface, 0, schur->interface * sizeof *g);
    double *interior = gather_interior(schur, b, share);
    for (int n = 0; n < schur->near && schur->near_nodes[n] < nodes; n++)
        g[schur->outside[schur->near_nodes[n]]] = b[schur->near_nodes[n]];
    arn_dns_substitute(&schur->cholesky, schur->problems[item].factor, interior + nodes, interior);
    couple(schur, &schur->problems[item], false, interior, g);
}

static void expand(const void *task, int item, int share)
{
    const arn_dns_schur *schur = task;
    const arn_dns_direct_problem *problem = &schur->problems[item];
    const long nodes = schur->section->nodes, size = schur->interface;
    const double *g = schur->interfaces + item * size;
    double *interface = schur->interfaces + (schur->count + item) * size;
    double *x = schur->host_values + item * nodes, *interior = gather_interior(schur, x, share);
    for (int n = 0; n < schur->near; n++) {
        double sum = 0;
        for (long k = 0; k < size; k++)
            sum += problem->inverse[n * size + k] * g[k];
        interface[schur->outside[schur->near_nodes[n]]] = sum;
    }
    if (size > 0)
        couple(schur, problem, true, interior, interface);
    arn_dns_substitute(&schur->cholesky, problem->factor, interior + nodes, interior);
    for (int node = 0; node < nodes; node++)
        x[node] = schur->inside[node] >= 0 ? interior[schur->inside[node]]
                                           : interface[schur->outside[node]];
}

void arn_dns_solve_schur(const arn_dns_schur *schur, const double *b, double *x)
{
    const arn_backend *backend = schur->section->backend, host = {.team = schur->team};
    const size_t bytes = sizeof(double) * schur->count * schur->section->nodes;
    const arn_span problems = {0, schur->count};
    arn_dns_run_moves(backend, &schur->fetch, b, schur->values);
    arn_backend_download(backend, schur->host_values, schur->values, bytes);
    if (schur->interface > 0) {
        arn_for_items(&host, problems, condense, schur);
        arn_split_sum(backend->split, schur->interfaces, (size_t)schur->count * schur->interface,
                      0);
    }
    arn_for_items(&host, problems, expand, schur);
    arn_backend_upload(backend, schur->values, schur->host_values, bytes);
    arn_dns_run_moves(backend, &schur->store, schur->values, x);
}
