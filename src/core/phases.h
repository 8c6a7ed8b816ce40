/* The phases. Oil is always present, with water, gas or both. Each phase that is present gives a
 * cell one equation and one unknown. Kernels include this file too. */
#ifndef ARN_CORE_PHASES_H
#define ARN_CORE_PHASES_H

#define ARN_OIL 0
#define ARN_WATER 1
#define ARN_GAS 2
#define ARN_PHASES 3

/* Sets of phases have a bit for each. */
#define ARN_OIL_WATER 3
#define ARN_OIL_GAS 5
#define ARN_OIL_WATER_GAS 7
#define ARN_HAS_PHASE(present, phase) (((present) >> (phase)) & 1)

/* The size of the Jacobian's blocks, and a phase's place in them. */
#define ARN_PHASE_COUNT(present) ((present) == ARN_OIL_WATER_GAS ? 3 : 2)
#define ARN_COMPONENT(present, phase) ((phase) == ARN_GAS ? ARN_PHASE_COUNT(present) - 1 : (phase))

/* Gas dissolves in oil, and oil vaporises into gas. */
#define ARN_SOLUTE(phase) (ARN_GAS - (phase))

#endif
