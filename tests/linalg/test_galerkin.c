/* The coarse operators of semicoarsening multigrid, against dense triple products. */
#include "linalg/multigrid/smg/smg.h"

#include "linalg/multigrid/smg/stack.kernels.h"
#include "support/no_memory.h"

#include <stdlib.h>

static const int SIZE[3] = {5, 4, 19}; /* two tiles of each colour, then one, then single planes */

typedef struct dense {
    int rows, columns;
    double *values;
} dense;

#define OF(matrix, i, j) (matrix).values[(i) * (matrix).columns + (j)]

static dense zero_matrix(scratch *work, int rows, int columns)
{
    return (dense){rows, columns, ARN_NEW(&work->arena, double, rows *columns)};
}

/* R A P, where `restriction` holds R' */
static void assert_triple_product(dense coarse, dense restriction, dense fine, dense interpolation)
{
    for (int row = 0; row < coarse.rows; row++)
        for (int column = 0; column < coarse.rows; column++) {
            double sum = 0;
            for (int i = 0; i < fine.rows; i++)
                for (int j = 0; OF(restriction, i, row) != 0 && j < fine.rows; j++)
                    sum += OF(restriction, i, row) * OF(fine, i, j) * OF(interpolation, j, column);
            assert_near(OF(coarse, row, column), sum, 1e-11);
        }
}

static bool is_inside(int index, int count)
{
    return index >= 0 && index < count;
}

/* An unsymmetric M-matrix, whose rows add up to a little more than zero. */
static arn_smg *set_up(scratch *work)
{
    arn_smg *smg = ARN_NEW(&work->arena, arn_smg, 1);
    const arn_backend *host = ARN_NEW(&work->arena, arn_backend, 1);
    assert_ok(work->context, arn_smg_create(&work->arena, host, SIZE, ARN_UNSYMMETRIC, true, smg));
    const size_t length = arn_smg_length(smg->levels);
    double *stencil = ARN_NEW(&work->arena, double, ARN_SMG_FIELDS *length);
    uint64_t seed = 1;
    for (int cell = 0; cell < SIZE[0] * SIZE[1] * SIZE[2]; cell++) {
        const int at[3] = {cell % SIZE[0], cell / SIZE[0] % SIZE[1], cell / SIZE[0] / SIZE[1]};
        double *own = stencil + arn_smg_place(smg->levels, at[0], at[1], at[2]);
        *own = 0.01;
        for (int side = 0; side < 6; side++) {
            int step[3] = {0};
            step[side / 2] = side % 2 ? 1 : -1;
            const double coupling =
                is_inside(at[side / 2] + step[side / 2], SIZE[side / 2]) * (2 + next_random(&seed));
            const int field = step[2] == 0 ? field_towards(step[0], step[1])
                                           : COUPLING_FIELD(step[2] > 0, CENTRE, 1);
            own[field * length] = -coupling;
            *own += coupling;
        }
    }
    assert_ok(work->context, arn_smg_setup(smg, stencil, true, false));
    return smg;
}

static double record_entry(const real *records, int size, int field, int place, int width)
{
    return (
        (const double *)records)[((long)(place / width) * size + field) * width + place % width];
}

/* Plane k of one of a level's grids. */
static dense plane_matrix(scratch *work, const arn_smg_level *level, int depth, int k)
{
    const arn_plane_grid *grid = &level->planes.grids[depth];
    const int nx = grid->nx, cells = nx * grid->ny, width = level->planes.shape.width;
    const int start =
        arn_smg_place(level, 0, 0, k) - (int)plane_of_tile(SIZE[0], SIZE[1], 0).origin * width;
    const plane p = plane_of_tile(nx, grid->ny, (int)(start / width / level->planes.grids->length));
    const dense a = zero_matrix(work, cells, cells);
    for (int row = 0; row < cells; row++)
        for (int column = 0; column < cells; column++) {
            const int di = column % nx - row % nx, dj = column / nx - row / nx;
            const int place = (int)cell_at(p, row % nx, row / nx) * width + start % width;
            if (abs(di) <= 1 && abs(dj) <= 1 && (depth > 0 || di * dj == 0))
                OF(a, row, column) = di == 0 && dj == 0
                                         ? record_entry(grid->centres, 1, 0, place, width)
                                         : record_entry(grid->records, record_size(depth > 0),
                                                        field_towards(di, dj) - WEST, place, width);
        }
    return a;
}

static dense level_matrix(scratch *work, const arn_smg_level *level)
{
    const int cells = SIZE[0] * SIZE[1], points = level->points;
    const dense a = zero_matrix(work, cells * level->nz, cells * level->nz);
    for (int k = 0; k < level->nz; k++) {
        const dense own = plane_matrix(work, level, 0, k);
        for (int cell = 0; cell < cells; cell++) {
            const int row = k * cells + cell, i = cell % SIZE[0], j = cell / SIZE[0];
            for (int other = 0; other < cells; other++)
                OF(a, row, k * cells + other) = OF(own, cell, other);
            for (int field = 0; field < 2 * points; field++) {
                const int di = step_in_x(field % points), dj = step_in_y(field % points),
                          dk = field < points ? -1 : 1;
                const double value =
                    record_entry(level->couplings, 2 * points, field, arn_smg_place(level, i, j, k),
                                 level->planes.shape.width);
                if (is_inside(i + di, SIZE[0]) && is_inside(j + dj, SIZE[1]) &&
                    is_inside(k + dk, level->nz))
                    OF(a, row, row + di + dj * SIZE[0] + dk * cells) = value;
                else
                    assert_near(value, 0, 0);
            }
        }
    }
    return a;
}

