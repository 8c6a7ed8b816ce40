/* The cells' equations: R = (amount - old amount) / dt + the sum of the fluxes out. */
#include "reservoir/system.kernels.h"
#include "backend/kernel.h"

KERNEL(evaluate_cells)
{
    const arn_properties stored = OWN_PROPERTIES;
    const long nodes = AT(slices, 0);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            const vdouble volume = load(pore_volume + node);
            phase_state phases[ARN_PHASES];
            evaluate_node(stored, node, phases);
            FOR_BLOCK (a) {
                UNROLLED
                for (int k = 0; k < PHASE_PROPERTIES; k++)
                    store(values + VALUES_OF(a, k, slices) + node, phases[a].property[k].value);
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
    const arn_properties stored = OWN_PROPERTIES;
    const long nodes = AT(slices, 0);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            phase_state own[ARN_PHASES];
            dual sum[ARN_PHASES];
            load_cell(stored, node, has_slopes, own);
            FOR_BLOCK (a) {
                sum[a] = own[a].property[PHASE_AMOUNT];
                sum[a].value -= load(old_amount + a * nodes + node);
                sum[a] = dual_scale(splat(per_step), sum[a]);
                sum[a].slope[a] = choose(load(pore_volume + node) > 0, sum[a].slope[a], splat(1));
            }

            ALL_SLOTS (slot, slice) {
                const long place = AT(slot, lane);
                const vdouble inward = -load(transmissibility + place);
                const vdouble fall = load(g_depth + node) - gather(g_depth, columns + place);
                vdouble block[ARN_BLOCK_AREA];
                FOR_BLOCK (a) {
                    const dual inflow = face_flux(
                        own[a].property, gather_phase(stored, a, columns + place), inward, fall);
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
    const arn_properties stored = OWN_PROPERTIES;
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            phase_state own[ARN_PHASES];
            load_cell(stored, AT(slice, lane), true, own);
            FOR_BLOCK (a) {
                GLOBAL double *entry = diagonal + BLOCK_AT(slice, a, BY_PRESSURE, lane);
                const vdouble added =
                    softness * own[a].property[PHASE_AMOUNT].value + lift * load(entry);
                store(entry, load(entry) + choose(storage_of(own) == 0, added, splat(0)));
            }
        }
}

/* In reservoir volumes, eliminating the pressure from a cell's two equations leaves
 * stiffness * change in saturation = -excess. */
KERNEL(restrain_saturations)
{
    const long nodes = AT(slices, 0);
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            vdouble factor[ARN_PHASES], error[ARN_PHASES], slope[ARN_PHASES][ARN_BLOCK];
            FOR_BLOCK (a) {
                factor[a] = load(volume_factor + a * nodes + node);
                error[a] = factor[a] * load(residual + a * nodes + node);
                FOR_BLOCK (b)
                    slope[a][b] = factor[a] * load(diagonal + BLOCK_AT(slice, a, b, lane));
            }
            const vdouble total = slope[ARN_OIL][BY_PRESSURE] + slope[ARN_WATER][BY_PRESSURE];
            const vdouble water = slope[ARN_WATER][BY_PRESSURE] / total, oil = 1 - water;
            const vdouble excess = oil * error[ARN_WATER] - water * error[ARN_OIL];
            const vdouble stiffness =
                oil * slope[ARN_WATER][BY_SATURATION] - water * slope[ARN_OIL][BY_SATURATION];
            const vdouble lack = magnitude(excess) / max_change - stiffness;
            const vmask applies = (load(pore_volume + node) > 0) & (total > 0) & (lack > 0);
            FOR_BLOCK (a) {
                GLOBAL double *entry = diagonal + BLOCK_AT(slice, a, BY_SATURATION, lane);
                store(entry,
                      load(entry) +
                          choose(applies, (a == ARN_WATER ? lack : -lack) / factor[a], splat(0)));
            }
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
    const arn_properties stored = OWN_PROPERTIES;
    const long nodes = AT(slices, 0);
    vsum sum[FIELD_SUMS];
    for (int k = 0; k < FIELD_SUMS; k++)
        sum[k] = empty_sum();
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long node = AT(slice, lane);
            phase_state own[ARN_PHASES];
            load_cell(stored, node, false, own);
            FOR_BLOCK (a) {
                const vdouble held = own[a].property[PHASE_AMOUNT].value;
                store(amount + a * nodes + node, held);
                ADD_TO(sum[a], held);
                ADD_TO(sum[FIELD_PORE_VOLUME], held * load(volume_factor + a * nodes + node));
            }
            const dual weight =
                hydrocarbon_weight(&own[ARN_OIL], load(volume_factor + ARN_OIL * nodes + node),
                                   load(pore_volume + node));
            ADD_TO(sum[FIELD_WEIGHT], weight.value);
            ADD_TO(sum[FIELD_WEIGHTED_PRESSURE],
                   weight.value * own[ARN_OIL].property[PHASE_PRESSURE].value);
        }
    for (int k = 0; k < FIELD_SUMS; k++)
        PUBLISH(partials, FIELD_SUMS, k, sum[k]);
}
