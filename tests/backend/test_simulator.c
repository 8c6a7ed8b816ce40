/* What a simulator moves to and from a device, and the room that it takes there.
 * Usage: test_backend_simulator opencl|cuda */
#include "reservoir/busy_field.h"
#include "reservoir/footprint.h"
#include "reservoir/simulator.h"
#include "rig.h"

/* For the busy field's ten wells. One number for each cell of the larger grid would be over it. */
static const double MOST_BYTES_PER_ITERATION = 100e3;

typedef struct meter {
    const arn_device *device;
    size_t bytes_before;
    int iterations_before;
    bool will_coarsen; /* which is done on the host */
    double bytes, iterations;
} meter;

static arn_status read_meter(void *user, const arn_snapshot *snapshot)
{
    meter *m = user;
    if (snapshot->time > 0 && !m->will_coarsen) {
        m->bytes += (double)(m->device->bytes_moved - m->bytes_before);
        m->iterations += snapshot->counters.newton_iterations - m->iterations_before;
    }
    m->bytes_before = m->device->bytes_moved;
    m->iterations_before = snapshot->counters.newton_iterations;
    m->will_coarsen = snapshot->time == 0 || snapshot->is_resumable;
    return ARN_OK;
}

static void traffic_does_not_grow_with_the_grid_and_the_footprint_holds(void **state)
{
    scratch *work = *state;
    for (int side = 10; side <= 80; side *= 8) {
        arn_model *model = read_model(work, busy_field(work, side, side));
        arn_simulator *simulator =
            create_simulator(work, model, (arn_run_options){.device = tested_kind});
        meter m = {.device = arn_simulator_backend(simulator)->device};
        const arn_run_plan plan = {read_meter, .user = &m, .stop_count = 1,
                                   .stops = (double[]){2 * ARN_DAY}};
        assert_ok(work->context, arn_simulator_run(simulator, &plan));
        assert_true(m.iterations >= 3);
        assert_between(m.bytes / m.iterations, 1, MOST_BYTES_PER_ITERATION);

        const double estimate = arn_footprint(model, arn_simulator_options(simulator), 1);
        assert_between((double)m.device->most_bytes_held, side > 10 ? estimate / 1.5 : 1, estimate);
        arn_simulator_destroy(simulator);
        arn_model_destroy(model);
    }
}

/* The context hands the device that it keeps open to the next simulator. */
static void a_model_that_does_not_fit_is_refused_beforehand(void **state)
{
    scratch *work = *state;
    arn_device *device;
    assert_ok(work->context, arn_device_open(work->context, tested_kind, 0, &device));
    device->memory = 3000000;
    arn_device_close(device);

    arn_model *model = read_model(work, busy_field(work, 40, 40));
    const arn_run_options options = {sizeof options, .device = tested_kind};
    assert_int_equal(arn_run(work->context, model, &options, work->folder), ARN_NO_MEMORY);
    assert_contains(arn_context_message(work->context), "the model needs about");
    assert_contains(arn_context_message(work->context), "which has 3 MB");
    assert_int_equal(device->most_bytes_held, 0);
    assert_between(arn_room_on_device(work->context, model, &options), 0.01, 1);
    arn_model_destroy(model);
}

int main(int argc, char **argv)
{
    choose_kind(argv[argc - 1]);
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(traffic_does_not_grow_with_the_grid_and_the_footprint_holds),
        SCRATCH_TEST(a_model_that_does_not_fit_is_refused_beforehand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
