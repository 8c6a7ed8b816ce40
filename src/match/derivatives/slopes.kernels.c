/* The derivatives of a step that all columns of a sweep share. */
#include "match/derivatives/slopes.kernels.h"
#include "backend/kernel.h"
#include "reservoir/evaluated.h"

/* `by_porosity` is the output's derivative by the logarithm of the porosity. */
INLINE void store_slopes(KERNEL_PARAMETERS(find_cell_slopes), int present, long node, int output,
                         dual value, vdouble by_porosity)
{
    const vmask is_cell = load(pore_volume + node) > 0;
    if (by_memory) {
        store(slopes + SLOPE_AT(output, INPUT_MEMORY + by_memory - 1, node),
              choose(is_cell, value.slope[LAST_UNKNOWN(present)], splat(0)));
        return;
    }
    FOR_PHASES (b, present)
        store(slopes + SLOPE_AT(output, ARN_COMPONENT(present, b), node),
              choose(is_cell, value.slope[b], splat(0)));
    store(slopes + SLOPE_AT(output, INPUT_POROSITY, node), choose(is_cell, by_porosity, splat(0)));
}

/* For a mean M = (sum of w m) / (sum of w),  dM = (w dm + (m - M) dw) / (sum of w). */
KERNEL_FOR_PHASES(find_cell_slopes)
{
    const arn_properties stored = OWN_PROPERTIES;
    const bool has_gas = ARN_HAS_PHASE(present, ARN_GAS);
    const double means[MEANS] = {mean_pressure, mean_rs, mean_rv};
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            phase_state own[ARN_PHASES];
            load_cell(stored, node, true, own);
            FOR_PHASES (a, present)
                store_slopes(KERNEL_ARGUMENTS(find_cell_slopes), present, node,
                             ARN_COMPONENT(present, a), own[a].property[PHASE_AMOUNT],
                             own[a].property[PHASE_AMOUNT].value);

            const dual weight = dual_scale(
                splat(1 / whole_weight),
                hydrocarbon_weight(present, pores_of(stored, node), state_of(stored, node)));
            const int mean_count = has_gas ? MEANS : 1;
            UNROLLED
            for (int mean = 0; mean < mean_count; mean++) {
                const dual share = dual_multiply(
                    weight, dual_shift(sample_for_mean(present, own, mean), splat(-means[mean])));
                store_slopes(KERNEL_ARGUMENTS(find_cell_slopes), present, node, OUTPUT_MEAN + mean,
                             share, share.value);
            }
            UNROLLED
            for (int k = 0; k < MEMORIES; k++)
                if (memories >> k & 1)
                    store_slopes(KERNEL_ARGUMENTS(find_cell_slopes), present, node,
                                 OUTPUT_MEMORY + k,
                                 next_memory(stored.curves, load_int(pvt_region + node),
                                             state_of(stored, node), k),
                                 splat(0));
        }
}

KERNEL_FOR_PHASES(find_unit_fluxes)
{
    const arn_properties stored = OWN_PROPERTIES;
    const int components = ARN_PHASE_COUNT(present);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            phase_state own[ARN_PHASES];
            load_cell(stored, node, false, own);
            ALL_SLOTS (slot, slice) {
                dual rates[ARN_PHASES];
                find_face_rates(stored, g_depth, node, own, columns, slot, splat(1), rates);
                FOR_PHASES (a, present)
                    store(unit_flux + FLUX_AT(slot, ARN_COMPONENT(present, a), lane),
                          rates[a].value);
            }
        }
}

KERNEL_FOR_PHASES(add_next_memory)
{
    const arn_properties stored = OWN_PROPERTIES;
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            vdouble next = splat(0);
            UNROLLED
            for (int k = 0; k < MEMORIES; k++)
                if (k == memory)
                    next = next_memory(stored.curves, load_int(pvt_region + node),
                                       state_of(stored, node), k)
                               .value;
            GLOBAL double *entry = sum + PHASE_AT(LAST_UNKNOWN(present), node);
            store(entry,
                  load(entry) + choose(load(pore_volume + node) > 0, factor * next, splat(0)));
        }
}
