/* Seeded random systems for the WZ solvers, and what their tests share. */
#ifndef TESTS_LINALG_WZ_SAMPLE_H
#define TESTS_LINALG_WZ_SAMPLE_H

#include "arenite/arenite.h"
#include "core/arena.h"
#include "support/check.h"

#define U 0x1p-53

/* One context serves all tests, since it may have joined other ranks. */
extern arn_context *context;
extern arn_arena arena; /* emptied after each test */
extern arn_device_kind device;
extern char last_warning[512];

/* Each list ends with a test that has no name. Only the first runs on devices too. */
extern const struct CMUnitTest DEVICE_TESTS[], ACCURACY_TESTS[], FAULT_TESTS[], INCOMPLETE_TESTS[],
    PROPERTY_TESTS[], STRUCTURE_TESTS[];

void every_krylov_method_takes_incomplete_wz(void **state);

typedef enum flavour {
    STRICT,      /* margins of 10% */
    NEGATIVE,    /* the same, with diagonals of both signs */
    BY_COLUMNS,  /* and not by rows */
    SCALED_ROWS, /* over 200 decades */
    NO_MARGIN,   /* diffusion, held only at the ends */
    CONTRAST,    /* the same, with coefficients over twelve decades */
    FLAVOURS
} flavour;

/* Entries are stored as a band, whatever the method. */
typedef struct sample {
    arn_wz_method method;
    int order; /* of all systems together */
    int size;  /* the semibandwidth, the block size, or the order of each system */
    int reach;
    double *band;
} sample;

sample make_sample(arn_wz_method method, int order, int size, flavour kind);
double *entry_of(const sample *s, int i, int j); /* within the reach */
double value_of(const sample *s, int i, int j);  /* anywhere */
double margin_of(const sample *s, int i);

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare names */
#define ROW_COLUMNS(s, i, j)                              \
    for (int j = (i) > (s)->reach ? (i) - (s)->reach : 0; \
         (j) < (s)->order && (j) <= (i) + (s)->reach; (j)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* With NaN in the places outside the matrix. */
arn_wz_arrays arrays_of(const sample *s);
arn_matrix *matrix_of(const sample *s); /* the arena destroys it */

/* For this run's ranks and device. */
arn_wz_options options_with(int threads, int partitions);

/* The arena destroys them. */
arn_wz *factor_sample(const sample *s, arn_wz_options options);
arn_wz_info info_of(const arn_wz *factors);

double *random_numbers(size_t count);
double *product_with(const sample *s, int columns, const double *x);

/* In extended precision, and held to (32 + w) u for w entries in a row. */
double backward_error(const sample *s, const double *b, const double *x);
void assert_backward_stable(const sample *s, int columns, const double *b, const double *x);

#endif
