/* The one kernel of linear algebra that the public solver never launches.
 * Usage: test_backend_transpose opencl|cuda */
#include "linalg/lattice.h"
#include "rig.h"

static void a_device_transposes_as_the_host_does(void **state)
{
    rig *r = *state;
    const problem *p = flood_problem(r->work, (lattice){{19, 7, 2}, .hubs = 1, .storage = 1});
    arn_sliced expected;
    assert_ok(r->context, arn_sliced_create(&r->arena, &p->backend, &p->pattern, &expected));
    arn_sliced_transpose(&p->backend, &p->matrix, &expected);

    arn_pattern pattern = p->pattern;
    const size_t places = AT(pattern.slots, 0), in_blocks = places * ARN_BLOCK_AREA;
    const size_t in_diagonal = AT(pattern.order.slices, 0) * ARN_BLOCK_AREA;
    pattern.mirror = ARN_MIRROR(&r->arena, &r->backend, pattern.mirror, places);
    pattern.slot_start =
        ARN_MIRROR(&r->arena, &r->backend, pattern.slot_start, 2 * pattern.order.slices + 2);
    const arn_sliced matrix = {&pattern, copy_to_device(r, p->matrix.diagonal, in_diagonal),
                               copy_to_device(r, p->matrix.blocks, in_blocks)};
    arn_sliced found;
    assert_ok(r->context, arn_sliced_create(&r->arena, &r->backend, &pattern, &found));
    arn_sliced_transpose(&r->backend, &matrix, &found);

    assert_memory_equal(copy_to_host(r, found.diagonal, in_diagonal), expected.diagonal,
                        in_diagonal * sizeof(double));
    assert_memory_equal(copy_to_host(r, found.blocks, in_blocks), expected.blocks,
                        in_blocks * sizeof(double));
}

int main(int argc, char **argv)
{
    choose_kind(argv[argc - 1]);
    const struct CMUnitTest tests[] = {RIG_TEST(a_device_transposes_as_the_host_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
