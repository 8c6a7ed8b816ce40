/* The fields and the weights of the scheme, which kernels share with the host. */
#ifndef ARN_DNS_MESH_FIELDS_H
#define ARN_DNS_MESH_FIELDS_H

/* The velocities come first, by their axes. */
#define ARN_DNS_HEAT 3
#define ARN_DNS_FIELDS 4
#define ARN_DNS_PRESSURE 4 /* or any other quantity at the centres */

#define ARN_DNS_HALO 3
#define ARN_DNS_STENCIL (2 * ARN_DNS_HALO + 1)

/* A difference is NEAR times that across one cell, plus FAR times that across three. */
#define ARN_DNS_NEAR(order) ((order) == 4 ? 9.0 / 8 : 1.0)
#define ARN_DNS_FAR(order) ((order) == 4 ? -1.0 / 24 : 0.0)

/* A value between nodes weighs each of the two inner ones, and each of the two beyond them. */
#define ARN_DNS_INNER(order) ((order) == 4 ? 9.0 / 16 : 0.5)
#define ARN_DNS_OUTER(order) ((order) == 4 ? -1.0 / 16 : 0.0)

#endif
