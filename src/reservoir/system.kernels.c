/* The cells' equations: R = (amount - old amount) / dt + the sum of the fluxes out. */
#include "reservoir/system.kernels.h"
#include "backend/kernel.h"

KERNEL(evaluate_cells)
{
    const arn_curves curves = {segments, buckets};
    const long nodes = AT(slices, 0);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            const vdouble volume = load(pore_volume + node);
            phase_state phases[ARN_PHASES];
            evaluate_cell(curves, load_int(pvt_region + node), load_int(saturation_region + node),
                          volume, load(state + node), load(state + BY_SATURATION * nodes + node),
                          phases);
            FOR_BLOCK (a) {
                UNROLLED
                for (int k = 0; k < PHASE_PROPERTIES; k++) {
                    store(values + VALUES_OF(a, k, slices) + node, phases[a].property[k].value);
                    if (with_slopes)
                        FOR_BLOCK (b)
                            store(slopes + SLOPE_AT(slice, a, k, b, lane),
                                  phases[a].property[k].slope[b]);
                }
                /* These are CPR's weights too, and a well's first equation is its pressure's. */
                store(volume_factor + a * nodes + node,
                      choose(volume > 0, 1 / phases[a].shrinkage, splat(a == 0)));
            }
        }
}

/* A cell differentiates its fluxes by its own unknowns only. What leaves it enters the neighbour,
 * so that fills its column of the Jacobian, and it needs none of the neighbours' derivatives. */
INLINE void assemble_chunk(KERNEL_PARAMETERS(assemble_cells), const bool has_slopes)
{
    const arn_properties stored = {slices, values, slopes};
    const long nodes = AT(slices, 0);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            dual own[ARN_PHASES][PHASE_PROPERTIES], sum[ARN_PHASES];
            FOR_BLOCK (a) {
                load_phase(stored, slice, lane, a, own[a]);
                sum[a] = own[a][PHASE_AMOUNT];
                sum[a].value -= load(old_amount + a * nodes + node);
                sum[a] = dual_scale(splat(per_step), sum[a]);
                sum[a].slope[a] = choose(load(pore_volume + node) > 0, sum[a].slope[a], splat(1));
            }

            ALL_SLOTS (slot, slice) {
                const long place = AT(slot, lane);
                const vdouble inward = -load(transmissibility + place), drop = load(fall + place);
                vdouble block[ARN_BLOCK_AREA];
                FOR_BLOCK (a) {
                    const dual inflow =
                        face_flux(own[a], gather_phase(stored, a, columns + place), inward, drop);
                    sum[a] = dual_subtract(sum[a], inflow);
                    FOR_BLOCK (b)
                        block[a * ARN_BLOCK + b] = inflow.slope[b];
                }
                if (has_slopes)
                    scatter(blocks, mirror + place, ARN_BLOCK_AREA, block);
            }

            FOR_BLOCK (a) {
                store(residual + a * nodes + node, sum[a].value);
                if (has_slopes)
                    FOR_BLOCK (b)
                        store(diagonal + BLOCK_AT(slice, a, b, lane), sum[a].slope[b]);
            }
        }
}

/* With the choice a constant, the compiler drops all work on slopes from the one case. */
KERNEL(assemble_cells)
{
    if (with_slopes)
        assemble_chunk(KERNEL_ARGUMENTS(assemble_cells), true);
    else
        assemble_chunk(KERNEL_ARGUMENTS(assemble_cells), false);
}

KERNEL(soften_rigid_cells)
{
    const arn_properties stored = {slices, values, slopes};
    CHUNK_SLICES (slice, slices)
        LANES (lane)
            FOR_BLOCK (a) {
                GLOBAL double *entry = diagonal + BLOCK_AT(slice, a, BY_PRESSURE, lane);
                const vdouble amount = load_property(stored, slice, lane, a, PHASE_AMOUNT).value;
                const vdouble added = softness * amount + lift * load(entry);
                store(entry,
                      load(entry) + choose(storage_of(stored, slice, lane) == 0, added, splat(0)));
            }
}

/* The cells' residuals: summed by phase, and the largest as a share of pore volume. */
KERNEL(measure_residual)
{
    const long nodes = AT(slices, 0);
    vsum sum[ARN_PHASES], largest = empty_sum();
    FOR_BLOCK (a)
        sum[a] = empty_sum();
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            const vdouble volume = load(pore_volume + node);
            vdouble worst = splat(0);
            FOR_BLOCK (a) {
                const vdouble error =
                    choose(volume > 0, load(residual + a * nodes + node), splat(0));
                ADD_TO(sum[a], error);
                worst = larger(worst, magnitude(error) * load(volume_factor + a * nodes + node));
            }
            RAISE_TO(largest, worst / larger(volume, splat(least_volume)));
        }
    FOR_BLOCK (a)
        PUBLISH(partials, RESIDUAL_MEASURES, a, sum[a]);
    PUBLISH_LARGEST(partials, RESIDUAL_MEASURES, RESIDUAL_LARGEST, largest);
}

/* Also keeps each cell's amounts, for the next step. */
KERNEL(sum_field)
{
    const arn_properties stored = {slices, values, slopes};
    const long nodes = AT(slices, 0);
    vsum sum[FIELD_SUMS];
    for (int k = 0; k < FIELD_SUMS; k++)
        sum[k] = empty_sum();
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            FOR_BLOCK (a) {
                const vdouble held = load(values + VALUES_OF(a, PHASE_AMOUNT, slices) + node);
                store(amount + a * nodes + node, held);
                ADD_TO(sum[a], held);
                ADD_TO(sum[FIELD_PORE_VOLUME], held * load(volume_factor + a * nodes + node));
            }
            const dual weight = hydrocarbon_weight(stored, slice, lane,
                                                   load(volume_factor + ARN_OIL * nodes + node),
                                                   load(pore_volume + node));
            ADD_TO(sum[FIELD_WEIGHT], weight.value);
            ADD_TO(sum[FIELD_WEIGHTED_PRESSURE],
                   weight.value * load(values + VALUES_OF(ARN_OIL, PHASE_PRESSURE, slices) + node));
        }
    for (int k = 0; k < FIELD_SUMS; k++)
        PUBLISH(partials, FIELD_SUMS, k, sum[k]);
}
