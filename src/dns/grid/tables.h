/* The scheme is separable, so its coefficients are tables along each axis, by a node's index in its
 * block. All are zero where a node is no unknown. */
#ifndef ARN_DNS_GRID_TABLES_H
#define ARN_DNS_GRID_TABLES_H

#include "dns/mesh/fields.h"

/* Each of the first three is a pair: for the centres, and for the faces. */
#define ARN_DNS_ACTIVE 0
#define ARN_DNS_WIDTH 2
#define ARN_DNS_INVERSE_WIDTH 4

/* The weights of four cells in the flux at the face in their middle, over that face's width. */
#define ARN_DNS_SHARES 6

/* Sums of the weights' magnitudes: of the pressure, and the largest times a field's diffusivity. */
#define ARN_DNS_PRESSURE_BOUND 10
#define ARN_DNS_DIFFUSION_BOUND 11

/* The weights of a field's second difference, and its constant. */
#define ARN_DNS_DIFFUSION(field) (12 + (field) * (ARN_DNS_STENCIL + 1))
#define ARN_DNS_TABLES ARN_DNS_DIFFUSION(ARN_DNS_PRESSURE + 1)

/* Numbers that hold everywhere: the first two by field, and the others by axis. */
#define ARN_DNS_DIFFUSIVITY 0
#define ARN_DNS_SOURCE 4
#define ARN_DNS_BUOYANCY 8
#define ARN_DNS_MEAN_GRADIENT 11
#define ARN_DNS_CONSTANTS 14

#endif
