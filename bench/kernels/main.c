/* bench_kernels DECK FOLDER
 *
 * Runs a deck, and prints as JSON the seconds of its main kernels and the bytes that they must
 * move. The linker sends every launch through here. Each array counts once, with its padding. */
#include "arenite/arenite.h"

#include "core/timer.h"
#include "linalg/formats/sliced.kernels.h"
#include "reservoir/cells.h"
#include "reservoir/system.kernels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum group {
    EVALUATION,
    ASSEMBLY,
    PRODUCT,
    SWEEPS,
    FACTORING,
    MULTIGRID,
    GROUPS
} group;

static const struct {
    const char *title, *prefixes[2]; /* of the kernels' names */
} NAMES[GROUPS] = {
    {"evaluation", {"evaluate_cells"}}, {"assembly", {"assemble_cells"}},
    {"product", {"sliced_multiply"}},   {"ILU sweeps", {"ilu_forward", "ilu_backward"}},
    {"ILU factors", {"ilu_factor"}},    {"multigrid cycles", {"amg_"}},
};

static double seconds[GROUPS], bytes[GROUPS];

/* As the last assembly had them. A place holds a neighbour. */
static double nodes, places;
static int present; /* the phases */

static int unknowns(void)
{
    return ARN_HAS_PHASE(present, ARN_GAS) ? ARN_PHASES : 2;
}

static double cell_bytes(bool with_slopes)
{
    const int slopes = with_slopes ? kept_slope_count(present) : 0;
    return nodes * 8 * (arn_value_components(present) + slopes + 2 * unknowns());
}

static void count_assembly(const arn_assemble_cells_args *given)
{
    const int *slot_start = given->slot_start;
    nodes = (double)AT(given->slices, 0);
    places = (double)AT(FIRST_SLOT(given->slices, UPPER), 0);
    const double jacobian = (nodes + places) * 8 * unknowns() * unknowns() + places * 4;
    bytes[ASSEMBLY] += cell_bytes(given->with_slopes) + places * 20 + given->with_slopes * jacobian;
}

/* CPR restricts once for each pair of sweeps. Their factors are floats, and the forward one also
 * reads the first column of each block on and above the diagonal. */
static void count_bytes(const char *name, const void *arguments)
{
    const int b = unknowns();
    if (strcmp(name, "assemble_cells") == 0)
        count_assembly(arguments);
    else if (strcmp(name, "evaluate_cells") == 0)
        bytes[EVALUATION] += cell_bytes(true);
    else if (strcmp(name, "sliced_multiply") == 0)
        bytes[PRODUCT] += (nodes + places) * 8 * b * b + places * 4 + nodes * 16 * b;
    else if (strcmp(name, "cpr_restrict") == 0)
        bytes[SWEEPS] += (nodes + places) * 4 * b * b + (nodes + places / 2) * 4 * b + places * 6 +
                         nodes * (40 * b + 8);
}

/* NOLINTBEGIN(*-reserved-identifier,cert-dcl*,readability-identifier-naming): the linker's names */
__typeof__(arn_backend_launch) __real_arn_backend_launch, __wrap_arn_backend_launch;

void __wrap_arn_backend_launch(const arn_backend *backend, const arn_kernel *kernel,
                               arn_shape shape, int rows, const void *arguments)
/* NOLINTEND(*-reserved-identifier,cert-dcl*,readability-identifier-naming) */
{
    const double start = arn_seconds();
    __real_arn_backend_launch(backend, kernel, shape, rows, arguments);
    const double spent = arn_seconds() - start;
    count_bytes(kernel->name, arguments);
    for (group own = 0; own < GROUPS; own++)
        for (int k = 0; k < 2 && NAMES[own].prefixes[k]; k++)
            if (strncmp(kernel->name, NAMES[own].prefixes[k], strlen(NAMES[own].prefixes[k])) == 0)
                seconds[own] += spent;
}

int main(int count, char **words)
{
    if (count != 3)
        return EXIT_FAILURE;
    arn_context *context = arn_context_create();
    arn_model *model = NULL;
    const double start = arn_seconds();
    arn_status status = arn_model_read(context, words[1], &model);
    if (status == ARN_OK) {
        present = model->phases;
        status = arn_run_and_destroy(context, model, NULL, words[2]);
    }
    if (status != ARN_OK) {
        fprintf(stderr, "%s\n", arn_context_message(context));
        return EXIT_FAILURE;
    }
    printf("{\"seconds\": %g, \"kernels\": {", arn_seconds() - start);
    for (group own = 0; own < GROUPS; own++)
        printf("\"%s\": {\"seconds\": %g, \"bytes\": %g}%s", NAMES[own].title, seconds[own],
               bytes[own], own + 1 < GROUPS ? ", " : "}}\n");
    arn_context_destroy(context);
    return EXIT_SUCCESS;
}