static dense weights_in_z(scratch *work, const arn_smg_level *level, const double *weights)
{
    const int cells = SIZE[0] * SIZE[1];
    const size_t half = arn_smg_length(level) / 2;
    const dense p = zero_matrix(work, cells * level->nz, cells * coarser(level->nz));
    for (int row = 0; row < p.rows; row++) {
        const int k = row / cells, cell = row % cells, below = k / 2 * cells + cell;
        const int place = arn_smg_place(level, cell % SIZE[0], cell / SIZE[0], k);
        OF(p, row, below) = k % 2 ? 1 - weights[place] - weights[place - half] : 1;
        if (k % 2 && k + 1 < level->nz)
            OF(p, row, below + cells) = weights[place - half];
    }
    return p;
}

static void each_level_is_the_triple_product_of_the_last(void **state)
{
    const arn_smg *smg = set_up(*state);
    for (const arn_smg_level *level = smg->levels; level->nz > 1; level++)
        assert_triple_product(
            level_matrix(*state, level + 1), weights_in_z(*state, level, level->restriction),
            level_matrix(*state, level), weights_in_z(*state, level, level->interpolation));
}

/* On an odd plane, A P or R A takes the constant of one coarse plane to zero. */
static void the_weights_eliminate_odd_planes_for_constants(void **state)
{
    const arn_smg_level *level = set_up(*state)->levels;
    const dense a = level_matrix(*state, level);
    const int cells = SIZE[0] * SIZE[1];
    for (int transposed = 0; transposed < 2; transposed++) {
        const dense p =
            weights_in_z(*state, level, transposed ? level->restriction : level->interpolation);
        for (int row = 0; row < a.rows; row++) {
            double sum = 0;
            for (int j = 0; j < a.rows; j++)
                sum += (transposed ? OF(a, j, row) : OF(a, row, j)) *
                       OF(p, j, row / cells / 2 * cells + j % cells);
            if (row / cells % 2)
                assert_near(sum / OF(a, row, row), 0, 0.01);
        }
    }
}

static double entry_of(dense a, bool transposed, int row, int column)
{
    return transposed ? OF(a, column, row) : OF(a, row, column);
}

/* What each line across `axis` becomes if the line on one side of it is 1, and that on the
 * other 0. */
static const double *line_responses(scratch *work, dense a, int nx, bool transposed, int axis,
                                    int side)
{
    double *w = ARN_NEW(&work->arena, double, a.rows);
    for (int sweep = 0; sweep < 200; sweep++)
        for (int row = 0; row < a.rows; row++) {
            double sum = 0;
            for (int other = 0; other < a.rows; other++) {
                const int step = axis == 0 ? other % nx - row % nx : other / nx - row / nx;
                sum += entry_of(a, transposed, row, other) * (step == 0 ? w[other] : step == side);
            }
            w[row] -= sum / OF(a, row, row);
        }
    return w;
}

/* A cell between two coarse ones takes its line's responses, and one between four satisfies its own
 * equation. */
static dense weights_in_plane(scratch *work, dense a, int nx, bool transposed)
{
    const int size[2] = {nx, a.rows / nx};
    const dense p = zero_matrix(work, a.rows, coarser(nx) * coarser(size[1]));
    for (int axis = 0; axis < 2; axis++)
        for (int side = -1; side <= 1; side += 2) {
            const double *w = line_responses(work, a, nx, transposed, axis, side);
            for (int row = 0; row < a.rows; row++) {
                int at[2] = {row % nx, row / nx};
                const bool is_odd = at[axis] % 2;
                at[axis] += is_odd * side;
                if (at[1 - axis] % 2 == 0 && at[axis] < size[axis])
                    OF(p, row, at[1] / 2 * coarser(nx) + at[0] / 2) = is_odd ? w[row] : 1;
            }
        }
    for (int row = 0; row < a.rows; row++)
        for (int other = 0; row % nx % 2 && row / nx % 2 && other < a.rows; other++)
            for (int column = 0; other != row && column < p.columns; column++)
                OF(p, row, column) -=
                    entry_of(a, transposed, row, other) * OF(p, other, column) / OF(a, row, row);
    return p;
}

static void a_coarse_plane_is_a_triple_product_too(void **state)
{
    const arn_smg_level *level = set_up(*state)->levels;
    assert_true(level->planes.grids_in_use > 1);
    for (int k = 0; k < level->nz; k++) {
        const dense a = plane_matrix(*state, level, 0, k);
        assert_triple_product(plane_matrix(*state, level, 1, k),
                              weights_in_plane(*state, a, SIZE[0], true), a,
                              weights_in_plane(*state, a, SIZE[0], false));
    }
}

static arn_status create_and_set_up(scratch *work)
{
    arn_arena arena = {.context = work->context};
    arn_smg smg;
    const arn_backend host = {0};
    arn_status status =
        arn_smg_create(&arena, &host, (int[]){3, 2, 3}, ARN_UNSYMMETRIC, false, &smg);
    double *zero = status == ARN_OK
                       ? ARN_NEW(&arena, double, ARN_SMG_FIELDS *arn_smg_length(smg.levels))
                       : NULL;
    status = zero ? arn_smg_setup(&smg, zero, true, false) : ARN_NO_MEMORY;
    arn_arena_release(&arena);
    return status;
}

static void a_lack_of_memory_is_reported(void **state)
{
    fail_each_allocation(*state, create_and_set_up);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_level_is_the_triple_product_of_the_last),
        SCRATCH_TEST(the_weights_eliminate_odd_planes_for_constants),
        SCRATCH_TEST(a_coarse_plane_is_a_triple_product_too),
        SCRATCH_TEST(a_lack_of_memory_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
