/* A kernel file may be compiled for several block sizes, for tiles as well as single vectors, and
 * in two precisions. ARN_VARIANT, which the build defines, holds these choices as bits. */
#ifndef ARN_BACKEND_VARIANT_H
#define ARN_BACKEND_VARIANT_H

#define ARN_BY_BLOCK 3 /* the block size less one */
#define ARN_BY_WIDTH 4
#define ARN_BY_PRECISION 8
/* A stencil's radius, from 1 to 8, takes the place of the block size. */
#define ARN_BY_RADIUS (ARN_BY_BLOCK | 16)
#define ARN_VARIANT_COUNT 20

#if !defined(ARN_VARIANT)
typedef void real; /* for the code that launches */
#elif ARN_VARIANT & ARN_BY_PRECISION
#define ARN_PRECISE
typedef double real;
#else
typedef float real;
#endif

#if defined(ARN_VARIANT) && ARN_VARIANT & ARN_BY_WIDTH
#define ARN_WIDE
#endif

#define ARN_VARIANT_BLOCK ((ARN_VARIANT & ARN_BY_BLOCK) + 1)
#define ARN_VARIANT_RADIUS (ARN_VARIANT_BLOCK + ARN_VARIANT / 16 * 4)

#endif
