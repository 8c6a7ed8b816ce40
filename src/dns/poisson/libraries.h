/* The LAPACK routines that the set-up uses. The last arguments are the lengths of the texts. */
#ifndef ARN_DNS_POISSON_LIBRARIES_H
#define ARN_DNS_POISSON_LIBRARIES_H

#include <stddef.h>

void dsyev_(const char *job, const char *triangle, const int *n, double *a, const int *lda,
            double *values, double *work, const int *room, int *info, size_t, size_t);
void dposv_(const char *triangle, const int *n, const int *sides, double *a, const int *lda,
            double *b, const int *ldb, int *info, size_t);

#endif
