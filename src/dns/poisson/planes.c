#include "dns/poisson/planes.h"

#include "backend/memory.h"
#include "backend/ranks.h"
#include "core/hash.h"
#include "core/timer.h"
#include "dns/poisson/planes.kernels.h"

#include <math.h>

enum {
    MOST_ITERATIONS = 5000,
    TRIAL_ITERATIONS = 4
};

static const double MEMORY_SHARE = 0.25; /* of a rank's, that a choice by timing gives to factors */
static const double TRIAL_REDUCTION = 1e-5; /* about what a step needs, from the last solution */

static size_t vector_size(const arn_dns_section *section)
{
    return (size_t)(section->nodes + section->ghosts + 1) * section->parities * section->width;
}

static int list_block(const void *user, int rank, arn_dns_piece *piece)
{
    const arn_dns_grid *grid = user;
    *piece = arn_dns_own_piece(grid, ARN_DNS_PRESSURE);
    piece->box = arn_dns_block_of(&grid->blocks, rank);
    return 1;
}

static void sort_modes(arn_dns_planes *solver)
{
    const double *eigenvalues = solver->section.eigenvalues;
    for (int mode = 0; mode < solver->section.modes; mode++) {
        int place = mode;
        for (; place > 0 && eigenvalues[solver->by_rank[place - 1]] > eigenvalues[mode]; place--)
            solver->by_rank[place] = solver->by_rank[place - 1];
        solver->by_rank[place] = mode;
    }
}

/* The most direct modes that fit a share of every rank's memory. */
static int most_direct(arn_context *context, const arn_dns_planes *solver, double share)
{
    double passing;
    const double each = arn_dns_schur_bytes(&solver->schur, &passing);
    double lack = -(share * arn_rank_memory(context) - passing) / fmax(each, 1);
    arn_split_sum(solver->grid->backend.split, &lack, 1, 1);
    return arn_clamped((long)fmin(-lack, solver->section.modes), 0, solver->section.modes);
}

static arn_status take_direct(arn_arena *arena, arn_dns_planes *solver, int count)
{
    const int most = most_direct(arena->context, solver, 1);
    ARN_TRY(arn_backend_status(&solver->grid->backend));
    if (count > most)
        return ARN_FAIL(arena->context, ARN_BAD_INPUT,
                        "%d direct planes are too large for memory, with an interface of %d cells; "
                        "there is room for %d",
                        count, solver->schur.interface, most);
    solver->direct = count;
    for (int n = 0; n < count; n++)
        solver->is_direct[solver->by_rank[n]] = true;
    return arn_dns_extend_schur(arena, &solver->schur, solver->by_rank, count);
}

/* ---- Choosing by timing ---- */

/* A random right-hand side, whose every problem has a norm of about 1. */
static void pose_trial(const arn_dns_planes *solver, double *noise)
{
    const arn_dns_section *section = &solver->section;
    const long columns = (long)section->parities * section->width;
    const double cells = (double)section->kept[0] * section->kept[1];
    for (long k = 0; k < section->nodes * columns; k++) {
        const long seed[] = {section->names[k / columns], k % columns};
        if (k % section->width < section->modes)
            noise[k] =
                arn_random_of(seed, sizeof seed) * sqrt(3 * section->areas[k / columns] / cells);
    }
    arn_backend_upload(section->backend, solver->buffers[0], noise,
                       section->nodes * columns * sizeof *noise);
    arn_backend_clear(section->backend, solver->x, vector_size(section) * sizeof *noise);
}

/* The iterations that cost a mode as much as its direct solve. Each is timed twice, for
 * the best. */
static int break_even(arn_dns_planes *solver, double *noise)
{
    const arn_dns_section *section = &solver->section;
    double seconds[2] = {INFINITY, INFINITY};
    for (int trial = 0; trial < 4; trial++) {
        pose_trial(solver, noise);
        const double start = arn_seconds();
        if (trial % 2)
            arn_dns_solve_batch(&solver->batch, solver->is_direct, 0, TRIAL_ITERATIONS - 1,
                                solver->buffers[0], solver->x);
        else
            arn_dns_solve_schur(&solver->schur, solver->buffers[0], solver->x);
        seconds[trial % 2] = fmin(seconds[trial % 2], arn_seconds() - start);
    }
    /* One mode cannot keep more threads busy than it has parities. */
    seconds[0] *= fmin((double)section->parities / arn_team_size(solver->schur.team), 1);
    arn_split_sum(section->backend->split, seconds, 2, 2);
    return arn_clamped(lround(fmin(seconds[0] / (seconds[1] / TRIAL_ITERATIONS / section->modes),
                                   MOST_ITERATIONS)),
                       0, MOST_ITERATIONS);
}

