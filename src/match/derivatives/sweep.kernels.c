/* The cells' part of a step's derivatives, applied to a tile of columns. */
#include "match/derivatives/sweep.kernels.h"
#include "backend/kernel.h"

#define COMPONENT(x, a) ENTRY(x, AT((a) * (long)slices, 0) + node)
#define SLOPE(output, input) COEFFICIENT(slopes + SLOPE_AT(output, input, node))

/* -dR = (d old amount - amount d ln porosity) / dt - the sum over faces of (F / T) dT */
KERNEL(push_equations)
{
    CHUNK_SLICES (slice, slices)
        LANES (lane)
            for (int a = 0; a < components; a++) {
                const long node = AT(slice, lane);
                vdouble sum = per_step * (load(COMPONENT(amount, a)) -
                                          SLOPE(a, INPUT_POROSITY) * load(ENTRY(porosity, node)));
                ALL_SLOTS (slot, slice)
                    sum -= COEFFICIENT(unit_flux + FLUX_AT(slot, a, lane)) *
                           load(ENTRY(transmissibility, AT(slot, lane)));
                store(COMPONENT(right_side, a), sum);
            }
}

KERNEL(pull_equations)
{
    CHUNK_SLICES (slice, slices)
        LANES (lane)
            for (int a = 0; a < components; a++) {
                const long node = AT(slice, lane);
                const vdouble weight = load(COMPONENT(right_side, a));
                store(COMPONENT(amount, a), per_step * weight);
                store(ENTRY(porosity, node),
                      load(ENTRY(porosity, node)) - per_step * weight * SLOPE(a, INPUT_POROSITY));
                ALL_SLOTS (slot, slice)
                    store(ENTRY(transmissibility, AT(slot, lane)),
                          load(ENTRY(transmissibility, AT(slot, lane))) -
                              COEFFICIENT(unit_flux + FLUX_AT(slot, a, lane)) * weight);
            }
}

/* The inputs and outputs that the model's cells have. */
/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#define HAS_MEMORY(k) ((k) >= 0 && (memories & 1 << ((k)&3)))
#define IS_MEAN(k) ((k) >= OUTPUT_MEAN && (k) < OUTPUT_MEAN + mean_count)
#define IS_INPUT(k) ((k) < components || (k) == INPUT_POROSITY || HAS_MEMORY((k)-INPUT_MEMORY))
#define IS_OUTPUT(k) ((k) < components || IS_MEAN(k) || HAS_MEMORY((k)-OUTPUT_MEMORY))
#define FOR_INPUTS(k) UNROLLED for (int k = 0; (k) < CELL_INPUTS; (k)++) if (IS_INPUT(k))
#define FOR_OUTPUTS(k) UNROLLED for (int k = 0; (k) < CELL_OUTPUTS; (k)++) if (IS_OUTPUT(k))
#define MEMORY(k) COMPONENT(memory, (MEMORY_PLACE(memories, k) + 1) * components - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

KERNEL(push_outputs)
{
    vsum of_mean[MEANS];
    for (int mean = 0; mean < MEANS; mean++)
        of_mean[mean] = empty_sum();
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            vdouble input[CELL_INPUTS] = {splat(0)};
            FOR_INPUTS(k)
            input[k] = k < INPUT_POROSITY    ? load(COMPONENT(unknown, k))
                       : k == INPUT_POROSITY ? load(ENTRY(porosity, node))
                                             : load(MEMORY(k - INPUT_MEMORY));
            FOR_OUTPUTS(output)
            {
                vdouble sum = splat(0);
                FOR_INPUTS(k)
                sum += SLOPE(output, k) * input[k];
                if (output < OUTPUT_MEAN)
                    store(COMPONENT(amount, output), sum);
                else if (output < OUTPUT_MEMORY)
                    ADD_TO(of_mean[output - OUTPUT_MEAN], sum);
                else
                    store(MEMORY(output - OUTPUT_MEMORY), sum);
            }
        }
    for (int mean = 0; mean < MEANS; mean++)
        PUBLISH(partials, MEANS, mean, of_mean[mean]);
}

KERNEL(pull_outputs)
{
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            vdouble output[CELL_OUTPUTS] = {splat(0)};
            FOR_OUTPUTS(k)
            output[k] = k < OUTPUT_MEAN     ? load(COMPONENT(amount, k))
                        : k < OUTPUT_MEMORY ? SHARED(means, k - OUTPUT_MEAN)
                                            : load(MEMORY(k - OUTPUT_MEMORY));
            FOR_INPUTS(input)
            {
                vdouble sum = splat(0);
                FOR_OUTPUTS(k)
                sum += SLOPE(k, input) * output[k];
                if (input < INPUT_POROSITY)
                    store(COMPONENT(unknown, input), load(COMPONENT(unknown, input)) + sum);
                else if (input == INPUT_POROSITY)
                    store(ENTRY(porosity, node), load(ENTRY(porosity, node)) + sum);
                else
                    store(MEMORY(input - INPUT_MEMORY), sum);
            }
        }
}

#define TABLE_SLOPE(k, a) COEFFICIENT(slopes + AT(((k)*components + (a)) * (long)slices, 0) + node)

KERNEL(push_tables)
{
    CHUNK_SLICES (slice, slices)
        LANES (lane)
            for (int a = 0; a < components; a++) {
                const long node = AT(slice, lane);
                vdouble sum = load(COMPONENT(y, a));
                for (int k = 0; k < count; k++)
                    sum += TABLE_SLOPE(k, a) * SHARED(changes, k);
                store(COMPONENT(y, a), sum);
            }
}

KERNEL(pull_tables)
{
    for (int k = 0; k < count; k++) {
        vsum sum = empty_sum();
        CHUNK_SLICES (slice, slices)
            LANES (lane)
                for (int a = 0; a < components; a++) {
                    const long node = AT(slice, lane);
                    ADD_TO(sum, TABLE_SLOPE(k, a) * load(COMPONENT(y, a)));
                }
        PUBLISH(partials, count, k, sum);
    }
}
