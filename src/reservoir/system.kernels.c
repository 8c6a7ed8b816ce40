/* The cells' equations: R = (amount - old amount) / dt + the sum of the fluxes out. */
#include "reservoir/system.kernels.h"
#include "backend/kernel.h"
#include "reservoir/evaluated.h"

#define SCATTERS_AHEAD 3 /* slots */

INLINE void evaluate_chunk(KERNEL_PARAMETERS(evaluate_cells), const int present)
{
    const arn_properties stored = OWN_PROPERTIES;
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            const vmask is_cell = load(pore_volume + node) > 0;
            phase_state phases[ARN_PHASES];
            vdouble volumes[ARN_PHASES];
            evaluate_node(stored, node, phases);
            find_partial_volumes(present, state_of(stored, node), phases, volumes);
            store_cell(present, slices, node, phases, values, kept_slopes);
            FOR_PHASES (a, present) {
                /* These are CPR's weights too, and a well's first equation is its pressure's. */
                PREFETCH(volume_factor + PHASE_AT(a, node + AT(SLICES_AHEAD, 0)), 1);
                store(volume_factor + PHASE_AT(a, node),
                      choose(is_cell, 1 / phases[a].shrinkage.value, splat(a == 0)));
                if (!ARN_HAS_PHASE(present, ARN_GAS))
                    continue;
                PREFETCH(partial_volumes + PHASE_AT(a, node + AT(SLICES_AHEAD, 0)), 1);
                store(partial_volumes + PHASE_AT(a, node),
                      choose(is_cell, volumes[a], splat(a == 0)));
            }
        }
}

KERNEL_FOR_PHASES(evaluate_cells)
{
    evaluate_chunk(KERNEL_ARGUMENTS_FROM(first_chunk, evaluate_cells), present);
}

/* The lanes scatter to places that no processor foresees. Most follow each other, so the blocks of
 * the two outer lanes are nearly all. */
INLINE void announce_scatter(GLOBAL const double *blocks, GLOBAL const int *mirror, int area)
{
    PREFETCH(mirror + AT(SLOTS_AHEAD, 0), 1);
    PREFETCH(blocks + mirror[0], AT(area, 0));
    PREFETCH(blocks + mirror[DOUBLES - 1], AT(area, 0));
}

/* A cell differentiates its fluxes by its own unknowns only. What leaves it enters the neighbour,
 * so that fills its column of the Jacobian, and it needs none of the neighbours' derivatives. */
INLINE void assemble_chunk(KERNEL_PARAMETERS(assemble_cells), const int present,
                           const bool has_slopes)
{
    const arn_properties stored = OWN_PROPERTIES;
    const int area = ARN_PHASE_COUNT(present) * ARN_PHASE_COUNT(present);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            phase_state own[ARN_PHASES];
            dual sum[ARN_PHASES];
            if (has_slopes)
                PREFETCH(diagonal + AT((slice + 1) * area, 0), AT(area, 0));
            load_cell(stored, node, has_slopes, own);
            FOR_PHASES (a, present) {
                sum[a] = own[a].property[PHASE_AMOUNT];
                sum[a].value -= load_from_run(old_amount + PHASE_AT(a, node), SLICES_AHEAD);
                sum[a] = dual_scale(splat(per_step), sum[a]);
                sum[a].slope[a] = choose(load(pore_volume + node) > 0, sum[a].slope[a], splat(1));
            }

            ALL_SLOTS (slot, slice) {
                const long place = AT(slot, lane);
                if (has_slopes && slot + SCATTERS_AHEAD < FIRST_SLOT(slices, UPPER))
                    announce_scatter(blocks, mirror + place + AT(SCATTERS_AHEAD, 0), area);
                dual inflow[ARN_PHASES];
                vdouble block[ARN_PHASES * ARN_PHASES];
                find_face_rates(stored, g_depth, node, own, columns, slot,
                                -load_from_run(transmissibility + place, SLOTS_AHEAD), inflow);
                FOR_PHASES (a, present) {
                    sum[a] = dual_subtract(sum[a], inflow[a]);
                    FOR_PHASES (b, present)
                        block[PHASE_ELEMENT(a, b)] = inflow[a].slope[b];
                }
                if (has_slopes)
                    scatter(blocks, mirror + place, area, block);
            }

            FOR_PHASES (a, present) {
                PREFETCH(residual + PHASE_AT(a, node + AT(SLICES_AHEAD, 0)), 1);
                store(residual + PHASE_AT(a, node), sum[a].value);
                FOR_PHASES (b, has_slopes ? present : 0)
                    store(diagonal + PHASE_BLOCK_AT(slice, a, b, lane), sum[a].slope[b]);
            }
        }
}

/* With the choice a constant, the compiler drops all work on slopes from the one case. */
KERNEL_FOR_PHASES(assemble_cells)
{
    if (with_slopes)
        assemble_chunk(KERNEL_ARGUMENTS(assemble_cells), present, true);
    else
        assemble_chunk(KERNEL_ARGUMENTS(assemble_cells), present, false);
}

/* The cells' residuals: summed by phase, and the largest as a share of pore volume. */
KERNEL_FOR_PHASES(measure_residual)
{
    vsum sum[ARN_PHASES], largest = empty_sum();
    ALL_PHASES (a)
        sum[a] = empty_sum();
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            const vdouble volume = load(pore_volume + node);
            vdouble worst = splat(0);
            FOR_PHASES (a, present) {
                const vdouble error =
                    choose(volume > 0, load(residual + PHASE_AT(a, node)), splat(0));
                ADD_TO(sum[a], error);
                worst = larger(worst, magnitude(error) * load(volume_factor + PHASE_AT(a, node)));
            }
            RAISE_TO(largest, worst / larger(volume, splat(least_volume)));
        }
    ALL_PHASES (a)
        PUBLISH(partials, RESIDUAL_MEASURES, a, sum[a]);
    PUBLISH_LARGEST(partials, RESIDUAL_MEASURES, RESIDUAL_LARGEST, largest);
}

/* Also keeps each cell's amounts, for the next step. */
KERNEL_FOR_PHASES(sum_field)
{
    const arn_properties stored = OWN_PROPERTIES;
    vsum sum[FIELD_SUMS];
    for (int k = 0; k < FIELD_SUMS; k++)
        sum[k] = empty_sum();
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            phase_state own[ARN_PHASES];
            load_cell(stored, node, false, own);
            FOR_PHASES (a, present) {
                store(amount + PHASE_AT(a, node), own[a].property[PHASE_AMOUNT].value);
                ADD_TO(sum[a], own[a].property[PHASE_AMOUNT].value);
            }
            const dual pores = pores_of(stored, node);
            const vdouble weight = hydrocarbon_weight(present, pores, state_of(stored, node)).value;
            ADD_TO(sum[FIELD_PORE_VOLUME], pores.value);
            ADD_TO(sum[FIELD_WEIGHT], weight);
            UNROLLED
            for (int mean = 0; mean < MEANS; mean++)
                ADD_TO(sum[FIELD_WEIGHTED + mean],
                       weight * sample_for_mean(present, own, mean).value);
        }
    for (int k = 0; k < FIELD_SUMS; k++)
        PUBLISH(partials, FIELD_SUMS, k, sum[k]);
}
