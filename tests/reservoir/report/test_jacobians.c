/* A saved system against the one that the simulator holds. */
#include "../busy_field.h"
#include "arenite/matrix.h"
#include "reservoir/report/jacobians.h"
#include "reservoir/simulator_parts.h"
#include "support/contents.h"

#include <math.h>

enum {
    BLOCK = 2
};

/* Where the simulator keeps unknown i of the saved system. */
static size_t index_of(const arn_cells *cells, int i)
{
    const arn_mesh *mesh = &cells->mesh;
    const int vertex = i / BLOCK, well = vertex - mesh->model->grid.active_count;
    const int node = well < 0 ? mesh->node_of_active[vertex] : mesh->node_of_well[well];
    return (size_t)(i % BLOCK) * mesh->nodes + node;
}

static arn_simulator *assemble(scratch *work, const arn_model *model)
{
    const double stop = ARN_DAY;
    arn_simulator *simulator;
    assert_ok(work->context, arn_simulator_create(work->context, model, NULL, &simulator));
    assert_ok(work->context,
              arn_simulator_run(simulator, &(arn_run_plan){.stop_count = 1, .stops = &stop}));
    arn_system_evaluate(&simulator->system);
    arn_system_assemble(&simulator->system, ARN_DAY, true);
    return simulator;
}

static double *read_saved(scratch *work, const char *name, int rows, int expected_columns)
{
    int columns;
    double *values;
    assert_ok(work->context,
              arn_columns_read(work->context, scratch_path(work, name), rows, &columns, &values));
    assert_int_equal(columns, expected_columns);
    return values;
}

static void saved_system_is_the_simulators(void **state)
{
    scratch *work = *state;
    arn_model *model = read_model(work, busy_field(work, 7, 5));
    arn_simulator *simulator = assemble(work, model);
    const arn_system *system = &simulator->system;
    const arn_cells *cells = &system->cells;
    assert_ok(work->context,
              arn_jacobians_save(&(arn_case){&work->arena, model, work->folder, false}, cells, 12));

    const int n = BLOCK * (model->grid.active_count + model->well_count);
    double *matrix = read_saved(work, "jacobians/step_0012.mtx", n, n);
    double *residual = read_saved(work, "jacobians/step_0012_rhs.mtx", n, 1);
    double *unit = ARN_NEW(&work->arena, double, system->space.length);
    double *column = ARN_NEW(&work->arena, double, system->space.length);
    const arn_operator jacobian = arn_sliced_operator(&cells->jacobian);
    for (int j = 0; j < n; j++) {
        assert_near(residual[j], cells->residual[index_of(cells, j)], 0);
        unit[index_of(cells, j)] = 1;
        jacobian.multiply(jacobian.self, &system->space, unit, column, NULL);
        unit[index_of(cells, j)] = 0;
        for (int i = 0; i < n; i++)
            assert_near(matrix[j * n + i], column[index_of(cells, i)], 0);
    }
    arn_columns_free(matrix);
    arn_columns_free(residual);
    arn_simulator_destroy(simulator);
    arn_model_destroy(model);
}

static void jacobian_that_is_not_finite_is_passed_over(void **state)
{
    scratch *work = *state;
    arn_model *model = read_model(work, busy_field(work, 7, 5));
    arn_simulator *simulator = assemble(work, model);
    arn_cells *cells = &simulator->system.cells;
    cells->jacobian.diagonal[arn_place_in_block(BLOCK, cells->mesh.node_of_active[0], 0, 0)] = NAN;
    assert_ok(work->context,
              arn_jacobians_save(&(arn_case){&work->arena, model, work->folder, false}, cells, 1));
    assert_int_equal(size_of(work, "jacobians/step_0001.mtx"), -1);
    arn_simulator_destroy(simulator);
    arn_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(saved_system_is_the_simulators),
        SCRATCH_TEST(jacobian_that_is_not_finite_is_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
