/* The host's kernels and its sweep, in the instruction set that ARENITE_ISA names. */
#include "experiment.h"

#include <math.h>

static const int ORDERS[] = {2, 4, 6, 8, 10, 12, 16};

static arn_status give_ones(void *user, int i, float *values)
{
    (void)i;
    const arn_wave_grid *grid = user;
    for (int n = 0; n < grid->shape[ARN_Y] * grid->shape[ARN_Z]; n++)
        values[n] = 1;
    return ARN_OK;
}

static double mode_at(double wavenumber, const int node[3])
{
    return cos(wavenumber * node[0] + 1) * cos(wavenumber * node[1] + 2) *
           cos(wavenumber * node[2] + 3);
}

#define EACH_NODE(node, shape, margin)                                             \
    for ((node)[0] = (margin); (node)[0] < (shape)[0] - (margin); (node)[0]++)     \
        for ((node)[1] = (margin); (node)[1] < (shape)[1] - (margin); (node)[1]++) \
            for ((node)[2] = (margin); (node)[2] < (shape)[2] - (margin); (node)[2]++)

/* Of a step's Laplacian of a standing wave with `wavenumber` radians from node to node, relative to
 * the exact one. The step before is twice this one, so that the Laplacian is all that is left. */
static double laplacian_error(rig *r, int side, int depth, int order, double wavenumber)
{
    arn_wave_grid grid = {
        {side, side, depth}, {1, 1, 1}, .stencil = arn_wave_stencil_of(order / 2)};
    arn_wave_extend(&grid);
    arn_wave_field field;
    arn_wave_lay_out(&r->backend, &grid, &field);
    assert_ok(r->context, arn_wave_allocate(&r->arena, &field, 1, 1, 1));
    assert_ok(r->context, arn_wave_set_velocity(r->context, &field, give_ones, &grid));
    int node[3];
    EACH_NODE (node, grid.shape, 0) {
        *arn_wave_at(&field.pressure[0], node) = (float)mode_at(wavenumber, node);
        *arn_wave_at(&field.pressure[1], node) = 2 * (float)mode_at(wavenumber, node);
    }
    arn_shot shot;
    const arn_shot_plan plan = {.wavelet = (const float[]){0}, .steps = 1, .stride = 1};
    assert_ok(r->context, arn_shot_create(&r->arena, &field, &plan, &shot));
    assert_ok(r->context, arn_shot_advance(&shot, 1, NULL));

    double found = 0, exact = 0;
    EACH_NODE (node, grid.shape, order / 2) {
        found += mode_at(wavenumber, node) * *arn_wave_at(&field.pressure[1], node);
        exact -= 3 * pow(wavenumber * mode_at(wavenumber, node), 2);
    }
    return 1 - found / exact;
}

/* The error goes as sin(k h / 2) to the order, which is h to the order on a fine grid. Single
 * precision would hide it there, so each order is tried where it is off by about 1e-4. */
static void each_order_converges_at_its_rate(void **state)
{
    const double coarse[] = {0.2, 0.5, 0.7, 0.9, 1.1, 1.25, 1.5};
    for (int k = 0; k < ARN_COUNT_OF(ORDERS); k++) {
        const double fine = coarse[k] / 1.15;
        const double gain = laplacian_error(*state, 30, 30, ORDERS[k], coarse[k]) /
                            laplacian_error(*state, 30, 30, ORDERS[k], fine);
        const double rate = log(gain) / log(sin(coarse[k] / 2) / sin(fine / 2));
        print_message("order %d converges at the rate %.2f\n", ORDERS[k], rate);
        assert_between(rate, ORDERS[k] - 0.1, ORDERS[k] + 1);
    }
}

/* A standing wave is a mode of the stencil, so its error is the same on any grid. */
static void rows_that_are_cut_into_pieces_are_as_accurate(void **state)
{
    for (int order = 6; order <= 16; order += 10)
        assert_near(laplacian_error(*state, 18, 610, order, 1),
                    laplacian_error(*state, 18, 30, order, 1), 1e-6);
}

static void threads_and_blocking_change_no_digit(void **state)
{
    const arn_wave_blocking blockings[] = {{0}, {3, 2, 3}, {8, 5, 7}};
    for (int k = 0; k < ARN_COUNT_OF(ORDERS); k++)
        for (int ny = 1; ny <= 14; ny += 13) {
            experiment asked = experiment_on(17, ny, 13, ORDERS[k], 4, k % 2);
            asked.steps = 40;
            asked.blocking = (arn_wave_blocking){1, 1000, 1000};
            const outcome plain = run_experiment(*state, &asked);
            assert_between(largest_of(plain.traces, NULL, 40L * RECEIVERS), 1e-6, 10);
            asked.threads = 1 + (k + ny) % 3;
            asked.blocking = blockings[k % 3];
            const outcome blocked = run_experiment(*state, &asked);
            assert_near(largest_of(plain.traces, blocked.traces, 40L * RECEIVERS), 0, 0);
            assert_near(largest_of(plain.pressure, blocked.pressure, plain.nodes), 0, 0);
        }
}

static void nothing_is_lost_where_no_work_is_done(void **state)
{
    for (int order = 2; order <= 16; order *= 2) {
        experiment asked = experiment_on(150, 1, 190, order, 6, false);
        asked.steps = 200;
        const outcome whole = run_experiment(*state, &asked);
        asked.skips_quiet = true;
        asked.threads = 2;
        const outcome spared = run_experiment(*state, &asked);
        assert_between(spared.updates / whole.updates, 0.1, 0.6);
        assert_between(largest_of(whole.pressure, spared.pressure, whole.nodes), 0,
                       1e-5 * largest_of(whole.pressure, NULL, whole.nodes));
    }
}

static void a_node_takes_at_most_13_bytes(void **state)
{
    const rig *r = *state;
    for (int side = 256; side <= 1000; side += 248) {
        experiment asked = experiment_on(side, side, side, 8, 0, true);
        arn_wave_field field;
        arn_wave_lay_out(&r->backend, &asked.grid, &field);
        double largest;
        assert_between(arn_wave_bytes(&field, &largest) / pow(side, 3), 12, 13);
    }
}

int main(void)
{
    arn_context *context = arn_context_create();
    arn_instruction_set set;
    const bool is_usable = arn_choose_instruction_set(context, &set) == ARN_OK;
    arn_context_destroy(context);
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_order_converges_at_its_rate),
        RIG_TEST(rows_that_are_cut_into_pieces_are_as_accurate),
        RIG_TEST(threads_and_blocking_change_no_digit),
        RIG_TEST(nothing_is_lost_where_no_work_is_done),
        RIG_TEST(a_node_takes_at_most_13_bytes),
    };
    return is_usable ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