/* A mode is direct if its iterations would take longer. */
static arn_status choose_direct(arn_arena *arena, arn_dns_planes *solver)
{
    const arn_dns_section *section = &solver->section;
    double *noise = ARN_NEW(arena, double, vector_size(section));
    ARN_TRY(arn_arena_status(arena));
    const int affordable = break_even(solver, noise);
    pose_trial(solver, noise);
    arn_arena_free(arena, noise);
    arn_dns_solve_batch(&solver->batch, solver->is_direct,
                        TRIAL_REDUCTION * sqrt(section->modes * section->parities), affordable,
                        solver->buffers[0], solver->x);
    arn_backend_clear(section->backend, solver->x, vector_size(section) * sizeof(double));
    solver->batch.panel_iterations = 0;

    int count = most_direct(arena->context, solver, MEMORY_SHARE);
    while (count > 1 && solver->batch.iterations[solver->by_rank[count - 1]] >= 0)
        count--;
    return take_direct(arena, solver, count > 1 ? count : 1);
}

/* ---- The solver ---- */

static arn_status lay_out(arn_arena *arena, int axis, bool uses_symmetry, arn_dns_planes *solver)
{
    const arn_dns_grid *grid = solver->grid;
    const arn_backend *backend = &grid->backend;
    arn_dns_section *section = &solver->section;
    ARN_TRY(arn_dns_cut_section(arena, backend, grid->problem, axis, uses_symmetry, section));
    ARN_TRY(arn_dns_assemble_section(arena, section));
    const arn_dns_lines lines = {
        section->modes, 1, {section->nodes * section->parities, 1}, {section->width, 0}};
    ARN_TRY(
        arn_dns_plan_transform(arena, backend, grid->problem, axis, &lines, &solver->transform));
    section->eigenvalues = solver->transform.eigenvalues;

    arn_dns_plan_transfer(arena, backend, list_block, grid, arn_dns_list_images, section, false,
                          &solver->there);
    arn_dns_plan_transfer(arena, backend, arn_dns_list_images, section, list_block, grid, false,
                          &solver->back);
    solver->areas = ARN_MIRROR(arena, backend, section->areas, section->nodes + 1);
    solver->x = ARN_NEW_ON(arena, backend, double, vector_size(section));
    for (int k = 0; k <= solver->transform.is_dense; k++)
        solver->buffers[k] = ARN_NEW_ON(arena, backend, double, vector_size(section));
    solver->by_rank = ARN_NEW(arena, int, section->modes);
    solver->is_direct = ARN_NEW(arena, bool, section->modes);
    return arn_backend_first_failure(backend, arn_arena_status(arena));
}

arn_status arn_dns_prepare_planes(arn_arena *arena, const arn_dns_grid *grid, int axis,
                                  bool uses_symmetry, int direct, arn_dns_planes *solver)
{
    *solver = (arn_dns_planes){.grid = grid};
    ARN_TRY(lay_out(arena, axis, uses_symmetry, solver));
    sort_modes(solver);
    const int modes = solver->section.modes;
    ARN_TRY(arn_dns_open_schur(arena, &solver->section, grid->team, &solver->schur));
    ARN_TRY(take_direct(arena, solver, arn_clamped(direct, 1, modes)));
    if (solver->direct < modes)
        ARN_TRY(arn_dns_prepare_batch(arena, &solver->section, &solver->batch));
    return direct == 0 && modes > 1 ? choose_direct(arena, solver) : ARN_OK;
}

static void change_parities(const arn_dns_planes *solver, bool weighs, const double *from,
                            double *to)
{
    const arn_dns_section *section = &solver->section;
    const long count = (long)section->nodes * section->width;
    if (count > 0)
        ARN_LAUNCH(section->backend, dns_parities, (int)ARN_ITEM_ROWS(count), .count = count,
                   .mode_room = section->width, .parities = section->parities, .weighs = weighs,
                   .areas = solver->areas, .from = from, .to = to);
}

arn_status arn_dns_solve_planes(arn_context *context, arn_dns_planes *solver, double tolerance,
                                bool continues, double *field)
{
    const arn_dns_section *section = &solver->section;
    double *const *buffers = solver->buffers;
    const bool iterates = solver->direct < section->modes;
    arn_dns_run_transfer(&solver->there, field, buffers[0]);
    double *weighed = arn_dns_run_transform(&solver->transform, false, buffers[0], buffers[1]);
    change_parities(solver, true, NULL, weighed);
    if (iterates && !continues)
        arn_backend_clear(section->backend, solver->x, vector_size(section) * sizeof(double));
    arn_dns_solve_schur(&solver->schur, weighed, solver->x);
    const bool is_solved =
        !iterates || arn_dns_solve_batch(&solver->batch, solver->is_direct, tolerance,
                                         MOST_ITERATIONS, weighed, solver->x);
    change_parities(solver, false, solver->x, buffers[0]);
    arn_dns_run_transfer(&solver->back,
                         arn_dns_run_transform(&solver->transform, true, buffers[0], buffers[1]),
                         field);
    ARN_TRY(arn_backend_status(section->backend));
    if (!is_solved)
        return ARN_FAIL(
            context, ARN_NO_CONVERGENCE,
            "the pressure's planes did not converge in %d iterations; take more direct ones",
            MOST_ITERATIONS);
    return ARN_OK;
}
