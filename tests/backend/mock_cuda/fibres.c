/* A group's threads are fibres, which take turns from one barrier to the next. */
#include "backend/slice.h"
#include "kernels.h"
#include "mock.h"

#include <ucontext.h>

enum {
    STACK_BYTES = 64 * 1024 + 448 /* uneven, to spread the stacks over the cache */
};

/* For __builtin_setjmp, which unlike swapcontext makes no system call. */
typedef void *resume_point[5];

mock_index threadIdx, blockIdx;

static _Alignas(64) char stacks[ARN_GROUP][STACK_BYTES];
static resume_point fibres[ARN_GROUP], launcher;
static int fibre_count, turn, finished;
static const mock_kernel *running;
static void *const *running_values;

/* Every other launch takes the threads backwards, so that a missing barrier shows either way. */
static bool is_reversed;

__attribute__((noinline)) static void resume(resume_point point)
{
    __builtin_longjmp(point, 1);
}

__attribute__((noinline)) static void swap(resume_point from, resume_point to)
{
    if (!__builtin_setjmp(from))
        resume(to);
}

static void **give_turn(int next)
{
    turn = next;
    if (turn == ARN_GROUP)
        return launcher;
    threadIdx.x = is_reversed ? ARN_GROUP - 1 - turn : turn;
    return fibres[turn];
}

void wait_for_group(void)
{
    void **own = fibres[turn];
    swap(own, give_turn(turn + 1));
}

static void serve(void)
{
    swap(fibres[fibre_count], launcher);
    for (;;) {
        running->run_thread(running_values);
        finished++;
        wait_for_group();
    }
}

__attribute__((noinline)) static void add_fibre(void)
{
    static ucontext_t start;
    getcontext(&start);
    start.uc_stack = (stack_t){.ss_sp = stacks[fibre_count], .ss_size = STACK_BYTES};
    makecontext(&start, serve, 0);
    if (!__builtin_setjmp(launcher))
        setcontext(&start);
    fibre_count++;
}

void run_grid(const mock_kernel *kernel, unsigned groups, void *const *values)
{
    while (fibre_count < ARN_GROUP)
        add_fibre();
    running = kernel;
    running_values = values;
    is_reversed = !is_reversed;
    for (unsigned group = 0; group < groups; group++) {
        blockIdx.x = is_reversed ? groups - 1 - group : group;
        for (finished = 0; finished == 0;)
            swap(launcher, give_turn(0));
        REQUIRE(finished == ARN_GROUP, "only some threads of %s reach a barrier", kernel->name);
    }
}
