/* Newton's method in rock like that of SPE10 model 2: channels in shale, and cells that conduct but
 * hold next to nothing, some of them on the wells. */
#include "simulation.h"

#include <math.h>

enum {
    NX = 9,
    NY = 15,
    NZ = 8
};

/* Water is ten times as mobile as oil, and a little of it lowers the total mobility. */
#define SQUARED_CURVES                                                                           \
    "SWOF\n 0.2 0 1 0\n 0.25 0.0069 0.8403 0\n 0.3 0.0278 0.6944 0\n 0.4 0.1111 0.4444 0\n"      \
    " 0.5 0.25 0.25 0\n 0.6 0.4444 0.1111 0\n 0.7 0.6944 0.0278 0\n 0.75 0.8403 0.0069 0\n 0.8 " \
    "1 0 0 /\n"
#define STIFF_FLUIDS \
    "PVCDO\n 400 1 2e-5 3 /\nPVTW\n 400 1 4e-5 0.3 /\nDENSITY\n 850 1025 /\nROCK\n 400 1e-5 /\n"

static const char *channelled_rock(scratch *work, uint64_t seed)
{
    const char *porosity = "PORO\n", *permeability = "PERMX\n";
    for (int cell = 0; cell < NX * NY * NZ; cell++) {
        const int i = cell % NX, j = cell / NX % NY, k = cell / (NX * NY);
        const bool is_channel = fabs(i - NX / 2.0 - 3 * sin(0.5 * j + 2 * k)) < 1.5;
        const bool is_void =
            next_random(&seed) > 0.7 || (i == NX / 2 && j == NY / 2 && !is_channel);
        porosity = TEXT(work, "%s %g\n", porosity, is_void ? 1e-7 : 0.2);
        permeability = TEXT(work, "%s %g\n", permeability,
                            (is_channel ? 1000 : 1) * pow(100, next_random(&seed)));
    }
    return TEXT(work,
                "%s/\n%s/\nCOPY\n PERMX PERMY /\n PERMX PERMZ /\n/\nMULTIPLY\n PERMZ 0.01 /\n/\n",
                porosity, permeability);
}

static void no_step_fails_and_few_iterations_are_needed(void **state)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        const deck field = {
            .shape = {NX, NY, NZ},
            .size = {6, 3, 0.6},
            .grid = channelled_rock(*state, seed),
            .saturation = SQUARED_CURVES,
            .pvt = STIFF_FLUIDS,
            .solution = "EQUIL\n 1000 400 2000 /\n",
            .schedule =
                "WELSPECS\n I G 5 8 1* WATER /\n P G 1 1 1* OIL /\n Q G 9 15 1* OIL /\n/\n"
                "COMPDAT\n '*' 2* 1 8 OPEN 2* 0.6 /\n/\n"
                "WCONINJE\n I WATER OPEN RESV 1* 1000 700 /\n/\n"
                "WCONPROD\n P OPEN BHP 5* 275 /\n Q OPEN BHP 5* 275 /\n/\nTSTEP\n 1 9 40 /\n",
        };
        const history run = simulate(*state, field, (arn_run_options){0});
        const arn_counters *counters = &run.last->counters;
        assert_int_equal(counters->retried_steps, 0);
        assert_between((double)counters->newton_iterations, 1, 4.0 * run.step_count);
        assert_between(mass_error(&run), 0, 1e-6 * run.step_count);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(no_step_fails_and_few_iterations_are_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
